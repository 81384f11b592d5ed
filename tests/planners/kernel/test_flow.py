"""The planner behind a Prompt Flow connection, made from the packaged templates."""

import json
import shutil

import pytest
from tests.support.endpoint import KEY, Endpoint, call, reply
from tests.support.promptflow import ROOT, VIZ_FLOW, flow_test, pf

import askplot
from askplot.core.home import home

pytestmark = pytest.mark.slow

MISSPELLED = "SELECT city, sum(amuont) AS total FROM sales GROUP BY city"


def connected_flow(folder, server, azure, key=KEY):
    template, name = ("azure_openai", "askplot_azure") if azure else ("openai", "askplot_openai")
    url = f"api_base={server.url}" if azure else f"base_url={server.base_url}"
    pf("connection", "create", "--file", ROOT / "connections" / f"{template}.yaml", "--set", f"api_key={key}", url)
    flow = shutil.copytree(VIZ_FLOW, folder / "viz_flow", ignore=shutil.ignore_patterns(".promptflow"))
    dag = flow / "flow.dag.yaml"
    dag.write_text(dag.read_text().replace("# connection: askplot_openai", f"connection: {name}"))
    return flow


@pytest.fixture
def path(sales, tmp_path):
    sales.to_csv(tmp_path / "sales.csv", index=False)
    return tmp_path / "sales.csv"


@pytest.mark.parametrize("azure", [False, True])
def test_the_flow_and_the_library_make_the_same_repair(by_city, path, tmp_path, azure):
    script = [call("dataframe-find_values", text="paris"), "Paris, I think.", by_city(sql=MISSPELLED), by_city()]
    with Endpoint(script * 2, deployment="charts") as server:
        flow = connected_flow(tmp_path, server, azure)
        flowed = flow_test("question=amount by city", f"data={path}", "model=charts", flow=flow)
        called = askplot.ask("amount by city", path, model=server.model("charts", azure=azure)).to_dict()
    assert flowed["status"] == "chart"
    assert flowed["usage"]["plugin_calls"] == called["usage"]["plugin_calls"]
    assert all(flowed[field] == called[field] for field in ("text", "table", "plan", "figure"))
    assert server.paths[:4] == server.paths[4:]
    assert [body["messages"][-1]["content"] for body in server.requests[:4]] == [
        body["messages"][-1]["content"] for body in server.requests[4:]
    ]
    assert not any(KEY.encode() in file.read_bytes() for file in flow.rglob("*") if file.is_file())


@pytest.mark.parametrize(("azure", "setting"), [(False, "OPENAI_API_KEY"), (True, "AZURE_OPENAI_API_KEY")])
def test_a_connection_with_a_wrong_key_gives_a_status_and_no_failed_line(path, tmp_path, azure, setting):
    with Endpoint() as server:
        flow = connected_flow(tmp_path, server, azure, key="sk-wrong-key")
        flowed = flow_test("question=amount by city", f"data={path}", "model=charts", flow=flow)
    assert flowed["status"] == "error"
    assert setting in flowed["text"]
    assert "sk-wrong-key" not in json.dumps(flowed)


def test_forked_batch_workers_answer_and_refuse(by_city, path, tmp_path):
    questions = ["amount by city", "How are you feeling?"] * 3
    lines = tmp_path / "questions.jsonl"
    lines.write_text("".join(json.dumps({"question": question}) + "\n" for question in questions))

    def script(body):
        return reply("decline", "I answer about tables.") if "feeling" in body["messages"][-1]["content"] else by_city()

    with Endpoint(script) as server:
        flow = connected_flow(tmp_path, server, azure=False)
        mapping = ["question=${data.question}", f"data={path}", "model=charts"]
        pf("run", "create", "--flow", flow, "--data", lines, "--column-mapping", *mapping)
    outputs = next(home().rglob("outputs.jsonl")).read_text().splitlines()
    answers = sorted(map(json.loads, outputs), key=lambda answer: answer["line_number"])
    assert [answer["status"] for answer in answers] == ["chart", "declined"] * 3, answers[0]["text"]


def test_the_template_for_compatible_servers_is_valid():
    made = pf("connection", "create", "--file", ROOT / "connections" / "compatible.yaml")
    assert "askplot_compatible" in made.stdout
