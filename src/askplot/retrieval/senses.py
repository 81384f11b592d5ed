"""What a dictionary knows of a word that the data lacks: its part of speech, its relatives, and what it is near.

`data/vocabulary/english/README.md` explains the files. They are read only when a question has such a word.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.resources import files

import numpy as np

_ENDINGS = ("ing", "ed", "er", "est")


@dataclass(frozen=True)
class Sense:
    word: str  # as the dictionary lists it
    part: str  # its usual part of speech: n, v, a or r
    kind: str  # as a noun: person, thing, place, group, time, act, amount or other
    is_broad: bool  # many nouns are kinds of it
    relatives: frozenset[str]  # synonyms, and words of the same root
    at: int


@cache
def _entries() -> dict[str, tuple[int, str]]:
    lines = (files("askplot.data") / "vocabulary" / "english" / "senses.tsv").read_text("utf-8").splitlines()
    return {line[: line.index("\t")]: (at, line) for at, line in enumerate(lines)}


@cache
def _vectors() -> np.ndarray:
    with (files("askplot.data") / "vocabulary" / "english" / "vectors.npy").open("rb") as file:
        return np.asarray(np.load(file))


@lru_cache(maxsize=20_000)
def sense_of(word: str) -> Sense | None:
    roots = [word.removesuffix(ending) for ending in _ENDINGS if word.endswith(ending)]
    forms = (word, *(form for root in roots for form in (root + "e", root, root[:-1], root[:-1] + "y")))
    for at, line in (_entries()[form] for form in forms if form in _entries()):
        listed, part, kind, relatives = line.split("\t")
        return Sense(listed, part, kind.rstrip("*"), kind.endswith("*"), frozenset(relatives.split()), at)
    return None


def nearness(words: Iterable[str], others: Iterable[str]) -> float:
    """How alike in meaning the closest two words are, up to 1. Opposites are near too, so this never proves a link."""
    one, other = ([sense.at for sense in map(sense_of, side) if sense] for side in (words, others))
    if not (one and other):
        return 0
    return float((_vectors()[one] / 127 @ _vectors()[other].T / 127).max())
