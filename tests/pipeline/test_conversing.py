"""A conversation edits the last plan: its chart, its query, or back again."""

import json

import pandas as pd
import pytest
from tests.support.endpoint import Endpoint, reply
from tests.support.shop import LINES, YEAR, values

import askplot
from askplot import pipeline
from askplot.cli import main
from askplot.core.plan import Plan
from askplot.styling import load_style

SOURCE = pipeline.Source({"shop": LINES})
BY_REGION = pytest.approx(LINES.groupby("Region").Sales.sum().to_dict())


@pytest.fixture
def session():
    return askplot.Session(SOURCE, record=False)


def talk(session, *turns):
    return [session.ask(turn) for turn in turns][-1]


@pytest.mark.parametrize(
    ("request_", "field", "expected"),
    [
        ("remove the value labels", "value_labels", False),
        ("highlight South", "highlighted", ["South"]),
        ("title: Q4 review", "title", "Q4 review"),
        ("change the title to Where we sell most", "title", "Where we sell most"),
        ("order East, West, Central, South", "order", ["East", "West", "Central", "South"]),
    ],
)
def test_a_request_about_looks_changes_the_chart_and_no_number(session, request_, field, expected):
    answer = talk(session, "total sales per region", request_)
    assert (answer.plan["chart"][field], values(answer)) == (expected, BY_REGION)


def test_a_line_at_a_date_is_no_filter(session):
    before, after = session.ask("sales by month"), session.ask("add a vertical line at March 2023")
    assert (after.plan["chart"]["lines"][0]["at"], values(after)) == ("2023-03-01", values(before))


def test_looks_may_come_with_a_question_or_an_edit(session):
    answer = session.ask("sales by region, titled 'Where we sell'")
    assert (answer.plan["chart"]["title"], values(answer)) == ("Where we sell", BY_REGION)
    answer = session.ask("only 2023 and highlight West")
    assert (answer.plan["chart"]["title"], answer.plan["chart"]["highlighted"]) == ("Where we sell", ["West"])
    assert values(answer) == pytest.approx(LINES[YEAR == 2023].groupby("Region").Sales.sum().to_dict())


def test_a_title_does_not_outlive_the_figure_that_it_named(session):
    answer = talk(session, "sales by region", "title: Sales", "make the bars green", "profit instead")
    assert (answer.plan["chart"]["title"], answer.plan["chart"]["fill"]) == ("Total profit by region", "green")


def test_what_is_not_understood_says_so_and_changes_nothing(session):
    answer = talk(session, "sales by region", "split it by the weather")
    assert (answer.status, "“weather”" in answer.text, "Nothing was changed" in answer.text) == ("declined", True, True)
    assert values(session.ask("only 2022")) == pytest.approx(
        LINES[YEAR == 2022].groupby("Region").Sales.sum().to_dict()
    )


def test_undo_goes_back_a_step_at_a_time(session):
    first = session.ask("sales by region")
    second = session.ask("only Texas")
    assert values(talk(session, "profit instead", "undo")) == values(second)
    assert values(session.ask("undo that")) == values(first)
    assert session.ask("go back").text == "There is nothing to undo."


def test_a_new_question_starts_afresh(session):
    answer = talk(session, "heatmap of sales by region and category in 2022", "map of profit")
    assert (answer.plan["follows_up"], answer.reading) == (False, "Total profit by state, from shop.")


def test_a_follow_up_works_after_a_rejection(session):
    corrected = session.reject(session.ask("sales by region"), "only Furniture")
    furniture = pytest.approx(LINES[LINES.Category == "Furniture"].groupby("Region").Sales.sum().to_dict())
    pie = session.ask("as a pie chart")
    assert (values(corrected), values(pie), pie.plan["chart"]["kind"]) == (furniture, furniture, "pie")


def test_a_reason_that_says_nothing_usable_gets_the_other_readings(session):
    answer = session.reject(session.ask("sales by region"), "the numbers look too high")
    assert (answer.status, "Average sales by region" in answer.choices) == ("clarify", True)
    averages = values(session.ask("Average sales by region"))
    assert averages == pytest.approx(LINES.groupby("Region").Sales.mean().to_dict())


def test_a_query_that_names_no_table_can_be_followed_up(session):
    session.run({"query": {"measures": [{"column": "Sales"}], "groups": [{"column": "Region"}]}})
    ohio = LINES[LINES.State == "Ohio"].groupby("Region").Sales.sum().to_dict()
    assert values(session.ask("only Ohio")) == pytest.approx(ohio)


def test_a_model_is_told_a_taught_word():
    with Endpoint([reply("decline", "No.")]) as server:
        session = askplot.Session(SOURCE, model=server.model(), record=False)
        session.teach("wonga", "Profit")
        session.ask("wonga by region")
    assert "Profit" in server.last_message().partition("The user's own words:")[2].splitlines()[1]


def test_each_choice_gives_the_reading_that_it_describes(session):
    asked = session.ask("average zorbs by region")
    assert len(asked.choices) > 1
    for choice in asked.choices:
        session.reset()
        assert talk(session, "average zorbs by region", choice).reading == f"{choice}, from shop."


def test_a_plan_that_is_only_sql_can_be_followed_up():
    sql = 'SELECT "Region" AS place, SUM("Sales") AS sold FROM shop GROUP BY 1'
    session = askplot.Session(SOURCE, record=False)
    session.run(
        {"version": 1, "sql": sql, "chart": {"kind": "bar", "x": "place", "y": ["sold"], "title": "Sales by region"}}
    )
    assert session.ask("make the bars green").plan["sql"] == sql
    assert values(session.ask("only Ohio")) == pytest.approx(
        LINES[LINES.State == "Ohio"].groupby("Region").Sales.sum().to_dict()
    )


def test_a_relative_period_rolls_forward_on_replay(tmp_path, capsys):
    month = LINES["Order Date"].dt.to_period("M")
    LINES[month <= "2023-09"].to_csv(tmp_path / "september.csv", index=False)
    LINES[month <= "2023-10"].to_csv(tmp_path / "october.csv", index=False)
    askplot.ask("sales by region last month", tmp_path / "september.csv", record=False).save(tmp_path / "answer.json")
    assert main(["replay", str(tmp_path / "answer.json"), str(tmp_path / "october.csv"), "--json"]) == 0
    replayed = json.loads(capsys.readouterr().out)
    assert {row["Region"]: row["Total sales"] for row in replayed["table"]} == pytest.approx(
        LINES[month == "2023-10"].groupby("Region").Sales.sum().to_dict()
    )
    assert replayed["plan"]["chart"]["subtitle"] == "October 2023"
    assert not any("September" in note["text"] or "2023-09" in note["text"] for note in replayed["notes"])


def test_an_edited_plan_runs_and_becomes_the_last_turn(session):
    plan = session.ask("sales by region in 2022").plan
    plan["query"]["filters"], plan["sql"] = [], "SELECT 1"
    answer = session.run(plan)
    assert (values(answer), answer.plan["chart"]["subtitle"]) == (BY_REGION, "")
    assert values(session.ask("profit instead")) == pytest.approx(LINES.groupby("Region").Profit.sum().to_dict())


@pytest.mark.parametrize(
    ("query", "said"),
    [
        (
            {"measures": [{"column": "Sale"}]},
            'query.measures[0].column: There is no column "Sale". The likeliest: "Sales"',
        ),
        ({"measures": [{"colum": "Sales"}]}, "query.measures[0].colum: There is no such field"),
        ({"measures": [{"column": "Sales", "aggregate": "avg"}]}, "query.measures[0].aggregate: Input should be"),
        ({"measures": [{"column": "Region", "aggregate": "mean"}]}, "query.measures[0]: Region holds no numbers"),
        ({"measures": [{}], "groups": [{"column": "Sales", "period": "month"}]}, "query.groups[0]: Sales has no month"),
        (
            {"measures": [{}], "filters": [{"column": "Order Date", "values": ["soon"]}]},
            "query.filters[0]: 'soon' is not a date",
        ),
        ({"measures": [{}], "groups": [{"column": "State"}], "share": {"within": [3]}}, "There is no group 3"),
        ({}, "It needs a measure or a group"),
    ],
)
def test_a_bad_plan_gets_a_message_that_names_the_field(session, query, said):
    answer = session.run({"query": query})
    assert answer.status == "error" and said in answer.text


def test_a_rate_across_a_join_counts_each_population_once():
    people = pd.DataFrame(
        {
            "State": ["Texas", "Ohio", "Utah", "Iowa", "Maine", "Idaho"],
            "Population": [29e6, 12e6, 3e6, 3.2e6, 1.3e6, 1.9e6],
        }
    )
    session = askplot.Session({"shop": LINES, "states": people}, record=False)
    sold = LINES[YEAR == 2023].groupby("State").Sales.sum()
    rates = (1e5 * sold / people.set_index("State").Population).dropna()
    assert values(session.ask("sales per 100,000 people by state in 2023")) == pytest.approx(rates.to_dict())
    overall = session.ask("what were the total sales per 100,000 people in 2023").table.iloc[0, 0]
    assert overall == pytest.approx(1e5 * sold.sum() / people.Population.sum())


def test_a_stored_plan_is_the_plan_that_was_answered(session):
    answer = session.ask("top 3 products by profit in 2023, as horizontal bars")
    again = pipeline.answer_plan(Plan.from_dict(json.loads(json.dumps(answer.plan))), session.catalog, load_style())
    assert (again.plan, again.reading) == (answer.plan, answer.reading)
