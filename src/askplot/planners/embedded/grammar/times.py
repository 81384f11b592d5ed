"""Dates, periods and cycles. A span has no column until composing knows the table."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace
from datetime import date, timedelta
from typing import Any

from askplot.core.query import RELATIVE, Filter, Group
from askplot.planners.embedded import schema
from askplot.planners.embedded.grammar.figures import Meanings
from askplot.planners.embedded.parsing import Doubted, Phrase, Question, production
from askplot.planners.embedded.said import Setting, Term
from askplot.query import calendar
from askplot.retrieval import to_dates

_PARTS: dict[str, tuple[str, tuple[int, ...]]] = {
    "morning": ("hour_of_day", tuple(range(6, 12))),
    "afternoon": ("hour_of_day", tuple(range(12, 18))),
    "evening": ("hour_of_day", tuple(range(18, 22))),
    "night": ("hour_of_day", (22, 23, *range(6))),
    "weekend": ("weekday", (6, 7)),
    "workweek": ("weekday", (1, 2, 3, 4, 5)),
    "spring": ("month_of_year", (3, 4, 5)),
    "summer": ("month_of_year", (6, 7, 8)),
    "autumn": ("month_of_year", (9, 10, 11)),
    "winter": ("month_of_year", (12, 1, 2)),
}
OPEN_ENDS = {"since": ">=", "from": ">=", "after": ">", "before": "<", "until": "<="}
_IN_A_YEAR = {"month_of_year": ("month", 1), "quarter_of_year": ("quarter", 3)}


def span(period: Any, *values: Any, op: Any = "in") -> Filter:
    return Filter(period=period, op=op, values=values)


def part_of_time(name: str) -> Filter:
    return span(_PARTS[name][0], *_PARTS[name][1])


def _days(test: Filter) -> tuple[date, date]:
    return calendar.span_of(test.values[0], test.period)[0], calendar.span_of(test.values[-1], test.period)[1]


def _is_fixed(test: Filter) -> bool:
    return test.op in ("in", "between") and test.period in calendar.TIMELINES and not test.exclude


def _covered(question: Question, test: Filter) -> bool:
    start, end = _days(test)
    times = (time for table in question.linking.tables for time in schema.timelines(question.catalog, table))
    return any(
        first < end and start <= last for first, last in (calendar.extent(question.profile(time)) for time in times)
    )


def _in_year(test: Filter, year: int) -> Filter:
    period, months = _IN_A_YEAR[test.period or ""]
    return span(period, *(date(year, months * (int(n) - 1) + 1, 1).isoformat() for n in test.values))


@production("year", "number")
def a_year(question: Question, number: Phrase) -> Meanings:
    if len(number.last.text) == 4 and number.last.text.isdecimal() and 1000 <= number.value <= 2200:
        covered = _covered(question, span("year", int(number.value)))
        headers = (name for table in question.linking.tables for name in question.catalog.table(table).columns)
        unlikely = number.value <= 1900 or any(number.last.text in name for name in headers)
        yield Doubted(int(number.value), 0 if covered else 0.4 + 1.3 * unlikely, "" if covered else "not covered")


@production("span", "period:year? year")
def whole_year(_: Question, __: Phrase | None, year: Phrase) -> Meanings:
    yield span("year", year.value)


@production("span", "number 's")
def decade(_: Question, number: Phrase, __: Phrase) -> Meanings:
    if number.value % 10 == 0 and (0 <= number.value < 100 or 1000 <= number.value <= 2200):
        yield span("decade", int(number.value + (0 if number.value > 100 else 1900 if number.value > 20 else 2000)))


@production("span", "written_date")
def written_date(question: Question, written: Phrase) -> Meanings:
    """3/4/2023 is the day that the data covers. Where it covers both, both compete."""
    for day in to_dates(written.value):
        test = span("day" if written.value.word.count("-") == 2 else "month", day.isoformat())
        if 1 < day.year < 9990:
            yield Doubted(test, 0 if _covered(question, test) else 2, "")


@production(
    "span", "month", "weekday", "part_of_time", "'q|period:quarter number", "ordinal period:quarter", "number 'am|'pm"
)
def in_a_cycle(_: Question, first: Phrase, second: Phrase | None = None) -> Meanings:
    if second is None:
        yield (
            part_of_time(first.value)
            if first.kind == "part_of_time"
            else span("month_of_year" if first.kind == "month" else "weekday", first.value)
        )
    elif second.last.word in ("am", "pm"):
        yield from [span("hour_of_day", int(first.value) % 12 + 12 * (second.last.word == "pm"))] * (
            first.value in range(1, 13)
        )
    elif (number := first.value if first.kind == "ordinal" else second.value) in (1, 2, 3, 4):
        yield span("quarter_of_year", int(number))


@production("span", "ordinal 'half")
def half_year(_: Question, half: Phrase, __: Phrase) -> Meanings:
    if half.value in (1, 2):
        yield span("quarter_of_year", 2 * half.value - 1, 2 * half.value)


@production("span", "span ',|'in? year", "year span", cost=-0.15)
def cycle_in_a_year(_: Question, *phrases: Phrase | None) -> Meanings:
    test, year = (next(each.value for each in phrases if each and each.kind == kind) for kind in ("span", "year"))
    if test.period in _IN_A_YEAR and test.op == "in" and list(test.values) == sorted(test.values):
        dated = _in_year(test, year)
        run = len(test.values) > 2 and test.values == tuple(range(test.values[0], test.values[-1] + 1))
        yield replace(dated, op="between", values=(dated.values[0], dated.values[-1])) if run else dated


@production("span", "month number 'th|'st|'nd|'rd? ',? year?", "number 'th|'st|'nd|'rd? month ',? year?", cost=-0.1)
def a_day(question: Question, *phrases: Phrase | None) -> Meanings:
    found = {each.kind: each.value for each in phrases if each}
    times = [time for table in question.linking.tables for time in schema.timelines(question.catalog, table)[:1]]
    years = {day.year for time in times for day in calendar.extent(question.profile(time))}
    for year in [found["year"]] if "year" in found else sorted(years):
        with suppress(ValueError, OverflowError):
            test = span("day", date(year, found["month"], int(found["number"])).isoformat())
            yield Doubted(test, 0 if "year" in found else 0.3 if _covered(question, test) else 2.5, "")


@production("span", "period:week number ',|'in? year")
def iso_week(_: Question, __: Phrase, week: Phrase, ___: Phrase | None, year: Phrase) -> Meanings:
    with suppress(ValueError, OverflowError):
        yield span("week", date.fromisocalendar(year.value, int(week.value), 1).isoformat())


@production("span", "range:from? span range:to|range:until span", "range:between span and|range:to span", cost=-0.1)
def from_one_to_another(_: Question, __: Phrase | None, first: Phrase, ___: Phrase, second: Phrase) -> Meanings:
    one, other = first.value, second.value
    if one.period in _IN_A_YEAR and one.op == "in" and _is_fixed(other):
        one = _in_year(one, _days(other)[0].year)
    if one.period == other.period and one.period in calendar.CYCLES and one.pins and other.pins:
        size, base = calendar.CYCLE_SIZES[one.period], int(one.period != "hour_of_day")
        steps = (other.values[0] - one.values[0]) % size + base
        yield span(one.period, *((one.values[0] + step - base) % size + base for step in range(steps or 1)))
    elif _is_fixed(one) and _is_fixed(other) and _days(one) < _days(other):
        days = (_days(one)[0].isoformat(), (_days(other)[1] - timedelta(1)).isoformat())
        same = one.period == other.period
        yield span(one.period if same else "day", *((one.values[0], other.values[-1]) if same else days), op="between")


@production("span", "year range:to|'/ number")
def short_range_of_years(_: Question, year: Phrase, mark: Phrase, end: Phrase) -> Meanings:
    if year.value % 100 < end.value < 100 and mark.kind == "range":
        yield span("year", year.value, year.value // 100 * 100 + int(end.value), op="between")


@production("span", "span ',? and|or|', 'in? span", cost=-0.05)
def spans_listed(_: Question, first: Phrase, *rest: Phrase) -> Meanings:
    one, other = first.value, rest[-1].value
    if one.period in _IN_A_YEAR and other.period == _IN_A_YEAR[one.period][0] and one.op == "in":
        one = _in_year(one, _days(other)[0].year)
    if one.period == other.period and one.op == other.op == "in":
        yield span(one.period, *dict.fromkeys((*one.values, *other.values)))


@production(
    "span",
    "range:since|range:after|range:before|range:until|range:from span",
    "span bound",
    "range:from span time|period? 'on|bound",
)
def open_ended(_: Question, first: Phrase, second: Phrase, *rest: Phrase | None) -> Meanings:
    onward = rest[-1] if rest else None
    test, op = (second.value, OPEN_ENDS[first.value]) if first.kind == "range" else (first.value, second.value)
    if test.pins and test.op == "in":
        op = ">=" if op == ">" and test.period == "hour_of_day" else op
        loosely = first.value == "from" and onward is None  # "films from 1999"
        yield Doubted(replace(test, op=op), 1.2 * loosely - 0.5 * bool(onward), f"{loosely} {bool(onward)}")


@production("span", "relative number? period", "moment")
def relative_span(_: Question, which: Phrase, count: Phrase | None = None, period: Phrase | None = None) -> Meanings:
    if period is None:
        unit = which.value.split()[0]
        yield {"today": span("day", op="this"), "yesterday": span("day", 1, op="last")}.get(unit) or span(
            unit, op="to_date"
        )
    elif period.value in calendar.TIMELINES[1:] and (count is None or (count.value in range(1, 10_000))):
        number = () if which.value == "this" else (int(count.value) if count else 1,)
        yield span(period.value, *number, op=which.value)


@production("filter", "span")
def a_span(_: Question, test: Phrase) -> Meanings:
    yield test.value


@production("filter", "date|time compare:=? .. span", cost=-0.1)
def span_of_a_column(question: Question, column: Phrase, _: Phrase | None, test: Phrase) -> Meanings:
    profile = question.profile(column.value)
    if profile.dated or (profile.time == "year" and test.value.period in calendar.YEARS):
        yield replace(test.value, **column.value.place())


@production("filter", "date|time .. compare span")
def compared_date(question: Question, column: Phrase, sign: Phrase, test: Phrase) -> Meanings:
    if (
        test.value.pins
        and test.value.op not in RELATIVE
        and sign.value in (">", ">=", "<", "<=")
        and question.profile(column.value).dated
    ):
        yield replace(test.value, op=sign.value, **column.value.place())


@production("term", "period")
def a_period(question: Question, period: Phrase) -> Meanings:
    """ "monthly" and "over time" ask for a breakdown by themselves."""
    groups = (
        period.end - period.start > 1
        or period.last.word.endswith("ly")
        or period.last.word in ("annual", "trend", "timeline")
    )
    role = "by" if groups else ""
    plural = period.last.is_plural and not groups
    if plural and period.start and question.linking.tokens[period.start - 1].word == "in":
        yield Doubted(Term(Group(period=period.value)), 3.5, "a unit")  # "in hours"
        return
    beside = question.linking.before(period.start), question.linking.after(period.end)
    group = Group(period="day" if period.value == "date" else period.value)
    is_a_length = plural and period.value == "hour_of_day" and beside[0] not in ("which", "what", "by", "extreme")
    yield Doubted(Term(group, role, plural, beside), 0.4 * plural + 1.5 * is_a_length, f"{plural} {is_a_length}")
    other: Any = (calendar.CYCLE_OF | {"hour_of_day": "hour"}).get(period.value)
    if other:
        yield Doubted(Term(Group(period=other), role), 1.2 if period.value == "month" else 2, period.value)


@production(
    "term",
    "period 'of|'from|'in date",
    "date period",
    "bin date group:by|'into|'in period bin?",
    "date bin group:by|'into|'in period bin?",
)
def period_of_a_column(_: Question, *phrases: Phrase | None) -> Meanings:
    column, period = (
        next(each.value for each in phrases if each and each.kind == kind) for kind in ("column", "period")
    )
    yield Term(Group(**column.place(), period="day" if period == "date" else period), "by" if len(phrases) > 3 else "")
    if period == "month":
        yield Doubted(Term(Group(**column.place(), period="month_of_year"), "by"), 0.8, "pooled")


@production("part", "fiscal .. range:since|match:starts|'starting|'start|'from .. month")
def fiscal_years(_: Question, __: Phrase, ___: Phrase, month: Phrase) -> Meanings:
    yield Term(Group(period="fiscal_year"), "by"), Setting("fiscal start", month.value)
