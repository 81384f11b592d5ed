"""The end of `draw`: a trace for each series and panel, and the figure that holds them."""

import math
from typing import Any

from askplot.codegen import axes, text
from askplot.codegen.colors import colors_for
from askplot.codegen.layout import LINE, layout_of, titled
from askplot.codegen.sketch import Marks, Sketch
from askplot.codegen.source import Call, Code, column, literal

PANEL_HEIGHT = 190


def assemble(sketch: Sketch, marks: Marks) -> None:
    if sketch.series:
        sketch.write(colors_for(sketch, sketch.members(sketch.series)), "colors")
        width = axes.wrap_width(sketch, sketch.series, axes.LEGEND_ROOM)
        marks.trace.keywords["name"] = Call("wrap", Code("name"), width) if width else Code("name")
    if sketch.facet:
        _panels(sketch, marks, sketch.facet)
    else:
        _one_panel(sketch, marks)


def _one_panel(sketch: Sketch, marks: Marks) -> None:
    traces = [marks.trace, *marks.companions]
    if sketch.series:
        sketch.write([], "traces")
        sketch.write(Code(f"for name, rows in df.groupby({literal(sketch.series)}, observed=True):"))
        for trace in traces:
            sketch.write(Call("traces.append", trace), depth=2)
    else:
        for name, value in marks.setup.items():
            sketch.write(value, name)
        sketch.write(traces, "traces")
    height = marks.height or sketch.style["theme"]["height"]
    layout = {"template": Code('pio.templates["plotly_white"]'), **layout_of(sketch, marks, height)}
    if marks.xaxis is not None and marks.yaxis is not None:
        layout["xaxis"] = titled(sketch, marks.xaxis, "x")
        layout["yaxis"] = titled(sketch, marks.yaxis, "y", max(height, 140))
    sketch.write(layout, "layout")
    sketch.write(Code("return go.Figure(traces, layout, _validate=False)  # rechecking the template is slow"))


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
    sketch.write(Code("(len(panels) + 1) // 2" if across > 1 else "len(panels)"), "last_row")
    measures_along = sketch.own_scales and marks.horizontal
    measures_up = sketch.own_scales and not marks.horizontal
    grid = Call(
        "make_subplots",
        rows=Code("last_row"),
        cols=across,
        specs=Code(f'[[{{"type": "{marks.cell}"}}] * {across}] * last_row') if marks.cell != "xy" else None,
        subplot_titles=Code(f"[wrap(panel, {width}) for panel in panels]" if width else "panels"),
        shared_xaxes="all" if marks.cell == "xy" and not measures_along else None,
        shared_yaxes="all" if marks.cell == "xy" and not measures_up else None,
        horizontal_spacing=0.06,
        vertical_spacing=round(gap / height, 4) if down > 1 else None,
    )
    sketch.write(grid, "fig")
    sketch.write(Call("fig.update_annotations", font={"size": size, "weight": "bold"}, yshift=4))
    _panel_traces(sketch, marks, facet, across)
    if marks.xaxis is not None and marks.yaxis is not None:
        x, y = titled(sketch, marks.xaxis, "x", room), titled(sketch, marks.yaxis, "y", max(panel_height, 140))
        x_title, y_title = x.pop("title"), y.pop("title")
        if across > 1 and not _is_category(x):
            x |= {"dtick": None, "nticks": 3}
        sketch.write(Call("fig.update_xaxes", **x, showticklabels=True))
        sketch.write(Call("fig.update_yaxes", **y))
        if not measures_along:  # otherwise each panel's heading names its measure
            sketch.write(Call("fig.update_xaxes", title=x_title, row=Code("last_row")))
            marks.below += round(max(text.line_count(x_title["text"]) - 1, 0) * size * LINE)
        if not measures_up:
            sketch.write(Call("fig.update_yaxes", title=y_title, col=1))
    if geo := marks.layout.pop("geo", None):
        sketch.write(Call("fig.update_geos", **geo))
    layout = layout_of(sketch, marks, height)
    for note in layout.pop("annotations") or []:
        sketch.write(Call("fig.add_annotation", **note))
    sketch.write(Call("return fig.update_layout", template="plotly_white", **layout))


def _panel_traces(sketch: Sketch, marks: Marks, facet: str, across: int) -> None:
    if sketch.series and sketch.series != facet:
        keys = literal([sketch.series, facet])
        sketch.write(Code(f"for (name, panel), rows in df.groupby({keys}, observed=True):"))
        first = Code("all(trace.legendgroup != name for trace in fig.data)")
        marks.trace.keywords |= {"legendgroup": Code("name"), "showlegend": first}
    else:
        sketch.write(Code(f"for panel, rows in df.groupby({literal(facet)}, observed=True):"))
        if sketch.series:
            sketch.write(Code("panel"), "name", depth=2)
    sketch.write(Code(f"divmod(panels.index(panel), {across})"), "down, across", depth=2)
    for name, value in marks.setup.items():
        sketch.write(value, name, depth=2)
    for trace in (marks.trace, *marks.companions):
        sketch.write(Call("fig.add_trace", trace, row=Code("down + 1"), col=Code("across + 1")), depth=2)


def _is_category(axis: dict[str, Any] | None) -> bool:
    return axis is not None and axis.get("type") == "category"
