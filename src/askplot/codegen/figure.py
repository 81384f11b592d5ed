"""The end of `draw`: a trace for each series and panel, and the figure that holds them."""

import math
from typing import Any

import numpy as np
import pandas as pd

from askplot.codegen import axes, text
from askplot.codegen.colors import colors_for
from askplot.codegen.finishing import finish
from askplot.codegen.layout import LINE, layout_of, titled
from askplot.codegen.sketch import Marks, Sketch
from askplot.codegen.source import Call, Code, column, literal

PANEL_HEIGHT = 190
_ENDING = (  # a template in the layout would be copied twice, which takes a fifth of the drawing
    "fig = go.Figure(traces, layout, _validate=False)  # rechecking the template is slow",
    'fig.layout.template = pio.templates["plotly_white"]',
    "return fig",
)
_PLACES = {  # what puts a trace in its panel
    "xy": {"xaxis": Code('f"x{number}"'), "yaxis": Code('f"y{number}"')},
    "geo": {"geo": Code('f"geo{number}"')},
    "domain": {"domain": Code("cells[number - 1]")},
}


def assemble(sketch: Sketch, marks: Marks) -> None:
    if sketch.series:
        sketch.write(marks.colors or colors_for(sketch, sketch.series), "colors")
        width = axes.wrap_width(sketch, sketch.series, axes.LEGEND_ROOM)
        marks.trace.keywords["name"] = Call("wrap", Code("name"), width) if width else Code("name")
    finish(sketch, marks)
    _with_arrays(sketch, marks.trace)
    if sketch.facet:
        _panels(sketch, marks, sketch.facet)
    else:
        _one_panel(sketch, marks)
    for line in _ENDING:
        sketch.write(Code(line))


def _with_arrays(sketch: Sketch, trace: Call) -> None:
    """Plotly is slow to convert a Series, so where NumPy holds the same values it is given those."""
    kinds = sketch.frame.dtypes.items()
    plain = [sketch.values(str(name)) for name, kind in kinds if isinstance(kind, np.dtype | pd.CategoricalDtype)]
    for key, value in trace.keywords.items():
        if value in plain:
            trace.keywords[key] = Code(f"{value}.to_numpy()")


def _one_panel(sketch: Sketch, marks: Marks) -> None:
    traces = [marks.trace, *marks.companions]
    if sketch.series:
        sketch.write([], "traces")
        sketch.write(Code(f"for name, rows in df.groupby({literal(sketch.series)}, observed=True):"))
        for name, value in marks.setup.items():
            sketch.write(value, name, depth=2)
        for trace in traces:
            sketch.write(Call("traces.append", trace), depth=2)
    else:
        for name, value in marks.setup.items():
            sketch.write(value, name)
        sketch.write(traces, "traces")
    height = marks.height or sketch.style["theme"]["height"]
    layout = {"template": {}, **layout_of(sketch, marks, height)}
    if marks.xaxis is not None and marks.yaxis is not None:
        layout["xaxis"] = titled(sketch, marks.xaxis, "x")
        layout["yaxis"] = titled(sketch, marks.yaxis, "y", max(height, 140))
    sketch.write(layout, "layout")


def _panels(sketch: Sketch, marks: Marks, facet: str) -> None:
    count, size = len(sketch.members(facet)), sketch.style["theme"]["size"]
    across = min(sketch.panels_across, count)
    down = math.ceil(count / across)
    room = (text.NARROW - (130 if _is_category(marks.yaxis) else 50)) / across
    width = axes.wrap_width(sketch, facet, room)
    marks.above += round(axes.label_lines(sketch, facet, room) * size * LINE) + 8
    gap = marks.above + (2 * 26 + marks.below if marks.cell == "xy" else 12)
    panel_height = marks.height or (PANEL_HEIGHT if down > 1 else 280)
    height = down * panel_height + (down - 1) * gap

    sketch.write(Call("list", Code(f"{column(facet)}.cat.categories")), "panels")
    sketch.write(Call("panel_cells", Code("len(panels)"), across=across, gap=round(gap / height, 4)), "cells")
    _panel_traces(sketch, marks, facet)
    repeated = []  # the parts of the layout that each panel has
    if marks.xaxis is not None and marks.yaxis is not None:
        x, y = titled(sketch, marks.xaxis, "x", room), titled(sketch, marks.yaxis, "y", max(panel_height, 140))
        x["showticklabels"] = True
        if across > 1 and not _is_category(x):
            x |= _few_ticks(sketch, marks, x)
        for letter, axis in (("x", x), ("y", y)):
            shared = not sketch.own_scales or marks.horizontal != (letter == "x")
            if not shared:  # each panel's heading names its measure
                del axis["title"]
            repeated.append(Call("panel_axes", Code("cells"), letter, axis, shared=shared))
        if "title" in x:
            marks.below += round(max(text.line_count(x["title"]["text"]) - 1, 0) * size * LINE)
    geo = marks.layout.pop("geo", None)
    layout = {"template": {}, **layout_of(sketch, marks, height)}
    titles = Code(f"[wrap(panel, {width}) for panel in panels]" if width else "panels")
    layout["annotations"] = [Call("*panel_titles", titles, Code("cells"), size), *(layout["annotations"] or [])]
    sketch.write(layout, "layout")
    for part in repeated:
        sketch.write(Call("layout.update", part))
    if geo:
        sketch.write(Code("for number, cell in enumerate(cells, 1):"))
        sketch.write({**geo, "domain": Code("cell")}, 'layout[f"geo{number}" if number > 1 else "geo"]', depth=2)


def _panel_traces(sketch: Sketch, marks: Marks, facet: str) -> None:
    sketch.write([], "traces")
    if sketch.series and sketch.series != facet:
        keys = literal([sketch.series, facet])
        sketch.write(Code(f"for (name, panel), rows in df.groupby({keys}, observed=True):"))
        first = Code("all(trace.legendgroup != name for trace in reversed(traces))")
        marks.trace.keywords |= {"legendgroup": Code("name"), "showlegend": first}
    else:
        sketch.write(Code(f"for panel, rows in df.groupby({literal(facet)}, observed=True):"))
        if sketch.series:
            sketch.write(Code("panel"), "name", depth=2)
    sketch.write(Code("panels.index(panel) + 1"), "number", depth=2)
    for name, value in marks.setup.items():
        sketch.write(value, name, depth=2)
    for trace in (marks.trace, *marks.companions):
        trace.keywords |= _PLACES[marks.cell]
        sketch.write(Call("traces.append", trace), depth=2)


def _few_ticks(sketch: Sketch, marks: Marks, axis: dict[str, Any]) -> dict[str, Any]:
    """For a narrow panel. Whole numbers, such as years, keep whole ticks."""
    name = sketch.y if marks.horizontal else sketch.x
    if name and axis.get("dtick") == 1 and axis.get("type") != "log":
        return {"dtick": max(math.ceil((sketch.frame[name].max() - sketch.frame[name].min()) / 2), 1)}
    return {"dtick": None, "nticks": 3}


def _is_category(axis: dict[str, Any] | None) -> bool:
    return axis is not None and axis.get("type") == "category"
