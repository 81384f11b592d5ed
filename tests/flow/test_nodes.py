"""What the nodes pass, and what comes of editing it."""

import json
import sys

import pytest
from tests.support.endpoint import KEY, Endpoint, python, submit
from tests.support.promptflow import VIZ_FLOW
from tests.support.sales import BY_REGION, totals, write_sales

from askplot import flow
from askplot.cli import main
from askplot.flow import project, sources

TEA = "SELECT Region, sum(Sales) AS total FROM sales WHERE Product = 'tea' GROUP BY 1"
needs_sandbox = pytest.mark.skipif(sys.platform != "linux", reason="confinement needs Linux")


@pytest.fixture
def plan(tmp_path):
    def run(prompt="prompt.yaml", rules=None):
        tables = flow.retrieve_tables("total sales by region", str(write_sales(tmp_path)))
        style = flow.retrieve_style(tables) | ({"rules": rules} if rules else {})
        return json.loads(json.dumps(flow.plan(tables, style, [], "", None, prompt, VIZ_FLOW), allow_nan=False))

    return run


def with_sql(planned, sql):
    planned["plan"] |= {"sql": sql, "query": None, "chart": {"kind": "bar", "x": "Region", "y": ["total"]}}
    return planned


def test_an_edited_plan_is_checked_again(plan):
    answer = flow.execute(flow.generate_code(with_sql(plan(), TEA)))
    assert totals(answer) == {"West": 101, "East": 40}
    assert any("stored as" in note["text"] for note in answer["notes"])
    assert flow.execute(flow.generate_code(with_sql(plan(), "DROP TABLE sales")))["status"] == "error"


def test_a_plan_edited_after_its_code_gets_new_code(plan):
    answer = flow.execute(with_sql(flow.generate_code(plan()), TEA))
    assert totals(answer) == {"West": 101, "East": 40} and "'Tea'" in answer["code"]


@needs_sandbox
def test_edited_code_runs_in_the_sandbox_and_is_the_code_shown(plan, tmp_path):
    coded = flow.generate_code(plan())
    code = coded["code"] + "fig.update_layout(paper_bgcolor='#123456')\n"
    answer = flow.execute({**coded, "code": code})
    assert (answer["figure"]["layout"]["paper_bgcolor"], answer["code"]) == ("#123456", code)
    assert totals(answer) == BY_REGION
    writing = flow.execute({**coded, "code": code + f"open({str(tmp_path / 'made')!r}, 'w')\n"})
    assert writing["status"] == "error" and not (tmp_path / "made").exists()
    assert "Edit the plan" in flow.execute({**coded, "code": code.replace("SELECT", "SELECT DISTINCT")})["text"]


@needs_sandbox
def test_the_planner_makes_every_model_call_and_passes_no_key(plan, monkeypatch):
    code = python("def draw(df):\n    return dict(text=f'{df.total.sum():.0f} in all')")
    with Endpoint([submit(TEA, python_task="Add up"), code, "Rank: 8"]) as server:
        for name, value in {**server.environment(), "ASKPLOT_RANK": "1"}.items():
            monkeypatch.setenv(name, value)
        planned = plan(rules=[{"sentence": "Write titles in French."}])
    answer = flow.execute(flow.generate_code(planned))
    assert (answer["text"], answer["usage"]["model_calls"]) == ("141 in all", 3)
    assert "8 of 10" in answer["notes"][-1]["text"] and KEY not in json.dumps(planned)
    assert all("Write titles in French." in server.last_message(request) for request in (0, 1))


@pytest.mark.parametrize("passed", [None, "not JSON", {"plan": {}}, {"version": 1, "question": "sales"}])
def test_an_input_that_is_not_the_earlier_output_is_named(passed):
    answer = flow.execute(flow.generate_code(passed))
    assert answer["status"] == "error" and "node's input" in answer["text"]


def test_a_reference_to_a_database_has_no_password():
    assert sources.reference("postgresql://ann:hunter2@db/shop")["places"] == ["postgresql://ann@db/shop"]


def test_the_tuned_variant_is_never_silently_the_embedded_planner(plan):
    assert "needs a model" in plan("tuned_prompt.yaml")["answer"]["text"]


def test_only_edited_copies_replace_the_packaged_plugins(tmp_path):
    main(["init", str(tmp_path)])
    assert project.project_plugins(tmp_path / "flows/viz_flow") == project.project_plugins(VIZ_FLOW) == ()
    with (tmp_path / "plugins/styling/plugin.py").open("a") as file:
        file.write("# edited\n")
    assert project.project_plugins(tmp_path / "flows/viz_flow") == (tmp_path / "plugins/styling",)
