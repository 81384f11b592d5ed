"""Figures that were left as text can't be measured. A reading that measures something else is only offered."""

from __future__ import annotations

from askplot.core.query import Field
from askplot.planners.embedded.composing.draft import Draft, Drafts

TEXT_FIGURES = "figures left as text"  # its `words` say why they were


def doubt_text_figures(draft: Draft) -> Drafts:
    terms = [term.group.field for term in draft.said.terms if term.group.column and term.role != "distinct"]
    links = (link.target for link in draft.question.linking.links if link.how == "exact" and link.whole)
    own = (each for each in links if each.kind == "column" and each.table == draft.table)
    typed = [Field(column=each.column, table=each.table) for each in own]  # "amount" may be read as a cue, not a term
    for field in (*terms, *typed):
        why = draft.catalog.why_text(field.table or draft.table, field.column or "")
        if why and _is_stood_in_for(draft, field, field in terms):
            yield draft.judged(TEXT_FIGURES, words=why)
            return
    yield draft


def _is_stood_in_for(draft: Draft, field: Field, is_a_term: bool) -> bool:
    """Such a column may still be a condition, a list, or the labels of a figure that was asked for."""
    query, said, clues = draft.query, draft.said, " ".join(clue.name for clue in draft.clues)
    if any(test.field == field for test in query.filters) or "values listed" in clues or "rows listed" in clues:
        return False
    counts = said.has("count", "rows", "quantity") or any(term.is_rows for term in said.terms)
    is_assumed = "quantity assumed" in clues or ("rows counted:" in clues and (said.has("sized") or not counts))
    is_used = any(part.field == field for part in (*query.groups, *query.leaves()))
    return is_assumed or "count_of sum" in clues or (is_a_term and not is_used)
