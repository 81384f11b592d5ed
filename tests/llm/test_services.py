"""Replies in the shapes that real services send, replayed through a whole question."""

import json
from types import SimpleNamespace

import pandas as pd
import pytest
from tests.support.endpoint import KEY, Endpoint, Raw, failure, submit

import askplot
from askplot.llm import Model, entra
from askplot.llm.model import escalation

SALES = pd.DataFrame({"City": ["Paris", "Lyon", "Paris"], "amount": [410, 230, 520]})
PLAN = {"sql": "SELECT City, sum(amount) AS total FROM sales GROUP BY 1", "kind": "bar", "x": "City", "y": ["total"]}
LOOK_UP = {"id": "c1", "type": "function", "function": {"name": "dataframe-list_tables", "arguments": "{}"}}
SUBMIT = {"id": "c2", "type": "function", "function": {"name": "answer-submit_plan", "arguments": json.dumps(PLAN)}}
AT_ONCE = {"Retry-After": "0"}


def raw(body, status=200):
    return Raw(status, json.dumps(body), AT_ONCE)


def chat(finish_reason="tool_calls", **message):
    return raw({"choices": [{"finish_reason": finish_reason, "message": {"role": "assistant", **message}}]})


def ask(model):
    return askplot.ask("amount by city", {"sales": SALES}, model=model)


def asked(script, **options):
    with Endpoint(script) as server:
        return ask(server.model(**options)), server


def is_right(answer):
    assert answer.status == "chart", answer.text
    return dict(answer.table.to_numpy().tolist()) == {"Paris": 930, "Lyon": 230}


THOUGHT = [{"type": "thinking", "thinking": [{"type": "text", "text": "Which?"}]}, {"type": "text", "text": "Looking."}]
ATTACHED = {
    "DeepSeek": {"content": "Let me look.", "reasoning_content": "I need the tables."},
    "OpenRouter": {"reasoning_details": [{"type": "reasoning.encrypted", "data": "opaque", "index": 0}]},
    "Gemini": {"tool_calls": [{**LOOK_UP, "extra_content": {"google": {"thought_signature": "opaque"}}}]},
    "Mistral": {"content": THOUGHT},
}


@pytest.mark.parametrize("service", ATTACHED)
def test_what_a_service_attached_to_its_message_goes_back(service):
    message = {"tool_calls": [LOOK_UP], **ATTACHED[service]}
    answer, server = asked([chat(**message), chat(**{**message, "tool_calls": [SUBMIT]})], show_sent=True)
    assert is_right(answer)
    assert server.requests[1]["messages"][2] == {"role": "assistant", **message}
    assert answer.usage["sent"] == server.requests


def test_reasoning_goes_back_with_a_reply_that_called_nothing():
    _, server = asked([chat("stop", content="Paris.", reasoning_content="Hm."), submit(**PLAN)])
    assert server.requests[1]["messages"][2]["reasoning_content"] == "Hm."


def test_the_stronger_model_is_sent_no_call_that_it_did_not_sign():
    broken = submit(**{**PLAN, "sql": "SELECT amuont FROM sales"})
    answer, server = asked([broken] * 3 + [submit(**PLAN)], stronger="large")
    assert is_right(answer)
    assert [message["role"] for message in server.requests[-1]["messages"]] == ["system", "user"]
    assert "amuont" in server.last_message() and "Error" in server.last_message()


def responded(*output):
    return raw(
        {"status": "completed", "error": None, "output": output, "usage": {"input_tokens": 9, "output_tokens": 4}}
    )


def function_call(made):
    return {"type": "function_call", "id": f"fc_{made['id']}", "call_id": made["id"], **made["function"]}


@pytest.mark.parametrize(("azure", "path"), [(False, "/v1/responses"), (True, "/openai/v1/responses")])
def test_a_model_that_refuses_tools_in_chat_is_asked_through_the_responses_api(azure, path):
    refusal = failure(
        400,
        "Function tools with reasoning_effort are not supported for deep in /v1/chat/completions. "
        "To use function tools, use /v1/responses or set reasoning_effort to 'none'.",
    )
    first = [{"type": "reasoning", "id": "rs_1", "summary": [], "encrypted_content": "opaque"}, function_call(LOOK_UP)]
    script = [refusal, responded(*first), responded(function_call(SUBMIT))]
    answer, server = asked(script, azure=azure, reasoning_effort="low")
    assert is_right(answer) and answer.usage["prompt_tokens"] == 18
    assert server.paths[1:] == [path, path] and server.requests[0]["reasoning_effort"] == "low"
    last = server.requests[-1]
    assert last["input"][2:] == [*first, {"type": "function_call_output", "call_id": "c1", "output": "sales"}]
    assert (last["reasoning"], last["store"]) == ({"effort": "low"}, False)
    assert "answer-submit_plan" in [tool["name"] for tool in last["tools"]]


@pytest.mark.parametrize(
    ("api", "refusal"),
    [
        ("chat", chat("stop", content=None, refusal="I can't help.")),
        ("responses", responded({"type": "message", "content": [{"type": "refusal", "refusal": "I can't help."}]})),
    ],
)
def test_a_refusal_is_shown_and_not_retried(api, refusal):
    answer, server = asked(lambda body: refusal, api=api)
    assert "I can't help." in answer.text and len(server.requests) == 1


@pytest.mark.parametrize(
    ("ending", "version", "path"),
    [
        ("/openai/v1/", None, "/openai/v1/chat/completions"),
        ("", "v1", "/openai/v1/chat/completions"),
        ("/", None, "/openai/deployments/o1/chat/completions?api-version=2025-04-01-preview"),
    ],
)
def test_azure_is_reached_by_each_form_of_its_endpoint(ending, version, path):
    with Endpoint([submit(**PLAN)]) as server:
        assert is_right(ask(Model("o1", azure_endpoint=server.url + ending, api_key=KEY, api_version=version)))
    assert server.paths == [path]


def test_too_old_an_azure_version_names_its_setting():
    old = failure(400, "Model o1 is enabled only for api versions 2024-12-01-preview and later", "BadRequest")
    assert "OPENAI_API_VERSION" in asked([old], azure=True, api_version="2024-10-21")[0].text


@pytest.fixture
def credential(monkeypatch):
    """A stand-in, since the real credential asks the machine's metadata service."""
    from azure import identity
    from azure.core.credentials import AccessToken

    stand_in = SimpleNamespace(scopes=[])
    stand_in.get_token = lambda *scopes, **_: stand_in.scopes.extend(scopes) or AccessToken("entra-token", 2**40)
    monkeypatch.setattr(identity, "DefaultAzureCredential", lambda: stand_in)
    entra._provider.cache_clear()
    yield stand_in
    entra._provider.cache_clear()


@pytest.mark.parametrize("ending", ["", "/openai/v1"])
def test_entra_id_takes_the_place_of_a_key(credential, ending, monkeypatch):
    monkeypatch.setenv("AZURE_OPENAI_API_KEY", "a-stale-key")
    with Endpoint([submit(**PLAN), failure(400, "Bad entra-token")], key="entra-token") as server:
        model = Model("charts", azure_endpoint=server.url + ending, entra_id=True)
        assert is_right(ask(model))
        assert "Bad [hidden]" in ask(model).text
    assert credential.scopes == ["https://cognitiveservices.azure.com/.default"]


def test_a_connection_can_ask_for_entra_id(credential, tmp_path):
    from askplot.flow.models import named_model

    connections = pytest.importorskip("promptflow.connections")
    with Endpoint([submit(**PLAN)], key="entra-token") as server:
        connection = connections.AzureOpenAIConnection(api_base=server.url, auth_mode="meid_token")
        assert is_right(ask(named_model("charts", connection, "", tmp_path)))


def test_no_entra_token_says_how_to_sign_in(credential):
    from azure.core.exceptions import ClientAuthenticationError

    def refuse(*_, **__):
        raise ClientAuthenticationError("No account")

    credential.get_token = refuse
    assert "az login" in asked([], azure=True, entra_id=True)[0].text


def test_groqs_reason_and_the_failed_call_reach_the_model():
    error = {"code": "tool_use_failed", "message": "`/y`: expected array", "failed_generation": '{"y": "total"}'}
    answer, server = asked([raw({"error": error}, 400), submit(**PLAN)])
    written, advice = server.requests[1]["messages"][2:]
    assert is_right(answer) and written["content"] == '{"y": "total"}' and "expected array" in advice["content"]


@pytest.mark.parametrize(
    "fault",
    [
        raw({"error": {"code": 502, "message": "Provider returned error"}}),
        raw({"choices": [{"finish_reason": "error", "message": {"role": "assistant", "content": ""}}]}),
    ],
)
def test_an_error_inside_a_200_is_retried_and_then_blamed_on_the_server(fault):
    assert is_right(asked([fault, submit(**PLAN)])[0])
    assert "Try again later" in asked(lambda body: fault)[0].text


def test_spent_credits_inside_a_200_are_not_retried():
    answer, server = asked(lambda body: raw({"error": {"code": 402, "message": "Insufficient credits"}}))
    assert "used up" in answer.text and len(server.requests) == 1


@pytest.mark.parametrize("rank", ["<think>Rank 2? No.</think>\nRank: 9", "I must rank 1 to 10. Rank: 9"])
def test_thinking_aloud_is_neither_a_review_nor_a_rank(rank):
    answer, _ = asked([submit(**PLAN), "<think>\nIs it right?\n</think>\n\nOK", rank], review=True, rank=True)
    assert is_right(answer) and "9 of 10" in answer.notes[-1]["text"]


def test_a_channel_may_differ_in_case_from_the_result():
    answer, server = asked([submit(**{**PLAN, "x": "city", "y": ["Total"]}, options={"labels": {"city": "Town"}})])
    assert is_right(answer) and len(server.requests) == 1
    assert (answer.plan["chart"]["x"], answer.plan["chart"]["labels"]) == ("City", {"City": "Town"})


def test_m_may_be_metres_and_an_invented_number_is_named_by_its_field():
    script = [submit(**PLAN, steps=["Within 930 m"], assumptions=["Over $930 m"]), submit(**PLAN, steps=["In 930 m"])]
    answer, server = asked(script)
    assert is_right(answer)
    assert "930 m in `assumptions`," in server.last_message() and "`steps`" not in server.last_message()


def from_ollama(name, arguments, tokens=1500):
    message = {"role": "assistant", "content": "", "tool_calls": [{"function": {"name": name, "arguments": arguments}}]}
    return raw({"message": message, "done": True, "done_reason": "stop", "prompt_eval_count": tokens, "eval_count": 40})


@pytest.fixture
def ollama(monkeypatch):
    def run(script, **options):
        with Endpoint(script, key="none") as server, Endpoint() as other:
            monkeypatch.setenv("OLLAMA_HOST", server.url.removeprefix("http://"))
            monkeypatch.setenv("OPENAI_BASE_URL", other.base_url)
            monkeypatch.setenv("OPENAI_API_KEY", KEY)
            return ask(Model("ollama/small:3b", planning="tools", **options)), server

    return run


def test_ollama_needs_only_a_name_and_is_given_its_context_and_a_cap(ollama):
    answer, server = ollama([from_ollama("dataframe-list_tables", {}), from_ollama("answer-submit_plan", PLAN)])
    assert is_right(answer) and answer.usage["prompt_tokens"] == 3000
    last = server.requests[-1]
    assert (server.paths[-1], last["model"], last["truncate"], last["shift"]) == ("/api/chat", "small:3b", False, False)
    assert last["options"] == {"num_ctx": 8192, "num_predict": 1024}
    assert last["messages"][2]["tool_calls"] == [{"function": {"name": "dataframe-list_tables", "arguments": {}}}]
    assert last["messages"][3] == {"role": "tool", "content": "sales", "tool_name": "dataframe-list_tables"}


@pytest.mark.parametrize(
    ("script", "size", "requests"),
    [
        ([], 2048, 0),
        ([raw({"error": "the input length exceeds the context length"}, 400)], 8192, 1),
        ([from_ollama("answer-submit_plan", PLAN, tokens=8192)], 8192, 1),
    ],
)
def test_ollamas_context_is_never_silently_exceeded(ollama, script, size, requests):
    answer, server = ollama(script, context_size=size)
    assert "ASKPLOT_CONTEXT_SIZE" in answer.text and len(server.requests) == requests


def test_a_model_that_ollama_lacks_says_how_to_get_it(ollama):
    assert "ollama pull small:3b" in ollama([raw({"error": "model 'small:3b' not found"}, 404)])[0].text


def test_a_stronger_model_beyond_ollama_has_its_own_endpoint(monkeypatch):
    monkeypatch.delenv("OLLAMA_HOST", raising=False)
    local, hosted = escalation(Model("ollama/small", stronger="large"))
    assert (local.base_url, hosted.base_url) == ("http://127.0.0.1:11434", "https://api.openai.com/v1")
