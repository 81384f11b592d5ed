"""Bars: plain, grouped, stacked or 100%, upright or horizontal."""

from typing import Any

from askplot.codegen import axes, helpers, text
from askplot.codegen.colors import is_pooled, series_color
from askplot.codegen.fields import Field
from askplot.codegen.members import arrange, arrange_groups, one_measure
from askplot.codegen.sketch import Marks, Sketch
from askplot.codegen.source import Call, Code, column, literal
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
    sketch.apply(helpers.count_rows, list(dict.fromkeys(filter(None, [x, sketch.series, sketch.facet]))), y)
    sketch.fields[y] = Field(y, "number", "Count", additive=True)
    return bars(sketch, x, y)


def bars(sketch: Sketch, x: str, y: str) -> Marks:
    on_scale = _place(sketch, x, y)
    arrange_groups(sketch, y, x)
    keys = [x, *filter(None, [sketch.facet])]
    alone = not sketch.frame.duplicated(keys).any()  # each place has one bar, whatever its colour
    stacked = not alone and stack(sketch, x, y)
    horizontal = sketch.chart.horizontal
    if horizontal is None:
        horizontal = not on_scale and not axes.labels_fit_upright(sketch, x)
    along, up = ("y", "x") if horizontal else ("x", "y")

    value_line = f"{text.escape(sketch.fields[y].title)}: %{{{up}}}"
    trace = Call(
        "go.Bar",
        **{along: sketch.values(x), up: sketch.values(y)},
        orientation="h" if horizontal else None,
        marker={"color": _colors(sketch, x, y, on_scale)},
        **_value_labels(sketch, y, stacked),
        hovertemplate=axes.hover_template(sketch, f"%{{{along}}}", value_line),
    )
    marks = Marks(trace, layout={"barmode": "relative" if stacked or alone else "group", "bargap": 0.25})
    if "text" in trace.keywords:
        marks.layout["uniformtext"] = {"minsize": 9, "mode": "hide"}
    if sketch.series == x:
        marks.layout["showlegend"] = False
    values = {**axes.scale_axis(sketch, y), "rangemode": "tozero", "zerolinecolor": sketch.style["theme"]["muted"]}
    values["zerolinewidth"] = 1
    places = sketch.frame[x].nunique()
    if horizontal:
        labels, row = (axes.scale_axis(sketch, x), 22) if on_scale else axes.label_axis(sketch, x)
        side_by_side = 1 if stacked or alone or not sketch.series else len(sketch.members(sketch.series))
        marks.xaxis, marks.yaxis = values, labels | {"autorange": "reversed"}
        marks.height = min(places * max(row, 16 * side_by_side + 8, 44 if places <= 8 else 0), 30_000)
        marks.height = max(marks.height, 100)
    else:
        marks.xaxis, marks.yaxis = _upright_axis(sketch, x, on_scale, marks), values
    if places < 3 and not on_scale and not horizontal and not sketch.facet:
        marks.layout["bargap"] = 0.7 if places == 1 else 0.45
    if stacked and "text" in trace.keywords and (horizontal or places <= MOST_UPRIGHT_TOTALS):
        _totals(sketch, marks, x, y, horizontal)
    return marks


def _place(sketch: Sketch, x: str, y: str) -> bool:
    """Prepare the bars' positions, and say whether they lie on a true scale of time or numbers."""
    field, values = sketch.fields[x], sketch.frame[x]
    keys = list(dict.fromkeys(filter(None, [x, sketch.series, sketch.facet])))
    repeats = sketch.frame.duplicated(keys).any()
    in_sequence = not sketch.chart.keep_order or values.drop_duplicates().dropna().is_monotonic_increasing
    is_scale = field.is_ordered and field.type != "text" and x not in (sketch.series, sketch.facet)
    spread_out = field.type == "date" and field.time in ("day", "hour") and _is_sparse(sketch, x)
    wants_scale = (field.time and not spread_out) or values.nunique() > MOST_ORDERED_CATEGORIES
    if is_scale and in_sequence and wants_scale and (field.additive or sketch.fields[y].additive or not repeats):
        sketch.drop_missing(x, y)
        sketch.method("sort_values", x, kind="stable")
        return True

    sketch.drop_missing(y)
    if repeats and sketch.fields[y].additive:
        sketch.apply(helpers.add_up, keys, y)
    elif repeats:
        if is_scale and not sketch.chart.keep_order:
            sketch.method("sort_values", x, kind="stable")
        sketch.apply(helpers.distinct, keys)
        sketch.redescribe(x, type="text", time=None, order=())
    ranked = "ranked-bars" in sketch.style and not (repeats and is_scale)
    arrange(sketch, x, y, "bar-limit", keys=keys, ranked=ranked, leads=True, on_axis=True)
    return False


def _is_sparse(sketch: Sketch, x: str) -> bool:
    """Whether a few dates lie so far apart that their bars would be hairlines on a true scale."""
    dates = sketch.frame[x].dropna().drop_duplicates().sort_values()
    return 1 < len(dates) <= MOST_ORDERED_CATEGORIES and (dates.max() - dates.min()) / dates.diff().min() > 200


def _upright_axis(sketch: Sketch, x: str, on_scale: bool, marks: Marks) -> dict[str, Any]:
    if on_scale:
        axis = axes.scale_axis(sketch, x)
        return axis | ({"dtick": None} if sketch.facet and "labelalias" in axis else {})
    axis, marks.below = axes.lying_axis(sketch, x)
    return axis


def _colors(sketch: Sketch, x: str, y: str, on_scale: bool) -> Any:
    palette, values = sketch.style["palette"], sketch.values(y)
    if sketch.series:
        return series_color(sketch)
    main, accent, other = (literal(color) for color in (palette["colors"][0], palette["accent"], palette["other"]))
    if not on_scale and is_pooled(sketch.members(x)[-1]):
        return Code(f"[{other} if name == {column(x)}.cat.categories[-1] else {main} for name in {sketch.values(x)}]")
    if sketch.chart.highlight and len(sketch.frame) > 1:
        extreme = "max" if sketch.chart.highlight == "highest" else "min"
        return Code(f"np.where({values} == {values}.{extreme}(), {accent}, {main})")
    if sketch.frame[y].min() < 0 < sketch.frame[y].max():
        return Code(f"np.where({values} < 0, {accent}, {main})")
    return main


def _value_labels(sketch: Sketch, y: str, stacked: bool) -> dict[str, Any]:
    if "value-labels" not in sketch.style or len(sketch.frame) > sketch.style["value-labels"]["limit"]:
        return {}
    position = {"textposition": "inside", "insidetextanchor": "middle"} if stacked else {"textposition": "outside"}
    return {"text": axes.all_written(sketch, y), **position, "textangle": 0, "cliponaxis": False}


def _totals(sketch: Sketch, marks: Marks, x: str, y: str, horizontal: bool) -> None:
    if sketch.facet or not sketch.fields[y].additive or sketch.frame[y].min() < 0:
        return
    sketch.write(Code(f"df.groupby({literal(x)}, observed=True)[{literal(y)}].sum()"), "totals")
    is_category = marks.xaxis is not None and (marks.yaxis if horizontal else marks.xaxis or {})
    places = "enumerate(totals)" if is_category and is_category.get("type") == "category" else "totals.items()"
    place, total = Code("place"), Code("total")
    spot = {"y": place, "x": total, "xanchor": "left"} if horizontal else {"x": place, "y": total, "yanchor": "bottom"}
    marks.annotations = sketch.write([], "labels")
    sketch.write(Code(f"for place, total in {places}:"))
    sketch.write(Call("labels.append", {**spot, "text": axes.written(sketch, y, total), "showarrow": False}), depth=2)
