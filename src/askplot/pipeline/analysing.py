"""Offer a question to the analyses, with the embedded planner to read the words that are not their own."""

from collections.abc import Sequence
from functools import partial

from askplot import analyses
from askplot.catalog import Catalog
from askplot.core.plan import Plan, Reply
from askplot.core.words import Taught
from askplot.pipeline.conversing import standing, taught_words
from askplot.pipeline.values import Request
from askplot.planners.embedded import deciding
from askplot.planners.embedded.candidates import Candidate, readings
from askplot.planners.embedded.lexicon import GUESS, UNKNOWN
from askplot.query import sentences
from askplot.retrieval import MAX_TOKENS, link

_UNEXPLAINED = (UNKNOWN, GUESS, "skipped number", "quality with no column")
_AS_LIKELY = 0.7  # of the best reading's probability


def analysis_plan(request: Request, catalog: Catalog) -> Plan | Reply | None:
    """None where no analysis is asked for. One that was turned down is left to the planner to correct."""
    text, answers = request.asked or request.question, standing(request.turns)
    if request.rejected or len(link(text, catalog).tokens) > MAX_TOKENS:
        return None
    last = answers[-1].plan.query if answers and answers[-1].plan else None
    return analyses.plan_for(text, catalog, partial(_read, catalog, taught_words(request, catalog)), last)


def _read(catalog: Catalog, taught: Sequence[Taught], text: str) -> analyses.Rest:
    best, *others = readings(text, catalog, taught=taught) or [Candidate(())]
    close = [each for each in others if each.probability > _AS_LIKELY * best.probability and not each.is_only_offered]
    best = next((each for each in close if _columns(each) > _columns(best) > set()), best)  # none that is named is lost
    counts_rows = best.plan and best.plan.query and not _columns(best)
    doubts = (*_UNEXPLAINED, *["guessed rows"] * (not counts_rows))
    if unknown := tuple(dict.fromkeys(clue.words for clue in best.clues if clue.name in doubts)):
        return analyses.Rest(unknown=unknown)
    if best.plan is None or best.is_only_offered:
        return analyses.Rest(problem=best.problem)
    rivals = [each for each in close if _columns(each) - _columns(best) and _columns(best) - _columns(each)]
    notes = tuple(note for note in deciding.owned_up(best).notes if note not in best.plan.notes)
    names = tuple(sentences.figures(each.resolved) for each in (best, *rivals[:2]) if each.resolved and rivals)
    return analyses.Rest(best.plan.query, rivals=names, notes=notes)


def _columns(candidate: Candidate) -> set[str | None]:
    leaves = candidate.plan.query.leaves() if candidate.plan and candidate.plan.query else ()
    return {field.column for leaf in leaves for field in leaf.columns_used()}
