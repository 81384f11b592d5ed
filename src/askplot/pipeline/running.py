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
from askplot.pipeline.values import Planned, Request, Retrieved
from askplot.styling import Style


def run(request: Request, style: Style, model: Model | None) -> Answer:
    retrieved = stages.retrieve_tables(request)
    planned = stages.plan(retrieved, style, model)
    return stages.execute(stages.generate_code(planned))


def answer_plan(plan: Plan, catalog: Catalog, style: Style, question: str = "", unconfined: bool = False) -> Answer:
    """Check and draw a plan that is already made. No model is called."""
    request = Request(question, usage=Usage(planner="memory"))
    return stages.execute(stages.generate_code(_checked(Retrieved(request, catalog), plan, style)), unconfined)


def replay(plan: Plan, catalog: Catalog, style: Style, question: str, unconfined: bool) -> Answer:
    return answer_plan(refit(plan, catalog), catalog, style, question, unconfined)


@stage
def _checked(retrieved: Retrieved, plan: Plan, style: Style) -> Planned | Answer:
    try:
        result = run_plan(plan, retrieved.catalog)
    except PlanError as error:
        return replied(retrieved, Reply("error", f"The plan doesn't fit this data. {error}"))
    return Planned(retrieved, style, None, result)
