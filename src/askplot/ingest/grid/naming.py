"""Gives each column one name, from however many header rows there are."""

import re
from collections import Counter
from collections.abc import Callable
from itertools import dropwhile, takewhile
from operator import not_

from askplot.ingest.findings import Findings, quoted
from askplot.ingest.grid.cells import Row, kind, months_in, names_its_row
from askplot.ingest.grid.header import ANSWER_CELLS, Header
from askplot.ingest.names import tidy, unique
from askplot.language.periods import is_year
from askplot.language.totals import says_total

ROW = "_row"  # the row's number in the grid, until the table is finished

_COUNTS = re.compile(r"no\.?|n|number|count|anzahl|units?|pcs", re.IGNORECASE)


def name_columns(
    grid: list[Row],
    header: Header,
    columns: list[tuple[str, ...]],
    title: str,
    unmark: Callable[[str], str],
    findings: Findings,
    whole: bool,
) -> dict[str, int]:
    """Each column's name and position. A column with neither a name nor a value is left out."""
    names, units = _written(grid, header, unmark)
    if _lacks_row_names(names, columns):
        names = ["", *names[:-1]]
    kept = [position for position, name in enumerate(names) if name or any(columns[position])]
    if flags := [position for position in kept[1:] if whole and _holds_flags(names, columns, position)]:
        kept = sorted({*kept} - {*flags})
        cells = quoted(cell for position in flags for cell in columns[position] if cell)
        findings.note(f"Left out the flags beside the figures: {cells}.")
    found: dict[str, int] = {}
    first_of: dict[str, tuple[str, tuple[str, ...]]] = {}
    taken = {ROW}
    for position in kept:
        wanted = names[position] or _guess(columns[position], position == kept[0], unmark(title))
        if not wanted and position - 1 in header.measures and position not in header.measures and position < kept[-1]:
            wanted = names[position - 1] and f"{names[position - 1]} name"  # a code and its label, under one name
        name = unique(wanted or f"Column {position + 1}", taken)
        found[name] = position
        if not names[position]:
            findings.note(f'A column with no name is called "{name}".', column=name)
        elif wanted and name != wanted:
            _note_twins(wanted, name, first_of.get(wanted.lower()), columns[position], findings)
        first_of.setdefault(name.lower(), (name, columns[position]))
        if header.questions is not None and (question := tidy(grid[header.questions][position])) not in ("", name):
            findings.labels[name] = question
        if units[position]:
            findings.units[name] = units[position]
    _label_wrapped(grid, header, found, findings)
    if caution := _caution(names, [position for position in kept if not any(names[position:])], columns):
        findings.note(caution, "caution")
    return found


def _holds_flags(names: Row, columns: list[tuple[str, ...]], position: int) -> bool:
    """Letters such as p for provisional, in a column with no name after a period's figures."""
    follows_period = not names[position] and kind(names[position - 1]) == "period"
    return follows_period and all(re.fullmatch(r"[a-z]{0,3}|[A-Z]|\*+", cell) for cell in columns[position])


def _note_twins(
    wanted: str, name: str, first: tuple[str, tuple[str, ...]] | None, cells: tuple[str, ...], findings: Findings
) -> None:
    """Where two columns of one name hold different figures, a question that names them could mean either."""
    findings.note(f'Another column is also named "{wanted}", so this one is "{name}".', column=name)
    if first and first[1] != cells and all("value" in map(kind, each[:20]) for each in (first[1], cells)):
        findings.synonyms[name] = [wanted]
        text = f'Two columns are named "{wanted}", and they differ. This is the first; the other is "{name}".'
        findings.note(text, "caution", first[0])


def _written(grid: list[Row], header: Header, unmark: Callable[[str], str]) -> tuple[Row, Row]:
    """The name and the unit that the header gives each column. Twins are told apart by their units."""
    blank = [""] * len(grid[0])
    levels = [[unmark(tidy(cell)) for cell in grid[number]] for number in header.levels]
    if len(levels) > 1 and levels[-1][0] and names_its_row(levels[-2]):
        levels[-2][0] = ""
    if header.is_tall:
        names = list(map(_read_down, zip(*levels, strict=True)))
    else:
        names = [_joined(parts) for parts in zip(*_spread(levels, grid, header), strict=True)] or blank
    lowest = blank if header.units is None else list(map(tidy, grid[header.units]))
    units = [_unit(cell) if position in header.measures else "" for position, cell in enumerate(lowest)]
    names = [name or (lowest[place] if place not in header.measures else "") for place, name in enumerate(names)]
    names[0], units[0] = (names[0].removeprefix("# "), units[0]) if header.has_corner else ("", "")
    twins = {name for name, count in Counter(map(str.lower, names)).items() if name and count > 1}
    pairs = zip(names, units, strict=True)
    return [f"{name} ({unit})" if unit and name.lower() in twins else name for name, unit in pairs], units


def _read_down(parts: tuple[str, ...]) -> str:
    """A name that is wrapped down its column. What stands above a gap is a title."""
    return " ".join([*takewhile(bool, dropwhile(not_, parts[::-1]))][::-1])


def _label_wrapped(grid: list[Row], header: Header, positions: dict[str, int], findings: Findings) -> None:
    """Where a title shares its rows with wrapped names, it was joined to them as a level. Charts do without it."""
    corner = [grid[number][0] for number in header.levels]
    if len(corner) > 2 and corner[0] and corner[-1] and not all(corner) and not header.is_tall:
        labels = {
            name: _read_down(tuple(tidy(grid[n][place]) for n in header.levels)) for name, place in positions.items()
        }
        findings.labels |= {name: label for name, label in labels.items() if label and label != name}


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
    return " - ".join(part for n, part in enumerate(distinct.values()) if n == 0 or part not in ANSWER_CELLS)


def _unit(cell: str) -> str:
    unit = re.sub(r"^(in|en) ", "", cell).strip("()[] -–—")
    if unit.lower().startswith(("percent", "per cent")):
        return "%"
    return "" if _COUNTS.fullmatch(unit) else re.sub("^'?000s?$", "thousands", unit)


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
        "Month": lambda cell: months_in(cell) == 1,
        "Quarter": lambda cell: months_in(cell) == 3,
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


def _caution(names: Row, beyond: list[int], columns: list[tuple[str, ...]]) -> str | None:
    """`beyond` lists the columns that have values, to the right of the last name."""
    if not any(names):
        return "The table seems to have no header. If it has one, set the reading option header_row."
    if all(says_total(cell) for position in beyond for cell in columns[position] if cell):  # a label, written last
        return None
    if all(columns[beyond[0]]):
        counts = f"The header names {beyond[0]} columns but the rows have {beyond[-1] + 1}"
        return f"{counts}, so some names may stand over the wrong values."
    strays = quoted(filter(None, columns[beyond[0]]))
    return f"Some rows have cells beyond the header ({strays}), so their values may be in the wrong columns."
