"""Finds the dictionaries that apply to a source, and binds their entries to its tables and columns."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from askplot.catalog.dictionary import SUFFIX, RowsEntry, TableEntry, beside, find_name, load_dictionary, stem
from askplot.core.errors import DataError, PlanError
from askplot.core.sql import identifier
from askplot.engines import Engine
from askplot.ingest import ReadOptions
from askplot.ingest.cache import stamp
from askplot.language.spelling import fold


class Dictionaries:
    """The dictionary that the user named, which wins, and those that lie beside the files."""

    def __init__(self, named: Path | None, date_order: str | None) -> None:
        self._named = Path(named).expanduser().resolve() if named else None
        self._date_order = date_order
        self._stamps: dict[Path, tuple[int, ...] | None] = {}  # of absent files too, since one may appear
        self._loaded: dict[Path, dict[str, TableEntry]] = {}
        if self._named:
            self._stamps[self._named] = _stamp(self._named)
            self._loaded[self._named] = load_dictionary(self._named)

    def read_options(self, file: Path | None) -> ReadOptions:
        entries = self._entries(file)
        if file is None:  # a DataFrame or standard input has no name yet
            entry = next(iter(entries.values())) if len(entries) == 1 else TableEntry()
        else:
            entry = entries.get(find_name(stem(file), entries) or find_name(file.name, entries) or "", TableEntry())
        given = entry.read | ({"date_order": self._date_order} if self._date_order else {})
        try:
            return ReadOptions.from_dict(given)
        except DataError as error:
            raise DataError(f"In the dictionary {entry.file}: {error}" if entry.read else str(error)) from None

    def entry(self, table: str, file: Path | None, columns: Callable[[], Iterable[str]]) -> TableEntry:
        """What is said of a table, with its columns spelled as the table spells them."""
        entries = self._entries(file)
        # A table may also go by its file's name, and a workbook's sheet by its own.
        aliases = [table, *([file.name, stem(file), fold(table).removeprefix(fold(stem(file)))] if file else [])]
        name = next((found for alias in aliases if alias and (found := find_name(alias, entries))), None)
        if name is None:
            return TableEntry()
        entry = entries[name]
        names_columns = entry.columns or entry.key or entry.families or entry.rows != RowsEntry()
        known = list(columns()) if names_columns else []
        return _bound(entry, lambda column: column and bind(column, known, f"{table} has no column", entry.file))

    def require_use(self, used: Iterable[Path | None], tables: Iterable[str]) -> None:
        """A dictionary that is meant for this data but fits none of its tables must not be silently ignored."""
        overruled = set(map(fold, self._loaded[self._named])) if self._named else set()
        for path, entries in self._loaded.items():
            meant = path == self._named or (path.name.endswith(SUFFIX) and overruled.isdisjoint(map(fold, entries)))
            if entries and meant and path not in used:
                raise DataError(
                    f"The dictionary {path} describes {', '.join(entries)}, but the tables are {', '.join(tables)}."
                )

    def changed(self) -> bool:
        return any(_stamp(path) != known for path, known in list(self._stamps.items()))

    def _entries(self, file: Path | None) -> dict[str, TableEntry]:
        paths = beside(file.absolute()) if file else []
        for path in paths:
            if path not in self._stamps:
                known = _stamp(path)
                if known:
                    self._loaded[path] = load_dictionary(path)
                self._stamps[path] = known
        merged: dict[str, tuple[str, TableEntry]] = {}
        for path in [*paths, *([self._named] if self._named else [])]:
            merged |= {fold(name): (name, entry) for name, entry in self._loaded.get(path, {}).items()}
        return dict(merged.values())


def _bound(entry: TableEntry, spelled: Callable[[Any], Any]) -> TableEntry:
    def each(names: tuple[str, ...] | None) -> Any:
        return names and tuple(map(spelled, names))

    rows, families = entry.rows, entry.families
    return replace(
        entry,
        key=each(entry.key),
        columns={
            spelled(name): replace(
                said, parts=each(said.parts), weight=spelled(said.weight), repeats_in=spelled(said.repeats_in)
            )
            for name, said in entry.columns.items()
        },
        rows=RowsEntry(rows.kind, spelled(rows.tally), spelled(rows.parent), spelled(rows.time)),
        families=families and tuple(replace(f, columns=each(f.columns), write_ins=each(f.write_ins)) for f in families),
    )


def bind(wanted: str, names: list[str], lack: str, dictionary: Path | None) -> str:
    if found := find_name(wanted, names):
        return found
    near = get_close_matches(wanted, names, n=5, cutoff=0)
    raise DataError(f"In the dictionary {dictionary}: {lack} {wanted!r}. The nearest names are: {', '.join(near)}.")


def require_sound_metrics(engine: Engine, table: str, entry: TableEntry) -> None:
    """A fault in a metric is the dictionary's, and no planner can repair it."""
    for metric in entry.metrics:
        try:
            rows = len(engine.query(f"SELECT (\n{metric.sql}\n) FROM {identifier(table)} WHERE FALSE"))
            problem = None if rows == 1 else "It must aggregate, as SUM(amount) does."
        except PlanError as error:
            problem = error.without_values
        if problem:
            raise DataError(f"In the dictionary {entry.file}: the metric {metric.name!r} can't be computed. {problem}")


def _stamp(path: Path) -> tuple[int, ...] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return stamp(status)
