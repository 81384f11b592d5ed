import json
from dataclasses import replace
from typing import get_args

import pandas as pd
import pytest
from askplot.evaluations.source.build import build
from tests.support.grading import sales_file

from askplot.catalog import open_catalog
from askplot.core.chart import Chart, ChartKind
from askplot.core.errors import DataError
from askplot.core.plan import Plan
from askplot.core.samples import SAMPLES
from askplot.evaluation import Case, case_from_answer, read_cases, write_cases
from askplot.evaluation.accuracy import grade_accuracy
from askplot.evaluation.cases import SAMPLE_CASES
from askplot.pipeline import answer_plan
from askplot.styling import load_style


def test_the_sample_cases_are_what_their_own_sql_gives():
    assert read_cases(SAMPLE_CASES) == build()


def test_pandas_agrees_with_the_sql():
    truths = {case.id: case.groundtruth for case in read_cases(SAMPLE_CASES)}
    layoffs, crimes, world = (pd.read_csv(SAMPLES / f"{name}.csv") for name in ("layoffs", "crimes", "gapminder"))
    life = world.pivot(index="country", columns="year", values="lifeExp")
    expected = {
        "filtering-01": layoffs[layoffs.State == "Texas"].groupby("Industry")["Number of Workers"].sum(),
        "analysis-04": crimes.groupby("Primary Type").Arrest.mean(),
        "advanced-02": crimes.groupby("Year").size().pct_change().dropna(),
        "advanced-03": (life[2007] - life[1952]).nlargest(5),
    }
    for name, series in expected.items():
        assert dict(truths[name]["rows"]) == pytest.approx(series.to_dict())
    assert truths["single-value-01"] == layoffs["Number of Workers"].sum()


def test_both_splits_have_every_category_and_every_kind_has_a_case():
    cases = read_cases(SAMPLE_CASES)
    train, test = ({case.category for case in cases if case.split == split} for split in ("train", "test"))
    assert train == test
    assert {kind for case in cases for kind in case.chart} == set(get_args(ChartKind))


def test_a_case_file_moves_with_its_tables(tmp_path):
    (tmp_path / "old").mkdir()
    case = Case("a", "销售额?", 0, data=(str(tmp_path / "old" / "t.csv"),), history=("first",), plugins=("p-f",))
    write_cases([case], tmp_path / "old" / "cases.jsonl")
    moved = (tmp_path / "old").rename(tmp_path / "new")
    assert read_cases(moved / "cases.jsonl") == [replace(case, data=(str(moved / "t.csv"),))]


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"version": 2}, "format version 2"),
        ({"question": ""}, "no `question`"),
        ({"groundtruth": None}, "no `groundtruth`"),
        ({"catgory": "x"}, "no field 'catgory'"),
        ({"split": "dev"}, "`split` must be"),
        ({"chart": "donut"}, "not a chart kind"),
        ({"data": [3]}, "`data` must be text"),
        ({"id": "line-1"}, "used twice"),
        ({"groundtruth": []}, "empty list"),
        ({"groundtruth": [["East", 3]]}, "not a groundtruth"),
        ({"groundtruth": {"rows": [["a", 1], ["b"]]}}, "same length"),
        ({"groundtruth": {"rows": [[1, "a"]]}}, "must be a number"),
        ({"groundtruth": {"rows": [["a", 1]], "order": "up"}}, "`order` must be"),
        ({"groundtruth": {"rows": [["a", 1]], "cut": True}}, "no field 'cut'"),
    ],
)
def test_a_bad_case_is_refused_with_its_line(tmp_path, fields, message):
    good = {"question": "How many?", "groundtruth": 3}
    (path := tmp_path / "cases.jsonl").write_text(f"{json.dumps(good)}\n\n{json.dumps(good | fields)}\n")
    with pytest.raises(DataError, match=f"line 3: .*{message}"):
        read_cases(path)


@pytest.mark.parametrize(
    ("content", "message"), [(b"", "no cases"), (b"a,b\n", "not JSON"), (b"\xff\xfe", "not UTF-8")]
)
def test_a_file_that_is_not_cases_is_refused(tmp_path, content, message):
    (path := tmp_path / "cases.jsonl").write_bytes(content)
    with pytest.raises(DataError, match=message):
        read_cases(path)


GROUPED = "SELECT region, product, sum(amount) AS total FROM sales{} GROUP BY 1, 2"
BY_SHOP = "SELECT shop, sum(amount) AS total FROM sales{} GROUP BY 1"


@pytest.mark.parametrize(
    ("sql", "chart"),
    [
        *((GROUPED, Chart(kind, "region", ("total",), "product")) for kind in ("bar", "heatmap", "treemap", "sankey")),
        (GROUPED, Chart("bar", "region", ("total",), facet="product")),
        (GROUPED, Chart("table")),
        (BY_SHOP, Chart("pie", "shop", ("total",))),
        ("SELECT amount, length(shop) AS size FROM sales{}", Chart("scatter", "size", ("amount",))),
        ("SELECT region, amount FROM sales{}", Chart("box", "region", ("amount",))),
        ("SELECT amount FROM sales{}", Chart("histogram", "amount")),
        ("SELECT sum(amount) AS total FROM sales{}", Chart("value", y=("total",))),
    ],
)
def test_an_approved_answer_becomes_a_case_that_only_its_values_meet(tmp_path, sql, chart):
    catalog = open_catalog(sales_file(tmp_path))
    approved, other = (
        answer_plan(Plan(sql.format(where), chart), catalog, load_style(), "Q").to_dict()
        for where in ("", " WHERE status = 'paid'")
    )
    case = case_from_answer(approved, ["sales.csv"])
    assert [grade_accuracy(case.truths, answer)["verdict"] for answer in (approved, other)] == ["right", "wrong"]


def test_an_approved_refusal_is_a_case_and_an_explanation_is_not():
    answer = {"id": "a", "question": "Why?", "text": "Because."}
    assert not case_from_answer({**answer, "status": "declined"}).answerable
    assert case_from_answer({**answer, "status": "answer"}) is None
