"""Whatever a planner asks of whatever result, it gets a valid figure or a reason that it can repair from."""

import json
import random
from dataclasses import replace

import pandas as pd
import pytest
from tests.support.charts import draw_result, result_of

from askplot import codegen
from askplot.core.chart import Annotation, NumberFormat, ReferenceLine
from askplot.core.errors import PlanError
from askplot.styling.rules import KINDS

TRIES = 5
LABELS = ["name", "few", "weekday", "country", "flag", "enum", "year", "month", "day", "item_id"]
NUMBERS = ["count", "total", "mean", "holes"]


def random_frame(rng):
    rows, gaps = rng.choice([1, 2, 5, 30, 90]), rng.choice([0, 0, 0.2])

    def some(choose, dtype=None):
        return pd.Series([None if rng.random() < gaps else choose() for _ in range(rows)], dtype=dtype)

    start = pd.Timestamp("2020-01-01")
    return {
        "name": some(lambda: f"<i>Name</i> & {'long ' * rng.randrange(9)}{rng.randrange(200)}", object),
        "few": some(lambda: rng.choice(["Other", "", "地区", "%{x}"]), object),
        "weekday": some(lambda: rng.choice(["Friday", "Monday", "Sunday"]), object),
        "country": some(lambda: rng.choice(["France", "FRA", "Peru", "Malta", "Atlantis"]), object),
        "flag": some(lambda: rng.random() < 0.5, "boolean"),
        "enum": some(lambda: rng.choice("abc"), pd.CategoricalDtype(list("dcba"), ordered=True)),
        "year": some(lambda: rng.randrange(2000, 2020), "Int64"),
        "month": some(lambda: start + pd.DateOffset(months=rng.randrange(30)), "datetime64[us]"),
        "day": some(lambda: start + pd.Timedelta(days=rng.randrange(900)), "datetime64[us]"),
        "item_id": some(lambda: rng.randrange(10**6), "Int64"),
        "count": [rng.randrange(5) for _ in range(rows)],
        "total": some(lambda: rng.randrange(10**7), "Int64"),
        "mean": some(lambda: rng.uniform(-50, 80), float),
        "holes": [rng.choice([0.001, 0.5, float("nan"), float("inf")]) for _ in range(rows)],
    }


def random_result(kind, rng):
    def maybe(chance, choices):
        return rng.choice(choices) if rng.random() < chance else None

    measures = tuple(rng.sample(NUMBERS, rng.choice([0, 1, 1, 1, 1, 1, 2])))
    return result_of(
        random_frame(rng),
        kind,
        maybe(0.95, LABELS + NUMBERS * (3 if kind in ("scatter", "histogram", "map") else 1)),
        measures,
        sums=("count", "total"),
        color=maybe(0.9 if kind in ("heatmap", "sankey") else 0.4, LABELS + NUMBERS[:2]),
        facet=maybe(0.15, LABELS),
        size=maybe(0.3, NUMBERS),
        label=maybe(0.3, LABELS),
        stack=maybe(0.3, ["group", "stack", "percent"]),
        horizontal=maybe(0.3, [True, False]),
        highlight=maybe(0.3, ["highest", "lowest"]),
        bins=maybe(0.3, [0, 3, 10**9]),
        log=measures if rng.random() < 0.2 else (),
        formats={name: rng.choice(["fraction", "percent", "plain"]) for name in measures if rng.random() < 0.2},
        **{flag: rng.random() < 0.25 for flag in ("keep_order", "trend")},
    )


@pytest.mark.parametrize("seed", range(TRIES))
@pytest.mark.parametrize("kind", KINDS)
def test_a_figure_or_a_reason(kind, seed):
    result = random_result(kind, random.Random(f"{kind} {seed}"))
    assert codegen.summarise(result).endswith(".")
    try:
        drawn = draw_result(result)
    except PlanError as error:
        assert error.without_values == str(error)
    else:
        assert "<i>" not in json.dumps(drawn.figure, allow_nan=False)


def random_finishing(rng):
    text = "<i>a</i> \"'\n%{x} $1 $2"
    members = ["Friday", "france", "Other", "地区", "True", "b", "2005", "2020-03-01", "nobody", text]
    places = [*members, 0, 2.5, 2010, -1e9, "average", "median"]
    choices = {
        **{name: [text, ""] for name in ("source", "x_title", "y_title")},
        "numbers": [NumberFormat(1, text, text, False), NumberFormat(0, "€", compact=True), NumberFormat(-3)],
        **{name: ["green", "#123456"] for name in ("fill", "rest_color")},
        "member_colors": [dict.fromkeys(rng.sample(members, 4), "red")],
        **{name: [tuple(rng.sample(members, 4))] for name in ("highlighted", "order")},
        "incomplete": [("2020-01-01", "2005-01-01", "2022-03-01")],
        "sort": ["ascending", "descending", "a-z", "z-a", "natural"],
        **{name: [True, False] for name in ("value_labels", "legend")},
        "hidden": [("title",), ("subtitle", "gridlines")],
        **{
            name: [(None, rng.choice(places)), tuple(rng.sample(places, 2)), (1, 50)] for name in ("x_range", "y_range")
        },
        "lines": [tuple(ReferenceLine(at, rng.choice("xy"), rng.choice(["", text])) for at in rng.sample(places, 5))],
        "annotations": [tuple(Annotation(text, at) for at in [None, *rng.sample(places, 4)])],
        "canvas": ["slide", "document", "phone"],
    }
    return {name: rng.choice(values) for name, values in choices.items() if rng.random() < 0.5}


def values_drawn(drawn):
    """Every number in the traces' data, whatever its order."""
    parts = [trace.get("link", trace).get(key) for trace in drawn.traces for key in ("x", "y", "z", "value", "values")]
    cells = pd.Series(parts, dtype=object).explode().explode()
    return sorted(round(cell, 6) for cell in cells if type(cell) in (int, float) and cell == cell)


@pytest.mark.parametrize("seed", range(TRIES))
@pytest.mark.parametrize("kind", KINDS)
def test_finishing_changes_no_value_and_its_text_stays_text(kind, seed):
    rng = random.Random(f"finishing {kind} {seed}")
    result = random_result(kind, rng)
    try:
        plain = draw_result(result)
    except PlanError:
        return
    finishing = random_finishing(rng)
    result = replace(result, plan=replace(result.plan, chart=replace(result.plan.chart, **finishing)))
    finished = draw_result(result)
    assert codegen.summarise(result).endswith(".")
    assert "<i>" not in json.dumps(finished.figure, allow_nan=False)
    if plain.figure and not {"sort", "order"} & set(finishing):  # an order turns a scale of numbers into labels
        assert values_drawn(finished) == values_drawn(plain)
