"""SQLite and DuckDB files, which are opened read-only. Their views are left out: a view is someone else's query."""

from __future__ import annotations

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import duckdb

from askplot.core.errors import DataError
from askplot.core.sql import identifier
from askplot.ingest import limits
from askplot.ingest.formats.typed import load_frame, load_view
from askplot.ingest.names import tidy
from askplot.ingest.options import ReadOptions
from askplot.ingest.quoting import file_argument, literal, python
from askplot.ingest.recipe import ForeignKey, Table
from askplot.ingest.view import Loaded

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection as Connection


def _address(path: Path) -> str:
    """Even a reader creates files beside a database in WAL mode, unless told that nobody is writing."""
    busy = any(path.with_name(path.name + suffix).exists() for suffix in ("-wal", "-journal"))
    return f"{path.as_uri()}?mode=ro{'' if busy else '&immutable=1'}"


@contextmanager
def _sqlite(path: Path) -> Iterator[sqlite3.Connection]:
    try:
        with closing(sqlite3.connect(_address(path), uri=True)) as database:
            yield database
    except sqlite3.Error as error:
        raise DataError(f"it is damaged or locked ({error})") from None


def sqlite_tables(path: Path, options: ReadOptions) -> list[Table]:
    with _sqlite(path) as database:
        listed = database.execute("SELECT name FROM sqlite_master WHERE type = 'table' AND rootpage > 0").fetchall()
        keys = {
            name.lower(): tuple(
                tidy(key)
                for (key,) in database.execute("SELECT name FROM pragma_table_info(?) WHERE pk ORDER BY pk", [name])
            )
            for (name,) in listed
        }
        return [
            Table(
                partial(_load_sqlite, path, name, options),
                name,
                is_named=True,
                primary_key=keys[name.lower()],
                foreign_keys=_references(database, name, keys),
            )
            for (name,) in listed
            if not name.startswith("sqlite_")
        ]


def _references(database: sqlite3.Connection, table: str, keys: dict[str, tuple[str, ...]]) -> tuple[ForeignKey, ...]:
    """Those of one column."""
    found = database.execute(
        'SELECT "from", "table", "to" FROM pragma_foreign_key_list(?) GROUP BY id HAVING count(*) = 1', [table]
    )
    return tuple(
        (tidy(column), parent, tidy(key or keys[parent.lower()][0]))
        for column, parent, key in found
        if parent.lower() in keys and (key or keys[parent.lower()])
    )


def _load_sqlite(path: Path, table: str, options: ReadOptions, con: Connection, name: str) -> Loaded:
    import pandas as pd

    select = f"SELECT * FROM {identifier(table)}"
    with _sqlite(path) as database:
        width = len(database.execute(f"{select} LIMIT 0").description)
        (rows,) = database.execute(f"SELECT count(*) FROM {identifier(table)}").fetchone()
        if rows * width > limits.MAX_CELLS:
            raise DataError(f"{table} has {rows * width:,} cells, and the limit is {limits.MAX_CELLS:,}")
        cursor = database.execute(select)
        cells = pd.DataFrame(cursor.fetchall(), columns=[column[0] for column in cursor.description], dtype=object)
    frame = pd.DataFrame({column: pd.array(cells[column].tolist()) for column in cells})  # whole numbers stay exact
    lines = (
        f"database = sqlite3.connect({python(path.as_uri() + '?mode=ro')}, uri=True)\n"
        f"cursor = database.execute({python(select)})\n"
        "cells = pd.DataFrame(cursor.fetchall(), columns=[column[0] for column in cursor.description], dtype=object)\n"
        "database.close()\n"
        "frame = pd.DataFrame({column: pd.array(cells[column].tolist()) for column in cells})"
    )
    return load_frame(con, name, frame, options, lines, ("import sqlite3", "import pandas as pd"))


def duckdb_tables(path: Path, options: ReadOptions) -> list[Table]:
    with duckdb.connect() as con:
        con.execute(f"ATTACH {literal(str(path))} AS source (READ_ONLY, TYPE duckdb)")
        listed = con.execute(
            "SELECT schema_name, table_name FROM duckdb_tables() WHERE database_name = 'source'"
        ).fetchall()
        constraints = con.execute(
            "SELECT schema_name, table_name, constraint_type, constraint_column_names, "
            "referenced_table, referenced_column_names "
            "FROM duckdb_constraints() WHERE database_name = 'source'"
        ).fetchall()
    found = []
    for schema, table in listed:
        own = [constraint[2:] for constraint in constraints if constraint[:2] == (schema, table)]
        relation = f"read_duckdb({file_argument(path)}, schema_name = {literal(schema)}, table_name = {literal(table)})"
        found.append(
            Table(
                partial(load_view, relation, options),
                table,
                is_named=True,
                files=(path, path.with_name(path.name + ".wal")),
                primary_key=next(
                    (tuple(map(tidy, columns)) for kind, columns, _, _ in own if kind == "PRIMARY KEY"), ()
                ),
                foreign_keys=tuple(
                    (tidy(columns[0]), parent, tidy(keys[0]))
                    for kind, columns, parent, keys in own
                    if kind == "FOREIGN KEY" and len(columns) == 1
                ),
            )
        )
    return found
