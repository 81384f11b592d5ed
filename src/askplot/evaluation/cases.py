"""Case files: JSON Lines, a question and its truth on each line, which Prompt Flow reads as they are."""

import json
import os
import zlib
from collections.abc import Iterable
from dataclasses import asdict, dataclass, replace
from importlib.resources import files
from pathlib import Path
from typing import Any

from askplot.core import output
from askplot.core.errors import DataError
from askplot.evaluation.truth import Refusal, Truth, read_kinds, read_truths

CASE_VERSION = 1
SPLITS = ("train", "validation", "test")
EVALUATIONS = Path(str(files("askplot.evaluations")))
SAMPLE_CASES = EVALUATIONS / "cases.jsonl"


@dataclass(frozen=True)
class Case:
    id: str
    question: str
    groundtruth: Any  # as stored; see `truths`
    category: str = "general"
    split: str = "test"
    data: tuple[str, ...] = ()  # none: the sample tables
    history: tuple[str, ...] = ()  # the questions asked before this one
    chart: tuple[str, ...] = ()  # the kinds that earn the rubric's point
    plugins: tuple[str, ...] = ()  # functions that the planner should call, or with "not " before them, should not

    @property
    def truths(self) -> tuple[Truth, ...]:
        return read_truths(self.groundtruth)

    @property
    def answerable(self) -> bool:
        return Refusal() not in self.truths

    def to_dict(self) -> dict[str, Any]:
        fields = {name: list(value) if isinstance(value, tuple) else value for name, value in asdict(self).items()}
        fields["data"] = fields["data"] if len(self.data) > 1 else "".join(self.data)
        fields["groundtruth"] = fields.pop("groundtruth")  # the long field goes last
        return {"version": CASE_VERSION, **fields}

    @staticmethod
    def from_dict(stored: Any, default_id: str = "case") -> "Case":
        if not isinstance(stored, dict):
            raise DataError("A case must be a JSON object.")
        # Prompt Flow fills a field that only other lines have with NaN.
        fields = {name: value for name, value in stored.items() if value not in (None, "") and value == value}
        if (version := fields.pop("version", CASE_VERSION)) != CASE_VERSION:
            raise DataError(f"The case has format version {version!r}, and this askplot reads version {CASE_VERSION}.")
        if unknown := fields.keys() - Case.__dataclass_fields__.keys():
            raise DataError(
                f"A case has no field {min(unknown)!r}. Its fields: {', '.join(Case.__dataclass_fields__)}."
            )
        for name in ("question", "groundtruth"):
            if name not in fields:
                raise DataError(f"The case has no `{name}`.")
        if fields.get("split", "test") not in SPLITS:
            raise DataError(f"`split` must be one of: {', '.join(SPLITS)}.")
        read_truths(fields["groundtruth"])
        fields |= {name: str(fields[name]) for name in ("id", "question", "category") if name in fields}
        fields |= {name: _texts(name, fields.get(name, [])) for name in ("data", "history", "plugins")}
        return Case(**{"id": default_id, **fields, "chart": read_kinds(fields.get("chart"))})


def read_cases(path: Path) -> list[Case]:
    """The cases of a file. Their `data` paths are taken from the file's folder."""
    try:
        lines = path.read_text(encoding="utf-8-sig").split("\n")
    except (OSError, UnicodeDecodeError) as error:
        raise DataError(
            f"Can't read the cases in {path}: {getattr(error, 'strerror', 'it is not UTF-8 text')}."
        ) from None
    cases: dict[str, Case] = {}
    for number, line in enumerate(lines, start=1):
        if not line.strip():
            continue
        try:
            case = Case.from_dict(json.loads(line), default_id=f"line-{number}")
        except (ValueError, RecursionError):
            raise DataError(f"{path}, line {number}: this is not JSON. A case file has one object a line.") from None
        except DataError as error:
            raise DataError(f"{path}, line {number}: {error}") from None
        if case.id in cases:
            raise DataError(f"{path}, line {number}: the id {case.id!r} is used twice.")
        sources = (
            name if _is_url(name) else str((path.parent / Path(name).expanduser()).resolve()) for name in case.data
        )
        cases[case.id] = replace(case, data=tuple(sources))
    if not cases:
        raise DataError(f"{path} has no cases.")
    return list(cases.values())


def case_lines(cases: Iterable[Case]) -> str:
    return "".join(json.dumps(case.to_dict(), ensure_ascii=False, allow_nan=False) + "\n" for case in cases)


def write_cases(cases: Iterable[Case], path: Path) -> None:
    """Paths to tables are written from the file's folder, so that both can be moved together."""
    folder, cases = path.resolve().parent, list(cases)
    portable = (
        replace(case, data=tuple(name if _is_url(name) else os.path.relpath(name, folder) for name in case.data))
        for case in cases
    )
    output.write(path, case_lines(portable), [name for case in cases for name in case.data])


def split_of(question: str) -> str:
    """Two questions in five are for testing. A question keeps its side when others are added."""
    return "test" if zlib.crc32(question.casefold().encode()) % 5 < 2 else "train"


def _texts(name: str, value: Any) -> tuple[str, ...]:
    listed = value if isinstance(value, list) else [value]
    if not all(isinstance(item, str) for item in listed):
        raise DataError(f"`{name}` must be text, or a list of texts.")
    return tuple(listed)


def _is_url(source: str) -> bool:
    return "://" in source
