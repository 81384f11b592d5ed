"""A date for a table that has only its parts: a year, and a month or a quarter."""

import re
from collections import Counter
from collections.abc import Mapping

from askplot.core.sql import identifier
from askplot.language.periods import is_year, month_number
from askplot.reading.names import words
from askplot.reading.values.columns import Column
from askplot.reading.values.marks import is_mark
from askplot.reading.writing import enclosed, literal, packed

_YEAR = {"year", "yr", "jahr", "año", "année", "ano", "anno", "jaar"}
_MONTH = {"month", "mo", "mon", "monat", "mes", "mois", "mês", "mese", "maand"}
_QUARTER = {"quarter", "qtr"}
_DAY = {"day", "tag", "día", "jour", "dia", "dag"}


def date_of_parts(
    cells: Mapping[str, Counter[str] | None], columns: dict[str, Column], whole: bool
) -> tuple[list[str], str] | None:
    """The columns that hold the parts, and the SQL for the date. `whole` says that `cells` is more than a sample."""
    numbers = [name for name, column in columns.items() if column.type == "BIGINT"]
    dated = any(name.lower() == "date" and name not in numbers for name in cells)  # a count of days is no date yet
    if dated or {"DATE", "TIMESTAMP"} & {column.type for column in columns.values()}:
        return None
    found = {name: cells[name] or Counter() for name in columns}
    for name in numbers:  # pandas saves whole numbers with a point, where some are missing
        found[name] = Counter(cell.removesuffix(".0") for cell in found[name] if cell and not is_mark(cell))

    def counting(unit: set[str], subject: set[str], most: int) -> list[str]:
        named = (name for name in numbers if words(name) & unit and words(name) - unit == subject - unit)
        return [name for name in named if all(cell.isdecimal() and 1 <= int(cell) <= most for cell in found[name])]

    for year in (name for name in numbers if words(name) & _YEAR and all(map(is_year, found[name]))):
        subject = words(year) - _YEAR  # "Sale year" goes with "Sale month"
        months = [(name, columns[name].sql) for name in counting(_MONTH, subject, 12)]
        months += [(name, sql) for name in columns if (sql := _named_month(name, found[name], subject, whole))]
        months += [(name, f"{columns[name].sql} * 3 - 2") for name in counting(_QUARTER, subject, 4)]
        if months:
            of_month = (counting(unit, subject | {"of", "month"}, 31) for unit in (_DAY, {"date"}))
            days = [*counting(_DAY, subject, 31), *(name for names in of_month for name in names)][:1]
            sql = f"try(make_date({columns[year].sql}, {months[0][1]}, {columns[days[0]].sql if days else 1}))"
            return [year, months[0][0], *days], sql
    return None


def _named_month(name: str, cells: Counter[str], subject: set[str], whole: bool) -> str | None:
    if not 0 < len(cells) <= 24 or words(name) - _MONTH - _QUARTER - {"name", "period"} != subject:
        return None
    if all(re.fullmatch(r"M(?:0[1-9]|1[0-2])", cell) for cell in cells):
        return f"CAST(right({identifier(name)}, 2) AS INTEGER)"
    if all(re.fullmatch(r"Q0?[1-4]", cell) for cell in cells):
        return f"CAST(right({identifier(name)}, 1) AS INTEGER) * 3 - 2"
    numbers = {cell: number for cell in cells if (number := month_number(cell))}
    if len(numbers) < len(cells) or not (whole or len(cells) == 12):
        return None
    pairs = packed(f"{literal(cell)}: {numbers[cell]}" for cell in sorted(numbers, key=lambda cell: numbers[cell]))
    return enclosed("MAP {", pairs, f"}}[{identifier(name)}]")
