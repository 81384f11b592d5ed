"""Each category's colour, kept through a conversation."""

import re
from collections.abc import Sequence
from typing import Any

from askplot.codegen.sketch import Sketch
from askplot.codegen.source import Code, Lookup

MOST_NUMBERED_SERIES = 8  # more distinct numbers than this are shaded on a scale
_POOLED = re.compile(r"Other \([\d,]+\)")
_COLOR = re.compile(r"#[0-9a-fA-F]{6}")


def is_pooled(member: str) -> bool:
    return _POOLED.fullmatch(member) is not None


def colors_for(sketch: Sketch, members: Sequence[str]) -> Lookup:
    """A colour for each member: the one it had earlier in the conversation, unless another here has taken that."""
    palette = sketch.style["palette"]
    chosen: dict[str, str] = {member: palette["other"] for member in members if is_pooled(member)}
    for member in members:
        earlier = sketch.colors.get(member)
        if earlier in palette["colors"] and earlier not in chosen.values():
            chosen[member] = str(earlier)
    for member in members:
        if member not in chosen:
            chosen[member] = min(palette["colors"], key=list(chosen.values()).count)
            sketch.colors.setdefault(member, chosen[member])
    return Lookup({member: chosen[member] for member in members})


def series_color(sketch: Sketch) -> Code | str:
    return Code("colors.get(name)") if sketch.series else str(sketch.style["palette"]["colors"][0])


def take_shade(sketch: Sketch, *amounts: str | None) -> str | None:
    """The colour column, where it holds amounts to shade the marks by. It is then no longer the series."""
    name = sketch.series
    if name is None or sketch.fields[name].type != "number":
        return None
    field, values = sketch.fields[name], sketch.frame[name].dropna()
    is_graded = field.is_ordered and (values.nunique() > MOST_NUMBERED_SERIES or bool((values % 1 != 0).any()))
    if name in amounts or field.additive or is_graded:
        sketch.series = None
        return name
    return None


def colors_of(figure: Any) -> dict[str, str]:
    """The categories' colours in a figure's JSON, to restore a conversation. Anything malformed is skipped."""
    pairs: list[tuple[Any, Any]] = []
    for trace in _part(figure, "data", list):
        marker = _part(trace, "marker", dict)
        pairs += zip(_part(trace, "labels", list), _part(marker, "colors", list), strict=False)
        pairs.append(
            (_part(trace, "name", str), _part(marker, "color", str) or _part(trace, "line", dict).get("color"))
        )
    return {
        name.replace("<br>", " "): color
        for name, color in pairs
        if name and name != "Trend" and isinstance(name, str) and isinstance(color, str) and _COLOR.fullmatch(color)
    }


def _part(whole: Any, key: str, kind: type) -> Any:
    part = whole.get(key) if isinstance(whole, dict) else None
    return part if isinstance(part, kind) else kind()
