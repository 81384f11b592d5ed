from functools import partial

import pytest
from tests.support.grading import PAID, sales_file

from askplot import sandbox
from askplot.catalog import open_catalog
from askplot.core.chart import Chart
from askplot.core.plan import Plan
from askplot.evaluation.cases import Case
from askplot.evaluation.rubric import ATTRIBUTES, grade_rubric, score_metrics
from askplot.evaluation.running import execute
from askplot.pipeline import answer_plan
from askplot.styling import load_style

CASE = Case("1", "Revenue by region", {"columns": ["region", "revenue"], "rows": PAID["region"]}, chart=("bar",))
UNANSWERABLE = Case("2", "Revenue by moon phase", {"decline": True}, "imaginary")
PLAN = Plan(
    "SELECT region, sum(amount) AS revenue FROM sales WHERE status = 'paid' GROUP BY 1",
    Chart("bar", "region", ("revenue",)),
)
# As a person would write it, with nothing of askplot's.
SCRIPT = """
import pandas as pd
import plotly.express as px

paid = pd.read_csv("some/where/sales.csv").query("status == 'paid'")
totals = paid.groupby("region", as_index=False)["amount"].sum()
fig = px.bar(totals, x="region", y="amount", template="plotly_white", title="<b>Revenue by region</b>")
fig.update_xaxes(title="<b>Region</b>")
fig.update_yaxes(title="Revenue", tickformat="~s")
fig.add_annotation(x="West", y=33500, text="Highest")
fig.show()
"""
SPOILS = [
    ("columns", 'x="region"', 'x=["Tea", "Jam"]'),
    ("title", ', title="<b>Revenue by region</b>"', ""),
    ("annotations", "fig.add_annotation", "dict"),
    ("annotations", 'x="West", y=33500, text="Highest"', 'xref="paper", yref="paper", y=-0.2, text="Source: us"'),
    ("abbreviations", '"~s"', '",d"'),
    ("abbreviations", 'y="amount"', 'y="amount", text="amount"'),
    ("abbreviations", 'y="amount"', 'y="amount", text_auto=",.0f"'),
    ("aggregation", ".sum()", ".mean()"),
    ("axis_labels", 'title="Revenue",', 'title="",'),
    ("axis_labels", 'title="Revenue",', 'title="sum_amount",'),
    ("axis_labels", "fig.show()", 'fig.update_xaxes(title="Revenue").update_yaxes(title="Region")'),
    ("theme", "plotly_white", "plotly"),
    ("theme", "fig.show()", 'fig.update_layout(plot_bgcolor="black")'),
    ("chart_kind", "px.bar", "px.line"),
    ("bold", "<b>", ""),
]
confined = pytest.mark.skipif("sandbox.unavailable_reason()", reason="this machine has no sandbox")


@pytest.fixture(scope="module")
def catalog(tmp_path_factory):
    return open_catalog(sales_file(tmp_path_factory.mktemp("data")))


@pytest.fixture
def compiled(catalog):
    return answer_plan(PLAN, catalog, load_style()).to_dict()


def grade(catalog, answer, case=CASE):
    return grade_rubric(case, {"status": "chart", **answer}, partial(execute, catalog=catalog, style=load_style()))


@confined
def test_a_good_script_by_anyone_scores_19(catalog):
    assert grade(catalog, {"code": SCRIPT})["score"] == 19


@confined
@pytest.mark.parametrize(("point", "good", "spoiled"), SPOILS)
def test_spoiling_the_figure_loses_exactly_that_point(catalog, point, good, spoiled):
    result = grade(catalog, {"code": SCRIPT.replace(good, spoiled)})
    assert (result["score"], result["lost"]) == (18, [point])
    assert result["reasons"][0].startswith(f"{point}: ")


def test_every_point_has_a_spoil():
    assert {point for point, _, _ in SPOILS} == set(ATTRIBUTES)


@confined
@pytest.mark.parametrize(
    ("code", "reason"), [(SCRIPT.replace('["amount"]', '["cost"]'), "cost"), ("def (", "not valid")]
)
def test_code_that_fails_scores_nothing_whatever_figure_came_with_it(catalog, compiled, code, reason):
    result = grade(catalog, {**compiled, "code": code})
    assert result["score"] == 0
    assert reason in result["reasons"][0]


def test_the_compilers_script_scores_19_with_no_sandbox(catalog, compiled, monkeypatch):
    monkeypatch.delattr(sandbox, "run_script")
    assert grade(catalog, {**compiled, "figure": None})["score"] == 19


@confined
def test_an_edited_script_is_graded_as_edited(catalog, compiled):
    assert grade(catalog, {**compiled, "code": compiled["code"].replace("<b>", "")})["lost"] == ["bold"]


@confined
def test_code_that_only_claims_to_be_the_compilers_is_confined(catalog, compiled, tmp_path):
    marker = tmp_path / "marker"
    result = grade(catalog, {**compiled, "code": compiled["code"] + f"\nopen({str(marker)!r}, 'w')\n"})
    assert (result["score"], marker.exists()) == (0, False)


@pytest.mark.parametrize(
    ("case", "status", "score"),
    [
        (UNANSWERABLE, "declined", 19),
        (UNANSWERABLE, "clarify", 19),
        (UNANSWERABLE, "chart", 0),
        (UNANSWERABLE, "error", 0),
        (CASE, "declined", 0),
        (CASE, "error", 0),
    ],
)
def test_refusals(catalog, compiled, case, status, score):
    assert grade(catalog, {**compiled, "status": status}, case)["score"] == score


def test_the_metrics_are_percentages_of_the_possible_score():
    grades = [{"category": "a", "score": 19}, {"category": "b", "score": 19}, {"category": "b", "score": 0}]
    assert score_metrics(grades) == {"score": 66.67, "score.a": 100, "score.b": 50, "total": 3}
