"""One run of an analysis: a query that aggregates in the engine, a step of Python on its rows, and the result."""

from __future__ import annotations

import inspect
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from askplot.analyses.asking import Asked
from askplot.analyses.wording import Figure
from askplot.catalog import Catalog
from askplot.checks import run_plan
from askplot.codegen.source import Call, Code, render
from askplot.core.chart import Chart
from askplot.core.errors import EmptyResultError, PlanError
from askplot.core.notes import Note, NoteKind
from askplot.core.plain import to_plain
from askplot.core.plan import Plan
from askplot.core.query import Field, Group, Measure, Query
from askplot.core.result import Result, Step
from askplot.core.sql import identifier
from askplot.engines.limits import MAX_ROWS
from askplot.query import compiled, resolve, scope, sentences, wishes_of, wording
from askplot.query.charting import CHANNELS
from askplot.query.columns import Columns
from askplot.query.sql import Compiler
from askplot.query.sql.expressions import Expressions
from askplot.query.sql.statement import indented

if TYPE_CHECKING:
    import pandas as pd

Facts = dict[str, Any]
_OFTEN = 30  # rows for each value


@dataclass(frozen=True)
class Method:
    """`read` gives None for a question that is not its own, and no options where an ordinary query will do."""

    about: str  # what it gives, and what it needs of the query
    options: type
    read: Callable[[Asked], tuple[Query, Any] | None]
    run: Callable[[Job, Any], Result]


def refuse(text: str) -> PlanError:
    """For data that can't bear the analysis."""
    return EmptyResultError(text)


def subquery(sql: str, name: str) -> str:
    return f"(\n{indented(sql)}\n) AS {name}"


def union(parts: Iterable[str]) -> str:
    return "\nUNION ALL\n".join(parts)


class Job:
    def __init__(self, plan: Plan, catalog: Catalog) -> None:
        assert plan.query is not None
        self.plan, self.catalog = plan, catalog
        self.asked = replace(plan.query, analysis=None, order=None)
        if self.asked.share or self.asked.window or self.asked.baseline or self.asked.rank or self.asked.limit:
            raise PlanError.about_schema(
                "This analysis takes no share, window, baseline, rank or limit. Ask that anew."
            )
        self.resolved = resolve(self.asked, catalog)
        self.table = self.resolved.table
        self.groups = tuple(group for group in self.resolved.query.groups if not group.measures)
        self.scope = sentences.subtitle(self.resolved)
        self.notes: list[Note] = []
        self.unsaid = {"computed", "assumption"}  # the kinds of the checks' notes that don't apply
        self._fetched: Result | None = None
        self._step: Step | None = None

    def needs(self, holds: object, what: str) -> None:
        assert self.plan.query is not None and self.plan.query.analysis is not None
        if not holds:
            raise PlanError.about_schema(f"The {self.plan.query.analysis.name} analysis needs {what}.")

    def note(self, kind: NoteKind, text: str) -> None:
        self.notes.append(Note(kind, text))

    def figure(self, measure: Measure) -> Figure:
        """What a measure is called, and how its values are written."""
        resolved = resolve(replace(self.asked, measures=(measure,), groups=self.asked.groups), self.catalog)
        chart, name = compiled(self.asked, resolved, {"kind": "table"}).chart, next(iter(Columns(resolved).measures))
        words = wording.measure(resolved, resolved.query.measures[0])
        return Figure(words, chart.formats.get(name, "number"), chart.units.get(name, ""), resolved.query.measures[0])

    def name(self, group: Group) -> str:
        return wording.group(self.resolved, group)

    def things(self, part: Field) -> str:
        return wording.things(self.resolved, part)

    @property
    def rows(self) -> str:
        return wording.rows(self.resolved, self.table)

    def has_few_values(self, part: Field) -> bool:
        """Whether counting a column's values first leaves far less to sort. An estimate: it only picks a route."""
        column = self.resolved.profile(part)
        return bool(part.column) and column.count >= _OFTEN * column.distinct

    def sql(self, names: Sequence[str], **parts: Any) -> str:
        """The query with these parts changed. Its groups, and then its measures, come out under the `names`."""
        resolved = resolve(replace(self.asked, **parts), self.catalog)
        self.notes += resolved.notes
        compiler = Compiler(resolved)
        own = [*compiler.columns.groups, *compiler.columns.measures]
        self.needs(len(own) == len(names), "plain measures and groups")
        pairs = (f"{identifier(old)} AS {identifier(new)}" for old, new in zip(own, names, strict=True))
        body, ordered, order = compiler.sql.rpartition("\nORDER BY ")
        unsorted = body if ordered and "\n" not in order else compiler.sql  # a sort of the rows would be wasted
        return f"SELECT {', '.join(pairs)}\nFROM {subquery(unsorted, 'figures')}"

    def rows_sql(self, fields: Sequence[Field], names: Sequence[str]) -> str:
        """The rows that meet the query's filters, just as they are: blanks and totals stay in."""
        filters = [test for test in self.resolved.query.filters if not test.on_groups]
        tables = scope.tables_of(*fields, *filters)
        write = Expressions(self.resolved, qualified=len({self.table, *tables}) > 1)
        columns = ", ".join(
            f"{write.field(each)} AS {identifier(name)}" for each, name in zip(fields, names, strict=True)
        )
        return f"SELECT {columns}\nFROM {write.source(self.table, tables)}" + f"\nWHERE {write.all(filters)}" * bool(
            filters
        )

    def fetch(self, sql: str) -> pd.DataFrame:
        """Run the analysis's one query, under the checks."""
        self._fetched = run_plan(Plan(sql, Chart("table"), notes=(Note("computed", ""),)), self.catalog)
        if any(note.kind == "truncated" for note in self._fetched.notes):
            raise refuse(f"That makes more than {MAX_ROWS:,} groups, which is too many for this analysis.")
        if self._fetched.frame.empty:
            raise refuse("No rows match.")
        return self._fetched.frame

    def work(
        self, sql: str, step: Callable[..., tuple[pd.DataFrame, Facts]], /, **given: Any
    ) -> tuple[pd.DataFrame, Facts]:
        """Run the query, then the step. It is copied into the script, so it imports all but pandas and NumPy itself.

        A step refuses data by raising ArithmeticError with the reason.
        """
        frame = self.fetch(sql)
        self._step = Step(_sources(step), render(Call(step.__name__, Code("load()"), **given), 0, "table, facts = "))
        try:
            return step(frame.copy(), **given)
        except ArithmeticError as error:
            raise refuse(str(error)) from None

    def done(
        self,
        frame: pd.DataFrame,
        chart: Chart,
        text: str,
        method: str,
        additive: Iterable[str] = (),
        choices: Iterable[str] = (),
    ) -> Result:
        """`method` says what was computed. The chart gets the user's edits, and the text its scope."""
        fetched, plan = self._fetched, self.plan
        assert fetched is not None
        drafted = replace(chart, title=wording.capital(chart.title), subtitle=self.scope)
        wishes = {name: wish for name, wish in wishes_of(plan).items() if name not in CHANNELS or _fits(wish, frame)}
        wishes |= {
            name: getattr(drafted, name) | wishes[name] for name in ("labels", "formats", "units") if name in wishes
        }
        same = plan.sql in ("", fetched.submitted.sql)
        kept = (note for note in plan.notes if same or note.kind == "memory" or note.text.startswith("“"))
        own = tuple(dict.fromkeys([Note("computed", method), *self.notes, *kept]))
        within = f", for {drafted.subtitle}" * bool(drafted.subtitle)
        submitted = replace(
            plan,
            sql=fetched.submitted.sql,
            chart=replace(drafted, **wishes),
            steps=(f"Read {self.table}.", *[f"Kept only: {self.scope}."] * bool(self.scope), method),
            notes=own,
            reading=f"{drafted.title}{within}, from {self.table}.",
            drafted=to_plain(drafted, brief=True),
        )
        checked = (note for note in fetched.notes if note.kind not in self.unsaid)
        return Result(
            replace(submitted, sql=fetched.plan.sql),
            frame,
            tuple(dict.fromkeys([*own, *checked])),
            frozenset(additive),
            submitted=submitted,
            text=wording.capital(text) + f" Scope: {self.scope}." * bool(self.scope),
            choices=tuple(choices),
            step=self._step,
        )


def _fits(wish: Any, frame: pd.DataFrame) -> bool:
    return wish is None or set([wish] if isinstance(wish, str) else wish) <= set(frame.columns)


def _sources(step: Callable[..., Any]) -> tuple[str, ...]:
    """Of the step, after those of the analyses' functions that it calls."""
    source = inspect.getsource(step).strip().replace("Facts]", "dict]")
    called = (step.__globals__.get(name) for name in re.findall(r"(?<![\w.])(?<!def )\w+(?=\()", source))
    own = (each for each in called if inspect.isfunction(each) and each.__module__.startswith(__package__ or ""))
    return tuple(dict.fromkeys([*(text for each in own for text in _sources(each)), source]))
