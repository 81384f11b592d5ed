"""A trend line, for scatters and lines."""

from askplot.codegen.colors import series_color
from askplot.codegen.sketch import Sketch
from askplot.codegen.source import Call


def trend_line(sketch: Sketch, x: str, y: str, trace_type: str = "go.Scatter") -> Call:
    sketch.note("caution", "The dashed line is a straight least-squares fit.")
    color = series_color(sketch) if sketch.series else sketch.style["palette"]["accent"]
    return Call(
        trace_type,
        **{"**": Call("fitted_line", sketch.values(x), sketch.values(y))},
        name="Trend",
        mode="lines",
        line={"color": color, "dash": "dash", "width": 2},
        showlegend=False,
        hoverinfo="skip",
    )
