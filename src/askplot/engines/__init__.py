"""Runs queries where the data lives: DuckDB for files and DataFrames, or a PostgreSQL server, or Spark."""

from askplot.engines.base import Engine, Loader, TableSource, TooManyRowsError
from askplot.engines.guard import parse_select
from askplot.engines.limits import MAX_ROWS
from askplot.engines.opening import open_engine
from askplot.engines.progress import watch_progress

__all__ = [
    "MAX_ROWS",
    "Engine",
    "Loader",
    "TableSource",
    "TooManyRowsError",
    "open_engine",
    "parse_select",
    "watch_progress",
]
