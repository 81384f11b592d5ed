"""Questions whose arithmetic is easy to get silently wrong. The numbers are those that pandas gives."""

import numpy as np
import pandas as pd
import pytest
from tests.support.shop import LINES, YEAR, values

import askplot
from askplot import pipeline

SOURCE = pipeline.Source({"shop": LINES})
PROFITS, STATES = LINES.groupby("Product").Profit.sum(), LINES.groupby("State").Profit.sum()
BUYERS = LINES.groupby(YEAR).Customer.agg(set)


def ask(question, data=SOURCE):
    return askplot.ask(question, data, record=False)


def test_losing_the_most_is_the_lowest_profit():
    assert next(iter(values(ask("which products lose the most money?")))) == PROFITS.idxmin()


def test_an_unprofitable_state_is_one_whose_total_is_negative():
    assert values(ask("which states are unprofitable?")) == pytest.approx(STATES[STATES < 0].to_dict())


def test_an_order_is_the_sum_of_its_lines():
    orders = LINES[YEAR == 2023].groupby([LINES["Order Date"].dt.month, "Order ID"]).Sales.sum()
    found = values(ask("average order value by month in 2023"))
    assert list(found.values()) == pytest.approx(list(orders.groupby(level=0).mean()))


def test_both_ends_of_a_ranking():
    both = pd.concat([PROFITS.nlargest(2), PROFITS.nsmallest(2)])
    assert values(ask("top 2 and bottom 2 products by profit")) == pytest.approx(both.to_dict())


def test_year_to_date_is_set_against_the_same_days_a_year_earlier():
    last = LINES["Order Date"].max()
    before = LINES[(YEAR == 2022) & (LINES["Order Date"] <= last - pd.DateOffset(years=1))].Sales.sum()
    sides = ask("year to date sales vs last year").table.iloc[0, 1:]
    assert list(sides) == pytest.approx([before, LINES[YEAR == 2023].Sales.sum()])


def test_those_who_bought_in_one_year_and_not_in_another():
    lost = BUYERS[2022] - BUYERS[2023]
    assert ask("how many customers bought in 2022 but not in 2023").table.iloc[0, 0] == len(lost)
    assert set(ask("customers who bought in 2022 but not in 2023").table.Customer) == lost


@pytest.mark.parametrize("total", ["cnt", "count", "total"])
def test_a_part_is_a_share_of_the_total_whatever_that_is_called(total):
    casual, members = np.random.default_rng(3).integers([[20], [900]], [[900], [4000]], (2, 40))
    days = pd.DataFrame({"day": pd.date_range("2023-01-01", periods=40), "casual": casual, "members": members})
    days[total] = days.casual + days.members
    share = ask("what percentage of rides were casual", {"rides": days}).table.iloc[0, 0]
    assert share == pytest.approx(days.casual.sum() / days[total].sum())


@pytest.mark.parametrize("whole", ["World", "Global"])
def test_the_rate_of_the_whole_is_its_own_row(whole):
    places = ["France", "Spain", "Kenya", "Peru", "Nepal", "Europe", whole]
    rows = [(place, year, 50 + 3 * n + year % 10) for n, place in enumerate(places) for year in (2019, 2020, 2021)]
    rates = pd.DataFrame(rows, columns=["country", "year", "literacy rate"])
    assert values(ask("literacy rate by year", {"literacy": rates})) == {2019: 77, 2020: 68, 2021: 69}


def survey():
    random = np.random.default_rng(2)
    answers = pd.DataFrame({"RespondentID": range(9000, 9200), "Region": random.choice(["North", "South"], 200)})
    answers["What is the main dish?"] = random.choice(["Turkey", "Ham", "Tofu"], 200)
    for item, share in {"Apple": 0.5, "Pumpkin": 0.8, "Pecan/walnut": 0.6, "Cherry": 0.1}.items():
        answers[f"Which pies are served? Select all that apply. - {item}"] = np.where(
            random.random(200) < share, item, None
        )
    answers["Which pies are served? Select all that apply. - Other (please specify)"] = [
        *["Chess"] * 3,
        "Lime",
        "Plum",
        *[None] * 195,
    ]
    return answers


def test_every_ticked_answer_is_counted_and_write_ins_are_kept_apart():
    answers = survey()
    ticked = {name.rpartition(" - ")[2]: answers[name].count() for name in answers.columns[3:7]}
    assert values(ask("most popular pies", {"survey": answers})) == ticked
    shares = values(ask("percentage of respondents by pie", {"survey": answers}))
    assert shares == pytest.approx({name: count / 200 for name, count in ticked.items()})


def test_a_stacked_bar_has_a_bar_for_each_of_what_it_is_by():
    chart = ask("main dish by region as 100% stacked bar", {"survey": survey()}).plan["chart"]
    assert (chart["x"], chart["stack"]) == ("Region", "percent")
