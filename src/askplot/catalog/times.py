"""Which columns tell the time, although they may hold only numbers or labels."""

import re

from askplot.catalog.orders import calendar_kind
from askplot.catalog.roles import head_words, names_identifier
from askplot.catalog.statistics import ColumnStatistics
from askplot.catalog.words import ends_with, mentions, name_words
from askplot.core.profile import TimeKind
from askplot.language import singular

_RANGES: dict[TimeKind, tuple[int, int]] = {
    "weekday": (0, 7),
    "quarter": (1, 4),
    "month": (0, 12),
    "hour": (0, 24),
    "day": (1, 31),
}
_FEWEST_CLOCKS = 12  # so many other numbers end in 00 to 59 once in 500 times
_YEAR_LABEL = re.compile(r"(?:FY ?)?(?:1[89]|20)\d\d(?:[-/–](?:\d\d|\d{4}))?")


def infer_time(column: ColumnStatistics) -> TimeKind | None:
    if column.type in ("date", "datetime"):
        return "moment"
    if column.type == "text":
        return _time_of_labels(column)
    if (
        not column.count
        or not column.whole_numbers
        or (names_identifier(column.name) and not _numbers_a_period(column))
    ):
        return None
    if _is_year(column):
        return "year"
    if column.name.lower() == "mm" and column.within(1, 12):  # as part of a name, it is millimetres
        return "month"
    return next((kind for kind, ends in _RANGES.items() if _names(column.name, kind) and column.within(*ends)), None)


def is_clock(column: ColumnStatistics) -> bool:
    """Times of day without the colon, as 1455 is. No number among them ends in 60 to 99."""
    if column.type != "integer" or not column.within(0, 2400) or not mentions(head_words(column.name), "clock"):
        return False
    telling = sum(value > 100 and value % 50 > 0 for value in column.values)
    return telling >= _FEWEST_CLOCKS and column.maximum >= 600 and all(value % 100 < 60 for value in column.values)


def _numbers_a_period(column: ColumnStatistics) -> bool:
    """ "Month number" and "year id" are periods."""
    words = head_words(column.name)
    return len(words) == 2 and any(mentions(words[:1], kind) for kind in ("year", *_RANGES))


def _names(name: str, kind: str) -> bool:
    """ "Order month" and "month of birth" name a period; "months" and "visits per month" measure something."""
    words = head_words(name)
    plural = any(word != singular(word) and mentions([singular(word)], kind) for word in name_words(name))
    if plural or mentions(words, "rate") or (len(words) > 1 and mentions(words[:1], "totalling")):
        return False
    measures = any(ends_with(words, other) for other in ("amount", "level")) and not ends_with(words, "event")
    leads = mentions(words[:1], kind) and not measures
    return ends_with(words, kind) or leads


def _is_year(column: ColumnStatistics) -> bool:
    words = head_words(column.name)
    known = [value for value in column.values if value]  # 0 often stands for an unknown year
    four_digits = bool(known) and min(known) >= 1000 and column.maximum <= 2200
    if _names(column.name, "year"):
        bare = all(mentions([word], "year") or mentions([word], "era") for word in name_words(column.name))
        if bare and 1000 <= column.maximum <= 2200:  # a long series may begin in antiquity
            return True
        return four_digits or (column.within(0, 99) and ends_with(words, "year") and words[:-1] in ((), ("model",)))
    if ends_with(words, "year_event"):
        return four_digits
    if any(mentions(words, kind) for kind in ("amount", "level", "rate", "stock", "totalling")):
        return False
    if mentions(words, "year_event") or (words and words[-1].endswith("year")):
        return four_digits
    return column.within(1900, 2040) and column.distinct >= 4 and not ends_with(words, "code")


def _time_of_labels(column: ColumnStatistics) -> TimeKind | None:
    if not 0 < column.distinct <= 300:
        return None
    named = _names(column.name, "year") or mentions(head_words(column.name), "year_event")
    if all(map(_YEAR_LABEL.fullmatch, column.values)) and (named or all(map(_spans_two_years, column.values))):
        return "year"
    kind = calendar_kind(list(column.values))
    return kind if kind and (column.distinct >= 3 or _names(column.name, kind) or _names(column.name, "day")) else None


def _spans_two_years(label: str) -> bool:
    """As 2018-19 and FY2018/2019 do."""
    years = re.findall(r"\d+", label)
    return label.startswith("FY") or (len(years) == 2 and (int(years[0]) + 1) % 100 == int(years[1]) % 100)
