"""Lines, notes and bands on a chart. They are part of the layout, so they never pass for data."""

import math
from typing import Any

import pandas as pd

from askplot.codegen import axes, snippets, text
from askplot.codegen.colors import is_pooled, main_color, parsed
from askplot.codegen.numbers import written
from askplot.codegen.positions import find_members, is_incomplete, position
from askplot.codegen.sketch import Marks, Sketch
from askplot.codegen.source import Code, column, literal
from askplot.core.chart import Annotation, ReferenceLine

_STATISTICS = {"average": "mean", "median": "median"}
_ON_WHITE = {"bgcolor": "rgba(255,255,255,0.8)", "font": {"size": 12}}


def add_guides(sketch: Sketch, marks: Marks) -> None:
    has_axes = marks.xaxis is not None
    labels = []
    if has_axes and sketch.x:
        for member in sketch.chart.highlighted:
            if member not in sketch.shown:
                _highlight(sketch, marks, sketch.x, member)
        labels += _fade_incomplete(sketch, marks, sketch.x)
    for number, line in enumerate(sketch.chart.lines, 1):
        drawn = _line(sketch, marks, line, number) if has_axes else None
        if drawn is None:
            sketch.note("assumption", f"This chart has no place for a line at {snippets.label(line.at)}.")
        labels += drawn or []
    for note in sketch.chart.annotations:
        if label := _pointer(sketch, marks, note) if has_axes else None:
            labels.append(label)
        else:  # it is still said, under the chart
            place = "" if note.at is None else f"{snippets.label(note.at)}: "
            sketch.captions.append(place + note.text + "." * note.text[-1:].isalnum())
    if labels:
        earlier = marks.annotations
        marks.annotations = [*([Code(f"*{earlier}")] if isinstance(earlier, Code) else earlier), *labels]


def _across(sketch: Sketch, marks: Marks, letter: str, start: Any, end: Any, **look: Any) -> None:
    """A shape from one place on an axis to another, right across each panel."""
    other = "y" if letter == "x" else "x"
    for panel in range(len(sketch.members(sketch.facet)) if sketch.facet else 1):
        number = panel + 1 if panel else ""
        spot = {f"{letter}ref": f"{letter}{number}", f"{letter}0": start, f"{letter}1": end}
        marks.shapes.append({**spot, f"{other}ref": f"{other}{number} domain", f"{other}0": 0, f"{other}1": 1, **look})


def _letter(marks: Marks, channel: str) -> str:
    return "x" if (channel == "x") != marks.horizontal else "y"


def _line(sketch: Sketch, marks: Marks, line: ReferenceLine, number: int) -> list[dict[str, Any]] | None:
    """Draws the line, and returns its label."""
    name, letter = sketch.x if line.axis == "x" else sketch.y, _letter(marks, line.axis)
    is_number = name is not None and sketch.fields[name].type == "number" and not sketch.is_arranged(name)
    words: Any = text.wrapped(line.label, 12, 200, 2)
    if name and is_number and line.at in _STATISTICS and not sketch.own_scales:
        at, value = _statistic(sketch, marks, name, str(line.at), number)
        words = words or Code(f'"{str(line.at).capitalize()}: " + {written(sketch, name, at, [value])}')
    else:
        at = value = position(sketch, name, line.at)
    is_log = name is not None and is_number and axes.is_log(sketch, name)
    if at is None or (is_log and value <= 0):
        return None
    color = parsed(line.color) if line.color else sketch.style["theme"]["text"]
    _across(sketch, marks, letter, at, at, type="line", line={"color": color, "width": 1.5, "dash": line.dash})
    if not words:
        return []
    spot: dict[str, Any] = {letter: Code(f"np.log10({literal(at)})") if is_log else at}
    if letter == "y":
        is_ranked = sketch.x is not None and sketch.is_arranged(sketch.x)  # its far end has the room
        spot |= {"xref": "x domain", "x": int(is_ranked), "xanchor": "right" if is_ranked else "left"}
    else:
        marks.above += 0 if sketch.facet else 16 * text.line_count(str(words))
        spot |= {"yref": "y domain", "y": 1, "xanchor": _leaning(sketch, name, value)}
        spot["yshift"] = -18 if sketch.facet else marks.above - 16 * text.line_count(str(words))
    return [{**spot, "yanchor": "bottom", "text": words, "showarrow": False, **_ON_WHITE}]


def _statistic(sketch: Sketch, marks: Marks, name: str, which: str, number: int) -> tuple[Code, float]:
    """Of the marks as they are drawn: a stack counts once, and Other is no member."""
    frame, rows, x = sketch.frame, "df", sketch.x
    pooled = [
        key for key in (x, sketch.series) if key and sketch.is_arranged(key) and is_pooled(sketch.members(key)[-1])
    ]
    is_stacked = marks.layout.get("barmode") == "relative" or marks.trace.keywords.get("stackgroup")
    for key in pooled[: int(x in pooled)] if is_stacked else pooled:
        frame = frame[frame[key] != sketch.members(key)[-1]]
        rows = f"{rows}.loc[lambda rows: rows[{literal(key)}] != {literal(sketch.members(key)[-1])}]"
    values, code = frame[name], str(column(name, rows))
    if is_stacked and sketch.series and x and name == sketch.y:
        keys = list(dict.fromkeys(filter(None, (x, sketch.facet))))
        values = frame.groupby(keys, observed=True)[name].sum()
        code = f"{rows}.groupby({literal(keys)}, observed=True)[{literal(name)}].sum()"
    if sketch.kind == "histogram" and sketch.y and name == x:  # each value stands for a bin of rows
        values, code = (
            values.repeat(frame[sketch.y].clip(0).tolist()),
            f"{code}.repeat({column(sketch.y, rows)}.clip(0))",
        )
    elif sketch.kind not in ("histogram", "box", "scatter"):
        sketch.captions.append(
            f"The {which} is of the {values.count():,} values drawn{', without Other' * bool(pooled)}."
        )
    variable = sketch.write(Code(f"float({code}.{_STATISTICS[which]}())"), f"{which}{number if number > 1 else ''}")
    return variable, float(values.agg(_STATISTICS[which]))


def _leaning(sketch: Sketch, name: str | None, at: Any) -> str:
    """The anchor that keeps a label away from the nearer edge."""
    if name is None:
        return "center"
    values = _places(sketch, name)
    at = pd.Timestamp(at) if isinstance(at, str) else at
    across = (at - values.min()) / (values.max() - values.min()) if values.nunique() > 1 else 0.5
    return "left" if across < 0.3 else "right" if across > 0.7 else "center"


def _places(sketch: Sketch, name: str) -> pd.Series:
    values = sketch.frame[name]
    if sketch.is_arranged(name):
        return values.cat.codes
    return values.dt.tz_localize(None) if sketch.fields[name].type == "date" else values


def _pointer(sketch: Sketch, marks: Marks, note: Annotation) -> dict[str, Any] | None:
    x, y, name = sketch.x, sketch.y, sketch.chart.label
    if note.at is None or x is None:
        return None
    at: Any
    if name and sketch.kind == "scatter" and (found := find_members(sketch, name, [str(note.at)])):
        rows = sketch.frame[sketch.frame[name].astype(object).map(snippets.label).isin(found.values())].head(1)
        at = _places(sketch, x)[rows.index[0]] if len(rows) else None
        at = snippets.label(at) if isinstance(at, pd.Timestamp) else None if at is None else float(at)
    else:
        at = position(sketch, x, note.at)
        rows = sketch.frame[_places(sketch, x) == at] if at is not None else sketch.frame
    if at is None or (axes.is_log(sketch, x) and not sketch.is_arranged(x) and at <= 0):
        return None
    along, up = _letter(marks, "x"), _letter(marks, "y")
    spot = {along: math.log10(at) if axes.is_log(sketch, x) and not sketch.is_arranged(x) else at}
    label: dict[str, Any] = {"text": text.wrapped(note.text, 12, 150, 6), "align": "left", **_ON_WHITE}
    label |= {"arrowwidth": 1, "arrowhead": 0, "arrowcolor": sketch.style["theme"]["text"]}
    height = _height_at(sketch, marks, y, rows) if y else None
    if height is None:
        spot |= {f"{up}ref": f"{up} domain", up: 0.75}
    else:
        spot[up] = math.log10(height) if y and axes.is_log(sketch, y) else height
    clear = 46 if marks.trace.keywords.get("text") and sketch.kind == "bar" else 3  # of the value's own label
    if marks.horizontal:
        return spot | label | {"ax": clear + 16, "ay": 0, "standoff": clear, "xanchor": "left"}
    leaning = {"xanchor": _leaning(sketch, x, at), "yanchor": "bottom"}
    return spot | label | {"ax": 0, "ay": -44, "standoff": min(clear, 20), **leaning}


def _height_at(sketch: Sketch, marks: Marks, y: str, rows: pd.DataFrame) -> float | None:
    """The top of the marks at one place, in the first panel."""
    if sketch.fields[y].type != "number" or sketch.is_arranged(y) or sketch.kind == "histogram":
        return None
    values = (rows[rows[sketch.facet].cat.codes == 0] if sketch.facet else rows)[y].dropna()
    if values.empty:
        return None
    if marks.layout.get("barmode") == "relative" or marks.trace.keywords.get("stackgroup"):
        return float(values.clip(0).sum())
    return float(values.quantile(0.75) if sketch.kind == "box" else values.max())


def _step(sketch: Sketch, x: str) -> Any:
    """The distance from one place on the axis to the next."""
    steps = _places(sketch, x).drop_duplicates().sort_values().diff().dropna()
    return steps.min() if len(steps) else pd.Timedelta(days=1) if steps.dtype.kind == "m" else 1


def _plain(place: Any) -> Any:
    return snippets.label(place) if isinstance(place, pd.Timestamp) else float(place)


def _highlight(sketch: Sketch, marks: Marks, x: str, member: str) -> None:
    """A band behind a place whose marks have no colour of their own."""
    at = position(sketch, x, member)
    if at is not None:
        at, half = pd.Timestamp(at) if isinstance(at, str) else at, _step(sketch, x) / 2
        look = {"fillcolor": main_color(sketch), "opacity": 0.15, "layer": "below", "line": {"width": 0}}
        _across(sketch, marks, _letter(marks, "x"), _plain(at - half), _plain(at + half), type="rect", **look)
        sketch.shown.add(member)
    elif sketch.y and sketch.is_arranged(sketch.y) and (row := position(sketch, sketch.y, member)) is not None:
        _across(sketch, marks, _letter(marks, "y"), row - 0.5, row + 0.5, type="rect", line={"width": 2})


def _fade_incomplete(sketch: Sketch, marks: Marks, x: str) -> list[dict[str, Any]]:
    """A veil over each incomplete period: over its bars, or over the stretch of line that leads to it."""
    if not sketch.chart.incomplete:
        return []
    places, step, letter = _places(sketch, x), _step(sketch, x), _letter(marks, "x")
    partial = places[is_incomplete(sketch.fields[x], sketch.frame[x], sketch.chart.incomplete)].drop_duplicates()
    labels = []
    for at in partial:
        start, end = at - step / 2, at + step / 2
        if sketch.kind in ("line", "area"):
            start, end = (at - step / 8, at + step) if at == places.min() else (at - step, at + step / 8)
        look = {"fillcolor": "white", "opacity": 0.6, "line": {"width": 0}}
        _across(sketch, marks, letter, _plain(start), _plain(end), type="rect", name="incomplete", **look)
        if letter == "x" and not sketch.facet and at == partial.max():
            labels.append(_called_incomplete(sketch, marks, x, at))
    return labels


def _called_incomplete(sketch: Sketch, marks: Marks, x: str, at: Any) -> dict[str, Any]:
    places, y = _places(sketch, x), sketch.y
    height = _height_at(sketch, marks, y, sketch.frame[places == at]) if y else None
    spot: dict[str, Any] = {"yref": "y domain", "y": 1, "yanchor": "bottom"}
    if y and height is not None:
        before, most = sketch.frame[y][places == places[places < at].max()].max(), sketch.frame[y].max()
        is_taken = height == most or (pd.notna(before) and most / 6 < height < before)  # by a label, or by the line
        is_below = sketch.kind == "line" and not sketch.series and is_taken
        spot = {
            "y": math.log10(height) if axes.is_log(sketch, y) else height,
            "yanchor": "top" if is_below else "bottom",
        }
        spot["yshift"] = -8 if is_below else 16
    anchor = "center" if sketch.kind == "bar" else _leaning(sketch, x, at)
    look = {"font": {"size": 11, "color": sketch.style["theme"]["muted"]}, "bgcolor": _ON_WHITE["bgcolor"]}
    return {"x": _plain(at), **spot, "xanchor": anchor, "text": "Incomplete", **look, "showarrow": False}
