"""A saved script that picks rows by number follows a corrected value, and stops at a file that has moved."""

import textwrap

import duckdb
import pytest
from tests.support.tables import read_all, read_one

TILL = ["Takings", "", "Shop,Item,Net", "Quay,Tea,10", "Quay,Cake,20", "Hill,Tea,30", "Hill,Cake,45", "Total,,105"]
SECTIONS = ["Town,Shops,Staff", "North,,", "Aby,1,10", "Bor,2,25", "Cle,4,31", "South,,", "Dal,3,30", "Eke,9,45"]
BESIDE = ["Shop,Net,,Item,Units", "Quay,1,,Tea,5", "Hill,2,,Cake,6", "Dock,4,,,", "Park,9,,,"]


def rerun(recipe, column):
    con = duckdb.connect()
    exec("\n".join([*recipe.imports, "def load():", textwrap.indent(recipe.script(), "    "), "load()"]), {"con": con})
    return con.sql(f'SELECT sum("{column}") FROM "{recipe.name}"').fetchall()[0][0]


@pytest.fixture(params=["csv", "xlsx", "html"])
def write(request, save, workbook):
    def as_file(lines):
        rows = [line.split(",") for line in lines]
        if request.param == "xlsx":
            return workbook({"Sheet": [[int(c) if c.isdigit() else c or None for c in row] for row in rows]})
        page = "".join(f"<tr>{''.join(f'<td>{cell}</td>' for cell in row)}</tr>" for row in rows)
        return save(f"<table>{page}</table>" if request.param == "html" else "\n".join(lines), f"t.{request.param}")

    return as_file


def test_a_corrected_value_is_followed(write):
    recipe = read_one(write(TILL)).recipe
    write(["Takings, corrected", *TILL[1:6], "Hill,Cake,50", "Total,,110", ""])
    assert rerun(recipe, "Net") == 110


@pytest.mark.parametrize(
    ("before", "after"),
    [
        pytest.param(TILL, [*TILL[:7], "Dock,Tea,5", "Total,,110"], id="a row added"),
        pytest.param(TILL, [*TILL[:6], "Total,,60"], id="a row removed"),
        pytest.param(TILL, [*TILL[:7], "Dock,Tea,5"], id="a row in place of the total"),
        pytest.param(TILL, [*TILL[:2], "Shop,Item,Tax", *TILL[3:]], id="another column"),
        pytest.param(TILL, TILL[:2], id="emptied"),
        pytest.param(SECTIONS, [*SECTIONS[:4], SECTIONS[5], SECTIONS[4], *SECTIONS[6:]], id="a heading moved"),
        pytest.param(BESIDE, [*BESIDE[:3], "Dock,4,,Bun,7", BESIDE[4]], id="the shorter of two tables grown"),
    ],
)
def test_the_script_stops_where_its_row_numbers_no_longer_hold(write, before, after):
    *_, table = read_all(write(before)).values()
    write(after)
    with pytest.raises(ValueError, match="added, removed or moved"):
        rerun(table.recipe, table.names[-1])
