"""The first and the last: in time, or in the order of the rows."""

from __future__ import annotations

from typing import Any

from askplot.core.query import Field, Filter, Group, Limit, Measure
from askplot.planners.embedded.composing.draft import Draft, Drafts
from askplot.query import calendar, scope


def keep_to_an_end(draft: Draft) -> Drafts:
    yield draft
    if not draft.wants("relative") or (_is_first(draft) and draft.said.has("extreme")):  # "largest first"
        return
    said, time = draft.said, scope.time_of(draft.catalog, draft.table)
    draft = draft.using("relative")
    if time is None or said.has("listed"):
        yield from _by_row_order(draft, backwards=False)
        return
    if said.has("which", "when") or draft.with_role("which") or draft.timeline:
        yield from _time(draft, time)
    named = [group for group in draft.with_role("") if draft.is_timeline(group)]  # "who started first"
    if not (draft.without(*named).timeline or said.measures or said.has("extreme")):
        yield from _things_by_their_time(draft.without(*named), named[0].field if named else time)
    if scope.is_series(draft.catalog, draft.table):
        period: Any = calendar.own_period(draft.profile(time)) or "day"
        op: Any = "earliest" if _is_first(draft) else "latest"
        at_the_end = draft.filtered(Filter(**time.place(), period=period, op=op, values=(1,)))
        yield at_the_end.judged(
            f"the period that is {said.get('relative')}", 0.8 * (not said.has("relative", "latest"))
        )
    elif draft.open_measures:
        yield from _by_row_order(
            draft, not draft.catalog.engine.remote and scope.is_newest_first(draft.catalog, draft.table)
        )


def _is_first(draft: Draft) -> bool:
    return draft.said.has("relative", "earliest")


def _by_row_order(draft: Draft, backwards: bool) -> Drafts:
    """ "the current balance", "which is listed last". A database's rows have no order."""
    end: Any = "first" if _is_first(draft) != backwards else "last"
    labels = [group for group in draft.query.groups if group.column and draft.roles.get(group) in ("", "which")]
    fields = [*draft.open_measures] or labels
    if fields and not draft.catalog.engine.remote:
        measures = tuple(Measure(**field.place(), aggregate=end) for field in fields)
        ended = draft.without(*(label for label in labels if label in fields)).using("which").having(measures=measures)
        yield ended.judged(f"the row at an end {draft.said.has('listed')}", 0 if draft.said.has("listed") else 0.6)


def _things_by_their_time(draft: Draft, time: Field) -> Drafts:
    """ "who joined first"."""
    if not any(measure.named for measure in draft.query.measures) and (draft.query.groups or draft.said.has("which")):
        when = Measure(**time.place(), aggregate="min" if _is_first(draft) else "max")
        limit = Limit(count=draft.said.get("limit"), end="bottom" if _is_first(draft) else "top")
        yield draft.having(measures=(when,), limit=limit).using("limit").judged("things by their time", 0.2)


def _time(draft: Draft, time: Field) -> Drafts:
    """ "when did it first pass 400"."""
    times: list[Group] = [group for group in draft.query.groups if draft.is_timeline(group)]
    when = Measure(**(times[0] if times else time).place(), aggregate="min" if _is_first(draft) else "max")
    if draft.query.filters and len(times) == len(draft.query.groups):
        yield draft.without(*times).having(measures=(when,)).using("which").judged("first or last time", -0.3)
