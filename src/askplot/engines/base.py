"""What every engine offers, and the steps that they share."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from textwrap import indent
from typing import TYPE_CHECKING, Any, Protocol

from sqlglot import exp

from askplot.core.errors import PlanError
from askplot.core.notes import Note
from askplot.engines.guard import parse_select, require_tables, stored_tables
from askplot.engines.limits import MAX_ROWS
from askplot.engines.ordering import break_ties
from askplot.ingest import Findings

if TYPE_CHECKING:
    import pandas as pd


class TableSource(Protocol):
    """Where a table comes from, and what its source says of it. A `ingest.Recipe` is one."""

    @property
    def name(self) -> str: ...
    @property
    def origin(self) -> str: ...
    @property
    def title(self) -> str: ...
    @property
    def files(self) -> tuple[Path, ...]: ...
    @property
    def size_bytes(self) -> int: ...
    @property
    def notes(self) -> tuple[Note, ...]: ...
    @property
    def column_notes(self) -> Mapping[str, tuple[Note, ...]]: ...
    @property
    def units(self) -> Mapping[str, str]: ...
    @property
    def findings(self) -> Findings: ...
    @property
    def parts(self) -> Sequence[TableSource]: ...
    @property
    def summaries(self) -> tuple[str, ...]: ...
    @property
    def primary_key(self) -> tuple[str, ...]: ...
    @property
    def foreign_keys(self) -> tuple[tuple[str, str, str], ...]: ...


@dataclass(frozen=True)
class Loader:
    """The part of a saved script that fetches the result, with no askplot import."""

    imports: tuple[str, ...]
    source: str  # defines QUERY and load()

    @classmethod
    def of(cls, sql: str, imports: list[str], body: list[str]) -> Loader:
        function = "def load() -> pd.DataFrame:\n" + indent("\n".join(body), "    ")
        unique = dict.fromkeys([*imports, "import pandas as pd"])
        return cls(tuple(unique), f"QUERY = {_constant(sql)}\n\n\n{function}\n")


class TooManyRowsError(PlanError):
    """The result is too large to chart."""

    def __init__(self, max_rows: int) -> None:
        message = f"The query returns more than {max_rows:,} rows. Aggregate with GROUP BY, or add a LIMIT."
        super().__init__(message, without_values=message)


class Engine(ABC):
    """Tables that can be queried in DuckDB's dialect, from any thread."""

    remote: bool
    tables: Mapping[str, TableSource]

    def query(self, sql: str, max_rows: int = MAX_ROWS) -> pd.DataFrame:
        """Run a planner's query, guarded and under the limits. Raises PlanError."""
        frame = self._frame(sql, max_rows + 1)
        if len(frame) > max_rows:
            raise TooManyRowsError(max_rows)
        return frame

    @abstractmethod
    def script(self, sql: str) -> Loader:
        """Code that gives the same frame as `query(sql)`."""

    def _checked(self, sql: str) -> exp.Query:
        select = parse_select(sql)
        require_tables(select, self.tables)
        return break_ties(select, self._column_names)

    def _column_names(self, written: str) -> list[str]:
        return next((list(self.columns(name)) for name in self.tables if name.lower() == written.lower()), [])

    def _used(self, select: exp.Query) -> list[str]:
        used = {table.name.lower() for table in stored_tables(select)}
        return [name for name in self.tables if name.lower() in used]

    @abstractmethod
    def columns(self, table: str) -> dict[str, str]:
        """The table's columns in order, each with the name of its type in DuckDB."""

    @abstractmethod
    def rows(self, sql: str) -> list[tuple[Any, ...]]:
        """Run one of askplot's own queries, unguarded. Raises PlanError."""

    @abstractmethod
    def is_stale(self) -> bool:
        """Whether what was learnt of the tables may no longer hold."""

    @abstractmethod
    def close(self) -> None: ...

    @abstractmethod
    def _frame(self, sql: str, limit: int) -> pd.DataFrame:
        """The first rows of the query, as `_checked` admits it."""


def _constant(sql: str) -> str:
    """A Python literal that no text in the query can end early."""
    if not all(line.isprintable() for line in sql.split("\n")):
        return repr(sql)
    escaped = sql.replace("\\", "\\\\").replace('"""', '\\"\\"\\"')
    return f'"""\n{escaped}\n"""'
