"""What the first release stored opens whole and means the same, and its programs still run."""

import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pandas as pd
import pytest
import yaml

import askplot
from askplot.cli import main
from askplot.core.plan import Plan
from askplot.evaluation import read_cases
from askplot.evaluation.runs import load_run
from askplot.memory import default_history, similar_examples
from tests.support.endpoint import Endpoint, submit
from tests.support.surface import surface

V1 = Path(__file__).parent / "fixtures" / "v1"
ORDERS = pd.read_csv(V1 / "orders.csv", converters={"Amount": lambda text: float(text.lstrip("£"))})


@pytest.fixture(autouse=True)
def stored(tmp_path, monkeypatch, own_home):
    folder = shutil.copytree(V1, tmp_path / "shop")
    for path in filter(Path.is_file, folder.rglob("*")):
        path.write_bytes(path.read_bytes().replace(b"{folder}", folder.as_posix().encode()))
    with closing(sqlite3.connect(default_history().path)) as database:
        database.executescript((folder / "history.sql").read_text("utf-8"))
    monkeypatch.chdir(folder)


def recorded():
    with closing(sqlite3.connect(default_history().path)) as database:
        return [json.loads(row[0]) for row in database.execute("SELECT answer FROM answers ORDER BY number")]


def holds(new, old):
    """Whether all of `old` is in `new`, which may have more keys."""
    if isinstance(old, dict):
        return all(key in new and holds(new[key], value) for key, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


def printed(capsys, *arguments):
    assert main([*arguments, "--json"]) == 0
    return json.loads(capsys.readouterr().out)


def drawn(answer):
    assert answer.status == "chart", answer.text
    return dict(answer.table.itertuples(index=False, name=None))


def takings(orders):
    return pytest.approx(orders.groupby("Region").Amount.sum().to_dict())


def test_the_history_opens_whole(capsys):
    answers = recorded()
    records = default_history().latest()[::-1]
    assert [(record.question, record.verdict, record.reason) for record in records] == [
        ("takings by region", "approved", ""),
        ("only Tea", "approved", ""),
        ("units by product", "rejected", "I meant the average"),
        ("units by product", None, ""),
        ("average rainfall by city", None, ""),
        ("monthly takings by product", None, ""),
    ]
    for record, answer in zip(records, answers, strict=True):
        assert holds(printed(capsys, "history", "show", record.id), answer)
        assert record.plan is None or holds({**record.plan.to_dict(), "version": 1}, answer["plan"])
    examples = similar_examples(default_history(), "takings for each region", records[0].origin.schema_key)
    assert [turn.question for turn in examples] == ["takings by region"]


def test_an_approved_answer_and_its_approved_follow_up_are_reused():
    session = askplot.Session("orders.csv")
    first, second = session.ask("Takings by region?"), session.ask("only Tea")
    assert (first.usage["planner"], drawn(first)) == ("memory", takings(ORDERS))
    assert (second.usage["planner"], drawn(second)) == ("memory", takings(ORDERS[ORDERS.Product == "Tea"]))


def test_an_approved_answer_can_be_followed_up_in_new_words():
    session = askplot.Session("orders.csv")
    assert session.ask("takings by region").usage["planner"] == "memory"
    assert drawn(session.ask("only Jam")) == takings(ORDERS[ORDERS.Product == "Jam"])


def test_a_follow_up_never_drops_the_filter_of_an_approved_follow_up():
    session = askplot.Session("orders.csv")
    answer = [session.ask(turn) for turn in ("takings by region", "only Tea", "without North")][-1]
    if answer.status == "chart":
        assert drawn(answer) == takings(ORDERS.query("Product == 'Tea' and Region != 'North'"))
    else:
        assert "ask the whole question" in answer.text


def test_an_old_rejection_still_reaches_the_planner():
    with Endpoint([submit("SELECT Product, max(Units) AS most FROM orders GROUP BY 1")] * 2) as server:
        session = askplot.Session("orders.csv", model=server.model())
        session.reject(session.ask("units by product"), "not the most")
    assert "I meant the average" in server.sent


def test_recorded_answers_replay_to_the_same_numbers(capsys):
    for answer in (each for each in recorded() if each["plan"]):
        assert printed(capsys, "replay", answer["id"])["table"] == [pytest.approx(row) for row in answer["table"]]


def test_a_saved_answer_replays_to_the_same_numbers_and_chart(capsys):
    saved = json.loads(Path("answer.json").read_bytes())
    replayed = printed(capsys, "replay", "answer.json", "orders.csv")
    assert replayed["table"] == [pytest.approx(row) for row in saved["table"]]
    assert holds(replayed["plan"]["chart"], saved["plan"]["chart"])
    assert Plan.from_dict(replayed["plan"]).sql == saved["plan"]["sql"]


def test_approved_answers_become_cases_that_pass(capsys):
    assert main(["history", "export", "--out", "approved.jsonl"]) == 0
    capsys.readouterr()
    assert [case.question for case in read_cases(Path("approved.jsonl"))].count("only Tea") == 1
    assert main(["eval", "approved.jsonl", "--fail-under", "100"]) == 0


def test_the_dictionary_and_the_style_file_still_apply():
    session = askplot.Session("orders.csv", style="style.yaml", record=False)
    answer = session.ask("refund total by region")
    assert drawn(answer) == takings(ORDERS[ORDERS.Status == 3])
    assert any("Made-up orders" in note["text"] for note in answer.notes)
    bars = answer.figure.data[0]
    assert (answer.figure.layout.font.family, bars.marker.color, bars.text) == ("Georgia, serif", "#1B4965", None)
    session.reset()
    assert set(drawn(session.ask("number of purchases by status"))) == {"paid", "shipped", "refunded"}


def test_the_starter_dictionary_still_applies_in_place_of_the_one_beside_the_table():
    written = yaml.safe_load(Path("starter.yaml").read_bytes())["tables"]["orders"]["columns"]
    columns = askplot.Session("orders.csv", dictionary="starter.yaml").catalog.table("orders").columns
    assert {name: columns[name].role for name in written} == {name: each["role"] for name, each in written.items()}


def test_the_cases_run_and_compare_with_the_stored_run(capsys):
    lines = [json.loads(line) for line in Path("cases.jsonl").read_bytes().splitlines()]
    cases = read_cases(Path("cases.jsonl"))
    assert [(case.id, case.question, case.groundtruth) for case in cases] == [
        (line["id"], line["question"], line["groundtruth"]) for line in lines
    ]
    assert len(load_run(Path("run")).lines) == len(cases)
    assert main(["eval", "cases.jsonl", "--compare", "run"]) == 0
    assert "Of 5 cases in both runs" in capsys.readouterr().out


def test_the_tuned_prompt_reaches_the_model():
    tuned = yaml.safe_load(Path("tuned.yaml").read_bytes())
    with Endpoint([submit("SELECT count(*) AS n FROM orders", "value", y=["n"])]) as server:
        answer = askplot.ask("how many orders", "orders.csv", model=server.model(prompt="tuned.yaml"))
    sent = "\n".join(message["content"] for message in server.requests[0]["messages"])
    assert answer.table.n[0] == len(ORDERS)
    assert tuned["instructions"].strip() in sent and tuned["examples"][0]["plan"]["sql"] in sent


def test_a_program_written_against_it_still_runs(tmp_path):
    command = [sys.executable, V1 / "program.py", V1 / "orders.csv"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.stdout == "done\n", done.stderr


def test_each_of_its_arguments_flags_and_routes_is_still_there():
    assert set((V1 / "surface.txt").read_text("utf-8").splitlines()) - set(surface()) == set()
