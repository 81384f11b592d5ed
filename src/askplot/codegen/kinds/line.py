"""Lines and areas."""

from typing import Any

import pandas as pd

from askplot.codegen import axes, numbers, text
from askplot.codegen.colors import series_color
from askplot.codegen.kinds import Kind
from askplot.codegen.line_labels import extremes, name_the_ends
from askplot.codegen.members import arrange_groups, as_positions, is_reordered, one_measure
from askplot.codegen.positions import find_members
from askplot.codegen.sketch import Marks, Sketch
from askplot.codegen.source import Call, Code, literal
from askplot.codegen.stacking import stack
from askplot.codegen.trend import trend_line


def compile_line(sketch: Sketch) -> Marks:
    x, y = sketch.needs("x", "the column to draw along, usually a time"), one_measure(sketch)
    if sketch.series == x:
        sketch.series = None
    xaxis, below = _place(sketch, x, y)
    on_scale = xaxis.get("type") != "category"
    arrange_groups(sketch, y, x)
    is_area = sketch.chart.kind == "area"
    stacked = is_area and stack(sketch, x, y)
    sketch.method("sort_values", x, kind="stable")

    longest_step = _longest_step(sketch, x) if on_scale and not stacked else None
    points: dict[str, Any] = {"x": sketch.values(x), "y": sketch.values(y)}
    setup = {}
    if longest_step is not None:
        setup["points"] = Code(str(Call("broken_at_gaps", points["x"], points["y"], longest_step)))
        points = {"x": Code('points["x"]'), "y": Code('points["y"]')}
    if sketch.chart.value_labels:
        written = numbers.written(sketch, y, Code("value"))
        points["text"] = Code(f'["" if pd.isna(value) else {written} for value in {points["y"]}]')
        points |= {"textposition": "top center", "textfont": {"size": 11}, "cliponaxis": False}
    marked = list(find_members(sketch, sketch.series, sketch.chart.highlighted).values()) if sketch.series else []
    few = "point-markers" in sketch.style and sketch.frame[x].nunique() <= sketch.style["point-markers"]["limit"]
    lone_points = longest_step is not None or sketch.frame[y].hasnans or sketch.frame[x].nunique() == 1
    has_dots = lone_points or (few and not is_area)
    trace = Call(
        "go.Scatter",
        **points,
        mode="lines" + "+markers" * has_dots + "+text" * ("text" in points),
        zorder=Code(f"int(name in {literal(marked)})") if marked and not stacked and not sketch.facet else None,
        line={"color": series_color(sketch), "width": 1 if stacked else 2 if sketch.series else 2.5},
        marker={"size": 6 if few else 4} if has_dots else None,
        stackgroup="total" if stacked else None,
        fill="tozeroy" if is_area and not stacked else None,
        hovertemplate=axes.hover_template(sketch, "%{x}", f"{text.escape(sketch.fields[y].title)}: %{{y}}"),
    )
    yaxis = {**axes.scale_axis(sketch, y), "rangemode": "tozero" if _starts_at_zero(sketch, y) else None}
    marks = Marks(trace, xaxis | {"showgrid": False, "ticks": "outside"}, yaxis, setup=setup, below=below + 5)
    if sketch.chart.trend and on_scale and not stacked:
        marks.companions = [trend_line(sketch, x, y)]
    is_marked = "mark-extremes" in sketch.style and sketch.chart.value_labels is None
    is_marked = is_marked and not marked and all(note.at is None for note in sketch.chart.annotations)
    if is_marked and not sketch.facet and (not stacked or sketch.fields[y].additive):
        marks.annotations = extremes(sketch, x, y, on_scale, "autorange" in xaxis, stacked, _starts_at_zero(sketch, y))
    if not is_area and "autorange" not in xaxis:
        name_the_ends(sketch, marks, x, y, yaxis["rangemode"] == "tozero")
    return marks


def _place(sketch: Sketch, x: str, y: str) -> tuple[dict[str, Any], int]:
    """Prepare the positions. Returns their axis, and the extra height that its labels need."""
    field = sketch.fields[x]
    if sketch.frame[y].isna().all() or sketch.has_infinity(y):
        sketch.drop_missing(y)
    sequence = sketch.frame[x].dropna().drop_duplicates()
    if field.type != "text" and not field.codes and not is_reordered(sketch, x):
        follows_query = sketch.chart.keep_order and sketch.chart.sort is None
        backwards = follows_query and len(sequence) > 1 and sequence.is_monotonic_decreasing
        by_value = follows_query and not backwards and not _rises_in_each_series(sketch, x)
        if not by_value:
            sketch.drop_missing(x)
            return axes.scale_axis(sketch, x) | ({"autorange": "reversed"} if backwards else {}), 0
    as_positions(sketch, x, y)
    return axes.lying_axis(sketch, x)


def _starts_at_zero(sketch: Sketch, y: str) -> bool:
    """An area must. A total does where that costs little of the chart's height."""
    values = sketch.frame[y]
    return sketch.kind == "area" or (sketch.fields[y].additive and values.min() < values.max() / 2)


def _rises_in_each_series(sketch: Sketch, x: str) -> bool:
    keys = [name for name in (sketch.series, sketch.facet) if name]
    rows = sketch.frame.dropna(subset=[x])
    return bool(
        rows.groupby(keys, observed=True)[x].is_monotonic_increasing.all() if keys else rows[x].is_monotonic_increasing
    )


def _longest_step(sketch: Sketch, x: str) -> Any:
    """The step past which a line breaks, where time mostly moves evenly and some line has such a gap."""
    field, times = sketch.fields[x], sketch.frame[x]
    steps = times.drop_duplicates().diff().dropna()
    if "visible-gaps" not in sketch.style or not field.time or len(steps) < 2:
        return None
    longest = steps.min() * 1.5
    if field.time == "day" and field.type == "date" and longest.days == 1 and (times.dt.dayofweek < 5).all():
        longest = pd.Timedelta(days=4)  # a long weekend is no gap in working days
    if (steps <= longest).mean() < 0.5:
        return None
    keys = [name for name in (sketch.series, sketch.facet) if name]
    if not ((sketch.frame.groupby(keys, observed=True)[x].diff() if keys else steps) > longest).any():
        return None
    if field.type == "number":
        return float(longest)
    return Call("pd.Timedelta", days=round(longest / pd.Timedelta(days=1), 9))


KIND = Kind("Line chart", compile_line)
