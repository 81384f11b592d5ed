"""How a result is shown. Nothing here can change a number."""

from dataclasses import dataclass, field, replace
from typing import Literal

# The registry of kinds. Each is drawn and put into words by the module of its name in `codegen/kinds/`.
ChartKind = Literal[
    "bar",
    "line",
    "area",
    "scatter",
    "histogram",
    "box",
    "pie",
    "heatmap",
    "treemap",
    "sankey",
    "map",
    "value",
    "table",
]
# More of them, for results that only an analysis makes, so no planner is offered these.
AnalysisKind = Literal["headline", "waterfall", "pareto", "interval", "band"]

# `fraction` is a share from 0 to 1 that is shown as a percentage; `percent` is already in percentage points.
# `plain` numbers (years, identifiers) are never abbreviated. The periods apply to columns of dates.
Format = Literal["number", "fraction", "percent", "plain", "year", "quarter", "month", "week", "day", "hour"]

# The first two are by value. `natural` is the order of time, of numbers or of a scale.
Sort = Literal["ascending", "descending", "a-z", "z-a", "natural"]
Dash = Literal["solid", "dash", "dot"]
Canvas = Literal["slide", "document", "phone"]
Place = float | str  # on an axis: a number, an ISO date or a member


@dataclass(frozen=True)
class NumberFormat:
    """How the measure is written on marks and ticks. A blank is chosen from the values."""

    decimals: int | None = None
    prefix: str | None = None  # "" takes a currency sign away
    suffix: str = ""
    compact: bool | None = None  # 1.2M, or 1,200,000


@dataclass(frozen=True)
class ReferenceLine:
    at: Place  # or "average" or "median", of the values that are drawn
    axis: Literal["x", "y"] = "y"  # the channel that `at` is a value of, whichever way the chart is turned
    label: str = ""
    dash: Dash = "dash"
    color: str | None = None


@dataclass(frozen=True)
class Annotation:
    text: str
    at: Place | None = None  # on `x`, or a point's `label`; with none, the text goes under the chart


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

    kind: ChartKind | AnalysisKind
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
    incomplete: tuple[str, ...] = ()  # the first days, in ISO form, of periods on `x` that the data covers only in part

    # Finishing. Members are named by their text, in any case. A colour is "#RRGGBB" or a name such as "dark green".
    source: str = ""
    x_title: str | None = None  # on the axis only, where `labels` renames a column everywhere; "" is no title
    y_title: str | None = None
    numbers: NumberFormat = NumberFormat()
    fill: str | None = None  # one colour for all; several series get shades of it
    member_colors: dict[str, str] = field(default_factory=dict)
    rest_color: str | None = None  # of the members that have no colour of their own and aren't highlighted
    highlighted: tuple[str, ...] = ()  # members that stand out
    order: tuple[str, ...] = ()  # members that come first
    sort: Sort | None = None  # of the members that are drawn; it never changes which ones are
    value_labels: bool | None = None
    legend: bool | None = None
    hidden: tuple[Literal["title", "subtitle", "gridlines"], ...] = ()
    x_range: tuple[Place | None, Place | None] | None = None
    y_range: tuple[Place | None, Place | None] | None = None
    lines: tuple[ReferenceLine, ...] = ()
    annotations: tuple[Annotation, ...] = ()
    canvas: Canvas | None = None

    @property
    def channels(self) -> tuple[str, ...]:
        """Every result column that the chart uses."""
        named = (self.x, *self.y, self.color, self.size, self.label, self.facet)
        return tuple(dict.fromkeys(name for name in named if name is not None))

    def finished_like(self, other: "Chart") -> "Chart":
        """This chart with the other's finishing. Like a blank chart, it has none."""
        return replace(self, **{name: getattr(other, name) for name in FINISHING})


_NAMES = tuple(Chart.__dataclass_fields__)
FINISHING = _NAMES[_NAMES.index("source") :]
