"""Figures that would be added up wrongly, and rows that would be left out, by their names alone."""

import random

import pandas as pd
import pytest
from tests.support.catalogs import catalog_of, profile_of

from askplot.catalog import tables
from askplot.core.profile import Quantity

DAYS = list(pd.date_range("2025-01-01", periods=40))
CLOCKS = [600 + n // 3 * 100 + n * 17 % 60 for n in range(40)]


def noise(count, seed=0, low=10, high=900):
    chance = random.Random(seed)
    return [chance.randint(low, high) for _ in range(count)]


@pytest.mark.parametrize("name", ["Raised", "Subtotal", "Shipping", "Usage_kWh", "n_guests"])
def test_these_fractions_add_up(name):
    assert profile_of(**{name: [1.5, 2.25, 30.1, 4.4]})[name].additive


def test_nitrogen_is_no_count_and_a_metal_no_month():
    columns = profile_of(**{"Soil N": [1.5, 2.25, 3.1], "Total Fat": [1.5, 2.25, 30.1], "Mo": [0.1, 0.2, 0.4]})
    assert not columns["Soil N"].additive and not columns["Total Fat"].additive


def test_a_plural_that_runs_from_one_still_counts():
    catalog = catalog_of(t={"Day": DAYS, "Entrées": range(1, 41), "rownames": range(1, 41)})
    assert catalog.quantity("t", "Entrées") == Quantity("amount")
    assert catalog.column("t", "rownames").role == "identifier"


def test_times_of_day_without_a_colon_are_not_summed():
    columns = profile_of(dep_time=CLOCKS, air_time=[*CLOCKS[:-1], 675], rooms=CLOCKS)
    assert [column.role for column in columns.values()] == ["time", "measure", "measure"]


def test_years_may_begin_in_antiquity():
    years = [-500, 20, 800, 1950]
    columns = profile_of(**{"Year": years, "YEAR_AD": years, "Year 1": years})
    assert [column.time for column in columns.values()] == ["year", "year", None]


def test_a_train_that_runs_each_day_covers_its_distance_each_day():
    catalog = catalog_of(
        t={
            "Day": sorted(DAYS[:8] * 5),
            "Train No": [11, 12, 27, 31, 48] * 8,
            "Departure": CLOCKS,
            "Distance": [120, 85, 310, 42, 77] * 8,
        }
    )
    assert catalog.rows_of("t").kind == "event"
    assert catalog.quantity("t", "Distance") == Quantity("amount")


def test_a_receipts_total_counts_once_though_the_receipt_has_no_number():
    moments = [day + pd.Timedelta(minutes=late) for day, late in zip(DAYS, noise(40), strict=True)]
    catalog = catalog_of(
        t={
            "When": sorted(moments * 2),
            "Item": [f"Bun {n}" for n in noise(80, 3, 1, 9)],
            "Total": [total for total in noise(40, 1) for _ in range(2)],
            "Paid": noise(80, 2),
        }
    )
    assert catalog.quantity("t", "Total") == Quantity("amount", repeats_in="When", sure=False)
    assert catalog.quantity("t", "Paid") == Quantity("amount")


def test_a_figure_that_barely_moves_is_held_unless_it_is_named_as_a_flow():
    steady = [20_000 + step for step in noise(40, low=0, high=90)]
    catalog = catalog_of(t={"Day": DAYS, "Adults in care": steady, "Revenue": steady, "Callers": noise(40)})
    assert catalog.quantity("t", "Adults in care") == Quantity("stock", sure=False)
    assert catalog.quantity("t", "Revenue") == catalog.quantity("t", "Callers") == Quantity("amount")


def test_counts_and_rates_in_one_column_are_kept_apart_and_show_their_total():
    columns = profile_of(
        cause=["Falls", "Burns", "Cuts", "Total, every cause"] * 2,
        shown=["Admitted"] * 4 + ["Rate per 100,000"] * 4,
        number=[300, 120, 80, 560, 30.5, 12.2, 8.1, 56.9],
    )
    assert columns["number"].qualifiers == ("shown",) and not columns["number"].additive
    assert columns["cause"].aggregates == ("Total, every cause",)


def test_a_label_that_states_a_rate_names_no_measure():
    columns = profile_of(**{"Band": ["Tax 5%", "Tax 20%"] * 2, "Tax value": [1.5, 20.2, 3.1, 8.0]})
    assert columns["Tax value"].qualifiers == ()


def test_a_total_is_no_rate_where_nearly_every_quantity_is_one():
    counts, costs = [1] * 38 + [2, 5], [cost + 0.25 for cost in noise(40)]
    totals = [count * cost for count, cost in zip(counts, costs, strict=True)]
    catalog = catalog_of(t={"Quantity": counts, "Item cost": costs, "Total cost": totals})
    assert catalog.quantity("t", "Total cost") == Quantity("amount")


def test_the_end_of_a_long_question_is_not_what_a_rate_is_of():
    asked = "Spent per week on milk (please give a number)"
    catalog = catalog_of(t={asked: noise(9), "Paid for fruit (please give a number)": noise(9, 1)})
    assert catalog.quantity("t", asked).weight is None


def test_a_name_that_coded_things_share_is_no_total():
    names = [f"Halt {n}" for n in range(28)] + ["All Stations"] * 2
    columns = profile_of(code=[f"S{n}" for n in range(30)], station_name=names, elevation=noise(30))
    assert columns["station_name"].aggregates == ()


def test_a_large_tables_last_rows_count_when_its_first_settle_nothing(monkeypatch):
    monkeypatch.setattr(tables, "PROVEN_ROWS", 1000)
    monkeypatch.setattr(tables, "_REFUTING_ROWS", 500)
    first, second = [n // 50 for n in range(2500)], [n % 50 for n in range(2500)]
    catalog = catalog_of(t={"a": first, "b": second, "c": [*second[:-1], 0]})
    assert catalog.is_unique("t", ("a", "b")) and not catalog.is_unique("t", ("a", "c"))
