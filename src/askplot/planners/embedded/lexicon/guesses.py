"""What a word may stand for, where nothing in the data has its name."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from itertools import groupby
from typing import Any

from askplot.core.profile import ColumnProfile
from askplot.core.query import Filter, Query
from askplot.planners.embedded import schema
from askplot.planners.embedded.lexicon.line import GUESS, GUESSED_ROWS, LIKELY_ROWS, UNKNOWN, Line
from askplot.planners.embedded.parsing import Phrase
from askplot.planners.embedded.said import Clue
from askplot.query import Resolved, scope, wording
from askplot.retrieval import nearness, sense_of, spelled_out, vocabulary, words_of

_MOST_GUESSES, _MOST_COLUMNS, _FEW_LABELS = 3, 80, 30
_NEAR = (0.25, 0.4, 0.55, 0.7)  # each one passed makes a guess likelier
_NARROWING = frozenset({"name", "a sex", "a label", "of a series", "only", "after group", "after which", "named here"})
_ROW_KINDS = ("person", "thing", "place", "act", "group", "other")


def guesses(line: Line) -> Iterator[Phrase]:
    """An unknown word may be another name for the rows, a column or a label. The user settles the last two."""
    lost = [
        line.naming[at] < 0.7 and at not in line.aside and line.sort(at) in (UNKNOWN, "measuring verb", "vague group")
        for at in range(len(line.tokens))
    ]
    for link in (each for each in line.linking.links if each.target.kind == "value" and each.how == "exact"):
        lost[link.start : link.end] = [each and link.is_guess for each in lost[link.start : link.end]]
    runs = [list(run) for is_lost, run in groupby(range(len(lost)), lost.__getitem__) if is_lost]
    for run in runs[:3]:
        start, end = run[max(len(run) - 3, 0)], run[-1] + 1
        for table in line.linking.tables[:2]:
            if line.tokens[end - 1].word in vocabulary().amount_verbs:
                yield from line.money(table, end - 1)
            for first, last in dict.fromkeys([(start, end), *((at, at + 1) for at in range(start, end - 1))]):
                yield from _as_rows(line, table, first, last)
            related = [phrase for at in range(start, end) for phrase in _relatives(line, table, at)]
            known = {phrase.value.column for phrase in related if (phrase.start, phrase.end) == (start, end)}
            known |= {link.target.column for link in line.rivals.get((start, end), ())}
            guessed = (*_as_a_column(line, table, start, end), *_as_a_label(line, table, start, end))
            yield from (*related, *(each for each in guessed if each.value.column not in known))


def _steps(near: float) -> int:
    return sum(near >= level for level in _NEAR)


def _words(column: ColumnProfile) -> list[str]:
    known = vocabulary()
    words = spelled_out(words_of(column.name))
    return [word for word in words if word not in known.function_words and word not in known.generic] or list(words)


def _labels(column: ColumnProfile) -> list[Any]:
    return [label for label, _ in column.common] if column.type == "text" and column.distinct <= _FEW_LABELS else []


def _subject(line: Line, table: str) -> frozenset[str]:
    columns = schema.columns(line.catalog, table)[:_MOST_COLUMNS]
    return frozenset((*words_of(table), *(word for column in columns for word in _words(column))))


def _as_rows(line: Line, table: str, start: int, end: int) -> Iterator[Phrase]:
    known, last = vocabulary(), line.tokens[end - 1]
    traits = [trait for trait, _ in line.traits(start, end)]
    one = "name" not in traits and line.cued.get(start - 1) in ("which", "group", "extreme", "top")
    if last.word in known.amount_verbs | known.figure_words or not (last.is_plural or one):
        return
    sense = sense_of(last.word)
    near = _steps(nearness([last.word], line.catalog.remember(("subject", table), partial(_subject, line, table))))
    holds = {
        "named already": wording.rows(Resolved(Query(), line.catalog), table) != "rows",
        "named things": schema.label_of(line.catalog, table) is not None,
        "named here": any(link.target.kind == "table" and link.whole for link in line.linking.links),
        "a label": any(link.target.kind == "value" for link in line.rivals.get((end - 1, end), ())),
        "of a series": line.catalog.rows_of(table).kind == "snapshot" and line.is_counted(start),
        "a sex": any(synonym in (("male",), ("female",)) for synonym in known.synonyms.get((last.word,), ())),
        "only": any(token.word in ("only", "just") for token in line.tokens[max(start - 2, 0) : end + 1]),
        "broad": sense is not None and sense.is_broad,
        f"near {near}": True,
    }
    traits += [trait for trait, present in holds.items() if present]
    # A broad noun that suits the table is seldom a condition: patients, in a table of treatments.
    suits = sense and sense.kind in _ROW_KINDS and near + sense.is_broad > 1 and end - start == 1 and last.is_plural
    likely = suits and _NARROWING.isdisjoint(traits)
    cost = (0.9 if likely else 1.5 if last.is_plural else 2.3) + (end - start - 1) + ("name" in traits)
    doubts = (Clue(f"guessed rows: {trait}", 1.2 * (trait in ("after group", "a sex", "a label"))) for trait in traits)
    own = Clue(LIKELY_ROWS if likely else GUESSED_ROWS, cost, line.linking.typed(start, end))
    yield line.phrase("table", start, end, table, own, *doubts)


def _as_a_column(line: Line, table: str, start: int, end: int) -> Iterator[Phrase]:
    """The columns that nothing else names, the nearest in meaning first."""
    named = {link.target.column for link in line.linking.links if link.quality > 0.8 and link.target.table == table}
    typed = [token.word for token in line.tokens[start:end]]

    def near(column: ColumnProfile) -> float:
        pairs = [(own, word) for own in words_of(column.name) for word in typed]
        agents = any({own, word} <= vocabulary().agent_words for own, word in pairs)
        alike = agents or any(len(own) > 2 and own[:3] == word[:3] for own, word in pairs)
        labels = sorted(nearness(typed, words_of(str(label))) for label in _labels(column)[:6])
        return max(nearness(typed, _words(column)), 0.45 * alike, *labels[-2:-1])

    labels = [*schema.categories(line.catalog, table), *filter(None, [schema.label_of(line.catalog, table)])]
    for fields in (schema.quantities(line.catalog, table), labels):
        columns = [scope.profile(line.catalog, field) for field in list(dict.fromkeys(fields))[:_MOST_COLUMNS]]
        free = [(near(column), column) for column in columns if column.name not in named and column.count]
        free.sort(key=lambda pair: -pair[0] * (pair[0] >= _NEAR[0]))
        for rank, (how_near, column) in enumerate(free[:_MOST_GUESSES]):
            clues = _guessed(line, start, end, column.name, how_near, rank)
            yield line.phrase("column", start, end, scope.field_of(column), *clues)


def _as_a_label(line: Line, table: str, start: int, end: int) -> Iterator[Phrase]:
    typed = [token.word for token in line.tokens[start:end]]

    def near(label: str) -> float:
        pairs = [sorted((own, word), key=len) for own in words_of(label) for word in typed]
        clipped = any(len(short) > 3 and long.startswith(short) for short, long in pairs)  # "prof", "turbo"
        return max(nearness(typed, words_of(label)), 0.7 * clipped)

    columns = schema.columns(line.catalog, table)[:_MOST_COLUMNS]
    found = [(near(str(label)), label, column) for column in columns for label in _labels(column)]
    found = sorted((each for each in found if each[0] >= _NEAR[1]), key=lambda each: -each[0])
    for rank, (how_near, label, column) in enumerate(found[:2]):
        test = Filter(column=column.name, table=table, values=(label,))
        clues = (*_guessed(line, start, end, str(label), how_near, rank), Clue("guess at a label", 0.4))
        yield line.phrase("value", start, end, test, *clues)


def _guessed(line: Line, start: int, end: int, meaning: str, near: float, rank: int) -> tuple[Clue, ...]:
    return (
        Clue(GUESS, 2.7 + 0.5 * (end - start - 1), line.linking.typed(start, end), meaning),
        Clue(f"guess rank {rank}", 0.2 * rank),
        Clue(f"guess near {_steps(near)}", -0.35 * _steps(near)),
    )


def _relatives(line: Line, table: str, at: int) -> Iterator[Phrase]:
    """A dictionary's synonym, a word of the same root, or a word cut short. askplot's own lists are stricter."""
    token = line.tokens[at]
    sense = None if vocabulary().is_noun(token.word) else sense_of(token.word)
    for column in schema.columns(line.catalog, table)[:_MOST_COLUMNS] if not token.quote else ():
        words = _words(column)
        clipped = [word for word in words if len(word) - 2 > len(token.word) > 3 and word.startswith(token.word)]
        for word in [*sorted(sense.relatives.intersection(words) if sense else ()), *clipped][:1]:
            how = f"{word[:2] == token.word[:2]} {len(words) == 1} {word in clipped}"
            clue = Clue(f"related word {how}", 0.7 + 0.5 * (len(words) > 1), token.text, column.name)
            yield line.phrase("column", at, at + 1, scope.field_of(column), clue)
