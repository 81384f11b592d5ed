"""The stages, in order."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from askplot import codegen, execution
from askplot.answer import Answer
from askplot.core.errors import AskplotError, ModelError, PlanError
from askplot.core.notes import Note
from askplot.core.plan import Plan, Reply
from askplot.core.result import Result
from askplot.llm import Model
from askplot.llm.model import successor
from askplot.pipeline import conversing
from askplot.pipeline.analysing import analysis_plan
from askplot.pipeline.checking import checked, result_of
from askplot.pipeline.finishing import finished, replied, stage
from askplot.pipeline.preloading import preloading
from askplot.pipeline.remembering import reuse_approved, with_recalled
from askplot.pipeline.tasks import task_for
from askplot.pipeline.values import Coded, Planned, Request, Retrieved
from askplot.retrieval import retrieve
from askplot.styling import Style

LONGEST_QUESTION = 2000
_WORDS_FIRST = ("value", "table", "headline")


@stage
def retrieve_tables(request: Request) -> Retrieved:
    """Open the data, and find the tables, columns and values that the question is about."""
    if not request.question.strip():
        raise AskplotError("The question is empty. Ask something about the data.")
    if len(request.question) > LONGEST_QUESTION:
        raise AskplotError(f"The question has {len(request.question):,} characters. The limit is {LONGEST_QUESTION:,}.")
    assert request.source is not None
    catalog = request.source.catalog()
    if len(catalog.primary_names) == 1:  # it will be read whatever the question says
        with preloading():
            catalog.table(*catalog.primary_names)
    return Retrieved(request, catalog, retrieve(request.question, catalog))


@stage
def plan(retrieved: Retrieved, style: Style, model: Model | None) -> Planned | Answer:
    """Get a plan whose query has run and passed its checks: an approved one, the model's or the embedded planner's."""
    catalog = retrieved.catalog
    outcome: Any = reuse_approved(retrieved) or conversing.about_the_conversation(retrieved.request, catalog)
    if isinstance(outcome, Request):
        request = outcome
        outcome = _by_a_planner(replace(retrieved, request=request), style, model)
        if isinstance(outcome, Plan):
            outcome = conversing.with_looks(outcome, request.looks, catalog)
        elif isinstance(outcome, Result) and request.looks and not outcome.plan.python_task:
            outcome = conversing.with_looks(outcome.submitted, request.looks, catalog)
    if isinstance(outcome, Reply):
        return replied(retrieved, outcome)
    return Planned(retrieved, style, model, result_of(outcome, catalog) if isinstance(outcome, Plan) else outcome)


def _by_a_planner(retrieved: Retrieved, style: Style, model: Model | None) -> Plan | Result | Reply:
    request, catalog = retrieved.request, retrieved.catalog
    if model is None:
        outcome = analysis_plan(request, catalog) or conversing.embedded_plan(request, catalog)
        return with_recalled(outcome, request, catalog, None)
    if model.plans_by != "tools":
        from askplot.pipeline.pairing import with_a_small_model

        outcome = with_a_small_model(retrieved, style, model)
        if isinstance(outcome, Plan) or outcome.status == "answer" or not model.stronger:
            return with_recalled(outcome, request, catalog, model)
        model = successor(model)
    from askplot.planners import kernel

    request.usage.planner, draft = "kernel", None
    with suppress(AskplotError):
        draft = analysis_plan(request, catalog)
    task = replace(task_for(retrieved, style, model), draft=draft if isinstance(draft, Plan) else None)
    return kernel.plan(task, model, request.usage)


@stage
def check_plan(retrieved: Retrieved, plan: Plan, style: Style) -> Planned | Answer:
    """Run and check a plan that is already made: one that was given, saved or edited."""
    try:
        result = checked(plan, retrieved.catalog)
    except PlanError as error:
        return replied(retrieved, Reply("error", f"The plan doesn't fit this data. {error}"))
    return Planned(retrieved, style, None, result)


@stage
def consult_model(planned: Planned) -> Planned | Answer:
    """The model's work after planning: Python for what a chart spec can't say, repaired in the sandbox, and a rank."""
    retrieved, result = planned.retrieved, planned.result
    if result.plan.python_task and not result.plan.python:
        from askplot.planners import kernel

        if planned.model is None:
            raise AskplotError("This plan needs Python that only a model can write. Name one with --model.")
        writer = planned.model if planned.model.plans_by == "tools" else successor(planned.model)
        task = task_for(retrieved, planned.style, writer)
        written = kernel.write_python(task, result, writer, retrieved.request.usage)
        if isinstance(written, Reply):
            return replied(planned, written)
        planned = replace(planned, result=written[0], output=written[1])
    return _ranked(planned)


@stage
def generate_code(planned: Planned) -> Coded | Answer:
    """Compile the plan to a script."""
    whole = consult_model(planned)
    if isinstance(whole, Answer):
        return whole
    retrieved = whole.retrieved
    script = codegen.generate(whole.result, retrieved.catalog.engine, whole.style, retrieved.request.colors)
    return Coded(whole, script, None if whole.output is None else execution.from_sandbox(whole.output, script))


@stage
def execute(coded: Coded, unconfined: bool = False) -> Answer:
    """Run the script's `draw` on the checked result, and put the answer together."""
    result, model = coded.planned.result, coded.planned.model
    unconfined = unconfined or (model is not None and model.allow_unconfined)
    drawn = coded.drawn or execution.draw(coded.script, result.frame, allow_unconfined=unconfined)
    text = drawn.text or codegen.summarise(result)
    is_chart = drawn.figure is not None and (result.plan.python or result.plan.chart.kind not in _WORDS_FIRST)
    followed = replace(result.submitted, python=result.plan.python)
    return finished(
        coded,
        (*result.notes, *coded.script.notes, *coded.planned.notes),
        coded.planned.rank,
        status="chart" if is_chart else "answer",
        text=text,
        reading=_reading(result),
        figure=drawn.figure,
        table=result.frame if drawn.table is None else drawn.table,
        code=coded.script.source,
        choices=list(result.choices),
        plan=followed.to_dict(),
        _plan=followed,
    )


def _reading(result: Result) -> str:
    """A model's SQL has no query to write one from, so the checks say what it computes."""
    computed = (note.text for note in result.notes if note.kind == "computed")
    return result.submitted.reading or next(computed, " ".join(result.submitted.steps))


def _ranked(planned: Planned) -> Planned:
    usage = planned.retrieved.request.usage
    if planned.model is None or not planned.model.rank or usage.planner != "kernel":
        return planned
    from askplot.planners import kernel

    text = (planned.output and planned.output.text) or codegen.summarise(planned.result)
    try:
        task = task_for(planned.retrieved, planned.style, planned.model)
        rank, why = kernel.rank(task, planned.result, text, planned.model, usage)
    except ModelError as error:  # the answer stands without its score
        return replace(planned, notes=(Note("rank", f"The answer was not ranked. {error}"),))
    note = Note("rank", f"The model ranked this answer {rank} of 10. {why}".strip())
    return replace(planned, rank=rank, notes=(note,))
