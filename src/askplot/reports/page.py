"""A report's answers as one page, which works offline and prints."""

from __future__ import annotations

import os
from collections.abc import Iterable
from dataclasses import dataclass
from html import escape
from importlib.resources import files
from pathlib import Path
from typing import Any

import pandas as pd

from askplot import export
from askplot.answer import Answer
from askplot.catalog import Catalog
from askplot.codegen.fields import describe
from askplot.codegen.words import say_column
from askplot.core import output
from askplot.core.errors import AskplotError
from askplot.core.notes import SHOWN_ON_CHART
from askplot.core.plan import Plan
from askplot.core.result import Result
from askplot.export.page import POLICY, in_script
from askplot.query import calendar

FORMATS = (".html", ".pdf")
_OPEN_ROWS, _MOST_ROWS, _MOST_COLUMNS = 14, 200, 9
_AT_THE_FOOT = ("reading", "source", "memory", "duplicates")
_STATUS = {"clarify": "Not answered, as the question is unclear", "declined": "Not answered", "error": "Failed"}
_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<link rel="icon" href="data:,">
<title>{title}</title>
<style>{style}</style>
<header><h1>{title}</h1>{sources}</header>
<main>
{sections}
</main>
<footer>{foot}</footer>
<script>{scripts}</script>
<script>
window.PlotlyGeoAssets = {{topojson: {outlines}}};
const places = document.querySelectorAll(".chart");
window.drawn = Promise.all({figures}.map(([figure, text], n) => drawFigure(places[n], figure, text)));
</script>
</html>
"""


@dataclass(frozen=True)
class Section:
    number: int  # of its entry, counted from 1
    entry: dict[str, Any]
    answer: Answer | None  # None for a heading or a paragraph

    @property
    def is_headline(self) -> bool:
        return bool(self.answer and self.answer.plan and self.answer.plan["chart"]["kind"] == "headline")

    @property
    def has_failed(self) -> bool:
        return self.answer is not None and self.answer.status in _STATUS

    @property
    def name(self) -> str:
        return str(self.entry.get("question", "A pinned answer"))


@dataclass(frozen=True, repr=False)
class Page:
    """What a report gives on some data."""

    title: str
    _sections: tuple[Section, ...]
    _catalog: Catalog
    _data: tuple[Path, ...]

    @property
    def answers(self) -> list[Answer]:
        """One for each question and pinned plan, in the report's order."""
        return [each.answer for each in self._sections if each.answer]

    @property
    def problems(self) -> list[str]:
        """A line for each entry that was not answered."""
        failed = (each for each in self._sections if each.has_failed)
        return [f"Entry {each.number}, “{each.name}”: {each.answer.text}" for each in failed if each.answer]

    def html(self) -> str:
        sections = sorted(self._sections, key=lambda each: not each.is_headline)
        drawn = [each.answer for each in sections if each.answer and each.answer.figure is not None]
        figures = [(export.figure_json(each.figure), each.text) for each in drawn]
        notes = (note["text"] for each in self.answers for note in each.notes if note["kind"] in _AT_THE_FOOT)
        warning = f"{len(self.problems)} of {len(self.answers)} questions were not answered. Each is marked below."
        return _PAGE.format(
            policy=POLICY,
            title=escape(self.title),
            style=(files("askplot.reports") / "page.css").read_text(encoding="utf-8"),
            sources="".join(map(_paragraph, self._sources())) + _paragraph(warning, "failed") * bool(self.problems),
            sections="\n".join(map(_section, sections)),
            foot=_list(notes),
            scripts="\n".join([export.plotly_js().decode(), export.page_js()]) if figures else "",
            outlines=in_script({name: a for figure, _ in figures for name, a in export.geo_assets(figure).items()}),
            figures=in_script(figures),
        )

    def pdf(self) -> bytes:
        """Needs what an image needs: Kaleido, and Chromium or Chrome."""
        return export.printed(self.html())

    def save(self, path: str | os.PathLike[str]) -> Path:
        """As .html or .pdf."""
        ending = Path(path).suffix.lower()
        if ending not in FORMATS:
            raise AskplotError(f"A report is saved as {' or '.join(FORMATS)}, not as {Path(path).name}.")
        return output.write(path, self.pdf() if ending == ".pdf" else self.html(), self._data)

    def __repr__(self) -> str:
        return f"<Page {self.title!r}: {len(self.answers)} answers, {len(self.problems)} problems>"

    def _sources(self) -> Iterable[str]:
        """The tables that were read, by their files' names and never their folders."""
        catalog, steps = self._catalog, [step for each in self.answers if each.plan for step in each.plan["steps"]]
        used = [name for name in catalog.names if any(f" {name}." in step or f" {name} on" in step for step in steps)]
        for name in used or catalog.primary_names[:3]:
            table, time, period = catalog.table(name), catalog.rows_of(name).time, ""
            file = None if catalog.parts(name) else catalog.file(name)
            if time and (column := table.columns[time]).count and (column.dated or column.time == "year"):
                ends = calendar.extent(column)
                period = ", " + " to ".join(f"{d.day} {d:%B} {d.year}" if column.dated else str(d.year) for d in ends)
            said = (note.text for note in table.notes if note.kind == "source")
            yield " ".join([f"Data: {file.name if file else name}, {table.rows:,} rows{period}.", *said])


def _paragraph(text: str, kind: str = "") -> str:
    return f'<p class="{kind}">{escape(text)}</p>' if kind else f"<p>{escape(text)}</p>"


def _list(lines: Iterable[str]) -> str:
    items = "".join(f"<li>{escape(line)}</li>" for line in dict.fromkeys(lines))
    return f'<ul class="notes">{items}</ul>' if items else ""


def _section(section: Section) -> str:
    entry, answer = section.entry, section.answer
    if answer is None:
        paragraphs = "".join(map(_paragraph, filter(str.strip, entry.get("text", "").split("\n\n"))))
        return f"<h2>{escape(entry['heading'])}</h2>" if "heading" in entry else paragraphs
    if section.has_failed or answer.plan is None:
        status = f"{_STATUS[answer.status]}. " if section.has_failed else ""
        kind = "failed" if section.has_failed else ""
        choices = _list(answer.choices if answer.status == "clarify" else ())
        words = _paragraph(status + answer.text)
        return f'<section class="{kind}"><h3>{escape(section.name)}</h3>{words}{choices}</section>'
    plan, is_drawn = Plan.from_dict(answer.plan), answer.figure is not None
    top = '<div class="chart"></div>' if is_drawn else f"<h3>{escape(plan.chart.title or section.name)}</h3>"
    elsewhere = (*_AT_THE_FOOT, *(SHOWN_ON_CHART if is_drawn else ()))
    notes = _list(note["text"] for note in answer.notes if note["kind"] not in elsewhere)
    numbers = "" if answer.table is None or plan.chart.kind in ("value", "headline") else _numbers(plan, answer.table)
    return f'<section><div class="whole">{top}{_paragraph(answer.text)}{notes}</div>{numbers}</section>'


def _numbers(plan: Plan, frame: pd.DataFrame) -> str:
    """A long table is folded away, and so is not printed, unless it is the answer."""
    shown = frame.iloc[:_MOST_ROWS, :_MOST_COLUMNS]
    fields = [describe(Result(plan, frame), str(name)) for name in shown.columns]
    sides = [' class="number"' if field.type == "number" else "" for field in fields]
    titles = [field.title if field.name in plan.chart.channels[:1] else field.name for field in fields]
    head = "".join(f"<th{side}>{escape(title)}</th>" for title, side in zip(titles, sides, strict=True))
    columns = [say_column(field, shown.iloc[:, place]) for place, field in enumerate(fields)]
    rows = (
        "".join(f"<td{side}>{escape(cell)}</td>" for side, cell in zip(sides, row, strict=True))
        for row in zip(*columns, strict=True)
    )
    cut = f"The first {shown.shape[0]:,} rows and {shown.shape[1]} columns, of {frame.shape[0]:,} and {frame.shape[1]}."
    table = (
        f'<div class="numbers"><table><thead><tr>{head}</thead>{"".join(f"<tr>{row}" for row in rows)}</table></div>'
    )
    table += _list([cut]) * (shown.shape != frame.shape)
    if len(frame) <= _OPEN_ROWS or plan.chart.kind == "table":
        return table
    return f"<details><summary>The numbers ({len(frame):,} rows)</summary>{table}</details>"
