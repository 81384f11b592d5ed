"""Puts a visitor's files in a folder of their own, under safe names and within the limits."""

import re
import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from askplot.catalog.dictionary import FOLDER_DICTIONARY, load_dictionary
from askplot.core.errors import DataError
from askplot.web.errors import Refusal
from askplot.web.settings import MEGABYTE, Settings

LONGEST_NAME_BYTES = 200


@dataclass(frozen=True)
class Upload:
    name: str  # as the client sent it
    content: BinaryIO


def gather(folder: Path, kept: Sequence[Path], added: Sequence[Upload], settings: Settings) -> dict[str, int]:
    """Fill an empty folder with earlier files and new ones. Gives each file's size by name."""
    new = {_safe_name(upload.name): upload.content for upload in added}
    if len(new) < len(added):
        raise DataError("Two of these files have the same name. Rename one.")
    names = dict.fromkeys([*(path.name for path in kept), *new])
    if len(names) > settings.max_files:
        raise Refusal(413, f"A conversation can have at most {settings.max_files} files.")
    if all(map(_only_describes, names)):
        if added:
            raise DataError("Outlines and dictionaries describe a table. Add the table's file with them.")
        return {}
    for name, content in new.items():
        with (folder / name).open("wb") as file:
            shutil.copyfileobj(content, file)
    for path in kept:
        if not (folder / path.name).exists():
            (folder / path.name).hardlink_to(path)
    sizes = {name: (folder / name).stat().st_size for name in names}
    if sum(sizes.values()) > settings.upload_mb * MEGABYTE:
        raise Refusal(413, f"Together, a conversation's files can't be larger than {settings.upload_mb} MB.")
    for name in filter(_is_dictionary, new):
        _check_dictionary(folder / name)
    return sizes


def tables_in(folder: Path) -> list[Path]:
    """Named one by one, so that a file which can't be read is reported and not skipped."""
    return sorted(path for path in folder.iterdir() if not _only_describes(path.name))


def _safe_name(sent: str) -> str:
    name = re.split(r"[/\\]", sent)[-1]
    name = "".join(letter if letter.isprintable() and letter not in '<>:"|?*' else "_" for letter in name).strip(". ")
    if not name or len(name.encode()) > LONGEST_NAME_BYTES:
        raise DataError(f"A file needs a name of 1 to {LONGEST_NAME_BYTES} bytes.")
    return name


def _only_describes(name: str) -> bool:
    return _is_dictionary(name) or name.endswith(".geojson")


def _is_dictionary(name: str) -> bool:
    return f".{name.lower()}".endswith(f".{FOLDER_DICTIONARY}")


def _check_dictionary(path: Path) -> None:
    """A dictionary can name a file of outlines, which must not be one of the server's or another visitor's."""
    for table in load_dictionary(path).values():
        if any(column.geojson and column.geojson.parent != path.parent for column in table.columns.values()):
            raise DataError(f"In {path.name}, `geojson` must be the plain name of a file that you upload.")
