"""Settle what is measured: a figure that went unsaid, an aggregate, a grain, a base."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from askplot.core.query import Field, Filter, Measure
from askplot.planners.embedded import schema
from askplot.planners.embedded.composing.binding import mentioned_tables
from askplot.planners.embedded.composing.draft import Draft, Drafts
from askplot.planners.embedded.scoring import SHORT
from askplot.query import calendar, scope
from askplot.retrieval import vocabulary

OFFERED = "only offered"  # a reading that may be a choice, and is never answered unasked
_MOST_COLUMNS = 10
_OF_TOTALS = ("mean", "median", "min", "max", "deviation")
_ASKING = ("count", "aggregate", "extreme", "chart", "distribution", "transform", "step", "relative", "listing")


def supply_measure(draft: Draft) -> Drafts:
    said, query = draft.said, draft.query
    if query.measures:
        yield draft
        if said.has("count", "rows", "quantity") and all(m.named and m.aggregate != "distinct" for m in query.measures):
            beside = draft.using("count").having(measures=(Measure(table=draft.table), *query.measures))
            yield beside.judged("count beside a figure", 0.7)
    elif any(group.columns for group in query.groups):
        yield draft.using("count", "aggregate").measuring(Measure(table=draft.table, aggregate=said.get("aggregate")))
    elif said.terms or query.filters or any(map(said.has, _ASKING)):  # and not "hello"
        yield from _assumed(draft)


def _assumed(draft: Draft) -> Drafts:
    """With no figure named, the rows are counted, or a likely quantity is shown, or the rows are listed."""
    said, catalog, table = draft.said, draft.catalog, draft.table
    how_many, subject = said.has("count", "rows", "quantity"), any(term.is_rows for term in said.terms)
    counts, averaged = how_many or said.has("aggregate", "sum"), said.get("aggregate") not in (None, "sum")
    literal = any(clue.name == "literal rows" for clue in draft.clues) and not said.has("aggregate")
    of_an_amount = said.has("count", "amount") or (counts and not (subject or how_many))
    kind, main = catalog.rows_of(table).kind, schema.main_quantity(catalog, table)
    # A question that names no rows is about a figure that is only called "value". "The best" sell the most.
    best = (said.has("judged") or "top" in draft.question.words) and not counts and schema.has_takings(catalog, table)
    is_the_point = best or bool(main and schema.is_the_quantity(main) and not (subject or counts or literal))
    is_of_figures = is_the_point or (kind == "snapshot" and not literal)
    how = f"{kind} {'counted' if counts else 'averaged' if averaged else 'amount' if said.has('count') else 'unsaid'}"
    how += f" {said.has('sized')} {said.has('extreme')} {is_the_point}"
    if (pieces := schema.pieces(catalog, table)) and said.has("count", "quantity") and not subject:
        traded = not draft.question.words.isdisjoint(vocabulary().amount_verbs)
        yield _assuming(draft, pieces, "pieces counted", -1.2 * traded)  # "how many lamps did we sell"
        draft = draft.judged("rows of several pieces", 2.0)
    cost = (0 if counts else 0.2 if subject or draft.query.groups else 0.6) + 1.2 * is_of_figures + 2 * averaged
    counting = draft.judged("rows counted for an amount", 2.0) if of_an_amount else draft
    if said.has("listing") and not (counts or draft.query.groups):
        counting = counting.judged("rows counted for a list", 2.0)
    for rank, each in enumerate(_countable(draft)):
        yield _counting(counting, each).judged(
            f"rows counted: {how} {subject}", cost + 0.5 * rank + 0.8 * said.has("sized")
        )
    natural = is_of_figures or averaged or of_an_amount or said.has("sized")
    cost = (0.2 if natural else 1.3) + 0.8 * (how_many and kind != "snapshot")
    for rank, field in enumerate(schema.quantities(catalog, table)[:4]):
        name = f"{'main' if field == main else 'first' if rank == 0 else 'other'} quantity assumed: {how}"
        rivals = 0 if field == main or (is_the_point and rank == 0) else 1.0 + 0.4 * rank
        assumed = _assuming(draft, field, name, cost + rivals)
        yield assumed.judged(f"money assumed {said.get('count')}") if schema.is_money(draft.profile(field)) else assumed
    shown = [] if counts or averaged else list(_tested_figure(draft))
    yield from shown
    if not (counts or averaged or (said.has("chart") and not said.has("chart", "table"))):
        yield from _listing(draft.judged("listed without the tested figure", 1.0) if shown else draft)


def _assuming(draft: Draft, field: Field, why: str, cost: float) -> Draft:
    return draft.using("count").measuring(Measure(**field.place())).judged(why, cost, meaning=field.column or "")


def _tested_figure(draft: Draft) -> Drafts:
    """ "which shops sold over 100" shows what each of them sold."""
    tests = [test for test in draft.query.filters if test.op in (">", "<", ">=", "<=") and not test.period]
    figures = [
        test.measure or Measure(**test.place()) for test in tests if test.measure or draft.sort(test) == "quantity"
    ]
    if figures and draft.query.groups and not draft.with_role("by", "each", "per") and not draft.said.has("extreme"):
        shown = replace(figures[0], table=figures[0].table or draft.table)
        yield draft.measuring(shown).using("which", "listing").judged("the tested figure shown", -0.5)


def _counting(draft: Draft, table: str) -> Draft:
    draft = draft.using(
        "count", "distribution" if draft.query.groups else "", "aggregate" if draft.said.has("aggregate", "sum") else ""
    )
    return draft.measuring(Measure(table=table))


def _countable(draft: Draft) -> list[str]:
    """Of several tables, those whose rows a bare count may mean: the finest first."""
    tables = mentioned_tables(draft) or [draft.table]
    if len(draft.catalog.names) == 1 or not all(scope.are_joined(draft.catalog, tables[0], table) for table in tables):
        return tables[:1]
    joins = scope.joins(draft.catalog, tables[0], tables)
    every = [tables[0], *(join.table for join in joins)]
    children = [key.table for key in draft.catalog.relations(tables[0]) if key.parent == tables[0]]
    every.sort(key=lambda table: scope.repeating_key(table, joins, draft.catalog) is not None)
    return list(dict.fromkeys([*every, *children]))[:3]


def _listing(draft: Draft) -> Drafts:
    query, asks = draft.query, draft.said.has("which") or draft.said.has("listing") or draft.said.has("chart", "table")
    ranks, tested = draft.said.has("extreme"), bool(query.filters)
    pinned = [draft.profile(test) for test in query.filters if test.column and test.pins]
    looks_up = any(column.distinct > 0.9 * column.count for column in pinned)  # "the code of Germany"
    looks_up = looks_up or any(test.measure and draft.groups_by(test) for test in query.filters if test.named)
    if query.groups and not ranks:
        draft = draft.judged("a breakdown of nothing", 1.2) if draft.with_role("by", "each", "per") else draft
        yield draft.using("which", "listing", "distinct").judged(
            f"values listed {asks} {tested} {looks_up}", 1.3 - 0.6 * asks - 0.6 * tested - 0.5 * looks_up
        )
    elif not query.groups and not ranks and (tested or asks):
        columns = schema.columns(draft.catalog, draft.table)
        first = [schema.label_of(draft.catalog, draft.table), *(test.field for test in query.filters if test.column)]
        fields = list(dict.fromkeys([*filter(None, first), *map(scope.field_of, columns)]))[:_MOST_COLUMNS]
        rows = draft.using("which", "listing").measuring(
            *(Measure(**field.place(), aggregate="value") for field in fields)
        )
        yield rows.wishing(kind="table").judged(f"rows listed {asks}", 0.4 if asks else 1.4)


def count_heads(draft: Draft) -> Drafts:
    """A total of whole numbers answers "how many"."""
    columns = [draft.profile(measure) for measure in draft.query.measures if measure.named]
    fits = any(column.additive and column.type == "integer" and not schema.is_money(column) for column in columns)
    yield draft.using("headcount", *["count"] * draft.said.has("count", "quantity")) if fits else draft


def share_aggregates(draft: Draft) -> Drafts:
    """An aggregate with no column of its own, or that of the measure before, goes to the columns that have none."""
    said, measures, bare = draft.said, draft.query.measures, draft.open_measures
    if draft.wants("aggregate") and said.get("aggregate") != "percentile":
        aggregates = list(dict.fromkeys(said.settings["aggregate"]))
        if bare:
            shared = tuple(
                each for m in measures for each in ([replace(m, aggregate=a) for a in aggregates] if m in bare else [m])
            )
            yield draft.using("aggregate").having(measures=shared)
        elif (
            aggregates[0] != "sum" and measures and measures[0].aggregate in (None, "distinct") and not measures[0].per
        ):
            each: Any = "distinct" if measures[0].named else "count"
            yield draft.using("aggregate").having(
                measures=(replace(measures[0], aggregate=aggregates[0], each=each), *measures[1:])
            )
    first = next(
        (m.aggregate for m in measures if m.named and m.aggregate in ("sum", "mean", "median", "min", "max")), None
    )
    if first and bare and not draft.wants("aggregate"):
        yield draft.having(
            measures=tuple(dict.fromkeys(replace(m, aggregate=first) if m in bare else m for m in measures))
        )
        draft = draft.judged("aggregate not shared", 0.6)
    yield draft


def choose_grain(draft: Draft) -> Drafts:
    """ "average sales per order" is a figure for each order first, where "per region" is one average a region."""
    query, pers = draft.query, draft.with_role("per", "each")
    averaged = [m for m in query.measures if m.aggregate in _OF_TOTALS and not (m.per or m.parts)]
    needs = any(measure.each for measure in averaged) or bool(draft.wants("grain") and averaged and pers)
    draft = draft.using("grain")
    totals = any(measure.each == "sum" for measure in averaged)
    pers = pers or (list(query.groups[-1:]) if needs and not totals else [])
    if not needs:
        yield draft
    for group in pers if averaged else ():
        if not group.named or group.bands:
            continue
        column, role = draft.profile(group), draft.roles.get(group, "")
        fine = group.period in calendar.TIMELINES or column.role == "identifier" or column.distinct > 60
        others = len(query.groups) > 1
        cost = (0.5 if fine else 1.8) - 1.8 * (column.role == "identifier" and role == "per") + 1.5 * (role == "each")
        cost += -0.9 if others else 0.9 * (group.period in ("month", "year", "quarter"))
        cost = 0.8 * (not group.period and any(each.period for each in pers)) if needs else cost
        per = replace(group, period=None) if group.period == "auto" else group
        measures = tuple(replace(m, per=per) if m in averaged else m for m in query.measures)
        additive = all(not m.named or m.each or draft.profile(m).additive for m in averaged)
        grained = draft.without(group).having(measures=measures)
        yield grained.judged(f"grain {role} {fine} {others} {additive}", cost + 0.8 * (not additive))
    if totals:
        plain = tuple(replace(each, each=None) for each in query.measures)
        yield draft.having(measures=plain).judged(f"an average of no totals {bool(pers)}", 0.4 + bool(pers))
    elif any(measure.each for measure in averaged):
        counts = tuple(
            replace(m, aggregate="distinct" if m.named else None, each=None) if m.each and not m.per else m
            for m in query.measures
        )
        yield draft.having(measures=counts).judged("average of a count ignored", 1.3)


def weight_means(draft: Draft) -> Drafts:
    weight = draft.said.get("weight")
    means = [m for m in draft.query.measures if m.named and m.aggregate in (None, "mean") and m.field != weight]
    if weight and means:
        weighted = tuple(replace(each, aggregate="mean", weight=weight) for each in means)
        draft = draft.using("weight", "weighted").having(measures=weighted)
    yield draft


def divide_by_base(draft: Draft) -> Drafts:
    if not draft.wants("base") or not draft.query.measures:
        yield draft
        return
    base, scale = draft.said.get("base")
    own = [measure for measure in draft.query.measures if measure.field != base] or [Measure(table=draft.table)]
    simple = [each for each in own if base and not (each.parts or each.each)]
    rates = tuple(
        Measure(table=m.table, aggregate="ratio", parts=(m, Measure(**base.place())), scale=scale) for m in simple
    )
    already = any(m.named and not draft.profile(m).additive for m in own)
    if rates:
        yield draft.using("base").having(measures=rates).judged(f"per head of a level {already}", 2.0 * already)
    if already:
        yield draft.using("base").judged("already per head", 0.3)
    elif base is None:
        yield draft.refused("A figure per head needs a population, and I found none in the data.", 0.5)


def count_as_figure(draft: Draft) -> Drafts:
    """Where a row is a day's figures, "the number of rentals" is one of them, and not the number of rows."""
    named = draft.said.measures + draft.said.settings.get("ranked by", ())
    counts = [m for m in named if m in draft.query.measures and not m.named]
    counts = [m for m in counts if m.aggregate != "count" and not (m.parts or m.metric or m.where)]
    if not counts:
        yield draft
        return
    table = counts[0].table or draft.table
    kind, main = draft.catalog.rows_of(table).kind, schema.main_quantity(draft.catalog, table)
    yield draft.judged(f"named rows counted: {kind}", 0.9 * (kind == "snapshot"))
    things = draft.catalog.rows_of(table).key[:-1] if kind == "snapshot" else ()
    for name in things[:1] if counts[0].aggregate is None else ():
        different = tuple(
            replace(m, column=name, aggregate="distinct") if m == counts[0] else m for m in draft.query.measures
        )
        yield draft.having(measures=different).judged("named rows as things of a series", 0.8)
    amounts = [field for field in schema.quantities(draft.catalog, table) if draft.profile(field).additive]
    for rank, field in enumerate(amounts[: 2 if kind == "snapshot" else 1]):
        measures = tuple(replace(m, **field.place(), each=None) if m == counts[0] else m for m in draft.query.measures)
        cost = (0.2 if kind == "snapshot" else 2.0) + 0.8 * (field != main) + 0.5 * rank
        yield draft.having(measures=measures).judged(
            f"named rows as a figure: {kind} {field == main}", cost, meaning=field.column or ""
        )


def count_joined_rows(draft: Draft) -> Drafts:
    """A count may be of the rows that join two tables, and a table that is only named may be a condition."""
    yield draft
    query = draft.query
    if len(draft.catalog.names) == 1 or not query.measures:
        return
    first = query.measures[0]
    is_short = any(clue.name == SHORT for clue in draft.clues)
    if not first.named and first in draft.said.measures and not (first.where or is_short):
        for table in [each for each in _countable(draft) if each != first.table][:1]:
            joined = draft.having(measures=(replace(first, table=table), *query.measures[1:]))
            yield joined.judged("joined rows counted", 1.2).judged(OFFERED)
    tested = (test.measure for test in query.filters if test.measure)
    used = scope.tables_of(*query.measures, *query.groups, *query.filters, *tested)
    for table in (each for each in mentioned_tables(draft) if each not in used):
        key = next(
            (each for each in draft.catalog.relations(table) if each.table == table and each.parent in used), None
        )
        if key and draft.catalog.table(table).columns[key.column].distinct < draft.catalog.table(key.parent).rows:
            has = Filter(
                column=key.key, table=key.parent, measure=Measure(table=table, aggregate="count"), op=">", values=(0,)
            )
            yield draft.filtered(has).judged("named table as a condition", 0.1)
