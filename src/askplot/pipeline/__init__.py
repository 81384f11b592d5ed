"""retrieve -> plan -> generate code -> execute. The library, the CLI and the flow's nodes all call these stages.

A stage never raises. One that can't go on returns the finished `Answer`, and the later stages pass it along.
"""

from askplot.pipeline.conversing import alternatives
from askplot.pipeline.running import answer_plan, replay, run, run_given
from askplot.pipeline.sources import Source
from askplot.pipeline.stages import check_plan, consult_model, execute, generate_code, plan, retrieve_tables
from askplot.pipeline.values import MAX_TURNS, Coded, Planned, Request, Retrieved

__all__ = [
    "MAX_TURNS",
    "Coded",
    "Planned",
    "Request",
    "Retrieved",
    "Source",
    "alternatives",
    "answer_plan",
    "check_plan",
    "consult_model",
    "execute",
    "generate_code",
    "plan",
    "replay",
    "retrieve_tables",
    "run",
    "run_given",
]
