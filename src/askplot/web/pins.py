"""The answers that are pinned to a conversation's report. A pin follows its answer through later edits."""

from dataclasses import replace
from typing import Any

from askplot.answer import Answer
from askplot.core.errors import AskplotError
from askplot.core.plan import Plan
from askplot.reports import Page, Report
from askplot.reports.page import Section
from askplot.web.conversation import Conversation
from askplot.web.errors import Refusal

MOST_PINS = 50


def described(conversation: Conversation) -> dict[str, Any]:
    pins = [{"key": key, "title": _title(answer)} for key, answer in _pinned(conversation).items()]
    return {"title": conversation.record.report_title, "pins": pins}


def arrange(conversation: Conversation, title: str, keys: list[str]) -> dict[str, Any]:
    if not {entry.key for entry in conversation.record.entries}.issuperset(keys):
        raise Refusal(404, "This conversation no longer has that answer.")
    if len(keys) > MOST_PINS:
        raise Refusal(413, f"A report can have {MOST_PINS} answers.")
    conversation.record.report_title, conversation.record.pins = title.strip(), list(dict.fromkeys(keys))
    conversation.save()
    return described(conversation)


def written(conversation: Conversation, as_yaml: bool) -> tuple[str, str]:
    """The report file or the page, and the title. Each answer is worked out again, so that all are of the same data."""
    title = conversation.record.report_title or "Report"
    answers = [answer for answer in _pinned(conversation).values() if answer["plan"]]
    if not answers:
        raise AskplotError("Pin an answer to the report first.")
    report = Report(title, [{"question": _title(answer), "plan": answer["plan"]} for answer in answers])
    if as_yaml:
        return report.to_yaml(), title
    sections = (Section(number, entry, _redrawn(conversation, entry)) for number, entry in enumerate(report.entries, 1))
    return Page(title, tuple(sections), conversation.catalog, ()).html(), title


def _redrawn(conversation: Conversation, entry: dict[str, Any]) -> Answer:
    answer = conversation.session.redrawn(Plan.from_dict(entry["plan"]), entry["question"])
    return replace(answer, **conversation.uploads.by_name({"text": answer.text, "notes": answer.notes}))


def _pinned(conversation: Conversation) -> dict[str, dict[str, Any]]:
    ids = {entry.key: entry.id for entry in conversation.record.entries}
    return {key: conversation.answers.plain(ids[key]) for key in conversation.record.pins}


def _title(answer: dict[str, Any]) -> str:
    return str((answer["plan"] and answer["plan"]["chart"]["title"]) or answer["question"])
