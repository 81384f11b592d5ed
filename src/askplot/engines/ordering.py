"""Makes a query give the same rows in the same order each time, on every engine."""

from collections.abc import Callable

from sqlglot import exp

Columns = Callable[[str], list[str]]  # the names of a stored table's columns

_STARRED_KEYS = 8  # how many of a stored table's columns break the ties of a SELECT *


def break_ties(query: exp.Query, stored: Columns) -> exp.Query:
    """Extend each ORDER BY until equal rows can't swap, and order groups that had no order. Changes `query`."""
    for select in list(query.find_all(exp.Select)):
        if (select is query or select.args.get("limit")) and _has_arbitrary_order(select):
            _order_result(select, stored)
        for window in select.find_all(exp.Window):
            if isinstance(window.this, exp.RowNumber) and window.args.get("order") and window.parent_select is select:
                _order_numbering(window, select, stored)
    if isinstance(query, exp.SetOperation) and (query.args.get("order") or query.args.get("distinct")):
        _order_result(query, stored)
    return query


def _has_arbitrary_order(select: exp.Select) -> bool:
    """Rows straight from a table keep its order, and so do those of an ordered subquery."""
    if select.args.get("order") or _is_grouped(select):
        return True
    inner = [part for source in _sources(select) for part in source.find_all(exp.Select)]
    return any(map(_is_grouped, inner)) and not any(part.args.get("order") for part in inner)


def _is_grouped(select: exp.Query) -> bool:
    return bool(select.args.get("group") or select.args.get("distinct"))


def _sources(select: exp.Query) -> list[exp.Query]:
    """The subquery or CTE that the FROM clause starts with, if it does."""
    source = select.args["from_"].this if select.args.get("from_") else None
    if isinstance(source, exp.Table):
        return [cte.this for cte in select.root().find_all(exp.CTE) if cte.alias.lower() == source.name.lower()]
    inner = source.unnest() if isinstance(source, exp.Subquery) else None
    return [inner] if isinstance(inner, exp.Query) else []


def _order_result(query: exp.Query, stored: Columns) -> None:
    terms = [term.this for term in query.args["order"].expressions] if query.args.get("order") else []
    if any(isinstance(term, exp.Var) for term in terms):  # ORDER BY ALL
        return
    columns = _outputs(query, stored)
    names = [column.alias_or_name.lower() for column in columns]
    for position, column in enumerate(columns, start=1):
        if query.args.get("group") and column.find(exp.AggFunc, exp.Window):
            continue
        ordinal = exp.Literal.number(position)
        name = column.args.get("alias") or (column.this if isinstance(column, exp.Column) else None)
        key = exp.Column(this=name.copy()) if name and names.count(name.name.lower()) == 1 else ordinal
        if not any(term in (key, ordinal, column.unalias()) or _same_column(term, key) for term in terms):
            query.order_by(exp.Ordered(this=key, nulls_first=False), copy=False)


def _same_column(term: exp.Expr, key: exp.Expr) -> bool:
    return isinstance(term, exp.Column) and not term.table and term.name.lower() == key.name.lower()


def _order_numbering(window: exp.Window, select: exp.Select, stored: Columns) -> None:
    """So that the top few of each group are the same few each time."""
    order = window.args["order"]
    used = [*(term.this for term in order.expressions), *window.args.get("partition_by", [])]
    for column in _outputs(select, stored):
        value = column.unalias()
        if value.find(exp.Column) and not value.find(exp.AggFunc, exp.Window, exp.Query) and value not in used:
            order.append("expressions", exp.Ordered(this=value.copy(), nulls_first=False))


def _outputs(query: exp.Query, stored: Columns) -> list[exp.Expr]:
    """The result's columns in order, or none where a * hides them."""
    outputs: list[exp.Expr] = []
    for column in query.selects:
        if not (column.is_star or column.find(exp.Columns)):
            outputs.append(column)
        elif column == exp.Star() and (starred := _starred(query, stored)):
            outputs += starred
        else:
            return []
    return outputs


def _starred(query: exp.Query, stored: Columns) -> list[exp.Expr]:
    renamed = any(alias.columns for alias in query.root().find_all(exp.TableAlias))
    if renamed or not query.args.get("from_") or query.args.get("joins") or query.root().find(exp.Pivot):
        return []
    sources = _sources(query)
    if not sources and len(query.selects) == 1:
        return [exp.column(name, quoted=True) for name in stored(query.args["from_"].this.name)[:_STARRED_KEYS]]
    columns = sources[0].selects if len(sources) == 1 else []
    if not all(isinstance(column, exp.Alias | exp.Column) and not column.is_star for column in columns):
        return []
    return [exp.Column(this=(column.args.get("alias") or column.this).copy()) for column in columns]
