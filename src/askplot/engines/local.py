"""Files and DataFrames, on a DuckDB connection that can reach nothing else."""

from __future__ import annotations

import os
import re
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from textwrap import indent
from typing import TYPE_CHECKING, Any

import duckdb
from sqlglot import exp

from askplot import reading
from askplot.core.errors import AskplotError
from askplot.core.home import home
from askplot.core.sql import identifier, string
from askplot.engines import failures, limits, progress
from askplot.engines.base import Engine, Loader, query_constant
from askplot.engines.guard import stored_tables

if TYPE_CHECKING:
    import pandas as pd

# A division by zero gives NULL, not an infinity that would top every ranking.
_DIVISION: dict[str, Any] = {"ieee_floating_point_ops": False, "error_on_division_by_zero": False}
_PLAINER_TYPES = {"HUGEINT": "BIGINT", "UHUGEINT": "BIGINT", "UUID": "VARCHAR"}
_TICK = 0.25


class DuckDBEngine(Engine):
    remote = False
    tables: Mapping[str, reading.Recipe]

    def __init__(self, data: Any, options: Callable[[Path | None], reading.ReadOptions] | None = None) -> None:
        self._data = data
        self._fingerprint = reading.fingerprint(data)  # first, so that a change during the reading is seen
        self.tables = {recipe.name: recipe for recipe in reading.read(data, options)}
        self._columns: dict[str, dict[str, str]] = {}
        # One for each process: a forked child crashes if it uses or closes its parent's.
        self._databases: dict[int, _Database] = {}

    def columns(self, table: str) -> dict[str, str]:
        if table not in self._columns:
            with self._cursor([table]) as cursor:
                relation = cursor.sql(f"FROM {identifier(table)}")
                self._columns[table] = dict(zip(relation.columns, map(str, relation.types), strict=True))
        return dict(self._columns[table])

    def rows(self, sql: str) -> list[tuple[Any, ...]]:
        with self._cursor(re.findall(r"\w+", sql.lower())) as cursor:
            return cursor.execute(sql).fetchall()

    def is_stale(self) -> bool:
        try:
            return reading.fingerprint(self._data) != self._fingerprint
        except (AskplotError, OSError):
            return True

    def close(self) -> None:
        self._databases.pop(os.getpid(), None)  # a query under way keeps the database until it ends

    def _frame(self, select: exp.Query, limit: int) -> pd.DataFrame:
        recipes = self._recipes(select)
        seconds = limits.seconds(sum(recipe.size_bytes for recipe in recipes))
        with self._cursor([recipe.name for recipe in recipes], seconds) as cursor:
            relation = cursor.sql(_text(select))
            if casts := _casts(relation):
                relation = relation.select(casts)
            return relation.limit(limit).df()

    def _loader(self, select: exp.Query) -> Loader:
        recipes, sql = self._recipes(select), _text(select)
        with self._cursor([recipe.name for recipe in recipes]) as cursor:
            casts = _casts(cursor.sql(sql))
        divides = select.find(exp.Div, exp.IntDiv, exp.Mod)
        body = [
            f"con = duckdb.connect(config={_DIVISION})  # x / 0 is NULL" if divides else "con = duckdb.connect()",
            *(recipe.script().strip("\n") for recipe in recipes),
            f"return con.sql(QUERY).select({casts!r}).df()" if casts else "return con.sql(QUERY).df()",
        ]
        imports = ["import duckdb", "import pandas as pd", *(line for recipe in recipes for line in recipe.imports)]
        function = "def load() -> pd.DataFrame:\n" + indent("\n".join(body), "    ")
        return Loader(tuple(dict.fromkeys(imports)), f"{query_constant(sql)}\n\n\n{function}\n")

    def _recipes(self, select: exp.Query) -> list[reading.Recipe]:
        used = {table.name.lower() for table in stored_tables(select)}
        return [recipe for name, recipe in self.tables.items() if name.lower() in used]

    @contextmanager
    def _cursor(self, names: Iterable[str], seconds: float | None = None) -> Iterator[duckdb.DuckDBPyConnection]:
        """A cursor of the caller's own, on which those of `names` that are tables can be queried."""
        pid = os.getpid()
        database = self._databases.get(pid) or self._databases.setdefault(pid, _Database(self.tables.values()))
        try:
            with database.cursor() as cursor:
                database.attach([self.tables[name] for name in names if name in self.tables], cursor)
                with _watched(cursor, seconds):
                    yield cursor
        except duckdb.Error as error:
            raise failures.explain(error) from None


class _Database:
    """Locked from the start, to the recipes' files. A table is attached when it is first used."""

    def __init__(self, recipes: Iterable[reading.Recipe]) -> None:
        self._attached: set[str] = set()
        self._attaching = threading.Lock()
        self._connection = duckdb.connect(
            config={
                **_DIVISION,
                "memory_limit": f"{limits.megabytes()}MiB",
                "temp_directory": str(home() / f"spill-{os.urandom(8).hex()}"),
                "max_temp_directory_size": limits.MAX_SPILL,
                "autoinstall_known_extensions": False,
                "autoload_known_extensions": False,
                "python_enable_replacements": False,
            }
        )
        files = ", ".join(string(str(file)) for recipe in recipes for file in recipe.files)
        self._connection.execute(
            f"SET allowed_paths = [{files}];"
            "SET allowed_configs = ['enable_progress_bar', 'enable_progress_bar_print'];"
            "SET enable_external_access = false;"
            "SET lock_configuration = true"
        )

    def cursor(self) -> duckdb.DuckDBPyConnection:
        return self._connection.cursor()

    def attach(self, recipes: list[reading.Recipe], cursor: duckdb.DuckDBPyConnection) -> None:
        if all(recipe.name in self._attached for recipe in recipes):
            return
        with self._attaching, _watched(cursor, None):
            for recipe in recipes:
                if recipe.name not in self._attached:
                    recipe.attach(cursor)
                    self._attached.add(recipe.name)


@contextmanager
def _watched(cursor: duckdb.DuckDBPyConnection, seconds: float | None) -> Iterator[None]:
    """Report the cursor's progress to the listener, if any, and interrupt it after `seconds`."""
    report = progress.listener.get()
    if report is None and seconds is None:
        yield
        return
    if report:
        cursor.execute("SET enable_progress_bar_print = false; SET enable_progress_bar = true")
    deadline = time.monotonic() + (seconds or float("inf"))
    finished = threading.Event()

    def watch() -> None:
        reported = False
        while not finished.wait(_TICK):
            if time.monotonic() > deadline:
                cursor.interrupt()
            elif report and (percent := cursor.query_progress()) >= 0:
                reported = True
                report(percent / 100)
        if report and reported:
            report(None)

    watcher = threading.Thread(target=watch, daemon=True)
    watcher.start()
    try:
        yield
    except duckdb.Error:
        if seconds and time.monotonic() > deadline:
            raise failures.out_of_time(seconds) from None
        raise
    finally:
        finished.set()
        watcher.join()


def _text(select: exp.Query) -> str:
    return select.sql(dialect="duckdb", pretty=True, comments=False)


def _casts(relation: duckdb.DuckDBPyRelation) -> str | None:
    """A projection for the types that pandas lacks. Without it, a sum of whole numbers would become a float."""
    casts = [
        f"{identifier(name)}::{plainer} AS {identifier(name)}"
        for name, kind in zip(relation.columns, relation.types, strict=True)
        if (plainer := _PLAINER_TYPES.get(str(kind)))
    ]
    return f"* REPLACE ({', '.join(casts)})" if casts else None
