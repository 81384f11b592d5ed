"""Periods as spans of days."""

from __future__ import annotations

from datetime import date, datetime, timedelta
from typing import Any, get_args

from askplot.core.profile import ColumnProfile
from askplot.core.query import Cycle, Filter, Timeline

TIMELINES: tuple[str, ...] = get_args(Timeline)  # the finest first
CYCLES: tuple[str, ...] = get_args(Cycle)
YEARS = ("year", "fiscal_year", "decade")  # the periods that a number names
CYCLE_SIZES = dict(zip(CYCLES, (24, 7, 31, 53, 12, 4), strict=True))
# The `time` of a column that holds one of these by itself.
OWN_COLUMNS = {"hour_of_day": "hour", "weekday": "weekday", "day_of_month": "day", "month_of_year": "month"}
OWN_COLUMNS |= {"quarter_of_year": "quarter", "year": "year"}
CYCLE_OF: dict[Any, Any] = {"month": "month_of_year", "quarter": "quarter_of_year", "day": "weekday"}
MONTHS_IN = {"month": 1, "quarter": 3, "year": 12, "fiscal_year": 12, "decade": 120}

Span = tuple[date | None, date | None]  # the first day, and the day after the last; None for an open end


def today() -> date:
    return date.today()


def day_of(moment: Any) -> date:
    if isinstance(moment, str):
        return date.fromisoformat(moment[:10] if len(moment) > 7 else f"{moment}-01")
    return moment.date() if isinstance(moment, datetime) else moment


def days_in(period: str) -> float:
    return MONTHS_IN[period] * 30.44 if period in MONTHS_IN else {"hour": 1 / 24, "day": 1, "week": 7}[period]


def floor(day: date, period: str, fiscal_start: int | None = None) -> date:
    if period not in MONTHS_IN:
        return day - timedelta(day.weekday() if period == "week" else 0)
    offset, size = (fiscal_start or 1) - 1 if period == "fiscal_year" else 0, MONTHS_IN[period]
    year, month = divmod((12 * day.year + day.month - 1 - offset) // size * size + offset, 12)
    return date(max(year, 1), month + 1, 1)


def shift(day: date, period: str, count: int) -> date:
    """The same day of the month, or the last of a shorter one."""
    if period not in MONTHS_IN:
        ordinal = day.toordinal() + count * (7 if period == "week" else 1)
        return date.fromordinal(min(max(ordinal, 1), date.max.toordinal()))
    year, month = divmod(12 * day.year + day.month - 1 + count * MONTHS_IN[period], 12)
    first = date(min(max(year, 1), 9998), month + 1, 1)
    return first.replace(day=min(day.day, ((first + timedelta(31)).replace(day=1) - timedelta(1)).day))


def span_of(value: Any, period: str | None, fiscal_start: int | None = None) -> tuple[date, date]:
    """Of the period that a year's number, or any of its days, stands for."""
    period = period or "day"
    named = date(int(value), (fiscal_start or 1) if period == "fiscal_year" else 1, 1) if period in YEARS else None
    start = floor(named or day_of(value), period, fiscal_start)
    return start, shift(start, period, 1)


def value_of(start: date, period: str | None) -> int | str:
    return start.year if period in YEARS else start.isoformat()


def spans(test: Filter, fiscal_start: int | None = None) -> list[Span]:
    """The days that a comparison on dates keeps."""
    own = [span_of(value, test.period, fiscal_start) for value in test.values]
    if test.op == "in":
        return list(own)
    (start, _), (_, end) = own[0], own[-1]
    return [
        {"between": (start, end), ">": (end, None), ">=": (start, None), "<": (None, start)}.get(test.op, (None, end))
    ]


def century(column: ColumnProfile) -> int:
    """What to add to a year of two digits."""
    return 0 if not column.numeric or not column.count or column.maximum > 99 else 1900 if column.maximum > 40 else 2000


def year_in(label: object) -> int | None:
    digits = str(label).removeprefix("FY").strip()[:4]
    return int(digits) if digits.isdecimal() else None


def extent(column: ColumnProfile) -> tuple[date, date]:
    """The first and last day that a column of dates or years covers."""
    low, high = column.minimum, column.maximum
    if isinstance(low, date) and isinstance(high, date):
        return day_of(low), day_of(high)
    if column.numeric and column.count:
        years = [int(year) + century(column) for year in (low, high)]
    else:
        labels = (low, high, *column.order, *(label for label, _ in column.common))
        years = [year for label in labels if (year := year_in(label))] or [1, 9998]
    return date(min(max(min(years), 1), 9998), 1, 1), date(min(max(*years, 1), 9998), 12, 31)


def spacing(column: ColumnProfile) -> float:
    """The days from one value to the next, on average."""
    if not column.dated or not column.count:
        return 365
    return float((column.maximum - column.minimum).total_seconds() / 86400 / max(column.distinct - 1, 1))


def own_period(column: ColumnProfile) -> str | None:
    """The period of a regular series, whose dates each stand for a month, a year or the like."""
    if not column.dated:
        return "year"
    days = {day_of(value).day for value, _ in column.common}
    for period in ("year", "quarter", "month"):
        if (len(days) == 1 or min(days, default=0) >= 28) and spacing(column) > 0.93 * days_in(period):
            return period
    if abs(spacing(column) - 7) < 0.5 and len({value.weekday() for value, _ in column.common}) == 1:
        return "week"
    return None
