"""A report: a title and its entries. docs/reusing.md describes the file."""

from __future__ import annotations

import os
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

import yaml

from askplot import pipeline
from askplot.answer import Answer
from askplot.core import output
from askplot.core.errors import AskplotError, DataError
from askplot.core.plain import to_plain
from askplot.core.plan import Plan
from askplot.query import wishes_of
from askplot.reports.page import Page, Section
from askplot.session import Session
from askplot.styling import Style

VERSION = 1
MOST_ENTRIES, LARGEST_FILE = 200, 2_000_000
_WORDS = ("question", "heading", "text")

Entry = dict[str, Any]


class Report:
    """Each entry is a question, an `Answer` to pin, or a dict of a "question", "plan", "heading" or "text"."""

    def __init__(self, title: str, entries: Iterable[str | Answer | Entry]) -> None:
        if not isinstance(title, str) or not title.strip():
            raise AskplotError("`title` must be some words. Put a number or a date in quotes.")
        given = list(entries)
        if not 0 < len(given) <= MOST_ENTRIES:
            raise AskplotError(f"`questions` must have from 1 to {MOST_ENTRIES} entries.")
        self.title, self.entries = title, []
        for number, entry in enumerate(given, 1):
            try:
                self.entries.append(_checked(entry))
            except AskplotError as error:
                raise AskplotError(f"Entry {number} of `questions`: {error}") from None

    @classmethod
    def read(cls, path: str | os.PathLike[str]) -> Report:
        file = Path(path).expanduser()
        try:
            if file.stat().st_size > LARGEST_FILE:
                raise AskplotError("It is too large for a report file. The report file comes first, and then the data.")
            return cls._parsed(yaml.load(file.read_bytes(), _Loader))
        except OSError as error:
            raise DataError(f"Can't read {file}: {error.strerror}.") from None
        except (yaml.YAMLError, RecursionError, ValueError) as error:
            raise DataError(f"{file} is not valid YAML: {' '.join(str(error).split())}") from None
        except AskplotError as error:
            raise DataError(f"{file}: {error}") from None

    @classmethod
    def _parsed(cls, stored: Any) -> Report:
        if not isinstance(stored, dict) or not isinstance(stored.get("questions"), list):
            raise AskplotError("A report file has a `title` and a list of `questions`.")
        if (version := stored.get("version", 1)) != VERSION:
            raise AskplotError(f"It has format version {version!r}; this askplot reads up to version {VERSION}.")
        if unknown := [key for key in stored if key not in ("version", "title", "questions")]:
            raise AskplotError(f"There is no setting `{unknown[0]}`. There are: version, title and questions.")
        return cls(stored.get("title", ""), stored["questions"])

    @classmethod
    def of_conversation(cls, title: str, answers: Iterable[Answer]) -> Report:
        """Pins the last form of each thing that was asked: a follow-up takes the place of the answer that it edits."""
        kept: list[Answer] = []
        for answer in answers:
            if answer.plan:
                kept = [*(kept[:-1] if answer.plan["follows_up"] else kept), answer]
        return cls(title, kept)

    def to_yaml(self) -> str:
        entries = [entry["question"] if list(entry) == ["question"] else entry for entry in self.entries]
        stored = {"version": VERSION, "title": self.title, "questions": entries}
        return yaml.dump(stored, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=110)

    def save(self, path: str | os.PathLike[str]) -> Path:
        """Write the report file. `run(data).save(path)` writes the page."""
        if Path(path).suffix.lower() not in (".yaml", ".yml"):
            raise AskplotError("A report file's name ends in .yaml. For a page, save what `run` returns.")
        return output.write(path, self.to_yaml())

    def run(self, data: Any = None, **options: Any) -> Page:
        """Answer every entry, each by itself and with no model. One that fails is shown as such.

        `data` is a `Session`, or what one takes, with its options `dictionary`, `style` and `date_order`.
        """
        session = data if isinstance(data, Session) else Session(data, record=False, **options)
        source, style, colors = session._source, session._style, dict[str, str]()
        catalog = source.catalog()
        sections = (
            Section(number, entry, _answer(entry, source, style, colors))
            for number, entry in enumerate(self.entries, 1)
        )
        return Page(self.title, tuple(sections), catalog, source.paths())


class _Loader(yaml.SafeLoader):
    """Dates stay the text that a plan takes. An alias is refused, since a few can stand for gigabytes."""

    def compose_node(self, parent: Any, index: Any) -> Any:
        if self.check_event(yaml.AliasEvent):
            raise AskplotError(f"Line {self.peek_event().start_mark.line + 1} starts with *. Put it in quotes.")
        return super().compose_node(parent, index)


_Loader.add_constructor("tag:yaml.org,2002:timestamp", lambda loader, node: node.value)


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: Any) -> bool:
        return True


def _checked(entry: Any) -> Entry:
    if isinstance(entry, Answer):
        if entry.plan is None:
            raise AskplotError("That answer has no plan to pin.")
        entry = {"plan": entry.plan} | ({} if entry.plan["follows_up"] else {"question": entry.question})
    entry = {"question": entry} if isinstance(entry, str) else entry
    keys = set(entry) if isinstance(entry, dict) else set()
    if keys not in ({"plan"}, {"plan", "question"}, *({key} for key in _WORDS)):
        raise AskplotError(
            "It must be a question, or have one of `heading`, `text` and `plan`. Put a question with a colon in quotes."
        )
    if bad := [key for key in keys - {"plan"} if not isinstance(entry[key], str) or not entry[key].strip()]:
        raise AskplotError(f"`{bad[0]}` must be some words. Put a number in quotes.")
    return {key: entry[key] for key in _WORDS if key in keys} | (
        {"plan": _pinned(entry["plan"])} if "plan" in keys else {}
    )


def _pinned(stored: Any) -> Entry:
    """Just the query and the chart's edits, so that titles and periods are worked out again at each run."""
    plan = Plan.from_dict(stored)
    if plan.query is None or plan.python:
        return replace(plan, follows_up=False).to_dict()
    edits = to_plain(wishes_of(plan))
    return {"query": to_plain(plan.query, brief=True)} | ({"chart": edits} if edits else {})


def _answer(entry: Entry, source: pipeline.Source, style: Style, colors: dict[str, str]) -> Answer | None:
    question = entry.get("question", "")
    if "plan" not in entry:
        return pipeline.run(pipeline.Request(question, source, colors=colors), style, None) if question else None
    try:
        return pipeline.replay(Plan.from_dict(entry["plan"]), source, style, question)
    except AskplotError as error:
        return Answer(question=question, status="error", text=str(error))
