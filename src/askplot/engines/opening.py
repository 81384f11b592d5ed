"""Chooses the engine for a source."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from askplot.engines.base import Engine
from askplot.engines.local import DuckDBEngine
from askplot.reading import ReadOptions


def open_engine(data: Any, options: Callable[[Path | None], ReadOptions] | None = None) -> Engine:
    return DuckDBEngine(data, options)
