"""What one row of a table is: an event, a line of an order, a tally, a snapshot or a thing."""

import re
from dataclasses import replace
from itertools import groupby

from askplot.catalog.keys import Columns, is_regular, label_key, main_time, series_key, single_key
from askplot.catalog.roles import head_words
from askplot.catalog.tables import PROVEN_ROWS, Tables
from askplot.catalog.words import is_entry, mentions, stems
from askplot.core.profile import ColumnProfile, RowKind, TableProfile

_MOST_LINES = 30  # of an order, on average
_FEWEST_TO_BE_SURE = 6  # rows; fewer are unique, or regular, by chance


def row_kind_of(tables: Tables, name: str) -> RowKind:
    table, said = tables.table(name), tables.said(name).rows
    time = main_time(table) if said.time is None else table.columns.get(said.time)
    found = _inferred(tables, table, time)
    if said.kind not in (None, "tally", "snapshot"):
        found = replace(found, tally=None)
    tally = found.tally if said.tally is None else said.tally or None
    parent = found.parent if said.parent is None else said.parent or None
    kind = said.kind or ("line" if said.parent else "tally" if said.tally and found.kind != "snapshot" else found.kind)
    if not said.kind and ((kind == "line" and not parent) or (kind == "tally" and not tally)):
        kind = "event" if time else "entity"
    sure = found.sure or bool(said.kind or said.tally or said.parent)
    return RowKind(kind, table.key or found.key, tally, parent if kind == "line" else None, found.time, sure)


def _inferred(tables: Tables, table: TableProfile, time: ColumnProfile | None) -> RowKind:
    when = time.name if time else None
    single = single_key(tables, table)
    declared = tuple(table.columns[name] for name in table.key if name in table.columns)
    measured = any(column.role == "measure" for column in table.columns.values())

    if parent := _parent(tables, table, time):
        key = (single,) if single and single.role == "identifier" else _line_key(tables, table, parent)
        return RowKind("line", _names(key), None, parent.name, when, sure=_names_a_document(parent) or table.rows > 20)
    series = series_key(tables, table, time) if time and measured and not _names_records(single, table) else ()
    if time and series and not (_are_dealings(table, time) if len(series) == 1 else _are_runs(table, series)):
        sure = table.rows >= _FEWEST_TO_BE_SURE and (is_regular(time) or len(series) > 1)
        return RowKind("snapshot", _names(series), _tally(table, series)[0], None, when, sure)

    key = declared or ((single,) if single else () if time and time.dated else label_key(tables, table))
    tally, sure = _tally(table, key)
    if tally:
        return RowKind("tally", _names(key), tally, None, when, sure)
    if time and _are_events(table, time, single):
        return RowKind("event", _names(key) if declared or (single and single.role == "identifier") else (), time=when)
    return RowKind("entity" if key else "event", _names(key), time=when, sure=bool(key))


def _names(key: Columns) -> tuple[str, ...]:
    return tuple(column.name for column in key)


def _names_records(single: ColumnProfile | None, table: TableProfile) -> bool:
    """Rows with a name or an id of their own are no series, however regular. A row number says nothing."""
    if single is None:
        return False
    others = [c for c in table.columns.values() if c.type == "text" and not c.time and c.distinct > 1]
    return single.type == "text" or _names_a_document(single) or (bool(others) and "id" in stems(single.name))


def _are_dealings(table: TableProfile, time: ColumnProfile) -> bool:
    """Payments that happen to fall on different days: they are with someone, or are amounts at no set interval."""
    columns = table.columns.values()
    parties = [column for column in columns if column.type == "text" and column.distinct > 1]
    with_someone = any(mentions(stems(c.name), "people") or mentions(stems(c.name), "party") for c in parties)
    return time.dated and (with_someone or (not is_regular(time) and any(c.additive and not c.stock for c in columns)))


def _are_runs(table: TableProfile, series: Columns) -> bool:
    """A numbered flight, train or shift recurs each day, but each row happened at its own time of day."""
    columns = table.columns.values()
    clocked = any(column.role == "time" and not column.time and column.distinct > 1 for column in columns)
    numbered = any(column.role == "identifier" for column in series)
    return clocked and numbered and series[-1].dated and not any(column.stock for column in columns)


def _are_events(table: TableProfile, time: ColumnProfile, single: ColumnProfile | None) -> bool:
    """People and products have dates too, such as when they were born or launched."""
    if single is None or (time.dated and mentions(stems(single.name), "party")):
        return True
    if not time.dated or mentions(stems(time.name), "side_date"):
        return False
    subject = (*head_words(single.name), *stems(table.name)[-1:])
    return single.role == "identifier" and not mentions(subject, "people") and not _has_own_name(table)


def _has_own_name(table: TableProfile) -> bool:
    return any(
        stems(c.name)[-1:] in (("name",), ("title",)) and c.distinct > 0.9 * table.rows for c in table.columns.values()
    )


def _names_a_document(column: ColumnProfile) -> bool:
    words = [word for word in head_words(column.name) if not mentions([word], "numbering")]
    words = [word for word in words if not mentions([word], "identifier") and word != "code"]
    return 0 < len(words) <= 2 and mentions([words[-1].removesuffix("id").removesuffix("no")], "document")


def _parent(tables: Tables, table: TableProfile, time: ColumnProfile | None) -> ColumnProfile | None:
    """A serial number that several rows share, along with their date."""
    for column in table.columns.values():
        repeats = table.rows / _MOST_LINES <= column.distinct < column.count and column.count > 0.95 * table.rows
        if (
            not repeats
            or column.distinct < 2
            or column.role not in ("identifier", "category")
            or not _is_serial(column)
        ):
            continue
        dated = time is not None and time.dated and time.distinct > 1
        if not (_names_a_document(column) or (dated and _runs_together(tables, column))):
            continue
        if not (time and dated) or tables.is_fixed_by(table.name, time.name, column.name):
            return column
    return None


def _is_serial(column: ColumnProfile) -> bool:
    if column.type == "integer":
        return column.role == "identifier" or _names_a_document(column)
    labels = (str(label) for label, _ in column.common)
    return column.type == "text" and not column.order and all(re.fullmatch(r"\S*\d\S*", label) for label in labels)


def _runs_together(tables: Tables, column: ColumnProfile) -> bool:
    """The lines of an order are listed one after another. A person or a product is no order."""
    cells = tables.head(column.table)[column.name]
    runs = [len(list(run)) for _, run in groupby(cells)]
    together = len(runs) == len(set(cells)) and sum(length > 1 for length in runs) >= 2
    return together and not mentions(stems(column.name), "people")


def _line_key(tables: Tables, table: TableProfile, parent: ColumnProfile) -> Columns:
    """The order, with the line's number or its product."""
    items = [
        c for c in table.columns.values() if c is not parent and c.role in ("identifier", "category") and not c.nulls
    ]
    items.sort(key=lambda c: ({"line", "item", "lineitem", "product", "sku"}.isdisjoint(stems(c.name)), -c.distinct))
    return next(
        (
            (parent, item)
            for item in items[:2]
            if table.rows <= PROVEN_ROWS and tables.is_unique(table.name, (parent.name, item.name))
        ),
        (),
    )


def _tally(table: TableProfile, key: Columns) -> tuple[str | None, bool]:
    """The column that counts what a row stands for, and whether that is sure. A shop's count of reviews doesn't."""
    measures = [column for column in table.columns.values() if column.role == "measure"]
    counts = [c for c in measures if c.type == "integer" and c.count and c.minimum >= 0 and not c.rate]
    has_id = any(column.role == "identifier" for column in key) and len(key) == 1
    if bare := [column for column in counts if is_entry(stems(column.name), "how_many")]:
        plainly = "count" in stems(bare[0].name) or len(measures) == 1
        return (bare[0].name, plainly and not has_id) if plainly or not has_id else (None, True)
    labels = [stems(c.name) for c in table.columns.values() if c.type == "text" and c.role == "category"]
    subjects = {*stems(table.name)[-1:], *(words[0] for words in labels if words)}
    counting = [column for column in counts if mentions(stems(column.name), "counting") and column.additive]
    if has_id or len(counting) != 1:
        return None, True
    counted = {word for word in stems(counting[0].name) if not mentions([word], "counting")} - {"of", "total"}
    measured = any(c.type == "decimal" and not c.additive and c.count > c.nulls for c in measures)  # of one thing each
    if counted and counted <= subjects and not measured:  # Tool Count, beside Tool Class
        return counting[0].name, True
    return (counting[0].name, False) if len(measures) == 1 and len(key) > 1 else (None, True)
