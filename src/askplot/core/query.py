"""The meaning of an answer, as data. It names tables and columns, and holds none of the question's words.

docs/query.md teaches it by examples. The docstrings here are the descriptions of the published JSON Schema.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from dataclasses import field as _field
from typing import Any, ClassVar, Literal

Value = bool | int | float | str

Timeline = Literal["hour", "day", "week", "month", "quarter", "year", "fiscal_year", "decade"]
Cycle = Literal["hour_of_day", "weekday", "day_of_month", "week_of_year", "month_of_year", "quarter_of_year"]
Period = Timeline | Cycle | Literal["auto"]

# fmt: off
Aggregate = Literal[
    "count", "distinct", "new", "rate", "sum", "mean", "median", "min", "max", "deviation", "variance", "percentile",
    "mode", "first", "last", "value", "ratio", "fraction", "difference", "growth", "correlation",
]
OF_TWO = ("ratio", "fraction", "difference", "growth", "correlation")

Test = Literal[
    "in", ">", ">=", "<", "<=", "between", "contains", "starts", "ends", "lists", "missing", "any", "all",
    "last", "this", "latest", "earliest", "to_date",
]
# fmt: on
RELATIVE = ("last", "this", "latest", "earliest", "to_date")


class Part:
    __pydantic_config__: ClassVar[dict[str, Any]] = {"extra": "forbid", "allow_inf_nan": False}


@dataclass(frozen=True, kw_only=True)
class Formula(Part):
    """Arithmetic on each row. `until` is the seconds from one time to another."""

    left: Field | float
    op: Literal["+", "-", "*", "/", "until"]
    right: Field | float


@dataclass(frozen=True, kw_only=True)
class Field(Part):
    """A column, or a formula of columns. `table` is needed only where two tables have the column."""

    column: str | None = None
    table: str | None = None
    formula: Formula | None = None

    @property
    def field(self) -> Field:
        """Just the column or formula, of a measure, a group or a filter."""
        return Field(column=self.column, table=self.table, formula=self.formula)

    @property
    def named(self) -> bool:
        return self.column is not None or self.formula is not None

    def place(self) -> dict[str, Any]:
        """The arguments that make another part be about the same field."""
        return {"column": self.column, "table": self.table, "formula": self.formula}

    def columns_used(self) -> Iterator[Field]:
        if self.column is not None:
            yield self.field
        for side in (self.formula.left, self.formula.right) if self.formula else ():
            yield from side.columns_used() if isinstance(side, Field) else ()


@dataclass(frozen=True, kw_only=True)
class Measure(Field):
    """A figure. With no `aggregate`, amounts are summed, levels averaged, and with no column rows are counted.

    `value` is each row's own. `new` counts the values that no earlier period had. `rate` is the share of rows that
    meet `where`. `first` and `last` go by row order, or by `per`. `ratio`, `fraction` (a ratio shown in percent),
    `difference`, `growth` and `correlation` are of the two `parts`, and a ratio is multiplied by `scale`.
    With `per`, the aggregate `each` is taken for every order, day or the like first. `metric` is the dictionary's.
    """

    aggregate: Aggregate | None = None
    percentile: float | None = None
    where: tuple[Filter, ...] = ()
    per: Group | None = None
    each: Literal["count", "distinct", "sum", "mean", "min", "max"] | None = None
    weight: Field | None = None
    parts: tuple[Measure, ...] = ()
    scale: float = 1
    metric: str | None = None

    def leaves(self) -> tuple[Measure, ...]:
        """The measures that are read straight from rows."""
        if not self.parts or self.aggregate == "correlation":
            return (self,)
        return tuple(leaf for each in self.parts for leaf in each.leaves())


@dataclass(frozen=True, kw_only=True)
class Band(Part):
    """A named set of rows."""

    name: str
    where: tuple[Filter, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Group(Field):
    """What the figures are broken down by: a column's values, or its `period`s, or bins of a `width`.

    Weeks are ISO weeks. `edges` cut numbers into bands, each from one edge up to but not including the next. A row
    falls in the first of the `bands` that it meets. With `items`, each item that a cell lists is a member. With
    `columns`, each of those like columns is one. With `measures`, each of the query's measures is one.
    """

    period: Period | None = None
    width: float | None = None
    edges: tuple[float, ...] = ()
    bands: tuple[Band, ...] = ()
    items: bool = False
    columns: tuple[str, ...] = ()
    measures: bool = False


@dataclass(frozen=True, kw_only=True)
class Filter(Field):
    """A condition that rows must meet, or must not with `exclude`. `between` includes both ends.

    With a `period`, the values are years, numbers of a cycle (Monday and January are 1), or any ISO date in the period.
    `last`, `latest` and `earliest` take a number of periods. They, `this` and `to_date` are worked out at each run.
    `any` and `all` join the `parts`. With `than`, the test is against another column's `value` or an overall figure.
    With a `measure`, the test is on that figure: for each value of `column`, or with no column for each group.
    """

    op: Test = "in"
    values: tuple[Value, ...] = ()
    exclude: bool = False
    period: Period | None = None
    parts: tuple[Filter, ...] = ()
    than: Measure | None = None
    measure: Measure | None = None

    @property
    def pins(self) -> bool:
        """Whether it leaves one value, or one period."""
        one = self.op == "in" and len(self.values) == 1 and self.than is None
        return (one or (self.op in RELATIVE and self.values in ((), (1,)))) and not (self.exclude or self.measure)

    @property
    def on_groups(self) -> bool:
        return self.measure is not None and not self.named

    def tests(self) -> tuple[Filter, ...]:
        """Itself, or the conditions that it joins."""
        return tuple(test for each in self.parts for test in each.tests()) if self.parts else (self,)


@dataclass(frozen=True, kw_only=True)
class Share(Part):
    """Each figure as a share of the total, or of the total `within` these groups (counted from 0)."""

    within: tuple[int, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Window(Part):
    """A running total, or the mean of the last `size` periods of the calendar."""

    kind: Literal["running", "rolling"]
    size: int | None = None


@dataclass(frozen=True, kw_only=True)
class Baseline(Part):
    """What each figure is set against. `first` is the first period shown, and an `index` makes the baseline 100."""

    against: Literal["previous", "year_earlier", "first", "member", "whole"]
    show: Literal["difference", "growth", "ratio", "index", "both"] = "difference"
    member: Value | None = None


@dataclass(frozen=True, kw_only=True)
class Order(Part):
    """By the first group's labels, or by a figure: the first measure, unless another is given."""

    by: Literal["value", "label"] = "value"
    descending: bool = False
    measure: Measure | None = None


@dataclass(frozen=True, kw_only=True)
class Limit(Part):
    """Keep one end of the ranking by the first measure, after passing over `skip` places.

    With several groups, `of` is the one whose members are ranked overall, or else the ranking is made `within` groups.
    With no `count`, a short ranking is shown whole and a long one is cut to ten.
    """

    count: int | None = None
    end: Literal["top", "bottom", "both"] = "top"
    skip: int = 0
    of: int | None = None
    within: tuple[int, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Rank(Part):
    """Add each group's place, the highest first unless `ascending`. With `members`, keep only those."""

    members: tuple[Value, ...] = ()
    ascending: bool = False


@dataclass(frozen=True, kw_only=True)
class Analysis(Part):
    """One of the registered analyses, run on the query's measures, groups and filters."""

    name: str
    options: dict[str, Any] = _field(default_factory=dict, hash=False)


@dataclass(frozen=True, kw_only=True)
class Query(Part):
    """What to compute. `table` holds the rows that are counted, where no measure says.

    With groups and no measure, their values are listed. `via` names the key columns to join by, where there is a
    choice. `fiscal_start` is the month in which a fiscal year begins.
    """

    table: str | None = None
    measures: tuple[Measure, ...] = ()
    groups: tuple[Group, ...] = ()
    filters: tuple[Filter, ...] = ()
    share: Share | None = None
    window: Window | None = None
    baseline: Baseline | None = None
    order: Order | None = None
    limit: Limit | None = None
    rank: Rank | None = None
    analysis: Analysis | None = None
    via: tuple[str, ...] = ()
    fiscal_start: int | None = None

    @property
    def is_raw(self) -> bool:
        """Whether the result has the table's own rows."""
        return bool(self.measures) and all(measure.aggregate == "value" for measure in self.measures)

    def leaves(self) -> tuple[Measure, ...]:
        return tuple(leaf for measure in self.measures for leaf in measure.leaves())
