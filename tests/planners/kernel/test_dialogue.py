import asyncio
import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pandas as pd
import pytest
from tests.support.endpoint import KEY, Endpoint, Raw, call, failure, reply, submit

import askplot
from askplot.core.home import home

TOTALS = {"Paris": 1560, "Lyon": 570, "Nice": 170}
MISSPELLED = "SELECT city, sum(amuont) AS total FROM sales GROUP BY city"


def totals(answer):
    assert answer.status == "chart", answer.text
    return dict(zip(answer.table["city"], answer.table["total"], strict=True))


@pytest.mark.parametrize("azure", [False, True])
def test_an_easy_question_takes_one_call(ask, by_city, azure):
    answer, server = ask([by_city(title="Amount by city")], azure=azure)
    assert totals(answer) == TOTALS
    assert (answer.usage["planner"], answer.usage["model_calls"]) == ("kernel", 1)
    assert answer.usage["prompt_tokens"] > 0
    assert server.paths[0].startswith("/openai/deployments/scripted/" if azure else "/v1/")
    assert KEY not in json.dumps(answer.to_dict())


@pytest.mark.parametrize("azure", [False, True])
def test_each_plugin_call_is_answered_in_order_and_recorded(ask, by_city, azure):
    lookups = [
        call("dataframe-list_tables"),
        call("dataframe-describe_table", table="sales"),
        call("dataframe-find_values", text="paris"),
        call("dataframe-preview_query", sql="SELECT max(amount) + 7 AS most FROM sales"),
        call("styling-get_rules", kind="bar"),
    ]
    answer, server = ask([{"tool_calls": [one["tool_calls"][0] for one in lookups]}, by_city()], azure=azure)
    results = [message["content"] for message in server.requests[1]["messages"] if message["role"] == "tool"]
    for result, words in zip(results, ["sales", "amount integer", '"Paris" (3 rows)', "637", "zero"], strict=True):
        assert words in result
    assert answer.usage["plugin_calls"][:5] == [one["tool_calls"][0] for one in lookups]
    assert totals(answer) == TOTALS


@pytest.mark.parametrize(
    ("mistake", "words"),
    [
        ({"sql": MISSPELLED}, "amuont"),
        ({"sql": "DROP TABLE sales"}, "SELECT"),
        ({"y": ["revenue"]}, "revenue"),
        ({"kind": "radar"}, "kind"),
        ({"options": {"glow": True}}, "glow"),
        ({"sql": "SELECT city, sum(amount) AS total FROM sales WHERE city = 'Atlantis' GROUP BY 1"}, "Atlantis"),
    ],
)
def test_a_failed_check_goes_back_for_repair(ask, by_city, mistake, words):
    answer, server = ask([by_city(**mistake), by_city()])
    assert words in server.last_message()
    assert totals(answer) == TOTALS


UNUSABLE = {
    "prose": "Paris sold the most, about 9000.",
    "nothing": "",
    "two code blocks": "```sql\nSELECT 1\n```\nor\n```python\nprint(1)\n```",
    "broken JSON": {"tool_calls": [{"name": "answer-submit_plan", "arguments": '{"sql": "SELECT'}]},
    "a list for arguments": {"tool_calls": [{"name": "answer-submit_plan", "arguments": "[1]"}]},
    "half a character": {"tool_calls": [{"name": "answer-reply", "arguments": '{"text": "\\ud83d"}'}]},
    "an unknown function": call("plot_everything"),
    "a missing argument": call("answer-submit_plan", kind="bar"),
    "an unknown argument": submit("SELECT city FROM sales", flavour="mint"),
    "wrong types": submit(["SELECT 1"], "bar", x={"a": 1}, options="many"),
    "two plans": {"tool_calls": submit("SELECT city FROM sales")["tool_calls"] * 2},
    "a call that the provider could not parse": failure(400, "Failed to call a function.", "tool_use_failed"),
}


@pytest.mark.parametrize("unusable", UNUSABLE.values(), ids=UNUSABLE)
def test_an_unusable_reply_is_repaired(ask, by_city, unusable, caplog):
    answer, server = ask([unusable, by_city()])
    assert totals(answer) == TOTALS
    assert server.last_message().startswith("Error: ")
    for message in server.requests[1]["messages"]:
        assert all(json.loads(made["function"]["arguments"]) for made in message.get("tool_calls", ()))
    assert caplog.records == []


def test_unusable_replies_end_in_a_clear_error(ask):
    answer, server = ask(lambda body: UNUSABLE["prose"])
    assert (answer.status, len(server.requests)) == ("error", 3)
    assert "no usable plan in 3 attempts" in answer.text
    assert "9000" not in answer.text


def test_near_misses_cost_no_second_call(ask, by_city):
    arguments = by_city(y="total", color=None, horizontal="true", follows_up="false")["tool_calls"][0]["arguments"]
    written_out = f"<tool_call>[{json.dumps({'name': 'submit_plan', 'arguments': arguments})}]</tool_call>"
    answer, _ = ask([written_out])
    assert totals(answer) == TOTALS
    assert (answer.plan["chart"]["horizontal"], answer.plan["follows_up"]) == (True, False)


def test_a_providers_seal_on_a_call_is_sent_back(ask, by_city):
    seal = {"google": {"thought_signature": "abc"}}
    made = {"id": "1", "type": "function", "function": {"name": "dataframe-list_tables", "arguments": ""}}
    message = {"role": "assistant", "tool_calls": [{**made, "extra_content": seal}]}
    _, server = ask([Raw(200, json.dumps({"choices": [{"message": message, "finish_reason": "eos"}]})), by_city()])
    assert server.requests[1]["messages"][2]["tool_calls"][0]["extra_content"] == seal


def test_endless_looking_up_is_stopped(ask):
    answer, server = ask(lambda body: call("dataframe-list_tables"))
    assert (answer.status, len(server.requests)) == ("error", 7)


def test_a_filter_that_never_matches_is_declined(ask, by_city):
    sql = "SELECT city, sum(amount) AS total FROM sales WHERE city = 'Atlantis' GROUP BY 1"
    answer, _ = ask(lambda body: by_city(sql=sql), "amount in Atlantis")
    assert (answer.status, answer.figure) == ("declined", None)


def test_the_stronger_model_takes_over_with_the_errors_so_far(ask, by_city):
    answer, server = ask(
        lambda body: by_city() if body["model"] == "large" else by_city(sql=MISSPELLED), stronger="large"
    )
    assert [body["model"] for body in server.requests] == ["scripted"] * 3 + ["large"]
    assert "amuont" in server.last_message()
    assert totals(answer) == TOTALS


def test_the_cap_on_calls_ends_the_question(ask, by_city):
    answer, server = ask(lambda body: by_city(sql=MISSPELLED), max_calls=2)
    assert (answer.status, len(server.requests), answer.usage["model_calls"]) == ("error", 2, 2)
    assert "ASKPLOT_MAX_CALLS" in answer.text


@pytest.mark.parametrize(("azure", "setting"), [(False, "OPENAI_API_KEY"), (True, "AZURE_OPENAI_API_KEY")])
def test_a_wrong_key_is_an_error_that_names_the_setting(ask, azure, setting):
    answer, _ = ask([], azure=azure, api_key="sk-wrong-key", show_sent=True)
    assert answer.status == "error"
    assert setting in answer.text
    stored = b"".join(path.read_bytes() for path in home().rglob("*") if path.is_file())
    assert b"sk-wrong-key" not in stored + json.dumps(answer.to_dict()).encode()


@pytest.mark.parametrize(("sent", "status"), [("decline", "declined"), ("clarify", "clarify"), ("explain", "answer")])
def test_a_question_can_be_answered_in_words(ask, sent, status):
    answer, _ = ask([reply(sent, "Some words.", choices=["amount by city"])], "How are you feeling?")
    assert (answer.status, answer.text, answer.choices, answer.plan) == (
        status,
        "Some words.",
        ["amount by city"],
        None,
    )


def test_tasks_and_assumptions_are_shown_with_the_answer(ask, by_city):
    answer, _ = ask([by_city(tasks=["Sum by city", "Rank them."], assumptions=["Best means most."])], "what is best?")
    assert {"kind": "tasks", "text": "1. Sum by city. 2. Rank them."} in answer.notes
    assert {"kind": "assumption", "text": "Best means most."} in answer.notes


def test_a_follow_up_sees_the_plan_before_it(sales, by_city):
    with Endpoint([by_city(), by_city(kind="pie", follows_up=True)]) as server:
        session = askplot.Session({"sales": sales}, model=server.model())
        session.ask("amount by city")
        answer = session.ask("as a pie")
    assert "sum(amount) AS total" in server.last_message()
    assert answer.plan["follows_up"]


def test_a_rejected_plan_is_not_given_again(sales, by_city):
    with Endpoint([by_city(), by_city(), by_city(kind="pie")]) as server:
        session = askplot.Session({"sales": sales}, model=server.model())
        answer = session.reject(session.ask("amount by city"), "I wanted shares")
    assert "I wanted shares" in server.last_message(1)
    assert answer.plan["chart"]["kind"] == "pie"


def test_a_review_can_send_a_plan_back_before_it_runs(ask, by_city):
    averages = by_city(sql="SELECT city, avg(amount) AS total FROM sales GROUP BY city")
    answer, server = ask([averages, "Problem: a sum was asked for.", by_city(), "OK"], review=True)
    assert "avg(amount)" in server.last_message(1)
    assert "a sum was asked for" in server.last_message(2)
    assert (totals(answer), answer.usage["model_calls"]) == (TOTALS, 4)


@pytest.mark.parametrize(
    ("verdict", "note"),
    [
        ("Rank: 8\nClear and right.", "8 of 10. Clear and right."),
        ("**10/10** Right.", "10 of 10. Right."),
        ("Rank: 9. Paris has 4,321.", "9 of 10."),
        ("Rank: 85", "gave no rank from 1 to 10."),
        ("It has 3 bars.", "gave no rank from 1 to 10."),
    ],
)
def test_a_model_can_rank_the_answer(ask, by_city, verdict, note):
    answer, _ = ask([by_city(), verdict], rank=True)
    assert totals(answer) == TOTALS
    assert next(shown["text"] for shown in answer.notes if shown["kind"] == "rank").endswith(note)


def test_questions_at_once_each_get_their_own_answer(by_city):
    def paris(amount):
        frame = pd.DataFrame({"city": ["Paris", "Lyon"], "amount": [amount, 1]})
        return totals(askplot.ask("amount by city", {"sales": frame}, model=server.model()))["Paris"]

    with Endpoint(lambda body: by_city()) as server, ThreadPoolExecutor(4) as pool:
        assert list(pool.map(paris, range(10, 18))) == list(range(10, 18))


def test_questions_work_inside_a_running_event_loop(ask, by_city):
    async def notebook_cell():
        return [totals(ask([by_city()])[0]) for _ in range(2)]

    assert asyncio.run(notebook_cell()) == [TOTALS, TOTALS]


FORKING = """
import os, sys, askplot
from concurrent.futures import ThreadPoolExecutor
def status(_=None):
    return askplot.ask("amount by city", sys.argv[1]).status
with ThreadPoolExecutor(4) as pool:  # these race to import the planner
    first = set(pool.map(status, range(4)))
if (child := os.fork()) == 0:
    os._exit(status() != "chart")
print(*first, os.waitpid(child, 0)[1])
"""


@pytest.mark.slow
@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_a_new_process_its_threads_and_its_forked_worker_send_the_same_prompt(sales, by_city, tmp_path):
    sales.to_csv(path := tmp_path / "sales.csv", index=False)
    with Endpoint(lambda body: by_city()) as server:
        askplot.ask("amount by city", path, model=server.model())
        environment = os.environ | server.environment() | {"PYTHONHASHSEED": "7"}
        done = subprocess.run([sys.executable, "-c", FORKING, path], env=environment, capture_output=True, timeout=300)
    assert (done.stdout, done.stderr) == (b"chart 0\n", b"")
    assert server.requests == [server.requests[0]] * 6
