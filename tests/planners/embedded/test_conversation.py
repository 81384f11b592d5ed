"""Follow-ups, refusals, questions back and rejected plans."""

import pandas as pd
import pytest
from tests.support.company import catalog, converse, gist, rows, tables

from askplot.catalog import open_catalog, suggest_questions
from askplot.core.chart import Chart
from askplot.core.plan import Plan, Rejection
from askplot.planners.embedded import plan


def test_a_line_is_sorted_by_year_and_then_redrawn_as_bars():
    shuffled = open_catalog({"t": pd.DataFrame({"year": [2021, 2019, 2022, 2020], "sales": [3, 1, 4, 2]})})
    assert converse(shuffled, "line chart of sales by year").chart.kind == "line"
    assert converse(shuffled, "line chart of sales by year", "as bars").chart.kind == "bar"
    assert rows(shuffled, "line chart of sales by year", "as bars") == [(2019, 1), (2020, 2), (2021, 3), (2022, 4)]


def test_a_missing_column_is_named_and_a_present_one_is_answered():
    people = open_catalog({"people": pd.DataFrame({"name": ["Ann", "Bob"], "age": [30, 40]})})
    refusal = converse(people, "salary by city")
    assert (refusal.status, "“salary”" in refusal.text) == ("declined", True)
    assert refusal.choices
    assert rows(people, "mean age") == [(35,)]


def test_a_follow_up_keeps_the_filters_and_a_new_question_drops_them():
    narrowed = converse("orders", "January revenue", "only West")
    assert (narrowed.chart.subtitle, narrowed.follows_up) == ("January; region West", True)
    fresh = converse("orders", "January revenue", "only West", "average qty by product")
    assert (fresh.chart.subtitle, fresh.follows_up) == ("", False)


@pytest.mark.parametrize(
    ("questions", "expected"),
    [
        (["average revenue by region", "same but median"], "bar: Median revenue by region"),
        (["revenue by year", "split by region"], "line: Total revenue by year and region"),
        (["revenue by region", "by product instead"], "bar: Total revenue by product"),
        (["revenue by region", "what about qty"], "bar: Total qty by region"),
        (["revenue by region in 2021", "and 2022?"], "bar: Total revenue by region [2022]"),
        (["revenue by product", "exclude desks", "top 2"], "bar: Top 2 products by total revenue [Product not Desk]"),
        (["make a scatter plot", "the axes are qty and revenue"], "scatter: Revenue against qty"),
        (["revenue by region in 2022", "and the year before?"], "bar: Total revenue by region [2021]"),
        (["revenue by region in 2021", "for the whole period"], "bar: Total revenue by region"),
        (["revenue by region and state", "take the state split off"], "bar: Total revenue by region"),
        (["average revenue by region", "largest instead of average"], "bar: Maximum revenue by region"),
        (
            ["revenue by state for Ohio and Utah", "replace Ohio with Texas"],
            "bar: Total revenue by state [State Utah or Texas]",
        ),
        (["revenue by region", "thanks"], "clarify"),
        (["profit by region", "only Texas"], "declined"),
    ],
)
def test_follow_ups(questions, expected):
    assert gist(converse("orders", *questions)) == expected


def test_a_plan_from_elsewhere_is_not_edited():
    foreign = Plan("SELECT 1 AS one", Chart("value", y=("one",)))
    assert plan("only Texas", catalog("orders"), foreign).status == "clarify"


@pytest.mark.parametrize(
    ("question", "named"),
    [
        ("plot unicorn sightings by state", "unicorn"),
        ("How are you feeling?", "feeling"),
        ("profit by region", "profit"),
        ("revenue in Atlantis", "Atlantis"),
        ("revenue of wholesale orders", "wholesale"),
        ("revenue in 1999", "1999"),
        ("forecast revenue", "language model"),
    ],
)
def test_a_refusal_names_its_cause(question, named):
    refusal = converse("orders", question)
    assert (refusal.status, named in refusal.text) == ("declined", True)


def test_two_equally_good_columns_lead_to_choices_that_can_be_asked():
    films = open_catalog(
        {"films": pd.DataFrame({"studio": [*"AAB"], "critic score": [1, 2, 3], "user score": [4, 5, 6]})}
    )
    reply = converse(films, "average score by studio")
    assert set(reply.choices[:2]) == {"Average critic score by studio", "Average user score by studio"}
    assert rows(films, "Average user score by studio") == [("B", 6), ("A", 4.5)]


def test_a_guessed_column_is_named_in_a_note():
    assert "“turnover” was taken as revenue." in [note.text for note in converse("orders", "turnover by region").notes]


def test_a_rejected_plan_is_corrected_by_its_reason_or_replaced_until_none_is_left():
    orders, question = catalog("orders"), "revenue by region"
    first = plan(question, orders)
    assert (
        gist(plan(question, orders, rejected=[Rejection(first, "no, I wanted the median")]))
        == "bar: Median revenue by region"
    )
    second = plan(question, orders, rejected=[Rejection(first)])
    assert second.sql != first.sql
    assert gist(plan("only Ohio", orders, second)) == f"{gist(second)} [State Ohio]"
    rejected = [Rejection(first)]
    while isinstance(other := plan(question, orders, rejected=rejected), Plan):
        assert other.sql not in [each.plan.sql for each in rejected]
        rejected.append(Rejection(other))
    assert other.status == "clarify"


@pytest.mark.parametrize("source", tables())
def test_every_suggested_question_is_answered(source):
    for question in suggest_questions(catalog(source), limit=12):
        assert rows(source, question), question


def test_the_columns_can_be_asked_for():
    assert "origin, destination, delay" in converse("flights", "what columns are there?").text
