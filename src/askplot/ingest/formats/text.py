"""A file of text, which may be compressed: its bytes, its encoding, and a plain UTF-8 copy for DuckDB."""

import bz2
import codecs
import gzip
import io
import lzma
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import IO, Any

from askplot.core.errors import DataError
from askplot.core.notes import Note
from askplot.ingest import cache, limits
from askplot.ingest.quoting import python

# Given every encoding there is, the detector takes a lone £ or é for a letter of another script.
_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32")
_ENCODINGS = (*_UNICODE, "cp1252", "cp1251", "gb18030", "cp932", "cp949")
_PLAIN_ASCII = b"\t\r\n" + bytes(range(0x20, 0x7F))
_CHUNKS = 8
# Exports leave these control characters where a quotation mark or a dash didn't fit. They say nothing of the encoding.
_STRAYS = bytes.maketrans(bytes(range(0x10, 0x20)), b"?" * 16)


@dataclass(frozen=True)
class Packing:
    open: Callable[[Path], Any]
    call: str  # the same in a script, with {} for the path
    imports: str


def _open_zstd(path: Path) -> Any:
    import pyarrow as pa

    return pa.input_stream(path, "zstd")


PACKINGS = {  # by a pattern for the first bytes
    b"\x1f\x8b": Packing(gzip.open, "gzip.open({})", "import gzip"),
    b"BZh[1-9]1AY": Packing(bz2.open, "bz2.open({})", "import bz2"),
    b"\xfd7zXZ": Packing(lzma.open, "lzma.open({})", "import lzma"),
    b"[(]\xb5/\xfd": Packing(_open_zstd, 'pa.input_stream({}, "zstd")', "import pyarrow as pa"),
}


def zip_member(name: str) -> Packing:
    call = "zipfile.ZipFile({}).open(" + python(name) + ")"
    return Packing(lambda path: zipfile.ZipFile(path).open(name), call, "import zipfile")


@dataclass(frozen=True)
class Sample:
    pieces: list[str]  # the start of the text and, unless it is whole, pieces from further on; all in whole lines
    encoding: str
    whole: bool


class TextFile:
    def __init__(self, path: Path, encoding: str | None, packing: Packing | None = None) -> None:
        self.path, self.packing, self._given = path, packing, encoding
        self.copy = cache.scratch(".txt")

    @cached_property
    def _unpacked(self) -> bytes:
        """All of a small file; of a larger one, enough to show that it is larger."""
        with self._bytes() as stream:
            data = stream.read(limits.GRID_BYTES + 1)
        end = data[-limits.MB :]
        if len(data) > limits.GRID_BYTES and len(zlib.compress(end)) * limits.MAX_UNPACKED_RATIO < len(end):
            raise DataError(f"it unpacks to more than {limits.MAX_UNPACKED_RATIO} times its size, which is the limit")
        return data

    @cached_property
    def size(self) -> int:
        """Of a compressed file that is too large for a grid, only an estimate."""
        stored = self.path.stat().st_size
        if self.packing is None:
            return stored
        return len(self._unpacked) if len(self._unpacked) <= limits.GRID_BYTES else max(stored * 5, len(self._unpacked))

    def read(self) -> Sample:
        with self._bytes() as stream:
            data = stream.read()
        encoding = self.encoding_of(data)
        return Sample([_decoded(data, encoding)], encoding, True)

    def sample(self) -> Sample:
        if self.size <= limits.SAMPLE_BYTES:
            return self.read()
        with io.BytesIO(self._unpacked) if self.packing else self._bytes() as stream:
            head = stream.read(limits.SAMPLE_BYTES // 4)
            while head.count(b"\n") + head.count(b"\r") < 60 and len(head) < 4 * limits.MAX_LINE_BYTES:
                if not (more := stream.read(len(head))):
                    return self.read()
                head += more
            end, step = stream.seek(0, io.SEEK_END), max(limits.SAMPLE_BYTES // 32, len(head) // 16)
            offsets = [len(head) + (end - step - len(head)) * n // _CHUNKS for n in range(1, _CHUNKS + 1)]
            pieces = [stream.read(step) for at in offsets if end > len(head) + step * _CHUNKS and stream.seek(at)]
        if b"\0" in head[:200]:  # two bytes a character, so a piece from the middle can't be cut into lines
            encoding = self.encoding_of(head)
            return Sample([head.decode(encoding, "ignore").rpartition("\n")[0]], encoding, False)
        ends = b"\n" if b"\n" in head else b"\r"
        lines = [head.rpartition(ends)[0], *(piece.partition(ends)[2] for piece in pieces)]
        cut = len(lines) - (self.packing is None or self.size <= limits.GRID_BYTES)  # the last piece ends the file
        lines[1:cut] = [piece.rpartition(ends)[0] for piece in lines[1:cut]]
        if not lines[0]:
            raise DataError(f"it has a line of more than {limits.MAX_LINE_BYTES:,} bytes, which is the limit")
        encoding = self.encoding_of(ends.join(lines))
        return Sample([_decoded(piece, encoding) for piece in lines], encoding, False)

    def start(self) -> bytes:
        with self._bytes() as stream:
            return stream.read(limits.SAMPLE_BYTES)

    def encoding_of(self, data: bytes) -> str:
        if self._given:
            name = codecs.lookup(self._given).name
            return "utf-8-sig" if name == "utf-8" else name
        if not data.translate(None, _PLAIN_ASCII):
            return "utf-8"
        import chardet

        # Rows of plain numbers would drown a header's few accents, and Japanese would win the tie.
        telling = (
            data if b"\0" in data else b"\n".join(line for line in data.split(b"\n") if not line.isascii()) or data
        )
        found = chardet.detect(telling.translate(_STRAYS), include_encodings=_ENCODINGS, max_bytes=len(data) + 1)[
            "encoding"
        ]
        if found is None:
            raise DataError("it holds binary data, not a table")
        return "utf-8" if found == "ascii" else codecs.lookup(found).name

    def notes(self, encoding: str) -> list[Note]:
        if self._given or encoding.startswith("utf"):
            return []
        return [
            Note("reading", f"The text was read as {encoding}. If letters look wrong, set the reading option encoding.")
        ]

    @contextmanager
    def _bytes(self) -> Iterator[IO[bytes]]:
        try:
            with self.packing.open(self.path) if self.packing else self.path.open("rb") as stream:
                yield stream
        except (
            EOFError,
            zlib.error,
            lzma.LZMAError,
            zipfile.BadZipFile,
            gzip.BadGzipFile,
            NotImplementedError,
        ) as error:
            raise DataError(f"it is damaged or cut short ({error})") from None

    def opening(self, encoding: str, newline: str = "") -> tuple[str, tuple[str, ...]]:
        """The Python that opens the text, and its imports."""
        if self.packing is None:
            return f'open({python(self.path)}, encoding="{encoding}"{newline})', ()
        stream = self.packing.call.replace("{}", python(self.path), 1)
        return f'io.TextIOWrapper({stream}, encoding="{encoding}"{newline})', ("import io", self.packing.imports)

    @contextmanager
    def copied(self, encoding: str) -> Iterator[Path]:
        """As UTF-8, with one kind of line end."""
        most = limits.unpacked(self.path.stat().st_size)
        cache.prepare()
        try:
            with self._bytes() as stream, self.copy.open("w", encoding="utf-8", newline="\n") as copy:
                text, written = io.TextIOWrapper(stream, encoding=encoding), 0
                while chunk := text.read(limits.MB):
                    written += copy.write(chunk)
                    if self.packing and written > most:
                        raise DataError(f"it unpacks to more than {most:,} bytes, which is the limit for its size")
            yield self.copy
        except UnicodeError:
            raise _not_encoded(encoding) from None
        finally:
            cache.discard(self.copy)

    def copying(self, encoding: str, name: str) -> tuple[str, tuple[str, ...], str]:
        """The Python that makes such a copy, its imports, and the SQL for the copy's path."""
        opening, imports = self.opening(encoding)
        lines = (
            "# DuckDB reads a plain UTF-8 copy.\n"
            f"{name}_folder = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)\n"
            f"with {opening} as file:\n"  # the copy is closed first, since Windows lets nobody read an open one
            f'    with open({name}_folder.name + "/copy", "w", encoding="utf-8", newline="\\n") as copy:\n'
            "        shutil.copyfileobj(file, copy)\n"
            f'con.execute("SET VARIABLE {name}_copy = ?", [copy.name])'
        )
        return lines, (*imports, "import shutil", "import tempfile"), f"getvariable('{name}_copy')"


def _decoded(data: bytes, encoding: str) -> str:
    try:
        return data.decode(encoding)
    except UnicodeError:
        raise _not_encoded(encoding) from None


def _not_encoded(encoding: str) -> DataError:
    return DataError(f"its text is not all {encoding}. Set the reading option encoding, for example to cp1252")
