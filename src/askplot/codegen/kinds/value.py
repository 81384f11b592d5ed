"""One number, or a few from the same row."""

import math
from typing import Any

from askplot.codegen import snippets, text
from askplot.codegen.colors import main_color
from askplot.codegen.fields import PERIOD_CODES
from askplot.codegen.kinds import Kind
from askplot.codegen.kinds.bar import compile_bar
from askplot.codegen.numbers import asked_decimals, is_compact
from askplot.codegen.rankings import of_ranking
from askplot.codegen.sketch import Marks, Sketch
from askplot.codegen.source import Call, Code, column, literal
from askplot.codegen.words import Facts

MOST_NUMBERS = 8
ACROSS = 2  # on a phone; a page or an image that has room lays more side by side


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
    size = round(sketch.style["big-number"]["size"] * (0.65 if numbers[1:] else 1))
    row_height = round(size * 1.3) + 70
    traces = [indicator(sketch, name, place, len(numbers), size) for place, name in enumerate(numbers)]
    return Marks(traces[0], companions=traces[1:], height=row_height * math.ceil(len(numbers) / ACROSS))


def indicator(sketch: Sketch, name: str, place: int, count: int, size: int) -> Call:
    field, theme, x = sketch.fields[name], sketch.style["theme"], sketch.chart.x
    caption: Any = text.wrapped(
        field.title if field.prefix or field.format != "number" else field.axis_title,
        16,
        text.NARROW / min(count, ACROSS) - 10,
        min(count, 2),
    )
    if x and x != name and (place == 0 or count > 1):
        who = f"{column(x)}.iloc[0]"
        period = PERIOD_CODES.get(sketch.fields[x].time or "")
        who = f"pd.Period({who}, {literal(period)})" if period and sketch.fields[x].type == "date" else who
        caption = Code(
            f'"<b>" + wrap(label({who}), {36 // min(count, ACROSS)}, lines=1) + {literal(f"</b><br>{caption}")}'
        )
    number: dict[str, Any] = {
        "valueformat": _value_format(sketch, name),
        "prefix": text.escape(field.prefix) or None,
        "suffix": None if field.format == "fraction" else text.escape(field.suffix) or None,
        "font": {"size": size, "color": main_color(sketch), "weight": "bold"},
    }
    if not field.numbers.suffix:
        number["font"]["textcase"] = "upper"  # Plotly's k becomes K
    across, down, (row, cell) = min(count, ACROSS), math.ceil(count / ACROSS), divmod(place, ACROSS)
    top = row + (0.4 if count > 1 else 0.3)
    return Call(
        "go.Indicator",
        value=_value(sketch, name),
        number=number,
        title={"text": caption, "font": {"size": theme["size"] + 2, "color": theme["muted"]}},
        domain={
            "x": [cell / across, (cell + 1) / across],
            "y": [round(1 - (row + 1) / down, 3), round(1 - top / down, 3)],
        },
    )


def _value(sketch: Sketch, name: str) -> Code:
    """Plotly would write 2.675 as 2.67, since the float is a little less, where the sentence says 2.68."""
    value, asked = float(sketch.frame[name].iloc[0]), asked_decimals(sketch, name)
    places = range(2, 6) if asked is None else [asked]
    is_half = any(snippets.rounded(value, decimals) != round(value, decimals) for decimals in places)
    return Code(f"float({column(name)}.iloc[0])" + " * (1 + 1e-14)" * is_half)


def _value_format(sketch: Sketch, name: str) -> str | None:
    field, size = sketch.fields[name], abs(sketch.frame[name].iloc[0])
    is_short = size >= 1000 and is_compact(sketch, name)
    if (decimals := asked_decimals(sketch, name)) is not None:
        if is_short and field.numbers.compact and size < 999_500_000:
            return f".{int(math.log10(size)) % 3 + 1 + decimals}s"
        return f",.{decimals}{'%' if field.format == 'fraction' else 'f'}"
    if field.format in ("plain", "fraction"):
        return ".2~f" if field.format == "plain" else ",.3~p"
    if not is_short:
        return ".3~g" if size < 1 else ",.2~f"
    return ".3~s" if size < 999_500_000 else None  # d3 writes billions as G; Plotly's own format has B


def _sentence(facts: Facts) -> str | None:
    return of_ranking(facts) if len(facts.result.frame.columns) <= 1 + len(facts.measures) else None


KIND = Kind("The value", compile_value, _sentence)
