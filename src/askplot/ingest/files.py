"""Tells what a file is, by its first bytes and then by its name, and which files of a folder are tables."""

import os
import re
import zipfile
from dataclasses import replace
from pathlib import Path, PurePath

from askplot.core.errors import DataError
from askplot.ingest import limits
from askplot.ingest.formats import databases, delimited, pages, records, statistical, typed, workbook
from askplot.ingest.formats.text import PACKINGS, TextFile, zip_member
from askplot.ingest.options import ReadOptions
from askplot.ingest.recipe import Table

_PACKED = {".gz", ".bz2", ".xz", ".zst"}
_JSON = {".json", ".jsonl", ".ndjson"}
_DELIMITED = {".csv", ".tsv", ".tab", ".psv"}
_WORKBOOKS = {".xlsx", ".xlsm", ".xlsb", ".xls", ".ods"}
_TABLES = (
    _JSON
    | _DELIMITED
    | _WORKBOOKS
    | statistical.READERS.keys()
    | {".parquet", ".pq", ".sqlite", ".sqlite3", ".db", ".duckdb"}
)
_OTHER_FORMATS = {b"%PDF": "a PDF", b"\x89PNG": "an image", b"\xff\xd8\xff": "an image", b"ARROW1": "an Arrow file"}


def stem(path: PurePath) -> str:
    return (path.with_suffix("") if path.suffix.lower() in _PACKED else path).stem


def _suffix(path: PurePath) -> str:
    return (path.with_suffix("") if path.suffix.lower() in _PACKED else path).suffix.lower()


def _is_hidden(path: PurePath) -> bool:
    return path.name.startswith((".", "~$"))  # ~$ is Excel's lock file


def _is_text_table(path: PurePath) -> bool:
    return path.suffix.lower() in _JSON | _DELIMITED and not _is_hidden(path)


def listing(folder: Path) -> list[Path]:
    """The tables in a folder: files, and subfolders that are one Parquet table in parts."""
    with os.scandir(folder) as found:
        entries = [(folder / entry.name, entry) for entry in sorted(found, key=lambda entry: entry.name)]
    return [
        path
        for path, entry in entries
        if not _is_hidden(path) and (parts_of(path) if entry.is_dir() else _suffix(path) in _TABLES and entry.is_file())
    ]


def parts_of(folder: Path) -> list[Path]:
    """The files of one table as Spark, Arrow or DuckDB write it, or nothing if the folder isn't that."""
    try:
        entries = [path for path in folder.iterdir() if not path.name.startswith((".", "_"))]
    except OSError:
        return []
    is_part = re.compile(r"(part|data)[-_.]?\d.*\.parquet|[^=.]+=.*").fullmatch
    if folder.suffix != ".parquet" and not (entries and all(is_part(path.name) for path in entries)):
        return []
    return sorted(path for path in folder.rglob("*.parquet") if path.is_file() and not _is_hidden(path))


def tables_in(path: Path, options: ReadOptions) -> list[Table]:
    if path.is_dir():
        return [typed.parquet_table(parts_of(path), options, partitioned=True)]
    with path.open("rb") as file:
        start = file.read(16)
    if not start:
        raise DataError("it is empty")
    if start.startswith((b"PAR1", b"PARE")):
        return [typed.parquet_table([path], options)]
    if start.startswith(b"SQLite format 3"):
        return databases.sqlite_tables(path, options)
    if start[8:12] == b"DUCK" and b"\0" in start[12:]:
        return databases.duckdb_tables(path, options)
    if start.startswith(b"\xd0\xcf\x11\xe0"):  # an old workbook, or a new one under a password
        return workbook.tables(path, options)
    if start.startswith(b"PK\x03\x04"):
        return _zipped(path, options)
    if reader := statistical.READERS.get(path.suffix.lower()):
        return statistical.tables(path, reader, options)
    if other := next((name for magic, name in _OTHER_FORMATS.items() if start.startswith(magic)), None):
        raise DataError(f"it is {other}. askplot reads CSV, Excel, Parquet, JSON, Stata, SPSS, SQLite and DuckDB files")
    if _suffix(path) in _TABLES - _JSON - _DELIMITED - {".xls"}:  # many systems export text as .xls
        raise DataError(f"it is damaged or encrypted: it doesn't start as a {_suffix(path)} file does")
    packing = next((packing for magic, packing in PACKINGS.items() if re.match(magic, start, re.DOTALL)), None)
    return _text(TextFile(path, options.encoding, packing), _suffix(path), options)


def _text(file: TextFile, suffix: str, options: ReadOptions) -> list[Table]:
    if suffix not in _JSON | _DELIMITED and pages.is_page(file.start()):
        return pages.tables(file, options)
    is_json = suffix in _JSON or (suffix not in _DELIMITED and re.match(rb"\W{0,3}\s*(\[\s*)?\{\s*\"", file.start()))
    return records.tables(file, options) if is_json else delimited.tables(file, options)


def _zipped(path: Path, options: ReadOptions) -> list[Table]:
    try:
        with zipfile.ZipFile(path) as archive:
            members = archive.infolist()
    except zipfile.BadZipFile:
        raise DataError("it is damaged or cut short") from None
    if any(member.filename.startswith(("xl/", "content.xml")) for member in members):
        return workbook.tables(path, options)
    members = [member for member in members if _is_text_table(PurePath(member.filename))]
    if not members:
        raise DataError("it is an archive with no CSV or JSON file in it")
    if any(member.flag_bits & 1 for member in members):
        raise DataError("it is protected by a password. Unpack it first")
    most = limits.unpacked(path.stat().st_size)
    if sum(member.file_size for member in members) > most:
        raise DataError(f"it unpacks to more than {most:,} bytes, which is the limit for its size")
    if len(members) > limits.MAX_TABLES:
        raise DataError(f"it has {len(members):,} tables, and the limit is {limits.MAX_TABLES:,}")
    return [
        replace(table, part=f"{name.stem} {table.part}" if len(members) > 1 else table.part)
        for name, member in ((PurePath(member.filename), member) for member in members)
        for table in _text(TextFile(path, options.encoding, zip_member(member.filename)), name.suffix.lower(), options)
    ]
