"""Dates and moments. The order of day and month is decided by the whole column."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from itertools import islice, pairwise

from askplot.core.notes import LEFT_AS_TEXT, Note
from askplot.ingest.findings import quoted
from askplot.ingest.names import words
from askplot.ingest.quoting import literal, literals
from askplot.ingest.values.spelling import Companion, Spelling, as_text, cast
from askplot.language.periods import LONG_MONTHS, MONTHS, QUARTER, SHORT_MONTHS, WEEKDAYS, is_quarter

ORDERS = {"dmy": "day first", "mdy": "month first", "ymd": "year first"}
DATE_WORDS = {"date", "day", "dt", "dob", "datum", "fecha", "datetime", "timestamp", "yyyymmdd"}

_ZONE = r" ?(?:Z|[A-Z]{1,3}T|UTC|(?:UTC|GMT)?[-+][0-9]{2}(?::?[0-9]{2})?|(?:UTC|GMT)[-+][0-9](?::[0-9]{2})?)"
_OFFSET = r":[0-9.]+[^-+]*([-+][0-9]{1,2}):?([0-9]{2})?$"
_MOMENT = re.compile(
    r"(?P<day>.+?)(?P<gap>T|,? +| at )(?P<hour>[01]?[0-9]|2[0-3]):[0-5][0-9]"
    r"(?P<seconds>:[0-5][0-9](?P<part>\.[0-9]+)?)?"
    rf"(?P<half> ?[AaPp][Mm])?(?P<zone>{_ZONE})?"
)
_DOTTED_MONTH = r"(?:1[789]|20)[0-9]{2}[.](?:0[1-9]|1[0-2]?)"
_ISO = re.compile(r"[1-9][0-9]{3}-[0-9]{2}-[0-9]{2}")
_TOKEN = re.compile(r"[0-9]+|[^\W\d_]+|.")
_ORDINAL = r"([0-9])(?:st|nd|rd|th)\b"
_AS_ONES = str.maketrans("0123456789", "1111111111")
# Each shape of digits, with every digit written as 1, and the fields that it may hold.
_NUMERIC = (
    (r"1111([-/.])11?\1 ?11?|1111年11?月11?日", {"any": "Ymd"}),
    (r"11?([-/]|\. ?)11?\1(1111)", {"dmy": "dmY", "mdy": "mdY"}),
    (r"11?([-/])11?\1(11)|11\.11\.11", {"dmy": "dmy", "mdy": "mdy", "ymd": "ymd"}),
    (r"1111(-|/|-?M| M)11|1111年11?月", {"any": "Ym"}),
    (r"11?/1111|11-1111", {"any": "mY"}),
)
_COMPACT = {8: {"ymd": "%Y%m%d", "dmy": "%d%m%Y", "mdy": "%m%d%Y"}, 6: {"any": "%Y%m"}}


@dataclass(frozen=True)
class _Cell:
    day: str  # with English month names and no ordinals
    formats: dict[str, str]  # by order; "any" where there is no doubt
    time: str = ""  # the format of what follows the day
    midnight: bool = True
    zone: str = ""


@lru_cache(maxsize=4096)
def _formats(shape: str) -> dict[str, str]:
    for pattern, orders in _NUMERIC:
        if re.fullmatch(pattern, shape):
            return {order: _fill(shape, fields) for order, fields in orders.items()}
    tokens = _TOKEN.findall(shape)
    named = [_word_format(token) if token.isalpha() else token for token in tokens]
    if None in named or "%" in tokens or sum(token in ("%b", "%B") for token in named) != 1:
        return {}
    sizes = tuple("Y" if len(token) == 4 else "n" for token in tokens if token[0] == "1")
    fields = {("Y",): "Y", ("n", "Y"): "dY", ("Y", "n"): "Yd", ("n", "n"): "dy"}.get(sizes)
    fields = "y" if re.fullmatch(r"[A-Za-z]{3}-11", shape) else fields
    return {"any": _fill("".join(map(str, named)), fields)} if fields else {}


def _word_format(word: str) -> str | None:
    word = word.lower()
    names = {"%b": SHORT_MONTHS, "%B": LONG_MONTHS, "%A": WEEKDAYS, "%a": [day[:3] for day in WEEKDAYS]}
    return next((directive for directive, known in names.items() if word in known), None)


def _fill(shape: str, fields: str) -> str:
    remaining = iter(fields)
    return re.sub("1+", lambda _: "%" + next(remaining), shape)


def _foreign_months(cell: str) -> dict[str, str]:
    found = (word for word in re.findall(r"[^\W\d_]{3,}", cell) if word.lower() in MONTHS and not _word_format(word))
    return {word: SHORT_MONTHS[MONTHS[word.lower()] - 1] for word in found}


def _parse(cell: str, compact: bool = False) -> _Cell | None:
    if not 6 <= len(cell) <= 48:
        return None
    moment = _MOMENT.fullmatch(cell) if ":" in cell else None
    day = moment["day"] if moment else cell
    if day.upper() != day.lower():
        for word, english in _foreign_months(day).items():
            day = day.replace(word, english)
        day = re.sub(_ORDINAL, r"\1", day)
    formats = _COMPACT.get(len(day), {}) if compact and day.isdecimal() else _formats(day.translate(_AS_ONES))
    if not formats or not moment:
        return _Cell(day, formats) if formats else None
    if moment["half"] and not 1 <= int(moment["hour"]) <= 12:
        return None
    half = moment["half"] or ""
    time = (
        moment["gap"] + ("%I:%M" if half else "%H:%M") + ":%S" * bool(moment["seconds"]) + ".%f" * bool(moment["part"])
    )
    clock = cell[moment.start("hour") : moment.start("zone") if moment["zone"] else None]
    midnight = re.fullmatch(r"[0:.]+|12[0:.]+ ?[Aa][Mm]", clock) is not None
    return _Cell(day, formats, time + (half and half[:-2] + "%p"), midnight, (moment["zone"] or "").strip())


@lru_cache(maxsize=16384)
def _day(text: str, form: str | None) -> datetime | None:
    if form is None:
        return None
    try:
        day = datetime.fromisoformat(text) if _ISO.fullmatch(text) else datetime.strptime(text, form)
    except ValueError:
        return None
    partial = "%d" not in form or text.isdecimal()  # other numbers look like these, so the year must be likely
    return day if (1800 <= day.year <= 2100 if partial else day.year >= 1000) else None


def _read(cell: _Cell, order: str) -> datetime | None:
    return _day(cell.day, cell.formats.get("any") or cell.formats.get(order))


def _is_iso_day(cell: str) -> bool:
    return _ISO.fullmatch(cell) is not None and _day(cell, "%Y-%m-%d") is not None


def _fits_iso(cell: str) -> str:
    return f"strlen({cell}) = 10 AND {cell} >= '1000'"


def is_date(cell: str) -> bool:
    if _is_iso_day(cell):
        return True
    parsed = _parse(cell)
    return is_quarter(cell) or (parsed is not None and any(_read(parsed, order) for order in ORDERS))


def proven_order(cells: Iterable[str]) -> str | None:
    """Day first or month first, if these cells are dates that allow only one of them."""
    parsed = [found for cell in cells if (found := _parse(cell)) and "dmy" in found.formats]
    orders = [order for order in ("dmy", "mdy") if all(_read(cell, order) for cell in parsed)]
    return orders[0] if len(orders) == 1 else None


# Chooses among orders that all fit, and says whether that is more than a guess. It is given the likeliest first.
Settle = Callable[[list[str]], tuple[str, bool]]


def spelling(name: str, cells: Counter[str], settle: Settle) -> Spelling | None:
    if all(map(_is_iso_day, cells)):  # the usual case needs none of the weighing below
        return cast("DATE", _fits_iso)
    compact = bool(words(name) & (DATE_WORDS | {"month", "period", "yyyymm"}))
    probe = list(islice(cells, 20))
    if sum(map(is_quarter, probe)) * 2 > len(probe):
        return _quarters(name, cells)
    if compact and _are_dotted_months(cells):
        return _dotted_months(name)
    if not any(_parse(cell, compact) for cell in probe):
        return None
    parsed = {cell: found for cell in cells if (found := _parse(cell, compact))}
    if len(parsed) * 2 < len(cells) or _only_looks_like_months(parsed):
        return None
    doubtful = [cell for cell, found in parsed.items() if "any" not in found.formats]
    fitting = {order: sum(1 for cell in doubtful if _read(parsed[cell], order)) for order in ORDERS}
    orders = [order for order in _by_likelihood(parsed, doubtful) if fitting[order] == max(fitting.values())]
    if doubtful and not any(fitting.values()):
        return None
    if clash := _clash(parsed, doubtful, orders[0]):
        return as_text(
            Note("caution", f"{name} mixes day-first and month-first dates ({clash}), so it {LEFT_AS_TEXT}.")
        )
    order, certain = settle(orders) if doubtful and len(orders) > 1 else (orders[0], True)
    valid = {cell: found for cell, found in parsed.items() if _read(found, order)}
    if not valid or (len(valid) < len(cells) and all(cell.isdecimal() for cell in cells)):
        return None
    spelled = _spelled(valid, order, [other for other in orders if doubtful and other != order and other != "ymd"])
    spelled.odd = [cell for cell in cells if cell not in valid]
    spelled.date_order = (order, certain) if doubtful else None
    spelled.notes = _notes(name, valid, orders, order, certain)
    return spelled


def _only_looks_like_months(parsed: dict[str, _Cell]) -> bool:
    """2010-11 may be a season, and Mar-01, Mar-02, Mar-03 are days."""
    if all(re.fullmatch(r"\d{4}[-/]\d\d", cell) and int(cell[2:4]) + 1 == int(cell[5:]) for cell in parsed):
        return True
    short = [cell for cell, found in parsed.items() if found.formats.get("any") == "%b-%y"]
    numbers = sorted({int(cell[-2:]) for cell in short})
    return len(numbers) > 2 and numbers[0] >= 1 and numbers[-1] <= 31 and len({cell[:3] for cell in short}) < 4


def _by_likelihood(parsed: dict[str, _Cell], doubtful: list[str]) -> list[str]:
    """Dots go with day first. Otherwise the likelier order is the one that spaces the dates evenly."""
    if doubtful and doubtful[0].isdecimal():
        return ["ymd", "mdy", "dmy"]
    if doubtful and "/" not in doubtful[0]:
        return ["dmy", "mdy", "ymd"]

    def unevenness(order: str) -> tuple[bool, float]:
        days = sorted({day for cell in doubtful[:400] if (day := _read(parsed[cell], order))})
        gaps = [(later - earlier).days for earlier, later in pairwise(days)]
        monthly = len(days) > 2 and all(day.day == 1 for day in days)
        return not monthly, round(max(gaps) / min(gaps)) if len(gaps) > 1 else 0

    return [*sorted(("mdy", "dmy"), key=unevenness), "ymd"]


def _clash(parsed: dict[str, _Cell], doubtful: list[str], order: str) -> str | None:
    other = {"dmy": "mdy", "mdy": "dmy"}.get(order)
    if other is None:
        return None
    only = [
        next((cell for cell in doubtful if _read(parsed[cell], one) and not _read(parsed[cell], two)), None)
        for one, two in ((order, other), (other, order))
    ]
    return quoted(map(str, only)) if all(only) else None


def _spelled(cells: dict[str, _Cell], order: str, rivals: list[str]) -> Spelling:
    kind = "DATE" if all(cell.midnight for cell in cells.values()) else "TIMESTAMP"
    if all(_ISO.fullmatch(cell) for cell in cells):
        return cast(kind, _fits_iso)
    zoned = any(cell.zone for cell in cells.values()) or any(re.search(r"\.[0-9]{7}", cell) for cell in cells)
    swaps = {word: english for cell in cells for word, english in _foreign_months(cell).items()}
    ordinals = any(re.search(_ORDINAL, cell) for cell in cells)
    iso = all(_ISO.fullmatch(c.day) and re.fullmatch(r"([T ]%H:%M:%S(\.%f)?)?", c.time) for c in cells.values())

    def moment(cell: str, order: str) -> str:
        if zoned:
            clock = "([T ][0-9]{1,2}:[0-9]{2}(?::[0-9]{2}(?:\\.[0-9]{1,6})?)?(?: ?[AaPp][Mm])?)[0-9]*"
            cell = f"regexp_replace({cell}, '{clock}(?:{_ZONE})?$', '\\1')"
        for word, english in swaps.items():
            cell = f"regexp_replace({cell}, '(^|[^\\pL]){word}([^\\pL]|$)', '\\1{english}\\2')"
        cell = f"regexp_replace({cell}, '{_ORDINAL}', '\\1')" if ordinals else cell
        if iso:
            return f"CAST({cell} AS TIMESTAMP)"
        # %Y would also take two digits, so %y goes first.
        forms = {(c.formats.get("any") or c.formats[order]) + c.time for c in cells.values()}
        listed = sorted(forms, key=lambda form: ("%Y" in form, form))
        return f"strptime({cell}, {literal(listed[0]) if len(listed) == 1 else f'[{literals(listed)}]'})"

    def fits(cell: str) -> str:
        tests = [f"{moment(cell, order)} BETWEEN '1000-01-01' AND '9999-12-31 23:59:59.999999'"]
        tests += [f"{moment(cell, order)} = CAST({moment(cell, order)} AS DATE)"] * (kind == "DATE")
        return " AND ".join(tests + [f"isfinite({moment(cell, rival)})" for rival in rivals])

    def convert(cell: str) -> str:
        return f"CAST({moment(cell, order)} AS DATE)" if kind == "DATE" else moment(cell, order)

    spelled = Spelling(kind, convert, fits, plain=iso and not zoned and kind == "TIMESTAMP")
    return _with_zone(spelled, {cell.zone for cell in cells.values()} - {""})


def _with_zone(spelled: Spelling, zones: set[str]) -> Spelling:
    """The column keeps the times on the clock. The time between two moments needs them in UTC."""
    zones = {"UTC" if re.fullmatch(r"Z|(?:UTC|GMT)?(?:[-+][0:]+)?", zone) else zone for zone in zones}
    if not zones or spelled.type == "DATE":
        return spelled
    spelled.zone = next(iter(zones)) if len(zones) == 1 else "local"

    def in_utc(cell: str) -> str:
        hours, minutes = (f"regexp_extract({cell}, '{_OFFSET}', {group})" for group in (1, 2))
        shift = f"TRY_CAST({hours} AS INTEGER) * 60 + coalesce(TRY_CAST(left({hours}, 1) || {minutes} AS INTEGER), 0)"
        return f"{spelled.convert(cell)} - to_minutes(coalesce({shift}, 0))"

    if all(zone == "UTC" or zone[-1].isdecimal() for zone in zones):
        spelled.companion = Companion("UTC", in_utc, "is the same moment in UTC")
    return spelled


def _notes(name: str, cells: dict[str, _Cell], orders: list[str], order: str, certain: bool) -> list[Note]:
    notes = []
    doubtful = [cell for cell, found in cells.items() if "any" not in found.formats]
    rivals = [other for other in orders if other != order]
    differing = [cell for cell in doubtful if any(_read(cells[cell], o) != _read(cells[cell], order) for o in rivals)]
    short = [cell for cell, found in cells.items() if "%y" in str(found.formats)]
    if example := next(iter(differing or doubtful or short), None):
        day = _read(cells[example], order) or datetime.min
        read = f'"{example}" is {day.day} {LONG_MONTHS[day.month - 1].title()} {day.year}'
        if differing and not certain:
            text = f"The dates in {name} are ambiguous, and were read {ORDERS[order]}: {read}."
            notes.append(Note("caution", f"{text} If that is wrong, pass --date-order {rivals[0]}."))
        else:
            how = f" {ORDERS[order]}" if doubtful else " as dates"
            notes.append(Note("reading", f"{name} was read{how}: {read}."))
    if len(zones := {found.zone for found in cells.values() if found.zone}) > 1:
        notes.append(
            Note("reading", f"{name} keeps its local times: the offsets {quoted(sorted(zones))} were dropped.")
        )
    return notes


def _quarters(name: str, cells: Counter[str]) -> Spelling:
    def convert(cell: str) -> str:
        year, quarter = (
            f"regexp_extract({cell}, '([0-9]{{4}})(?:[^0-9]|$)', 1)",
            f"regexp_extract({cell}, '[QqT]([1-4])', 1)",
        )
        return f"make_date(CAST({year} AS INTEGER), CAST({quarter} AS INTEGER) * 3 - 2, 1)"

    return Spelling(
        "DATE",
        convert,
        lambda cell: f"regexp_full_match({cell}, '{QUARTER.pattern}')",
        odd=[cell for cell in cells if not is_quarter(cell)],
        notes=[Note("reading", f"{name} holds quarters, each dated by its first day.")],
    )


def _are_dotted_months(cells: Counter[str]) -> bool:
    """1990.01 to 1990.12, where a workbook drops the zero of October. Tenths of a year would go beyond .1."""
    return all(re.fullmatch(_DOTTED_MONTH, cell) for cell in cells) and any(cell[5] == "0" for cell in cells)


def _dotted_months(name: str) -> Spelling:
    return Spelling(
        "DATE",
        lambda cell: f"CAST(strptime(rpad({cell}, 7, '0'), '%Y.%m') AS DATE)",
        lambda cell: f"regexp_full_match({cell}, '{_DOTTED_MONTH}')",
        notes=[Note("reading", f'{name} holds months: "1990.02" is February 1990.')],
    )
