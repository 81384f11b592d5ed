"""CSV, TSV and their kin. DuckDB scans a file of plain records; a messy one goes through a grid."""

from __future__ import annotations

import csv
from collections import Counter
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

import duckdb

from askplot.core.errors import DataError
from askplot.ingest import limits
from askplot.ingest.draft import draft_of_grid
from askplot.ingest.formats.cells import grid_table
from askplot.ingest.formats.dialect import Dialect, parse
from askplot.ingest.formats.scan import Scan
from askplot.ingest.formats.storing import large_table
from askplot.ingest.formats.text import Sample, TextFile
from askplot.ingest.grid.cells import Row
from askplot.ingest.grid.layout import Layout, find_tables
from askplot.ingest.loading import as_table
from askplot.ingest.options import ReadOptions
from askplot.ingest.quoting import python
from askplot.ingest.recipe import Table
from askplot.ingest.view import Loaded

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection as Connection


def tables(file: TextFile, options: ReadOptions) -> list[Table]:
    sample = file.sample()
    dialect, rows = _rows(sample, options)
    if not sample.whole and file.size <= min(limits.GRID_BYTES, limits.COLUMN_BYTES * max(map(len, rows), default=0)):
        sample = file.read()
        dialect, rows = _rows(sample, options)
    grid = _trimmed(rows)
    layouts = _layouts(grid, options, sample, file)
    scan = Scan(file, sample, dialect, list(map(tuple, rows)), layouts[0], options)
    files = (file.path, file.copy)
    if len(layouts) > 1 and file.size > limits.GRID_BYTES:
        raise DataError("it holds several tables, and is too large to be split. Save each to a file of its own")
    width = len(layouts[0].body.positions)
    known = partial(Table, title=layouts[0].title, files=files, header=scan.header, scanned_columns=width)
    if file.size > limits.MEMORY_BYTES:
        return [
            replace(large_table(file, options, scan.load, layouts[0].title), header=scan.header, scanned_columns=width)
        ]
    if file.size > limits.GRID_BYTES:
        return [known(lambda con, name: scan.load(con, name, as_table(con, name)))]
    if len(layouts) == 1 and scan.is_enough:
        return [known(partial(_load_plain, scan))]
    return _from_grid(file, sample, dialect, grid, layouts, options) if sample.whole else _whole(file, options)


def _rows(sample: Sample, options: ReadOptions) -> tuple[Dialect, list[Row]]:
    if sample.pieces[0].lstrip()[:9].lower().startswith(("<!doctype", "<html", "<?xml", "<table")):
        raise DataError("it is a web page or XML with no table in it. Save it as CSV or xlsx")
    if sample.whole and not sample.pieces[0].strip(" \t\r\n,;|"):
        raise DataError("it is empty")
    dialect, rows = parse(sample.pieces[0], options.delimiter, sample.whole)
    width = Counter(map(len, rows)).most_common(1)[0][0] if rows else 0
    for piece in filter(None, sample.pieces[1:]):
        # A piece may start inside a quoted cell of several lines.
        readings = [dialect.rows(piece), *([dialect.rows('"' + piece)[1:]] if '"' in piece else [])]
        best = max(readings, key=lambda found: sum(len(row) == width for row in found))
        rows += [row for row in best if len(row) == width] if '"' in piece and piece is not sample.pieces[-1] else best
    return dialect, rows


def _trimmed(rows: list[Row]) -> list[Row]:
    return [list(map(str.strip, row)) for row in rows]


def _layouts(grid: list[Row], options: ReadOptions, sample: Sample, file: TextFile) -> list[Layout]:
    layouts = find_tables(grid, options, whole=sample.whole)
    if not layouts:
        raise DataError("it is empty")
    for layout in layouts:
        layout.findings.notes[:0] = file.notes(sample.encoding)
    return layouts


def _load_plain(scan: Scan, con: Connection, name: str) -> Loaded:
    try:
        return scan.load(con, name, as_table(con, name), only_tidying=True)
    except (duckdb.ConversionException, DataError):  # a mess that the sample didn't show
        first, *others = _whole(scan.file, scan.options)
        loaded = first.load(con, name)
        if others:
            loaded.findings.note("The file holds further tables below this one, which were left out.", "caution")
        return loaded


def _whole(file: TextFile, options: ReadOptions) -> list[Table]:
    sample = file.read()
    dialect, rows = _rows(sample, options)
    grid = _trimmed(rows)
    return _from_grid(file, sample, dialect, grid, _layouts(grid, options, sample, file), options)


def _from_grid(
    file: TextFile, sample: Sample, dialect: Dialect, grid: list[Row], layouts: list[Layout], options: ReadOptions
) -> list[Table]:
    opening, imports = file.opening(sample.encoding, ', newline=""')
    arguments = ", ".join(f"{key}={python(v) if isinstance(v, str) else v}" for key, v in dialect.arguments.items())
    lines = f"with {opening} as file:\n    rows = list(csv.reader(file, {arguments}))"
    if any(len(cell) > limits.SAMPLE_BYTES for row in grid for cell in row):
        lines = f"csv.field_size_limit({csv.field_size_limit()})\n{lines}"
    found = []
    for number, layout in enumerate(layouts, 1):
        draft = replace(draft_of_grid(layout), semicolons=dialect.delimiter == ";")
        found.append(
            grid_table(grid, draft, str(number) if len(layouts) > 1 else "", options, lines, ("import csv", *imports))
        )
    return found
