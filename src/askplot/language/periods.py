"""The names of months and weekdays, the spellings of years and quarters, and how long each period lasts."""

import re
import unicodedata

DAYS = {"hour": 1 / 24, "day": 1, "week": 7, "month": 30.4375, "quarter": 91.3125, "year": 365.25, "decade": 3652.5}
FEWEST_DAYS = {"day": 1, "week": 7, "month": 28, "quarter": 89, "year": 365, "decade": 3652}
MOST_DAYS = {"day": 1, "week": 7, "month": 31, "quarter": 92, "year": 366, "decade": 3653}
ADJECTIVES = {
    **{"hourly": "hour", "daily": "day", "weekly": "week", "monthly": "month", "quarterly": "quarter"},
    **{"yearly": "year", "annual": "year", "annually": "year"},
}

QUARTER = re.compile(r"[12][0-9]{3}[-/ ]*[QqT][1-4]|[QqT][1-4][-/ ]*[12][0-9]{3}")

_MONTHS = (
    "january february march april may june july august september october november december",
    "jan feb mar apr may jun jul aug sep oct nov dec",
    "januar februar märz april mai juni juli august september oktober november dezember",
    "jän feb mär apr mai jun jul aug sept okt nov dez",
    "janvier février mars avril mai juin juillet août septembre octobre novembre décembre",
    "janv févr mrz avr mai juin juil août sept oct nov déc",
    "enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre",
    "ene feb mar abr may jun jul ago sep oct nov dic",
    "gennaio febbraio marzo aprile maggio giugno luglio agosto settembre ottobre novembre dicembre",
    "janeiro fevereiro março abril maio junho julho agosto setembro outubro novembro dezembro",
    "januari februari maart april mei juni juli augustus september oktober november december",
)
_WEEKDAYS = (
    "monday tuesday wednesday thursday friday saturday sunday",
    "mon tue wed thu fri sat sun",
    "mon tues weds thur fri sat sun",
    "mon tue wed thurs fri sat sun",
    "montag dienstag mittwoch donnerstag freitag samstag sonntag",
    "lundi mardi mercredi jeudi vendredi samedi dimanche",
    "lunes martes miércoles jueves viernes sábado domingo",
)
_QUARTERS = ("q1|q2|q3|q4", "quarter 1|quarter 2|quarter 3|quarter 4", "qtr 1|qtr 2|qtr 3|qtr 4", "qtr1|qtr2|qtr3|qtr4")
_QUARTERS_BY_RANK = "1st quarter|2nd quarter|3rd quarter|4th quarter"


def _numbered(languages: tuple[str, ...], separator: str = " ") -> dict[str, int]:
    """Each name with its number from 1, with its accents and without them."""
    return {
        spelling: number
        for language in languages
        for number, name in enumerate(language.split(separator), 1)
        for spelling in (name, unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode())
    }


MONTHS = _numbered(_MONTHS)
WEEKDAY_NUMBERS = _numbered(_WEEKDAYS)  # Monday is 1
QUARTERS = _numbered((*_QUARTERS, _QUARTERS_BY_RANK), "|")
LONG_MONTHS, SHORT_MONTHS = _MONTHS[0].split(), _MONTHS[1].split()
WEEKDAYS = tuple(_WEEKDAYS[0].split())


def month_number(cell: str) -> int | None:
    """In any of several languages, so "ago" and "mars" are months. English alone is in `LONG_MONTHS`."""
    return MONTHS.get(cell.lower().rstrip("."))


def weekday_number(cell: str) -> int | None:
    return WEEKDAY_NUMBERS.get(cell.lower().rstrip("."))


def is_quarter(cell: str) -> bool:
    return QUARTER.fullmatch(cell) is not None


def is_year(cell: str) -> bool:
    return len(cell) == 4 and cell.isascii() and cell.isdecimal() and "1700" <= cell <= "2100"
