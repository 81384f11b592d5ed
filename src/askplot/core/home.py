"""Where askplot keeps its state."""

import os
from pathlib import Path

from platformdirs import user_data_path


def home() -> Path:
    """The folder for history, caches and saved charts. Whoever writes there creates it."""
    return Path(os.environ.get("ASKPLOT_HOME") or user_data_path("askplot", appauthor=False)).expanduser()
