"""What each column of a result is, and how it is written: the plan's choices, with the blanks filled in."""

import calendar
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

import pandas as pd
from pandas.api import types

from askplot.core.result import Result

PERIODS = ("year", "quarter", "month", "week", "day", "hour")
CURRENCIES = frozenset("$€£¥₹₩₽")
_PLAIN_NAME = re.compile(r"(^|[\W_])(year|yr|decade|id|zip|code)$", re.IGNORECASE)
_TIME_NAME = re.compile(r"(^|[\W_])(year|yr|decade|quarter|month|week|day|hour)$", re.IGNORECASE)
_SPELLED_OUT = {"avg": "average", "num": "number", "qty": "quantity", "pct": "percent", "id": "ID", "gdp": "GDP"}
_CALENDARS = (
    ("mon", "tue", "wed", "thu", "fri", "sat", "sun"),
    ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"),
)
_CALENDAR_WORDS = " ".join([*calendar.day_name, *calendar.month_name]).lower().split()
_NUMBERED = re.compile(r"(?:[<>≤≥]=? ?|under |over |q)?[$€£]?-?\d[\d\s.,:+%$€£/–-]*(?:(?:to|[qwks])[\d\s+]*)?")


@dataclass(frozen=True)
class Field:
    name: str
    type: Literal["number", "date", "text"]
    title: str  # in words, without the unit
    format: str = "number"
    unit: str = ""
    additive: bool = False
    time: str | None = None  # the period that a date or a number stands for
    identifier: bool = False  # a number that only names something
    order: tuple[Any, ...] = ()  # the natural order of text values
    codes: Mapping[Any, str] = field(default_factory=dict)

    @property
    def is_ordered(self) -> bool:
        return bool(self.order) or (self.type != "text" and not self.identifier and not self.codes)

    @property
    def prefix(self) -> str:
        return self.unit if self.unit in CURRENCIES else ""

    @property
    def axis_title(self) -> str:
        unit = "%" if self.format in ("fraction", "percent") else self.unit
        said = re.search(rf"(?<![a-z]){re.escape(unit)}(?![a-z])", self.title, re.IGNORECASE)
        return f"{self.title} ({unit})" if unit and not said else self.title


def describe(result: Result, name: str) -> Field:
    chart, values, origin = result.plan.chart, result.frame[name], result.origins.get(name)
    title = chart.labels.get(name) or in_words(name)
    asked = chart.formats.get(name)
    if types.is_datetime64_any_dtype(values):
        return Field(name, "date", title, time=asked if asked in PERIODS else _period(values, name))
    codes = origin.codes if origin and name not in chart.y else {}
    if not types.is_numeric_dtype(values) or types.is_bool_dtype(values):
        order = origin.order if origin and origin.order else _natural_order(values)
        return Field(name, "text", title, order=tuple(order), codes=codes)

    additive = name in result.additive
    unit = chart.units.get(name) or (origin.unit if origin else None) or ""
    time = asked if asked in PERIODS else None if additive else _numbered_time(result, name)
    identifier = not additive and not time and origin is not None and origin.role == "identifier"
    if asked in ("number", "fraction", "percent", "plain"):
        form: str = asked
    elif time or identifier or (not additive and _PLAIN_NAME.search(name)):
        form = "plain"
    else:
        form = "percent" if unit == "%" else "number"
    return Field(name, "number", title, form, "" if unit == "%" else unit, additive, time, identifier, codes=codes)


def in_words(name: str) -> str:
    """`avg_unitPrice` is "Average unit price"."""
    spaced = re.sub(r"(?<=[a-z]{2})(?=[A-Z][a-z])", " ", name).replace("_", " ")
    words = spaced.split() if " " in name else [w if w.isupper() and len(w) < 5 else w.lower() for w in spaced.split()]
    text = " ".join(_SPELLED_OUT.get(word, word) for word in words) or name
    return text[:1].upper() + text[1:]


def _numbered_time(result: Result, name: str) -> str | None:
    origin = result.origins.get(name)
    if origin and origin.time and origin.time != "moment":
        return origin.time
    named = _TIME_NAME.search(name)
    if not named or name in result.plan.chart.y or not (result.frame[name].dropna() % 1 == 0).all():
        return None
    return {"yr": "year", "decade": "year"}.get(named[2].lower(), named[2].lower())


def _period(dates: pd.Series, name: str) -> str:
    """The longest period that every date is the start of. One or two dates may start one by chance."""
    found = pd.DatetimeIndex(dates.dropna().unique())
    if not found.is_normalized:
        return "hour"
    if (len(found) < 3 and not _TIME_NAME.search(name)) or (found.day != 1).any():
        return "day"
    if (found.month == 1).all() and "month" not in name.lower():
        return "year"
    return "quarter" if (found.month % 3 == 1).all() and "month" not in name.lower() else "month"


def _natural_order(values: pd.Series) -> list[str]:
    """The order of labels that a query made itself: weekdays, months, numbered periods and bands."""
    first = values.first_valid_index()
    if first is None or not isinstance(values[first], str) or not _could_be_ordered(values[first].lower()):
        return []
    members = [str(member) for member in values.dropna().unique()]
    if not all(_could_be_ordered(member.lower()) for member in members):
        return []
    for names in _CALENDARS:
        if all(member[:3].lower() in names for member in members):
            return sorted(members, key=lambda member: names.index(member[:3].lower()))
    if all(map(str.isdigit, members)) and max(map(len, members)) > 4:  # postcodes and the like
        return []
    return sorted(members, key=_numbers_in) if all(_NUMBERED.fullmatch(m.lower()) for m in members) else []


def _could_be_ordered(text: str) -> bool:
    return bool(_NUMBERED.fullmatch(text)) or (len(text) > 2 and any(w.startswith(text) for w in _CALENDAR_WORDS))


def _numbers_in(text: str) -> tuple[bool, list[float]]:
    numbers = [float(number) for number in re.findall(r"(?:^-)?\d+(?:\.\d+)?", text.replace(",", ""))]
    if re.match(r"q\d\W+\d{4}|\d\d?/\d{4}$", text, re.IGNORECASE):  # the year comes last
        numbers.reverse()
    return not text.lower().startswith(("<", "≤", "under")), numbers
