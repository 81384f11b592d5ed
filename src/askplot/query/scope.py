"""What the catalog knows of a query's fields."""

from __future__ import annotations

import re
from collections import deque
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from math import gcd, prod
from typing import Any, Literal

from askplot.catalog import Catalog
from askplot.catalog.spellings import spelling
from askplot.core.errors import PlanError
from askplot.core.profile import ColumnProfile, Metric, Relation
from askplot.core.query import Field, Filter, Group, Measure, Query
from askplot.core.sql import identifier
from askplot.query import calendar

_LONGEST_PATH = 4
_SOME_BINS = 12
_YES, _NO = frozenset({"yes", "y", "true", "t", "1"}), frozenset({"no", "n", "false", "f", "0"})


@dataclass(frozen=True)
class Join:
    table: str
    relation: Relation


def field_of(column: ColumnProfile) -> Field:
    return Field(column=column.name, table=column.table)


def profile(catalog: Catalog, field: Field) -> ColumnProfile:
    """Of a column; for a formula, what its values are like."""
    if field.formula is None:
        return catalog.table(field.table or "").columns[field.column or ""]
    op, sides = field.formula.op, (field.formula.left, field.formula.right)
    parts = [profile(catalog, side) for side in sides if isinstance(side, Field)]
    if op in "+-" or len(parts) == 1:
        additive, unit = all(part.additive for part in parts), parts[0].unit if op in "+-" else None
    else:
        additive = op == "*" and any(part.additive for part in parts)
        unit = next((part.unit for part in parts if part.unit), None) if op == "*" else None
    table, count, nulls = parts[0].table, parts[0].count, max(part.nulls for part in parts)
    return ColumnProfile(table, "", "decimal", "measure", count, nulls, count, additive=additive, unit=unit)


def time_of(catalog: Catalog, table: str) -> Field | None:
    """The column that places a row in time."""
    name = catalog.rows_of(table).time
    return None if name is None else Field(column=name, table=table)


def is_series(catalog: Catalog, table: str) -> bool:
    """Whether the table has one row for each time, or for each thing at each time."""
    rows = catalog.rows_of(table)
    return rows.time is not None and rows.time in rows.key


def is_timeline(catalog: Catalog, part: Group | Filter) -> bool:
    if part.column is None or part.period in calendar.CYCLES or (isinstance(part, Group) and part.bands):
        return False
    column = profile(catalog, part)
    return column.dated or column.time == "year"


def timeline(catalog: Catalog, query: Query) -> int | None:
    """The position of the group that runs along time."""
    return next((n for n, group in enumerate(query.groups) if is_timeline(catalog, group)), None)


def is_time(catalog: Catalog, group: Group) -> bool:
    return group.column is not None and not group.bands and profile(catalog, group).time is not None


def size(catalog: Catalog, group: Group, query: Query) -> float:
    """About how many members a group has."""
    if group.measures or group.columns or group.bands or group.edges:
        return len(group.columns or group.bands or group.edges or query.measures)
    for test in query.filters:
        if (test.field, test.period, test.op) == (group.field, group.period, "in") and not (
            test.exclude or test.measure
        ):
            return len(test.values)
    column = profile(catalog, group)
    if column.dated and group.period in calendar.TIMELINES:
        return min(days_covered(catalog, group, query) / calendar.days_in(group.period) + 1, column.distinct)
    return _SOME_BINS if group.width else calendar.CYCLE_SIZES.get(group.period or "", column.distinct)


def days_covered(catalog: Catalog, time: Field, query: Query) -> int:
    """By the data, within the query's conditions."""
    first, last = calendar.extent(profile(catalog, time))
    for test in query.filters:
        if test.field == time.field and is_timeline(catalog, test) and not test.exclude and compares(test):
            kept = calendar.spans(test, query.fiscal_start)
            first = max(first, min(start or first for start, _ in kept))
            last = min(last, max(end or last for _, end in kept))
    return max((last - first).days, 0)


def compares(test: Filter) -> bool:
    """Whether it sets a column against given values."""
    return test.op in ("in", "between", ">", ">=", "<", "<=") and test.than is None and test.measure is None


def joins(catalog: Catalog, root: str, tables: Iterable[str], via: Collection[str] = ()) -> list[Join]:
    """The joins that reach each table from the root, along known keys."""
    found: list[Join] = []
    for table in tables:
        reached = [root, *(join.table for join in found)]
        if table not in reached:
            path = _path(catalog, reached, table, via)
            if path is None:
                raise PlanError.about_schema(f"No known key joins {root} and {table}. Ask about one at a time.")
            found += path
    return found


def are_joined(catalog: Catalog, one: str, other: str) -> bool:
    return one == other or _path(catalog, [one], other, ()) is not None


def repeating_key(table: str, joined: list[Join], catalog: Catalog) -> Relation | None:
    """The first key along which the joins repeat a row of this table, if any."""
    queue, seen = deque([table]), {table}
    while queue:
        here = queue.popleft()
        for relation in (join.relation for join in joined):
            other = {relation.table: relation.parent, relation.parent: relation.table}.get(here)
            if other is None or other in seen:
                continue
            if relation.parent == here and not catalog.is_unique(relation.table, (relation.column,)):
                return relation
            seen.add(other)
            queue.append(other)
    return None


def _path(catalog: Catalog, reached: list[str], goal: str, via: Collection[str]) -> list[Join] | None:
    queue: deque[tuple[str, list[Join]]] = deque((table, []) for table in reached)
    seen = set(reached)
    while queue:
        table, path = queue.popleft()
        relations = sorted(catalog.relations(table), key=lambda relation: relation.column not in via)
        for relation in relations if len(path) < _LONGEST_PATH else ():
            other = relation.parent if relation.table == table else relation.table
            if other == goal:
                return [*path, Join(other, relation)]
            if other not in seen:
                seen.add(other)
                queue.append((other, [*path, Join(other, relation)]))
    return None


def yes_value(column: ColumnProfile) -> Any:
    """What a yes/no column holds for yes; None for any other column. A ticked box holds its own label, or nothing."""
    if column.type == "boolean":
        return True
    values = [value for value, _ in column.common]
    if not 0 < column.distinct <= 2 or column.time or (column.role == "measure" and set(values) - {0, 1}):
        return None
    spelled = {str(value).lower().removesuffix(".0"): value for value in values}
    if spelled.keys() <= _YES | _NO and (len(spelled) == 2 or column.nulls):
        return next((value for text, value in spelled.items() if text in _YES), None)
    name = column.name.lower()
    if len(values) == 2:
        return spelled.get(name)  # "premie" or "full term", in a column called premie
    return next((value for text, value in spelled.items() if column.nulls and text in name), None)


def are_crossed(catalog: Catalog, one: Field, other: Field) -> bool:
    """Whether most pairs of their values have rows, as place and industry do, and a town and its state don't."""
    first, second = profile(catalog, one), profile(catalog, other)
    if first.table != second.table or not (one.column and other.column):
        return True
    pairs = f"SELECT DISTINCT {identifier(first.name)}, {identifier(second.name)} FROM {identifier(first.table)}"
    count = catalog.rows(f"SELECT COUNT(*) FROM ({pairs}) AS pairs")[0][0]
    return bool(count >= max(0.8 * first.distinct * second.distinct, 4))


def tables_of(*parts: Field) -> list[str]:
    """Those that must be joined to read the parts. A condition on a figure reads its own rows apart."""
    found: list[str] = []
    for part in parts:
        found += [field.table or "" for field in part.columns_used()]
        if isinstance(part, Measure):
            found += [part.table or "", *tables_of(*part.where, *part.parts, *filter(None, (part.per, part.weight)))]
        elif isinstance(part, Group):
            found += tables_of(*(test for band in part.bands for test in band.where))
        elif isinstance(part, Filter):
            found += tables_of(*part.parts, *([part.than] if part.than and part.than.aggregate == "value" else []))
    return list(dict.fromkeys(found))


def identifies_rows(catalog: Catalog, table: str, names: Collection[str]) -> bool:
    """Whether no two rows share these columns' values."""
    known = catalog.table(table)
    columns = [known.columns[name] for name in names]
    if not known.sampled and prod(column.distinct for column in columns) < min(c.count for c in columns) / len(columns):
        return False
    return catalog.is_unique(table, tuple(sorted(names)))


def is_number(catalog: Catalog, measure: Measure) -> bool:
    """Some aggregates give back one of the column's own values, which may be a date or a label."""
    own = measure.aggregate in ("value", "min", "max", "mode", "first", "last") and measure.each in (None, "min", "max")
    return not (own and measure.named) or profile(catalog, measure).numeric


def metric_of(catalog: Catalog, measure: Measure) -> Metric:
    return next(each for each in catalog.outline(measure.table or "").metrics if each.name == measure.metric)


def items_of(catalog: Catalog, field: Field) -> dict[str, list[str]]:
    """Each item of a column of lists, as it is written, with the cells that list it."""
    items = {}
    for spelled, cells in catalog.listed_items(field.table or "", field.column or "").items():
        written = (item.strip() for item in re.split("[;|,]", cells[0]))
        items[next((item for item in written if spelling(item) == spelled), spelled)] = cells
    return items


def period_of(catalog: Catalog, group: Group) -> str:
    """The step from one member of a group of times to the next."""
    column = profile(catalog, group)
    hourly = column.type == "datetime" and calendar.spacing(column) < 0.5
    return group.period or calendar.own_period(column) or ("hour" if hourly else "day")


def rhythm(catalog: Catalog, group: Group) -> int:
    """Figures for every fifth year have no gaps: the period before is five years back."""
    column = profile(catalog, group)
    years = catalog.values(column.table, column.name) if column.numeric else None
    return gcd(*(int(year - column.minimum) for year in years or ())) or 1


def has_own_order(catalog: Catalog, group: Group) -> bool:
    if group.bands or group.measures:
        return bool(group.bands)
    column = profile(catalog, group)
    return bool(column.time or column.order or (column.numeric and column.role == "measure"))


def usual(catalog: Catalog, field: Field) -> Literal["sum", "mean"]:
    return "sum" if profile(catalog, field).additive else "mean"


def is_newest_first(catalog: Catalog, table: str) -> bool:
    """Whether a file's rows run backwards in time, as many statements do."""
    time = catalog.rows_of(table).time
    name = identifier(time or "")
    return bool(
        time
        and catalog.rows(f"SELECT FIRST({name}) > LAST({name}) FROM {identifier(table)} WHERE {name} IS NOT NULL")[0][0]
    )
