"""What each column of a result is, and how it is written: the plan's choices, with the blanks filled in."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

import pandas as pd
from pandas.api import types

from askplot.catalog.orders import natural_order
from askplot.core.chart import NumberFormat
from askplot.core.result import Result
from askplot.language import currencies

PERIODS = ("year", "quarter", "month", "week", "day", "hour")
PERIOD_CODES = {"year": "Y", "quarter": "Q", "month": "M"}  # as pandas names them
_PLAIN_NAME = re.compile(r"(^|[\W_])(year|yr|decade|id|zip|code)$", re.IGNORECASE)
_TIME_NAME = re.compile(r"(^|[\W_])(year|yr|decade|quarter|month|week|day|hour)$", re.IGNORECASE)
_SPELLED_OUT = {"avg": "average", "num": "number", "qty": "quantity", "pct": "percent", "id": "ID", "gdp": "GDP"}
_SORTS_AS_TIME = re.compile(r"[12]\d{3}(s|[-/ ]?[QW]\d\d?|([-/]\d\d){1,2})?|\d\d(:\d\d){0,2}")


@dataclass(frozen=True)
class Field:
    name: str
    type: Literal["number", "date", "text"]
    title: str  # in words, without the unit
    format: str = "number"
    unit: str = ""
    additive: bool = False
    time: str | None = None  # the period that a date or a number stands for
    identifier: bool = False  # a number or a date that only names something
    order: tuple[Any, ...] = ()  # the natural order of text values
    codes: Mapping[Any, str] = field(default_factory=dict)
    numbers: NumberFormat = field(default_factory=NumberFormat)  # as the user wants it written
    decimals: int = 0  # the fewest that a sentence gives it

    @property
    def is_ordered(self) -> bool:
        return bool(self.order) or (self.type != "text" and not self.identifier and not self.codes)

    @property
    def prefix(self) -> str:
        if self.numbers.prefix is not None:
            return self.numbers.prefix
        return self.unit if self.unit in currencies.SIGNS else ""

    @property
    def suffix(self) -> str:
        return self.numbers.suffix or ("%" if self.format in ("fraction", "percent") else "")

    @property
    def axis_title(self) -> str:
        unit = "%" if self.format in ("fraction", "percent") else self.unit
        if self.numbers.prefix and unit in currencies.SIGNS:
            unit = self.numbers.prefix
        pattern = rf"(?<![a-z]){re.escape(unit)}(?![a-z])" if unit[:1].isalpha() else re.escape(unit)
        said = re.search(pattern, self.title, re.IGNORECASE)
        return self.title if said else f"{self.title} ({unit})"


def describe(result: Result, name: str) -> Field:
    chart, values, origin = result.plan.chart, result.frame[name], result.origins.get(name)
    title = chart.labels.get(name) or in_words(name)
    asked = chart.formats.get(name)
    if types.is_datetime64_any_dtype(values):
        found = _period(values, name)
        is_named = found in title.lower() and found in ("quarter", "year")  # surer than a plan's guess
        return Field(name, "date", title, time=asked if asked in PERIODS and not is_named else found)
    codes = origin.codes if origin and name not in chart.y else {}
    if not types.is_numeric_dtype(values) or types.is_bool_dtype(values):
        order = origin.order if origin and origin.order else _natural_order(values)
        return Field(name, "text", title, order=tuple(order), codes=codes)

    additive = name in result.additive
    unit = chart.units.get(name) or (origin.unit if origin else None) or ""
    if unit:  # the axis title puts it back
        title = title.removesuffix(f"({unit})").strip() or title
    time = asked if asked in PERIODS else None if additive else _numbered_time(result, name)
    identifier = not additive and not time and origin is not None and origin.role == "identifier"
    if asked in ("number", "fraction", "percent", "plain"):
        form: str = asked
    elif time or identifier or (not additive and _PLAIN_NAME.search(name)):
        form = "plain"
    else:
        form = "percent" if unit == "%" else "number"
    is_measure = name in chart.y or (name == chart.x and chart.kind in ("histogram", "box") and not chart.y)
    unit, numbers = "" if unit == "%" else unit, chart.numbers if is_measure else NumberFormat()
    return Field(name, "number", title, form, unit, additive, time, identifier, codes=codes, numbers=numbers)


def is_coordinate(result: Result, field: Field) -> bool:
    """Whether a map's `x` holds degrees, not the names or numbers of areas."""
    origin = result.origins.get(field.name)
    return field.type == "number" and not (origin and origin.place in ("region", "country", "us_state"))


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


def _natural_order(values: pd.Series) -> tuple[str, ...]:
    """The order of labels that a query made itself: weekdays, months, numbered periods and bands."""
    labels = values.dropna().tolist()
    if not all(isinstance(label, str) for label in labels):
        return ()
    members = list(dict.fromkeys(labels))
    if all(map(_SORTS_AS_TIME.fullmatch, members)):
        return tuple(sorted(members))
    return natural_order(members)
