"""The names of a query's columns in its result."""

from __future__ import annotations

from askplot.core.query import Group, Measure
from askplot.query import wording
from askplot.query.resolved import Resolved

RANK = "Rank"
_LONGEST = 60  # PostgreSQL cuts a longer name


class Columns:
    """`parts` are the two sides of a comparison, and `baselines` what each measure is shown beside."""

    def __init__(self, resolved: Resolved) -> None:
        query = resolved.query
        self._taken = {RANK.lower()} if query.rank else set()
        self._own = {part.column for part in (*query.groups, *query.measures)}
        self.groups = {self._name(_of_group(resolved, group)): group for group in query.groups}
        self.members: list[str] = []
        self.measures: dict[str, Measure] = {}
        self.parts: dict[str, Measure] = {}
        if any(group.measures for group in query.groups):
            self.members = list(resolved.members) or wording.short_names(resolved)
            self.measures = {self._name(wording.capital(wording.of_members(resolved))): query.measures[0]}
        else:
            self.measures = {self._name(_of_measure(resolved, each)): each for each in query.measures}
            compared = [
                part
                for each in query.measures
                for part in reversed(each.parts)
                if each.aggregate in ("difference", "growth") and part.where
            ]
            self.parts = {
                self._name(_of_measure(resolved, part)): part for part in compared if part not in query.measures
            }
        both = query.baseline and query.baseline.show == "both"
        self.baselines = [self._name(f"{name}, {wording.baseline(resolved)}") for name in self.measures if both]

    def _name(self, wanted: str) -> str:
        base = wanted if len(wanted) <= _LONGEST or wanted in self._own else f"{wanted[: _LONGEST - 24]}…{wanted[-20:]}"
        name, number = base, 1
        while name.lower() in self._taken:
            number += 1
            name = f"{base} {number}"
        self._taken.add(name.lower())
        return name


def _of_group(resolved: Resolved, group: Group) -> str:
    return group.column if group.column and not group.period else wording.capital(wording.group(resolved, group))


def _of_measure(resolved: Resolved, measure: Measure) -> str:
    name = wording.figure(resolved, measure)
    own = measure.aggregate == "value" and measure.column and name == wording.field(resolved, measure)
    return measure.column or "" if own else wording.capital(name)
