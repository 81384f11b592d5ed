"""A question, the conversation before it and the plans turned down, in; a plan or a reply, out."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from askplot.catalog import Catalog, suggest_questions
from askplot.core.errors import PlanError
from askplot.core.notes import Note
from askplot.core.plan import Plan, Rejection, Reply
from askplot.core.words import Taught
from askplot.planners.embedded import deciding
from askplot.planners.embedded.candidates import FAINTEST, MOST_CANDIDATES, Candidate, readings
from askplot.retrieval import MAX_TOKENS, link

_MOST_TABLES, _MOST_COLUMNS, _MOST_SUGGESTED = 5, 30, 12


def plan(
    question: str,
    catalog: Catalog,
    last: Plan | None = None,
    rejected: Sequence[Rejection] = (),
    taught: Sequence[Taught] = (),
    unfinished: Sequence[str] = (),
) -> Plan | Reply:
    """`last` is the plan that a follow-up would edit, and `unfinished` are the questions since that got one back."""
    linking = link(question, catalog)
    if len(linking.tokens) > MAX_TOKENS:
        return Reply(
            "declined", f"That is more than {MAX_TOKENS} words, which is too long for me. {deciding.MODEL_HINT}"
        )
    if len(catalog.names) == 1 and not catalog.table(catalog.names[0]).rows:
        return Reply("declined", f"{catalog.names[0]} has column names, but no rows.")
    if any(span.cue.kind == "contents" and span.start == 0 for span in linking.cues):
        return _contents(catalog)
    candidates = readings(question, catalog, last, taught)
    if unfinished and last is None and not (candidates and candidates[0].is_whole):
        question = ", ".join((*unfinished, question))
        candidates = readings(question, catalog, None, taught)
    if last and last.query is None and candidates and not candidates[0].is_whole:
        return Reply("clarify", "The last answer is SQL that only a model can edit. Please ask the whole question.")
    if not (rejected or deciding.is_sure(candidates)) and question in suggest_questions(catalog, _MOST_SUGGESTED):
        whole = [each for each in readings(question, catalog) if each.plan and not each.is_only_offered]
        if whole:  # askplot worded this question itself
            return deciding.owned_up(whole[0])
    if rejected or not deciding.is_sure(candidates):
        candidates = readings(question, catalog, last, taught, faintest=FAINTEST)
    return _again(candidates, catalog, rejected, taught) if rejected else deciding.decide(candidates, last is not None)


def alternatives(
    question: str, answered: Plan, catalog: Catalog, last: Plan | None, taught: Sequence[Taught]
) -> list[str]:
    """The runners-up to an answer, as questions."""
    candidates = readings(question, catalog, last, taught, faintest=FAINTEST)
    return list(deciding.offers(_other_than(candidates, [answered])))


def _other_than(candidates: Sequence[Candidate], plans: Sequence[Plan]) -> list[Candidate]:
    given = {each.numbers for each in candidates if each.plan and any(each.plan.sql == plan.sql for plan in plans)}
    return [each for each in candidates if each.plan and each.numbers not in given]


def _again(
    candidates: list[Candidate], catalog: Catalog, rejected: Sequence[Rejection], taught: Sequence[Taught]
) -> Plan | Reply:
    """A reason is a correction of the answer. With none, the next reading is due."""
    latest, fresh = rejected[-1], _other_than(candidates, [each.plan for each in rejected])
    corrections = (
        readings(latest.reason, catalog, latest.plan, taught, correcting=True)
        if latest.reason.strip() and latest.plan.query
        else []
    )
    if isinstance(corrected := deciding.decide(corrections), Plan) and (corrected.sql, corrected.chart) != (
        latest.plan.sql,
        latest.plan.chart,
    ):
        return replace(corrected, follows_up=latest.plan.follows_up)
    others = deciding.offers(fresh)
    if not others:
        text = "I see no other way to read that. Could you put it in other words, or name the columns?"
        return Reply("clarify", text, tuple(suggest_questions(catalog, limit=4)))
    if latest.reason.strip() or fresh[0].is_only_offered:
        return Reply("clarify", "I couldn't tell what to change. Did you mean one of these?", tuple(others))
    second = deciding.owned_up(fresh[0])
    return replace(
        second, notes=(*second.notes, Note("assumption", "This is the next likeliest reading of the question."))
    )


def _contents(catalog: Catalog) -> Reply:
    """ "what columns are there"."""
    names = catalog.primary_names[:_MOST_TABLES]
    tables = [f"{name} has {', '.join(list(catalog.outline(name).columns)[:_MOST_COLUMNS])}" for name in names]
    return Reply("answer", f"{'. '.join(tables)}.", tuple(suggest_questions(catalog, limit=4)))


def chosen(choice: str, question: str, catalog: Catalog, last: Plan | None, taught: Sequence[Taught]) -> Plan | None:
    """The reading of the question that was offered in these words."""
    offered = deciding.offers(readings(question, catalog, last, taught, faintest=FAINTEST), most=MOST_CANDIDATES)
    found = (each.plan for text, each in offered.items() if text.casefold() == choice.strip().casefold())
    return next(found, None)


def recovered(question: str, answered: Plan, catalog: Catalog, taught: Sequence[Taught]) -> Plan | None:
    """A reading of the question that gives the same rows as a plan that has no query."""
    with suppress(PlanError):
        rows = _rows(answered, catalog)
        plans = (each.plan for each in readings(question, catalog, taught=taught) if each.plan)
        found = next((plan for plan in plans if _rows(plan, catalog) == rows), None)
        return found and replace(
            found, chart=replace(found.chart.finished_like(answered.chart), kind=answered.chart.kind)
        )
    return None


def _rows(plan: Plan, catalog: Catalog) -> list[list[str]]:
    cells = catalog.engine.query(plan.sql).itertuples(index=False)
    return sorted(
        sorted(f"{cell:.9g}" if isinstance(cell, int | float) else str(cell) for cell in row) for row in cells
    )
