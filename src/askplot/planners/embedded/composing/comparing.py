"""Groups that go without saying: the labels that are compared, time, or what a chart needs."""

from __future__ import annotations

from askplot.core.query import Field, Filter, Group
from askplot.planners.embedded import schema
from askplot.planners.embedded.composing.draft import Draft, Drafts
from askplot.planners.embedded.composing.measuring import OFFERED
from askplot.query import calendar, scope

_NEEDS_GROUPS = ("bar", "line", "area", "pie", "treemap", "heatmap", "sankey")


def _compares(draft: Draft) -> bool:
    apart = draft.said.has("layout", "group") or draft.said.has("channel") or draft.said.has("edit", "split")
    return (
        apart or draft.said.has("relation", "versus", "compare") or any(map(draft.said.has, ("rival", "comparative")))
    )


def compare_labels(draft: Draft, again: bool = False) -> Drafts:
    """Several labels of one column are shown apart, or pooled. One that is compared gets the others beside it."""
    query, compares = draft.query, _compares(draft)
    inherited = draft.last.filters if draft.last else ()
    tests = [t for t in query.filters if t.column and t.op == "in" and not (t.exclude or t.measure or t in inherited)]
    tests = [test for test in tests if not draft.groups_by(test) and (not again or _lists_all(draft, test))]
    several = next((test for test in tests if len(labels_typed(draft, test)) > 1), None)
    used = draft.using("relation", "comparative", "rival", "channel")
    if several and query.measures:
        group = Group(**several.place(), period=several.period)
        counts = draft.said.has("count") or draft.said.has("aggregate", "sum")
        asks = "compared" if compares else "counted" if counts else "drawn" if draft.kind else "plain"
        how = f"{asks} {'among groups' if query.groups else 'alone'} {draft.sort(several)} {bool(draft.last)}"
        wide = len(several.values) > 2 and several.period in calendar.CYCLES
        cost = (0 if compares else 0.3) + 1.5 * wide + 0.4 * bool(draft.last and query.groups and not draft.timeline)
        yield from compare_labels(used.grouped(group, "").judged(f"labels apart: {how}", cost), again=True)
        cost = 2.0 if compares else 0.6 - 0.5 * wide + (draft.said.has("edit", "add") and bool(draft.timeline))
        pooled = draft.judged(f"labels pooled: {how}", cost)
        yield pooled.judged("every label pooled", 1.2) if _lists_all(draft, several) else pooled
        return
    yield draft
    ticks = [t for t in tests if t.values == (scope.yes_value(draft.profile(t)),)]
    for test in ticks[:1] if draft.said.has("relation", "versus") and not query.groups else ():
        yield used.without(test).grouped(test.field).judged("both sides of a flag", -0.2)
    for test in tests[-2:] if compares and not draft.said.has("channel") and query.measures and not draft.last else ():
        few = draft.profile(test).distinct <= 4
        yield used.without(test).grouped(test.field).judged(f"a label beside the others {few}", 0.2 if few else 1.2)


def _lists_all(draft: Draft, test: Filter) -> bool:
    """ "men and women" is then no condition."""
    return not test.period and len(test.values) == draft.profile(test).distinct


def labels_typed(draft: Draft, test: Filter) -> set[str]:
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
        is_split = bool(draft.with_role("by", "each", "per", "which"))
        cost = 0 if wanted else (0.2 if plain else 1.8) + 1.2 * (pinned + is_split)
        along = draft.grouped(Group(**time.place(), period="auto"), "x")
        yield along.judged(f"time implied {wanted} {series} {plain} {pinned} {bool(tests)} {bool(query.groups)}", cost)
        draft = draft.judged(
            f"time not implied {wanted} {series} {plain} {pinned}",
            1.5 if wanted else (0.7 + 0.7 * bool(tests)) * (plain and not pinned),
        )
    if lacks and (kind in _NEEDS_GROUPS or draft.wants("distribution", "parts")) and not draft.query.baseline:
        for key in (each for each in said.settings.get("sort by", ()) if type(each) is Field):  # "ordered by year"
            yield draft.grouped(key, "by").judged(f"grouped as sorted {draft.sort(key)}", 0.2)
        options = [schema.label_of(draft.catalog, draft.table), *schema.categories(draft.catalog, draft.table)[:2]]
        for rank, field in enumerate(filter(None, options)):
            implied = draft.grouped(field).judged(f"group implied {rank}", 0.8 + 0.7 * rank, meaning=field.column or "")
            yield implied.judged(OFFERED) if field != options[0] and len(options) > 2 else implied
    yield draft
