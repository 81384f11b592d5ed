"""Values along time, with a band around what was expected. `y` names the values, the expected, low and high."""

from askplot.codegen import axes, text
from askplot.codegen.colors import main_color
from askplot.codegen.kinds import Kind
from askplot.codegen.sketch import Marks, Sketch
from askplot.codegen.source import Call, Code, column, literal
from askplot.core.errors import PlanError


def compile_band(sketch: Sketch) -> Marks:
    x, measures = sketch.needs("x", "the column of dates"), sketch.measures()
    if len(measures) != 4 or sketch.fields[x].type == "text":
        raise PlanError.about_schema("A band chart needs dates in `x`, and values, the expected, low and high in `y`.")
    value, expected, low, high = measures
    sketch.series = sketch.facet = None
    color, accent, frame = main_color(sketch), sketch.style["palette"]["accent"], sketch.frame
    sketch.write(Code(f"df.dropna(subset={literal([low, high])})"), "band")
    sketch.write(Code(f"df[({column(value)} < {column(low)}) | ({column(value)} > {column(high)})]"), "outside")

    def trace(rows: str, name: str, **looks: object) -> Call:
        hover = axes.hover_template(sketch, "%{x}", f"{text.escape(sketch.fields[name].title)}: %{{y}}")
        return Call(
            "go.Scatter",
            x=Code(f"{column(x, rows)}.to_numpy()"),
            y=Code(f"{column(name, rows)}.to_numpy()"),
            hovertemplate=hover,
            **looks,
        )

    is_ahead, edge = not (frame[value].notna() & frame[expected].notna()).any(), {"mode": "lines", "line": {"width": 0}}
    first = trace("band", low, **edge)
    others = [trace("band", high, **edge, fill="tonexty", fillcolor=Call("faded", color))]
    if is_ahead:
        bars = {"array": Code(f"{column(high, 'band')} - {column(expected, 'band')}"), "color": color}
        lone = {"error_y": bars | {"arrayminus": Code(f"{column(expected, 'band')} - {column(low, 'band')}")}}
        others.append(
            trace(
                "band",
                expected,
                mode="lines+markers",
                line={"color": color, "dash": "dot"},
                marker={"size": 5},
                **(lone if frame[expected].count() == 1 else {}),
            )
        )
    others.append(trace("df", value, mode="lines", line={"color": color, "width": 2.5 if len(frame) < 200 else 1.2}))
    if not is_ahead:
        others.append(trace("outside", value, mode="markers", marker={"color": accent, "size": 9}))
    sketch.captions.append(
        "Dotted: the forecast. Shaded: its interval." if is_ahead else "Shaded: the usual range. Dots lie outside it."
    )
    xaxis = axes.scale_axis(sketch, x) | {"showgrid": False, "ticks": "outside"}
    return Marks(first, xaxis, axes.scale_axis(sketch, value), {"showlegend": False}, companions=others, below=5)


KIND = Kind("Line chart with a band", compile_band, lambda facts: None)
