"""What the page shows of a conversation, and what its controls do to it. These block, as its methods do."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

import pandas as pd

from askplot.answer import Answer, says_cut
from askplot.core.errors import AskplotError
from askplot.core.plan import Plan
from askplot.query import plan_of
from askplot.query.wording import listed
from askplot.web import phrasing
from askplot.web.controls import finishing, parts, tables
from askplot.web.controls.forms import Form
from askplot.web.conversation import Conversation
from askplot.web.records import Correction, Entry

Json = dict[str, Any]


def everything(conversation: Conversation) -> list[Json]:
    return [card(conversation, entry.id) for entry in conversation.record.entries]


def card(conversation: Conversation, id: str, answer: Json | None = None) -> Json:
    entry = conversation.entry(id)
    try:
        answer = answer or conversation.answers.plain(id)
    except AskplotError as error:
        answer = Answer(id=id, question=entry.words, status="error", text=str(error)).to_dict()
    shown: Json = answer | {
        "key": entry.key,
        "words": entry.words,
        "verdict": entry.verdict,
        "can_undo": len(entry.versions) > 1,
        "text": answer["text"] if answer["plan"] else phrasing.plain(answer["text"]),
        "notes": [phrasing.with_remedy(note) for note in answer["notes"] if not says_cut(note)],
        "controls": None,
        "frozen": _missing(conversation, entry),
    }
    shown["notes"] = [note for note in shown["notes"] if note["text"]]
    if answer["plan"] and not shown["frozen"]:
        try:
            shown["controls"] = _controls(conversation, answer["plan"])
        except AskplotError:
            shown["frozen"] = "The tables have changed since, so this answer can't be edited. Ask it again."
    return shown


def _controls(conversation: Conversation, stored: Json) -> Json:
    plan = Plan.from_dict(stored)
    reading = _reading(conversation, plan)
    kind = Form()
    kind.choice("kind", "Kind of chart", parts.kind_choices(plan, reading), plan.chart.kind)
    return {
        **(reading.row(stored.get("unsure", [])) if reading else {"parts": [], "additions": []}),
        "kind": kind.fields[0],
        "tables": conversation.tables_read(stored),
        "can_finish": plan.chart.kind != "table" and not plan.python,
    }


def _reading(conversation: Conversation, plan: Plan) -> parts.Reading | None:
    return parts.Reading(plan, conversation.catalog) if plan.query else None


def _missing(conversation: Conversation, entry: Entry) -> str:
    gone = [name for name in entry.files if name not in conversation.uploads.names]
    return f"{_removed(gone)}, so this answer can't be edited." if gone else ""


def _removed(files: list[str]) -> str:
    return f"{listed(files)} {'was' if len(files) == 1 else 'were'} removed"


def ask(conversation: Conversation, question: str, instead_of: str | None) -> Json:
    """After a file is removed, what may be a follow-up must not be quietly answered from other tables."""
    gone = list(dict.fromkeys(conversation.record.gone))
    if instead_of:
        conversation.turn_down(instead_of)
    if not gone:
        answer = conversation.ask(question)
        return card(conversation, answer["id"], answer)
    lost = f"{_removed(gone)}, and the last answer used {'it' if len(gone) == 1 else 'them'}."
    fresh = conversation.session.ask(question) if conversation.uploads.names else None
    if fresh and fresh.plan:
        note = {"kind": "caution", "text": f"{lost} So this was read as a new question."}
        fresh = replace(fresh, notes=[note, *fresh.notes])
    else:
        text = f"{lost} Add what is missing and ask again, or ask about the tables that are under “Your data” now."
        fresh = Answer(question=question, status="declined", text=text, choices=conversation.session.suggestions())
        conversation.session.reset()
    conversation.record.gone = []
    return card(conversation, fresh.id, conversation.add(fresh, question))


def reject(conversation: Conversation, id: str, reason: str) -> Json:
    answer = conversation.reject(id, reason)
    return card(conversation, answer["id"], answer)


def undo(conversation: Conversation, id: str) -> Json:
    entry = conversation.entry(id)
    conversation.undo(entry)
    return card(conversation, entry.id)


def form(conversation: Conversation, target: Json, values: Json) -> list[Json]:
    """The fields of a control, as they stand with these values."""
    filled = Form(values)
    with _in_plain_words():
        _outcome(conversation, target, filled)
    return filled.fields


def change(conversation: Conversation, target: Json, values: Json, remove: bool) -> Json:
    """Gives the card that results or, for a correction, the tables. A change that can't be made changes nothing."""
    filled = Form(values)
    with _in_plain_words():
        outcome = _outcome(conversation, target, filled, remove)
        filled.check()
        if isinstance(outcome, Correction):
            conversation.correct(conversation.record.corrections | {target["table"]: outcome})
            return conversation.tables()
        return _redrawn(conversation, target["answer"], outcome())


def _outcome(conversation: Conversation, target: Json, form: Form, remove: bool = False) -> Any:
    """A correction, or a function that makes the plan: a form that is only being listed may not give a sound one."""
    catalog, slot = conversation.catalog, target["slot"]
    if slot in ("table", "column"):
        name = target["table"]
        fresh = Correction(conversation.files_of(name), parts=list(catalog.parts(name)))
        said = conversation.record.corrections.get(name, fresh)
        if slot == "table":
            return tables.table(form, catalog, name, said)
        return tables.column(form, catalog, name, target["column"], said)
    if slot == "start":
        query = parts.first_query(form, catalog)
        return lambda: plan_of(query, catalog)
    stored = conversation.plain(target["answer"])
    if problem := _missing(conversation, conversation.entry(stored["id"])) or (not stored["plan"] and stored["text"]):
        raise AskplotError(problem)
    plan = Plan.from_dict(stored["plan"])
    if slot == "again":
        return lambda: plan
    if slot == "finish":
        result = conversation.answers.table(stored["id"])
        chart = finishing.finished(form, plan.chart, pd.DataFrame(stored["table"]) if result is None else result)
        return lambda: replace(plan, chart=chart)
    reading = _reading(conversation, plan)
    if slot == "kind":
        kind: Any = form.choice("kind", "Kind of chart", parts.kind_choices(plan, reading), plan.chart.kind)
        return lambda: reading.with_kind(kind) if reading else replace(plan, chart=replace(plan.chart, kind=kind))
    if reading is None:
        raise AskplotError("This answer's reading has no parts. Change it in words.")
    query = reading.changed(form, slot, target["index"], remove)
    return lambda: reading.with_query(query)


def _redrawn(conversation: Conversation, id: str, plan: Plan) -> Json:
    entry, question = conversation.entry(id) if id else None, ""
    conversation.require_room()
    if entry and entry.words:
        # An approval is then for the question as it was typed, unless that leant on an earlier one.
        before = conversation.answers.plain(id)
        question = "" if before["plan"]["follows_up"] or before["question"] == before["reading"] else before["question"]
    answer = conversation.session.run_as(plan.to_dict(), question)
    if answer.plan is None:
        raise AskplotError(conversation.uploads.by_name(answer.text))
    return card(conversation, answer.id, conversation.add(answer, to=entry))


@contextmanager
def _in_plain_words() -> Iterator[None]:
    try:
        yield
    except AskplotError as error:
        error.args = (phrasing.of_a_control(str(error)),)
        raise
