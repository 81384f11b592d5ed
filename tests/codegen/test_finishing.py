import pandas as pd
import pytest
from tests.support.charts import draw, words

from askplot.core.chart import FINISHING, Annotation, Chart, NumberFormat, ReferenceLine
from askplot.core.errors import PlanError
from askplot.core.plan import Plan
from askplot.styling import color_named

FRUIT = {"fruit": ["fig", "pear", "lime"], "sold": [20, 1500, 310]}
SPLIT = {"shop": ["a", "a", "b", "b"], "fruit": ["fig", "pear"] * 2, "sold": [1, 3, 10, 30]}
MONTHS = {"month": pd.date_range("2024-01-01", periods=8, freq="MS"), "sold": [5, 7, 6, 9, 8, 7, 6, 1]}
MANY = {"shop": [f"shop {number:03}" for number in range(100)], "sold": range(1, 101)}
BLUE, GREY, RED = "#0072B2", "#BBBBBB", color_named("red")


def bars(**finishing):
    return draw(FRUIT, "bar", "fruit", "sold", **finishing)


def line(**finishing):
    return draw(MONTHS, "line", "month", "sold", sums="sold", **finishing)


def test_finishing_survives_json_and_can_be_carried_or_dropped():
    chart = Chart("bar", "x", lines=(ReferenceLine(5.0, label="Goal"),), y_range=(0, None), numbers=NumberFormat(1))
    assert Plan.from_dict(Plan("SELECT 1", chart).to_dict()).chart == chart
    assert Chart("bar", "x").finished_like(chart) == chart
    assert chart.finished_like(Chart("table")) == Chart("bar", "x")
    assert not {"x", "title", "stack", "incomplete"} & set(FINISHING)


@pytest.mark.parametrize(
    ("finishing", "colors"),
    [
        ({"fill": "red"}, RED),
        ({"member_colors": {"FIG": "red"}}, [BLUE, BLUE, RED]),
        ({"member_colors": {"fig": "red"}, "rest_color": "#000"}, ["#000000", "#000000", RED]),
        ({"highlighted": ("lime",)}, [GREY, BLUE, GREY]),
        ({"highlighted": ("lime",), "fill": "red"}, [GREY, RED, GREY]),
    ],
)
def test_colours_of_bars(finishing, colors):
    assert bars(**finishing).trace["marker"]["color"] == colors


@pytest.mark.parametrize("kind", ["bar", "line", "area", "scatter", "box"])
def test_a_series_takes_its_colour_in_every_kind(kind):
    drawn = draw(SPLIT, kind, "shop", "sold", color="fruit", member_colors={"fig": "red"})
    [fig] = [trace for trace in drawn.traces if trace["name"] == "fig"]
    assert RED in (fig.get("marker", {}).get("color"), fig.get("line", {}).get("color"))


def test_a_colour_that_is_none_is_refused_and_a_member_that_is_absent_is_noted():
    with pytest.raises(PlanError, match="colour"):
        bars(fill="url(x)")
    assert "no mark of its own for kiwi" in bars(highlighted=("kiwi",)).notes


def test_a_place_with_no_colour_of_its_own_gets_a_band():
    [band] = line(highlighted=("2024-04-01",)).layout["shapes"]
    assert band["x0"] < "2024-04-01" < band["x1"]


@pytest.mark.parametrize(
    ("finishing", "order"),
    [
        ({"sort": "ascending"}, "fig lime pear"),
        ({"sort": "z-a", "keep_order": True}, "pear lime fig"),
        ({"sort": "descending", "keep_order": True}, "pear lime fig"),
        ({"order": ("Lime", "kiwi", "fig")}, "lime fig pear"),
    ],
)
def test_order(finishing, order):
    assert [label for label, _ in bars(**finishing).bars] == order.split()


def test_a_sort_keeps_the_same_members_and_other_last():
    plain, rising = (draw(MANY, "bar", "shop", "sold", sums="sold", sort=sort).bars for sort in (None, "ascending"))
    assert rising == [*plain[-2::-1], plain[-1]]


def test_periods_sorted_by_value_each_keep_their_label():
    drawn = draw(MONTHS, "bar", "month", "sold", sort="descending", horizontal=False)
    assert drawn.layout["xaxis"]["categoryarray"][0] == "2024-04-01"
    assert "nticks" not in drawn.layout["xaxis"]


@pytest.mark.parametrize(
    ("numbers", "texts"),
    [
        (NumberFormat(compact=False), ["1,500", "310", "20"]),
        (NumberFormat(2, "€", compact=False), ["€1,500.00", "€310.00", "€20.00"]),
        (NumberFormat(0, suffix=" kg", compact=False), ["1,500 kg", "310 kg", "20 kg"]),
        (NumberFormat(1), ["1.5K", "310", "20"]),
    ],
)
def test_number_formats(numbers, texts):
    assert bars(numbers=numbers).trace["text"] == texts


def test_labels_and_legends_go_on_and_off():
    assert "text" not in bars(value_labels=False).trace
    assert line(value_labels=True).trace["text"] == [str(value) for value in MONTHS["sold"]]
    assert line(value_labels=False).annotations == []
    assert draw(SPLIT, "bar", "shop", "sold", color="fruit", legend=False).layout["showlegend"] is False


def test_titles_ranges_and_lines_follow_their_channel_when_the_chart_turns():
    layout = bars(horizontal=True, y_title="Crates", x_title="", y_range=(0, 2000), lines=(ReferenceLine(500),)).layout
    assert (layout["xaxis"]["title"]["text"], layout["yaxis"]["title"]["text"]) == ("Crates", "")
    assert (layout["xaxis"]["range"], layout["shapes"][0]["x0"]) == ([0, 2000], 500)


def test_a_range_owns_up_to_what_it_hides_or_stretches():
    notes = bars(y_range=(100, 1000)).notes
    assert "2 of 3 values lie beyond the axis" in notes
    assert "doesn't start at zero" in notes


def test_the_average_is_of_whole_stacks_and_never_of_other():
    average = {"sums": "sold", "lines": (ReferenceLine("average"),)}
    stacked = draw(SPLIT, "bar", "shop", "sold", color="fruit", **average)
    assert (stacked.layout["shapes"][0]["y0"], "Average: 22" in stacked.annotations) == (22, True)
    assert draw(MANY, "bar", "shop", "sold", **average).layout["shapes"][0]["x0"] == 90.5


def test_a_line_is_in_every_panel():
    drawn = draw(SPLIT, "bar", "fruit", "sold", facet="shop", lines=(ReferenceLine(5, dash="dot"),))
    assert [(shape["yref"], shape["line"]["dash"]) for shape in drawn.layout["shapes"]] == [("y", "dot"), ("y2", "dot")]


def test_a_note_points_at_its_value_or_else_goes_under_the_chart():
    [note] = line(annotations=(Annotation("Sale <b>", "2024-04-01"),)).layout["annotations"]
    assert (note["x"], note["y"], note["text"]) == ("2024-04-01", 9, "Sale &lt;b&gt;")
    pie = draw(FRUIT, "pie", "fruit", "sold", annotations=(Annotation("New", "fig"),), source="Till")
    assert pie.annotations == ["fig: New.", "Source: Till"]


def test_a_slide_has_its_shape_and_a_title_can_go():
    layout = line(canvas="slide", title="Sold", hidden=("title", "gridlines")).layout
    assert (layout["width"], layout["height"]) == (960, 540)
    assert (words(layout["title"]["text"]), layout["yaxis"]["showgrid"]) == ("", False)
