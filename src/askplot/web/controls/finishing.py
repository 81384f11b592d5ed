"""The form for a chart's looks. It sees only the chart and its result, so it can't change a number."""

from __future__ import annotations

from dataclasses import replace
from typing import Any, get_args

import pandas as pd

from askplot.core.chart import Annotation, Chart, ChartKind, NumberFormat, ReferenceLine
from askplot.export import table_json
from askplot.web.controls.forms import Form, number_in, written

_ON_AXES = ("bar", "line", "area", "scatter", "histogram", "box")
_OF_MEMBERS = ("bar", "box", "pie", "treemap")  # each member of `x` has a mark of its own
_MOST_MEMBERS, _MOST_COLORED, _MOST_EXTRAS = 500, 12, 8
_SHOWN: dict[str, bool | None] = {"Automatic": None, "Show": True, "Hide": False}
_SORTS = {"Automatic": None, "Highest first": "descending", "Lowest first": "ascending", "A to Z": "a-z"}
_SORTS |= {"Z to A": "z-a", "Their natural order": "natural"}
_CANVASES = {"Fit the page": None, "Slide": "slide", "Document": "document", "Phone": "phone"}


def finished(form: Form, chart: Chart, result: pd.DataFrame) -> Chart:
    places, series = _members(result, chart.x), _members(result, chart.color, numbers=False)
    series = series or [chart.labels.get(name, name) for name in chart.y if len(chart.y) > 1]
    members = series or (places if chart.kind in _OF_MEMBERS else [])
    changes = _words(form, chart) | _numbers(form, chart)
    if chart.kind != "value" and chart.kind in get_args(ChartKind):
        changes |= _colors(
            form, chart, members, list(dict.fromkeys([*members, *places * (chart.kind in ("bar", "line"))]))
        )
        changes |= _order(form, chart, places if chart.kind in _OF_MEMBERS else series)
    if chart.kind in _ON_AXES:
        changes |= _axes(form, chart, result)
        points = _members(result, chart.label) if chart.kind == "scatter" else places * (chart.kind != "histogram")
        changes |= _extras(form, chart, places * (chart.kind in ("bar", "line", "area")), points)
    form.section = "Size"
    return replace(chart, **changes, canvas=form.choice("canvas", "Made for", _CANVASES, chart.canvas))  # type: ignore[arg-type]


def _members(result: pd.DataFrame, column: str | None, numbers: bool = True) -> list[str]:
    if column is None or column not in result.columns or (not numbers and result[column].dtype.kind == "f"):
        return []
    rows = table_json(result[[column]].dropna().drop_duplicates(), _MOST_MEMBERS)
    return [written(row[column]) for row in rows]


def _words(form: Form, chart: Chart) -> dict[str, Any]:
    """An emptied title is hidden, and not lost."""
    form.section = "Titles"
    changes: dict[str, Any] = {}
    hidden = [*chart.hidden]
    for name in ("title", "subtitle"):
        now = "" if name in hidden else getattr(chart, name)
        if (typed := form.text(name, name.capitalize(), now)) != now:
            changes[name] = typed or getattr(chart, name)
            hidden = [each for each in hidden if each != name] + [name] * (not typed)
    return changes | {"source": form.text("source", "Source", chart.source), "hidden": tuple(hidden)}


def _numbers(form: Form, chart: Chart) -> dict[str, Any]:
    form.section, now = "Numbers", chart.numbers
    lengths = {"Automatic": None, "Short, as 1.2M": True, "In full, as 1,200,000": False}
    compact = form.choice("compact", "Length", lengths, now.compact)
    decimals = form.choice("decimals", "Decimals", {"Automatic": None} | {str(n): n for n in range(7)}, now.decimals)
    prefix = form.text("prefix", "Before", now.prefix or "", ideas=["$", "€", "£"])
    suffix = form.text("suffix", "After", now.suffix)
    spaced = f" {suffix}" if suffix != now.suffix and len(suffix) > 1 else suffix
    return {"numbers": NumberFormat(decimals, prefix or ("" if now.prefix == "" else None), spaced, compact)}


def _colors(form: Form, chart: Chart, members: list[str], markable: list[str]) -> dict[str, Any]:
    form.section = "Colours"
    fill = form.color("fill", "Main colour", chart.fill)
    highlighted = chart.highlighted
    if markable:
        now = _respelled(dict.fromkeys(chart.highlighted), markable)
        highlighted = form.several("highlighted", "Highlight", {each: each for each in (*markable, *now)}, now)
    colors = _respelled(chart.member_colors, members)
    few = len(members) <= _MOST_COLORED
    for member in (each for each in members if few or each in colors or each in highlighted):
        colors[member] = form.color(f"color of {member}", member, colors.get(member))
    return {"fill": fill, "member_colors": {k: v for k, v in colors.items() if v}, "highlighted": highlighted}


def _respelled(by_member: dict[str, Any], members: list[str]) -> dict[str, Any]:
    """Words name a member in any case."""
    spelled = {member.casefold(): member for member in members}
    return {spelled.get(name.casefold(), name): value for name, value in by_member.items()}


def _order(form: Form, chart: Chart, members: list[str]) -> dict[str, Any]:
    form.section = "Order and labels"
    changes: dict[str, Any] = {}
    if len(members) > 1:
        changes["sort"] = form.choice("sort", "Sort", _SORTS, chart.sort)
        now = list(_respelled(dict.fromkeys(chart.order), members))
        options = {"No preference": None} | {each: each for each in (*members, *now)}
        slots = enumerate([*now, None][: max(len(now), len(members) - 1)])
        first = [form.choice(f"place {n}", "Then" if n else "Put first", options, each) for n, each in slots]
        changes["order"] = tuple(dict.fromkeys(filter(None, first)))
    if chart.kind in ("bar", "box"):
        ways = {"Automatic": None, "Upright": False, "Sideways": True}
        changes["horizontal"] = form.choice("horizontal", "Direction", ways, chart.horizontal)
    if chart.kind in ("bar", "area") and (chart.color or len(chart.y) > 1):
        stacks = {"Automatic": None, "Side by side": "group", "Stacked": "stack", "Stacked to 100%": "percent"}
        changes["stack"] = form.choice("stack", "Series", stacks, chart.stack)
    changes["value_labels"] = form.choice("value_labels", "Value labels", _SHOWN, chart.value_labels)
    return changes | {"legend": form.choice("legend", "Legend", _SHOWN, chart.legend)}


def _axes(form: Form, chart: Chart, result: pd.DataFrame) -> dict[str, Any]:
    form.section = "Axes"
    changes: dict[str, Any] = {}
    both = chart.kind in ("scatter", "histogram")
    for axis, name in (
        ("x", "Horizontal axis" if both else "Label axis"),
        ("y", "Vertical axis" if both else "Value axis"),
    ):
        column = chart.x if axis == "x" else next(iter(chart.y), None)
        title = getattr(chart, f"{axis}_title")
        now = chart.labels.get(column or "", column or "") if title is None else title
        typed = form.text(f"{axis}_title", f"{name} title", now)
        changes[f"{axis}_title"] = title if typed == now else typed
        held = result[column].dtype.kind if column in result.columns else "f" if axis == "y" else "O"
        if axis == "y" or (held in "iufM" and chart.kind not in ("bar", "box")):
            ends = zip(("from", "to"), getattr(chart, f"{axis}_range") or (None, None), strict=True)
            ask = form.day if held == "M" else form.number
            low, high = (ask(f"{axis} {end}", f"{name} {end}", at) for end, at in ends)
            form.require(low is None or high is None or low < high, "An axis must start below where it ends.")  # type: ignore[operator]
            changes[f"{axis}_range"] = None if low is None and high is None else (low, high)
    return changes


def _extras(form: Form, chart: Chart, places: list[str], points: list[str]) -> dict[str, Any]:
    """Each list shows one blank more than it has, and emptying an entry removes it."""
    form.section = "Lines and notes"
    lines = []
    for axis in ("y", "x"):
        own = [line for line in chart.lines if line.axis == axis]
        blank = [ReferenceLine("", axis)] * (len(own) < _MOST_EXTRAS and bool(axis == "y" or places))
        for n, line in enumerate([*own, *blank]):
            at: Any = _line_at(form, f"{axis} line {n}", line, places)
            label = form.text(f"{axis} line {n} label", "Its label", line.label) if line.at != "" else ""
            lines += [replace(line, at=at, label=label)] if at != "" else []
    notes = []
    for n, note in enumerate([*chart.annotations, *[Annotation("")] * (len(chart.annotations) < _MOST_EXTRAS)]):
        text, at = form.text(f"note {n}", "Note" if note.text else "Add a note", note.text), note.at
        if note.text:
            at = form.choice(f"note {n} at", "Its place", _places("Under the chart", None, points, at), at)
        notes += [Annotation(text, at)] if text else []
    return {"lines": tuple(lines), "annotations": tuple(notes)}


def _line_at(form: Form, name: str, line: ReferenceLine, places: list[str]) -> Any:
    label = "Line at" if line.at != "" else "Add a line at"
    if line.axis == "x":
        return form.choice(name, f"{label} a place", _places("None", "", places, line.at), line.at)
    typed = form.text(name, f"{label} a value", written(line.at), "A number, average or median", ["average", "median"])
    number, word = number_in(typed), typed.lower()
    known = number is not None or word in ("", "average", "median") or typed == line.at
    form.require(known, f"“{typed}” is not a number, “average” or “median”.")
    return word if number is None else number


def _places(blank: str, none: Any, places: list[str], now: Any) -> dict[str, Any]:
    return {blank: none} | {each: each for each in places} | ({} if now == none else {written(now): now})
