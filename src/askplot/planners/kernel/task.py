"""Everything that the planner is given for one question."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from askplot.core.plan import Plan, Rejection, Turn
from askplot.core.words import Taught
from askplot.planners.kernel.style_rules import StyleRule, fitting_rules

if TYPE_CHECKING:
    from askplot.catalog import Catalog
    from askplot.retrieval import Hints
    from askplot.styling import Style


@dataclass(frozen=True)
class Task:
    question: str
    catalog: Catalog
    hints: Hints
    style: Style
    history: Sequence[Turn] = ()  # oldest first
    examples: Sequence[Turn] = ()  # approved answers, most similar first
    rejected: Sequence[Rejection] = ()
    style_rules: Sequence[StyleRule] | None = None  # in place of those that fit
    words: Sequence[Taught] = ()
    last: Plan | None = None  # what a follow-up edits
    draft: Plan | None = None  # of an analysis whose phrases the question has

    @property
    def rules(self) -> Sequence[StyleRule]:
        """The style rules that the model is told."""
        if self.style_rules is None:
            return fitting_rules(self.style, self.question, self.hints.chart_kinds)
        return self.style_rules

    @property
    def typed(self) -> str:
        """What the user has written in this conversation."""
        earlier = [turn.question for turn in self.history if self.was_typed(turn)]
        return "\n".join([*earlier, *(rejection.reason for rejection in self.rejected), self.question])

    @property
    def earlier(self) -> list[str]:
        """The last few questions that were answered, as far as the user typed them."""
        return [turn.question for turn in self.history if turn.plan and self.was_typed(turn)][-2:]

    def was_typed(self, turn: Turn) -> bool:
        """askplot words its choices, and the question of a plan that was given, with sight of the data."""
        given = turn.plan is not None and turn.question == (turn.plan.reading or turn.plan.chart.title)
        return not given and not any(turn.question in earlier.choices for earlier in self.history)
