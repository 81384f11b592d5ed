"""A small model's SQL as a typed query. SQL is what such a model writes best, and the query is what runs."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace

from sqlglot import exp

from askplot.core.errors import PlanError
from askplot.core.profile import TableProfile
from askplot.core.query import Group, Limit, Measure, Query, Share
from askplot.engines import parse_select
from askplot.planners.local.names import ONLY_TABLE
from askplot.planners.local.terms import Terms, bare, unsayable

_CLAUSES = {"expressions", "from_", "joins", "where", "group", "having", "order", "limit", "offset", "distinct"}


def query_of(sql: str, tables: Sequence[TableProfile]) -> Query:
    """Joins are made anew along known keys. Raises PlanError."""
    sql = sql.replace("`", '"').rstrip("; \n")
    sql = re.sub(rf"\b(FROM {ONLY_TABLE}) \([^()]*\)", r"\1", sql)  # copied from the table's heading in the prompt
    select = parse_select(re.sub(r"(?is)^SELECT TOP (\d+) (.*)", r"SELECT \2 LIMIT \1", sql))  # other dialects' habits
    if not isinstance(select, exp.Select) or {name for name, clause in select.args.items() if clause} - _CLAUSES:
        raise unsayable(select)
    sources = [clause.this for clause in (select.args.get("from_"), *(select.args.get("joins") or ())) if clause]
    if not all(isinstance(each, exp.Table) for each in sources) or len({each.name for each in sources}) < len(sources):
        raise unsayable(select)
    terms = Terms(select, tables)
    conditions = (select.args[name].this for name in ("where", "having") if select.args.get(name))
    filters = tuple(test for condition in conditions for test in terms.filters(condition))
    query = Query(table=next(iter(terms.tables.values())).name, filters=filters)
    ordered = select.args["order"].expressions[0] if select.args.get("order") else None
    by = ordered and _referred(ordered.this, select, terms)
    shown = [bare(each) for each in select.expressions]
    if any(each.find(exp.AggFunc) for each in (*shown, *filter(None, [by]))) or select.args.get("group"):
        query = _aggregated(query, select, shown, terms)
    else:
        query = _raw(query, select, shown, terms)
    return _ranked(query, select, by, terms, descending=bool(ordered and ordered.args.get("desc")))


def _referred(node: exp.Expr, select: exp.Select, terms: Terms) -> exp.Expr:
    is_place = node.is_int and 0 < int(node.name) <= len(select.expressions)
    return bare(select.expressions[int(node.name) - 1]) if is_place else terms.meant(node)


def _aggregated(query: Query, select: exp.Select, shown: list[exp.Expr], terms: Terms) -> Query:
    grouped = select.args["group"].expressions if select.args.get("group") else []
    labels = [*(each for each in shown if not each.find(exp.AggFunc)), *(_referred(g, select, terms) for g in grouped)]
    query = replace(query, groups=tuple(dict.fromkeys(map(terms.group, labels))))
    figures = [each for each in shown if each.find(exp.AggFunc)]
    if share := next((each for each in figures if _is_of_the_whole(each)), None):
        part = terms.measure(share.this)
        if query.groups:
            return replace(query, measures=(part,), share=Share())
        if part != Measure() or not query.filters:
            raise unsayable(share)
        return replace(query, measures=(Measure(aggregate="rate", where=query.filters),), filters=())
    query = replace(query, measures=tuple(dict.fromkeys(map(terms.measure, figures))))
    ends = [each.aggregate for each in query.measures]
    if query.groups and not grouped and ends in (["max"], ["min"]):  # SELECT name, max(x), as SQLite allows
        return replace(query, limit=Limit(count=1, end="top" if ends == ["max"] else "bottom"))
    return query


def _is_of_the_whole(node: exp.Expr) -> bool:
    whole = isinstance(node, exp.Div) and bare(node.right)
    if isinstance(whole, exp.Window):
        return not (whole.args.get("partition_by") or whole.args.get("order"))
    plain = isinstance(whole, exp.Subquery) and not whole.find(exp.Where, exp.Group)
    return plain and bare(node.expression).this.expressions[0].unalias() == bare(node.this)


def _raw(query: Query, select: exp.Select, shown: list[exp.Expr], terms: Terms) -> Query:
    if any(isinstance(each, exp.Star) for each in shown):
        raise PlanError.about_schema("The query must name its columns.")
    parts = list(dict.fromkeys(map(terms.group, shown)))
    figures = [part for part in parts if _is_figure(part, terms) and not select.args.get("distinct")]
    measures = tuple(Measure(**part.place(), aggregate="value") for part in figures)
    return replace(query, measures=measures, groups=tuple(part for part in parts if part not in figures))


def _is_figure(part: Group, terms: Terms) -> bool:
    column = terms.profile(part)
    return not part.period and (column is None or column.role == "measure")


def _ranked(query: Query, select: exp.Select, by: exp.Expr | None, terms: Terms, *, descending: bool) -> Query:
    """With no limit, the order is left to the chart."""
    cut, offset = (select.args.get(name) for name in ("limit", "offset"))
    if cut is None or not (query.groups or query.is_raw):
        return query
    if by is None or not all(each.expression and each.expression.is_int for each in filter(None, (cut, offset))):
        raise unsayable(cut)
    if by.find(exp.AggFunc):
        first = query.measures[0] if query.share else terms.measure(by)
    elif not select.args.get("group") and _is_figure(part := terms.group(by), terms):
        first = Measure(**part.place(), aggregate="value")
    else:
        raise unsayable(cut)
    skip = int(offset.expression.name) if offset else 0
    limit = Limit(count=int(cut.expression.name), end="top" if descending else "bottom", skip=skip)
    return replace(query, measures=tuple(dict.fromkeys([first, *query.measures])), limit=limit)
