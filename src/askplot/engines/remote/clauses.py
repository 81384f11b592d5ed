"""Rewrites DuckDB's shorthands as standard SQL."""

from sqlglot import exp

from askplot.engines.remote.spelling import unsupported


def standard_function(node: exp.Expr) -> exp.Expr:
    """One spelling for the functions that have several."""
    if isinstance(node, exp.WithinGroup) and isinstance(node.this, exp.PercentileCont | exp.PercentileDisc):
        term = node.expression.expressions[0]
        if not term.args.get("desc"):
            return type(node.this)(this=term.this, expression=node.this.this)
    if isinstance(node, exp.IgnoreNulls) and isinstance(node.this, exp.AnyValue):
        return exp.Min(this=node.this.this)
    if isinstance(node, exp.Quantile):
        return exp.PercentileDisc(this=node.this, expression=node.args["quantile"])
    return _named_function(node) if isinstance(node, exp.Anonymous) else node


def _named_function(node: exp.Anonymous) -> exp.Expr:
    match node.name.lower(), node.expressions:
        case "date_part" | "datepart", [part, moment] if part.is_string:
            return exp.Extract(this=exp.var(part.name), expression=moment)
        case "isoyear", [moment]:
            return exp.Extract(this=exp.var("ISOYEAR"), expression=moment)
        case "mean", [value]:
            return exp.Avg(this=value)
        case "isfinite", [value]:
            return exp.paren(exp.not_(exp.or_(exp.IsNan(this=value), exp.IsInf(this=value.copy()))))
        case "now", []:
            return exp.CurrentTimestamp()
    return node


def lift_set_order(query: exp.Query) -> exp.Query:
    """Give a UNION's ORDER BY and LIMIT a SELECT of their own, where their terms can be expressions."""
    for operation in list(query.find_all(exp.SetOperation)):
        if operation is not query and not operation.args.get("order"):
            continue
        outer = exp.select("*")
        for clause in ("with_", "order", "limit", "offset"):
            if value := operation.args.get(clause):
                outer.set(clause, value.pop())
        operation.replace(outer)
        outer.from_(operation.subquery("combined", copy=False), copy=False)
        query = outer if operation is query else query
    return query


def name_outputs(select: exp.Select) -> None:
    """Name each output apart, since ORDER BY will refer to it by name."""
    taken: set[str] = set()
    for position, column in enumerate(select.expressions):
        name = column.alias_or_name.lower()
        if not column.is_star and (name in taken or not isinstance(column, exp.Alias | exp.Column)):
            column.replace(exp.alias_(column.unalias(), f"_column{position}"))
        else:
            taken.add(name)


def spell_out(select: exp.Select) -> None:
    """Expand GROUP BY ALL, ORDER BY ALL, aliases inside ORDER BY terms, and QUALIFY. Columns are already qualified."""
    names = select.named_selects
    if len(set(names)) < len(names) and (select.args.get("order") or select.args.get("qualify")):
        raise unsupported("Ordering a * that repeats a column's name", "List the columns.")
    _group_by_all(select)
    _order_by_all(select)
    outputs = {column.alias_or_name: column.unalias() for column in select.expressions}
    aliases = {value: name for name, value in outputs.items()}
    for term in _order_terms(select):
        if term.this in aliases:
            term.set("this", exp.column(aliases[term.this]))
        for column in list(term.find_all(exp.Column)):
            if not column.table and column.parent is not term and column.name in outputs:
                column.replace(exp.paren(outputs[column.name]))
    # After HAVING, Spark can order only by what is selected.
    unselected = not all(is_alias(term.this) for term in _order_terms(select))
    if select.args.get("qualify") or (select.args.get("having") and unselected):
        _finish_outside(select)


def is_alias(node: exp.Expr) -> bool:
    return isinstance(node, exp.Column) and not node.table


def _order_terms(select: exp.Select) -> list[exp.Ordered]:
    return select.args["order"].expressions if select.args.get("order") else []


def _group_by_all(select: exp.Select) -> None:
    group = select.args.get("group")
    if not (group and group.args.get("all")):
        return
    values = [column.unalias() for column in select.expressions]
    keys = [value.copy() for value in values if value.find(exp.Column) and not value.find(exp.AggFunc, exp.Window)]
    select.set("group", exp.Group(expressions=keys) if keys else None)


def _order_by_all(select: exp.Select) -> None:
    terms = _order_terms(select)
    if terms and isinstance(terms[0].this, exp.Var):
        each = [{**terms[0].args, "this": exp.column(name)} for name in select.named_selects]
        select.set("order", exp.Order(expressions=[exp.Ordered(**arguments) for arguments in each]))


def _finish_outside(select: exp.Select) -> None:
    """Compute the QUALIFY condition and the ORDER BY terms in a subquery, then filter, order and limit outside it."""
    names = select.named_selects
    if select.args.get("distinct"):
        raise unsupported("DISTINCT together with QUALIFY or an unselected ORDER BY term", "Use a subquery.")
    inner = exp.Select(expressions=list(select.expressions))
    for clause in ("from_", "joins", "where", "group", "having", "windows"):
        inner.set(clause, select.args.pop(clause, None))
    if condition := select.args.pop("qualify", None):
        inner.append("expressions", exp.alias_(condition.this, "_keep"))
        select.where(exp.column("_keep", "ranked"), copy=False)
    for position, term in enumerate(_order_terms(select)):
        if not is_alias(term.this):
            inner.append("expressions", exp.alias_(term.this, f"_order{position}"))
            term.set("this", exp.column(f"_order{position}", "ranked"))
    select.set("expressions", [exp.alias_(exp.column(name, "ranked"), name) for name in names])
    select.from_(inner.subquery("ranked", copy=False), copy=False)
