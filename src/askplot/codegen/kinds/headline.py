"""The first row's numbers, each over its change from the later rows, which `x` names."""

from askplot.codegen import text
from askplot.codegen.kinds import Kind
from askplot.codegen.kinds.value import ACROSS, MOST_NUMBERS, indicator
from askplot.codegen.sketch import Marks, Sketch
from askplot.codegen.source import Call, Code, column, literal
from askplot.core.errors import PlanError

MOST_ROWS = 3


def compile_headline(sketch: Sketch) -> Marks | None:
    x, measures = sketch.needs("x", "the column that names each period"), sketch.measures()
    if len(sketch.frame) > MOST_ROWS or len(measures) > MOST_NUMBERS:
        raise PlanError.about_schema(f"Headline values take up to {MOST_ROWS} rows and {MOST_NUMBERS} measures.")
    if sketch.frame[measures].iloc[0].isna().any() or any(map(sketch.has_infinity, measures)):
        return None
    sketch.series = sketch.facet = None
    theme, size = sketch.style["theme"], round(sketch.style["big-number"]["size"] * 0.65)
    traces = [indicator(sketch, name, place, len(measures), size) for place, name in enumerate(measures)]
    for trace, name in zip(traces, measures, strict=True):
        field = sketch.fields[name]
        points = {"fraction": 100, "percent": 1}.get(field.format)
        # The changes are part of the caption, so that they move with it when a page lays the numbers out anew.
        changes = Call("changes_since", column(name), column(x), points=points)
        heading = text.wrapped(field.title, 16, text.NARROW / min(len(measures), ACROSS) - 10, 1)
        trace.keywords["title"]["text"] = Code(f"{literal(f'<b>{heading}</b>')} + {changes}")
        trace.keywords["title"]["font"] = {"size": theme["size"], "color": theme["muted"]}
        down, row = -(-len(measures) // ACROSS), measures.index(name) // ACROSS
        trace.keywords["domain"]["y"][1] = round(1 - (row + 0.52) / down, 3)
    return Marks(traces[0], companions=traces[1:], height=(round(size * 1.3) + 100) * -(-len(measures) // ACROSS))


KIND = Kind("Headline values", compile_headline, lambda facts: None)
