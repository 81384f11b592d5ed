"""A question, the conversation before it and the plans turned down, in; a plan or a reply, out."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from askplot.catalog import Catalog, suggest_questions
from askplot.core.plan import Plan, Rejection, Reply, Turn
from askplot.planners.embedded import replies
from askplot.planners.embedded.completion import complete
from askplot.planners.embedded.ranking import Candidate, Context, Search
from askplot.planners.embedded.reading import Obstacle, Reading
from askplot.retrieval import MAX_TOKENS

_MOST_TURNS = 30  # of one chain of follow-ups
_WIDE_MARGIN = 0.45  # how far down the ranking to look for another reading
_OTHER_FUNCTION = {"sum": "mean", "mean": "median"}


def plan(
    question: str, catalog: Catalog, history: Sequence[Turn] = (), rejected: Sequence[Rejection] = ()
) -> Plan | Reply:
    context = _replay(history, catalog)
    search = Search(question, catalog, context)
    if len(search.senses.linking.tokens) > MAX_TOKENS:
        return Reply(
            "declined", f"That is more than {MAX_TOKENS} words, which is too long for me. {replies.MODEL_HINT}"
        )
    if any(span.cue.kind == "contents" and span.start == 0 for span in search.senses.linking.cues):
        return replies.contents(catalog)
    if rejected:
        return _plan_again(search, catalog, rejected)
    ranked = search.ranked()
    if obstacle := ranked[0].obstacle:
        return replies.refusal(obstacle, question, catalog)
    if ranked[0].follows_up and context and context.foreign:
        return Reply(
            "clarify", "I can't edit the last answer, because I didn't plan it. Please ask the whole question."
        )
    return replies.settle_doubt(ranked, search)


def _replay(history: Sequence[Turn], catalog: Catalog) -> Context | None:
    """Read the current chain of questions again, choosing each time the reading that was answered."""
    starts = [number for number, turn in enumerate(history) if turn.plan and not turn.plan.follows_up]
    first = starts[-1] if starts else 0
    context = None
    for turn in history[first:][-_MOST_TURNS:]:
        search = Search(turn.question, catalog, context)
        best = search.ranked()[0]
        if turn.plan is None:
            if best.said and best.obstacle and best.obstacle.kind == "unclear":
                context = Context(best.said, unfinished=True)
            elif context is None and turn.status != "answer":
                context = Context(Reading(), refused=True)
        elif said := _reading_of(turn.plan, search, catalog):
            context = Context(said)
        else:
            context = Context(best.said or Reading(), foreign=True)
    return context


def _reading_of(answered: Plan, search: Search, catalog: Catalog) -> Reading | None:
    found = (each for each in _alternatives(search, catalog) if each.plan and each.plan.sql == answered.sql)
    return next((candidate.said for candidate in found), None)


def _alternatives(search: Search, catalog: Catalog) -> Iterator[Candidate]:
    """Every reading worth offering, the likeliest first: other meanings of the words, then another aggregate."""
    best = search.ranked()[0]
    yield best
    yield from (each for each in search.ranked(_WIDE_MARGIN) if each.score > best.score - _WIDE_MARGIN)
    if best.said and best.reading and "assumed function" in best.reading.tones:
        said = best.said.copy()
        said.function = _OTHER_FUNCTION.get(best.reading.measures[0].function)
        with suppress(Obstacle):
            yield replace(best, said=said, reading=complete(said, catalog))


def _plan_again(search: Search, catalog: Catalog, rejected: Sequence[Rejection]) -> Plan | Reply:
    """Take the reasons as corrections. Where they say nothing usable, offer the next reading."""
    best = search.ranked()[0]
    said = _reading_of(rejected[0].plan, search, catalog) or best.said
    corrected: list[Candidate] = []
    for rejection in rejected:
        if said and rejection.reason.strip():
            edit = Search(rejection.reason, catalog, Context(said), lenient=True).ranked()[0]
            said, corrected = (edit.said, [edit]) if edit.reading else (said, corrected)
    for candidate in (*corrected, *_alternatives(search, catalog)):
        if candidate.plan and _is_new(candidate.plan, rejected, chart_counts=candidate in corrected):
            return replace(candidate.plan, follows_up=best.follows_up)
    text = (
        f"I see no other way to read that. Could you put it in other words, or name the columns? {replies.MODEL_HINT}"
    )
    return Reply("clarify", text, tuple(suggest_questions(catalog, limit=4)))


def _is_new(offered: Plan, rejected: Sequence[Rejection], chart_counts: bool) -> bool:
    """Another chart of the same query is new only where the user asked for it."""
    same = [rejection.plan for rejection in rejected if rejection.plan.sql == offered.sql]
    return not same or (chart_counts and all(each.chart != offered.chart for each in same))
