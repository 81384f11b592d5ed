"""A parsed query, with each of its names traced to a table's column."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from sqlglot import exp

from askplot.catalog import Catalog
from askplot.core.errors import PlanError
from askplot.core.profile import ColumnProfile, TableProfile
from askplot.engines import parse_select


@dataclass(frozen=True, eq=False)
class Source:
    """One item of a FROM clause: a stored table, a subquery or CTE, or something else, such as a series."""

    alias: str
    node: exp.Expr
    table: TableProfile | None = None
    inner: exp.Query | None = None

    @property
    def name(self) -> str:
        return self.table.name if self.table else self.alias or "the subquery"

    @property
    def only_filters(self) -> bool:
        return isinstance(self.node.parent, exp.Join) and self.node.parent.kind in ("SEMI", "ANTI")

    @property
    def passes_rows(self) -> bool:
        """Whether it is a subquery with one row for each row that it reads."""
        return isinstance(self.inner, exp.Select) and bool(self.inner.args.get("from_")) and not collapses(self.inner)

    def reference(self, column: str) -> exp.Column:
        return exp.column(column, self.alias or None, quoted=True)


class Query:
    """Checks may change `tree`, and then set `changed`."""

    def __init__(self, sql: str, catalog: Catalog) -> None:
        self.tree, self.catalog, self.changed = parse_select(sql), catalog, False
        self.selects = list(self.tree.find_all(exp.Select))
        self._stored = {name.lower(): name for name in catalog.names}
        self._sources: dict[int, list[Source]] = {}
        self._lower_names: dict[str, dict[str, ColumnProfile]] = {}

    @property
    def tables(self) -> list[TableProfile]:
        return list({source.name: source.table for _, source in self.stored() if source.table}.values())

    def stored(self) -> Iterator[tuple[exp.Select, Source]]:
        return ((select, source) for select in self.selects for source in self.sources(select) if source.table)

    def sources(self, select: exp.Select) -> list[Source]:
        if id(select) not in self._sources:
            clauses = [select.args.get("from_"), *select.args.get("joins", ())]
            self._sources[id(select)] = [self._source(clause.this) for clause in clauses if clause]
        return self._sources[id(select)]

    def owner(self, column: exp.Column) -> Source | None:
        """The source that a column is read from, in its own SELECT or one around it."""
        select = column.find_ancestor(exp.Select)
        while select:
            for source in self.sources(select):
                named = source.alias.lower() == column.table.lower()
                if (named or not column.table) and self.lookup(source, column.name) is not None:
                    return source
            if aliased(column, select):
                break
            select = select.find_ancestor(exp.Select)
        return None

    def lookup(self, source: Source, name: str) -> ColumnProfile | exp.Expr | None:
        """A source's column: the table's own, or the expression that a subquery gives that name."""
        if source.table:
            if source.name not in self._lower_names:
                self._lower_names[source.name] = {key.lower(): column for key, column in source.table.columns.items()}
            return self._lower_names[source.name].get(name.lower())
        return self.output(source.inner, name) if source.inner else None

    def output(self, query: exp.Query, name: str) -> ColumnProfile | exp.Expr | None:
        select = first_select(query)
        if select is None:
            return None
        for projection in select.expressions:
            if projection.alias_or_name.lower() == name.lower():
                return projection.unalias()
        starred = (self.lookup(source, name) for source in self.starred(select))
        return next((found for found in starred if found is not None), None)

    def starred(self, select: exp.Select) -> list[Source]:
        """The sources whose every column the SELECT passes on."""
        prefixes = {star.text("table").lower() for star in select.expressions if _is_star(star)}
        return [source for source in self.sources(select) if prefixes & {"", source.alias.lower()}]

    def definition(self, node: ColumnProfile | exp.Expr | None) -> ColumnProfile | exp.Expr | None:
        """What a name stands for in the end, through aliases, subqueries and brackets."""
        for _ in range(50):  # aliases may refer to each other in a circle
            if isinstance(node, exp.Paren | exp.Alias):
                node = node.this
            elif isinstance(node, exp.Column):
                source = self.owner(node)
                node = self.lookup(source, node.name) if source else aliased(node, node.find_ancestor(exp.Select))
            else:
                return node
        return None

    def origin(self, node: ColumnProfile | exp.Expr | None) -> ColumnProfile | None:
        """The table's column, if the expression is that column unchanged."""
        found = self.definition(node)
        return found if isinstance(found, ColumnProfile) else None

    def is_merged(self, column: exp.Expr | ColumnProfile | None) -> bool:
        """Whether the column comes through a UNION, so that its origin is only one of several."""
        source = self.owner(column) if isinstance(column, exp.Column) else None
        if source is None or source.inner is None or not isinstance(column, exp.Column):
            return False
        return not isinstance(source.inner, exp.Select) or self.is_merged(self.lookup(source, column.name))

    def columns(self, node: ColumnProfile | exp.Expr | None, depth: int = 0) -> list[ColumnProfile]:
        """Every table column that an expression is computed from."""
        node = self.definition(node)
        if not isinstance(node, exp.Expr) or depth > 8:
            return [node] if isinstance(node, ColumnProfile) else []
        found = (each for column in node.find_all(exp.Column) for each in self.columns(column, depth + 1))
        return distinct_columns(found)

    def text(self, node: exp.Expr) -> str:
        """An expression's SQL with its SELECT's aliases written out, so that it works in a probe."""
        select = node.find_ancestor(exp.Select)
        copy = exp.Paren(this=node.copy())
        for original, copied in list(zip(node.find_all(exp.Column), copy.this.find_all(exp.Column), strict=True)):
            meant = aliased(original, select) if original.find_ancestor(exp.Select) is select else None
            if meant is not None and self.owner(original) is None:
                copied.replace(exp.Paren(this=meant.copy()))
        return copy.sql("duckdb")

    def probe(
        self, select: exp.Select, wanted: str, conditions: Iterable[str] | None = None, tail: str = ""
    ) -> list[tuple[Any, ...]] | None:
        """Ask something else of the rows that a SELECT reads, under its own conditions unless others are given.

        None if the SELECT can't run by itself, as a correlated subquery can't.
        """
        clauses = [select.args["from_"], *select.args.get("joins", ())]
        where = " AND ".join(self.conditions(select) if conditions is None else conditions)
        source = " ".join(clause.sql("duckdb") for clause in clauses)
        return self.run(select, f"SELECT {wanted} {source}{f' WHERE {where}' if where else ''} {tail}")

    def run(self, beside: exp.Expr, sql: str) -> list[tuple[Any, ...]] | None:
        """Run a query that may use the CTEs that `beside` can."""
        ctes = ", ".join(cte.sql("duckdb") for cte in reversed(list(_visible_ctes(beside))))
        recursive = "RECURSIVE " if any(clause.recursive for clause in self.tree.find_all(exp.With)) else ""
        try:
            return self.rows(f"WITH {recursive}{ctes} {sql}" if ctes else sql)
        except PlanError:
            return None

    def rows(self, sql: str) -> list[tuple[Any, ...]]:
        """Run SQL made from parts of the query. If those can multiply rows, it runs under a query's time limit."""
        if not self.tree.find(exp.Join, exp.Union, exp.GenerateSeries, exp.Unnest, exp.Explode):
            return self.catalog.rows(sql)
        frame = self.catalog.engine.query(sql)
        cells = frame.astype(object).to_numpy(copy=True)
        cells[frame.isna().to_numpy()] = None
        return list(map(tuple, cells))

    def conditions(self, select: exp.Select) -> list[str]:
        return [self.text(condition) for condition in conjuncts(select.args.get("where"))]

    def _source(self, node: exp.Expr) -> Source:
        alias = node.args.get("alias")
        if node.args.get("pivots") or (alias and alias.columns):
            return Source(node.alias_or_name, node)
        if isinstance(node, exp.Subquery):
            inner = node.unnest()
            return Source(node.alias, node, inner=inner if isinstance(inner, exp.Query) else None)
        if not isinstance(node, exp.Table):
            return Source(node.alias, node)
        for cte in _visible_ctes(node):
            if cte.alias.lower() == node.name.lower():
                return Source(node.alias_or_name, node, inner=None if cte.alias_column_names else cte.this)
        stored = self._stored.get(node.name.lower())
        return Source(node.alias_or_name, node, self.catalog.table(stored) if stored else None)


def _visible_ctes(node: exp.Expr) -> Iterator[exp.CTE]:
    """The nearest first."""
    child: exp.Expr | None = None
    current: exp.Expr | None = node
    while current:
        if isinstance(current, exp.With) and child is not None:
            yield from reversed(current.expressions[: child.index])
        elif not isinstance(child, exp.With) and (clause := current.args.get("with_")):
            yield from reversed(clause.expressions)
        child, current = current, current.parent


def _is_star(projection: exp.Expr) -> bool:
    return isinstance(projection, exp.Star) or (isinstance(projection, exp.Column) and projection.is_star)


def first_select(query: exp.Expr) -> exp.Select | None:
    """The SELECT that names a query's columns."""
    while isinstance(query, exp.SetOperation | exp.Subquery):
        query = query.this
    return query if isinstance(query, exp.Select) else None


def aliased(column: exp.Column, select: exp.Select | None) -> exp.Expr | None:
    """The expression that the SELECT calls by this column's name."""
    if select is None or column.table:
        return None
    named = (each.this for each in select.expressions if each.alias.lower() == column.name.lower() and each.alias)
    return next((meant for meant in named if all(part is not column for part in meant.walk())), None)


def conjuncts(clause: exp.Expr | None) -> list[exp.Expr]:
    if isinstance(clause, exp.Where | exp.Paren):
        return conjuncts(clause.this)
    if isinstance(clause, exp.And):
        return conjuncts(clause.this) + conjuncts(clause.expression)
    return [clause] if clause else []


def own_nodes(select: exp.Select, root: exp.Expr | None = None) -> Iterator[exp.Expr]:
    """The nodes of a SELECT, or of a part of it, without those of its subqueries."""
    return (root or select).walk(prune=lambda node: node is not select and isinstance(node, exp.Query | exp.With))


def aggregates(select: exp.Select, root: exp.Expr | None = None) -> list[exp.AggFunc]:
    """The aggregates that collapse rows, so not those of a window."""
    return [node for node in own_nodes(select, root) if isinstance(node, exp.AggFunc) and not window_of(node)]


def window_of(aggregate: exp.Expr) -> exp.Window | None:
    node = aggregate
    while isinstance(node.parent, exp.Filter | exp.IgnoreNulls) and node.arg_key == "this":
        node = node.parent
    return node.parent if isinstance(node.parent, exp.Window) and node.arg_key == "this" else None


def group_keys(select: exp.Select) -> list[exp.Expr]:
    """With positions and GROUP BY ALL written out. An alias stays an alias."""
    group = select.args.get("group")
    if not group:
        return []
    if group.args.get("all"):
        plain = (each.unalias() for each in select.expressions)
        return [each for each in plain if each.find(exp.Column) and not each.find(exp.AggFunc, exp.Window)]
    keys = []
    for key in group.iter_expressions():
        if key.is_int and 1 <= int(key.name) <= len(select.expressions):
            keys.append(select.expressions[int(key.name) - 1].unalias())
        else:
            keys += key.find_all(exp.Column) if isinstance(key, exp.Rollup | exp.Cube | exp.GroupingSets) else [key]
    return [key for key in keys if key.find(exp.Column)]


def collapses(select: exp.Select) -> bool:
    """Whether a row of the SELECT's result stands for several rows that it read."""
    return bool(select.args.get("group") or select.args.get("distinct") or aggregates(select))


def distinct_columns(columns: Iterable[ColumnProfile]) -> list[ColumnProfile]:
    return list({(column.table, column.name): column for column in columns}.values())
