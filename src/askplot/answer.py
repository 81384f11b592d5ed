"""What a question gets: a chart or a value, the numbers behind it and the code, or the reason why not."""

from __future__ import annotations

import copy
import html
import json
import os
import secrets
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any, Literal

import pandas as pd
import plotly.graph_objects as go

from askplot import export
from askplot.core import output
from askplot.core.errors import AskplotError
from askplot.core.plan import Plan

Status = Literal["chart", "answer", "clarify", "declined", "error"]

IMAGE_FORMATS = ("png", "svg", "pdf")
FORMATS = ("html", *IMAGE_FORMATS, "csv", "py", "json")
NOTEBOOK_ROWS = 20


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Answer:
    """The fields are the keys of `to_dict()`. All but `figure` and `table` are plain JSON already."""

    id: str = field(default_factory=lambda: secrets.token_hex(6))
    question: str
    status: Status
    text: str
    reading: str = ""
    figure: go.Figure | None = None
    table: pd.DataFrame | None = None
    code: str | None = None
    plan: dict[str, Any] | None = None
    notes: list[dict[str, str]] = field(default_factory=list)
    choices: list[str] = field(default_factory=list)
    lessons: list[dict[str, str] | None] = field(default_factory=list)
    sources: list[str] = field(default_factory=list)
    usage: dict[str, Any] = field(default_factory=dict)
    _data: tuple[Path, ...] = ()  # the files and folders asked of, which `save` never changes
    _plan: Plan | None = None  # what `plan` was written from, where this process made it

    def to_dict(self) -> dict[str, Any]:
        """The answer as plain JSON, with no NaN. A long table is cut, and a note says so."""
        plain = {item.name: getattr(self, item.name) for item in fields(self) if not item.name.startswith("_")}
        plain = copy.deepcopy({**plain, "figure": None, "table": None})
        if self.figure is not None:
            plain["figure"] = export.figure_json(self.figure)
        if self.table is not None:
            rows = plain["table"] = export.table_json(self.table)
            if len(rows) < len(self.table):
                text = f"This JSON lists the first {len(rows):,} of {len(self.table):,} rows. The CSV has them all."
                plain["notes"].append({"kind": "truncated", "text": text})
        return plain

    def export(self, format: str) -> bytes:
        """The answer as a file's contents: html, png, svg, pdf, csv, py or json."""
        if format not in FORMATS:
            raise AskplotError(f"Can't save as {format!r}. End the file's name with one of: .{', .'.join(FORMATS)}.")
        if format == "json":
            return json.dumps(self.to_dict(), ensure_ascii=False, indent=2, allow_nan=False).encode()
        if format == "py" and self.code is not None:
            return self.code.encode()
        if format == "csv" and self.table is not None:
            return export.csv(self.table).encode()
        if format == "html" and self.figure is not None:
            return export.html(export.figure_json(self.figure), self.text)
        if format == "html":
            return f'<!doctype html>\n<meta charset="utf-8">\n<title>askplot</title>\n{self._words_html()}'.encode()
        if format in IMAGE_FORMATS and self.figure is not None:
            return export.image(export.figure_json(self.figure), format)  # type: ignore[arg-type]
        lacks = {"py": "code", "csv": "table"}.get(format, "chart")
        raise AskplotError(f"This answer has no {lacks} to save as .{format}. It says: {self.text}")

    def save(self, path: str | os.PathLike[str]) -> Path:
        """Write the answer in the format that the file's ending names."""
        return output.write(path, self.export(Path(path).suffix.removeprefix(".").lower()), self._data)

    def __repr__(self) -> str:
        return f"<Answer {self.id} {self.status}: {self.text}>"

    def _repr_html_(self) -> str:
        if self.figure is None:
            return self._words_html()
        # The exported page works offline, and a frame keeps its scripts apart from the notebook's.
        page = html.escape(self.export("html").decode())
        height = (self.figure.layout.height or 560) + 40
        return self._words_html(f'<iframe srcdoc="{page}" style="width:100%;height:{height}px;border:0"></iframe>')

    def _words_html(self, chart: str = "") -> str:
        table = "" if chart or self.table is None else self.table.to_html(index=False, max_rows=NOTEBOOK_ROWS, border=0)
        lines = [*(note["text"] for note in self.notes), *self.choices, *self.sources]
        items = "".join(f"<li>{html.escape(line)}</li>" for line in lines)
        return f"<p>{html.escape(self.text)}</p>{chart}{table}<ul>{items}</ul>"


def plan_behind(answer: Answer) -> Plan | None:
    """Parsing a process's first plan would be a tenth of a command's time, so only a stored answer's is parsed."""
    return answer._plan or (Plan.from_dict(answer.plan) if answer.plan else None)


def restore(stored: dict[str, Any], data: tuple[Path, ...] = (), whole: pd.DataFrame | None = None) -> Answer:
    """The inverse of `to_dict()`. `whole` is the table, where that cut it."""
    figure = None if stored["figure"] is None else go.Figure(stored["figure"], skip_invalid=True)
    table = None if stored["table"] is None else pd.DataFrame(stored["table"])
    if whole is not None:
        table, stored = whole, {**stored, "notes": [note for note in stored["notes"] if not says_cut(note)]}
    return Answer(**{**stored, "figure": figure, "table": table}, _data=data)


def says_cut(note: dict[str, str]) -> bool:
    """Whether `to_dict()` added this note, on cutting a long table."""
    return note["text"].startswith("This JSON lists the first ")
