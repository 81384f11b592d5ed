"""Plugins from a user's folders: their own, and edited copies that take a packaged one's place."""

import importlib.util
import sys
import threading
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from semantic_kernel.functions import KernelPlugin

from askplot.core.errors import ModelError

PACKAGED = {
    "analyses": "AnalysesPlugin",
    "answer": "AnswerPlugin",
    "dataframe": "DataFramePlugin",
    "search": "SearchPlugin",
    "styling": "StylingPlugin",
}

_importing = threading.Lock()


def packaged_plugin(name: str, folders: Sequence[Path]) -> Any:
    """The plugin's class, from the last of the folders that has its name, or else as packaged."""
    copies = [folder.resolve() for folder in folders if folder.resolve().name == name]
    if not copies:
        return getattr(importlib.import_module(f"askplot.plugins.{name}"), PACKAGED[name])
    try:
        return getattr(_imported(copies[-1]), PACKAGED[name])
    except Exception as error:  # loading runs the user's code, which can raise anything
        raise ModelError(
            f"The plugin folder {copies[-1]} has the name of a packaged plugin, but can't take its place: {error}. "
            f"It must be a package that has {PACKAGED[name]}. Mend it, or rename it."
        ) from None


def own_plugins(folders: Sequence[Path]) -> list[KernelPlugin]:
    return [_own(folder) for folder in dict.fromkeys(map(Path.resolve, folders)) if folder.name not in PACKAGED]


def _own(folder: Path) -> KernelPlugin:
    try:
        plugin = KernelPlugin.from_directory(folder.name, str(folder.parent))
    except Exception as error:
        raise ModelError(f"Can't load the plugin folder {folder} (ASKPLOT_PLUGINS): {error}") from None
    plugin.functions = dict(sorted(plugin.functions.items()))  # the file system's order would change the prompt
    return plugin


def _imported(folder: Path) -> Any:
    """Imported under a name that changes with the files, so that an edit takes effect at the next question."""
    state = tuple((path, path.stat().st_mtime_ns) for path in sorted(folder.glob("*.py")))
    name = f"askplot_plugin_{folder.name}_{abs(hash(state))}"
    with _importing:
        if name not in sys.modules:
            spec: Any = importlib.util.spec_from_file_location(name, folder / "__init__.py")
            sys.modules[name] = importlib.util.module_from_spec(spec)
            try:
                spec.loader.exec_module(sys.modules[name])
            except BaseException:
                del sys.modules[name]
                raise
        return sys.modules[name]
