"""The columns that tell a table's rows apart, and the one that places a row in time."""

from collections.abc import Iterator, Sequence
from itertools import combinations, islice
from math import inf, prod

from askplot.catalog.tables import Tables
from askplot.catalog.words import mentions, stems
from askplot.core.profile import ColumnProfile, TableProfile
from askplot.language import periods

Columns = tuple[ColumnProfile, ...]

_MOST_THINGS = 6  # columns that are tried as parts of a key
_MOST_TRIED = 12
_SPARSEST = 2.5  # combinations for each row
_NAMING = ("name", "title", "label")


def main_time(table: TableProfile) -> ColumnProfile | None:
    """A date or a year; failing those, months or quarters with no year."""
    columns = [column for column in table.columns.values() if column.count]
    found = [column for column in columns if column.dated or column.time == "year"]
    found = found or [column for column in columns if column.time in ("month", "quarter") and column.distinct > 1]
    own_years = [
        column
        for column in found
        if column.time == "year" and column.numeric and all(mentions([w], "reporting_year") for w in stems(column.name))
    ]

    def unlikeliness(column: ColumnProfile) -> tuple[bool, ...]:
        words = stems(column.name)
        aside = (mentions(words, "side_date") and not mentions(words, "as_of")) or column.distinct == 1
        # A date that begins long before the table's own years is about something else, such as when someone was hired.
        early = column.dated and any(
            year.minimum > 100 and column.minimum.year < year.minimum - 1 for year in own_years
        )
        return (
            aside or (column.derived and column.zone == "UTC"),
            not mentions(words, "as_of"),
            early,
            column.count < table.rows / 2,
            not column.dated,
        )

    return min(found, key=unlikeliness, default=None)


def single_key(tables: Tables, table: TableProfile) -> ColumnProfile | None:
    """An identifier or a label that is different in every row."""
    nearly = 0.5 if table.sampled else 1
    found = [
        column
        for column in table.columns.values()
        if column.role in ("identifier", "category", "place")
        and column.type in ("text", "integer")
        and column.count == table.rows > 1
        and column.distinct >= nearly * table.rows
    ]
    found.sort(key=lambda column: (column.role != "identifier", not set(stems(column.name)) & set(_NAMING)))
    return next((column for column in found[:2] if tables.seems_unique(table.name, (column.name,))), None)


def series_key(tables: Tables, table: TableProfile, time: ColumnProfile) -> Columns:
    """The things and the time, if there is a row for each time, or for most things at each time."""
    if time.count < table.rows or time.distinct < 2:
        return ()
    labels = _labels(table, timed=True)
    finer = {"year": ("quarter", "month"), "moment": ("hour",)}.get(time.time or "", ())
    times = [(time,), *((c, time) for c in table.columns.values() if c.time in finer and c.count == table.rows)]
    tried = (key for each in times for key in islice(_series_keys(table, labels, each), _MOST_TRIED))
    return next((key for key in tried if _is_key(tables, key)), ())


def label_key(tables: Tables, table: TableProfile) -> Columns:
    """Two to four labels, most of whose combinations have one row."""
    things = [column for column in _labels(table, timed=False) if not column.nulls][:_MOST_THINGS]
    keys = (key for size in (2, 3, 4) for key in _fitting(table, things, size, (), _SPARSEST))
    return next((key for key in islice(keys, _MOST_TRIED) if _is_key(tables, key)), ())


def is_regular(time: ColumnProfile) -> bool:
    """Whether the dates are those of a series, and not of events that happen to fall on different days."""
    if not time.dated:
        return True
    if time.type == "date" and len(time.common) > 2 and len({day.day for day, _ in time.common}) == 1:
        return True  # months, of which some may be missing
    days = days_apart(time)
    steps = (periods.DAYS[period] for period in ("week", "month", "quarter", "year"))
    return days < 1.6 or any(abs(days / step - 1) < 0.04 for step in steps)


def days_apart(time: ColumnProfile) -> float:
    if not time.dated:
        return periods.DAYS.get(time.time or "", periods.DAYS["year"])
    return float((time.maximum - time.minimum).total_seconds() / 86_400 / max(time.distinct - 1, 1))


def _series_keys(table: TableProfile, labels: list[ColumnProfile], times: Columns) -> Iterator[Columns]:
    """The simplest first. In a table of figures most combinations have a row, where events are unique by chance."""
    time, rows = times[-1], table.rows
    regular = is_regular(time)
    described = [c for c in table.columns.values() if c.type == "text" and not c.time and c.distinct > 1]
    logged = time.type == "datetime" and len(described) > 1
    if (regular and not logged) or (not described and time.type == "date"):
        yield times
    if time.distinct > 0.9 * rows and not (regular and len(labels) == 1):
        return
    things = [column for column in labels if 2 * column.distinct <= rows + 1 and not column.nulls][:_MOST_THINGS]
    for size in (1, 2, 3):
        of_places = size == 1 and any(column.place for column in things)
        gappy = time.time == "year" and (len(labels) == 1 or of_places)  # as many a yearly panel is
        yield from _fitting(table, things, size, times, inf if gappy else _SPARSEST if regular else 1.25)
    if regular and rows % time.distinct == 0 and time.distinct * 2 <= rows:  # provinces within countries
        yield from ((*pair, *times) for pair in combinations(things, 2) if _cells((*pair, *times)) >= rows)


def _labels(table: TableProfile, timed: bool) -> list[ColumnProfile]:
    """The columns that could name a thing, the most readable first."""
    found = [
        column
        for column in table.columns.values()
        if (column.role in ("category", "place", "identifier") or (column.time and not timed))
        and column.type != "decimal"
        and 1 < column.distinct < table.rows
        and (column.type == "text" or column.distinct > 2 or column.role == "identifier")
    ]
    return sorted(found, key=lambda c: (c.role == "identifier", c.type != "text", "code" in stems(c.name), -c.distinct))


def _fitting(
    table: TableProfile, things: Sequence[ColumnProfile], size: int, times: Columns, most: float
) -> list[Columns]:
    keys = [(*chosen, *times) for chosen in combinations(things, size)]
    least = table.rows * (0.5 if table.sampled else 1)
    return sorted((key for key in keys if least <= _cells(key) <= most * table.rows), key=_cells)


def _cells(key: Columns) -> int:
    return prod(column.distinct for column in key)


def _is_key(tables: Tables, key: Columns) -> bool:
    return tables.seems_unique(key[0].table, tuple(column.name for column in key))
