"""Verifies on every row the types that a sample suggested, and leaves the table on a connection."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

import duckdb

from askplot.core.sql import identifier
from askplot.ingest.draft import Draft, Step
from askplot.ingest.view import View, query

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection as Connection

_ROUNDS = 4
_MISFITS_FETCHED = 2_000  # distinct cells of a column, in one round

Store = Callable[[str], object]  # runs a SELECT, and keeps its rows


def as_table(con: Connection, name: str) -> Store:
    return lambda select: con.execute(f"CREATE TABLE {identifier(name)} AS {select}")


def load(con: Connection, view: View, relation: str, store: Store) -> View:
    """One pass over the source where the sample was right, since the pass that stores the rows also checks them."""
    try:
        store(view.select(relation, guarded=view.draft.sampled_rows is not None))
    except (duckdb.ConversionException, duckdb.InvalidInputException):
        view = verified(con, view, relation)  # fails in turn, if the source itself is at fault
        store(view.select(relation))
    return view


def verified(con: Connection, view: View, relation: str) -> View:
    """Cells that don't fit join the sample, and the types are inferred again. A column that never settles is text."""
    doubted, options = list(view.columns), view.options
    for attempt in range(1, _ROUNDS + 1):
        rows, misfits = _misfits(con, view, doubted, relation)
        if not misfits:
            break
        if attempt == _ROUNDS:
            options = replace(options, text_columns=(*options.text_columns, *misfits))
        earlier, view = view.columns, View(_with_misfits(view.draft, rows, misfits), options)
        doubted = [name for name, column in view.columns.items() if name in misfits or column != earlier[name]]
    return view


def _misfits(con: Connection, view: View, names: list[str], relation: str) -> tuple[int, dict[str, Counter[str]]]:
    """The number of rows, and the commonest cells of each column that fail its test or its conversion."""
    tests = []
    for number, name in enumerate(names):
        column, cell = view.columns[name], identifier(name)
        if column.fits or column.type != "VARCHAR":
            passes = f"try(({column.fits or 'true'}) IS NOT false AND ({column.sql} IS NULL) IS NOT NULL)"
            tests.append(f'if({passes}, NULL, {cell}) AS "{number}"')
    if not tests:
        return 0, {}
    cells = query([*view.draft.steps, Step("tested", ", ".join(["'' AS \"-1\"", *tests]))], relation)
    found = con.execute(
        f"""SELECT CAST(place AS INTEGER), cell, count(*), sum(count(*)) OVER (PARTITION BY place)
        FROM ({cells}) UNPIVOT (cell FOR place IN (COLUMNS(*))) GROUP BY place, cell
        QUALIFY row_number() OVER (PARTITION BY place ORDER BY count(*) DESC, hash(cell)) <= {_MISFITS_FETCHED}
        ORDER BY 1, 3 DESC, 2"""
    ).fetchall()
    misfits: dict[str, Counter[str]] = {}
    totals = {}
    for number, cell, count, total in found[1:]:
        misfits.setdefault(names[number], Counter())[cell] = count
        totals[names[number]] = total
    for name, counts in misfits.items():  # those that were fetched stand for the rest
        counts[next(iter(counts))] += totals[name] - counts.total()
    return (found[0][2] if found else 0), misfits


def _with_misfits(draft: Draft, rows: int, misfits: dict[str, Counter[str]]) -> Draft:
    """The sample's counts are scaled to the whole table, so that the misfits have their true share."""
    scale = max(1, round(rows / (draft.sampled_rows or rows)))
    cells: dict[str, Counter[str] | None] = {}
    for name, sample in draft.cells.items():
        scaled = {cell: count * scale for cell, count in (sample or {}).items()}
        cells[name] = None if sample is None else Counter(scaled | misfits.get(name, {}))
    return replace(draft, cells=cells, sampled_rows=rows)
