import pandas as pd
import pytest
from tests.support.charts import draw

from askplot.core.errors import PlanError
from askplot.core.profile import ColumnProfile

FRUIT = {"fruit": ["fig", "pear", "lime"], "sold": [20, 1500, 300]}
MANY = {
    "shop": [f"shop {number:03}" for number in range(100)],
    "sold": [(number * 37) % 100 + 1 for number in range(100)],
}
SPLIT = {"shop": ["a", "a", "b", "b"], "fruit": ["fig", "pear"] * 2, "sold": [1, 3, 10, 30]}


def labels(drawn):
    return [label for label, _ in drawn.bars]


def test_bars_are_ranked_from_zero_with_their_values():
    drawn = draw(FRUIT, "bar", "fruit", "sold")
    assert drawn.bars == [("pear", 1500), ("lime", 300), ("fig", 20)]
    assert drawn.trace["text"] == ["1.50K", "300", "20"]
    assert drawn.layout["yaxis"]["rangemode"] == "tozero"


def test_the_lowest_comes_first_and_stands_out_when_it_was_asked_for():
    drawn = draw(FRUIT, "bar", "fruit", "sold", highlight="lowest")
    first, *rest = drawn.trace["marker"]["opacity"]
    assert labels(drawn) == ["fig", "lime", "pear"]
    assert first not in rest


@pytest.mark.parametrize(
    "ordered",
    [
        ["Mon", "Tue", "Sun"],
        ["March", "May", "December"],
        ["under 18", "18-29", "65+"],
        ["Disagree", "Neutral", "Agree"],
        ["2019-11", "2020-02", "2020-10"],
        [2, 4, 10],
    ],
)
def test_a_natural_order_is_kept(ordered):
    first, second, third = ordered
    drawn = draw({"group": [third, first, second], "n": [2, 1, 3]}, "bar", "group", "n")
    assert labels(drawn) == [str(member) for member in ordered]


@pytest.mark.parametrize("members", [["fig", "pear", "lime"], [2021, 2019, 2020], ["Sun", "Mon", "Tue"]])
@pytest.mark.parametrize("horizontal", [False, True])
def test_an_order_that_was_asked_for_is_how_the_chart_reads(members, horizontal):
    drawn = draw({"year": members, "n": [2, 1, 3]}, "bar", "year", "n", keep_order=True, horizontal=horizontal)
    axis = drawn.layout["yaxis" if horizontal else "xaxis"]
    assert axis["categoryarray"] == [str(member) for member in members]
    assert (axis.get("autorange") == "reversed") == horizontal


def test_long_labels_turn_the_bars_and_stay_whole_in_the_data():
    names = ["Department of Very Long Names and Other Affairs", "Office of Another Long Name"]
    drawn = draw({"name": names, "n": [2, 1]}, "bar", "name", "n")
    assert (drawn.trace["orientation"], labels(drawn)) == ("h", names)
    assert "orientation" not in draw({"name": names, "n": [2, 1]}, "bar", "name", "n", horizontal=False).trace


def test_a_few_dozen_bars_are_drawn_whole():
    drawn = draw(pd.DataFrame(MANY).head(60), "bar", "shop", "sold", sums="sold")
    assert (len(drawn.bars), drawn.notes) == (60, "")


def test_too_many_sums_become_the_largest_and_other():
    drawn = draw(MANY, "bar", "shop", "sold", sums="sold")
    assert [value for _, value in drawn.bars[:-1]] == list(range(100, 80, -1))
    assert drawn.bars[-1] == ("Other (80)", sum(range(81)))
    assert drawn.notes == "Shop: showing the 20 largest of 100; the other 80 are combined as Other."
    assert drawn.annotations[-1].endswith(drawn.notes)


def test_averages_are_never_pooled():
    drawn = draw(MANY, "bar", "shop", "sold")
    assert [value for _, value in drawn.bars] == list(range(100, 80, -1))
    assert "the other 80 are left out" in drawn.notes


def test_a_cut_keeps_the_end_and_the_order_that_were_asked_for():
    rising = draw(pd.DataFrame(MANY).sort_values("sold"), "bar", "shop", "sold", sums="sold", keep_order=True)
    assert [value for _, value in rising.bars] == list(range(1, 21))
    by_name = draw(MANY, "bar", "shop", "sold", sums="sold", keep_order=True)
    assert labels(by_name) == sorted(labels(by_name))
    assert min(value for _, value in by_name.bars) == 81


def test_all_are_shown_when_all_were_asked_for():
    assert len(draw(MANY, "bar", "shop", "sold", sums="sold", show_all=True).bars) == 100


def test_time_is_never_cut():
    months = pd.date_range("2010-01-01", periods=100, freq="MS")
    for column in (months, months.strftime("%Y-%m")):
        assert len(draw({"month": column, "n": MANY["sold"]}, "bar", "month", "n", sums="n").bars) == 100


def test_only_sums_stack_unless_asked():
    assert draw(SPLIT, "bar", "shop", "sold", color="fruit").layout["barmode"] == "group"
    sums = draw(SPLIT, "bar", "shop", "sold", color="fruit", sums="sold")
    assert (sums.layout["barmode"], sums.annotations) == ("relative", ["40", "4"])
    asked = draw(SPLIT, "bar", "shop", "sold", color="fruit", stack="stack")
    assert asked.layout["barmode"] == "relative"
    assert asked.annotations == [asked.notes]  # a caution, and no totals


def test_a_full_stack_draws_shares():
    drawn = draw(SPLIT, "bar", "shop", "sold", color="fruit", sums="sold", stack="percent")
    assert {trace["name"]: trace["y"] for trace in drawn.traces} == {"pear": [75, 75], "fig": [25, 25]}
    assert drawn.layout["yaxis"]["title"]["text"] == "Share of sold (%)"


def test_rows_with_one_label_keep_their_own_bars_unless_they_add_up():
    people = {"name": ["Kim", "Kim", "Lee"], "age": [30, 50, 40]}
    assert draw(people, "bar", "name", "age").bars == [("Kim ", 50), ("Lee", 40), ("Kim", 30)]
    assert draw(people, "bar", "name", "age", sums="age").bars == [("Kim", 80), ("Lee", 40)]


def test_a_missing_label_is_a_bar_and_a_missing_value_is_a_note():
    drawn = draw({"fruit": ["fig", None, "lime"], "price": [2.0, 1.0, None]}, "bar", "fruit", "price")
    assert drawn.bars == [("fig", 2), ("(missing)", 1)]
    assert drawn.notes == "1 of 3 results can't be drawn, for lack of a value."


def test_codes_are_shown_by_their_meaning():
    status = ColumnProfile("t", "status", "integer", "category", codes={1: "paid", 3: "refunded"})
    assert labels(draw({"status": [1, 3], "n": [1, 2]}, "bar", "status", "n", origins={"status": status})) == [
        "refunded",
        "paid",
    ]


def test_measures_share_an_axis_only_where_they_are_alike():
    shops = {"shop": ["a", "b"], "cost": [5, 6], "takings": [7, 9], "visitors": [4000, 9000]}
    alike = draw(shops, "bar", "shop", ("cost", "takings"))
    assert ([trace["name"] for trace in alike.traces], "yaxis2" in alike.layout) == (["Cost", "Takings"], False)
    apart = draw(shops, "bar", "shop", ("cost", "visitors"))
    assert (apart.annotations, "matches" in apart.layout["yaxis"]) == (["Cost", "Visitors"], False)


def test_an_amount_in_the_colour_channel_shades_the_bars():
    drawn = draw({**FRUIT, "profit": [-1.5, 8.25, 2.0]}, "bar", "fruit", "sold", color="profit")
    assert (drawn.trace["marker"]["color"], drawn.layout["coloraxis"]["cmid"]) == ([8.25, 2.0, -1.5], 0)


@pytest.mark.parametrize(
    ("x", "y", "reason"),
    [(None, "sold", "needs `x`"), ("sold", "fruit", "needs numbers"), ("fruit", "price", "no such column")],
)
def test_a_chart_that_cannot_be_drawn_says_why(x, y, reason):
    with pytest.raises(PlanError, match=reason):
        draw(FRUIT, "bar", x, y)


@pytest.mark.parametrize(("most", "each_its_own"), [(3, False), (1000, True), (1500, True), (2e9, False)])
def test_ticks_under_a_thousand_are_no_fractions_of_k(most, each_its_own):
    axis = draw(FRUIT | {"sold": [1, 2, most]}, "bar", "fruit", "sold").layout["yaxis"]
    assert (axis.get("tickformat") == "~s") == each_its_own


@pytest.mark.parametrize(
    ("most", "unit", "tick", "reads"),
    [(930e6, "", "0.5B", "500M"), (2.1e6, "¥", "¥0.5M", "¥500k"), (1.5e12, "", "−0.2T", "−200B")],
)
def test_a_tick_under_one_of_its_letter_takes_the_smaller_letter(most, unit, tick, reads):
    axis = draw(FRUIT | {"sold": [1, 2, most]}, "bar", "fruit", "sold", units={"sold": unit}).layout["yaxis"]
    assert axis["labelalias"][tick] == reads


def test_a_stack_may_reach_a_larger_letter_than_its_parts():
    rows = {"shop": ["A"] * 4, "item": list("wxyz"), "sold": [300_000] * 4}
    assert draw(rows, "bar", "shop", "sold", color="item", sums="sold").layout["yaxis"]["labelalias"]["0.2M"] == "200k"
    assert "labelalias" not in draw(rows, "bar", "item", "sold").layout["yaxis"]
