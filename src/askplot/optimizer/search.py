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
MOST_LESSONS = 8  # for a small model, whose server reads them only once
HOPELESS = 3  # cases behind the best prompt, at which a candidate is dropped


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
        if baseline.short:  # a local server reads a table only once for questions in a row
            self.train.sort(key=lambda case: case.data)
        self.verified: dict[str, Turn] = {}  # by case: training answers that were graded as right
        self.improved: dict[str, Turn] = {}  # those of them that took commentary to get right
        self.fixed = baseline.examples if baseline.short else ()  # a local server reads them only once, so they stay
        self._validation = validation
        self._leading = [trials.answer(baseline, case) for case in validation]  # the best prompt's outcomes
        self.best = Candidate("baseline", baseline, Score.of(self._leading, baseline.short))
        self.tried = [self.best]
        self.validation_cost = trials.spent

    def consider(self, origin: str, prompt: Prompt) -> Score:
        """Score a prompt on the validation cases, which nothing else reads, and keep it if it is the best."""
        outcomes: list[Outcome] = []
        for case in self._validation:
            outcomes.append(self.trials.answer(prompt, case))
            score, pace = (Score.of(each[: len(outcomes)], prompt.short) for each in (outcomes, self._leading))
            cannot_win = score.net + len(self._validation) - len(outcomes) < self.best.score.net
            if dropped := cannot_win or pace.net - score.net >= HOPELESS * (1 + score.penalty):
                break
        candidate = Candidate(origin, prompt, score)
        self.tried.append(candidate)
        if not dropped and score.beats(self.best.score):
            self.best, self._leading = candidate, outcomes
        return candidate.score

    def consider_new(self, origin: str, prompt: Prompt) -> None:
        if all(prompt != candidate.prompt for candidate in self.tried):
            self.consider(origin, prompt)

    def with_examples(self, examples: Sequence[Turn]) -> Prompt:
        new = [turn for turn in distinct(examples) if turn not in self.fixed]
        most = MOST_LESSONS if self.best.prompt.short else MOST_EXAMPLES
        return replace(self.best.prompt, examples=(*self.fixed, *new[:most]))

    def training_outcomes(self) -> list[Outcome]:
        """Of the best prompt, on as many as the budget reaches of the cases that it doesn't show."""
        shown, outcomes = {turn.question for turn in self.best.prompt.examples}, []
        with self.gathering():
            for case in self.train:
                if case.question not in shown:
                    outcomes.append(self.trials.answer(self.best.prompt, case))
        return outcomes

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
