"""The scripted endpoint's vectors say only which subject a text is about. The real model is in the slow test."""

import json
import sqlite3

import pandas as pd
import pytest
from tests.support.endpoint import Endpoint, Raw, failure, plan

import askplot
from askplot.core.home import home
from askplot.core.plan import Reply
from askplot.llm import embeddings
from askplot.pipeline.remembering import led_by

STAFF = pd.DataFrame({"team": ["Zanzibar", "Quillon", "Quillon"], "salary": [50, 60, 80], "age": [30, 40, 50]})
PAY = {"measures": [{"column": "salary", "aggregate": "mean"}], "groups": [{"column": "team"}]}
APPROVED, PARAPHRASE = "average salary by team", "which zorble earns most?"
MINI_LM = "Xenova/all-MiniLM-L6-v2"


def vector(text):
    return [1.0, 0.1] if "salary" in text or "earn" in text else [0.1, 1.0]


def service(body):
    if "input" not in body:
        return plan(query=PAY)
    return Raw(200, json.dumps({"data": [{"index": n, "embedding": vector(t)} for n, t in enumerate(body["input"])]}))


def embedded(server):
    return [text for body in server.requests for text in body.get("input", ())]


def session(**options):
    return askplot.Session({"staff": STAFF}, **options)


@pytest.fixture
def approved():
    earlier = session()
    for question in (APPROVED, "average age by team"):
        earlier.reset()
        earlier.approve(answer := earlier.ask(question))
    return answer


@pytest.fixture
def local_model(monkeypatch):
    monkeypatch.setattr(embeddings, "_local", lambda name: lambda texts: [vector(text) for text in texts])
    return "local/scripted"


def test_a_paraphrase_with_no_word_in_common_gets_the_example_and_each_is_embedded_once(approved):
    with Endpoint(service) as server:
        for name in (None, "vectors", "vectors"):
            session(model=server.model(), embeddings=name).ask(PARAPHRASE)
            assert (APPROVED in server.last_message(), "average age" in server.last_message()) == (bool(name), False)
    assert sorted(embedded(server)) == sorted([APPROVED, "average age by team", PARAPHRASE, PARAPHRASE])


def test_with_no_chat_model_it_is_a_choice_and_not_the_answer(approved, local_model):
    asking = session(embeddings=local_model)
    unsure = asking.ask(PARAPHRASE)
    assert (unsure.plan, unsure.choices[0]) == (None, APPROVED)
    assert asking.ask(unsure.choices[0]).usage["planner"] == "memory"


def test_a_recalled_choice_is_not_offered_again_in_another_case(approved, local_model):
    choices = session(embeddings=local_model).ask("what are the usual earnings of each crew?").choices
    assert [choice for choice in choices if choice.lower() == APPROVED] == [APPROVED]


def test_a_recalled_choice_still_teaches_the_word_of_the_choice_that_it_replaces():
    lesson = {"word": "earnings", "meaning": "salary"}
    doubt = Reply("clarify", "Which?", choices=("Count by team", APPROVED.capitalize()), lessons=(None, lesson))
    led = led_by(doubt, [APPROVED])
    assert (led.choices, led.lessons) == ((APPROVED, "Count by team"), (lesson, None))


def test_schema_only_sends_no_approved_question_to_be_embedded(approved, local_model):
    with Endpoint(service) as server:
        session(model=server.model(), embeddings="vectors", schema_only=True).ask(PARAPHRASE)
        session(model=server.model(), embeddings=local_model, schema_only=True).ask(PARAPHRASE)
    assert embedded(server) == [] and "salary by team" in server.last_message()


def test_what_is_embedded_is_shown_as_sent_and_is_deleted_with_its_answer(approved):
    with Endpoint(service) as server:
        asking = session(model=server.model(show_sent=True), embeddings="vectors")
        assert asking.ask(PARAPHRASE).usage["sent"] == server.requests
    asking._history.delete([approved.id])
    assert sqlite3.connect(home() / "history.sqlite").execute("SELECT count(*) FROM meanings").fetchone() == (1,)


@pytest.mark.parametrize(
    ("reply", "words"),
    [
        (failure(404, "No such model", "model_not_found"), "vectors"),
        (Raw(200, '{"data": [{"embedding": [0, 0]}]}'), "no usable embeddings"),
        (Raw(200, '{"data": [{"embedding": ["a"]}]}'), "no usable embeddings"),
        (Raw(200, "{}"), "OPENAI_BASE_URL"),
    ],
)
def test_a_failing_endpoint_is_a_clear_error(approved, reply, words):
    with Endpoint([reply]) as server:
        answer = session(model=server.model(), embeddings="vectors").ask(PARAPHRASE)
    assert answer.status == "error" and "unexpectedly" not in answer.text and words in answer.text


def test_a_name_with_no_endpoint_or_no_files_is_a_clear_error(approved, tmp_path):
    assert "local/NAME" in session(embeddings="vectors").ask(PARAPHRASE).text
    assert "mbedding" in session(embeddings=f"local/{tmp_path}").ask(PARAPHRASE).text


@pytest.mark.slow
def test_a_real_model_finds_a_paraphrase(approved):
    pytest.importorskip("onnxruntime")
    if not isinstance(pytest.importorskip("huggingface_hub").try_to_load_from_cache(MINI_LM, "tokenizer.json"), str):
        pytest.skip(f"{MINI_LM} has not been downloaded")
    paraphrase = "how much money do players on each squad usually make?"
    assert session().ask(paraphrase).choices[0] != APPROVED
    assert session(embeddings=f"local/{MINI_LM}").ask(paraphrase).choices[0] == APPROVED
