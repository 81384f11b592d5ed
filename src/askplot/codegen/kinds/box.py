"""Box plots of raw values."""

from typing import Any

from askplot.codegen import axes, numbers
from askplot.codegen.colors import colors_by_member, series_color
from askplot.codegen.kinds import Kind
from askplot.codegen.members import arrange, arrange_groups, one_measure
from askplot.codegen.sketch import Marks, Sketch
from askplot.codegen.skew import is_skewed, zoomed
from askplot.codegen.source import Call, Code, column, literal
from askplot.codegen.words import Facts, evenly, lower_first, say, spread_of

MOST_LABELLED_BOXES = 8


def compile_box(sketch: Sketch) -> Marks:
    x = sketch.chart.x
    y = x if x and not sketch.chart.y and sketch.fields[x].type == "number" else one_measure(sketch)
    x = (x if x != y else None) or sketch.series
    sketch.drop_missing(y)
    if x:
        _arrange_boxes(sketch, x, y)
    colors = colors_by_member(sketch, x) if x and not sketch.series else None
    if colors:
        sketch.series = x  # a trace has one colour
    sketch.x, sketch.y = x, y
    arrange_groups(sketch, y, x, how="size")
    pairs = sketch.frame[[x, sketch.series]].drop_duplicates() if x and sketch.series else None
    side_by_side = pairs is not None and not pairs.iloc[:, 0].is_unique
    horizontal = sketch.chart.horizontal
    if horizontal is None:
        horizontal = x is not None and not axes.labels_fit_upright(sketch, x)
    along, up = ("y", "x") if horizontal else ("x", "y")

    trace = Call(
        "go.Box",
        **{along: sketch.values(x) if x else None, up: sketch.values(y)},
        name="",
        orientation="h" if horizontal else None,
        marker={"color": series_color(sketch), "size": 4, "opacity": 0.6},
        line={"width": 1.5},
        offsetgroup=Code("name") if side_by_side else None,
    )
    marks = Marks(
        trace, layout={"boxmode": "group" if side_by_side else "overlay"}, colors=colors, horizontal=horizontal
    )
    if sketch.series == x:
        marks.layout["showlegend"] = False
    values = axes.scale_axis(sketch, y) | _zoom(sketch, y, [x, sketch.series, sketch.facet])
    boxes: dict[str, Any] = {"showticklabels": False}
    if x and horizontal:
        boxes, row = axes.label_axis(sketch, x)
        each = 18 * len(sketch.members(sketch.series)) if side_by_side and sketch.series else 0
        marks.height = min(len(sketch.members(x)) * max(row, each + 10, 42), axes.TALLEST)
    elif x:
        boxes, marks.below = axes.lying_axis(sketch, x)
    marks.xaxis, marks.yaxis = (values, boxes) if horizontal else (boxes, values)
    few = not x or horizontal or len(sketch.members(x)) <= MOST_LABELLED_BOXES
    if sketch.has_value_labels("value-labels" in sketch.style and few) and not side_by_side and not sketch.facet:
        _label_medians(sketch, marks, x, y, (along, up))
    return marks


def _arrange_boxes(sketch: Sketch, x: str, y: str) -> None:
    """By their median, or by their number of rows where some have to be left out."""
    many = "box-limit" in sketch.style and sketch.frame[x].nunique() > sketch.style["box-limit"]["limit"]
    if not sketch.is_arranged(x):
        how = "size" if many and not sketch.chart.show_all else "median"
        arrange(sketch, x, y, "box-limit", how=how, ranked="ranked-boxes" in sketch.style)


def _zoom(sketch: Sketch, y: str, keys: list[str | None]) -> dict[str, Any]:
    """Where a few far values would flatten the boxes, the axis ends just past the whiskers."""
    values, names = sketch.frame[y], list(dict.fromkeys(filter(None, keys)))
    groups = values.groupby([sketch.frame[name] for name in names] or (lambda row: 0), observed=True)
    first, third = groups.quantile(0.25), groups.quantile(0.75)
    low = max((first - 1.5 * (third - first)).min(), values.min())
    high = min((third + 1.5 * (third - first)).max(), values.max())
    if sketch.chart.y_range or sketch.own_scales or axes.is_log(sketch, y) or not is_skewed(sketch, y, low, high):
        return {}
    margin = 0.08 * (high - low)
    return zoomed(sketch, y, low - margin, high + margin)


def _label_medians(sketch: Sketch, marks: Marks, x: str | None, y: str, letters: tuple[str, str]) -> None:
    medians = f"df.groupby({literal(x)}, observed=True)[{literal(y)}].median()" if x else f"[{column(y)}.median()]"
    median = Code("median")
    among = sketch.frame.groupby(x, observed=True)[y].median() if x else [sketch.frame[y].median()]
    spot = {
        letters[0]: Code("place"),
        letters[1]: axes.coordinate(sketch, y, median),
        "text": numbers.written(sketch, y, median, among),
    }
    look: dict[str, Any] = {"showarrow": False, "font": {"size": 11}}
    look |= {"yshift": 17} if marks.horizontal else {"bgcolor": "white"}
    marks.annotations = sketch.write([], "labels")
    sketch.write(Code(f"for place, median in enumerate({medians}):"))
    sketch.write(Call("labels.append", spot | look), depth=2)


def _sentence(facts: Facts) -> str | None:
    if not facts.measures:
        return None
    frame, y = facts.result.frame, facts.measures[0]
    groups = [group for group in facts.groups if group != y]
    if not groups:
        return spread_of(frame, y)
    medians = (
        frame.groupby([group.name for group in groups], dropna=False, observed=True)[y.name]
        .median()
        .dropna()
        .reset_index()
    )
    medians = medians.sort_values(y.name, ascending=False, kind="stable")
    y = evenly(y, medians[y.name])
    boxes = [
        f"{', '.join(say(group, key) for group, key in zip(groups, keys, strict=True))} ({say(y, median)})"
        for *keys, median in medians.itertuples(index=False, name=None)
    ]
    if len(boxes) == 1:
        return spread_of(frame, y)
    return f"The median {lower_first(y.title)} is highest for {boxes[0]} and lowest for {boxes[-1]}."


KIND = Kind("Box plot", compile_box, _sentence)
