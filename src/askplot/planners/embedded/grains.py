"""What one row of a table is: an event, a named thing, or the figures for some things at some time."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import combinations
from math import inf, prod

from askplot.catalog import Catalog
from askplot.planners.embedded import schema
from askplot.planners.embedded.reading import Field, Reading
from askplot.retrieval import words_of

_MOST_THINGS = 6  # columns that are tried as parts of a grain
_SPARSEST = 2.5  # combinations for each row
_CYCLES = ("month", "quarter", "weekday")
_FEWEST_CELLS = 6


def names_rows(catalog: Catalog, field: Field) -> bool:
    """Whether each value is one row, or one thing of a series."""
    return not field.grain and (field.is_unique or field in grain_of(catalog, field.table))


def is_series(catalog: Catalog, table: str) -> bool:
    """Whether the table has one row for each time, or for each thing at each time."""
    return any(field.is_timeline for field in grain_of(catalog, table)[-1:])


def figure_of(catalog: Catalog, table: str) -> Field | None:
    """The quantity that a table exists to give, for each time or each combination of labels. Its rows count nothing."""
    grain = grain_of(catalog, table)
    if not (is_series(catalog, table) or len(grain) > 1):
        return None
    return schema.main_quantity(catalog, table) or _finest_quantity(catalog, table, grain)


def _finest_quantity(catalog: Catalog, table: str, grain: tuple[Field, ...]) -> Field | None:
    """Beside a figure for each month, one for each half-year repeats."""
    found = schema.quantities(catalog, table)
    most = max((field.column.distinct for field in found), default=0)
    varied = [field for field in found if 3 * field.column.distinct > most]
    coarser = [c for c in schema.columns(catalog, table) if c.time == "year" or Field.of(c) in grain[:-1]]
    sizes = [column.distinct for column in coarser if column.distinct < column.count]
    finest = [field for field in found if all(field.column.distinct > size for size in sizes)]
    if len(varied) == 1 and all(field in varied for field in finest):
        return varied[0]
    return finest[0] if len(finest) == 1 and (len(grain) == 1 or any(field.month for field in grain)) else None


def only_picks_cells(reading: Reading, catalog: Catalog, table: str) -> bool:
    """Whether the question names only parts of the grain, so that a count of rows would describe the layout alone."""
    grain = grain_of(catalog, table)
    sizes = {field.column.distinct for field in grain}  # a code goes with its name
    named = reading.named_fields
    return bool(grain) and all(f.is_time or (f.column.distinct in sizes and not f.is_quantity) for f in named)


def grain_of(catalog: Catalog, table: str) -> tuple[Field, ...]:
    """The columns that tell the rows apart, with any time last. Empty where rows are events."""
    return catalog.remember(
        ("grain", table), lambda: next((each for each in _grains(catalog, table) if identifies_rows(catalog, each)), ())
    )


def _grains(catalog: Catalog, table: str) -> Iterator[tuple[Field, ...]]:
    """The simplest first. In a table of figures most combinations have a row, where events are unique by chance."""
    rows, label = catalog.table(table).rows, schema.label_of(catalog, table)
    times = [f for f in schema.timelines(catalog, table)[:1] if f.column.distinct > 1 and f.column.count == rows]
    labels = [
        c
        for c in schema.columns(catalog, table)
        if (c.role in ("category", "place") or (c.time in _CYCLES and not times)) and c.distinct > 1
    ]
    labels = [c for c in labels if c.type != "decimal" and (c.type == "text" or c.distinct > 2)]
    labels.sort(key=lambda c: (c.type != "text", schema.is_code(c), "code" in c.name.lower(), -c.distinct))
    named = [c.distinct for c in labels if not schema.is_code(c)]  # a series number may stand for several of these
    labels = [c for c in labels if not (schema.is_code(c) and c.distinct in map(prod, _pairs_and_triples(named)))]
    things = [Field.of(column) for column in labels if 2 * column.distinct <= rows][:_MOST_THINGS]
    whole = [thing for thing in things if not thing.column.nulls]
    if label and label.column.role != "identifier":
        yield (label,)
    elif (
        label
        and (words := words_of(label.name))[-1:] == ("id",)
        and (len(catalog.names) > 1 or words[0] in words_of(table))
    ):
        return  # records, such as orders with an Order ID
    logged = len(labels) > 1 and any(time.column.type == "datetime" for time in times)
    yield from (
        (time,)
        for time in times
        if (_is_regular(time) and not logged) or (not labels and not label and time.column.type == "date")
    )
    if any(time.is_nearly_unique and not time.month and not (_is_regular(time) and len(labels) == 1) for time in times):
        return
    only_figures = schema.main_quantity(catalog, table) is not None and len(labels) <= 4
    keyed = label is not None and label.column.role == "identifier"  # rows with an id of their own are records
    for size in (1, 2, 3) if times else (2, 3) if only_figures and not keyed and rows >= _FEWEST_CELLS else ():
        sets = [(*chosen, *times) for chosen in combinations(whole, size)]
        yearly = (len(labels) == 1 or (size == 1 and any(c.place == "country" for c in labels))) and any(
            time.column.time == "year" for time in times
        )  # many a panel has gaps
        most = (inf if yearly else _SPARSEST if times else 1.25) * rows
        yield from sorted((fields for fields in sets if rows <= _cells(fields) <= most), key=_cells)
    for time in times:
        if only_figures and _is_regular(time) and rows % time.column.distinct == 0:
            yield from ((*pair, time) for pair in combinations(things, 2))  # provinces within countries


def _pairs_and_triples(sizes: list[int]) -> list[tuple[int, ...]]:
    return [chosen for length in (2, 3) for chosen in combinations(sizes[:_MOST_THINGS], length)]


def _cells(fields: tuple[Field, ...]) -> int:
    return prod(field.column.distinct * (12 if field.month else 1) for field in fields)


def _is_regular(time: Field) -> bool:
    """Whether the dates are those of a series, and not of events that happen to fall on different days."""
    column = time.column
    if not column.dated:
        return True
    days = (column.maximum - column.minimum).total_seconds() / 86400 / (column.distinct - 1)
    return days < 1.6 or any(abs(days / usual - 1) < 0.04 for usual in (7, 30.4, 91.3, 365.25))


def identifies_rows(catalog: Catalog, fields: Iterable[Field]) -> bool:
    """Whether no two rows share these fields, which are of one table."""
    parts = [part for field in fields for part in (field, field.month) if part]
    if not parts or any(part.formula for part in parts):
        return False
    profile = catalog.table(parts[0].table)
    cells = prod(part.column.distinct for part in parts)
    if not profile.sampled and cells < min(part.column.count for part in parts) / len(parts):
        return False
    return catalog.is_unique(profile.name, tuple(sorted({part.name for part in parts})))
