"""What every database shares. A new one subclasses `RemoteEngine`, and takes a line in `engines/opening.py`."""

import re
import time
from abc import abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import pandas as pd
from sqlglot import exp

from askplot.core.errors import DataError
from askplot.engines import limits
from askplot.engines.base import Engine, Loader
from askplot.engines.database import Database, bind, text
from askplot.engines.guard import parse_trusted
from askplot.engines.remote.spelling import Dialect, kind
from askplot.engines.remote.tables import RemoteTable, distinct_names
from askplot.engines.remote.translate import translate

FRESH_SECONDS = 300  # a server doesn't say when its data changes, so profiles are kept for this long

_DTYPES = {
    "integer": "Int64",
    "decimal": "float64",
    "double": "float64",
    "boolean": "boolean",
    "date": "datetime64[us]",
    "timestamp": "datetime64[us]",
}


@dataclass(frozen=True)
class _Translation:
    sql: str
    dtypes: dict[str, str]  # each column of the result, with its type in pandas


class RemoteEngine(Engine):
    remote = True
    dialect: Dialect
    tables: Mapping[str, RemoteTable]

    def __init__(self, tables: Iterable[RemoteTable], origin: str) -> None:
        self.tables = {table.name: table for table in tables}
        if not self.tables:
            raise DataError(f"{origin} has no table that this user may read.")
        self._empty_copies = Database(self.tables)
        self._examined: set[str] = set()
        self._opened = time.monotonic()

    def columns(self, table: str) -> dict[str, str]:
        return {name: column.type for name, column in self.tables[table].columns.items()}

    def rows(self, sql: str) -> list[tuple[Any, ...]]:
        return self._fetch(self._translate(parse_trusted(sql)).sql, limits.seconds())

    def is_stale(self) -> bool:
        return time.monotonic() - self._opened > FRESH_SECONDS

    def close(self) -> None:
        self._empty_copies.close()

    def _frame(self, sql: str, limit: int) -> pd.DataFrame:
        select = self._checked(sql)
        own = select.args.get("limit")
        if not own or (isinstance(own, exp.Limit) and own.expression.is_int and own.expression.to_py() > limit):
            select = select.limit(limit, copy=False)
        query = self._translate(select)
        rows = self._fetch(query.sql, limits.seconds())
        return pd.DataFrame(rows, columns=list(query.dtypes), dtype=object).astype(query.dtypes)

    def script(self, sql: str) -> Loader:
        query = self._translate(self._checked(sql))
        imports, lines = self._fetching_code()
        frame = "return pd.DataFrame(rows, columns=list(types), dtype=object).astype(types)"
        return Loader.of(query.sql, imports, [*lines, f"types = {query.dtypes}", frame])

    def _translate(self, select: exp.Query) -> _Translation:
        """DuckDB first judges the query on empty tables, so every engine gives the same errors, names and types."""
        names = self._used(select)
        for name in set(names) - self._examined:
            self._examine(self.tables[name])
            self._examined.add(name)
        with self._empty_copies.cursor(names) as cursor:
            relation = bind(cursor, text(select))
            columns = distinct_names(relation.columns)
            kinds = [kind(exp.DataType.build(str(result), dialect="duckdb", udt=True)) for result in relation.types]
        sql = translate(select, {name: self.tables[name] for name in names}, kinds, self.dialect)
        return _Translation(sql, {name: _DTYPES.get(each, "object") for name, each in zip(columns, kinds, strict=True)})

    def _examine(self, table: RemoteTable) -> None:
        """A chance to look at a table's values, before its first query."""

    @abstractmethod
    def _fetch(self, sql: str, seconds: float) -> list[tuple[Any, ...]]:
        """Run translated SQL on the server, and stop it after `seconds`."""

    @abstractmethod
    def _fetching_code(self) -> tuple[list[str], list[str]]:
        """The imports and the lines with which a script sets `rows` to the result of QUERY."""


def table_names(stored: Iterable[str]) -> list[str]:
    """Plain lower-case names, as tables from files have."""
    return distinct_names(re.sub(r"\W+", "_", name).lower() for name in stored)
