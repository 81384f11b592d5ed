"""Whether a join repeats the rows that an aggregate reads. The answer is always from whole tables."""

from __future__ import annotations

from collections.abc import Iterator

from sqlglot import exp

from askplot.checks.parsed import Query, Source, collapses, conjuncts, group_keys
from askplot.core.profile import ColumnProfile

# From an aggregate's SELECT down to the rows that it reads, through subqueries that only pass rows on.
Trail = tuple[tuple[exp.Select, Source], ...]


def trails(query: Query, select: exp.Select) -> Iterator[Trail]:
    """One for each table, or summary of a table, whose rows reach the SELECT."""
    for source in query.sources(select):
        if isinstance(source.inner, exp.Select) and source.passes_rows:
            yield from (((select, source), *rest) for rest in trails(query, source.inner))
        elif not source.only_filters:
            yield ((select, source),)


def trails_of(query: Query, node: exp.Expr, every: list[Trail], depth: int = 0) -> list[Trail]:
    """The trails that an expression's value comes along. The conditions of a CASE only choose among values."""
    columns = value_columns(node)
    found = (_trails_to(query, query.owner(column), column.name, every, depth) for column in columns)
    return list(dict.fromkeys(trail for each in found for trail in each))


def _trails_to(query: Query, source: Source | None, name: str, every: list[Trail], depth: int) -> list[Trail]:
    through = [trail for trail in every if trail[depth][1] is source]
    if not through or len(through[0]) == depth + 1:
        return through
    inner = through[0][depth + 1][0]
    for projection in inner.expressions:
        if projection.alias_or_name.lower() == name.lower():
            return trails_of(query, projection, through, depth + 1)
    starred = next((each for each in query.starred(inner) if query.lookup(each, name) is not None), None)
    return _trails_to(query, starred, name, through, depth + 1)


def value_columns(node: exp.Expr) -> list[exp.Column]:
    def only_chooses(part: exp.Expr) -> bool:
        return isinstance(part, exp.Query) or (part.arg_key == "this" and isinstance(part.parent, exp.If | exp.Case))

    return [part for part in node.walk(prune=only_chooses) if isinstance(part, exp.Column) and not only_chooses(part)]


def cannot_repeat(query: Query, trail: Trail) -> bool:
    """From unique keys alone, which spares most joins a scan."""
    return all(_determines_the_rest(query, select, source) for select, source in trail)


def repeats(
    query: Query, select: exp.Select, read: list[Trail], conditions: list[str], keys: list[exp.Expr]
) -> bool | None:
    """Whether some row counts twice within one group, among rows that meet `conditions`. None if that can't be told."""
    if any(cannot_repeat(query, trail) for trail in read):
        return False
    tree = query.tree.copy()
    twin = {id(original): copied for original, copied in zip(query.tree.walk(), tree.walk(), strict=True)}
    numbers = [_number_rows(trail, twin, f"askplot_row_{position}") for position, trail in enumerate(read)]
    present = " OR ".join(f"{number} IS NOT NULL" for number in numbers)
    tail = f"GROUP BY {', '.join([*numbers, *map(query.text, keys)])} HAVING COUNT(*) > 1 LIMIT 1"
    numbered = twin[id(select)]
    assert isinstance(numbered, exp.Select)
    found = query.probe(numbered, "1", [*conditions, f"({present})"], tail)
    return None if found is None else bool(found)


def join_pairs(query: Query, select: exp.Select) -> Iterator[tuple[Source, str, Source | None, str]]:
    """Each equality that a SELECT's rows meet, both ways round. A constant has no source."""
    sources = query.sources(select)
    conditions = conjuncts(select.args.get("where"))
    for source, join in zip(sources[1:], select.args.get("joins", ()), strict=True):
        conditions += conjuncts(join.args.get("on"))
        for name in (column.name for column in join.args.get("using") or ()):
            if other := next((each for each in sources if query.lookup(each, name) is not None), None):
                yield from ((source, name, other, name), (other, name, source, name))
    for equality in (each for each in conditions if isinstance(each, exp.EQ)):
        for one, another in ((equality.this, equality.expression), (equality.expression, equality.this)):
            owner = query.owner(one) if isinstance(one, exp.Column) else None
            if owner and isinstance(another, exp.Literal):
                yield owner, one.name, None, ""
            elif owner and isinstance(another, exp.Column) and (other := query.owner(another)):
                yield owner, one.name, other, another.name


def _determines_the_rest(query: Query, select: exp.Select, start: Source) -> bool:
    """Whether one row of `start` meets at most one row of each other source."""
    pairs = list(join_pairs(query, select))
    rest = [source for source in query.sources(select) if source is not start and not source.only_filters]
    while rest:
        fixed = {
            source: {name for one, name, other, _ in pairs if one is source and other not in rest} for source in rest
        }
        settled = [source for source in rest if _is_key(query, source, fixed[source])]
        if not settled:
            return False
        rest = [source for source in rest if source not in settled]
    return True


def _is_key(query: Query, source: Source, names: set[str]) -> bool:
    columns = [query.lookup(source, name) for name in sorted(names)]
    if source.table:
        stored = tuple(column.name for column in columns if isinstance(column, ColumnProfile))
        return bool(stored) and query.catalog.is_unique(source.name, stored)
    inner = source.inner
    if not isinstance(inner, exp.Select) or not collapses(inner) or inner.find(exp.Rollup, exp.Cube, exp.GroupingSets):
        return False
    keys = [each.unalias() for each in inner.expressions] if inner.args.get("distinct") else group_keys(inner)
    fixed = [query.definition(column) for column in columns]
    return all(any(query.definition(key) is column for column in fixed) for key in keys)


def _number_rows(trail: Trail, twin: dict[int, exp.Expr], name: str) -> str:
    """Number the rows at the trail's end in the copied tree, and pass the numbers up. Returns their name at the top."""
    source = trail[-1][1]
    node = twin[id(source.node)]
    numbered = exp.select("*", f"ROW_NUMBER() OVER () AS {name}").from_(node.copy(), copy=False)
    node.replace(numbered.subquery(exp.to_identifier(source.alias or name, quoted=True), copy=False))
    for select, _ in reversed(trail[1:]):
        passing = twin[id(select)]
        assert isinstance(passing, exp.Select)
        passing.select(f"{name} AS {name}_up", copy=False)
        name += "_up"
    return name
