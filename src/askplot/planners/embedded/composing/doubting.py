"""What counts against a finished reading: wishes that had no effect, and results that can't be meant."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import Any

from askplot.core.query import Filter, Measure
from askplot.planners.embedded import schema
from askplot.planners.embedded.composing.binding import mentioned_tables
from askplot.planners.embedded.composing.draft import Draft, Drafts
from askplot.planners.embedded.composing.measuring import OFFERED
from askplot.planners.embedded.said import Clue
from askplot.query import Resolved, scope
from askplot.query.resolving.aggregates import open_indicator
from askplot.retrieval import vocabulary, words_of

_OPENINGS = {
    "what share": "(?:what|which) (?:is the |was the )?(?:percent|percentage|share|fraction|proportion|%)",
    "drawing": "chart|plot|graph|histogram|scatter|visuali[sz]e|pie|map",
    "where": "^where",
    "how many": "how many",
    "how much": "how much",
    "which": "which|who",
    "when": "when|what (?:year|month|day|date)",
    "what": "what",
    "comparing": "compare|vs|versus",
    "listing": "list|show",
    "how": "how",
}
_MISFITS = {"how many gets a group unasked": 1.0, "follow-up gets rows": 0.8, "how gets change": 1.2}
_MISFITS |= {"drawing gets value": 1.0, "how many gets rows": 1.5, "what share gets rows": 1.5}
_MISFITS |= {"where gets value": 2.0, "which gets value": 0.8, "how many gets money": 1.5, "a share of a ranking": 1.0}
_FIGURES = dict.fromkeys(("sum", "mean", "median", "percentile"), "figure") | {"value": "cells"}
_JOINING = ("and", "or", "relation", "axis", "edit", "comparative", "quality")  # kinds of cue
_ASSUMED = re.compile(r"(rows counted|\w+ quantity assumed): \w+ unsaid")
_OTHER_AGGREGATE: dict[str, Any] = {"sum": "mean", "mean": "sum"}


def choose_indicator(draft: Draft) -> Drafts:
    """Where a column says what each value measures, each of its labels is a reading."""
    resolved = Resolved(draft.query, draft.catalog)
    name = next(filter(None, (open_indicator(resolved, leaf) for leaf in draft.query.leaves())), None)
    table = draft.query.measures[0].table if name else None
    if name is None or name not in draft.catalog.table(table or "").columns:
        yield draft
        return
    for rank, (label, _) in enumerate(draft.catalog.table(table or "").columns[name].common[:3]):
        chosen = draft.filtered(Filter(column=name, table=table, values=(label,)))
        yield chosen.judged("indicator assumed", 1 + 0.1 * rank).judged(OFFERED)


def try_other_aggregate(draft: Draft) -> Drafts:
    """An aggregate that nobody named may be the wrong one."""
    yield draft
    bare = [measure for measure in draft.open_measures if draft.profile(measure).numeric]
    if bare and not draft.last:
        usual = scope.usual(draft.catalog, bare[0])
        other = tuple(replace(m, aggregate=_OTHER_AGGREGATE[usual]) if m in bare else m for m in draft.query.measures)
        habit = draft.said.has("comparative") or draft.said.has("rival") or draft.said.has("relation", "related")
        repeated = usual == "sum" and _is_repeated(draft, bare[0])
        yield draft.having(measures=other).judged(
            f"not the usual {usual} {habit} {repeated}", 0 if repeated else 2.2 - 1.7 * (habit and usual == "sum")
        )


def _is_repeated(draft: Draft, measure: Measure) -> bool:
    """A hotel's rooms stand on each of its reviews. But so does a plan's fee on each payment, and that adds up."""
    column, groups = draft.profile(measure), [g for g in draft.query.groups if g.column and not g.period]
    if not measure.column or len(groups) != 1 or groups[0].table != measure.table:
        return False
    fits = 2 < column.distinct <= draft.profile(groups[0]).distinct < column.count / 2
    return fits and draft.catalog.is_fixed_by(column.table, column.name, groups[0].column or "")


def weigh(draft: Draft) -> Drafts:
    costs, parts = vocabulary().cue_costs, (*draft.query.leaves(), *draft.query.groups, *draft.query.filters)
    used = {
        field.column for part in parts for each in (part, *getattr(part, "where", ())) for field in each.columns_used()
    }
    for names in draft.said.settings.get("header", ()):
        draft = draft.using("header") if names & used else draft.using("header").judged("another header's word", 2.8)
    if not draft.last:
        draft = draft.using("edit") if len(draft.query.measures) > 1 else draft  # "on the same chart"
        draft = draft.judged("nothing to remove", 3) if any(t.role == "removed" for t in draft.terms) else draft
    for name in (each for each in draft.said.settings if each not in draft.used):
        value = draft.said.get(name)
        cost = (costs.get(f"{name}:{value}") or costs.get(name) or costs["other"])[2]
        draft = draft.judged(f"unused {name} {value if isinstance(value, str) else ''}", cost)
    signs = [
        *(Clue(name, cost) for name, cost in _signs(draft)),
        *(Clue(name, _MISFITS.get(name, 0)) for name in _fit_to_the_asking(draft)),
    ]
    draft = draft._replace(clues=(*draft.clues, *signs), cost=draft.cost + sum(sign.cost for sign in signs))
    query = draft.query
    if query.measures or query.groups:
        yield draft.having(table=(*query.measures, *query.groups)[0].table or query.table, via=_keys_named(draft))


def _keys_named(draft: Draft) -> tuple[str, ...]:
    """Of two keys to one table, the one that shares more words with the question."""
    tables = mentioned_tables(draft) if len(draft.catalog.names) > 1 else []
    keys = [key for table in tables for key in draft.catalog.relations(table)]
    rivals = [key for key in keys if any((key.table, key.parent) == (o.table, o.parent) and key != o for o in keys)]
    best = max(rivals, key=lambda key: draft.question.overlap(key.column), default=None)
    return (best.column,) if best else draft.query.via


@lru_cache(maxsize=64)
def _opening(question: str) -> str:
    found = (name for name, words in _OPENINGS.items() if re.search(rf"\b(?:{words})(?!\w)", question, re.IGNORECASE))
    return next(found, "other")


def _fit_to_the_asking(draft: Draft) -> Iterator[str]:
    """How a question opens says what shape of answer it wants: "how many" one number, "which" a ranking."""
    query = draft.query
    opening = "follow-up" if draft.last else _opening(draft.question.linking.question)
    first = query.measures[0] if query.measures else None
    figure: str = "list" if first is None else first.aggregate or ("figure" if first.named else "count")
    figure = "change" if query.baseline else _FIGURES.get(figure, figure)
    roles = [draft.roles.get(group, "") for group in query.groups]
    shape = "ranking" if query.limit else "rows" if query.is_raw else "groups" if query.groups else "value"
    if first and first.column and opening == "how many" and schema.is_money(draft.profile(first)):
        yield "how many gets money"
    yield from ["a share of a ranking"] * bool(query.share and query.limit and query.limit.count)
    if opening != "other":
        yield from (f"{opening} gets {shape}", f"{opening} gets {figure}")
    yield from [f"{opening} gets a group unasked"] * roles.count("")
    yield from [f"{opening} gets several figures"] * (len(query.measures) > 1 and not query.is_raw)
    yield from ["a group unasked beside an asked one"] * (roles.count("") if any(roles) else 0)
    yield from [f"{shape} with a filter"] * bool(query.filters)


def _signs(draft: Draft) -> Iterator[tuple[str, float]]:
    query, drawn = draft.query, bool(draft.kind)
    columns = {
        group: draft.profile(group)
        for group in query.groups
        if group.column and not (group.period or group.bands or group.width)
    }
    counts = any(not m.named and not m.parts and not m.where and not m.metric for m in query.measures)
    reduces = any(m.aggregate in ("sum", "mean", "median", "fraction", "rate") for m in query.measures)
    thinned = any(test.measure for test in query.filters)
    for group, column in columns.items():
        if (
            counts
            and column.distinct >= (0.97 if query.limit else 1) * column.count
            and group.table == query.measures[0].table
        ):
            yield f"every count is one {drawn}", 2.0
        if reduces and column.distinct == column.count and not draft.roles.get(group) and not query.limit:
            yield "an aggregate of single rows", 1.2
        if scope.size(draft.catalog, group, query) <= 1:
            yield "a group of one", 0.6
        if column.role == "text" or (
            column.distinct > 300 and not (query.limit or query.is_raw or column.time or thinned)
        ):
            yield "a group of very many", 0.7
        if any(leaf.field == group.field for leaf in query.leaves()):
            yield "grouped by what is measured", 2.0
    yield from [(f"{min(len(query.groups), 4)} groups", {0: 0.1, 1: 0, 2: 0.25, 3: 1.2}.get(len(query.groups), 3))]
    yield from [(f"{min(len(query.measures), 3)} measures {draft.kind == 'scatter'}", 0.15 * (len(query.measures) > 1))]
    pinned = [draft.profile(test) for test in query.filters if test.pins and test.column and not test.period]
    if counts and any(c.distinct == c.count and c.table == query.measures[0].table for c in pinned):
        yield "the count is one", 2.0
    yield from _signs_in_words(draft, counts)
    yield from _signs_in_parts(draft)


def _signs_in_words(draft: Draft, counts: bool) -> Iterator[tuple[str, float]]:
    query = draft.query
    joined = draft.last or "," in draft.question.words or not draft.question.cues.isdisjoint(_JOINING)
    if len(query.measures) > 1 and not (joined or draft.kind == "table"):
        yield f"figures that nothing joins {counts} {query.is_raw} {bool(query.limit)}", 1.2 - 0.8 * query.is_raw
    if not (query.groups or query.is_raw or any(m.per for m in query.measures)):
        yield from [("each, and no groups", 1.5)] * ("each" in draft.question.words)
        yield from (("by, and no groups", 0.5) for clue in draft.clues if clue.name == "dropped group")
    if draft.kind in ("bar", "pie") and len(query.groups) > 1 and not draft.last:
        is_split = "stack" in draft.wishes or bool(draft.with_role("color", "facet"))
        yield f"a {draft.kind} of two groups {is_split}", 0.7 * (not is_split)
    if draft.kind in ("line", "area") and query.groups:
        yield f"a line along {draft.sort(query.groups[0])}", 0.8 * (draft.sort(query.groups[0]) in ("label", "flag"))
    if any(_ASSUMED.match(clue.name) for clue in draft.clues):  # a word that was passed over may name the figure
        skipped = (clue.name for clue in draft.clues if clue.words and clue.name.startswith("skipped"))
        yield from ((f"assumed despite {name}", 0.2 + (counts and name == "skipped unit")) for name in skipped)
    if query.limit and len(query.measures) > 1 and not (draft.said.has("ranked by") or draft.last):
        yield "ranked by a figure apart", 1.0
    if draft.kind == "scatter" and query.is_raw and not draft.said.has("chart") and not draft.last:
        yield from (("points on a few steps", 0.8) for m in query.measures if draft.sort(m) in ("grade", "time"))


def _signs_in_parts(draft: Draft) -> Iterator[tuple[str, float]]:
    query = draft.query
    for leaf in (each for each in query.leaves() if each.column and each.aggregate not in ("distinct", "value")):
        if any(test.field == leaf.field and test.pins for test in query.filters):
            yield "measures what is fixed", 1.2
        other_end = schema.ENDS.get({"min": "high", "max": "low"}.get(leaf.aggregate or "", ""), ())
        if {*words_of(leaf.column or "")} & {*other_end} - draft.question.words:
            yield "the least of the highs", 1.5
        if schema.sort_of(draft.profile(leaf)) in ("id", "time") and leaf.aggregate in (None, "sum", "mean"):
            yield "arithmetic on a code", 1.0
    pinned = [(test.field, test.period) for test in query.filters if test.pins and not draft.last]
    if any(period == "month_of_year" and (field, "year") in pinned for field, period in pinned):
        yield "a month apart from its year", 1.5
    for test in query.filters:
        if test.exclude and any(other.field == test.field and other.pins for other in query.filters):
            yield "an exclusion that excludes nothing", 1.0
    tables = scope.tables_of(*query.measures, *query.groups, *query.filters)
    yield from [("a join", 0.25)] * (len(tables) - 1)
    keys = [key for measure in draft.open_measures[:1] for key in draft.catalog.relations(measure.table or "")]
    children = {key.table for key in keys if key.parent == query.measures[0].table}
    yield from [("a parent's figure for its children", 1.2)] * any(group.table in children for group in query.groups)
    tested = {test.measure.table for test in query.filters if test.measure}
    yield from (("a named table unused", 0.5) for table in mentioned_tables(draft) if table not in {*tables, *tested})
    if draft.last and replace(query, table=draft.last.table) == draft.last:
        yield f"an edit that changes nothing {bool(draft.wishes)}", 0 if draft.wishes else 2.5
