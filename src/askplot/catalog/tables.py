"""What is known of each table by itself. Each fact is worked out when it is first needed."""

from __future__ import annotations

import hashlib
import threading
from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeVar

from askplot.catalog.dictionary import TableEntry, find_name
from askplot.catalog.entries import Dictionaries, bind, require_sound_metrics
from askplot.catalog.lists import MAX_CELLS, cells_by_item
from askplot.catalog.profiling import build_profile, source_words
from askplot.catalog.scan_cache import asker
from askplot.catalog.spellings import Spellings
from askplot.catalog.stacks import primary_names
from askplot.catalog.statistics import MAX_VALUES, TableStatistics, column_type, count_values, measure
from askplot.core.errors import PlanError
from askplot.core.profile import ColumnProfile, Outline, Relation, TableProfile
from askplot.core.sql import identifier, string
from askplot.engines import Engine, TableSource

Fact = TypeVar("Fact")

PROVEN_ROWS = 500_000  # past this, what a row is rests on a part of the table
_REFUTING_ROWS = 200_000


class Tables:
    """Facts are kept for the catalog's life. Its holder opens a new one when `is_stale`."""

    def __init__(self, engine: Engine, dictionaries: Dictionaries | None = None) -> None:
        self.engine = engine
        self.names = tuple(engine.tables)
        self.primary_names = primary_names(engine.tables)  # without the parts of stacks, and their summaries
        self.rows = lru_cache(maxsize=256)(engine.rows)  # for small results that the next question may need again
        self._dictionaries = dictionaries or Dictionaries(None, None)
        self._facts: dict[Hashable, Any] = {}
        self._working: dict[Hashable, threading.RLock] = {}
        self._entries = {name: self._entry(name) for name in self.names}
        self._dictionaries.require_use([entry.file for entry in self._entries.values()], self.names)

    def table(self, name: str) -> TableProfile:
        return self.remember(("profile", name), lambda: self._profile(name))

    def outline(self, name: str) -> Outline:
        """The table's words, without profiling it."""
        return self.remember(("outline", name), lambda: self._outline(name))

    def parts(self, table: str) -> tuple[str, ...]:
        """The tables that a stack is made of. Any other table has none."""
        return tuple(part.name for part in self._source(table).parts)

    def values(self, table: str, column: str) -> dict[Any, int] | None:
        """Every value of the column with its exact count, the most frequent first. None if there are too many."""
        return self.remember(("values", table, column), lambda: self._values(self.column(table, column)))

    def spellings(self, table: str, column: str) -> Spellings:
        """An index of a text column's labels. It is empty where they are too many to hold."""
        return self.remember(("spellings", table, column), lambda: Spellings(self.values(table, column) or ()))

    def listed_items(self, table: str, column: str) -> dict[str, list[str]]:
        """For a text column whose cells list several items, each item's spelling with its cells. Otherwise empty."""
        return self.remember(("items", table, column), lambda: self._listed_items(table, column))

    def is_unique(self, table: str, columns: tuple[str, ...]) -> bool:
        """Whether no two rows of the whole table share these columns' values. Rows that lack one join nothing."""
        return self.remember(("unique", table, columns), lambda: self._is_unique(table, columns))

    def seems_unique(self, table: str, columns: tuple[str, ...]) -> bool:
        """`is_unique`, without the scan that proves it of a very large table. There the last column is held still."""
        if self.table(table).rows <= PROVEN_ROWS or (len(columns) == 1 and not self.table(table).sampled):
            return self.is_unique(table, columns)
        statistics, last = self._statistics(table), self.column(table, columns[-1])
        if len(columns) == 1:
            return not statistics.columns[last.name].repeats
        held, names = f"{identifier(last.name)} = {string(str(last.common[0][0]))}", ", ".join(map(identifier, columns))
        return not statistics.ask(
            f"SELECT 1 FROM {identifier(table)} WHERE {held} GROUP BY {names} HAVING COUNT(*) > 1 LIMIT 1"
        )

    def is_fixed_by(self, table: str, column: str, *owners: str) -> bool:
        """Whether the column has at most one value for each combination of the owners' values."""
        return self.remember(("fixed", table, column, owners), lambda: self._is_fixed_by(table, column, owners))

    def head(self, table: str) -> dict[str, Sequence[Any]]:
        """The first rows, column by column: all of a small table. It costs no query beyond the profile's."""
        return self._statistics(table).head

    def flows(self, table: str) -> list[str]:
        """The columns that the source itself adds up over time."""
        return self._source(table).findings.flows

    def said(self, table: str) -> TableEntry:
        """What the dictionary says of the table."""
        return self._entries[self._source(table).name]

    def declared(self, table: str) -> tuple[Relation, ...]:
        return self.remember(("declared", table), lambda: self._declared(table))

    def file(self, table: str) -> Path | None:
        """The file that the table was read from, if any. For a stack, that of its first part."""
        origin = Path(self._source((*self.parts(table), table)[0]).origin)
        return origin if not self.engine.remote and origin.is_file() else None

    def dictionary(self, table: str) -> Path | None:
        """The dictionary that describes the table, if any."""
        return self._entries[table].file

    def is_stale(self) -> bool:
        return self.engine.is_stale() or self._dictionaries.changed()

    @property
    def schema_key(self) -> str:
        """Changes when a table, a column or a type does, and not when only the rows do."""
        return self.remember("schema", self._schema_key)

    def remember(self, key: Hashable, work: Callable[[], Fact]) -> Fact:
        """Work a fact out once, however many threads ask for it."""
        if key not in self._facts:
            with self._working.setdefault(key, threading.RLock()):
                if key not in self._facts:
                    self._facts[key] = work()
        fact: Fact = self._facts[key]
        return fact

    def _source(self, name: str) -> TableSource:
        if name not in self.engine.tables:
            raise PlanError.about_schema(f"There is no table named {name!r}. The tables are: {', '.join(self.names)}.")
        return self.engine.tables[name]

    def column(self, table: str, name: str) -> ColumnProfile:
        columns = self.table(table).columns
        if name not in columns:
            raise PlanError.about_schema(f"The table {table} has no column named {name!r}.")
        return columns[name]

    def _entry(self, name: str) -> TableEntry:
        """A stack that has no entry of its own goes by one of its parts'."""
        entries = (
            self._dictionaries.entry(each, self.file(each), lambda: self.engine.columns(name))
            for each in (name, *self.parts(name))
        )
        entry = next((entry for entry in entries if entry.file), TableEntry())
        return replace(entry, key=()) if self.parts(name) else entry

    def _profile(self, name: str) -> TableProfile:
        source = self._source(name)
        require_sound_metrics(self.engine, name, self._entries[name])
        return build_profile(source, self._statistics(name), self._entries[name], self.file(name), self.names)

    def _statistics(self, name: str) -> TableStatistics:
        return self.remember(("statistics", name), lambda: measure(self.engine, name, asker(self.engine, name)))

    def _outline(self, name: str) -> Outline:
        title, entry = self._source(name).title, self._entries[name]
        columns = {column: column_type(kind) for column, kind in self.engine.columns(name).items()}
        words = {column: (*said.synonyms, *said.codes.values()) for column, said in entry.columns.items()}
        findings = self._source(name).findings
        for column in filter(None, (*findings.labels, *findings.synonyms, findings.source_column)):
            words[column] = (*words.get(column, ()), *source_words(column, findings))
        return Outline(name, columns, title, entry.description, entry.synonyms, words, entry.metrics)

    def _values(self, column: ColumnProfile) -> dict[Any, int] | None:
        known = self._statistics(column.table).columns[column.name]
        if known.complete:
            return known.values
        if column.type == "other" or column.distinct > 2 * MAX_VALUES:  # an estimate, in a large table
            return None
        values, distinct = count_values(self._statistics(column.table).ask, column.table, column.name, MAX_VALUES)
        return values if distinct <= MAX_VALUES else None

    def _listed_items(self, table: str, column: str) -> dict[str, list[str]]:
        if self.column(table, column).distinct > 2 * MAX_CELLS:  # an estimate, which spares a large table a scan
            return {}
        return cells_by_item(self.values(table, column) or ())

    def _is_unique(self, table: str, columns: tuple[str, ...]) -> bool:
        profile = self.table(table)
        if not profile.sampled:
            unique = [profile.columns[name].distinct == profile.columns[name].count for name in columns]
            if any(unique) or len(columns) == 1:
                return any(unique)
        if len(columns) == 1 and self._statistics(table).columns[columns[0]].repeats:
            return False
        seen = [row for row in zip(*(self.head(table)[name] for name in columns), strict=True) if None not in row]
        if len(set(seen)) < len(seen) or self._statistics(table).cells:
            return len(set(seen)) == len(seen)
        return not self._has_group(table, columns, "COUNT(*) > 1")

    def _is_fixed_by(self, table: str, column: str, owners: tuple[str, ...]) -> bool:
        if column in owners:
            return True
        head = self.head(table)
        seen = {row for row in zip(*(head[name] for name in (column, *owners)), strict=True) if None not in row}
        if (varies := len({row[1:] for row in seen}) < len(seen)) or self._statistics(table).cells:
            return not varies
        if self.table(table).rows > PROVEN_ROWS and len(head[column]) - len(seen) >= 50:
            return True
        name = identifier(column)
        return not self._has_group(table, owners, f"MIN({name}) < MAX({name})")

    def _has_group(self, table: str, keys: tuple[str, ...], having: str) -> bool:
        """For a condition that further rows can't undo, so that a large table's first rows often settle it."""
        names, whole = [identifier(key) for key in keys], identifier(table)
        present = " AND ".join(f"{name} IS NOT NULL" for name in names)
        grouped = f"WHERE {present} GROUP BY {', '.join(names)} HAVING {having} LIMIT 1"
        first = f"(SELECT * FROM {whole} LIMIT {_REFUTING_ROWS}) AS first_rows"
        sources = (first, whole) if self.table(table).rows > PROVEN_ROWS else (whole,)
        return any(self._statistics(table).ask(f"SELECT 1 FROM {source} {grouped}") for source in sources)

    def _declared(self, table: str) -> tuple[Relation, ...]:
        links = {column: (parent, key) for column, parent, key in self._source(table).foreign_keys}
        entry = self._entries[table]
        for column, said in entry.columns.items():
            parent, dot, key = (said.refers_to or "").partition(".")
            # A folder's dictionary may refer to a table that wasn't opened.
            if found := find_name(parent, self.names) if parent else None:
                keys = list(self.outline(found).columns)
                default = (*self._entries[found].key, *self._source(found).primary_key, column)[0]
                links[column] = found, bind(key if dot else default, keys, f"{found} has no column", entry.file)
        return tuple(
            Relation(table, column, parent, key, declared=True)
            for column, (parent, key) in links.items()
            if parent in self.names
        )

    def _schema_key(self) -> str:
        """Stacks and worked-out columns don't count, so that approvals outlast a release that adds some."""
        schema = []
        for name in sorted(name for name in self.names if not (self.parts(name) or self._source(name).summaries)):
            columns, added = self.outline(name).columns, self._source(name).findings.added
            schema.append((name, sorted(column for column in columns.items() if column[0] not in added)))
        return hashlib.sha256(repr(schema).encode()).hexdigest()[:16]
