"""Link the name of a kind to the data that holds its members: "fuel", where the labels are Coal and Solar."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from askplot.core.profile import ColumnProfile
from askplot.retrieval.names import FEW_LABELS, Target, spelled_out
from askplot.retrieval.spans import Link
from askplot.retrieval.tokens import Token, words_of
from askplot.retrieval.vocabulary import Words, phrases, vocabulary

if TYPE_CHECKING:
    from askplot.catalog import Catalog

_QUALITY = 0.7
_OF_A_FAMILY = 0.78  # several columns of the kind outweigh a synonym for one of them
_FEWEST_COLUMNS = 3


def match_kinds(tokens: list[Token], loose: list[int], catalog: Catalog, table: str) -> Iterator[Link]:
    """`loose` are the positions of the words in need of an explanation."""
    columns = list(catalog.table(table).columns.values())
    spans = {(start, end) for at in loose for start, end in ((at, at + 1), (at - 1, at + 1), (at, at + 2))}
    for start, end in sorted(span for span in spans if span[0] >= 0 and span[1] <= len(tokens)):
        for listed in vocabulary().kinds.get(tuple(token.word for token in tokens[start:end]), ()):
            members = set(phrases(listed))
            shares = {column.name: _share_of_labels(column, members) for column in columns}
            if shares[best := max(shares, key=shares.__getitem__)] >= 0.4:
                yield Link(start, end, Target("column", table, best), _QUALITY + 0.05 * shares[best], "kind")
            else:
                for name in _family(columns, members):
                    yield Link(start, end, Target("column", table, name), _OF_A_FAMILY, "kind", whole=False)


def _share_of_labels(column: ColumnProfile, members: set[Words]) -> float:
    if column.type != "text" or not 1 < column.distinct <= FEW_LABELS:
        return 0
    labels = [words_of(str(label)) for label, _ in column.common]
    found = [member for label in labels if len(label) <= 5 and (member := _member_in(label, members))]
    return len(found) / len(labels) if len(set(found)) > 1 else 0


def _family(columns: list[ColumnProfile], members: set[Words]) -> list[str]:
    """Columns that are each named for a member. Where all the figures are alike, the rest are members too."""
    figures = {c.name: spelled_out(words_of(c.name)) for c in columns if c.role == "measure" or c.distinct <= 2}
    named = {name: member for name, words in figures.items() if (member := _member_in(words, members))}
    if len(set(named.values())) < _FEWEST_COLUMNS:
        return []
    shared = frozenset.intersection(*(frozenset(figures[name]) for name in named))
    endings = {figures[name][-1] for name in named if sum(figures[o][-1] == figures[name][-1] for o in named) > 2}
    if shared or endings:  # cocaine_use and heroin_use are of a family with oxycontin_use
        parts = {name: words for name, words in figures.items() if words and "total" not in words}
        return [name for name, words in parts.items() if (shared and shared <= set(words)) or words[-1] in endings]
    measures = [c.name for c in columns if c.role == "measure" and vocabulary().generic.isdisjoint(figures[c.name])]
    if len(named) >= 0.6 * len(measures):
        return list(dict.fromkeys([*measures, *named]))
    return list(named) if 2 * len(named) >= len(measures) or len(named) > 4 else []  # a few may be alike by chance


def _member_in(words: Words, members: set[Words]) -> Words | None:
    runs = (words[start : start + length] for length in (3, 2, 1) for start in range(len(words)))
    return next((run for run in runs if run in members), None)
