"""Finds the labels of one column that some text stands for."""

import re
from collections.abc import Iterable
from functools import cached_property

from askplot.catalog import places
from askplot.catalog.words import plain

MAX_PARTS = 50

# Signs stay where they tell labels apart: "A+" and "A-", "C#" and "C", "1.5" and "15".
_IGNORED = re.compile(r"['’\"]|[.,](?!\d)")
_SEPARATOR = re.compile(r"(?<=[^\W\d])[-_](?=[^\W\d])|[^\S ]")
_SPACES = re.compile(r" {2,}")
_DIGITS = re.compile(r"\d+")


def spelling(text: str) -> str:
    """What stays the same however a label is capitalised, accented, spaced or abbreviated with stops."""
    return _SPACES.sub(" ", _SEPARATOR.sub(" ", _IGNORED.sub("", plain(text)))).strip()


class Spellings:
    def __init__(self, labels: Iterable[str]) -> None:
        self._labels = list(labels)

    @cached_property
    def _by_spelling(self) -> dict[str, list[str]]:
        # One pass over all the labels together is several times as fast as one for each.
        keys = spelling("\0".join(self._labels)).split("\0")
        if len(keys) != len(self._labels):
            keys = [spelling(label) for label in self._labels]
        grouped: dict[str, list[str]] = {}
        for key, label in zip(keys, self._labels, strict=True):
            grouped.setdefault(key.strip(), []).append(label)
        return grouped

    def same(self, text: str) -> list[str]:
        return self._by_spelling.get(spelling(text), [])

    def variants(self) -> list[list[str]]:
        """Each set of labels that differ only in spelling."""
        return [labels for labels in self._by_spelling.values() if len(labels) > 1]

    def near(self, text: str) -> list[str]:
        """The labels that `text` is most likely a typing error for."""
        from rapidfuzz import process
        from rapidfuzz.distance import OSA

        typed = spelling(text)
        if len(typed) < 4 or (
            places.country_code(text) or places.state_code(text)
        ):  # Austria isn't a mistyped Australia
            return []
        close = process.extract(typed, self._by_spelling.keys(), scorer=OSA.distance, score_cutoff=2, limit=20)
        slips = [(distance, key) for key, distance, _ in close if _is_slip(typed, key)]
        return [label for distance, key in slips if distance == slips[0][0] for label in self._by_spelling[key]]

    def containing(self, text: str) -> list[str]:
        """The most frequent labels that hold `text` as whole words."""
        typed = spelling(text)
        if len(typed) < 3:
            return []
        words = re.compile(rf"(?<!\w){re.escape(typed)}(?!\w)")
        keys = [key for key in self._by_spelling if typed in key and words.search(key)]
        return [label for key in keys[:MAX_PARTS] for label in self._by_spelling[key]]

    def closest(self, text: str, limit: int) -> list[str]:
        """The labels to offer when none matches."""
        from rapidfuzz import fuzz, process

        close = process.extract(
            spelling(text), self._by_spelling.keys(), scorer=fuzz.WRatio, limit=limit, score_cutoff=70
        )
        return [self._by_spelling[key][0] for key, _, _ in close]


def _is_slip(typed: str, label: str) -> bool:
    """Another number, or another short word, is another thing: "Plan B", "North" for "South"."""
    from rapidfuzz.distance import OSA

    if _DIGITS.findall(typed) != _DIGITS.findall(label) or typed[0] != label[:1]:
        return False
    if typed.replace(" ", "") == label.replace(" ", ""):
        return True
    if typed.count(" ") != label.count(" "):
        return False
    pairs = [(one, other) for one, other in zip(typed.split(), label.split(), strict=True) if one != other]
    return all(OSA.distance(one, other) <= _slips_allowed(one, other) for one, other in pairs)


def _slips_allowed(one: str, other: str) -> int:
    length = max(len(one), len(other))
    if not (one.isalpha() and other.isalpha()):
        return 0
    return 2 if length >= 9 else int(length >= 5 or (length == 4 and sorted(one) == sorted(other)))
