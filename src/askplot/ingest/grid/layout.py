"""The one step that finds the tables in a grid, and records each decision as a note."""

import re
from collections.abc import Collection
from dataclasses import dataclass

from askplot.core.errors import DataError
from askplot.ingest import limits
from askplot.ingest.findings import Findings, counted, quoted
from askplot.ingest.grid.blocks import blocks, side_by_side
from askplot.ingest.grid.body import Body, clean_labels, fill_labels, join_outline
from askplot.ingest.grid.cells import Row, first, is_blank, is_remark, kind, size
from askplot.ingest.grid.header import Header, find_header
from askplot.ingest.grid.margins import footer_start, title_of, unmarker
from askplot.ingest.grid.naming import name_columns
from askplot.ingest.grid.pivots import unfold_groups
from askplot.ingest.grid.sections import find_headings, sections_of
from askplot.ingest.grid.sums import find_named_sums
from askplot.ingest.grid.totals import set_parts_aside, settle_totals
from askplot.ingest.options import ReadOptions

_PAGE = re.compile(r"page:? \d+ ?(?:of|/) ?\d+|page: \d+", re.IGNORECASE)


@dataclass
class Layout:
    title: str
    header: list[int]  # its rows
    start: int  # the row after the header
    body: Body
    findings: Findings
    skipped: list[int]  # rows below the header that hold something, but no record

    @property
    def is_plain(self) -> bool:
        """Each row below the header is a record as it stands, or empty."""
        body = self.body
        return not (self.skipped or body.dropped or body.filled or body.relabelled or body.added)


def find_tables(
    grid: list[Row], options: ReadOptions, *, whole: bool = True, merged: Collection[int] = ()
) -> list[Layout]:
    """`whole` is false for a sample of a file's rows. `merged` lists the columns in which cells span rows."""
    width = max(map(len, grid), default=0)
    if width > limits.MAX_COLUMNS:
        raise DataError(f"it has {width:,} columns, and the limit is {limits.MAX_COLUMNS:,}")
    if width * len(grid) > limits.MAX_CELLS:
        raise DataError(f"it has {width * len(grid):,} cells, and the limit is {limits.MAX_CELLS:,}")
    if (options.header_row or 0) > len(grid):
        raise DataError(f"it has only {counted(len(grid), 'row')}, so row {options.header_row} can't be its header")
    grid = [row if len(row) == width else row + [""] * (width - len(row)) for row in grid]
    spans = blocks(grid) if options.header_row is None else [range(len(grid))]
    parts = [(part, span.start) for span in spans for part in side_by_side(grid[span.start : span.stop], whole)]
    found = (_layout(part, offset, options, whole, merged) for part, offset in parts)
    return [layout for layout in found if layout]


def _layout(grid: list[Row], offset: int, options: ReadOptions, whole: bool, merged: Collection[int]) -> Layout | None:
    if all(map(is_blank, grid)):
        return None
    findings = Findings()
    header = find_header(grid, options)
    top = header.levels[0] if header.levels else header.start
    end = header.start + footer_start(grid[header.start :], header.measures)
    title, unmark = title_of(grid[:top]), unmarker(grid[end:])
    _note_margins(grid, header, top, end, offset, findings)

    present = [number for number in range(header.start, end) if any(grid[number])]
    rows = _without_asides(grid, present, header, findings)
    headings = find_headings(grid, rows, header.measures)
    rows = sorted(set(rows) - set(headings))
    caption = _caption(grid, rows, header)
    rows = rows[bool(caption) :]
    columns = list(zip(*(grid[number] for number in rows), strict=True)) or [()] * len(grid[0])
    positions = name_columns(grid, header, columns, title, unmark, findings, whole)
    body = Body(
        rows=[offset + number for number in rows],
        positions=positions,
        columns={name: list(columns[position]) for name, position in positions.items()},
        measures=[name for name, position in positions.items() if position in header.measures],
    )
    if caption:
        findings.units |= dict.fromkeys(body.amounts, caption)
    if headings:
        _add_sections(body, sections_of(grid, rows, headings), findings)
    join_outline(body, findings)
    fill_labels(body, merged, findings)
    clean_labels(body, unmark, findings)
    if not options.keep_totals:
        if whole:
            unfold_groups(body, findings)
        settle_totals(body, findings)
        find_named_sums(body, findings, whole)
        set_parts_aside(body, findings)
        if whole and body.dropped:
            _drop_emptied(body, [grid[number] for number in header.levels], findings)
    skipped = sorted(set(present) - set(rows)) + [number for number in range(end, len(grid)) if any(grid[number])]
    levels = [offset + number for number in header.levels]
    return Layout(title, levels, offset + header.start, body, findings, [offset + number for number in skipped])


def _note_margins(grid: list[Row], header: Header, top: int, end: int, offset: int, findings: Findings) -> None:
    if header.levels and any(map(any, grid[:top])):
        findings.note(f"The header is in row {offset + top + 1}; the rows above it were read as a title.")
    if len(header.levels) > 1:
        findings.note(f"The header has {len(header.levels)} rows, which were joined into one name for each column.")
    if header.units is not None:
        findings.note(f"Row {offset + header.units + 1} was read as the columns' units.")
    if remarks := [first(row) for row in grid[end:] if not is_blank(row)]:
        findings.note(f"Left out {counted(len(remarks), 'row')} of remarks below the table: {quoted(remarks, 1)}.")


def _without_asides(grid: list[Row], rows: list[int], header: Header, findings: Findings) -> list[int]:
    """Leaves out ruled lines, comments, and the title and header where a new page repeats them."""
    repeats = [
        grid[number] for number in [*header.levels, header.units] if number is not None and size(grid[number]) > 1
    ]
    titles = [row for row in grid[: min(header.levels, default=0)] if any(row)]
    wide = max((size(grid[number]) for number in rows[:50]), default=0) > 1

    def is_aside(row: Row) -> bool:
        if row in repeats or (wide and row in titles) or (size(row) < 4 and _numbers_a_page(row, header)):
            return True
        if size(row) > 1 or not wide:
            return wide and is_blank(row)
        text = first(row)
        misplaced = row.index(text) in header.measures and kind(text) == "text" and len(text.split()) > 5
        return is_blank(row) or is_remark(text) or misplaced

    asides = {number for number in rows if is_aside(grid[number])}
    if texts := [first(grid[number]) for number in sorted(asides) if not is_blank(grid[number])]:
        findings.note(f"Left out {counted(len(texts), 'row')} of comments or repeated headers: {quoted(texts)}.")
    return [number for number in rows if number not in asides]


def _numbers_a_page(row: Row, header: Header) -> bool:
    has_value = any(kind(row[position]) == "value" for position in header.measures)
    return size(row) < len(row) and any(map(_PAGE.fullmatch, row)) and not has_value


def _drop_emptied(body: Body, names: list[Row], findings: Findings) -> None:
    """A column with no name that held only the labels of totals. Where it held the headings too, it is theirs."""
    for name, position in list(body.positions.items()):
        if names and not any(row[position] for row in names) and not any(body.columns[name]):
            del body.columns[name], body.positions[name]
            findings.column_notes.pop(name, None)
            if position == 0 and "Section" in body.added:
                findings.synonyms["Section"] = [name]


def _caption(grid: list[Row], rows: list[int], header: Header) -> str:
    """One unit for all the numbers, alone in the row above them."""
    row = grid[rows[0]] if len(rows) > 1 else []
    is_alone = size(row) == 1 and len(header.measures) > 1 and not row[0] and row.index(first(row)) in header.measures
    return first(row).strip("()[]") if is_alone and kind(first(row)) == "text" else ""


def _add_sections(body: Body, sections: list[str], findings: Findings) -> None:
    name = next(iter(body.columns))
    if any(body.columns[name]):
        name = "Year" if all(kind(section) == "period" and len(section) == 4 for section in sections) else "Section"
    else:  # the headings have a column to themselves
        del body.columns[name], body.positions[name]
    name = body.add(name, sections)
    findings.note(
        f"The headings between the rows, such as {quoted(filter(None, sections), 1)}, became the column {name}."
    )
