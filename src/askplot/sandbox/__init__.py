"""Runs Python that a model wrote in another process, which can read the libraries and reach nothing else."""

from askplot.sandbox.libraries import available_libraries
from askplot.sandbox.processes import Limits, unavailable_reason
from askplot.sandbox.runs import Output, require_confinement, run_draw, run_script

__all__ = [
    "Limits",
    "Output",
    "available_libraries",
    "require_confinement",
    "run_draw",
    "run_script",
    "unavailable_reason",
]
