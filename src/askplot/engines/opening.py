"""Chooses the engine for a source."""

from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path
from pkgutil import resolve_name
from typing import Any, NamedTuple

from askplot.core.errors import DataError, how_to_install
from askplot.engines.base import Engine
from askplot.engines.local import DuckDBEngine
from askplot.engines.urls import KEYWORD_PASSWORD, is_url
from askplot.ingest import ReadOptions


class Database(NamedTuple):
    product: str
    schemes: tuple[str, ...]  # of its URLs; the first is the usual one
    driver: str  # the module that it needs. An object from that module is taken for a session
    extra: str
    engine: str  # its class, which is imported only when it is used


DATABASES = [
    Database(
        "PostgreSQL",
        ("postgresql", "postgres"),
        "psycopg",
        "postgres",
        "askplot.engines.remote.postgres:PostgresEngine",
    ),
    Database("Spark", ("sc",), "pyspark", "spark", "askplot.engines.remote.spark:SparkEngine"),
]


def open_engine(data: Any, options: Callable[[Path | None], ReadOptions] | None = None) -> Engine:
    """An engine over files and DataFrames, or over one PostgreSQL database, or over one Spark session."""
    sources = _flatten(data)
    paths = [str(source) for source in sources if isinstance(source, str | Path) and not is_url(source)]
    if any(KEYWORD_PASSWORD.search(path) for path in paths):  # "no such file" would quote it
        raise DataError("Give a database as a URL, such as postgresql://user@host/name.")
    if not any(is_remote(source) for source in sources):
        return DuckDBEngine(data, options)
    if len(sources) > 1:
        raise DataError("A database or a Spark session must be the only source. It can't be joined with others.")
    return _open_remote(sources[0].strip() if isinstance(sources[0], str) else sources[0])


def is_remote(source: object) -> bool:
    return is_url(source) or any(_is_session(source, database) for database in DATABASES)


def _is_session(source: object, database: Database) -> bool:
    return type(source).__module__.startswith(f"{database.driver}.")


def _open_remote(source: Any) -> Engine:
    written = source.partition("://")[0] if isinstance(source, str) else ""
    scheme = written.lower().partition("+")[0]  # SQLAlchemy adds a driver's name
    database = next((each for each in DATABASES if scheme in each.schemes or _is_session(source, each)), None)
    if database is None:
        known = " and ".join(f"{each.product} ({each.schemes[0]}://)" for each in DATABASES)
        raise DataError(f"askplot can't open {written}:// addresses. It reads local files, {known}.")
    if find_spec(database.driver) is None:
        raise DataError(
            f"{database.product} needs askplot's `{database.extra}` extra. {how_to_install(database.extra)}"
        )
    engine: Engine = resolve_name(database.engine)(source)
    return engine


def _flatten(data: Any) -> list[Any]:
    if isinstance(data, dict):
        data = list(data.values())
    return [source for item in data for source in _flatten(item)] if isinstance(data, list | tuple) else [data]
