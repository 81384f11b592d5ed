"""The objective: right answers, less twice the wrong ones. The rubric would reward guessing, so it only breaks ties."""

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

    @staticmethod
    def of(outcomes: Sequence[Outcome]) -> "Score":
        verdicts = [outcome.verdict for outcome in outcomes]
        return Score(len(outcomes), verdicts.count("right"), verdicts.count("wrong"), sum(o.rubric for o in outcomes))

    @property
    def net(self) -> int:
        return self.right - WRONG_PENALTY * self.wrong

    def beats(self, other: "Score") -> bool:
        return (self.net, self.rubric) > (other.net, other.rubric)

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
