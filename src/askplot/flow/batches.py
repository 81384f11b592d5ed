"""What Prompt Flow recorded of the batch that this node is in. A run in the cloud has no such record."""

import json
import sqlite3
import sys
from contextlib import closing
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from askplot.core.errors import AskplotError

OPTIONAL = "optional:"


@dataclass(frozen=True)
class Batch:
    file: Path | None
    mapped: frozenset[str]  # the inputs that its column mapping names


def batch_name() -> str | None:
    if "promptflow.tracing" not in sys.modules:  # then no batch is running, and it may not be installed
        return None
    context = _context()
    return str(context["root_run_id"]) if context.get("run_mode") == "Batch" else None


def current_batch() -> Batch | None:
    name = batch_name()
    return _recorded(name) if name else None


def optional(value: Any) -> Any:
    """An input, where `optional:FIELD` stands for that field of the batch's line, or None if the line has none.

    Prompt Flow's own `${data.FIELD}` fails the whole batch if no line has the field.
    """
    marker = value[0] if isinstance(value, list) and len(value) == 1 else value
    if not isinstance(marker, str) or not marker.startswith(OPTIONAL):
        return value
    field, batch = marker.removeprefix(OPTIONAL), current_batch()
    if batch is None or batch.file is None:
        raise AskplotError(f"`{marker}` works only in a batch on this machine. Map ${{data.{field}}} in its place.")
    found = _lines(batch.file, batch_name())[int(_context()._get_otel_attributes()["line_number"])].get(field)
    return found if found == found else None  # NaN fills a field that only other lines have


def _context() -> Any:
    from promptflow.tracing._operation_context import OperationContext

    return OperationContext.get_instance()


@cache
def _recorded(name: str) -> Batch | None:
    """Prompt Flow's own reader takes a lock that a forked worker can't use."""
    from promptflow._sdk._constants import LOCAL_MGMT_DB_PATH

    if not LOCAL_MGMT_DB_PATH.exists():
        return None
    with closing(sqlite3.connect(f"{LOCAL_MGMT_DB_PATH.as_uri()}?mode=ro", uri=True)) as runs:
        row = runs.execute("SELECT data, properties FROM run_info WHERE name = ?", [name]).fetchone()
    if row is None:
        return None
    return Batch(Path(row[0]) if row[0] else None, frozenset(json.loads(row[1]).get("column_mapping") or ()))


@cache
def _lines(file: Path, _run: str) -> list[dict[str, Any]]:
    from promptflow._utils.load_data import load_data

    lines: list[dict[str, Any]] = load_data(file)
    return lines
