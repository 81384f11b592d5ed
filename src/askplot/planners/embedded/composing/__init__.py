"""From the parts of a question to whole queries.

Each step is pure: it takes a draft, and yields every draft that could follow, with a clue that says which way it went.
A step only fills what the steps before it left open.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence

from askplot.core.plan import Plan
from askplot.planners.embedded.composing import (
    binding,
    changes,
    comparing,
    doubting,
    following,
    measuring,
    members,
    placing,
    ranking,
    shaping,
    shares,
    text_figures,
    timing,
)
from askplot.planners.embedded.composing.draft import Draft, Drafts
from askplot.planners.embedded.parsing import Cover, Question
from askplot.planners.embedded.said import Clue
from askplot.planners.embedded.scoring import SHORT

Step = Callable[[Draft], Drafts]

_MOST_DRAFTS = 36
_MARGIN = 4.5
_MOST_TERMS = 14
_SHORT = 8  # words

_HEARING: tuple[Step, ...] = (
    binding.choose_table,
    shaping.hear_wishes,
    binding.bind_times,
    following.hear_all_of,
    binding.bind_rival,
    binding.merge_filters,
    binding.bind_tests,
)
_COMPLETING: tuple[Step, ...] = (
    measuring.count_as_figure,
    measuring.count_heads,
    timing.keep_to_an_end,
    measuring.share_aggregates,
    measuring.weight_means,
    measuring.choose_grain,
    members.own_conditions,
    measuring.divide_by_base,
    changes.take_changes,
    comparing.compare_labels,
    shares.take_shares,
    ranking.answer_which,
    comparing.supply_groups,
    ranking.rank,
    shaping.choose_shape,
    shaping.bin_groups,
    shaping.assign_channels,
    ranking.order,
    measuring.count_joined_rows,
    doubting.choose_indicator,
    doubting.try_other_aggregate,
    text_figures.doubt_text_figures,
    doubting.weigh,
)


def compose(question: Question, covers: Sequence[Cover], last: Plan | None, correcting: bool = False) -> list[Draft]:
    """The cheapest first. A reason for rejecting an answer is `correcting`, and is never a new question."""
    query = last.query if last else None
    bases = [query] if correcting else [None, query] if query else [None]
    kept = {"kind": last.chart.kind} if last and query and query.is_raw else {}  # rows stay rows, as points or a spread
    short = [Clue(SHORT)] * (len(question.linking.tokens) <= _SHORT)
    drafts = [
        Draft(question, cover.said, (*cover.clues, *short), cover.cost, wishes=kept if base else {}, last=base)
        for cover in covers
        for base in bases
    ]
    if not correcting:
        drafts = [each for draft in drafts for each in following.weigh_freshness(draft, query is not None)]
    terms = min(max((len(cover.said.terms) for cover in covers), default=0), _MOST_TERMS)
    for step in (*_HEARING, *[placing.place_term] * terms, _find_measures, *_COMPLETING):
        drafts = _best(each for draft in drafts for each in ([draft] if draft.problem else step(draft)))
    return drafts


def _find_measures(draft: Draft) -> Drafts:
    return following.edit_last(draft) if draft.last else measuring.supply_measure(draft)


def _best(drafts: Iterable[Draft]) -> list[Draft]:
    ranked = sorted(drafts, key=lambda draft: draft.cost)[:_MOST_DRAFTS]
    least = next((draft.cost for draft in ranked if not draft.problem), ranked[0].cost if ranked else 0)
    return [draft for draft in ranked if draft.cost <= least + _MARGIN]
