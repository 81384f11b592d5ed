"""Axes, colour scales, and numbers written beside marks."""

import calendar
from itertools import pairwise
from typing import Any

import pandas as pd

from askplot.codegen import snippets, text
from askplot.codegen.colors import main_color
from askplot.codegen.fields import Field
from askplot.codegen.layout import muted
from askplot.codegen.numbers import number_ticks
from askplot.codegen.sketch import Marks, Sketch
from askplot.codegen.source import Call, Code, Lookup, column, literal
from askplot.language import periods
from askplot.styling import tint

LABEL_ROOM = 150  # pixels for the labels of a horizontal chart
LEGEND_ROOM = 280
TALLEST = 24_000  # a browser draws nothing taller
DATE_FORMATS = {"year": "%Y", "quarter": "Q%q %Y", "month": "%b %Y", "week": "%-d %b %Y", "day": "%-d %b %Y"}
_MONTHS_IN = {"year": 12, "quarter": 3, "month": 1}


def scale_axis(sketch: Sketch, name: str) -> dict[str, Any]:
    """An axis of numbers or dates, on their true scale."""
    field, values = sketch.fields[name], sketch.frame[name]
    axis = _date_ticks(field, values) if field.type == "date" else number_ticks(sketch, name)
    if field.type == "number" and field.format == "plain" and values.max() - values.min() <= 6:
        axis["dtick"] = 1  # no year 2020.5
    if _is_month_number(field, values):
        axis |= {"dtick": 1, "labelalias": _month_names()}
    if is_log(sketch, name):
        is_short = "tickfont" in axis and values.min() >= 2 and values.max() < 5e8  # d3 has m and G beyond these
        axis |= {
            "type": "log",
            "dtick": 1 if values.max() > 200 * values.min() else "D2" if values.max() > 10 * values.min() else None,
        }
        axis.pop("tickprefix", None)  # Plotly would put it on the powers of ten only
        axis |= {"tickformat": "~s" if is_short else ",~r"} if field.format == "number" else {}
        return {"title": f"{field.axis_title}, log scale", **axis}
    if name in sketch.chart.log:
        sketch.note("caution", f"{field.title} is on a plain scale: this chart can't show it on a logarithmic one.")
    return {"title": field.axis_title, **axis}


def is_log(sketch: Sketch, name: str) -> bool:
    """Zero and less have no logarithm, and Plotly would drop them without a word."""
    asked = name in sketch.chart.log and sketch.fields[name].type == "number" and sketch.kind != "histogram"
    return asked and bool(sketch.frame[name].min() > 0)


def coordinate(sketch: Sketch, name: str, value: Code) -> Code:
    """Where an annotation goes on a column's axis."""
    return Code(f"np.log10({value})") if is_log(sketch, name) else value


def pointer(x: Code, y: Code, words: Code, across: float, above: bool = True) -> dict[str, Any]:
    """A label with a dot on the point that it names. `across` is how far along it is: it leans away from an edge."""
    anchor = "left" if across < 0.25 else "right" if across > 0.75 else "center"
    arrow = {"ax": 0, "ay": -14 if above else 14, "arrowhead": 6, "arrowwidth": 1, "arrowsize": 1.5}
    return {
        "x": x,
        "y": y,
        "text": words,
        "xanchor": anchor,
        "yanchor": "bottom" if above else "top",
        **arrow,
        "bgcolor": "rgba(255,255,255,0.7)",
    }


def how_far(values: pd.Series, row: Any) -> float:
    return float((values[row] - values.min()) / (values.max() - values.min())) if values.nunique() > 1 else 0.5


def category_axis(sketch: Sketch, name: str, room: float | None = None) -> dict[str, Any]:
    """An axis of labels in the order that they were arranged, each wrapped to `room` pixels."""
    field = sketch.fields[name]
    members = Code(f"{column(name)}.cat.categories")
    axis: dict[str, Any] = {"title": field.axis_title, "type": "category", "categoryarray": Call("list", members)}
    if field.type == "date" and field.time in DATE_FORMATS and "(missing)" not in sketch.members(name):
        form = literal(DATE_FORMATS[field.time].replace("%-d", "%d"))
        axis["labelalias"] = Code(f'{{day: pd.Period(day, "D").strftime({form}) for day in {members}}}')
    elif field.time == "month" and set(sketch.members(name)) <= set(_month_names()):
        axis["labelalias"] = _month_names()
    elif room and (width := wrap_width(sketch, name, room)):
        axis["labelalias"] = Code(f"{{name: wrap(name, {width}) for name in {members}}}")
    return axis


def label_axis(sketch: Sketch, name: str) -> tuple[dict[str, Any], int]:
    """The upright axis of a horizontal chart, read from the top, and the height that each label needs."""
    if wrap_width(sketch, name, 0.6 * LABEL_ROOM):
        sketch.panels_across = 1
    axis = {**category_axis(sketch, name, LABEL_ROOM), "autorange": "reversed", "dtick": 1}
    return axis, round(label_lines(sketch, name, LABEL_ROOM) * sketch.style["theme"]["size"] * 1.3) + 6


def lying_axis(sketch: Sketch, name: str, taken: float = 40) -> tuple[dict[str, Any], int]:
    """Labels under their marks, wrapped or turned if need be, and the extra height that they need.

    `taken` is the width of the other axis's labels.
    """
    size, members = sketch.style["theme"]["size"], sketch.members(name)
    room = (text.NARROW - 26 - taken) / len(members) / _panels_across(sketch)
    if _spacing(members) * size <= room:
        return category_axis(sketch, name), 0
    if short := _abbreviated(sketch, name):
        small = {"size": size - 2} if _spacing(list(short.values())) * size > room else None
        thinned = {"nticks": 4} if _panels_across(sketch) > 1 else {"dtick": 1}
        return category_axis(sketch, name) | {"labelalias": short, "tickfont": small, **thinned}, 0
    if _may_be_thinned(sketch, name):
        most = int(len(members) * room / ((_spacing(members) + 0.6) * size))
        return category_axis(sketch, name) | {"nticks": max(most, 2)}, 0
    words = [word for member in members for word in member.split()]
    if max(text.pixels(word, size) for word in words) <= room and label_lines(sketch, name, room) < 3:
        return category_axis(sketch, name, room), round((label_lines(sketch, name, room) - 1) * size * 1.3)
    # Two lines of a turned label need a wide column; without one, the label stays on one line.
    length = LABEL_ROOM if room >= 4 * size else None
    longest = min(max(text.pixels(member, size) for member in members), length or 2 * LABEL_ROOM)
    axis = category_axis(sketch, name, length) | {"tickangle": -90}
    if length is None and (width := wrap_width(sketch, name, 2 * LABEL_ROOM)):
        axis["labelalias"] = Code(f"{{name: wrap(name, {width}, lines=1) for name in {column(name)}.cat.categories}}")
    return axis, round(longest) - size


def wrap_width(sketch: Sketch, name: str, room: float) -> int | None:
    """The characters on a line, where some label is wider than `room`."""
    size = sketch.style["theme"]["size"]
    long = [member.rstrip() for member in sketch.members(name) if len(member) * size > room]
    long = [member for member in long if text.pixels(member, size) > room]
    return min(text.characters(member, size, room) for member in long) if long else None


def label_lines(sketch: Sketch, name: str, room: float) -> int:
    width = wrap_width(sketch, name, room)
    return max(text.line_count(snippets.wrap(member, width)) for member in sketch.members(name)) if width else 1


def labels_fit_upright(sketch: Sketch, name: str) -> bool:
    if "horizontal-bars" not in sketch.style or _may_be_thinned(sketch, name) or _abbreviated(sketch, name):
        return True
    members = sketch.members(name)
    return bool(
        _spacing(members) / 0.58 * len(members)
        <= sketch.style["horizontal-bars"]["characters"] / _panels_across(sketch)
    )


def caption(words: str | Code, side: int) -> dict[str, Any]:
    """An annotation above the left (0) or right (1) corner of the plotting area."""
    corner = {"xref": "paper", "yref": "paper", "x": side, "y": 1, "xanchor": "right" if side else "left"}
    return {"text": words, **corner, "yanchor": "bottom", "showarrow": False}


def heading(sketch: Sketch, name: str) -> str:
    return f"<b>{text.wrapped(sketch.fields[name].title, 14, text.NARROW / 2 - 10, 1)}</b>"


def _may_be_thinned(sketch: Sketch, name: str) -> bool:
    """Whether readers can fill in the labels that Plotly skips: short ones, in their natural order."""
    field, members = sketch.fields[name], sketch.members(name)
    if not field.is_ordered or max(map(len, members)) > 11:
        return False
    return field.type != "text" or len(members) > 14 or (len(members) > 7 and max(map(len, members)) <= 3)


def _abbreviated(sketch: Sketch, name: str) -> Lookup | None:
    """Months and weekdays, in three letters."""
    members = sketch.members(name)
    is_calendar = {member.lower() for member in members} <= {*periods.LONG_MONTHS, *periods.WEEKDAYS}
    return Lookup({member: member[:3] for member in members}) if is_calendar else None


def _spacing(members: list[str]) -> float:
    """The ems from one label's centre to the next that keep all neighbours apart."""
    widths = [text.pixels(member.rstrip(), 1) for member in members]
    return max([max(widths) / 1.25, *((a + b) / 2 for a, b in pairwise(widths))]) + 0.2


def _panels_across(sketch: Sketch) -> float:
    return 2.2 if sketch.facet and sketch.panels_across > 1 else 1


def add_color_key(sketch: Sketch, marks: Marks, name: str | None) -> None:
    """The scale for marks that are shaded by a column's amounts."""
    if name is None:
        return
    field, values, palette = sketch.fields[name], sketch.frame[name], sketch.style["palette"]
    diverges = "diverging-scale" in sketch.style and values.min() < 0 < values.max()
    ticks = {key: value for key, value in number_ticks(sketch, name).items() if key not in ("hoverformat", "dtick")}
    title = {"text": text.wrapped(field.axis_title, 13, 240, 1), "side": "top", "font": muted(sketch)}
    shades = palette["diverging" if diverges else "sequential"]
    if sketch.chart.fill and not diverges:
        shades = [tint(main_color(sketch), amount) for amount in (0.85, 0.45, 0, -0.45)]
    marks.layout["coloraxis"] = {
        "colorscale": [[round(step / (len(shades) - 1), 3), shade] for step, shade in enumerate(shades)],
        "cmid": 0 if diverges else None,
        **({"showscale": False} if sketch.chart.legend is False else {"colorbar": {"title": title, **ticks}}),
    }


def hover(sketch: Sketch, name: str, variable: str) -> str:
    """One line of a hover label, for a Plotly variable that no axis formats."""
    field = sketch.fields[name]
    small = field.type == "number" and sketch.frame[name].abs().max() < 10
    form = {"plain": ".2~f", "fraction": ",.2~%"}.get(field.format, ".4~g" if small else ",.2~f")
    suffix = "" if field.format == "fraction" else field.suffix or f" {field.unit}" * (not field.prefix)
    return (
        f"{text.escape(field.title)}: {text.escape(field.prefix)}%{{{variable}:{form}}}{text.escape(suffix.rstrip())}"
    )


def hover_template(sketch: Sketch, *lines: str) -> str:
    """Plotly adds the trace's name in a second box, which only a series needs."""
    return "<br>".join(lines) + ("" if sketch.series else "<extra></extra>")


def _date_ticks(field: Field, dates: pd.Series) -> dict[str, Any]:
    axis: dict[str, Any] = {"type": "date", "hoverformat": DATE_FORMATS.get(field.time or "")}
    if field.time in _MONTHS_IN:
        step, first, last = _MONTHS_IN[field.time], dates.min(), dates.max()
        count = ((last.year - first.year) * 12 + last.month - first.month) // step + 1
        if count <= 6 or (field.time == "quarter" and count <= 8):  # Plotly would tick between the periods
            axis |= {"dtick": f"M{step}", "tickformat": DATE_FORMATS[field.time].replace(" ", "\n")}
    elif field.time == "day" and (dates.max() - dates.min()).days <= 5:
        axis |= {"dtick": 86_400_000, "tickformat": "%-d %b\n%Y"}
    return axis


def _is_month_number(field: Field, values: pd.Series) -> bool:
    return field.type == "number" and field.time == "month" and bool(values.between(1, 12).all())


def _month_names() -> Lookup:
    return Lookup({str(number): calendar.month_abbr[number] for number in range(1, 13)})
