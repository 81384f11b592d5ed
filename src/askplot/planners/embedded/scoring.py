"""From clues to the probability that a reading is right.

A reading's score is the weighted sum of its features. The readings compete with each other and with "none of these",
whose score is 0. `benchmarks/planner/fit.py` fits the weights.
"""

from __future__ import annotations

import json
import math
from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from functools import cache
from importlib.resources import files

from askplot.planners.embedded.said import Clue

FIRST_GUESS = {"cost": -1.3, "any": 3.0}  # the weights before fitting; all the others start at 0


def features(clues: Iterable[Clue]) -> Counter[str]:
    """How often each clue occurs, and what the clues cost: in all, and by their first word."""
    found: Counter[str] = Counter(any=1)
    for clue in clues:
        found[clue.name] += 1
        if clue.cost:
            found["cost"] += clue.cost  # type: ignore[assignment]
            found[f"cost of {clue.name.partition(' ')[0]}"] += clue.cost  # type: ignore[assignment]
    return found


def odds(clues: Iterable[Clue], weights: Mapping[str, float]) -> float:
    score = sum(weights.get(name, 0) * amount for name, amount in features(clues).items())
    return math.exp(min(max(score, -50), 50))


def pooled(
    readings: Sequence[Iterable[Clue]], numbers: Sequence[Hashable], weights: Mapping[str, float]
) -> list[float]:
    """Readings with the same numbers are right or wrong together, so the best of them has the probability of all."""
    each = [odds(clues, weights) for clues in readings]
    shares, best = [0.0] * len(each), dict[Hashable, int]()
    for at in sorted(range(len(each)), key=lambda at: -each[at]):
        shares[best.setdefault(numbers[at], at)] += each[at] / (1 + sum(each))
    return shares


@cache
def fitted() -> dict[str, float]:
    return dict(json.loads((files("askplot.data") / "vocabulary" / "weights.json").read_text("utf-8"))["weights"])
