"""Finds a table's header: the rows between its title and its first record."""

from dataclasses import dataclass, replace
from itertools import pairwise, takewhile

from askplot.ingest.grid.cells import Row, filled, is_blank, kind, names_its_row, size
from askplot.ingest.grid.roles import Top
from askplot.ingest.options import ReadOptions
from askplot.ingest.values.marks import DASHES

ANSWER_CELLS = ("Response", "Open-Ended Response")  # what survey tools put under a question with one answer

_MOST_LEVELS = 5
_MOST_FACTS = 40  # rows of facts about the table, above its header


@dataclass(frozen=True)
class Header:
    levels: list[int]  # rows of names, from the top; none where the table has no header
    start: int  # the first row of the body
    measures: list[int]  # columns that hold numbers or dates
    units: int | None = None
    has_corner: bool = True  # the first cell of the header names the first column
    is_tall: bool = False  # each name is wrapped down its own column
    questions: int | None = None  # a row that says what each column's code stands for


def find_header(grid: list[Row], options: ReadOptions) -> Header:
    if options.header_row is None and options.header_rows is None:
        return _found(Top(grid))
    if options.header_row == 0:
        return Header([], 0, Top(grid).measures)
    first = options.header_row - 1 if options.header_row else next(iter(_found(Top(grid)).levels), 0)
    levels = list(range(first, min(first + (options.header_rows or 1), len(grid))))
    below = grid[first:] if not all(map(is_blank, grid[first:])) else grid
    return Header(levels, levels[-1] + 1, Top(below).measures)


def _found(top: Top) -> Header:
    return _past_dashes(top, _of_series(top) or _with_survey_rows(top, _of_any(top)))


def _past_dashes(top: Top, header: Header) -> Header:
    """A row of units where no column has one. With no label either, it can be no record."""
    row = top.rows[header.start] if header.levels and header.start < len(top.rows) and top.widest > 1 else []
    cells = {cell.strip("()[]") for cell in row if cell}
    return replace(header, start=header.start + 1) if cells and cells <= DASHES else header


def _with_survey_rows(top: Top, header: Header) -> Header:
    """Survey tools write more rows under the names. Among answers in words, those look like records."""
    if len(header.levels) != 1 or header.start != header.levels[0] + 1:
        return header
    rows: list[Row] = [*top.rows[header.levels[0] : header.start + 2], [], []]
    names, second, third = rows[:3]
    if third and all(cell.startswith('{"ImportId"') for cell in third if cell) and _is_tags(third):
        return replace(header, start=header.start + 2, questions=header.start)
    choices = [position for position, cell in enumerate(second) if cell and not names[position]]
    if second and not second[0] and (set(second) & set(ANSWER_CELLS) or len(choices) > 1):
        return replace(header, levels=[header.levels[0], header.start], start=header.start + 1)
    return header


def _of_any(top: Top) -> Header:
    record = _first_record(top) if top.measures else None
    if record is None:
        return _of_labels(top)
    stack = _names_above(top, record)
    if not stack:
        return _of_numbers(top, record)
    stack = stack[-1:] if _is_under_prose(top, stack) else stack
    complete = next((number for number in stack if top.is_complete(number)), None)
    if complete is None:
        levels = [number for number in stack if number == stack[-1] or not _is_fact(top, number, stack[-1], 4)]
    else:
        above = [number for number in stack if number < complete and _qualifies(top, number, complete)]
        below = takewhile(lambda number: _continues(top, number, complete), stack[stack.index(complete) + 1 :])
        levels = [*above, complete, *below]
    start = _past_numbering(top, levels[-1] + 1)
    levels = [number for number in levels if number == complete or not _is_tags(top.rows[number])] or levels
    units = levels.pop() if len(levels) > 1 and top.is_units(levels[-1]) else None
    if len(levels) > _MOST_LEVELS and size(top.rows[levels[0]]) < size(top.rows[levels[-1]]):
        return Header(levels, start, top.measures, units, is_tall=True)
    return Header(levels if len(levels) <= _MOST_LEVELS else levels[:1], start, top.measures, units)


def _first_record(top: Top) -> int | None:
    """The first row of values, other than the facts (an account's number, a date) that a wider header follows."""
    widest, record = 0, None
    for number, row in enumerate(top.rows):
        if record is not None and (number > record + _MOST_FACTS or widest == top.widest > 2):
            break
        role = top.role(number)
        if record is not None and role == "names" and number + 1 < len(top.rows) and row not in top.rows[:record]:
            after_gap = size(top.rows[number - 1]) <= 1 and size(row) == widest <= 2
            record = None if min(size(row), top.usual) > widest or after_gap else record
        if record is None and role == "record":
            record = number
        if role not in ("blank", "remark"):
            widest = max(widest, size(row))
    return record


def _names_above(top: Top, record: int) -> list[int]:
    """The unbroken run of rows that could be the header."""
    bottom = next((number for number in reversed(range(record)) if top.role(number) == "names"), None)
    if bottom is None:
        return []
    stack = [bottom]
    for number in reversed(range(bottom)):
        role, row = top.role(number), top.rows[number]
        spans = role == "remark" and size(row) == 1 and not top.corner(number)
        if role in ("names", "labels") or spans or (role == "record" and size(row) * 2 > top.widest > 2):
            stack.insert(0, number)
        elif role != "numbering" and not (role == "blank" and _is_bridged(top, number, stack)):
            break
    return [*stack, bottom + 1] if bottom + 1 < record and _hangs_below(top, bottom + 1, stack) else stack


def _is_under_prose(top: Top, stack: list[int]) -> bool:
    """Notes strewn over the cells run on in lower case, above a row that gives each column a capitalised name."""
    names = [cell for cell in top.rows[stack[-1]] if cell]
    above = [cell for number in stack[:-1] for cell in top.rows[number] if cell]
    named = len(set(names)) == top.widest and all(name[0].isupper() for name in names)
    ragged = len(stack) > 2 and all(size(top.rows[number]) < top.widest for number in stack[:-1])
    return named and ragged and sum(cell[0].islower() for cell in above) > 0.7 * len(above)


def _is_bridged(top: Top, blank: int, stack: list[int]) -> bool:
    """A ruled line is no break in a header, and nor is a gap above rows that can't be all of it."""
    if size(top.rows[blank]):
        return True
    lacking = all(top.is_units(number) or not top.is_complete(number) for number in stack)
    return lacking and blank > 0 and top.role(blank - 1) == "names" and len(top.values(blank - 1)) > 1


def _hangs_below(top: Top, number: int, stack: list[int]) -> bool:
    """A last row with no name over a value: the names of pandas' index, or the choices of a survey's question."""
    if top.role(number) not in ("labels", "remark"):
        return False
    cells = filled(top.rows[number])
    if len(cells) > 1:
        return any(not top.rows[stack[-1]][position] for position in cells[1:])
    if names_its_row(top.rows[stack[-1]]) and cells == [0]:
        block = takewhile(any, top.rows[number + 1 :])
        return all(size(row) > 1 for row in block)  # or it is the first of several headings
    is_only_one = sum(size(row) == 1 for row in top.rows[number:-3]) <= 1  # and so no heading
    return is_only_one and len(stack) > 1 and not any(top.rows[level][cells[0]] for level in stack)


def _is_fact(top: Top, number: int, names: int, least_width: int = 0) -> bool:
    """A key and its value, just above the names."""
    return size(top.rows[number]) == 2 and bool(top.corner(number) and top.corner(names)) and top.widest >= least_width


def _qualifies(top: Top, number: int, complete: int) -> bool:
    """Whether a row above a complete row of names groups those names."""
    return size(top.rows[number]) > 1 and top.role(number) != "record" and not _is_fact(top, number, complete)


def _continues(top: Top, number: int, complete: int) -> bool:
    """Whether a row below a complete row of names is more of the header, and not a record with words for values."""
    if top.is_units(number) or _is_tags(top.rows[number]) or top.role(number) in ("labels", "remark"):
        return True
    cells = top.values(number)
    if not top.corner(number):
        return top.role(number) == "names"
    return len(set(cells)) > 1 and (not top.corner(complete) or all(kind(cell) == "text" for cell in cells))


def _is_tags(row: Row) -> bool:
    """Names for a program, such as #adm1+name or {"ImportId": "QID1"}."""
    return size(row) > 1 and all(cell[0] in "#{" and kind(cell) == "text" for cell in row if cell)


def _past_numbering(top: Top, number: int) -> int:
    numbers = number < len(top.rows) and top.role(number) == "numbering" and len(top.measures) > 3
    return number + 1 if numbers and len(top.rows[number][0].strip("()")) <= 1 else number


def _of_series(top: Top) -> Header | None:
    """Time series as central banks publish them: their names, rows of facts such as the unit, then the periods."""
    keys = [row[0] for row in top.rows[:_MOST_FACTS]]
    units = next((number for number, key in enumerate(keys) if key.lower().rstrip(":") in ("unit", "units")), 0)
    start = next((number for number, key in enumerate(keys) if kind(key) == "period"), 0)
    if not 0 < units < start - 1 or not all(keys[units:start]) or keys[start - 1].lower() in ("date", "year", "time"):
        return None
    names = next(number for number in reversed(range(units + 1)) if number == 0 or not any(top.rows[number - 1]))
    is_titled = keys[names].lower() == "title"  # and then the units may be left blank
    if names == units or min(size(top.rows[n][1:]) for n in (names, names if is_titled else units)) < top.widest - 1:
        return None
    return Header([names], start, sorted({0, *filled(top.rows[names])}), units, has_corner=False)


def _of_labels(top: Top) -> Header:
    """With no numbers to go by, the header is the first row that is about as wide as any."""
    least = min(top.usual, max(2, top.widest - max(1, top.widest // 4)))
    for number, row in enumerate(top.rows):
        is_comment = row[0].startswith(("# ", "sep=")) and size(row) < max(top.widest, 2)
        is_fact = size(row) == 2 < top.usual and row[0]
        if size(row) >= least and not (is_blank(row) or is_comment or is_fact):
            return Header([number], number + 1, top.measures)
    return Header([], 0, top.measures)


def _of_numbers(top: Top, record: int) -> Header:
    """No row has words over the values: either the names are numbers too, or there are none."""
    for number in range(record):
        if top.role(number) in ("numbering", "labels"):
            return Header([number], number + 1, top.measures)
    cells = top.values(record)
    rising = len(cells) > 2 and all(map(str.isdecimal, cells)) and all(int(a) < int(b) for a, b in pairwise(cells))
    if rising or "text" in map(kind, cells):
        return Header([record], record + 1, top.measures)
    return Header([], record, top.measures)
