"""A conversation on disk. docs/web.md describes the format."""

from __future__ import annotations

import json
import os
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from askplot.answer import Answer, restore
from askplot.core import output
from askplot.core.errors import AskplotError
from askplot.core.plain import from_plain, to_plain
from askplot.memory.results import packed, unpacked

VERSION = 1
RECORD = "conversation.json"


@dataclass
class Entry:
    """One question and its answer. A control gives it another answer, and undo the one before."""

    key: str
    versions: list[str]  # the ids of its answers, the current one last
    words: str = ""  # what the visitor typed; none for a chart that was built by controls
    files: list[str] = field(default_factory=list)  # the added files that it read
    verdict: str | None = None

    @property
    def id(self) -> str:
        return self.versions[-1]


@dataclass
class Correction:
    """What the visitor said of one table, in the dictionary's terms."""

    files: list[str] = field(default_factory=list)
    read: dict[str, Any] = field(default_factory=dict)
    columns: dict[str, dict[str, Any]] = field(default_factory=dict)
    stacked: bool | None = None
    parts: list[str] = field(default_factory=list)


@dataclass
class Record:
    served: str = ""  # the tables that the server was started with
    changed: str = ""
    folder: str = ""  # of the added files
    files: list[str] = field(default_factory=list)
    corrections: dict[str, Correction] = field(default_factory=dict)  # by table
    entries: list[Entry] = field(default_factory=list)
    turns: list[str] = field(default_factory=list)  # the ids of the answers that a follow-up builds on
    gone: list[str] = field(default_factory=list)  # removed files that the last of them read
    colors: dict[str, str] = field(default_factory=dict)
    pins: list[str] = field(default_factory=list)  # the keys of the report's entries
    report_title: str = ""

    @staticmethod
    def load(folder: Path) -> Record:
        try:
            stored = json.loads((folder / RECORD).read_bytes())
            if (version := stored["version"]) != VERSION:
                raise AskplotError(f"This conversation has format {version}, from a newer askplot.")
        except (OSError, ValueError, KeyError, TypeError):
            raise AskplotError("This conversation is damaged, and can't be opened.") from None
        return from_plain(Record, stored, "conversation")

    def save(self, folder: Path) -> None:
        output.write(folder / RECORD, json.dumps({"version": VERSION, **to_plain(self)}))


class Answers:
    """Answers wait on disk, so that memory doesn't grow with their number or size."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def add(self, plain: dict[str, Any], table: Any) -> int:
        """Gives the bytes written."""
        parts = {"arrow": None if table is None else packed(table), "json": json.dumps(plain).encode()}
        written = {ending: content for ending, content in parts.items() if content}
        for ending, content in written.items():
            output.write(self._folder / f"{plain['id']}.{ending}", content)
        return sum(map(len, written.values()))

    def plain(self, id: str) -> dict[str, Any]:
        try:
            return dict(json.loads((self._folder / f"{id}.json").read_bytes()))
        except (OSError, ValueError):
            raise AskplotError("This answer's file is missing or damaged.") from None

    def table(self, id: str) -> Any:
        path = self._folder / f"{id}.arrow"
        return unpacked(path.read_bytes()) if path.exists() else None

    def whole(self, id: str) -> Answer:
        return restore(self.plain(id), whole=self.table(id))

    def undrawn(self, id: str) -> Answer:
        """Far quicker than the whole, for when only its words and its plan matter."""
        return restore(self.plain(id) | {"figure": None, "table": None})

    def delete(self, id: str) -> None:
        for ending in ("json", "arrow"):
            (self._folder / f"{id}.{ending}").unlink(missing_ok=True)


def bytes_in(folder: Path) -> int:
    total = 0
    for parent, _, names in os.walk(folder):
        for name in names:
            with suppress(OSError):  # another conversation may be at work
                total += Path(parent, name).stat().st_size
    return total
