"""Headlines, changes, concentration and customers, against pandas."""

import numpy as np
import pandas as pd
import pytest

import askplot


def run(data, name, measures, groups=(), filters=(), **options):
    query = {"measures": measures, "groups": list(groups), "filters": list(filters)}
    return askplot.Session(data, record=False).run({"query": {**query, "analysis": {"name": name, "options": options}}})


def test_a_headline_has_the_period_before_and_a_year_earlier(shop, orders):
    answer = shop.ask("October 2025 sales against the month before and the same month last year")
    sales = orders.groupby("month")["Sales"].sum()[["2025-10", "2025-09", "2024-10"]].to_numpy()
    assert answer.table["Total sales"].tolist() == pytest.approx(sales)
    assert answer.table["Total sales: change since"][1:].tolist() == pytest.approx(sales[0] / sales[1:] - 1)


def test_an_incomplete_period_is_compared_like_for_like():
    days = pd.DataFrame({"day": pd.date_range("2023-01-01", "2024-03-10").repeat(2), "sales": [1.0, 2.0] * 435})
    answer = run(days, "headline", [{"column": "sales", "aggregate": "sum"}])
    assert answer.table.iloc[:, :2].to_numpy().tolist() == [
        ["1 to 10 March 2024", 30],
        ["1 to 10 February 2024", 30],
        ["1 to 10 March 2023", 30],
    ]


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("aggregate", ["sum", "mean", "distinct"])
def test_a_waterfall_adds_up_with_blanks_and_members_that_come_and_go(seed, aggregate):
    dice = np.random.default_rng(seed)
    rows = pd.DataFrame({"day": pd.date_range("2022-01-01", "2023-12-31").repeat(2)})
    rows["amount"] = dice.normal(20, 30, len(rows)).round(1)
    early, late = (
        dice.choice([*"abcdefghijklmnopqrs", None], len(rows)),
        dice.choice([*"defghijklmnopqrstu"], len(rows)),
    )
    rows["shop"] = np.where(rows["day"].dt.year == 2022, early, late)
    year = {"column": "day", "period": "year", "values": [2023]}
    answer = run(rows, "change", [{"column": "amount", "aggregate": aggregate}], [{"column": "shop"}], [year])
    truth = rows.groupby(rows["day"].dt.year)["amount"].agg({"distinct": "nunique"}.get(aggregate, aggregate))
    for start, *steps, end in (answer.table["Change"], answer.figure.data[0].x):
        assert (start, start + sum(steps), end) == pytest.approx((truth[2022], truth[2023], truth[2023]))


def test_a_shift_of_mix_is_told_from_a_change_of_rate():
    """Both prices stay as they were, and the average rises only since more of the dear one is sold."""
    sold = [(year, kind) for year, dear in ((2022, 2), (2023, 8)) for kind in ["dear"] * dear + ["cheap"] * (10 - dear)]
    days = [pd.Timestamp(year, 1, 1) + pd.Timedelta(days=n % 10 * 364 // 9) for n, (year, _) in enumerate(sold)]
    rows = pd.DataFrame(
        {"day": days, "kind": [k for _, k in sold], "price": [10 + 10 * (k == "dear") for _, k in sold]}
    )
    year = {"column": "day", "period": "year", "values": [2023]}
    table = run(rows, "change", [{"column": "price", "aggregate": "mean"}], [{"column": "kind"}], [year]).table
    assert (table["Mix effect"].sum(), table["Rate effect"].sum()) == pytest.approx((6, 0))


def test_with_no_column_named_the_planted_one_is_found():
    dice = np.random.default_rng(3)
    rows = pd.DataFrame({"day": pd.date_range("2024-01-01", "2024-02-29").repeat(30)})
    rows = rows.assign(**{name: dice.choice([*"abcd"], len(rows)) for name in ("colour", "depot", "size")})
    rows["sales"] = dice.uniform(9, 11, len(rows)) * np.where(
        (rows["depot"] == "c") & (rows["day"] > "2024-01-31"), 0.4, 1
    )
    answer = askplot.ask("why did sales fall in February 2024?", rows, record=False)
    assert answer.table["Depot"][1] == "c"


def test_a_follow_up_keeps_the_analysis_and_the_edits_of_its_chart(shop, orders):
    shop.ask("which categories account for the change in sales from 2024 to 2025?")
    shop.ask("hide the gridlines")
    answer = shop.ask("only West")
    sales = orders[orders["Region"] == "West"].pivot_table("Sales", "Category", "year", "sum")
    assert answer.table.set_index("Category")["Change"][1:-1].to_dict() == pytest.approx(
        dict(sales[2025] - sales[2024])
    )
    assert (answer.plan["chart"]["kind"], answer.plan["chart"]["hidden"]) == ("waterfall", ["gridlines"])
    assert shop.run(answer.plan).to_dict()["figure"] == answer.to_dict()["figure"]


def test_concentration_counts_every_member_though_it_draws_fewer(shop, orders):
    shares = orders.groupby("Customer ID")["Sales"].sum().sort_values(ascending=False).cumsum() / orders["Sales"].sum()
    answer = shop.ask("how many customers make up 70% of sales?")
    assert answer.text.startswith(f"It takes {(shares < 0.7).sum() + 1} of the {len(shares)} customers")
    assert len(answer.table) < len(shares)
    assert f"{shares.iloc[36]:.1%}" in shop.ask("what share of sales comes from the top 37 customers?").text


def test_new_returning_and_lost(shop, orders):
    table = shop.ask("new, returning and lost customers by year").table
    years = orders.groupby("year")["Customer ID"].agg(set)
    earlier = years[2023] | years[2024]
    truth = [len(years[2025] - earlier), len(years[2025] & earlier), len(years[2024] - years[2025])]
    assert table[["New", "Returning", "Lost"]].iloc[-1].tolist() == truth


def test_the_repeat_rate_counts_orders_and_not_their_lines(shop, orders):
    answer = shop.ask("what percent of customers ordered more than once?")
    assert answer.table["Repeat rate"][0] == pytest.approx(
        (orders.groupby("Customer ID")["Order ID"].nunique() > 1).mean()
    )


def test_cohorts(shop, orders):
    years = orders.groupby("year")["Customer ID"].agg(set)
    cohort = years[2024] - years[2023]
    share = len(cohort & years[2025]) / len(cohort)
    one = shop.ask("of the customers who first ordered in 2024, how many came back in 2025?").table
    grid = shop.ask("yearly cohort retention").table.set_index(["Cohort", "Since"])["Retention"]
    assert (one.iloc[0, 0], grid[pd.Timestamp("2024"), 1]) == pytest.approx((share, share))


def test_quality():
    days = pd.to_datetime([f"2024-01-{day:02}" for day in (1, 2, 3, 3, 6, 7, 8, 10, 11, 12)])
    rows = pd.DataFrame({"day": days, "level": [1, 2, 3, 3, 4, 5, 6, 7, 40, None], "note": [*"abcc", *[None] * 6]})
    session = askplot.Session(rows, record=False)
    assert session.ask("missing values per column").table.iloc[:, :2].to_numpy().tolist() == [["note", 6], ["level", 1]]
    assert session.ask("are there duplicate rows?").table["Duplicate rows"][0] == 1
    assert session.ask("any gaps in the dates?").table["Length"].tolist() == [2, 1]
    fences = session.ask("outliers in level").table.iloc[0]  # the quartiles are 3 and 6
    assert fences[["Outliers", "Lower fence", "Upper fence"]].tolist() == [1, -1.5, 10.5]


@pytest.mark.parametrize(
    ("name", "options", "words"),
    [("magic", {}, 'There is no "magic"'), ("concentration", {"topp": 3}, "topp"), ("concentration", {}, "one group")],
)
def test_a_bad_analysis_names_the_fault(source, name, options, words):
    answer = run(source, name, [{"column": "Sales"}], **options)
    assert (answer.status, words in answer.text) == ("error", True)
