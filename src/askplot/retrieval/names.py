"""Everything in a table that a question can name, indexed by its words."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal

from askplot.core.profile import ColumnProfile, TableProfile
from askplot.retrieval.tokens import words_of
from askplot.retrieval.vocabulary import Words, vocabulary

if TYPE_CHECKING:
    from askplot.catalog import Catalog

FEW_LABELS = 320  # the labels of a larger column are searched only for words that nothing else explains
MAX_LABELS = 2_500  # of one table
_LONGEST_LABEL = 90
_BRACKETS = re.compile(r"[(\[][^()\[\]]*[)\]]")


@dataclass(frozen=True)
class Target:
    kind: Literal["table", "column", "value", "metric"]
    table: str
    column: str = ""  # or the metric's name
    values: tuple[Any, ...] = ()


@dataclass(frozen=True)
class Name:
    """One way to call a target. A word's weight is how much of the name's sense it carries."""

    target: Target
    words: Words
    weights: tuple[float, ...]
    strength: float = 1.0


Slots = tuple[int, ...]  # positions in a name's words


class NameIndex:
    """A key is a word, or adjacent words run together, so that "base price" and "baseprice" find each other."""

    def __init__(self, names: list[Name]) -> None:
        self.names = names
        self.uses: dict[str, list[tuple[int, Slots]]] = defaultdict(list)
        for number, name in enumerate(names):
            for first in range(len(name.words)):
                for end in range(first + 1, min(first + 3, len(name.words)) + 1):
                    self.uses["".join(name.words[first:end])].append((number, tuple(range(first, end))))
        self.words = frozenset(word for name in names for word in name.words)
        self.header_words = frozenset(word for name in names if name.target.kind != "value" for word in name.words)
        self.by_initial: dict[str, list[str]] = defaultdict(list)
        for key in self.uses:
            if key.isalpha() and len(key) < 30:
                self.by_initial[key[0]].append(key)


def name_index(catalog: Catalog, table: str) -> NameIndex:
    return catalog.remember(("names", table), lambda: NameIndex(list(_names(catalog, catalog.table(table)))))


def is_indexed(column: ColumnProfile) -> bool:
    return column.type == "text" and column.distinct <= FEW_LABELS


def _names(catalog: Catalog, table: TableProfile) -> Iterator[Name]:
    own_words = frozenset(words_of(table.name))
    yield from _table_names(table)
    for metric in table.metrics:
        for text in (metric.name, *metric.synonyms):
            yield from _spellings(Target("metric", table.name, metric.name), text, strength=1.05)
    for column in table.columns.values():
        yield from _column_names(column, own_words)
    budget = MAX_LABELS
    for column in sorted(table.columns.values(), key=lambda column: column.distinct):
        if is_indexed(column) and (budget := budget - column.distinct) >= 0:
            labels = dict(column.common) if table.sampled else catalog.values(table.name, column.name) or {}
            yield from _value_names(column, list(labels))
        for code, meaning in column.codes.items():
            yield from _spellings(Target("value", table.name, column.name, (code,)), meaning)
    yield from _subject_names(table)


def _table_names(table: TableProfile) -> Iterator[Name]:
    target = Target("table", table.name)
    yield from _spellings(target, table.name)
    for synonym in table.synonyms:
        yield from _spellings(target, synonym)
    if len(words := words_of(table.name)) > 1:  # the last word mostly says what a row is
        yield from _spellings(target, words[-1], strength=0.97 if words[-1] not in vocabulary().generic else 0.5)
    for text in (table.title, table.description):
        yield from _spellings(target, text[:200], strength=0.8)


def _column_names(column: ColumnProfile, table_words: frozenset[str]) -> Iterator[Name]:
    target = Target("column", column.table, column.name)
    yield from _spellings(target, column.name, table_words)
    for synonym in column.synonyms:
        yield from _spellings(target, synonym, strength=1.02)
    yield from _spellings(target, column.description[:120], table_words, strength=0.8)
    if column.place in ("latitude", "longitude", "country", "us_state"):
        yield from _spellings(target, column.place.removeprefix("us_"), strength=0.8)
    if column.unit and column.unit.isalpha():
        yield from _spellings(target, column.unit, strength=0.8)
    plain = [word for word in words_of(_BRACKETS.sub("", column.name)) if word.isalpha()]
    if 3 <= len(plain) <= 4 and not vocabulary().knows(initials := "".join(word[0] for word in plain)):
        yield Name(target, (initials,), (1.0,), 0.85)


def _value_names(column: ColumnProfile, labels: list[Any]) -> Iterator[Name]:
    column_words = set(words_of(column.name))
    codes = next((codes for about, codes in vocabulary().codes.items() if column_words & set(about.split())), {})
    for label in labels:
        target = Target("value", column.table, column.name, (label,))
        if len(text := str(label)) <= _LONGEST_LABEL and (words := words_of(text)):
            weights = tuple(0.3 if word in column_words or word in vocabulary().fillers else 1.0 for word in words)
            yield Name(target, words, weights)
        if meaning := codes.get(text.lower()):
            yield Name(target, (meaning,), (1.0,))


def _subject_names(table: TableProfile) -> Iterator[Name]:
    """A column that is only called "value" holds what the table's title, or a label on every row, says."""
    measures = [column for column in table.columns.values() if column.role == "measure"]
    if len(measures) != 1 or " ".join(words_of(measures[0].name)) not in vocabulary().quantity_names:
        return
    constants = [c.common[0][0] for c in table.columns.values() if c.distinct == 1 and c.type == "text" and c.common]
    for text in (*constants, table.title[:200], table.name):
        yield from _spellings(Target("column", table.name, measures[0].name), str(text), strength=1.05)


def _spellings(
    target: Target, text: str, table_words: frozenset[str] = frozenset(), strength: float = 1.0
) -> Iterator[Name]:
    """The name as it is written, and with its short forms spelled out."""
    written = words_of(text)
    aside = set(written) - set(words_of(_BRACKETS.sub(" ", text)))
    for words in dict.fromkeys((written, _spelled_out(written))):
        if words:
            weights = tuple(0.15 if word in aside else _weight(word, table_words) for word in words)
            yield Name(target, words, weights if any(weights) else (1.0,) * len(words), strength)


def _spelled_out(words: Words) -> Words:
    known = vocabulary()
    spelled: list[str] = []
    for word in ("".join(words),) if "".join(words) in known.abbreviations else words:
        if len(forms := known.abbreviations.get(word, [])) == 1 and not known.is_noun(word):
            spelled += forms[0]
        else:
            spelled += _unglued(word)
    return tuple(spelled)


def _unglued(word: str) -> Words:
    """Two words written as one: "windspeed", "custid"."""
    known = vocabulary()
    if len(word) < 5 or known.knows(word):
        return (word,)
    for cut in range(3, len(word) - 1):
        left, right = word[:cut], word[cut:]
        if right == "id" or (len(right) > 2 and known.is_noun(left) and known.is_noun(right)):
            return left, right
    return (word,)


def _weight(word: str, table_words: frozenset[str]) -> float:
    known = vocabulary()
    if word in known.generic or word in table_words or not word.isalpha():
        return 0.25
    return 0.0 if word in known.fillers or word in ("by", "and", "or", "to", "from", "which", "per") else 1.0
