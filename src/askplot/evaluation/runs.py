"""A run: every case examined and stored in a folder, which can be resumed, reported on and compared."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from askplot.core import output
from askplot.core.errors import DataError, ModelError
from askplot.core.home import home
from askplot.evaluation.cases import Case
from askplot.evaluation.examiner import Examiner
from askplot.evaluation.journal import Journal, setup_digest
from askplot.evaluation.marks import Json

RUN_VERSION = 1
MOST_UNHEARD = 3  # questions in a row with no reply from the model, before the run stops


@dataclass(frozen=True)
class Run:
    folder: Path
    about: Json  # run.json
    lines: list[Json]
    resumed: int = 0  # the lines that an earlier, stopped run had finished


def evaluate(
    cases: Sequence[Case],
    examiner: Examiner,
    folder: Path | None = None,
    reached: Callable[[int], None] = lambda done: None,
) -> Run:
    """Resumes an unfinished run of the same cases and set-up. A finished one is never reused."""
    examiner.open_data(cases)
    setup = setup_digest(examiner, cases)
    folder = folder or _default_folder(setup)
    about = _begin(folder, setup, examiner)
    journal = Journal(folder / "lines.jsonl")
    kept = {key for key, line in journal.entries.items() if not examiner.went_unheard(line)}
    unheard = 0
    for done, case in enumerate(cases, start=1):
        if case.id not in kept:
            journal.add(case.id, line := examiner.examine(case))
            unheard = unheard + 1 if examiner.went_unheard(line) else 0
            if unheard == MOST_UNHEARD:
                raise ModelError(f"{line['answer']['text']} The run is stopped. The same command resumes it.")
        reached(done)
    about = _write_about(folder, {**about, "finished": True})
    return Run(folder, about, [journal.entries[case.id] for case in cases], len(kept))


def load_run(folder: Path) -> Run:
    if (about := _read_about(folder)) is None:
        raise DataError(f"{folder} is not the folder of an `askplot eval` run: it has no run.json.")
    return Run(folder, about, list(Journal(folder / "lines.jsonl").entries.values()))


def _default_folder(setup: str) -> Path:
    runs = home() / "evaluations"
    stopped = (folder for folder in sorted(runs.glob(f"*-{setup[:6]}")) if _is_resumable(_read_about(folder), setup))
    return next(stopped, runs / f"{datetime.now():%Y%m%d-%H%M%S}-{setup[:6]}")


def _is_resumable(about: Json | None, setup: str) -> bool:
    return about is not None and about["setup"] == setup and not about["finished"]


def _begin(folder: Path, setup: str, examiner: Examiner) -> Json:
    about = _read_about(folder)
    if about is not None and _is_resumable(about, setup):
        return about
    try:
        if about is None and folder.exists() and any(folder.iterdir()):
            raise DataError(f"{folder} holds other files. Name a new folder, or that of an earlier run to replace.")
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "lines.jsonl").write_text("")
    except OSError as error:
        raise DataError(f"Can't keep the run in {folder}: {error.strerror}.") from None
    model = examiner.model
    planner = (
        "the embedded planner" if model is None else model.name + (f" with {model.prompt.name}" if model.prompt else "")
    )
    started = f"{datetime.now():%Y-%m-%d %H:%M}"
    return _write_about(folder, {"planner": planner, "started": started, "setup": setup, "finished": False})


def _read_about(folder: Path) -> Json | None:
    try:
        about = json.loads((folder / "run.json").read_bytes())
    except (OSError, ValueError):
        return None
    if not isinstance(about, dict) or about.get("version") != RUN_VERSION or "setup" not in about:
        raise DataError(f"{folder / 'run.json'} is not in format version {RUN_VERSION}, which this askplot reads.")
    return about


def _write_about(folder: Path, about: Json) -> Json:
    about = {"version": RUN_VERSION, **about}
    output.write(folder / "run.json", json.dumps(about, indent=2))
    return about
