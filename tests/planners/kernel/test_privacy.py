import json

import pandas as pd
import pytest
from tests.support.endpoint import Endpoint, call, plan, python, reply, submit

import askplot
from askplot.catalog import open_catalog
from askplot.core.chart import Chart
from askplot.core.plan import Plan, Turn
from askplot.planners.kernel import Task
from askplot.planners.kernel.privacy import Mask
from askplot.planners.kernel.prompt import Prompt
from askplot.retrieval import Hints
from askplot.styling import load_style

MARKERS = ["zanzibar", "quillon", "xerxes", "vellum", "918273", "736455", "1987", "confidential"]
TOTALS = "SELECT client, sum(fee) AS total FROM fees GROUP BY client"
BY_CLIENT = {"measures": [{"column": "fee"}], "groups": [{"column": "client"}]}


@pytest.fixture
def fees(tmp_path):
    (path := tmp_path / "fees.csv").write_text(
        "Confidential ledger\n\nclient,manager,signed,fee\n"
        "Zanzibar,Xerxes,1987-03-14,918273\nZANZIBAR,Xerxes,1987-04-15,736455\nQuillon,Vellum,1987-05-16,918273\n"
    )
    return path


def leaked(server):
    return [marker for marker in MARKERS if marker in server.sent.lower()]


def totals(sql=TOTALS, **changes):
    return submit(sql, "bar", **{"x": "client", "y": ["total"], **changes})


def test_values_are_sent_unless_schema_only_is_on(ask, fees):
    _, server = ask([totals()], "fee by client", fees)
    assert {"zanzibar", "918273", "1987"} <= set(leaked(server))


PRYING = {
    "describe": call("dataframe-describe_table", table="fees"),
    "find": call("dataframe-find_values", text="zanzibr"),
    "preview": call("dataframe-preview_query", sql="SELECT * FROM fees"),
    "a failing cast": totals("SELECT client, CAST(manager AS INTEGER) AS total FROM fees"),
    "a failing date": totals("SELECT client, strptime(manager, '%Y') AS total FROM fees"),
    "a raised error": totals("SELECT client, error(manager) AS total FROM fees"),
    "no match": totals("SELECT client, fee AS total FROM fees WHERE manager = 'Nobody'"),
    "an empty range": totals("SELECT client, fee AS total FROM fees WHERE signed > DATE '2030-01-01'"),
    "a pivot": totals("SELECT * FROM (PIVOT fees ON manager USING sum(fee))"),
    "text for a measure": totals("SELECT client, manager AS total FROM fees"),
    "repeated bars": totals("SELECT manager AS client, fee AS total FROM fees"),
    "a query with no match": plan(query=BY_CLIENT | {"filters": [{"column": "manager", "values": ["Nobody"]}]}),
    "a query past the end": plan(
        query=BY_CLIENT | {"filters": [{"column": "signed", "period": "year", "values": [2030]}]}
    ),
    "a query's items": plan(query={"measures": [{}], "groups": [{"column": "client", "items": True}]}, kind="sankey"),
    "a query's bins": plan(query={"measures": [{}], "groups": [{"column": "fee", "width": 1}]}),
    "a query for Python": plan(query=BY_CLIENT, python_task="Count the rows"),
    "too short a forecast": plan(
        query=BY_CLIENT | {"groups": [{"column": "signed", "period": "month"}], "analysis": {"name": "forecast"}}
    ),
    "a failing task": totals(tasks=[{"task": "Cast", "sql": "SELECT CAST(manager AS INTEGER) FROM fees"}]),
}


@pytest.mark.parametrize("prying", PRYING.values(), ids=PRYING)
def test_no_look_up_or_repair_sends_a_value(ask, fees, prying):
    answer, server = ask([prying, totals()], "fee by client", fees, schema_only=True)
    assert answer.status == "chart"
    assert leaked(server) == []


def test_a_corrected_spelling_is_not_sent_in_this_turn_or_the_next(fees):
    sql = "SELECT client, sum(fee) AS total FROM fees WHERE client = 'Quilon' GROUP BY 1"
    with Endpoint([totals(sql), "Rank: 9", reply("decline", "No.")]) as server:
        session = askplot.Session(fees, model=server.model(rank=True), schema_only=True)
        assert list(session.ask("fee by client for Quilon").table["client"]) == ["Quillon"]
        session.ask("as a pie")
    assert "fee by client for Quilon" in server.last_message()
    assert leaked(server) == []


def test_examples_and_rejections_made_with_sight_of_the_data_send_no_value(fees, tmp_path):
    sql = """SELECT client, sum(fee) AS "Xerxes total" FROM fees -- not Vellum
        WHERE manager = 'Xerxes' AND fee <= 918273 AND signed >= DATE '1987-03-14' GROUP BY 1"""
    seen = totals(sql, y=["Xerxes total"], title="Zanzibar", options={"labels": {"client": "Quillon"}})
    Prompt("Plan.", (Turn("fees of Vellum", Plan(sql, Chart("table"))),)).save(tuned := tmp_path / "tuned.yaml")
    with Endpoint(lambda body: seen) as server:
        earlier = askplot.Session(fees, model=server.model())
        earlier.approve(earlier.ask("total fee by client for Xerxes"))
        disliked = earlier.ask("fee by client")
    with Endpoint(lambda body: totals()) as server:
        session = askplot.Session(fees, model=server.model(prompt=tuned), schema_only=True)
        session.reject(disliked, "all managers")
        session.ask("total fee by client for each")
    assert server.last_message().count("manager = '?'") == 2
    assert leaked(server) == []


@pytest.mark.parametrize(
    "parts",
    [
        {"filters": [{"column": "manager", "values": ["Xerxes"]}, {"column": "fee", "op": "<=", "values": [918273]}]},
        {"measures": [{"column": "fee", "where": [{"column": "signed", "period": "year", "values": [1987]}]}]},
        {"measures": [{"formula": {"left": {"column": "fee"}, "op": "/", "right": 736455}}]},
        {"groups": [{"column": "fee", "edges": [918273]}]},
        {"groups": [{"bands": [{"name": "Vellum", "where": [{"column": "manager", "values": ["Vellum"]}]}]}]},
        {"baseline": {"against": "member", "member": "Quillon"}},
        {"rank": {"members": ["Quillon"]}},
        {
            "measures": [{"column": "fee", "aggregate": "sum"}],
            "filters": [{"column": "signed", "period": "month", "values": ["1987-05-01"]}],
            "analysis": {"name": "change", "options": {"member": "Quillon", "since": "1987-04-15"}},
        },
    ],
)
def test_an_earlier_typed_query_and_its_chart_send_no_value(fees, parts):
    chart = {"title": "Zanzibar", "highlighted": ["Quillon"]}
    with Endpoint([plan(options={"legend": False}, follows_up=True), "OK", "Rank: 9"]) as server:
        session = askplot.Session(fees, model=server.model(rank=True, review=True), schema_only=True)
        assert session.run({"query": BY_CLIENT | parts, "chart": chart}).plan
        assert session.ask("tidier, please").plan
    assert '"query":' in server.last_message(0)
    assert (len(server.requests), leaked(server)) == (3, [])


def test_the_draft_of_an_analysis_sends_no_value(ask, fees):
    _, server = ask([totals()], "why did fee change in the latest month?", fees, schema_only=True)
    assert '"analysis":' in server.last_message()
    assert leaked(server) == []


def test_python_its_review_and_its_errors_send_no_value(ask, fees):
    job = submit("SELECT * FROM fees", python_task="Count the rows")
    failing = python("def draw(df):\n    return {'text': str(int(df.client[0]))}")
    working = python("def draw(df):\n    return {'text': f'{df.client[0]} pays {df.fee[0]}.'}")
    script = [job, "OK", failing, "OK", working, "OK", "Rank: 7"]
    answer, server = ask(script, "who pays?", fees, schema_only=True, review=True, rank=True)
    assert "pays" in answer.text
    assert len(server.requests) == len(script)
    assert leaked(server) == []


def test_a_users_plugin_cannot_leak_through_its_exception(ask, fees, tmp_path):
    (folder := tmp_path / "crm").mkdir()
    (folder / "crm.py").write_text(
        "from semantic_kernel.functions import kernel_function\n"
        "class Crm:\n    @kernel_function\n    def look(self) -> str:\n        raise KeyError('Zanzibar')\n"
    )
    _, server = ask([call("crm-look"), totals()], "fee by client", fees, schema_only=True, plugins=[folder])
    assert leaked(server) == []


def test_what_is_shown_as_sent_is_what_was_received(ask, by_city):
    answer, server = ask([call("dataframe-list_tables"), by_city(), "Rank: 9"], show_sent=True, rank=True)
    assert len(server.requests) == 3
    assert json.loads(json.dumps(answer.usage["sent"])) == server.requests


@pytest.mark.parametrize(
    ("condition", "masked"),
    [
        ("city = 'PARIS'", "city = 'Paris'"),
        ("city IN ('Paris', 'Lyon')", "city IN ('Paris', '?')"),
        ("city LIKE '%paris%'", "city LIKE '%Paris%'"),
        ("city = 'Par'", "city = '?'"),
        ("city = 'May'", "city = '?'"),
        ("city = 'day'", "city = '?'"),
        ("city = $$Lyon$$", "city = '?'"),
        ("city = e'Lyon'", "city = e'?'"),
        ("amount BETWEEN 250 AND 630", "amount BETWEEN 250 AND ?"),
        ("city = N'Lyon'", "city = N'?'"),
        ("amount = 25", "amount = ?"),
        ("day >= '2024-01-01' AND day < '2024-03-05'", "day >= '2024-01-01' AND day < '?'"),
        ("DATE_TRUNC('MONTH', day) > day - INTERVAL '3' DAY", "DATE_TRUNC('MONTH', day) > day - INTERVAL '3' DAY"),
    ],
)
def test_an_earlier_query_keeps_only_what_the_user_typed(condition, masked):
    frame = pd.DataFrame({"city": ["Paris"], "day": ["x"], "amount": [1]})
    task = Task("Paris over 250 in 2024", open_catalog({"sales": frame}), Hints(), load_style())
    plan = Plan(f"SELECT city FROM sales WHERE {condition} LIMIT 5", Chart("table"))
    assert Mask(task).plan(plan).sql == f"SELECT city FROM sales WHERE {masked} LIMIT 5"
