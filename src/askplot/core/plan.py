"""What a planner decides: a plan (one query and a chart of its result), or a reply in words."""

from dataclasses import dataclass, field, replace
from typing import Any, Literal

from askplot.core.chart import Chart
from askplot.core.errors import AskplotError
from askplot.core.notes import Note
from askplot.core.plain import from_plain, to_plain
from askplot.core.query import Query

PLAN_VERSION = 2


@dataclass(frozen=True)
class Plan:
    sql: str  # one SELECT in DuckDB's dialect
    chart: Chart
    steps: tuple[str, ...] = ()  # what the query does, in words
    notes: tuple[Note, ...] = ()  # the planner's own assumptions
    follows_up: bool = False  # the question means this only after the turn before it
    python_task: str | None = None  # what a chart spec can't say, for a model to write as `draw(df)`
    python: str | None = None  # that function; it runs only in the sandbox
    query: Query | None = None  # what `sql` was compiled from, and wins over it; None where a model wrote the SQL
    reading: str = ""  # what was computed, in a sentence
    unsure: tuple[str, ...] = ()  # the columns that were guessed at
    drafted: dict[str, Any] = field(default_factory=dict)  # the chart as the query alone gave it; the rest are edits

    def to_dict(self) -> dict[str, Any]:
        lists: dict[str, Any] = {"measures": [], "groups": [], "filters": []}
        query = self.query and lists | to_plain(self.query, brief=True)
        return {"version": PLAN_VERSION, **to_plain(replace(self, query=None)), "query": query}

    @staticmethod
    def from_dict(stored: dict[str, Any]) -> "Plan":
        """Version 1 is version 2 with no query. A plan that has one needs nothing else."""
        if not isinstance(stored, dict):
            raise AskplotError(f"A plan is a JSON object, not a {type(stored).__name__}.")
        if stored.get("query") is not None:
            chart = stored.get("chart") or {}
            stored = {"version": PLAN_VERSION, "sql": "", **stored}
            if isinstance(chart, dict) and not chart.get("kind"):
                drafted = stored.get("drafted") if isinstance(stored.get("drafted"), dict) else {}
                stored |= {"chart": {**chart, "kind": "table"}, "drafted": {**(drafted or {}), "kind": "table"}}
        if stored.get("version") not in (1, PLAN_VERSION):
            found = stored.get("version")
            raise AskplotError(
                f"This plan has format version {found!r}; this askplot reads up to version {PLAN_VERSION}."
            )
        return from_plain(Plan, stored, "plan")


@dataclass(frozen=True)
class Reply:
    """An outcome with no query: an explanation, a question back, a refusal or an error."""

    status: Literal["answer", "clarify", "declined", "error"]
    text: str
    choices: tuple[str, ...] = ()  # whole questions, ready to be asked
    sources: tuple[str, ...] = ()
    notes: tuple[Note, ...] = ()
    lessons: tuple[dict[str, str] | None, ...] = ()  # for each choice, the word and meaning that it could teach


@dataclass(frozen=True)
class Turn:
    """An earlier question of the conversation, or an approved example. `plan` is None where it got a reply."""

    question: str
    plan: Plan | None = None
    status: str = "chart"
    text: str = ""  # may quote the data
    choices: tuple[str, ...] = ()


@dataclass(frozen=True)
class Rejection:
    """A plan that the user turned down for this very question."""

    plan: Plan
    reason: str = ""
