"""The quicker routes for large tables and repeating values give what pandas does, on each engine."""

import datetime as dt

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet
import pytest
from scipy import stats
from tests.support import servers

import askplot
from askplot.catalog import statistics
from askplot.pipeline import Source

dice, SIZE = np.random.default_rng(3), 2_402
LOANS = pd.DataFrame(
    {
        "day": [dt.date(2021, 1, 1) + dt.timedelta(int(n)) for n in dice.integers(0, 1095, SIZE)],
        "branch": dice.choice(["Dock", "Hill", "Park"], SIZE),
        "desk": dice.choice(["Front", "Back"], SIZE),
        "shelf": dice.choice(["Upper", "Lower", None], SIZE),
        "items": dice.geometric(0.25, SIZE),
    }
)
LOANS["fine"] = (LOANS["items"] // 2 + dice.integers(0, 9, SIZE) + 4 * (LOANS["branch"] == "Hill")) / 4
LOANS.loc[::13, "fine"] = np.nan
LOANS["reading"] = 1e9 + LOANS["items"] + dice.normal(size=SIZE).round(1)
LOANS = pd.concat([LOANS, LOANS[:4], LOANS[:2]], ignore_index=True)
TABLES = {
    "loans": pa.Table.from_pandas(LOANS).cast(
        pa.schema(zip(LOANS, [pa.date32(), *[pa.string()] * 3, pa.int64(), pa.float64(), pa.float64()], strict=True))
    ),
    "shops": pa.table({"id": [1]}),  # the server's set-up declares keys on these two
    "sales": pa.table({"shop_id": [1]}),
}


@pytest.fixture(scope="module", params=["file", "postgres", pytest.param("spark", marks=pytest.mark.slow)])
def source(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("loans")
    pyarrow.parquet.write_table(TABLES["loans"], folder / "loans.parquet")
    if request.param == "postgres":
        with servers.postgres_server(TABLES) as url:
            yield Source(url)
    elif request.param == "spark":
        with servers.spark_server(folder) as (session, _):
            yield Source(session)
    else:
        yield Source(folder / "loans.parquet")


def run(source, name, columns=(), group=None, **options):
    query = {
        "table": "loans",
        "measures": [{"column": each, "aggregate": "value"} for each in columns] or [{"table": "loans"}],
        "groups": [{"column": group}] * bool(group),
        "analysis": {"name": name, "options": options},
    }
    return askplot.Session(source, record=False).run({"query": query})


@pytest.mark.parametrize("column", ["items", "fine", "reading"])
def test_outliers_in_each_group(source, column):
    table = run(source, "outliers", [column], "branch").table.set_index("Branch")
    for branch, values in LOANS.groupby("branch")[column]:
        q1, q3 = values.quantile([0.25, 0.75])
        low, high = q1 - 1.5 * (q3 - q1), q3 + 1.5 * (q3 - q1)
        found = table.loc[branch, ["Lower fence", "Upper fence", "Below", "Above", "Values"]].tolist()
        assert found == pytest.approx([low, high, sum(values < low), sum(values > high), values.count()], abs=1e-5)


def test_a_quartile_between_two_repeated_values():
    rows = pd.DataFrame({"weight": [1.5] * 50 + [3.5] * 100 + [7.5] * 49 + [90.5]})
    found = askplot.ask("outliers in weight", rows, record=False).table.iloc[0]  # the quartiles are 3 and 4.5
    assert found[["Outliers", "Lower fence", "Upper fence"]].tolist() == [50, 0.75, 6.75]


def test_ranks_from_counts(source):
    answer = run(source, "correlation", ["items", "fine"], "branch", method="spearman")
    assert "RANK()" not in answer.plan["sql"] and not any("join" in note["text"] for note in answer.notes)
    table = answer.table.set_index("Branch")
    for branch, own in LOANS.dropna(subset="fine").groupby("branch"):
        truth = [stats.spearmanr(own["items"], own["fine"]).statistic, len(own)]
        assert table.loc[branch, ["Correlation", "Rows"]].tolist() == pytest.approx(truth)


def test_a_regression_far_from_zero(source):
    known = LOANS.dropna(subset="fine")
    truth = np.linalg.lstsq(np.c_[known["reading"] - 1e9, known["items"], np.ones(len(known))], known["fine"])[0]
    slopes = run(source, "regression", ["fine", "reading", "items"]).table["Slope"]
    assert slopes.tolist() == pytest.approx(truth[:2])


def test_months_from_days(source):
    table = askplot.ask("which months had unusual total fine?", source, record=False).table
    truth = LOANS.groupby(pd.to_datetime(LOANS["day"]).dt.to_period("M"))["fine"].sum()
    assert table.iloc[:, 1].tolist() == pytest.approx(truth.tolist())


def test_the_overview_pools_the_cells_of_a_shared_scan(source):
    table = run(source, "overview").table.set_index("Question")
    known = LOANS.dropna(subset="fine")
    between = (known.groupby("branch")["fine"].transform("mean") - known["fine"].mean()) ** 2
    assert table.loc["Average fine by branch", "Strength"] == pytest.approx(between.mean() / known["fine"].var(ddof=0))


def test_blanks_and_copies(source):
    text = run(source, "missing", duplicates=True).text
    assert f"{LOANS.isna().any(axis=1).sum():,} of {len(LOANS):,} rows" in text
    assert f" {LOANS.duplicated().sum()} rows are exact copies" in text
    assert run(source, "duplicates").table.iloc[0].tolist() == [6, 4, len(LOANS)]


def test_duplicates_by_their_hashes(monkeypatch):
    monkeypatch.setattr(statistics, "EXACT_CELLS", 0)
    answer = run({"loans": LOANS}, "duplicates")
    assert ("HASH" in answer.plan["sql"], answer.table.iloc[0].tolist()) == (True, [6, 4, len(LOANS)])
    assert " 6 rows are exact copies" in run({"loans": LOANS}, "missing", duplicates=True).text
