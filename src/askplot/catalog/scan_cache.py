"""Keeps what a scan of a large file found, so that the next process needn't scan it again."""

from __future__ import annotations

import hashlib
import json
import shutil
from contextlib import suppress
from datetime import date, datetime, time
from decimal import Decimal
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import TYPE_CHECKING, Any

from askplot.core.home import home
from askplot.ingest import fingerprint

if TYPE_CHECKING:
    from askplot.catalog.statistics import Ask
    from askplot.engines import Engine

VERSION = 1
LARGE_BYTES = 100_000_000  # a smaller file is scanned about as fast as a cache is read
KEPT_TABLES = 20

_MOMENTS: dict[str, Any] = {"datetime": datetime, "date": date, "time": time}


def asker(engine: Engine, table: str) -> Ask:
    """`engine.rows`, with its answers about a large file kept on disk until the file, or how it is read, changes."""
    source = engine.tables[table]
    recipe = getattr(source, "script", None)
    if engine.remote or source.size_bytes < LARGE_BYTES or not recipe or not Path(source.origin).exists():
        return engine.rows
    engine.columns(table)  # reads the table in the engine; asking for its script first would read it twice
    folder = home() / "profiles" / _digest(source.origin, table)
    state = _digest(VERSION, recipe(), fingerprint(source.origin))

    def ask(sql: str) -> list[tuple[Any, ...]]:
        path = folder / f"{state}-{_digest(sql)}.json"
        with suppress(OSError, ValueError, KeyError, TypeError):
            return [tuple(row) for row in json.loads(path.read_bytes(), object_hook=_decode)]
        rows = engine.rows(sql)
        if not engine.is_stale():
            with suppress(OSError, TypeError):  # an answer doesn't depend on the cache
                _write(path, json.dumps(rows, default=_encode))
                _clear_up(folder, state)
        return rows

    return ask


def _digest(*parts: Any) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:20]


def _encode(value: Any) -> Any:
    kind = next((name for name, kind in _MOMENTS.items() if isinstance(value, kind)), None)
    return (
        {"type": kind, "value": value.isoformat()}
        if kind
        else float(value)
        if isinstance(value, Decimal)
        else str(value)
    )


def _decode(tagged: dict[str, str]) -> Any:
    return _MOMENTS[tagged["type"]].fromisoformat(tagged["value"])


def _write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with NamedTemporaryFile("w", dir=path.parent, delete=False) as file:  # readable by its owner only
        file.write(text)
    Path(file.name).replace(path)


def _clear_up(folder: Path, state: str) -> None:
    for path in folder.glob("*.json"):
        if not path.name.startswith(state):
            path.unlink(missing_ok=True)
    for old in sorted(folder.parent.iterdir(), key=lambda each: each.stat().st_mtime)[:-KEPT_TABLES]:
        shutil.rmtree(old, ignore_errors=True)
