"""What an .xlsx sheet shows and its cells don't hold: percent and currency formats, and hidden rows."""

import re
import warnings
import zipfile
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from askplot.ingest import limits
from askplot.ingest.draft import Draft
from askplot.ingest.findings import counted
from askplot.ingest.grid.body import Body
from askplot.language import currencies

_ROWS_SEEN = 200
_SIGNS = "".join(currencies.SIGNS)
# Opening the styles costs more than the cells of a small sheet, so it is done only where they may matter.
_TELLING = re.compile(rf'<xf [^>]*numFmtId="(?:[5-9]|10|42|44)"|formatCode="[^"]*[%{_SIGNS}]')
_HIDDEN_ROW = re.compile(rb'<row (?=[^>]*\bhidden="(?:1|true)")[^>]*?\br="([0-9]+)"')


@dataclass
class Looks:
    units: dict[tuple[int, int], str] = field(default_factory=dict)  # of the first rows' cells, by row and column
    hidden: set[int] = field(default_factory=set)

    def apply(self, draft: Draft, body: Body, rows: list[list[Any]]) -> None:
        seen = [row for row in body.rows if row < _ROWS_SEEN] if self.units else []
        for name, position in body.positions.items():
            units = {self.units.get((row, position)) for row in seen if type(rows[row][position]) in (int, float)}
            if units == {"%"}:
                draft.fractions.add(name)
            elif len(units) == 1 and (unit := units.pop()):
                draft.findings.units.setdefault(name, unit)
        if hidden := self.hidden.intersection(body.rows):
            text = (
                f"The sheet hides or filters out {counted(len(hidden), 'row')} of {len(body.rows):,}. They all count."
            )
            draft.findings.note(text, "caution")


def looks_of(path: Path) -> dict[str, Looks]:
    """For each sheet. Nothing for the other kinds of workbook."""
    if not zipfile.is_zipfile(path):
        return {}
    with zipfile.ZipFile(path) as archive:
        members = archive.namelist()
        if "xl/workbook.xml" not in members:
            return {}
        styles = archive.read("xl/styles.xml").decode(errors="replace") if "xl/styles.xml" in members else ""
        hidden = {name: _hidden_rows(archive, name) for name in members if re.fullmatch(r"xl/worksheets/[^/]+", name)}
    formatted = _TELLING.search(styles) is not None
    if not formatted and not any(hidden.values()):
        return {}
    import openpyxl

    with warnings.catch_warnings(action="ignore"), path.open("rb") as file:
        try:
            sheets = openpyxl.load_workbook(file, read_only=True, data_only=True, keep_links=False).worksheets
            return {
                sheet.title: Looks(_units(sheet) if formatted else {}, hidden.get(sheet._worksheet_path, set()))
                for sheet in sheets
            }
        except (KeyError, ValueError, TypeError, IndexError, SyntaxError):  # odd styles mustn't cost the cells
            return {}


def _hidden_rows(archive: zipfile.ZipFile, member: str) -> set[int]:
    found: set[int] = set()
    with archive.open(member) as sheet:
        rest = b""
        while chunk := sheet.read(8 * limits.MB):
            if b"hidden=" in (text := rest + chunk):
                found.update(int(number) - 1 for number in _HIDDEN_ROW.findall(text))
            rest = chunk[-500:]
    return found


def _units(sheet: Any) -> dict[tuple[int, int], str]:
    sheet.reset_dimensions()  # writers often state them wrongly
    cells = (cell for row in sheet.iter_rows(max_row=_ROWS_SEEN) for cell in row if type(cell.value) in (int, float))
    return {(cell.row - 1, cell.column - 1): unit for cell in cells if (unit := _unit(cell.number_format))}


def _unit(code: str) -> str | None:
    """A quoted % is only printed, and doesn't multiply. `[$-409]` names a language, and `[$€-407]` a currency."""
    if "%" in re.sub(r'"[^"]*"|\\.', "", code):
        return "%"
    found = re.search(f"[{_SIGNS}]", code.replace("[$", "["))
    return found and found[0]
