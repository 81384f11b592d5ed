"""Scatters and bubbles, with an optional trend line."""

from typing import Any

import pandas as pd

from askplot.codegen import axes, numbers, points, text
from askplot.codegen.kinds import Kind
from askplot.codegen.members import as_positions, one_measure
from askplot.codegen.positions import find_members
from askplot.codegen.rankings import of_ranking
from askplot.codegen.sketch import Marks, Sketch
from askplot.codegen.source import Call, Code, column, literal
from askplot.codegen.trend import trend_line
from askplot.codegen.words import Facts, lower_first, say


def compile_scatter(sketch: Sketch) -> Marks:
    x = sketch.needs("x", "the column for the horizontal axis")
    y = one_measure(sketch) if len(sketch.chart.y) > 1 else sketch.needs("y", "the column for the vertical axis")
    if sketch.facet == y:
        sketch.facet = None
    shade = points.prepare(sketch, x, y, "point-limit")
    for name in dict.fromkeys((x, y)):
        if sketch.fields[name].type == "text" and not sketch.is_arranged(name):
            as_positions(sketch, name, next((n for n in (y, x) if sketch.fields[n].type == "number"), None))

    dense = "dense-scatter" in sketch.style and len(sketch.frame) > sketch.style["dense-scatter"]["webgl"]
    trace_type = "go.Scattergl" if dense else "go.Scatter"
    position = [f"{text.escape(sketch.fields[name].title)}: %{{{axis}}}" for name, axis in ((x, "x"), (y, "y"))]
    is_labelled = sketch.has_value_labels(False)
    trace = Call(
        trace_type,
        x=sketch.values(x),
        y=sketch.values(y),
        mode="markers+text" if is_labelled else "markers",
        textposition="top center" if is_labelled else None,
        texttemplate="%{y}" if is_labelled and not sketch.chart.label else None,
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
        if sketch.chart.label and not is_labelled and (names := _highlighted(sketch, sketch.chart.label, x, y)):
            marks.annotations = names
        elif "mark-extremes" in sketch.style and sketch.chart.value_labels is None and not sketch.facet:
            marks.annotations = [_extreme(sketch, x, y)]
    return marks


def _highlighted(sketch: Sketch, name: str, x: str, y: str) -> list[Any]:
    """The name of each point that stands out."""
    labels = list(find_members(sketch, name, sketch.chart.highlighted).values())
    if not labels or sketch.facet:
        return []
    names = column(name) if sketch.is_arranged(name) else Code(f"{column(name)}.map(label)")
    sketch.write(
        Code(f"df.assign(name_={names})[{names}.isin({literal(labels)})].groupby('name_', observed=True).last()"),
        "marked",
    )
    spot = [axes.coordinate(sketch, field, column(field, "point")) for field in (x, y)]
    label = axes.pointer(spot[0], spot[1], Code("wrap(name, 18, lines=1)"), 0.5) | {"arrowhead": None, "standoff": 4}
    return [Code(f"*[{literal(label)} for name, point in marked.iterrows()]")]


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
    words = Code(f"{who} + {numbers.written(sketch, y, column(y, end), [getattr(sketch.frame[y], finder[3:])()])}")
    return axes.pointer(spot[0], spot[1], words, across, above=end == "highest") | {"arrowhead": None, "standoff": 4}


def _sentence(facts: Facts) -> str | None:
    result, chart, fields, x = facts.result, facts.result.plan.chart, facts.fields, facts.x
    if not facts.measures or x is None or x.type == "text":
        return of_ranking(facts)
    y = facts.measures[0]
    points = result.frame.dropna(subset=[x.name, y.name])
    if len(points) < 3 or x == y:
        return None
    end = chart.highlight or "highest"
    row = points[y.name].idxmax() if end == "highest" else points[y.name].idxmin()
    where = f"for {say(fields[chart.label], points.at[row, chart.label])}" if chart.label else ""
    where = where or f"at {lower_first(x.title)} {say(x, points.at[row, x.name])}"
    sampled = " in the sample" * any(note.kind == "sampled" for note in result.notes)
    extreme = f"The {end}{sampled} is {say(y, points.at[row, y.name])}, {where}."
    along, up = (pd.to_numeric(points[field.name]).astype(float) for field in (x, y))
    if along.nunique() < 2 or up.nunique() < 2 or pd.isna(correlation := along.corr(up)):
        return extreme
    strength = "strong" if abs(correlation) >= 0.7 else "moderate" if abs(correlation) >= 0.4 else "weak"
    link = f"a {strength} {'positive' if correlation > 0 else 'negative'}" if abs(correlation) >= 0.1 else "almost no"
    return (
        f"{y.title} and {lower_first(x.title)} have {link} correlation (r = {correlation:.2f}) "
        f"across {len(points):,} points. {extreme}"
    )


KIND = Kind("Scatter plot", compile_scatter, _sentence)
