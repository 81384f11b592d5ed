"""Says when a LIMIT cuts through rows that rank equally. The engine makes the cut the same each time."""

from __future__ import annotations

from sqlglot import exp

from askplot.checks.query import Query, aliased
from askplot.core.notes import Note

_LOOKED_AT = 100


def ties_at_limits(query: Query, result_rows: int) -> list[Note]:
    notes = []
    for select in query.selects:
        limit, order = select.args.get("limit"), select.args.get("order")
        count = limit.expression if isinstance(limit, exp.Limit) else None
        if count is None or not count.is_int or select.args.get("offset") or int(count.name) < 1:
            continue
        kept = int(count.name)
        if order and not (select is query.tree and result_rows < kept) and (more := _tied_beyond(query, select, kept)):
            others = "1 more ties" if more == 1 else f"{more:,} more tie" if more < _LOOKED_AT else "Many more tie"
            place = "for first place" if kept == 1 else f"with the last of these {kept:,}"
            notes.append(Note("truncated", f"{others} {place}, and {'was' if more == 1 else 'were'} left out."))
    return notes


def _tied_beyond(query: Query, select: exp.Select, kept: int) -> int:
    """Ranks by the first term alone: further terms only settle ties."""
    term = select.args["order"].expressions[0].this
    if term.is_int and 1 <= int(term.name) <= len(select.expressions):
        term = select.expressions[int(term.name) - 1].unalias()
    elif isinstance(term, exp.Column):
        term = aliased(term, select) or term
    origin = query.origin(term)
    if isinstance(term, exp.Var) or (origin and origin.type == "text"):
        return 0
    longer = select.copy()
    longer.set("with_", None)
    longer.select(exp.alias_(term.copy(), "askplot_rank"), copy=False).limit(kept + _LOOKED_AT, copy=False)
    ranks = [row[-1] for row in query.run(select, longer.sql("duckdb")) or ()]
    return ranks[kept:].count(ranks[kept - 1]) if len(ranks) > kept and ranks[kept - 1] is not None else 0
