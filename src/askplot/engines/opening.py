"""Chooses the engine for a source."""

import re
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from askplot.core.errors import DataError
from askplot.engines.base import Engine
from askplot.engines.local import DuckDBEngine
from askplot.engines.urls import KEYWORD_PASSWORD, is_url
from askplot.reading import ReadOptions

_POSTGRES = re.compile(r"postgres(ql)?(\+\w+)?://", re.IGNORECASE)  # with SQLAlchemy's driver names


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
    return is_url(source) or type(source).__module__.startswith("pyspark.")


def _open_remote(source: Any) -> Engine:
    if isinstance(source, str) and (scheme := _POSTGRES.match(source)):
        _require("psycopg", "PostgreSQL", "postgres")
        from askplot.engines.remote.postgres import PostgresEngine

        return PostgresEngine("postgresql://" + source[scheme.end() :])
    if isinstance(source, str) and not source.startswith("sc://"):
        raise DataError(
            f"askplot can't open {source.partition('://')[0]}:// addresses. "
            "It reads local files, PostgreSQL (postgresql://) and Spark Connect (sc://)."
        )
    _require("pyspark", "Spark", "spark")
    from askplot.engines.remote.spark import SparkEngine

    return SparkEngine(source)


def _require(module: str, product: str, extra: str) -> None:
    if find_spec(module) is None:
        raise DataError(f"{product} needs askplot's `{extra}` extra. In askplot's folder: pip install '.[{extra}]'")


def _flatten(data: Any) -> list[Any]:
    if isinstance(data, dict):
        data = list(data.values())
    return [source for item in data for source in _flatten(item)] if isinstance(data, list | tuple) else [data]
