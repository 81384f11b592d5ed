"""An optimisation from end to end: learn on train, pick on validation, report on test."""

import math
import zlib
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from askplot.core.errors import AskplotError
from askplot.core.home import home
from askplot.evaluation.cases import SPLITS, Case
from askplot.evaluation.examiner import Examiner
from askplot.evaluation.journal import setup_digest
from askplot.optimizer.examples import search_examples
from askplot.optimizer.improver import improve
from askplot.optimizer.instructions import search_descriptions, search_instructions
from askplot.optimizer.scores import Outcome, Score, paired_gain
from askplot.optimizer.search import Candidate, Search, Settings
from askplot.optimizer.trials import OutOfCalls, Trials
from askplot.planners.kernel.prompt import Prompt

METHODS = {
    "improve": improve,
    "examples": search_examples,
    "instructions": search_instructions,
    "descriptions": search_descriptions,
}
LEAST_LEARNING = 2  # calls: one training answer, and one try at bettering it


@dataclass(frozen=True)
class Tuned:
    tried: list[Candidate]  # the baseline first
    picked: Candidate  # on the validation cases
    pairs: list[tuple[Outcome, Outcome]]  # of the baseline and the pick, on as many test cases as the budget reached
    test_cases: int
    improved: int
    spent: int
    resumed: int
    folder: Path

    @property
    def tested(self) -> tuple[Score, Score]:
        before, after = (Score.of([pair[side] for pair in self.pairs], self.picked.prompt.short) for side in (0, 1))
        return before, after

    @property
    def is_better(self) -> bool:
        """The test cases choose nothing, but they can veto."""
        before, after = self.tested
        return self.picked is not self.tried[0] and after.cases > 0 and not before.beats(after)

    @property
    def prompt(self) -> Prompt:
        return (self.picked if self.is_better else self.tried[0]).prompt

    def summary(self) -> list[str]:
        before, after = self.tested
        lines = [f"Baseline: validation {self.tried[0].score}, test {before}."]
        if self.picked is not self.tried[0]:
            lines.append(f"Best candidate, from `{self.picked.origin}`: validation {self.picked.score}, test {after}.")
            lines += [f"Right answers on the test cases: {paired_gain(self.pairs)}."] if self.pairs else []
        if after.cases < self.test_cases:
            lines.append(f"The budget ran out after {after.cases} of the {self.test_cases} test cases.")
        if self.is_better:
            return [*lines, "The candidate is kept."]
        if self.picked is self.tried[0]:
            return [*lines, f"The baseline is kept: no candidate beat it ({len(self.tried) - 1} tried)."]
        return [*lines, "The baseline is kept: the candidate didn't hold up on the test cases."]

    def save(self, path: Path) -> None:
        comments = "".join(f"# {line}\n" for line in ["Written by `askplot optimize`.", *self.summary()])
        try:
            self.prompt.save(path, comments)
        except AskplotError as error:
            raise AskplotError(f"{error} A rerun repeats no model call.") from None


def optimize(
    cases: Sequence[Case],
    examiner: Examiner,
    methods: Sequence[str],
    settings: Settings,
    on_spend: Callable[[int], None] = lambda spent: None,
) -> Tuned:
    if (model := examiner.model) is None:
        raise AskplotError("Only a model's prompt can be tuned. Name the model with --model or ASKPLOT_MODEL.")
    train, validation, test = split(cases)
    _check_budget(settings.budget, len(validation), len(test), calls_per_answer=1)
    examiner.open_data(cases)
    folder = home() / "optimizations" / setup_digest(examiner, cases)
    trials = Trials(examiner, model, folder, on_spend)
    baseline = Prompt.of(model, short=model.plans_by != "tools")
    if baseline.short and "descriptions" in methods:
        raise AskplotError("A small model is given no plugins, so their descriptions can't be tuned for it.")

    trials.limit = settings.budget
    try:
        search = Search(trials, baseline, train, validation, settings)
    except OutOfCalls:
        raise AskplotError("The budget ran out while the baseline was measured. Raise --budget to go on.") from None
    calls_per_answer = search.validation_cost / len(validation)
    _check_budget(settings.budget, len(validation), len(test), calls_per_answer)
    _run_methods(search, methods, settings.budget - math.ceil(2 * len(test) * calls_per_answer))

    trials.limit = settings.budget
    pairs = _tested(trials, baseline, search.best.prompt, test)
    if search.improved:
        replace(baseline, examples=tuple(search.improved.values())).save(folder / "best_responses.yaml")
    return Tuned(
        search.tried, search.best, pairs, len(test), len(search.improved), trials.spent, trials.resumed, folder
    )


def _tested(trials: Trials, baseline: Prompt, best: Prompt, cases: Sequence[Case]) -> list[tuple[Outcome, Outcome]]:
    """In runs of one prompt while the budget is ample, because a local server reads an unchanged prompt only once."""
    pairs: list[tuple[Outcome, Outcome]] = []
    with suppress(OutOfCalls):
        while len(pairs) < len(cases):
            run = cases[len(pairs) :][: max(1, trials.left // (2 * trials.model.max_calls))]
            for before in [trials.answer(baseline, case) for case in run]:
                pairs.append((before, trials.answer(best, before.case)))
    return pairs


def split(cases: Sequence[Case]) -> tuple[list[Case], list[Case], list[Case]]:
    """Where no case is marked for validation, every third training case of each category is taken."""
    train, validation, test = ([case for case in cases if case.split == name] for name in SPLITS)
    if not validation:
        mixed = sorted(train, key=lambda case: (case.category, zlib.crc32(case.question.encode())))
        validation = mixed[1::3]
        train = [case for case in train if case not in validation]
    if not (train and validation and test):
        raise AskplotError('Tuning needs at least two cases with "split": "train", and one with "split": "test".')
    return train, validation, test


def _check_budget(budget: int, validation: int, test: int, calls_per_answer: float) -> None:
    least = math.ceil((2 * validation + 2 * test + LEAST_LEARNING) * calls_per_answer)
    if budget < least:
        raise AskplotError(
            f"A budget of {budget} calls can't compare even one candidate with the baseline on {validation} validation "
            f"and {test} test cases. Give --budget at least {least}, or use fewer cases."
        )


def _run_methods(search: Search, methods: Sequence[str], limit: int) -> None:
    """Each method gets an equal share of what the earlier ones left, or enough to try a candidate if that is more."""
    trials = search.trials
    for done, name in enumerate(methods):
        share = max((limit - trials.spent) // (len(methods) - done), 2 * search.validation_cost + LEAST_LEARNING)
        trials.limit = min(limit, trials.spent + share)
        with suppress(OutOfCalls):
            METHODS[name](search)
