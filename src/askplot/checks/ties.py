"""Says when a LIMIT cuts through rows that rank equally. The engine makes the cut the same each time."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from sqlglot import exp

from askplot.checks.parsed import Query, aliased
from askplot.core.notes import Note

if TYPE_CHECKING:
    import pandas as pd

_LOOKED_AT = 100
_LONGEST_RANKING = 1_000


def fetch_with_ties(query: Query, sql: str) -> tuple[pd.DataFrame, list[Note]]:
    """Fetches some rows past the result's own LIMIT, so that seeing its ties takes no second scan."""
    ranking = _visible_ranking(query)
    if ranking is None:
        return query.catalog.engine.query(sql), []
    kept, position = ranking
    frame = query.catalog.engine.query(query.tree.limit(kept + _LOOKED_AT).sql("duckdb"))
    ranks = frame.iloc[:, position].dropna().tolist() if not frame.iloc[:kept, position].hasnans else []
    return frame.iloc[:kept].copy(), _notes(ranks, kept)


def ties_elsewhere(query: Query, result_rows: int) -> list[Note]:
    """At the limits of subqueries, and of a result that doesn't show what it is ranked by."""
    notes = []
    for select in query.selects:
        ranking = _ranking(query, select)
        if ranking is None or (select is query.tree and (_visible_ranking(query) or result_rows < ranking[0])):
            continue
        kept, term = ranking
        longer = select.copy()
        longer.set("with_", None)
        longer.select(exp.alias_(term.copy(), "askplot_rank"), copy=False).limit(kept + _LOOKED_AT, copy=False)
        notes += _notes([row[-1] for row in query.run(select, longer.sql("duckdb")) or ()], kept)
    return notes


def _ranking(query: Query, select: exp.Select) -> tuple[int, exp.Expr] | None:
    """How many rows are kept, and by what. Only the first term ranks: further ones settle ties."""
    limit, order = select.args.get("limit"), select.args.get("order")
    if not (order and isinstance(limit, exp.Limit) and limit.expression.is_int) or select.args.get("offset"):
        return None
    kept, term = limit.expression.to_py(), order.expressions[0].this
    if term.is_int and 1 <= term.to_py() <= len(select.expressions):
        term = select.expressions[term.to_py() - 1].unalias()
    elif isinstance(term, exp.Column):
        term = aliased(term, select) or term
    origin = query.origin(term)
    alphabetical = isinstance(term, exp.Var) or (origin is not None and origin.type == "text")
    return (
        None if alphabetical or limit.args.get("limit_options") or not 1 <= kept <= _LONGEST_RANKING else (kept, term)
    )


def _visible_ranking(query: Query) -> tuple[int, int] | None:
    """How many rows the result keeps, and the position of the column that ranks them."""
    select = query.tree
    ranking = _ranking(query, select) if isinstance(select, exp.Select) else None
    if ranking is None or select.is_star or select.find(exp.Columns):
        return None
    shown = [projection.unalias() for projection in select.selects]
    return (ranking[0], shown.index(ranking[1])) if ranking[1] in shown else None


def _notes(ranks: list[Any], kept: int) -> list[Note]:
    more = ranks[kept:].count(ranks[kept - 1]) if len(ranks) > kept and ranks[kept - 1] is not None else 0
    if not more:
        return []
    others = "1 more ties" if more == 1 else f"{more:,} more tie" if more < _LOOKED_AT else "Many more tie"
    place = "for first place" if kept == 1 else f"with the last of these {kept:,}"
    return [Note("truncated", f"{others} {place}, and {'was' if more == 1 else 'were'} left out.")]
