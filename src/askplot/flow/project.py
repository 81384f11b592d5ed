"""The plugins of the project that a flow is in."""

import hashlib
import json
from importlib.resources import files
from pathlib import Path

RECORD = "written.json"  # a fingerprint of each plugin as `askplot init` wrote it


def project_plugins(flow_folder: Path) -> tuple[Path, ...]:
    """The folders in `plugins/`, within the flow's folder or else beside `flows/`.

    An unedited copy of a packaged plugin is left out, so that a newer askplot uses its own.
    """
    homes = [flow_folder, *([flow_folder.parents[1]] if flow_folder.parent.name == "flows" else [])]
    plugins = next((home / "plugins" for home in homes if (home / "plugins").is_dir()), None)
    if plugins is None:
        return ()
    written = json.loads((plugins / RECORD).read_bytes())["plugins"] if (plugins / RECORD).exists() else {}
    packaged = Path(str(files("askplot.plugins")))
    folders = (path for path in sorted(plugins.iterdir()) if path.is_dir() and path.name[0] not in "._")
    return tuple(f for f in folders if fingerprint(f) not in (written.get(f.name), fingerprint(packaged / f.name)))


def fingerprint(plugin: Path) -> str:
    sources = sorted(path for path in plugin.glob("*") if path.is_file())
    return hashlib.sha256(b"".join(path.name.encode() + path.read_bytes() for path in sources)).hexdigest()


def record(plugins: Path) -> str:
    """The contents of RECORD for a copy of these plugins."""
    folders = sorted(path.parent for path in plugins.glob("*/plugin.py"))
    return json.dumps({"version": 1, "plugins": {path.name: fingerprint(path) for path in folders}}, indent=2) + "\n"
