"""The stages composed."""

from dataclasses import replace
from typing import Any

from askplot.answer import Answer
from askplot.catalog import Catalog
from askplot.core.errors import AskplotError, EmptyResultError
from askplot.core.plan import Plan
from askplot.core.usage import Usage
from askplot.llm import Model
from askplot.pipeline import stages
from askplot.pipeline.checking import has_analysis, result_of
from askplot.pipeline.finishing import failed
from askplot.pipeline.replaying import refit
from askplot.pipeline.sources import Source
from askplot.pipeline.values import Planned, Request, Retrieved
from askplot.query import recompiled
from askplot.styling import Style


def run(request: Request, style: Style, model: Model | None) -> Answer:
    retrieved = stages.retrieve_tables(request)
    planned = stages.plan(retrieved, style, model)
    return stages.execute(stages.generate_code(planned))


def answer_plan(plan: Plan, catalog: Catalog, style: Style, question: str = "") -> Answer:
    """Check and draw a plan that is already made. No model is called."""
    return stages.execute(stages.generate_code(stages.check_plan(Retrieved(Request(question), catalog), plan, style)))


def run_given(stored: Any, request: Request, style: Style) -> tuple[Request, Answer]:
    """The same for a plan as plain JSON, as a turn of a conversation. Its question is its reading."""
    try:
        assert request.source is not None
        plan, catalog = Plan.from_dict(stored), request.source.catalog()
        result = result_of(plan, catalog) if has_analysis(plan) else None
        plan = replace(result.submitted if result else recompiled(plan, catalog), follows_up=False)
    except EmptyResultError as error:
        return request, failed(request, error)
    except Exception as error:
        return request, failed(request, AskplotError(str(error)) if isinstance(error, AskplotError) else error)
    request = replace(request, question=plan.reading or plan.chart.title, usage=Usage(planner="memory"))
    retrieved = Retrieved(request, catalog)
    planned = (
        Planned(retrieved, style, None, replace(result, submitted=plan))
        if result
        else stages.check_plan(retrieved, plan, style)
    )
    return request, stages.execute(stages.generate_code(planned))


def replay(plan: Plan, source: Source, style: Style, question: str, unconfined: bool = False) -> Answer:
    """The same for a saved plan, on data that may have changed."""
    retrieved = Retrieved(Request(question, source, usage=Usage(planner="memory")), source.catalog())
    planned = stages.check_plan(retrieved, refit(plan, retrieved.catalog), style)
    return stages.execute(stages.generate_code(planned), unconfined)
