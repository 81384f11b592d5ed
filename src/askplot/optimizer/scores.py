"""The objective: right answers, less twice the wrong ones. The rubric would reward guessing, so it only breaks ties.

A small model's reading is checked before it is used, so its wrong ones cost nothing but ties. It is wrong so often
that with the penalty, the best prompt would be one that always declines.
"""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from askplot.evaluation.cases import Case
from askplot.evaluation.marks import Json
from askplot.evaluation.rubric import FULL_SCORE

WRONG_PENALTY = 2


@dataclass(frozen=True)
class Outcome:
    """How one prompt did on one case."""

    case: Case
    verdict: str
    rubric: int
    lost: list[str]  # the rubric's points
    reasons: list[str]  # these quote the data
    plan: Json | None
    called: Sequence[str] = ()  # the plugins' functions

    @property
    def is_good(self) -> bool:
        """Beyond the values, the kind of chart is all that a plan decides of the rubric."""
        return self.verdict == "right" and "chart_kind" not in self.lost

    def commentary(self, schema_only: bool) -> str:
        """What went wrong, for a model to read."""
        if not self.case.answerable:
            return "The tables can't answer this question, so it should have been declined."
        if not schema_only:
            return " ".join([*self.reasons, f"The query was: {self.plan['sql']}" if self.plan else ""]).strip()
        lost = f" It lost these points: {', '.join(self.lost)}." if self.rubric else ""
        return f"The tables can answer this question, and the answer was graded as {self.verdict}.{lost}"


@dataclass(frozen=True)
class Score:
    cases: int
    right: int
    wrong: int
    rubric: int
    penalty: int = WRONG_PENALTY

    @staticmethod
    def of(outcomes: Sequence[Outcome], short: bool = False) -> "Score":
        verdicts, rubric = [each.verdict for each in outcomes], sum(each.rubric for each in outcomes)
        penalty = 0 if short else WRONG_PENALTY
        return Score(len(outcomes), verdicts.count("right"), verdicts.count("wrong"), rubric, penalty)

    @property
    def net(self) -> int:
        return self.right - self.penalty * self.wrong

    def beats(self, other: "Score") -> bool:
        mine, theirs = ((each.net, 0 if each.penalty else -each.wrong, each.rubric) for each in (self, other))
        return mine > theirs

    def __str__(self) -> str:
        rubric = self.rubric / max(self.cases * FULL_SCORE, 1)
        return f"{self.net:+} ({self.right} right and {self.wrong} wrong of {self.cases}; rubric {rubric:.0%})"


def paired_gain(pairs: Sequence[tuple[Outcome, Outcome]]) -> str:
    """The change in the share of right answers, with Agresti and Min's 95% interval, which holds for few cases."""
    moves = Counter((before.verdict == "right", after.verdict == "right") for before, after in pairs)
    fixed, broken = moves[False, True], moves[True, False]
    up, down, cases = fixed + 0.5, broken + 0.5, len(pairs) + 2
    centre, reach = (up - down) / cases, 1.96 * math.sqrt(up + down - (up - down) ** 2 / cases) / cases
    gain, low, high = (
        100 * share for share in ((fixed - broken) / len(pairs), max(centre - reach, -1), min(centre + reach, 1))
    )
    return f"{gain:+.0f} points (95% interval {low:+.0f} to {high:+.0f}; {fixed} fixed, {broken} broken)"
