"""A waterfall. The first and last rows are levels, and each row between is a step from one to the other."""

from askplot.codegen import axes, numbers, snippets
from askplot.codegen.colors import main_color
from askplot.codegen.kinds import Kind
from askplot.codegen.sketch import Marks, Sketch
from askplot.codegen.source import Call, Code, column
from askplot.core.errors import PlanError

MOST_STEPS = 12


def compile_waterfall(sketch: Sketch) -> Marks:
    x, y = sketch.needs("x", "the column that names each step"), sketch.measure()
    sketch.series = sketch.facet = None
    sketch.drop_missing(y)
    values = sketch.frame[y].astype(float)
    if len(values) < 3 or abs(values.iloc[:-1].sum() - values.iloc[-1]) > 1e-6 * values.abs().sum():
        raise PlanError.about_schema("A waterfall needs a first row, steps, and a last row that they add up to.")
    if len(values) > MOST_STEPS + 3 and not sketch.chart.show_all:
        sketch.apply(snippets.largest_steps, x, y, MOST_STEPS)
    sketch.apply(snippets.distinct, [x])
    sketch.convert(x, snippets.categories)
    count, style = len(sketch.frame), sketch.style
    sketch.write(numbers.all_written(sketch, y), "labels")
    sketch.write(
        Code(f'["+" * (value > 0) + words for value, words in zip({column(y)}, labels)][1:-1]'), "labels[1:-1]"
    )
    trace = Call(
        "go.Waterfall",
        y=sketch.values(x),
        x=sketch.values(y),
        orientation="h",
        measure=Code('["absolute", *["relative"] * (len(df) - 2), "total"]'),
        text=Code("labels") if sketch.has_value_labels(True) else None,
        hovertext=Code("labels"),
        **{"textposition": "outside", "cliponaxis": False},
        increasing={"marker": {"color": main_color(sketch)}},
        decreasing={"marker": {"color": style["palette"]["accent"]}},
        totals={"marker": {"color": style["theme"]["muted"]}},
        connector={"line": {"color": style["theme"]["muted"], "width": 1}},
        hovertemplate="%{y}: %{hovertext}<extra></extra>",
    )
    labels, row = axes.label_axis(sketch, x)
    sketch.write(Code(f"{column(y)}.iloc[:-1].cumsum()"), "levels")
    sketch.write(Code("min(levels.min(), 0), max(levels.max(), 0)"), "low, high")
    scale = axes.scale_axis(sketch, y) | {
        "range": [Code("low - 0.2 * (high - low) * (low < 0)"), Code("high + 0.05 * (high - low)")]
    }
    marks = Marks(trace, scale, labels | {"autorange": "reversed"}, horizontal=True, right=56)
    marks.height = min(count * max(row, 30), axes.TALLEST)
    return marks


KIND = Kind("Waterfall", compile_waterfall, lambda facts: None)
