"""Counts, ranges and frequent values of a table's columns, in as few queries as its size allows."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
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
SAMPLE_CELLS = 100_000
LISTED_VALUES = 2_000  # a profile needs no more; the rest are fetched if a value is searched for
HEAD_ROWS = 400
FEW_VALUES = 100  # numbers are counted value by value only where there are so few

Ask = Callable[[str], list[tuple[Any, ...]]]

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
    repeats: bool = False  # a sample had some value twice, which proves that the column isn't unique

    @property
    def whole_numbers(self) -> bool:
        seen = (self.minimum or 0, self.maximum or 0, *self.values)
        return self.type == "integer" or (self.type == "decimal" and all(value % 1 == 0 for value in seen))

    def within(self, low: float, high: float) -> bool:
        return self.minimum is not None and self.maximum is not None and low <= self.minimum and self.maximum <= high


@dataclass(frozen=True)
class TableStatistics:
    name: str
    rows: int
    columns: dict[str, ColumnStatistics]
    ask: Ask  # runs a further query
    cells: dict[str, Sequence[Any]] = field(default_factory=dict)  # all of a small table, column by column
    sampled: bool = False
    head: dict[str, Sequence[Any]] = field(default_factory=dict)  # the first rows, which can refute a guess for free


def column_type(engine_type: str) -> ColumnType:
    if engine_type.endswith("]"):
        return "other"
    return next((kind for kind, prefixes in _TYPES.items() if engine_type.upper().startswith(prefixes)), "other")


def measure(engine: Engine, table: str, ask: Ask) -> TableStatistics:
    types = {name: column_type(engine_type) for name, engine_type in engine.columns(table).items()}
    select = f"SELECT {', '.join(_comparable(name, kind) for name, kind in types.items())} FROM {identifier(table)}"
    most = max(500, min(SMALL_ROWS, SAMPLE_CELLS // len(types)))
    sample = ask(f"{select} LIMIT {most + 1}")
    if len(sample) <= most:
        cells = _by_column(sample, types)
        return TableStatistics(table, len(sample), _count_all(cells, types), ask, cells, head=cells)

    rows, exact = _counts_and_ranges(ask, table, types, one_scan=engine.remote)
    sampled = rows * len(types) > EXACT_CELLS or len(types) > EXACT_COLUMNS
    head = _by_column(sample[:HEAD_ROWS], types)
    if sampled and not engine.remote:  # rows are often sorted, so the first ones alone mislead
        part = min(most, rows) // 3
        sample = [*sample[:part], *ask(f"{select} LIMIT {part} OFFSET {(rows - part) // 2}")]
        sample += ask(f"{select} LIMIT {part} OFFSET {rows - part}")
    columns = _count_all(_by_column(sample if sampled else sample[:200], types), types)
    if sampled:
        return TableStatistics(
            table, rows, {name: _scaled(columns[name], **exact[name]) for name in types}, ask, sampled=True, head=head
        )
    columns = {name: replace(columns[name], complete=False, **exact[name]) for name in types}
    return TableStatistics(table, rows, _measure_whole(ask, table, columns), ask, head=head)


def count_values(ask: Ask, table: str, column: str, most: int) -> tuple[dict[Any, int], int]:
    """The `most` most frequent values of a whole column, and how many different values it has."""
    name = identifier(column)
    counted = ask(
        f"SELECT {name}, COUNT(*), COUNT(*) OVER () FROM {identifier(table)} WHERE {name} IS NOT NULL "
        f"GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT {most}"
    )
    if not counted or isinstance(counted[0][0], str):
        return {label: count for label, count, _ in counted}, counted[0][2] if counted else 0
    return {cell: count for value, count, _ in counted if (cell := plain_value(value)) is not None}, counted[0][2]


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


def _count_all(cells: dict[str, Sequence[Any]], types: dict[str, ColumnType]) -> dict[str, ColumnStatistics]:
    return {name: _count_cells(name, kind, cells[name]) for name, kind in types.items()}


def _aggregate(ask: Ask, table: str, wanted: dict[tuple[str, str], str]) -> dict[str, dict[str, Any]]:
    """Each column's statistics, from a template for each (column, statistic)."""
    found: dict[str, dict[str, Any]] = defaultdict(dict)
    keys = list(wanted)
    for start in range(0, len(keys), 1_500):  # PostgreSQL's limit on a SELECT's columns
        batch = keys[start : start + 1_500]
        selected = ", ".join(wanted[key].format(identifier(key[0])) for key in batch)
        for (name, statistic), value in zip(batch, ask(f"SELECT {selected} FROM {identifier(table)}")[0], strict=True):
            found[name][statistic] = plain_value(value)
    return found


def _counts_and_ranges(
    ask: Ask, table: str, types: dict[str, ColumnType], one_scan: bool
) -> tuple[int, dict[str, dict[str, Any]]]:
    """Missing values, "last month" and partial periods depend on these, so they never come from a sample."""
    counts = {("", "rows"): "COUNT(*)"} | {(name, "count"): "COUNT({})" for name in types}
    ranged = [name for name, kind in types.items() if kind not in ("text", "boolean", "other")]
    ranges = {(name, end): sql for name in ranged for end, sql in (("minimum", "MIN({})"), ("maximum", "MAX({})"))}
    # Parquet answers each of the two from its metadata, but only if they are asked apart.
    parts = [_aggregate(ask, table, wanted) for wanted in ([counts | ranges] if one_scan else [counts, ranges])]
    return parts[0][""]["rows"], {name: {k: v for part in parts for k, v in part[name].items()} for name in types}


def _measure_whole(ask: Ask, table: str, columns: dict[str, ColumnStatistics]) -> dict[str, ColumnStatistics]:
    ranged = [name for name, column in columns.items() if column.type not in ("text", "boolean", "other")]
    wanted = {(name, "distinct"): "COUNT(DISTINCT {})" for name in ranged}
    wanted |= {(name, "mean"): "AVG({})" for name in ranged if columns[name].type in ("integer", "decimal")}
    found = _aggregate(ask, table, wanted)
    measured = {name: replace(column, **found[name]) for name, column in columns.items()}
    for name, column in measured.items():
        if column.type in ("text", "boolean") or (column.type != "other" and column.distinct <= FEW_VALUES):
            measured[name] = _with_values(column, *count_values(ask, table, name, LISTED_VALUES))
        elif column.type != "other":
            measured[name] = _scaled(columns[name], count=column.count, **found[name])
    return measured


def _with_values(column: ColumnStatistics, values: dict[Any, int], distinct: int) -> ColumnStatistics:
    ends = {"minimum": min(values), "maximum": max(values)} if values else {}
    return replace(column, distinct=distinct, values=values, complete=distinct <= LISTED_VALUES, **ends)


def _scaled(sample: ColumnStatistics, count: int, **known: Any) -> ColumnStatistics:
    """Estimates for a whole column of `count` values. Those seen once in the sample stand for those not seen."""
    seen_once = sum(1 for times in sample.values.values() if times == 1)
    seen_twice = sum(1 for times in sample.values.values() if times == 2)
    unseen = count if seen_once == sample.count > 0 else seen_once * (seen_once - 1) // (2 * seen_twice + 2)
    distinct = min(count, max(known.pop("distinct", sample.distinct + unseen), sample.distinct, 1))
    repeats = sample.distinct < sample.count
    values = {value: round(times * count / sample.count) for value, times in sample.values.items()}
    return replace(sample, count=count, distinct=distinct, values=values, complete=False, repeats=repeats, **known)
