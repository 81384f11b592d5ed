"""A plan whose query has run and passed its checks."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from askplot.core.notes import Note
from askplot.core.plan import Plan
from askplot.core.profile import ColumnProfile

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True)
class Step:
    """An analysis's Python between the query and the chart, as the script shows it."""

    functions: tuple[str, ...]
    call: str  # gives `table`, which is drawn, and the `facts` that the sentence states


@dataclass(frozen=True)
class Result:
    plan: Plan  # as it ran: a check may have widened a filter to other spellings, or binned a huge result
    frame: pd.DataFrame = field(repr=False)  # asyncio.run takes the repr of what a task returns
    notes: tuple[Note, ...] = ()  # the planner's, the checks' and those from reading the tables used
    additive: frozenset[str] = frozenset()  # result columns that are sums or counts, so may be stacked or pooled
    origins: dict[str, ColumnProfile] = field(default_factory=dict)  # the table column behind a result column
    submitted: Plan = None  # type: ignore[assignment]  # as the planner gave it; `plan` where no check changed it
    text: str = ""  # an analysis's own sentence, in place of the chart's
    choices: tuple[str, ...] = ()  # questions that follow it up
    step: Step | None = None  # what made `frame` from the query's rows

    def __post_init__(self) -> None:
        if self.submitted is None:
            object.__setattr__(self, "submitted", self.plan)
