"""One small compiler for each kind of chart. Each prepares the frame and describes its marks."""

from collections.abc import Callable

from askplot.codegen.kinds import bar, histogram, line, pie, scatter, value
from askplot.codegen.sketch import Marks, Sketch

# A compiler returns None where the answer is better left as a table.
COMPILERS: dict[str, Callable[[Sketch], Marks | None]] = {
    "bar": bar.compile_bar,
    "line": line.compile_line,
    "area": line.compile_line,
    "scatter": scatter.compile_scatter,
    "histogram": histogram.compile_histogram,
    "pie": pie.compile_pie,
    "value": value.compile_value,
    "table": lambda sketch: None,
}
