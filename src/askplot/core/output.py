"""The one way in which askplot writes a file that the user named."""

import os
import shutil
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from askplot.core.errors import DataError

PathLike = str | os.PathLike[str]

# A folder of data may hold these too, and none of them is ever read as a table.
_NO_TABLES = frozenset({".html", ".png", ".svg", ".pdf", ".py", ".yaml", ".yml"})


def write(target: PathLike, contents: bytes | str, inputs: Iterable[PathLike] = ()) -> Path:
    """Write a whole file or none of it, and never over one of `inputs`: the files and folders that were read."""
    path = Path(target).expanduser()
    data = contents.encode(errors="replace") if isinstance(contents, str) else contents
    refuse_inputs(path, inputs)
    try:
        if path.exists() and not path.is_file():  # a pipe or a device can't be renamed over
            path.write_bytes(data)
        else:
            _swap(Path(os.path.realpath(path)), data)
    except OSError as error:
        raise DataError(f"Can't write {path}: {error.strerror}.") from None
    return path


def refuse_inputs(target: Path, inputs: Iterable[PathLike]) -> None:
    """For a command that should fail before its long work, and not after it."""
    if any(_is_part_of(target, Path(source)) for source in inputs):
        raise DataError(f"{target} is your data, and askplot never changes that. Choose another name.")


def _is_part_of(target: Path, source: Path) -> bool:
    """By identity, so that a link, or another case of the name, is no way round."""
    try:
        if not source.is_dir():
            return target.samefile(source)
        if not target.is_file() or target.suffix.lower() in _NO_TABLES:
            return False
        nested = target.suffix == ".parquet" and any(map(source.samefile, target.resolve().parents))
        return nested or any(entry.exists() and target.samefile(entry) for entry in source.iterdir())
    except (OSError, ValueError):  # one of them doesn't exist, or is no path
        return False


def _swap(path: Path, data: bytes) -> None:
    if path.exists():
        path.open("ab").close()  # a rename would get past a file's being read-only
    partial = path.with_name(f".askplot-{os.urandom(6).hex()}.partial")
    try:
        with partial.open("xb") as file:
            if path.exists():
                shutil.copymode(path, partial)
            file.write(data)
        partial.replace(path)
    finally:
        with suppress(OSError):
            partial.unlink(missing_ok=True)
