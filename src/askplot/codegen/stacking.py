"""Whether series are piled on each other, for bars and areas."""

from askplot.codegen import snippets
from askplot.codegen.sketch import Sketch
from askplot.codegen.words import lower_first
from askplot.core.errors import PlanError


def stack(sketch: Sketch, x: str, y: str) -> bool:
    """Whether to stack. For a 100% chart, the values become shares here."""
    field, asked = sketch.fields[y], sketch.chart.stack
    if not sketch.series or asked == "group":
        return False
    keys = [x, *filter(None, [sketch.facet])]
    adds_up = field.additive or _are_shares(sketch, keys, y)
    if asked is None:
        return len(sketch.chart.y) == 1 and (adds_up or "stack-sums" not in sketch.style)
    if not adds_up:
        sketch.note("caution", f"{field.title} is stacked as asked, but it may not add up: compare the parts only.")
    if asked == "percent":
        if sketch.frame[y].min() < 0:
            raise PlanError.about_schema("Negative values have no share of a total. Stack or group them instead.")
        sketch.apply(snippets.as_shares, keys, y)
        title = field.title if field.format in ("fraction", "percent") else f"Share of {lower_first(field.title)}"
        sketch.redescribe(y, title=title, format="percent", unit="", additive=False)
    return True


def _are_shares(sketch: Sketch, keys: list[str], y: str) -> bool:
    whole = {"fraction": 1, "percent": 100}.get(sketch.fields[y].format)
    if whole is None:
        return False
    return bool(sketch.frame.groupby(keys, observed=True)[y].sum().between(0.995 * whole, 1.005 * whole).all())
