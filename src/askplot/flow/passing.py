"""The stages' values as the plain JSON that nodes pass, and back. docs/flow.md lists the keys."""

import hashlib
import json
import secrets
import time
from collections.abc import Callable, Iterable
from dataclasses import asdict, replace
from functools import cache, wraps
from itertools import takewhile
from typing import Any, ParamSpec, TypeVar

from pydantic import TypeAdapter

from askplot import memory, pipeline
from askplot.answer import Answer
from askplot.core.errors import AskplotError
from askplot.core.plan import Plan, Turn
from askplot.core.usage import Usage
from askplot.flow import sources
from askplot.flow.batches import batch_name
from askplot.pipeline.finishing import failed
from askplot.retrieval import Hints

VERSION = 1
Json = dict[str, Any]
Inputs = ParamSpec("Inputs")
T = TypeVar("T")


class _Finished(Exception):
    """A stage has the answer already, so the rest of the node is skipped."""


def node(step: Callable[Inputs, Json]) -> Callable[Inputs, Json]:
    """Make a step pass `{"answer": ...}` along, and return its own failure as one: a failed line has no grade."""

    @wraps(step)
    def guarded(*args: Inputs.args, **kwargs: Inputs.kwargs) -> Json:
        earlier: Iterable[Any] = takewhile(lambda value: isinstance(value, dict), args)
        if finished := next((value for value in earlier if "answer" in value), None):
            return finished
        try:
            return step(*args, **kwargs)
        except _Finished as stop:
            return {"answer": stop.args[0].to_dict()}
        except Exception as error:
            question = args[0].get("question") if isinstance(args[0], dict) else args[0]
            return {"answer": failed(pipeline.Request(str(question or "")), _explained(error)).to_dict()}

    return guarded


def _explained(error: Exception) -> Exception:
    if isinstance(error, KeyError):
        return AskplotError(f"A node's input has no {error}. Pass on every key of the earlier node's output.")
    return error


def unfinished(value: T | Answer) -> T:
    if isinstance(value, Answer):
        raise _Finished(value)
    return value


def parsed(value: Any) -> Any:
    """An earlier node's output. On the command line it is given as JSON text."""
    try:
        return json.loads(value) if isinstance(value, str) else value
    except ValueError:
        return value


def new_request(question: str, source: pipeline.Source | None = None) -> pipeline.Request:
    # A batch measures the planner, so it neither reuses approved plans nor fills the history.
    return pipeline.Request(question or "", source, history=memory.chosen_history(batch_name() is None))


def retrieved_json(retrieved: pipeline.Retrieved, data: Json) -> Json:
    head = {"version": VERSION, "id": secrets.token_hex(6), "data": data, "hints": retrieved.hints.to_dict()}
    return {**head, **request_json(retrieved.request)}


def request_json(request: pipeline.Request) -> Json:
    turns = [{**asdict(turn), "plan": turn.plan and turn.plan.to_dict()} for turn in request.turns]
    usage = asdict(replace(request.usage, seconds=round(time.perf_counter() - request.started, 3)))
    return {"question": request.question, "turns": turns, "colors": dict(request.colors), "usage": usage}


def retrieved_from(passed: Any) -> pipeline.Retrieved:
    if not isinstance(passed, dict) or passed.get("version") != VERSION:
        raise AskplotError(f"A node's input must be the earlier node's whole output, which has `version: {VERSION}`.")
    source, usage = sources.opened(passed["data"]), typed(Usage, passed["usage"])
    request = replace(
        new_request(passed["question"], source),
        turns=tuple(
            Turn(**{**turn, "plan": turn["plan"] and Plan.from_dict(turn["plan"])}) for turn in passed["turns"]
        ),
        colors=dict(passed["colors"]),
        usage=usage,
        started=time.perf_counter() - usage.seconds,
    )
    return pipeline.Retrieved(request, source.catalog(), typed(Hints, passed["hints"]))


def typed(kind: type[T], value: Any) -> T:
    try:
        made: T = _reader(kind).validate_python(value)  # type: ignore[arg-type]
    except ValueError as error:
        raise AskplotError(f"A node's input has the wrong shape: {error}") from None
    return made


_reader = cache(TypeAdapter)


def digest(value: Any) -> str:
    """Tells whether a node in between has changed a value."""
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:16]
