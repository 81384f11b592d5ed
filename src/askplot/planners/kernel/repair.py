"""Bounded repair: a few attempts for the model, then as many for the stronger one."""

from __future__ import annotations

from askplot.core.errors import EmptyResultError, PlanError
from askplot.core.plan import Reply
from askplot.llm import Model
from askplot.llm.model import escalation
from askplot.planners.kernel.numbers import InventedNumberError
from askplot.plugins.dataframe.wording import shortened

ATTEMPTS_PER_MODEL = 3
LONGEST_ERROR = 1_200


class Attempts:
    def __init__(self, model: Model) -> None:
        self._models = escalation(model)
        self._failures: list[PlanError] = []

    @property
    def model(self) -> Model | None:
        """Who tries next, if anyone does."""
        turn = len(self._failures) // ATTEMPTS_PER_MODEL
        return self._models[turn] if turn < len(self._models) else None

    def fail(self, error: PlanError) -> None:
        self._failures.append(error)

    def give_up(self, thing: str) -> Reply:
        last = self._failures[-1]
        if isinstance(last, EmptyResultError):
            return Reply("declined", str(last))
        names = " and ".join(model.name for model in self._models)
        advice = "Reword the question" + (", or name a stronger model" if len(self._models) == 1 else "")
        problem = "It stated a number with no source." if isinstance(last, InventedNumberError) else str(last)
        summary = f"{names} wrote no usable {thing} in {len(self._failures)} attempts."
        return Reply("error", f"{summary} {advice}. Last problem: {shortened(problem, LONGEST_ERROR)}")


def repair_message(error: PlanError, model: Model) -> str:
    return shortened(error.without_values if model.schema_only else str(error), LONGEST_ERROR)
