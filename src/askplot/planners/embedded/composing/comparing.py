"""Comparisons: groups that go without saying, shares, and changes."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from askplot.core.query import Baseline, Filter, Group, Measure, Share, Window
from askplot.planners.embedded import schema
from askplot.planners.embedded.composing.draft import Draft, Drafts
from askplot.query import calendar, scope
from askplot.query.resolving.times import within

_CHANGES = ("change", "growth", "grow", "fall", "difference")
_NEEDS_GROUPS = ("bar", "line", "area", "pie", "treemap", "heatmap", "sankey", "map")


def _compares(draft: Draft) -> bool:
    apart = draft.said.has("layout", "group") or draft.said.has("channel") or draft.said.has("edit", "split")
    return (
        apart
        or draft.said.has("relation", "versus", "compare")
        or draft.said.has("rival")
        or draft.said.has("comparative")
    )


def take_shares(draft: Draft) -> Drafts:
    query = draft.query
    if not draft.wants("share") or not query.measures:
        yield draft
        return
    draft, first = draft.using("share"), query.measures[0]
    column = draft.profile(first) if first.named and first.aggregate != "distinct" else None
    is_rate = first.aggregate in ("rate", "fraction", "ratio") or bool(column and (column.rate or column.unit == "%"))
    is_level = bool(column and column.numeric and not column.additive)
    may_be_one = bool(is_level and column and column.count and column.maximum <= 100)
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
    if not first.named and any(group.columns or group.items for group in query.groups):
        yield draft.having(measures=(replace(first, aggregate="rate"),)).judged("share that ticked each", -0.5)
    if query.groups and not pie:
        apart = draft.with_role("each", "facet", "per")[:1] or draft.with_role("by")
        apart = {"row": draft.with_role("y") or query.groups[:1], "column": query.groups[-1:]}.get(word, apart)
        options = [(), *((n,) for n in range(len(query.groups)))] if len(query.groups) > 1 else [()]
        for places in options:
            likely = (
                not places
                if len(options) == 1
                else bool(places) and query.groups[places[0]] == (apart or query.groups)[-bool(apart)]
            )
            yield draft.having(share=Share(within=places)).judged(
                f"share of groups {likely} {len(options)} {word}", (0.3 if likely else 1.3) + (word == "rate")
            )
    amounts = [m for m in query.measures if m.named and not m.parts and m.aggregate != "distinct"]
    wholes = [
        Measure(**field.place())
        for field in schema.quantities(draft.catalog, draft.table)[:1]
        if draft.profile(field).additive
    ]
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
        listed = any(len(_labels(draft, test)) > 1 for test in chosen if test.column and test.op == "in")
        judged = draft.judged(
            f"share that meets {last} {len(chosen) > 1} {grouped} {listed} {unlikely}",
            (0 if last else 1.1) + 1.5 * grouped + 0.7 * listed + 1.2 * unlikely,
        )
        if draft.last and set(chosen) & set(draft.last.filters):
            judged = judged.judged(f"share of an earlier condition {bool(draft.query.groups)}", 1.2)
        yield judged.without(*chosen).having(measures=(share,))


def take_changes(draft: Draft) -> Drafts:
    said, query = draft.said, draft.query
    if draft.wants("transform", "running", "rolling") or draft.wants("baseline"):
        yield from _along_time(draft)
        return
    if draft.wants("against all") and query.measures:
        yield from _against_the_whole(draft)
        return
    if draft.wants("ratio of labels") and query.measures:
        yield from _between_two(draft.using("ratio of labels"), "ratio", True)
        return
    asked = [each for each in said.settings.get("transform", ()) if each in _CHANGES]
    gap = said.has("rival") and (said.has("count") or said.has("share"))
    if not query.measures or "transform" in draft.used or not (asked or said.has("step") or gap):
        yield draft
        return
    relative = "growth" in asked or said.has("share") or (said.has("step") and asked in ([], ["grow"]))
    word = asked[0] if asked else "step"
    draft = draft.using("transform", "step", "share", "count", "comparative", "rival")
    ranks, asks_size = said.has("extreme"), said.has("count") or relative or "difference" in asked
    yield draft.judged(
        f"{word} only shown {ranks} {asks_size} {bool(draft.timeline)}",
        0.4 + 1.5 * (ranks or asks_size) + said.has("step"),
    )._replace(used=draft.used | {"shown over time"})
    if word == "fall" and ranks:
        draft = draft.using("falling")
    for show, cost in (
        ("growth", 0 if relative else 0.6 if word == "grow" else 1.6),
        ("difference", 2.2 * relative),
    ):
        judged = draft.judged(f"{word} as {show} {bool(relative)}", cost)
        yield from _between_two(judged, show, asks_size or ranks)
        yield from _on_the_period_before(judged, show, word)


def _against_the_whole(draft: Draft) -> Drafts:
    said, query = draft.said, draft.query
    show: Any = "ratio" if said.has("ratio of labels") else "growth" if said.has("share") else "difference"
    show = "growth" if said.has("transform", "growth") else show
    draft = draft.using("against all", "ratio of labels", "transform", "share", "count", "comparative", "relation")
    means = said.has("against all", "mean")
    measures = tuple(replace(m, aggregate="mean") if means and m in draft.open_measures else m for m in query.measures)
    asked = said.has("ratio of labels") or said.has("transform") or said.has("count", "amount") or said.has("share")
    draft = draft.judged(f"against the whole {asked}", 0 if asked else 1.0)
    if query.groups:
        yield draft.having(measures=measures, baseline=Baseline(against="whole", show=show))
    for test in [each for each in query.filters if each.column and each.op == "in"][:1]:
        yield draft.without(test).having(measures=_changes(measures, show, (test,), ()))


def _along_time(draft: Draft) -> Drafts:
    said = draft.said
    time = scope.time_of(draft.catalog, draft.table)
    if draft.timeline is None and time and not any(scope.is_time(draft.catalog, group) for group in draft.query.groups):
        draft = draft.grouped(Group(**time.place(), period="auto"), "x")
    draft = draft.using("transform", "window", "baseline")
    if said.has("baseline"):
        yield draft.having(baseline=Baseline(against="first", show="index"))
    else:
        kind: Any = "running" if said.has("transform", "running") else "rolling"
        yield draft.having(window=Window(kind=kind, size=said.get("window")))


def _between_two(draft: Draft, show: Any, wanted: bool) -> Drafts:
    """Two times, two labels or two figures."""
    query = draft.query
    pairs = [
        t
        for t in query.filters
        if t.named and len(t.values) == 2 and t.op in ("in", "between") and not (t.exclude or t.measure)
    ]
    for test in (each for each in pairs if each.op == "in" or draft.is_timeline(each)):
        values = sorted(test.values, reverse=True) if draft.is_timeline(test) else test.values
        ends = [(replace(test, op="in", values=(value,)),) for value in values]
        changes = _changes(query.measures, show, *ends)
        grouped = [group for group in query.groups if group.field == test.field]
        cost = (0 if wanted else 0.9) + 1.2 * bool(grouped)
        yield (
            draft.without(test, *grouped)
            .having(measures=changes)
            .judged(f"between two {test.op} {wanted} {bool(grouped)}", cost)
        )
    for test in [each for each in query.filters if each.column and not pairs and draft.said.has("rival", "the rest")][
        -1:
    ]:
        sides = (test,), (replace(test, exclude=not test.exclude),)
        yield (
            draft.without(test)
            .having(measures=_changes(query.measures, show, *sides))
            .judged("between one and the rest")
        )
    if len(query.measures) == 2 and not pairs:
        yield draft.having(measures=(Measure(table=draft.table, aggregate=show, parts=query.measures),)).judged(
            "between two figures", 0.5
        )
    for group in (each for each in query.groups if each.column and not pairs and draft.profile(each).distinct == 2):
        ends = [(Filter(**group.place(), values=(value,)),) for value, _ in draft.profile(group).common]
        gaps = _changes(query.measures, show, *ends)
        yield draft.without(group).having(measures=gaps).judged("between a column's two labels", 1.2)


def _changes(
    measures: tuple[Measure, ...], show: Any, new: tuple[Filter, ...], old: tuple[Filter, ...]
) -> tuple[Measure, ...]:
    return tuple(Measure(table=m.table, aggregate=show, parts=(within(m, new), within(m, old))) for m in measures)


def _on_the_period_before(draft: Draft, show: Any, word: str) -> Drafts:
    step, time = draft.said.get("step"), scope.time_of(draft.catalog, draft.table)
    against: Any = "year_earlier" if step == "year" else "previous"
    pinned = [test for test in draft.query.filters if test.named and draft.is_timeline(test) and test.pins]
    if draft.timeline:
        cost = 0 if step or draft.timeline.period != "auto" else 1.2
        yield draft.having(baseline=Baseline(against=against, show=show)).judged(f"on the period before {word}", cost)
    elif time and (pinned or step):
        if pinned:
            yield draft.having(baseline=Baseline(against=against, show=show)).judged(
                "one period on the one before", 0.2
            )
        along = draft.grouped(Group(**time.place(), period=step or "auto"), "x")
        yield along.having(baseline=Baseline(against=against, show=show)).judged(
            "periods implied by a step", 0.9 * bool(pinned) * (step == "year")
        )
    elif time and draft.said.has("extreme") and draft.query.groups:
        period: Any = calendar.own_period(draft.profile(time)) or "year"
        latest = Filter(**time.place(), period=period, op="latest", values=(1,))
        ends = [(latest,), (replace(latest, op="earliest"),)]
        changes = _changes(draft.query.measures, show, *ends)
        yield draft.having(measures=changes).judged("from the first period to the last", 0.8)


def compare_labels(draft: Draft) -> Drafts:
    """Several labels of one column are shown apart, or pooled. One that is compared gets the others beside it."""
    query, compares = draft.query, _compares(draft)
    inherited = draft.last.filters if draft.last else ()
    tests = [
        t
        for t in query.filters
        if t.column and t.op == "in" and not (t.exclude or t.measure or draft.groups_by(t) or t in inherited)
    ]
    several = next((test for test in tests if len(_labels(draft, test)) > 1), None)
    used = draft.using("relation", "comparative", "rival", "channel")
    if several and query.measures:
        group = Group(**several.place(), period=several.period)
        asks = (
            "compared"
            if compares
            else "counted"
            if draft.said.has("count") or draft.said.has("aggregate", "sum")
            else "drawn"
            if draft.kind
            else "plain"
        )
        how = f"{asks} {'among groups' if query.groups else 'alone'} {draft.sort(several)} {bool(draft.last)}"
        wide = len(several.values) > 2 and several.period in calendar.CYCLES
        yield used.grouped(group, "").judged(
            f"labels apart: {how}",
            (0 if compares else 0.3) + 1.5 * wide + 0.4 * bool(draft.last and query.groups and not draft.timeline),
        )
        yield draft.judged(
            f"labels pooled: {how}",
            2.0 if compares else 0.6 - 0.5 * wide + (draft.said.has("edit", "add") and bool(draft.timeline)),
        )
        return
    yield draft
    ticks = [t for t in tests if t.values == (scope.yes_value(draft.profile(t)),)]
    for test in ticks[:1] if draft.said.has("relation", "versus") and not query.groups else ():
        yield used.without(test).grouped(test.field).judged("both sides of a flag", -0.2)
    for test in tests[-2:] if compares and not draft.said.has("channel") and query.measures and not draft.last else ():
        few = draft.profile(test).distinct <= 4
        yield used.without(test).grouped(test.field).judged(f"a label beside the others {few}", 0.2 if few else 1.2)


def _labels(draft: Draft, test: Filter) -> set[str]:
    """Spellings of one label, and labels that one word or range stands for, are not several."""
    before = (str(value) for each in (draft.last.filters if draft.last else ()) if each.pins for value in each.values)
    typed = " ".join((draft.question.linking.question, *before)).lower()
    return {
        str(value).lower()
        for value in test.values
        if not isinstance(value, str) or test.period or _was_typed(draft, test, value, typed)
    }


def _was_typed(draft: Draft, test: Filter, value: str, typed: str) -> bool:
    own = (link.target.values for link in draft.question.linking.links if link.target.column == test.column)
    return value.lower() in typed or any(values[:1] == (value,) for values in own)


def supply_groups(draft: Draft) -> Drafts:
    """Time, for a series or a change. For a chart that has no group, the likeliest columns."""
    query, said, kind = draft.query, draft.said, draft.kind
    time, lacks = scope.time_of(draft.catalog, draft.table), not query.groups and len(query.measures) == 1
    shown = "shown over time" in draft.used
    wanted = shown or (kind in ("line", "area") and not query.groups)
    timed = any(scope.is_time(draft.catalog, group) for group in query.groups)
    tests = [test for test in query.filters if test.named and draft.is_timeline(test)]
    may = time and query.measures and not timed and not query.is_raw and not draft.last and kind != "scatter"
    series = bool(may and scope.is_series(draft.catalog, draft.table))
    if may and time and (wanted or ((series or any(not test.pins for test in tests)) and not said.has("extreme"))):
        asks_one = said.has("count", "quantity") or any(not measure.named for measure in said.measures)
        plain = all(m.aggregate is None and not m.where for m in query.measures) and not asks_one
        step = calendar.days_in(calendar.own_period(draft.profile(time)) or "day")
        spans = any(test.period in calendar.TIMELINES and calendar.days_in(test.period) > step for test in tests)
        pinned = any(test.pins for test in tests) and not (spans and (len(query.measures) > 1 or draft.question.draws))
        cost = (
            0
            if wanted
            else (0.2 if plain else 1.8) + 1.2 * pinned + 1.2 * bool(draft.with_role("by", "each", "per", "which"))
        )
        along = draft.grouped(Group(**time.place(), period="auto"), "x")
        yield along.judged(f"time implied {wanted} {series} {plain} {pinned} {bool(tests)} {bool(query.groups)}", cost)
        draft = draft.judged(
            f"time not implied {wanted} {series} {plain} {pinned}",
            1.5 if wanted else (0.7 + 0.7 * bool(tests)) * (plain and not pinned),
        )
    if lacks and kind in _NEEDS_GROUPS and kind != "map" and not draft.query.baseline:
        options = [schema.label_of(draft.catalog, draft.table), *schema.categories(draft.catalog, draft.table)[:2]]
        for rank, field in enumerate(filter(None, options)):
            yield draft.grouped(field).judged(
                f"group implied by the chart {rank}", 0.8 + 0.7 * rank, meaning=field.column or ""
            )
    yield draft
