"""The scripted model leaves out GROUP BY or the void rows unless its prompt shows it how."""

import json
from dataclasses import replace

import pytest
from tests.support.endpoint import Endpoint
from tests.support.grading import prompt_of, sales_cases

from askplot import Session
from askplot.cli import main
from askplot.evaluation import Case
from askplot.evaluation.cases import write_cases
from askplot.evaluation.examiner import Examiner
from askplot.optimizer import Settings, optimize
from askplot.optimizer.faults import faults, remedies
from askplot.optimizer.lessons import covering, lesson
from askplot.optimizer.scores import Outcome, Score
from askplot.optimizer.tuning import METHODS
from askplot.planners.kernel.prompt import Prompt, short_example

SETTINGS = Settings(budget=200, breadth=1, depth=1)
PAID = "WHERE status = 'paid'"


@pytest.fixture
def cases(tmp_path):
    return sales_cases(tmp_path)


def with_sql(case, where=PAID):
    sql = f'SELECT "{case.id}", sum("amount") AS revenue FROM sales {where} GROUP BY 1 ORDER BY revenue'
    return replace(case, groundtruth={**case.groundtruth, "sql": sql})


def imitator(request):
    text = prompt_of(request)
    return json.dumps({"sql": f"SELECT {text.split()[-1]}, sum(amount) FROM sales {PAID * (PAID in text)} GROUP BY 1"})


def tune(cases, script, method, **options):
    with Endpoint(script) as server:
        return optimize(cases, Examiner(server.model(planning="alone", **options)), [method], SETTINGS), server


def missed(case, sql="SELECT 1", verdict="wrong"):
    return Outcome(case, verdict, 0, [], [], {"sql": sql})


def test_a_model_that_gets_nothing_right_learns_from_the_training_cases_sql(cases, tmp_path):
    tuned, server = tune([with_sql(case) for case in cases], imitator, "examples")
    assert [score.right for score in tuned.tested] == [0, 1]
    _, *shown, _ = server.requests[-1]["messages"]
    assert [message["role"] for message in shown] == ["user", "assistant"] * 2  # no validation or test case
    assert all(message["content"].startswith("<data>\nTable sales: region (") for message in shown[::2])
    written = [json.loads(message["content"])["sql"] for message in shown[1::2]]
    assert f"SELECT region, SUM(amount) FROM sales {PAID} GROUP BY region" in written
    tuned.save(path := tmp_path / "tuned.yaml")
    assert Prompt.load(path, short=True) == tuned.prompt


@pytest.mark.parametrize(("options", "expected"), [([], "examples"), (["--method", "instructions"], "instructions")])
def test_the_command_tries_only_examples_unless_more_is_asked_for(cases, tmp_path, monkeypatch, options, expected):
    write_cases(cases, path := tmp_path / "cases.jsonl")
    tried = []
    for name in METHODS:
        monkeypatch.setitem(METHODS, name, lambda search, name=name: tried.append(name))
    with Endpoint(imitator) as server:
        for name, value in server.environment().items():
            monkeypatch.setenv(name, value)
        assert main(["optimize", str(path), "--out", str(tmp_path / "t.yaml"), "--planning", "paired", *options]) == 0
    assert tried == [expected]


@pytest.mark.parametrize("where", ["", "WHERE"])
def test_sql_that_is_not_graded_as_right_makes_no_lesson(cases, where):
    assert lesson(missed(with_sql(cases[0], where)), Session(cases[0].data[0]), values=True) is None


def test_the_embedded_planner_teaches_where_a_case_has_no_sql(cases):
    case = replace(
        cases[0], question="total amount by region", groundtruth={"rows": [["East", 19e3], ["West", 123500]]}
    )
    taught = lesson(missed(case), Session(case.data[0]), values=True)
    assert taught.plan.sql == "SELECT region, SUM(amount) FROM sales GROUP BY region"


def test_an_unanswerable_case_teaches_a_refusal(cases):
    case = replace(cases[0], groundtruth={"decline": True})
    assert lesson(missed(case), Session(case.data[0]), values=True).plan.sql == ""


def test_schema_only_sends_no_value_of_a_lessons_table(cases, tmp_path):
    tuned, server = tune([with_sql(case) for case in cases], imitator, "examples", schema_only=True)
    assert len(tuned.tried) == 2
    example = short_example("by shop", f"SELECT shop FROM sales {PAID}", "Table sales: region ('West', 'East')")
    Prompt("Write SQL.", (example,), short=True).save(path := tmp_path / "tuned.yaml")
    with Endpoint(imitator) as later:
        Session(cases[0].data[0], model=later.model(planning="alone", prompt=path, schema_only=True)).ask("by region")
    assert len(later.requests[0]["messages"]) == 4
    assert not any(value in server.sent + later.sent for value in ("West", "Jam", "paid"))


def test_lessons_follow_the_shapes_that_were_missed():
    totals = [short_example(f"total {n}", "SELECT sum(a) FROM t") for n in range(3)]
    groups = [short_example(f"groups {n}", "SELECT b, sum(a) FROM t GROUP BY b") for n in range(3)]
    assert covering([*totals, *groups], groups[1:], 3) == [groups[2], totals[0], groups[1]]


def test_the_rule_for_a_fault_is_chosen_with_no_rewrite_and_follows_the_examples(cases):
    def forgetful(request):
        told = "GROUP BY it" in request["messages"][-1]["content"]
        return json.dumps(
            {"sql": f"SELECT sum(amount) FROM sales {PAID}" + f" GROUP BY {prompt_of(request).split()[-1]}" * told}
        )

    tuned, server = tune(cases, forgetful, "instructions")
    assert [score.right for score in tuned.tested] == [0, 1]
    assert all("response_format" in request for request in server.requests)
    assert len({request["messages"][0]["content"] for request in server.requests}) == 1


@pytest.mark.parametrize(
    ("question", "truth", "sql", "fault"),
    [
        ("share late", 0.25, "SELECT count(*) FROM t WHERE late", "rate"),
        ("busiest branch", "Mill", "SELECT max(branch) FROM t", "ranking"),
        ("fines each year", 7, "SELECT year, sum(fine) FROM t GROUP BY year", "period"),
        ("fines by branch", {"rows": [["a", 2], ["b", 3]]}, "SELECT sum(fine) FROM t", "breakdown"),
        ("mean fine", 7, "SELECT avg(fine + days) FROM t", "arithmetic"),
        ("mean fine", 7, "SELECT avg(fine) FROM t WHERE branch = 'Mill'", "condition"),
        ("mean pages", {"decline": True}, "SELECT avg(fine) FROM t", "guess"),
        ("mean penalty", 7, "", "refusal"),
    ],
)
def test_each_fault_is_told_apart_and_has_a_rule(question, truth, sql, fault):
    miss = missed(Case("one", question, truth), sql, "declined")
    assert (faults(miss), len(remedies([miss]))) == ([fault], 1)


def test_a_small_model_gains_nothing_by_always_declining():
    tries, declines, fewer_wrong = (
        Score.of([missed(None, verdict=verdict) for verdict in verdicts], short=True)
        for verdicts in (["right", "wrong", "wrong"], ["declined"] * 3, ["right", "wrong", "declined"])
    )
    assert tries.beats(declines)
    assert fewer_wrong.beats(tries)


def test_a_candidate_that_falls_three_cases_behind_is_dropped(cases):
    def spoiled(request):
        text = prompt_of(request)
        knows = text.endswith("channel") and PAID not in text
        return json.dumps({"sql": f"SELECT channel, sum(amount) FROM sales {PAID} GROUP BY 1" * knows})

    # The best prompt misses the last cases, so the candidate could still catch up.
    more = [replace(cases[2 if n < 3 else 3], id=f"more {n}", split="validation") for n in range(9)]
    tuned, _ = tune([with_sql(cases[0]), *more, cases[3]], spoiled, "examples")
    assert [candidate.score.cases for candidate in tuned.tried] == [9, 3]
