"""Sums that mean nothing: of rates and identifiers, of a stock over time, of values in different units."""

from sqlglot import exp

from askplot.catalog.words import mentions, stems
from askplot.checks.parsed import Query, Source, aggregates, group_keys
from askplot.core.errors import PlanError
from askplot.core.notes import Note
from askplot.core.plan import Plan
from askplot.core.profile import ColumnProfile, TableProfile

_ROLES = {"identifier": "an identifier", "time": "a point in time", "place": "a location"}


def check_sums(query: Query, plan: Plan, question: str | None) -> list[Note]:
    notes = []
    for select in query.selects:
        for aggregate in aggregates(select):
            column = query.origin(aggregate.this) if isinstance(aggregate, exp.Sum | exp.Avg) else None
            if column is None or not column.numeric:
                continue
            if isinstance(aggregate, exp.Sum):
                notes += _check_meaning(query, select, aggregate, column, _is_wanted(plan, question, column))
            source = query.owner(aggregate.this) if isinstance(aggregate.this, exp.Column) else None
            if source and source.table:
                notes += _check_mixing(query, select, aggregate, source, column)
    return notes


def _is_wanted(plan: Plan, question: str | None, column: ColumnProfile) -> bool:
    explained = any(column.name.lower() in note.text.lower() for note in plan.notes)
    return question is None or plan.follows_up or explained or mentions(stems(question), "summing")


def _check_meaning(
    query: Query, select: exp.Select, total: exp.Expr, column: ColumnProfile, wanted: bool
) -> list[Note]:
    what = "a rate, share or average" if column.rate else _ROLES.get(column.role)
    if what is None or not _spans(query, select, total, "*"):
        return []
    if not wanted:
        raise PlanError.about_schema(
            f"{column.name} is {what}, so its sum means nothing, and the question asks for none. Use "
            f"{'AVG' if column.rate else 'COUNT'}. If a sum is right, say why in an assumption that names the column."
        )
    return [Note("caution", f"{column.name} is {what}, so its sum may mean little.")]


def _check_mixing(
    query: Query, select: exp.Select, aggregate: exp.Expr, source: Source, column: ColumnProfile
) -> list[Note]:
    assert source.table
    notes = []
    period = _period_of_panel(query, source.table) if column.stock and isinstance(aggregate, exp.Sum) else None
    if period and _spans(query, select, aggregate, f"DISTINCT {source.reference(period.name).sql('duckdb')}"):
        text = (
            f"{column.name} was summed over several values of {period.name}, which counts the same things repeatedly."
        )
        notes.append(Note("caution", text))
    for name in column.qualifiers:
        if _spans(query, select, aggregate, f"DISTINCT {source.reference(name).sql('duckdb')}"):
            notes.append(Note("caution", f"{column.name} was combined across different values of {name}."))
    return notes


def _period_of_panel(query: Query, table: TableProfile) -> ColumnProfile | None:
    """The time column of a table that has the same things again in each period."""
    columns = table.columns.values()
    for period in (column for column in columns if column.time in ("moment", "year") and column.distinct > 1):
        things = [each for each in columns if each.role in ("category", "place", "identifier") and each.distinct > 1]
        if not things:
            return period
        for thing in things:
            dense = thing.distinct < table.rows and 0.5 * thing.distinct * period.distinct <= table.rows
            if dense and query.catalog.is_unique(table.name, (thing.name, period.name)):
                return period
    return None


def _spans(query: Query, select: exp.Select, aggregate: exp.Expr, counted: str) -> bool:
    """Whether the aggregate combines more than one of `counted` in some group."""
    conditions = [*query.conditions(select), f"{query.text(aggregate.this)} IS NOT NULL"]
    if isinstance(aggregate.parent, exp.Filter):
        conditions.append(query.text(aggregate.parent.expression.this))
    keys = ", ".join(query.text(key) for key in group_keys(select))
    tail = f"{f'GROUP BY {keys} ' if keys else ''}HAVING COUNT({counted}) > 1 LIMIT 1"
    return query.probe(select, "COUNT(*)", conditions, tail) != []
