"""How Prompt Flow is running this node: as a test, in a batch, or behind a server."""

import multiprocessing.process
import sqlite3
import sys
from contextlib import closing
from functools import cache
from pathlib import Path


def is_served() -> bool:
    # Both serving engines, and Azure ML's, are built on this module, and nothing else imports it.
    return "promptflow.core._serving.app_base" in sys.modules


def batch_name() -> str | None:
    from promptflow.tracing._operation_context import OperationContext

    context = OperationContext.get_instance()
    return str(context["root_run_id"]) if context.get("run_mode") == "Batch" else None


def user_folders() -> list[Path]:
    """What a relative path may be relative to: the batch file's folder, then the shell's.

    A node's own working folder is the flow's. `multiprocessing` notes the one that the process started in, and hands it
    on to batch workers.
    """
    started_in = multiprocessing.process.ORIGINAL_DIR  # type: ignore[attr-defined]
    batch = batch_name()
    return [*(_batch_folders(batch) if batch else ()), Path(started_in or ".")]


@cache
def _batch_folders(name: str) -> tuple[Path, ...]:
    """From Prompt Flow's record of the run. Its own reader takes a lock that a forked worker can't use."""
    from promptflow._sdk._constants import LOCAL_MGMT_DB_PATH

    if not LOCAL_MGMT_DB_PATH.exists():  # a run in the cloud
        return ()
    with closing(sqlite3.connect(f"{LOCAL_MGMT_DB_PATH.as_uri()}?mode=ro", uri=True)) as runs:
        rows = runs.execute("SELECT data FROM run_info WHERE name = ? AND data IS NOT NULL", [name]).fetchall()
    return tuple(Path(data).parent for (data,) in rows)
