"""Loads a table from a grid that Python holds: a sheet, or a text file that DuckDB can't take as it is."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING, Any

from askplot.core.sql import identifier
from askplot.ingest import landmarks
from askplot.ingest.crosstabs import as_long
from askplot.ingest.draft import Draft
from askplot.ingest.grid.cells import Row
from askplot.ingest.grid.naming import ROW
from askplot.ingest.loading import as_table, load
from askplot.ingest.options import ReadOptions
from askplot.ingest.periods import unpivoted
from askplot.ingest.recipe import Table
from askplot.ingest.view import Loaded, View

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection as Connection


@contextmanager
def registered(con: Connection, name: str, frame: Any) -> Iterator[str]:
    con.register(name, frame)
    try:
        yield identifier(name)
    finally:
        con.unregister(name)


def grid_table(
    grid: list[Row], draft: Draft, part: str, options: ReadOptions, lines: str, imports: tuple[str, ...] = ()
) -> Table:
    """`lines` are the Python that leaves the same grid in `rows`."""
    draft = unpivoted(draft, options.unpivot)
    load = partial(_load_grid, grid=grid, options=options, lines=lines, imports=imports)
    long = as_long(draft) if options.unpivot is not False else None
    load_long = partial(load, draft=long) if long else None
    return Table(partial(load, draft=draft), part, draft.title, header=draft.header, load_long=load_long)


def _load_grid(
    con: Connection,
    name: str,
    grid: list[Row],
    draft: Draft,
    options: ReadOptions,
    lines: str,
    imports: tuple[str, ...],
) -> Loaded:
    import pandas as pd

    span = draft.span or range(1)  # a grid may hold hundreds of tables
    rows = [[cell or None for cell in row] + [None] * (draft.width - len(row)) for row in grid[span.start : span.stop]]
    cells = pd.DataFrame(rows, dtype="string")
    cells = cells.rename(index=lambda n: n + span.start + 1, columns=lambda n: f"c{n + 1}").reset_index(names=ROW)
    with registered(con, f"_{name}_cells", cells) as relation:
        view = load(con, View(draft, options), relation, as_table(con, name))
    assert draft.landmarks is not None
    lines += (
        f"\n{draft.landmarks.check(grid, name)}"
        '\ncells = pd.DataFrame([[str(cell).strip() or None for cell in row] for row in rows], dtype="string")'
        '\ncells = cells.rename(index=lambda n: n + 1, columns=lambda n: f"c{n + 1}")'
        f'\ncon.register("_{name}_cells", cells.reset_index(names="{ROW}"))'
    )
    return view.loaded(name, f"_{name}_cells", lines, (*imports, *landmarks.IMPORTS, "import pandas as pd"))
