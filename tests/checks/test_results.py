import numpy as np
import pytest
from tests.support.catalogs import catalog_of, notes, run

from askplot.core.errors import EmptyResultError, PlanError

ROWS = 120_000


@pytest.fixture(scope="module")
def small():
    return catalog_of(sales={"shop": ["a", "b"], "amount": [1, 2]})


@pytest.fixture(scope="module")
def columns():
    random = np.random.default_rng(1)
    return {
        "side": random.choice(["left", "right"], ROWS),
        "height": random.normal(170, 10, ROWS),
        "weight": random.exponential(70, ROWS),
    }


@pytest.fixture(scope="module")
def large(columns):
    return catalog_of(people=columns)


@pytest.mark.parametrize("wanted", ["shop", "SUM(amount)"])
def test_no_rows_is_never_an_answer(small, wanted):
    with pytest.raises(EmptyResultError, match="amount runs from 1 to 2"):
        run(small, f"SELECT {wanted} FROM sales WHERE amount > 5")


@pytest.mark.parametrize(
    ("chart", "message"),
    [
        ({"kind": "bar", "x": "shop", "y": "total"}, "doesn't return"),
        ({"kind": "bar", "x": "amount", "y": "shop"}, "needs numbers"),
        ({"kind": "value", "y": "amount"}, "one row"),
    ],
)
def test_a_chart_must_suit_its_result(small, chart, message):
    with pytest.raises(PlanError) as refusal:
        run(small, "SELECT * FROM sales", **chart)
    assert message in refusal.value.without_values


@pytest.mark.parametrize("bins", [None, 7])
def test_a_huge_histogram_counts_every_value_in_the_engine(large, columns, bins):
    result = run(large, "SELECT height FROM people", "histogram", x="height", bins=bins)
    counts = result.frame[result.plan.chart.y[0]]
    assert counts.sum() == ROWS
    assert np.average(result.frame.height, weights=counts) == pytest.approx(columns["height"].mean(), abs=0.1)
    assert len(counts) == bins or bins is None
    assert "All 120,000 values" in notes(result, "sampled")


def test_a_huge_box_plot_keeps_its_quartiles_and_extremes(large, columns):
    result = run(large, "SELECT side, weight FROM people", "box", x="side", y="weight")
    drawn = result.frame.weight[result.frame.side == "left"]
    expected = np.quantile(columns["weight"][columns["side"] == "left"], [0, 0.25, 0.5, 0.75, 1])
    assert np.quantile(drawn, [0, 0.25, 0.5, 0.75, 1]) == pytest.approx(expected, rel=1e-3)
    assert notes(result, "sampled")


def test_a_huge_scatter_is_the_same_sample_each_time(large):
    result = run(large, "SELECT height, weight FROM people", "scatter", x="height", y="weight")
    assert notes(result, "sampled") == "Shows an even sample of 40,000 of the 120,000 points."
    assert large.engine.query(result.plan.sql).equals(result.frame)


def test_a_huge_table_says_that_it_was_cut(large):
    assert notes(run(large, "SELECT * FROM people"), "truncated") == "Shows the first 10,000 of 120,000 rows."


def test_a_huge_bar_chart_goes_back_to_the_planner(large):
    with pytest.raises(PlanError, match="Aggregate"):
        run(large, "SELECT side, weight FROM people", "bar", x="side", y="weight")
