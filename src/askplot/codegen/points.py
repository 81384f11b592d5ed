"""What scatters and maps of points share: sampling, and a point's colour, size and name."""

from typing import Any

from askplot.codegen import axes
from askplot.codegen.colors import parsed, series_color, take_shade
from askplot.codegen.members import arrange_groups
from askplot.codegen.positions import find_members
from askplot.codegen.sketch import Sketch
from askplot.codegen.source import Code, Lookup, column, literal
from askplot.codegen.words import lower_first
from askplot.core.errors import PlanError


def prepare(sketch: Sketch, x: str, y: str, limit_rule: str) -> str | None:
    """Drop, sample and group the points. Returns the column that shades them, where colour shows an amount."""
    size = sketch.chart.size
    if size and sketch.fields[size].type != "number":
        raise PlanError.about_schema(f"`size` needs numbers, and {size!r} holds none.")
    shade = take_shade(sketch, x, y, size)
    sketch.drop_missing(*filter(None, (x, y, size, shade)))
    if size and sketch.frame[size].min() < 0:
        sketch.note("caution", f"Bubbles show the size of {sketch.fields[size].title}, not its sign.")
    count = len(sketch.frame)
    if limit_rule in sketch.style and count > (limit := sketch.style[limit_rule]["limit"]):
        sketch.method("sample", limit, random_state=0)
        sketch.note("sampled", f"Showing a random sample of {limit:,} of {count:,} points.")
    arrange_groups(sketch, y, how="size")
    return shade


def marker(sketch: Sketch, shade: str | None) -> dict[str, Any]:
    count, size = len(sketch.frame), sketch.chart.size
    look: dict[str, Any] = {
        "color": sketch.values(shade) if shade else _color(sketch),
        "coloraxis": "coloraxis" if shade else None,
        "size": 10 if count <= 50 else 7 if count <= 1000 else 4,
        "opacity": 0.9 if count <= 50 and not size else 0.7 if count <= 1000 else 0.45,
        "line": {"width": 0.5, "color": sketch.style["theme"]["muted"] if shade else "white"}
        if count <= 1000
        else None,
    }
    if size:
        diameter = sketch.style["bubble-area"]["diameter"]
        diameter = round(diameter * (0.5 if count > 1000 or sketch.facet or sketch.kind == "map" else 1))
        look |= {"size": Code(f"{sketch.values(size)}.abs().astype(float)"), "sizemode": "area", "sizemin": 2.5}
        look["sizeref"] = Code(f"2 * {column(size)}.abs().max() / {diameter}**2 or 1")
        sketch.captions.append(f"Bubble area: {lower_first(sketch.fields[size].axis_title)}.")
    return look


def _color(sketch: Sketch) -> Any:
    """A point's series's, unless the finishing names some points."""
    name, chart = sketch.chart.label, sketch.chart
    if not name or name == sketch.series or not find_members(sketch, name, [*chart.highlighted, *chart.member_colors]):
        return series_color(sketch)
    own = find_members(sketch, name, chart.member_colors)
    sketch.write(Lookup({label: parsed(chart.member_colors[member]) for member, label in own.items()}), "own")
    marked, color = list(find_members(sketch, name, chart.highlighted).values()), literal(series_color(sketch))
    if marked or chart.rest_color:
        rest = literal(parsed(chart.rest_color or sketch.style["palette"]["other"]))
        color = Code(f"{color} if point in {literal(marked)} else {rest}")
    names = sketch.values(name) if sketch.is_arranged(name) else f"{sketch.values(name)}.map(label)"
    return Code(f"[own.get(point, {color}) for point in {names}]")


def hover(sketch: Sketch, shade: str | None, *position: str) -> dict[str, Any]:
    name, size = sketch.chart.label, sketch.chart.size
    lines = ["<b>%{text}</b>"] * bool(name) + list(position)
    lines += [axes.hover(sketch, size, "customdata")] if size else []
    lines += [axes.hover(sketch, shade, "marker.color")] if shade else []
    is_label = name in (sketch.series, sketch.facet)
    return {
        "text": None if not name else sketch.values(name) if is_label else Code(f"{sketch.values(name)}.map(label)"),
        "customdata": sketch.values(size) if size else None,
        "hovertemplate": axes.hover_template(sketch, *lines),
    }
