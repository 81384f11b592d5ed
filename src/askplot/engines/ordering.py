"""Makes a query give the same rows in the same order each time, on every engine."""

from sqlglot import exp


def break_ties(query: exp.Query) -> exp.Query:
    """Extend each ORDER BY until equal rows can't swap, and order groups that had no order. Changes `query`."""
    for select in query.find_all(exp.Select):
        ordered, is_result = bool(select.args.get("order")), select is query
        if (ordered or _is_grouped(select)) and (is_result or select.args.get("limit")):
            _extend_order(select)
    return query


def _is_grouped(select: exp.Select) -> bool:
    return bool(select.args.get("group") or select.args.get("distinct"))


def _extend_order(select: exp.Select) -> None:
    order = select.args.get("order")
    terms = [term.this for term in order.expressions] if order else []
    if select.is_star or select.find(exp.Columns) or any(isinstance(term, exp.Var) for term in terms):
        return
    names = [column.alias_or_name.lower() for column in select.expressions]
    for position, column in enumerate(select.expressions, start=1):
        if select.args.get("group") and column.find(exp.AggFunc, exp.Window):
            continue
        ordinal = exp.Literal.number(position)
        name = column.args.get("alias") or (column.this if isinstance(column, exp.Column) else None)
        key = exp.Column(this=name.copy()) if name and names.count(name.name.lower()) == 1 else ordinal
        if not any(term in (key, ordinal, column.unalias()) for term in terms):
            select.order_by(exp.Ordered(this=key, nulls_first=False), copy=False)
