"""Words that ask for something, numbers and dates, and what it costs to pass a word over."""

from __future__ import annotations

import math
from collections.abc import Iterator
from itertools import groupby

from askplot.planners.embedded import schema
from askplot.planners.embedded.lexicon.line import MONTHS, UNKNOWN, WEEKDAYS, Line
from askplot.planners.embedded.parsing import Phrase
from askplot.planners.embedded.said import Clue, Setting
from askplot.retrieval import Token, spelled_out, vocabulary, words_of
from askplot.retrieval.likeness import is_slip
from askplot.retrieval.linking import CueSpan

_TONES = ("asking", "listing", "both", "axes", "edit")
_BINDING = ("each", "per", "quantity", "mean", "median")  # cues that belong to a name that follows at once
_SLIGHT = 0.25


def cues(line: Line) -> Iterator[Phrase]:
    costs = vocabulary().cue_costs
    for span in line.linking.cues:
        cue, start, end = span.cue, span.start, span.end
        if cue.kind == "filler":
            if end - start > 1:
                yield line.phrase("skip", start, end, (), *line.passing(start, end))
            continue
        meant, alone, dropped = costs.get(f"{cue.kind}:{cue.value}") or costs.get(cue.kind) or costs["other"]
        words = line.linking.typed(start, end)
        if words.casefold() == "no" and any(token.word == "," for token in line.tokens[end : end + 1]):
            yield line.phrase("skip", start, end, ())  # "no, the median"
            continue
        if cue.value == "a change to the data" and line.tokens[start].is_plural:
            continue  # "status updates"
        if cue.kind == "group" and line.is_counted(start) and line.tokens[start].word == "different":
            continue  # "how many different" counts, and doesn't group
        if cue.about:
            yield from _of_quality(line, start, end, cue.kind, cue.value, cue.about)
        own = _without_its_column(line, start, end, cue.about) if cue.about else _meant(line, span, meant)
        dropped = _to_drop(line, span, dropped)
        if cue.value in ("when", "where") and line.linking.before(start) in ("name", "period"):
            own, dropped = Clue("when as a link word", 1.6), 0.3  # "the wind when ozone peaked"
        yield line.phrase(cue.kind, start, end, cue.value, own)
        named = (link for link in line.linking.links if link.start == end and link.target.kind != "value")
        is_bound = cue.kind in ("group", "count", "aggregate") and cue.value in _BINDING
        is_bound = is_bound and any(link.quality > 0.9 for link in named)
        apart = [Clue(f"{cue.kind} apart from its name", 1.2 + 0.8 * (cue.kind == "aggregate"))] * is_bound
        if alone is not None:
            lone = Clue(f"lone {cue.kind}", alone)
            yield line.phrase("part", start, end, (Setting(cue.kind, cue.value),), own, lone, *apart)
        # A setting that costs little when it has no effect needs no rival parse without it.
        kind = "skip" if alone is None or dropped > _SLIGHT else "gap"
        yield line.phrase(
            kind, start, end, (), Clue(f"dropped {cue.kind}", dropped, words), *apart, *line.passing(start, end)
        )


def _meant(line: Line, span: CueSpan, cost: float) -> Clue:
    """The cost of taking the words for this cue. `cost` is that of a single word."""
    cue, start, is_word = span.cue, span.start, span.end == span.start + 1
    describes = max(line.naming[span.end :][:1], default=0) > 0.5 or line.cued.get(span.end) in ("count", "period")
    bars = {"share": 0.95, "distribution": 0.9, "sort": 0.6 if describes else math.inf}
    if is_word and line.naming[start] > bars.get(cue.kind, math.inf):
        return Clue(f"cue for a name {cue.kind}", 1.1)  # "rate" and "order" are often in headers
    if cue.kind == "chart" and is_word and line.naming[start] > 0.5 and line.cued.get(start - 1) in ("group", "which"):
        return Clue("cue for a name chart", 2.5)  # "each pie"
    if cue.kind == "part_of_time" and line.linking.before(start) in ("count", "per", "each"):
        return Clue("a part of time as a thing", 2.0)  # "how many nights"
    if cue.value == "index" and line.naming[start] > 0.5:
        return Clue("cue for a name index", 2.5)
    if cue.value == "a change to the data" and start:
        return Clue("an order inside a question", 1.5)
    cost = cost * is_word + 0.25 * (line.naming[start] > 0.9)
    if (start, span.end) in line.inner:  # "instead", in "instead of"
        return Clue(f"inner cue {cue.kind}", cost + 1.0 + (cue.kind == "period"))
    is_inside = any(each.start <= start and span.end < each.end for each in line.linking.cues if is_word)
    return Clue(f"cue {cue.kind}{' opening a phrase' * is_inside}", cost)


def _to_drop(line: Line, span: CueSpan, usual: float) -> float:
    cue, start, end = span.cue, span.start, span.end
    if cue.kind == "group" and line.linking.typed(start, end).lower() in ("by", "per"):
        return _to_drop_by(line, start, usual)
    if cue.value == "-" and line.tokens[start].kind == "symbol":  # it may be a dash
        return usual if line.linking.before(start) == line.linking.after(end) == "name" else 0.1
    is_never_idle = _is_never_idle(line, start, end) or (cue.kind == "period" and (start, end) in line.inner)
    return max(usual, 3.5) if is_never_idle else usual


def _to_drop_by(line: Line, at: int, usual: float) -> float:
    """It is idle in "sold by Ann" and "show it by a pie". In "by make" it asks for a group that the data lacks."""
    before, known = line.tokens[at - 1].word if at else "", vocabulary()
    is_passive = (known.is_light_verb(before) or before.endswith("ed")) and at - 1 not in line.cued
    if is_passive or line.cued.get(at + 2) == "chart":
        return 0.45
    after = [token.word for token in line.tokens[at + 1 : at + 2] if token.kind == "word" and line.naming[at + 1] < 0.5]
    is_figure = line.cued.get(at + 1) in ("count", "aggregate", "axis", "direction", "share", "extreme", "transform")
    return 3.0 if after and after[0] not in known.function_words and not is_figure else usual


def _is_never_idle(line: Line, start: int, end: int) -> bool:
    """Before a number, "over" is never idle. Nor is the unit of "in hours"."""
    kinds = {span.cue.kind for span in line.linking.cues if span.end == end}
    is_unit = "period" in kinds and line.tokens[start].is_plural and line.tokens[start - 1].word == "in"
    return is_unit or ("compare" in kinds and any(token.number is not None for token in line.tokens[end : end + 1]))


def _without_its_column(line: Line, start: int, end: int, about: tuple[str, ...]) -> Clue:
    """In "the longest wait", the adjective only says which end."""
    figures = [link for link in line.linking.links if line.is_figure(link) and link.quality > 0.55]
    beside = {link.target.column for link in figures if 0 <= link.start - end <= 1 or 1 <= start - link.end <= 2}
    rivals = [span.cue.about for span in line.linking.cues if (span.start, span.end) == (start, end)]

    def fits(words: tuple[str, ...]) -> bool:
        return any(field.column in beside for field in schema.columns_about(line.catalog, line.linking.tables, words))

    if beside and (fits(about) or not any(map(fits, rivals))):
        has_its_own = bool(schema.columns_about(line.catalog, line.linking.tables, about))
        return Clue(f"quality beside a figure {fits(about)} {has_its_own}", 0.1 if fits(about) else 0.7 + has_its_own)
    return Clue("quality with no column", 1.5, line.linking.typed(start, end))


def _of_quality(line: Line, start: int, end: int, kind: str, value: str, about: tuple[str, ...]) -> Iterator[Phrase]:
    """ "cheapest" is an extreme and a column at once."""
    found = schema.columns_about(line.catalog, line.linking.tables, about, value)
    linked = {link.target.column for link in line.linking.links if link.start >= end or link.end <= start}
    found.sort(key=lambda field: field.column not in linked)
    for rank, field in enumerate(found[:3]):
        dated = line.question.profile(field).time is not None
        clue = Clue(
            f"quality {min(rank, 1)} {dated}",
            0.2 + 0.8 * rank + 0.7 * dated,
            line.linking.typed(start, end),
            field.column or "",
        )
        named = [word for word in spelled_out(words_of(field.column or "")) if word not in vocabulary().units]
        inside = len(named) > 2 and not {named[0], named[-1]} & {*about} and field.column not in linked
        inner = [Clue("quality inside a header", 1.2)] * inside
        yield line.phrase(f"{kind}_of", start, end, (value, field), clue, *inner)


def tokens(line: Line) -> Iterator[Phrase]:
    for at, token in enumerate(line.tokens):
        word, one = token.word, (at, at + 1)
        broken = [Clue("broken phrase", 0.9)] * (at in line.in_phrases)
        yield line.phrase(f"'{word}", *one, None, *broken, *line.passing(*one, share=0.3))
        if (
            (cue := line.cues_alone.get(at)) is None
            or cue.kind == "filler"
            or (word in vocabulary().fillers and cue.kind not in _TONES)
        ):
            yield line.phrase("skip", *one, (), *broken, *_skipping(line, at), *line.passing(*one))
        if token.kind == "date":
            yield line.phrase("written_date", *one, token)
        if token.number is not None:
            yield line.phrase("number", *one, token.number, Clue("number", 0.5 * (word == "one")), *broken)
        if word in vocabulary().ordinals:
            yield line.phrase("ordinal", *one, vocabulary().ordinals[word])
        for kind, names in (("month", MONTHS), ("weekday", WEEKDAYS)):
            if name := word if word in names else next((n for n in names if len(n) > 5 and is_slip(word, n)), None):
                doubtful = token.text.islower() and word in ("may", "mar", "sun", "sat", "wed")
                yield line.phrase(kind, *one, names[name], Clue(kind, 0.1 + doubtful))
        if word in vocabulary().units or word in vocabulary().currencies:
            yield line.phrase("unit", *one, word, *line.passing(*one, share=0.5))
        if word in vocabulary().unit_nouns or word in vocabulary().kind_nouns:
            kind = "unit_noun" if word in vocabulary().unit_nouns else "kind_noun"
            yield line.phrase(kind, *one, word, Clue(kind, 0.3), *line.passing(*one))
        yield from _rows(line, at, token)


def texts(line: Line) -> Iterator[Phrase]:
    for quote, run in groupby(range(len(line.tokens)), lambda at: line.tokens[at].quote):
        if quote and (places := list(run)):
            yield line.phrase("text", places[0], places[-1] + 1, quote)
    for at, token in enumerate(line.tokens):
        before = at - 1 - (at > 1 and line.tokens[at - 1].word in ("a", "an"))
        is_text = token.word not in vocabulary().function_words or at + 1 == len(line.tokens)
        if is_text and not token.quote and token.kind != "symbol" and line.cued.get(before) == "match":
            yield line.phrase("text", at, at + 1, token.text, Clue("unquoted text", 0.4))


def _rows(line: Line, at: int, token: Token) -> Iterator[Phrase]:
    known = vocabulary()
    for table in line.linking.tables if token.word in known.row_words | known.person_words else ():
        if token.word in known.literal_rows:
            yield line.phrase("rows", at, at + 1, table, Clue("literal rows", 0.1))
        elif token.word in known.row_words:
            yield line.phrase("table", at, at + 1, table, Clue("word for rows", 0.5))
        else:
            fits = schema.describes_people(line.catalog, table)
            clue = Clue(f"people as rows: {fits}", 0.25 if fits else 1.2)
            yield line.phrase("table", at, at + 1, table, clue, *line.passing(at, at + 1, share=1.5))


def _skipping(line: Line, at: int) -> Iterator[Clue]:
    sort, token = line.sort(at), line.tokens[at]
    costs = {"idle": 0, "vague": 0.25, "given": 0.2, "rows": 0.7, "unit": 0.6, "chart talk": 0.8, "outcome": 1.6}
    costs |= {"verb": 0.35, "measuring verb": 1.0, "vague group": 1.3, "adverb": 0.1}
    costs |= {"number": 3.2, "cue": 2.5, UNKNOWN: 2.4}
    if sort == "measuring verb" and not any(schema.amounts_of_money(line.catalog, t) for t in line.linking.tables):
        sort = "verb"
    if sort != "idle":
        yield Clue(sort if sort == UNKNOWN else f"skipped {sort}", costs[sort], token.text)
    if sort == UNKNOWN:
        yield from (Clue(f"unknown {trait}", cost) for trait, cost in line.traits(at, at + 1))
