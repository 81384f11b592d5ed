"""Finds the labels of one column that some text stands for."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import compress, islice

from askplot.language import places
from askplot.language.spelling import plain

MAX_PARTS = 50

# Signs stay where they tell labels apart: "A+" and "A-", "C#" and "C", "1.5" and "15".
_STOPS = re.compile(r"[.,](?!\d)")
_HYPHENS = re.compile(r"[-_](?<=[^\W\d].)(?=[^\W\d])")
_DIGITS = re.compile(r"\d+")


def spelling(text: str) -> str:
    """What stays the same however a label is capitalised, accented, spaced or abbreviated with stops."""
    text = plain(text).replace("'", "").replace("’", "").replace('"', "")
    return " ".join(_HYPHENS.sub(" ", _STOPS.sub("", text)).split())


class Spellings:
    """A column may have 100,000 labels, so whatever touches them all does so in one call."""

    def __init__(self, labels: Iterable[str]) -> None:
        self._labels = list(labels)
        self._joined = spelling("\0".join(self._labels)).replace(" \0", "\0").replace("\0 ", "\0")
        self._keys = self._joined.split("\0")
        if len(self._keys) != len(self._labels):
            self._keys = [spelling(label) for label in self._labels]
        self._label_of = dict(zip(self._keys, self._labels, strict=True))
        self._times = Counter(self._keys)
        self._by_initial: dict[str, list[str]] = {}

    def same(self, text: str) -> list[str]:
        return self._spelled(spelling(text))

    def _spelled(self, key: str) -> list[str]:
        if self._times[key] <= 1:
            return [self._label_of[key]] if key in self._label_of else []
        return list(compress(self._labels, map(key.__eq__, self._keys)))

    def near(self, text: str) -> list[str]:
        """The labels that `text` is most likely a typing error for."""
        from rapidfuzz import process
        from rapidfuzz.distance import OSA

        typed = spelling(text)
        if len(typed) < 4 or (
            places.country_code(text) or places.state_code(text)
        ):  # Austria isn't a mistyped Australia
            return []
        if typed[0] not in self._by_initial:  # people rarely mistype the first letter
            self._by_initial[typed[0]] = [key for key in self._label_of if key[:1] == typed[0]]
        close = process.extract(typed, self._by_initial[typed[0]], scorer=OSA.distance, score_cutoff=2, limit=20)
        slips = [(distance, key) for key, distance, _ in close if _is_slip(typed, key)]
        return [label for distance, key in slips if distance == slips[0][0] for label in self._spelled(key)]

    def containing(self, text: str) -> list[str]:
        """The most frequent labels that hold `text` as whole words."""
        typed = spelling(text)
        if len(typed) < 3 or typed not in self._joined:
            return []
        words = re.compile(rf"(?<!\w){re.escape(typed)}(?!\w)")
        keys = (key for key in self._label_of if typed in key and words.search(key))
        return [label for key in islice(keys, MAX_PARTS) for label in self._spelled(key)]

    def closest(self, text: str, limit: int) -> list[str]:
        """The labels to offer when none matches."""
        from rapidfuzz import fuzz, process

        close = process.extract(spelling(text), list(self._label_of), scorer=fuzz.WRatio, limit=limit, score_cutoff=70)
        return [self._label_of[key] for key, _, _ in close]


def _is_slip(typed: str, label: str) -> bool:
    """Another number, or another short word, is another thing: "Plan B", "North" for "South"."""
    from rapidfuzz.distance import OSA

    if _DIGITS.findall(typed) != _DIGITS.findall(label):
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
