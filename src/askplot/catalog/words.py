"""Names and labels as words, and the vocabulary that gives them meaning."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any, Literal

import yaml

from askplot.language import singular
from askplot.language.spelling import plain

_WORD_BREAK = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})|(?<=[a-zA-Z]{2})(?=\d)")
_WATT_HOURS = re.compile(r"([kMGT])Wh(?![a-z])")
_WORD = re.compile(r"[^\W_]+|[%$€£¥#]")


@lru_cache(maxsize=16384)
def name_words(name: str) -> tuple[str, ...]:
    """`unitPrice_USD` has the words unit, price and usd."""
    whole_units = _WATT_HOURS.sub(r" \1wh ", name.replace("km/h", "kmh"))
    return tuple(_WORD.findall(plain(_WORD_BREAK.sub(" ", whole_units))))


@lru_cache(maxsize=16384)
def stems(name: str) -> tuple[str, ...]:
    return tuple(singular(word) for word in name_words(name))


@lru_cache(maxsize=16384)
def unglued(words: tuple[str, ...]) -> tuple[str, ...]:
    """`beertax` and `avgspeed` are two words each, but `syntax` is one."""
    return tuple(part for word in words for part in _parts(word))


def _parts(word: str) -> tuple[str, ...]:
    whole, last, first = _glue()
    if word in whole:
        return (word,)
    if found := last.search(word):
        return (*_parts(word[: found.start()]), found[0])
    return (found[0], *_parts(word[found.end() :])) if (found := first.match(word)) else (word,)


@cache
def _glue() -> tuple[frozenset[str], re.Pattern[str], re.Pattern[str]]:
    known = vocabulary("columns")
    whole = frozenset(word for words in known.values() if isinstance(words, list) for word in words)
    last, first = ("|".join(sorted(known[kind], key=len, reverse=True)) for kind in ("glued_last", "glued_first"))
    return whole, re.compile(f"(?<=.)(?:{last})$"), re.compile(f"(?:{first})(?=.)")


@cache
def vocabulary(topic: Literal["columns", "values"]) -> dict[str, Any]:
    text = (files("askplot.data") / "meanings" / f"{topic}.yaml").read_text(encoding="utf-8")
    loaded: dict[str, Any] = yaml.load(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader))
    return loaded


@cache
def _entries(kind: str) -> frozenset[tuple[str, ...]]:
    return frozenset(tuple(entry.split()) for entry in vocabulary("columns")[kind])


@cache
def _last_words(kind: str) -> frozenset[str]:
    return frozenset(entry[-1] for entry in _entries(kind))


def mentions(words: Sequence[str], kind: str) -> bool:
    """Whether the words hold an entry of the vocabulary's list `kind`."""
    ends = _last_words(kind)
    return any(word in ends and ends_with(words[:end], kind) for end, word in enumerate(words, 1))


def ends_with(words: Sequence[str], kind: str) -> bool:
    entries = _entries(kind)
    return any(tuple(words[-length:]) in entries for length in range(1, min(len(words), 4) + 1))


def is_entry(words: Sequence[str], kind: str) -> bool:
    """Whether the words are an entry of the vocabulary's list `kind`, and nothing more."""
    return tuple(words) in _entries(kind)
