"""What the user approved: reused for the same question, and recalled for a like one."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from askplot import memory
from askplot.catalog import Catalog
from askplot.core.errors import AskplotError, ModelError
from askplot.core.notes import Note
from askplot.core.plan import Plan, Reply, Turn
from askplot.core.result import Result
from askplot.llm import Model, embeddings
from askplot.pipeline.checking import checked
from askplot.pipeline.conversing import embedded_plan
from askplot.pipeline.values import Request, Retrieved


def reuse_approved(retrieved: Retrieved) -> Result | None:
    """The approved plan's result on the current data. None if there is no such plan, or it no longer runs."""
    if retrieved.request.history is None or retrieved.request.rejected:
        return None
    try:
        record = _approved(retrieved, retrieved.request.history)
        if record is None or record.plan is None:
            return None
        result = checked(record.plan, retrieved.catalog)
    except AskplotError:
        return None
    retrieved.request.usage.planner = "memory"
    note = Note(
        "memory", f"Reused the plan of approved answer {record.id} ({record.created[:10]}) on the current data."
    )
    return replace(result, notes=(*result.notes, note))


def examples_for(request: Request, catalog: Catalog, model: Model) -> tuple[Turn, ...]:
    """Approved answers to like questions, for a model's prompt."""
    if request.history is None:
        return ()
    with _unless_the_history_is_broken():
        embedder = _embedder(request, model)
        return memory.similar_examples(request.history, request.question, catalog.schema_key, embedder)
    return ()


def with_recalled(outcome: Plan | Reply, request: Request, catalog: Catalog, model: Model | None) -> Plan | Reply:
    """Where the planner is unsure, an approved question of like meaning is the first choice. It is never the answer."""
    is_unsure = isinstance(outcome, Reply) and outcome.status in ("clarify", "declined") and not request.rejected
    if not (isinstance(outcome, Reply) and is_unsure and request.history and (embedder := _embedder(request, model))):
        return outcome
    with _unless_the_history_is_broken():
        if recalled := memory.approved_paraphrase(request.history, request.question, catalog.schema_key, embedder):
            note = Note("memory", "The first choice is a question whose answer you approved.")
            return replace(led_by(outcome, [recalled]), notes=(*outcome.notes, note))
    return outcome


def led_by(reply: Reply, first: Sequence[str]) -> Reply:
    """With these choices before its own, each of which keeps its lesson."""
    taken = {choice.casefold() for choice in first}
    choices = (*dict.fromkeys(first), *(choice for choice in reply.choices if choice.casefold() not in taken))
    lessons = dict(zip(map(str.casefold, reply.choices), reply.lessons, strict=False))
    kept = tuple(lessons.get(choice.casefold()) for choice in choices)
    return replace(reply, choices=choices, lessons=kept if lessons else ())


def _embedder(request: Request, model: Model | None) -> memory.Embedder | None:
    """An approved question can hold cell values, so in schema-only mode none goes to an endpoint."""
    name = request.embeddings
    if not name or (model and model.schema_only and not name.startswith(embeddings.LOCAL)):
        return None
    return memory.Embedder(name, lambda texts: embeddings.embed(name, texts, model, request.usage))


@contextmanager
def _unless_the_history_is_broken() -> Iterator[None]:
    """That is reported when the answer is recorded."""
    try:
        yield
    except ModelError:
        raise
    except AskplotError:
        pass


def _approved(retrieved: Retrieved, history: memory.History) -> memory.Record | None:
    request, catalog = retrieved.request, retrieved.catalog
    record = memory.approved_plan(history, request.question, catalog.schema_key, request.last_query)
    if record is not None or not request.last_query:
        return record
    record = memory.approved_plan(history, request.question, catalog.schema_key)
    if record is None:
        return None
    # "by region" may have been approved as a whole question, yet here edit the answer before it.
    reading = embedded_plan(request, catalog)
    return None if isinstance(reading, Plan) and reading.follows_up else record
