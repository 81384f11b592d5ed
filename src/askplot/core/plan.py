"""What a planner decides: a plan (one query and a chart of its result), or a reply in words."""

from dataclasses import asdict, dataclass
from functools import cache
from typing import Any, Literal

from askplot.core.chart import Chart
from askplot.core.errors import AskplotError
from askplot.core.notes import Note

PLAN_VERSION = 1


@dataclass(frozen=True)
class Plan:
    sql: str  # one SELECT in DuckDB's dialect
    chart: Chart
    steps: tuple[str, ...] = ()  # what the query does, in words
    notes: tuple[Note, ...] = ()  # the planner's own assumptions
    follows_up: bool = False  # the question means this only after the turn before it
    python_task: str | None = None  # what a chart spec can't say, for a model to write as `draw(df)`
    python: str | None = None  # that function; it runs only in the sandbox

    def to_dict(self) -> dict[str, Any]:
        return {"version": PLAN_VERSION, **_lists(asdict(self))}

    @staticmethod
    def from_dict(stored: dict[str, Any]) -> "Plan":
        if stored.get("version") != PLAN_VERSION:
            raise AskplotError(
                f"This plan has format version {stored.get('version')!r}; this askplot reads version {PLAN_VERSION}."
            )
        try:
            plan: Plan = _plan_reader().validate_python(stored)
        except ValueError as error:
            raise AskplotError(f"This is not a valid plan: {error}") from None
        return plan


@dataclass(frozen=True)
class Reply:
    """An outcome with no query: an explanation, a question back, a refusal or an error."""

    status: Literal["answer", "clarify", "declined", "error"]
    text: str
    choices: tuple[str, ...] = ()  # whole questions, ready to be asked
    sources: tuple[str, ...] = ()
    notes: tuple[Note, ...] = ()


@dataclass(frozen=True)
class Turn:
    """An earlier question of the conversation, or an approved example. `plan` is None where it got a reply."""

    question: str
    plan: Plan | None = None
    status: str = "chart"
    text: str = ""  # may quote the data


@dataclass(frozen=True)
class Rejection:
    """A plan that the user turned down for this very question."""

    plan: Plan
    reason: str = ""


@cache
def _plan_reader() -> Any:
    from pydantic import TypeAdapter  # a first chart never needs it

    return TypeAdapter(Plan)


def _lists(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _lists(item) for key, item in value.items()}
    return [_lists(item) for item in value] if isinstance(value, tuple) else value
