"""The periods that a question names, those that they are compared with, and a figure along time."""

from __future__ import annotations

import calendar as names
import re
from dataclasses import dataclass, replace
from datetime import date, timedelta
from typing import Any

import pandas as pd

from askplot.analyses.asking import NUMBER, Asked, Doubt, number_of
from askplot.analyses.job import Job, refuse, subquery
from askplot.catalog import Catalog
from askplot.core.profile import ColumnProfile
from askplot.core.query import Field, Filter, Group, Measure, Query
from askplot.core.sql import identifier
from askplot.query import calendar, scope, sentences, wording

UNIT = "day|week|month|quarter|year"
IN_A_YEAR = {"day": 365.25, "week": 52, "month": 12, "quarter": 4, "year": 1}
FREQUENCIES = {"day": "D", "week": "W-MON", "month": "MS", "quarter": "QS", "year": "YS"}
_MONTH = "|".join([*names.month_name[1:], *names.month_abbr[1:], "sept"]).lower()
_YEAR = r"(?:1[89]|20)\d\d"
_ORDINALS = ("first", "second", "third", "fourth")
_NAMED = (
    rf"(?P<day>{_YEAR}-\d\d-\d\d)|(?P<iso>{_YEAR}-(?:0\d|1[0-2]))"
    rf"|(?:(?P<ahead>{_YEAR}) )?(?:q(?P<q>[1-4])|(?P<nth>{'|'.join(_ORDINALS)}) quarter|(?P<month>{_MONTH}))"
    rf"(?(ahead)|(?:,? (?:of )?(?P<of>{_YEAR}))?)"
    rf"|(?P<year>{_YEAR})(?:'s)?|(?P<ytd>ytd|year to date)"
    r"|(?P<op>last|past|previous|prior|this|current|latest"
    rf"|most recent) (?:(?P<count>{NUMBER}) )?(?P<unit>{UNIT})(?:'?s)?"
)


@dataclass(frozen=True)
class Span:
    """From `start` up to, but not including, `end`. `period` is the calendar's unit that it is made of."""

    start: date
    end: date
    period: str

    @property
    def length(self) -> int:
        return max(round((self.end - self.start).days / calendar.days_in(self.period)), 1)

    def moved(self, period: str, count: int) -> Span:
        return replace(
            self, start=calendar.shift(self.start, period, count), end=calendar.shift(self.end, period, count)
        )

    def before(self) -> Span:
        return self.moved(self.period, -self.length)

    def year_earlier(self) -> Span:
        return self.moved("week", -52) if self.period == "week" else self.moved("year", -1)

    @property
    def is_whole(self) -> bool:
        return all(calendar.floor(day, self.period) == day for day in (self.start, self.end))

    def __str__(self) -> str:
        last = self.end - timedelta(1)
        if self.is_whole:
            return " to ".join(
                dict.fromkeys(label(calendar.floor(day, self.period), self.period) for day in (self.start, last))
            )
        if self.start.day == 1 and self.end.day == 1:
            return str(replace(self, period="month"))
        first = f"{self.start.day}" + f" {self.start:%B}" * (f"{self.start:%Y%m}" != f"{last:%Y%m}")
        return f"{first}{f' {self.start.year}' * (self.start.year != last.year)} to {label(last, 'day')}"

    def filter(self, time: Field) -> Filter:
        period: Any = self.period if self.is_whole else None
        ends = (calendar.floor(day, period or "day") for day in (self.start, self.end - timedelta(1)))
        values = tuple(dict.fromkeys(calendar.value_of(day, period) for day in ends))
        return Filter(**time.place(), op="between" if values[1:] else "in", values=values, period=period)


def label(start: Any, period: str) -> str:
    day = calendar.day_of(start)
    if period in ("day", "week"):
        return f"{'the week of ' * (period == 'week')}{day.day} {day:%B} {day.year}"
    return wording.period_name(day, period)


def take_time(asked: Asked) -> Field:
    """The column of dates that is named, or else the table's own."""
    named = [each for each in asked.mentions() if each.column.dated and not each.values]
    whole = [
        each for each in named if asked.text[each.start : each.end].lower() == wording.spoken(each.column.name).lower()
    ]
    for each in whole[:1]:
        asked.use(each)
        return scope.field_of(each.column)
    tables = (
        asked.table,
        *(name for name in asked.catalog.primary_names if scope.are_joined(asked.catalog, asked.table, name)),
    )
    if time := next(filter(None, (scope.time_of(asked.catalog, table) for table in tables)), None):
        return time
    raise Doubt(f"That needs dates, and {asked.table} has none.")


def take_periods(asked: Asked, time: Field) -> list[Filter]:
    """In the order typed. A month with no year has its neighbour's, or else is the latest of its name in the data."""
    found = [
        each
        for each in asked.take_all(_NAMED)
        if each[0] != "may" or re.search(r"(?i)(in|to|from|and|vs) $", asked.text[: each.start()])
    ]
    years = [int(year) if (year := each["of"] or each["ahead"]) else None for each in found]
    last, periods = calendar.extent(scope.profile(asked.catalog, time))[1], []
    for place, each in enumerate(found):
        parts: dict[str, Any]
        if each["unit"]:
            op = {"this": "this", "current": "this", "latest": "latest", "most": "latest"}.get(
                each["op"].lower().split()[0], "last"
            )
            counts = () if op == "this" else (int(number_of(each["count"] or "1")),)
            parts = {"op": op, "values": counts, "period": each["unit"].lower()}
        elif each["ytd"]:
            parts = {"op": "to_date", "period": "year"}
        elif each["year"]:
            parts = {"values": (int(each["year"]),), "period": "year"}
        elif each["day"] or each["iso"]:
            parts = {"values": (each["day"] or f"{each['iso']}-01",), "period": "day" if each["day"] else "month"}
        else:
            month = _first_month(each)
            year = next(filter(None, (*years[place:], *years[::-1])), last.year - (month > last.month))
            later = found[place + 1 : place + 2]
            if not years[place] and later and later[0]["month"] and _first_month(later[0]) - month < -6:
                year -= 1  # December to January 2024
            parts = {"values": (date(year, month, 1).isoformat(),), "period": "month" if each["month"] else "quarter"}
        periods.append(Filter(**time.place(), **parts))
    return periods


def _first_month(found: re.Match[str]) -> int:
    if found["month"]:
        return [name.lower() for name in names.month_abbr].index(found["month"][:3].lower())
    return 3 * (int(found["q"]) if found["q"] else _ORDINALS.index(found["nth"].lower()) + 1) - 2


def take_period(asked: Asked) -> Any:
    """The step of time that is named: "monthly", "by week"."""
    found = asked.take(
        rf"(?:by|per|each|every|for each|in each) ({UNIT})|({UNIT}) (?:over|on|by|to) (?:{UNIT})"
        r"|(dai|week|month|quarter|year|annual)ly|(annual)"
    )
    word = next(filter(None, found.groups())).lower() if found else None
    return {"dai": "day", "annual": "year"}.get(word or "", word)


def split_time(catalog: Catalog, query: Query) -> tuple[list[Filter], tuple[Filter, ...]]:
    """A query's conditions on its timeline, and the others."""

    def on_time(test: Filter) -> bool:
        if test.exclude or test.measure or test.parts or test.period in calendar.CYCLES or test.op == "missing":
            return False
        known = (catalog.table(name).columns for name in ([test.table] if test.table else catalog.primary_names))
        column = next((columns[test.column] for columns in known if test.column in columns), None)
        return bool(test.period or (column and (column.dated or column.time == "year")))

    return [test for test in query.filters if on_time(test)], tuple(test for test in query.filters if not on_time(test))


class Timeline:
    """A job's column of time, and the span that its query keeps to."""

    def __init__(self, job: Job) -> None:
        self.job, query = job, job.resolved.query
        typed, self.others = split_time(job.catalog, job.asked)
        fixed = split_time(job.catalog, replace(query, filters=query.filters[: len(job.asked.filters)]))[0]
        along = [group for group in job.groups if scope.is_timeline(job.catalog, group)]
        time = next((part.field for part in (*along, *fixed)), None) or scope.time_of(job.catalog, job.table)
        job.needs(time, "a column of dates or years")
        assert time is not None
        self.time, self.column = time, job.resolved.profile(time)
        job.needs(
            self.column.dated or (self.column.numeric and not calendar.century(self.column)), "dates, or whole years"
        )
        job.needs(all(test.field == time for test in fixed), "its periods to be of one column")
        self.groups = tuple(group for group in job.groups if group not in along)
        self.period: str | None = scope.period_of(job.catalog, along[0]) if along else None
        self.first, self.last = calendar.extent(self.column)
        if own := calendar.own_period(self.column):  # a row dated the 1st stands for its whole month
            self.first = calendar.floor(self.first, own)
            self.last = calendar.shift(calendar.floor(self.last, own), own, 1) - timedelta(1)
        self.span = self._span(fixed, typed[0].period if typed else None) if fixed else None
        job.notes += (
            note
            for note in job.resolved.notes
            if self.span and " is " in note.text and typed[0].op not in ("in", "between")
        )

    def _span(self, tests: list[Filter], typed: str | None) -> Span:
        fiscal = self.job.asked.fiscal_start
        kept = [calendar.spans(test if self.column.dated else replace(test, period="year"), fiscal) for test in tests]
        self.job.needs(
            all(a[1] == b[0] for spans in kept for a, b in zip(sorted(spans), sorted(spans)[1:], strict=False)),
            "one unbroken period",
        )
        start = max(min(start or self.first for start, _ in spans) for spans in kept)
        end = min(max(end or self.last + timedelta(1) for _, end in spans) for spans in kept)
        period = "year" if not self.column.dated or typed == "fiscal_year" else typed or "day"
        return Span(start, end, period if period in IN_A_YEAR else "day")

    def leave_out_of_scope(self) -> None:
        """For an analysis whose title and sentence name its periods themselves."""
        resolved = self.job.resolved
        others = tuple(
            test
            for test in resolved.query.filters
            if test.field != self.time or test.period in calendar.CYCLES or test.exclude
        )
        self.job.scope = sentences.subtitle(resolved.changed(filters=others))

    def latest(self) -> Span:
        period = calendar.own_period(self.column) or "month"
        start = calendar.floor(self.last, period)
        return Span(start, calendar.shift(start, period, 1), period)

    def slack(self, period: str) -> timedelta:
        """How many days may pass with no row by chance."""
        spacing = calendar.spacing(self.column)
        is_dense = spacing < 1.02 or calendar.own_period(self.column)
        return timedelta(0 if is_dense else int(min(3 * spacing, calendar.days_in(period) / 5)))

    def is_covered(self, span: Span) -> bool:
        slack = self.slack(span.period)
        return span.start >= self.first - slack and span.end - timedelta(1) <= self.last + slack

    def like_for_like(self, now: Span, others: list[Span]) -> list[Span]:
        """Where the data ends inside `now`, every span is cut as far in."""
        end = self.last + timedelta(1)
        if not now.start < end < now.end - self.slack(now.period):
            return [now, *others]
        self.job.note(
            "partial", f"The data ends on {label(self.last, 'day')}, so each period is cut at the same point."
        )

        def cut(span: Span) -> Span:
            months = 12 * (span.start.year - now.start.year) + span.start.month - now.start.month
            same = (
                calendar.shift(self.last, "month", months) + timedelta(1)
                if now.start.day == span.start.day
                else span.start + (end - now.start)
            )
            return replace(span, end=min(same, span.end))

        return [cut(span) for span in (now, *others)]

    def filters(self, span: Span) -> tuple[Filter, ...]:
        return (*self.others, span.filter(self.time))

    def group(self, period: Any) -> Group:
        return Group(**self.time.place(), period=period)

    def whole_periods(self, period: str) -> Span:
        """Those that the data and the query cover from end to end. A part of one would pass for a fall."""
        self.job.needs(period in FREQUENCIES, "days, weeks, months, quarters or years")
        slack, span = self.slack(period), self.span
        low = max(self.first - slack, span.start if span else date.min)
        high = min(self.last + slack + timedelta(1), span.end if span else date.max)
        start = calendar.shift(calendar.floor(low - timedelta(1), period), period, 1)
        end = calendar.floor(high, period)
        if start >= end:
            raise refuse(f"The data covers no whole {period}.")
        ends = (max(self.first, low), min(self.last, high - timedelta(1)))
        if cut := [label(calendar.floor(day, period), period) for day in ends if not start <= day < end]:
            self.job.note("partial", f"Left out as incomplete: {wording.listed(list(dict.fromkeys(cut)))}.")
        return Span(start, end, period)

    def figures_sql(self, span: Span, measures: tuple[Measure, ...], names: list[str]) -> str:
        """The measures, under these names, in each `period` of the span."""
        job, period = self.job, span.period
        sums = (job.figure(each).measure for each in measures)
        by_day = self.column.type == "date" and period in ("week", "month", "quarter")
        by_day = by_day and all(each.aggregate in ("sum", "count") and not each.per for each in sums)
        groups = (self.group("day" if by_day else period),)
        sql = job.sql(["period", *names], measures=measures, groups=groups, filters=self.filters(span))
        if not by_day:
            return sql
        start = f"CAST(DATE_TRUNC('{period}', period) AS DATE)"  # once a day, where it would double the cost of a row
        totals = ", ".join(f"SUM({identifier(name)}) AS {identifier(name)}" for name in names)
        return f"SELECT {start} AS period, {totals}\nFROM {subquery(sql, 'days')}\nGROUP BY 1"

    def series(self, period: str) -> tuple[str, dict[str, Any]]:
        """The query for the first measure in each whole period, and the arguments of `regular` for its rows."""
        job, span = self.job, self.whole_periods(period)
        job.needs(
            len(job.asked.measures) == 1 and not job.asked.is_raw and not self.groups,
            "one figure, and no group but time",
        )
        sql = self.figures_sql(span, job.asked.measures, ["value"])
        events = job.figure(job.asked.measures[0]).adds_up and not scope.is_series(job.catalog, job.table)
        return sql, {"step": FREQUENCIES[period], "none_is_zero": events}


def regular(df: pd.DataFrame, step: str, none_is_zero: bool) -> pd.Series:
    """The value in every period from the first to the last. With no events a total is 0; a reading is unknown."""
    values = pd.Series(df["value"].astype(float).to_numpy(), index=as_dates(df["period"])).sort_index().asfreq(step)
    return values.fillna(0) if none_is_zero else values


def as_dates(periods: pd.Series) -> pd.DatetimeIndex:
    """A year comes as its number."""
    years = pd.api.types.is_numeric_dtype(periods)
    return pd.DatetimeIndex(pd.to_datetime(periods.astype(int).astype(str), format="%Y") if years else periods)


def usual_period(column: ColumnProfile, span_days: float | None = None) -> Any:
    first, last = calendar.extent(column)
    days = (last - first).days if span_days is None else span_days
    return calendar.own_period(column) or ("day" if days < 120 else "week" if days < 360 else "month")


def read_series(asked: Asked, own: str, choice: str, period: Any = None) -> Query:
    """One figure along time, from what is left of a question."""
    time = take_time(asked)
    period = take_period(asked) or period
    asked.take_all(r"over time|through time|time series|over the (?:years|months|period)")
    query = asked.with_figure(asked.rest(own), choice)
    along = [group for group in query.groups if scope.is_timeline(asked.catalog, group)]
    if asked.follows_up and asked.last:
        along += [group for group in asked.last.groups if group.period in FREQUENCIES]
    if others := [group for group in query.groups if group not in along]:
        raise Doubt(f"I do this for one series at a time. Name one {others[0].column or 'group'}, or leave that out.")
    measures = tuple(replace(each, aggregate=None) if each.aggregate == "value" else each for each in query.measures)
    period = period or next((group.period for group in along if group.period != "auto"), None)
    group = Group(**time.place(), period=period or usual_period(scope.profile(asked.catalog, time)))
    return replace(query, measures=measures, groups=(group,))
