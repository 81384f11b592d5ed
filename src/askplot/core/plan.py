"""What a planner decides: a plan (one query and a chart of its result), or a reply in words."""

from dataclasses import asdict, dataclass, field
from functools import cache
from typing import Any, Literal

from askplot.core.errors import AskplotError
from askplot.core.notes import Note

PLAN_VERSION = 1

ChartKind = Literal[
    "bar", "line", "area", "scatter", "histogram", "box", "pie", "heatmap", "treemap", "sankey", "map", "value", "table"
]

# `fraction` is a share from 0 to 1 that is shown as a percentage; `percent` is already in percentage points.
# `plain` numbers (years, identifiers) are never abbreviated. The periods apply to columns of dates.
Format = Literal["number", "fraction", "percent", "plain", "year", "quarter", "month", "week", "day", "hour"]


@dataclass(frozen=True)
class Chart:
    """How to show a query's result. Channels name the result's columns; a blank is filled in by the style rules.

    kind            x                   y                        color
    bar line area   category or time    one or more measures     series
    scatter         measure             measure                  series or measure (also `size`, `label`)
    histogram       raw values          none                     series
                    or bin centres      rows in each bin
    box             category or none    raw values               series
    pie             slices              measure
    heatmap         columns             measure                  rows
    treemap         leaves              measure                  parents
    sankey          sources             measure                  targets
    map             places              measure
                    or longitude        latitude                 series or measure (also `size`, `label`)
    value           label or none       one or more numbers of a one-row result
    table           no channels
    """

    kind: ChartKind
    x: str | None = None
    y: tuple[str, ...] = ()
    color: str | None = None
    size: str | None = None
    label: str | None = None
    facet: str | None = None
    title: str = ""
    subtitle: str = ""  # the filters and the period
    labels: dict[str, str] = field(default_factory=dict)  # a column's axis title, where its name won't do
    formats: dict[str, Format] = field(default_factory=dict)
    units: dict[str, str] = field(default_factory=dict)  # "$" or "km"
    stack: Literal["group", "stack", "percent"] | None = None
    horizontal: bool | None = None
    keep_order: bool = False  # the query's order was asked for, so the chart doesn't rank or sort again
    show_all: bool = False  # every category was asked for, so none becomes Other
    trend: bool = False
    log: tuple[str, ...] = ()  # the columns that were asked for on a logarithmic axis
    bins: int | None = None
    highlight: Literal["highest", "lowest"] | None = None  # the end of a ranking that the question asks about

    @property
    def channels(self) -> tuple[str, ...]:
        """Every result column that the chart uses."""
        named = (self.x, *self.y, self.color, self.size, self.label, self.facet)
        return tuple(dict.fromkeys(name for name in named if name is not None))


@dataclass(frozen=True)
class Plan:
    sql: str  # one SELECT in DuckDB's dialect
    chart: Chart
    steps: tuple[str, ...] = ()  # what the query does, in words
    notes: tuple[Note, ...] = ()  # the planner's own assumptions
    follows_up: bool = False  # the question means this only after the turn before it
    python_task: str | None = None  # what a chart spec can't say, for a model to write as `draw(df)`
    python: str | None = None  # that function; it runs only in the sandbox

    def to_dict(self) -> dict[str, Any]:
        return {"version": PLAN_VERSION, **_lists(asdict(self))}

    @staticmethod
    def from_dict(stored: dict[str, Any]) -> "Plan":
        if stored.get("version") != PLAN_VERSION:
            raise AskplotError(
                f"This plan has format version {stored.get('version')!r}; this askplot reads version {PLAN_VERSION}."
            )
        try:
            plan: Plan = _plan_reader().validate_python(stored)
        except ValueError as error:
            raise AskplotError(f"This is not a valid plan: {error}") from None
        return plan


@dataclass(frozen=True)
class Reply:
    """An outcome with no query: an explanation, a question back, a refusal or an error."""

    status: Literal["answer", "clarify", "declined", "error"]
    text: str
    choices: tuple[str, ...] = ()  # whole questions, ready to be asked
    sources: tuple[str, ...] = ()
    notes: tuple[Note, ...] = ()


@dataclass(frozen=True)
class Turn:
    """An earlier question of the conversation, or an approved example. `plan` is None where it got a reply."""

    question: str
    plan: Plan | None = None
    status: str = "chart"
    text: str = ""  # may quote the data


@dataclass(frozen=True)
class Rejection:
    """A plan that the user turned down for this very question."""

    plan: Plan
    reason: str = ""


@cache
def _plan_reader() -> Any:
    from pydantic import TypeAdapter  # a first chart never needs it

    return TypeAdapter(Plan)


def _lists(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _lists(item) for key, item in value.items()}
    return [_lists(item) for item in value] if isinstance(value, tuple) else value
