"""Print and save an answer, for every command that gives one."""

from __future__ import annotations

import argparse
import json
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from askplot.cli import terminal
from askplot.core.errors import AskplotError
from askplot.core.home import home

if TYPE_CHECKING:
    from askplot.answer import Answer

EXIT_STATUS = {"chart": 0, "answer": 0, "error": 1, "clarify": 3, "declined": 3}
ENDINGS = (".html", ".png", ".svg", ".pdf", ".csv", ".py", ".json")
KEPT_CHARTS = 50


def add_output_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print the whole answer as JSON")
    parser.add_argument(
        "--out", metavar="FILE", type=output_file, action="append", default=[], help=f"save as {' '.join(ENDINGS)}"
    )


def output_file(name: str) -> Path:
    if Path(name).suffix.lower() not in ENDINGS:
        raise argparse.ArgumentTypeError(f"{name} must end with one of {' '.join(ENDINGS)}")
    return Path(name).expanduser()


def report(answer: Answer, out: list[Path], *, as_json: bool = False) -> int:
    """Show the answer even if saving it fails, and give the exit status."""
    saved: list[Path] = []
    try:
        if EXIT_STATUS[answer.status] == 0:
            saved += (answer.save(path) for path in out)
        if answer.status == "chart" and not out and not as_json:
            saved.append(_keep_chart(answer))
    finally:
        if as_json:
            print(json.dumps(answer.to_dict(), allow_nan=False))
        else:
            terminal.show(answer, saved)
    return EXIT_STATUS[answer.status]


def _keep_chart(answer: Answer) -> Path:
    """Save under askplot's own folder. Each page carries plotly.js, so only the newest are kept."""
    folder = home() / "charts"
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise AskplotError(f"Can't save the chart in {folder}: {error.strerror}. Name a file with --out.") from None
    path = answer.save(folder / f"{answer.id}.html")
    with suppress(OSError):  # another askplot may be clearing up too
        for old in sorted(folder.glob("*.html"), key=lambda page: page.stat().st_mtime)[:-KEPT_CHARTS]:
            old.unlink()
    return path


def forget_charts(ids: Iterable[str]) -> None:
    for id in ids:
        (home() / "charts" / f"{id}.html").unlink(missing_ok=True)
