"""JSON and JSON Lines."""

from __future__ import annotations

import io
import json
from collections.abc import Iterator
from contextlib import nullcontext
from functools import partial
from typing import TYPE_CHECKING, Any

from askplot.core.errors import DataError
from askplot.reading import limits
from askplot.reading.formats.storing import large_table
from askplot.reading.formats.text import TextFile
from askplot.reading.formats.typed import draft_of_relation, load_frame
from askplot.reading.loading import Loaded, Store, load
from askplot.reading.options import ReadOptions
from askplot.reading.recipe import Table
from askplot.reading.writing import file_argument, literal, python

if TYPE_CHECKING:
    import pandas as pd
    from duckdb import DuckDBPyConnection as Connection


def tables(file: TextFile, options: ReadOptions) -> list[Table]:
    if file.size > limits.GRID_BYTES:
        return [large_table(file, options, partial(_scan, file, options))]
    sample = file.read()
    document, parsing = _parsed(sample.pieces[0])
    if _depth(document) > limits.MAX_NESTING:
        raise DataError(f"it is nested more than {limits.MAX_NESTING} deep, which is the limit")
    opening, imports = file.opening(sample.encoding)
    imports = (*imports, "import json", "import pandas as pd")
    found = list(_frames(document, "document", ""))
    if not found:
        raise DataError("it holds no list of records")
    return [
        Table(
            partial(
                load_frame,
                frame=frame,
                options=options,
                imports=imports,
                lines=f"with {opening} as file:\n    document = {parsing}\nframe = {code}",
            ),
            part if len(found) > 1 else "",
        )
        for part, frame, code in found
    ]


def _parsed(text: str) -> tuple[Any, str]:
    """The document, and the Python that parses it."""
    try:
        try:
            return json.loads(text, parse_constant=str), "json.load(file, parse_constant=str)"  # NaN and Infinity
        except json.JSONDecodeError as error:
            if not error.msg.startswith("Extra data"):
                raise
        return [
            _line(line, n) for n, line in enumerate(io.StringIO(text, newline=None), 1) if line.strip()
        ], "[json.loads(line, parse_constant=str) for line in file if line.strip()]"
    except json.JSONDecodeError as error:
        raise DataError(
            f"it is not valid JSON at line {error.lineno} ({error.msg})" if text.strip() else "it is empty"
        ) from None
    except RecursionError:
        raise DataError(f"it is nested more than {limits.MAX_NESTING} deep, which is the limit") from None
    except ValueError as error:
        raise DataError(f"it is not valid JSON ({error})") from None


def _line(line: str, number: int) -> Any:
    try:
        return json.loads(line, parse_constant=str)
    except json.JSONDecodeError as error:
        raise DataError(f"it is not valid JSON at line {number} ({error.msg})") from None


def _depth(document: Any) -> int:
    depth, level = 0, [document]
    while level and depth <= limits.MAX_NESTING:
        children = (
            item.values() if isinstance(item, dict) else item for item in level if isinstance(item, dict | list)
        )
        depth, level = depth + 1, [child for items in children for child in items if isinstance(child, dict | list)]
    return depth


def _frames(node: Any, code: str, key: str) -> Iterator[tuple[str, pd.DataFrame, str]]:
    """Each table in the document: its key, its frame, and the Python that makes the frame."""
    import pandas as pd

    if isinstance(node, list) and node:
        if all(isinstance(item, dict) for item in node):
            yield key, pd.json_normalize(node).convert_dtypes(), f"pd.json_normalize({code}).convert_dtypes()"
        elif len(node) > 1 and _are_rows(node) and all(isinstance(cell, str) for cell in node[0]):
            yield key, pd.DataFrame(node[1:], columns=node[0]), f"pd.DataFrame({code}[1:], columns={code}[0])"
        elif not key:  # an API's reply may put the records beside a summary
            for place, item in enumerate(node[:10]):
                yield from _frames(item, f"{code}[{place}]", str(place + 1)) if isinstance(item, list) else ()
    elif isinstance(node, dict) and node:
        yield from _frames_of_object(node, code, key)


def _frames_of_object(node: dict[str, Any], code: str, key: str) -> Iterator[tuple[str, pd.DataFrame, str]]:
    import pandas as pd

    values = list(node.values())
    flat = all(
        isinstance(v, dict | list)
        and v
        and not any(isinstance(c, dict | list) for c in (v.values() if isinstance(v, dict) else v))
        for v in values
    )
    if (
        isinstance(node.get("columns"), list)
        and isinstance(node.get("data"), list)
        and _are_rows([node["columns"], *node["data"]])
    ):
        yield (
            key,
            pd.DataFrame(node["data"], columns=list(map(str, node["columns"]))),
            f'pd.DataFrame({code}["data"], columns=list(map(str, {code}["columns"])))',
        )
    elif flat and _are_rows(values) and len(values[0]) > 1:
        yield key, pd.DataFrame(node), f"pd.DataFrame({code})"
    elif flat and len(values) > 1 and all(isinstance(v, dict) and v.keys() == values[0].keys() for v in values):
        if all(label.isdecimal() and len(label) != 4 for label in list(values[0])[:3]):  # as pandas writes a frame
            yield key, pd.DataFrame(node).reset_index(drop=True), f"pd.DataFrame({code}).reset_index(drop=True)"
        else:
            yield (
                key,
                pd.DataFrame.from_dict(node, orient="index").rename_axis("key"),
                f'pd.DataFrame.from_dict({code}, orient="index").rename_axis("key")',
            )
    else:
        for name, value in node.items():
            yield from _frames(value, f"{code}[{python(name)}]", name or "_")


def _are_rows(items: list[Any]) -> bool:
    return all(isinstance(item, list) and len(item) == len(items[0]) for item in items)


def _scan(file: TextFile, options: ReadOptions, con: Connection, name: str, store: Store) -> Loaded:
    """A large array or a file of lines, which DuckDB streams. Left alone, it would guess at the order of dates."""
    encoding = file.encoding_of(file.start())
    copied = file.packing is not None or encoding != "utf-8"
    settings = "sample_size = -1, dateformat = '%Y-%m-%d', timestampformat = '%Y-%m-%d %H:%M:%S'"
    with file.copied(encoding) if copied else nullcontext(file.path) as path:
        described = con.sql(f"FROM read_json({file_argument(path)}, {settings}, maximum_depth = {limits.MAX_NESTING})")
        columns = ", ".join(
            f"{literal(column)}: {literal(str(kind))}"
            for column, kind in zip(described.columns, described.types, strict=True)
        )
        relation = f"read_json({file_argument(path)}, format = 'auto', columns = {{{columns}}})"
        typed = load(con, draft_of_relation(con, relation, options), relation, options, store)
    lines, imports, source = file.copying(encoding, name) if copied else ("", (), file_argument(path))
    return typed.loaded(name, relation.replace(file_argument(path), source, 1), lines, imports)
