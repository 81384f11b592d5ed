"""Give every column its table, and refuse a query that can't be meant, naming the field at fault."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from difflib import get_close_matches
from typing import Any

from askplot.catalog import Catalog
from askplot.core.errors import PlanError
from askplot.core.plain import rewritten
from askplot.core.profile import ColumnProfile
from askplot.core.query import OF_TWO, RELATIVE, Field, Filter, Formula, Group, Limit, Measure, Query, Window
from askplot.query import calendar, scope

_OF_NUMBERS = ("sum", "mean", "median", "deviation", "variance", "percentile")
_VALUES_NEEDED = {"between": 2, "missing": 0, "any": 0, "all": 0, "this": 0, "to_date": 0}
_MOST_PARTS = 200


def bind(query: Query, catalog: Catalog) -> Query:
    """Raises PlanError."""
    if max(map(len, (query.measures, query.groups, query.filters))) > _MOST_PARTS:
        raise _fault("query", f"A query may have {_MOST_PARTS} measures, groups and filters each")
    root = _table(query.table, catalog, "query.table") if query.table else _root(query, catalog)

    def check(part: Any, path: str) -> Any:
        part = _located(part, root, catalog, path) if isinstance(part, Field) else part
        if problem := next(iter(_problems(part, catalog)), None):
            raise _fault(path, problem)
        return part

    return replace(rewritten(query, check, "query"), table=root)


def _fault(path: str, problem: str) -> PlanError:
    return PlanError.about_schema(f"{path}: {problem}.")


def _same(name: str, known: Iterable[str]) -> str | None:
    return name if name in known else next((each for each in known if each.casefold() == name.casefold()), None)


def likely(name: str, known: Iterable[str]) -> str:
    folded = {each.casefold(): each for each in known}
    close = [each for each in folded if name.casefold() in each] + get_close_matches(name.casefold(), folded, 3, 0.5)
    names = ", ".join(f'"{folded[each]}"' for each in list(dict.fromkeys(close or folded))[: 3 if close else 12])
    return f"The likeliest: {names}" if close else f"There are: {names}"


def _table(name: str, catalog: Catalog, path: str) -> str:
    if (found := _same(name, catalog.names)) is None:
        raise _fault(path, f'There is no table "{name}". {likely(name, catalog.names)}')
    return found


def _root(query: Query, catalog: Catalog) -> str:
    """The table of the first part that has one, or else the first that has most of the columns."""
    parts = (*query.leaves(), *query.groups, *query.filters)
    if parts and parts[0].table:
        return _table(parts[0].table, catalog, "query.table")
    names = [field.column or "" for part in parts for field in part.columns_used()]
    if not names and len(catalog.primary_names) > 1:
        raise _fault("query.table", f"Name one of {', '.join(catalog.names)}")
    held = {
        table: [bool(_same(name, catalog.outline(table).columns)) for name in names] for table in catalog.primary_names
    }
    return max(held, key=lambda table: (held[table][:1], sum(held[table])))


def _located(part: Field, root: str, catalog: Catalog, path: str) -> Field:
    table = _table(part.table, catalog, f"{path}.table") if part.table else None
    if part.formula:
        used = list(part.columns_used())
        if not used or part.column:
            raise _fault(path, "A formula needs a column on one side, and takes the place of `column`")
        return replace(part, table=used[0].table)
    if part.column is None and isinstance(part, Group | Filter) and part.period:
        if (time := scope.time_of(catalog, table or root)) is None:
            raise _fault(path, f"{table or root} has no dates")
        return replace(part, **time.place())
    if part.column is None:
        inner = part.parts[0].table if isinstance(part, Measure) and part.parts else None
        return replace(part, table=table or inner or root)
    tables = [table] if table else [root, *catalog.primary_names]
    for each in tables:
        if name := _same(part.column, catalog.outline(each).columns):
            return part if (name, each) == (part.column, part.table) else replace(part, column=name, table=each)
    known = [name for each in tables for name in catalog.outline(each).columns]
    raise _fault(f"{path}.column", f'There is no column "{part.column}". {likely(part.column, known)}')


def _problems(part: Any, catalog: Catalog) -> Iterable[str]:
    column = scope.profile(catalog, part) if isinstance(part, Field) and part.named else None
    if isinstance(part, Group | Filter) and part.period and column and not has_period(column, part.period):
        yield f"{column.name} has no {part.period.replace('_', ' ')}"
    match part:
        case Measure():
            yield from _of_measure(part, column, catalog)
        case Group():
            yield from _of_group(part, column, catalog)
        case Filter():
            yield from _of_filter(part, column)
        case Formula():
            sides = [scope.profile(catalog, side) for side in (part.left, part.right) if isinstance(side, Field)]
            if not all(side.dated and len(sides) == 2 if part.op == "until" else side.numeric for side in sides):
                yield f"`{part.op}` needs {'two dates' if part.op == 'until' else 'numbers'}"
        case Limit(count=count, skip=skip) if (count is not None and not 0 < count < 1e9) or not 0 <= skip < 1e9:
            yield "`count` must be at least 1, and `skip` at least 0"
        case Window(size=int(count)) if not 0 < count < 1e6:
            yield "`size` must be at least 1"
        case Query():
            yield from _of_query(part)


def has_period(column: ColumnProfile, period: str) -> bool:
    if period in ("hour", "hour_of_day") and column.type in ("datetime", "time", "date"):
        return column.type == "datetime" or (column.type == "time" and period == "hour_of_day")
    yearly = column.time == "year" and (period in ("year", "auto") or (period == "decade" and column.numeric))
    return column.dated or yearly


def _of_measure(measure: Measure, column: ColumnProfile | None, catalog: Catalog) -> Iterable[str]:
    aggregate = measure.aggregate
    if (aggregate in OF_TWO) != (len(measure.parts) == 2) or len(measure.parts) not in (0, 2):
        yield f"Two `parts` go with one of {', '.join(OF_TWO)}, and nothing else"
    if any(part.aggregate == "value" for part in measure.parts) and aggregate != "correlation":
        yield "The parts must be aggregates. For arithmetic on each row, use a `formula`"
    if aggregate == "correlation" and not all(p.named and scope.profile(catalog, p).numeric for p in measure.parts):
        yield "A correlation needs two columns of numbers"
    if measure.metric and all(each.name != measure.metric for each in catalog.outline(measure.table or "").metrics):
        yield f'The dictionary has no metric "{measure.metric}"'
    if column is None and not measure.per and aggregate not in (None, "count", "rate", *OF_TWO):
        yield f"`{aggregate}` needs a column"
    summed = measure.each in ("sum", "mean") or (aggregate in _OF_NUMBERS and measure.each is None)
    if column and summed and not (column.numeric or column.type == "boolean"):
        yield f"{column.name} holds no numbers, so it has no {aggregate}"
    if aggregate == "rate" and not measure.where:
        yield "A rate needs `where`"
    if aggregate == "percentile" and not (measure.percentile is not None and 0 <= measure.percentile <= 100):
        yield "`percentile` must be from 0 to 100"
    if measure.weight and not (column and measure.weight.named and aggregate in (None, "mean") and not measure.per):
        yield "A weight goes with the mean of a column"
    if measure.per and (not measure.per.named or aggregate in ("rate", "value", "new", *OF_TWO)):
        yield "`per` needs a column, and an aggregate such as mean"


def _of_group(group: Group, column: ColumnProfile | None, catalog: Catalog) -> Iterable[str]:
    if not (column or group.bands or group.columns or group.measures):
        yield "A group needs a column"
    if (group.width is not None or group.edges) and not (column and column.numeric and (group.edges or group.width)):
        yield "Bins need a column of numbers, and a width above 0"
    known = catalog.outline(group.table or "").columns
    yield from (f'There is no column "{name}". {likely(name, known)}' for name in group.columns if name not in known)


def _of_filter(test: Filter, column: ColumnProfile | None) -> Iterable[str]:
    joins = test.op in ("any", "all")
    if joins != bool(test.parts) or not (joins or column or test.measure):
        yield "A filter needs a column or a measure, or else `any` or `all` with `parts`"
    needed = 0 if test.than else _VALUES_NEEDED.get(test.op, 1)
    if len(test.values) != needed and not (test.op == "in" and test.values and needed):
        yield f"`{test.op}` takes {needed or 'no'} value{'s' * (needed != 1)} here"
    if test.than and test.op not in ("in", ">", ">=", "<", "<="):
        yield "`than` goes with a comparison"
    if test.op in RELATIVE and not (test.period in calendar.TIMELINES[1:] and all(map(_is_count, test.values))):
        yield f"`{test.op}` needs a period from day to decade, and a number of them"
    numeric = test.measure is not None or test.period in calendar.CYCLES or (column and column.numeric)
    dated = test.measure is None and column and column.dated and test.period not in calendar.CYCLES
    for value in test.values if scope.compares(test) or test.measure else ():
        if dated and not _is_day(value, test.period):
            yield f"{value!r} is not {'a year' if test.period in calendar.YEARS else 'a date such as 2024-03-31'}"
        elif numeric and isinstance(value, str) and test.op != "in" and not _is_day(value, None):
            yield f"{value!r} is not a number"


def _of_query(query: Query) -> Iterable[str]:
    if not (query.measures or query.groups or query.analysis):
        yield "It needs a measure or a group"
    limit = query.limit or Limit()
    places = (*(query.share.within if query.share else ()), *limit.within, *([limit.of] * (limit.of is not None)))
    yield from (f"There is no group {n}; they are counted from 0" for n in places if n not in range(len(query.groups)))
    if any(measure.aggregate == "value" for measure in query.measures) and not query.is_raw:
        yield "Each row's own `value` can't stand beside an aggregate"
    if query.is_raw and any(test.on_groups for test in query.filters):
        yield "A condition on groups needs an aggregate"
    if (query.share or query.window or query.rank) and not (query.measures and query.groups):
        yield "A share, a window or a rank needs a measure and a group"
    if query.fiscal_start not in (None, *range(1, 13)):
        yield "`fiscal_start` is a month, from 1 to 12"
    periods = [*(group.period for group in query.groups), *(test.period for test in query.filters)]
    if not query.fiscal_start and "fiscal_year" in periods:
        yield "A fiscal year needs `fiscal_start`, the month in which it begins"


def _is_count(value: Any) -> bool:
    return type(value) is int and 0 < value < 100_000


def _is_day(value: Any, period: str | None) -> bool:
    try:
        calendar.span_of(value, period)
    except (ValueError, TypeError, AttributeError, OverflowError):
        return False
    return True
