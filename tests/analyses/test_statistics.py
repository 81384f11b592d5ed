"""Each statistic against SciPy's or statsmodels' own, which work from the rows, and noise against the verdicts."""

from itertools import combinations

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from scipy import stats
from statsmodels.stats.proportion import proportion_confint
from statsmodels.tsa.seasonal import seasonal_decompose

import askplot
from askplot.analyses.forecast import foresee, smoothed
from askplot.analyses.overview import findings
from askplot.analyses.unusual import against_expected
from askplot.pipeline import Source

dice = np.random.default_rng(5)
PLANTS = pd.DataFrame({"soil": dice.choice(["clay", "loam", "sand"], 120), "water": dice.integers(1, 20, 120)})
PLANTS["light"] = dice.normal(50, 9, 120).round(1)
PLANTS["height"] = (PLANTS["water"] * 0.4 + 2 * (PLANTS["soil"] == "loam") + dice.normal(20, 4, 120)).round(1)
PLANTS["flowered"] = dice.random(120) < 0.4
PLANTS.loc[::11, "light"] = np.nan
HEIGHTS = dict(list(PLANTS.groupby("soil")["height"]))
SOURCE = Source(PLANTS)


def ask(question, data=SOURCE):
    return askplot.ask(question, data, record=False)


def months(values):
    return pd.DataFrame({"period": pd.date_range("2018-01-01", periods=len(values), freq="MS"), "value": values})


@pytest.mark.parametrize(
    ("question", "reference"),
    [
        ("t-test of height, clay vs loam", lambda: stats.ttest_ind(HEIGHTS["clay"], HEIGHTS["loam"], equal_var=False)),
        ("Student's t-test of height for clay and sand", lambda: stats.ttest_ind(HEIGHTS["clay"], HEIGHTS["sand"])),
        ("does height differ significantly by soil?", lambda: stats.f_oneway(*HEIGHTS.values())),
        ("is mean height significantly different from 24?", lambda: stats.ttest_1samp(PLANTS["height"], 24)),
        ("paired t-test of height and water", lambda: stats.ttest_rel(PLANTS["height"], PLANTS["water"])),
        ("Kruskal-Wallis test of height by soil", lambda: stats.kruskal(*HEIGHTS.values())),
        ("chi-square of soil and flowered", lambda: stats.chi2_contingency(pd.crosstab(PLANTS.soil, PLANTS.flowered))),
        (
            "is the flowered rate significantly different by soil?",
            lambda: stats.chi2_contingency(pd.crosstab(PLANTS.soil, PLANTS.flowered)),
        ),
        ("Spearman correlation of light and water", lambda: stats.spearmanr(PLANTS.dropna()[["light", "water"]])),
        ("is the correlation of water and height significant?", lambda: stats.pearsonr(PLANTS.water, PLANTS.height)),
        ("regress height on water", lambda: stats.linregress(PLANTS.water, PLANTS.height)),
    ],
)
def test_p_values(question, reference):
    assert f"p = {reference().pvalue:.3g}" in ask(question).text


def test_intervals():
    mean = ask("90% confidence interval for the mean height").table.iloc[0]
    truth = stats.t.interval(0.9, 119, PLANTS["height"].mean(), stats.sem(PLANTS["height"]))
    assert (mean["Low"], mean["High"]) == pytest.approx(truth)
    rate = ask("confidence interval for the flowered rate").table.iloc[0]
    assert (rate["Low"], rate["High"]) == pytest.approx(
        proportion_confint(PLANTS["flowered"].sum(), 120, method="wilson")
    )


@pytest.mark.parametrize("method", ["pearson", "spearman"])
def test_a_matrix_uses_the_rows_that_each_pair_has(method):
    table = ask(f"{method} correlation matrix").table.set_index(["Column", "With"])["Correlation"]
    assert table.to_dict() == pytest.approx(PLANTS[["water", "light", "height"]].corr(method).stack().to_dict())


def test_a_regression_on_several_columns():
    table = ask("predict height from water and light with a linear regression").table.set_index("Column")
    known = PLANTS.dropna()
    fit = sm.OLS(known["height"], sm.add_constant(known[["water", "light"]])).fit()
    truth = pd.concat([fit.params, fit.conf_int(), fit.pvalues], axis=1).iloc[1:]
    assert table.to_numpy() == pytest.approx(truth.to_numpy())


def test_compound_growth():
    """A thousand that grows by a tenth each year."""
    rows = pd.DataFrame({"year": range(2015, 2020), "revenue": [1000, 900, 1500, 1200, 1464.1]})
    assert "compound rate of 10% a year" in ask("CAGR of revenue", rows).text


def test_seasonal_indices_are_those_of_classical_decomposition(shop, orders):
    sales = orders.set_index("Order Date")["Sales"].resample("MS").sum()
    truth = 100 * seasonal_decompose(sales, "multiplicative").seasonal[:12]
    assert shop.ask("is there seasonality in sales?").table["Seasonal index"].tolist() == pytest.approx(list(truth))


def test_a_planted_spike_is_unusual_and_noise_seldom_is():
    def flagged(values):
        table, _ = against_expected(months(values), "MS", False, 12, "y")
        return list(np.flatnonzero(table["Unusual"]))

    noises = [np.random.default_rng(seed).normal(100, 5, 48) for seed in range(30)]
    assert sum(bool(flagged(noise)) for noise in noises) <= 4
    assert flagged(noises[0] + 90 * (np.arange(48) == 30)) == [30]


def test_a_forecast_is_the_same_whatever_order_its_sums_were_added_in():
    values = pd.Series(np.random.default_rng(0).normal(9_000, 900, 36).round(2))
    nudged = np.nextafter(values, np.where(values.index % 3, np.inf, 0))
    assert smoothed(nudged, 12, 6) == pytest.approx(smoothed(values, 12, 6), rel=1e-12)


def test_a_forecast_follows_a_known_series_and_needs_a_history():
    truth = 100 + np.arange(66) + 20 * np.sin(np.arange(66) * np.pi / 6)
    table, facts = foresee(months(truth[:60] + dice.normal(0, 1, 60)), "MS", False, 12, 6, "y")
    assert facts["model_error"] < facts["naive_error"]
    assert table["Forecast"].dropna().tolist() == pytest.approx(truth[60:], rel=0.03)
    short = ask("forecast sales for the next 3 months", months(truth[:14]).rename(columns={"value": "sales"}))
    assert (short.status, "too short" in short.text) == ("declined", True)


def test_the_overview_seldom_finds_anything_in_noise():
    def found(seed):
        dice = np.random.default_rng(seed)
        rows = pd.DataFrame(dice.normal(size=(150, 4)))
        pairs = {f"r{a}_{b}": rows[a].corr(rows[b]) for a, b in combinations(range(4), 2)}
        parts = [{"part": -1, **pairs, **{"n" + name[1:]: 150 for name in pairs}}]
        for part in range(3):
            for member, own in rows.groupby(dice.integers(0, 4, 150)):
                moments = {"n": own.count(), "mean": own.mean(), "sd": own.std()}
                parts.append(
                    {"part": part, f"label{part}": member} | {f"{k}{a}": v[a] for k, v in moments.items() for a in rows}
                )
        df = pd.DataFrame(parts).assign(**{f"trend{a}": np.nan for a in rows})
        return len(findings(df, list("wxyz"), list("abc"), "", 1)[0])

    assert sum(found(seed) > 0 for seed in range(40)) <= 5


def test_the_overview_finds_what_was_planted_and_can_be_followed_up():
    answer = ask("what's interesting in this data?")
    assert "correlation" in answer.text and "light" not in answer.text.lower()
    assert {ask(question).status for question in answer.choices} == {"chart"}
