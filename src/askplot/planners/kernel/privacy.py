"""Schema-only mode: what was made with sight of the data is cut down to words that the user typed, and names.

An earlier plan can hold a corrected spelling, another spelling that a check added, the latest date, or a value in an
alias or a title. Nothing here searches for cell values: whatever isn't known to be safe is hidden.
"""

from __future__ import annotations

import re
from dataclasses import replace

from sqlglot import exp

from askplot.core.chart import Chart
from askplot.core.errors import PlanError
from askplot.core.plan import Plan
from askplot.engines import parse_select
from askplot.planners.kernel.task import Task

HIDDEN = "?"
WORD = re.compile(r"[^\W_]+|[^\x00-\x7f]")  # a symbol can be a whole cell
# The words that planners put in aliases, and those that hold a sentence together.
PLAIN_WORDS = frozenset(
    WORD.findall(
        """a all an and are as at average avg by change count cumulative date day did distinct do does each for from
        hour how in is it many max maximum mean median min minimum month most much n number of on or over per percent
        quarter rank rate rows share show sum than that the to top total value week weekday what which with year you"""
    )
)
DATE_PART = re.compile(r"(?i)(year|quarter|month|week|day|hour|minute|second|isodow|dow|epoch)s?|(%-?[a-z][-/:. ]?)+")


class Mask:
    def __init__(self, task: Task) -> None:
        self._typed = task.typed
        self._catalog = task.catalog
        self._words = PLAIN_WORDS | set(WORD.findall(task.typed.casefold()))

    def text(self, text: str) -> str:
        known = self._words | _words_of(self._names())
        return WORD.sub(lambda word: word[0] if word[0].casefold() in known else HIDDEN, text)

    def plan(self, plan: Plan) -> Plan:
        try:
            query = parse_select(plan.sql).copy()
        except PlanError:
            return Plan(HIDDEN, Chart(plan.chart.kind))
        tables = {table.name.casefold() for table in query.find_all(exp.Table)}
        names = self._names(tables)
        known, aliases = self._words | _words_of(names), dict[str, str]()

        def rename(name: str) -> str:
            if name.casefold() in names or (_words_of({name}) <= known and WORD.search(name)):
                return name
            return aliases.setdefault(name.casefold(), f"name_{len(aliases) + 1}")

        for node in list(query.walk()):
            if isinstance(node, exp.Identifier):
                node.set("this", rename(node.name))
            elif isinstance(node.this, str) and not isinstance(node, exp.Var | exp.Func):  # a literal of any kind
                self._hide(node)
        # Finishing names members and places on an axis, and `incomplete` holds dates of the data.
        chart = replace(plan.chart.finished_like(Chart(plan.chart.kind)), incomplete=())
        channels = {key: rename(n) for key in ("x", "color", "size", "label", "facet") if (n := getattr(chart, key))}
        chart = replace(
            chart,
            **channels,  # type: ignore[arg-type]
            y=tuple(map(rename, chart.y)),
            formats={rename(name): form for name, form in chart.formats.items()},
            title="",
            subtitle="",
            labels={},
            units={},
        )
        task = self.text(plan.python_task) if plan.python_task else None
        return Plan(query.sql("duckdb", comments=False), chart, python_task=task)

    def _hide(self, literal: exp.Expr) -> None:
        text = str(literal.this)
        if _is_syntax(literal):
            return
        core = text.strip("%")
        typed = re.search(rf"(?<![^\W_])(?<!\d\.){re.escape(core)}(?![^\W_]|\.\d)", self._typed, re.IGNORECASE)
        if typed:  # in the user's own spelling
            literal.set("this", text.replace(core, typed[0]) if core else text)
        elif isinstance(literal, exp.Literal) and literal.is_number:
            literal.replace(exp.Placeholder())
        else:
            year = re.fullmatch(r"(\d{4})-(?:01-01|12-31)", text)
            literal.set("this", text if year and year[1] in self._words else HIDDEN)

    def _names(self, tables: set[str] | None = None) -> set[str]:
        """The names of all tables, and of the columns of these ones."""
        chosen = [name for name in self._catalog.names if tables and name.casefold() in tables]
        columns = [
            column for name in chosen or self._catalog.names[:20] for column in self._catalog.engine.columns(name)
        ]
        return {name.casefold() for name in (*self._catalog.names, *columns)}


def refuse_pivot(sql: str) -> None:
    """A PIVOT makes cell values into column names, which messages and prompts quote."""
    if any(not pivot.args.get("unpivot") for pivot in parse_select(sql).find_all(exp.Pivot)):
        raise PlanError.about_schema("PIVOT is off in schema-only mode. Return one row for each pair, and use color.")


def _words_of(names: set[str]) -> set[str]:
    return {word for name in names for word in WORD.findall(name.casefold())}


def _is_syntax(literal: exp.Expr) -> bool:
    """Whether a literal is part of how the query is written: a position, a limit, a factor or a part of a date."""
    parent, text = literal.parent, str(literal.this)
    if isinstance(parent, exp.Group | exp.Ordered | exp.Limit | exp.Offset | exp.Round | exp.Interval):
        return text.isdecimal() and len(text) <= 3
    if isinstance(parent, exp.Mul | exp.Div | exp.Nullif | exp.Coalesce) and text in ("0", "1", "1.0", "100", "100.0"):
        return True
    return not isinstance(parent, exp.Predicate | exp.If | exp.Alias) and bool(DATE_PART.fullmatch(text))
