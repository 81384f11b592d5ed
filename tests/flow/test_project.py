"""A project that `askplot init` wrote, used through the real `pf` as someone who knows Prompt Flow would."""

import json
import shutil
from pathlib import Path

import pytest
import yaml
from tests.support.endpoint import KEY, Endpoint, call, failure, submit
from tests.support.promptflow import flow_test, pf, pf_environment, printed_json
from tests.support.sales import BY_REGION, totals, write_sales

from askplot.cli import main

pytestmark = pytest.mark.slow

FLOW = "flows/viz_flow"
QUESTION = "total sales by region"
PLAN = submit("SELECT Region, sum(Sales) AS total FROM sales GROUP BY 1", "bar", x="Region", y=["total"])
RETITLE = """
from promptflow.core import tool

@tool
def retitle(planned: dict) -> dict:
    planned["plan"]["chart"]["title"] = "Where we sell most"
    return planned
"""


class Worded(Endpoint):
    """Puts a word among the token counts, as some services do."""

    def respond(self, *request):
        response = super().respond(*request)
        response.body = response.body.replace('"usage": {', '"usage": {"service_tier": "standard", ')
        return response


@pytest.fixture
def project(tmp_path):
    main(["init", str(tmp_path)])
    write_sales(tmp_path)
    return tmp_path


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def write_lines(path, lines):
    path.write_text("".join(json.dumps(line) + "\n" for line in lines))


def run_folder(name):
    return Path(pf_environment()["HOME"], ".promptflow", ".runs", name)


def test_each_node_runs_alone_on_the_logged_outputs_and_an_inserted_node_changes_the_chart(project):
    (project / FLOW / "retitle.py").write_text(RETITLE)
    dag = project / FLOW / "flow.dag.yaml"
    edit(dag, "planned: ${planner.output}", "planned: ${retitle.output}")
    flow = yaml.safe_load(dag.read_text())
    source = {"type": "code", "path": "retitle.py"}
    flow["nodes"].append({"name": "retitle", "type": "python", "source": source})
    flow["nodes"][-1]["inputs"] = {"planned": "${planner.output}"}
    dag.write_text(yaml.safe_dump(flow))

    whole = flow_test(f"question={QUESTION}", "data=sales.csv", flow=FLOW, cwd=project)
    assert "Where we sell most" in whole["figure"]["layout"]["title"]["text"]
    detail = json.loads((project / FLOW / ".promptflow/flow.detail.json").read_text())
    logged = {run["node"]: run["output"] for run in detail["node_runs"]}

    def alone(node, *earlier):
        write_lines(project / "inputs.jsonl", [{f"{name}.output": logged[name] for name in earlier}])
        return printed_json(pf("flow", "test", "--flow", FLOW, "--node", node, "--input", "inputs.jsonl", cwd=project))

    assert alone("style_retrieval", "table_retrieval") == logged["style_retrieval"]
    assert alone("planner", "table_retrieval", "style_retrieval")["plan"]["sql"] == whole["plan"]["sql"]
    assert alone("code_generation", "retitle")["code"] == whole["code"]
    answer = alone("execution", "code_generation")
    assert totals(answer) == BY_REGION
    assert {**answer, "id": "", "usage": {}} == {**whole, "id": "", "usage": {}}


def test_a_batch_uses_the_edited_prompt_plugin_and_style_and_reports_its_tokens(project):
    edit(project / FLOW / "prompt.yaml", "Answer a question", "Be terse. Answer a question")
    edit(project / "plugins/dataframe/plugin.py", "All tables.", "Our own tables.")
    edit(project / "plugins/dataframe/wording.py", 'f"Table ', 'f"Ledger ')
    shutil.copytree(project / "evaluations/example/fiscal", project / "plugins/fiscal")
    (project / FLOW / "house.yaml").write_text("version: 1\nrules:\n  french: {sentence: Write titles in French.}\n")
    dag = project / FLOW / "flow.dag.yaml"
    edit(dag, "\n    tables: ", "\n    style_file: house.yaml\n    tables: ")
    edit(dag, "# additional_includes", "additional_includes")
    write_lines(project / "cases.jsonl", [{"question": QUESTION, "data": "sales.csv"}])
    with Worded([failure(503, f"Busy, {KEY}"), call("dataframe-describe_table", table="sales"), PLAN]) as server:
        batch = ("--file", "evaluations/run.yml", "--data", project / "cases.jsonl", "--name", "edited")
        run = printed_json(pf("run", "create", *batch, cwd=project, env=server.environment()))
    answer = json.loads((run_folder("edited") / "outputs.jsonl").read_text())
    assert totals(answer) == BY_REGION
    first = json.dumps(server.requests[0])
    assert all(text in first for text in ("Be terse.", "Our own tables.", "fiscal-", "Write titles in French."))
    assert server.last_message().startswith("Ledger sales")
    tokens = answer["usage"]["prompt_tokens"] + answer["usage"]["completion_tokens"]
    assert run["properties"]["system_metrics"]["total_tokens"] == tokens > 0
    snapshot = run_folder("edited") / "snapshot"
    assert "Be terse." in (snapshot / "prompt.yaml").read_text()
    assert "Our own tables." in (snapshot / "plugins/dataframe/plugin.py").read_text()
    traces = "".join(path.read_text() for path in run_folder("edited").rglob("*.jsonl"))
    assert "openai_chat" in traces and KEY not in traces


def test_the_tuned_variant_says_how_to_get_its_prompt(project):
    with Endpoint() as server:
        tuned = ("flow", "test", "--flow", FLOW, "--variant", "${planner.tuned}")
        answer = printed_json(pf(*tuned, cwd=project, env=server.environment()))
    assert answer["status"] == "error" and "askplot optimize" in answer["text"]


def test_bare_cases_run_and_a_partial_mapping_is_scored_on_what_it_gives(project):
    cases = [
        {"question": "how many countries are there in gapminder", "groundtruth": 142},
        {"question": "highest life expectancy in 2007, by continent", "groundtruth": {"rows": [["Asia", 82.603]]}},
        {"question": "How are you feeling?", "groundtruth": {"decline": True}},
    ]
    write_lines(project / "cases.jsonl", cases)
    data = ("--data", project / "cases.jsonl")

    def metrics(name, *options):
        pf("run", "create", "--run", "bare", "--name", name, *options, cwd=project)
        return json.loads((run_folder(name) / "metrics.json").read_text())

    pf("run", "create", "--file", "evaluations/run.yml", *data, "--name", "bare", cwd=project)
    mapping = ("--column-mapping", "groundtruth=${data.groundtruth}", "prediction=${run.outputs.text}")
    partial = metrics("partial", "--flow", "evaluations/eval_flow_accuracy", *data, *mapping)
    assert (partial["accuracy"], partial["total"]) == (100, 1)
    assert (partial["unscored.needs_figure"], partial["unscored.needs_status"]) == (1, 1)
    assert metrics("rubric", "--file", "evaluations/eval_run.yml", *data)["score"] > 50

    assert metrics("words", "--file", "evaluations/summary_run.yml") == {"answer": 1, "chart": 1, "declined": 1}
    shown = pf("run", "show-details", "--name", "words", env={"COLUMNS": 120}).stdout
    assert "How are you feeling?" in shown and len(shown.splitlines()) < 30


def test_a_flow_that_the_first_release_wrote_still_runs(tmp_path):
    flow = shutil.copytree(Path(__file__).with_name("released") / "viz_flow", tmp_path / "viz_flow")
    asked = (f"question={QUESTION}", f"data={write_sales(tmp_path)}")
    assert totals(flow_test(*asked, flow=flow)) == BY_REGION
    (tmp_path / "mine.yaml").write_text("version: 1\ninstructions: Be terse.\n")
    with Endpoint([PLAN]) as server:
        env = {**server.environment(), "ASKPLOT_PROMPT": tmp_path / "mine.yaml"}
        assert totals(flow_test(*asked, flow=flow, env=env)) == BY_REGION
    assert server.requests[0]["messages"][0]["content"].startswith("Be terse.")
