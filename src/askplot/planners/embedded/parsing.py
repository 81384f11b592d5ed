"""A chart parser. Productions build phrases from smaller ones, every parse is kept, and the cheapest covers win.

A production's pattern is a row of elements. Each is a kind of phrase (`column`), a kind with a value (`compare:>`), a
typed word (`'than`), or a choice of those (`'of|'for`), and is optional if it ends in `?`. Words like "the" may stand
between two elements; `..` allows any idle words there.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from askplot.catalog import Catalog
from askplot.core.profile import ColumnProfile
from askplot.core.query import Field
from askplot.core.words import Taught
from askplot.planners.embedded import schema
from askplot.planners.embedded.said import Clue, Part, Said
from askplot.query import scope
from askplot.retrieval import Linking, Token, stem, words_of

_GLUE = frozenset(
    {"the", "of", "a", "an", "is", "are", "was", "were", "their", "its", "that", "my", "our", "(", ")", ":"}
)
_LONGEST_GAP = 4
_MOST_RIVALS = 10  # phrases of one kind over the same words
_MOST_COVERS = 14
_MARGIN = 4.5  # a parse that costs this much more than its best rival is dropped
_EACH_PART = 0.12  # so that one phrase is likelier than its words apart


@dataclass(frozen=True)
class Question:
    linking: Linking
    catalog: Catalog
    taught: tuple[Taught, ...] = ()

    @cached_property
    def words(self) -> frozenset[str]:
        return frozenset(token.word for token in self.linking.tokens)

    @cached_property
    def cues(self) -> frozenset[str]:
        return frozenset(span.cue.kind for span in self.linking.cues)

    @property
    def draws(self) -> bool:
        return not self.words.isdisjoint(("chart", "plot", "graph", "draw"))

    def overlap(self, name: str | None) -> int:
        """How many of a name's words were typed, in any form."""
        return len({*map(stem, self.words)} & {*map(stem, words_of(name or ""))})

    def profile(self, field: Field) -> ColumnProfile:
        return scope.profile(self.catalog, field)


class Phrase(NamedTuple):
    """A meaning of the tokens from `start` to `end`. The value of a `part` is a tuple of parts; a `skip` has none.

    A `gap` may stand inside another phrase, but not alone.
    """

    kind: str
    start: int
    end: int
    value: Any
    clues: tuple[Clue, ...]
    cost: float
    last: Token


class Doubted(NamedTuple):
    """What a production yields for a meaning that is less likely than its others."""

    value: Any
    cost: float
    why: str = ""
    absorbed: Phrase | None = None  # it only says more of another, so what it would mean alone doesn't count


@dataclass(frozen=True)
class Production:
    name: str
    kind: str
    elements: tuple[tuple[tuple[str, ...], bool, bool], ...]  # each one's choices, if optional, and if after `..`
    cost: float
    build: Callable[..., Iterable[Any]]


Build = Callable[..., Iterable[Any]]


def production(kind: str, *patterns: str, cost: float = 0) -> Callable[[Build], tuple[Production, ...]]:
    """The function gets the question and a phrase (or None) for each element, and yields each meaning."""

    def declare(build: Build) -> tuple[Production, ...]:
        return tuple(Production(build.__name__, kind, _elements(each), cost, build) for each in patterns)

    return declare


def _elements(pattern: str) -> tuple[tuple[tuple[str, ...], bool, bool], ...]:
    words = pattern.replace(".. ", "..").split()
    return tuple(
        (tuple(w.removeprefix("..").removesuffix("?").split("|")), w.endswith("?"), w.startswith("..")) for w in words
    )


class Grammar:
    def __init__(self, productions: Iterable[Production]) -> None:
        self.opened_by: dict[str, list[tuple[Production, int]]] = defaultdict(list)
        for rule in productions:
            for at, (choices, optional, _) in enumerate(rule.elements):
                for choice in choices:
                    self.opened_by[choice].append((rule, at))
                if not optional:
                    break


class Cover(NamedTuple):
    cost: float
    said: Said
    clues: tuple[Clue, ...]


def parse(question: Question, grammar: Grammar, words: Iterable[Phrase]) -> list[Cover]:
    """The cheapest ways to account for every token."""
    chart = _Chart(question, grammar)
    starting = defaultdict(list)
    for phrase in words:
        starting[phrase.start].append(phrase)
    size = len(question.linking.tokens)
    best: dict[int, list[tuple[float, tuple[Part, ...], tuple[Clue, ...]]]] = {size: [(0, (), ())]}
    for start in reversed(range(size)):
        found: dict[tuple[Part, ...], tuple[float, tuple[Clue, ...]]] = {}
        options = [
            (phrase.cost + _EACH_PART * bool(phrase.value) + cost, phrase, parts, clues)
            for phrase in chart.complete(start, starting[start])
            for cost, parts, clues in best[phrase.end]
        ]
        options.sort(key=lambda option: option[0])
        for cost, phrase, parts, clues in options:
            if len(found) == _MOST_COVERS or cost > options[0][0] + _MARGIN:
                break
            found.setdefault((*phrase.value, *parts), (cost, (*phrase.clues, *clues)))
        best[start] = [(cost, parts, clues) for parts, (cost, clues) in found.items()]
    return [Cover(cost, Said(parts), clues) for cost, parts, clues in best[0]]


class _Chart:
    """Filled from the right, so that all but the first element of a production are there when it is tried."""

    def __init__(self, question: Question, grammar: Grammar) -> None:
        self._question, self._grammar = question, grammar
        self._at: dict[int, dict[str, list[Phrase]]] = defaultdict(lambda: defaultdict(list))
        self._idle: set[int] = set()

    def complete(self, start: int, words: Sequence[Phrase]) -> list[Phrase]:
        """Build every phrase that starts here, and give those that can stand alone."""
        agenda, rivals = sorted(words, key=lambda phrase: -phrase.cost), defaultdict[Any, dict[Any, Phrase]](dict)
        while agenda:
            phrase = agenda.pop()
            same = rivals[phrase.kind, phrase.end]
            old = same.get(phrase.value)
            if (old and old.cost <= phrase.cost) or (
                len(same) >= _MOST_RIVALS and all(phrase.cost >= p.cost for p in same.values())
            ):
                continue
            same[phrase.value] = phrase
            for name in self._names(phrase):
                for rule, at in self._grammar.opened_by.get(name, ()):
                    agenda += self._apply(rule, [*[None] * at, phrase], phrase.end)
        phrases = [phrase for same in rivals.values() for phrase in same.values()]
        for phrase in phrases:
            for name in self._names(phrase):
                self._at[start][name].append(phrase)
            is_word = phrase.end == start + 1 and phrase.last.kind == "word" and phrase.last.word not in ("and", "or")
            if phrase.kind in ("skip", "gap") and is_word and phrase.cost < 0.45:
                self._idle.add(start)
        return [phrase for phrase in phrases if phrase.kind in ("part", "skip")]

    def _names(self, phrase: Phrase) -> tuple[str, ...]:
        if phrase.kind == "column":
            return "column", *schema.sorts_of(self._question.profile(phrase.value))
        return (phrase.kind, f"{phrase.kind}:{phrase.value}") if isinstance(phrase.value, str) else (phrase.kind,)

    def _apply(self, rule: Production, found: list[Phrase | None], position: int) -> Iterator[Phrase]:
        if len(found) == len(rule.elements):
            yield from self._built(rule, found)
            return
        choices, optional, loose = rule.elements[len(found)]
        if optional:
            yield from self._apply(rule, [*found, None], position)
        tokens = self._question.linking.tokens
        for start in range(position, min(position + _LONGEST_GAP + 1, len(tokens))):
            here = self._at[start]
            for phrase in (phrase for choice in choices for phrase in here.get(choice, ())):
                yield from self._apply(rule, [*found, phrase], phrase.end)
            if not (tokens[start].word in _GLUE or (loose and start in self._idle)):
                break

    def _built(self, rule: Production, found: list[Phrase | None]) -> Iterator[Phrase]:
        used = [phrase for phrase in found if phrase]
        for meaning in rule.build(self._question, *found):
            value, cost, why, absorbed = meaning if isinstance(meaning, Doubted) else Doubted(meaning, 0)
            if rule.kind == "part" and not isinstance(value, tuple):
                value = (value,)
            own = Clue(f"{rule.name} {why}".strip(), rule.cost + cost)
            clues = (*(clue for phrase in used if phrase is not absorbed for clue in phrase.clues), own)
            total = sum(phrase.cost for phrase in used if phrase is not absorbed) + own.cost
            yield Phrase(rule.kind, used[0].start, used[-1].end, value, clues, total, used[-1].last)
