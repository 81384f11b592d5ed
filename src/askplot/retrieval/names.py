"""Everything in a table that a question can name, indexed by its words."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import TYPE_CHECKING, Any, Literal

from askplot.core.profile import ColumnProfile, TableProfile
from askplot.retrieval.tokens import words_of
from askplot.retrieval.vocabulary import Subject, Words, singular, vocabulary

if TYPE_CHECKING:
    from askplot.catalog import Catalog

FEW_LABELS = 320  # the labels of a larger column are searched only for words that nothing else explains
MAX_LABELS = 2_500  # of one table
_FEW_INDICATORS = 30
_LONGEST_LABEL = 130
_BRACKETS = re.compile(r"[(\[][^()\[\]]*[)\]]")
_PER_HEAD = re.compile(r"((?:(?!rate )\w+ )*?(?!rate )\w+) per (?:1\d{2,}|100k|hundred|thousand|million)\b.*")
_DURATIONS = ("second", "minute", "min", "hour")
_ONLY_A_VALUE = frozenset({"value", "obs", "observation", "observed", "fact", "numeric", "data", "indicator"})
_OF_AN_ID = ("id", "number", "no", "key", "unique", "ref", "reference")
_INITIALS = 0.85  # the strength of a name's initials
_SLIGHT = 0.25  # the weight of a word that does little to tell names apart
_SENTENCE = 6  # words; a longer header is a question, and its everyday words mean little

Slots = tuple[int, ...]  # positions in a name's words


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
    table_words: frozenset[str] = frozenset()
    remarks: frozenset[str] = frozenset()  # the words in brackets
    sort: Literal["amount", "level", "label", ""] = ""  # of a column; flags and scales are of no one sort
    head: int | None = None  # the position of the word that says what it is: "hour", in "order hour"
    own_words: frozenset[str] = frozenset()  # of a label: those that no header has, and few other labels
    is_initials: bool = False
    is_indicator: bool = False  # a label that says what the table's values measure, often at length
    is_borrowed: bool = False  # from the table's title, for a column that is only called "value"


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


def _names(catalog: Catalog, table: TableProfile) -> Iterator[Name]:
    yield from _table_names(table)
    for metric in table.metrics:
        for text in (metric.name, *metric.synonyms):
            yield from _spellings(Target("metric", table.name, metric.name), text, 1.05)
    shared = Counter(word for name in table.columns for word in set(words_of(name)))
    common = frozenset(word for word, count in shared.items() if count >= max(len(table.columns) / 4, 6))
    for column in table.columns.values():
        yield from (replace(name, sort=_sort(column)) for name in _column_names(column, table, common))
    budget = MAX_LABELS
    has_values = any(c.role == "measure" and set(words_of(c.name)) <= _ONLY_A_VALUE for c in table.columns.values())
    for column in sorted(table.columns.values(), key=lambda column: column.distinct):
        if column.type == "text" and column.distinct <= FEW_LABELS and (budget := budget - column.distinct) >= 0:
            labels = dict(column.common) if table.sampled else catalog.values(table.name, column.name) or {}
            indicator = has_values and column.distinct <= _FEW_INDICATORS and not column.place
            for name in _value_names(column, list(labels)):
                yield replace(name, is_indicator=indicator, own_words=name.own_words.difference(shared))
        for code, meaning in column.codes.items():
            yield from _spellings(Target("value", table.name, column.name, (code,)), meaning)
    yield from _subject_names(table)


def _table_names(table: TableProfile) -> Iterator[Name]:
    known, target = vocabulary(), Target("table", table.name)
    for text in (table.name, *table.synonyms):
        yield from _spellings(target, text, 0.995)  # a column of the same name goes first
    words = tuple(
        word for word in words_of(table.name) if word.isalpha() and word not in known.fillers - known.function_words
    )
    before_preposition = [word for word, following in pairwise(words) if following in known.function_words]
    if (
        words
        and len(words_of(table.name)) > 1
        and (noun := (before_preposition or words[-1:])[0]) not in known.generic
        and not known.asks(noun)
    ):
        yield from _spellings(target, noun, 0.96)  # what a row is: an order, in "customer_orders"
    for text in (table.title, table.description):
        yield from _spellings(target, text[:200], 0.8)
    nouns = {noun for subject in subjects_of(table) for noun in subject.rows}
    yield from (Name(target, (noun,), (1.0,), 0.56) for noun in sorted(nouns))


def subjects_of(table: TableProfile) -> list[Subject]:
    clues = {word for name in (table.name, *table.columns) for word in spelled_out(words_of(name))}
    return [subject for subject in vocabulary().subjects if subject.fits(clues)]


def _column_names(column: ColumnProfile, table: TableProfile, common: frozenset[str]) -> Iterator[Name]:
    target, own = (
        Target("column", column.table, column.name),
        frozenset((*words_of(table.name), *spelled_out(words_of(table.name)))),
    )
    strength = 0.9 if _is_write_in(column) or not column.count else 1.0
    yield from _spellings(target, column.name, strength, own, common)
    for synonym in column.synonyms:
        yield from _spellings(target, synonym, 1.02)
    yield from _spellings(target, column.description[:120], 0.8, own)
    noun = [word for word in spelled_out(words_of(column.name)) if word not in _OF_AN_ID]
    if (
        column.role == "identifier"
        and column.distinct == table.rows
        and len(noun) == 1
        and noun != list(words_of(column.name))
    ):
        yield Name(Target("table", table.name), (noun[0],), (1.0,), 0.95)  # with one order_id a row, rows are orders
    if column.place in ("latitude", "longitude", "country", "us_state"):
        yield from _spellings(target, column.place.removeprefix("us_"), 0.8)
    if column.unit and column.unit.isalpha() and len(column.unit) > 1:
        yield from _spellings(target, column.unit, 0.8)
    if rated := _PER_HEAD.fullmatch(" ".join(words_of(column.name))):
        yield from _spellings(target, f"{rated[1]} rate", 0.95, own, common)
    *timed, last = spelled_out(words_of(column.name)) or ("",)
    if timed and last in _DURATIONS and column.role == "measure" and "per" not in timed and "time" not in timed:
        yield from _spellings(target, " ".join((*timed, "time")), 0.9, own, common)
    plain = [word for word in words_of(_BRACKETS.sub("", column.name)) if word.isalpha()]
    if 3 <= len(plain) <= 4 and not vocabulary().knows(initials := "".join(word[0] for word in plain)):
        yield Name(target, (initials,), (1.0,), _INITIALS, is_initials=True)


def _sort(column: ColumnProfile) -> Literal["amount", "level", "label", ""]:
    if column.role == "measure":
        return "amount" if column.additive else "level"
    return "" if column.order or column.distinct <= 2 or (column.numeric and column.role == "category") else "label"


def _is_write_in(column: ColumnProfile) -> bool:
    """Remarks that a few rows have, each in its own words."""
    return column.type == "text" and column.nulls > 2 * column.count and column.distinct > 0.2 * column.count


def _value_names(column: ColumnProfile, labels: list[Any]) -> Iterator[Name]:
    known, column_words = vocabulary(), set(words_of(column.name))
    fitting = [codes for about, codes in known.codes.items() if column_words & set(about.split())]
    codes = max(fitting, key=lambda each: sum(str(label).lower() in each for label in labels), default={})
    codes = codes if 2 * sum(str(label).lower() in codes for label in labels) >= min(len(labels), 4) else {}
    codes = known.codes["sex gender"] if {str(label).lower() for label in labels} == {"m", "f"} else codes
    strength = 0.65 if _is_write_in(column) else 1.0 if column.distinct <= 60 else 0.99
    if column.name.lower() in ("part of", "parent"):  # the line itself goes before its parts
        strength = 0.9
    if column.distinct == 1 and not column.nulls:  # true of every row, so any other meaning goes first
        strength = 0.62
    if 1 < len(labels) <= _FEW_INDICATORS:  # what every label says tells none apart
        column_words |= set.intersection(*(set(words_of(str(label))) for label in labels))
    uses = Counter(word for label in labels for word in set(words_of(str(label)[:_LONGEST_LABEL])))
    for label in labels:
        target = Target("value", column.table, column.name, (label,))
        if len(text := str(label)) <= _LONGEST_LABEL and (words := words_of(text)):
            plain = words_of(_BRACKETS.sub(" ", text)) if len(words) > 4 else words
            weights = tuple(
                0.1
                if word not in plain or (word.isdigit() and len(words) > 2)
                else 0.3
                if word in column_words or word in known.function_words
                else 1.0
                for word in words
            )
            own = frozenset(word for word in words if uses[word] <= max(len(labels) / 8, 1))
            yield Name(target, words, weights, strength, own_words=own)
        if meaning := codes.get(text.lower()):
            yield from _spellings(target, meaning)


def _subject_names(table: TableProfile) -> Iterator[Name]:
    """A column that is only called "value" holds what the table's title, or a label on every row, says."""
    measures = [c for c in table.columns.values() if c.role == "measure" and c.distinct > 1]
    of_places = any(c.place in ("country", "us_state") and c.distinct == table.rows for c in table.columns.values())
    bare = {"value", *["total"] * of_places}  # where a row is a place, the table's name can't be that of its rows
    measures = sorted((c for c in measures if bare & set(words_of(c.name))), key=lambda column: len(column.name))
    if not measures or not set(words_of(measures[0].name)) <= _ONLY_A_VALUE | bare:
        return
    constants = [c.common[0][0] for c in table.columns.values() if c.distinct == 1 and c.type == "text" and c.common]
    for text in (
        *(label for label in constants if not vocabulary().asks(str(label).lower())),
        table.title[:200],
        table.name.partition("_by_")[0],
    ):
        target = Target("column", table.name, measures[0].name)
        yield from (replace(name, is_borrowed=True) for name in _spellings(target, str(text), 1.05))


def _spellings(
    target: Target,
    text: str,
    strength: float = 1.0,
    own: frozenset[str] = frozenset(),
    common: frozenset[str] = frozenset(),
) -> Iterator[Name]:
    """The name as it is written, and with its short forms spelled out. `own` are the words of the table's name."""
    written = words_of(text)
    remarks = frozenset(written) - set(words_of(_BRACKETS.sub(" ", text)))
    slight = own | common | remarks
    for words in dict.fromkeys((written, spelled_out(written))):
        if words:
            weights = tuple(_weight(word, slight, len(words)) for word in words)
            yield Name(
                target,
                words,
                weights if any(weights) else (1.0,) * len(words),
                strength,
                own,
                remarks,
                head=_head(words, remarks),
            )


def _head(words: Words, remarks: frozenset[str]) -> int | None:
    """The last telling word before any preposition. A sentence has none."""
    known, head = vocabulary(), None
    if sum(word not in remarks for word in words) >= _SENTENCE:
        return None
    for slot, word in enumerate(words):
        if word in known.function_words and head is not None and word not in remarks:
            break
        if word.isalpha() and not any(word in each for each in (remarks, known.function_words, known.measuring)):
            head = slot
    return head


def spelled_out(words: Words) -> Words:
    known = vocabulary()
    spelled: list[str] = []
    for word in ("".join(words),) if "".join(words) in known.abbreviations else words:
        if len(forms := known.abbreviations.get(word, [])) == 1 and not known.is_noun(word) and word != "no":
            spelled += forms[0]
        else:
            spelled += _unglued(word)
    return tuple(spelled)


def _unglued(word: str) -> Words:
    """Two words written as one: "windspeed", "custid"."""
    known = vocabulary()
    if len(word) < 5 or not word.isalpha() or known.knows(word):
        return (word,)
    halves = [(word[:cut], word[cut:]) for cut in range(3, len(word) - 1)]
    for left, right in halves:
        if right == "id" or (len(right) > 2 and known.is_noun(left) and known.is_noun(right)):
            return left, right
    for left, right in () if known.is_word(word) else halves:
        if (
            all(
                (len(half) > 3 and known.is_word(half))
                or known.is_noun(half)
                or (len(half) > 3 and half in known.abbreviations)
                for half in (left, right)
            )
            and len(right) > 2
        ):
            return *spelled_out((singular(left),)), *spelled_out((right,))
    return (word,)


def _weight(word: str, slight: frozenset[str], length: int) -> float:
    known = vocabulary()
    if word in known.function_words:
        return 0.0 if length < _SENTENCE else 0.05
    if word in known.fillers and word not in known.generic:
        return 0.7 if length < _SENTENCE else 0.1
    return _SLIGHT if word in known.generic or word in slight or not word.isalpha() else 1.0
