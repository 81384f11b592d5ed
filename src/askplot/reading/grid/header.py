"""Finds a table's header: the rows between its title and its first record."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from statistics import median_high
from typing import Literal

from askplot.reading.grid.cells import Kind, Row, filled, first, is_blank, is_remark, kind, size
from askplot.reading.options import ReadOptions
from askplot.reading.values.marks import DASHES

Role = Literal["blank", "remark", "numbering", "names", "labels", "record"]

_SEARCHED = 200  # rows in which the header must lie
_MOST_LEVELS = 5
_UNIT = re.compile(
    r"[(\[].{1,24}[)\]]|(in |en |per |je ).{1,24}|.{0,12}[%$€£¥°/=].{0,12}|'?000s?"
    r"|no\.?|n|number|count|anzahl|percent|per cent"
    r"|thousands?|millions?|billions?|units?|pcs|persons|people|usd|eur|gbp|chf|[kcm]?m[²³23]?|[km]?g|t|tonnes|tons|ha|m?l"
    r"|[km]?wh?|s|sec|ms|min|h|hours|days|years|ppm|[hk]?pa|mph|deg\w*|utc|c|f|k|v|a|hz|ft|lbs?|mi",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Header:
    levels: list[int]  # rows of names, from the top; none where the table has no header
    units: int | None
    start: int  # the first row of the body
    measures: list[int]  # columns that hold numbers or dates
    has_corner: bool = True  # the first cell of the header names the first column


def find_header(grid: list[Row], options: ReadOptions) -> Header:
    finder = _Finder(grid)
    if options.header_row == 0:
        return Header([], None, 0, finder.measures)
    if options.header_row is not None or options.header_rows is not None:
        top = options.header_row - 1 if options.header_row else next(iter(finder.find().levels), 0)
        end = min(top + (options.header_rows or 1), len(grid))
        return finder.with_units(list(range(top, end)), end)
    return finder.find()


def _is_tags(row: Row) -> bool:
    """Names for a program, such as #adm1+name or {"ImportId": "QID1"}."""
    return size(row) > 1 and all(cell[0] in "#{" and kind(cell) == "text" for cell in row if cell)


class _Finder:
    def __init__(self, grid: list[Row]) -> None:
        self.grid = grid[:_SEARCHED]
        rows = [row for row in self.grid if not is_blank(row)]
        self.width = max(map(size, rows), default=0)
        wide = [row for row in rows if size(row) >= min(2, self.width)]
        self.usual = median_high(map(size, wide)) if wide else 0
        wide = [row for row in wide if size(row) > 2 or self.usual <= 3]  # not numbered footnotes
        body = wide[(len(wide) + 2) // 3 :] or wide
        self._body = body[:: len(body) // 24 + 1]
        self._kinds = [Counter(map(kind, column)) for column in zip(*self._body, strict=True)]
        self.measures = [position for position, seen in enumerate(self._kinds) if self._holds_values(position, seen)]

    def _holds_values(self, position: int, seen: Counter[Kind]) -> bool:
        """A word that recurs among the values, such as "Percent change", counts once."""
        values = seen["value"] + seen["period"]
        if not values or values > seen["text"]:
            return values > 0
        return (
            values * 2 >= seen["text"]
            and len({row[position] for row in self._body if kind(row[position]) == "text"}) < 2 <= values
        )

    @cached_property
    def _used(self) -> list[int]:
        return [position for position, seen in enumerate(self._kinds) if seen["empty"] < len(self._body)]

    def find(self) -> Header:
        if described := self._of_series():
            return described
        record = self._first_record() if self.measures else None
        if record is None:
            return self._of_labels()
        stack = self._names_above(record)
        if not stack:
            return self._of_numbers(record)
        complete = next((number for number in stack if self._is_complete(number)), None)
        if complete is None:
            levels = [number for number in stack if not self._is_caption(number, stack[-1])]
            return self.with_units(levels, self._body_start(stack[-1]))
        above = [number for number in stack if number < complete and self._is_group(number, complete)]
        below = []
        for number in stack[stack.index(complete) + 1 :]:
            if not self._continues(number, complete):
                break
            below.append(number)
        levels = [*above, complete, *below]
        return self.with_units(
            [n for n in levels if n == complete or not _is_tags(self.grid[n])], self._body_start(levels[-1])
        )

    def _of_series(self) -> Header | None:
        """Time series from a bank or a statistics office: their names, rows of facts such as the unit, then the periods."""
        units = next((n for n, row in enumerate(self.grid[:20]) if re.fullmatch(r"units?:?", row[0], re.IGNORECASE)), 0)
        start = next((n for n, row in enumerate(self.grid[:40]) if kind(row[0]) == "period"), 0)
        if not 0 < units < start - 1 or not all(row[0] for row in self.grid[units:start]):
            return None
        top = units
        while top and any(self.grid[top - 1]) and (top == 1 or self.grid[top - 1][0] or size(self.grid[top - 1]) > 1):
            top -= 1
        named = top < units and size(self.grid[top][1:]) >= self.width - 1 and size(self.grid[units]) == self.width
        if not named or self.grid[start - 1][0].lower() in ("date", "year", "month", "time"):
            return None
        measures = [position for position in range(len(self.grid[top])) if position == 0 or self.grid[top][position]]
        return Header([top], units, start, measures, has_corner=False)

    def with_units(self, levels: list[int], start: int) -> Header:
        units = levels[-1] if len(levels) > 1 and levels[-1] < len(self.grid) and self._is_units(levels[-1]) else None
        names = [number for number in levels if number != units]
        return Header(names if len(names) <= _MOST_LEVELS else names[:1], units, start, self.measures)

    def _role(self, number: int) -> Role:
        row = self.grid[number]
        if is_blank(row):
            return "blank"
        if self.width == 2 and not row[self._used[0]] and size(row) == 1 and kind(first(row)) == "text":
            return "names"  # of the only column of values
        thin = size(row) <= 2 and size(row) < self.width
        if (
            size(row) == 1 < self.width
            or (thin and is_remark(first(row)))
            or (size(row) == 2 and first(row)[-1] == ":")
        ):
            return "remark"
        if row[0].startswith("#") and size(row) * 2 < self.width:
            return "remark"
        if self._is_numbering(row):
            return "numbering"
        seen = Counter(self._kind(row, position) for position in self.measures)
        if seen["text"] > seen["value"] or (
            seen["text"] and seen["text"] == seen["value"] and self._is_unlike_body(row)
        ):
            return "names"
        return "record" if seen["value"] or seen["mark"] else "labels"

    def _kind(self, row: Row, position: int) -> str:
        """A year or date is a name where it stands over other numbers."""
        found = kind(row[position])
        if found == "period":
            seen = self._kinds[position]
            return "value" if seen["period"] >= seen["value"] else "text"
        return found

    def _is_unlike_body(self, row: Row) -> bool:
        return not any(cell and cell == other[position] for other in self._body for position, cell in enumerate(row))

    def _is_numbering(self, row: Row) -> bool:
        numbers = [cell.strip("()-[]") for cell in row[1:] if cell]
        if len(numbers) < 3 or not all(number.isdecimal() and len(number) < 4 for number in numbers):
            return False
        return int(numbers[0]) <= 2 and all(int(b) == int(a) + 1 for a, b in pairwise(numbers))

    def _first_record(self) -> int | None:
        """The first row of values that isn't one of the facts that some files list above the header."""
        widest, record = 0, None
        for number, row in enumerate(self.grid):
            role = self._role(number)
            if record is not None and number > record + 40:
                break
            if record is not None and role == "names":
                after_gap = size(self.grid[number - 1]) <= 1 and size(row) == widest <= 2
                if (
                    (min(size(row), self.usual) > widest or after_gap)
                    and number + 1 < len(self.grid)
                    and row not in self.grid[:record]
                ):
                    record = None
            if record is None and role == "record":
                record = number
            if role not in ("blank", "remark"):
                widest = max(widest, size(row))
            if record is not None and widest == self.width > 2:
                break
        return record

    def _names_above(self, record: int) -> list[int]:
        bottom = next((number for number in reversed(range(record)) if self._role(number) == "names"), None)
        if bottom is None:
            return []
        stack = [bottom]
        for number in reversed(range(bottom)):
            role, row = self._role(number), self.grid[number]
            spans = role == "remark" and size(row) == 1 and filled(row)[0] > self._used[0]
            if role == "names" or role == "labels" or spans or (role == "record" and size(row) * 2 > self.width > 2):
                stack.insert(0, number)
            elif role != "numbering" and (size(row) == 0 or role != "blank"):
                break
        # Names of the label columns may hang below the others, as pandas writes an index.
        lower = bottom + 1
        if lower < record and self._role(lower) in ("labels", "remark") and size(self.grid[lower]):
            hanging = filled(self.grid[lower])
            unnamed = all(not self.grid[number][position] for number in stack for position in hanging)
            # A survey puts the choices of a question under it, and most of them under a blank.
            choices = (
                sum(not self.grid[bottom][position] for position in hanging if position > self._used[0]) > 0
                and len(hanging) > 1
            )
            if choices or (unnamed and (len(hanging) > 1 or sum(size(row) == 1 for row in self.grid[lower:-3]) == 1)):
                stack.append(lower)
        return stack

    def _is_complete(self, number: int) -> bool:
        """Names each column of values, and no two alike."""
        row = self.grid[number]
        named = [position for position in self.measures if row[position]]
        missing = set(self.measures) - set(named) - {self._used[0], self._used[-1]} if len(named) > 1 else set()
        if not named or missing or (len(named) == 1 and len(set(self.measures) - {self._used[0]}) > 1):
            return False
        return len({row[position] for position in named}) == len(named) and size(row) * 2 > len(self._used)

    def _is_caption(self, number: int, bottom: int) -> bool:
        row = self.grid[number]
        fact = size(row) == 2 and bool(row[self._used[0]]) and bool(row[self._used[0] + 1]) and self.width > 3
        return number != bottom and fact and bool(self.grid[bottom][self._used[0]])

    def _is_group(self, number: int, complete: int) -> bool:
        """Whether a row above a complete row of names qualifies those names."""
        row = self.grid[number]
        if size(row) == 1 or self._role(number) == "record":
            return False
        return not (size(row) == 2 and row[self._used[0]] and self.grid[complete][self._used[0]])

    def _continues(self, number: int, complete: int) -> bool:
        """Whether a row below a complete row of names is more of the header, or a record with words for values."""
        row, names = self.grid[number], self.grid[complete]
        if self._is_units(number) or _is_tags(row) or self._role(number) in ("labels", "remark"):
            return True
        cells = [row[position] for position in self.measures if row[position]]
        labelled_here = any(row[p] and not names[p] for p in self._used[:1]) and len(set(cells)) > 1
        words = len(set(cells)) > 1 and all(kind(cell) == "text" for cell in cells)
        return labelled_here or words or (bool(cells) and not row[self._used[0]] and self._role(number) == "names")

    def _is_units(self, number: int) -> bool:
        row = self.grid[number]
        cells = [row[position] for position in self.measures if row[position] and row[position] not in DASHES]
        units = [cell for cell in cells if _UNIT.fullmatch(cell) and kind(cell) == "text"]
        if len(cells) == 1 and len(cells[0]) == 1 and cells[0].isalpha():
            return False
        return len(units) >= (0.75 if row[self._used[0]] else 0.5) * len(cells) > 0 and all(
            kind(cell) != "value" or cell in units or cell == "1000" for cell in cells
        )

    def _body_start(self, bottom: int) -> int:
        """Past a row that only numbers the columns, or holds one unit."""
        following = bottom + 1
        if following < len(self.grid) and self._role(following) == "numbering" and len(self.measures) > 3:
            label = self.grid[following][0]
            return following + (not label or len(label.strip("()")) == 1)
        return following

    def _of_labels(self) -> Header:
        """With no numbers to go by, the header is the first row that is about as wide as any."""
        least = min(self.usual, max(2, self.width - max(1, self.width // 4)))
        for number, row in enumerate(self.grid):
            comment = row[0].startswith(("# ", "sep=")) and size(row) < max(self.width, 2)
            if (
                size(row) >= max(least, 1)
                and not is_blank(row)
                and not comment
                and not (size(row) == 2 < self.usual and row[0])
            ):
                return Header([number], None, number + 1, self.measures)
        return Header([], None, 0, self.measures)

    def _of_numbers(self, record: int) -> Header:
        """No row names the values: either the names are numbers too, or there are none."""
        numbering = next((number for number in range(record) if self._role(number) in ("numbering", "labels")), None)
        if numbering is not None:
            return Header([numbering], None, numbering + 1, self.measures)
        row = self.grid[record]
        cells = [row[position] for position in self.measures if kind(row[position]) != "text"]
        rising = (
            len(cells) > 2
            and all(cell.isdecimal() for cell in cells)
            and all(int(a) < int(b) for a, b in pairwise(cells))
        )
        if rising or len(cells) < len(self.measures):
            return Header([record], None, record + 1, self.measures)
        return Header([], None, record, self.measures)
