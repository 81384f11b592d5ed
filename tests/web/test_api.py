import json
import sqlite3
import subprocess
import sys
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pandas as pd
import pytest
from tests.support.endpoint import Endpoint, failure, submit
from tests.support.web import Visitor, serving, totals

from askplot.core.home import home
from askplot.ingest import limits
from askplot.memory import default_history

QUESTION = "total sales by city"
PLAN = submit("SELECT city, sum(sales) AS sales FROM shop GROUP BY 1", "bar", x="city", y=["sales"])


def shop(city="Oslo", sales=10):
    return {"shop.csv": f"city,sales\n{city},{sales}\n{city},5\nRome,7\nLima,2\n"}


@pytest.fixture(scope="module")
def client():
    with serving() as client:
        yield client


@pytest.fixture
def scratch(tmp_path, monkeypatch):
    """Where a server that the test starts keeps its uploads."""
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    return tmp_path


def test_the_samples_are_there_until_files_are_added_and_after_they_are_removed(client):
    visitor = Visitor(client)
    samples = visitor.table_names()
    assert "gapminder" in samples
    uploaded = visitor.upload(shop()).json()
    assert ([file["name"] for file in uploaded["files"]], visitor.table_names()) == (["shop.csv"], ["shop"])
    assert visitor.ask(uploaded["suggestions"][0])["status"] in ("chart", "answer")
    visitor("DELETE", "/files/shop.csv")
    assert visitor.table_names() == samples


def test_a_file_joins_the_others_or_replaces_its_namesake(client):
    visitor = Visitor(client, shop() | {"staff.csv": "name,age\nAda,36\n"})
    visitor.upload(shop(sales=100))
    assert visitor.table_names() == ["shop", "staff"]
    assert totals(visitor.ask(QUESTION))["Oslo"] == 105


@pytest.mark.parametrize(
    ("files", "said"),
    [
        ({"good.csv": "a,b\n1,2\n", "bad.xlsx": b"PK\x03\x04 not a workbook"}, "bad.xlsx"),
        ({"shop.csv": ""}, "shop.csv"),
        ({"..": "a\n1\n"}, "needs a name"),
        ({"x" * 300 + ".csv": "a\n1\n"}, "needs a name"),
        ({"a/same.csv": "a\n1\n", "b/same.csv": "a\n2\n"}, "same name"),
    ],
)
def test_a_refused_upload_changes_nothing_and_names_no_folder(client, files, said):
    visitor = Visitor(client, shop())
    response = visitor.upload(files)
    assert response.status_code == 422
    assert said in response.json()["detail"]
    assert "askplot-serve" not in response.text
    assert (visitor.table_names(), totals(visitor.ask(QUESTION))["Oslo"]) == (["shop"], 15)


def test_a_files_name_cannot_leave_its_folder(scratch):
    with serving() as client:
        files = Visitor(client).upload({"../../../shop.csv": shop()["shop.csv"]}).json()["files"]
        assert files[0]["name"] == "shop.csv"
        assert [len(path.relative_to(scratch).parts) for path in scratch.rglob("shop.csv")] == [4]


def test_a_dictionary_applies_but_cannot_name_a_file_of_the_servers(client, tmp_path):
    outlines = tmp_path / "private.geojson"
    outlines.write_text(json.dumps({"features": [{"id": city} for city in ("Oslo", "Rome", "Lima")]}))
    entry = "version: 1\ntables:\n  shop:\n    columns:\n      city:\n        {}\n"
    visitor = Visitor(client, shop())
    refused = visitor.upload({"askplot.yaml": entry.format(f"geojson: {outlines}")})
    assert "a file that you upload" in refused.json()["detail"]
    tables = visitor.upload({"askplot.yaml": entry.format("description: Where it sold")}).json()["tables"]
    assert tables[0]["columns"][0]["description"] == "Where it sold"
    assert visitor("DELETE", "/files/shop.csv").json()["files"] == []


@pytest.mark.parametrize("name", ["my shop.csv", "my shop.sqlite"])
def test_downloads_hold_the_answer_and_the_script_runs_beside_the_users_file(client, tmp_path, name):
    (tmp_path / "my shop.csv").write_text(shop()["shop.csv"])
    with closing(sqlite3.connect(tmp_path / "my shop.sqlite")) as database:
        pd.read_csv(tmp_path / "my shop.csv").to_sql("shop", database, index=False)
    visitor = Visitor(client, {name: (tmp_path / name).read_bytes()})
    answer = visitor.ask(QUESTION)
    files = {kind: visitor("GET", f"/answers/{answer['id']}.{kind}") for kind in ("json", "csv", "html", "py")}
    assert files["json"].json() == answer
    assert "Oslo,15" in files["csv"].text
    assert files["html"].headers["content-disposition"] == "attachment; filename*=UTF-8''total-sales-by-city.html"
    assert "askplot-serve" not in files["json"].text
    (tmp_path / "chart.py").write_bytes(files["py"].content)
    program = "import chart; print(chart.load().iloc[:, 1].sum())"
    assert subprocess.check_output([sys.executable, "-c", program], cwd=tmp_path, text=True).strip() == "24"


def test_mistakes_get_a_sentence_and_a_4xx(client):
    visitor = Visitor(client, shop())
    declined = visitor.ask("average salary by planet")["id"]
    responses = [
        client.get("/api/conversations/unknown/tables"),
        visitor("GET", "/answers/unknown.csv"),
        visitor("DELETE", "/files/unknown.csv"),
        visitor("GET", f"/answers/{declined}.exe"),
        visitor("GET", f"/answers/{declined}.csv"),
        visitor("POST", f"/answers/{declined}/approve"),
        visitor("POST", f"/answers/{declined}/reject"),
        visitor("POST", "/answers", json={"question": 3}),
        visitor("POST", "/answers", content=b"{", headers={"content-type": "application/json"}),
        visitor("POST", "/answers", content=rb'{"question": "\ud800"}', headers={"content-type": "application/json"}),
        visitor("POST", "/files"),
    ]
    assert [response.status_code for response in responses] == [410, 404, 404, *[422] * 8]
    assert all(isinstance(response.json()["detail"], str) for response in responses)


def test_calls_at_once_on_different_tables_each_get_their_own_chart(client):
    everyone_ready = threading.Barrier(6)

    def visit(number):
        visitor = Visitor(client, shop(f"Town{number}", number))
        everyone_ready.wait(60)
        return visitor.ask(QUESTION)

    with ThreadPoolExecutor(6) as pool:
        answers = list(pool.map(visit, range(6)))
    for number, answer in enumerate(answers):
        assert totals(answer) == {f"Town{number}": number + 5, "Rome": 7, "Lima": 2}
        assert [other for other in range(6) if f"Town{other}" in json.dumps(answer)] == [number]


def test_a_visitor_sees_no_other_visitors_tables_answers_or_approvals():
    with Endpoint(lambda _: PLAN) as endpoint, serving(model=endpoint.model()) as client:
        first, second = Visitor(client, shop("Secretville")), Visitor(client, shop())
        private = first.ask(QUESTION + " for the secret project")
        assert first("POST", f"/answers/{private['id']}/approve").status_code == 204
        assert first.ask(private["question"])["usage"]["planner"] == "memory"
        endpoint.requests.clear()

        second.ask(QUESTION)
        assert "secret" not in endpoint.sent.lower()
        assert second.ask(private["question"])["usage"]["planner"] == "kernel"
        for method, ending in [("GET", ".json"), ("POST", "/approve"), ("POST", "/reject")]:
            assert second(method, f"/answers/{private['id']}{ending}").status_code == 404
    assert default_history().latest() == []


def test_a_shared_history_keeps_approvals_beyond_the_conversation():
    with serving(shared_history=True) as client:
        first = Visitor(client, shop())
        first("POST", f"/answers/{first.ask(QUESTION)['id']}/approve")
        first("DELETE")
        assert Visitor(client, shop()).ask(QUESTION)["usage"]["planner"] == "memory"


def test_rejecting_plans_again_with_the_reason():
    pie = submit("SELECT city, sum(sales) AS sales FROM shop GROUP BY 1", "pie", x="city", y=["sales"])
    with Endpoint([PLAN, pie]) as endpoint, serving(model=endpoint.model()) as client:
        visitor = Visitor(client, shop())
        first = visitor.ask(QUESTION)["id"]
        second = visitor("POST", f"/answers/{first}/reject", json={"reason": "I wanted slices"}).json()
        assert second["figure"]["data"][0]["type"] == "pie"
        assert "I wanted slices" in endpoint.sent
        assert [answer["verdict"] for answer in visitor("GET", "/answers").json()] == ["rejected", None]
        visitor("DELETE", "/answers")
        assert (visitor("GET", "/answers").json(), visitor.table_names()) == ([], ["shop"])


def test_a_model_that_hangs_or_fails_costs_only_its_own_requests():
    hanging, release = threading.Event(), threading.Event()

    def model(request):
        if "please hang" in json.dumps(request):
            hanging.set()
            release.wait(120)
        return failure(400, "Broken") if "please fail" in json.dumps(request) else PLAN

    with (
        Endpoint(model) as endpoint,
        serving(model=endpoint.model(), max_conversations=2) as client,
        ThreadPoolExecutor(4) as pool,
    ):
        stuck = Visitor(client, shop())
        earlier = stuck.ask(QUESTION)["id"]
        waiting = [pool.submit(stuck.ask, "please hang") for _ in range(4)]
        try:
            assert hanging.wait(60)
            assert Visitor(client, shop()).ask("please fail")["status"] == "error"
            assert totals(Visitor(client, shop()).ask(QUESTION))["Oslo"] == 15
            assert stuck("GET", f"/answers/{earlier}.csv").status_code == 200
            assert not any(request.done() for request in waiting)
        finally:
            release.set()
        assert [request.result()["status"] for request in waiting] == ["chart"] * 4


def test_old_answers_and_conversations_make_room():
    with serving(max_conversations=2, max_answers=2) as client:
        active, idle = Visitor(client, shop()), Visitor(client)
        ids = [active.ask(QUESTION)["id"] for _ in range(3)]
        Visitor(client)
        assert idle("GET", "/answers").status_code == 410
        assert [answer["id"] for answer in active("GET", "/answers").json()] == ids[1:]


def test_an_idle_conversation_expires_with_its_files(scratch):
    with serving(idle_seconds=1) as client:
        visitor = Visitor(client, shop())
        for _ in range(600):
            if not any(folder for root in scratch.iterdir() for folder in root.iterdir()):
                break
            time.sleep(0.05)
        assert list(scratch.rglob("shop.csv")) == []
        assert visitor("GET", "/tables").status_code == 410


def test_ending_a_conversation_or_the_server_deletes_the_files_and_their_cached_copies(scratch, monkeypatch):
    monkeypatch.setattr(limits, "MEMORY_BYTES", 0)
    monkeypatch.setattr(limits, "SAMPLE_BYTES", 1000)
    large = {"shop.csv": "city,sales\n" + "Oslo,1\nRome,2\n" * 500}
    with serving() as client:
        ended, _ = Visitor(client, large), Visitor(client, large)
        ended("DELETE")
        assert len(list(scratch.rglob("shop.csv"))) == len(list(home().rglob("*.parquet"))) == 1
    assert list(scratch.glob("askplot-serve-*")) == list(home().rglob("*.parquet")) == []


def test_an_edited_plan_runs_and_is_followed_up(client):
    visitor = Visitor(client, shop())
    assert "filters" in client.get("/api/query-schema").json()["properties"]
    plan = visitor.ask(QUESTION)["plan"]
    plan["query"]["filters"] = [{"column": "city", "values": ["Lima"], "exclude": True}]
    edited = visitor("POST", "/plans", json=plan).json()
    assert (totals(edited), "not Lima" in edited["reading"]) == ({"Oslo": 15, "Rome": 7}, True)
    assert totals(visitor.ask("as a pie chart")) == {"Oslo": 15, "Rome": 7}

    wrong = visitor("POST", "/plans", json={"query": {"measures": [{"column": "sails"}]}}).json()
    assert wrong["status"] == "error"
    assert 'query.measures[0].column: There is no column "sails". The likeliest: "sales"' in wrong["text"]
    assert visitor("POST", "/plans", json=plan | {"python": "def draw(df): pass"}).status_code == 422


def test_completions_and_taught_words_are_each_visitors_own(client):
    teacher, other = Visitor(client, shop()), Visitor(client, shop())
    assert "total sales" in teacher("GET", "/completions", params={"text": "total sa"}).json()
    assert teacher("POST", "/words", json={"word": "wonga", "meaning": "no such thing"}).status_code == 422
    lesson = {"word": "wonga", "meaning": "sales"}
    assert teacher("POST", "/words", json=lesson).json() == [lesson]
    assert totals(teacher.ask("total wonga by city"))["Oslo"] == 15
    assert other("GET", "/words").json() == []
    assert not (home() / "words.json").exists()
    assert teacher("DELETE", "/words/wonga").json() == []
    assert client.get("/api/conversations").status_code == 404


def test_rejecting_a_reused_answer_withdraws_its_approval(client):
    visitor = Visitor(client, shop())
    visitor("POST", f"/answers/{visitor.ask(QUESTION)['id']}/approve")
    visitor("POST", f"/answers/{visitor.ask(QUESTION)['id']}/reject")
    assert [answer["verdict"] for answer in visitor("GET", "/answers").json()] == [None, "rejected", None]


def test_a_csv_has_no_binary_noise(client):
    visitor = Visitor(client, {"shop.csv": "city,sales\nOslo,0.1\nOslo,0.2\nRome,123456789012.25\n"})
    rows = visitor("GET", f"/answers/{visitor.ask(QUESTION)['id']}.csv").text.split()
    assert rows[-2:] == ["Rome,123456789012.25", "Oslo,0.3"]
