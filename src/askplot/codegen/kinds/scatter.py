"""Scatters and bubbles, with an optional trend line."""

from typing import Any

from askplot.codegen import axes, points, text
from askplot.codegen.members import as_positions, one_measure
from askplot.codegen.sketch import Marks, Sketch
from askplot.codegen.source import Call, Code, column, literal
from askplot.codegen.trend import trend_line


def compile_scatter(sketch: Sketch) -> Marks:
    x = sketch.needs("x", "the column for the horizontal axis")
    y = one_measure(sketch) if len(sketch.chart.y) > 1 else sketch.needs("y", "the column for the vertical axis")
    if sketch.facet == y:
        sketch.facet = None
    shade = points.prepare(sketch, x, y, "point-limit")
    for name in dict.fromkeys((x, y)):
        if sketch.fields[name].type == "text" and not sketch.is_arranged(name):
            as_positions(sketch, name)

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
    if not sketch.is_arranged(x):
        marks.xaxis = axes.scale_axis(sketch, x)
    else:
        marks.xaxis, marks.below = axes.lying_axis(sketch, x)
    if sketch.is_arranged(y):
        marks.yaxis, row = axes.label_axis(sketch, y)
        marks.height = min(max(row * len(sketch.members(y)), 200), axes.TALLEST)
    else:
        marks.yaxis = axes.scale_axis(sketch, y)
    axes.add_color_key(sketch, marks, shade)
    if not sketch.is_arranged(x) and sketch.fields[y].type == "number" and not sketch.is_arranged(y):
        if sketch.chart.trend:
            marks.companions = [trend_line(sketch, x, y, trace_type)]
        if "mark-extremes" in sketch.style and not sketch.facet:
            marks.annotations = [_extreme(sketch, x, y)]
    return marks


def _extreme(sketch: Sketch, x: str, y: str) -> dict[str, Any]:
    """The point that the question asks about, or else the highest."""
    end = sketch.chart.highlight or "highest"
    finder = "idxmax" if end == "highest" else "idxmin"
    across = axes.how_far(sketch.frame[x], getattr(sketch.frame[y], finder)())
    sketch.write(Code(f"df.loc[{column(y)}.{finder}()]"), end)
    name, who = sketch.chart.label, literal(f"{end.capitalize()}: ")
    if name:
        shown = column(name, end) if sketch.is_arranged(name) else f"label({column(name, end)})"
        who = Code(f'wrap({shown}, 18, lines=1) + ": "')
    spot = [axes.coordinate(sketch, name, column(name, end)) for name in (x, y)]
    words = Code(f"{who} + {axes.written(sketch, y, column(y, end))}")
    return axes.pointer(spot[0], spot[1], words, across, above=end == "highest") | {"arrowhead": None, "standoff": 4}
