"""Translates the documented subset of DuckDB's SQL, and refuses the rest.

Only what is listed can reach a server, so a query can call no function with a side effect there.
"""

import re
from collections.abc import Mapping, Sequence

from sqlglot import exp
from sqlglot.errors import ErrorLevel, SqlglotError
from sqlglot.optimizer.normalize_identifiers import normalize_identifiers
from sqlglot.optimizer.qualify import qualify
from sqlglot.schema import MappingSchema

from askplot.engines.guard import stored_tables
from askplot.engines.remote import clauses, dates, functions
from askplot.engines.remote.inference import annotate
from askplot.engines.remote.spelling import Dialect, Kind, Spelling, converted, kind, unsupported, verbatim, write
from askplot.engines.remote.tables import RemoteTable

_RULES = functions.RULES | dates.RULES
# These mean the same everywhere, as sqlglot writes them.
_PORTABLE = frozenset(
    {
        *(exp.Select, exp.From, exp.Join, exp.Where, exp.Group, exp.Having, exp.Order, exp.Ordered, exp.Limit),
        *(exp.Offset, exp.Distinct, exp.With, exp.CTE, exp.Subquery, exp.Union, exp.Intersect, exp.Except, exp.Values),
        *(exp.Table, exp.TableAlias, exp.Alias, exp.Column, exp.Identifier, exp.Star, exp.Paren, exp.Tuple, exp.Var),
        *(exp.Literal, exp.Null, exp.Boolean, exp.DataType, exp.DataTypeParam, exp.Neg, exp.Mul, exp.Abs),
        *(exp.And, exp.Or, exp.Not, exp.EQ, exp.NEQ, exp.NullSafeEQ, exp.NullSafeNEQ, exp.Is, exp.In, exp.Exists),
        *(exp.Case, exp.If, exp.Coalesce, exp.Nullif, exp.Lower, exp.Upper, exp.Escape, exp.Filter),
        *(exp.Window, exp.WindowSpec, exp.RowNumber, exp.Rank, exp.DenseRank, exp.PercentRank, exp.CumeDist),
        *(exp.Ntile, exp.Lag, exp.Lead, exp.FirstValue, exp.LastValue),
    }
)
_OPTIONS = {
    (exp.Distinct, "on"): "DISTINCT ON",
    (exp.Join, "method"): "This kind of join",
    (exp.Fetch, "count"): "FETCH FIRST, unlike LIMIT,",
    (exp.With, "recursive"): "WITH RECURSIVE",
    (exp.Union, "by_name"): "UNION BY NAME",
}


def translate(query: exp.Query, tables: Mapping[str, RemoteTable], results: Sequence[Kind], dialect: Dialect) -> str:
    """SQL for the server whose columns are of the kinds `results`. Changes `query`. Raises PlanError."""
    try:
        select = _standardise(query, tables)
        _name_tables(select, tables, dialect)
        for node in reversed(list(select.bfs())):  # arguments before the functions that take them
            _respell(node, dialect)
        _convert_results(select, results, dialect)
        sql = select.sql(dialect.name, pretty=True, identify=True, comments=False, unsupported_level=ErrorLevel.RAISE)
    except SqlglotError as error:
        raise unsupported(f"This query ({error})") from None
    if dialect.expands and dialect.expands in sql:
        raise unsupported(f"A name with {dialect.expands} in it", "Choose another alias.")
    return sql


def _standardise(query: exp.Query, tables: Mapping[str, RemoteTable]) -> exp.Query:
    types = {
        name: {exp.to_identifier(key, quoted=True).sql(): _plain(column.type) for key, column in table.columns.items()}
        for name, table in tables.items()
    }
    schema = MappingSchema({f'"{name}"': columns for name, columns in types.items()}, dialect="duckdb")
    for node in reversed(list(query.bfs())):
        if (standard := clauses.standard_function(node)) is not node:
            node.replace(standard)
        if isinstance(node, exp.Select):
            _refuse_cross_join(node)
            clauses.name_outputs(node)
        for (holder, option), name in _OPTIONS.items():
            if isinstance(node, holder) and node.args.get(option):
                raise unsupported(name)
    query = qualify(clauses.lift_set_order(query), schema=schema, dialect="duckdb")
    for select in list(query.find_all(exp.Select)):
        clauses.spell_out(select)
    annotate(query, schema)
    return query


def _refuse_cross_join(select: exp.Select) -> None:
    """Nearly always a mistake, and Spark can't interrupt one once it runs."""
    loose = [join for join in select.args.get("joins") or [] if not (join.args.get("on") or join.args.get("using"))]
    if not loose or select.args.get("where"):
        return
    sources = [part.this for part in (select.args["from_"], *loose)]
    if sum(any(table is source for table in stored_tables(select)) for source in sources) > 1:
        raise unsupported("A join of whole tables with no condition", "Give the join an ON condition.")


def _plain(type_name: str) -> str:
    return type_name.partition("(")[0]  # sqlglot would take DECIMAL(9,2) * DOUBLE for a DECIMAL


def _respell(node: exp.Expr, dialect: Dialect) -> None:
    rule = dialect.rules.get(type(node)) or _RULES.get(type(node))
    if rule is None and type(node) not in _PORTABLE:
        name = node.name if isinstance(node, exp.Anonymous) else node.sql("duckdb")[:60].strip() or node.key
        raise unsupported(f"`{name}`")
    spelling = rule if rule is None or isinstance(rule, Spelling) else rule(node)
    if spelling:
        node.replace(write(node, spelling, dialect))
    elif isinstance(node, exp.Select):
        _order_text(node, dialect)
    elif (
        isinstance(node, exp.RowNumber)
        and dialect.orders_every_window
        and node.parent
        and not node.parent.args.get("order")
    ):
        node.parent.set("order", exp.Order(expressions=[verbatim("1")]))
    elif isinstance(node, exp.Literal) and node.is_string and re.search(r"[\\$\x00-\x1f]", node.name):
        node.replace(verbatim(_escaped(node.name, dialect), node.type))
    elif isinstance(node, exp.Ordered) and not isinstance(node.parent and node.parent.parent, exp.Select):
        node.set("this", verbatim(converted(node.this, "sorted", dialect)))


def _escaped(text: str, dialect: Dialect) -> str:
    """A literal that means the same whatever the server's settings, and that Spark won't expand as ${variable}."""
    escaped = re.sub(r"[\\$'\x00-\x1f]", lambda match: f"\\u{ord(match[0]):04x}", text)
    return dialect.escaped.format(escaped)


def _order_text(select: exp.Select, dialect: Dialect) -> None:
    """PostgreSQL takes a collation only on an expression, and under DISTINCT only on one that is selected."""
    if not dialect.collation or not select.args.get("order"):
        return
    outputs = {column.alias_or_name: column.unalias() for column in select.expressions}
    for term in select.args["order"].expressions:
        value = outputs.get(term.this.name, term.this) if clauses.is_alias(term.this) else term.this
        if kind(value) == "text":
            collated = verbatim(converted(value, "sorted", dialect))
            if select.args.get("distinct"):
                for output in outputs.values():
                    if output == value:
                        output.replace(collated.copy())
            term.set("this", collated)


def _convert_results(select: exp.Query, results: Sequence[Kind], dialect: Dialect) -> None:
    """Have the server send plain floats, integers and local times."""
    for column, result in zip(select.selects, results, strict=True):
        value = column.unalias()
        if result in ("integer", "decimal", "double", "timestamp") and not value.name.startswith("COUNT("):
            value.replace(verbatim(converted(value, "double" if result == "decimal" else result, dialect)))


def _name_tables(select: exp.Query, tables: Mapping[str, RemoteTable], dialect: Dialect) -> None:
    """Put each table's real name in place, under a subquery where its columns need another name or type."""
    mentioned = {column.name for column in select.find_all(exp.Column)}
    for reference in stored_tables(select):
        table = tables[reference.name]
        *schema, name = table.stored_name
        stored = exp.table_(name, db=schema[0] if schema else None, quoted=True)
        columns = {_normal(key): column for key, column in table.columns.items() if _normal(key) in mentioned}
        if all(key == column.stored_name and not column.convert for key, column in columns.items()):
            reference.set("this", stored.this)
            reference.set("db", stored.args.get("db"))
            continue
        values = [
            exp.alias_(verbatim(converted(exp.column(column.stored_name, quoted=True), column.convert, dialect)), key)
            for key, column in columns.items()
        ]
        reference.replace(exp.select(*values).from_(stored).subquery(reference.args["alias"]))


def _normal(name: str) -> str:
    return normalize_identifiers(exp.to_identifier(name, quoted=True), dialect="duckdb").name
