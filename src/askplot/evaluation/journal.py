"""Finished steps in a file, one a line, so that stopped work resumes without paying for them again."""

import hashlib
import json
from collections.abc import Iterable
from dataclasses import fields
from importlib.metadata import version
from pathlib import Path
from typing import Any

from askplot.core.errors import DataError
from askplot.evaluation.cases import Case
from askplot.evaluation.examiner import Examiner
from askplot.evaluation.marks import Json
from askplot.ingest import fingerprint
from askplot.llm import Model

JOURNAL_VERSION = 1


class Journal:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.entries: dict[str, Json] = {}
        for text in path.read_bytes().splitlines() if path.is_file() else ():
            try:
                entry = json.loads(text)
            except ValueError:
                continue  # the process was killed while it wrote this line
            if not isinstance(entry, dict) or entry.get("version") != JOURNAL_VERSION:
                raise DataError(f"{path} is not in format version {JOURNAL_VERSION}, which this askplot reads.")
            self.entries[entry["key"]] = entry

    def add(self, key: str, entry: Json) -> None:
        self.entries[key] = {"version": JOURNAL_VERSION, "key": key, **entry}
        try:
            with self.path.open("a", encoding="utf-8") as file:
                file.write("\n" + json.dumps(self.entries[key]))  # on a new line, in case the last was cut short
        except OSError as error:
            raise DataError(f"Can't write {self.path}: {error.strerror}.") from None


def digest(*parts: Any) -> str:
    return hashlib.sha256(json.dumps(parts, default=str, sort_keys=True).encode()).hexdigest()[:16]


def setup_digest(examiner: Examiner, cases: Iterable[Case]) -> str:
    """Changes with anything that could change an answer, so that stale steps are never resumed."""
    cases = list(cases)
    sources = sorted({source for case in cases for source in case.data if "://" not in source})
    model = examiner.model
    plugins = [file for folder in model.plugins for file in sorted(folder.rglob("*"))] if model else []
    edited = [examiner.dictionary, examiner.style, model and model.prompt, *plugins]
    return digest(
        version("askplot"),
        [case.to_dict() for case in cases],
        [repr(fingerprint(source)) for source in sources],
        [file.read_bytes() for file in edited if file and file.is_file() and file.suffix != ".pyc"],
        [_settings(model), _settings(examiner.judge), examiner.date_order],
    )


def _settings(model: Model | None) -> Json:
    """Without the key and the time-out, so that work resumes once they are mended."""
    mendable = ("api_key", "timeout")
    return (
        {item.name: getattr(model, item.name) for item in fields(model) if item.name not in mendable} if model else {}
    )
