"""Small changes to a query. Follow-ups, corrections and controls are all made of these."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any

from askplot.core.query import Filter, Group, Measure, Query

_LISTS: dict[type, str] = {Measure: "measures", Group: "groups", Filter: "filters"}


@dataclass(frozen=True)
class Edit:
    """Add `new`, remove `old`, or put one in the other's place."""

    old: Measure | Group | Filter | None = None
    new: Measure | Group | Filter | None = None


def edited(query: Query, *edits: Edit) -> Query:
    for edit in edits:
        query = _applied(query, edit)
    return query


def _applied(query: Query, edit: Edit) -> Query:
    name = _LISTS[type(edit.old or edit.new)]
    before = getattr(query, name)
    after = [edit.new if part == edit.old else part for part in before] if edit.old else [*before, edit.new]
    parts: dict[str, Any] = {name: tuple(dict.fromkeys(filter(None, after)))}
    changed = replace(query, **parts)
    if query.order and edit.old and query.order.measure == edit.old:
        changed = replace(changed, order=replace(query.order, measure=None))
    if name != "groups":
        return changed
    places = {n: changed.groups.index(group) for n, group in enumerate(after) if group}
    if edit.old is None and len(before) == 1 and query.limit and query.limit.count and not query.limit.within:
        return replace(changed, limit=replace(query.limit, of=0))  # the top five stay the top five when they are split
    return _renumbered(changed, places)


def _renumbered(query: Query, places: dict[int, int]) -> Query:
    """What refers to a group by its place follows it, or goes with it."""
    if not query.groups:
        return replace(query, share=None, window=None, order=None, rank=None, baseline=None, limit=None)
    share, limit = query.share, query.limit
    if share:
        share = replace(share, within=tuple(places[n] for n in share.within if n in places)[: len(query.groups) - 1])
    if limit and limit.of is not None and limit.of not in places:
        limit = None
    elif limit:
        within = tuple(places[n] for n in limit.within if n in places)[: len(query.groups) - 1]
        limit = replace(limit, within=within, of=None if limit.of is None else places[limit.of])
    return replace(query, share=share, limit=limit)
