"""One spelling for each label, so that "Jan", "January" and "<b>january</b>" are the same."""

import calendar
import html
import math
import re
from contextlib import suppress
from datetime import datetime
from functools import lru_cache
from typing import Any

MONTHS = tuple(name.lower() for name in calendar.month_name[1:])
WEEKDAYS = tuple(name.lower() for name in calendar.day_name)
_SAME = {name[:length]: name for name in MONTHS + WEEKDAYS for length in (3, 4, 5)}
_SAME |= dict.fromkeys(("yes", "y", "t"), "true") | dict.fromkeys(("no", "n", "f"), "false")
_BLANKS = frozenset({"", "nan", "nat", "null", "<na>", "(missing)", "(blank)"})
_TAG = re.compile(r"</?(?:b|i|em|strong|sub|sup|span|a)\b[^>]*>", re.IGNORECASE)


def plain(text: Any) -> str:
    """Plotly's text without its markup."""
    unbroken = re.sub(r"(?i)<br\s*/?>", " ", "" if text is None else str(text))
    return " ".join(html.unescape(_TAG.sub("", unbroken)).split())


def number(value: Any) -> float | None:
    try:
        parsed = float(value)
    except (TypeError, ValueError, OverflowError):
        return None
    return parsed if math.isfinite(parsed) else None


@lru_cache(maxsize=50_000, typed=True)
def spelling(label: Any) -> str | None:
    """None for a blank. A period is spelled as its first day, and 1 January as its year."""
    text = plain(label).casefold().replace("–", "-")
    if text in _BLANKS:
        return None
    if (value := number(text)) is not None:
        return f"{value:.0f}" if value.is_integer() else f"{value:.6g}"
    if period := re.fullmatch(r"(\d{4})(?:-(\d\d)|[- ]?q([1-4]))", text):
        text = f"{period[1]}-{int(period[2] or int(period[3]) * 3 - 2):02}-01"
    if re.match(r"\d{4}-\d\d-\d\d", text):
        with suppress(ValueError):
            moment = datetime.fromisoformat(text.upper()).replace(tzinfo=None)
            return moment.isoformat(" ").removesuffix(" 00:00:00").removesuffix("-01-01")
    return _SAME.get(text, text)


def is_ordered(label: Any) -> bool:
    """Whether the label has a place on a scale: a number, a date, a month or a weekday."""
    text = spelling(label) or ""
    return number(text) is not None or text in MONTHS + WEEKDAYS or bool(re.match(r"\d{4}-\d\d", text))


def close(drawn: float, true: float) -> bool:
    """Within 0.05%, or equal to three decimals where that is within 1%."""
    return abs(drawn - true) <= max(abs(true) * 5e-4, min(5e-4, abs(true) / 100))


def show(value: Any) -> str:
    """A label or number as a reason quotes it."""
    if isinstance(value, float):
        return f"{value:,.0f}" if abs(value) >= 1e5 else f"{value:,.6g}"
    return plain(value)[:60]
