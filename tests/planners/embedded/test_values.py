"""The numbers are those that pandas gives."""

from datetime import date

import pytest
from tests.support.company import converse, frame, picking, rows

from askplot.query import calendar

ORDERS, STAFF, TEAMS, NATIONS = map(frame, ("orders", "staff", "teams", "nations"))
COUNTRIES = NATIONS[NATIONS.country != "World"]
YEAR, MONTH = ORDERS.order_date.dt.year, ORDERS.order_date.dt.month
STAFFED = STAFF.merge(TEAMS)
BY_STATE = ORDERS.groupby("state").revenue.sum()
BY_YEAR = ORDERS.groupby(YEAR).revenue.sum()


@pytest.mark.parametrize(
    ("source", "question", "expected"),
    [
        ("orders", "how many orders", len(ORDERS)),
        ("orders", "how many different customers", ORDERS.customer.nunique()),
        ("orders", "median revnue", ORDERS.revenue.median()),
        ("orders", "90th percentile of revenue", ORDERS.revenue.quantile(0.9)),
        (
            "orders",
            "total revenue outside Texas since March 2022",
            ORDERS[(ORDERS.state != "Texas") & (ORDERS.order_date >= "2022-03-01")].revenue.sum(),
        ),
        ("orders", "how many orders with qty over 55 or under 5", ((ORDERS.qty > 55) | (ORDERS.qty < 5)).sum()),
        ("orders", "how many orders have a coupon other than VIP20", (ORDERS.coupon.dropna() != "VIP20").sum()),
        ("orders", "what percent of orders in Utah were returned", ORDERS[ORDERS.state == "Utah"].returned.mean()),
        (
            "orders",
            "what share of revenue is from Texas",
            ORDERS[ORDERS.state == "Texas"].revenue.sum() / ORDERS.revenue.sum(),
        ),
        ("orders", "how much more revenue in 2022 than in 2021", BY_YEAR[2022] - BY_YEAR[2021]),
        ("orders", "percent change in revenue from 2021 to 2022", BY_YEAR[2022] / BY_YEAR[2021] - 1),
        ("orders", "correlation coefficient of qty and revenue", ORDERS.qty.corr(ORDERS.revenue)),
        ("orders", "average daily revenue", ORDERS.groupby(ORDERS.order_date.dt.date).revenue.sum().mean()),
        ("orders", "ratio of Ohio to Utah revenue", BY_STATE["Ohio"] / BY_STATE["Utah"]),
        ("orders", "Ohio minus Utah revenue", BY_STATE["Ohio"] - BY_STATE["Utah"]),
        ("orders", "how many orders had revenue above average", (ORDERS.revenue > ORDERS.revenue.mean()).sum()),
        ("firm", "how many women are older than 40", ((STAFF.Gender == "F") & (STAFF.Age > 40)).sum()),
        ("firm", "how many teams have more than 18 staff", (STAFF.team_id.value_counts() > 18).sum()),
        (
            "firm",
            "total budget where there are staff older than 20",
            TEAMS[TEAMS.team_id.isin(STAFF.team_id)].budget.sum(),
        ),
        ("nations", "total population", COUNTRIES[COUNTRIES.year == 2020].population.sum()),
        ("nations", "total patents in 2019", COUNTRIES[COUNTRIES.year == 2019].patents.sum()),
    ],
)
def test_one_number(source, question, expected):
    assert [row[0] for row in rows(source, question)] == [pytest.approx(expected)]


@pytest.mark.parametrize(
    ("source", "question", "expected"),
    [
        ("orders", "revenue by region", ORDERS.groupby("region").revenue.sum()),
        ("orders", "unit price by product", ORDERS.groupby("product").unit_price.mean()),
        ("orders", "share of orders by state", ORDERS.state.value_counts(normalize=True)),
        ("orders", "return rate by region", ORDERS.groupby("region").returned.mean()),
        ("orders", "orders by day of the week", ORDERS.order_date.dt.day_name().value_counts()),
        ("orders", "cumulative revenue by year", BY_YEAR.cumsum()),
        ("orders", "bottom 2 customers by qty", ORDERS.groupby("customer").qty.sum().nsmallest(2)),
        ("firm", "average salary by team", STAFFED.groupby("team_name").AnnualSalary.mean()),
        ("firm", "number of different teams by gender", STAFFED.groupby("Gender").team_id.nunique()),
        ("nations", "patents by country", COUNTRIES.groupby("country").patents.sum()),
        (
            "nations",
            "annual % growth in Italy's patents since 2018",
            COUNTRIES[COUNTRIES.country == "Italy"].set_index("year").patents.pct_change().loc[2018:],
        ),
    ],
)
def test_one_number_for_each_group(source, question, expected):
    assert dict(rows(source, question)) == pytest.approx(expected.to_dict())


def test_a_rolling_mean_uses_the_days_before_the_first_shown():
    expected = frame("daily").steps.rolling(7).mean().iloc[31:59]
    assert [value for _, value in rows("daily", "7-day rolling average of steps in February 2022")] == pytest.approx(
        list(expected)
    )


def test_the_top_of_each_group():
    totals = ORDERS.groupby(["region", "product"]).revenue.sum()
    best = {(product, region) for region, product in totals.groupby("region").idxmax()}
    assert {row[:2] for row in rows("orders", *picking("orders", "top product in each region by revenue"))} == best


def test_last_month_is_the_calendar_month_where_the_data_reaches_it(monkeypatch):
    monkeypatch.setattr(calendar, "today", lambda: date(2022, 7, 10))
    assert rows("orders", "revenue last month") == [
        (pytest.approx(ORDERS[(YEAR == 2022) & (MONTH == 6)].revenue.sum()),)
    ]


def test_last_month_in_old_data_says_which_month_it_took():
    notes = [note.text for note in converse("orders", "revenue last month").notes]
    assert any("December 2022, because the data ends" in text for text in notes)


@pytest.mark.parametrize(
    ("question", "said"), [("orders by region", "Counted the rows"), ("qty by region", "Added up qty")]
)
def test_the_answer_says_whether_it_counted_or_summed(question, said):
    assert [note.text[: len(said)] for note in converse("orders", question).notes if note.kind == "computed"] == [said]
