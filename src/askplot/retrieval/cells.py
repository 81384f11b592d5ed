"""Search whole columns for the words that no header or common label explains."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby
from typing import TYPE_CHECKING

from askplot.core.profile import ValueMatch
from askplot.retrieval.likeness import SURENESS, How
from askplot.retrieval.names import Target
from askplot.retrieval.spans import NEGATIONS, Link
from askplot.retrieval.tokens import Token, words_of
from askplot.retrieval.vocabulary import vocabulary

if TYPE_CHECKING:
    from askplot.catalog import Catalog

_MOST_SEARCHES = 24
_LONGEST_LABEL = 5  # in words, unless it is quoted
_HOW: dict[str, How] = {"place": "place", "near": "spelling", "part": "part"}


def search_cells(question: str, tokens: list[Token], loose: list[int], catalog: Catalog, table: str) -> list[Link]:
    """`loose` are the positions of the words in need of an explanation."""
    links: list[Link] = []
    for start, end in list(dict.fromkeys(_windows(tokens, loose)))[:_MOST_SEARCHES]:
        if any(link.start <= start and end <= link.end and link.how == "exact" for link in links):
            continue
        typed = tokens[start:end]
        text = typed[0].quote or question[typed[0].start : typed[-1].end]
        matches = [match for match in catalog.find_values(text, table) if _is_credible(match, typed)]
        for column in dict.fromkeys(match.column for match in matches):
            links.append(_link(start, end, [match for match in matches if match.column == column], typed))
    return links


def _windows(tokens: list[Token], loose: list[int]) -> Iterator[tuple[int, int]]:
    """Each quotation, then the runs of words around each loose one, the longest first."""
    for quote, group in groupby(range(len(tokens)), lambda position: tokens[position].quote):
        positions = list(group)
        if quote and not set(loose).isdisjoint(positions):
            yield positions[0], positions[-1] + 1
    for length in range(_LONGEST_LABEL, 0, -1):
        for position in loose:
            for start in range(max(position - length + 1, 0), min(position, len(tokens) - length) + 1):
                if _could_be_label(tokens[start : start + length], [start + n in loose for n in range(length)]):
                    yield start, start + length


def _could_be_label(run: list[Token], loose: list[bool]) -> bool:
    if any(token.quote or (token.kind == "symbol" and token.word not in "&.–") for token in run):
        return False
    asks = [
        (t.word,) in vocabulary().cues and not t.text[0].isupper() and not free
        for t, free in zip(run, loose, strict=True)
    ]
    return not (asks[0] or asks[-1] or run[0].kind == "symbol" or run[-1].kind == "symbol") and sum(asks) < 2


def _is_credible(match: ValueMatch, typed: list[Token]) -> bool:
    """Among thousands of labels nearly any word is close to one or part of one, so those need more evidence."""
    looks_like_name = bool(typed[0].quote) or (typed[0].text[0].isupper() and typed[0].start > 0)
    if match.how == "part":
        words, first = words_of(str(match.value)), typed[0].word
        negated = any(
            pair[0] in NEGATIONS and first in pair[1:] for pair in (words[n : n + 3] for n in range(len(words)))
        )
        if (
            negated
            or (typed[0].kind == "number" and len(typed) == 2 and not typed[0].quote)
            or (len(typed) == 1 and first in vocabulary().generic and not looks_like_name)
        ):
            return False
        size = len(str(match.value).split())
        looks_like_name = looks_like_name or not any(
            len(token.word) < 5 or vocabulary().is_word(token.word) for token in typed
        )
        return size <= 8 and (looks_like_name or (size <= 3 * len(typed) and (match.count >= 20 or len(typed) > 1)))
    if match.how == "near":
        return looks_like_name or (match.count >= 20 and not vocabulary().knows(typed[0].word))
    return not (
        match.how == "spelling" and str(match.value).isupper() and vocabulary().knows(typed[0].word) and len(typed) == 1
    )


def _link(start: int, end: int, matches: list[ValueMatch], typed: list[Token]) -> Link:
    first = matches[0]
    how = _HOW.get(first.how, "exact")
    rows = sum(match.count for match in matches)
    quality = (1.05 if typed[0].quote else 0.9) * SURENESS[how] + 0.03 * rows / (rows + 50)
    target = Target("value", first.table, first.column, tuple(match.value for match in matches))
    return Link(start, end, target, quality, how, whole=how != "part")
