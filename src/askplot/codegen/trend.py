"""A trend line, for scatters and lines."""

from askplot.codegen.axes import is_log
from askplot.codegen.colors import series_color
from askplot.codegen.sketch import Sketch
from askplot.codegen.source import Call


def trend_line(sketch: Sketch, x: str, y: str, trace_type: str = "go.Scatter") -> Call:
    sketch.captions.append("Dashed: the linear trend, by least squares.")
    curved = is_log(sketch, x) or is_log(sketch, y)
    color = series_color(sketch) if sketch.series else sketch.style["theme"]["text"]
    return Call(
        trace_type,
        **{"**": Call("fitted_line", sketch.values(x), sketch.values(y), points=100 if curved else None)},
        name="Trend",
        mode="lines",
        line={"color": color, "dash": "dash", "width": 2},
        showlegend=False,
        hoverinfo="skip",
    )
