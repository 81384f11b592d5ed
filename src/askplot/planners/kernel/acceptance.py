"""What a plan or a reply must pass before the dialogue ends. Each failure goes back to the model as a PlanError."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import date
from typing import Any

from sqlglot import exp

from askplot import analyses, checks, codegen
from askplot.checks.shape import MiscasedChannelError
from askplot.core.errors import PlanError
from askplot.core.plan import Plan, Reply
from askplot.core.profile import ColumnProfile, TableProfile
from askplot.core.result import Result
from askplot.engines import parse_select
from askplot.engines.guard import stored_tables
from askplot.planners.kernel.completing import worded_for
from askplot.planners.kernel.context import likely_tables, mentions
from askplot.planners.kernel.numbers import Evidence, InventedNumberError, listed
from askplot.planners.kernel.steps import run_steps, with_steps
from askplot.planners.kernel.task import Task

LINK = re.compile(r"https?://[^\s<>\"')\]]+")
CITATION = re.compile(r"\[(\d{1,2}(?:, ?\d{1,2})*)\]")
BOUND = re.compile(r"(?:[<>]=?|\bBETWEEN\s+(\d{1,9})\s+AND)\s*(\d{1,9})\b(?!\.)", re.IGNORECASE)
MAX_REPLY_CHARACTERS = 3_000


def checked_result(task: Task, given: Plan, plan: Plan) -> Result:
    """`given` is what the model submitted, and `plan` the same, completed."""
    with worded_for(given):
        result = _run(task, plan)
    plan = result.submitted
    if any((plan.sql, plan.chart) == (rejection.plan.sql, rejection.plan.chart) for rejection in task.rejected):
        raise PlanError.about_schema("The user rejected this very plan. Change it, or ask what they want.")
    if plan.query is None and given.sql:
        _check_constants(task, plan)
    bands = (band.name for group in (given.query.groups if given.query else ()) for band in group.bands)
    _check_links(bands, task.typed)
    result = _check_words(task, replace(given, sql=plan.sql), result)
    if not plan.python_task:
        with worded_for(given):
            codegen.generate(result, task.catalog.engine, task.style)  # only to learn whether the chart can be drawn
    return result


def _run(task: Task, plan: Plan) -> Result:
    if plan.query and plan.query.analysis:
        return analyses.run(plan, task.catalog)
    # Resolving chooses its own aggregates with care, so only a sum that the model named can be unasked for.
    named_sums = plan.query is None or any(measure.aggregate == "sum" for measure in plan.query.leaves())
    asked = (task.typed if plan.follows_up else task.question) if named_sums else None
    steps = tuple(run_steps(plan, task.catalog, asked))
    try:
        result = checks.run_plan(plan, task.catalog, asked)
    except MiscasedChannelError as miscased:
        result = checks.run_plan(replace(plan, chart=miscased.mended), task.catalog, asked)
    return with_steps(result, steps)


def checked_reply(task: Task, reply: Reply, found: dict[str, str], looked_up: Iterable[str]) -> Reply:
    """`found` holds search results by link, and `looked_up` what the user's own plugins returned."""
    if len(reply.text) > MAX_REPLY_CHARACTERS:
        raise PlanError.about_schema(f"The text must be under {MAX_REPLY_CHARACTERS} characters.")
    sources = _cited(reply, list(found))
    given = [task.typed, *looked_up, *(found[link] for link in sources)]
    _check_links([reply.text, *reply.choices], " ".join([*given, *sources]))
    tables = likely_tables(task)
    said = f"{task.question} {reply.text}".casefold().replace("_", " ")
    named = [c for table in tables for c in table.columns.values() if c.name.casefold().replace("_", " ") in said]
    earlier = [turn.text for turn in task.history]
    evidence = Evidence(given, earlier, date.today().year, map(_facts, tables), map(_statistics, named))
    if invented := evidence.unsupported(reply.text):
        raise InventedNumberError.about_schema(
            f"The text states {listed(invented)}, which has no source. Submit a plan that computes it, or leave it out."
        )
    return replace(reply, sources=sources)


def _check_words(task: Task, plan: Plan, result: Result) -> Result:
    chart = plan.chart
    tasks = [re.sub(r"(?:^| )\d+\. ", " ", note.text) for note in plan.notes if note.kind == "tasks"]
    fields = {
        "subtitle": [chart.subtitle],
        "labels": [*chart.labels.values()],
        "units": [*chart.units.values()],
        "steps": [*plan.steps],
        "assumptions": [note.text for note in plan.notes if note.kind != "tasks"],
        "tasks": tasks,
        "source": [chart.source],
        "axis titles": [chart.x_title or "", chart.y_title or ""],
        "annotations": [annotation.text for annotation in chart.annotations],
        "lines": [line.label for line in chart.lines],
    }
    _check_links([chart.title, *(text for texts in fields.values() for text in texts)], task.typed + plan.sql)
    tables = _tables_read(task, plan)
    used = [column for table in tables for column in table.columns.values() if mentions(plan.sql, column.name)]
    # "Before 12" is also "up to 11".
    bounds = [int(n) + step for pair in BOUND.findall(plan.sql) for n in pair if n for step in (-1, 1)]
    given = Evidence(task.typed, plan.sql, bounds, job_counts(plan), map(_facts, tables), map(_statistics, used))
    invented = {name: given.unsupported(*texts, last_resort=result.frame) for name, texts in fields.items()}
    if where := " and ".join(f"{listed(numbers)} in `{name}`" for name, numbers in invented.items() if numbers):
        raise InventedNumberError.about_schema(
            f"The plan states {where}, which is in neither the question nor the result. Leave out such numbers."
        )
    if chart.title != result.plan.chart.title or not given.unsupported(chart.title, last_resort=result.frame):
        return result
    # The compiler can write a title, so a bad one isn't worth another call.
    return replace(result, plan=_untitled(result.plan), submitted=_untitled(result.submitted))


def job_counts(plan: Plan) -> list[int]:
    """The small whole numbers of a job for Python, such as 3 clusters or 24 months ahead."""
    return [int(count) for count in re.findall(r"(?<![\d.,])\d{1,2}(?![\d%]|[.,]\d)", plan.python_task or "")]


def _untitled(plan: Plan) -> Plan:
    return replace(plan, chart=replace(plan.chart, title=plan.drafted.get("title", "")))


def _cited(reply: Reply, links: list[str]) -> tuple[str, ...]:
    """The links that a reply cites, up to its last, so that [2] is the second source."""
    if not links or reply.status != "answer":
        return ()
    cited = {int(number) for group in CITATION.findall(reply.text) for number in group.split(",")}
    if not cited or not cited <= set(range(1, len(links) + 1)):
        raise PlanError.about_schema(f"Cite the search results that you used, from [1] to [{len(links)}].")
    return tuple(links[: max(cited)])


def _check_links(texts: Iterable[str], known: str) -> None:
    """Text in a cell could ask for a link that carries data away, or leads the user astray."""
    if any(link.rstrip(".,;") not in known for text in texts for link in LINK.findall(text)):
        raise PlanError.about_schema("Leave out links that came from neither the user nor a search.")


def _check_constants(task: Task, plan: Plan) -> None:
    """A number that the query merely recites would otherwise count as a result."""
    if not _tables_read(task, plan):
        raise PlanError.about_schema("The query reads no table. Compute the answer from the data, or decline.")
    query = parse_select(plan.sql)
    shown = {name.casefold() for name in plan.chart.y}
    constants = [
        column.unalias().name
        for select in query.find_all(exp.Select)
        for column in select.expressions
        if column.unalias().is_number and (column.alias.casefold() in shown or (not shown and select is query))
    ]
    dictionary = map(_facts, _tables_read(task, plan))
    if recited := Evidence(task.typed, dictionary).unsupported(*constants):
        raise InventedNumberError.about_schema(f"The query selects the constant {listed(recited)}. Compute it.")


def _tables_read(task: Task, plan: Plan) -> list[TableProfile]:
    read = {table.name.casefold() for table in stored_tables(parse_select(plan.sql))}
    return [task.catalog.table(name) for name in task.catalog.names if name.casefold() in read]


def _facts(table: TableProfile) -> Iterator[Any]:
    """What is true of a table whatever the query: its size, its dictionary, and the years that it covers."""
    yield from (table.rows, len(table.columns), table.name, table.title, table.description)
    yield from ((metric.name, metric.sql, metric.description) for metric in table.metrics)
    for column in table.columns.values():
        yield from (column.description, column.codes, column.unit)
        if not re.search(r"[A-Za-z_]\d+$", column.name):  # numbered columns would vouch for every small number
            yield column.name
        if column.time in ("moment", "year") and column.minimum is not None:
            first, last = (getattr(end, "year", end) for end in (column.minimum, column.maximum))
            yield from (column.minimum, column.maximum)
            if isinstance(first, int) and isinstance(last, int) and last - first < 1_000:
                centuries = (0, 1900, 2000) if last < 100 else (0,)  # a model may spell out a two-digit year
                yield [century + year for century in centuries for year in range(first, last + 1)]


def _statistics(column: ColumnProfile) -> Iterator[Any]:
    yield from (column.count, column.nulls, column.distinct)
    if column.type != "text":  # a number inside a cell's text may have been planted there
        yield from (column.minimum, column.maximum, column.mean)
    elif column.role != "text":
        yield [value for value, _ in column.common if len(str(value)) <= 20]
