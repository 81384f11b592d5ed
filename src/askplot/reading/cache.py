"""askplot's own copies of data: large text files as Parquet, standard input, and files on their way to UTF-8."""

import hashlib
import json
import os
import shutil
import time
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from typing import BinaryIO

from askplot.core.home import home
from askplot.core.notes import Note
from askplot.reading import limits
from askplot.reading.findings import Findings
from askplot.reading.view import Loaded

VERSION = 1


def folder() -> Path:
    return home().resolve() / "cache" / "tables"


def scratch(suffix: str) -> Path:
    """A path that nobody else will use. Call `prepare` before writing to it."""
    return folder() / f"scratch-{os.urandom(8).hex()}{suffix}"


def prepare() -> None:
    """Makes the folder, which only its owner may read, and clears out what is old or too much."""
    folder().mkdir(parents=True, exist_ok=True, mode=0o700)
    kept = 0
    with suppress(OSError):  # another process may be doing the same
        for stat, path in sorted(((p.stat(), p) for p in folder().iterdir()), key=lambda pair: -pair[0].st_mtime):
            days = (time.time() - stat.st_mtime) / 86_400
            kept += stat.st_size
            if days > limits.CACHE_DAYS or (
                days > 1 and (kept > limits.CACHE_BYTES or path.name.startswith("scratch"))
            ):
                path.unlink()


def spool(stream: BinaryIO) -> Path:
    """Saves a stream under a name that its content decides."""
    prepare()
    partial = scratch("")
    with partial.open("wb") as file:
        shutil.copyfileobj(stream, file)
    with partial.open("rb") as file:
        digest = hashlib.file_digest(file, "sha256").hexdigest()
    return partial.replace(folder() / f"stdin-{digest[:16]}")


def forget(path: Path) -> None:
    """Deletes every copy that was made of a file."""
    for copy in folder().glob(f"{_digest(path.resolve())}-*"):
        copy.unlink(missing_ok=True)


class Converted:
    """A large file's rows as Parquet, with its script and notes. Any change to the file or its options misses it."""

    def __init__(self, path: Path, *settings: object) -> None:
        stat = path.stat()
        self._family = f"{_digest(path)}-{_digest(settings)}"
        # What the reader decides depends on its code, which changes from release to release.
        code = max(source.stat().st_mtime_ns for source in Path(__file__).parent.rglob("*.py"))
        self.parquet = folder() / f"{self._family}-{_digest(stat.st_size, stat.st_mtime_ns, stat.st_ino, code)}.parquet"
        self.partial = scratch(".parquet")

    def recall(self, name: str) -> Loaded | None:
        try:
            stored = json.loads(self.parquet.with_suffix(".json").read_text(encoding="utf-8"))
            if (stored["version"], stored["name"]) != (VERSION, name):
                return None
            os.utime(self.parquet)
            os.utime(self.parquet.with_suffix(".json"))
        except (OSError, ValueError, KeyError):
            return None
        found = stored["findings"]
        found["notes"] = [Note(**note) for note in found["notes"]]
        found["column_notes"] = {key: [Note(**note) for note in notes] for key, notes in found["column_notes"].items()}
        return Loaded(stored["script"], tuple(stored["imports"]), Findings(**found))

    def keep(self, name: str, loaded: Loaded) -> None:
        """Takes the rows that were written to `partial`, in place of those of the file's earlier versions."""
        for earlier in folder().glob(f"{self._family}-*"):
            if earlier.stem != self.parquet.stem:
                earlier.unlink(missing_ok=True)
        self.partial.replace(self.parquet)
        self.partial.write_text(json.dumps({"version": VERSION, "name": name, **asdict(loaded)}), encoding="utf-8")
        self.partial.replace(self.parquet.with_suffix(".json"))


def _digest(*values: object) -> str:
    return hashlib.sha256(repr(values).encode()).hexdigest()[:16]
