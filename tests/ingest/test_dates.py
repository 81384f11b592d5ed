from datetime import date, datetime, time

import pytest

MARCH_5, APRIL_13 = date(2025, 3, 5), date(2025, 4, 13)


@pytest.mark.parametrize(
    "cells",
    [
        ["2025-03-05", "2025-04-13"],
        ["2025/3/5", "2025/4/13"],
        ["05/03/2025", "13/04/2025"],
        ["3/5/25", "4/13/25"],
        ["05.03.2025", "13.04.2025"],
        ["5-Mar-25", "13-APR-25"],
        ["March 5th, 2025", "Sunday, April 13, 2025"],
        ["5. März 2025", "13 avril 2025"],
        ["2025年3月5日", "2025年4月13日"],
        ["20250305", "20250413"],
        ["03052025", "04132025"],
        ["45721", "45760"],
        ["2025-03-05 00:00:00", "2025-04-13T00:00:00Z"],
        ["2025-03-05", "13/04/2025"],
    ],
)
def test_spellings_of_a_day(column, cells):
    read = column(cells, "date")
    assert read.column("date") == [MARCH_5, APRIL_13]
    assert not read.said("caution")


@pytest.mark.parametrize(
    "cells",
    [
        ["2025-01", "2025-04"],
        ["2025M01", "2025M04"],
        ["Jan 2025", "April 2025"],
        ["Jan-25", "Apr-25"],
        ["2025Q1", "Q2 2025"],
    ],
)
def test_a_period_is_its_first_day(column, cells):
    assert column(cells).column("x") == [date(2025, 1, 1), date(2025, 4, 1)]


@pytest.mark.parametrize(
    "cell",
    [
        "2025-04-13T15:30:00",
        "2025-04-13 15:30",
        "04/13/2025 03:30:00 PM",
        "13.04.2025 15:30",
        "2025-04-13T15:30:00.000000000+02:00",
        "Apr 13, 2025, 3:30 PM EDT",
        "1744558200",
        "1744558200000",
    ],
)
def test_spellings_of_a_moment(column, cell):
    assert column([cell, cell], "timestamp").column("timestamp")[0] == datetime(2025, 4, 13, 15, 30)


def test_the_order_is_decided_by_the_whole_column(column):
    read = column(["03/04/2025", "13/04/2025"])
    assert read.column("x") == [date(2025, 4, 3), APRIL_13]
    assert "day first" in read.said("reading")


def test_the_order_is_decided_by_another_column(table):
    read = table("ordered,shipped\n03/04/2025,13/04/2025\n01/02/2025,02/02/2025")
    assert read.column("ordered") == [date(2025, 4, 3), date(2025, 2, 1)]
    assert not read.said("caution")


def test_an_ambiguous_order_is_named_and_an_option_settles_it(column):
    cells = ["03/04/2025", "05/06/2025"]
    assert '"03/04/2025" is 4 March 2025' in column(cells).said("caution")
    assert "--date-order dmy" in column(cells).said("caution")
    settled = column(cells, date_order="dmy")
    assert (settled.column("x")[0], settled.said("caution")) == (date(2025, 4, 3), "")


@pytest.mark.parametrize("form", ["{:02}/01/2024", "01/{:02}/2024"])
def test_firsts_of_months_are_not_taken_for_days_of_january(column, form):
    read = column([form.format(month) for month in (1, 2, 3)])
    assert read.column("x") == [date(2024, month, 1) for month in (1, 2, 3)]
    assert "ambiguous" in read.said("caution")


def test_a_short_year_comes_last(column):
    assert column(["25/03/24", "26/03/24"]).column("x")[0] == date(2024, 3, 25)


def test_an_option_does_not_overrule_the_cells(column):
    assert column(["12/30/2017", "01/02/2017"], date_order="dmy").column("x")[1] == date(2017, 1, 2)


def test_mixed_orders_stay_text(column):
    read = column(["13/04/2025", "04/14/2025", "15/04/2025"])
    assert read.types["x"] == "VARCHAR"
    assert "mixes day-first and month-first" in read.said("caution")


def test_an_impossible_date_is_left_out_and_named(column):
    read = column(["2025-02-27", "2025-02-28", "2025-02-30", "2025-03-01"])
    assert read.column("x")[2] is None
    assert "2025-02-30" in read.said("caution")


@pytest.mark.parametrize(
    ("name", "cells", "values"),
    [
        ("start", ["09:30", "17:05:10"], [time(9, 30), time(17, 5, 10)]),
        ("start", ["9:30 AM", "5:05pm"], [time(9, 30), time(17, 5)]),
        ("duration", ["1:30:00", "05:30"], [90, 5.5]),
        ("duration", ["1:30:00", "05:30", "35:45:00"], [90, 5.5, 35.75]),
        ("duration", ["1:30:00", "35:45:00"], [90, 2145]),
        ("wait", ["0 days 01:30:00", "1 day, 0:00:30"], [90, 1440.5]),
        ("pace", ["5:30", "6:15"], [5.5, 6.25]),
        ("hours worked", ["7:30", "8:00"], [450, 480]),
    ],
)
def test_times_of_day_and_durations_in_minutes(column, name, cells, values):
    assert column(cells, name).column(name) == values


@pytest.mark.parametrize(
    "text",
    [
        "year,month,sales\n2024,2,5\n2024,10,6",
        "year,month,sales\n2024.0,2.0,5\n2024.0,10.0,6",
        "Year,Month,sales\n2024,February,5\n2024,October,6",
        "Jahr;Monat;Umsatz\n2024;Februar;5\n2024;Oktober;6",
    ],
)
def test_a_year_and_a_month_make_a_date(table, text):
    assert table(text).column("Date") == [date(2024, 2, 1), date(2024, 10, 1)]


@pytest.mark.parametrize("day", ["day", "day_of_month", "date_of_month"])
def test_the_day_of_the_month_is_part_of_the_date(table, day):
    assert table(f"year,month,{day},births\n2024,2,9,5\n2024,10,31,6").column("Date")[1] == date(2024, 10, 31)


def test_a_missing_part_costs_only_its_own_date(table):
    assert table("year,month,sales\n2024,2,5\n2024,NA,6\n2024,10,7").column("Date")[::2] == [
        date(2024, 2, 1),
        date(2024, 10, 1),
    ]


def test_unrelated_years_and_months_make_no_date(table):
    assert "Date" not in table("year built,month sold,price\n1950,2,5\n1961,10,6").names


def test_a_date_is_made_of_its_parts_beside_a_count_of_days_from_an_unknown_start(table):
    read = table("Date,YearSold,MonthSold,DaySold\n16695,2005,9,16\n16880,2006,3,20")
    assert read.column("Calendar date") == [date(2005, 9, 16), date(2006, 3, 20)]


def test_times_to_the_second_in_the_small_hours_are_durations(column):
    cells = [f"0{2 + n % 2}:{10 + n}:{n * 6 % 60:02}" for n in range(12)]
    assert column(cells, "Time").column("Time")[:2] == [130, pytest.approx(191.1)]
    assert column(cells, "Start time").recipe.units == {}


@pytest.mark.parametrize(
    ("name", "cells"), [("quarter", ["1", "2"]), ("Period", ["Q01", "Q02"]), ("Period", ["M01", "M04"])]
)
def test_a_date_is_made_of_a_year_and_a_numbered_period(table, name, cells):
    read = table(f"Year,{name},Jobs\n2024,{cells[0]},5\n2024,{cells[1]},7")
    assert read.column("Date") == [date(2024, 1, 1), date(2024, 4, 1)]


@pytest.mark.parametrize(
    ("name", "cells", "values"),
    [
        ("Time in bed", ["7:32", "8:05"], [452, 485]),
        ("Time on page", ["0:01:30", "0:12:00"], [1.5, 12]),
        ("Chip Time", ["2:44:30", "7:10:00"], [164.5, 430]),
        ("Half", ["0:41:30", "1:02:00"], [41.5, 62]),
    ],
)
def test_time_spent_and_a_races_times_are_durations(column, name, cells, values):
    assert column(cells, name).column(name) == values


@pytest.mark.parametrize("name", ["Time in", "Bed time", "Time to bed"])
def test_names_that_are_only_like_those_hold_times_of_day(column, name):
    assert column(["7:32", "22:05"], name).recipe.units == {}


def test_minutes_and_seconds_that_a_spreadsheet_took_for_hours(column):
    cells = [f"{25 + n}:{30 + n}:00" for n in range(15)]
    assert column(cells, "Time").column("Time")[0] == 25.5
    assert column(cells, "Hours").column("Hours")[0] == 25 * 60 + 30


def test_an_offset_may_have_one_digit(column):
    cells = ["2025/07/31 1:36:25 PM GMT+5:30", "2025/08/01 9:05:00 AM GMT+6"]
    assert [(moment.day, moment.hour) for moment in column(cells).column("x")] == [(31, 13), (1, 9)]
