"""A publisher's own rows for the whole: when to use them, and how to keep them out of their parts."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from askplot.core.profile import ColumnProfile
from askplot.core.query import Filter, Measure
from askplot.core.sql import identifier, string
from askplot.language import totals
from askplot.query import scope
from askplot.query.resolved import Resolved


def use_totals(resolved: Resolved) -> Resolved:
    """The leading causes don't add up to All causes, nor do countries' rates average to the World's."""
    leaves = resolved.query.leaves()
    if not leaves or not all(_is_whole_figure(resolved, leaf) for leaf in leaves):
        return resolved
    for column in resolved.catalog.table(leaves[0].table or "").columns.values():
        total, field = _grand_total(resolved, column, leaves), scope.field_of(column)
        others = [*resolved.query.groups, *resolved.tests()]
        others = [each for each in others if each.column and each.field != field and not resolved.profile(each).time]
        if (
            total is None
            or resolved.groups_by(field)
            or not all(scope.are_crossed(resolved.catalog, field, each) for each in others)
        ):
            continue
        test = Filter(**field.place(), values=(total,))
        if not resolved.restricts(field):
            resolved = resolved.filtered(test)
        elif not any(each.field == field for top in resolved.query.filters for each in top.tests()):
            resolved = resolved.changed(measures=tuple(_of_whole(each, test) for each in resolved.query.measures))
    return resolved


def leave_out_totals(resolved: Resolved) -> Resolved:
    """World is not ranked among countries, or added to them, unless it is asked for by name."""
    chosen = [test for test in resolved.tests() if test.column and test.op == "in" and not test.exclude]
    wanted = [test for test in chosen if not set(test.values).isdisjoint(resolved.profile(test).aggregates)]
    parts = (*resolved.query.leaves(), *resolved.query.groups)
    guards = [
        Filter(**field.place(), values=column.aggregates, exclude=True)
        for table in dict.fromkeys(part.table for part in parts if part.table)
        for column in resolved.catalog.table(table).columns.values()
        if column.aggregates and (field := scope.field_of(column))
        if not any(test.field == field for test in chosen if test in wanted or test in resolved.query.filters)
        if all(scope.are_crossed(resolved.catalog, field, test) for test in wanted)
        if not _is_only_a_margin(resolved, column)
    ]
    return replace(resolved, guards=(*resolved.guards, *guards))


def _is_only_a_margin(resolved: Resolved, column: ColumnProfile) -> bool:
    """A table may break its figures down by age and by sex, but not by both. Each age is then of all sexes."""
    parts = [part for part in (*resolved.query.groups, *resolved.tests()) if part.column and part.table == column.table]
    others = [each for each in map(resolved.profile, parts) if each.aggregates and each is not column]
    if not others or any(part.column == column.name for part in parts):
        return False
    members = (f"{identifier(c.name)} NOT IN ({', '.join(map(string, c.aggregates))})" for c in (column, *others))
    return not resolved.catalog.rows(f"SELECT 1 FROM {identifier(column.table)} WHERE {' AND '.join(members)} LIMIT 1")


def _is_whole_figure(resolved: Resolved, leaf: Measure) -> bool:
    return (
        leaf.column is not None and leaf.aggregate in (None, "sum") and not leaf.per and resolved.profile(leaf).numeric
    )


def _grand_total(resolved: Resolved, column: ColumnProfile, leaves: tuple[Measure, ...]) -> Any:
    """Only one that has the figures."""
    lone = len(column.aggregates) == 1 and not column.place
    found = [member for member in column.aggregates if lone or totals.is_grand_total(str(member))]
    called = [member for member in column.aggregates if totals.says_total(str(member))]
    found = found or called * (len(called) == 1)
    if not found or any(leaf.table != column.table for leaf in leaves):
        return None
    total = min(found, key=len)
    counts = ", ".join(f"COUNT({identifier(leaf.column or '')})" for leaf in leaves)
    sql = f"SELECT {counts} FROM {identifier(column.table)} WHERE {identifier(column.name)} = {string(total)}"
    return total if all(resolved.catalog.rows(sql)[0]) else None


def _of_whole(measure: Measure, total: Filter) -> Measure:
    if measure.parts:
        return replace(measure, parts=tuple(_of_whole(part, total) for part in measure.parts))
    is_part = any(test.field == total.field for each in measure.where for test in each.tests())
    return measure if is_part else replace(measure, where=(*measure.where, total))
