"""Keeps members that sum up others, such as World, from being added to them or ranked among them."""

from sqlglot import exp

from askplot.checks.filters import comparisons
from askplot.checks.parsed import Query, Source, collapses, group_keys
from askplot.checks.wording import listed
from askplot.core.notes import Note
from askplot.core.plan import Plan
from askplot.core.profile import ColumnProfile

# Here a total can stand beside its parts without misleading anyone.
_SIDE_BY_SIDE = ("line", "table")


def exclude_aggregates(query: Query, plan: Plan) -> list[Note]:
    """Adds a condition to the query's tree, unless the query names such a member because it wants it."""
    excluded: list[ColumnProfile] = []
    for select, source in query.stored():
        assert source.table
        for column in source.table.columns.values():
            if not column.aggregates or source.only_filters or _is_chosen(query, select, column):
                continue
            if _is_ruled_out(query, select, column) or _exclude(query, plan, select, source, column):
                excluded += [] if any(_is_twin(column, other) for other in excluded) else [column]
    if any(note.kind == "excluded" for note in plan.notes) and not query.changed:
        return []
    return [Note("excluded", _wording(column)) for column in excluded]


def _wording(column: ColumnProfile) -> str:
    widest_first = sorted(column.aggregates, key=lambda member: (member != "World", len(str(member))))
    verb = "sums up other rows, and was" if len(widest_first) == 1 else "sum up other rows, and were"
    return f"In {column.name}, {listed(widest_first, 3)} {verb} left out."


def _is_ruled_out(query: Query, select: exp.Select, column: ColumnProfile) -> bool:
    where = select.args.get("where")
    denied = [each for each in comparisons(query, where) if each.column is column and each.negated] if where else []
    return set(column.aggregates) <= {value for each in denied for value in each.values}


def _is_chosen(query: Query, select: exp.Select, column: ColumnProfile) -> bool:
    """Whether this SELECT, or one that reads from it, picks an aggregate by its name or by its code."""
    for each in comparisons(query, query.tree):
        around = each.node.find_ancestor(exp.Select)
        applies = around is select or (around is not None and not any(s.table for s in query.sources(around)))
        if applies and not each.negated and each.column.table == column.table:
            if each.column is column and set(each.values) & set(column.aggregates):
                return True
            if each.column is not column and _is_twin(each.column, column):
                return True
    return False


def _is_twin(one: ColumnProfile, other: ColumnProfile) -> bool:
    """A name and its code."""
    return one is other or (one.table == other.table and one.type == "text" and one.distinct == other.distinct > 5)


def _exclude(query: Query, plan: Plan, select: exp.Select, source: Source, column: ColumnProfile) -> bool:
    keys = [query.origin(key) for key in group_keys(select)]
    apart = not collapses(select) or any(key and _is_twin(key, column) for key in keys)
    if apart and select is query.tree and plan.chart.kind in _SIDE_BY_SIDE and not _is_ranked(select):
        return False
    reference = source.reference(column.name)
    among = reference.isin(*column.aggregates)
    counts = query.probe(select, f"COUNT(*), COUNT(*) FILTER (WHERE {among.sql('duckdb')})")
    if counts and counts[0][1] in (0, counts[0][0]):
        return False
    if len(query.sources(select)) == 1:
        among.this.set("table", None)
    condition: exp.Expr = exp.Not(this=among)
    if column.nulls or select.args.get("joins"):
        condition = exp.or_(condition, among.this.is_(exp.Null()))
    select.where(condition, copy=False)
    query.changed = True
    return True


def _is_ranked(select: exp.Select) -> bool:
    order = select.args.get("order")
    return bool(
        select.args.get("limit") or select.find(exp.Window) or (order and order.expressions[0].args.get("desc"))
    )
