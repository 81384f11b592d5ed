"""The stages composed."""

from askplot.answer import Answer
from askplot.catalog import Catalog
from askplot.checks import run_plan
from askplot.core.errors import PlanError
from askplot.core.plan import Plan, Reply
from askplot.core.usage import Usage
from askplot.llm import Model
from askplot.pipeline import stages
from askplot.pipeline.finishing import replied, stage
from askplot.pipeline.replaying import refit
from askplot.pipeline.sources import Source
from askplot.pipeline.values import Planned, Request, Retrieved
from askplot.styling import Style


def run(request: Request, style: Style, model: Model | None) -> Answer:
    retrieved = stages.retrieve_tables(request)
    planned = stages.plan(retrieved, style, model)
    return stages.execute(stages.generate_code(planned))


def answer_plan(plan: Plan, catalog: Catalog, style: Style, question: str = "") -> Answer:
    """Check and draw a plan that is already made. No model is called."""
    return stages.execute(stages.generate_code(_checked(Retrieved(Request(question), catalog), plan, style)))


def replay(plan: Plan, source: Source, style: Style, question: str, unconfined: bool = False) -> Answer:
    """The same for a saved plan, on data that may have changed."""
    retrieved = Retrieved(Request(question, source, usage=Usage(planner="memory")), source.catalog())
    planned = _checked(retrieved, refit(plan, retrieved.catalog), style)
    return stages.execute(stages.generate_code(planned), unconfined)


@stage
def _checked(retrieved: Retrieved, plan: Plan, style: Style) -> Planned | Answer:
    try:
        result = run_plan(plan, retrieved.catalog)
    except PlanError as error:
        return replied(retrieved, Reply("error", f"The plan doesn't fit this data. {error}"))
    return Planned(retrieved, style, None, result)
