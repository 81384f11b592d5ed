"""Skew, long tails, incomplete periods and the like: the marks stay readable, and agree with the sentence."""

import calendar

import pandas as pd
import pytest
from tests.support.charts import draw, result_of

from askplot.codegen import snippets, summarise
from askplot.styling import color_named

SKEWED = {"price": [*range(1, 200), 50_000]}
MONTHS = {"month": pd.date_range("2024-01-01", periods=8, freq="MS"), "sold": [5, 7, 6, 9, 8, 7, 6, 1]}
SHOPS = pd.DataFrame(
    [(year, f"shop {shop}", 50 + shop + year % 10) for year in range(2020, 2025) for shop in range(20)],
    columns=["year", "shop", "sold"],
)


@pytest.mark.parametrize(("kind", "axis", "values"), [("histogram", "xaxis", "x"), ("box", "yaxis", "y")])
def test_a_far_value_is_off_the_axis_but_in_the_data_and_the_note(kind, axis, values):
    drawn = draw(SKEWED, kind, "price")
    assert drawn.layout[axis]["range"][1] < 400
    assert max(drawn.trace[values]) == 50_000
    assert drawn.notes == "1 of 200 values lies beyond the axis, up to 50,000."
    assert "range" not in draw(SKEWED, kind, "price", show_all=True).layout[axis]


def test_no_bin_starts_below_zero_unless_a_value_does():
    assert draw({"price": [0.4, 3, 17, 250, 900]}, "histogram", "price").trace["xbins"]["start"] == 0


def test_the_highest_mark_is_the_one_in_the_sentence_and_lines_are_named_at_their_ends():
    chart = {"color": "shop", "sums": "sold"}
    drawn = draw(SHOPS, "line", "year", "sold", **chart)
    assert drawn.annotations[0] == "Highest: shop 19, 73"
    assert summarise(result_of(SHOPS, "line", "year", "sold", **chart)).startswith(
        "shop 19 in 2024 has the highest sold (73). "
    )
    assert {trace["name"] for trace in drawn.traces} <= set(drawn.annotations)
    assert not drawn.layout["showlegend"]
    assert draw(SHOPS, "line", "year", "sold", legend=True, **chart).layout["showlegend"]


def test_a_stack_says_the_total_that_it_marks():
    chart = {"color": "shop", "sums": "sold"}
    assert draw(SHOPS, "area", "year", "sold", **chart).annotations[0] == "Highest total: 1.27K"
    assert "The highest total is 1,270, for 2024." in summarise(result_of(SHOPS, "area", "year", "sold", **chart))


def test_an_incomplete_period_is_faded_and_is_not_the_low():
    chart = {"sums": "sold", "incomplete": ("2024-08-01",)}
    drawn = draw(MONTHS, "line", "month", "sold", **chart)
    assert drawn.trace["y"] == MONTHS["sold"]
    assert drawn.annotations == ["Highest: 9", "Lowest: 5", "Incomplete"]
    assert drawn.layout["shapes"][0]["x0"] < "2024-08-01" < drawn.layout["shapes"][0]["x1"]
    sentence = summarise(result_of(MONTHS, "line", "month", "sold", **chart))
    assert "Of the complete periods, January 2024 has the lowest (5)." in sentence
    assert sentence.endswith("to 6 in July 2024.")


def test_a_numbered_year_can_be_incomplete():
    drawn = draw({"year": [2023, 2024], "n": [5, 2]}, "bar", "year", "n", incomplete=("2024-01-01",))
    assert (drawn.layout["shapes"][0]["x0"], drawn.layout["shapes"][0]["x1"]) == (2023.5, 2024.5)


def test_a_long_tail_does_not_flatten_the_bars():
    drawn = draw({"shop": [f"s{n}" for n in range(100)], "sold": range(1, 101)}, "bar", "shop", "sold", sums="sold")
    assert (drawn.bars[-1], drawn.layout["xaxis"]["range"]) == (("Other (80)", 3240), [0, 130])
    assert drawn.annotations[0] == "3.24K →"


@pytest.mark.parametrize(
    ("values", "texts"),
    [
        ([2110, 70.8], ["2.11K", "70.8"]),
        ([437_609, 1817], ["437.6K", "1.8K"]),
        ([22.54, 6.94], ["22.5", "6.9"]),
        ([3.8e9, 2.4e7], ["3.80B", "24M"]),
        ([5e9, 12], ["5B", "12"]),  # no one format shows both
    ],
)
def test_one_number_format(values, texts):
    assert draw({"name": ["a", "b"], "n": values}, "bar", "name", "n").trace["text"] == texts


def test_the_accent_means_a_loss_and_the_sentence_gives_the_net():
    changes = {"shop": ["a", "b", "c"], "change": [2, -1, -9]}
    best = draw(changes, "bar", "shop", "change", highlight="highest").trace["marker"]
    assert (best["color"], best["opacity"]) == (["#0072B2", "#D55E00", "#D55E00"], [1, 0.5, 0.5])
    sentence = summarise(result_of(changes, "bar", "shop", "change", sums="change"))
    assert sentence.startswith("c has the lowest change (-9)")
    assert sentence.endswith("Together they come to -8.")


@pytest.mark.parametrize(("kind", "part"), [("pie", "colors"), ("bar", "color")])
def test_names_of_colours_are_drawn_in_them(kind, part):
    drawn = draw({"coat": ["Gray", "Black"], "n": [2, 1]}, kind, "coat", "n")
    assert drawn.trace["marker"][part] == [color_named("grey"), color_named("black")]


def test_surnames_are_not_colours():
    assert (
        draw({"who": ["Green", "Brown", "Lee"], "n": [3, 2, 1]}, "bar", "who", "n").trace["marker"]["color"]
        == "#0072B2"
    )


def test_each_group_of_a_treemap_counts_its_own_other():
    tiles = {"group": ["a"] * 120 + ["b"] * 80, "item": [f"item {n}" for n in range(200)], "n": range(200, 0, -1)}
    drawn = draw(tiles, "treemap", "item", "n", color="group", sums="n")
    assert [label for label in drawn.trace["labels"] if "Other" in label] == ["Other (60)", "Other (80)"]


def test_flows_keep_whole_labels_and_draw_them_beside_the_nodes():
    name = "A rather long name for a source of flows"
    drawn = draw({"a": [name, "b"], "b": ["x", "y"], "n": [3, 1]}, "sankey", "a", "n", color="b")
    assert drawn.trace["node"]["label"] == [name, "b", "x", "y"]
    assert {"b", "x", "y"} <= set(drawn.annotations)


def test_words_are_not_broken():
    assert (
        snippets.wrap("NON-COMMERCIAL LOT/GARAGE(NON.RESID.)", 11, 4) == "NON-COMMERCIAL<br>LOT/ GARAGE<br>(NON.RESID.)"
    )


def test_months_are_shortened_and_not_turned():
    axis = draw({"month": calendar.month_name[1:], "n": range(12)}, "line", "month", "n").layout["xaxis"]
    assert (axis["tickangle"], axis["labelalias"]["September"]) == (0, "Sep")


def test_panels_have_no_half_years():
    assert draw(SHOPS[SHOPS.year < 2022].head(40), "line", "year", "sold", facet="shop").layout["xaxis"]["dtick"] == 1


def test_several_values_lie_side_by_side():
    drawn = draw({"a": [1], "b": [2], "c": [3]}, "value", y=("a", "b", "c"))
    assert [trace["domain"]["x"] for trace in drawn.traces] == [[0, 0.5], [0.5, 1], [0, 0.5]]


def test_a_unit_is_said_once():
    drawn = draw({"a": ["x"], "n": [1]}, "bar", "a", "n", labels={"n": "Income (current US$)"}, units={"n": "$"})
    assert drawn.layout["yaxis"]["title"]["text"] == "Income (current US$)"


def test_points_within_a_city_have_their_scale():
    drawn = draw({"lon": [10.0, 10.1, 10.2], "lat": [59.9, 59.95, 60.0]}, "map", "lon", "lat")
    assert drawn.annotations[-1].startswith("The points span 11 km from west to east and 11 km from south to north.")
