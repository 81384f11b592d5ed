"""Histograms, of raw values or of bins that the engine counted."""

from typing import Any

import pandas as pd

from askplot.codegen import axes
from askplot.codegen.colors import series_color
from askplot.codegen.fields import Field
from askplot.codegen.kinds import Kind
from askplot.codegen.kinds.bar import bars, count_bars
from askplot.codegen.members import arrange_groups
from askplot.codegen.rankings import of_ranking
from askplot.codegen.sketch import Marks, Sketch
from askplot.codegen.source import Call, Code, column
from askplot.codegen.words import Facts, lower_first, say, spread_of

MOST_BINS = 1000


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

    trace = Call(
        "go.Histogram",
        x=sketch.values(x),
        y=sketch.values(counts) if counts else None,
        histfunc="sum" if counts else None,
        **_bins(sketch, x, counts),
        bingroup="all" if sketch.series or sketch.facet else None,
        marker={"color": series_color(sketch), "line": {"color": "white", "width": 0.5}},
        hovertemplate=axes.hover_template(sketch, "%{x}", "Count: %{y}"),
    )
    yaxis: dict[str, Any] = {"title": sketch.fields[counts].axis_title if counts else "Count", "rangemode": "tozero"}
    ticks = (
        axes.SHORT_TICKS if counts else axes.SMALL_SHORT_TICKS if len(sketch.frame) >= 1000 and not sketch.facet else {}
    )
    yaxis |= {"hoverformat": ",", **(ticks if "short-numbers" in sketch.style else {"tickformat": ","})}
    if not counts and len(sketch.frame) < 8:
        yaxis["dtick"] = 1
    layout = {"barmode": "group" if sketch.chart.stack == "group" else "stack"}
    marks = Marks(trace, axes.scale_axis(sketch, x) | {"dtick": None}, yaxis, layout)
    if "mark-median" in sketch.style and not counts and not sketch.facet and sketch.fields[x].type == "number":
        _mark_median(sketch, marks, x)
    return marks


def _bins(sketch: Sketch, x: str, counts: str | None) -> dict[str, Any]:
    values, asked = column(x), sketch.chart.bins
    if sketch.fields[x].type == "date" or sketch.frame[x].nunique() == 1:
        return {"nbinsx": min(max(asked or sketch.style["round-bins"]["bins"], 1), MOST_BINS)}
    if counts:
        sketch.write(Code(f"{values}.drop_duplicates().sort_values().diff().min()"), "width")
        return {"xbins": {"start": Code(f"{values}.min() - width / 2"), "size": Code("width")}}
    if asked:
        bins = min(max(asked, 1), MOST_BINS)
        sketch.write(
            Code(f"({values}.max() - {values}.min()) / {bins} * 1.0001  # takes in the largest value"), "width"
        )
        return {"xbins": {"start": Code(f"{values}.min()"), "size": Code("width")}}
    # Plotly rounds the width up, which leaves about two thirds of the bins that it is allowed.
    return {"nbinsx": round(1.5 * min(sketch.style["round-bins"]["bins"], 3 + len(sketch.frame) ** 0.5))}


def _mark_median(sketch: Sketch, marks: Marks, x: str) -> None:
    values, median = sketch.frame[x], sketch.write(Code(f"{column(x)}.median()"), "median")
    dashes = {"color": sketch.style["theme"]["text"], "width": 1, "dash": "dot"}
    marks.layout["shapes"] = [
        {"type": "line", "x0": median, "x1": median, "yref": "paper", "y0": 0, "y1": 1, "line": dashes}
    ]
    marks.annotations = [
        {
            **{"x": median, "yref": "paper", "y": 1, "yanchor": "bottom", "showarrow": False},
            "xanchor": "left" if values.median() <= (values.min() + values.max()) / 2 else "right",
            "text": Code(f'"Median: " + {axes.written(sketch, x, median)}'),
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
