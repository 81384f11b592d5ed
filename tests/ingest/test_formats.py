import openpyxl
import pandas as pd
import pyreadstat
import pytest
from tests.support.tables import read_one

from askplot import Session
from askplot.core.errors import DataError
from askplot.ingest import read


def test_a_workbook_shows_percentages_currencies_and_hidden_rows(tmp_path):
    sheet = (book := openpyxl.Workbook()).active
    for row in (["Loan", "Rate", "Owed", "Term"], ["A", 0.025, 900, 3], ["B", 0.07, 1200.5, 5], ["C", 1, 40, 7]):
        sheet.append(row)
    for column, code in (("B", "0.0%"), ("C", "[$€-407] #,##0.00"), ("D", "[$-409]0")):
        for cell in sheet[column][1:]:
            cell.number_format = code
    sheet.row_dimensions[3].hidden = True
    book.save(tmp_path / "loans.xlsx")
    table = read_one(tmp_path / "loans.xlsx")
    assert (table.column("Rate"), table.recipe.units) == ([2.5, 7, 100], {"Rate": "%", "Owed": "€"})
    assert "hides or filters out 1 row of 3" in table.said("caution")


@pytest.mark.parametrize("ending", ["dta", "sav"])
def test_stata_and_spss_files_come_with_their_labels(tmp_path, ending):
    labels = {"q1": {1: "Never", 2: "Often", 3: "Daily"}, "age": {99: "Refused"}}
    frame, path = pd.DataFrame({"q1": [2, 1, 2], "age": [31, 99, 45]}), tmp_path / f"poll.{ending}"
    getattr(pyreadstat, f"write_{ending}")(
        frame, str(path), column_labels=["Cycles", None], variable_value_labels=labels
    )
    table = read_one(path)
    assert table.rows == [("Often", 31), ("Never", 99), ("Often", 45)]
    assert (table.recipe.findings.labels, table.recipe.findings.orders) == (
        {"q1": "Cycles"},
        {"q1": ["Never", "Often"]},
    )
    assert "99 is Refused" in table.said("caution").replace(".0", "")
    path.write_bytes(path.read_bytes()[:40])
    with pytest.raises(DataError, match="damaged"):
        read(path)


def test_a_web_table_saved_as_a_workbook(save):
    page = """<html><body><table><tr><td><table>
        <tr><th colspan="3">Loans &amp; returns</th></tr><tr><th>Branch</th><th>Code</th><th>Loans</th></tr>
        <tr><td rowspan="2">Côte</td><td>007</td><td><b>1,200</b></td></tr><tr><td>012</td><td>5&nbsp;</td></tr>
        </table></td></tr></table></body></html>"""
    table = read_one(save(page, "export.xls"))
    assert (table.rows, table.recipe.title) == ([("Côte", "007", 1200), ("Côte", "012", 5)], "Loans & returns")


def test_brackets_in_a_files_name(save):
    save("shop,net\nQuay,1000", "net 2.csv")
    assert Session(save("shop,net\nQuay,7\nQuay,10", "net [2].csv")).catalog.rows("SELECT SUM(net) FROM net_2") == [
        (17,)
    ]
