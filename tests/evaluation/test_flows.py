"""The commands of docs/evaluation.md and docs/optimizing.md, through the real `pf`."""

import json
import math
from pathlib import Path

import pytest
from tests.support.endpoint import KEY, Endpoint, failure
from tests.support.grading import fiscal_model, prompt_of, revenue_plan, sales_cases, sales_file, spoiled_plugin
from tests.support.promptflow import ROOT, flow_test, pf, pf_environment

from askplot.evaluation import Case, nodes, read_cases, write_cases
from askplot.evaluation.cases import SAMPLE_CASES
from askplot.evaluation.examiner import Examiner
from askplot.evaluation.rubric import ATTRIBUTES
from askplot.evaluation.scorecard import metrics
from askplot.planners.kernel.prompt import Prompt

EXAMPLE = ROOT / "evaluations" / "example"


def batch(name, *options, env=None):
    pf("run", "create", "--file", "evaluations/run.yml", "--name", name, *options, env=env)


def scored(run_file, batch_name, *options):
    name = f"{batch_name}_{run_file}"
    pf("run", "create", "--file", f"evaluations/{run_file}.yml", "--run", batch_name, "--name", name, *options)
    return json.loads(Path(pf_environment()["HOME"], ".promptflow", ".runs", name, "metrics.json").read_text())


@pytest.mark.slow
def test_with_no_key_the_flows_give_the_figures_of_askplot_eval():
    batch("base")
    expected = metrics(list(map(Examiner().examine, cases := read_cases(SAMPLE_CASES))))
    assert scored("eval_run", "base") == expected["rubric"]
    assert scored("accuracy_run", "base") == expected["accuracy"]
    assert expected["accuracy"]["total"] == len(cases)
    assert expected["accuracy"]["accuracy"] > 50


@pytest.mark.slow
def test_the_commands_without_run_files_and_the_judge_on_azure(tmp_path):
    total = {"rows": [["East", 19000], ["West", 123500]]}
    write_cases([Case("a", "total amount by region", total, data=(str(sales_file(tmp_path)),))], tmp_path / "c.jsonl")
    data = ("--data", tmp_path / "c.jsonl")
    asked = ("question=${data.question}", "data=${data.data}", "chat_history=${data.history}")
    pf("run", "create", "--flow", "flows/viz_flow", *data, "--name", "plain", "--column-mapping", *asked)
    graded = ["groundtruth=${data.groundtruth}", "prediction=${run.outputs.text}"]
    graded += [f"{name}=${{run.outputs.{name}}}" for name in ("status", "figure", "table")]
    flow = ("--flow", "evaluations/eval_flow_accuracy")
    pf("run", "create", *flow, *data, "--run", "plain", "--name", "graded", "--column-mapping", *graded)
    outputs = Path(pf_environment()["HOME"], ".promptflow", ".runs", "graded", "outputs.jsonl")
    assert json.loads(outputs.read_text())["reasons"] == ["The answer matches the truth."]

    with Endpoint([json.dumps(dict.fromkeys(ATTRIBUTES, 1))], deployment="critic") as server:
        secrets = (f"api_key={KEY}", f"api_base={server.url}")
        pf("connection", "create", "--file", "connections/azure_openai.yaml", "--set", *secrets)
        azure = ("--connections", "judge.connection=askplot_azure", "judge.deployment_name=critic")
        assert scored("judge_run", "plain", *data, *azure)["score"] == 100


@pytest.mark.slow
def test_a_spoiled_plugin_description_lowers_the_score(tmp_path):
    data, scores = ("--data", EXAMPLE / "cases.jsonl"), []
    with Endpoint(fiscal_model) as server:
        for name, plugin in (("good", EXAMPLE / "fiscal"), ("spoiled", spoiled_plugin(tmp_path))):
            batch(name, *data, env={**server.environment(), "ASKPLOT_PLUGINS": plugin})
            scores.append(scored("plugins_run", name, *data))
    assert [(score["score"], score["mean_model_calls"]) for score in scores] == [(100, 1.67), (33.33, 1)]


@pytest.mark.slow
def test_the_tuned_variant_is_graded_and_the_judge_drops_no_line(tmp_path):
    def model(request):
        text = prompt_of(request)
        if request.get("tools"):
            return revenue_plan(request, paid_only="Only paid rows count." in text)
        if "Revenue by shop" in text:
            return failure(400, "No.")
        return json.dumps({**dict.fromkeys(ATTRIBUTES, 1), "commentary": "Clear."})

    cases = sales_cases(tmp_path)
    unanswerable = Case("mood", "Revenue by mood", {"decline": True})
    write_cases([*cases, unanswerable], tmp_path / "cases.jsonl")
    Prompt("Only paid rows count.").save(tmp_path / "tuned.yaml")
    data = ("--data", tmp_path / "cases.jsonl")
    with Endpoint(model) as server:
        env = {**server.environment(), "ASKPLOT_PROMPT": tmp_path / "tuned.yaml"}
        batch("tuned", *data, "--variant", "${planner.tuned}", env=env)
        assert scored("eval_run", "tuned", *data)["score"] == 100
        connection = ("--file", "connections/openai.yaml", "--set", f"api_key={KEY}", f"base_url={server.base_url}")
        pf("connection", "create", *connection)
        judged = scored("judge_run", "tuned", *data, "--connections", "judge.model=critic")
    assert judged == {"score": 80, "score.general": 100, "score.revenue": 75, "total": 5, "unjudged": 1}
    assert sum(request["model"] == "critic" for request in server.requests) == 4


@pytest.mark.slow
@pytest.mark.parametrize(
    ("flow", "output", "value"),
    [("eval_flow", "score", 15), ("eval_flow_accuracy", "verdict", "right"), ("eval_flow_plugins", "score", 1)],
)
def test_a_flow_runs_on_its_defaults(flow, output, value):
    assert flow_test(flow=ROOT / "evaluations" / flow)[output] == value


@pytest.mark.parametrize(
    ("groundtruth", "prediction", "verdict"),
    [
        (42, 42, "right"),
        (0, 0, "right"),
        (42, "43", "wrong"),
        ("Texas", "texas", "right"),
        ({"rows": [["a", 1]]}, {"data": [{"type": "bar", "x": ["a"], "y": [1]}]}, "right"),
        (42, {"status": "declined"}, "declined"),
        (42, math.nan, "wrong"),
        (math.nan, 42, "error"),
        ({"rows": [["a", 1]]}, {"data": ["not a trace"]}, "error"),
    ],
)
def test_a_prediction_of_any_shape_gets_a_verdict(groundtruth, prediction, verdict):
    assert nodes.accuracy_line(groundtruth, prediction, {"status": "answer", "figure": {}})["verdict"] == verdict


def test_a_line_that_cannot_be_graded_scores_zero_with_its_reason():
    case = {"groundtruth": 1, "category": math.nan, "data": "/no/such/table.csv"}
    grade = nodes.rubric_line(case, {"status": "chart", "code": "fig = 1"})
    assert (grade["score"], grade["category"]) == (0, "general")
    assert "table.csv" in grade["reasons"][0]
    assert nodes.plugins_line(["a-b"], None)["score"] == 0
