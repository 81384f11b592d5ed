"""Splits a grid that holds several tables, below or beside one another."""

from operator import itemgetter

from askplot.ingest.grid.cells import Row, filled, first, is_blank, kind, size

_KEY_AND_VALUE = 2  # columns of a list of facts about the table that follows


def blocks(grid: list[Row]) -> list[range]:
    """The rows of each table, with its title and footnotes."""
    starts, header, previous = [0], None, 0
    for number, row in enumerate(grid):
        after_gap, previous = previous <= 1, size(row)
        if not (after_gap or header is None) or not _heads_values(grid, number):
            continue
        if header is not None and row != grid[header] and _is_table(grid[header:number]):
            starts.append(_title_start(grid, number))
        header = number
    return [range(start, end) for start, end in zip(starts, [*starts[1:], len(grid)], strict=True)]


def side_by_side(grid: list[Row], whole: bool) -> list[list[Row]]:
    """The grid once for each table, with the others blanked. An empty column alone is only a spacer."""
    used = [any(map(itemgetter(position), grid)) for position in range(len(grid[0]))] if whole and grid else []
    for gap in (position for position in range(2, len(used) - 2) if not used[position] and used[position + 1]):
        left, right = [row[:gap] for row in grid], [row[gap + 1 :] for row in grid]
        spans = [_labelled_rows(side) for side in (left, right)]
        if all(spans) and (
            spans[0][-1] != spans[1][-1] or first(left[spans[0][0] - 1]) == first(right[spans[1][0] - 1])
        ):
            others = [[""] * gap + row[gap:] for row in grid]
            return [[row[:gap] + [""] * (len(row) - gap) for row in grid], *side_by_side(others, whole)]
    return [grid]


def _labelled_rows(side: list[Row]) -> list[int]:
    """The rows that have a label and then a number, if they form an unbroken run below a header."""
    rows = [n for n, row in enumerate(side) if size(row) > 1 and any(kind(cell) == "value" for cell in row[1:8])]
    labelled = all(kind(first(side[number])) in ("text", "period") for number in rows)
    return rows if len(rows) > 1 and labelled and rows[0] > 0 and rows[-1] - rows[0] == len(rows) - 1 else []


def _heads_values(grid: list[Row], number: int) -> bool:
    row = grid[number]
    names = filled(row)
    kinds = [kind(row[position]) for position in names[:20]]
    if len(names) < 2 or "value" in kinds or "mark" in kinds or len({row[p] for p in names}) < 2:
        return False
    below = [lower for lower in grid[number + 1 : number + 5] if size(lower) > 1]
    if "period" in kinds:  # years over amounts, and not the year or date of a record
        named = [position for position in names[:20] if kind(row[position]) == "period"]
        return len(named) > 1 and any(all(kind(lower[p]) == "value" for p in named) for lower in below)
    return any(kind(lower[position]) in ("value", "period") for lower in below for position in names[1:20])


def _is_table(rows: list[Row]) -> bool:
    records = [row for row in rows[1:] if size(row) > 1 and any(kind(cell) in ("value", "period") for cell in row)]
    facts = max(map(size, rows)) <= _KEY_AND_VALUE and any(
        kind(row[filled(row)[-1]]) == "text" for row in rows[1:] if size(row) > 1
    )
    return len(records) >= 2 and not facts


def _title_start(grid: list[Row], header: int) -> int:
    """A title is the nearest paragraph of single cells above the header, unless that hangs from the table before."""
    start = header
    while is_blank(grid[start - 1]):
        start -= 1
    gap = start
    while size(grid[start - 1]) == 1:
        start -= 1
    return start if is_blank(grid[start - 1]) or gap == header else gap
