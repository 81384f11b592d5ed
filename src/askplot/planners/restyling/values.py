"""Numbers and dates as people type them."""

import re

import pandas as pd

from askplot.language import periods, scales

_NUMBER = re.compile(r"([-−]?)[$€£¥₹]?([-−]?)(\d[\d,]*(?:\.\d+)?|\.\d+) ?(%|[a-z]*)")
_YEAR = r"(?P<year>[12]\d{3})"
_MONTH = r"(?P<month>[^\W\d]{3,})\.?"
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th)?"
_DATES = [
    re.compile(form)
    for form in (
        rf"{_YEAR}(?:[-/](?P<month>\d\d?)(?:[-/]{_DAY})?)?",
        rf"(?P<month>\d\d?)/{_YEAR}",
        rf"(?:{_DAY} (?:of )?)?{_MONTH}(?:,?[ -](?:of )?{_YEAR})?",
        rf"{_MONTH} {_DAY}(?:,? {_YEAR})?",
        rf"q(?P<quarter>[1-4])(?:[ -](?:of )?{_YEAR})?",
        rf"{_YEAR}[ -]?q(?P<quarter>[1-4])",
    )
]


def number(words: str, is_fraction: bool = False) -> float | None:
    """60,000 for "$60k". In a column of fractions, 50% is a half."""
    if words.lower() == "zero":
        return 0
    found = _NUMBER.fullmatch(words.lower())
    if not found:
        return None
    value = float(found[3].replace(",", "")) * (-1 if found[1] or found[2] else 1)
    if found[4] in ("%", "percent"):
        return value / 100 if is_fraction else value
    factor = scales.factor(found[4]) if found[4] else 1
    return None if factor is None else value * factor


def period(words: str, years: list[int]) -> pd.Period | None:
    """A year, quarter, month or day. With no year, it must be in the only one of `years`."""
    found = next(filter(None, (form.fullmatch(words.lower()) for form in _DATES)), None)
    parts = {name: text for name, text in found.groupdict().items() if text} if found else {}
    if not parts or ("year" not in parts and len(years) != 1):
        return None
    year = int(parts.get("year") or years[0])
    if "quarter" in parts:
        return pd.Period(year=year, quarter=int(parts["quarter"]), freq="Q")
    name = parts.get("month", "1")
    month = int(name) if name.isdecimal() else periods.month_number(name)
    try:
        day = pd.Timestamp(year, month or 0, int(parts.get("day", 1)))
    except ValueError:
        return None
    return day.to_period("D" if "day" in parts else "M" if "month" in parts else "Y")
