import datetime as dt

import pandas as pd
import pytest

from askplot import Session
from askplot.catalog import open_catalog


@pytest.fixture
def folder(tmp_path):
    def write(**files):
        for name, text in files.items():
            (tmp_path / f"{name}.csv").write_text(text.replace("; ", "\n") + "\n")
        return open_catalog(tmp_path)

    return write


def book(tmp_path, **sheets):
    with pd.ExcelWriter(tmp_path / "costs.xlsx") as writer:
        for name, amounts in sheets.items():
            pd.DataFrame({"Team": ["A", "B"], "Amount": amounts}).to_excel(writer, sheet_name=name, index=False)
    return open_catalog(tmp_path / "costs.xlsx")


def said(catalog, table):
    return " ".join(note.text for note in catalog.table(table).notes)


def test_monthly_files_are_one_table_though_their_columns_move_or_grow(folder):
    catalog = folder(
        till_jan_2024="Day,Item,Net; 2024-01-03,Tea,2; 2024-01-04,Bun,3",
        till_feb_2024="item,day,NET; Tea,2024-02-03,5.5",
        till_mar_2024="Day,Item,Net,Tip; 2024-03-03,Tea,7,1",
    )
    assert catalog.primary_names == ("till",)
    assert catalog.parts("till") == ("till_jan_2024", "till_feb_2024", "till_mar_2024")
    assert catalog.column("till", "File").order == ("jan", "feb", "mar")
    sql = "SELECT File, SUM(Net) AS net, SUM(Tip) AS tip FROM till GROUP BY 1 ORDER BY 2"
    assert catalog.rows(sql) == [("jan", 5, None), ("feb", 5.5, None), ("mar", 7, 1)]
    assert catalog.rows("SELECT SUM(NET) FROM till_feb_2024") == [(5.5,)]
    assert '3 files of one shape were stacked: "jan", "feb", "mar"' in said(catalog, "till")

    loader, scope = catalog.engine.script(sql), {}
    exec("\n".join([*loader.imports, loader.source]), scope)
    assert list(scope["load"]()["net"]) == [5, 5.5, 7]


def test_overlapping_exports_count_a_row_once_and_twins_twice(folder):
    catalog = folder(
        bank="Date,Payee,Paid; 2024-01-30,Rent,700; 2024-02-01,Bus,2; 2024-02-01,Bus,2",
        **{"bank (1)": "Date,Payee,Paid; 2024-02-01,Bus,2; 2024-02-01,Bus,2; 2024-02-09,Shop,30"},
    )
    (stack,) = catalog.primary_names
    loader, scope = catalog.engine.script(f"SELECT SUM(Paid) AS paid FROM {stack}"), {}
    exec("\n".join([*loader.imports, loader.source]), scope)
    assert catalog.rows(f"SELECT SUM(Paid) FROM {stack}") == [(734,)] == [tuple(scope["load"]()["paid"])]
    assert "Left out 2 rows" in said(catalog, stack)


def test_rows_that_shops_or_months_share_by_chance_all_count(folder):
    catalog = folder(
        north="Date,Item,Net; 2024-01-01,Tea,2; 2024-01-02,Bun,3; 2024-01-03,Pie,4",
        south="Date,Item,Net; 2024-01-01,Tea,2; 2024-01-02,Jam,5; 2024-01-03,Ham,6",
        bills_2023="Bill,Due; Rent,700; Gas,40",
        bills_2024="Bill,Due; Rent,700; Gas,45",
    )
    assert catalog.rows("SELECT SUM(Net) FROM all_files") == [(22,)]
    assert catalog.rows("SELECT Year, SUM(Due) FROM bills GROUP BY 1 ORDER BY 1") == [(2023, 740), (2024, 745)]


@pytest.mark.parametrize("names", [("Jan", "Feb", "Total"), ("Jan", "Feb", "Q1"), ("Sheet1", "Sheet2", "Sheet3")])
def test_a_summary_sheet_is_left_out_by_its_name_or_its_sums(tmp_path, names):
    catalog = book(tmp_path, **dict(zip(names, ([10.25, 20], [31, 40], [41.25, 60]), strict=True)))
    assert catalog.primary_names == ("costs",)
    assert catalog.rows("SELECT SUM(Amount) FROM costs") == [(101.25,)]
    assert f'Left out "{names[2].removeprefix("Sheet")}"' in said(catalog, "costs")


def test_sheets_keep_the_order_of_a_financial_year(tmp_path):
    assert book(tmp_path, Nov=[1, 2], Dec=[3, 4], Jan=[5, 7]).column("costs", "Sheet").order == ("Nov", "Dec", "Jan")


def test_one_part_settles_the_order_of_anothers_dates(folder):
    catalog = folder(log_1="Date,Net; 25/01/2024,1; 26/01/2024,2", log_2="Date,Net; 03/02/2024,4")
    assert catalog.rows("SELECT MAX(Date) FROM log") == [(dt.date(2024, 2, 3),)]
    assert "ambiguous" not in str(catalog.engine.tables["log"].column_notes)


@pytest.mark.parametrize("names", [("customers", "suppliers"), ("budget", "actual"), ("temperature", "humidity")])
def test_different_things_with_the_same_columns_stay_apart(folder, names):
    catalog = folder(**dict.fromkeys(names, "Name,City,Figure; Ann,Ayr,1; Bob,Ely,2"))
    assert set(catalog.primary_names) == set(names)


def test_an_answer_says_what_was_stacked(folder, tmp_path):
    folder(till_jan="Item,Net; Tea,2; Bun,3", till_feb="Item,Net; Tea,5")
    answer = Session(tmp_path).ask("total net by item in till")
    assert sorted(answer.table.itertuples(index=False, name=None)) == [("Bun", 3), ("Tea", 7)]
    assert any("stacked" in note["text"] for note in answer.notes)
