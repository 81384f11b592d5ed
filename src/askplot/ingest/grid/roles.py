"""What each of a grid's first rows is, judged against the columns below it."""

import re
from collections import Counter
from itertools import islice, pairwise
from statistics import median_high
from typing import Literal

from askplot.ingest.grid.cells import Kind, Row, first, is_blank, is_remark, kind, size
from askplot.ingest.values.marks import DASHES

# "names" has words where the records have values; "labels" has nothing there.
Role = Literal["blank", "remark", "numbering", "names", "labels", "record"]

_SEARCHED = 120  # rows in which the header must lie
_JUDGED = 24  # cells by which a column is judged
_UNIT = re.compile(
    r"[(\[].{1,24}[)\]]|(in |en |per |je ).{1,24}|.{0,12}[%$€£¥°/=].{0,12}|'?000s?|thousands?|[mb]illions?"
    r"|no\.?|n|number|count|anzahl|percent|per cent|units?|pcs|persons|people|usd|eur|gbp|chf"
    r"|[kcm]?m[²³23]?|[km]?g|t|tonnes|tons|ha|m?l|ft|lbs?|mi|mph|[km]?wh?|ppm|[hk]?pa|deg\w*|hz|[cfkva]"
    r"|s|sec|ms|min|h|hours|days|years|utc",
    re.IGNORECASE,
)


class Top:
    """The first rows of a grid."""

    def __init__(self, grid: list[Row]) -> None:
        self.rows = grid[:_SEARCHED]
        present = [row for row in self.rows if not is_blank(row)]
        self.widest = max(map(size, present))
        wide = [row for row in present if size(row) >= min(2, self.widest)]
        self.usual = median_high(map(size, wide))
        wide = [row for row in wide if size(row) > 2 or self.usual <= 3]  # not numbered footnotes
        records = wide[(len(wide) + 2) // 3 :] or wide
        self._columns = [list(islice(filter(None, column), _JUDGED)) for column in zip(*records, strict=True)]
        self._kinds = [Counter(map(kind, column)) for column in self._columns]
        self.used = [position for position, column in enumerate(self._columns) if column]
        self.measures = [position for position in self.used if self._holds_values(position)]

    def _holds_values(self, position: int) -> bool:
        seen = self._kinds[position]
        values = seen["value"] + seen["period"]
        if values > seen["text"] or values < 2:
            return values > seen["text"]
        words = {cell for cell in self._columns[position] if kind(cell) == "text"}
        return len(words) == 1 and values * 2 >= seen["text"]  # one word that recurs, such as "Percent change"

    def corner(self, number: int) -> str:
        """A row's cell in the table's first column."""
        return self.rows[number][self.used[0]]

    def values(self, number: int) -> list[str]:
        """What a row has in the columns of values."""
        return [cell for position in self.measures if (cell := self.rows[number][position])]

    def role(self, number: int) -> Role:
        row = self.rows[number]
        if is_blank(row):
            return "blank"
        if self.widest == 2 and size(row) == 1 and not self.corner(number) and kind(first(row)) == "text":
            return "names"  # of the only column of values
        if self._is_remark(row):
            return "remark"
        if _is_numbering(row):
            return "numbering"
        seen = Counter(self._kind(row, position) for position in self.measures)
        if seen["text"] > seen["value"] or (seen["text"] == seen["value"] > 0 and self._is_unlike_records(row)):
            return "names"
        return "record" if seen["value"] or seen["mark"] else "labels"

    def _is_remark(self, row: Row) -> bool:
        if size(row) > 2:
            return row[0].startswith("#") and size(row) * 2 < self.widest
        is_narrow = size(row) < self.widest
        return (is_narrow and (size(row) == 1 or is_remark(first(row)))) or (size(row) == 2 and first(row)[-1] == ":")

    def _kind(self, row: Row, position: int) -> Kind:
        """A year or a date is a name where it stands over other numbers."""
        found, seen = kind(row[position]), self._kinds[position]
        if found == "period":
            return "value" if seen["period"] >= seen["value"] else "text"
        return found

    def _is_unlike_records(self, row: Row) -> bool:
        return not any(cell and cell in column for cell, column in zip(row, self._columns, strict=True))

    def is_complete(self, number: int) -> bool:
        """Whether a row names each column of values, and no two alike. An outer column may go unnamed."""
        row, names = self.rows[number], self.values(number)
        spared = {self.used[0], self.used[-1]} if len(names) > 1 else {self.used[0]}
        covers = all(row[position] for position in self.measures if position not in spared)
        return covers and len(set(names)) == len(names) > 0 and size(row) * 2 >= len(self.used)

    def is_units(self, number: int) -> bool:
        cells = [cell for cell in self.values(number) if cell not in DASHES]
        units = [cell for cell in cells if _UNIT.fullmatch(cell) and kind(cell) == "text"]
        is_grade = len(cells) == 1 and len(cells[0]) == 1 and cells[0].isalpha()
        share = 0.75 if self.corner(number) else 0.5
        return len(units) >= share * len(cells) > 0 and not is_grade and "value" not in map(kind, cells)


def _is_numbering(row: Row) -> bool:
    """1, 2, 3 over the columns."""
    numbers = [cell.strip("()-[]") for cell in row[1:] if cell]
    if len(numbers) < 3 or not all(number.isdecimal() and len(number) < 4 for number in numbers):
        return False
    return int(numbers[0]) <= 2 and all(int(later) == int(earlier) + 1 for earlier, later in pairwise(numbers))
