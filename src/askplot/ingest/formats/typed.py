"""Sources whose columns have types already: Parquet and DataFrames. Text that spells dates or numbers is converted."""

from __future__ import annotations

import keyword
import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from copy import deepcopy
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from askplot.core.errors import DataError
from askplot.core.sql import identifier
from askplot.ingest import cache, limits
from askplot.ingest.draft import Draft, Step
from askplot.ingest.findings import Findings
from askplot.ingest.formats.cells import registered
from askplot.ingest.loading import as_table, load, verified
from askplot.ingest.names import tidy, unique
from askplot.ingest.options import ReadOptions
from askplot.ingest.periods import unpivoted
from askplot.ingest.quoting import enclosed, file_argument, literal, packed, python
from askplot.ingest.recipe import Table
from askplot.ingest.values.clocks import counted_moments
from askplot.ingest.values.columns import is_value
from askplot.ingest.values.marks import is_mark
from askplot.ingest.view import Loaded, View

if TYPE_CHECKING:
    import pandas as pd
    from duckdb import DuckDBPyConnection as Connection

_SAMPLE_ROWS = 1_000
_SCRIPT_VARIABLES = ("frame", "con", "rows", "cells", "file", "sheet", "found", "document", "cursor", "database")
_NUMBERS = {"tinyint", "smallint", "integer", "bigint", "float", "double", "decimal"}
_TYPES = dict.fromkeys(("tinyint", "smallint", "integer"), "BIGINT") | dict.fromkeys(("float", "decimal"), "DOUBLE")
_MOST_SAMPLED = 200
_CASTS = {
    "enum": "VARCHAR",
    "uuid": "VARCHAR",
    "null": "VARCHAR",
} | dict.fromkeys(("timestamp_ns", "timestamp_ms", "timestamp_s"), "TIMESTAMP")

Field = tuple[str, str]  # its SQL and its type


def draft_of_relation(
    con: Connection, relation: str, options: ReadOptions, about: Findings | None = None, files: Sequence[Path] = ()
) -> Draft:
    """Flattens nested records, tidies the names, and takes a sample. `about` is what the source says of its columns."""
    described, findings = con.sql(f"FROM {relation}"), deepcopy(about) or Findings()
    fields = [
        field
        for place, (name, kind) in enumerate(zip(described.columns, described.types, strict=True), 1)
        for field in _fields(identifier(name) if name.isprintable() else f"#{place}", name, kind, 1, findings.zones)
    ]
    if len(fields) > limits.MAX_COLUMNS:
        raise DataError(f"it has {len(fields):,} columns, and the limit is {limits.MAX_COLUMNS:,}")
    taken: set[str] = set()
    named = {unique(tidy(name) or f"Column {n}", taken): (sql, kind) for n, (sql, name, kind) in enumerate(fields, 1)}
    draft = Draft(dict.fromkeys(named), findings, sampled_rows=_SAMPLE_ROWS)
    samples = _samples(con, relation, named, draft)
    selected = {name: sql for name, (sql, _) in named.items()}
    for name, (sql, kind) in named.items():
        cells = samples.get(name, Counter())
        if kind == "varchar" and _needs_reading(cells):
            draft.cells[name] = cells
        elif kind in _NUMBERS and cells and name not in options.text_columns and _are_unix_times(name, cells):
            selected[name], draft.cells[name] = f"CAST({sql} AS VARCHAR)", cells
        else:
            draft.typed[name] = (_TYPES.get(kind, kind.upper()), cells)
    for name in _with_infinities(con, relation, named, draft, files):
        selected[name] = f"if(isfinite({selected[name]}), {selected[name]}, NULL)"
    if any(sql != identifier(name) for name, sql in selected.items()):
        select = packed(
            sql if sql == identifier(name) else f"{sql} AS {identifier(name)}" for name, sql in selected.items()
        )
        draft.steps.append(Step("named", select))
    numeric = frozenset(name for name, (_, kind) in named.items() if kind in _NUMBERS and name in draft.typed)
    return unpivoted(draft, options.unpivot, numeric)


def _samples(con: Connection, relation: str, named: dict[str, Field], draft: Draft) -> dict[str, Counter[str]]:
    """The first cells of the text and, unless there are very many columns, of the numbers."""
    kinds = {"varchar", *(_NUMBERS if len(named) <= _MOST_SAMPLED else ())}
    wanted = {name: f"CAST({sql} AS VARCHAR)" for name, (sql, kind) in named.items() if kind in kinds}
    if not wanted:
        return {}
    rows = con.execute(f"SELECT {', '.join(wanted.values())} FROM {relation} LIMIT {_SAMPLE_ROWS}").fetchall()
    draft.sampled_rows, draft.sampled_whole = max(1, len(rows)), len(rows) < _SAMPLE_ROWS
    columns = zip(wanted, zip(*rows, strict=True), strict=False)
    return {name: Counter(cell for cell in column if cell is not None) for name, column in columns}


def _are_unix_times(name: str, cells: Counter[str]) -> bool:
    found = counted_moments(name, cells)
    return found is not None and found.zone is not None


def _with_infinities(
    con: Connection, relation: str, named: dict[str, Field], draft: Draft, files: Sequence[Path]
) -> list[str]:
    """The columns with a NaN or an infinity, one of which would spoil a whole sum. Others are left to be read fast."""
    found = []
    # A file's metadata has the range of its dates, but says nothing of a NaN.
    for kinds, test in (
        (("date", "timestamp"), "isfinite(min({0})) AND isfinite(max({0}))"),
        (("float", "double"), "bool_and(isfinite({0}))"),
    ):
        if names := [name for name, (_, kind) in named.items() if kind in kinds and name in draft.typed]:
            tests = ", ".join(test.format(named[name][0]) for name in names)
            finite = cache.recalled_row(con, f"SELECT {tests} FROM {relation}", files)
            found += [name for name, is_finite in zip(names, finite, strict=True) if is_finite is False]
    for name in found:
        draft.findings.note(f"In {name}, infinities and what is not a number were read as missing.", column=name)
    return found


def _fields(sql: str, name: str, kind: Any, depth: int, zones: dict[str, str]) -> list[tuple[str, str, str]]:
    """The SQL, name and type of a column, or of each field inside it."""
    if depth > limits.MAX_NESTING:
        raise DataError(f"it is nested more than {limits.MAX_NESTING} deep, which is the limit")
    if kind.id == "struct":
        inner = ((f"{sql}[{literal(key)}]", f"{name}.{key}", child, depth + 1, zones) for key, child in kind.children)
        return [field for arguments in inner for field in _fields(*arguments)]
    if str(kind) == "JSON":
        return [(f"({sql} ->> '$')", name, "varchar")]
    if kind.id.startswith(("timestamp with time zone", "timestamptz")):
        sql = sql if kind.id == "timestamp with time zone" else f"CAST({sql} AS TIMESTAMPTZ)"
        zone = zones.setdefault(name, "UTC")
        if offset := re.fullmatch(r"([-+])(\d\d):(\d\d)", zone):
            shift = f"{offset[1]} INTERVAL {int(offset[2]) * 60 + int(offset[3])} MINUTE"
            return [(f"(timezone('UTC', {sql}) {shift})", name, "timestamp")]
        return [(f"timezone({literal(zone)}, {sql})", name, "timestamp")]
    if target := _CASTS.get(kind.id.strip('"')):
        return [(f"CAST({sql} AS {target})", name, target.lower())]
    return [(sql, name, kind.id)]


def _needs_reading(cells: Counter[str]) -> bool:
    """Text that is padded or spells values. Other text is left alone, so that a large file needn't be scanned."""
    if any(not cell or cell != cell.strip(" ") or not unicodedata.is_normalized("NFC", cell) for cell in cells):
        return True
    probe = [cell for cell in list(cells)[:20] if cell and not is_mark(cell)]
    return sum(is_value(cell.strip()) or cell.lower() in ("true", "false") for cell in probe) * 2 > len(probe)


def parquet_table(paths: list[Path], options: ReadOptions, *, partitioned: bool = False) -> Table:
    for path in paths:
        with path.open("rb") as file:
            if file.seek(0, 2) < 12 or (file.seek(-4, 2) and file.read()) != b"PAR1":
                raise DataError("it is cut short or encrypted: it doesn't end as a Parquet file does")
    relation = f"read_parquet({file_argument(paths[0])})"
    if partitioned:
        listed = enclosed("[", ",\n".join(literal(str(path)) for path in paths), "]")
        relation = enclosed("read_parquet(", f"{listed}, union_by_name = true", ")")

    def load(con: Connection, name: str) -> Loaded:
        zoned = re.search("TIME ZONE|TIMESTAMPTZ", str(con.sql(f"FROM {relation}").types))
        zones = (
            {field.name: zone for field in _schema(paths[0]) if (zone := getattr(field.type, "tz", None))}
            if zoned
            else {}
        )
        return load_view(relation, options, con, name, Findings(zones=zones), paths)

    return Table(load, files=tuple(paths), header=lambda: [field.name for field in _schema(paths[0])])


def _schema(path: Path) -> list[Any]:
    """The fields as Arrow wrote them. Parquet itself keeps a moment in UTC, and forgets its zone."""
    import pyarrow as pa
    import pyarrow.parquet as pq

    try:
        return list(pq.read_schema(path))
    except pa.ArrowException:  # loading it will say what is wrong
        return []


def load_view(
    relation: str,
    options: ReadOptions,
    con: Connection,
    name: str,
    about: Findings | None = None,
    files: Sequence[Path] = (),
) -> Loaded:
    """A view, so that a query reads only the columns that it needs."""
    view = verified(con, View(draft_of_relation(con, relation, options, about, files), options), relation)
    con.execute(f"CREATE VIEW {identifier(name)} AS {view.select(relation)}")
    return view.loaded(name, relation)


def load_frame(
    con: Connection,
    name: str,
    frame: pd.DataFrame,
    options: ReadOptions,
    lines: str = "",
    imports: tuple[str, ...] = (),
    about: Findings | None = None,
) -> Loaded:
    """`lines` leave the frame in `frame`. Without them, the script expects it in a variable named as the table is."""
    if not len(frame.columns):
        raise DataError("it has no columns")
    durations = [tidy(str(column)) for column, kind in frame.dtypes.items() if kind.kind == "m"]
    zones = {
        tidy(str(column)): str(zone) for column, kind in frame.dtypes.items() if (zone := getattr(kind, "tz", None))
    }
    frame, changes = _for_duckdb(frame)
    with registered(con, f"_{name}_frame", frame) as relation:
        view = load(con, View(draft_of_relation(con, relation, options, about), options), relation, as_table(con, name))
    view.draft.findings.zones |= zones
    view.draft.findings.units |= dict.fromkeys(durations, "min")
    is_variable = name.isidentifier() and not keyword.iskeyword(name) and name not in _SCRIPT_VARIABLES
    start = lines or f"frame = {name if is_variable else f'globals()[{python(name)}]'}  # your DataFrame"
    script = "\n".join([start, *changes, f'con.register("_{name}_frame", frame)'])
    return view.loaded(name, f"_{name}_frame", script, imports)


def frame_table(frame: pd.DataFrame, options: ReadOptions) -> Table:
    return Table(
        partial(load_frame, frame=frame.copy(deep=False), options=options), header=lambda: map(str, frame.columns)
    )


def _for_duckdb(frame: pd.DataFrame) -> tuple[pd.DataFrame, list[str]]:
    """The frame as DuckDB can take it, and the Python that makes the same changes."""
    import pandas as pd

    changes = []
    if any(frame.index.names) or not pd.api.types.is_integer_dtype(frame.index):
        frame = frame.reset_index(allow_duplicates=True)
        changes.append("frame = frame.reset_index(allow_duplicates=True)")
    taken: set[str] = set()
    levels = [label if isinstance(label, tuple) else (label,) for label in frame.columns]
    names = [
        unique(tidy(" - ".join(filter(None, map(str, parts)))) or f"Column {n}", taken)
        for n, parts in enumerate(levels, 1)
    ]
    if names != list(frame.columns):
        frame = frame.set_axis(names, axis="columns")
        changes.append(enclosed("frame = frame.set_axis([", packed(map(repr, names)), '], axis="columns")'))
    for name in names:
        if change := _conversion(frame[name]):
            frame = frame.assign(**{name: change[0]})
            changes.append(f"frame = frame.assign(**{{{name!r}: frame[{name!r}]{change[1]}}})")
    return frame, changes


def _conversion(column: pd.Series[Any]) -> tuple[pd.Series[Any], str] | None:
    import pandas as pd

    kind = column.dtype
    if isinstance(kind, pd.DatetimeTZDtype):
        return column.dt.tz_localize(None), ".dt.tz_localize(None)"
    if isinstance(kind, pd.PeriodDtype):
        return column.dt.start_time, ".dt.start_time"
    if kind.kind == "m":
        return column.dt.total_seconds() / 60, ".dt.total_seconds() / 60"
    if kind == "float16":
        return column.astype("float64"), '.astype("float64")'
    inferred_kind = pd.api.types.infer_dtype(column) if kind == "object" else ""
    labels = isinstance(kind, pd.CategoricalDtype) and kind.categories.dtype.kind not in "iufb"
    if (
        labels
        or isinstance(kind, pd.IntervalDtype)
        or kind.kind == "c"
        or inferred_kind in ("mixed", "mixed-integer", "empty")
    ):
        return column.astype("string"), '.astype("string")'
    return None
