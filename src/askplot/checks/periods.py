"""The period that an answer covers: which it is, where it is incomplete, and where it has gaps."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator
from datetime import date, datetime, timedelta
from itertools import pairwise
from typing import TYPE_CHECKING, Any

from sqlglot import exp

from askplot.checks.parsed import Query, aggregates, conjuncts
from askplot.checks.wording import listed, shown
from askplot.core.notes import Note
from askplot.core.plan import Plan
from askplot.core.profile import ColumnProfile
from askplot.core.sql import identifier

if TYPE_CHECKING:
    import pandas as pd

_MONTHS = {"year": 12, "quarter": 3, "month": 1}
_UNITS = ("year", "quarter", "month", "week", "day")
# So many days may pass with no row, over a weekend or a holiday, in a period that is complete.
_QUIET_DAYS = {"year": 10, "quarter": 5, "month": 3, "week": 2}
_FORMATS = {"%Y": "year", "%Y-%m": "month", "%Y-%m-%d": "day"}


def period_used(query: Query, plan: Plan) -> list[Note]:
    """ "Last month" means nothing until its dates are stated."""
    if any(re.search(r"\b\d{4}\b", text) for text in (plan.chart.subtitle, *(note.text for note in plan.notes))):
        return []
    for select, source in query.stored():
        for column in _date_filters(query, select):
            if query.owner(column) is source and (profile := query.origin(column)):
                name = column.sql("duckdb")
                first, last = (query.probe(select, f"MIN({name}), MAX({name})") or [(None, None)])[0]
                if first is not None:
                    span = (
                        f"is {shown(first)}"
                        if _day(first) == _day(last)
                        else f"runs from {shown(first)} to {shown(last)}"
                    )
                    return [Note("assumption", f"In the rows used, {profile.name} {span}.")]
    return []


def period_without_rows(query: Query) -> ColumnProfile | None:
    """The date column, if its conditions alone leave no row: a count of 0 would then only say that the data ends."""
    for select in query.selects:
        for column in _date_filters(query, select):
            profile = query.origin(column)
            if profile and query.probe(select, "1", _conditions_on(query, select, profile), "LIMIT 1") == []:
                return profile
    return None


def incomplete_periods(query: Query, plan: Plan, frame: pd.DataFrame) -> tuple[list[date], list[Note]]:
    """The first days of the periods that the data covers only in part, and the notes on those and on gaps."""
    x = plan.chart.x or ""
    if x not in frame.columns or plan.chart.kind not in ("line", "area", "bar", "heatmap") or frame[x].nunique() < 2:
        return [], []
    definition = query.definition(query.output(query.tree, x))
    unit, column = _bucket(query, definition)
    if column is None or (starts := _starts(frame[x], unit)) is None:
        return [], []
    partial = []
    if unit in _QUIET_DAYS and any(aggregates(select) for select in query.selects):
        partial = list(_partial_ends(query, column, unit, starts))
    notes = [note for _, note in partial]
    # A ranking or a threshold leaves periods out on purpose.
    if not query.tree.find(exp.Limit, exp.Having, exp.Qualify):
        notes += _gaps(starts, unit or _spacing(starts), scattered=plan.chart.kind != "bar")
    return [start for start, _ in partial], notes


def _date_filters(query: Query, select: exp.Select) -> list[exp.Column]:
    where = select.args.get("where")
    columns = [each for each in where.find_all(exp.Column) if not isinstance(each.parent, exp.Is)] if where else []
    return [
        each
        for each in columns
        if each.find_ancestor(exp.Select) is select and (found := query.origin(each)) and found.dated
    ]


def _conditions_on(query: Query, select: exp.Select, column: ColumnProfile) -> list[str]:
    conditions = conjuncts(select.args.get("where"))
    return [query.text(each) for each in conditions if query.columns(each) == [column] and not each.find(exp.Is)]


def _bucket(query: Query, node: ColumnProfile | exp.Expr | None) -> tuple[str | None, ColumnProfile | None]:
    """The period that an axis is in, if it says, and the time column behind it."""
    while isinstance(node, exp.Cast) and not query.origin(node.this):
        node = query.definition(node.this)
    if isinstance(node, ColumnProfile):
        return ("year", node) if node.time == "year" else (None, node if node.dated else None)
    columns = query.columns(node)
    if node is None or len(columns) != 1 or not columns[0].dated:
        return None, None
    unit = _unit(node)
    return (unit, columns[0]) if unit in _UNITS else (None, None)


def _unit(node: exp.Expr) -> str | None:
    if isinstance(node, exp.DateTrunc | exp.TimestampTrunc):
        return node.text("unit").lower()
    if isinstance(node, exp.Year) or (isinstance(node, exp.Extract) and node.name.lower() == "year"):
        return "year"
    if isinstance(node, exp.TimeToStr):
        return _FORMATS.get(node.text("format"))
    return "day" if isinstance(node, exp.Date) or (isinstance(node, exp.Cast) and node.is_type("date")) else None


def _starts(values: pd.Series[Any], unit: str | None) -> list[date] | None:
    """The first day of each period on the axis, in order."""
    known = values.dropna().drop_duplicates()
    if len(known) > 5_000:
        return None
    try:
        if values.dtype.kind == "M":
            month_ends = not unit and known.dt.is_month_end.all()
            return sorted({moment.date().replace(day=1) if month_ends else moment.date() for moment in known})
        if unit == "year":
            return sorted({date(int(year), 1, 1) for year in known if int(year) >= 1000}) or None
        return sorted(date.fromisoformat(f"{text}-01"[:10]) for text in known)
    except (ValueError, TypeError, OverflowError):
        return None


def _partial_ends(query: Query, column: ColumnProfile, unit: str, starts: list[date]) -> Iterator[tuple[date, Note]]:
    covered = _covered(query, column)
    if covered is None:
        return
    first, last, spacing = covered
    allowed = max(_QUIET_DAYS[unit], spacing)

    def partial(start: date, why: str) -> tuple[date, Note]:
        return start, Note("partial", f"{_label(start, unit, True)} is incomplete: the data {why}.")

    if starts[0] <= first < _next(starts[0], unit) and (first - starts[0]).days > allowed:
        yield partial(starts[0], f"starts on {shown(first)}")
    if starts[-1] <= last and (_next(starts[-1], unit) - last).days - 1 > allowed:
        yield partial(starts[-1], f"ends on {shown(last)}")


def _covered(query: Query, column: ColumnProfile) -> tuple[date, date, float] | None:
    """The first and last day that the query could see, and how many days may lie between rows by chance."""
    table = query.catalog.table(column.table)
    if not column.dated:  # a year's number, with the dates in another column
        years = (column.minimum, column.maximum)
        dated = (each for each in table.columns.values() if each.dated and each.count)
        found = next((each for each in dated if (each.minimum.year, each.maximum.year) == years), None)
        if found is None:
            return _covered_months(query, column)
        column = found
    first, last = _day(column.minimum), _day(column.maximum)
    days = (last - first).days / max(column.distinct - 1, 1)
    # Monthly rows dated the 1st cover their month; scattered events leave longer pauses than their average.
    regular = (
        len({_day(value).day for value, _ in column.common}) <= 4
        or len({value.weekday() for value, _ in column.common}) == 1
    )
    for select, source in query.stored():
        if source.name == column.table and (conditions := _conditions_on(query, select, column)):
            name = source.reference(column.name).sql("duckdb")
            ends = (query.probe(select, f"MIN({name}), MAX({name})", conditions) or [(None, None)])[0]
            first, last = (_day(ends[0]), _day(ends[1])) if ends[0] else (first, last)
    return first, last, days * (1.1 if regular else 3)


def _covered_months(query: Query, year: ColumnProfile) -> tuple[date, date, float] | None:
    """The same for a table with a year and a month in columns of their own."""
    columns = query.catalog.table(year.table).columns.values()
    month = next((each for each in columns if each.time == "month" and each.distinct == 12), None)
    if month is None or not year.numeric or year.minimum < 1000:
        return None
    names = f"{identifier(year.name)}, {identifier(month.name)}"
    pairs = query.catalog.rows(f"SELECT DISTINCT {names} FROM {identifier(year.table)}")
    order = list(month.order) if month.order else sorted({each for _, each in pairs if each is not None})
    months = [date(int(number), order.index(each) + 1, 1) for number, each in pairs if number and each in order[:12]]
    return min(months), _next(max(months), "month") - timedelta(1), 0


def _gaps(starts: list[date], unit: str | None, scattered: bool) -> list[Note]:
    """With `scattered`, also where most periods are empty: a line would bridge them, where bars show them."""
    if unit is None or len(starts) < 3:
        return []
    expected = [starts[0]]
    while expected[-1] < starts[-1] and len(expected) < 50_000:
        expected.append(_next(expected[-1], unit))
    if unit == "day" and all(start.weekday() < 5 for start in starts):
        expected = [day for day in expected if day.weekday() < 5]
    positions = {start: position for position, start in enumerate(expected)}
    if not positions.keys() >= set(starts):
        return []
    expected = expected[:: math.gcd(*(positions[start] for start in starts))]  # every fifth year is a rhythm, not a gap
    absent = [_label(start, unit) for start in sorted(set(expected) - set(starts))]
    if not absent or (len(absent) > len(starts) and not scattered):
        return []
    text = f"There are no rows for {len(absent):,} of the {len(expected):,} {unit}s: {listed(absent, 3)}."
    return [Note("partial", text)]


def _spacing(starts: list[date]) -> str | None:
    """The period of dates that are mostly one period apart."""
    for unit in _UNITS:
        if sum(_next(earlier, unit) == later for earlier, later in pairwise(starts)) >= 0.6 * (len(starts) - 1):
            return unit
    return None


def _next(start: date, unit: str) -> date:
    if start.year >= date.max.year:
        return date.max
    if unit in _MONTHS:
        year, month = divmod(start.year * 12 + start.month - 1 + _MONTHS[unit], 12)
        return date(year, month + 1, min(start.day, 28))
    return start + timedelta(7 if unit == "week" else 1)


def _label(start: date, unit: str, opening: bool = False) -> str:
    labels = {
        "year": str(start.year),
        "quarter": f"Q{(start.month + 2) // 3} {start.year}",
        "month": f"{start:%B} {start.year}",
        "week": f"{'The' if opening else 'the'} week of {shown(start)}",
    }
    return labels.get(unit, shown(start))


def _day(moment: date) -> date:
    return moment.date() if isinstance(moment, datetime) else moment
