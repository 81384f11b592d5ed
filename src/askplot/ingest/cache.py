"""askplot's own copies of data: large text files as Parquet, standard input, and files on their way to UTF-8."""

import hashlib
import json
import os
import shutil
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from typing import Any, BinaryIO

from askplot.core import output
from askplot.core.errors import AskplotError
from askplot.core.home import home
from askplot.core.notes import Note
from askplot.ingest import limits
from askplot.ingest.findings import Findings
from askplot.ingest.view import Loaded

VERSION = 2


class CacheError(AskplotError):
    """The fault is that of askplot's own folder, and not of the file that was being read."""

    def __init__(self, cause: str | None) -> None:
        super().__init__(f"Can't keep a working copy in {folder()}: {cause}. Set ASKPLOT_HOME to a folder with room.")


def folder() -> Path:
    return home().resolve() / "cache" / "tables"


def stamp(stat: os.stat_result) -> tuple[int, ...]:
    """Changes whenever a file does. `cp -p` keeps the size and the time, but nothing can set the time of change."""
    return stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns, stat.st_ino


def scratch(suffix: str) -> Path:
    """A path that nobody else will use. Call `prepare` before writing to it."""
    return folder() / f"scratch-{os.urandom(8).hex()}{suffix}"


def prepare() -> None:
    """Makes the folder, which only its owner may read, and clears out what is old or too much."""
    try:
        folder().mkdir(parents=True, exist_ok=True, mode=0o700)
        (probe := scratch("")).touch()
        probe.unlink()
    except OSError as error:
        raise CacheError(error.strerror) from None
    kept = 0
    with suppress(OSError):  # another process may be doing the same
        for used, path in sorted(((_last_used(path), path) for path in folder().iterdir()), reverse=True):
            days = (time.time() - used) / 86_400
            kept += path.stat().st_size
            if days > limits.CACHE_DAYS or (
                days > 1 and (kept > limits.CACHE_BYTES or path.name.startswith("scratch"))
            ):
                discard(path)


def discard(path: Path) -> None:
    """Windows won't delete a file that something has open. A later `prepare` will."""
    with suppress(FileNotFoundError, PermissionError):
        path.unlink()


def _put(partial: Path, path: Path) -> Path:
    """Nor will it rename over one. The name stands for the content, so the file that is there will do."""
    try:
        partial.replace(path)
    except PermissionError:
        if not path.exists():
            raise
        discard(partial)
    return path


def _last_used(path: Path) -> float:
    """A copy is never touched, so that any change to it shows. Its sidecar is."""
    return max(each.stat().st_mtime for each in (path, path.with_suffix(".json")) if each == path or each.exists())


def spool(stream: BinaryIO) -> Path:
    """Saves a stream under a name that its content decides."""
    prepare()
    partial = scratch("")
    with partial.open("wb") as file:
        shutil.copyfileobj(stream, file)
    with partial.open("rb") as file:
        digest = hashlib.file_digest(file, "sha256").hexdigest()
    return _put(partial, folder() / f"stdin-{digest[:16]}")


def recalled_row(con: Any, sql: str, files: Sequence[Path]) -> list[Any]:
    """A query's one row of plain values. That of a scan of large files is kept until they change."""
    states = [file.stat() for file in files]
    if sum(state.st_size for state in states) <= limits.MEMORY_BYTES:
        return list(con.execute(sql).fetchall()[0])
    path = folder() / f"{_digest(files[0])}-{_digest(sql, *map(stamp, states))}.json"
    with suppress(OSError, ValueError, KeyError, TypeError):
        return list(json.loads(path.read_bytes())["row"])
    row = list(con.execute(sql).fetchall()[0])
    with suppress(AskplotError):  # the answer doesn't depend on it
        prepare()
        output.write(path, json.dumps({"version": VERSION, "row": row}))
    return row


def forget(path: Path) -> None:
    """Deletes every copy that was made of a file."""
    for copy in folder().glob(f"{_digest(path.resolve())}-*"):
        discard(copy)


class Converted:
    """A large file's rows as Parquet, with its script and notes. Any change to the file or its options misses it."""

    def __init__(self, path: Path, *settings: object) -> None:
        stat = path.stat()
        self._family = f"{_digest(path)}-{_digest(settings)}"
        # What the reader decides depends on its code, which changes from release to release.
        code = max(source.stat().st_mtime_ns for source in Path(__file__).parent.rglob("*.py"))
        self.parquet = folder() / f"{self._family}-{_digest(stamp(stat), code)}.parquet"
        self.partial = scratch(".parquet")

    def recall(self, name: str) -> Loaded | None:
        """None where there is no copy, or either of its files isn't as it was left."""
        try:
            stored = json.loads(self.parquet.with_suffix(".json").read_text(encoding="utf-8"))
            if (stored["version"], stored["name"], stored["copy"]) != (VERSION, name, list(stamp(self.parquet.stat()))):
                return None
            found = stored["findings"]
            found["notes"] = [Note(**note) for note in found["notes"]]
            found["column_notes"] = {key: [Note(**n) for n in notes] for key, notes in found["column_notes"].items()}
            loaded = Loaded(stored["script"], tuple(stored["imports"]), Findings(**found))
        except (OSError, ValueError, KeyError, TypeError, AttributeError):
            return None
        with suppress(OSError):
            os.utime(self.parquet.with_suffix(".json"))  # marks the pair as in use
        return loaded

    def keep(self, name: str, loaded: Loaded) -> None:
        """Takes the rows that were written to `partial`, in place of those of the file's earlier versions."""
        for earlier in folder().glob(f"{self._family}-*"):
            if earlier.stem != self.parquet.stem:
                discard(earlier)
        _put(self.partial, self.parquet)
        about = {"version": VERSION, "name": name, "copy": stamp(self.parquet.stat()), **asdict(loaded)}
        self.partial.write_text(json.dumps(about), encoding="utf-8")
        _put(self.partial, self.parquet.with_suffix(".json"))


def _digest(*values: object) -> str:
    return hashlib.sha256(repr(values).encode()).hexdigest()[:16]
