import asyncio
import json
import logging
import socket
import threading

import pytest
from tests.support.endpoint import KEY, Endpoint, Raw, failure

from askplot.core.errors import ModelError
from askplot.core.usage import Usage
from askplot.llm import Model, complete

HELLO = [{"role": "user", "content": "Hello"}]
AT_ONCE = {"Retry-After": "0"}


def message_of(model):
    with pytest.raises(ModelError) as raised:
        complete(model, HELLO, Usage())
    assert raised.value.__cause__ is None
    return str(raised.value)


def test_azure_is_called_by_its_deployment_and_version():
    with Endpoint(["Hi"], deployment="charts") as server:
        assert complete(server.model("charts", azure=True, api_version="2025-01-01"), HELLO, Usage()) == "Hi"
    assert server.paths == ["/openai/deployments/charts/chat/completions?api-version=2025-01-01"]


def test_a_compatible_server_needs_no_key():
    with Endpoint(["Hi"], key=None) as server:
        assert complete(Model("local", base_url=server.base_url), HELLO, Usage()) == "Hi"


@pytest.mark.parametrize(("azure", "setting"), [(False, "OPENAI_API_KEY"), (True, "AZURE_OPENAI_API_KEY")])
def test_a_wrong_key_names_its_setting_and_is_never_shown(azure, setting, caplog):
    caplog.set_level(logging.DEBUG)
    with Endpoint() as server:
        message = message_of(server.model(azure=azure, api_key="sk-wrong-key"))
    assert f"Check {setting}" in message
    assert "sk-wrong-key" not in message + caplog.text
    assert len(server.requests) == 1


def test_azure_without_a_key_is_refused_before_anything_is_sent():
    with Endpoint() as server:
        assert "Set AZURE_OPENAI_API_KEY" in message_of(Model("charts", azure_endpoint=server.url))
    assert server.requests == []


def test_an_azure_deployment_that_is_not_named_after_its_model():
    with Endpoint(deployment="charts") as server:
        message = message_of(server.model("gpt-4o", azure=True))
    assert "no deployment named 'gpt-4o'" in message
    assert "ASKPLOT_MODEL" in message


def test_a_url_without_its_path_says_so():
    with Endpoint() as server:
        assert "usually ends in /v1" in message_of(server.model(base_url=server.url))


def test_a_dead_url_names_its_setting_without_its_password():
    with socket.socket() as held:  # bound, so that nobody else has the port, but not listening
        held.bind(("127.0.0.1", 0))
        message = message_of(Model("small", base_url=f"http://me:hunter2@127.0.0.1:{held.getsockname()[1]}/v1"))
    assert "OPENAI_BASE_URL" in message
    assert "hunter2" not in message


def test_a_time_out_is_not_retried():
    released = threading.Event()
    with Endpoint(lambda body: released.wait(30) and "Late") as server:
        message = message_of(server.model(timeout=0.3))
        released.set()
    assert "ASKPLOT_TIMEOUT" in message
    assert len(server.requests) <= 1


def test_a_passing_rate_limit_is_waited_out():
    with Endpoint([failure(429, headers=AT_ONCE), failure(503, headers=AT_ONCE), "Hi"]) as server:
        assert complete(server.model(), HELLO, Usage()) == "Hi"


@pytest.mark.parametrize(
    ("response", "words", "tries"),
    [
        (failure(429, "Slow down", headers=AT_ONCE), "rate limit", 3),
        (failure(429, "Slow down", headers={"Retry-After": "3600"}), "rate limit", 1),
        (failure(429, "You exceeded your current quota", "insufficient_quota"), "used up its quota", 1),
        (failure(500, f"Broken for {KEY}", headers=AT_ONCE), "Broken for [hidden]", 3),
        (failure(400, "Too long", "context_length_exceeded"), "larger context", 1),
        (failure(400, "tiny does not support tools"), "can't call functions", 1),
        (failure(403, "No"), "does not let this key", 1),
        (Raw(200, "<html>Sign in</html>", {"Content-Type": "text/html"}), "did not answer with a chat completion", 1),
        (Raw(200, "{broken"), "did not answer with a chat completion", 1),
        (Raw(200, '{"choices": []}'), "did not answer with a chat completion", 1),
        (Raw(200, '{"choices": ["text"]}'), "did not answer with a chat completion", 1),
    ],
)
def test_a_failure_names_its_cause(response, words, tries):
    with Endpoint(lambda body: response) as server:
        assert words in message_of(server.model())
    assert len(server.requests) == tries


def counted(sent, received):
    usage = {"usage": {"prompt_tokens": sent, "completion_tokens": received}} if sent else {}
    return Raw(200, json.dumps({"choices": [{"message": {"role": "assistant", "content": "Hi"}}], **usage}))


def test_calls_tokens_and_money_add_up():
    usage = Usage()
    with Endpoint([counted(1000, 100), counted(3000, 300)]) as server:
        for _ in range(2):
            complete(server.model(prices=(2.5, 10)), HELLO, usage)
    assert (usage.model_calls, usage.prompt_tokens, usage.completion_tokens, usage.cost) == (2, 4000, 400, 0.014)
    assert usage.sent == []


def test_a_cost_that_is_partly_unknown_is_not_stated():
    usage = Usage()
    with Endpoint(lambda body: "Hi") as server:
        for prices in [(1, 2), None, (1, 2)]:
            complete(server.model(prices=prices), HELLO, usage)
    assert usage.cost is None


@pytest.mark.parametrize(
    ("cap", "setting", "calls"), [({"max_calls": 2}, "ASKPLOT_MAX_CALLS", 2), ({"max_tokens": 30}, "MAX_TOKENS", 1)]
)
def test_a_cap_stops_the_next_call_even_if_the_server_counts_no_tokens(cap, setting, calls):
    usage = Usage()
    with Endpoint(lambda body: counted(None, None)) as server, pytest.raises(ModelError, match=setting):
        for _ in range(3):
            complete(server.model(**cap), HELLO, usage)
    assert len(server.requests) == calls


def test_a_temperature_is_sent_only_if_it_is_set():
    with Endpoint(["a", "b"]) as server:
        complete(server.model(), HELLO, Usage())
        complete(server.model(temperature=0), HELLO, Usage())
    assert [body.get("temperature") for body in server.requests] == [None, 0]


def test_a_call_works_inside_a_running_event_loop():
    async def notebook_cell(model):
        return complete(model, HELLO, Usage())

    with Endpoint(["a", "b"]) as server:
        assert [asyncio.run(notebook_cell(server.model())) for _ in range(2)] == ["a", "b"]
