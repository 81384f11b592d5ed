"""Each category's colour, kept through a conversation."""

import re
from collections.abc import Sequence
from typing import Any

from askplot.codegen.positions import find_members, labels_of
from askplot.codegen.sketch import Sketch
from askplot.codegen.source import Code, Lookup
from askplot.core.errors import PlanError
from askplot.styling import color_named, tint

MOST_NUMBERED_SERIES = 8  # more distinct numbers than this are shaded on a scale
NO_COLOR = "#A9C4D9"  # for a blank among the names of colours, where grey may be one of them
_POOLED = re.compile(r"Other \([\d,]+\)")
_COLOR = re.compile(r"#[0-9a-fA-F]{6}")


def is_pooled(member: str) -> bool:
    return _POOLED.fullmatch(member) is not None


def parsed(color: str) -> str:
    if found := color_named(color):
        return found
    raise PlanError.about_schema('A colour of the chart is neither a code such as "#0072B2" nor a name such as "red".')


def main_color(sketch: Sketch) -> str:
    return parsed(sketch.chart.fill) if sketch.chart.fill else str(sketch.style["palette"]["colors"][0])


def series_color(sketch: Sketch) -> Code | str:
    return Code("colors.get(name)") if sketch.series else main_color(sketch)


def colors_for(sketch: Sketch, name: str) -> Lookup:
    """A colour for each member of a column, which tells it from the others."""
    members = sketch.members(name)
    named = [member for member in members if not is_pooled(member)]
    colors = _own_colors(members) or _remembered(sketch, named)
    if sketch.chart.fill:
        steps = max(len(named) - 1, 1)
        colors = {member: tint(main_color(sketch), 0.9 * n / steps - 0.25) for n, member in enumerate(named)}
    other = sketch.style["palette"]["other"]
    return _finished(sketch, name, {member: colors.get(member, other) for member in members})


def colors_by_member(sketch: Sketch, name: str) -> Lookup | None:
    """For marks that share one colour: each member's, where any has a reason to differ."""
    members, main, chart = labels_of(sketch, name), main_color(sketch), sketch.chart
    own = {} if chart.fill else _own_colors(members)
    colors = {m: sketch.style["palette"]["other"] if is_pooled(m) else own.get(m, main) for m in members}
    colors = _finished(sketch, name, colors)
    return colors if set(colors.values()) != {main} else None


def _finished(sketch: Sketch, name: str, colors: dict[str, str]) -> Lookup:
    """What is highlighted keeps its colour and the rest go grey, so that no hue has to mean "look here"."""
    chart = sketch.chart
    own = {
        label: parsed(chart.member_colors[m]) for m, label in find_members(sketch, name, chart.member_colors).items()
    }
    kept = {label: colors[label] for label in find_members(sketch, name, chart.highlighted).values()}
    if kept or (own and chart.rest_color):
        colors = dict.fromkeys(colors, parsed(chart.rest_color or sketch.style["palette"]["other"]))
    return Lookup(colors | kept | own)


def _own_colors(members: Sequence[str]) -> dict[str, str]:
    """Members that are the names of colours are drawn in them."""
    named = [member for member in members if not is_pooled(member) and member not in ("(missing)", "(blank)")]
    colors = {member: color for member in named if (color := color_named(member))}
    if len(colors) < max(len(named), 2) or len(set(colors.values())) < len(colors):
        return {}
    return {member: colors.get(member, NO_COLOR) for member in members}


def _remembered(sketch: Sketch, members: Sequence[str]) -> dict[str, str]:
    """The colour that each had earlier in the conversation, unless another here has taken that."""
    palette, chosen = sketch.style["palette"]["colors"], dict[str, str]()
    for member in members:
        earlier = sketch.colors.get(member)
        if earlier in palette and earlier not in chosen.values():
            chosen[member] = str(earlier)
    for member in members:
        if member not in chosen:
            chosen[member] = min(palette, key=list(chosen.values()).count)
            sketch.colors.setdefault(member, chosen[member])
    return chosen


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
