"""A query on its way to having no blanks."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any

from askplot.catalog import Catalog
from askplot.core.notes import Note, NoteKind
from askplot.core.profile import ColumnProfile
from askplot.core.query import Field, Filter, Query
from askplot.query import scope


@dataclass(frozen=True)
class Resolved:
    query: Query
    catalog: Catalog
    guards: tuple[Filter, ...] = ()  # conditions that nobody asked for: no blank groups, no totals among their parts
    notes: tuple[Note, ...] = ()
    members: tuple[str, ...] = ()  # a label for each measure, where they are the members of a group
    members_name: str = "Measure"

    @property
    def table(self) -> str:
        return self.query.table or ""

    def profile(self, field: Field) -> ColumnProfile:
        return scope.profile(self.catalog, field)

    def changed(self, **parts: Any) -> Resolved:
        return replace(self, query=replace(self.query, **parts))

    def filtered(self, test: Filter) -> Resolved:
        return self.changed(filters=(*self.query.filters, test))

    def noted(self, text: str, kind: NoteKind = "assumption") -> Resolved:
        return replace(self, notes=(*self.notes, Note(kind, text)))

    def tests(self) -> list[Filter]:
        """Every condition on rows, those of single measures included."""
        own = (test for leaf in self.query.leaves() for test in leaf.where)
        return [test for each in (*self.query.filters, *own) for test in each.tests() if not test.measure]

    def restricts(self, field: Field) -> bool:
        return any(test.field == field for test in self.tests())

    def groups_by(self, field: Field) -> bool:
        return any(group.field == field for group in self.query.groups)
