"""Excel and OpenDocument workbooks. Each sheet is a grid."""

from __future__ import annotations

import mmap
import re
import zipfile
import zlib
from collections import Counter
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from askplot.core.errors import DataError
from askplot.core.notes import Note
from askplot.ingest import limits
from askplot.ingest.draft import draft_of_grid
from askplot.ingest.findings import quoted
from askplot.ingest.formats.cells import grid_table
from askplot.ingest.formats.styles import Looks, looks_of
from askplot.ingest.grid.cells import Row, size
from askplot.ingest.grid.layout import Layout, find_tables
from askplot.ingest.options import ReadOptions
from askplot.ingest.quoting import python
from askplot.ingest.recipe import Table

if TYPE_CHECKING:
    import pandas as pd

_LOCKED = "it is protected by a password. Save a copy without one"
_ABOUT = r"(table of )?contents|(\w+ )?notes|read ?me|cover.*|about.*|metadata|index|info\w*|inhalt\w*|erläuterungen"


def tables(path: Path, options: ReadOptions) -> list[Table]:
    import pandas as pd
    from python_calamine import CalamineError, PasswordError

    try:
        _check_size(path)
        looks = looks_of(path)
        with path.open("rb") as file, pd.ExcelFile(file, engine="calamine") as workbook:
            shown, hidden = _sheet_names(workbook, options.sheet)
            sheets = {name: _sheet(path, workbook, name, looks.get(name, Looks()), options) for name in shown}
    except PasswordError:
        raise DataError(_LOCKED) from None
    except (CalamineError, zipfile.BadZipFile, zlib.error) as error:
        raise DataError(_LOCKED if _is_encrypted(path) else f"it is damaged, or is not a workbook ({error})") from None
    has_data = any(not prose for found in sheets.values() for _, prose in found)
    kept = [table for found in sheets.values() for table, prose in found if not (prose and has_data)]
    if not kept:
        raise DataError("it is empty")
    passed = [name for name, found in sheets.items() if has_data and found and all(prose for _, prose in found)]
    note = Note("reading", f"Left out the sheets that hold only text or are hidden: {quoted(passed + hidden)}.")
    notes = (note,) if passed or hidden else ()
    return [
        replace(table, part=table.part if len(kept) > 1 else "", is_sheet=len(kept) > 1, notes=notes) for table in kept
    ]


def _sheet_names(workbook: pd.ExcelFile, wanted: str | None) -> tuple[list[str], list[str]]:
    """Those to read, and those that are left out for being hidden."""
    from python_calamine import SheetTypeEnum, SheetVisibleEnum

    sheets = [sheet for sheet in workbook.book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    names = [sheet.name for sheet in sheets]
    if wanted is None:
        shown = [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]
        return shown, [name for name in names if name not in shown]
    if wanted not in names:
        raise DataError(f'it has no sheet "{wanted}". Its sheets are {quoted(names, 20)}')
    return [wanted], []


def _is_encrypted(path: Path) -> bool:
    """Excel wraps a locked workbook in a container, whose directory names this stream."""
    with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as content:
        return content.find("EncryptedPackage".encode("utf-16-le")) >= 0


def _check_size(path: Path) -> None:
    """The reader holds a sheet as a full rectangle, so one stray cell in the far corner would fill the memory."""
    if not zipfile.is_zipfile(path):
        return
    with zipfile.ZipFile(path) as archive:
        if sum(member.file_size for member in archive.infolist()) > limits.MAX_WORKBOOK_BYTES:
            raise DataError(f"it unpacks to more than {limits.MAX_WORKBOOK_BYTES:,} bytes, which is the limit")
        for member in archive.namelist():
            if member.startswith("xl/worksheets/") and member.endswith(".xml"):
                _check_extent(archive, member)


def _check_extent(archive: zipfile.ZipFile, member: str) -> None:
    columns = rows = 0
    with archive.open(member) as sheet:
        while chunk := sheet.read(8 * limits.MB):
            if cells := re.findall(rb'<c r="([A-Z]{1,3})([0-9]+)"[^>/]*>', chunk):
                letters = max({letters for letters, _ in cells}, key=lambda letters: (len(letters), letters))
                columns = max(columns, sum((letter - 64) * 26**place for place, letter in enumerate(letters[::-1])))
                rows = max(rows, int(cells[-1][1]))
    if rows * columns > limits.MAX_CELLS:
        raise DataError(
            f"a sheet spans {rows:,} rows and {columns:,} columns, and the limit is {limits.MAX_CELLS:,} cells"
        )


def _sheet(
    path: Path, workbook: pd.ExcelFile, name: str, looks: Looks, options: ReadOptions
) -> list[tuple[Table, bool]]:
    """The sheet's tables, and whether each is rather prose."""
    rows: list[list[Any]] = workbook.parse(name, header=None, dtype=object, na_filter=False).to_numpy().tolist()
    grid = [[str(cell).strip() for cell in row] for row in rows]
    lines = (
        f"sheet = pd.read_excel(\n    {python(path)},\n"
        f'    {python(name)}, header=None, dtype=object, na_filter=False, engine="calamine",\n)\n'
        "rows = sheet.to_numpy().tolist()"
    )
    layouts = find_tables(grid, options, merged=_merged_columns(workbook, name, grid))
    found = []
    for number, layout in enumerate(layouts, 1):
        draft, body = draft_of_grid(layout), layout.body
        draft.stored_numbers = {
            column
            for column, position in body.positions.items()
            if any(type(rows[n][position]) is float for n in body.rows)
        }
        looks.apply(draft, body, rows)
        table = grid_table(grid, draft, f"{name} {number}" if len(layouts) > 1 else name, options, lines)
        found.append((table, _is_prose(name, grid, layout)))
    return found


def _merged_columns(workbook: pd.ExcelFile, name: str, grid: list[Row]) -> set[int]:
    """Columns in which several cells span rows. One such cell is only the header."""
    if len(grid) > 20_000:  # a large sheet is an export, and asking would parse it again
        return set()
    ranges = workbook.book.get_sheet_by_name(name).merged_cell_ranges or []
    spans = Counter(left for (top, left), (bottom, right) in ranges if bottom > top and left == right)
    return {column for column, count in spans.items() if count > 1}


def _is_prose(name: str, grid: list[Row], layout: Layout) -> bool:
    body, sizes = layout.body, [size(row) for row in grid if any(row)]
    if not body.rows or (re.fullmatch(_ABOUT, name.strip(), re.IGNORECASE) and len(body.measures) < 2):
        return True
    return not body.measures and sum(count > 1 for count in sizes) < 0.6 * len(sizes)
