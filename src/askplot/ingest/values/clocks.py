"""Times of day, durations, and moments that are stored as a count of days or seconds."""

import re
from collections import Counter

from askplot.core.notes import Note
from askplot.ingest.names import words
from askplot.ingest.values.dates import DATE_WORDS
from askplot.ingest.values.spelling import Spelling, as_text, cast

_SPAN = r"[0-9]{1,5}:[0-5][0-9](?::[0-5][0-9])?(?:\.[0-9]+)?"
_INTERVAL = rf"(?:[0-9]+ days?,? ){_SPAN}"  # as pandas writes a duration, and reads one from a workbook
_CLOCK = re.compile(rf"{_SPAN}|{_INTERVAL}")
_TWELVE_HOUR = re.compile(r"(?:0?[1-9]|1[0-2]):[0-5][0-9](?::[0-5][0-9])? ?[AaPp][Mm]")
_DURATIONS = {
    "duration",
    "elapsed",
    "length",
    "runtime",
    "spent",
    "moving",
    "wait",
    "avg",
    "average",
    "total",
    "dauer",
    "durée",
    "duración",
}
_MINUTES = {"pace", "lap", "split", "min", "mins", "minutes", "mm"}
_HOURS = {"hours", "hrs", "hh", "stunden"}
_TIME_SPENT = re.compile(
    r"time[ _]?(?:taken|(?:in|on)[ _]?(?:bed|call|hold|ice|page|queue|site|status|task|zone))", re.I
)
_RACE = re.compile(r"(?:official|chip|gun|net)[ _]?time|[0-9.]+ ?(?:k|km|mi|miles?)(?: time)?|half|marathon", re.I)
_MOMENTS = {"start", "end", "arrival", "departure", "local", "utc", "day"}
_STAMPS = {"time", "ts", "created", "updated", "modified", "posted", "published", "epoch", "unix", "unixtime", "utc"}
_STAMPS |= {"start", "started", "end", "ended", "login", "seen", "expires", "when", "stamp", "mtime", "ctime"}
# The least count, the greatest, what is counted, and the moment as SQL.
_COUNTS = (
    (20_000, 60_000, "days, as a spreadsheet stores dates", "TIMESTAMP '1899-12-30' + to_seconds(round({} * 86400))"),
    (6e8, 2.6e9, "seconds since 1970, in UTC", "make_timestamp(CAST({} * 1000000 AS BIGINT))"),
    (6e11, 2.6e12, "milliseconds since 1970, in UTC", "make_timestamp(CAST({} * 1000 AS BIGINT))"),
    (6e14, 2.6e15, "microseconds since 1970, in UTC", "make_timestamp(CAST({} AS BIGINT))"),
    (6e17, 2.6e18, "nanoseconds since 1970, in UTC", "make_timestamp(CAST({} / 1000 AS BIGINT))"),
)


def is_clock(cell: str) -> bool:
    return bool(_CLOCK.fullmatch(cell) or _TWELVE_HOUR.fullmatch(cell))


def spelling(name: str, cells: Counter[str]) -> Spelling | None:
    if all(re.fullmatch(_INTERVAL, cell) for cell in cells):
        note = Note("reading", f"{name} holds durations, and was read in minutes.")
        return Spelling(
            "DOUBLE", lambda cell: f"epoch(CAST(replace({cell}, ',', '') AS INTERVAL)) / 60", unit="min", notes=[note]
        )
    clocks = [cell for cell in cells if ":" in cell and is_clock(cell)]
    if len(clocks) * 2 <= len(cells):
        return counted_moments(name, cells)
    if all(map(_TWELVE_HOUR.fullmatch, clocks)):
        forms = "['%I:%M%p', '%I:%M:%S%p']"
        found = Spelling("TIME", lambda cell: f"CAST(strptime(replace({cell}, ' ', ''), {forms}) AS TIME)")
    elif not all(re.fullmatch(_SPAN, cell) for cell in clocks):
        return as_text()
    elif (
        words(name) & (_DURATIONS | _MINUTES | _HOURS)
        or _lasts_hours(name)
        or _TIME_SPENT.match(name)
        or (_RACE.fullmatch(name) and all(re.fullmatch(r"0?[0-9]:..:.+", cell) for cell in clocks))
        or any(map(_is_no_time_of_day, clocks))
        or _are_brief(name, clocks)
    ):
        found = _durations(name, clocks)
    elif any(not re.match(r"[0-9]{1,2}:", cell) for cell in clocks):
        return as_text()
    else:
        found = cast("TIME", lambda cell: f"regexp_full_match({cell}, '{_SPAN}')")
    found.odd = [cell for cell in cells if not is_clock(cell)]
    return found


def _lasts_hours(name: str) -> bool:
    named = words(name)
    lasting = named & {"worked", "overtime", "billable", "asleep", "slept"} or (
        "bed" in named and _TIME_SPENT.match(name)
    )
    return bool(lasting) and not named & {*_MOMENTS, "at", "fell", "from", "until"}


def _is_no_time_of_day(cell: str) -> bool:
    return (int(cell.split(":")[0]) > 23 and cell not in ("24:00", "24:00:00")) or (
        cell.count(":") == 1 and "." in cell
    )


def _are_brief(name: str, cells: list[str]) -> bool:
    """A race's times are to the second, and would all lie in the small hours. A log would run through them in order."""
    brief = all(re.fullmatch(r"0?[0-5]:..:.+", cell) for cell in cells) and len({cell[-2:] for cell in cells}) > 8
    return brief and cells != sorted(cells) and bool(words(name) & {"time", "result"}) and not words(name) & _MOMENTS


def _durations(name: str, cells: list[str]) -> Spelling:
    """In minutes."""
    short = [cell for cell in cells if cell.count(":") == 1]
    long = [cell for cell in cells if cell.count(":") == 2]
    hours = bool(words(name) & _HOURS or _lasts_hours(name)) and not long
    # A spreadsheet takes 35:47 for hours and, as that is over a day, saves it as 35:47:00.
    overlong = [cell for cell in long if int(cell.split(":")[0]) >= 24]
    # With no short one to show it, they must be many, to odd seconds, and under a name that doesn't suggest hours.
    raced = overlong == long and len({cell[-5:] for cell in long}) > 12 and words(name) <= _MINUTES | {"time", "result"}
    damaged = bool(overlong and (short or raced)) and all(re.fullmatch(r"[2-5][0-9]:..:00", cell) for cell in overlong)
    damaged = damaged and all(int(cell.split(":")[0]) < 24 for cell in short)

    def convert(cell: str) -> str:
        first, second, third = (f"CAST(split_part({cell}, ':', {part}) AS DOUBLE)" for part in (1, 2, 3))
        two = f"{first} * 60 + {second}" if hours else f"{first} + {second} / 60"
        three = f"{first} * 60 + {second} + {third} / 60"
        is_long = f"{cell} LIKE '%:%:%'" + f" AND {first} < 24" * damaged
        return f"if({is_long}, {three}, {two})" if (short and long) or damaged else three if long else two

    def fits(cell: str) -> str:
        shapes = [r"[0-9]+:[0-5][0-9](?:\.[0-9]+)?"] * bool(short)
        first = "(?:[01]?[0-9]|2[0-3])" if damaged or (short and not overlong) else "[0-9]+"
        shapes += [first + r":[0-5][0-9]:[0-5][0-9](?:\.[0-9]+)?"] * bool(long) + ["[2-5][0-9]:[0-5][0-9]:00"] * damaged
        return f"regexp_full_match({cell}, '{'|'.join(shapes)}')"

    text = f"{name} holds durations, and was read in minutes."
    text += f' "{short[0]}" is {"hours and minutes" if hours else "minutes and seconds"}.' if short else ""
    if damaged:
        start = f'So is "{overlong[0]}"' if short else f'"{overlong[0]}" is minutes and seconds'
        text += f' {start}, to which a spreadsheet has added ":00".'
    guessed = (
        not long and not hours and not words(name) & (_MINUTES | _HOURS) and not any("." in cell for cell in short)
    )
    guessed = guessed or (damaged and not short)
    text += ' If they are hours and minutes, add "hours" to the column\'s name.' if guessed else ""
    return Spelling("DOUBLE", convert, fits, unit="min", notes=[Note("caution" if guessed else "reading", text)])


def counted_moments(name: str, cells: Counter[str]) -> Spelling | None:
    named = words(name)
    dated = bool(named & DATE_WORDS - {"day"}) and not named & {"to", "id", "key", "per"}
    dated = dated or name.lower().endswith(("_at", " at"))
    last = words(name.rpartition(".")[2])
    timed = dated or (bool(last & _STAMPS) and not last & (_DURATIONS | {"id", "key", "by", "count", "bytes", "size"}))
    if not timed or not all(re.fullmatch(r"[0-9]+(\.[0-9]+)?", cell) for cell in cells):
        return None
    numbers = [float(cell) for cell in cells]
    for least, greatest, meaning, moment in _COUNTS[not dated :]:
        if least <= min(numbers) and max(numbers) <= greatest:
            whole_days = greatest < 1e6 and all(number.is_integer() for number in numbers)
            return _from_count(name, (least, greatest), meaning, moment, whole_days)
    return None


def _from_count(name: str, bounds: tuple[float, float], meaning: str, moment: str, whole_days: bool) -> Spelling:
    def convert(cell: str) -> str:
        if whole_days:
            return f"DATE '1899-12-30' + CAST({cell} AS INTEGER)"
        return moment.format(f"CAST({cell} AS DOUBLE)")

    def fits(cell: str) -> str:
        whole = f" AND CAST({cell} AS DOUBLE) % 1 = 0" * whole_days
        return f"CAST({cell} AS DOUBLE) BETWEEN {bounds[0]} AND {bounds[1]}{whole}"

    note = Note("reading", f"{name} was read as a count of {meaning}.")
    return Spelling(
        "DATE" if whole_days else "TIMESTAMP", convert, fits, zone="UTC" if "UTC" in meaning else None, notes=[note]
    )
