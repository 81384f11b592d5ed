"""Changes and differences: between two times or labels, along time, or from the whole."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from askplot.core.query import Baseline, Filter, Group, Measure, Window
from askplot.planners.embedded.composing.draft import Draft, Drafts
from askplot.query import calendar, scope
from askplot.query.resolving.times import within
from askplot.retrieval import words_of

_CHANGES = ("change", "growth", "grow", "fall", "difference")


def take_changes(draft: Draft) -> Drafts:
    said, query = draft.said, draft.query
    if draft.wants("transform", "index") and query.measures:
        yield from _indexed(draft.using("transform", "index base", "against all"))
        return
    if draft.wants("transform", "running", "rolling"):
        yield _windowed(draft)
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
    draft = draft.judged(f"against the whole {asked}", 0 if asked else 2.0)
    if query.groups:
        yield draft.having(measures=measures, baseline=Baseline(against="whole", show=show))
    for test in [each for each in query.filters if each.column and not each.than][:1]:
        yield draft.without(test).having(measures=_changes(measures, show, (test,), ()))


def _along_time(draft: Draft) -> Draft:
    time = scope.time_of(draft.catalog, draft.table)
    if time and not any(scope.is_time(draft.catalog, group) for group in draft.query.groups):
        return draft.grouped(Group(**time.place(), period="auto"), "x")
    return draft


def _windowed(draft: Draft) -> Draft:
    kind: Any = "running" if draft.said.has("transform", "running") else "rolling"
    summed = draft.open_measures if kind == "running" else []
    levels = [each for each in summed if not draft.profile(each).additive]
    measures = tuple(replace(each, aggregate="sum") if each in levels else each for each in draft.query.measures)
    window = Window(kind=kind, size=draft.said.get("window"))
    return _along_time(draft).using("transform", "window").having(window=window, measures=measures)


def _indexed(draft: Draft) -> Drafts:
    """The base is a label, the whole, or a time. By default it is the first period."""
    base, index = draft.said.get("index base"), Baseline(against="first", show="index")
    if base == "whole":
        yield draft.having(baseline=replace(index, against="whole"))
    elif base and base.named:
        yield draft.grouped(base.field).having(baseline=replace(index, against="member", member=base.values[0]))
    elif not base or base.period in calendar.CYCLES:
        is_first = not base or base.values == (1,)
        yield from [
            _along_time(draft).having(baseline=index).judged(f"an index {base is None}", 0.8 * (base is None))
        ] * is_first
    elif time := (along := _along_time(draft)).timeline:
        if len(along.query.groups) == 1 and base.period == "year" == scope.period_of(draft.catalog, time):
            yield along.having(baseline=replace(index, against="member", member=base.values[0]))
        else:
            yield along.filtered(replace(base, **time.place(), op=">=")).having(baseline=index)


def _between_two(draft: Draft, show: Any, wanted: bool) -> Drafts:
    """Two times, two labels or two figures."""
    query = draft.query
    tests = [test for test in query.filters if test.named and not test.measure]
    pairs = [test for test in tests if len(test.values) == 2 and test.op in ("in", "between") and not test.exclude]
    for test in (each for each in pairs if each.op == "in" or draft.is_timeline(each)):
        steps = draft.profile(test).numeric and draft.said.has("transform", "change", "grow", "growth", "fall")
        values = sorted(test.values, reverse=True) if draft.is_timeline(test) or steps else test.values
        ends = [(replace(test, op="in", values=(value,)),) for value in values]
        changes = _changes(query.measures, show, *ends)
        grouped = [group for group in query.groups if group.field == test.field]
        cost = (0 if wanted else 0.9) + 1.2 * any(draft.roles.get(group) for group in grouped)
        between = draft.without(test, *grouped).having(measures=changes)
        yield between.judged(f"between two {test.op} {wanted} {bool(grouped)}", cost)
    for test in (each for each in tests if wanted and each.op == ">=" and draft.is_timeline(each)):
        then, now = replace(test, op="in"), replace(test, op="latest", values=(1,), period=test.period or "year")
        yield draft.without(test).having(measures=_changes(query.measures, show, (now,), (then,))).judged("since then")
    for test in tests[-1:] if not pairs and draft.said.has("rival", "the rest") else ():
        changes = _changes(query.measures, show, (test,), (replace(test, exclude=not test.exclude),))
        yield draft.without(test).having(measures=changes).judged("between one and the rest")
    if len(query.measures) == 2 and not pairs:
        years = [[word for word in words_of(each.column or "") if word.isdigit()] for each in query.measures]
        rises = years[0] and years[0] < years[1] and not draft.said.has("transform", "difference")  # 2010 to 2020
        gap = Measure(table=draft.table, aggregate=show, parts=query.measures[::-1] if rises else query.measures)
        yield draft.having(measures=(gap,)).judged(f"between two figures {bool(rises)}", 0 if rises else 0.5)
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
