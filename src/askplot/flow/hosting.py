"""How Prompt Flow is running this node: as a test, in a batch, or behind a server."""

import multiprocessing.process
import sys
from pathlib import Path

from askplot.flow.batches import current_batch


def is_served() -> bool:
    # Both serving engines, and Azure ML's, are built on this module, and nothing else imports it.
    return "promptflow.core._serving.app_base" in sys.modules


def user_folders() -> list[Path]:
    """What a relative path may be relative to: the batch file's folder, then the shell's.

    A node's own working folder is the flow's. `multiprocessing` notes the one that the process started in, and hands it
    on to batch workers.
    """
    started_in = multiprocessing.process.ORIGINAL_DIR  # type: ignore[attr-defined]
    batch = current_batch()
    return [*([batch.file.parent] if batch and batch.file else ()), Path(started_in or ".")]
