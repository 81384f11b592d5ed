"""What is known of a table and its columns."""

from dataclasses import dataclass, field
from typing import Any, Literal

from askplot.core.notes import Note

ColumnType = Literal["text", "integer", "decimal", "boolean", "date", "datetime", "time", "other"]
Role = Literal["measure", "category", "time", "place", "identifier", "text"]
PlaceKind = Literal["country", "us_state", "latitude", "longitude", "region"]
TimeKind = Literal["moment", "year", "quarter", "month", "weekday", "day", "hour"]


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
    unit: str | None = None  # "$", "%" (percentage points) or "km"
    place: PlaceKind | None = None
    geojson: str | None = None  # the file that has the outlines of a `region`
    time: TimeKind | None = None  # `moment` for dates; otherwise what a number or label stands for
    order: tuple[Any, ...] = ()  # the values in their natural order: weekdays, age bands, agreement scales
    aggregates: tuple[Any, ...] = ()  # members that sum up other members, such as World
    description: str = ""
    synonyms: tuple[str, ...] = ()
    codes: dict[Any, str] = field(default_factory=dict)  # a stored value and its meaning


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
    sampled: bool = False  # the statistics come from a sample; `rows` is still exact


@dataclass(frozen=True)
class Relation:
    """`table.column` refers to `parent.key`, which is unique."""

    table: str
    column: str
    parent: str
    key: str
    declared: bool = False
