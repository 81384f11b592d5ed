"""Fix the dates of relative periods, choose a period for "over time", and find a baseline's own rows."""

from __future__ import annotations

from dataclasses import replace
from datetime import date, timedelta
from typing import Any

from askplot.core.errors import EmptyResultError, PlanError
from askplot.core.plain import rewritten
from askplot.core.profile import ColumnProfile
from askplot.core.query import RELATIVE, Filter, Group, Measure
from askplot.query import calendar, scope, wording
from askplot.query.resolved import Resolved

_DAYS_BY_DAY, _DAYS_BY_MONTH = 93, 2200
_USUAL_WINDOWS = {"day": 7, "week": 4, "quarter": 4}


def fix_periods(resolved: Resolved) -> Resolved:
    notes = []

    def fixed(part: Any, _: str) -> Any:
        if not isinstance(part, Filter) or part.column is None or part.measure:
            return part
        column = resolved.profile(part)
        if part.op in RELATIVE:
            part, note = _absolute(part, column, resolved)
            notes.append(note)
        return _in_own_terms(part, column) if part.period in ("year", "decade") and not column.dated else part

    resolved = replace(resolved, query=rewritten(resolved.query, fixed))
    for note in dict.fromkeys(notes):
        resolved = resolved.noted(note)
    return resolved


def require_coverage(resolved: Resolved) -> Resolved:
    """A count of 0 for a year that the data lacks would only say that the data ends."""
    for test in resolved.tests():
        if test.exclude or not scope.is_timeline(resolved.catalog, test) or not scope.compares(test):
            continue
        column = resolved.profile(test)
        if not column.count or not (column.dated or (column.numeric and not calendar.century(column))):
            continue
        first, last = calendar.extent(column)
        if column.dated:
            kept = calendar.spans(test, resolved.query.fiscal_start)
        elif all(not isinstance(value, str) and 0 < value < 9999 for value in test.values):
            kept = calendar.spans(replace(test, period="year"))
        else:
            continue
        if all((start and start > last) or (end and end <= first) for start, end in kept):
            covered = f"{first} to {last}" if column.dated else f"{first.year} to {last.year}"
            problem = f"The data has nothing for {wording.condition(resolved, test, terse=True)}"
            raise EmptyResultError(f"{problem}: {column.name} runs from {covered}.", without_values=f"{problem}.")
    return resolved


def choose_periods(resolved: Resolved) -> Resolved:
    """Days up to three months, months up to six years, then years. A regular series keeps its own dates."""

    def chosen(group: Group) -> Group:
        if group.period not in ("auto", "year"):
            return group
        column = resolved.profile(group)
        series = (
            scope.is_series(resolved.catalog, column.table)
            and column.name == resolved.catalog.rows_of(column.table).time
        )
        if not column.dated or (group.period == "auto" and (series or calendar.own_period(column))):
            return replace(group, period=None)
        days = scope.days_covered(resolved.catalog, group, resolved.query)
        usual: Any = "day" if days <= _DAYS_BY_DAY else "month" if days <= _DAYS_BY_MONTH else "year"
        return replace(group, period=usual) if group.period == "auto" else group

    resolved = resolved.changed(groups=tuple(map(chosen, resolved.query.groups)))
    window = resolved.query.window
    if window and window.kind == "rolling" and window.size is None:
        at = scope.timeline(resolved.catalog, resolved.query)
        period = "" if at is None else scope.period_of(resolved.catalog, resolved.query.groups[at])
        resolved = resolved.changed(window=replace(window, size=_USUAL_WINDOWS.get(period, 3)))
    return resolved


def set_periods_side_by_side(resolved: Resolved) -> Resolved:
    """With no group of times, an earlier period is a second measure over other rows."""
    query, baseline = resolved.query, resolved.query.baseline
    if not baseline or baseline.against not in ("previous", "year_earlier"):
        return resolved
    if scope.timeline(resolved.catalog, query) is not None:
        return resolved
    times = [t for t in query.filters if scope.is_timeline(resolved.catalog, t) and scope.compares(t) and not t.exclude]
    if len(times) != 1 or times[0].op not in ("in", "between") or not query.measures:
        raise PlanError.about_schema(
            "A change needs a period to group by, or one period to look at, such as last month."
        )
    now, before = times[0], _earlier(times[0], baseline.against, resolved)
    measures: list[Measure] = []
    for measure in query.measures:
        parts = tuple(within(measure, (test,)) for test in (now, before))
        shown: Any = {"index": "ratio", "both": "growth"}.get(baseline.show, baseline.show)
        change = Measure(
            aggregate=shown, table=measure.table, parts=parts, scale=100 if baseline.show == "index" else 1
        )
        measures += parts[::-1] if baseline.show == "both" and query.groups else [change]
    return resolved.changed(
        measures=tuple(measures), filters=tuple(t for t in query.filters if t != now), baseline=None
    )


def within(measure: Measure, tests: tuple[Filter, ...]) -> Measure:
    """The measure, over only the rows that meet the tests."""
    if measure.aggregate == "rate":
        rows = Measure(aggregate="count", table=measure.table, where=tests)
        return Measure(aggregate="fraction", table=measure.table, parts=(within(rows, measure.where), rows))
    if measure.leaves() != (measure,):
        return replace(measure, parts=tuple(within(part, tests) for part in measure.parts))
    return replace(measure, where=(*measure.where, *tests))


def _earlier(test: Filter, against: str, resolved: Resolved) -> Filter:
    if not resolved.profile(test).dated:
        years = [int(value) for value in test.values]
        back = 1 if against == "year_earlier" else max(years) - min(years) + 1
        return replace(test, values=tuple(year - back for year in years))
    period, fiscal = test.period or "day", resolved.query.fiscal_start
    starts = [calendar.span_of(value, period, fiscal)[0] for value in test.values]
    count = round((max(starts) - min(starts)).days / calendar.days_in(period)) + 1
    step = (period, -count) if against == "previous" else ("week", -52) if period == "week" else ("year", -1)
    return replace(test, values=tuple(calendar.value_of(calendar.shift(start, *step), period) for start in starts))


def _absolute(test: Filter, column: ColumnProfile, resolved: Resolved) -> tuple[Filter, str]:
    """Old data is counted back from its own end."""
    period, count, fiscal = test.period or "day", int(test.values[0]) if test.values else 1, resolved.query.fiscal_start
    first, last = calendar.extent(column)
    now = calendar.floor(calendar.today(), period, fiscal)
    final = calendar.shift(now, period, -(test.op == "last"))
    stale = test.op == "latest" or last < final
    if test.op == "earliest":
        final = calendar.shift(calendar.floor(first, period, fiscal), period, count - 1)
    elif stale:
        final = calendar.floor(last, period, fiscal)
    ends = tuple(
        dict.fromkeys(calendar.value_of(day, period) for day in (calendar.shift(final, period, 1 - count), final))
    )
    fixed = replace(test, op="between" if len(ends) > 1 else "in", values=ends)
    if test.op == "to_date" and column.dated:
        end = min(last, calendar.today())
        if own := calendar.own_period(column):  # a row dated the 1st stands for its whole month
            end = calendar.span_of(calendar.value_of(end, own), own)[1] - timedelta(1)
        fixed = replace(test, op="between", period=None, values=(final.isoformat(), end.isoformat()))
    why = f", because the data ends {f'on {last}' if column.dated else f'in {last.year}'}"
    asked, dates = (wording.condition(resolved, replace(each, exclude=False), terse=True) for each in (test, fixed))
    return fixed, f"{wording.capital(asked)} is {dates}{why * (stale and test.op not in ('latest', 'earliest'))}."


def _in_own_terms(test: Filter, column: ColumnProfile) -> Filter:
    """Years, as a column of numbers or labels holds them."""
    if not scope.compares(test) or not all(
        isinstance(value, int | float) and 0 < value < 9990 for value in test.values
    ):
        return replace(test, period=None)
    kept = calendar.spans(test)
    if not column.numeric:
        labels = column.order or [label for label, _ in column.common]
        days = {label: date(year, 1, 1) for label in labels if (year := calendar.year_in(label))}
        among = [each for each, day in days.items() if any((a or day) <= day < (b or date.max) for a, b in kept)]
        return replace(test, op="in", period=None, values=tuple(among) or tuple(map(str, test.values)))
    back = calendar.century(column)
    if test.period == "year":
        return replace(test, period=None, values=tuple(int(value) - back for value in test.values))
    low, high = kept[0][0] or date.min, kept[-1][1] or date.max
    return replace(test, op="between", period=None, values=(low.year - back, high.year - 1 - back))
