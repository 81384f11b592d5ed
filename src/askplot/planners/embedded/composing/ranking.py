"""Rankings, places in them, and the order of the result."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from askplot.core.query import Field, Group, Limit, Measure, Order, Rank
from askplot.planners.embedded import schema
from askplot.planners.embedded.composing.draft import Draft, Drafts
from askplot.planners.embedded.grammar.rankings import is_harm
from askplot.planners.embedded.said import Part, Said, Setting
from askplot.query import scope
from askplot.retrieval import vocabulary


def answer_which(draft: Draft) -> Drafts:
    """ "who", "when" and "where" ask for a column without naming it. So does "the cheapest"."""
    said, query, catalog, table = draft.said, draft.query, draft.catalog, draft.table
    asked = said.get("which")
    if draft.with_role("which") or "which" in draft.used or not (asked or said.has("extreme")) or draft.last:
        yield draft
        return
    time, label = scope.time_of(catalog, table), schema.label_of(catalog, table)
    when = [Group(**time.place(), period="auto"), Group(**time.place())] if time and not draft.timeline else []
    kinds = schema.kinds(catalog, table)
    named: dict[str, Sequence[Field | None]] = {"when": when, "where": schema.places(catalog, table) or kinds}
    agents = schema.agents(catalog, table)
    coded = label and draft.sort(label) == "id"
    options = {**named, "what": kinds}.get(asked, [*agents, label] if coded else [label, *agents])
    pinned = {test.field for test in query.filters if test.pins}
    fields = [field for field in dict.fromkeys(filter(None, options)) if field.field not in pinned]
    draft = draft.using("which")
    yield draft.judged(f"{asked} unanswered {bool(query.groups)}", 0 if not asked or query.groups else 1.5)
    amounts = all(draft.sort(term.group) in ("quantity", "grade") for term in said.terms)
    of_a_figure = amounts and (said.has("ranked by") or len(said.terms) == 1) and not said.has("single")  # "top price"
    cost = (0.1 if asked or said.has("limit") else 1.6 if of_a_figure else 0.6) + 1.3 * bool(query.groups)
    for rank, field in enumerate(fields[:3]):
        if not draft.groups_by(field):
            how = f"{asked} answered {rank} {bool(query.groups)} {of_a_figure}"
            yield draft.grouped(field, "which").judged(how, cost + 0.7 * rank)


def rank(draft: Draft) -> Drafts:
    said, query = draft.said, draft.query
    if draft.wants("rank of"):
        place = Rank(
            members=said.get("rank of"), ascending=said.has("extreme", "low") or said.has("direction", "ascending")
        )
        yield draft.using("rank of", "sort", "extreme", "which", "direction").having(rank=place)
        return
    if not (draft.wants("extreme") or draft.wants("limit")) or not query.measures:
        yield draft
        return
    first, ends = query.measures[0], set(said.settings.get("extreme", ("high",)))
    low = (said.get("extreme") == "low") != ("falling" in draft.used)
    unnamed = first.field not in [measure.field for measure in said.settings.get("ranked by", ())]
    harms = is_harm(first.column or draft.table) or (unnamed and bool(draft.question.words & vocabulary().harms))
    if said.has("common") and first in draft.open_measures and not any(term.role == "by" for term in said.terms):
        draft = draft.judged("the commonest as the greatest", 2.0)
    if said.has("judged") and "judged" not in draft.used:
        turned = draft._replace(said=Said(tuple(map(_turned, said.parts)))).using("judged")
        cost = 0 if harms else 0.3 if low and not first.named else 1.3  # the worst year may have most or fewest
        yield from rank(turned.judged(f"less is better {harms} {first.named} {low}", cost))
        draft = draft.judged(f"more is better {harms}", 1.5 * harms)
    draft = draft.using("extreme", "limit", "skip", "single", "judged", "which", "comparative", "relation")
    if not said.has("extreme"):
        draft = draft.judged(
            f"a number of things with no end {said.has('direction')}", 1.2 + 1.5 * said.has("relative")
        )
        low = said.has("direction", "ascending")
    if not query.groups:
        yield from _with_no_groups(draft, first, low)
        return
    joined = len(said.settings.get("limit", ())) > 1 or "and" in draft.question.cues
    low = low or (len(ends) == 2 and not joined)  # "the lowest prices, top 5"
    end: Any = "both" if len(ends) == 2 and said.has("limit") and joined else "bottom" if low else "top"
    limit = Limit(count=said.get("limit"), end=end, skip=said.get("skip") or 0)
    asked = draft.with_role("which")
    if limit.count is None and draft.wants("number", *range(2, 51)):  # "the 5 areas with the most"
        limit = replace(limit, count=int(said.get("number")))
        draft = draft.using("number").judged("a number as a limit", -0.8)
    is_a_ranking = draft.with_role("which", "") or limit.count or limit.skip
    if draft.with_role("each", "per") and first in draft.open_measures and not is_a_ranking:
        ends_of_each = (replace(first, aggregate="min" if low else "max"), *query.measures[1:])
        yield draft.having(measures=ends_of_each).judged(f"the extreme of each {said.has('sized')}", 0.2)
        draft = draft.judged("each one ranked", 0.8)
    draft = draft.judged(f"ranked {bool(asked)} {said.has('limit')}", 0 if asked or said.has("limit") else 0.5)
    for each in _by_one_row(draft, first, low):
        yield from _ranked(each, limit, asked)


def _turned(part: Part) -> Part:
    is_end = isinstance(part, Setting) and part.name == "extreme"
    return Setting("extreme", "low" if part == Setting("extreme", "high") else "high") if is_end else part


def _with_no_groups(draft: Draft, first: Measure, low: bool) -> Drafts:
    if first in draft.open_measures:
        if draft.said.has("limit") or draft.said.has("skip") or len(draft.query.measures) > 1:
            rows = tuple(replace(each, aggregate="value") for each in draft.query.measures if each.named)
            limit = Limit(
                count=draft.said.get("limit") or 1, end="bottom" if low else "top", skip=draft.said.get("skip") or 0
            )
            yield draft.having(measures=rows, limit=limit).judged("rows ranked with no label", 0.6)
        else:
            yield draft.having(measures=(replace(first, aggregate="min" if low else "max"),)).judged(
                "extreme as a value", 0.1
            )
    if len(draft.query.measures) > 1:
        limit = Limit(count=draft.said.get("limit"), end="bottom" if low else "top")
        yield draft.grouped(Group(measures=True)).having(limit=limit).judged("figures ranked", 0.7)
    yield draft.judged("extreme ignored", 3)


def _by_one_row(draft: Draft, first: Measure, low: bool) -> Drafts:
    """The maker of the heaviest car need not be the one whose cars are heaviest on average."""
    labels = [draft.profile(group) for group in draft.query.groups if group.column and not group.period]
    names = {label.name for label in labels if label.table == first.table}
    single, insisted = draft.said.has("single"), draft.said.has("single", "said")
    is_settled = first not in draft.open_measures or (draft.last and first in draft.last.measures and not insisted)
    if is_settled or (names and scope.identifies_rows(draft.catalog, first.table or "", names)):
        yield draft
        return
    column, near = draft.profile(first), any(label.distinct > 0.5 * label.count for label in labels)
    extreme = replace(first, aggregate="min" if low else "max")
    how = f"{column.additive} {single} {near}"
    if column.numeric:
        usual = draft.judged(f"ranked by the usual figure {how}", 0.5 * (near and not column.additive))
        yield usual.judged("single rows pooled", 3) if insisted else usual
    if insisted and not near and labels and (draft.said.get("limit") or 1) > 1:  # two of the rows may share a label
        rows = tuple(replace(each, aggregate="value") for each in draft.query.measures if each.named)
        yield draft.having(measures=rows).wishing(kind=draft.kind or "table").judged("rows with their labels")
        return
    cost = 0 if not column.numeric else (1.8 if column.additive else 1.0) - 0.4 * single - 0.9 * near
    yield draft.having(measures=(extreme, *draft.query.measures[1:])).judged(f"ranked by one row {how}", cost)


def _ranked(draft: Draft, limit: Limit, asked: list[Group]) -> Drafts:
    groups = draft.query.groups
    if len(groups) == 1:
        yield draft.having(limit=limit)
        return
    ranked = groups.index(asked[0]) if asked else next((n for n, g in enumerate(groups) if not draft.is_timeline(g)), 0)
    others = tuple(n for n in range(len(groups)) if n != ranked)
    apart = tuple(n for n in others if draft.roles.get(groups[n]) in ("each", "per"))
    along = any(draft.is_timeline(groups[n]) for n in others)
    bare = all(draft.roles.get(groups[n], "") in ("", "which") for n in others)
    how = f"{bool(apart)} {along} {bare} {bool(limit.count)}"
    yield draft.having(limit=replace(limit, within=apart or others)).judged(
        f"ranked within groups {how}", 0 if apart else 1.0
    )
    if limit.count:
        yield draft.having(limit=replace(limit, of=ranked)).judged(
            f"ranked overall {how}", 0.2 + 2 * bool(apart) * (not along)
        )
    yield draft.having(limit=limit).judged(f"pairs ranked {how}", 0.2 if bare else 1.2 + bool(apart))


def order(draft: Draft) -> Drafts:
    said, query = draft.said, draft.query
    if query.rank or not (said.has("sort") or said.has("sort by") or said.has("direction")):
        yield draft
        return
    draft, direction = draft.using("sort", "sort by", "direction"), (said.settings.get("direction") or (None,))[-1]
    if not query.groups or (query.is_raw and len(query.measures) > 1 and draft.kind != "table"):
        yield draft.judged("nothing to sort", 0.8)
        return
    keys = list(dict.fromkeys(said.settings.get("sort by", ())))[::-1]
    alphabetical = direction in ("alphabetical", "reverse alphabetical")
    options = [(_order_by(draft, key), 0.6 * n) for n, key in enumerate(keys)]
    flows = draft.timeline and draft.kind in ("line", "area")
    usual: Any = "label" if alphabetical or flows or not query.measures else "value"
    for by, cost in options or [(Order(by=usual), 0), (Order(by="label"), 1.2)]:
        descending = direction in ("descending", "reverse alphabetical") if direction else by.by == "value"
        limit = query.limit
        if limit and by.by == "value" and not by.measure and (not direction or descending == (limit.end == "top")):
            yield draft
        else:
            yield draft.having(order=replace(by, descending=descending)).judged(
                f"sorted by {by.by} {bool(by.measure)}", cost + 0.7 * bool(by.measure)
            )


def _order_by(draft: Draft, key: str | Field) -> Order:
    query = draft.query
    if isinstance(key, str):
        return Order(by="label" if key == "label" or not query.measures else "value")
    shown = next((measure for measure in query.measures if measure.named and measure.field == key.field), None)
    if shown is None and isinstance(key, Measure) and not key.named:
        return Order()
    if shown is None and (draft.groups_by(key) or not query.measures or draft.sort(key) in ("label", "flag")):
        return Order(by="label")
    if shown is query.measures[0]:
        return Order()
    figure = Measure(**key.place(), aggregate=None if draft.sort(key) in ("quantity", "grade") else "min")
    return Order(measure=shown or (key if isinstance(key, Measure) else figure))
