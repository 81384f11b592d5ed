"""Run a script's `draw(df)` on the query's result: in this process if the compiler wrote it, else in the sandbox."""

from askplot.execution.drawing import Drawn, draw, from_sandbox

__all__ = ["Drawn", "draw", "from_sandbox"]
