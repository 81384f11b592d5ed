"""Areas: lines that are filled down to zero, and stacked where they add up."""

from askplot.codegen.kinds import Kind
from askplot.codegen.kinds.line import compile_line

KIND = Kind("Area chart", compile_line)
