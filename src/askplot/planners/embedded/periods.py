"""Calendar arithmetic, and periods as conditions and as words."""

import calendar
from dataclasses import replace
from datetime import date, datetime, timedelta

from askplot.planners.embedded.reading import Condition, Field, Obstacle, Reading

RELATIVE_GRAINS = ("day", "week", "month", "quarter", "year", "decade")
COLUMN_KINDS = {
    "hour_of_day": "hour",
    "weekday": "weekday",
    "day_of_month": "day",
    "month_of_year": "month",
    "quarter_of_year": "quarter",
}
MONTHS = {name.lower(): n for names in (calendar.month_name, calendar.month_abbr) for n, name in enumerate(names) if n}
MONTHS["sept"] = 9
WEEKDAYS = {name.lower(): n for names in (calendar.day_name, calendar.day_abbr) for n, name in enumerate(names, 1)}
_MONTHS_IN = {"month": 1, "quarter": 3, "year": 12, "decade": 120}


def today() -> date:
    return date.today()


def floor(day: date, grain: str) -> date:
    if grain in ("day", "week"):
        return day - timedelta(day.weekday() if grain == "week" else 0)
    months = (12 * day.year + day.month - 1) // _MONTHS_IN[grain] * _MONTHS_IN[grain]
    return date(max(months // 12, 1), months % 12 + 1, 1)


def shift(start: date, grain: str, count: int) -> date:
    if grain in ("day", "week"):
        return date.fromordinal(max(start.toordinal() + count * (7 if grain == "week" else 1), 1))
    months = 12 * start.year + start.month - 1 + count * _MONTHS_IN[grain]
    return date(min(max(months // 12, 1), 9999), months % 12 + 1, 1)


def round_from(first: int, last: int, size: int) -> list[int]:
    """The members of a cycle from one to another: November to February."""
    return [(first + step - 1) % size + 1 for step in range((last - first) % size + 1)]


def days_apart(field: Field) -> float:
    """From one value of a series to the next."""
    if not field.column.dated:
        return 31 if field.month else 365
    first, last = extent(field)
    return max((last - first).days / max(field.column.distinct - 1, 1), 1 if field.column.type == "date" else 0.001)


def days_covered(reading: Reading, field: Field) -> int:
    """By the data, within the reading's conditions."""
    first, last = extent(field)
    for condition in reading.conditions:
        if condition.field == field.bare and condition.op == "during" and not condition.negated:
            first, last = max(first, condition.values[0] or first), min(last, condition.values[1] or last)
    return (last - first).days


def is_pinned(reading: Reading, field: Field) -> bool:
    """Whether the conditions leave one value of the field."""
    if field.month and is_pinned(reading, field.month) and is_pinned(reading, replace(field, month=None)):
        return True
    own = [condition for condition in reading.conditions if condition.field == field and not condition.negated]
    spans = [c.values[1] - c.values[0] for c in own if c.op == "during" and all(c.values)]
    return any(condition.pins for condition in own) or any(span.days <= 1.1 * days_apart(field) for span in spans)


def has_grain(field: Field, grain: str) -> bool:
    if grain in ("hour", "hour_of_day"):
        return field.column.type in ("datetime", "time")
    if grain in ("year", "decade", "auto"):
        return True
    return field.column.dated or (field.month is not None and grain.startswith(("month", "quarter")))


def _century(field: Field) -> int:
    """What to add to a two-digit year."""
    column = field.column
    return 0 if not column.numeric or column.maximum > 99 else 1900 if column.maximum > 40 else 2000


def extent(field: Field) -> tuple[date, date]:
    """The first and last day that the field covers."""
    low, high = field.column.minimum, field.column.maximum
    if isinstance(low, date) and isinstance(high, date):
        return (low.date() if isinstance(low, datetime) else low), (high.date() if isinstance(high, datetime) else high)
    if not field.column.numeric or low is None:
        years = [year for label, _ in field.column.common if (year := _year_in(label))]
        years += [year for label in (low, high, *field.column.order) if (year := _year_in(label))]
        return date(min(years, default=1), 1, 1), date(max(years, default=9998), 12, 31)
    return date(max(int(low) + _century(field), 1), 1, 1), date(min(max(int(high) + _century(field), 1), 9998), 12, 31)


def _year_in(label: object) -> int | None:
    digits = str(label).removeprefix("FY").strip()[:4]
    return int(digits) if digits.isdecimal() else None


def during(field: Field, start: date | None, end: date | None, checked: bool = True) -> Condition:
    """From `start` up to but not including `end`, in whatever form the field keeps time."""
    first, last = extent(field)
    if checked and ((start and start > last) or (end and end <= first)):
        covered = f"{first.year} to {last.year}" if not field.column.dated else f"{first} to {last}"
        raise Obstacle(
            f"The data has nothing for {spoken_range(start, end)}: {field.name} runs from {covered}.", "absent"
        )
    if field.dated:
        return Condition("during", field, (start, end))
    low, high = start.year if start else None, (end - timedelta(1)).year if end else None
    if not field.column.numeric:
        labels = field.column.order or [label for label, _ in field.column.common]
        kept = tuple(label for label in labels if (low or 0) <= (_year_in(label) or -1) <= (high or 9999))
        if not kept:
            raise Obstacle(f"The data has nothing for {spoken_range(start, end)}.", "absent")
        return Condition("in", field, kept)
    years = tuple(year - _century(field) for year in dict.fromkeys((low, high)) if year is not None)
    return Condition(
        "<=" if low is None else ">=" if high is None else "in" if low == high else "between", field, years
    )


def relative(field: Field, which: str, grain: str, count: int) -> tuple[date, date, str]:
    """The start and end of "the last 3 months", and what was assumed. Old data is counted back from its own end."""
    first, last = extent(field)
    if which == "first":
        return floor(first, grain), shift(floor(first, grain), grain, count), ""
    now = floor(today(), grain)
    start, end = (now, shift(now, grain, 1)) if which == "this" else (shift(now, grain, -count), now)
    if which != "latest" and last >= shift(end, grain, -1):
        return start, end, ""
    end = shift(floor(last, grain), grain, 1)
    return (
        shift(end, grain, -count),
        end,
        f", because the data ends {f'on {last}' if field.column.dated else f'in {last.year}'}",
    )


def spoken_range(start: date | None, end: date | None) -> str:
    """In the largest units that fit: "2020", "March 2021 to May 2021", "since 2015"."""
    ends = [day for day in (start, end) if day]
    style = "{:%Y-%m-%d}"
    if all(day.day == 1 for day in ends):
        style = "{0.year}" if all(day.month == 1 for day in ends) else "{0:%B} {0.year}"
    if start is None or end is None:
        return f"{style.format(start)} onwards" if start else f"before {style.format(end)}"
    return " to ".join(dict.fromkeys((style.format(start), style.format(end - timedelta(1)))))


def spoken_cycle(grain: str, numbers: list[int]) -> str:
    if grain == "hour_of_day":
        return f"{numbers[0]}:00 to {numbers[-1]}:59"
    names = [calendar.day_name[n - 1] if grain == "weekday" else calendar.month_name[n] for n in numbers]
    return ", ".join(names)
