"""What the optimisers share: the training cases, the best prompt so far, and the one way to replace it."""

import random
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace

from askplot.core.plan import Plan, Turn
from askplot.evaluation.cases import Case
from askplot.optimizer.scores import Outcome, Score
from askplot.optimizer.trials import OutOfCalls, Trials
from askplot.planners.kernel.prompt import Prompt

MOST_EXAMPLES = 4  # each is sent with every question


@dataclass(frozen=True)
class Settings:
    budget: int = 500  # model calls, in all
    breadth: int = 3  # candidates in a round
    depth: int = 2  # rounds
    seed: int = 0


@dataclass(frozen=True)
class Candidate:
    origin: str
    prompt: Prompt
    score: Score  # on the validation cases, or on the first few if it fell too far behind to win


def distinct(examples: Sequence[Turn]) -> list[Turn]:
    return list({turn.question: turn for turn in examples}.values())


class Search:
    def __init__(
        self, trials: Trials, baseline: Prompt, train: Sequence[Case], validation: Sequence[Case], settings: Settings
    ) -> None:
        self.trials, self.settings = trials, settings
        self.random = random.Random(settings.seed)
        self.train = self.random.sample(list(train), len(train))  # a small budget still meets every category
        self.verified: dict[str, Turn] = {}  # by case: training answers that were graded as right
        self.improved: dict[str, Turn] = {}  # those of them that took commentary to get right
        self.fixed = baseline.examples if baseline.short else ()  # a local server reads them only once, so they stay
        self._validation = validation
        self.best = Candidate("baseline", baseline, Score.of([trials.answer(baseline, case) for case in validation]))
        self.tried = [self.best]
        self.validation_cost = trials.spent

    def consider(self, origin: str, prompt: Prompt) -> Score:
        """Score a prompt on the validation cases, which nothing else reads, and keep it if it is the best."""
        outcomes: list[Outcome] = []
        for case in self._validation:
            outcomes.append(self.trials.answer(prompt, case))
            if Score.of(outcomes).net + len(self._validation) - len(outcomes) < self.best.score.net:
                break
        candidate = Candidate(origin, prompt, Score.of(outcomes))
        self.tried.append(candidate)
        if candidate.score.beats(self.best.score):
            self.best = candidate
        return candidate.score

    def with_examples(self, examples: Sequence[Turn]) -> Prompt:
        new = [turn for turn in distinct(examples) if turn not in self.fixed]
        return replace(self.best.prompt, examples=(*self.fixed, *new[:MOST_EXAMPLES]))

    def remember(self, outcome: Outcome) -> bool:
        """Keep a good answer as an example. One that follows other questions, or needs Python, can't stand alone."""
        if not outcome.is_good or outcome.plan is None or outcome.plan["python"] or outcome.case.history:
            return False
        self.verified[outcome.case.id] = Turn(outcome.case.question, Plan.from_dict(outcome.plan))
        return True

    @contextmanager
    def gathering(self) -> Iterator[None]:
        """Work on the training cases stops at half of the calls left, and always leaves enough to try its fruit."""
        limit = self.trials.limit
        self.trials.limit -= max(self.validation_cost, self.trials.left // 2)
        try:
            with suppress(OutOfCalls):
                yield
        finally:
            self.trials.limit = limit
