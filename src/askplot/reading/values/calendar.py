"""The names of months and weekdays, and the spellings of years and quarters."""

import re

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
MONTHS = {name: number for language in _MONTHS for number, name in enumerate(language.split(), 1)}
LONG_MONTHS, SHORT_MONTHS = _MONTHS[0].split(), _MONTHS[1].split()
WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")


def month_number(cell: str) -> int | None:
    return MONTHS.get(cell.lower().rstrip("."))


def is_quarter(cell: str) -> bool:
    return QUARTER.fullmatch(cell) is not None


def is_year(cell: str) -> bool:
    return len(cell) == 4 and cell.isascii() and cell.isdecimal() and "1700" <= cell <= "2100"
