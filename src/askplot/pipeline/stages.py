"""The stages, in order."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from askplot import codegen, execution, memory
from askplot.answer import Answer
from askplot.checks import run_plan
from askplot.core.errors import AskplotError, ModelError
from askplot.core.notes import Note
from askplot.core.plan import Reply, Turn
from askplot.llm import Model
from askplot.pipeline.finishing import finished, replied, stage
from askplot.pipeline.remembering import reuse_approved
from askplot.pipeline.values import Coded, Planned, Request, Retrieved
from askplot.planners import embedded
from askplot.retrieval import retrieve
from askplot.styling import Style

LONGEST_QUESTION = 2000


@stage
def retrieve_tables(request: Request) -> Retrieved:
    """Open the data, and find the tables, columns and values that the question is about."""
    if not request.question.strip():
        raise AskplotError("The question is empty. Ask something about the data.")
    if len(request.question) > LONGEST_QUESTION:
        raise AskplotError(f"The question has {len(request.question):,} characters. The limit is {LONGEST_QUESTION:,}.")
    assert request.source is not None
    catalog = request.source.catalog()
    return Retrieved(request, catalog, retrieve(request.question, catalog))


@stage
def plan(retrieved: Retrieved, style: Style, model: Model | None) -> Planned | Answer:
    """Get a plan whose query has run and passed its checks: an approved one, the model's or the embedded planner's."""
    request, catalog = retrieved.request, retrieved.catalog
    outcome: Any = reuse_approved(retrieved)
    if outcome is None and model is not None:
        from askplot.planners import kernel

        request.usage.planner = "kernel"
        outcome = kernel.plan(_task(retrieved, style), model, request.usage)
    elif outcome is None:
        decision = embedded.plan(request.question, catalog, request.turns, request.rejected)
        outcome = decision if isinstance(decision, Reply) else run_plan(decision, catalog)
    return replied(retrieved, outcome) if isinstance(outcome, Reply) else Planned(retrieved, style, model, outcome)


@stage
def generate_code(planned: Planned) -> Coded | Answer:
    """Compile the plan to a script. What a chart spec can't say, the model writes, and repairs in the sandbox."""
    retrieved, result, output = planned.retrieved, planned.result, None
    if result.plan.python_task and not result.plan.python:
        from askplot.planners import kernel

        if planned.model is None:
            raise AskplotError("This plan needs Python that only a model can write. Name one with --model.")
        written = kernel.write_python(_task(retrieved, planned.style), result, planned.model, retrieved.request.usage)
        if isinstance(written, Reply):
            return replied(planned, written)
        result, output = written
    script = codegen.generate(result, retrieved.catalog.engine, planned.style, retrieved.request.colors)
    drawn = None if output is None else execution.from_sandbox(output, script)
    return Coded(replace(planned, result=result), script, drawn)


@stage
def execute(coded: Coded, unconfined: bool = False) -> Answer:
    """Run the script's `draw` on the checked result, and put the answer together."""
    result, model = coded.planned.result, coded.planned.model
    unconfined = unconfined or (model is not None and model.allow_unconfined)
    drawn = coded.drawn or execution.draw(coded.script, result.frame, allow_unconfined=unconfined)
    text = drawn.text or codegen.summarise(result)
    rank, rank_notes = _rank(coded.planned, text)
    is_chart = drawn.figure is not None and (result.plan.python or result.plan.chart.kind not in ("value", "table"))
    return finished(
        coded,
        (*result.notes, *coded.script.notes, *rank_notes),
        rank,
        status="chart" if is_chart else "answer",
        text=text,
        figure=drawn.figure,
        table=result.frame if drawn.table is None else drawn.table,
        code=coded.script.source,
        plan=replace(result.submitted, python=result.plan.python).to_dict(),
    )


def _task(retrieved: Retrieved, style: Style) -> Any:
    from askplot.planners.kernel import Task

    request, catalog = retrieved.request, retrieved.catalog
    examples: tuple[Turn, ...] = ()
    if request.history is not None:
        with suppress(AskplotError):  # a broken history is reported when the answer is recorded
            examples = memory.similar_examples(request.history, request.question, catalog.schema_key)
    return Task(request.question, catalog, retrieved.hints, style, request.turns, examples, request.rejected)


def _rank(planned: Planned, text: str) -> tuple[int | None, tuple[Note, ...]]:
    usage = planned.retrieved.request.usage
    if planned.model is None or not planned.model.rank or usage.planner != "kernel":
        return None, ()
    from askplot.planners import kernel

    try:
        rank, why = kernel.rank(_task(planned.retrieved, planned.style), planned.result, text, planned.model, usage)
    except ModelError as error:  # the answer stands without its score
        return None, (Note("rank", f"The answer was not ranked. {error}"),)
    return rank, (Note("rank", f"The model ranked this answer {rank} of 10. {why}".strip()),)
