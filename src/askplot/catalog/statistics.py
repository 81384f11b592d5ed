"""Counts, ranges and frequent values of a table's columns, in as few queries as its size allows."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from typing import TYPE_CHECKING, Any
from uuid import UUID

from askplot.core.profile import ColumnType
from askplot.core.sql import identifier

if TYPE_CHECKING:
    from askplot.engines import Engine

SMALL_ROWS = 2_000  # up to here a table is fetched in one query, and counted in Python
EXACT_CELLS = 5_000_000  # past this, or past EXACT_COLUMNS, statistics come from a sample
EXACT_COLUMNS = 150
MAX_VALUES = 100_000  # a column's distinct values are held in memory up to here
FEW_VALUES = 100  # numbers are counted value by value only where there are so few

_TYPES: dict[ColumnType, tuple[str, ...]] = {
    "text": ("VARCHAR", "TEXT", "ENUM", "UUID", "CHAR"),
    "other": ("INTERVAL",),
    "integer": ("TINYINT", "SMALLINT", "INT", "BIGINT", "HUGEINT", "UTINY", "USMALL", "UINT", "UBIGINT", "UHUGEINT"),
    "decimal": ("DOUBLE", "FLOAT", "DECIMAL", "REAL"),
    "boolean": ("BOOL",),
    "datetime": ("TIMESTAMP", "DATETIME"),
    "date": ("DATE",),
    "time": ("TIME",),
}


@dataclass(frozen=True)
class ColumnStatistics:
    name: str
    type: ColumnType
    count: int = 0
    distinct: int = 0
    minimum: Any = None
    maximum: Any = None
    mean: float | None = None
    values: dict[Any, int] = field(default_factory=dict)  # the most frequent first
    complete: bool = False  # `values` has every value of the whole column, with its exact count

    @property
    def whole_numbers(self) -> bool:
        return self.type == "integer" or (self.type == "decimal" and all(value % 1 == 0 for value in self.values))

    def within(self, low: float, high: float) -> bool:
        return self.minimum is not None and self.maximum is not None and low <= self.minimum and self.maximum <= high


@dataclass(frozen=True)
class TableStatistics:
    rows: int
    columns: dict[str, ColumnStatistics]
    cells: dict[str, Sequence[Any]]  # some rows, column by column; all of them in a small table
    sampled: bool = False


def column_type(engine_type: str) -> ColumnType:
    if engine_type.endswith("]"):
        return "other"
    return next((kind for kind, prefixes in _TYPES.items() if engine_type.upper().startswith(prefixes)), "other")


def measure(engine: Engine, table: str) -> TableStatistics:
    types = {name: column_type(engine_type) for name, engine_type in engine.columns(table).items()}
    selected = ", ".join(_comparable(name, kind) for name, kind in types.items())
    head = engine.rows(f"SELECT {selected} FROM {identifier(table)} LIMIT {SMALL_ROWS + 1}")
    cells = _by_column(head, types)
    columns = {name: _count_cells(name, types[name], cells[name]) for name in types}
    if len(head) <= SMALL_ROWS:
        return TableStatistics(len(head), columns, cells)

    rows, columns = _with_date_ranges(engine, table, columns)
    if rows * len(types) <= EXACT_CELLS and len(types) <= EXACT_COLUMNS:
        return TableStatistics(rows, _measure_whole(engine, table, columns), cells)
    return TableStatistics(
        rows, {name: _scaled(column, len(head), rows) for name, column in columns.items()}, cells, True
    )


def count_values(engine: Engine, table: str, column: str) -> dict[Any, int]:
    """The most frequent values of a whole column; one more than MAX_VALUES of them if there are too many."""
    name = identifier(column)
    counted = engine.rows(
        f"SELECT {name}, COUNT(*) FROM {identifier(table)} WHERE {name} IS NOT NULL "
        f"GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT {MAX_VALUES + 1}"
    )
    if counted and isinstance(counted[0][0], str):
        return dict(counted)
    return {cell: count for value, count in counted if (cell := plain_value(value)) is not None}


def plain_value(value: Any) -> Any:
    if isinstance(value, Decimal):
        value = float(value)
    if isinstance(value, float):
        return value if math.isfinite(value) else None
    return str(value) if isinstance(value, UUID) else value


def _comparable(name: str, kind: ColumnType) -> str:
    """Lists, structs and blobs are only ever counted."""
    return f"CASE WHEN {identifier(name)} IS NOT NULL THEN 1 END" if kind == "other" else identifier(name)


def _by_column(rows: list[tuple[Any, ...]], types: dict[str, ColumnType]) -> dict[str, Sequence[Any]]:
    columns = zip(*rows, strict=True) if rows else [()] * len(types)
    return {
        name: [plain_value(cell) for cell in cells] if {Decimal, float, UUID} & set(map(type, cells)) else cells
        for name, cells in zip(types, columns, strict=True)
    }


def _count_cells(name: str, kind: ColumnType, cells: Sequence[Any]) -> ColumnStatistics:
    counter = Counter(cells)
    count = len(cells) - counter.pop(None, 0)
    if kind == "other" or not count:
        return ColumnStatistics(name, kind, count, complete=not count)
    mean = sum(filter(None, cells)) / count if kind in ("integer", "decimal") else None
    values = dict(counter.most_common())
    return ColumnStatistics(name, kind, count, len(values), min(values), max(values), mean, values, complete=True)


def _with_date_ranges(
    engine: Engine, table: str, columns: dict[str, ColumnStatistics]
) -> tuple[int, dict[str, ColumnStatistics]]:
    """ "Last month" and partial periods depend on the first and last date, so these never come from a sample."""
    dated = [name for name, column in columns.items() if column.type in ("date", "datetime")]
    ranges = "".join(f", MIN({identifier(name)}), MAX({identifier(name)})" for name in dated)
    rows, *ends = engine.rows(f"SELECT COUNT(*){ranges} FROM {identifier(table)}")[0]
    ranged = {
        name: replace(columns[name], minimum=ends[2 * i], maximum=ends[2 * i + 1]) for i, name in enumerate(dated)
    }
    return rows, columns | ranged


def _measure_whole(engine: Engine, table: str, columns: dict[str, ColumnStatistics]) -> dict[str, ColumnStatistics]:
    wanted = {
        (name, statistic): template.format(_comparable(name, column.type))
        for name, column in columns.items()
        for statistic, template in _aggregates(column.type).items()
    }
    found = engine.rows(f"SELECT {', '.join(wanted.values())} FROM {identifier(table)}")[0]
    measured = dict(columns)
    for (name, statistic), value in zip(wanted, found, strict=True):
        measured[name] = replace(measured[name], complete=False, **{statistic: plain_value(value)})
    for name, column in measured.items():
        if column.type in ("text", "boolean") or (column.type != "other" and column.distinct <= FEW_VALUES):
            measured[name] = _with_values(column, count_values(engine, table, name))
    return measured


def _aggregates(kind: ColumnType) -> dict[str, str]:
    aggregates = {"count": "COUNT({})"}
    if kind not in ("text", "boolean", "other"):
        aggregates |= {"distinct": "COUNT(DISTINCT {})", "minimum": "MIN({})", "maximum": "MAX({})"}
    return aggregates | ({"mean": "AVG({})"} if kind in ("integer", "decimal") else {})


def _with_values(column: ColumnStatistics, values: dict[Any, int]) -> ColumnStatistics:
    complete = len(values) <= MAX_VALUES
    listed = sum(values.values())
    # Past the limit, the values that weren't fetched are taken to be as frequent as the rarest that was.
    distinct = len(values) if complete else len(values) + (column.count - listed) // min(values.values())
    ends = {"minimum": min(values), "maximum": max(values)} if values else {}
    return replace(column, distinct=distinct, values=values, complete=complete, **ends)


def _scaled(column: ColumnStatistics, sample_rows: int, rows: int) -> ColumnStatistics:
    """Estimates for the whole table. Values seen once stand for values not seen at all."""
    scale = rows / sample_rows
    count = round(column.count * scale)
    seen_once = sum(1 for times in column.values.values() if times == 1)
    repeats = column.count - seen_once
    unseen = seen_once * seen_once / repeats if repeats else count
    values = {value: round(times * scale) for value, times in column.values.items()}
    return replace(
        column, count=count, distinct=min(count, round(column.distinct + unseen)), values=values, complete=False
    )
