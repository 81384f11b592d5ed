"""Turn any outcome into an `Answer`, and record it."""

import logging
import time
from collections.abc import Callable, Iterable
from dataclasses import asdict, replace
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from askplot.answer import Answer
from askplot.catalog import Catalog, suggest_questions
from askplot.core.errors import AskplotError, EmptyResultError, PlanError
from askplot.core.notes import Note
from askplot.core.plan import Reply
from askplot.pipeline.values import Coded, Planned, Request, Retrieved

log = logging.getLogger("askplot")

Work = Request | Retrieved | Planned | Coded
In = TypeVar("In", bound=Work)
Out = TypeVar("Out")
Rest = ParamSpec("Rest")


def stage(step: Callable[Concatenate[In, Rest], Out]) -> Callable[Concatenate[In | Answer, Rest], Out | Answer]:
    """Make a step pass a finished answer along, and return its own failure as one."""

    @wraps(step)
    def guarded(work: In | Answer, /, *args: Rest.args, **kwargs: Rest.kwargs) -> Out | Answer:
        if isinstance(work, Answer):
            return work
        try:
            return step(work, *args, **kwargs)
        except Exception as error:
            return failed(work, error)

    return guarded


def failed(work: Work, error: Exception) -> Answer:
    if isinstance(error, EmptyResultError):
        return replied(work, Reply("declined", str(error)))
    if isinstance(error, PlanError):
        return replied(work, Reply("declined", f"askplot couldn't answer this reliably. {error}"))
    if isinstance(error, AskplotError):
        return replied(work, Reply("error", str(error)))
    log.debug("Unexpected failure", exc_info=error)
    return replied(work, Reply("error", f"askplot failed unexpectedly ({type(error).__name__}: {error})."))


def replied(work: Work, reply: Reply) -> Answer:
    _, catalog = _context(work)
    choices = list(reply.choices)
    if reply.status == "declined" and not choices and catalog is not None:
        choices = _suggestions(catalog)
    return finished(
        work,
        reply.notes,
        status=reply.status,
        text=reply.text,
        choices=choices,
        lessons=[*reply.lessons],
        sources=[*reply.sources],
    )


def finished(work: Work, notes: Iterable[Note], rank: int | None = None, **fields: Any) -> Answer:
    request, catalog = _context(work)
    usage = replace(request.usage, seconds=round(time.perf_counter() - request.started, 3))
    listed = [asdict(note) for note in dict.fromkeys(notes)]
    data = request.source.paths() if request.source else ()
    answer = Answer(question=request.question, notes=listed, usage=asdict(usage), _data=data, **fields)
    if request.history is None or request.source is None:
        return answer
    origin = replace(request.source.origin(), schema_key="" if catalog is None else catalog.schema_key)
    if answer.plan and answer.plan["follows_up"]:
        origin = replace(origin, after=request.last_query, earlier=[turn.question for turn in request.turns])
    try:
        request.history.add(answer.to_dict(), origin, rank, answer.table)
    except AskplotError as error:  # a full disk mustn't cost the user their answer
        answer.notes.append(asdict(Note("memory", f"This answer was not recorded. {error}")))
    return answer


def _context(work: Work) -> tuple[Request, Catalog | None]:
    if isinstance(work, Coded):
        work = work.planned
    if isinstance(work, Planned):
        work = work.retrieved
    return (work, None) if isinstance(work, Request) else (work.request, work.catalog)


def _suggestions(catalog: Catalog) -> list[str]:
    try:
        return suggest_questions(catalog)
    except AskplotError:  # the refusal stands without them
        return []
