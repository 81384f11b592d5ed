"""Runs queries where the data lives: DuckDB for files and DataFrames, or a PostgreSQL server, or Spark."""

from askplot.engines.base import Engine, Loader, TableSource, TooManyRowsError
from askplot.engines.guard import parse_select
from askplot.engines.limits import MAX_ROWS
from askplot.engines.opening import is_remote, open_engine
from askplot.engines.progress import watch_progress
from askplot.engines.urls import without_secrets

__all__ = [
    "MAX_ROWS",
    "Engine",
    "Loader",
    "TableSource",
    "TooManyRowsError",
    "is_remote",
    "open_engine",
    "parse_select",
    "watch_progress",
    "without_secrets",
]
