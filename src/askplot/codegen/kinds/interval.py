"""A dot for each estimate, on a line from its low end to its high end. `y` names those three."""

from askplot.codegen import axes, numbers, snippets
from askplot.codegen.colors import main_color
from askplot.codegen.kinds import Kind
from askplot.codegen.sketch import Marks, Sketch
from askplot.codegen.source import Call, Code, column
from askplot.core.errors import PlanError


def compile_interval(sketch: Sketch) -> Marks:
    x, measures = sketch.needs("x", "the column that names each estimate"), sketch.measures()
    if len(measures) != 3:
        raise PlanError.about_schema("An interval chart needs an estimate, its low end and its high end in `y`.")
    value, low, high = map(column, measures)
    sketch.series = sketch.facet = None
    sketch.drop_missing(measures[0])
    sketch.apply(snippets.distinct, [x])
    sketch.convert(x, snippets.categories)
    color = main_color(sketch)
    trace = Call(
        "go.Scatter",
        y=sketch.values(x),
        x=value,
        mode="markers+text" if sketch.has_value_labels(True) else "markers",
        marker={"color": color, "size": 10},
        error_x={
            "array": Code(f"({high} - {value}).to_numpy()"),
            "arrayminus": Code(f"({value} - {low}).to_numpy()"),
            "color": color,
        },
        text=numbers.all_written(sketch, measures[0]),
        **{"textposition": "top center", "cliponaxis": False},
        hovertemplate="%{y}: %{text}<extra></extra>",
    )
    labels, row = axes.label_axis(sketch, x)
    count = len(sketch.frame)
    labels |= {"autorange": False, "range": [count - 0.5, -0.6], "visible": count > 1}
    marks = Marks(trace, axes.scale_axis(sketch, measures[0]), labels, horizontal=True)
    marks.height = min(max(count * max(row, 52 if count <= 8 else 36), 100), axes.TALLEST)
    return marks


KIND = Kind("Estimates with their intervals", compile_interval, lambda facts: None)
