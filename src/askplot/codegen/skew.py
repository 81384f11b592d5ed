"""An axis that leaves out a few far values, so that the many can be seen. The figure's data keeps them all."""

from typing import Any

from askplot.codegen.sketch import Sketch
from askplot.codegen.words import say

FEWEST_VALUES = 50


def is_skewed(sketch: Sketch, name: str, low: float, high: float) -> bool:
    """Whether the bulk of the values, from `low` to `high`, would get only a sliver of the axis."""
    values = sketch.frame[name]
    if "zoom-on-bulk" not in sketch.style or sketch.chart.show_all or len(values) < FEWEST_VALUES:
        return False
    return bool(0 < (high - low) * sketch.style["zoom-on-bulk"]["times"] < values.max() - values.min())


def zoomed(sketch: Sketch, name: str, low: float, high: float) -> dict[str, Any]:
    field, values = sketch.fields[name], sketch.frame[name]
    beyond = int(((values < low) | (values > high)).sum())
    ends = [f"down to {say(field, values.min())}"] * bool(values.min() < low)
    ends += [f"up to {say(field, values.max())}"] * bool(values.max() > high)
    lie = "lies" if beyond == 1 else "lie"
    sketch.note("truncated", f"{beyond:,} of {len(values):,} values {lie} beyond the axis, {' and '.join(ends)}.")
    return {"range": [float(f"{low:.12g}"), float(f"{high:.12g}")]}
