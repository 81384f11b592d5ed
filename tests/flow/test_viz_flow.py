import json
import re
import subprocess
import sys
import tomllib

import pytest
import yaml
from tests.support.promptflow import ROOT, VIZ_FLOW, flow_test, pf, pf_environment, printed_json
from tests.support.sales import BY_REGION, totals, write_sales

import askplot

DAGS = sorted([*ROOT.glob("flows/*/flow.dag.yaml"), *ROOT.glob("evaluations/*/flow.dag.yaml")])
QUESTION = "total sales by region"

VALIDATE = """
import json, sys
from promptflow.client import PFClient
flows = PFClient().flows
for folder in sys.argv[1:]:
    assert flows.validate(folder).passed, flows.validate(folder)
    tools, errors = flows._generate_tools_meta(folder)
    assert tools["code"] and not errors, errors
    print(json.dumps(tools["code"]))
"""


def test_the_flow_and_the_library_give_the_same_answer_for_a_path_relative_to_the_shell(tmp_path):
    sales = write_sales(tmp_path)
    from_flow = flow_test(f"question={QUESTION}", "data=sales.csv", cwd=tmp_path)
    from_library = askplot.ask(QUESTION, sales).to_dict()
    assert totals(from_flow) == BY_REGION
    assert {**from_flow, "id": "", "usage": {}} == {**from_library, "id": "", "usage": {}}


@pytest.mark.parametrize("dag", DAGS, ids=lambda dag: dag.parent.name)
def test_every_reference_resolves_and_every_input_has_a_default(dag):
    flow = yaml.safe_load(dag.read_text())
    nodes = {node["name"] for node in flow["nodes"]}
    for source, name in re.findall(r"\$\{(\w+)\.(\w+)", dag.read_text()):
        assert name in flow["inputs"] if source == "inputs" else source in nodes and name == "output"
    for path in re.findall(r"path: ([\w./]+)", dag.read_text()):
        assert (dag.parent / path).is_file()
    assert all("default" in settings for settings in flow["inputs"].values())


def test_the_flows_requirements_name_this_versions_wheel():
    version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    assert f"askplot-{version}-py3" in (VIZ_FLOW / "requirements.txt").read_text()


@pytest.mark.slow
def test_the_flows_validate_and_their_tools_metadata_generates():
    command = [sys.executable, "-c", VALIDATE, *(dag.parent for dag in DAGS)]
    printed = subprocess.check_output(command, env=pf_environment(), cwd=ROOT, text=True)
    planner = json.loads(printed.splitlines()[-1])["planner.py"]
    assert planner["inputs"]["connection"]["type"] == ["OpenAIConnection", "AzureOpenAIConnection"]
    assert "Succeeded" in pf("flow", "validate", "--source", VIZ_FLOW).stdout


@pytest.mark.slow
def test_the_default_inputs_draw_a_chart():
    assert flow_test()["status"] == "chart"


@pytest.mark.slow
def test_a_batch_reads_paths_beside_its_file_and_fails_no_line(tmp_path):
    (tmp_path / "batch").mkdir()
    write_sales(tmp_path / "batch")
    lines = [
        {"question": QUESTION, "data": "sales.csv", "before": []},
        {"question": "only Tea", "data": ["sales.csv"], "before": [QUESTION]},
        {"question": "total sales", "data": "sales.csv", "before": []},
        {"question": QUESTION, "data": "absent.csv", "before": []},
        {"question": "", "data": "", "before": []},
        {"question": QUESTION, "data": 7, "before": []},
        {"question": QUESTION, "data": "sales.csv", "before": [{"unknown": 1}]},
    ]
    (tmp_path / "batch/lines.jsonl").write_text("\n".join(map(json.dumps, lines)))
    mapping = ["question=${data.question}", "data=${data.data}", "chat_history=${data.before}"]
    run = pf(
        "run", "create", "--flow", VIZ_FLOW, "--data", "batch/lines.jsonl", "--column-mapping", *mapping, cwd=tmp_path
    )
    outputs = (tmp_path / printed_json(run)["output"] / "output.jsonl").read_text().splitlines()
    answers = sorted(map(json.loads, outputs), key=lambda answer: answer["line_number"])
    assert [answer["status"] for answer in answers] == ["chart", "chart", "answer", *["error"] * 4]
    assert [totals(answer) for answer in answers[:2]] == [BY_REGION, {"West": 101, "East": 40}]
    assert not any("unexpectedly" in answer["text"] for answer in answers)


@pytest.mark.slow
def test_an_interactive_chat_follows_up(tmp_path):
    sales = write_sales(tmp_path)
    chat = ["flow", "test", "--flow", VIZ_FLOW, "--inputs", f"data={sales}", "--interactive"]
    printed = pf(*chat, input=f"{QUESTION}\nonly Tea\n", check=False).stdout
    first, second = printed.split("Bot:")[1:]
    assert "111" in first and "101" in second
