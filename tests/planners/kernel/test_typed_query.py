import json

import pytest
from tests.support.endpoint import Endpoint, call, plan, python, submit

import askplot
from askplot import analyses
from askplot.core.plan import Plan, Turn
from askplot.core.samples import SAMPLES
from askplot.planners.kernel.manual import of_analysis
from askplot.planners.kernel.prompt import Prompt

BY_CITY = {"measures": [{"column": "amount"}], "groups": [{"column": "city"}]}
IN_2024 = BY_CITY | {"filters": [{"column": "day", "period": "year", "values": [2024]}]}
TOP_CITY = {"task": "Find the top city", "sql": "SELECT city FROM sales GROUP BY 1 ORDER BY sum(amount) DESC LIMIT 1"}
ITS_YEARS = "SELECT year(day) AS year, sum(amount) AS total FROM sales JOIN task1 USING (city) GROUP BY 1"


def figures(answer):
    assert answer.table is not None, answer.text
    return dict(answer.table.to_numpy()[:, :2])


def converse(sales, script, *questions):
    with Endpoint(script) as server:
        session = askplot.Session({"sales": sales}, model=server.model())
        return [session.ask(question) for question in questions][-1], server


def test_a_models_query_gets_the_plan_that_a_program_would(ask, sales):
    answer, server = ask([plan(query=IN_2024, title="Big cities", assumptions=["Sales are amounts."])])
    own = askplot.Session({"sales": sales}).run({"query": IN_2024})
    assert figures(answer) == {"Paris": 1150, "Lyon": 340}
    assert (answer.reading, answer.plan["chart"], answer.plan["query"]) == (own.reading, own.plan["chart"], IN_2024)
    assert {"kind": "assumption", "text": "Sales are amounts."} in answer.notes
    assert len(server.requests) == 1


def test_a_plain_chart_of_a_sample_takes_under_8000_characters(ask):
    _, server = ask(
        [plan(query={"measures": [{}], "groups": [{"column": "State"}]})], "by state", SAMPLES / "layoffs.csv"
    )
    assert len(json.dumps(server.requests, ensure_ascii=False)) <= 8_000


@pytest.mark.parametrize(
    ("mistake", "words"),
    [
        ({"query": {"measures": [{"column": "amuont"}]}}, 'The likeliest: "amount"'),
        ({"query": {"measure": []}}, "measure: There is no such field"),
        ({"query": "sum of amount"}, "query must be an object"),
        ({"query": {"measures": [{}]}, "kind": "sankey"}, "takes 2 to 2 groups"),
        ({"query": BY_CITY | {"analysis": {"name": "forecast"}}}, "Options: ahead"),
        ({"query": BY_CITY | {"analysis": {"name": "magic"}}}, "concentration"),
        ({"query": BY_CITY, "assumptions": ["Paris sold 98765."]}, "98765"),
        ({"query": {"measures": [{}], "groups": [{"bands": [{"name": "https://a.example/"}]}]}}, "links"),
        ({"sql": "SELECT city FROM sales"}, "kind"),
        ({"kind": "pie", "follows_up": True}, "Give a query"),
        ({"query": BY_CITY, "tasks": [TOP_CITY]}, "needs sql too"),
        ({"sql": ITS_YEARS, "kind": "table", "tasks": [{"task": "Look", "sql": "SELECT town FROM sales"}]}, "Task 1:"),
        ({"sql": ITS_YEARS, "kind": "table", "tasks": [{"task": "Go", "sql": "DROP TABLE sales"}]}, "read-only"),
    ],
)
def test_a_bad_plan_goes_back_with_its_cause(ask, mistake, words):
    answer, server = ask([plan(**mistake), plan(query=json.dumps(BY_CITY))])
    assert words in server.last_message()
    assert figures(answer)["Paris"] == 1560


def test_a_model_can_look_up_and_run_an_analysis(ask):
    top = BY_CITY | {"analysis": {"name": "concentration", "options": {"top": 1}}}
    answer, server = ask([call("analyses-describe", name="concentration"), plan(query=top, kind="bar")])
    assert "the share of this many" in server.last_message()
    assert (answer.plan["chart"]["kind"], "67.8%" in answer.text) == ("pareto", True)


def test_an_analysis_that_the_question_names_is_described_at_once(ask):
    _, server = ask([plan(query=BY_CITY)], "pareto chart of amount by city")
    assert '"analysis":{"name":"concentration"' in server.last_message()
    assert of_analysis("concentration") in server.last_message()


def test_every_option_of_every_analysis_is_described():
    for name, method in analyses.methods():
        assert all(f"{option}: " in of_analysis(name) for option in method.options.__dataclass_fields__)
    assert '"retention", "churn"' in of_analysis("customers")


def test_a_follow_up_sees_the_query_and_keeps_the_charts_finishing(sales):
    script = [plan(query=BY_CITY, title="Our towns", options={"fill": "green"}), plan(query=IN_2024, follows_up=True)]
    answer, server = converse(sales, script, "amount by city for our towns", "only 2024")
    assert '"query":{"measures":[{"column":"amount"}]' in server.last_message()
    assert figures(answer) == {"Paris": 1150, "Lyon": 340}
    assert (answer.plan["chart"]["fill"], answer.plan["chart"]["title"]) == ("green", "Our towns")


@pytest.mark.parametrize("typed", [True, False])
def test_a_follow_up_with_no_query_changes_only_the_chart(sales, by_city, typed):
    first = plan(query=BY_CITY, options={"fill": "green"}) if typed else by_city(options={"fill": "green"})
    edit = plan(kind="pie", options={"fill": None}, follows_up=True)
    answer, _ = converse(sales, [first, edit], "amount by city", "something rounder")
    assert figures(answer) == {"Paris": 1560, "Lyon": 570, "Nice": 170}
    assert (answer.plan["chart"]["kind"], answer.plan["chart"]["fill"]) == ("pie", None)


def test_looks_that_come_with_a_question_are_applied_to_the_models_plan(ask):
    answer, _ = ask([plan(query=BY_CITY)], "amount by city, and make the bars green")
    assert answer.plan["chart"]["fill"]


def test_a_rejected_query_is_not_given_again(sales):
    with Endpoint([plan(query=BY_CITY), plan(query=BY_CITY), plan(query=IN_2024)]) as server:
        session = askplot.Session({"sales": sales}, model=server.model())
        assert session.reject(session.ask("amount by city"), "too old").plan["query"] == IN_2024


def test_python_on_a_querys_result_runs_in_the_sandbox(ask, tmp_path):
    (secret := tmp_path / "secret").write_text("x")
    prying = python(f"def draw(df):\n    return {{'text': open({str(secret)!r}).read() * len(df)}}")
    working = python("def draw(df):\n    return {'text': f'{len(df)} cities.'}")
    answer, server = ask([plan(query=BY_CITY, kind="table", python_task="Count them"), prying, working])
    assert "Permission" in server.last_message()
    assert answer.text == "3 cities."


def test_a_query_is_an_example_in_a_prompt_file(ask, sales, tmp_path):
    made = Plan.from_dict(askplot.Session({"sales": sales}).run({"query": BY_CITY}).plan)
    Prompt("Plan.", (Turn("takings by town", made),)).save(path := tmp_path / "tuned.yaml")
    _, server = ask([plan(query=BY_CITY)], prompt=path)
    assert 'Plan: {"query":{"measures":[{"column":"amount"}],"groups":[{"column":"city"}]}}' in server.last_message()


def test_steps_are_shown_use_earlier_results_and_run_again_on_new_data(ask, sales):
    best_year = {"task": "Add up its years", "sql": ITS_YEARS}
    steps = submit("SELECT * FROM task2", "bar", x="year", y=["total"], tasks=[TOP_CITY, best_year, "Draw them"])
    answer, _ = ask([steps], "find the top city, then show it by year")
    assert figures(answer) == {2023: 410, 2024: 1150}
    listed, first, second = (note["text"] for note in answer.notes if note["kind"] == "tasks")
    assert (listed, first) == ("1. Find the top city. 2. Add up its years. 3. Draw them.", "Step 1 gave city Paris.")
    assert "year 2024, total 1150" in second

    later = askplot.Session({"sales": sales.assign(amount=[1, 1, 900, 1, 1, 1])}).run(answer.plan)
    assert figures(later) == {2023: 900}
    assert [note["text"] for note in later.notes if "Step 1" in note["text"]] == ["Step 1 gave city Nice."]
