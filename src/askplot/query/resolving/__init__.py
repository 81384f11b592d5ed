"""Fill a query's blanks from the catalog alone. This is the one home of an analyst's arithmetic."""

from __future__ import annotations

from dataclasses import replace

from askplot.catalog import Catalog
from askplot.core.errors import PlanError
from askplot.core.query import Filter, Query
from askplot.query import scope
from askplot.query.resolved import Resolved
from askplot.query.resolving import aggregates, members, stocks, times, totals
from askplot.query.resolving.names import bind

_LONG_RANKING, _SHORT_RANKING = 25, 10


def resolve(query: Query, catalog: Catalog) -> Resolved:
    """Raises PlanError, with a message that names the cause."""
    resolved = Resolved(bind(query, catalog), catalog)
    for step in (
        times.fix_periods,
        times.require_coverage,
        times.choose_periods,
        times.set_periods_side_by_side,
        members.cut_bands,
        members.spread_members,
        _require_an_axis,
        aggregates.require_one_indicator,
        totals.use_totals,
        stocks.keep_to_one_time,
        aggregates.choose_aggregates,
        totals.leave_out_totals,
        _leave_out_blanks,
        _cut_long_ranking,
    ):
        resolved = step(resolved)
    return resolved


def _require_an_axis(resolved: Resolved) -> Resolved:
    query, problem = resolved.query, ""
    against = query.baseline.against if query.baseline else None
    along_time = against in ("previous", "year_earlier", "first") or any(m.aggregate == "new" for m in query.leaves())
    if along_time and scope.timeline(resolved.catalog, query) is None:
        problem = "That needs a period to group by, such as the month"
    elif query.window and query.window.kind == "rolling" and scope.timeline(resolved.catalog, query) is None:
        problem = "A rolling average needs dates to group by"
    elif query.baseline and not (query.groups and query.measures):
        problem = "A baseline needs a measure and a group"
    elif query.baseline and against == "member" and query.baseline.member is None:
        problem = "query.baseline.member: Name the member to compare with"
    elif (query.share or query.window or query.baseline) and not all(
        scope.is_number(resolved.catalog, m) for m in query.measures
    ):
        problem = "That arithmetic needs numbers"
    if problem:
        raise PlanError.about_schema(f"{problem}.")
    return resolved


def _leave_out_blanks(resolved: Resolved) -> Resolved:
    """A blank is no category, and is never the most common one. The checks say how many rows that leaves out."""
    query = resolved.query
    fields = [group.field for group in query.groups if group.named]
    lone = query.measures[0] if len(query.measures) == 1 else None
    if lone and lone.named and not lone.where and lone.aggregate not in ("count", "distinct"):
        fields.append(lone.field)
    elif query.is_raw and query.limit:
        fields.append(query.measures[0].field)
    settled = {test.field for test in query.filters if test.op == "missing" or not (test.exclude or test.measure)}
    guards = [
        Filter(**field.place(), op="missing", exclude=True)
        for field in dict.fromkeys(fields)
        if field not in settled and (resolved.profile(field).nulls or resolved.catalog.table(field.table or "").sampled)
    ]
    for group in query.groups:
        is_whole = (
            group.named
            and group.bands
            and [group.bands[n].where[0].op for n in (0, -1) if group.bands[n].where] == ["<", ">="]
        )
        if group.bands and all(band.where for band in group.bands) and not (is_whole and len(group.bands) > 8):
            guards.append(Filter(op="any", parts=tuple(Filter(op="all", parts=band.where) for band in group.bands)))
    return replace(resolved, guards=(*resolved.guards, *guards))


def _cut_long_ranking(resolved: Resolved) -> Resolved:
    query, limit = resolved.query, resolved.query.limit
    if limit is None or limit.count is not None:
        return resolved
    ranked = query.groups if limit.of is None else [query.groups[limit.of]]
    size = 1.0 if ranked else _LONG_RANKING + 1.0
    for group in ranked:
        size *= scope.size(resolved.catalog, group, query)
    whole = size <= _LONG_RANKING and limit.end != "both" and not limit.skip
    count = 1 if limit.within or limit.skip else None if whole else _SHORT_RANKING
    return resolved.changed(limit=replace(limit, count=count))


__all__ = ["Resolved", "resolve"]
