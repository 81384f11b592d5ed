"""The embedded planner's doubts are fixed here, so that these tests outlive a refit of it."""

import json

import pandas as pd
import pytest
from tests.support.endpoint import Endpoint, Raw, plan

import askplot
from askplot.cli import main
from askplot.core.plan import Plan, Reply
from askplot.pipeline import conversing, pairing
from askplot.query import recompiled

FEES = pd.DataFrame(
    {"Client": ["Zanzibar", "Quillon", "Zanzibar"], "Desk": ["Xerxes", "Xerxes", "Vellum"], "Fee": [918273, 5, 7]}
)
BY_CLIENT = {"groups": [{"column": "Client"}]}
READINGS = {  # the likeliest first. The model sees them in the order of the alphabet
    "Total fee by client": BY_CLIENT | {"measures": [{"column": "Fee", "aggregate": "sum"}]},
    "Number of rows by client, for desk Xerxes": BY_CLIENT
    | {"measures": [{}], "filters": [{"column": "Desk", "values": ["Xerxes"]}]},
}
TOTAL, COUNT = READINGS
QUESTION = "takings by client"


def sql(text):
    return json.dumps({"sql": text})


SUMS = sql("SELECT client, sum(fee) FROM fees GROUP BY 1")
COUNTS = sql("SELECT client, count(*) FROM fees WHERE desk = 'Xerxes' GROUP BY 1")
BY_DESK = sql("SELECT desk, max(fee) FROM fees GROUP BY 1")


@pytest.fixture
def unsure(monkeypatch):
    def offered(choice, question, request, catalog):
        return choice in READINGS and recompiled(Plan.from_dict({"query": READINGS[choice]}), catalog)

    def planned(request, catalog):
        return offered(request.question, "", request, catalog) or Reply("clarify", "Which?", tuple(READINGS))

    monkeypatch.setattr(conversing, "offered_plan", offered)
    monkeypatch.setattr(conversing, "embedded_plan", planned)


def converse(script, *questions, **options):
    with Endpoint(script) as server:
        session = askplot.Session({"fees": FEES}, model=server.model(**{"planning": "paired", **options}))
        return [session.ask(question) for question in questions or [QUESTION]][-1], server


def test_a_question_that_the_planner_is_sure_of_costs_no_call():
    answer, server = converse([], "total fee by client")
    assert (answer.status, answer.usage["planner"], server.requests) == ("chart", "embedded", [])


@pytest.mark.parametrize(
    ("script", "reading"), [(["2"], TOTAL), (["0", COUNTS], COUNT), (["1", SUMS], TOTAL), (["1", COUNTS], COUNT)]
)
def test_two_that_agree_make_an_answer(unsure, script, reading):
    answer, server = converse(script)
    assert answer.plan["query"] == {"filters": [], **READINGS[reading]}
    assert (answer.usage["planner"], len(server.requests)) == ("local", len(script))
    assert any("agreed" in note["text"] for note in answer.notes)


@pytest.mark.parametrize("own", [sql(""), sql("SELECT nothing FROM fees"), '{"sql": "SELECT cl', "[]", '{"sql": 5}'])
def test_a_pick_that_nothing_supports_is_only_the_first_choice(unsure, own):
    answer, _ = converse(["1", own])
    assert (answer.status, answer.choices) == ("clarify", [COUNT, TOTAL])


@pytest.mark.parametrize("remembered", [True, False])
def test_the_models_own_reading_is_a_choice_that_can_be_taken(unsure, remembered):
    with Endpoint(["0", BY_DESK, BY_DESK]) as server:
        session = askplot.Session({"fees": FEES}, model=server.model(planning="paired"))
        asked = session.ask(QUESTION)
        assert (asked.status, asked.choices) == ("clarify", ["Maximum fee by desk", TOTAL, COUNT])
        if not remembered:  # as in another process
            pairing._offers.clear()
        assert dict(session.ask(asked.choices[0]).table.to_numpy()) == {"Xerxes": 918273, "Vellum": 7}
    assert len(server.requests) == 3 - remembered


def test_an_unknown_word_needs_both_the_pick_and_the_models_own_reading(unsure, monkeypatch):
    monkeypatch.setattr(conversing, "embedded_plan", lambda *_: Reply("declined", "No takings.", tuple(READINGS)))
    scripts = (["2", sql("")], ["0", SUMS], ["2", SUMS])
    assert [converse(script)[0].status for script in scripts] == ["declined", "declined", "chart"]


def test_a_word_that_the_real_planner_lacks_reaches_the_model_and_its_reading_can_be_had():
    with Endpoint(lambda body: BY_DESK if "<data>" in body["messages"][-1]["content"] else "0") as server:
        session = askplot.Session({"fees": FEES}, model=server.model(planning="paired"))
        answer = session.ask("zorbles by blicket")
        answer = answer if answer.plan else session.ask(answer.choices[0])
    assert dict(answer.table.to_numpy()) == {"Xerxes": 918273, "Vellum": 7}


def test_a_stronger_model_takes_over_from_a_disagreement(unsure):
    answer, server = converse(["0", sql(""), plan(query=READINGS[TOTAL])], stronger="large")
    assert (answer.status, server.requests[-1]["model"], answer.usage["model_calls"]) == ("chart", "large", 3)


@pytest.mark.parametrize("schema_only", [True, False])
def test_schema_only_sends_no_value_in_a_pick_a_table_an_example_or_a_choice_that_was_taken(unsure, schema_only):
    with Endpoint(["0", sql("")] * 3) as server:
        session = askplot.Session({"fees": FEES}, model=server.model(planning="paired"), schema_only=schema_only)
        session.ask(QUESTION)
        session.approve(session.ask(COUNT))
        session.ask("number of rows by client for the desk")
    sent = [value for value in ("Zanzibar", "Xerxes", "Vellum") if value in server.sent]
    assert (len(server.requests), len(sent)) == (4, 0 if schema_only else 3)


def test_the_start_of_each_prompt_never_changes():
    _, one = converse([SUMS], planning="alone")
    _, other = converse([BY_DESK], "top fee at each desk", planning="alone")
    assert "fee (number)" in one.last_message()
    assert one.requests[0]["messages"][0] == other.requests[0]["messages"][0]
    assert one.last_message().partition("Question:")[0] == other.last_message().partition("Question:")[0]


def test_the_models_own_sql_never_runs(tmp_path):
    answer, _ = converse([sql(f"COPY fees TO '{tmp_path / 'out.csv'}'")], planning="alone")
    assert (answer.status, list(tmp_path.iterdir())) == ("declined", [])


def from_ollama(content):
    return Raw(200, json.dumps({"message": {"role": "assistant", "content": content}, "done_reason": "stop"}))


def test_a_model_of_ollamas_is_paired_constrained_and_capped(unsure, monkeypatch):
    with Endpoint([from_ollama("0"), from_ollama(SUMS)], key="none") as server:
        monkeypatch.setenv("OLLAMA_HOST", server.url)
        assert askplot.ask(QUESTION, {"fees": FEES}, model="ollama/small").status == "chart"
    pick, own = server.requests
    assert (pick["format"]["enum"], own["format"]["required"], "tools" in own) == ([0, 1, 2], ["sql"], False)
    assert pick["options"] == {"num_ctx": 8192, "num_predict": 8, "temperature": 0}
    assert (own["options"]["num_predict"], own["messages"][0]) == (160, pick["messages"][0])


def test_the_doctor_asks_a_paired_model_itself(monkeypatch, capsys, tmp_path):
    monkeypatch.setenv("BROWSER_PATH", str(tmp_path / "no-browser"))
    with Endpoint([from_ollama(sql("SELECT fruit, sum(amount) FROM fruit GROUP BY 1"))], key="none") as server:
        monkeypatch.setenv("OLLAMA_HOST", server.url)
        assert (main(["doctor", "--model", "ollama/small"]), len(server.requests)) == (0, 1)
