"""How one table is read: in the engine, and in a saved script."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

import duckdb

from askplot.core.errors import DataError
from askplot.core.notes import Note
from askplot.ingest.findings import Findings
from askplot.ingest.view import Loaded

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection as Connection

ForeignKey = tuple[str, str, str]  # a column, the table that it refers to, and that table's key


@dataclass(frozen=True)
class Table:
    """A table that was found in a source, before it has a name."""

    load: Callable[[Connection, str], Loaded]
    part: str = ""  # its sheet, or its name in a database or an archive
    title: str = ""
    files: tuple[Path, ...] = ()
    notes: tuple[Note, ...] = ()
    primary_key: tuple[str, ...] = ()
    foreign_keys: tuple[ForeignKey, ...] = ()
    is_named: bool = False  # `part` is its whole name, as in a database
    is_sheet: bool = False
    scanned_columns: int = 0  # of text that DuckDB parses and verifies
    load_long: Callable[[Connection, str], Loaded] | None = None  # of a pivot table, with a row for each cell
    header: Callable[[], Iterable[str]] = tuple  # its columns' names, if they can be had without loading it


@dataclass(eq=False)
class Recipe:
    """The fields are cheap to get. The rest is known once the table has been attached, or loads it to find out."""

    name: str
    origin: str
    size_bytes: int
    title: str
    files: tuple[Path, ...]  # every path that DuckDB may open
    primary_key: tuple[str, ...]
    foreign_keys: tuple[ForeignKey, ...]
    _table: Table = field(repr=False)
    written_name: str = ""  # the file's name and the sheet's, as the user wrote them
    parts: tuple[Recipe, ...] = ()  # of a stack. They must be attached first, and come first in a script
    summaries: tuple[str, ...] = ()  # tables that this one stands for: summaries of its parts, or its wide form
    _loaded: Loaded | None = field(default=None, repr=False)

    @property
    def part(self) -> str:
        return self._table.part

    @property
    def is_sheet(self) -> bool:
        return self._table.is_sheet

    @property
    def scanned_columns(self) -> int:
        return self._table.scanned_columns

    def header(self) -> tuple[str, ...]:
        with blamed(self.origin):
            return tuple(self._table.header())

    def attach(self, con: Connection) -> None:
        """Makes the table queryable by its name, clean and typed. It changes no setting of the connection."""
        with blamed(self.origin):
            self._loaded = self._table.load(con, self.name)

    def script(self) -> str:
        """Python that does the same with `con`, and needs only `imports`."""
        return self._read().script

    @property
    def imports(self) -> tuple[str, ...]:
        return self._read().imports

    @property
    def findings(self) -> Findings:
        return self._read().findings

    @property
    def notes(self) -> tuple[Note, ...]:
        return (*self._table.notes, *self._read().findings.notes)

    @property
    def column_notes(self) -> dict[str, tuple[Note, ...]]:
        """What matters only to an answer that uses the column."""
        return {name: tuple(notes) for name, notes in self._read().findings.column_notes.items()}

    @property
    def units(self) -> dict[str, str]:
        return dict(self._read().findings.units)

    @property
    def aggregates(self) -> dict[str, tuple[str, ...]]:
        """Labels of rows that sum up other rows, but were kept since a question may name them."""
        return {name: tuple(labels) for name, labels in self._read().findings.aggregates.items()}

    def _read(self) -> Loaded:
        if self._loaded is None:
            with duckdb.connect() as con:
                for recipe in (*self.parts, self):
                    recipe.attach(con)
        assert self._loaded is not None
        return self._loaded


@contextmanager
def blamed(origin: str) -> Iterator[None]:
    """Inside the package a DataError gives only the cause; here it gains the file's name."""
    try:
        yield
    except duckdb.InterruptException:
        raise
    except (DataError, OSError, duckdb.Error) as error:
        cause = error.strerror if isinstance(error, OSError) and error.strerror else str(error)
        raise DataError(f"Can't read {origin}: {cause.splitlines()[0].rstrip('.')}.") from None
