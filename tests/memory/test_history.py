import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from askplot import AskplotError
from askplot.core.chart import Chart
from askplot.core.plan import Plan
from askplot.memory import History, Origin, approved_plan, database, similar_examples

WRITER = """
import sys
from pathlib import Path
from askplot.memory import History, Origin
for number in range(int(sys.argv[3])):
    id = f"{sys.argv[2]}{number:06}"
    answer = {"id": id, "question": "q", "status": "declined", "plan": None, "usage": {}, "text": "x" * 200_000}
    History(Path(sys.argv[1])).add(answer, Origin())
    print(id, flush=True)
"""


@pytest.fixture
def history(tmp_path):
    return History(tmp_path / "history.sqlite")


def add(history, id, question, sql="SELECT 1", rank=None, schema="s"):
    plan = Plan(sql, Chart("table")).to_dict()
    answer = {"id": id, "question": question, "status": "answer", "plan": plan, "usage": {"sent": ["a request"]}}
    history.add(answer, Origin(schema_key=schema), rank)


def writer(history, name, count):
    command = [sys.executable, "-c", WRITER, history.path, name, str(count)]
    return subprocess.Popen(command, stdout=subprocess.PIPE, text=True)


def test_four_processes_at_once_lose_nothing(history):
    writers = [writer(history, name, 15) for name in "abcd"]
    confirmed = {id for process in writers for id in process.communicate()[0].split()}
    assert len(confirmed) == 60
    assert {record.id for record in history.latest()} == confirmed


def test_a_process_killed_while_writing_loses_no_recorded_answer(history):
    confirmed = set()
    for name, wait_for in zip("abcd", (1, 2, 3, 5), strict=True):
        process = writer(history, name, 100_000)
        confirmed |= {process.stdout.readline().strip() for _ in range(wait_for)}
        process.kill()
        confirmed |= set(process.communicate()[0].split())
    assert confirmed <= {record.id for record in history.latest()}
    assert all(len(history.answer(record.id)["text"]) == 200_000 for record in history.latest())


def test_an_id_may_be_shortened_while_it_is_unique(history):
    add(history, "abc1", "one")
    add(history, "abd2", "two")
    assert history.get("abd").question == "two"
    with pytest.raises(AskplotError, match="More than one"):
        history.get("ab")
    for absent in ("", "%", "zz"):
        with pytest.raises(AskplotError, match="no answer"):
            history.get(absent)


def test_deleting_is_all_or_nothing_and_leaves_no_trace(history):
    add(history, "a", "a secret question")
    history.approve("a")
    with pytest.raises(AskplotError):
        history.delete(["a", "absent"])
    assert history.delete(["a"]) == ["a"]
    assert similar_examples(history, "a secret question", "s") == ()
    assert b"secret" not in history.path.read_bytes()


def test_requests_to_a_model_are_not_kept(history):
    add(history, "a", "one")
    assert history.answer("a")["usage"]["sent"] == []


def test_examples_are_similar_questions_on_the_same_schema(history):
    add(history, "a", "total sales by region")
    add(history, "b", "average delivery time for each courier")
    add(history, "c", "total sales by regions", schema="other")
    for id in "abc":
        history.approve(id)
    assert [turn.question for turn in similar_examples(history, "sales totals per region", "s")] == [
        "total sales by region"
    ]


def test_a_high_rank_makes_an_example_but_not_a_plan_to_reuse(history):
    add(history, "a", "sales by region", rank=9)
    add(history, "b", "sales by regions", rank=8)
    assert [turn.question for turn in similar_examples(history, "sales by region", "s")] == ["sales by region"]
    assert approved_plan(history, "sales by region", "s") is None


def test_the_latest_approval_of_a_question_wins(history):
    add(history, "a", "Sales by region?", "SELECT 1")
    add(history, "b", "sales  by region", "SELECT 2")
    history.approve("b")
    history.approve("a")
    assert approved_plan(history, "SALES BY REGION", "s").plan.sql == "SELECT 1"


@pytest.mark.parametrize(
    ("question", "sql", "reused"),
    [
        ("sales last month", "SELECT 1 WHERE day >= DATE '2024-11-01'", False),
        ("sales in the last month of 2024", "SELECT 1 WHERE day >= DATE '2024-12-01'", True),
        ("sales by last name", "SELECT 1", True),
    ],
)
def test_a_plan_that_fixed_a_relative_date_is_not_reused(history, question, sql, reused):
    add(history, "a", question, sql)
    history.approve("a")
    assert (approved_plan(history, question, "s") is not None) == reused


def test_a_later_migration_keeps_what_was_stored(history, monkeypatch):
    add(history, "a", "one")
    later = ("ALTER TABLE answers ADD COLUMN later TEXT",)
    with monkeypatch.context() as newer:
        newer.setattr(database, "MIGRATIONS", (*database.MIGRATIONS, later))
        assert history.get("a").question == "one"
    with pytest.raises(AskplotError, match="newer askplot"):
        history.get("a")


def test_another_database_is_left_alone(history):
    with closing(sqlite3.connect(history.path)) as other:
        other.execute("CREATE TABLE sales (amount)")
    before = history.path.read_bytes()
    with pytest.raises(AskplotError, match="not an askplot history"):
        add(history, "a", "one")
    assert history.path.read_bytes() == before
