"""Choose one meaning for each stretch of the question, out of all that the linking found."""

from __future__ import annotations

import dataclasses
from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass

from askplot.catalog import Catalog
from askplot.core.profile import ColumnProfile
from askplot.planners.embedded.reading import Field
from askplot.retrieval import Cue, Link, Linking, Target, Token, vocabulary

_CUE_SCORE = 0.92
_WEAK_CUES = {"filler": 0.5, "labels": 0.52, "points": 0.6, "period": 0.8, "part": 0.7, "sign": 0.7, "missing": 0.7}
_WEAK_CUES |= {
    "beyond": 0.74,
    "quality": 0.8,
    "relative": 0.7,
    "bin": 0.7,
    "transform": 0.8,
    "edit": 0.8,
    "whole": 0.6,
    "comparative": 0.7,
}
_LONGER = 0.25  # for each further word of a phrase
_PIN = 5.0
_CLOSE = 0.42  # a meaning this much less likely than the chosen one is still worth trying
_BREAKS = frozenset(",;.?!:")


@dataclass(frozen=True)
class Sense:
    """One meaning of the tokens from `start` to `end`."""

    start: int
    end: int
    kind: str  # table, column, value, metric, number, date, word (unknown), break, or a kind of cue
    score: float
    link: Link | None = None
    cue: Cue | None = None

    @property
    def meaning(self) -> Target | Cue | None:
        return self.link.target if self.link else self.cue


Pin = tuple[tuple[str, ...], Target | Cue | None]  # these words mean this, wherever they stand


@dataclass(eq=False)
class Mention:
    kind: str
    start: int = 0
    end: int = 0
    text: str = ""
    value: str = ""  # a cue's
    about: tuple[str, ...] = ()  # the column words that a cue implies
    token: Token | None = None  # the last one
    link: Link | None = None
    field: Field | None = None  # of a column or a value
    table: str = ""
    also: dict[str, str] = dataclasses.field(default_factory=dict)  # cues that the same words can be
    rivals: list[Link] = dataclasses.field(default_factory=list)  # columns that they fit as well
    rows_of: str = ""  # a table whose rows they may be
    role: str = ""
    used: bool = False
    optional: bool = False
    named: bool = False  # "the names of ..."

    @property
    def column(self) -> ColumnProfile:
        assert self.field is not None
        return self.field.column

    @property
    def number(self) -> float:
        assert self.token is not None and self.token.number is not None
        return self.token.number

    @property
    def word(self) -> str:
        return self.token.word if self.token else ""

    @property
    def is_plural(self) -> bool:
        return self.token is not None and self.token.is_plural

    @property
    def is_quantity(self) -> bool:
        return self.kind == "column" and self.field is not None and self.field.is_quantity

    @property
    def length(self) -> int:
        return self.end - self.start

    @property
    def is_quoted(self) -> bool:
        return self.token is not None and self.token.quote is not None

    @property
    def is_label(self) -> bool:
        return self.kind == "column" and not self.is_quantity

    @property
    def is_thing(self) -> bool:
        """Whether it can be listed, counted or ranked."""
        return self.is_label or self.kind in ("table", "period")

    @property
    def is_timeline(self) -> bool:
        return self.kind == "column" and self.field is not None and self.field.is_timeline

    @property
    def counts(self) -> bool:
        return self.kind == "count" and self.value != "amount"

    @property
    def joins(self) -> bool:
        """Whether it continues a list."""
        return self.kind == "and" or self.text == ","

    def is_(self, *kinds: str) -> bool:
        return self.kind in kinds and not self.used


class Senses:
    """Every meaning of every stretch of one question."""

    def __init__(self, linking: Linking, catalog: Catalog) -> None:
        self.linking = linking
        self._catalog = catalog
        self._starting: dict[int, list[Sense]] = defaultdict(list)
        for sense in (*self._of_links(), *self._of_cues(), *self._of_tokens()):
            self._starting[sense.start].append(sense)

    def choose(self, pins: Collection[Pin] = ()) -> list[Sense]:
        """The senses that cover the question without overlap and score highest together."""
        size = len(self.linking.tokens)
        best: list[tuple[float, list[Sense]]] = [(0, [])] * (size + 1)
        for start in reversed(range(size)):
            scored = (
                (sense.score + _PIN * bool(pins and self.pin(sense) in pins) + best[sense.end][0], -number, sense)
                for number, sense in enumerate(self._starting[start])
            )
            score, _, sense = max(scored, key=lambda entry: (round(entry[0], 6), entry[1]))
            best[start] = score, [sense, *best[sense.end][1]]
        return best[0][1]

    def pin(self, sense: Sense) -> Pin:
        return tuple(token.word for token in self.linking.tokens[sense.start : sense.end]), sense.meaning

    def alternatives(self, chosen: list[Sense]) -> list[tuple[Pin, float]]:
        """Other senses of the words that may name data, each with what it loses, the least first."""
        worth = [sense.score / (sense.end - sense.start) for sense in chosen for _ in range(sense.start, sense.end)]
        linked = {position for sense in chosen if sense.link for position in range(sense.start, sense.end)}
        losses: dict[Pin, float] = {}
        for sense in (sense for senses in self._starting.values() for sense in senses if sense not in chosen):
            loss = sum(worth[sense.start : sense.end]) - sense.score
            if loss < _CLOSE and (sense.link or (sense.cue and sense.start in linked)):
                losses.setdefault(self.pin(sense), loss)
        return sorted(losses.items(), key=lambda entry: entry[1])

    def mentions(self, chosen: list[Sense]) -> list[Mention]:
        return [self._mention(sense) for sense in chosen]

    def _mention(self, sense: Sense) -> Mention:
        text, token = self.linking.typed(sense.start, sense.end), self.linking.tokens[sense.end - 1]
        mention = Mention(sense.kind, sense.start, sense.end, text, token=token, link=sense.link)
        same_words = [other for other in self._starting[sense.start] if other.end == sense.end]
        mention.also = {other.cue.kind: other.cue.value for other in reversed(same_words) if other.cue}
        if sense.cue:
            mention.value = sense.cue.value
            mention.about = tuple(word for o in same_words if o.cue and o.kind == sense.kind for word in o.cue.about)
        if sense.link:
            target = sense.link.target
            mention.table = target.table
            if target.kind in ("column", "value"):
                mention.field = Field.of(self._catalog.table(target.table).columns[target.column])
            tables = (other.link for other in same_words if other.link and other.kind == "table")
            mention.rows_of = next((link.target.table for link in tables if link.how in ("exact", "synonym")), "")
            mention.rivals = [o.link for o in same_words if o.link and o is not sense and o.score > sense.score - 0.08]
        return mention

    def _of_links(self) -> Iterator[Sense]:
        order = {table: number for number, table in enumerate(self.linking.tables)}
        for link in sorted(self.linking.links, key=lambda link: order[link.target.table]):
            words = link.end - link.start - link.joiners
            score = link.quality * words + 0.45 * link.joiners + (0.1 if link.joiners else _LONGER * (words - 1))
            yield Sense(link.start, link.end, link.target.kind, score, link=link)

    def _of_cues(self) -> Iterator[Sense]:
        for span in self.linking.cues:
            following = self.linking.tokens[span.end : span.end + 1]
            if span.cue.kind == "bound" and following and following[0].kind == "number":
                continue  # "or under 5" is not "5 or under"
            words, kind = span.end - span.start, span.cue.kind
            score = _CUE_SCORE * words + _LONGER * (words - 1) if words > 1 else _WEAK_CUES.get(kind, _CUE_SCORE)
            grouped = span.start > 0 and self.linking.tokens[span.start - 1].word in ("by", "each", "per", "which")
            if (
                kind == "style"
                or (grouped and self.linking.tokens[span.start].word in ("peak", "lead"))
                or span.cue.value == "loose"
                or (words == 1 and self.linking.tokens[span.start].word == "time")
            ):
                score = 0.55 * words
            yield Sense(span.start, span.end, kind, score - 0.01 * (kind == "filler"), cue=span.cue)

    def _of_tokens(self) -> Iterator[Sense]:
        for position, token in enumerate(self.linking.tokens):
            if token.kind == "symbol":
                yield Sense(position, position + 1, "break" if token.word in _BREAKS else "filler", 0.45)
            elif token.number is not None or token.kind == "date":
                yield Sense(position, position + 1, "date" if token.kind == "date" else "number", 0.7)
            else:
                known = token.word in vocabulary().row_words or vocabulary().is_light_verb(token.word)
                yield Sense(position, position + 1, "word", 0.45 if known else 0)
