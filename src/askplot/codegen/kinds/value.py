"""One number, or a few from the same row."""

from typing import Any

from askplot.codegen import text
from askplot.codegen.fields import PERIOD_CODES
from askplot.codegen.kinds import Kind
from askplot.codegen.kinds.bar import compile_bar
from askplot.codegen.rankings import of_ranking
from askplot.codegen.sketch import Marks, Sketch
from askplot.codegen.source import Call, Code, column, literal
from askplot.codegen.words import Facts

MOST_NUMBERS = 8


def compile_value(sketch: Sketch) -> Marks | None:
    chart, frame = sketch.chart, sketch.frame
    numbers = [name for name in dict.fromkeys(chart.y) if sketch.fields[name].type == "number"]
    if not numbers or len(numbers) < len(set(chart.y)) or len(numbers) > MOST_NUMBERS or frame.empty:
        return None
    if len(frame) > 1:  # ties, for instance
        return compile_bar(sketch) if chart.x else None
    if any(frame[name].hasnans or sketch.has_infinity(name) for name in numbers):
        return None
    sketch.series = sketch.facet = None
    size = sketch.style["big-number"]["size"]
    row_height = round(size * 1.3) + 70
    traces = [_indicator(sketch, name, place, len(numbers), size) for place, name in enumerate(numbers)]
    return Marks(traces[0], companions=traces[1:], height=row_height * len(numbers))


def _indicator(sketch: Sketch, name: str, place: int, count: int, size: int) -> Call:
    field, theme, x = sketch.fields[name], sketch.style["theme"], sketch.chart.x
    caption: Any = text.wrapped(
        field.title if field.prefix or field.format != "number" else field.axis_title, 16, most_lines=1
    )
    if x and x != name and place == 0:
        who = f"{column(x)}.iloc[0]"
        period = PERIOD_CODES.get(sketch.fields[x].time or "")
        who = f"pd.Period({who}, {literal(period)})" if period and sketch.fields[x].type == "date" else who
        caption = Code(f'"<b>" + wrap(label({who}), 36, lines=1) + {literal(f"</b><br>{caption}")}')
    number = {
        "valueformat": _value_format(sketch, name),
        "prefix": field.prefix or None,
        "suffix": "%" if field.format == "percent" else None,
        "font": {"size": size, "color": sketch.style["palette"]["colors"][0], "weight": "bold", "textcase": "upper"},
    }
    return Call(
        "go.Indicator",
        value=Code(f"float({column(name)}.iloc[0])"),
        number=number,
        title={"text": caption, "font": {"size": theme["size"] + 2, "color": theme["muted"]}},
        domain={"y": [round(1 - (place + 1) / count, 3), round(1 - (place + 0.3) / count, 3)]},
    )


def _value_format(sketch: Sketch, name: str) -> str | None:
    field, size = sketch.fields[name], abs(sketch.frame[name].iloc[0])
    if field.format in ("plain", "fraction"):
        return ".2~f" if field.format == "plain" else ",.3~p"
    if size < 1000 or "short-numbers" not in sketch.style:
        return ".3~g" if size < 1 else ",.2~f"
    return ".3~s" if size < 999_500_000 else None  # d3 writes billions as G; Plotly's own format has B


def _sentence(facts: Facts) -> str | None:
    return of_ranking(facts) if len(facts.result.frame.columns) <= 1 + len(facts.measures) else None


KIND = Kind("The value", compile_value, _sentence)
