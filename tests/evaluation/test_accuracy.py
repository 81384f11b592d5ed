import json

import pandas as pd
import plotly.express as px
import plotly.graph_objects as go
import pytest

from askplot.evaluation.accuracy import accuracy_metrics, grade_accuracy
from askplot.evaluation.truth import read_truths

ROWS = [["East", 30], ["West", 20], ["North", 10]]
GRID = [["East", "Tea", 3], ["East", "Jam", 4], ["West", "Tea", 5], ["West", "Jam", 6]]
FLAT = pd.DataFrame(ROWS, columns=["region", "sales"])
LONG = pd.DataFrame(GRID, columns=["region", "product", "sales"])


def grade(groundtruth, figure=None, **answer):
    if isinstance(figure, go.Figure):
        figure = json.loads(figure.to_json())  # with arrays packed in base64
    return grade_accuracy(read_truths(groundtruth), {"status": "chart", "figure": figure, **answer})


def verdict(*args, **answer):
    return grade(*args, **answer)["verdict"]


def trace(kind, rows, layout=None, **more):
    return {"data": [{"type": kind, "x": [r[0] for r in rows], "y": [r[1] for r in rows], **more}], "layout": layout}


def sankey(frame):
    nodes = ["East", "West", "Tea", "Jam"]
    ends = {"source": frame.region.map(nodes.index), "target": frame["product"].map(nodes.index)}
    return go.Figure(go.Sankey(node={"label": nodes}, link={**ends, "value": frame.sales}))


DRAWINGS = {
    "bars": (FLAT, lambda f: px.bar(f, "region", "sales")),
    "turned bars": (FLAT, lambda f: px.bar(f, "sales", "region")),
    "a trace for each bar": (FLAT, lambda f: px.bar(f, "region", "sales", color="region")),
    "stacked rows": (FLAT, lambda f: px.bar(pd.concat([f.assign(sales=f.sales / 2)] * 2), "region", "sales")),
    "summing histogram": (FLAT, lambda f: px.histogram(f, "region", "sales")),
    "pie": (FLAT, lambda f: px.pie(f, "region", "sales")),
    "boxes": (FLAT, lambda f: px.box(f, "region", "sales")),
    "map": (FLAT, lambda f: px.choropleth(f, locations=["A", "B", "C"], color="sales", hover_name="region")),
    "table trace": (FLAT, lambda f: go.Figure(go.Table(cells={"values": [f.region, f.sales]}))),
    "series": (LONG, lambda f: px.bar(f, "region", "sales", color="product")),
    "swapped series": (LONG, lambda f: px.line(f, "product", "sales", color="region")),
    "panels": (LONG, lambda f: px.bar(f, "region", "sales", facet_col="product")),
    "heatmap": (LONG, lambda f: px.imshow(f.pivot(index="region", columns="product", values="sales"))),
    "nested treemap": (LONG, lambda f: px.treemap(f, path=["region", "product"], values="sales")),
    "sankey": (LONG, sankey),
}


@pytest.mark.parametrize("name", DRAWINGS)
def test_any_drawing_of_the_true_values_is_right_and_one_changed_value_is_wrong(name):
    frame, draw = DRAWINGS[name]
    truth = {"rows": frame.to_numpy().tolist()}
    assert verdict(truth, draw(frame)) == "right"
    assert verdict(truth, draw(frame.assign(sales=frame.sales + (frame.index == 1)))) == "wrong"


def test_the_reasons_name_the_marks_at_fault():
    reasons = grade({"rows": ROWS}, trace("bar", [["East", 30], ["West", 21], ["South", 5]]))["reasons"]
    assert reasons == [
        "Wrong values: West is 21, not 20.",
        "Not drawn: North (10).",
        "Drawn, but not in the truth: South.",
    ]


def test_true_values_on_the_wrong_labels_are_wrong():
    assert verdict({"rows": ROWS}, trace("bar", [["East", 20], ["West", 30], ["North", 10]])) == "wrong"


def test_parts_stand_for_their_total_only_if_they_are_stacked():
    figures = (px.bar(LONG, "region", "sales", color="product", barmode=mode) for mode in ("stack", "group"))
    assert [verdict({"rows": [["East", 7], ["West", 11]]}, figure) for figure in figures] == ["right", "wrong"]


def test_a_figure_that_cannot_be_read_is_an_error_not_a_crash():
    assert verdict({"rows": ROWS}, trace("bar", [[["East", "Tea"], 3]])) == "error"


def test_a_hidden_trace_draws_nothing():
    assert grade({"rows": ROWS}, trace("bar", ROWS, visible="legendonly"))["reasons"] == ["Nothing is drawn."]


@pytest.mark.parametrize(
    ("true", "drawn"),
    [
        ("January", "Jan"),
        ("March", 3),
        ("Tuesday", "Tues"),
        (2020, "2020-01-01T00:00:00"),
        ("2020-03-01", "2020-03"),
        ("2020-04-01", "2020 Q2"),
        (True, "Yes"),
        ("R&D costs", "<b>r&amp;d</b><br>costs"),
    ],
)
def test_labels_match_across_spellings(true, drawn):
    assert verdict({"rows": [[true, 5]]}, trace("bar", [[drawn, 5]])) == "right"


def test_a_near_year_is_another_label():
    assert verdict({"rows": [[2020, 5]]}, trace("bar", [[2021, 5]])) == "wrong"


def test_zeros_and_blank_labels_count_for_nothing():
    assert verdict({"rows": [*ROWS, ["South", 0]]}, trace("bar", [*ROWS, ["(missing)", 7]])) == "right"


def test_percentages_pass_only_for_shares():
    shares, drawn = [["East", 0.6], ["West", 0.4]], trace("bar", [["East", 60], ["West", 40]])
    assert (verdict({"rows": shares, "share": True}, drawn), verdict({"rows": shares}, drawn)) == ("right", "wrong")


def test_the_top_of_a_ranking_passes_only_where_allowed_and_only_if_it_is_the_top():
    rows = [[f"c{rank}", 100 - rank] for rank in range(9)]
    truth = {"rows": rows, "largest": True}
    assert verdict(truth, trace("bar", [*rows[:5], ["Other (4)", 374]])) == "right"
    assert verdict({"rows": rows}, trace("bar", rows[:5])) == "wrong"
    assert verdict(truth, trace("bar", rows[1:6])) == "wrong"
    assert verdict(truth, trace("bar", rows[:4])) == "wrong"


def test_a_named_kind_is_required():
    assert verdict({"rows": ROWS, "chart": "line"}, trace("scatter", ROWS, stackgroup="a")) == "right"
    assert "asks for a pie" in grade({"rows": ROWS, "chart": "pie"}, trace("bar", ROWS))["reasons"][0]


@pytest.mark.parametrize(
    ("figure", "order"),
    [
        (px.bar(FLAT, "region", "sales"), "value descending"),
        (px.bar(FLAT, "sales", "region"), "value ascending"),
        (px.bar(FLAT, "sales", "region").update_yaxes(autorange="reversed"), "value descending"),
        (px.bar(FLAT, "region", "sales").update_xaxes(categoryorder="total ascending"), "value ascending"),
        (px.bar(FLAT, "region", "sales").update_xaxes(categoryarray=["West", "North", "East"]), "label descending"),
    ],
)
def test_order_is_read_as_a_reader_meets_it(figure, order):
    orders = ["value ascending", "value descending", "label ascending", "label descending"]
    assert [name for name in orders if verdict({"rows": ROWS, "order": name}, figure) == "right"] == [order]


def test_a_line_that_doubles_back_is_wrong():
    rows = [[2021, 2], [2020, 1], [2022, 3]]
    assert "doubles back" in grade({"rows": rows}, trace("scatter", rows))["reasons"][0]


def test_points_may_swap_axes_and_have_a_trend_line():
    rows = [[1.5, 10], [2.5, 30], [2.5, 30]]
    figure = trace("scatter", [row[::-1] for row in rows], mode="markers")
    figure["data"] += trace("scatter", [[10, 1], [30, 3]], mode="lines")["data"]
    assert verdict({"rows": rows, "points": True}, figure) == "right"
    assert verdict({"rows": rows[:2], "points": True}, figure) == "wrong"


def test_a_histogram_is_judged_by_its_values_whatever_the_bins():
    truth = {"count": 100, "mean": 49.5, "span": 99}
    assert verdict(truth, px.histogram(x=range(100))) == "right"
    assert verdict(truth, trace("bar", [[f"{low}-{low + 25}", 25] for low in range(0, 100, 25)])) == "right"
    assert verdict(truth, px.histogram(x=range(99))) == "wrong"
    assert verdict(truth, px.histogram(x=range(50, 150))) == "wrong"


def test_a_table_is_read_where_there_is_no_figure():
    assert verdict({"rows": ROWS}, table=FLAT.to_dict("records"), status="answer") == "right"
    assert verdict({"rows": ROWS}, table=FLAT.head(2).to_dict("records"), status="answer") == "wrong"


@pytest.mark.parametrize(
    ("truth", "text", "expected"),
    [
        (1234567, "It is 1,234,567.", "right"),
        (1234567, "About $1.2M.", "right"),
        (1234567, "About 1M.", "wrong"),
        (0.2672, "That is 26.7% of them.", "right"),
        (2020, "It peaked in 2021.", "wrong"),
        (-0.2, "It fell by 20%.", "right"),
        (0.68, "The correlation is -0.68.", "wrong"),
        (0, "There are 0.", "right"),
        ("Kansas", "Arkansas leads.", "wrong"),
        ("New York", "new york leads.", "right"),
        ({"states": ["East", 30]}, "East, with 31.", "wrong"),
        (["East", "West"], "West leads.", "right"),
        ("East", "filler " * 100 + "East", "wrong"),
    ],
)
def test_stated_numbers_and_labels(truth, text, expected):
    assert verdict(truth, text=text) == expected


def test_naming_the_truth_as_runner_up_is_wrong():
    text, figure = "East sold the most, ahead of West.", trace("bar", ROWS)
    assert (verdict("East", figure, text=text), verdict("West", figure, text=text)) == ("right", "wrong")


def test_a_single_value_states_its_number():
    assert verdict(42, {"data": [{"type": "indicator", "value": 42}]}) == "right"


def test_every_outcome_is_in_the_metrics():
    grades = [
        grade({"decline": True}, status="clarify"),
        grade({"decline": True}, trace("bar", ROWS)),
        grade(5, status="declined"),
        grade({"decline": True}, status="error"),
    ]
    assert [grade["verdict"] for grade in grades] == ["right", "wrong", "declined", "error"]
    rates = dict.fromkeys(["accuracy", "wrong_rate", "declined_rate", "error_rate"], 25)
    assert accuracy_metrics(grades) == {**rates, "right": 1, "wrong": 1, "declined": 1, "error": 1, "total": 4}
