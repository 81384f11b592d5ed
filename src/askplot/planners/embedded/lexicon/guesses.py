"""What a word may stand for, where nothing in the data has its name."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby

from askplot.core.query import Field, Query
from askplot.planners.embedded import schema
from askplot.planners.embedded.lexicon.line import GUESS, UNKNOWN, Line
from askplot.planners.embedded.parsing import Phrase
from askplot.planners.embedded.said import Clue
from askplot.query import Resolved, scope, wording
from askplot.retrieval import vocabulary, words_of

_MOST_GUESSES = 4


def guesses(line: Line) -> Iterator[Phrase]:
    """An unknown word may be another name for the rows, or for a column. The user settles the latter."""
    known = vocabulary()
    lost = [
        line.naming[at] < 0.75 and line.sort(at) in (UNKNOWN, "measuring verb", "vague group")
        for at in range(len(line.tokens))
    ]
    runs = [list(run) for is_lost, run in groupby(range(len(lost)), lost.__getitem__) if is_lost]
    for run in runs[:3]:
        start, end = run[max(len(run) - 3, 0)], run[-1] + 1
        words, last = line.linking.typed(start, end), line.tokens[end - 1]
        own_traits = [trait for trait, _ in line.traits(start, end)]
        for table in line.linking.tables[:2]:
            noun = wording.rows(Resolved(Query(), line.catalog), table)
            named = {
                "named already": noun != "rows",
                "named things": schema.label_of(line.catalog, table) is not None,
            }
            named["named here"] = any(link.target.kind == "table" and link.whole for link in line.linking.links)
            traits = [*own_traits, *(trait for trait, holds in named.items() if holds)]
            if last.word in known.amount_verbs:
                yield from line.money(table, end - 1)
            one = "name" not in traits and line.cued.get(start - 1) in ("which", "group", "extreme", "top")
            if last.word not in known.amount_verbs | known.figure_words and (last.is_plural or one):
                clue = Clue(
                    "guessed rows", (1.5 if last.is_plural else 2.3) + (end - start - 1) + ("name" in traits), words
                )
                yield line.phrase(
                    "table",
                    start,
                    end,
                    table,
                    clue,
                    *(Clue(f"guessed rows: {trait}", 1.2 * (trait == "after group")) for trait in traits),
                )
            for field, rank, likeness in _fillers(line, table, start, end):
                clues = (
                    Clue(GUESS, 2.5 + 0.12 * rank + 0.7 * (end - start - 1), words, field.column or ""),
                    Clue("guess rank", 0.03 * rank),
                )
                yield line.phrase("column", start, end, field, *clues, *[Clue("guess alike", -0.7)] * likeness)


def _fillers(line: Line, table: str, start: int, end: int) -> Iterator[tuple[Field, int, int]]:
    """The columns that nothing else names, those that begin like the word first."""
    named = {link.target.column for link in line.linking.links if link.quality > 0.8 and link.target.table == table}
    typed = [token.word for token in line.tokens[start:end]]

    def likeness(field: Field) -> int:
        pairs = [(own, word) for own in words_of(field.column or "") for word in typed]
        agents = any({own, word} <= vocabulary().agent_words for own, word in pairs)
        return int(agents or any(len(own) > 2 and own[:3] == word[:3] for own, word in pairs))

    labels = [*schema.categories(line.catalog, table), *filter(None, [schema.label_of(line.catalog, table)])]
    for fields in (schema.quantities(line.catalog, table), labels):
        free = [
            field
            for field in dict.fromkeys(fields)
            if field.column not in named and scope.profile(line.catalog, field).count
        ]
        free.sort(key=lambda field: -likeness(field))
        yield from ((field, rank, likeness(field)) for rank, field in enumerate(free[:_MOST_GUESSES]))
