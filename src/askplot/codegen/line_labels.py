"""Labels on a line chart: its extremes, and each line's name at its end."""

from typing import Any

from askplot.codegen import axes, snippets, text
from askplot.codegen.colors import is_pooled
from askplot.codegen.numbers import written
from askplot.codegen.positions import is_incomplete
from askplot.codegen.sketch import Marks, Sketch
from askplot.codegen.source import Call, Code, column, literal

NAME_ROOM = 105  # pixels that a phone can spare beside the lines
NAME_SIZE = 12


def extremes(
    sketch: Sketch, x: str, y: str, on_scale: bool, backwards: bool, stacked: bool, from_zero: bool
) -> list[Any]:
    """The points that the sentence names: never Other's, nor the low of a period that isn't over."""
    points, name, series = sketch.frame, "df", sketch.series
    if stacked:
        points, name = snippets.add_up(points, [x], y), str(sketch.write(Call("add_up", Code("df"), [x], y), "totals"))
    elif series and is_pooled(other := sketch.members(series)[-1]):
        points = points[points[series] != other]
        name = str(sketch.write(Code(f"df[{column(series)} != {literal(other)}]"), "named"))
    varies = points[y].nunique() > 1
    ends = (
        ["highest" if stacked else sketch.chart.highlight or "highest"]
        if series or not varies
        else ["highest", "lowest"]
    )
    labels = []
    for end in ends if points[y].notna().any() else []:
        finder, candidates, rows = "idxmax" if end == "highest" else "idxmin", points, name
        if end == "lowest" and sketch.fields[y].additive and not sketch.chart.highlight:
            partial = is_incomplete(sketch.fields[x], points[x], sketch.chart.incomplete)
            if partial.any() and points[y][~partial].notna().any():
                candidates, starts = points[~partial], [snippets.label(value) for value in points[x][partial]]
                rows = f"{name}[~{column(x, name)}.map(label).isin({literal(starts)})]"
        across = axes.how_far(points[x] if on_scale else points[x].cat.codes, getattr(candidates[y], finder)())
        sketch.write(Code(f"{column(y, rows)}.{finder}()"), end)
        place = Code(f"{name}.at[{end}, {literal(x)}]" if on_scale else f"{column(x, name)}.cat.codes[{end}]")
        value = Code(f"{name}.at[{end}, {literal(y)}]")
        among = [points[y].max(), points[y].min()] if ends[1:] else [getattr(points[y], finder[3:])()]
        words = written(sketch, y, value, among)
        if series and not stacked:
            words = Code(f'wrap({name}.at[{end}, {literal(series)}], 18, lines=1) + ", " + {words}')
        words = Code(f'"{end.capitalize()}{" total" * stacked}: " + {words}') if varies else words
        spot = axes.coordinate(sketch, x, place) if on_scale else place, axes.coordinate(sketch, y, value)
        is_on_the_axis = from_zero and 0 <= candidates[y].min() < points[y].max() / 8
        labels.append(
            axes.pointer(*spot, words, 1 - across if backwards else across, end == "highest" or is_on_the_axis)
        )
    return labels


def name_the_ends(sketch: Sketch, marks: Marks, x: str, y: str, from_zero: bool) -> None:
    """In place of a legend, where every line nears the right edge and has a short name."""
    series, chart = sketch.series, sketch.chart
    if "name-line-ends" not in sketch.style or not series or sketch.facet or chart.legend is not None:
        return
    points, members = sketch.frame.dropna(subset=[y]), sketch.members(series)
    places: Any = points[x].cat.codes if sketch.is_arranged(x) else points[x]
    lasts = places.groupby(points[series], observed=True).max()
    reach = len(lasts) == len(members) and (lasts >= places.min() + 0.8 * (places.max() - places.min())).all()
    fits = 1 < len(members) <= 12 and all(text.pixels(member, NAME_SIZE) <= NAME_ROOM for member in members)
    is_cut = chart.x_range or (chart.y_range and tuple(chart.y_range) != (0, None))
    xaxis = marks.xaxis or {}
    can_thin = not sketch.is_arranged(x) or "nticks" in xaxis or "tickfont" in xaxis  # the names narrow the axis
    if not reach or not fits or not can_thin or is_cut or axes.is_log(sketch, x) or axes.is_log(sketch, y):
        return
    if sketch.is_arranged(x):
        xaxis |= {"dtick": None, "nticks": min(xaxis.get("nticks", 7), 7)}
    low, high = points[y].min(), points[y].max()
    span = max(high, 0) - min(low, 0) if from_zero or chart.y_range else high - low
    gap = float(f"{(span or 1) * 1.2 * 16 / min(sketch.style['theme']['height'], 330):.3g}")
    sketch.write(Code(f"df.groupby({literal(series)}, observed=True)[{literal(y)}].last()"), "ends")
    grey = literal(sketch.style["palette"]["other"])
    color = Code(f"colors.get(name, {grey}).replace({grey}, {literal(sketch.style['theme']['muted'])})")
    label = {"xref": "x domain", "x": 1, "y": Code("ends[name]"), "ax": 14, "ayref": "y", "ay": Code("height")}
    label |= {"text": Code("name"), "xanchor": "left", "font": {"size": NAME_SIZE, "color": color, "weight": "bold"}}
    label |= {"arrowcolor": color, "arrowwidth": 0.6, "arrowhead": 0}
    assert isinstance(marks.annotations, list)
    marks.annotations.append(Code(f"*[{literal(label)} for name, height in spread(ends, {gap}).items()]"))
    marks.layout["showlegend"] = False
    marks.right = round(max(text.pixels(member, NAME_SIZE * 1.06) for member in members)) + 24
