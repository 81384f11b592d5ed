"""Instruction search by coordinate ascent, as in DSPy's COPRO.

The instructions have two coordinates: rules learned from misses, and the general text above them. In each of `depth`
rounds, each in turn gets `breadth` rewrites while the other is held at its best. The writer is shown the
earlier attempts and their scores. A small model is no such writer, so its rules are chosen from packaged ones.
"""

import re
from collections import Counter, defaultdict
from dataclasses import replace
from itertools import product

from askplot.optimizer.faults import remedies
from askplot.optimizer.scores import Outcome, Score
from askplot.optimizer.search import Search
from askplot.optimizer.wording import wording
from askplot.planners.kernel.prompt import RULES_HEADING

COORDINATES = ("rules", "general")
LONGEST_PART = 3_000
LONGEST_DESCRIPTION = 1_000  # OpenAI and Azure refuse much more
MOST_MISSES = 5


def search_instructions(search: Search) -> None:
    if search.best.prompt.short:
        _choose_rules(search)
    if not search.best.prompt.short or search.trials.model.stronger:
        _rewrite(search)


def _choose_rules(search: Search) -> None:
    """Each round adds the rules for all the faults that are left, or for the commoner half, and so on."""
    for _ in range(search.settings.depth):
        prompt = search.best.prompt
        rules = [rule for rule in remedies(search.training_outcomes()) if rule not in prompt.instructions]
        start = prompt.instructions.rstrip() + ("\n" if RULES_HEADING in prompt.instructions else RULES_HEADING)
        for halved in range(search.settings.breadth):
            if chosen := rules[: len(rules) >> halved]:
                search.consider_new("instructions", replace(prompt, instructions=start + "\n".join(chosen) + "\n"))


def _rewrite(search: Search) -> None:
    attempts: dict[str, list[tuple[str, Score]]] = defaultdict(list)
    for _, coordinate in product(range(search.settings.depth), COORDINATES):
        misses = _misses(search)
        for _ in range(search.settings.breadth):
            general, _, rules = search.best.prompt.instructions.partition(RULES_HEADING)
            parts = {"general": general.strip(), "rules": rules.strip()}
            request = wording(
                "rewrite",
                coordinate=coordinate,
                parts=parts,
                score=search.best.score,
                misses=_told(search, misses),
                attempts=attempts[coordinate],
                short=search.best.prompt.short,
            )
            parts[coordinate] = _unfenced(search.trials.write(request)) or parts[coordinate]
            instructions = parts["general"] + (RULES_HEADING + parts["rules"] if parts["rules"] else "") + "\n"
            score = search.consider("instructions", replace(search.best.prompt, instructions=instructions))
            attempts[coordinate].append((parts[coordinate], score))


def search_descriptions(search: Search) -> None:
    """The same for the plugins' descriptions. Each round takes the function that the misses called most, in turn."""
    from askplot.planners.kernel.toolbox import descriptions

    own = descriptions(search.trials.model)
    for turn in range(search.settings.depth):
        misses = _misses(search)
        calls = Counter([*(name for outcome in misses for name in set(outcome.called)), *own])
        name = [name for name, _ in calls.most_common() if name in own][turn % len(own)]
        attempts: list[tuple[str, Score]] = []
        for _ in range(search.settings.breadth):
            best = search.best
            text = best.prompt.descriptions.get(name, own[name])
            request = wording(
                "describe", name=name, text=text, score=best.score, misses=_told(search, misses), attempts=attempts
            )
            text = _unfenced(search.trials.write(request))[:LONGEST_DESCRIPTION] or text
            prompt = replace(best.prompt, descriptions=best.prompt.descriptions | {name: text})
            attempts.append((text, search.consider("descriptions", prompt)))


def _told(search: Search, misses: list[Outcome]) -> list[tuple[str, str]]:
    return [(miss.case.question, miss.commentary(search.trials.model.schema_only)) for miss in misses]


def _misses(search: Search) -> list[Outcome]:
    """A few training questions that the best prompt gets wrong."""
    misses: list[Outcome] = []
    with search.gathering():
        for case in search.train:
            if not (outcome := search.trials.answer(search.best.prompt, case)).is_good:
                misses.append(outcome)
            if len(misses) == MOST_MISSES:
                break
    return misses


def _unfenced(reply: str) -> str:
    fenced = re.search(r"```\w*\n(.*?)```", reply, re.DOTALL)
    return (fenced[1] if fenced else reply).strip()[:LONGEST_PART]
