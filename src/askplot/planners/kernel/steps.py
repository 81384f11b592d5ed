"""A task list whose steps run in order. Each is a table of the one query, so a replay works all of them out again."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from sqlglot import exp

from askplot import checks
from askplot.catalog import Catalog
from askplot.core.chart import Chart
from askplot.core.errors import PlanError
from askplot.core.notes import Note
from askplot.core.plan import Plan
from askplot.core.result import Result
from askplot.engines import parse_select

MOST_STEPS = 6
_STEP = re.compile(r"task(\d)")
_MOST_CELLS = 12
_OF_THE_ROWS = ("assumption", "excluded", "missing", "caution")


def chained(steps: Mapping[int, str], last: str) -> str:
    """The last query, which may read each step's result as the table task1, task2 and so on."""
    if max(steps) > MOST_STEPS:
        raise PlanError.about_schema(f"Only the first {MOST_STEPS} tasks may have sql.")
    tables = [
        exp.CTE(this=parse_select(sql), alias=exp.TableAlias(this=exp.to_identifier(f"task{number}")))
        for number, sql in steps.items()
    ]
    whole = parse_select(last)
    own = whole.args.get("with_") or exp.With()
    own.set("expressions", [*tables, *whole.ctes])
    whole.set("with_", own)
    return whole.sql("duckdb", pretty=True)


def run_steps(plan: Plan, catalog: Catalog, question: str | None = None) -> Iterator[Note]:
    """Run and check each step, and say what it gave. Raises PlanError, naming the step."""
    tables = parse_select(plan.sql).ctes if any(note.kind == "tasks" for note in plan.notes) else []
    for place, table in enumerate(tables):
        if step := _STEP.fullmatch(table.alias):
            query = table.this.copy()
            if earlier := [each.copy() for each in (*tables[:place], *query.ctes)]:
                query.set("with_", exp.With(expressions=earlier))
            try:
                result = checks.run_plan(Plan(query.sql("duckdb"), Chart("table")), catalog, question)
            except PlanError as error:
                at = f"Task {step[1]}:"
                error.args, error.without_values = (f"{at} {error}",), f"{at} {error.without_values}"
                raise
            yield Note("tasks", f"Step {step[1]} gave {_found(result)}.")
            yield from (note for note in result.notes if note.kind in _OF_THE_ROWS)


def with_steps(result: Result, steps: Iterable[Note]) -> Result:
    """What the steps gave is no part of the plan, where it would go stale."""
    listed = [note for note in result.notes if note.kind == "tasks"]
    return replace(result, notes=tuple(dict.fromkeys([*listed, *steps, *result.notes])))


def _found(result: Result) -> str:
    frame = result.frame
    if frame.size > _MOST_CELLS:
        return f"{len(frame):,} row{'s' * (len(frame) != 1)} of {', '.join(map(str, frame.columns))}"
    rows = (zip(frame.columns, row, strict=True) for row in frame.astype(object).to_numpy())
    return "; ".join(", ".join(f"{name} {_shown(cell)}" for name, cell in row) for row in rows)


def _shown(cell: object) -> str:
    if isinstance(cell, float):
        return f"{cell:,.0f}" if abs(cell) >= 10_000 else f"{cell:.5g}"
    return str(cell).removesuffix(" 00:00:00")
