"""Headings between the records, which become a column."""

from itertools import pairwise

from askplot.ingest.grid.cells import Row, filled, first, is_blank, is_remark, kind, size
from askplot.language.totals import says_total


def find_headings(grid: list[Row], rows: list[int], measures: list[int]) -> list[int]:
    """Those of `rows` that head the rows below them. A record that has lost all its values looks much the same."""
    single = [n for n in rows if size(grid[n]) == 1 and kind(first(grid[n])) in ("text", "period")]
    single = [number for number in single if not is_remark(first(grid[number]))]
    if len(single) < 2 or not measures or len(single) * 2 > len(rows) or single[-1] == rows[-1]:
        return []
    headings = set(single)
    if sum(earlier in headings and later in headings for earlier, later in pairwise(rows)) * 3 >= len(single):
        return []
    records = [grid[number] for number in rows if number not in headings]
    position = filled(grid[single[0]])[0]
    if rows.index(single[0]) > 2 or any(filled(grid[number]) != [position] for number in single):
        return []
    if kind(first(grid[single[0]])) == "period" and any(kind(row[position]) == "period" for row in records):
        return []
    labels = [first(row) for row in records]
    everything = [first(grid[number]) for number in rows]
    dense = sum(all(row[p] for p in measures) for row in records) >= 0.95 * len(records)
    signs = (
        position in measures or not any(row[position] for row in records),
        all(is_blank(grid[number - 1]) for number in single[1:]),
        all(first(grid[number]).endswith(":") for number in single),
        all(first(grid[number]).isupper() for number in single) and sum(map(str.isupper, labels)) * 4 < len(labels),
        sum(map(says_total, labels)) > 1,
        len(set(labels)) * 2 <= len(labels) + 1 and not set(labels) & {first(grid[number]) for number in single},
        dense and len(measures) > 1 and single[0] == rows[0] and not _is_sorted(everything),
    )
    return single if any(signs) else []


def _is_sorted(labels: list[str]) -> bool:
    return sum(earlier <= later for earlier, later in pairwise(labels)) >= 0.9 * (len(labels) - 1)


def sections_of(grid: list[Row], rows: list[int], headings: list[int]) -> list[str]:
    """The heading over each of `rows`."""
    texts = {number: first(grid[number]).rstrip(": ") for number in headings}
    endings = [text.rsplit(" ", 1) for text in texts.values() if " " in text]
    if len(endings) >= max(3, len(texts) - 1) and len({ending for _, ending in endings}) == 1:  # "Victoria Divisions"
        texts = {number: text.rsplit(" ", 1)[0] for number, text in texts.items()}
    current, sections = "", {}
    for number in sorted([*rows, *headings]):
        current = sections[number] = texts.get(number, current)
    return [sections[number] for number in rows]
