"""A Spark session, classic or Spark Connect: the tables and views of its current database."""

import os
import re
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from askplot.core.errors import DataError, PlanError
from askplot.engines import failures
from askplot.engines.remote.engine import RemoteEngine, table_names
from askplot.engines.remote.spelling import Dialect
from askplot.engines.remote.tables import Column, RemoteTable
from askplot.engines.urls import split_secrets

_DIALECT = Dialect(
    "spark",
    "spark",
    types={"text": "STRING", "boolean": "BOOLEAN", "int": "INT", "integer": "BIGINT", "decimal": "DOUBLE"}
    | {"double": "DOUBLE", "date": "DATE", "timestamp": "TIMESTAMP_NTZ"},
    orders_every_window=True,
    expands="${",  # as a setting or an environment variable
)
_TYPES = {
    "boolean": ("BOOLEAN", ""),
    "tinyint": ("TINYINT", ""),
    "smallint": ("SMALLINT", ""),
    "int": ("INTEGER", ""),
    "bigint": ("BIGINT", ""),
    "float": ("DOUBLE", "finite double"),
    "double": ("DOUBLE", "finite"),
    "decimal": ("DECIMAL(38,6)", ""),
    "date": ("DATE", ""),
    "timestamp": ("TIMESTAMP", ""),
    "timestamp_ntz": ("TIMESTAMP", ""),
    "string": ("VARCHAR", ""),
}


class SparkEngine(RemoteEngine):
    dialect = _DIALECT
    _url: str | None
    _secrets: dict[str, str]

    def __init__(self, source: Any) -> None:
        self._url, self._secrets = split_secrets(source) if isinstance(source, str) else (None, {})
        if not self._url and type(source).__name__ != "SparkSession":
            raise DataError('Pass the Spark session. Name a DataFrame in it first: df.createOrReplaceTempView("sales")')
        origin = self._url or "The Spark session"
        try:
            self._spark = _connect(source) if self._url else source
            found = self._spark.sql("SHOW TABLES").collect()
        except Exception as error:  # Py4J, gRPC and PySpark have no base class in common
            raise DataError(f"{origin} can't be reached: {self._summary(error)}") from None
        # A temporary view hides a table of the same name.
        stored = {row.tableName: row.namespace for row in sorted(found, key=lambda row: row.isTemporary)}
        paths = [(database, name) if database else (name,) for name, database in sorted(stored.items())]
        tables = [
            RemoteTable(name, path, self._url or "Spark", partial(self._describe, path))
            for name, path in zip(table_names(path[-1] for path in paths), paths, strict=True)
        ]
        super().__init__(tables, origin)

    def _describe(self, path: tuple[str, ...]) -> list[Column]:
        try:
            types = self._spark.table(".".join("`" + part.replace("`", "``") + "`" for part in path)).dtypes
        except Exception as error:
            raise DataError(f"Spark can't read the table {path[-1]}: {self._summary(error)}") from None
        return [Column(name, *_TYPES.get(kind.partition("(")[0], ("VARCHAR", "text"))) for name, kind in types]

    def _fetch(self, sql: str, seconds: float) -> list[tuple[Any, ...]]:
        late = threading.Event()
        try:
            with self._interrupted_after(seconds, late):
                rows = self._spark.sql(sql).collect()
        except Exception as error:
            if not late.is_set():
                raise self._explain(error) from None
        if late.is_set():
            raise failures.out_of_time(seconds)
        return [tuple(row) for row in rows]

    def _fetching_code(self) -> tuple[list[str], list[str]]:
        builder = f"SparkSession.builder.remote({self._url!r})" if self._url else "SparkSession.builder"
        hint = "  # a token comes from SPARK_CONNECT_AUTHENTICATE_TOKEN" if self._secrets else ""
        return ["from pyspark.sql import SparkSession"], [
            f"spark = {builder}.getOrCreate(){hint}",
            "rows = [tuple(row) for row in spark.sql(QUERY).collect()]",
        ]

    @contextmanager
    def _interrupted_after(self, seconds: float, late: threading.Event) -> Iterator[None]:
        """A tag belongs to the thread that adds it, so the session's other jobs run on."""
        tag, finished = f"askplot-{os.urandom(8).hex()}", threading.Event()

        def watch() -> None:
            wait = seconds
            while not finished.wait(wait):  # again and again, since a query still being planned has no job to stop
                late.set()
                self._spark.interruptTag(tag)
                wait = 1

        self._spark.addTag(tag)
        threading.Thread(target=watch, daemon=True).start()
        try:
            yield
        finally:
            finished.set()
            self._spark.removeTag(tag)

    def _explain(self, error: Exception) -> PlanError:
        message = f"Spark: {self._summary(error)}"
        condition = re.match(r"Spark: \[([A-Z_.]+)\]", message)  # the error's class, which quotes nothing
        return PlanError(message, without_values=f"The query failed in Spark ({condition[1]})." if condition else None)

    def _summary(self, error: Exception) -> str:
        message = str(error).strip()
        for secret in filter(None, self._secrets.values()):
            message = message.replace(secret, "...")
        return message.partition("\n")[0][:500] or type(error).__name__


def _connect(url: str) -> Any:
    """By itself, the client tries an unreachable server for ten minutes."""
    from pyspark.sql.connect.client.retries import DefaultPolicy
    from pyspark.sql.connect.session import SparkSession

    session = SparkSession(url)
    session.client.set_retry_policies([DefaultPolicy(max_retries=3)])
    return session
