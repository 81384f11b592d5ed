"""A reading on its way from what was said to a query."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from askplot.catalog import Catalog
from askplot.core.profile import ColumnProfile
from askplot.core.query import Field, Filter, Group, Measure, Query
from askplot.planners.embedded import schema
from askplot.planners.embedded.parsing import Question
from askplot.planners.embedded.said import Clue, Said, Setting, Term
from askplot.query import scope


class Draft(NamedTuple):
    question: Question
    said: Said
    clues: tuple[Clue, ...]
    cost: float
    query: Query = Query()
    terms: tuple[Term, ...] = ()  # those that have no place in the query yet
    roles: Mapping[Group, str] = {}
    wishes: Mapping[str, Any] = {}  # for the chart; a channel's is a part of the query, until its column has a name
    used: frozenset[str] = frozenset()  # the settings that have had their effect
    last: Query | None = None  # what a follow-up edits
    problem: str = ""  # why this reading has no answer

    @property
    def catalog(self) -> Catalog:
        return self.question.catalog

    @property
    def table(self) -> str:
        return self.query.table or ""

    @property
    def kind(self) -> str | None:
        return self.wishes.get("kind")

    def profile(self, field: Field) -> ColumnProfile:
        return self.question.profile(field)

    def sort(self, field: Field) -> str:
        return schema.sort_of(self.profile(field)) if field.named else "none"

    def judged(self, name: str, cost: float = 0, words: str = "", meaning: str = "") -> Draft:
        return self._replace(clues=(*self.clues, Clue(name, cost, words, meaning)), cost=self.cost + cost)

    def having(self, **parts: Any) -> Draft:
        return self._replace(query=replace(self.query, **parts))

    def using(self, *settings: str) -> Draft:
        return self._replace(used=self.used.union(settings))

    def hearing(self, setting: Setting) -> Draft:
        return self._replace(said=Said((*self.said.parts, setting)))

    def wishing(self, **wishes: Any) -> Draft:
        return self._replace(wishes={**self.wishes, **wishes})

    def refused(self, why: str, cost: float = 1.5) -> Draft:
        return self.judged("no answer", cost)._replace(problem=why)

    def measuring(self, *measures: Measure) -> Draft:
        return self.having(measures=tuple(dict.fromkeys((*self.query.measures, *measures))))

    def grouped(self, group: Group | Field, role: str = "") -> Draft:
        group = group if isinstance(group, Group) else Group(**group.place())
        roles = {**self.roles, group: role or self.roles.get(group, "")}
        return self._replace(roles=roles).having(groups=tuple(dict.fromkeys((*self.query.groups, group))))

    def filtered(self, *tests: Filter) -> Draft:
        return self.having(filters=(*self.query.filters, *tests))

    def without(self, *parts: Filter | Group) -> Draft:
        query = self.query
        kept = {
            name: tuple(each for each in getattr(query, name) if each not in parts) for name in ("filters", "groups")
        }
        return self.having(**kept)

    def wants(self, name: str, *values: Any) -> bool:
        """Whether a setting was said, and has had no effect yet."""
        return name not in self.used and self.said.has(name, *values)

    def with_role(self, *roles: str) -> list[Group]:
        return [group for group in self.query.groups if self.roles.get(group, "") in roles]

    def groups_by(self, field: Field) -> bool:
        return any(group.field == field.field for group in self.query.groups)

    def is_timeline(self, part: Group | Filter) -> bool:
        return scope.is_timeline(self.catalog, part)

    @property
    def timeline(self) -> Group | None:
        return next(filter(self.is_timeline, self.query.groups), None)

    @property
    def open_measures(self) -> list[Measure]:
        """Columns that were named with no aggregate."""
        return [m for m in self.query.measures if m.named and m.aggregate is None and not (m.per or m.where)]


Drafts = Iterator[Draft]
