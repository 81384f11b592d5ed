import re

import pandas as pd
import pytest
from tests.support.catalogs import catalog_of, notes, run

from askplot.core.errors import EmptyResultError


def over_time(dates, axis, where="TRUE"):
    catalog = catalog_of(sales={"day": dates, "amount": 1})
    sql = f"SELECT {axis} AS period, SUM(amount) AS total FROM sales WHERE {where} GROUP BY 1"
    return notes(run(catalog, sql, "line", x="period", y="total"), "partial")


@pytest.mark.parametrize(
    "axis", ["DATE_TRUNC('month', day)", "STRFTIME(day, '%Y-%m')", "DATE_TRUNC('month', day)::DATE"]
)
def test_a_partial_first_and_last_month_are_noted(axis):
    assert over_time(pd.date_range("2024-01-20", "2024-04-09"), axis) == (
        "January 2024 is incomplete: the data starts on 20 January 2024. "
        "April 2024 is incomplete: the data ends on 9 April 2024."
    )


@pytest.mark.parametrize("axis", ["YEAR(day)", "EXTRACT(year FROM day)", "DATE_TRUNC('year', day)"])
def test_a_partial_year_of_monthly_rows_is_noted(axis):
    assert over_time(pd.date_range("2022-01-01", "2024-06-01", freq="MS"), axis).startswith("2024 is incomplete")


def test_the_chart_is_told_which_periods_are_partial():
    catalog = catalog_of(sales={"day": pd.date_range("2024-01-20", "2024-04-09"), "amount": 1})
    sql = "SELECT DATE_TRUNC('month', day) AS period, SUM(amount) AS total FROM sales GROUP BY 1"
    assert run(catalog, sql, "line", x="period", y="total").plan.chart.incomplete == ("2024-01-01", "2024-04-01")


def test_a_filter_that_cuts_a_period_short_is_noted():
    found = over_time(pd.date_range("2024-01-01", "2024-03-31"), "DATE_TRUNC('month', day)", "day >= '2024-01-25'")
    assert found == "January 2024 is incomplete: the data starts on 25 January 2024."


@pytest.mark.parametrize(
    ("dates", "axis"),
    [
        (pd.date_range("2022-01-01", "2024-12-01", freq="MS"), "YEAR(day)"),
        (pd.date_range("2022-01-01", "2024-12-31", freq="ME"), "DATE_TRUNC('quarter', day)"),
        (pd.date_range("2022-01-01", "2024-12-31", freq="ME"), "day"),
        (pd.date_range("2022-01-01", "2022-12-01", freq="MS"), "DATE_TRUNC('month', day)"),
        (pd.bdate_range("2024-01-01", "2024-03-31"), "DATE_TRUNC('month', day)"),
        (pd.bdate_range("2024-01-01", "2024-03-31"), "day"),
        (pd.date_range("1990-01-01", "2020-01-01", freq="5YS"), "YEAR(day)"),
    ],
)
def test_complete_periods_get_no_note(dates, axis):
    assert over_time(dates, axis) == ""


@pytest.mark.parametrize(("axis", "dated"), [("day", "MS"), ("day", "ME"), ("DATE_TRUNC('month', day)", "MS")])
def test_gaps_are_named(axis, dated):
    months = pd.date_range("2024-01-01", "2024-12-31", freq=dated).delete([3, 4])
    assert over_time(months, axis) == "There are no rows for 2 of the 12 months: April 2024 and May 2024."


def test_a_year_column_is_partial_when_its_months_run_out():
    months = pd.date_range("2022-01-01", "2024-02-01", freq="MS")
    catalog = catalog_of(sales={"year": months.year, "month": months.month_name(), "amount": 1})
    result = run(catalog, "SELECT year, SUM(amount) AS total FROM sales GROUP BY 1", "bar", x="year", y="total")
    assert re.fullmatch(r"2024 is incomplete: the data ends on \d+ February 2024.", notes(result, "partial"))


def test_a_count_for_a_period_that_the_data_lacks_is_refused_and_not_zero():
    catalog = catalog_of(sales={"day": pd.date_range("2024-01-01", "2024-03-31"), "amount": 1})
    with pytest.raises(EmptyResultError, match="from 1 January 2024 to 31 March 2024") as refusal:
        run(catalog, "SELECT COUNT(*) AS n FROM sales WHERE day >= '2030-01-01'", "value", y="n")
    assert "2024" not in refusal.value.without_values
    assert run(catalog, "SELECT COUNT(*) AS n FROM sales WHERE amount > 5", "value", y="n").frame.n[0] == 0


def test_the_period_of_a_relative_filter_is_stated():
    catalog = catalog_of(sales={"day": pd.date_range("2025-03-01", "2025-04-13"), "amount": 1})
    result = run(
        catalog, "SELECT SUM(amount) FROM sales WHERE day >= (SELECT DATE_TRUNC('month', MAX(day)) FROM sales)"
    )
    assert notes(result, "assumption") == "In the rows used, day runs from 1 April 2025 to 13 April 2025."
