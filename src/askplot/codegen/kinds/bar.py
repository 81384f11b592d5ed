"""Bars: plain, grouped, stacked or 100%, upright or horizontal."""

import math
from typing import Any

from askplot.codegen import axes, numbers, snippets, text
from askplot.codegen.colors import colors_by_member, is_pooled, main_color, series_color, take_shade
from askplot.codegen.fields import Field
from askplot.codegen.kinds import Kind
from askplot.codegen.members import arrange, arrange_groups, is_reordered, one_measure, one_row_each
from askplot.codegen.positions import find_members
from askplot.codegen.sketch import Marks, Sketch
from askplot.codegen.source import Call, Code, Lookup, column, literal
from askplot.codegen.stacking import stack

MOST_UPRIGHT_TOTALS = 8  # more of them collide on a phone
MOST_ORDERED_CATEGORIES = 40  # past this, numbers go on a true scale


def compile_bar(sketch: Sketch) -> Marks:
    sketch.kind = "bar"
    return bars(sketch, sketch.needs("x", "the column that names each bar"), one_measure(sketch))


def as_bars(sketch: Sketch, x: str, y: str) -> Marks:
    """In place of a chart of areas, which can't be negative."""
    sketch.note("caution", f"A {sketch.kind} can't show values of zero or less, so this is drawn as bars.")
    sketch.kind = "bar"
    return bars(sketch, x, y)


def count_bars(sketch: Sketch, x: str) -> Marks:
    """How often each label occurs."""
    y = sketch.new_column("rows")
    sketch.apply(snippets.count_rows, list(dict.fromkeys(filter(None, [x, sketch.series, sketch.facet]))), y)
    sketch.fields[y] = Field(y, "number", "Count", additive=True)
    sketch.y = y
    return bars(sketch, x, y)


def bars(sketch: Sketch, x: str, y: str) -> Marks:
    keys = list(dict.fromkeys(filter(None, [x, sketch.facet])))
    may_shade = sketch.series == y or (sketch.series not in keys and not sketch.frame.duplicated(keys).any())
    shade = take_shade(sketch, y) if may_shade else None
    on_scale = _place(sketch, x, y)
    arrange_groups(sketch, y, x)
    if shade and (shade not in sketch.frame.columns or sketch.frame[shade].hasnans):
        sketch.note("caution", f"The bars aren't shaded by {sketch.fields[shade].title}: some have no value of it.")
        shade = None
    alone = not sketch.frame.duplicated(keys).any()  # each place has one bar, whatever its colour
    stacked = not alone and stack(sketch, x, y)
    horizontal = sketch.chart.horizontal
    if horizontal is None:
        horizontal = not on_scale and not axes.labels_fit_upright(sketch, x)
    along, up = ("y", "x") if horizontal else ("x", "y")
    labels = _value_labels(sketch, y, stacked, horizontal)
    trace = Call(
        "go.Bar",
        **{along: sketch.values(x), up: sketch.values(y)},
        orientation="h" if horizontal else None,
        marker={"color": sketch.values(shade), "coloraxis": "coloraxis"} if shade else _marker(sketch, x, y),
        **labels,
        hovertemplate=axes.hover_template(sketch, f"%{{{along}}}", f"{text.escape(sketch.fields[y].title)}: %{{{up}}}"),
    )
    if stacked and labels and trace.keywords["marker"].get("opacity"):  # white text is lost on a faded bar
        trace.keywords["text"] = Code(f'np.where({trace.keywords["marker"]["opacity"]} == 1, {labels["text"]}, "")')
    marks = Marks(trace, layout={"barmode": "relative" if stacked or alone else "group"}, horizontal=horizontal)
    marks.layout["uniformtext"] = {"minsize": 9, "mode": "hide"} if labels else None
    axes.add_color_key(sketch, marks, shade)
    if sketch.series == x:
        marks.layout["showlegend"] = False
    values = axes.scale_axis(sketch, y) | {"rangemode": "tozero", "zerolinecolor": sketch.style["theme"]["muted"]}
    values["zerolinewidth"] = 1
    if horizontal:
        _lay_down(sketch, marks, x, values, on_scale, is_grouped=not stacked and not alone)
        _room_for_labels(sketch, marks, y, labels)
    else:
        _stand_up(sketch, marks, x, values, on_scale)
    _cut_off_other(sketch, marks, x, y, values)
    if stacked and labels and (horizontal or sketch.frame[x].nunique() <= MOST_UPRIGHT_TOTALS):
        _totals(sketch, marks, x, y, on_scale)
    return marks


def _place(sketch: Sketch, x: str, y: str) -> bool:
    """Prepare the bars' positions, and say whether they lie on a true scale of time or numbers."""
    field, values = sketch.fields[x], sketch.frame[x]
    keys = list(dict.fromkeys(filter(None, [x, sketch.series, sketch.facet])))
    repeats = sketch.frame.duplicated(keys).any()
    follows_query = sketch.chart.keep_order and sketch.chart.sort is None
    in_sequence = not follows_query or values.drop_duplicates().dropna().is_monotonic_increasing
    in_sequence = in_sequence and not is_reordered(sketch, x)
    is_scale = field.is_ordered and field.type != "text" and x not in (sketch.series, sketch.facet)
    spread_out = field.type == "date" and field.time in ("day", "hour") and _is_sparse(sketch, x)
    wants_scale = (field.time and not spread_out) or values.nunique() > MOST_ORDERED_CATEGORIES
    if is_scale and in_sequence and wants_scale and (sketch.fields[y].additive or not repeats):
        sketch.drop_missing(x, y)
        one_row_each(sketch, keys, y)
        sketch.method("sort_values", x, kind="stable")
        return True

    sketch.drop_missing(y)
    if repeats and sketch.fields[y].additive:
        sketch.apply(snippets.add_up, keys, y)
    elif repeats:
        if is_scale and not sketch.chart.keep_order:
            sketch.method("sort_values", x, kind="stable")
        sketch.apply(snippets.distinct, keys)
        sketch.redescribe(x, type="text", time=None, order=())
    ranked = "ranked-bars" in sketch.style and not (repeats and is_scale)
    arrange(sketch, x, y, "bar-limit", keys=keys, ranked=ranked)
    return False


def _is_sparse(sketch: Sketch, x: str) -> bool:
    """Whether a few dates lie so far apart that their bars would be hairlines on a true scale."""
    dates = sketch.frame[x].dropna().drop_duplicates().sort_values()
    return 1 < len(dates) <= MOST_ORDERED_CATEGORIES and (dates.max() - dates.min()) / dates.diff().min() > 200


def _stand_up(sketch: Sketch, marks: Marks, x: str, values: dict[str, Any], on_scale: bool) -> None:
    marks.xaxis, marks.below = (axes.scale_axis(sketch, x), 0) if on_scale else axes.lying_axis(sketch, x)
    marks.yaxis = values
    few = {1: 0.7, 2: 0.45}  # a lone bar would fill the chart
    marks.layout["bargap"] = 0.25 if sketch.facet else few.get(sketch.frame[x].nunique(), 0.25)


def _lay_down(sketch: Sketch, marks: Marks, x: str, values: dict[str, Any], on_scale: bool, is_grouped: bool) -> None:
    places = sketch.frame[x].nunique()
    labels, row = (axes.scale_axis(sketch, x), 22) if on_scale else axes.label_axis(sketch, x)
    side_by_side = len(sketch.members(sketch.series)) if is_grouped and sketch.series else 1
    roomy = 0 if sketch.facet else 44 if places <= 8 else 30 if places <= 12 else 0
    marks.xaxis, marks.yaxis = values, labels | {"autorange": "reversed"}
    marks.height = min(max(places * max(row, 16 * side_by_side + 8, roomy), 100), axes.TALLEST)
    marks.layout["bargap"] = 0.25 if places > 1 else 0.55


def _room_for_labels(sketch: Sketch, marks: Marks, y: str, labels: dict[str, Any]) -> None:
    """Plotly leaves none at the ends of horizontal bars."""
    if labels.get("textposition") in (None, "auto", "inside"):
        return
    marks.right = 56
    if sketch.frame[y].min() < 0 and marks.xaxis and not sketch.chart.y_range:
        sketch.write(Code(f"{column(y)}.min(), max({column(y)}.max(), 0)"), "low, high")
        marks.slack = Code("0.45 * (high - low)")
        marks.xaxis["range"] = [Code(f"low - {marks.slack}"), Code("high + 0.05 * (high - low)")]


def _cut_off_other(sketch: Sketch, marks: Marks, x: str, y: str, axis: dict[str, Any]) -> None:
    """The sum of a long tail would flatten the bars that it stands beside."""
    if not sketch.is_arranged(x) or not is_pooled(sketch.members(x)[-1]) or sketch.series or sketch.facet:
        return
    *named, other = sketch.frame[y]
    if other <= 2 * max(named) or min(named) < 0 or sketch.chart.y_range or axes.is_log(sketch, y):
        return
    named_rows = Code(f"{column(y)}.iloc[:-1]")
    axis["range"] = [0, Code(f"1.3 * {named_rows}.max()")]
    place, amount = Code("len(df) - 1"), numbers.written(sketch, y, Code(f"{column(y)}.iloc[-1]"), [other])
    edge = {"y": place, "xref": "paper", "x": 1, "xanchor": "right"}
    if not marks.horizontal:
        edge = {"x": place, "yref": "paper", "y": 1, "yanchor": "bottom"}
    marks.annotations = [
        {**edge, "text": Code(f'{amount} + " {"→" if marks.horizontal else "↑"}"'), "showarrow": False}
    ]
    if marks.trace.keywords.get("text"):
        marks.trace.keywords["text"] = Code(f'[*{numbers.all_written(sketch, y, named_rows, named)}, ""]')
    sketch.captions.append("The bar for Other runs past the end of the axis.")


def _marker(sketch: Sketch, x: str, y: str) -> dict[str, Any]:
    """The accent is for amounts below zero. What stands out is the only bar in full colour."""
    values, main, chart = sketch.values(y), main_color(sketch), sketch.chart
    names = sketch.values(x) if sketch.is_arranged(x) else Code(f"{sketch.values(x)}.map(label)")
    if sketch.series:
        marked = list(find_members(sketch, x, chart.highlighted).values()) if sketch.series != x else []
        opacity = Code(f"np.where({names}.isin({literal(marked)}), 1, 0.3)") if marked else None
        return {"color": series_color(sketch), "opacity": opacity}
    color: Any = main
    colors = colors_by_member(sketch, x)
    is_finished = colors is not None and any(color != main for name, color in colors.items() if not is_pooled(name))
    if not is_finished and not chart.fill and sketch.frame[y].min() < 0 < sketch.frame[y].max():
        color = Code(f"np.where({values} < 0, {literal(sketch.style['palette']['accent'])}, {literal(main)})")
    if colors is not None:
        usual = max(colors.values(), key=list(colors.values()).count) if is_finished else main
        sketch.write(Lookup({name: color for name, color in colors.items() if color != usual}), "colors")
        rest = literal(usual if is_finished else color)
        color = Code(f"{names}.astype(object).map(colors).where(lambda own: own.notna(), {rest}).to_numpy()")
    elif chart.highlight and len(sketch.frame) > 1:
        extreme = "max" if chart.highlight == "highest" else "min"
        return {"color": color, "opacity": Code(f"np.where({values} == {values}.{extreme}(), 1, 0.5)")}
    return {"color": color}


def _value_labels(sketch: Sketch, y: str, stacked: bool, horizontal: bool) -> dict[str, Any]:
    few = "value-labels" in sketch.style and len(sketch.frame) <= sketch.style["value-labels"]["limit"]
    if not sketch.has_value_labels(few):
        return {}
    position: dict[str, Any] = {"textposition": "auto" if horizontal and sketch.facet else "outside"}
    at = next((line.at for line in sketch.chart.lines if line.axis == "y"), None)
    level = {"average": f"{column(y)}.mean()", "median": f"{column(y)}.median()"}.get(at) if isinstance(at, str) else at
    if level is not None and not sketch.facet and (isinstance(level, str) or math.isfinite(level)):
        # A reference line would strike out the label of a bar that ends just short of it.
        position["textposition"] = Code(f'np.where({sketch.values(y)} < {level}, "auto", "outside")')
    if stacked:
        position = {"textposition": "inside", "insidetextanchor": "middle"}
    return {"text": numbers.all_written(sketch, y), **position, "textangle": 0, "cliponaxis": False}


def _totals(sketch: Sketch, marks: Marks, x: str, y: str, on_scale: bool) -> None:
    if sketch.facet or not sketch.fields[y].additive or sketch.frame[y].min() < 0:
        return
    sketch.write(Code(f"df.groupby({literal(x)}, observed=True)[{literal(y)}].sum()"), "totals")
    place, end = Code("place"), axes.coordinate(sketch, y, Code("total"))
    spot = (
        {"y": place, "x": end, "xanchor": "left"} if marks.horizontal else {"x": place, "y": end, "yanchor": "bottom"}
    )
    marks.annotations = sketch.write([], "labels")
    sketch.write(Code(f"for place, total in {'totals.items()' if on_scale else 'enumerate(totals)'}:"))
    sketch.write(
        Call("labels.append", {**spot, "text": numbers.written(sketch, y, Code("total")), "showarrow": False}), depth=2
    )


KIND = Kind("Bar chart", compile_bar)
