"""The user's data, opened on first use and again whenever it changes."""

import os
import threading
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from askplot.catalog import Catalog, open_catalog
from askplot.core.samples import SAMPLES
from askplot.engines import without_secrets
from askplot.memory import Origin


class Source:
    def __init__(
        self, data: Any = None, dictionary: str | os.PathLike[str] | None = None, date_order: Any = None
    ) -> None:
        self._data = SAMPLES if data is None else _anchored(data)
        self._dictionary = None if dictionary is None else Path(dictionary).expanduser().absolute()
        self._date_order = date_order
        self._catalog: Catalog | None = None
        self._lock = threading.Lock()

    def catalog(self) -> Catalog:
        with self._lock:
            if self._catalog is None or self._catalog.is_stale():
                self._catalog = open_catalog(self._data, dictionary=self._dictionary, date_order=self._date_order)
            return self._catalog

    def paths(self) -> tuple[Path, ...]:
        return tuple(item for item in _named(self._data).values() if isinstance(item, Path))

    def origin(self) -> Origin:
        return Origin(_locations(self._data), str(self._dictionary) if self._dictionary else None, self._date_order)


def is_url(data: Any) -> bool:
    return isinstance(data, str) and "://" in data


def _anchored(data: Any) -> Any:
    """With absolute paths, so that a later change of working folder can't swap the data."""
    if isinstance(data, Mapping):
        return {name: _anchored(item) for name, item in data.items()}
    if isinstance(data, list | tuple):
        return [_anchored(item) for item in data]
    if isinstance(data, str | os.PathLike) and data not in ("", "-") and not is_url(data):
        return Path(os.path.expanduser(data)).absolute()  # noqa: PTH111 (Path.expanduser raises on an unknown user)
    return data


def _named(data: Any) -> dict[Any, Any]:
    return data if isinstance(data, dict) else dict(enumerate(data if isinstance(data, list) else [data]))


def _locations(data: Any) -> Any:
    """Where to find the data again, or None if some of it was only in memory. The sample is the empty list."""
    if data is SAMPLES:
        return []
    named = _named(data)
    if not all(isinstance(item, Path) or is_url(item) for item in named.values()):
        return None
    located = {name: without_secrets(str(item)) for name, item in named.items()}
    return located if isinstance(data, dict) else list(located.values())
