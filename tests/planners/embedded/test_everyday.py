"""Everyday wording on tables as publishers and apps shape them. The numbers are those that pandas gives."""

import pandas as pd
import pytest
from tests.support.company import converse, frame, gist, picking, rows

import askplot

ORDERS, TILL, CRASHES, POWER, TRADE, CASES = map(frame, ("orders", "till", "crashes", "power", "trade", "cases"))
STATEMENT, WEATHER, RUNNERS, PARKS, VISITS = map(frame, ("statement", "weather", "runners", "parks", "visits"))
SPENT = STATEMENT[STATEMENT.amount < 0]
PERU = CASES[CASES.country == "Peru"].set_index("year").reported


@pytest.mark.parametrize(
    ("source", "question", "expected"),
    [
        ("till", "total revenue", (TILL.price * TILL.qty).sum()),
        ("till", "average qty per receipt", TILL.groupby("receipt_id").qty.sum().mean()),
        ("power", "median coal minus gas", (POWER.coal - POWER.gas).median()),
        ("power", "in how many years did coal beat gas", (POWER.coal > POWER.gas).sum()),
        ("power", "how many years had more coal than gas", (POWER.coal > POWER.gas).sum()),
        ("crashes", "how many crashes had no injuries", (CRASHES.injured == 0).sum()),
        ("crashes", "how many crashes were uninsured", (CRASHES.insured == "no").sum()),
        ("crashes", "how many crashes in 98103", (CRASHES.zip == 98103).sum()),
        ("cases", "how many in Peru in 2020", PERU[2020]),
        ("cases", "by how many did Peru rise from 2015 to 2020", PERU[2020] - PERU[2015]),
        ("parks", "total area", PARKS.groupby("country").area.first().sum()),
        ("turnout", "average turnout", frame("turnout").turnout_pct.mean()),
        ("statement", "how much did I spend on food", -SPENT[SPENT.category == "Food"].amount.sum()),
        ("weather", "temp max in Oslo on 2/20/2023", WEATHER.temp_max[50]),
        (
            "trade",
            "exports of Peru in 2015",
            TRADE.set_index(["country", "indicator", "year"]).value["Peru", "Exports", 2015],
        ),
        (
            "orders",
            "revenue in the first quarter of 2022",
            ORDERS[ORDERS.order_date.dt.to_period("Q") == "2022Q1"].revenue.sum(),
        ),
    ],
)
def test_one_number(source, question, expected):
    assert [row[0] for row in rows(source, question)] == [pytest.approx(expected)]


def test_each_item_of_a_list_is_counted_once_for_each_row_that_has_it():
    items = VISITS.services.str.split(";").explode().str.strip()
    assert dict(rows("visits", "visits by service")) == items.value_counts().to_dict()


def test_like_columns_are_ranked_as_if_they_were_labels():
    latest = POWER.set_index("year").loc[2020]
    assert rows("power", *picking("power", "top 2 fuels in 2020")) == list(latest.nlargest(2).items())


@pytest.mark.parametrize(
    ("source", "turns", "expected"),
    [
        ("power", ["top 3 years by coal", "now by gas"], "bar: Top 3 years by gas"),
        ("crashes", ["who had the most crashes"], "bar: Number of crashes by driver"),
        ("orders", ["revenue for laptops, desks etc"], "bar: Total revenue by product [Product Laptop or Desk]"),
        ("weather", ["temp max in Oslo on 2/3/2023"], "clarify"),
        ("parks", ["how many parks by year"], "clarify"),
        ("ledger", ["spending by payee"], "clarify"),
    ],
)
def test_how_it_is_read(source, turns, expected):
    assert gist(converse(source, *turns)) == expected


OUTBREAK, LINES, INTAKE, DAILY, NATIONS = map(frame, ("outbreak", "lines", "intake", "daily", "nations"))
MAY = ORDERS[ORDERS.order_date.dt.to_period("M") == "2021-05"]
OHIO = ORDERS[ORDERS.state == "Ohio"]


@pytest.mark.parametrize(
    ("source", "question", "expected"),
    [
        ("orders", "total revenue in May 2021", MAY.revenue.sum()),
        ("orders", "what share of orders have a unit price above 50", (ORDERS.unit_price > 50).mean()),
        ("orders", "how many orders used a coupon", ORDERS.coupon.notna().sum()),
        ("orders", "Ohio's revenue share", OHIO.revenue.sum() / ORDERS.revenue.sum()),
        (
            "orders",
            "what share of Ohio's revenue is from desks",
            OHIO[OHIO["product"] == "Desk"].revenue.sum() / OHIO.revenue.sum(),
        ),
        ("orders", "gap between the highest and lowest revenue", ORDERS.revenue.max() - ORDERS.revenue.min()),
        ("outbreak", "total cases", OUTBREAK.groupby("city").cases.last().sum()),
        ("lines", "sum of order total", LINES.groupby("order_id").order_total.first().sum()),
        ("intake", "women as a share of the total", INTAKE.women.sum() / INTAKE.Total.sum()),
        ("daily", "what percent of days had over 9000 steps", (DAILY.steps > 9000).mean()),
        ("census", "population of Oak in 2010", 230),
    ],
)
def test_a_part_is_divided_by_its_own_whole_and_nothing_is_counted_twice(source, question, expected):
    assert [row[0] for row in rows(source, question)] == [pytest.approx(expected)]


def test_a_share_of_an_unnamed_whole_is_the_first_choice_at_least():
    (row,) = rows("intake", *picking("intake", "what share are women"))
    assert row[0] == pytest.approx(INTAKE.women.sum() / INTAKE.Total.sum())


def test_a_running_total_by_month_is_its_value_at_the_end_of_each():
    daily = OUTBREAK.groupby("date").cases.sum()
    ends = daily.groupby(pd.to_datetime(daily.index).month).last()
    assert [row[-1] for row in rows("outbreak", "cases by month")] == list(ends)


def test_rows_with_an_id_are_counted_even_where_each_day_has_one():
    orders = pd.DataFrame({"order_id": range(59), "date": pd.date_range("2023-01-01", periods=59), "amount": range(59)})
    assert list(askplot.ask("orders by month", {"orders": orders}, record=False).table.iloc[:, -1]) == [31, 28]


def test_a_unit_that_the_data_doesnt_state_is_owned_up_to():
    notes = [note.text for note in converse("rides", "median depth in km").notes]
    assert "The data doesn't say that it is in “km”, and nothing was converted." in notes


def test_month_by_month_is_kept_before_a_year():
    assert len(rows("orders", "orders month by month in 2021")) == 12


def test_a_real_word_is_not_respelled_into_one_that_asks_for_nothing():
    assert "evacuated" in converse("orders", "how many orders were evacuated").text


def test_a_follow_up_to_a_refusal_is_not_answered_as_a_whole_question():
    assert gist(converse("orders", "rainfall by region", "what about 2021")) in ("clarify", "declined")


@pytest.mark.parametrize(
    ("questions", "expected"),
    [
        (["revenue by region", "qty instead of revenue"], "bar: Total qty by region"),
        (["revenue by region", "stack the products"], "bar: Total revenue by region and product"),
        (["qty vs revenue", "put unit price on x"], "scatter: Qty against unit price"),
    ],
)
def test_short_commands(questions, expected):
    assert gist(converse("orders", *questions)) == expected


RIDES, DEATHS = frame("rides"), frame("deaths").set_index(["cause", "year"]).died


@pytest.mark.parametrize(
    ("source", "question", "expected"),
    [
        ("rides", "average price, leaving out the $0 ones", RIDES.price[RIDES.price > 0].mean()),
        ("rides", "how many rides went for $0", (RIDES.price == 0).sum()),
        ("deaths", "how many died in 2015", DEATHS["All causes", 2015]),
        ("deaths", "what share of deaths in 2015 were cancer", DEATHS["Cancer", 2015] / DEATHS["All causes", 2015]),
    ],
)
def test_exclusions_durations_and_published_totals(source, question, expected):
    assert [row[0] for row in rows(source, question)] == [pytest.approx(expected)]


def test_the_first_crossing_is_the_earliest_row_that_meets_it():
    [(day,)] = rows("daily", "when did steps first go above 14000")
    assert str(day)[:10] == str(DAILY.date[DAILY.steps > 14000].min())


def test_an_amount_in_millions_may_end_in_a_small_m():
    latest = NATIONS[(NATIONS.year == 2020) & (NATIONS.country != "World")]
    found = rows("nations", "how many countries had a population over $45m in 2020")
    assert found == [((latest.population > 45e6).sum(),)]


def test_an_average_of_text_is_refused_and_not_taken_of_another_column():
    assert gist(converse("runners", "average name")) != "value: Average age"
    assert gist(converse("flights", "average origin by destination")) in ("clarify", "declined")


def test_a_limit_applies_within_each_group_named_by_per():
    totals = ORDERS.groupby(["region", "product"]).revenue.sum()
    best = totals.groupby("region", group_keys=False).nlargest(2)
    assert sorted(
        row[-1] for row in rows("orders", *picking("orders", "top 2 products per region by revenue"))
    ) == pytest.approx(sorted(best))


def test_a_column_stays_a_breakdown_beside_a_label_that_is_left_out():
    assert len(rows("orders", "average qty by state excluding Ohio")) == 2


def test_a_typed_amount_is_compared_in_the_scale_of_the_header():
    firms = pd.DataFrame({"firm": list("abcd"), "turnover (£000)": [900, 48_000, 51_000, 72_000]})
    assert askplot.ask("how many firms have a turnover over 50 million", firms, record=False).table.iloc[0, 0] == 2


def test_shares_of_the_top_of_each_group_are_one_valid_query():
    assert len(rows("orders", *picking("orders", "share of revenue for the top 2 products in each region"))) == 8


def test_a_refusal_on_an_empty_table_says_that_it_is_empty():
    assert "no rows" in askplot.ask("sales by weekday", pd.DataFrame({"day": [], "sales": []}), record=False).text


@pytest.mark.parametrize(
    ("source", "questions"),
    [
        ("orders", ["max order date by region and product in descending order"]),
        ("orders", ["average date revenue"]),
        ("weather", ["how many over time"]),
        ("daily", ["year on year growth in steps by weekday"]),
        ("orders", ["revenue by region", "average qty by product, not region"]),
        ("parks", ["histogram of daily volume", "country over time"]),
    ],
)
def test_an_odd_reading_is_refused_or_runs(source, questions):
    outcome = converse(source, *questions)
    assert gist(outcome) in ("declined", "clarify") or rows(source, *questions)


@pytest.mark.parametrize(
    ("source", "question", "expected"),
    [
        ("crashes", "how many crashes had injuries", (CRASHES.injured > 0).sum()),
        ("weather", "lowest temperature in Oslo", WEATHER[WEATHER.city == "Oslo"].temp_min.min()),
        ("orders", "qty in an average month", ORDERS.groupby(ORDERS.order_date.dt.to_period("M")).qty.sum().mean()),
        ("rides", "median ride length in minutes", (RIDES.ended_at - RIDES.started_at).dt.seconds.median() / 60),
        ("rides", "average price excluding zeros and blanks", RIDES.price[RIDES.price > 0].mean()),
        ("orders", "median revenue per qty", (ORDERS.revenue / ORDERS.qty).median()),
    ],
)
def test_a_number_is_given_or_is_the_first_choice(source, question, expected):
    assert rows(source, *picking(source, question)) == [(pytest.approx(expected),)]


@pytest.mark.parametrize(
    ("source", "turns", "expected"),
    [
        ("power", ["coal from 2015 on"], "line: Coal by year [Since 2015]"),
        ("power", ["coal by year", "only from 2015"], "line: Coal by year [Since 2015]"),
        ("power", ["coal vs gas since 2015"], "line: Coal and gas by year [Since 2015]"),
        ("orders", ["revenue by month across all years"], "bar: Total revenue by month"),
        (
            "orders",
            ["monthly revenue in Ohio", "add Utah"],
            "line: Total revenue by month and state [State Ohio or Utah]",
        ),
        ("orders", ["revenue by region in Ohio", "all states"], "bar: Total revenue by region"),
        ("orders", ["orders by region", "show the average qty rather than the count"], "bar: Average qty by region"),
        ("firm", ["number of teams by gender"], "bar: Number of teams by gender"),
    ],
)
def test_a_chart_is_drawn_or_is_the_first_choice(source, turns, expected):
    assert gist(converse(source, *picking(source, *turns))) == expected


@pytest.mark.parametrize(
    ("source", "question"),
    [
        ("runners", "average hours"),
        ("turnout", "trading volume in 2020"),
        ("nations", "Spain's share of world patents in 2020"),
        ("podium", "how many medals did Elm win"),
    ],
)
def test_what_it_cant_read_is_not_guessed_at(source, question):
    assert gist(converse(source, question)) in ("clarify", "declined")
