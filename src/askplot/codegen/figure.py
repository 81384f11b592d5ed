"""What every chart shares: the loop over series and panels, the heading, the legend and the footnotes.

Text is wrapped for a figure 400 pixels wide, so that it is whole at any width. Pages and images widen it again
(`export/fit.js`).
"""

import math
from typing import Any

from askplot.codegen import axes, text
from askplot.codegen.colors import colors_for
from askplot.codegen.sketch import Marks, Sketch
from askplot.codegen.source import Call, Code, column, literal
from askplot.codegen.words import default_title, listed, lower_first
from askplot.core.notes import SHOWN_ON_CHART

EDGE = 16
LINE = 1.3  # Plotly's line height, in ems
NOTE_SIZE = 11
PANEL_HEIGHT = 190
_KIND_NAMES = {"scatter": "Scatter plot", "box": "Box plot", "sankey": "Flow diagram", "value": "The value"}
_KIND_NAMES |= {kind: kind.capitalize() for kind in ("histogram", "heatmap", "treemap", "map")}


def assemble(sketch: Sketch, marks: Marks) -> None:
    """Write the rest of `draw`, down to its `return`."""
    if sketch.series:
        sketch.write(colors_for(sketch, sketch.members(sketch.series)), "colors")
        width = axes.wrap_width(sketch, sketch.series, text.NARROW - 50)
        marks.trace.keywords["name"] = Call("wrap", Code("name"), width) if width else Code("name")
    if sketch.facet:
        _panels(sketch, marks, sketch.facet)
        return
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
    layout = _layout(sketch, marks, marks.height or sketch.style["theme"]["height"])
    if marks.xaxis is not None and marks.yaxis is not None:
        layout |= {"xaxis": _axis(marks.xaxis, "x"), "yaxis": _axis(marks.yaxis, "y")}
    sketch.write({"template": Code('pio.templates["plotly_white"]'), **layout}, "layout")
    sketch.write(Code("return go.Figure(traces, layout, _validate=False)  # rechecking the template is slow"))


def _panels(sketch: Sketch, marks: Marks, facet: str) -> None:
    count, size = len(sketch.members(facet)), sketch.style["theme"]["size"]
    has_labels_beside = marks.yaxis is not None and marks.yaxis.get("type") == "category"
    wide = count in (2, 4) or has_labels_beside or marks.cell not in ("xy", "domain")
    across = 1 if sketch.own_scales or count == 1 else 2 if wide else 3
    down = math.ceil(count / across)
    room = (text.NARROW - (110 if has_labels_beside else 50)) / across
    width = axes.wrap_width(sketch, facet, room)
    heading = round(axes.label_lines(sketch, facet, room) * size * LINE) + 8
    gap = heading + (44 + marks.below if marks.cell == "xy" else 12)
    height = down * (marks.height or (PANEL_HEIGHT if down > 1 else 300)) + (down - 1) * gap

    sketch.write(Call("list", Code(f"{column(facet)}.cat.categories")), "panels")
    grid = Call(
        "make_subplots",
        rows=Code(f"(len(panels) + {across - 1}) // {across}" if across > 1 else "len(panels)"),
        cols=across,
        specs=Code(f'[[{{"type": "{marks.cell}"}}] * {across}] * ((len(panels) + {across - 1}) // {across})')
        if marks.cell != "xy"
        else None,
        subplot_titles=Code(f"[wrap(panel, {width}) for panel in panels]" if width else "panels"),
        shared_xaxes=_shared(sketch, marks, marks.xaxis),
        shared_yaxes=_shared(sketch, marks, marks.yaxis),
        horizontal_spacing=0.05,
        vertical_spacing=round(gap / height, 3),
    )
    sketch.write(grid, "fig")
    sketch.write(Call("fig.update_annotations", font={"size": size, "weight": "bold"}, yshift=4))
    _panel_traces(sketch, marks, facet, across)
    if marks.xaxis is not None and marks.yaxis is not None:
        x, y = _axis(marks.xaxis, "x", room), _axis(marks.yaxis, "y", min(height / down, 300))
        x_title, y_title = x.pop("title"), y.pop("title")
        sketch.write(Call("fig.update_xaxes", x, showticklabels=True))
        sketch.write(Call("fig.update_yaxes", y))
        is_measure = sketch.own_scales and has_labels_beside
        if not is_measure:
            sketch.write(Call("fig.update_xaxes", title=x_title, row=Code(str(grid.keywords["rows"]))))
        if has_labels_beside or not sketch.own_scales:
            sketch.write(Call("fig.update_yaxes", title=y_title, col=1))
        marks.below += round((text.line_count(x_title["text"]) - 1) * size * LINE)
    if geo := marks.layout.pop("geo", None):
        sketch.write(Call("fig.update_geos", geo))
    layout = _layout(sketch, marks, height, above=heading)
    for note in layout.pop("annotations") or []:
        sketch.write(Call("fig.add_annotation", note))
    sketch.write(Call("return fig.update_layout", template="plotly_white", **layout))


def _shared(sketch: Sketch, marks: Marks, axis: dict[str, Any] | None) -> str | None:
    is_measure = axis is not None and axis.get("rangemode") is not None
    return "all" if marks.cell == "xy" and not (sketch.own_scales and is_measure) else None


def _panel_traces(sketch: Sketch, marks: Marks, facet: str, across: int) -> None:
    if sketch.series:
        keys = literal([sketch.series, facet])
        sketch.write(Code(f"for (name, panel), rows in df.groupby({keys}, observed=True):"))
        first = Code("all(trace.legendgroup != name for trace in fig.data)")
        marks.trace.keywords |= {"legendgroup": Code("name"), "showlegend": first}
    else:
        sketch.write(Code(f"for panel, rows in df.groupby({literal(facet)}, observed=True):"))
    sketch.write(Code(f"divmod(panels.index(panel), {across})"), "down, across", depth=2)
    for name, value in marks.setup.items():
        sketch.write(value, name, depth=2)
    for trace in (marks.trace, *marks.companions):
        sketch.write(Call("fig.add_trace", trace, row=Code("down + 1"), col=Code("across + 1")), depth=2)


def _axis(axis: dict[str, Any], letter: str, room: float = 270) -> dict[str, Any]:
    title = {"text": text.wrapped(axis.get("title", ""), 15, room, 2), "standoff": 10}
    return {"tickangle": 0 if letter == "x" else None, **axis, "title": title}


def _layout(sketch: Sketch, marks: Marks, plot_height: int, above: int = 0) -> dict[str, Any]:
    theme, title_size = sketch.style["theme"], sketch.style["titles"]["size"]
    plain_title = sketch.chart.title or default_title(sketch.result)
    title = text.wrapped(plain_title, title_size * 1.06, most_lines=5)
    subtitle = text.wrapped(sketch.chart.subtitle, theme["size"], most_lines=6)
    heading = EDGE + LINE * (text.line_count(title) * title_size + text.line_count(subtitle) * theme["size"]) + 8

    entries = marks.legend or (sketch.members(sketch.series) if sketch.series else [])
    has_legend = bool(entries) and marks.layout.get("showlegend") is not False
    key = 64 if marks.colorbar else _legend_height(sketch, entries) if has_legend else 0
    below = 0
    if marks.xaxis is not None:
        two_lines = marks.xaxis.get("type") == "date", "<br>" in _axis(marks.xaxis, "x")["title"]["text"]
        below = round(theme["size"] * (4 + LINE * sum(two_lines))) + marks.below
    footnote = _footnote(sketch, below + 8)
    gap = above + marks.above + 10  # between the heading or the legend, and the plotting area
    top = round(heading + key + gap)
    bottom = below + EDGE + (round(text.line_count(footnote["text"]) * NOTE_SIZE * LINE) + 6 if footnote else 0)
    height = top + plot_height + bottom

    corner = {"xref": "container", "yref": "container", "x": 0.01, "y": round(1 - heading / height, 4)}
    corner |= {"xanchor": "left", "yanchor": "top", "orientation": "h"}
    if marks.colorbar:
        shape = {"lenmode": "pixels", "len": 320, "thickness": 10, "outlinewidth": 0, "ypad": 0, "tickangle": 0}
        marks.layout["coloraxis"]["colorbar"] |= corner | shape
    legend_title = text.wrapped(sketch.fields[sketch.series].title, theme["size"], 300, 1) if sketch.series else ""
    return {
        "title": {
            "text": f"<b>{title}</b>",
            "subtitle": {"text": subtitle, "font": {"size": theme["size"], "color": theme["muted"]}}
            if subtitle
            else None,
            "font": {"size": title_size},
            **{"x": 0, "y": 1, "xanchor": "left", "yanchor": "top"},
            "pad": {"l": EDGE, "t": EDGE + (round(0.7 * title_size) if "<br>" in title else 0)},
        },
        "font": {"family": theme["font"], "size": theme["size"], "color": theme["text"]},
        "height": height,
        "margin": {"l": EDGE, "r": 24, "t": top, "b": bottom},
        "showlegend": has_legend,
        "legend": corner | {"traceorder": "normal", "title": {"text": legend_title, "side": "top"}}
        if has_legend
        else None,
        **marks.layout,
        "annotations": _with_footnote(marks.annotations, footnote),
        "meta": {"description": _description(sketch, plain_title), "gap": gap},
    }


def _description(sketch: Sketch, title: str) -> str:
    """For screen readers."""
    kind = _KIND_NAMES.get(sketch.kind, f"{sketch.kind.capitalize()} chart")
    shown = [lower_first(sketch.fields[name].title) for name in sketch.chart.channels]
    parts = (f"{kind} of {listed(shown)}", title, sketch.chart.subtitle)
    return " ".join(f"{part.rstrip('.')}." for part in parts if part)


def _legend_height(sketch: Sketch, entries: list[str]) -> int:
    """On a phone. Plotly lays a legend that wraps in columns as wide as its widest entry."""
    size = sketch.style["theme"]["size"]
    widths = [text.pixels(entry, size) + 45 for entry in entries]
    across = len(entries) if sum(widths) <= text.NARROW else max(1, int(text.NARROW / max(widths)))
    lines = math.ceil(len(entries) / across) + sum(min(2, int(width // text.NARROW)) for width in widths)
    has_title = sketch.series is not None and bool(sketch.fields[sketch.series].title)
    return round((lines + has_title) * (size * LINE + 3)) + 10


def _footnote(sketch: Sketch, offset: int) -> dict[str, Any] | None:
    shown = [note.text for note in (*sketch.notes, *sketch.result.notes) if note.kind in SHOWN_ON_CHART]
    if not shown or "notes-on-chart" not in sketch.style:
        return None
    return {
        "name": "notes",
        "text": text.wrapped(" ".join(dict.fromkeys(shown)), NOTE_SIZE, text.NARROW - 10),
        "font": {"size": NOTE_SIZE, "color": sketch.style["theme"]["muted"]},
        **{"xref": "paper", "yref": "paper", "x": 1, "y": 0, "xanchor": "right", "yanchor": "top"},
        **{"yshift": -offset, "align": "right", "showarrow": False},
    }


def _with_footnote(annotations: list[Any] | Code, footnote: dict[str, Any] | None) -> Any:
    if isinstance(annotations, Code):
        return [Code(f"*{annotations}"), footnote] if footnote else annotations
    return [*annotations, *filter(None, [footnote])] or None
