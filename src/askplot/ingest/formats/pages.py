"""Tables in HTML, which many systems export under the name of a workbook."""

import inspect
import re
from typing import Any

from askplot.core.errors import DataError
from askplot.ingest import limits
from askplot.ingest.draft import draft_of_grid
from askplot.ingest.formats.cells import grid_table
from askplot.ingest.formats.text import TextFile
from askplot.ingest.grid.layout import find_tables
from askplot.ingest.options import ReadOptions
from askplot.ingest.recipe import Table

_TABLES = "//table[not(.//table)]"  # the outer ones only lay out the page
_WIDEST_SPAN = re.compile(r"(?i)\b(?:col|row)span\s*=\s*\W?\s*[0-9]{4}")


def is_page(start: bytes) -> bool:
    markup = start.replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n").lower()
    return markup.startswith(b"<") and b"<table" in markup and re.search(rb"<t[dh][\s>]", markup) is not None


def tables(file: TextFile, options: ReadOptions) -> list[Table]:
    import lxml.html

    if file.size > limits.MEMORY_BYTES:
        raise DataError(f"it is a web page of more than {limits.MEMORY_BYTES:,} bytes. Save it as CSV or xlsx")
    sample = file.read()
    if _WIDEST_SPAN.search(sample.pieces[0]):
        raise DataError("it has a cell that spans a thousand rows or columns, which is past the limit")
    page = lxml.html.document_fromstring(sample.pieces[0].encode(), lxml.html.HTMLParser(encoding="utf-8"))
    opening, imports = file.opening(sample.encoding)
    reading = (
        f"{inspect.getsource(cells_of)}\nwith {opening} as file:\n"
        '    page = lxml.html.document_fromstring(file.read().encode(), lxml.html.HTMLParser(encoding="utf-8"))\n'
    )
    found = [
        (grid, layout, f'{reading}rows = cells_of(page.xpath("{_TABLES}")[{place}])')
        for place, grid in enumerate(map(cells_of, page.xpath(_TABLES)))
        for layout in (find_tables(grid, options) if any(map(any, grid)) else ())
        if layout.body.rows
    ]
    imports = (*imports, "import lxml.html", "from typing import Any")
    return [
        grid_table(grid, draft_of_grid(layout), str(number) if len(found) > 1 else "", options, lines, imports)
        for number, (grid, layout, lines) in enumerate(found, 1)
    ]


def cells_of(table: Any) -> list[list[str]]:
    """The text of each cell. One that spans rows is repeated, and one that spans columns is followed by blanks."""
    rows: list[list[str]] = []
    above: dict[int, tuple[int, str]] = {}
    for row in table.iter("tr"):
        cells: list[str] = []
        for cell in (*row.xpath("th|td"), None):
            while above.get(len(cells), (0, ""))[0] > len(rows):
                cells.append(above[len(cells)][1])
            if cell is not None:
                high, wide = (int(n) if (n := cell.get(key, "")).isdecimal() else 1 for key in ("rowspan", "colspan"))
                for text in [" ".join(" ".join(cell.itertext()).split()), *[""] * (wide - 1)]:
                    above[len(cells)] = len(rows) + high, text
                    cells.append(text)
        rows.append(cells)
    return rows
