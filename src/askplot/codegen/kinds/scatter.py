"""Scatters and bubbles, with an optional trend line."""

from typing import Any

import pandas as pd

from askplot.codegen import axes, helpers, points, text
from askplot.codegen.members import one_measure, sort_naturally
from askplot.codegen.sketch import Marks, Sketch
from askplot.codegen.source import Call, Code, column, literal
from askplot.codegen.trend import trend_line


def compile_scatter(sketch: Sketch) -> Marks:
    x = sketch.needs("x", "the column for the horizontal axis")
    y = one_measure(sketch) if len(sketch.chart.y) > 1 else sketch.needs("y", "the column for the vertical axis")
    shade = points.prepare(sketch, x, y, "point-limit")
    for name in dict.fromkeys((x, y)):
        if sketch.fields[name].type == "text" and not _is_category(sketch, name):
            if sketch.fields[name].order and not sketch.chart.keep_order:
                sort_naturally(sketch, sketch.fields[name])
            sketch.convert(name, helpers.categories)

    dense = "dense-scatter" in sketch.style and len(sketch.frame) > sketch.style["dense-scatter"]["webgl"]
    trace_type = "go.Scattergl" if dense else "go.Scatter"
    position = [f"{text.escape(sketch.fields[name].title)}: %{{{axis}}}" for name, axis in ((x, "x"), (y, "y"))]
    trace = Call(
        trace_type,
        x=sketch.values(x),
        y=sketch.values(y),
        mode="markers",
        marker=points.marker(sketch, shade),
        **points.hover(sketch, shade, *position),
    )
    marks = Marks(trace)
    if not _is_category(sketch, x):
        marks.xaxis = axes.scale_axis(sketch, x)
    else:
        marks.xaxis, marks.below = axes.lying_axis(sketch, x)
    if _is_category(sketch, y):
        marks.yaxis, row = axes.label_axis(sketch, y)
        marks.height = min(max(row * len(sketch.members(y)), 200), axes.TALLEST)
    else:
        marks.yaxis = axes.scale_axis(sketch, y)
    points.add_key(sketch, marks, shade)
    if not _is_category(sketch, x) and sketch.fields[y].type == "number" and not _is_category(sketch, y):
        if sketch.chart.trend:
            marks.companions = [trend_line(sketch, x, y, trace_type)]
        if "mark-extremes" in sketch.style and not sketch.facet:
            marks.annotations = [_extreme(sketch, x, y)]
    return marks


def _is_category(sketch: Sketch, name: str) -> bool:
    return isinstance(sketch.frame[name].dtype, pd.CategoricalDtype)


def _extreme(sketch: Sketch, x: str, y: str) -> dict[str, Any]:
    """The point that the question asks about, or else the highest."""
    end = sketch.chart.highlight or "highest"
    finder = "idxmax" if end == "highest" else "idxmin"
    across = axes.how_far(sketch.frame[x], getattr(sketch.frame[y], finder)())
    sketch.write(Code(f"df.loc[{column(y)}.{finder}()]"), end)
    name, who = sketch.chart.label, literal(f"{end.capitalize()}: ")
    if name:
        shown = column(name, end) if _is_category(sketch, name) else f"label({column(name, end)})"
        who = Code(f'wrap({shown}, 18, lines=1) + ": "')
    spot = [axes.coordinate(sketch, name, column(name, end)) for name in (x, y)]
    words = Code(f"{who} + {axes.written(sketch, y, column(y, end))}")
    return axes.pointer(spot[0], spot[1], words, across, above=end == "highest") | {"arrowhead": None, "standoff": 4}
