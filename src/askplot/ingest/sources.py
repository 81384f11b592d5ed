"""From whatever the user names to recipes with unique names."""

import os
import sys
from collections.abc import Callable, Hashable, Iterator, Mapping
from dataclasses import replace
from functools import cache as once
from pathlib import Path
from stat import S_ISDIR
from typing import Any

from askplot.core.errors import DataError
from askplot.core.notes import Note
from askplot.ingest import cache, files, limits
from askplot.ingest.formats.typed import frame_table
from askplot.ingest.names import table_name, unique
from askplot.ingest.options import ReadOptions
from askplot.ingest.recipe import Recipe, Table, blamed

Options = Callable[[Path | None], ReadOptions]


def read(data: Any, options: Options | None = None) -> list[Recipe]:
    """`data` is a path, a folder, "-", a DataFrame, or a list or dict of them. `options` is asked for each file."""
    taken: set[str] = set()
    recipes = []
    for name, source in _sources(data):
        recipes += _recipes(name, source, options or (lambda _: ReadOptions()), taken)
        if len(recipes) > limits.MAX_TABLES:
            raise DataError(f"There are more than {limits.MAX_TABLES:,} tables, which is the limit.")
    if not recipes:
        raise DataError("There is no table to read.")
    return recipes


def fingerprint(data: Any) -> Hashable:
    """Changes when a file or a folder's listing does. It opens no file."""
    paths = [Path(source).expanduser() for _, source in _sources(data) if _is_path(source) and source != "-"]
    return tuple(_state(path) for path in paths)


def _state(path: Path) -> Hashable:
    try:
        stat = path.stat()
        if S_ISDIR(stat.st_mode):
            return tuple(map(_state, files.parts_of(path) or files.listing(path)))
    except OSError:
        return None
    is_database = path.suffix in (".db", ".sqlite", ".sqlite3", ".duckdb")
    logs = tuple(_state(path.with_name(path.name + log)) for log in ("-wal", ".wal") if is_database)
    return str(path), cache.stamp(stat), logs


def _is_path(source: Any) -> bool:
    return isinstance(source, str | os.PathLike)


def _sources(data: Any, name: str | None = None) -> Iterator[tuple[str | None, Any]]:
    if isinstance(data, Mapping):
        for key, source in data.items():
            yield from _sources(source, str(key))
    elif isinstance(data, list | tuple):
        for source in data:
            yield from _sources(source, name)
    else:
        yield name, data


def _recipes(name: str | None, source: Any, options: Options, taken: set[str]) -> list[Recipe]:
    if not _is_path(source):
        frame = _frame(source)
        size = int(frame.memory_usage(index=False).sum())
        return _named([frame_table(frame, options(None))], name or "data", "a DataFrame", size, taken)
    if source == "-":
        return _from_file(_standard_input(sys.stdin), name or "data", "standard input", options(None), taken)
    path = _existing(source)
    if path.is_dir() and not files.parts_of(path):
        return _from_folder(path, options, taken)
    if path.is_fifo():  # it can be read only once
        with blamed(str(source)), path.open("rb") as stream:
            spooled = cache.spool(stream)
        return _from_file(spooled, name or "data", str(source), options(None), taken)
    path = path.resolve()
    return _from_file(path, name or files.stem(Path(source)), str(path), options(path), taken)


def _existing(source: Any) -> Path:
    path = Path(source).expanduser()
    if "://" in str(source):
        raise DataError("askplot doesn't download files. Save the table, and name its path.")
    with blamed(str(source)[:300]):
        if not str(source) or "\0" in str(source) or not path.exists():
            raise DataError("there is no such file or folder")
        if not (path.is_file() or path.is_dir() or path.is_fifo()):
            raise DataError("it is a device, not a file")
    return path


def _frame(source: Any) -> Any:
    import pandas as pd

    frame = source.to_frame() if isinstance(source, pd.Series) else source
    if hasattr(type(source), "to_pandas"):  # Arrow and Polars
        frame = source.to_pandas()
    if not isinstance(frame, pd.DataFrame):
        raise DataError(f"Data is a path, a DataFrame, or a list or dict of them, and not {type(source).__name__}.")
    return frame


@once
def _standard_input(stream: Any) -> Path:
    if stream.isatty():
        raise DataError("Can't read standard input: nothing is piped to it.")
    with blamed("standard input"):
        return cache.spool(stream.buffer)


def _from_file(path: Path, name: str, origin: str, options: ReadOptions, taken: set[str]) -> list[Recipe]:
    with blamed(origin):
        tables = files.tables_in(path, options)
        if not tables:
            raise DataError("it holds no table")
        size = sum(part.stat().st_size for part in (files.parts_of(path) if path.is_dir() else [path]))
    return _named(tables, name, origin, size, taken)


def _from_folder(folder: Path, options: Options, taken: set[str]) -> list[Recipe]:
    with blamed(str(folder)):
        paths = files.listing(folder.resolve())
        if len(paths) > limits.MAX_TABLES:
            raise DataError(f"it has {len(paths):,} tables, and the limit is {limits.MAX_TABLES:,}")
    recipes, failures = [], []
    for path in paths:
        chosen = options(path)
        try:
            recipes += _from_file(path.resolve(), files.stem(path), str(path), chosen, taken)
        except DataError as error:
            failures.append(str(error))
    if not recipes:
        raise DataError(
            " ".join(failures[:3]) or f"Can't read {folder}: it has no CSV, Excel, Parquet, JSON or database file."
        )
    more = f" Nor can {len(failures) - 3:,} more files be read." * (len(failures) > 3)
    notes = (Note("reading", " ".join(failures[:3]) + more),) * bool(failures)
    return [replace(recipe, _table=replace(recipe._table, notes=recipe._table.notes + notes)) for recipe in recipes]


def _named(tables: list[Table], name: str, origin: str, size: int, taken: set[str]) -> list[Recipe]:
    names = [
        unique(table_name(table.part if table.is_named else f"{name} {table.part}"), taken, "_") for table in tables
    ]
    by_part = {table.part.lower(): name for table, name in zip(tables, names, strict=True)}
    recipes = [
        Recipe(
            name=own,
            written_name=f"{name} {table.part}".strip(),
            origin=origin,
            size_bytes=size,
            title=table.title,
            files=table.files,
            primary_key=table.primary_key,
            foreign_keys=tuple((column, by_part[parent.lower()], key) for column, parent, key in table.foreign_keys),
            _table=table,
        )
        for table, own in zip(tables, names, strict=True)
    ]
    return recipes + [_long_form(recipe, taken) for recipe in recipes if recipe._table.load_long]


def _long_form(wide: Recipe, taken: set[str]) -> Recipe:
    assert wide._table.load_long is not None
    table = replace(wide._table, load=wide._table.load_long, load_long=None, header=tuple)
    return replace(wide, name=unique(f"{wide.name}_long", taken, "_"), summaries=(wide.name,), _table=table)
