"""The SELECT that makes a clean, typed table of a draft."""

from collections import Counter

from askplot.core.sql import identifier
from askplot.reading.draft import Draft, Step
from askplot.reading.names import words
from askplot.reading.values.calendar import is_year, month_number
from askplot.reading.values.columns import Column
from askplot.reading.writing import enclosed, literal, packed

MISFIT = "a cell is not what the sample promised"

_YEAR = {"year", "yr", "jahr", "año", "année", "ano", "anno", "jaar"}
_MONTH = {"month", "mo", "mon", "monat", "mes", "mois", "mês", "mese", "maand"}
_DAY = {"day", "tag", "día", "jour", "dia", "dag"}


def query(steps: list[Step], relation: str) -> str:
    """The steps, each as a common table expression of the next."""
    parts = []
    for step in steps:
        select = enclosed("SELECT ", step.select, "") if not step.select.startswith("* ") else f"SELECT {step.select}"
        parts.append((step.name, "\n".join(filter(None, [select, f"FROM {relation}", step.clauses]))))
        relation = f"_{step.name}"
    earlier = ",\n".join(enclosed(f"_{name} AS (", sql, ")") for name, sql in parts[:-1])
    return (f"WITH {earlier}\n" if earlier else "") + parts[-1][1]


def typing_step(draft: Draft, columns: dict[str, Column], *, parsed: bool = False, guarded: bool = False) -> Step:
    """`parsed`: the source has converted the plain columns. `guarded`: fail at a cell that the inference doesn't fit."""
    changed = [
        f"{column.sql} AS {identifier(name)}"
        for name, column in columns.items()
        if column.sql != identifier(name) and not (parsed and column.plain)
    ]
    select = "*"
    if draft.hidden:
        select += f" EXCLUDE ({packed(map(identifier, draft.hidden))})"
    if changed:
        select = enclosed(f"{select} REPLACE (", ",\n".join(changed), ")")
    if date := date_of_parts(draft, columns):
        select += f',\n{date[1]} AS "Date"'
    conditions = []
    if guarded and (tests := [f"({column.fits})" for column in columns.values() if column.fits]):
        conditions.append(f"CASE WHEN {' AND '.join(tests)} THEN true ELSE error({literal(MISFIT)}) END")
    if draft.required:
        values = (columns[name].sql if name in columns else identifier(name) for name in draft.required)
        conditions.append(
            enclosed(
                "coalesce(",
                ",\n".join(f"CAST({v} AS VARCHAR)" if len(draft.required) > 1 else v for v in values),
                ") IS NOT NULL",
            )
        )
    return Step("typed", select, f"WHERE {' AND '.join(conditions)}" if conditions else "")


def date_of_parts(draft: Draft, columns: dict[str, Column]) -> tuple[list[str], str] | None:
    """Where a table has a year and a month or quarter, but no date: those columns, and the SQL for a date."""
    if any(column.type in ("DATE", "TIMESTAMP") for column in columns.values()) or "date" in map(
        str.lower, draft.cells
    ):
        return None
    cells = {name: draft.cells[name] or Counter() for name in columns}
    years = [
        name
        for name in columns
        if columns[name].type == "BIGINT" and words(name) & _YEAR and all(map(is_year, cells[name]))
    ]
    for year in years:
        subject = words(year) - _YEAR  # "Sale year" goes with "Sale month"
        for name in columns:
            month = _month(name, cells[name], columns[name], subject, draft.sampled_rows is None)
            if month is None:
                continue
            days = [
                n for n in columns if words(n) - _DAY == subject != words(n) and _counts_to(31, cells[n], columns[n])
            ]
            day = columns[days[0]].sql if days else "1"
            return [year, name, *days[:1]], f"try(make_date({columns[year].sql}, {month}, {day}))"
    return None


def _month(name: str, cells: Counter[str], column: Column, subject: set[str], whole: bool) -> str | None:
    named = words(name)
    if named - _MONTH == subject != named and _counts_to(12, cells, column):
        return column.sql
    numbers = {cell: month_number(cell) for cell in cells} if len(cells) <= 24 else {}
    if (
        numbers
        and named - _MONTH - {"name", "period"} == subject
        and all(numbers.values())
        and (whole or len(cells) == 12)
    ):
        ordered = sorted(numbers, key=lambda cell: numbers[cell] or 0)
        if [numbers[cell] for cell in ordered] == list(range(1, len(ordered) + 1)):
            return enclosed("list_position([", packed(map(literal, ordered)), f"], {identifier(name)})")
        return (
            f"CASE {identifier(name)} {' '.join(f'WHEN {literal(cell)} THEN {numbers[cell]}' for cell in ordered)} END"
        )
    if cells and named - {"quarter", "qtr"} == subject and cells.keys() <= {"Q1", "Q2", "Q3", "Q4"}:
        return f"CAST(right({identifier(name)}, 1) AS INTEGER) * 3 - 2"
    return None


def _counts_to(most: int, cells: Counter[str], column: Column) -> bool:
    return column.type == "BIGINT" and all(cell.isdecimal() and 1 <= int(cell) <= most for cell in cells)
