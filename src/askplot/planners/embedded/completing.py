"""Likely ways to go on with a question that is half typed."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice

from askplot.catalog import Catalog, suggest_questions
from askplot.core.plan import Plan
from askplot.core.words import Taught
from askplot.planners.embedded import deciding, schema
from askplot.planners.embedded.candidates import readings
from askplot.query import scope
from askplot.query.wording import spoken

MOST_COMPLETIONS = 5
_MOST_TRIED = 8
_LONGEST_TEXT = 300
_MOST_TABLES, _MOST_LABELS = 8, 60
_BEFORE_A_GROUP = frozenset({"by", "per", "each", "which", "across"})
_BEFORE_A_LABEL = frozenset({"in", "for", "only", "excluding", "except", "from"})
_OPENINGS = ("total", "average", "median", "number of", "top 10", "share of", "histogram of")


def completions(text: str, catalog: Catalog, taught: Sequence[Taught] = ()) -> list[str]:
    """Each one is planned before it is offered, so each leads to an answer."""
    if len(text) > _LONGEST_TEXT:
        return []
    tried = islice(dict.fromkeys(_continuations(text, catalog, taught)), _MOST_TRIED)
    answered = (
        each for each in tried if isinstance(deciding.decide(readings(each, catalog, taught=taught, most=2)), Plan)
    )
    return list(islice(answered, MOST_COMPLETIONS))


def _continuations(text: str, catalog: Catalog, taught: Sequence[Taught]) -> Iterator[str]:
    if not text.strip():
        yield from suggest_questions(catalog)
        return
    figures, groups, labels = catalog.remember("words to complete", partial(_names, catalog))
    figures = [*(each.word for each in taught), *figures]
    starts = [word.start() for word in re.finditer(r"\S+", text)][-3:] + [len(text)] * text[-1].isspace()
    for start in starts:
        before, typed = text[:start], text[start:].casefold()
        previous = (before.casefold().split() or [""])[-1]
        names = (
            [*groups, *figures]
            if previous in _BEFORE_A_GROUP
            else labels
            if previous in _BEFORE_A_LABEL
            else [*figures, *groups]
        )
        if (
            not typed
            and previous not in _BEFORE_A_GROUP | _BEFORE_A_LABEL
            and not any(each.endswith(previous) for each in _OPENINGS)
        ):
            break
        fitting = [name for name in (*names, *(labels if typed else ())) if name.casefold().startswith(typed)]
        yield from (before + name for name in fitting if name.casefold() != typed)
        yield from (
            f"{before}{each} {name}" for each in _OPENINGS if typed and each.startswith(typed) for name in figures[:2]
        )
        if fitting:
            yield from (
                f"{before}{fitting[0]} by {group}"
                for group in groups
                if group.casefold() not in f"{text} {fitting[0]}".casefold() and previous not in _BEFORE_A_GROUP
            )
            return
    stem = re.sub(r"\s+by?$", "", text.rstrip())
    yield from (f"{stem} by {group}" for group in groups if group.casefold() not in text.casefold())


def _names(catalog: Catalog) -> tuple[list[str], list[str], list[str]]:
    figures: list[str] = []
    groups: list[str] = []
    labels: list[str] = []
    for table in catalog.primary_names[:_MOST_TABLES]:
        time, kinds = scope.time_of(catalog, table), schema.categories(catalog, table)
        periods = ["month", "year"] if time and scope.profile(catalog, time).dated else ["year"] * bool(time)
        names = [spoken(field.column or "") for field in kinds]
        figures += [spoken(field.column or "") for field in schema.quantities(catalog, table)]
        groups += [*names[:2], *periods, *names[2:]]
        for column in (scope.profile(catalog, field) for field in kinds):
            known = (
                catalog.values(table, column.name)
                if column.type == "text" and column.distinct <= _MOST_LABELS
                else None
            )
            labels += known or ()
    return figures, groups, labels
