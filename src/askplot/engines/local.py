"""Files and DataFrames, queried by DuckDB in this process."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import duckdb
from sqlglot import exp

from askplot import ingest
from askplot.core.errors import AskplotError, PlanError
from askplot.core.sql import identifier
from askplot.engines import limits
from askplot.engines.base import Engine, Loader
from askplot.engines.database import DIVISION, Cursor, Database, bind, text

if TYPE_CHECKING:
    import pandas as pd

_PLAINER_TYPES = {"hugeint": "BIGINT", "uhugeint": "BIGINT", "uuid": "VARCHAR", "enum": "VARCHAR"}


class _Prepared(NamedTuple):
    text: str
    tables: list[str]
    casts: str | None
    divides: bool


class DuckDBEngine(Engine):
    remote = False
    tables: Mapping[str, ingest.Recipe]

    def __init__(self, data: Any, options: Callable[[Path | None], ingest.ReadOptions] | None = None) -> None:
        self._data = data
        self._fingerprint = ingest.fingerprint(data)  # first, so that a change during the reading is seen
        self.tables = {recipe.name: recipe for recipe in ingest.with_stacks(ingest.read(data, options))}
        self._database = Database(self.tables)
        self._prepared = lru_cache(maxsize=64)(self._prepare)  # for the result, and again for the script
        self._columns: dict[str, dict[str, str]] = {}

    def columns(self, table: str) -> dict[str, str]:
        if table not in self._columns:
            with self._database.cursor([table]) as cursor:
                relation = cursor.sql(f"FROM {identifier(table)}")
                # An ENUM's name lists its values, and type names are shown in schema-only mode.
                types = ("VARCHAR" if kind.id == "enum" else str(kind) for kind in relation.types)
                self._columns[table] = dict(zip(relation.columns, types, strict=True))
        return dict(self._columns[table])

    def rows(self, sql: str) -> list[tuple[Any, ...]]:
        words = re.findall(r"\w+", sql.lower())  # far cheaper than parsing a profile of 500 columns
        with self._database.cursor(words) as cursor:
            return cursor.execute(sql).fetchall()

    def is_stale(self) -> bool:
        try:
            return ingest.fingerprint(self._data) != self._fingerprint
        except (AskplotError, OSError):
            return True

    def close(self) -> None:
        self._database.close()

    def script(self, sql: str) -> Loader:
        query = self._prepared(sql)
        used = [self.tables[name] for name in query.tables]
        recipes = list(dict.fromkeys(each for recipe in used for each in (*recipe.parts, recipe)))
        connect = f"duckdb.connect(config={DIVISION})  # x / 0 is NULL" if query.divides else "duckdb.connect()"
        return Loader.of(
            query.text,
            imports=["import duckdb", *(line for recipe in recipes for line in recipe.imports)],
            body=[
                f"con = {connect}",
                *(recipe.script().strip("\n") for recipe in recipes),
                f"return con.sql(QUERY).select({query.casts!r}).df()" if query.casts else "return con.sql(QUERY).df()",
            ],
        )

    def _frame(self, sql: str, limit: int) -> pd.DataFrame:
        query = self._prepared(sql)
        with self._limited(query.tables) as cursor:
            return cursor.execute(f"SELECT {query.casts or '*'} FROM (\n{query.text}\n) LIMIT {limit}").df()

    def _prepare(self, sql: str) -> _Prepared:
        select = self._checked(sql)
        names, divides = self._used(select), bool(select.find(exp.Div, exp.IntDiv, exp.Mod))
        written = text(select, copy=False)
        with self._limited(names) as cursor:
            casts = _casts(bind(cursor, written))
        return _Prepared(written, names, casts, divides)

    def _limited(self, names: list[str]) -> AbstractContextManager[Cursor]:
        return self._database.cursor(names, limits.seconds(sum(self.tables[name].size_bytes for name in names)))


def _casts(relation: duckdb.DuckDBPyRelation) -> str | None:
    """A projection for the types that pandas lacks. Without it, a sum of whole numbers would become a float."""
    casts = [
        f"{identifier(name)}::{plainer} AS {identifier(name)}"
        for name, kind in zip(relation.columns, relation.types, strict=True)
        if (plainer := _PLAINER_TYPES.get(kind.id))
    ]
    if casts and len({name.lower() for name in relation.columns}) < len(relation.columns):
        raise PlanError.about_schema("Two columns of the result have the same name. Give each its own alias.")
    return f"* REPLACE ({', '.join(casts)})" if casts else None
