import json

import pytest
from tests.support.endpoint import Endpoint, Raw, call, reply

RATES = """
from semantic_kernel.functions import kernel_function

class Rates:
    @kernel_function(description="Dollars for one unit of a currency.")
    def to_dollars(self, currency: str) -> str:
        return {"EUR": "1.37"}[currency]
"""
FOUND = {
    "organic": [
        {"title": "Lyon", "link": "http://127.0.0.1:9/lyon", "snippet": "Lyon has 522,250 people."},
        {"title": "Script", "link": "javascript:alert(1)", "snippet": "Click me."},
        {"title": "Nice", "link": "http://127.0.0.1:9/nice", "snippet": "Nice has 348,085 people."},
    ]
}
SEARCH = call("search-web", query="population of Lyon")


def offered(server):
    return [tool["function"]["name"] for tool in server.requests[0]["tools"]]


@pytest.fixture
def rates(tmp_path):
    (folder := tmp_path / "rates").mkdir()
    (folder / "rates.py").write_text(RATES)
    return folder


def test_a_users_plugin_loads_from_the_environment_and_is_a_source_of_numbers(ask, rates, monkeypatch):
    monkeypatch.setenv("ASKPLOT_PLUGINS", str(rates))
    script = [call("rates-to_dollars", currency=code) for code in ("XXX", "EUR")] + [reply("explain", "It is $1.37.")]
    answer, server = ask(script, "what is a euro worth?")
    assert "KeyError" in server.last_message(1)
    assert answer.text == "It is $1.37."
    assert answer.usage["plugin_calls"][1] == {"name": "rates-to_dollars", "arguments": {"currency": "EUR"}}


def test_a_users_prompt_function_is_counted(ask, by_city, tmp_path):
    (folder := tmp_path / "words").mkdir()
    (folder / "define.yaml").write_text(
        "name: define\ndescription: Define a term.\ntemplate: Define {{$term}}.\ninput_variables: [{name: term}]\n"
    )
    answer, server = ask([call("words-define", term="amount"), "Money taken.", by_city()], plugins=[folder])
    assert server.last_message() == "Money taken."
    assert answer.usage["model_calls"] == 3


@pytest.mark.parametrize(("name", "source"), [("gone", None), ("broken", "import no_such_module"), ("answer", RATES)])
def test_a_plugin_folder_that_cannot_load_is_named_before_any_call(ask, tmp_path, name, source):
    if source:
        (tmp_path / name).mkdir()
        (tmp_path / name / "plugin.py").write_text(source)
    answer, server = ask([], plugins=[tmp_path / name])
    assert (answer.status, server.requests) == ("error", [])
    assert str(tmp_path / name) in answer.text


class Serper(Endpoint):
    def respond(self, path, headers, body):
        self.requests.append(body)
        return (
            Raw(200, json.dumps(FOUND)) if (path, headers["X-API-KEY"]) == ("/search", "serper-key") else Raw(403, "{}")
        )


@pytest.fixture
def serper(monkeypatch):
    with Serper() as server:
        monkeypatch.setenv("SERPER_BASE_URL", server.url)
        monkeypatch.setenv("SERPER_API_KEY", "serper-key")
        yield server


def test_a_search_cites_its_links(ask, serper):
    script = [SEARCH, reply("explain", "Lyon has 522,250 people [1].")]
    answer, server = ask(script, "how many people live in Lyon?", search=True, show_sent=True)
    assert (answer.status, answer.sources) == ("answer", ["http://127.0.0.1:9/lyon"])
    assert serper.requests[0]["q"] == "population of Lyon"
    assert serper.requests[0] in answer.usage["sent"]
    assert "Click me" not in server.sent
    assert "serper-key" not in server.sent + json.dumps(answer.to_dict())


@pytest.mark.parametrize("text", ["Lyon has 522,250 people.", "Lyon has 522,250 people [3].", "It has 610,000 [1]."])
def test_an_answer_from_a_search_must_cite_a_result_with_its_numbers(ask, serper, text):
    answer, server = ask([SEARCH, reply("explain", text), reply("explain", "Nice has 348,085 [2].")], search=True)
    assert server.last_message().startswith("Error: ")
    assert answer.sources[1] == "http://127.0.0.1:9/nice"


def test_googles_own_boxes_are_results_too(ask, serper, monkeypatch):
    graph = {"title": "Lyon", "descriptionLink": "http://127.0.0.1:9/wiki", "attributes": {"Area": "47.87 km²"}}
    monkeypatch.setitem(FOUND, "answerBox", {"title": "Lyon / Population", "answer": "520,774"})
    monkeypatch.setitem(FOUND, "knowledgeGraph", graph)
    answer, _ = ask([SEARCH, reply("explain", "520,774 people [1] on 47.87 km² [2].")], search=True)
    assert answer.sources == ["https://www.google.com/search?q=population+of+Lyon", "http://127.0.0.1:9/wiki"]


def test_a_key_alone_does_not_turn_search_on(ask, serper):
    _, server = ask([SEARCH, reply("decline", "No.")])
    assert "search-web" not in offered(server)
    assert serper.requests == []


def test_search_without_a_key_is_off_and_says_so(ask, serper, monkeypatch):
    monkeypatch.delenv("SERPER_API_KEY")
    answer, server = ask([reply("decline", "No.")], search=True)
    assert "search-web" not in offered(server)
    assert "SERPER_API_KEY" in answer.notes[0]["text"]


def test_a_wrong_search_key_is_named_and_not_shown(ask, serper, monkeypatch):
    monkeypatch.setenv("SERPER_API_KEY", "wrong-key")
    answer, _ = ask([SEARCH], search=True)
    assert answer.status == "error"
    assert "SERPER_API_KEY" in answer.text
    assert "wrong-key" not in answer.text
