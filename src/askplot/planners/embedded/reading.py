"""A reading: one way to understand a question, in terms of the data and with no words left in it."""

from __future__ import annotations

from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from askplot.core.notes import Note, NoteKind
from askplot.core.profile import ColumnProfile, Metric, Relation

CONTINUOUS_GRAINS = ("hour", "day", "week", "month", "quarter", "year", "decade")  # the finest first
BY = ("by", "each", "per")
SERIES = ("color", "facet")
GROUPING = ("x", *SERIES, "ranked", *BY, "listed")
CYCLES = ("hour_of_day", "weekday", "day_of_month", "month_of_year", "quarter_of_year")


class Obstacle(Exception):
    """Why a reading can't be answered, worded for the user."""

    def __init__(
        self,
        text: str,
        kind: Literal["absent", "beyond", "unclear"] = "beyond",
        words: int = 1,
        choices: Sequence[str] = (),
    ) -> None:
        super().__init__(text)
        self.text = text
        self.kind = kind  # the data lacks something; the planner does; or the question does
        self.words = words  # how many were not understood
        self.choices = choices  # columns that would settle it


@dataclass(frozen=True)
class Field:
    """A column, or what is derived from each of its cells: a period, a bin, or its sum with another."""

    table: str
    name: str
    column: ColumnProfile = field(compare=False, repr=False)
    grain: str | None = None  # one of CONTINUOUS_GRAINS or CYCLES; "auto" until completion
    width: float | None = None
    month: Field | None = None  # with this, a column of years makes a date
    formula: tuple[Field | float, str, Field | float] | None = (
        None  # columns and a sign; `column` then describes the result
    )
    bands: tuple[tuple[str, Condition], ...] = ()  # named sets of values: weekday and weekend

    @staticmethod
    def of(column: ColumnProfile) -> Field:
        return Field(column.table, column.name, column)

    @property
    def bare(self) -> Field:
        return replace(self, grain=None, width=None, bands=())

    @property
    def dated(self) -> bool:
        return self.column.dated or self.month is not None

    @property
    def is_timeline(self) -> bool:
        return (self.dated or self.column.time == "year") and self.grain not in CYCLES

    @property
    def is_time(self) -> bool:
        return self.column.time is not None

    @property
    def is_unique(self) -> bool:
        return self.column.distinct == self.column.count

    @property
    def is_nearly_unique(self) -> bool:
        return self.column.distinct > 0.7 * self.column.count

    @property
    def is_discrete(self) -> bool:
        """Whether a number has so few values that it is as good as a category."""
        return self.column.distinct <= 10 and self.column.count >= 5 * self.column.distinct

    @property
    def is_quantity(self) -> bool:
        column = self.column
        return column.numeric and (column.role == "measure" or column.place in ("latitude", "longitude"))


@dataclass(frozen=True)
class Condition:
    """op          values
    in             any of them
    > >= < <=      a number, a date, another Field, or a Measure of the whole table
    between        both ends
    during         the first day and the day after the last; None for an open end
    contains, starts, ends    a text
    lists          an item, and what separates the items of a cell
    missing        none
    any, all       none: `parts` are the conditions
    absent         a table that has no row, meeting `parts`, for this one
    """

    op: str
    field: Field | None = None
    values: tuple[Any, ...] = ()
    negated: bool = False
    parts: tuple[Condition, ...] = ()
    measure: Measure | None = None  # in place of a field: the condition is on groups

    @property
    def fields(self) -> list[Field]:
        if self.op == "absent":
            return []
        own = [each for each in (self.field, *self.values) if isinstance(each, Field)]
        return own + [each for part in self.parts for each in part.fields]

    @property
    def pins(self) -> bool:
        """Whether it leaves one value of its field."""
        return self.op == "in" and len(self.values) == 1 and not self.negated


@dataclass(frozen=True)
class Measure:
    """function                       of
    count                             the rows of `table`
    distinct, sum, mean, median, min, max, deviation, variance, percentile     `field`
    value                             `field`, where each group is one row
    rate                              the share of rows that meet `when`
    metric                            the dictionary's `metric`
    only                              `field`, which has one value in each group
    default                           `field`, until completion chooses the function
    correlation, ratio, fraction, difference, growth      the two `parts`
    """

    function: str
    table: str
    field: Field | None = None
    when: Condition | None = None  # only these rows go into it
    parts: tuple[Measure, ...] = ()
    number: float = 1  # the percentile as a fraction, or what a ratio is multiplied by
    metric: Metric | None = None
    per: Field | None = None  # `inner` is computed for each of these first: the average *daily* sales
    inner: str = "sum"

    @staticmethod
    def raw(field: Field) -> Measure:
        return Measure("value", field.table, field)

    @property
    def tables(self) -> list[str]:
        conditions = [each.table for each in self.when.fields] if self.when else []
        per = [self.per.table] if self.per else []
        return [self.table, *conditions, *per, *(table for part in self.parts for table in part.tables)]


@dataclass(frozen=True)
class Term:
    """A field that the question names outside any aggregate or condition."""

    field: Field
    role: str = ""  # by, each, per, ranked, listed, measure, distinct; or a channel: x, y, color, facet, size, label
    counted: bool = False  # "how many ..."
    entity: bool = False  # it stands for the things that it names: "customers" for their name or id
    optional: bool = False  # it is shown only if the question needs it

    def with_field(self, field: Field) -> Term:
        return replace(self, field=field)


SortKey = Literal["label", "value"] | Field | Measure


@dataclass(frozen=True)
class Order:
    descending: bool | None = None
    by: SortKey | None = None


@dataclass(frozen=True)
class Join:
    table: str
    relation: Relation


@dataclass
class Reading:
    # What the question says.
    tables: list[str] = field(default_factory=list)  # those that it names, as such or by a column
    named_tables: list[str] = field(default_factory=list)
    counted_tables: set[str] = field(default_factory=set)  # "how many students"
    guessed_tables: set[str] = field(default_factory=set)  # named only by a noun that fits their kind of rows
    fallback_table: str = ""  # for a question that names none
    nouns: dict[str, str] = field(default_factory=dict)  # what the question calls each table's rows
    words: tuple[str, ...] = ()
    terms: list[Term] = field(default_factory=list)
    measures: list[Measure] = field(default_factory=list)
    conditions: list[Condition] = field(default_factory=list)
    function: str | None = None  # an aggregate with no column of its own: "monthly totals"
    fraction: float = 1  # of that function, if it is a percentile
    kind: str | None = None
    layout: set[str] = field(default_factory=set)
    order: Order | None = None
    extreme: str | None = None  # "high" or "low": the end of a ranking that is asked for
    limit: int | None = None
    transform: str | None = None  # share, running, rolling, change or growth
    window: int | None = None
    step: str | None = None  # what a change is measured against: a year before
    bins: int | None = None
    width: float | None = None
    per_period: str | None = None  # "average daily sales"
    people: float | None = None  # "per 1,000 people"
    replaced: Field | None = None  # what a follow-up takes out of the last answer
    axes: dict[str, Field] = field(default_factory=dict)  # numbers that were put on x, y or colour by name
    tones: set[str] = field(default_factory=set)  # see `says`
    notes: list[Note] = field(default_factory=list)
    doubt: float = 0  # how much less likely this reading is than its words alone suggest

    # What completion adds.
    root: str = ""
    joins: list[Join] = field(default_factory=list)
    keys: list[Term] = field(default_factory=list)  # grouped by, or shown beside each row's values
    guards: list[Condition] = field(default_factory=list)  # conditions that nobody asked for: no blanks, no totals
    ranked: Field | None = None  # the key that `limit` applies to
    within: Field | None = None  # the key in each of whose values it applies

    def copy(self) -> Reading:
        twin = copy(self)
        vars(twin).update(
            {name: copy(value) for name, value in vars(self).items() if isinstance(value, list | set | dict)}
        )
        return twin

    def note(self, text: str, kind: NoteKind = "assumption") -> None:
        if (note := Note(kind, text)) not in self.notes:
            self.notes.append(note)

    def add_measure(self, measure: Measure) -> None:
        if measure not in self.measures:
            self.measures.append(measure)

    def says(self, *tones: str) -> bool:
        """Whether the question has any of these tones: cues that bear on all of it.

        asking       what, which, when, where, list, how many, amount ("how much"), count rows, counted, distinct
        comparing    versus, compare, related, coefficient, contrast ("more than"), habit ("do they"), difference
        time         changed, change, grow, fall, latest
        drawing      distribution, spread, binned, points, each, grouped, axis, all
        scope        whole ("nationwide"), rate, own share ("tip percentage"), family (like columns), pooled (years),
                     single ("in one match")
        editing      only, instead, add, clear, pronoun
        """
        return not self.tones.isdisjoint(tones)

    def has_key(self, *roles: str) -> bool:
        return any(key.role in roles for key in self.keys)

    def is_keyed(self, field: Field) -> bool:
        """Whether it is broken down by this column, at any grain."""
        return any((key.field.table, key.field.name) == (field.table, field.name) for key in self.keys)

    def restricts(self, field: Field) -> bool:
        names = (field.name, field.month.name) if field.month else (field.name,)
        return any(each.name in names for condition in self.conditions for each in condition.fields)

    @property
    def subject(self) -> str:
        """The table whose rows are measured."""
        return self.measures[0].table if self.measures else self.keys[0].field.table

    @property
    def fields(self) -> list[Field]:
        """Those that are measured."""
        parts = [part for measure in self.measures for part in (measure, *measure.parts)]
        return [part.field for part in parts if part.field]

    @property
    def named_fields(self) -> list[Field]:
        """Those of the keys and the conditions."""
        return [*(key.field for key in self.keys), *(each for c in self.conditions for each in c.fields)]

    @property
    def ranks(self) -> bool:
        return self.extreme is not None

    @property
    def is_raw(self) -> bool:
        """Whether the result has the table's own rows."""
        return bool(self.measures) and all(measure.function == "value" for measure in self.measures)

    @property
    def all_tables(self) -> list[str]:
        """Those that the query must read."""
        measures = [*self.measures, *(condition.measure for condition in self.conditions if condition.measure)]
        fields = self.named_fields
        return list(dict.fromkeys([*(table for m in measures for table in m.tables), *(each.table for each in fields)]))

    @property
    def timeline(self) -> Field | None:
        return next((key.field for key in self.keys if key.field.is_timeline), None)
