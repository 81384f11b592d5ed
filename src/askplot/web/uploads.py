"""Puts a visitor's files in a folder of their own, under safe names and within the limits."""

import os
import re
import secrets
import shutil
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, BinaryIO

from askplot import ingest
from askplot.catalog.dictionary import FOLDER_DICTIONARY, load_dictionary
from askplot.core.errors import DataError
from askplot.web.errors import Refusal
from askplot.web.settings import MEGABYTE, Settings

LONGEST_NAME_BYTES = 200
_DEVICE = re.compile(r"(?i)(con(in\$|out\$)?|prn|aux|nul|(com|lpt)[0-9¹²³]) *(\.|$)")  # on Windows, no file's name


@dataclass(frozen=True)
class Upload:
    name: str  # as the client sent it
    content: BinaryIO
    size: int


class Uploads:
    """One set of files. A change makes a new set, so that a refused change leaves the old one as it was."""

    def __init__(self, parent: Path, folder: str = "", names: Sequence[str] = ()) -> None:
        self.folder, self.names = parent / (folder or f"files-{secrets.token_hex(4)}"), list(names)

    @property
    def tables(self) -> list[Path]:
        """Named one by one, and not as a folder, so that a file which can't be read is reported and not skipped."""
        return sorted(self.folder / name for name in self.names if not _only_describes(name))

    def sizes(self) -> dict[str, int]:
        paths = (self.folder / name for name in self.names)
        return {path.name: path.stat().st_size for path in paths if path.exists()}

    def fill(self, kept: Sequence[Path], added: Sequence[Upload], settings: Settings) -> None:
        new = {safe_name(upload.name): upload.content for upload in added}
        if len(new) < len(added):
            raise DataError("Two of these files have the same name. Rename one.")
        self.names = list(dict.fromkeys([*(path.name for path in kept), *new]))
        if len(self.names) > settings.max_files:
            raise Refusal(413, f"A conversation can have at most {settings.max_files} files.")
        if not self.tables:
            if added:
                raise DataError("Outlines and dictionaries describe a table. Add the table's file with them.")
            self.names = []
            return
        self._store(kept, new)
        if sum(self.sizes().values()) > settings.upload_mb * MEGABYTE:
            raise Refusal(413, f"Together, a conversation's files can't be larger than {settings.upload_mb} MB.")
        for name in filter(_is_dictionary, new):
            _check_dictionary(self.folder / name)

    def by_name(self, value: Any) -> Any:
        """Plain JSON without this folder's path, so that a script runs beside the visitor's own copy of a file."""
        if isinstance(value, dict):
            return {key: self.by_name(item) for key, item in value.items()}
        if isinstance(value, list):
            return [self.by_name(item) for item in value]
        if isinstance(value, str) and self.folder.name in value:
            value = value.replace(f"{self.folder.as_uri()}/", "file:")
            folder = f"{self.folder}{os.sep}"
            for spelling in (folder, repr(folder)[1:-1], f"{self.folder.as_posix()}/"):
                value = value.replace(spelling, "")
        return value

    def delete(self) -> None:
        for name in self.names:
            ingest.forget(self.folder / name)  # a large file has a converted copy in the cache
        shutil.rmtree(self.folder, ignore_errors=True)

    def _store(self, kept: Sequence[Path], new: dict[str, BinaryIO]) -> None:
        self.folder.mkdir()
        for name, content in new.items():
            with (self.folder / name).open("wb") as file:
                shutil.copyfileobj(content, file)
        for path in kept:
            if not (self.folder / path.name).exists():
                try:
                    (self.folder / path.name).hardlink_to(path)
                except OSError:  # FAT and some network drives have no links
                    shutil.copy(path, self.folder)


def safe_name(sent: str) -> str:
    name = re.split(r"[/\\]", sent)[-1]
    name = "".join(letter if letter.isprintable() and letter not in '<>:"|?*' else "_" for letter in name).strip(". ")
    if not name or len(name.encode()) > LONGEST_NAME_BYTES:
        raise DataError(f"A file needs a name of 1 to {LONGEST_NAME_BYTES} bytes.")
    return f"_{name}" if sys.platform == "win32" and _DEVICE.match(name) else name


def _only_describes(name: str) -> bool:
    return _is_dictionary(name) or name.endswith(".geojson")


def _is_dictionary(name: str) -> bool:
    return f".{name.lower()}".endswith(f".{FOLDER_DICTIONARY}")


def _check_dictionary(path: Path) -> None:
    """A dictionary can name a file of outlines, which must not be one of the server's or another visitor's."""
    for table in load_dictionary(path).values():
        if any(column.geojson and column.geojson.parent != path.parent for column in table.columns.values()):
            raise DataError(f"In {path.name}, `geojson` must be the plain name of a file that you upload.")
