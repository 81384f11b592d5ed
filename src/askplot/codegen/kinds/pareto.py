"""A Pareto chart: bars for the first of `y`, in the rows' order, and a line for the second, their cumulative share."""

from askplot.codegen import axes, snippets, text
from askplot.codegen.colors import main_color
from askplot.codegen.kinds import Kind
from askplot.codegen.sketch import Marks, Sketch
from askplot.codegen.source import Call, Code, column
from askplot.core.errors import PlanError


def compile_pareto(sketch: Sketch) -> Marks:
    x, measures = sketch.needs("x", "the column that names each bar"), sketch.measures()
    if len(measures) != 2 or sketch.fields[measures[1]].format != "fraction":
        raise PlanError.about_schema("A Pareto chart needs an amount and its cumulative share, a fraction, in `y`.")
    y, share = measures
    sketch.series = sketch.facet = None
    sketch.drop_missing(y, share)
    sketch.apply(snippets.distinct, [x])
    sketch.convert(x, snippets.categories)
    accent = sketch.style["palette"]["accent"]
    bars = Call(
        "go.Bar",
        x=sketch.values(x),
        y=sketch.values(y),
        marker={"color": main_color(sketch)},
        hovertemplate=axes.hover_template(sketch, "%{x}", f"{text.escape(sketch.fields[y].title)}: %{{y}}"),
    )
    line = Call(
        "go.Scatter",
        x=sketch.values(x),
        y=Code(f"{column(share)}.to_numpy()"),
        **{"yaxis": "y2", "mode": "lines+markers", "line": {"color": accent, "width": 2}, "cliponaxis": False},
        hovertemplate="%{x}: %{y:.1%} so far<extra></extra>",
    )
    # Both axes end at the whole, so that the line starts at the top of the first bar.
    sketch.write(Code(f"{column(y)}.sum()"), "total")
    sketch.write(Code(f"min({column(y)}.min() / total, 0), 1.03 * {column(share)}.max()"), "low, high")
    xaxis, below = axes.lying_axis(sketch, x, taken=110)
    yaxis = axes.scale_axis(sketch, y) | {"range": [Code("low * total"), Code("high * total")], "showgrid": False}
    marks = Marks(bars, xaxis, yaxis, companions=[line], below=below, right=56)
    marks.layout["showlegend"] = False
    marks.layout["yaxis2"] = {"overlaying": "y", "side": "right", "range": [Code("low"), Code("high")]}
    marks.layout["yaxis2"] |= {
        "tickformat": ".0%",
        "dtick": 0.2,
        "tickmode": "linear",
        "tickfont": {"color": accent},
        "showgrid": True,
        "layer": "below traces",
    }
    sketch.captions.append("The line is the cumulative share, on the right-hand scale.")
    return marks


KIND = Kind("Pareto chart", compile_pareto, lambda facts: None)
