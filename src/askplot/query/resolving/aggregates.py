"""Choose each measure's aggregate, and make every row count once, or as often as its tally says."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from askplot.catalog.measures import names_an_amount
from askplot.core.errors import PlanError
from askplot.core.plain import rewritten
from askplot.core.query import Field, Group, Measure, Query
from askplot.query import scope
from askplot.query.resolved import Resolved
from askplot.query.resolving import stocks

_UNHARMED_BY_REPEATS = ("distinct", "new", "min", "max", "value")


def require_one_indicator(resolved: Resolved) -> Resolved:
    """Where a column says what each value measures, the query must choose one, or show them apart."""
    for leaf in resolved.query.leaves():
        if column := open_indicator(resolved, leaf):
            raise PlanError.about_schema(f"{leaf.column} holds several measures. Choose one {column}, or group by it.")
    return resolved


def open_indicator(resolved: Resolved, leaf: Measure) -> str | None:
    if leaf.column is None or leaf.aggregate in ("count", "distinct"):
        return None
    key = resolved.catalog.rows_of(leaf.table or "").key if resolved.profile(leaf).qualifiers else ()
    fields = (Field(column=name, table=leaf.table) for name in resolved.profile(leaf).qualifiers if name in key)
    return next((each.column for each in fields if not (resolved.groups_by(each) or resolved.restricts(each))), None)


def choose_aggregates(resolved: Resolved) -> Resolved:
    query = resolved.query
    if query.measures and all(_is_open(measure) for measure in query.measures) and _has_one_row_each(resolved):
        return resolved.changed(measures=tuple(replace(measure, aggregate="value") for measure in query.measures))
    notes: list[str] = []

    def chosen(part: Any, _: str) -> Any:
        if not isinstance(part, Measure) or part.metric or part.parts:
            return part
        part, note = _with_care(resolved, part)
        notes.append(note)
        return _once_each(resolved, part)

    resolved = replace(resolved, query=rewritten(_with_like_parts(resolved), chosen))
    for note in filter(None, dict.fromkeys(notes)):
        resolved = resolved.noted(note)
    return resolved


def _with_like_parts(resolved: Resolved) -> Query:
    """A correlation is of rows. A mean is never set against a total, unless the query says so."""

    def alike(part: Any, _: str) -> Any:
        if not isinstance(part, Measure) or not part.parts:
            return part
        bare = all(_is_open(each) and each.table == part.parts[0].table for each in part.parts)
        mixed = bare and len({resolved.profile(each).additive for each in part.parts}) > 1
        if not (mixed or part.aggregate == "correlation"):
            return part
        aggregate: Any = {"correlation": "value", "ratio": "sum", "fraction": "sum"}.get(part.aggregate or "", "mean")
        return replace(part, parts=tuple(replace(each, aggregate=aggregate) for each in part.parts))

    return rewritten(resolved.query, alike)


def _is_open(measure: Measure) -> bool:
    return measure.aggregate is None and measure.named and not (measure.per or measure.where or measure.weight)


def _has_one_row_each(resolved: Resolved) -> bool:
    """Then a figure needs no aggregate, and is named as its column is."""
    query = resolved.query
    parts = (*query.measures, *query.groups, *resolved.tests())
    if any(part.table != resolved.table for part in parts) or any(test.on_groups for test in query.filters):
        return False
    if query.order and query.order.measure and not _is_open(query.order.measure):
        return False
    settled = {part.column for part in parts if part.column and stocks.is_settled(resolved, part.field)}
    return bool(settled) and scope.identifies_rows(resolved.catalog, resolved.table, settled)


def _with_care(resolved: Resolved, measure: Measure) -> tuple[Measure, str]:
    """The measure with its blanks filled, and what the reader should know of that."""
    table = measure.table or ""
    if measure.per:
        usual: Any = "count" if not measure.named else "sum" if resolved.profile(measure).additive else "mean"
        return replace(measure, aggregate=measure.aggregate or "mean", each=measure.each or usual), ""
    tally = resolved.catalog.rows_of(table).tally
    if not measure.named:
        return _tallied(measure, tally) if tally else (replace(measure, aggregate=measure.aggregate or "count"), "")
    if stocks.is_summed_stock(resolved, measure) and (last := stocks.at_the_end(resolved, measure)) != measure:
        return last, f"{measure.column} doesn't add up over time, so each figure is the latest in its rows."
    column = resolved.profile(measure)
    if not (column.numeric or column.type == "boolean"):
        return replace(measure, aggregate=measure.aggregate or "distinct"), ""
    chosen = (
        value
        for test in resolved.query.filters
        if test.pins and test.column in column.qualifiers
        for value in test.values
    )
    additive = column.additive or {names_an_amount(str(value)) for value in chosen} == {True}
    aggregate = measure.aggregate or ("sum" if additive and not measure.weight else "mean")
    is_tally = resolved.catalog.rows_of(table).kind == "tally"
    if is_tally and aggregate == "mean" and tally != measure.column and not (measure.weight or column.additive):
        weighted = replace(measure, aggregate="mean", weight=Field(column=tally, table=table))
        return weighted, f"Each row counts as many times as its {tally}."
    return _of_quantity(resolved, measure, aggregate) if measure.column else (replace(measure, aggregate=aggregate), "")


def _of_quantity(resolved: Resolved, measure: Measure, aggregate: Any) -> tuple[Measure, str]:
    table, name = measure.table or "", measure.column or ""
    quantity = resolved.catalog.quantity(table, name)
    if measure.aggregate is None and not measure.weight and quantity.parts:
        parts = tuple(
            Measure(column=each, table=table, aggregate="sum", where=measure.where) for each in quantity.parts
        )
        note = f"{name} was worked out from the totals of {' and '.join(quantity.parts)}, and not averaged."
        return replace(measure, aggregate="ratio", parts=parts, scale=quantity.scale, where=()), note
    if measure.aggregate is None and not measure.weight and quantity.weight:
        weight = Field(column=quantity.weight, table=table)
        return replace(measure, aggregate="mean", weight=weight), f"{name} was weighted by {quantity.weight}."
    if quantity.repeats_in and aggregate in ("sum", "mean", "median") and not measure.weight:
        once = replace(measure, aggregate=aggregate, per=Group(column=quantity.repeats_in, table=table), each="max")
        return once, f"{name} is the same on all the rows of each {quantity.repeats_in}, so it counts once."
    return replace(measure, aggregate=aggregate), ""


def _tallied(measure: Measure, tally: str) -> tuple[Measure, str]:
    total, note = Measure(column=tally, table=measure.table, aggregate="sum"), f"Each row counts as its {tally}."
    if measure.aggregate == "rate":
        return Measure(
            table=measure.table, aggregate="fraction", parts=(replace(total, where=measure.where), total)
        ), note
    return (measure, "") if measure.aggregate == "count" else (replace(total, where=measure.where), "")


def _once_each(resolved: Resolved, measure: Measure) -> Measure:
    """A row that the joins repeat is still counted, summed or averaged once in each group."""
    catalog, query, table = resolved.catalog, resolved.query, measure.table or ""
    if len(catalog.names) == 1 or measure.per or measure.parts or measure.aggregate in _UNHARMED_BY_REPEATS:
        return measure
    tables = scope.tables_of(*query.groups, *query.filters, measure)
    repeated = scope.repeating_key(table, scope.joins(catalog, table, tables, query.via), catalog)
    if repeated is None:
        return measure
    name = repeated.key if repeated.parent == table else next(iter(catalog.rows_of(table).key), None)
    if name is None or not catalog.is_unique(table, (name,)) or measure.aggregate == "rate" or measure.weight:
        raise PlanError.about_schema(f"The join repeats rows of {table}, which would distort that figure.")
    if measure.aggregate == "count":
        return replace(measure, aggregate="distinct", column=name, formula=None)
    return replace(measure, per=Group(column=name, table=table), each="max")
