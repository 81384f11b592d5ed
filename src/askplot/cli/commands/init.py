"""askplot init DIR"""

import argparse
import json
from importlib.resources import files
from pathlib import Path

from askplot.core.errors import AskplotError

FOLDERS = ("flows", "plugins", "data/samples", "evaluations", "connections")
LEFT_OUT = {"__pycache__", ".promptflow", ".env", "wheels"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "folder", metavar="DIR", type=Path, help="where to write; a file that is there is never replaced"
    )


def run(args: argparse.Namespace) -> int:
    contents = {args.folder / name: content for name, content in _project().items()}
    new = {target: content for target, content in contents.items() if not target.exists()}
    try:
        for target, content in new.items():
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_bytes(content)
    except OSError as error:
        raise AskplotError(f"Can't write {error.filename}: {error.strerror}.") from None
    kept = len(contents) - len(new)
    print(f"Wrote {len(new)} files to {args.folder}" + (f", and kept {kept} that were there." if kept else "."))
    print("With the `flow` extra installed, run this in that folder:\n  pf flow test --flow flows/viz_flow")
    return 0


def _project() -> dict[Path, bytes]:
    from askplot.flow import project

    contents = {
        Path("pf.yaml"): (_packaged("flows") / "pf.yaml").read_bytes(),
        Path("requirements.txt"): f"{_requirement()}\n".encode(),
        Path("plugins", project.RECORD): project.record(_packaged("plugins")).encode(),
    }
    for name in FOLDERS:
        for source in sorted(_packaged(name).rglob("*")):
            relative = source.relative_to(_packaged(name))
            if source.is_file() and not LEFT_OUT & set(relative.parts) and relative != Path("__init__.py"):
                contents[name / relative] = source.read_bytes()
    return contents


def _requirement() -> str:
    """This very askplot, from wherever it was installed."""
    from importlib.metadata import distribution

    installed = distribution("askplot")
    origin = json.loads(installed.read_text("direct_url.json") or "{}")
    if vcs := origin.get("vcs_info"):
        return f"askplot[flow] @ {vcs['vcs']}+{origin['url']}@{vcs['commit_id']}"
    return f"askplot[flow] @ {origin['url']}" if origin else f"askplot[flow]=={installed.version}"


def _packaged(name: str) -> Path:
    package, _, inside = name.partition("/")
    return Path(str(files(f"askplot.{package}"))) / inside
