"""Schema-only mode: what was made with sight of the data is cut down to words that the user typed, and names.

An earlier plan can hold a corrected spelling, another spelling that a check added, the latest date, or a value in an
alias or a title. Nothing here searches for cell values: whatever isn't known to be safe is hidden.
"""

from __future__ import annotations

import re
from dataclasses import replace
from typing import Any

from sqlglot import exp

from askplot.core.chart import Chart
from askplot.core.errors import PlanError
from askplot.core.plain import rewritten
from askplot.core.plan import Plan
from askplot.core.query import RELATIVE, Analysis, Band, Field, Filter
from askplot.engines import parse_select
from askplot.planners.kernel.task import Task
from askplot.query import wishes_of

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
# The fields of a query's parts, and the options of its analysis, that can hold what was read from a cell.
OF_THE_DATA = ("values", "member", "members", "edges", "width", "left", "right")
OPTIONS_OF_THE_DATA = ("member", "since", "later", "against")
BASELINES = ("previous", "year_earlier")
PLAIN_LOOKS = ("kind", "stack", "horizontal", "keep_order", "show_all", "trend", "bins", "highlight", "sort")


class Mask:
    def __init__(self, task: Task) -> None:
        self._typed = task.typed
        self._catalog = task.catalog
        self._words = PLAIN_WORDS | set(WORD.findall(task.typed.casefold()))

    def text(self, text: str) -> str:
        known = self._words | _words_of(self._names())
        return WORD.sub(lambda word: word[0] if word[0].casefold() in known else HIDDEN, text)

    def plan(self, plan: Plan) -> Plan:
        if plan.query is not None:
            looks = {name: wish for name, wish in wishes_of(plan).items() if name in PLAIN_LOOKS}
            chart, drafted = Chart(**{"kind": "table", **looks}), {} if "kind" in looks else {"kind": "table"}
            return Plan("", chart, query=rewritten(plan.query, self._part), drafted=drafted)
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

    def _part(self, part: Any, path: str) -> Any:
        """Of a typed query. Its names are the catalog's, and its other words are those of its own types."""
        counts = isinstance(part, Filter) and part.op in RELATIVE
        held = [name for name in OF_THE_DATA if name in vars(part) and not counts]
        changes = {name: self._value(getattr(part, name)) for name in held}
        if isinstance(part, Band):
            changes["name"] = self.text(part.name)
        if isinstance(part, Analysis):
            changes["options"] = {
                name: self._value(value) if name in OPTIONS_OF_THE_DATA and value not in BASELINES else value
                for name, value in part.options.items()
            }
        return replace(part, **changes)

    def _value(self, value: Any) -> Any:
        if isinstance(value, tuple):
            return tuple(map(self._value, value))
        if value is None or isinstance(value, bool | Field):
            return value
        typed = self._as_typed(f"{value:.15g}" if isinstance(value, float) else str(value))
        return HIDDEN if typed is None else typed if isinstance(value, str) else value

    def _as_typed(self, text: str) -> str | None:
        found = re.search(rf"(?<![^\W_])(?<!\d\.){re.escape(text)}(?![^\W_]|\.\d)", self._typed, re.IGNORECASE)
        return found[0] if found else None

    def _hide(self, literal: exp.Expr) -> None:
        text = str(literal.this)
        if _is_syntax(literal):
            return
        core = text.strip("%")
        if (typed := self._as_typed(core)) is not None:  # in the user's own spelling
            literal.set("this", text.replace(core, typed) if core else text)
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


def refuse_revealing(plan: Plan) -> None:
    """A typed query can make cell values into column names, which the prompt for Python would quote."""
    if plan.query is not None and plan.python_task:
        raise PlanError.about_schema("In schema-only mode, python_task needs sql in place of a query.")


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
