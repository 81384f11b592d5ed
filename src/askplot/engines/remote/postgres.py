"""A PostgreSQL database: the tables and views on its search path that the user may read."""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any
from urllib.parse import unquote

import psycopg

from askplot.core.errors import DataError, PlanError
from askplot.core.notes import Note
from askplot.core.sql import identifier
from askplot.engines import failures, limits
from askplot.engines.remote.engine import RemoteEngine, table_names
from askplot.engines.remote.spelling import Dialect
from askplot.engines.remote.tables import Column, RemoteTable
from askplot.engines.urls import split_secrets

_CONNECT_SECONDS = 10
_TABLES = """
    SELECT c.oid, n.nspname, c.relname, coalesce(obj_description(c.oid, 'pg_class'), ''), c.relpages * 8192::bigint
    FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace
    WHERE c.relkind IN ('r', 'p', 'v', 'm', 'f') AND NOT c.relispartition AND c.relnatts > 0 AND c.relispopulated
      AND n.nspname NOT IN ('pg_catalog', 'information_schema')
      AND pg_table_is_visible(c.oid) AND has_any_column_privilege(c.oid, 'SELECT')
    ORDER BY c.relname
"""
_COLUMNS = """
    SELECT a.attrelid, a.attnum, a.attname, coalesce(base.typname, t.typname)
    FROM pg_attribute a JOIN pg_type t ON t.oid = a.atttypid LEFT JOIN pg_type base ON base.oid = t.typbasetype
    WHERE a.attrelid = ANY(%s::oid[]) AND a.attnum > 0 AND NOT a.attisdropped
      AND has_column_privilege(a.attrelid, a.attnum, 'SELECT')
    ORDER BY a.attrelid, a.attnum
"""
_KEYS = "SELECT conrelid, conkey, confrelid, confkey FROM pg_constraint WHERE contype IN ('p', 'f') ORDER BY conname"
_DIALECT = Dialect(
    "postgres",
    "postgres",
    types={"text": "TEXT", "boolean": "BOOLEAN", "int": "INT", "integer": "BIGINT", "decimal": "NUMERIC"}
    | {"double": "DOUBLE PRECISION", "date": "DATE", "timestamp": "TIMESTAMP"},
    collation='"C"',
    escaped="E'{}'",
)
_SEARCH_PATH = re.compile(r"(?:-c ?|--)search_path=(\S+)")
_TYPES = {
    "bool": ("BOOLEAN", ""),
    "int2": ("SMALLINT", ""),
    "int4": ("INTEGER", ""),
    "int8": ("BIGINT", ""),
    "float4": ("DOUBLE", "finite double"),  # a sum of these would keep only six digits
    "float8": ("DOUBLE", "finite"),
    "numeric": ("DECIMAL(38,6)", "finite"),
    "money": ("DECIMAL(38,6)", "decimal"),
    "date": ("DATE", ""),
    "time": ("TIME", ""),
    "timestamp": ("TIMESTAMP", ""),
    "timestamptz": ("TIMESTAMP", ""),
    "text": ("VARCHAR", ""),
    "varchar": ("VARCHAR", ""),
}


class PostgresEngine(RemoteEngine):
    """Each query has a connection of its own, so threads, forks and a restarted server need no care."""

    dialect = _DIALECT

    def __init__(self, url: object) -> None:
        if not isinstance(url, str):
            raise DataError("Give a database as a URL, such as postgresql://user@host/name.")
        # libpq quotes the URL in its errors, so it never sees one with the password in it.
        self._url, self._secrets = split_secrets("postgresql://" + url.partition("://")[2])  # less any driver's name
        self._url, self._search_path = _split_search_path(self._url)
        with self._transaction(limits.seconds()) as connection:
            tables = _read_catalogue(connection, self._url)
        super().__init__(tables, self._url)

    def _examine(self, table: RemoteTable) -> None:
        """Guarding every date against 'infinity' would cost each query its indexes, so only those with one are."""
        dates = {name: column for name, column in table.columns.items() if column.type in ("DATE", "TIMESTAMP")}
        if not dates:
            return
        stored = ".".join(map(identifier, table.stored_name))
        tests = [f"{identifier(column.stored_name)} IN ('infinity', '-infinity')" for column in dates.values()]
        found = f"SELECT {', '.join(f'bool_or({test})' for test in tests)} FROM {stored} WHERE {' OR '.join(tests)}"
        for (name, column), is_endless in zip(dates.items(), self._fetch(found, limits.seconds())[0], strict=True):
            if is_endless:
                table.columns[name] = column._replace(convert="bounded")
                table.column_notes[name] = (Note("reading", f"In {name}, infinity was read as missing."),)

    def _fetch(self, sql: str, seconds: float) -> list[tuple[Any, ...]]:
        with self._transaction(seconds) as connection:
            return connection.execute(sql.encode()).fetchall()

    def _fetching_code(self) -> tuple[list[str], list[str]]:
        return ["import psycopg"], [
            f"with psycopg.connect({self._url!r}) as con:  # a password comes from PGPASSWORD or ~/.pgpass",
            "    con.read_only = True",
            "    rows = con.execute(QUERY).fetchall()",
        ]

    @contextmanager
    def _transaction(self, seconds: float) -> Iterator[psycopg.Connection]:
        try:
            with self._connect() as connection:
                connection.read_only = True
                connection.execute("SELECT set_config('statement_timeout', %s, true)", [f"{seconds * 1000:.0f}"])
                if self._search_path:
                    connection.execute("SELECT set_config('search_path', %s, true)", [self._search_path])
                yield connection
        except psycopg.errors.QueryCanceled:
            raise failures.out_of_time(seconds) from None
        except psycopg.Error as error:
            raise self._explain(error) from None

    def _connect(self) -> psycopg.Connection:
        try:
            given = psycopg.conninfo.conninfo_to_dict(self._url)
            defaults = {"connect_timeout": _CONNECT_SECONDS, "application_name": "askplot", "client_encoding": "UTF8"}
            settings: dict[str, Any] = defaults | given | self._secrets
            return psycopg.connect(**settings)
        except (psycopg.Error, UnicodeError) as error:
            raise DataError(f"Can't connect to {self._url}: {str(error).strip().splitlines()[0]}") from None

    def _explain(self, error: psycopg.Error) -> Exception:
        message = f"PostgreSQL: {error.diag.message_primary or error}"
        state = error.sqlstate or ""
        if state.startswith("42"):  # raised while the query is analysed, before any row is read
            return PlanError.about_schema(message)
        if isinstance(error, psycopg.OperationalError) and state[:2] in ("", "08", "57"):
            return DataError(f"The connection to {self._url} was lost. {message}")
        return PlanError(message, without_values=f"The query failed on a value ({type(error).__name__}).")


def _split_search_path(url: str) -> tuple[str, str | None]:
    """A pooler such as PgBouncer refuses the search path at start-up, so it is set in each transaction instead."""
    address, _, query = url.partition("?")
    kept, path = [], None
    for parameter in filter(None, query.split("&")):
        name, _, value = parameter.partition("=")
        if name == "options" and (found := _SEARCH_PATH.fullmatch(unquote(value))):
            path = found[1]
        else:
            kept.append(parameter)
    return address + "?" * bool(kept) + "&".join(kept), path


def _read_catalogue(connection: psycopg.Connection, url: str) -> list[RemoteTable]:
    found = connection.execute(_TABLES).fetchall()
    columns: dict[int, dict[int, Column]] = defaultdict(dict)
    for oid, number, name, type_name in connection.execute(_COLUMNS, [[row[0] for row in found]]):
        columns[oid][number] = Column(name, *_TYPES.get(type_name, ("VARCHAR", "text")))
    tables = {
        oid: RemoteTable(name, (schema, stored), url, partial(list, columns[oid].values()), comment, size)
        for name, (oid, schema, stored, comment, size) in zip(table_names(row[2] for row in found), found, strict=True)
    }
    names = {
        (oid, number): name
        for oid, table in tables.items()
        for number, name in zip(columns[oid], table.columns, strict=True)
    }
    for oid, numbers, parent, parent_numbers in connection.execute(_KEYS):
        if not all((oid, number) in names for number in numbers):
            continue
        if not parent:
            tables[oid].primary_key = tuple(names[oid, number] for number in numbers)
        elif len(numbers) == 1 and (key := names.get((parent, parent_numbers[0]))):
            tables[oid].foreign_keys += ((names[oid, numbers[0]], tables[parent].name, key),)
    return list(tables.values())
