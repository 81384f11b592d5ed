"""What is known of a table on a server."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from askplot.core.notes import Note
from askplot.core.sql import identifier
from askplot.ingest import Findings


class Column(NamedTuple):
    stored_name: str
    type: str  # DuckDB's name for it
    convert: str = ""  # as `spelling.converted` takes it, where the server's own type would behave differently


@dataclass
class RemoteTable:
    name: str
    stored_name: tuple[str, ...]  # with its schema, if any
    origin: str
    describe: Callable[[], Iterable[Column]] = field(repr=False)
    title: str = ""
    size_bytes: int = 0
    scanned_columns: int = 0
    primary_key: tuple[str, ...] = ()
    foreign_keys: tuple[tuple[str, str, str], ...] = ()
    files: tuple[Path, ...] = ()
    notes: tuple[Note, ...] = ()
    column_notes: dict[str, tuple[Note, ...]] = field(default_factory=dict)
    findings: Findings = field(default_factory=Findings)
    parts: tuple["RemoteTable", ...] = ()
    summaries: tuple[str, ...] = ()
    units: dict[str, str] = field(default_factory=dict)

    @cached_property
    def columns(self) -> dict[str, Column]:
        described = list(self.describe())
        return dict(zip(distinct_names(column.stored_name for column in described), described, strict=True))

    def attach(self, con: Any) -> None:
        """An empty copy, on which DuckDB checks a query's names and types."""
        columns = ", ".join(f"{identifier(name)} {column.type}" for name, column in self.columns.items())
        con.execute(f"CREATE TABLE {identifier(self.name)} ({columns})")


def distinct_names(names: Iterable[str]) -> list[str]:
    """The names, numbered where they differ only in case, which DuckDB ignores."""
    chosen: dict[str, str] = {}
    for name in names:
        candidate, number = name, 1
        while candidate.lower() in chosen:
            number += 1
            candidate = f"{name}_{number}"
        chosen[candidate.lower()] = candidate
    return list(chosen.values())
