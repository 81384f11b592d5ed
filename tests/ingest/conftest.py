import textwrap

import openpyxl
import pytest
from tests.support.tables import read_one


@pytest.fixture
def save(tmp_path):
    def write(content, name="table.csv"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else textwrap.dedent(content).lstrip("\n").encode())
        return path

    return write


@pytest.fixture
def table(save):
    """Reads text as a CSV file."""
    return lambda content, **options: read_one(save(content), **options)


@pytest.fixture
def column(table):
    """Reads cells as the column `name` of a table that has one other column."""

    def read_cells(cells, name="x", **options):
        lines = [f'item,"{name}"', *(f'item {number},"{cell}"' for number, cell in enumerate(cells))]
        return table("\n".join(lines).encode(), **options)

    return read_cells


@pytest.fixture
def workbook(tmp_path):
    def write(sheets, merged=(), hidden=()):
        book = openpyxl.Workbook()
        book.remove(book.active)
        for name, rows in sheets.items():
            sheet = book.create_sheet(name)
            sheet.sheet_state = "hidden" if name in hidden else "visible"
            for row in rows:
                sheet.append(row)
        for cells in merged:
            book.worksheets[-1].merge_cells(cells)
        book.save(tmp_path / "book.xlsx")
        return tmp_path / "book.xlsx"

    return write
