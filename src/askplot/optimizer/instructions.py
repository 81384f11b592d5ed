"""Instruction search by coordinate ascent, as in DSPy's COPRO.

The instructions have two coordinates: rules learned from misses, and the general text above them. In each of `depth`
rounds, each in turn gets `breadth` rewrites while the other is held at its best. The writer is shown the
earlier attempts and their scores.
"""

import re
from collections import defaultdict
from dataclasses import replace
from itertools import product

from askplot.optimizer.scores import Score
from askplot.optimizer.search import Search
from askplot.optimizer.wording import wording

COORDINATES = ("rules", "general")
RULES_HEADING = "\nRules for these tables:\n"
LONGEST_PART = 3_000
MOST_MISSES = 5


def search_instructions(search: Search) -> None:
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
                misses=misses,
                attempts=attempts[coordinate],
            )
            parts[coordinate] = _unfenced(search.trials.write(request)) or parts[coordinate]
            instructions = parts["general"] + (RULES_HEADING + parts["rules"] if parts["rules"] else "") + "\n"
            score = search.consider("instructions", replace(search.best.prompt, instructions=instructions))
            attempts[coordinate].append((parts[coordinate], score))


def _misses(search: Search) -> list[tuple[str, str]]:
    """A few training questions that the best prompt gets wrong, with their commentary."""
    misses: list[tuple[str, str]] = []
    with search.gathering():
        for case in search.train:
            if not (outcome := search.trials.answer(search.best.prompt, case)).is_good:
                misses.append((case.question, outcome.commentary(search.trials.model.schema_only)))
            if len(misses) == MOST_MISSES:
                break
    return misses


def _unfenced(reply: str) -> str:
    fenced = re.search(r"```\w*\n(.*?)```", reply, re.DOTALL)
    return (fenced[1] if fenced else reply).strip()[:LONGEST_PART]
