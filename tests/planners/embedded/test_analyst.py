"""An analyst's second questions, and facts that are looked up. The numbers are those that pandas gives."""

import numpy as np
import pandas as pd
import pytest
from tests.support.company import converse, frame, gist, picking, rows

from askplot.catalog import open_catalog

ORDERS, POWER, RUNNERS, CENSUS = map(frame, ("orders", "power", "runners", "census"))
OHIO, BY_CUSTOMER = ORDERS[ORDERS.state == "Ohio"], ORDERS.groupby("customer")
STATES = ORDERS.groupby("state").revenue.sum()


def values(source, *questions):
    return {row[0]: row[1] for row in rows(source, *picking(source, *questions))}


@pytest.mark.parametrize(
    ("source", "question", "expected"),
    [
        ("orders", "average total revenue per customer", BY_CUSTOMER.revenue.sum().mean()),
        ("orders", "average unit price weighted by qty", np.average(ORDERS.unit_price, weights=ORDERS.qty)),
        ("orders", "qty-weighted average unit price", np.average(ORDERS.unit_price, weights=ORDERS.qty)),
        ("orders", "how many orders have no coupon", ORDERS.coupon.isna().sum()),
        ("orders", "number of Ohio orders", len(OHIO)),
        ("orders", "number of customers", ORDERS.customer.nunique()),
        ("orders", "highest unit price", ORDERS.unit_price.max()),
        (
            "orders",
            "how much higher is the average qty in Ohio than the overall average",
            OHIO.qty.mean() - ORDERS.qty.mean(),
        ),
        ("orders", "average qty in Ohio is how many times the overall average", OHIO.qty.mean() / ORDERS.qty.mean()),
        ("runners", "age in the first row", RUNNERS.age[0]),
        ("census", "by how much did the total change from 2010 to 2020", CENSUS.pop2020.sum() - CENSUS.pop2010.sum()),
    ],
)
def test_one_number(source, question, expected):
    assert [row[0] for row in rows(source, *picking(source, question))] == [pytest.approx(expected)]


def test_the_fastest_time_is_the_least():
    assert rows("runners", "fastest time") == [(RUNNERS.time_minutes.min(),)]


def test_small_groups_are_left_out():
    expected = BY_CUSTOMER.qty.mean()[BY_CUSTOMER.size() >= 33].to_dict()
    found = values("orders", "average qty by customer, but skip customers with fewer than 33 orders")
    assert found == pytest.approx(expected)


@pytest.mark.parametrize(("word", "sign"), [("more", 1), ("less", -1)])
def test_groups_are_set_against_a_member(word, sign):
    middle = STATES.sort_values().index[1]
    expected = STATES[sign * (STATES - STATES[middle]) > 0].to_dict()
    assert values("orders", f"which states have {word} revenue than {middle}") == pytest.approx(expected)


def test_over_a_number_is_a_test_and_no_division():
    assert values("orders", "states whose total revenue is over 60000") == pytest.approx(
        STATES[STATES > 60000].to_dict()
    )


def test_one_label_and_not_the_other():
    squads = pd.DataFrame({"sport": ["Golf", "Golf", "Polo", "Polo", "Judo", "Judo"], "sex": [*"FFFMMM"]})
    assert rows(open_catalog({"squads": squads}), "how many sports have women but no men") == [(1,)]


def test_an_index_is_100_at_its_base():
    coal = POWER.set_index("year").coal
    assert values("power", "coal by year as an index with 2014 = 100") == pytest.approx(
        (100 * coal / coal[2014]).to_dict()
    )
    by_state = values("orders", "total revenue by state as an index where Ohio = 100")
    assert by_state == pytest.approx((100 * STATES / STATES["Ohio"]).to_dict())


def test_a_correlation_for_each_group():
    expected = {state: some.qty.corr(some.revenue) for state, some in ORDERS.groupby("state")}
    assert values("orders", "correlation between qty and revenue for each state") == pytest.approx(expected)


def test_more_at_weekends_is_against_the_other_days():
    daily = frame("daily")
    weekend = pd.to_datetime(daily.date).dt.weekday >= 5
    expected = {"Weekends": daily.steps[weekend].mean(), "Other times": daily.steps[~weekend].mean()}
    assert values("daily", "do I take more steps on weekends, on average") == pytest.approx(expected)


def test_within_names_the_whole_of_a_share():
    found = rows("orders", *picking("orders", "each product's share of revenue within each state"))
    assert sum(row[2] for row in found if "Ohio" in row) == pytest.approx(1)


def test_an_hour_is_found_in_a_time_beside_the_date():
    times = [f"{hour:02}:15:00" for hour in (9, 9, 14, 17) * 5]
    sales = pd.DataFrame({"date": pd.date_range("2023-01-01", periods=20).date, "item": ["Tea", "Cake"] * 10})
    sales["time"] = pd.to_datetime(times, format="%H:%M:%S").time
    assert values(open_catalog({"sales": sales}), "number of sales by hour") == {9: 10, 14: 5, 17: 5}


def test_a_figure_that_each_row_of_a_group_repeats_is_not_summed_unasked():
    reviews = pd.DataFrame({"hotel": [*"ABCD"] * 10, "rooms": [120, 45, 800, 60] * 10, "review": range(40)})
    assert gist(converse(open_catalog({"reviews": reviews}), "rooms by hotel")) != "bar: Total rooms by hotel"


@pytest.mark.parametrize(
    ("questions", "expected"),
    [
        (["lowest unit price in Ohio", "and the highest?"], "value: Maximum unit price [State Ohio]"),
        (["histogram of revenue", "just returned orders"], "histogram: Distribution of revenue [Returned]"),
        (["plot revenue against qty", "against unit price instead"], "scatter: Revenue against unit price"),
        (["how many orders have qty under 30", "and over 50?"], "value: Number of orders [Qty over 50]"),
        (["revenue and qty by state", "just qty"], "bar: Total qty by state"),
        (["who are our top customers"], "bar: Total revenue by customer"),
        (["for my slides, total revenue by state, biggest first"], "bar: Total revenue by state"),
        (["We are moving house. Total revenue by state"], "bar: Total revenue by state"),
    ],
)
def test_how_it_is_read(questions, expected):
    assert gist(converse("orders", *questions)) == expected


FLEET = open_catalog(
    {
        "t1": pd.DataFrame(
            {
                "engine": ["Petrol", "Diesel", "Turbocharged"] * 8,
                "driver": ["Ann", "Bob", "Ann", "Ann"] * 6,
                "depth": np.linspace(150, 190, 24),
                "fuel": np.linspace(5, 90, 24),
            }
        )
    }
)


def test_a_broad_noun_that_suits_the_table_is_its_rows_and_a_note_says_so():
    plan = converse(FLEET, "number of machines by driver")
    assert "“machines” was taken as the table's rows." in [note.text for note in plan.notes]
    assert converse(FLEET, "number of women by driver").status == "declined"


def test_an_unknown_word_gets_the_nearest_column_or_label_as_its_first_choice():
    assert converse(FLEET, "average fuel by racer").choices[0] == "Average fuel by driver"
    assert converse(FLEET, "average fuel of the turbos").choices[0] == "Average fuel, for engine Turbocharged"


@pytest.mark.parametrize("word", ["passenger", "customer", "month", "make", "colour", "rank"])
def test_a_grouping_that_the_table_lacks_is_never_dropped(word):
    assert gist(converse(FLEET, f"average fuel by {word}")) != "value: Average fuel"


@pytest.mark.parametrize("text", ["hello", "thanks", "what is it", "ok then"])
def test_small_talk_is_no_question(text):
    assert gist(converse("orders", text)) in ("clarify", "declined")


def test_a_plural_that_is_counted_is_never_passed_over():
    assert "draws" in converse(FLEET, "how many draws were there").text


def test_a_label_of_two_like_columns_may_be_in_either():
    flights = frame("flights")
    reply = converse("flights", "how many flights does PHX have")
    counts = {rows("flights", "how many flights does PHX have", choice)[0][0] for choice in reply.choices}
    leaves, lands = flights.origin == "PHX", flights.destination == "PHX"
    assert counts == {leaves.sum(), lands.sum(), (leaves | lands).sum()}


def test_a_level_as_a_share_of_an_amount_is_no_mean_over_a_total():
    [(share,)] = rows("orders", *picking("orders", "unit price as a share of revenue"))
    assert share == pytest.approx(ORDERS.unit_price.sum() / ORDERS.revenue.sum())
