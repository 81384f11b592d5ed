"""What surrounds every chart: the heading, the legend, the axis titles and the footnotes.

Text is wrapped for a figure 400 pixels wide, so that it is whole in any viewer. Pages and images widen it again, in
`export/fit.js`.
"""

import math
from collections.abc import Iterable
from typing import Any

from askplot.codegen import text
from askplot.codegen.kinds import kind_of
from askplot.codegen.sketch import Marks, Sketch
from askplot.codegen.source import Code
from askplot.codegen.words import default_title, listed, lower_first
from askplot.core.notes import SHOWN_ON_CHART, Note
from askplot.styling import Style

EDGE = 16
LINE = 1.3  # Plotly's line height, in ems
NOTE_SIZE = 11
COLORBAR_HEIGHT = 60
SHORTEST_PLOT = 240
CANVASES = {"slide": (960, 540), "document": (640, None), "phone": (400, None)}  # the width, and any set height


def layout_of(sketch: Sketch, marks: Marks, plot_height: int) -> dict[str, Any]:
    """All but the axes. The margins are worked out here, since Plotly leaves no room for a subtitle or a footnote."""
    chart, theme, title_size = sketch.chart, sketch.style["theme"], sketch.style["titles"]["size"]
    plain_title = sketch.chart.title or default_title(sketch.result)
    title = "" if "title" in chart.hidden else text.wrapped(plain_title, title_size * 1.06, most_lines=5)
    subtitle = "" if "subtitle" in chart.hidden else text.wrapped(chart.subtitle, theme["size"], most_lines=6)
    if subtitle and not title:  # Plotly draws no subtitle without a title
        title = " "
    heading = EDGE + LINE * (text.line_count(title) * title_size + text.line_count(subtitle) * theme["size"]) + 10

    entries = marks.legend or (sketch.members(sketch.series) if sketch.series else [])
    has_legend = bool(entries) and marks.layout.get("showlegend") is not False
    has_colorbar = "colorbar" in marks.layout.get("coloraxis", {})
    key = COLORBAR_HEIGHT if has_colorbar else _legend_height(sketch, entries) if has_legend else 0
    gap = marks.above + 12  # between the heading or the legend, and the plotting area
    below = marks.below
    if marks.xaxis is not None:
        two_lines = marks.xaxis.get("type") == "date", "<br>" in titled(sketch, marks.xaxis, "x")["title"]["text"]
        below += round(theme["size"] * (4 + LINE * sum(two_lines)))
    notes = footnote([*sketch.notes, *sketch.result.notes], sketch.style, below + 8, sketch.captions)
    source = _small_print("source", source_words(chart.source), sketch.style, below + 8 + footnote_height(notes))
    for small_print in filter(None, (notes, source)):  # it ends at the figure's edge, however wide the margin
        small_print["xshift"] = max(marks.right - 24, 0) or None
    top, bottom = round(heading + key + gap), below + EDGE + footnote_height(notes) + footnote_height(source)
    width, least_height = CANVASES.get(chart.canvas or "", (None, None))
    if least_height and marks.height is None and not sketch.facet:
        plot_height = max(least_height - top - bottom, SHORTEST_PLOT)
    height = top + plot_height + bottom

    if has_colorbar:
        # Anchored at its bottom, a lying colour bar makes Plotly shift every title of the figure.
        bar = {
            "orientation": "h",
            "x": 0,
            "y": round(1 + (gap + key - 8) / plot_height, 3),
            "xanchor": "left",
            "yanchor": "top",
        }
        bar |= {"thickness": 10, "outlinewidth": 0, "xpad": 0, "ypad": 0, "tickangle": 0, "nticks": 6}
        marks.layout["coloraxis"]["colorbar"] |= bar
    return {
        "title": {
            "text": f"<b>{title}</b>" if title else "",
            "subtitle": {"text": subtitle, "font": muted(sketch)} if subtitle else None,
            "font": {"size": title_size},
            **{"x": 0, "y": round(1 - (EDGE + title_size) / height, 5), "yanchor": "bottom", "pad": {"l": EDGE}},
        },
        "font": {"family": theme["font"], "size": theme["size"], "color": theme["text"]},
        "width": width,
        "height": height,
        "margin": {"l": EDGE + marks.left, "r": marks.right, "t": top, "b": bottom},
        "showlegend": has_legend,
        "legend": _legend(sketch, 1 - heading / height) if has_legend else None,
        **marks.layout,
        "shapes": marks.shapes or None,
        "annotations": _joined(marks.annotations, *filter(None, (notes, source))),
        "meta": {
            "description": _description(sketch, plain_title),
            "gap": gap,
            "left": marks.left or None,
            "slack": marks.slack,
            "height": least_height,
        },
    }


def titled(sketch: Sketch, axis: dict[str, Any], letter: str, room: float = 240) -> dict[str, Any]:
    """The axis with its title set. Ticks never slant, so the room that they take is known."""
    words = text.wrapped(axis.get("title", ""), sketch.style["theme"]["size"], room, 2)
    ticks = {"tickangle": 0} if letter == "x" else {"ticklabelstandoff": 4}
    return {"title": None, **ticks, **axis} | {"title": {"text": words, "font": muted(sketch), "standoff": 10}}


def muted(sketch: Sketch) -> dict[str, Any]:
    return {"size": sketch.style["theme"]["size"], "color": sketch.style["theme"]["muted"]}


def footnote(notes: Iterable[Note], style: Style, offset: int, captions: Iterable[str] = ()) -> dict[str, Any] | None:
    """The annotation with the notes that change how the chart is read, `offset` pixels under the plotting area."""
    shown = [note.text for note in notes if note.kind in SHOWN_ON_CHART and "notes-on-chart" in style]
    words = " ".join(dict.fromkeys([*captions, *shown]))
    return _small_print("notes", words, style, offset)


def source_words(source: str) -> str:
    is_headed = source.lower().startswith(("source:", "sources:", "data:", "chart:")) or not source.strip()
    return source.strip() if is_headed else f"Source: {source}"


def _small_print(name: str, words: str, style: Style, offset: int) -> dict[str, Any] | None:
    if not words:
        return None
    return {
        "name": name,
        "text": text.wrapped(words, NOTE_SIZE, text.NARROW - 40),
        "font": {"size": NOTE_SIZE, "color": style["theme"]["muted"]},
        **{"xref": "paper", "yref": "paper", "x": 1, "y": 0, "xanchor": "right", "yanchor": "top"},
        **{"yshift": -offset, "align": "right", "showarrow": False},
    }


def footnote_height(notes: dict[str, Any] | None) -> int:
    return round(text.line_count(notes["text"]) * NOTE_SIZE * LINE) + 6 if notes else 0


def _legend(sketch: Sketch, y: float) -> dict[str, Any]:
    name = text.wrapped(sketch.fields[sketch.series].title, 13, 300, 1) if sketch.series else ""
    return {
        "title": {"text": name, "side": "top", "font": muted(sketch)} if name else None,
        **{
            "orientation": "h",
            "traceorder": "normal",
            "itemsizing": "constant" if sketch.kind in ("scatter", "map") else None,
            "maxheight": 0.9,
        },
        **{"xref": "container", "yref": "container", "x": 0.02, "y": round(y, 5), "yanchor": "top"},
    }


def _legend_height(sketch: Sketch, entries: list[str]) -> int:
    """On a phone. Plotly lays a legend that wraps in columns as wide as its widest entry."""
    size, room = sketch.style["theme"]["size"], text.NARROW - 40
    widths = [text.pixels(entry, size) + 45 for entry in entries]
    across = len(entries) if sum(widths) <= room else max(1, int(room / max(widths)))
    lines = math.ceil(len(entries) / across) + sum(min(2, int(width // room)) for width in widths)
    has_title = sketch.series is not None and bool(sketch.fields[sketch.series].title)
    return round((lines + has_title) * (size * LINE + 3)) + 10


def _description(sketch: Sketch, title: str) -> str:
    """For screen readers."""
    shown = [lower_first(sketch.fields[name].title) for name in sketch.chart.channels]
    parts = (f"{kind_of(sketch.kind).name} of {listed(shown)}", title, sketch.chart.subtitle)
    return " ".join(f"{part.rstrip('.')}." for part in parts if part)


def _joined(annotations: list[Any] | Code, *small_print: dict[str, Any]) -> Any:
    if isinstance(annotations, Code):
        return [Code(f"*{annotations}"), *small_print] if small_print else annotations
    return [*annotations, *small_print] or None
