"""A chart's finishing, where it is the same for every kind: axis titles, ranges, gridlines and the legend."""

import math
from typing import Any

import pandas as pd

from askplot.codegen.guides import add_guides
from askplot.codegen.positions import position
from askplot.codegen.sketch import Marks, Sketch
from askplot.codegen.words import listed
from askplot.core.chart import Place


def finish(sketch: Sketch, marks: Marks) -> None:
    chart = sketch.chart
    if chart.legend is not None:
        marks.layout["showlegend"] = chart.legend
    if marks.xaxis is not None and marks.yaxis is not None:
        along, up = (marks.yaxis, marks.xaxis) if marks.horizontal else (marks.xaxis, marks.yaxis)
        for axis, name, title, ends in (
            (along, sketch.x, chart.x_title, chart.x_range),
            (up, sketch.y, chart.y_title, chart.y_range),
        ):
            if title is not None:
                axis["title"] = title + ", log scale" * (bool(title) and axis.get("type") == "log")
            if ends is not None:
                _set_range(sketch, axis, name, ends)
            if "gridlines" in chart.hidden:
                axis["showgrid"] = False
    add_guides(sketch, marks)
    if absent := [m for m in dict.fromkeys((*chart.highlighted, *chart.member_colors)) if m not in sketch.shown]:
        sketch.note("assumption", f"This chart has no mark of its own for {listed(absent)}, to colour or highlight.")


def _set_range(sketch: Sketch, axis: dict[str, Any], name: str | None, ends: tuple[Place | None, Place | None]) -> None:
    title = sketch.fields[name].title if name else "The count"
    low, high = (None if end is None else position(sketch, name, end) for end in ends)
    is_log = axis.get("type") == "log"
    is_backwards = low is not None and high is not None and low >= high
    is_lost = (low, high).count(None) > ends.count(None) or (
        is_log and any(e is not None and e <= 0 for e in (low, high))
    )
    if axis.get("type") == "category" or is_backwards or is_lost:
        sketch.note("assumption", f"{title} can't have the range that was asked for, so its axis shows all of it.")
        return
    if name is not None:
        _own_up(sketch, name, low, high)
    scaled = [math.log10(end) if is_log and end is not None else end for end in (low, high)]
    direction = " reversed" * (axis.get("autorange") == "reversed")
    automatic = "min" if low is None else "max" if high is None else None
    axis["range"] = scaled[::-1] if direction else scaled
    axis["autorange"] = automatic + direction if automatic and scaled != [None, None] else automatic is not None


def _own_up(sketch: Sketch, name: str, low: Any, high: Any) -> None:
    """A range can hide values, or stretch the differences between bars."""
    values, title = sketch.frame[name], sketch.fields[name].title
    if sketch.fields[name].type == "date":
        values = values.dt.tz_localize(None)
        low, high = (end and pd.Timestamp(end) for end in (low, high))
    beyond = int((values < low).sum() if low is not None else 0) + int((values > high).sum() if high is not None else 0)
    if beyond:
        sketch.note("caution", f"{title}: {beyond:,} of {values.count():,} values lie beyond the axis.")
    if name == sketch.y and sketch.kind in ("bar", "area") and low is not None and low > 0:
        sketch.note("caution", "The axis doesn't start at zero, so the differences look larger than they are.")
