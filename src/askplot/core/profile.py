"""What is known of a table and its columns."""

from dataclasses import dataclass, field
from typing import Any, Literal

from askplot.core.notes import Note

ColumnType = Literal["text", "integer", "decimal", "boolean", "date", "datetime", "time", "other"]
Role = Literal["measure", "category", "time", "place", "identifier", "text"]
PlaceKind = Literal["country", "us_state", "latitude", "longitude", "region"]
TimeKind = Literal["moment", "year", "quarter", "month", "weekday", "day", "hour"]
RowKindName = Literal["event", "line", "tally", "snapshot", "entity"]
QuantityKind = Literal["amount", "rate", "stock", "running", "level"]
FamilyKind = Literal["members", "periods", "ticks"]


@dataclass(frozen=True)
class ColumnProfile:
    table: str
    name: str
    type: ColumnType
    role: Role
    count: int = 0  # cells with a value
    nulls: int = 0
    distinct: int = 0
    minimum: Any = None
    maximum: Any = None
    mean: float | None = None
    common: tuple[tuple[Any, int], ...] = ()  # the most frequent values, with their counts
    additive: bool = False  # a sum means something: not a rate, price, age, score or identifier
    rate: bool = False  # a rate, share, mean or index, whose sum is certainly meaningless
    stock: bool = False  # additive at one time but not over time: a population, a balance
    unit: str | None = None  # "$", "%" (percentage points) or "km"
    place: PlaceKind | None = None
    geojson: str | None = None  # the file that has the outlines of a `region`
    geojson_key: str | None = None  # what names an outline in it: "id" or "properties.NAME"
    time: TimeKind | None = None  # `moment` for dates; otherwise what a number or label stands for
    order: tuple[Any, ...] = ()  # the values in their natural order: weekdays, age bands, agreement scales
    aggregates: tuple[Any, ...] = ()  # members that sum up other members, such as World
    qualifiers: tuple[str, ...] = ()  # columns that say what each value measures, so that their members don't mix
    label: str = ""  # the dictionary's name for it in titles and on axes; it is the first synonym too
    description: str = ""
    synonyms: tuple[str, ...] = ()
    codes: dict[Any, str] = field(default_factory=dict)  # a stored value and its meaning
    derived: bool = False  # askplot worked it out from other columns, so a default should prefer those
    zone: str | None = None  # of moments, if known: "UTC", an offset, a zone's name, or "local" where offsets differ
    in_utc: str | None = None  # the column with the same moments in UTC, which the time between two moments needs

    @property
    def numeric(self) -> bool:
        return self.type in ("integer", "decimal")

    @property
    def dated(self) -> bool:
        return self.type in ("date", "datetime")


@dataclass(frozen=True)
class Metric:
    """A named aggregate from the dictionary."""

    name: str
    sql: str
    description: str = ""
    synonyms: tuple[str, ...] = ()
    unit: str | None = None


@dataclass(frozen=True)
class TableProfile:
    name: str
    rows: int
    columns: dict[str, ColumnProfile]
    title: str = ""  # what the file says of itself above its header
    description: str = ""
    synonyms: tuple[str, ...] = ()  # other words for the table, or for one of its rows
    metrics: tuple[Metric, ...] = ()
    notes: tuple[Note, ...] = ()
    sampled: bool = False  # `distinct`, `mean` and `common` are estimates; counts and ranges are still exact
    key: tuple[str, ...] = ()  # the declared primary key


@dataclass(frozen=True)
class Outline:
    """The words that belong to a table, known without reading its rows."""

    name: str
    columns: dict[str, ColumnType]
    title: str = ""
    description: str = ""
    synonyms: tuple[str, ...] = ()
    column_words: dict[str, tuple[str, ...]] = field(default_factory=dict)  # synonyms and the meanings of codes
    metrics: tuple[Metric, ...] = ()


@dataclass(frozen=True)
class ValueMatch:
    """A cell value that some text stands for."""

    table: str
    column: str
    value: Any
    count: int
    how: Literal["exact", "spelling", "code", "place", "near", "part"]  # the surest first


@dataclass(frozen=True)
class Relation:
    """`table.column` refers to `parent.key`, which is unique."""

    table: str
    column: str
    parent: str
    key: str
    declared: bool = False


@dataclass(frozen=True)
class RowKind:
    """What one row of a table is.

    event     something that happened: a sale, a call, a response
    line      one line of an order, which `parent` names
    tally     several like things, as many as `tally` says
    snapshot  the figures for one time, or for one thing at one time; the time is the last of `key`
    entity    a thing, or a combination of labels, that has one row
    """

    kind: RowKindName
    key: tuple[str, ...] = ()  # the columns that tell the rows apart, if any do
    tally: str | None = None  # the column that says how many things a row stands for; a snapshot may have one too
    parent: str | None = None
    time: str | None = None  # the main time column
    sure: bool = True  # otherwise an answer that rests on this should say so


@dataclass(frozen=True)
class Quantity:
    """How a column's figures combine.

    amount   they add up
    rate     a share, mean or ratio, whose sum is meaningless
    stock    they add up at one time, but not over time
    running  a total so far
    level    a price, age or score
    """

    kind: QuantityKind
    parts: tuple[str, str] | None = None  # a rate equals scale * parts[0] / parts[1]
    scale: float = 1.0
    weight: str | None = None  # a rate's base, where the table lacks its numerator
    repeats_in: str | None = None  # the figure is repeated on each row of this column's value
    sure: bool = True


@dataclass(frozen=True)
class Family:
    """Like columns that stand for the values of one: a column for each member, period or ticked answer."""

    name: str  # what they share: "score", or a survey's question
    kind: FamilyKind
    columns: tuple[str, ...]
    labels: tuple[str, ...]  # a short one for each column
    write_ins: tuple[str, ...] = ()  # columns of free text that belong to the question, and are no answers to count
