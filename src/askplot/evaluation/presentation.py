"""The rubric's points for presentation. Each reads the figure, and returns what is wrong or None."""

import re
from collections.abc import Iterator
from typing import Any

from askplot.evaluation.labels import number, plain
from askplot.evaluation.marks import Json, Layer, axis_of, cells, dig

WITH_AXES = ("bar", "line", "scatter", "box", "heatmap")
_WHITE = ("white", "#fff", "#ffffff", "rgb(255,255,255)", "rgba(0,0,0,0)")
_PLACEHOLDER = re.compile(r"[xyz]|values?|variable|index|[xy][ _-]?axis|.*\w\(.*\)|.*_.*", re.IGNORECASE)
# Four digits with no separator are left alone, because they may be a year.
_WRITTEN_OUT = re.compile(r"(?<![\d.])(?:\d{1,3}(?:,\d{3})+|\d{5,})(?!\d)")


def title_fault(layout: Json, layers: list[Layer]) -> str | None:
    titles = [_title(layout), *(_title(trace) for layer in layers if layer.kind == "value" for trace in layer.traces)]
    return None if any(map(plain, titles)) else "The figure has no title."


def annotation_fault(layout: Json, layers: list[Layer]) -> str | None:
    if any(plain(note.get("text")) and not _is_furniture(note, layout) for note in layout.get("annotations", [])):
        return None
    if any(_label_template(trace) for layer in layers for trace in layer.traces):
        return None
    return "The figure has no annotation, and no labels on its marks."


def abbreviation_fault(layers: list[Layer]) -> str | None:
    for layer in layers:
        largest = max(abs(number(mark.value) or 0) for mark in layer.marks)
        if largest < 1000 or layer.kind == "table":
            continue
        for trace in layer.traces:
            scale = _value_scale(layer, trace)
            if scale is not None and not _ticks_are_short(scale, largest):
                return "The value axis writes out thousands, in place of K and M."
            if not _labels_are_short(trace):
                return "The labels on the marks write out thousands, in place of K and M."
    return None


def axis_fault(layout: Json, layers: list[Layer], columns: tuple[str, ...]) -> str | None:
    """`columns` are the truth's names for the labels and the value, where it has them."""
    layer = layers[0]
    if not layer.is_one_of(WITH_AXES):
        scales = [scale for trace in layer.traces if (scale := _value_scale(layer, trace)) is not None]
        return "The colour scale has no title." if scales and not any(plain(_title(s)) for s in scales) else None
    titles = {letter: _axis_title(layout, letter) for letter in "xy"}
    along, up = ("y", "x") if layer.horizontal else ("x", "y")
    lone_box = layer.kind == "box" and len(layer.marks) == 1
    for letter, title in titles.items():
        if not title and not (lone_box and letter == along):
            return f"The {letter} axis has no title."
        if _PLACEHOLDER.fullmatch(title):
            return f"The {letter} axis is titled {title!r}, which is not in words."
    if titles["x"].casefold() == titles["y"].casefold():
        return "Both axes have the same title."
    keys = [name.casefold() for name in columns[:-1]] if layer.is_one_of(("bar", "line")) else []
    if titles[up].casefold() in keys:
        return f"The value axis is titled {titles[up]!r}, which names the categories."
    return None


def theme_fault(layout: Json) -> str | None:
    template = layout.get("template")
    marks_of_the_theme = dig(template, "layout", "plot_bgcolor"), dig(template, "layout", "xaxis", "gridcolor")
    if template != "plotly_white" and marks_of_the_theme != ("white", "#EBF0F8"):
        return "The template is not plotly_white."
    grounds = (str(layout.get(name, "white")).lower().replace(" ", "") for name in ("plot_bgcolor", "paper_bgcolor"))
    return None if all(ground in _WHITE for ground in grounds) else "The theme's white ground is painted over."


def bold_fault(layout: Json, layers: list[Layer]) -> str | None:
    bold = any(re.search(r"<b>\s*[^<\s]", str(text), re.IGNORECASE) for text in _texts(layout, layers))
    return None if bold else "No text is set in bold with <b>."


def _is_furniture(note: Json, layout: Json) -> bool:
    """A footnote or a panel's caption points nothing out."""
    on_paper = note.get("xref") == note.get("yref") == "paper"
    return on_paper and (note.get("y", 0.5) <= 0 or "xaxis2" in layout)


def _texts(layout: Json, layers: list[Layer]) -> Iterator[Any]:
    yield _title(layout)
    yield from map(_title, layout.values())
    yield from (note.get("text") for note in layout.get("annotations", []))
    yield from (text for layer in layers for trace in layer.traces for text in (_title(trace), _label_template(trace)))


def _title(part: Any) -> Any:
    title = dig(part, "title")
    return title.get("text") if isinstance(title, dict) else title


def _axis_title(layout: Json, letter: str) -> str:
    """Panels share a title, which any one of their axes may carry."""
    titles = (plain(_title(axis)) for name, axis in layout.items() if name.startswith(f"{letter}axis"))
    return next(filter(None, titles), "")


def _label_template(trace: Json) -> str:
    """What is printed on a trace's marks, in the form of a text template. Empty if nothing is."""
    kind = trace.get("type", "scatter")
    if kind == "indicator":
        return f"%{{value:{dig(trace, 'number', 'valueformat') or 's'}}}"
    if kind == "sankey":
        return " ".join(str(label) for label in cells(dig(trace, "node", "label")) if re.search(r"\d", str(label)))
    if trace.get("textposition") == "none" or (kind.startswith("scatter") and "text" not in trace.get("mode", "")):
        return ""
    text = " ".join(
        f"{cell:,}" if isinstance(cell, int | float) else str(cell or "") for cell in cells(trace.get("text"))
    )
    if template := trace.get("texttemplate"):
        return (" ".join(map(str, cells(template))) or str(template)).replace("%{text}", text)
    if kind in ("pie", "treemap", "sunburst"):
        parts = trace.get("textinfo", "percent" if kind == "pie" else "label").split("+")
        return " ".join(text if part == "text" else f"%{{{part}}}" for part in parts if part not in ("none", "label"))
    return text.strip() if kind.startswith(("bar", "scatter")) else ""


def _value_scale(layer: Layer, trace: Json) -> Json | None:
    """The axis or the colour bar on which values are read off, if one is shown."""
    if "z" in trace:
        owner = layer.layout.get(trace.get("coloraxis", ""), trace)
        return None if owner.get("showscale") is False else owner.get("colorbar", {})
    if not layer.is_one_of(WITH_AXES):
        return None
    axis = axis_of(trace, "x" if layer.horizontal else "y", layer.layout)
    return None if False in (axis.get("visible"), axis.get("showticklabels")) else axis


def _ticks_are_short(scale: Json, largest: float) -> bool:
    if ticks := cells(scale.get("ticktext")):
        return not any(_WRITTEN_OUT.search(str(tick)) or (number(tick) or 0) >= 1000 for tick in ticks)
    if spec := scale.get("tickformat"):
        return str(spec).endswith("s")
    # Left alone, Plotly abbreviates from 10,000.
    return scale.get("exponentformat", "B") in ("B", "SI") and largest >= 10 ** (scale.get("minexponent", 3) + 1)


def _labels_are_short(trace: Json) -> bool:
    template = _label_template(trace)
    specs = re.findall(r"%\{(?:[xyz]|value|text)(?::([^}]*))?\}", template)
    inherits_the_axis = trace.get("type") not in ("pie", "treemap", "sunburst")
    return not _WRITTEN_OUT.search(template) and all(
        spec.endswith(("s", "%")) if spec else inherits_the_axis for spec in specs
    )
