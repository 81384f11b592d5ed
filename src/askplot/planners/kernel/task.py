"""Everything that the planner is given for one question."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from askplot.core.plan import Rejection, Turn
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

    @property
    def rules(self) -> Sequence[StyleRule]:
        """The style rules that the model is told."""
        if self.style_rules is None:
            return fitting_rules(self.style, self.question, self.hints.chart_kinds)
        return self.style_rules

    @property
    def typed(self) -> str:
        """What the user has written in this conversation."""
        earlier = [turn.question for turn in self.history] + [rejection.reason for rejection in self.rejected]
        return "\n".join([*earlier, self.question])
