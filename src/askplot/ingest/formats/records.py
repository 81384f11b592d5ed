"""JSON and JSON Lines."""

from __future__ import annotations

import io
import json
from collections.abc import Iterator
from contextlib import nullcontext
from functools import partial
from typing import TYPE_CHECKING, Any

from askplot.core.errors import DataError
from askplot.ingest import limits
from askplot.ingest.formats.storing import large_table
from askplot.ingest.formats.text import TextFile
from askplot.ingest.formats.typed import draft_of_relation, load_frame
from askplot.ingest.loading import Store, load
from askplot.ingest.options import ReadOptions
from askplot.ingest.quoting import enclosed, file_argument, literal, packed, python
from askplot.ingest.recipe import Table
from askplot.ingest.view import Loaded, View

if TYPE_CHECKING:
    import pandas as pd
    from duckdb import DuckDBPyConnection as Connection

_TOO_DEEP = f"it is nested more than {limits.MAX_NESTING} deep, which is the limit"


def tables(file: TextFile, options: ReadOptions) -> list[Table]:
    if file.size > limits.GRID_BYTES:
        return [large_table(file, options, partial(_scan, file, options))]
    sample = file.read()
    document, parsing = _parsed(sample.pieces[0])
    _check_depth(document)
    found = list(_frames(document, "document", ""))
    if not found:
        raise DataError("it holds no list of records")
    opening, imports = file.opening(sample.encoding)
    reading = f"with {opening} as file:\n    document = {parsing}"
    load_part = partial(load_frame, options=options, imports=(*imports, "import json", "import pandas as pd"))
    return [
        Table(
            partial(load_part, frame=frame, lines=f"{reading}\n{lines}"),
            key if len(found) > 1 else "",
            header=partial(map, str, frame.columns),
        )
        for key, frame, lines in found
    ]


def _parsed(text: str) -> tuple[Any, str]:
    """The document, and the Python that parses it. NaN and Infinity stay text, which is then read as missing."""
    lines = [(number, line) for number, line in enumerate(io.StringIO(text, newline=None), 1) if line.strip()]
    if not lines:
        raise DataError("it is empty")
    first = lines[0][1].strip()
    if len(lines) > 1 and first[0] + first[-1] in ("{}", "[]"):
        records = [_loads(line, number) for number, line in lines]
        return records, "[json.loads(line, parse_constant=str) for line in file if line.strip()]"
    return _loads(text), "json.load(file, parse_constant=str)"


def _loads(text: str, line: int | None = None) -> Any:
    try:
        return json.loads(text, parse_constant=str)
    except json.JSONDecodeError as error:
        raise DataError(f"it is not valid JSON at line {line or error.lineno} ({error.msg})") from None
    except ValueError as error:
        raise DataError(f"it is not valid JSON ({error})") from None
    except RecursionError:
        raise DataError(_TOO_DEEP) from None


def _children(node: Any) -> list[Any]:
    """The objects and arrays directly inside one."""
    items = node.values() if isinstance(node, dict) else node if isinstance(node, list) else ()
    return [item for item in items if isinstance(item, dict | list)]


def _check_depth(document: Any) -> None:
    level = [document]
    for _ in range(limits.MAX_NESTING):
        level = [child for node in level for child in _children(node)]
    if level:
        raise DataError(_TOO_DEEP)


def _frames(node: Any, path: str, key: str) -> Iterator[tuple[str, pd.DataFrame, str]]:
    """Each table in the document: its key, its frame, and the Python that makes the frame."""
    if shaped := _frame(node):
        yield key, shaped[0], f"found = {path}\nframe = {shaped[1]}"
    elif isinstance(node, dict):
        for name, child in node.items():
            yield from _frames(child, f"{path}[{python(name)}]", name)
    elif isinstance(node, list) and not key:  # an API's reply may put the records beside a summary
        for place, child in enumerate(node[:10]):
            yield from _frames(child, f"{path}[{place}]", str(place + 1))


def _frame(found: Any) -> tuple[pd.DataFrame, str] | None:
    import pandas as pd

    children = _children(found)
    if isinstance(found, dict) and _are_rows([found.get("columns"), *_children(found.get("data"))]):
        frame = pd.DataFrame(_children(found["data"]), columns=list(map(str, found["columns"])))
        return frame, 'pd.DataFrame(found["data"], columns=list(map(str, found["columns"])))'
    if not children or len(children) < len(found):
        return None
    if isinstance(found, list):
        if all(isinstance(child, dict) for child in children):
            return pd.json_normalize(found), "pd.json_normalize(found)"
        if _are_rows(children) and all(isinstance(cell, str) for cell in found[0]):
            return pd.DataFrame(found[1:], columns=found[0]), "pd.DataFrame(found[1:], columns=found[0])"
        return None
    if len(children) < 2 or any(map(_children, children)):
        return None
    if _are_rows(children):
        return pd.DataFrame(found), "pd.DataFrame(found)"
    if not all(isinstance(child, dict) and child and child.keys() == children[0].keys() for child in children):
        return None
    if next(iter(children[0])) == "0":  # by column, as pandas writes a frame
        return pd.DataFrame(found).reset_index(drop=True), "pd.DataFrame(found).reset_index(drop=True)"
    frame = pd.DataFrame.from_dict(found, orient="index").rename_axis("key")
    return frame, 'pd.DataFrame.from_dict(found, orient="index").rename_axis("key")'


def _are_rows(items: list[Any]) -> bool:
    return len(items) > 1 and all(isinstance(item, list) and len(item) == len(items[0]) > 0 for item in items)


def _scan(file: TextFile, options: ReadOptions, con: Connection, name: str, store: Store) -> Loaded:
    """A large array or a file of lines, which DuckDB streams. Left alone, it would guess at the order of dates."""
    encoding = file.encoding_of(file.start())
    copied = file.packing is not None or encoding != "utf-8"
    settings = "sample_size = -1, dateformat = '%Y-%m-%d', timestampformat = '%Y-%m-%d %H:%M:%S'"
    with file.copied(encoding) if copied else nullcontext(file.path) as path:
        source = file_argument(path)
        described = con.sql(f"FROM read_json({source}, {settings}, maximum_depth = {limits.MAX_NESTING})")
        types = zip(described.columns, described.types, strict=True)
        columns = enclosed("columns = {", packed(f"{literal(key)}: {literal(str(kind))}" for key, kind in types), "}")
        relation = f"read_json({source}, format = 'auto', {columns})"
        view = load(con, View(draft_of_relation(con, relation, options), options), relation, store)
    lines, imports, source = file.copying(encoding, name) if copied else ("", (), source)
    return view.loaded(name, f"read_json({source}, format = 'auto', {columns})", lines, imports)
