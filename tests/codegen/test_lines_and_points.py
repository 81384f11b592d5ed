import numpy as np
import pandas as pd
import pytest
from tests.support.charts import draw


def test_a_line_is_sorted_by_time_and_marks_its_ends():
    drawn = draw({"year": [2021, 2019, 2022, 2020], "sales": [9000, 2000, 4000, 1000]}, "line", "year", "sales")
    assert (drawn.trace["x"], drawn.trace["y"]) == ([2019, 2020, 2021, 2022], [2000, 1000, 9000, 4000])
    marks = [(note["x"], note["text"]) for note in drawn.layout["annotations"]]
    assert marks == [(2021, "Highest: 9K"), (2020, "Lowest: 1K")]


def test_years_are_never_abbreviated():
    drawn = draw({"year": [2019, 2020], "founding_year": [1850, 1999]}, "line", "year", "founding_year")
    assert drawn.layout["xaxis"]["tickformat"] == drawn.layout["yaxis"]["tickformat"] == "~f"
    assert drawn.annotations == ["Highest: 1999", "Lowest: 1850"]


def test_a_line_breaks_at_a_gap_and_keeps_real_dates():
    months = pd.to_datetime(["2024-01-01", "2024-02-01", "2024-03-01", "2024-06-01", "2024-07-01"])
    trace = draw({"month": months, "n": [1, 2, 3, 4, 5]}, "line", "month", "n").trace
    assert (trace["x"][0], trace["y"]) == ("2024-01-01", [1, 2, 3, None, 4, 5])


def test_each_series_breaks_at_its_own_gaps():
    rows = {"year": [2001, 2002, 2003, 2001, 2003], "shop": list("aaabb"), "n": [5, 6, 7, 1, 2]}
    assert [trace["y"] for trace in draw(rows, "line", "year", "n", color="shop").traces] == [[5, 6, 7], [1, None, 2]]


@pytest.mark.parametrize(
    "dates",
    [
        pd.bdate_range("2024-01-01", periods=15),
        pd.to_datetime(["2020-01-05", "2020-01-06", "2021-03-09", "2023-07-01"]),
    ],
)
def test_weekends_and_scattered_dates_are_no_gaps(dates):
    assert None not in draw({"day": dates, "n": range(len(dates))}, "line", "day", "n").trace["y"]


def test_a_line_reads_in_the_order_that_was_asked_for():
    backwards = draw({"year": [2021, 2020, 2019], "n": [1, 3, 2]}, "line", "year", "n", keep_order=True)
    assert backwards.layout["xaxis"]["autorange"] == "reversed"
    by_value = draw({"year": [2020, 2019, 2021], "n": [3, 2, 1]}, "line", "year", "n", keep_order=True)
    assert by_value.layout["xaxis"]["categoryarray"] == by_value.trace["x"] == ["2020", "2019", "2021"]


def test_too_many_series_keep_their_total():
    rows = pd.DataFrame(
        [(year, f"shop {n}", n) for year in (2020, 2021) for n in range(20)], columns=["year", "shop", "n"]
    )
    drawn = draw(rows, "area", "year", "n", color="shop", sums="n")
    assert [trace["name"] for trace in drawn.traces] == [*(f"shop {n}" for n in range(19, 12, -1)), "Other (13)"]
    assert sum(trace["y"][0] for trace in drawn.traces) == sum(range(20))
    assert {trace["stackgroup"] for trace in drawn.traces} == {"total"}


def test_ten_thousand_points_are_drawn_whole_with_webgl():
    drawn = draw({"a": np.arange(10_000), "b": np.arange(10_000) % 7}, "scatter", "a", "b")
    assert (drawn.trace["type"], len(drawn.trace["x"]), drawn.notes) == ("scattergl", 10_000, "")


def test_past_the_limit_points_are_sampled_with_a_note():
    drawn = draw({"a": np.arange(60_000), "b": np.arange(60_000) % 7}, "scatter", "a", "b")
    assert (len(drawn.trace["x"]), drawn.notes) == (50_000, "Showing a random sample of 50,000 of 60,000 points.")


def test_a_trend_is_a_trace_of_its_own():
    points, trend = draw({"a": [0, 1, 2, 3], "b": [1, 3, 5, 7]}, "scatter", "a", "b", trend=True).traces
    assert (points["mode"], trend["mode"], trend["x"]) == ("markers", "lines", [0, 3])
    assert trend["y"] == pytest.approx([1, 7])


def test_a_logarithmic_axis_is_refused_where_it_would_drop_points():
    drawn = draw({"a": [1, 10, 1000], "b": [0, 5, 7]}, "scatter", "a", "b", log=("a", "b"))
    assert (drawn.layout["xaxis"]["type"], drawn.layout["annotations"][0]["x"]) == ("log", 3)
    assert "type" not in drawn.layout["yaxis"]
    assert "plain scale" in drawn.notes


def test_a_histogram_has_the_bins_that_were_asked_for():
    drawn = draw({"age": [10, 20, 20, 50]}, "histogram", "age", bins=4)
    assert drawn.trace["xbins"] == {"start": 10, "size": pytest.approx(10, rel=1e-3)}
    assert drawn.annotations == ["Median: 20"]


def test_a_histogram_of_counted_bins_keeps_their_width():
    trace = draw({"age": [5, 15, 45], "n": [7, 9, 1]}, "histogram", "age", "n").trace
    assert (trace["histfunc"], trace["xbins"]) == ("sum", {"start": 0, "size": 10})


def test_a_histogram_of_labels_counts_them():
    assert draw({"fruit": ["fig", "pear", "pear"]}, "histogram", "fruit").bars == [("pear", 2), ("fig", 1)]


def test_boxes_are_ranked_by_their_median():
    drawn = draw({"team": list("aaabbb"), "age": [1, 2, 90, 10, 11, 12]}, "box", "team", "age")
    assert (drawn.layout["xaxis"]["categoryarray"], drawn.annotations) == (["b", "a"], ["11", "2"])


def test_thousandths_are_never_written_as_millions():
    rows = {"year": [2020, 2021], "sales": [4e6, 5e6], "fault_rate": [0.001, 0.002]}
    layout = draw(rows, "line", "year", ("sales", "fault_rate")).layout
    assert (layout["yaxis2"]["tickformat"], "tickfont" in layout["yaxis2"]) == (",~r", False)
