"""The DataFrame index: the tables, with what is inferred from several columns or tables together."""

from pathlib import Path
from typing import Any

from askplot.catalog.entries import Dictionaries
from askplot.catalog.families import families_of
from askplot.catalog.quantities import quantity_of
from askplot.catalog.relations import relations_of
from askplot.catalog.rows import row_kind_of
from askplot.catalog.search import find_values
from askplot.catalog.tables import Tables
from askplot.core.notes import LEFT_AS_TEXT
from askplot.core.profile import Family, Quantity, Relation, RowKind, ValueMatch
from askplot.engines import open_engine


class Catalog(Tables):
    def rows_of(self, table: str) -> RowKind:
        """What one row of the table is."""
        return self.remember(("rows", table), lambda: row_kind_of(self, table))

    def quantity(self, table: str, column: str) -> Quantity:
        """How the column's figures combine. One that is no measure is a level."""
        profile = self.column(table, column)
        return self.remember(("quantity", table, column), lambda: quantity_of(self, profile, self.rows_of(table)))

    def why_text(self, table: str, column: str) -> str | None:
        """Why a column that is mostly numbers or dates was left as text, if it was."""
        notes = self.remember(("column notes", table), lambda: self._source(table).column_notes).get(column, ())
        return next((note.text for note in notes if LEFT_AS_TEXT in note.text), None)

    def families(self, table: str) -> tuple[Family, ...]:
        """The table's sets of like columns, from left to right. A column may be in several."""
        return self.remember(("families", table), lambda: families_of(self, table))

    def relations(self, table: str) -> tuple[Relation, ...]:
        """The keys that lead from the table, the surest first, and then those that lead to it."""
        return self.remember(("relations", table), lambda: relations_of(self, self._source(table).name))

    def find_values(self, text: str, table: str | None = None, column: str | None = None) -> list[ValueMatch]:
        """The cell values that the text may stand for, the surest first."""
        if table and column:
            return find_values(self, text, [self.column(table, column)])
        tables = (
            [table] if table else [n for n in self.primary_names if not column or column in self.outline(n).columns]
        )
        columns = [each for name in tables for each in self.table(name).columns.values()]
        return find_values(self, text, [each for each in columns if each.name == column or not column])


def open_catalog(data: Any, *, dictionary: Path | None = None, date_order: str | None = None) -> Catalog:
    dictionaries = Dictionaries(dictionary, date_order)
    return Catalog(open_engine(data, dictionaries.read_options), dictionaries)
