"""Turns that are about the conversation: an undo, a choice, a lesson, a change of looks. No planner reads these."""

from __future__ import annotations

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import takewhile

from askplot.catalog import Catalog
from askplot.core.errors import AskplotError, PlanError
from askplot.core.notes import Note
from askplot.core.plan import Plan, Reply, Turn
from askplot.core.words import Taught
from askplot.pipeline.checking import checked
from askplot.pipeline.values import Request
from askplot.planners import embedded
from askplot.planners.restyling.splitting import split_looks
from askplot.query import recompiled
from askplot.query.resolving.names import bind

_UNDO = re.compile(
    r"(?:(?:no|oops|ok|okay|hmm|actually|sorry|please|wait|never ?mind|can you|could you)\W+)*"
    r"(?:undo|revert|reverse|scratch|cancel|go back|back|take (?:that|it) back"
    r"|(?:put|change|switch) (?:that|it) back|restore)"
    r"(?:\W+(?:that|it|this|the|my|a|one|to|last|previous|earlier|change|step|edit|chart|answer|version|please|again"
    r"|how|way|what|we|had|as|was|before))*\W*",
    re.IGNORECASE,
)


def standing(turns: Sequence[Turn]) -> list[Turn]:
    """The answers that have not been undone, the latest last."""
    kept: list[Turn] = []
    for turn in (each for each in turns if each.plan):
        kept = kept[:-1] if len(kept) > 1 and _UNDO.fullmatch(turn.question) else [*kept, turn]
    return kept


def taught_words(request: Request, catalog: Catalog) -> list[Taught]:
    return request.words.of(catalog) if request.words else []


def about_the_conversation(request: Request, catalog: Catalog) -> Plan | Reply | Request:
    """The outcome of such a turn, or else what is left of the request for a planner."""
    answers, text = standing(request.turns), request.question
    if request.rejected:
        last = request.rejected[-1]
        outcome = _restyled(last.reason, last.plan, catalog) if last.reason.strip() else None
        return (
            replace(outcome[0], follows_up=last.plan.follows_up)
            if outcome and isinstance(outcome[0], Plan) and not outcome[1]
            else request
        )
    if _UNDO.fullmatch(text):
        earlier = answers[-2].plan if len(answers) > 1 else None
        return (
            replace(recompiled(earlier, catalog), follows_up=True)
            if earlier
            else Reply("clarify", "There is nothing to undo.")
        )
    if request.words and (lesson := embedded.lesson_in(text)):
        return _learn(request, catalog, *lesson)
    if answers and answers[-1].plan and (outcome := _restyled(text, answers[-1].plan, catalog)):
        plan, rest = outcome
        if isinstance(plan, Reply) or not rest:
            return plan
        question, looks = split_looks(text)
        return replace(request, asked=question if looks else rest, looks=looks or text)
    question, looks = split_looks(text)
    return replace(request, asked=question, looks=looks) if looks else request


def with_looks(plan: Plan, looks: str, catalog: Catalog) -> Plan:
    """The part of a question that was about looks, applied to the plan for the rest."""
    outcome = _restyled(looks, plan, catalog) if looks else None
    if outcome and isinstance(outcome[0], Reply):
        return replace(plan, notes=(*plan.notes, Note("caution", outcome[0].text)))
    return replace(outcome[0], follows_up=plan.follows_up) if outcome and isinstance(outcome[0], Plan) else plan


def _restyled(text: str, plan: Plan, catalog: Catalog) -> tuple[Plan | Reply, str] | None:
    """Only the chart is handed over, so no number can change."""
    from askplot.planners.restyling.reader import restyle  # its patterns are slow to compile, and few questions need it

    try:
        result = checked(plan, catalog)
    except PlanError:  # the data has changed under it
        return None
    plan = result.submitted
    if (restyled := restyle(text, plan.chart, result.frame)) is None:
        return None
    if restyled.problem:
        return Reply("clarify", restyled.problem), ""
    return replace(plan, chart=restyled.chart, follows_up=True), restyled.rest


def _learn(request: Request, catalog: Catalog, word: str, meaning: str) -> Reply | Request:
    """The question that needed the word is then asked again."""
    assert request.words is not None
    try:
        lesson = embedded.taught(word, meaning, catalog)
    except AskplotError as error:
        return Reply("clarify", str(error))
    request.words.add(lesson, catalog)
    if request.turns and word.casefold() in request.turns[-1].question.casefold():
        return replace(request, asked=request.turns[-1].question, turns=request.turns[:-1])
    return Reply("answer", f"From now on, “{lesson.word}” means {lesson.meaning} in tables with these columns.")


def embedded_plan(request: Request, catalog: Catalog) -> Plan | Reply:
    text, turns, words = request.asked or request.question, request.turns, taught_words(request, catalog)
    if turns and text.strip().casefold() in map(str.casefold, turns[-1].choices) and not request.rejected:
        asked = split_looks(turns[-1].question)[0]
        chosen = embedded.chosen(text, asked, catalog, _editable(turns[:-1], catalog, words), words)
        return chosen or embedded.plan(text, catalog, taught=words)
    unfinished = [turn.question for turn in takewhile(lambda turn: turn.status == "clarify", reversed(turns))][::-1]
    return embedded.plan(text, catalog, _editable(turns, catalog, words), request.rejected, words, unfinished[-3:])


def offered_plan(choice: str, question: str, request: Request, catalog: Catalog) -> Plan | None:
    """The reading of the request's question that the embedded planner offers in these words."""
    words = taught_words(request, catalog)
    return embedded.chosen(choice, question, catalog, _editable(request.turns, catalog, words), words)


def alternatives(request: Request, answered: Plan, catalog: Catalog) -> list[str]:
    words = taught_words(request, catalog)
    last = _editable(request.turns, catalog, words)
    return embedded.alternatives(split_looks(request.question)[0], answered, catalog, last, words)


def _editable(turns: Sequence[Turn], catalog: Catalog, words: Sequence[Taught]) -> Plan | None:
    """The last plan. One that is only SQL gets a query if a reading of its question gives the very same rows."""
    answers = standing(turns)
    plan = answers[-1].plan if answers else None
    if plan is None:
        return None
    if plan.query is not None:
        with suppress(PlanError):  # a program's query may leave out each column's table
            return replace(plan, query=bind(plan.query, catalog))
        return plan
    return embedded.recovered(answers[-1].question, plan, catalog, words) or plan
