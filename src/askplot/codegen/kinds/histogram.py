"""Histograms, of raw values or of bins that the engine counted."""

import math
from typing import Any

import pandas as pd

from askplot.codegen import axes, numbers
from askplot.codegen.colors import series_color
from askplot.codegen.fields import Field
from askplot.codegen.kinds import Kind
from askplot.codegen.kinds.bar import bars, count_bars
from askplot.codegen.members import arrange_groups
from askplot.codegen.rankings import of_ranking
from askplot.codegen.sketch import Marks, Sketch
from askplot.codegen.skew import is_skewed, zoomed
from askplot.codegen.source import Call, Code, column
from askplot.codegen.words import Facts, lower_first, say, spread_of

MOST_BINS = 1000
MOST_UNSEEN_BINS = 5000  # beyond a zoomed axis; Plotly makes each, even if it is empty


def compile_histogram(sketch: Sketch) -> Marks:
    x = sketch.needs("x", "the column whose values are counted")
    counts = sketch.measure() if sketch.chart.y and sketch.chart.y != (x,) else None
    if sketch.series == counts:
        sketch.series = None
    if sketch.fields[x].type == "text" or x in (sketch.series, sketch.facet):
        sketch.kind = "bar"
        return bars(sketch, x, counts) if counts else count_bars(sketch, x)
    sketch.drop_missing(*filter(None, (x, counts)))
    if counts:
        sketch.redescribe(counts, additive=True)
    arrange_groups(sketch, counts or x, x, how=None if counts else "size")

    sketch.y = counts
    bins, zoom = _bins(sketch, x, counts)
    trace = Call(
        "go.Histogram",
        x=sketch.values(x),
        y=sketch.values(counts) if counts else None,
        histfunc="sum" if counts else None,
        **bins,
        texttemplate="%{y}" if sketch.chart.value_labels else None,
        bingroup="all" if sketch.series or sketch.facet else None,
        marker={"color": series_color(sketch), "line": {"color": "white", "width": 0.5}},
        hovertemplate=axes.hover_template(sketch, "%{x}", "Count: %{y}"),
    )
    yaxis: dict[str, Any] = {"title": sketch.fields[counts].axis_title if counts else "Count", "rangemode": "tozero"}
    ticks = (
        numbers.short_ticks(sketch, counts, sketch.frame[counts].max())
        if counts
        else numbers.SMALL_SHORT_TICKS
        if len(sketch.frame) >= 1000 and not sketch.facet
        else {}
    )
    yaxis |= {"hoverformat": ",", **(ticks if "short-numbers" in sketch.style else {"tickformat": ","})}
    if not counts and len(sketch.frame) < 8:
        yaxis["dtick"] = 1
    layout = {"barmode": "group" if sketch.chart.stack == "group" else "stack"}
    marks = Marks(trace, axes.scale_axis(sketch, x) | {"dtick": None, **zoom}, yaxis, layout)
    is_plain = not counts and not sketch.facet and not any(line.at == "median" for line in sketch.chart.lines)
    if (
        "mark-median" in sketch.style
        and is_plain
        and sketch.has_value_labels(True)
        and sketch.fields[x].type == "number"
    ):
        _mark_median(sketch, marks, x)
    return marks


def _bins(sketch: Sketch, x: str, counts: str | None) -> tuple[dict[str, Any], dict[str, Any]]:
    """The trace's bins, and the axis's range where it leaves far values out."""
    values, asked = column(x), sketch.chart.bins
    if sketch.fields[x].type == "date" or sketch.frame[x].nunique() == 1:
        return {"nbinsx": min(max(asked or sketch.style["round-bins"]["bins"], 1), MOST_BINS)}, {}
    if counts:
        sketch.write(Code(f"{values}.drop_duplicates().sort_values().diff().min()"), "width")
        return {"xbins": {"start": Code(f"{values}.min() - width / 2"), "size": Code("width")}}, {}
    if asked:
        bins = min(max(asked, 1), MOST_BINS)
        sketch.write(
            Code(f"({values}.max() - {values}.min()) / {bins} * 1.0001  # takes in the largest value"), "width"
        )
        return {"xbins": {"start": Code(f"{values}.min()"), "size": Code("width")}}, {}
    return _round_bins(sketch, x)


def _round_bins(sketch: Sketch, x: str) -> tuple[dict[str, Any], dict[str, Any]]:
    values = sketch.frame[x].astype(float)
    least, low, high, most = values.quantile([0, 0.025, 0.975, 1])
    ends = [end if isinstance(end, float | int) else None for end in sketch.chart.x_range or (None, None)]
    skewed = not sketch.chart.x_range and is_skewed(sketch, x, low, high)
    if skewed:
        low, high = least if low - least < (high - low) / 4 else low, most if most - high < (high - low) / 4 else high
    else:
        low, high = least if ends[0] is None else ends[0], most if ends[1] is None else ends[1]
        low, high = (low, high) if low < high else (least, most)
    rough = (high - low) / (1.3 * min(sketch.style["round-bins"]["bins"], 3 + len(values) ** 0.5))
    power = 10.0 ** math.floor(math.log10(rough))
    width = float(f"{next(step * power for step in (1, 2, 5, 10) if step * power >= rough):.1g}")
    is_whole = bool((values % 1 == 0).all()) and width <= 1  # each number then has its bar above it
    width = 1.0 if is_whole else width
    start, end = math.floor(low / width) * width - is_whole / 2, (math.floor(high / width) + 1) * width - is_whole / 2
    sketch.write(width, "width")
    bins = {"start": Code(f"{column(x)}.min() {'- 0.5' if is_whole else '// width * width'}"), "size": Code("width")}
    if (most - least) / width > MOST_UNSEEN_BINS:
        return {"xbins": {"start": start, "end": end, "size": Code("width")}}, zoomed(
            sketch, x, start, end
        ) if skewed else {}
    return {"xbins": bins}, zoomed(sketch, x, start, end) if skewed else {}


def _mark_median(sketch: Sketch, marks: Marks, x: str) -> None:
    values, median = sketch.frame[x], sketch.write(Code(f"{column(x)}.median()"), "median")
    dashes = {"color": sketch.style["theme"]["text"], "width": 1, "dash": "dot"}
    marks.shapes += [{"type": "line", "x0": median, "x1": median, "yref": "paper", "y0": 0, "y1": 1, "line": dashes}]
    marks.annotations = [
        {
            **{"x": median, "yref": "paper", "y": 1, "yanchor": "bottom", "showarrow": False},
            "xanchor": "left" if values.median() <= (values.min() + values.max()) / 2 else "right",
            "text": Code(f'"Median: " + {numbers.written(sketch, x, median, [values.median()])}'),
        }
    ]
    marks.above = 14


def _sentence(facts: Facts) -> str | None:
    frame, x, measures = facts.result.frame, facts.x, facts.measures
    if x is None or x.type == "text":
        return of_ranking(facts)
    return _of_bins(frame, x, measures[0]) if measures and measures[0] != x else spread_of(frame, x)


def _of_bins(frame: pd.DataFrame, x: Field, counts: Field) -> str | None:
    bins = frame.groupby(x.name)[counts.name].sum()
    if bins.empty:
        return None
    return (
        f"Values of {lower_first(x.title)} are most common around {say(x, bins.idxmax())}, "
        f"with {say(counts, bins.max())} in that bin."
    )


KIND = Kind("Histogram", compile_histogram, _sentence)
