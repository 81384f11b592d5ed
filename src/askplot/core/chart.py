"""How a result is shown. Nothing here can change a number."""

from dataclasses import dataclass, field
from typing import Literal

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
