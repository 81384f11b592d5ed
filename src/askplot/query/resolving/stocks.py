"""Figures that hold at one time, and so never add up over time: a population, a balance, a total so far."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from askplot.core.query import Field, Filter, Group, Measure
from askplot.core.sql import identifier
from askplot.query import calendar, scope
from askplot.query.resolved import Resolved

_QUARTER = 80  # days; a level that is measured more often is averaged over time


def keep_to_one_time(resolved: Resolved) -> Resolved:
    """With no time named, a stock is that of the latest. So is a yearly level of several things."""
    leaves = [leaf for leaf in resolved.query.leaves() if leaf.column and leaf.table == resolved.table]
    time = scope.time_of(resolved.catalog, resolved.table)
    if time is None or not leaves or not scope.is_series(resolved.catalog, resolved.table):
        return resolved
    parts: list[Group | Filter] = [*resolved.query.groups, *resolved.tests()]
    if any(scope.is_timeline(resolved.catalog, part) for part in parts):
        return resolved
    stock = any(is_summed_stock(resolved, leaf) for leaf in leaves)
    if not (stock or _is_yearly_level(resolved, leaves, time)) or resolved.groups_by(time):
        return resolved
    latest, missing = _latest(resolved, time, leaves[0])
    name = resolved.profile(time).name
    if latest is None or (stock and missing and resolved.query.groups):
        return resolved  # each group then gets its own latest figure
    value = calendar.day_of(latest).isoformat() if resolved.profile(time).dated else latest
    resolved = resolved.noted(f"The table has a row for each {name}, so the latest was used: {value}.")
    if stock and missing:
        resolved = resolved.noted(f"{missing:,} with a figure for an earlier {name} have none for {value}.", "caution")
    return resolved.filtered(Filter(**time.place(), values=(value,)))


def is_summed_stock(resolved: Resolved, leaf: Measure) -> bool:
    plain = leaf.column is not None and leaf.aggregate in (None, "sum") and not leaf.per
    return plain and resolved.catalog.quantity(leaf.table or "", leaf.column or "").kind in ("stock", "running")


def at_the_end(resolved: Resolved, leaf: Measure) -> Measure:
    """The stock at the last time in each group."""
    catalog, table = resolved.catalog, leaf.table or ""
    time = scope.time_of(catalog, table)
    if scope.is_series(catalog, table) and time:
        return (
            leaf
            if is_settled(resolved, time, leaf)
            else replace(leaf, aggregate="last", per=Group(**time.place()), each="sum")
        )
    if catalog.quantity(table, leaf.column or "").kind != "running" or catalog.engine.remote:
        return leaf
    return replace(leaf, aggregate="first" if scope.is_newest_first(catalog, table) else "last")


def is_settled(resolved: Resolved, field: Field, leaf: Measure | None = None) -> bool:
    """Whether the groups and conditions leave one value of the column in each figure."""
    column = resolved.profile(field)
    own = calendar.own_period(column) if column.dated else None
    tests = [test for test in (*resolved.query.filters, *(leaf.where if leaf else ())) if test.pins]
    whole = [group for group in resolved.query.groups if not (group.width or group.bands)]

    def is_fine(period: str | None) -> bool:
        if period is None or period in calendar.CYCLES:
            return period is None
        return calendar.days_in(period) <= calendar.days_in(own or "day") and (own is not None or column.type == "date")

    parts: list[Group | Filter] = [*tests, *whole]
    return any(part.field == field and is_fine(part.period) for part in parts)


def _is_yearly_level(resolved: Resolved, leaves: list[Measure], time: Field) -> bool:
    of_things = len(resolved.catalog.rows_of(resolved.table).key) > 1
    levels = any(leaf.aggregate is None and not leaf.per and not resolved.profile(leaf).additive for leaf in leaves)
    return of_things and levels and calendar.spacing(resolved.profile(time)) > _QUARTER


def _latest(resolved: Resolved, time: Field, leaf: Measure) -> tuple[Any, int]:
    """The last time at which the measure has values, and how many things fewer than the time before it has."""
    name, table = identifier(time.column or ""), identifier(resolved.table)
    present = f"{identifier(leaf.column or '')} IS NOT NULL AND {name} IS NOT NULL"
    times = resolved.catalog.rows(
        f"SELECT {name}, COUNT(*) FROM {table} WHERE {present} GROUP BY 1 ORDER BY 1 DESC LIMIT 2"
    )
    return (times[0][0], max(times[-1][1] - times[0][1], 0)) if times else (None, 0)
