"""A saved script picks a grid's rows and columns by number, so it stops if the file is no longer laid out as it was."""

import inspect
import zlib
from dataclasses import dataclass
from typing import Any

from askplot.ingest.grid.cells import Row
from askplot.ingest.grid.layout import Layout
from askplot.ingest.quoting import enclosed, packed, python

IMPORTS = ("import zlib", "from typing import Any")


@dataclass(frozen=True)
class Landmarks:
    """Places in a grid, counted from 0."""

    columns: slice
    header: list[int]
    others: list[int]  # from the header to just below the last record, the rows that are no records

    @staticmethod
    def of(layout: Layout) -> "Landmarks":
        body = layout.body
        places = [*body.positions.values(), *(place for places in body.joined.values() for place in places)]
        below = range(layout.start, max([layout.start - 1, *body.rows, *body.dropped]) + 2)
        columns = slice(min(places, default=0), max(places, default=0) + 1)
        return Landmarks(columns, layout.header, sorted(set(below) - set(body.rows)))

    def check(self, grid: list[Row], name: str) -> str:
        """Python that fails unless `rows` is laid out as the grid is."""
        places = [f"slice({self.columns.start}, {self.columns.stop})", str(self.header)]
        places.append(enclosed("[", packed(map(str, self.others)), "]"))
        call = enclosed("layout_of(", packed(["rows", *places]), ")")
        message = f"Rows or columns of {name} were added, removed or moved. Ask askplot again, for a new script."
        return (
            f"\n{inspect.getsource(layout_of)}\n"
            f"if {call} != {layout_of(grid, self.columns, self.header, self.others)}:\n"
            f"    raise ValueError({python(message)})"
        )


def layout_of(rows: list[list[Any]], columns: slice, header: list[int], others: list[int]) -> int:
    """A checksum of the last row's number, the header and the labels of totals and remarks. Records may change."""
    last = next((n for n in reversed(range(len(rows))) if any(str(cell).strip() for cell in rows[n])), 0)
    texts = {n: [str(cell).strip() for cell in rows[n][columns]] for n in header + others if n <= last}
    marks = [cells if n in header else next(filter(None, cells), "") for n, cells in texts.items()]
    return zlib.crc32(ascii([last, marks]).encode())
