"""What exports pack into one cell or spread over several columns, and is settled while they are read."""

import datetime as dt

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from tests.support.tables import read_all, read_one

ROWS = ("2025-01-03,Grocer", "2025-01-09,Rent", "2025-01-25,Wages")


def statement(header, *cells):
    return "\n".join([f"Date,Payee,{header}", *(f"{row},{cell}" for row, cell in zip(ROWS, cells, strict=True))])


@pytest.mark.parametrize(
    "text",
    [
        statement("Amount,Type", "42.5,Debit", "800,Debit", "2100,Credit"),
        statement("Amount,Dr/Cr", "42.5,DR", "800,DR", "2100,CR"),
        statement("Value,D/C", "42.5,D", "800,D", "2100,C"),
        statement("Amount,Kind", "-42.5,Expense", "-800,Expense", "2100,Income"),
        statement("Amount,Note", "42.5,", "800,", "2100,CR"),
        statement("Amount", "42.50 DR", "800.00 DR", '"2,100.00 CR"'),
        statement("Amount", "£42.50", "£800.00", "£2100.00Cr"),
        statement("Amount", "42.50(Dr)", "800(Dr)", "2100 (Cr)"),
        statement("Amount", "-42.5", "-800", "2100"),
    ],
)
def test_money_in_and_out_are_told_apart(table, text):
    read = table(text)
    assert (read.column("Money out"), read.column("Money in")) == ([42.5, 800, None], [None, None, 2100])


@pytest.mark.parametrize("out", ["42.5", "-42.5"])
def test_two_columns_give_a_net_amount(table, out):
    read = table(statement("Withdrawal Amt.,Deposit Amt.", f"{out},", f"{out},", ",2100"))
    assert read.column("Net amount") == [-42.5, -42.5, 2100]
    assert "spending" in read.recipe.findings.synonyms["Withdrawal Amt."]


@pytest.mark.parametrize(
    "text",
    [
        statement("Amount,Card type", "5,Debit", "6,Credit", "7,Debit"),
        "Pupil,Total,Grade\nAnn,51,C\nBob,44,D\nCy,55,C",
        statement("Amount,Qty", "-5,1", "-6,1", "7,2"),
    ],
)
def test_other_flags_and_signs_are_no_ledger(table, text):
    assert not table(text).recipe.findings.added


@pytest.mark.parametrize(
    ("cells", "minutes"),
    [
        (["8h 32min", "45min", "7h"], [512, 45, 420]),
        (["1 hr 5 mins", "2 hrs", "30 mins"], [65, 120, 30]),
        (["PT1H30M", "PT45M30S", "P1DT1H"], [90, 45.5, 1500]),
        (["1d 2h", "3m 30s", "2h05m"], [1560, 3.5, 125]),
    ],
)
def test_durations_in_words_are_minutes(column, cells, minutes):
    assert column(cells).column("x") == minutes


def test_sizes_and_seats_are_no_durations(column):
    assert column(["3D", "2D", "4D", "12S"]).types["x"] == "VARCHAR"


def test_a_count_and_its_percentage_are_two_columns(column):
    read = column(["1,204 (45.5%)", "87 (3%)", "0"])
    assert (read.column("x"), read.column("x (%)")) == ([1204, 87, 0], [45.5, 3, None])
    read = column(["45% (n=90)", "5% (10)"])
    assert (read.column("x"), read.column("x (count)"), read.recipe.units["x"]) == ([45, 5], [90, 10], "%")
    assert column(["72.1 [70.0-74.2]", "65.3 [61.2-68.0]"]).column("x") == [72.1, 65.3]


@pytest.mark.parametrize("factor", [1, 1000, 1_000_000])
def test_unix_times_are_moments_in_a_typed_source_too(factor):
    frame = pd.DataFrame({"created_utc": [1_736_000_000 * factor], "bytes": [1_736_000_000]})
    assert read_one(frame, {"data": frame}).rows == [(dt.datetime(2025, 1, 4, 14, 13, 20), 1_736_000_000)]


def test_moments_in_several_zones_keep_their_clocks_and_gain_utc(table):
    read = table("left,came\n2025-06-02T09:00+05:30,2025-06-02T12:00-04:00\n2025-06-03T18:00Z,2025-06-04T06:00+01:00")
    assert [moment.hour for moment in read.column("left")] == [9, 18]
    spans = zip(read.column("left (UTC)"), read.column("came (UTC)"), strict=True)
    assert [(end - start).total_seconds() / 3600 for start, end in spans] == [12.5, 11]


@pytest.mark.parametrize(("zone", "unit"), [("Asia/Tokyo", "ns"), ("+09:00", "us")])
def test_parquet_keeps_its_zone(tmp_path, zone, unit):
    pd.DataFrame({"at": pd.to_datetime(["2025-01-01 03:00"]).tz_localize(zone).as_unit(unit)}).to_parquet(
        tmp_path / "t"
    )
    assert read_one(tmp_path / "t").rows == [(dt.datetime(2025, 1, 1, 3),)]


def test_nan_and_infinity_are_missing(tmp_path):
    pq.write_table(pa.table({"x": [1.0, float("nan"), float("inf")]}), tmp_path / "t.parquet")
    frame = pd.DataFrame({"x": [1.0, float("-inf"), float("nan")]})
    assert (
        read_one(tmp_path / "t.parquet").column("x") == read_one(frame, {"data": frame}).column("x") == [1, None, None]
    )


@pytest.mark.parametrize(
    ("labels", "name", "found"),
    [
        (["Austin, TX", "Texas Township, MI", "9 Elm St, Reno, NV 89501"], "State", ["TX", "MI", "NV"]),
        (["Cook County, Iowa", "Kern County, Utah", "Lee County, Ohio"], "State", ["Iowa", "Utah", "Ohio"]),
        (["Waco TX", "Ames IA", "Bend OR 97701"], "State", ["TX", "IA", "OR"]),
        (["Peru - Lima", "Chile - Arica", "Peru - Cusco"], "Country", ["Peru", "Chile", "Peru"]),
        (["Lyon (France)", "Graz (Austria)", "Cork (Ireland)"], "Country", ["France", "Austria", "Ireland"]),
    ],
)
def test_a_place_comes_out_of_a_label(column, labels, name, found):
    assert column(labels).column(name) == found


def test_a_surname_and_a_first_name_are_no_place(column):
    assert column(["Lee, Georgia", "Ray, Tom", "Fox, Ann"]).names == ["item", "x"]


def test_periods_that_are_no_dates_gain_one(table, column):
    assert column(["2024-W52", "2025-W01"]).column("Date") == [dt.date(2024, 12, 26), dt.date(2025, 1, 2)]
    assert column(["1990.09", "1990.1", "1990.11"], "Date").column("Date") == [dt.date(1990, m, 1) for m in (9, 10, 11)]
    assert table("# Start date: 20250301\nNth day,Users\n0000,9\n0001,7").column("Date")[1] == dt.date(2025, 3, 2)
    frame = pd.DataFrame({"year": [2024, 2024], "month": [1, 2], "sold": [3, 4]})
    assert read_one(frame, {"data": frame}).column("Date") == [dt.date(2024, 1, 1), dt.date(2024, 2, 1)]


def test_years_among_their_quarters_are_left_out_beside_labels_too(table):
    lines = [f"{shop},{p},{10 if 'Q' in p else 40}" for shop in "AB" for p in ("2024", *(f"2024 Q{n}" for n in "1234"))]
    assert sum(table("\n".join(["Shop,Period,Sold", *lines])).column("Sold")) == 80


def test_a_compact_pivot_table_gives_a_column_for_each_level(table):
    rows = "East,60 Tea,35 Hot,20 Iced,15 Bun,25 Hot,25 West,9 Tea,9 Hot,4 Iced,5".replace(" ", "\n")
    read = table(f"Row Labels,Sum of Net\n{rows}\nGrand Total,69")
    assert read.rows[:3] == [("Hot", 20, "East", "Tea"), ("Iced", 15, "East", "Tea"), ("Hot", 25, "East", "Bun")]
    assert sum(read.column("Sum of Net")) == 69


@pytest.mark.parametrize(("corner", "heading"), [("Row Labels", "Column Labels"), ("Fruit", "Shop")])
def test_a_crossed_pivot_table_gains_a_long_form(save, corner, heading):
    text = f"Sum of Units,{heading},,\n{corner},Ash,Elm,Grand Total\nFig,10,20,30\nYam,5,,5\nGrand Total,15,20,35"
    read = read_all(save(text))
    assert read["table_long"].names == [corner, heading, "Units"]
    assert read["table_long"].rows == [("Fig", "Ash", 10), ("Fig", "Elm", 20), ("Yam", "Ash", 5)]
    assert read["table"].column("Ash") == [10, 5]


def test_the_rows_under_a_surveys_names_are_no_responses(table):
    tags = ",".join(f'"{{""ImportId"":""{name}""}}"' for name in ("_id", "QID1"))
    read = table(f"ResponseId,Q1\nResponse ID,Which pet?\n{tags}\nR_a,Cat\nR_b,Dog")
    assert (read.column("Q1"), read.recipe.findings.labels["Q1"]) == (["Cat", "Dog"], "Which pet?")
    read = table("Respondent,Cycle?,Pets,\n,Response,Cat,Dog\nann,Yes,Cat,\nbob,No,,Dog")
    assert (read.names, len(read.rows)) == (["Respondent", "Cycle?", "Pets - Cat", "Pets - Dog"], 2)


@pytest.mark.parametrize("height", [0, 3])
def test_a_tall_header_is_read_down_each_column(workbook, height):
    top = [["Gauges", None, "Mean"], *[["By the county", None, "Daily"]] * (height + 1), [None, "Total", "Flow"]]
    rows = [*top, [None, "Annual", "Rate"], ["Year", "Rain", "Q"], *([2000 + n, 700 + n, 3.5 + n] for n in range(20))]
    read = read_one(workbook({"S": rows}))
    shown = [read.recipe.findings.labels.get(name, name) for name in read.names]
    assert shown[:2] == ["Year", "Total Annual Rain"] and shown[2].endswith("Daily Flow Rate Q")


@pytest.mark.parametrize("rows", [2, 30_000])
def test_a_line_break_in_a_name_loses_no_rows(table, rows):
    assert len(table(b'shop,"net\n(USD)"\r\n' + b"East,10\r\n" * rows).rows) == rows


def test_two_columns_of_one_name_are_a_doubt(table):
    assert 'Two columns are named "Distance"' in table("Kind,Distance,Distance\nRun,5.2,5200\nRow,1.5,1500").said(
        "caution"
    )


@pytest.mark.parametrize("header", ["Entrées;Durée (données estimées)", "Größe;Stück", "Região;Preço", "Beløb;Måned"])
def test_a_few_accents_in_windows_text_are_western(table, header):
    text = f"Date;{header}\r\n" + "".join(f"{day}/02/2024;{day};{2 * day}\r\n" for day in range(10, 29))
    assert table(text.encode("cp1252")).names[1:] == header.split(";")


def test_a_transfer_is_neither_in_nor_out(table):
    read = table(statement("Amount,Type", "5,Debit", "6,Transfer", "7,Credit"))
    assert read.column("Net amount") == [-5, None, 7]


def test_time_worked_is_hours_and_minutes_and_a_week_may_come_first(column):
    assert column(["7:30", "8:15"], "Time worked").column("Time worked") == [450, 495]
    assert column(["Week 1, 2025", "W2 2025"]).column("Date") == [dt.date(2025, 1, 2), dt.date(2025, 1, 9)]


def test_text_that_was_pasted_from_a_page_or_a_chat(table):
    assert table("```csv\nCity,Beds\nSan\xa0Jose,3\nSan Jose,4\n```").rows == [("San Jose", 3), ("San Jose", 4)]
