"""The answers that are pinned to a conversation's report. A pin follows its answer through later edits."""

from typing import Any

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


def _pinned(conversation: Conversation) -> dict[str, dict[str, Any]]:
    ids = {entry.key: entry.id for entry in conversation.record.entries}
    return {key: conversation.answers.plain(ids[key]) for key in conversation.record.pins}


def _title(answer: dict[str, Any]) -> str:
    return str((answer["plan"] and answer["plan"]["chart"]["title"]) or answer["question"])
