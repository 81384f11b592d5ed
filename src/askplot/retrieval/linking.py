"""Link a question to the data, by the cheapest means that explain its words."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial
from typing import TYPE_CHECKING

from askplot.retrieval.cells import search_cells
from askplot.retrieval.context import weigh
from askplot.retrieval.kinds import match_kinds
from askplot.retrieval.mending import respell, respell_cues, split_negation
from askplot.retrieval.names import name_index
from askplot.retrieval.spans import Link, match_names
from askplot.retrieval.tokens import Token, tokenize, words_of
from askplot.retrieval.vocabulary import Cue, vocabulary

if TYPE_CHECKING:
    from askplot.catalog import Catalog

MAX_TOKENS = 150  # what follows is not linked
MAX_TABLES = 8  # of a larger catalog, only the likeliest are profiled
_SMALL_FILE = 200_000  # bytes; such a table is cheap enough to look into whatever the question
_LONGEST_CUE = 8
_SURE = 0.7
_FAINTEST = 0.28
_ARTICLES = ("a", "an", "the")
_PLAIN_SORTS = {"symbol": "nothing", "number": "number", "date": "number"}


@dataclass(frozen=True)
class CueSpan:
    start: int
    end: int
    cue: Cue


@dataclass(frozen=True)
class Linking:
    """Everything that the question's words may mean. Spans overlap; choosing among them is a planner's job."""

    question: str
    tokens: tuple[Token, ...]
    cues: tuple[CueSpan, ...]
    links: tuple[Link, ...]
    tables: tuple[str, ...]  # those that were searched, likeliest first

    def typed(self, start: int, end: int) -> str:
        return self.question[self.tokens[start].start : self.tokens[end - 1].end]

    def before(self, start: int) -> str:
        """The sort of word that stands before a span, articles aside."""
        return next((sort for sort in reversed(self._sorts[:start]) if sort not in _ARTICLES), "nothing")

    def after(self, end: int) -> str:
        return next(iter(self._sorts[end:]), "nothing")

    @cached_property
    def _sorts(self) -> list[str]:
        """Of each token: a little word itself, a kind of cue, a name in the data, a number, or any other word."""
        sorts = [_PLAIN_SORTS.get(token.kind, "word") for token in self.tokens]
        named = ((link.start, link.end, "name") for link in self.links if link.quality >= _SURE)
        cued = ((span.start, span.end, span.cue.kind) for span in self.cues if span.cue.kind != "filler")
        for start, end, sort in (*named, *cued):
            sorts[start:end] = [sort] * (end - start)
        little = vocabulary().function_words
        return [token.word if token.word in little else sort for token, sort in zip(self.tokens, sorts, strict=True)]


def link(question: str, catalog: Catalog, also: tuple[str, ...] = ()) -> Linking:
    """`also` are tables to search whatever the words: those of the question before."""
    cached: Callable[[str, tuple[str, ...]], Linking]
    cached = catalog.remember("linkings", lambda: lru_cache(maxsize=64)(partial(_link, catalog)))
    return cached(question, also if len(catalog.names) > 1 else ())


def _link(catalog: Catalog, question: str, also: tuple[str, ...]) -> Linking:
    tokens = tokenize(question[: MAX_TOKENS * 40])[: MAX_TOKENS + 1]
    cues, links, tables = _search(question, tokens, catalog, also)
    loose = _loose(tokens, cues, links, sure=0.5)
    sure = [found for found in links if found.target.kind != "value" or found.how not in ("spelling", "inflection")]
    tokens_of_cues = respell_cues(tokens, _loose(tokens, cues, sure, sure=0.5))  # "seperate" is not the label Separated
    mended = [
        part
        for position, token in enumerate(respell(tokens_of_cues, loose))
        for part in (_negation_of_a_name(token, catalog, tables) if position in loose else [token])
    ]
    if mended != tokens:
        tokens = mended
        cues, links, tables = _search(question, tokens, catalog, also)
    links = [found for found in weigh(links, question, tokens) if found.quality >= _FAINTEST]
    tables.sort(key=lambda table: -_evidence(table, links))
    return Linking(question, tuple(tokens), tuple(cues), tuple(links), tuple(tables))


def _search(
    question: str, tokens: list[Token], catalog: Catalog, also: tuple[str, ...]
) -> tuple[list[CueSpan], list[Link], list[str]]:
    cues = _find_cues(tokens)
    likely, others = _shortlist(tokens, catalog, also)
    links = [found for table in likely for found in match_names(tokens, name_index(catalog, table))]
    if others and (not links or _loose(tokens, cues, links)):
        links += [found for table in others for found in match_names(tokens, name_index(catalog, table))]
        likely += others
    if loose := _loose(tokens, cues, links):
        links += [found for table in likely for found in search_cells(question, tokens, loose, catalog, table)]
    if vague := _loose(tokens, cues, links, sure=0.8):
        links += [found for table in likely for found in match_kinds(tokens, vague, catalog, table)]
    return cues, links, likely


def _negation_of_a_name(token: Token, catalog: Catalog, tables: list[str]) -> list[Token]:
    parts = split_negation(token)
    links = (found for table in tables if parts[1:] for found in match_names(parts[1:], name_index(catalog, table)))
    return parts if any(found.whole and found.quality > _SURE for found in links) else [token]


def _find_cues(tokens: list[Token]) -> list[CueSpan]:
    words = tuple(token.word for token in tokens)
    return [
        CueSpan(start, end, cue)
        for start in range(len(words))
        for end in range(start + 1, min(start + _LONGEST_CUE, len(words)) + 1)
        for cue in vocabulary().cues.get(words[start:end], ())
        if not (cue.kind == "sort" and tokens[start].is_plural)  # "orders by month"
        if not tokens[start].quote or all(token.quote for token in tokens)
    ]


def _shortlist(tokens: list[Token], catalog: Catalog, also: tuple[str, ...]) -> tuple[list[str], list[str]]:
    """The tables whose names and headers share words with the question, and those to try if these aren't enough."""
    if len(catalog.primary_names) == 1:
        return list(catalog.primary_names), []
    known = vocabulary()
    typed = {token.word for token in tokens if token.kind == "word"} - known.fillers - known.generic
    implied = {word for each in typed for synonym in known.synonyms.get((each,), ()) for word in synonym}
    scores: dict[str, float] = {}
    for table in catalog.primary_names:
        own, headers = catalog.remember(("outline words", table), partial(_outline_words, catalog, table))
        scores[table] = 2 * len(typed & own) + len(typed & headers) + 0.3 * bool(implied & (own | headers))
        scores[table] += 10 * (table in also) + len(own & {token.word for token in tokens}) / (len(own) or 1)
    ranked = sorted(catalog.primary_names, key=lambda table: -scores[table])[:MAX_TABLES]
    likely = [table for table in ranked if scores[table] >= 1 or catalog.engine.tables[table].size_bytes < _SMALL_FILE]
    return likely, [table for table in ranked if table not in likely]


def _outline_words(catalog: Catalog, table: str) -> tuple[frozenset[str], frozenset[str]]:
    outline = catalog.outline(table)
    metrics = (text for metric in outline.metrics for text in (metric.name, *metric.synonyms))
    said = (text for texts in outline.column_words.values() for text in texts)
    headers = " , ".join((*outline.columns, outline.title, *said, *metrics))
    return frozenset(words_of(" , ".join((table, *outline.synonyms)))), frozenset(words_of(headers))


def _loose(tokens: list[Token], cues: list[CueSpan], links: list[Link], sure: float = _SURE) -> list[int]:
    """The positions of the words that nothing explains well. A capital letter hints at a name, whatever the word."""
    telling = (link for link in links if link.quality >= sure or (link.target.kind == "table" and link.whole))
    # "Paris" may be a city, although a table is called paris_hotels.
    telling = (link for link in telling if link.whole or link.target.kind != "table" or sure < _SURE)
    linked = {position for link in telling for position in range(link.start, link.end)}
    cued = {position for span in cues for position in range(span.start, span.end)}
    return [
        position
        for position, token in enumerate(tokens)
        if (token.kind == "word" or token.quote) and position not in linked
        if token.quote
        or (position not in cued and token.number is None and not _is_everyday(token))
        or (token.text in ("US", "IN", "OR", "ME", "OK"))
        or (token.text.isupper() and _opens_a_code(tokens[position : position + 2]))
    ]


def _opens_a_code(pair: list[Token]) -> bool:
    """The A of "A780321"."""
    return len(pair) == 2 and pair[0].end == pair[1].start and pair[1].text.isdigit() and len(pair[1].text) > 2


def _is_everyday(token: Token) -> bool:
    known = vocabulary()
    plain = token.word in known.row_words or token.word in known.person_words or known.is_light_verb(token.word)
    return plain and not (token.text[0].isupper() and token.start > 0)


def _evidence(table: str, links: list[Link]) -> float:
    best: dict[int, float] = {}
    for link in links:
        if link.target.table == table:
            for position in range(link.start, link.end):
                best[position] = max(best.get(position, 0), link.quality)
    return sum(best.values())
