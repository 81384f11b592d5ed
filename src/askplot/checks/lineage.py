"""What each column of a result is: the table column behind it, whether it adds up, and how it was computed."""

from __future__ import annotations

from collections.abc import Iterable

from sqlglot import exp

from askplot.checks.joins import counted_table
from askplot.checks.parsed import Query, aggregates, window_of
from askplot.checks.repeats import value_columns
from askplot.checks.wording import listed
from askplot.core.notes import Note
from askplot.core.profile import ColumnProfile

Definition = ColumnProfile | exp.Expr | None

# These keep a value's unit and meaning.
_WRAPPERS = (exp.Cast, exp.Round, exp.Coalesce, exp.Filter, exp.Nullif, exp.Trim)
_SUMMARIES = (
    exp.Sum,
    exp.Avg,
    exp.Min,
    exp.Max,
    exp.Median,
    exp.Quantile,
    exp.PercentileCont,
    exp.AnyValue,
    exp.ArgMax,
    exp.ArgMin,
)
_VERBS: dict[type[exp.Expr], str] = {exp.Sum: "summed", exp.Avg: "averaged", exp.Median: "took the median of"}


def origins(query: Query, names: Iterable[str]) -> dict[str, ColumnProfile]:
    """A mean of prices is still a price. A count, a ratio or a month taken from a date has no origin."""
    wrappers = (*_WRAPPERS, *_SUMMARIES, exp.DateTrunc, exp.TimestampTrunc)
    found = {}
    for name in names:
        first, *others = (_unwrapped(query, each, wrappers) for each in _definitions(query, name))
        if isinstance(first, ColumnProfile) and all(_alike(first, other) for other in others):
            found[name] = first
    return found


def additive(query: Query, names: Iterable[str], x: str | None) -> frozenset[str]:
    along = query.definition(query.output(query.tree, x)) if x else None
    return frozenset(name for name in names if all(_adds_up(query, each, along) for each in _definitions(query, name)))


def _definitions(query: Query, name: str) -> list[Definition]:
    """A result column's definition in each branch of a UNION."""
    names = [each.lower() for each in query.tree.named_selects]
    if isinstance(query.tree, exp.Select) or name.lower() not in names:
        return [query.output(query.tree, name)]
    position = names.index(name.lower())
    branches = (each for each in query.selects if not each.find_ancestor(exp.Select, exp.CTE))
    return [each.expressions[position] if position < len(each.expressions) else None for each in branches]


def _alike(column: ColumnProfile, other: Definition) -> bool:
    return isinstance(other, ColumnProfile) and (other.role, other.unit, other.place) == (
        column.role,
        column.unit,
        column.place,
    )


def computed(query: Query) -> list[Note]:
    """Whether rows were counted or a column summed, which a chart alone doesn't show."""
    steps: dict[str, dict[str, None]] = {}
    for select in query.selects:
        for aggregate in (each for projection in select.expressions for each in aggregates(select, projection)):
            verb, subject = _step(query, select, aggregate)
            if subject:
                steps.setdefault(verb, {})[subject] = None
    sentence = "; ".join(f"{verb} {listed(subjects)}" for verb, subjects in steps.items())
    return [Note("computed", f"{sentence[0].upper()}{sentence[1:]}.")] if sentence else []


def _step(query: Query, select: exp.Select, aggregate: exp.Expr) -> tuple[str, str | None]:
    argument = aggregate.this
    if isinstance(argument, exp.Distinct) and isinstance(aggregate, exp.Count):
        names = listed(column.name for column in query.columns(argument))
        return "counted", names and f"the different values of {names}"
    values = [] if argument is None else [each for column in value_columns(argument) for each in query.columns(column)]
    if isinstance(aggregate, exp.Count | exp.CountIf) or (
        isinstance(aggregate, exp.Sum) and not value_columns(argument)
    ):
        table = counted_table(query, select)
        return "counted", table and f"rows of {table}"
    names = listed(dict.fromkeys(column.name for column in values))
    plain = isinstance(_unwrapped(query, argument, (*_WRAPPERS, *_SUMMARIES)), ColumnProfile | exp.Case)
    verb = _VERBS.get(type(aggregate))
    return verb or "", verb and names and (names if plain else f"a figure made from {names}")


def _unwrapped(query: Query, node: Definition, wrappers: tuple[type[exp.Expr], ...]) -> Definition:
    node = query.definition(node)
    for _ in range(20):
        if isinstance(node, wrappers):
            node = query.definition(node.this)
    return node


def _adds_up(query: Query, node: Definition, along: Definition, depth: int = 0) -> bool:
    node = _unwrapped(query, node, _WRAPPERS)
    if not isinstance(node, exp.Expr) or depth > 10:
        return isinstance(node, ColumnProfile) and node.additive

    def adds(part: exp.Expr) -> bool:
        return _adds_up(query, part, along, depth + 1)

    if isinstance(node, exp.Sum | exp.Count | exp.CountIf):
        return not isinstance(node.this, exp.Distinct)
    if isinstance(node, exp.Add | exp.Sub):
        return adds(node.this) and adds(node.expression)
    if isinstance(node, exp.Mul):
        return (adds(node.this) and node.expression.is_number) or (adds(node.expression) and node.this.is_number)
    if isinstance(node, exp.Div):
        return adds(node.this) and _is_whole(query, node.expression, along)
    return isinstance(node, exp.Neg) and adds(node.this)


def _is_whole(query: Query, divisor: exp.Expr, along: Definition) -> bool:
    """A divisor that all the parts of a stack share: a constant, or their total."""
    node = _unwrapped(query, divisor, _WRAPPERS)
    if isinstance(node, exp.Window) and window_of(node.this) and not node.args.get("order"):
        return all(query.definition(key) == along for key in node.args.get("partition_by") or ())
    return isinstance(node, exp.Literal | exp.Subquery)
