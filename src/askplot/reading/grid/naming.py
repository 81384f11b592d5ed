"""Gives each column one name, from however many header rows there are."""

import re
from collections import Counter
from collections.abc import Callable

from askplot.reading.findings import Findings, quoted
from askplot.reading.grid.cells import Row, kind
from askplot.reading.grid.header import Header
from askplot.reading.names import tidy, unique
from askplot.reading.values.calendar import is_year, month_number

ROW = "_row"  # the row's number in the grid, until the table is finished

_ANSWER_CELLS = ("Response", "Open-Ended Response")  # what survey tools put under a question with one answer
_COUNTS = re.compile(r"no\.?|n|number|count|anzahl|units?|pcs", re.IGNORECASE)


def name_columns(
    grid: list[Row], header: Header, body: list[Row], title: str, unmark: Callable[[str], str], findings: Findings
) -> dict[str, int]:
    """Each column's name and position. A column with neither a name nor a value is left out."""
    columns = list(zip(*body, strict=True)) or [()] * len(grid[0])
    levels = _spread([[unmark(tidy(cell)) for cell in grid[number]] for number in header.levels], grid, header)
    names = [_joined(parts) for parts in zip(*levels, strict=True)] or [""] * len(columns)
    units = [_unit(tidy(cell)) for cell in grid[header.units]] if header.units is not None else [""] * len(columns)
    names[0] = names[0].removeprefix("# ") if header.has_corner else ""
    units[0] *= header.has_corner
    if _lacks_row_names(names, columns):
        names = ["", *names[:-1]]
    kept = [position for position, name in enumerate(names) if name or any(columns[position])]
    repeats = Counter(names[position].lower() for position in kept)
    found: dict[str, int] = {}
    taken, made_up = {ROW}, []
    for position in kept:
        name, unit = names[position], units[position]
        if not name and position not in header.measures and header.units is not None:
            name, unit = tidy(grid[header.units][position]), ""
        if name and unit and repeats[name.lower()] > 1:
            name = f"{name} ({unit})"
        given = name
        if (
            not name
            and position - 1 in header.measures
            and names[position - 1]
            and position < kept[-1]
            and position not in header.measures
        ):
            name = f"{names[position - 1]} name"  # a code and its label under one merged cell
        name = unique(
            name or _guess(columns[position], position == kept[0], unmark(title)) or f"Column {position + 1}", taken
        )
        found[name] = position
        made_up += [name] * (not given)
        if given and name != given:
            findings.note(f'Another column is also named "{given}", so this one is "{name}".', column=name)
        if unit and position in header.measures:
            findings.units[name] = unit
    _note_unnamed(made_up, found, names, columns, findings)
    return found


def _spread(levels: list[Row], grid: list[Row], header: Header) -> list[Row]:
    """A merged cell is saved as its text and then blanks, so it covers the columns up to the next text."""
    lowest = [*levels, *([grid[header.units]] if header.units is not None else [])]
    edges: set[int] = set()
    spread = []
    for depth, level in enumerate(levels):
        row, current = [], ""
        for position, cell in enumerate(level):
            has_lower = any(lower[position] for lower in lowest[depth + 1 :])
            if cell or position in edges or not has_lower:
                current = cell
            row.append(current)
            if cell and position not in header.measures and position + 1 in header.measures and not any(row[:-1]):
                current = ""  # the name of the label column covers no numbers
        edges |= {position for position, cell in enumerate(level) if cell}
        spread.append(row)
    return spread


def _joined(parts: tuple[str, ...]) -> str:
    distinct = {re.sub(r"\W", "", part).lower() or part: part for part in parts if part}
    return " - ".join(part for n, part in enumerate(distinct.values()) if n == 0 or part not in _ANSWER_CELLS)


def _unit(cell: str) -> str:
    unit = re.sub(r"^(in|en) ", "", cell).strip("()[] -–—")
    return (
        ""
        if _COUNTS.fullmatch(unit)
        else "%"
        if unit.lower().startswith(("percent", "per cent"))
        else "thousands"
        if re.fullmatch("'?000s?", unit)
        else unit
    )


def _lacks_row_names(names: list[str], columns: list[tuple[str, ...]]) -> bool:
    """R numbers the rows, and writes no header cell for the numbers."""
    short = len(names) > 1 and all(names[:-1]) and not names[-1] and all(columns[-1])
    return short and _is_row_number(columns[0]) and not re.search(r"id|no|num|index|#|rank", names[0], re.IGNORECASE)


def _is_row_number(cells: tuple[str, ...]) -> bool:
    return cells[:3] in (("0", "1", "2"), ("1", "2", "3")) and len(set(cells)) == len(cells)


def _guess(cells: tuple[str, ...], leftmost: bool, title: str) -> str | None:
    present = [cell for cell in cells[:200] if cell]
    tests: dict[str, Callable[[str], object]] = {
        "Year": is_year,
        "Month": month_number,
        "Quarter": lambda cell: re.fullmatch(r"Q[1-4]", cell),
        "Date": lambda cell: kind(cell) == "period",
    }
    for name, test in tests.items():
        if sum(1 for cell in present if test(cell)) > 0.7 * len(present):
            return name
    if not leftmost:
        return None
    if _is_row_number(cells):
        return "Row number"
    subject = re.search(r"\bby ([^\W\d][\w /-]{2,40}?)\s*(?:[,;:(.\d]|\bby\b|$)", title, re.IGNORECASE)
    if kind(present[0]) != "text":
        return None
    return subject[1][0].upper() + subject[1][1:] if subject else "Category"


def _note_unnamed(
    made_up: list[str], found: dict[str, int], names: list[str], columns: list[tuple[str, ...]], findings: Findings
) -> None:
    if not any(names):
        text = "The table seems to have no header. If it has one, set the reading option header_row."
        findings.note(text, "caution")
        return
    last_named = max(position for position, name in enumerate(names) if name)
    for name in made_up:
        findings.note(f'A column with no name is called "{name}".', column=name)
    beyond = [name for name in made_up if found[name] > last_named]
    if not beyond:
        return
    cells = columns[found[beyond[0]]]
    if all(cells):
        text = f"The header names {last_named + 1} columns but the rows have {found[beyond[-1]] + 1}"
        findings.note(f"{text}, so some names may stand over the wrong values.", "caution")
    else:
        text = f"Some rows have cells beyond the header ({quoted(filter(None, cells))})"
        findings.note(
            f"{text}. If a separator slipped into such a row, its values are in the wrong columns.", "caution"
        )
