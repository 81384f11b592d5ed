"""The body of `draw(df)` while it is being written, beside the frame as it will be at that line."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from askplot.codegen import snippets
from askplot.codegen.fields import Field, describe
from askplot.codegen.source import Call, Code, Lookup, column, literal, render
from askplot.core.chart import AnalysisKind, ChartKind
from askplot.core.errors import PlanError
from askplot.core.notes import Note, NoteKind
from askplot.core.result import Result
from askplot.styling import Style


@dataclass
class Marks:
    """What a kind's compiler decides. `trace` is drawn once for each series and panel, from `Sketch.rows`."""

    trace: Call
    xaxis: dict[str, Any] | None = None
    yaxis: dict[str, Any] | None = None
    layout: dict[str, Any] = field(default_factory=dict)
    companions: list[Call] = field(default_factory=list)  # drawn after each trace, from the same rows
    setup: dict[str, Code] = field(default_factory=dict)  # names that a trace needs, computed from its rows
    annotations: list[Any] | Code = field(default_factory=list)
    shapes: list[Any] = field(default_factory=list)
    height: int | None = None  # of the plotting area, or of one panel
    above: int = 0  # for labels over the plotting area
    below: int = 0  # what the x axis needs beyond one line of ticks and one of title
    legend: list[str] = field(default_factory=list)  # the entries, where they aren't the series
    left: int = 0  # the margin, for labels that belong to no axis
    right: int = 24  # the margin, which labels at the ends of bars reach into
    slack: Code | None = None  # how much of the x axis only makes room for labels on a phone
    colors: Lookup | None = None  # of the series, where a kind chooses them itself
    horizontal: bool = False
    cell: str = "xy"  # the type of a panel: "xy", "geo" or "domain"


class Sketch:
    """Each step changes `frame` and writes the line that does the same, so that the two can't differ."""

    def __init__(self, result: Result, style: Style, colors: dict[str, str]) -> None:
        chart = result.plan.chart
        if absent := [name for name in chart.channels if name not in result.frame.columns]:
            raise PlanError.about_schema(f"The chart uses {absent}, but the query returns no such column.")
        self.result, self.chart, self.style, self.colors = result, chart, style, colors
        self.kind: ChartKind | AnalysisKind = chart.kind
        self.frame = result.frame
        self.fields: dict[str, Field] = {name: describe(result, name) for name in chart.channels}
        self.x, self.y = chart.x, next(iter(chart.y), None)  # what the axes show; a compiler may change them
        self.series, self.facet = chart.color, chart.facet
        if chart.color in chart.y and chart.kind not in ("bar", "scatter", "map"):
            self.series = None  # only those can shade their marks by an amount
        self.panels_across = 2  # what a phone has room for
        self.own_scales = False  # the panels show different measures
        self._arranged: set[str] = set()
        self.shown: set[str] = set()  # the members named in the chart's finishing that were found
        self.lines: list[str] = []
        self.notes: list[Note] = []
        self.captions: list[str] = []  # how to read the marks; printed with the notes

    @property
    def rows(self) -> str:
        """The name of the frame that one trace is drawn from."""
        return "rows" if self.series or self.facet else "df"

    def values(self, name: str) -> Code:
        return column(name, self.rows)

    def members(self, name: str) -> list[str]:
        """The labels of a column that has been made into categories."""
        return list(self.frame[name].cat.categories)

    def is_arranged(self, name: str) -> bool:
        return name in self._arranged

    def has_value_labels(self, by_default: bool) -> bool:
        return by_default if self.chart.value_labels is None else self.chart.value_labels

    def needs(self, channel: str, meaning: str) -> str:
        """The column of a channel that this kind can't do without."""
        named = getattr(self.chart, channel)
        if not named:
            raise PlanError.about_schema(f"A {self.chart.kind} chart needs `{channel}`: {meaning}.")
        return str(named[0] if channel == "y" else named)

    def measures(self) -> list[str]:
        self.needs("y", "the column of numbers to draw")
        if text := [name for name in self.chart.y if self.fields[name].type != "number"]:
            raise PlanError.about_schema(f"A {self.chart.kind} chart needs numbers in `y`, and {text} holds none.")
        measures, chart = list(dict.fromkeys(self.chart.y)), self.chart
        others = [chart.facet, chart.x if chart.kind != "box" else None]
        if set(measures) & {*others, *((chart.x, chart.color, chart.size, chart.label) if measures[1:] else ())}:
            raise PlanError.about_schema("A column in `y` is in another channel too. Give each channel its own column.")
        return measures

    def measure(self) -> str:
        first, *others = self.measures()
        if others:
            raise PlanError.about_schema(f"A {self.chart.kind} chart shows one measure, but `y` names several.")
        return first

    def write(self, value: Any, to: str = "", depth: int = 1) -> Code:
        """Add a statement, or an assignment `to` a name."""
        self.lines.append(render(value, depth, f"{to} = " if to else ""))
        return Code(to)

    def apply(self, helper: Callable[..., Any], *arguments: Any, **keywords: Any) -> None:
        self.frame = helper(self.frame, *arguments, **keywords)
        self.write(Call(helper.__name__, Code("df"), *arguments, **keywords), "df")

    def method(self, name: str, *arguments: Any, **keywords: Any) -> None:
        self.frame = getattr(self.frame, name)(*arguments, **keywords)
        self.write(Call(f"df.{name}", *arguments, **keywords), "df")

    def convert(self, name: str, helper: Callable[..., Any], *arguments: Any) -> None:
        if self.frame is self.result.frame or self.lines[-1].lstrip().startswith("df = df.dropna"):
            self.method("copy")  # the caller's frame stays as it was
        if helper is snippets.categories:
            self._arranged.add(name)
        self.frame[name] = helper(self.frame[name], *arguments)
        self.write(Call(helper.__name__, column(name), *arguments), str(column(name)))

    def redescribe(self, name: str, **changes: Any) -> None:
        self.fields[name] = replace(self.fields[name], **changes)

    def new_column(self, name: str) -> str:
        while name in self.frame.columns:
            name += "_"
        return name

    def note(self, kind: NoteKind, text: str) -> None:
        self.notes.append(Note(kind, text))

    def has_infinity(self, name: str) -> bool:
        return bool(np.isinf(self.frame[name].to_numpy(float, na_value=0)).any())

    def drop_missing(self, *names: str) -> None:
        """Leave out the rows that have no place on these scales, and say so unless the checks have."""
        before = self.frame
        numbers = [name for name in dict.fromkeys(names) if self.fields[name].type == "number"]
        dates = [name for name in names if self.fields[name].type == "date" and before[name].hasnans]
        if any(before[name].hasnans or self.has_infinity(name) for name in numbers):
            self.apply(snippets.finite, numbers)
        if dates:
            self.method("dropna", subset=dates)
        if self.frame.empty:
            raise PlanError.about_schema(f"There is nothing to draw: no row has a value in {literal(names)}.")
        lost = len(before) - len(self.frame)
        if lost and not any(note.kind == "missing" for note in self.result.notes):
            self.note("missing", f"{lost:,} of {len(before):,} results can't be drawn, for lack of a value.")
