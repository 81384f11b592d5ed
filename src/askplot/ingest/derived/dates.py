"""A date for a table that has none: from a year and a month, from a week's label, or from its title and a count."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from datetime import date

from askplot.core.sql import identifier
from askplot.ingest.derived.known import Derived, Known
from askplot.ingest.names import words
from askplot.ingest.quoting import enclosed, literal, packed
from askplot.ingest.values.marks import is_mark
from askplot.language.periods import QUARTERS, is_year, month_number

_YEAR_PART, _WEEK_PART = r"((?:19|20)[0-9]{2})", r"(?i)w(?:k|eek)? ?([0-5]?[0-9])"
_WEEK = re.compile(rf"(?i){_YEAR_PART}[-_ /]?{_WEEK_PART[4:]}|{_WEEK_PART[4:]}[-_ /,]+{_YEAR_PART}")
_YEAR = {"year", "yr", "jahr", "año", "année", "ano", "anno", "jaar"}
_MONTH = {"month", "mo", "mon", "monat", "mes", "mois", "mês", "mese", "maand"}
_QUARTER = {"quarter", "qtr"}
_DAY = {"day", "tag", "día", "jour", "dia", "dag"}


def date_of_parts(table: Known) -> Iterator[Derived]:
    numbers = table.of_type("BIGINT")
    dated = any(
        name.lower() == "date" and name not in numbers for name in table.types
    )  # a count of days is no date yet
    if dated or table.is_dated:
        return
    found = dict(table.cells)
    for name in numbers:  # pandas saves whole numbers with a point, where some are missing
        found[name] = Counter(cell.removesuffix(".0") for cell in found[name] if cell and not is_mark(cell))

    def counting(unit: set[str], subject: set[str], most: int) -> list[str]:
        named = (name for name in numbers if words(name) & unit and words(name) - unit == subject - unit)
        return [name for name in named if all(cell.isdecimal() and 1 <= int(cell) <= most for cell in found[name])]

    years = (name for name in numbers if words(name) & _YEAR or name.lower() == "period")
    for year in (name for name in years if found[name] and all(map(is_year, found[name]))):
        subject = words(year) - _YEAR - {"period"}  # "Sale year" goes with "Sale month"
        months = [(name, identifier(name)) for name in counting(_MONTH, subject, 12)]
        months += [(name, sql) for name in found if (sql := _named_month(name, found[name], subject, table.whole))]
        months += [(name, f"{identifier(name)} * 3 - 2") for name in counting(_QUARTER, subject, 4)]
        if months:
            of_month = (counting(unit, subject | {"of", "month"}, 31) for unit in (_DAY, {"date"}))
            days = [*counting(_DAY, subject, 31), *(name for names in of_month for name in names)][:1]
            sql = f"try(make_date({identifier(year)}, {months[0][1]}, {identifier(days[0]) if days else 1}))"
            name = table.new_name("Date", "Calendar date")
            yield Derived(name, sql, f"{name} was made of {' and '.join([year, months[0][0], *days])}.", is_own=True)
            return


def date_of_weeks(table: Known) -> Iterator[Derived]:
    """An ISO week belongs to the year and the month of its Thursday, so that day stands for it."""
    for column in table.of_type("VARCHAR") if not table.is_dated else ():
        if table.cells[column] and all(re.fullmatch(_WEEK, cell) for cell in table.cells[column]):
            year, week = (
                f"TRY_CAST(regexp_extract({identifier(column)}, '{part}', 1) AS INTEGER)"
                for part in (_YEAR_PART, _WEEK_PART)
            )
            sql = f"CAST(date_trunc('week', make_date({year}, 1, 4)) AS DATE) + 7 * {week} - 4"
            name = table.new_name("Date", "Calendar date")
            yield Derived(name, sql, f"{name} is the Thursday of each {column}, which decides its month and its year.")
            return


def date_from_title(table: Known) -> Iterator[Derived]:
    """Analytics exports number the days from a start that stands above the header."""
    start = re.search(r"(?i)\bstart(?: date)?: (\d{4}-?\d\d-?\d\d)\b", table.title)
    for column in table.types if start and not table.is_dated else ():
        counted = re.fullmatch(r"(?i)nth (day|week|month)|(day|week|month) index", column)
        if start and counted and all(map(str.isdecimal, table.cells[column])):
            with suppress(ValueError):
                first, step = date.fromisoformat(start[1]), (counted[1] or counted[2]).upper()
                sql = f"CAST(DATE '{first}' + TRY_CAST({identifier(column)} AS INTEGER) * INTERVAL 1 {step} AS DATE)"
                name = table.new_name("Date", "Calendar date")
                yield Derived(name, sql, f"{name} was made of {column} and the start in the title, {first}.")


def _named_month(name: str, cells: Counter[str], subject: set[str], whole: bool) -> str | None:
    if not 0 < len(cells) <= 24 or words(name) - _MONTH - _QUARTER - {"name", "period"} != subject:
        return None
    if all(re.fullmatch(r"M(?:0[1-9]|1[0-2])", cell) for cell in cells):
        return f"CAST(right({identifier(name)}, 2) AS INTEGER)"
    if all(re.fullmatch(r"Q0?[1-4]", cell) for cell in cells):
        return f"CAST(right({identifier(name)}, 1) AS INTEGER) * 3 - 2"
    quarters = {cell: QUARTERS[cell.lower()] * 3 - 2 for cell in cells if cell.lower() in QUARTERS}
    numbers = quarters or {cell: number for cell in cells if (number := month_number(cell))}
    if len(numbers) < len(cells) or not (whole or len(cells) == (4 if quarters else 12)):
        return None
    pairs = packed(f"{literal(cell)}: {numbers[cell]}" for cell in sorted(numbers, key=lambda cell: numbers[cell]))
    return enclosed("MAP {", pairs, f"}}[{identifier(name)}]")
