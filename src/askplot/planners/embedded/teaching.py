"""Read what a word is said to mean."""

from __future__ import annotations

import re
from dataclasses import replace
from typing import Any

from askplot.catalog import Catalog
from askplot.core.errors import AskplotError
from askplot.core.plain import rewritten
from askplot.core.query import Field, Filter, Measure, Query
from askplot.core.words import Taught
from askplot.planners.embedded.grammar import GRAMMAR
from askplot.planners.embedded.lexicon import phrases_of
from askplot.planners.embedded.parsing import Question, parse
from askplot.planners.embedded.said import Term
from askplot.query import Resolved, scope, wording
from askplot.query.resolving.names import likely
from askplot.retrieval import link, tokenize

_LONGEST_WORD = 60
_DOUBTFUL = 1.5  # a meaning must be plain, since it is not shown again before it is used
_LESSONS = tuple(
    re.compile(rf"(?:no|ok|okay|sorry|note|remember(?: that)?)?[\s,:]*{form}[\s.!]*", re.IGNORECASE)
    for form in (
        r"(?:by|when I say) (?P<word>.{1,60}?),? (?:I|we) mean (?P<meaning>.+?)",
        r"(?P<word>[^,?]{1,60}?) (?:means|stands for|is another word for) (?P<meaning>[^?]+?)",
    )
)


def lesson_in(text: str) -> tuple[str, str] | None:
    """The word and its meaning, in "by revenue I mean Net"."""
    found = next(filter(None, (form.fullmatch(text.strip()) for form in _LESSONS)), None)
    if found is None or len(found["word"].split()) > 3 or text.lower().startswith(("what", "that", "which", "this")):
        return None
    return found["word"].strip("\"'“”‘’ "), found["meaning"]


def taught(word: str, meaning: str, catalog: Catalog) -> Taught:
    """`meaning` is a column, a value or a formula, as a question would say it. Raises AskplotError."""
    word = word.strip()
    if not tokenize(word) or len(word) > _LONGEST_WORD:
        raise AskplotError(f"Give a word or a phrase of at most {_LONGEST_WORD} characters to teach.")
    part = _column_named(meaning, catalog) or _read(meaning, catalog)
    tables: set[str] = set()

    def note_table(each: Any, _: str) -> Any:
        tables.update([each.table] if isinstance(each, Field) and each.table else [])
        return each

    if part is None or not rewritten(part, note_table) or len(tables) != 1:
        columns = [name for table in catalog.primary_names for name in catalog.outline(table).columns]
        raise AskplotError(f"“{meaning}” is no column, value or formula of one table here. {likely(meaning, columns)}.")
    part = replace(part, table=tables.pop())
    resolved = Resolved(Query(table=part.table), catalog)
    if isinstance(part, Filter):
        return Taught(word, wording.condition(resolved, part), part)
    return Taught(
        word,
        wording.measure(resolved, part) if isinstance(part, Measure) else part.column or wording.field(resolved, part),
        part,
    )


def _column_named(name: str, catalog: Catalog) -> Field | None:
    name = name.strip("\"'“”‘’ ").casefold()
    columns = (
        column
        for table in catalog.primary_names
        for column in catalog.outline(table).columns
        if column.casefold() == name
    )
    tables = (
        (table, column)
        for column in columns
        for table in catalog.primary_names
        if column in catalog.outline(table).columns
    )
    return next((scope.field_of(catalog.table(table).columns[column]) for table, column in tables), None)


def _read(meaning: str, catalog: Catalog) -> Field | None:
    question = Question(link(meaning, catalog), catalog)
    for cover in parse(question, GRAMMAR, phrases_of(question)):
        parts = cover.said.parts
        if cover.cost < _DOUBTFUL and len(parts) == 1:
            if (
                isinstance(parts[0], Term)
                and parts[0].group.named
                and not (parts[0].group.period or parts[0].group.bands)
            ):
                return parts[0].group.field
            if isinstance(parts[0], Measure | Filter):
                return parts[0]
    return None
