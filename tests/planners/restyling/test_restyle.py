from dataclasses import asdict, replace
from pathlib import Path

import pandas as pd
import pytest
import yaml
from pydantic import TypeAdapter
from tests.support.charts import draw_result

from askplot.core.chart import Chart
from askplot.core.plan import Plan
from askplot.core.result import Result
from askplot.planners.restyling.reader import restyle
from askplot.planners.restyling.splitting import split_looks

MONTHS = pd.date_range("2019-07-01", periods=18, freq="MS")
SPLIT = {"year": [2019, 2020] * 2, "channel": ["Retail", "Retail", "Web", "Web"], "sales": [1, 2, 3, 4]}
CHARTS = {
    "bars": (
        Chart("bar", "Region", ("total_sales",)),
        {"Region": ["Central", "East", "South", "West"], "total_sales": [290e3, 390e3, 210e3, 430e3]},
    ),
    "products": (
        Chart("bar", "product", ("profit",)),
        {"product": ["Labels", "Tables", "Pens and Ink"], "profit": [5, -2, 9]},
    ),
    "months": (Chart("line", "month", ("sales",)), {"month": MONTHS, "sales": range(100, 118)}),
    "years": (Chart("line", "year", ("sales",)), {"year": [2019, 2020, 2021], "sales": [1000, 3000, 2500]}),
    "series": (Chart("line", "year", ("sales",), "channel"), SPLIT),
    "stacks": (Chart("bar", "year", ("sales",), "channel"), SPLIT),
    "measures": (Chart("line", "year", ("income", "cost")), {"year": [2019, 2020], "income": [3, 4], "cost": [2, 3]}),
    "points": (Chart("scatter", "weight", ("speed",)), {"weight": [10, 25, 30], "speed": [15, 22, 40]}),
}
PHRASINGS = yaml.safe_load(Path(__file__).with_name("phrasings.yaml").read_bytes())
READER = TypeAdapter(Chart)


def shown(name, **fields):
    chart, columns = CHARTS[name]
    return changed(chart, fields), pd.DataFrame(columns)


def changed(chart, fields):
    return READER.validate_python(asdict(chart) | fields)


@pytest.mark.parametrize(
    ("entry", "text"), [pytest.param(entry, text, id=text) for entry in PHRASINGS for text in entry["say"]]
)
def test_a_phrasing(entry, text):
    chart, frame = shown(entry["chart"], **entry.get("has", {}))
    restyled = restyle(text, chart, frame)
    if entry["gives"] == "nothing":
        assert restyled is None
    elif entry["gives"] == "problem":
        assert restyled.problem
        assert (restyled.chart, restyled.done) == (chart, ())
    else:
        assert (restyled.problem, restyled.rest) == (None, "")
        assert restyled.chart == changed(chart, entry["gives"])
        assert restyled.done


@pytest.mark.parametrize(
    "entry", [entry for entry in PHRASINGS if isinstance(entry["gives"], dict)], ids=lambda entry: entry["say"][0]
)
def test_what_was_understood_can_be_drawn(entry):
    chart, frame = shown(entry["chart"], **entry.get("has", {}))
    drawn = draw_result(Result(Plan("SELECT 1", restyle(entry["say"][0], chart, frame).chart), frame))
    assert [note.text for note in drawn.script.notes if note.kind == "assumption"] == []


@pytest.mark.parametrize(
    ("text", "rest", "fields"),
    [
        ("only 2017 and make the bars green", "only 2017", {"fill": "green"}),
        ("make the bars green, only East and West", "only East and West", {"fill": "green"}),
        ("highlight South and exclude West", "exclude West", {"highlighted": ("South",)}),
        ("title it Our year and show only 2017", "show only 2017", {"title": "Our year"}),
        ("as a pie with no legend", "as a pie", {"legend": False}),
        ("remove the legend and Texas", "remove Texas", {"legend": False}),
        ("remove Texas and the legend", "remove Texas", {"legend": False}),
        ('only "Ben and Jerry", alphabetically', 'only "Ben and Jerry"', {"sort": "a-z"}),
        ("Great, thanks. Now make it green!", "", {"fill": "green"}),
    ],
)
def test_clauses_about_the_data_are_handed_on(text, rest, fields):
    chart, frame = shown("bars")
    restyled = restyle(text, chart, frame)
    assert (restyled.rest, restyled.chart) == (rest, replace(chart, **fields))


def test_a_problem_names_what_is_there():
    restyled = restyle("highlight North", *shown("bars"))
    assert restyled.problem == "I can't find “North” in this chart. It shows Central, East, South and West."


def test_a_table_has_no_looks_but_its_order_is_for_the_query():
    frame = pd.DataFrame({"name": ["a"], "n": [1]})
    assert "table" in restyle("make it green", Chart("table"), frame).problem
    assert restyle("sort descending", Chart("table"), frame) is None


def test_amounts_are_not_relabelled_as_another_currency():
    assert "no rate" in restyle("format as euros", *shown("bars", units={"total_sales": "$"})).problem


@pytest.mark.parametrize(
    ("question", "data", "looks"),
    [
        (
            "sales by region, titled 'Where we sell' with South highlighted in red",
            "sales by region",
            "titled 'Where we sell' with South highlighted in red",
        ),
        ("sales by region with East and West highlighted", "sales by region", "with East and West highlighted"),
        ("title: Our year. Show sales by month", "Show sales by month", "title: Our year"),
        ("sales by month with a target line at 60,000", "sales by month", "with a target line at 60,000"),
        ("sales by region, in green, sorted descending", "sales by region, sorted descending", "in green"),
        ("cost and tax by shop, highlight Ely and Bath", "cost and tax by shop", "highlight Ely and Bath"),
        ("visits by day and make the bars green, no legend", "visits by day", "make the bars green, no legend"),
    ],
)
def test_a_first_question_is_split(question, data, looks):
    assert split_looks(question) == (data, looks)


@pytest.mark.parametrize(
    "question",
    [
        "books titled 'Dune'",
        "sales by region, sorted descending, horizontal, on a log scale",
        "weight vs speed, colour by origin",
        "number of cars in red",
        "orders by title and source",
        "films with title 'Up' by year",
        "flights by airline with no legs",
        "make the bars green",
    ],
)
def test_a_question_about_data_stays_whole(question):
    assert split_looks(question) == (question, "")
