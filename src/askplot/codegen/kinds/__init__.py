"""One small compiler for each kind of chart. Each prepares the frame and describes its marks."""

from collections.abc import Callable

from askplot.codegen.kinds import bar, box, heatmap, histogram, line, maps, pie, sankey, scatter, treemap, value
from askplot.codegen.sketch import Marks, Sketch

# A compiler returns None where the answer is better left as a table.
COMPILERS: dict[str, Callable[[Sketch], Marks | None]] = {
    "bar": bar.compile_bar,
    "line": line.compile_line,
    "area": line.compile_line,
    "scatter": scatter.compile_scatter,
    "histogram": histogram.compile_histogram,
    "box": box.compile_box,
    "pie": pie.compile_pie,
    "heatmap": heatmap.compile_heatmap,
    "treemap": treemap.compile_treemap,
    "sankey": sankey.compile_sankey,
    "map": maps.compile_map,
    "value": value.compile_value,
    "table": lambda sketch: None,
}
