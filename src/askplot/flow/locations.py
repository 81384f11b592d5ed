"""The flow's `data` input, as something to open."""

import json
import os
from pathlib import Path
from typing import Any

from askplot.core.errors import DataError
from askplot.core.samples import SAMPLES
from askplot.flow.hosting import is_served, user_folders
from askplot.pipeline.sources import is_url

SERVED_DATA = "ASKPLOT_SERVED_DATA"


def locate(data: Any) -> tuple[str, ...]:
    """Absolute paths or URLs for a name or a list of names. None at all means the sample."""
    names = _names(data)
    if is_served():
        return _served(names)
    return tuple(name if is_url(name) else str(user_path(name)) for name in names)


def user_path(name: str) -> Path:
    candidates = [folder / os.path.expanduser(name) for folder in user_folders()]  # noqa: PTH111 (it never raises)
    return next((path for path in candidates if os.path.exists(path)), candidates[-1])  # noqa: PTH110 (nor does it)


def _names(data: Any) -> list[str]:
    if isinstance(data, str) and data.lstrip().startswith('["'):
        try:
            data = json.loads(data)
        except ValueError as error:
            raise DataError(f"`data` looks like a JSON list, but isn't one: {error}.") from None
    names = [] if data in (None, "", {}) else data if isinstance(data, list) else [data]
    if not all(isinstance(name, str) and name for name in names):
        raise DataError("`data` must be a path, a list of paths, or empty for the sample tables.")
    return names


def _served(names: list[str]) -> tuple[str, ...]:
    """A caller picks by name among what the deployment lists. Their text is never used as a path."""
    listed = [name if is_url(name) else str(user_path(name)) for name in _names(os.environ.get(SERVED_DATA))]
    if not names:
        return tuple(listed)
    offered = {name: place for entry in listed or [str(SAMPLES)] for name, place in _offers(entry).items()}
    if not set(names) <= offered.keys():
        raise DataError("This deployment doesn't serve that data. Leave `data` empty, or give a served file's name.")
    return tuple(offered[name] for name in names)


def _offers(entry: str) -> dict[str, str]:
    if is_url(entry):
        return {}
    listed = Path(entry)
    inside = [path for path in listed.iterdir() if path.is_file() and path.name[0] != "."] if listed.is_dir() else []
    tables = [path for path in inside if path.suffix not in (".yaml", ".yml", ".md")]
    return {name: str(path) for path in (*tables, listed) for name in (path.stem, path.name)}
