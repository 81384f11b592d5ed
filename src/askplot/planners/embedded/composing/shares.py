"""What a share is of."""

from __future__ import annotations

from dataclasses import replace

from askplot.core.query import Measure, Share
from askplot.planners.embedded import schema
from askplot.planners.embedded.composing.comparing import labels_typed
from askplot.planners.embedded.composing.draft import Draft, Drafts
from askplot.query.resolving.times import within


def take_shares(draft: Draft) -> Drafts:
    query = draft.query
    if not draft.wants("share") or not query.measures:
        yield draft
        return
    draft, first = draft.using("share"), query.measures[0]
    column = draft.profile(first) if first.named and first.aggregate != "distinct" else None
    is_rate = first.aggregate in ("rate", "fraction", "ratio") or bool(column and (column.rate or column.unit == "%"))
    is_level = bool(column and column.numeric and not column.additive)
    may_be_one = bool(is_level and column and column.maximum is not None and column.maximum <= 100)
    pie = draft.kind in ("pie", "treemap") or draft.wishes.get("stack") == "percent"
    yield draft.judged(
        f"share ignored {is_rate} {may_be_one} {pie} {draft.said.get('share')}",
        0.1 if is_rate or (pie and query.groups) else 1.0 if may_be_one else 2.8,
    )
    if is_rate or first.per:
        return
    if is_level and first.aggregate is None:
        first = replace(first, aggregate="sum")
        draft = draft.having(measures=(first, *query.measures[1:])).judged("share of a level", 0.8)
    yield from _share_that_meets(draft, first)
    word = draft.said.get("share")
    if len(query.groups) == 1 and not first.named and (query.groups[0].columns or query.groups[0].items):
        yield draft.having(share=Share()).judged("ticked by how many", -0.6)
    elif query.groups and not pie:
        said = draft.said.settings.get("within", ())
        named = [
            g for g in query.groups if any(g.field == each.field or g.period == (each.period or 0) for each in said)
        ]
        apart = named[:1] or draft.with_role("each", "facet", "per")[-1:] or draft.with_role("by")
        apart = {"row": draft.with_role("y") or [query.groups[0]], "column": [query.groups[-1]]}.get(word, apart)
        options = [(), *((n,) for n in range(len(query.groups)))] if len(query.groups) > 1 else [()]
        for places in options:
            likely = len(options) == 1 or [query.groups[n] for n in places] == (apart[-1:] or [query.groups[0]])
            yield draft.having(share=Share(within=places)).judged(
                f"share of groups {likely} {len(options)} {word}", (0.3 if likely else 1.3) + (word == "rate")
            )
    amounts = [m for m in query.measures if m.named and not m.parts and m.aggregate != "distinct"]
    firsts = schema.quantities(draft.catalog, draft.table)[:1]
    wholes = [Measure(**field.place()) for field in firsts if draft.profile(field).additive]
    if len(amounts) == 2 or (len(amounts) == 1 and wholes and wholes[0].field != amounts[0].field):
        pairs = [amounts, amounts[::-1]] if len(amounts) == 2 else [[amounts[0], wholes[0]]]
        for parts in pairs:
            fits = (draft.profile(parts[0]).mean or 0) <= (draft.profile(parts[1]).mean or 0)
            share = Measure(table=first.table, aggregate="fraction", parts=tuple(parts))
            yield draft.having(measures=(share,)).judged(
                f"one column of another {len(amounts)} {fits}", 0.2 + 2 * (not fits) + 0.7 * (len(amounts) == 1)
            )


def _share_that_meets(draft: Draft, first: Measure) -> Drafts:
    """In "what percent of women survived", the last condition is the part, and the others say of what."""
    tests = [test for test in draft.query.filters if not test.on_groups]
    if draft.said.has("share", "row", "column"):
        return
    plain = [test for test in tests if not (test.named and draft.is_timeline(test))] or tests
    options = [((test,), test is plain[-1]) for test in tests] + [(tuple(plain), False)] * (len(plain) > 1)
    for chosen, last in options:
        if first.named or first.metric or first.where:
            share = Measure(table=first.table, aggregate="fraction", parts=(within(first, chosen), first))
        else:
            share = Measure(table=first.table, aggregate="rate", where=chosen)
        grouped = any(draft.groups_by(test) for test in chosen if test.named)
        unlikely = (first.named and draft.said.has("share", "rate")) or all(
            t.named and draft.is_timeline(t) for t in chosen
        )
        listed = any(len(labels_typed(draft, test)) > 1 for test in chosen if test.column and test.op == "in")
        judged = draft.judged(
            f"share that meets {last} {len(chosen) > 1} {grouped} {listed} {unlikely}",
            (0 if last else 1.1) + 1.5 * grouped + 0.7 * listed + 1.2 * unlikely,
        )
        if draft.last and set(chosen) & set(draft.last.filters):
            judged = judged.judged(f"share of an earlier condition {bool(draft.query.groups)}", 1.2)
        yield judged.without(*chosen).having(measures=(share,))
