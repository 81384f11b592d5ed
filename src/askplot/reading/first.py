"""Reads clean CSV, Parquet and DataFrames."""

import re
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from askplot.core.errors import DataError
from askplot.core.notes import Note
from askplot.core.sql import identifier, string
from askplot.reading.options import ReadOptions


@dataclass(frozen=True)
class Recipe:
    name: str
    origin: str
    title: str = ""
    files: tuple[Path, ...] = ()
    size_bytes: int = 0
    notes: tuple[Note, ...] = ()
    column_notes: dict[str, tuple[Note, ...]] = field(default_factory=dict)
    units: dict[str, str] = field(default_factory=dict)
    primary_key: tuple[str, ...] = ()
    foreign_keys: tuple[tuple[str, str, str], ...] = ()  # (column, parent table, its key)
    imports: tuple[str, ...] = ()
    frame: Any = None

    def attach(self, con: Any) -> None:
        if self.frame is not None:
            con.register("_frame", self.frame)
            con.execute(f"CREATE TABLE {identifier(self.name)} AS FROM _frame")
            con.unregister("_frame")
        else:
            con.execute(self._sql("TABLE" if self.size_bytes < 50_000_000 else "VIEW"))

    def script(self) -> str:
        if self.frame is not None:
            return f"con.register({self.name!r}, {self.name})"
        return f"con.execute({self._sql('VIEW')!r})"

    def _sql(self, kind: str) -> str:
        path = string(str(self.files[0]))
        scan = f"read_parquet({path})" if self.files[0].suffix == ".parquet" else f"read_csv({path})"
        return f"CREATE {kind} {identifier(self.name)} AS FROM {scan}"


def _named(data: Any) -> list[tuple[str, Any]]:
    if isinstance(data, dict):
        return [(name, source) for name, item in data.items() for _, source in _named(item)]
    if isinstance(data, list | tuple):
        return [pair for item in data for pair in _named(item)]
    if not isinstance(data, str | Path):
        return [("data", data)]
    path = Path(data).resolve()
    if not path.exists():
        raise DataError(f"{data} does not exist.")
    paths = [p for p in sorted(path.iterdir()) if p.suffix in (".csv", ".parquet")] if path.is_dir() else [path]
    return [(re.sub(r"\W+", "_", p.stem).lower(), p) for p in paths]


def read(data: Any, options: Callable[[Path | None], ReadOptions] | None = None) -> list[Recipe]:
    return [
        Recipe(name, str(source), files=(source,), size_bytes=source.stat().st_size)
        if isinstance(source, Path)
        else Recipe(name, "DataFrame", frame=source)
        for name, source in _named(data)
    ]


def fingerprint(data: Any) -> Hashable:
    return tuple((p, p.stat().st_mtime_ns, p.stat().st_size) for _, p in _named(data) if isinstance(p, Path))
