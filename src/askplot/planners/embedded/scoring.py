"""From clues to the probability that a reading is right.

A reading's score is the weighted sum of its features. The readings compete with each other and with "none of these",
whose score is 0. `benchmarks/planner/fit.py` fits the weights.
"""

from __future__ import annotations

import json
import math
from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from functools import cache, lru_cache
from importlib.resources import files

from askplot.planners.embedded.said import Clue

SHORT = "a short question"  # it has few idle words, so a reading that passes one over is the less likely
# The weights before fitting. All the others start at 0.
FIRST_GUESS = {"cost": -1.3, "any": 3.0, SHORT: 1.5, "cost if short": -1.0}


def features(clues: Iterable[Clue]) -> dict[str, float]:
    """How often each clue occurs, and what the clues cost: in all, and by their first word."""
    found: dict[str, float] = defaultdict(float, any=1)
    for clue in clues:
        for name in _aspects(clue.name):
            found[name] += 1
        if clue.cost:
            found["cost"] += clue.cost
            found[f"cost of {clue.name.partition(' ')[0]}"] += clue.cost
    if SHORT in found:
        found["cost if short"] = found["cost"]
    return found


@lru_cache(maxsize=20_000)
def _aspects(name: str) -> tuple[str, ...]:
    """A clue's name ends in its circumstances. Each also counts alone, since some combinations are seldom seen."""
    words = name.split()
    at = next((n for n, word in enumerate(words) if word in ("True", "False")), len(words))
    stem = " ".join(words[:at])
    alone = (f"{stem} #{n} {word}" for n, word in enumerate(words[at:]) if len(words) > at + 1)
    return tuple(dict.fromkeys((" ".join(words), stem, *alone)))


def odds(found: Mapping[str, float], weights: Mapping[str, float]) -> float:
    score = sum(weights.get(name, 0) * amount for name, amount in found.items())
    return math.exp(min(max(score, -50), 50))


def pooled(odds: Sequence[float], numbers: Sequence[Hashable]) -> list[float]:
    """Readings with the same numbers are right or wrong together, so the best of them has the probability of all."""
    shares, best, whole = [0.0] * len(odds), dict[Hashable, int](), 1 + sum(odds)
    for at in sorted(range(len(odds)), key=lambda at: -odds[at]):
        shares[best.setdefault(numbers[at], at)] += odds[at] / whole
    return shares


@cache
def fitted() -> dict[str, float]:
    return dict(json.loads((files("askplot.data") / "vocabulary" / "weights.json").read_text("utf-8"))["weights"])
