"""The readings of one question, each with its plan and the probability that it is right."""

from __future__ import annotations

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from askplot import query as queries
from askplot.catalog import Catalog
from askplot.core.errors import EmptyResultError, PlanError
from askplot.core.plan import Plan
from askplot.core.query import Field, Query
from askplot.core.words import Taught
from askplot.planners.embedded import results, scoring
from askplot.planners.embedded.composing import compose
from askplot.planners.embedded.composing.draft import Draft
from askplot.planners.embedded.composing.following import STANDS_ALONE
from askplot.planners.embedded.composing.measuring import OFFERED
from askplot.planners.embedded.composing.text_figures import TEXT_FIGURES
from askplot.planners.embedded.grammar import GRAMMAR
from askplot.planners.embedded.lexicon import GUESS, phrases_of
from askplot.planners.embedded.parsing import Question, parse
from askplot.planners.embedded.said import CHANNELS, Clue
from askplot.query import scope
from askplot.query.columns import Columns
from askplot.retrieval import link

MOST_CANDIDATES = 10
FAINT, FAINTEST = 0.03, 0.002  # of the best reading's odds: enough to decide by, and to offer
_KEPT_BY_ANY_EDIT = ("fill", "member_colors", "source", "canvas", "numbers", "value_labels", "legend", "hidden")


@dataclass(frozen=True)
class Candidate:
    """A reading with no `plan` says why the question has no answer."""

    clues: tuple[Clue, ...]
    plan: Plan | None = None
    resolved: queries.Resolved | None = None
    problem: str = ""
    numbers: Hashable = None  # the same for readings that give the same result
    probability: float = 0

    @property
    def is_only_offered(self) -> bool:
        return any(clue.name in (GUESS, OFFERED, TEXT_FIGURES) for clue in self.clues)

    @property
    def is_whole(self) -> bool:
        """Whether the words ask a question by themselves."""
        return any(clue.name == STANDS_ALONE for clue in self.clues)


def readings(
    text: str,
    catalog: Catalog,
    last: Plan | None = None,
    taught: Sequence[Taught] = (),
    *,
    correcting: bool = False,
    weights: Mapping[str, float] | None = None,
    most: int = MOST_CANDIDATES,
    faintest: float = FAINT,
) -> list[Candidate]:
    """The likeliest first. Only the `most` likely are compiled, down to the `faintest`."""
    before, weights = last.query if last else None, weights or scoring.fitted()
    also = tuple(scope.tables_of(*before.measures, *before.groups)) if before else ()
    question = Question(link(text, catalog, also), catalog, tuple(taught))
    drafts = compose(question, parse(question, GRAMMAR, phrases_of(question)), last, correcting)

    def odds_of(reading: Draft | Candidate) -> float:
        return scoring.odds(scoring.features(reading.clues), weights)

    found: dict[Any, Candidate] = {}
    seen, best = set(), 0.0
    for odds, draft in sorted(((odds_of(each), each) for each in drafts), key=lambda pair: -pair[0]):
        if len(found) == most or odds < faintest * best:
            break
        if (key := (draft.query, repr(draft.wishes), draft.problem)) not in seen:
            seen.add(key)
            each = _candidate(draft, last)
            drawn = each.plan and each.resolved and (each.resolved.query.order, each.plan.chart.kind)
            found.setdefault((each.numbers, drawn), each)
            best = max(best, odds_of(each) if each.plan else 0)
    candidates = [_tried(each) for each in found.values()]
    shares = scoring.pooled([odds_of(each) for each in candidates], [each.numbers for each in candidates])
    pooled = (replace(each, probability=share) for each, share in zip(candidates, shares, strict=True))
    return sorted(pooled, key=lambda each: -each.probability)


def _tried(candidate: Candidate) -> Candidate:
    if candidate.plan is None or candidate.resolved is None:
        return candidate
    numbers, clues = results.tried(candidate.resolved, candidate.plan.sql)
    return replace(candidate, numbers=numbers, clues=(*candidate.clues, *clues))


def _candidate(draft: Draft, last: Plan | None) -> Candidate:
    if draft.problem:
        return Candidate(draft.clues, problem=draft.problem, numbers=draft.problem)
    try:
        resolved = queries.resolve(draft.query, draft.catalog)
        wishes = _named(draft, resolved)
        plan = (
            _edited(draft, resolved, wishes, last)
            if draft.last and last
            else queries.compiled(draft.query, resolved, wishes)
        )
    except EmptyResultError as error:
        return Candidate((*draft.clues, Clue("no rows")), problem=str(error), numbers=str(error))
    except PlanError as error:
        return Candidate(
            (*draft.clues, Clue("no plan", 2.5)), problem=str(error).rpartition(": ")[2], numbers=str(error)
        )
    return Candidate(
        (*draft.clues, Clue(f"drawn as {plan.chart.kind}")),
        replace(plan, follows_up=bool(draft.last)),
        resolved,
        numbers=results.by_query(resolved),
    )


def _named(draft: Draft, resolved: queries.Resolved) -> dict[str, Any]:
    """A channel was wished for a part of the query, and the chart knows that by its column's name."""
    parts = {name: part for name, part in draft.wishes.items() if name in CHANNELS and isinstance(part, Field)}
    if not parts:
        return dict(draft.wishes)
    columns = Columns(resolved)
    names: dict[Any, str] = {part.field: name for name, part in columns.measures.items()}
    names |= dict(zip(draft.query.groups, columns.groups, strict=False))
    named = {channel: names.get(part, names.get(part.field)) for channel, part in parts.items()}
    return {name: value for name, value in {**draft.wishes, **named}.items() if value is not None}


def _edited(draft: Draft, resolved: queries.Resolved, wishes: dict[str, Any], last: Plan) -> Plan:
    """The last chart's edits stay, as far as the new result can bear them."""
    kept = queries.wishes_of(last)
    if _subject(draft.query) != _subject(draft.last or Query()):  # a title or a target line was for the figure before
        kept = {
            name: value
            for name, value in kept.items()
            if name in (*_KEPT_BY_ANY_EDIT, "kind", "stack", "horizontal", *CHANNELS)
        }
    if draft.query.order != (draft.last or Query()).order:
        kept = {name: value for name, value in kept.items() if name not in ("sort", "order")}
    kept = {name: value for name, value in kept.items() if name not in CHANNELS or value not in wishes.values()}
    try:
        return queries.compiled(draft.query, resolved, kept | wishes)
    except PlanError:
        if "kind" in wishes:
            raise
        return queries.compiled(
            draft.query, resolved, {name: value for name, value in kept.items() if name != "kind"} | wishes
        )


def _subject(query: Query) -> Any:
    return query.measures, query.groups[:1], query.share, query.window, query.baseline
