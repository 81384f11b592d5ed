"""Groups whose members are not one column's values: like columns, the items of lists, and bands of numbers."""

from __future__ import annotations

from dataclasses import replace
from itertools import pairwise
from math import floor

from askplot.core.errors import PlanError
from askplot.core.query import Band, Field, Filter, Group, Measure
from askplot.query import scope, wording
from askplot.query.resolved import Resolved
from askplot.query.resolving.times import within

MOST_BINS = 200
_MOST_ITEMS = 60


def cut_bands(resolved: Resolved) -> Resolved:
    def banded(group: Group) -> Group:
        if not (group.edges or group.width):
            return group
        edges, whole = sorted(set(group.edges or _edges(resolved, group))), resolved.profile(group).type == "integer"
        names = [f"Under {edges[0]:,.10g}"]
        for low, high in pairwise(edges):
            last = f"{high - 1:,.10g}" if whole else f"under {high:,.10g}"
            names.append(last if whole and high - 1 == low else f"{low:,.10g} to {last}")
        bands = [
            Band(name=name, where=(Filter(**group.place(), op="<", values=(edge,)),))
            for name, edge in zip(names, edges, strict=True)
        ]
        top = Band(name=f"{edges[-1]:,.10g} or more", where=(Filter(**group.place(), op=">=", values=(edges[-1],)),))
        return replace(group, edges=(), width=None, bands=(*bands, top))

    return resolved.changed(groups=tuple(map(banded, resolved.query.groups)))


def _edges(resolved: Resolved, group: Group) -> list[float]:
    column, width = resolved.profile(group), abs(group.width or 1)
    if not group.column or not column.count or (column.maximum - column.minimum) / width > MOST_BINS:
        raise PlanError.about_schema(f"A width must cut a column's numbers into at most {MOST_BINS} bins.")
    return [round(step * width, 10) for step in range(floor(column.minimum / width), floor(column.maximum / width) + 2)]


def spread_members(resolved: Resolved) -> Resolved:
    """A row can belong to several such members, so each becomes a measure of its own."""
    query = resolved.query
    special = [group for group in query.groups if group.columns or group.items or group.measures]
    if not special:
        return resolved
    group = special[0]
    if len(special) > 1 or not query.measures or (len(query.measures) > 1 and not group.measures):
        raise PlanError.about_schema("A query can group by one set of columns or items, and then has one measure.")
    if group.measures:
        return resolved
    name, members = _of_columns(resolved, group) if group.columns else _of_items(resolved, group)
    groups = tuple(Group(table=group.table, measures=True) if each is group else each for each in query.groups)
    resolved = resolved.changed(measures=tuple(members.values()), groups=groups)
    if query.share and all(measure.aggregate in ("count", None) and not measure.named for measure in members.values()):
        rates = tuple(replace(measure, aggregate="rate") for measure in members.values())
        resolved = resolved.changed(measures=rates, share=None)
    return replace(resolved, members=tuple(members), members_name=name)


def _of_columns(resolved: Resolved, group: Group) -> tuple[str, dict[str, Measure]]:
    measure, families = resolved.query.measures[0], resolved.catalog.families(group.table or "")
    family = next((each for each in families if set(group.columns) <= set(each.columns)), None)
    labels = dict(zip(family.columns, family.labels, strict=True)) if family else {}
    members = {}
    for name in group.columns:
        field = Field(column=name, table=group.table)
        yes = scope.yes_value(resolved.profile(field))
        if yes is None and resolved.profile(field).numeric:
            member = replace(
                measure, **field.place(), aggregate=None if measure.aggregate == "count" else measure.aggregate
            )
        else:
            tick = (
                Filter(**field.place(), op="missing", exclude=True)
                if yes is None
                else Filter(**field.place(), values=(yes,))
            )
            member = within(measure, (tick,))
        members[labels.get(name, name)] = member
    return family.name if family and family.name else "Column", members


def _of_items(resolved: Resolved, group: Group) -> tuple[str, dict[str, Measure]]:
    column = resolved.profile(group)
    items = list(scope.items_of(resolved.catalog, group))
    if not items or len(items) > _MOST_ITEMS:
        raise PlanError.about_schema(f"The cells of {column.name} don't list from 1 to {_MOST_ITEMS} different items.")
    tests = {item: Filter(**group.place(), op="lists", values=(item,)) for item in items}
    return wording.capital(wording.field(resolved, group)), {
        item: within(resolved.query.measures[0], (test,)) for item, test in tests.items()
    }
