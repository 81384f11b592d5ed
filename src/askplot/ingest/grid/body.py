"""The records of a table, and the changes that make each of them stand on its own."""

import re
from collections import Counter
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise

from askplot.ingest.findings import Findings, quoted
from askplot.ingest.grid.cells import kind, months_in, without_flag
from askplot.ingest.names import unique


@dataclass
class Body:
    """Holds the cells by column, and remembers each change so that SQL can repeat it."""

    rows: list[int]  # each record's row in the grid
    positions: dict[str, int]  # each column's place in the grid
    columns: dict[str, list[str]]
    measures: list[str]  # columns of numbers or dates
    filled: list[str] = field(default_factory=list)
    relabelled: dict[str, dict[str, str]] = field(default_factory=dict)
    added: list[str] = field(default_factory=list)
    joined: dict[str, list[int]] = field(default_factory=dict)  # the places of the columns that became one
    dropped: list[int] = field(default_factory=list)  # rows that go only after labels have been filled in from them

    @property
    def labels(self) -> list[str]:
        measures = set(self.measures)
        return [name for name in self.columns if name not in measures]

    @cached_property
    def periods(self) -> list[str]:
        """Columns of years or dates, which name a row as its labels do."""
        probes = {
            name: [cell for cell in self.columns[name][:40] if cell] for name in self.measures if name in self.columns
        }
        return [
            name for name, cells in probes.items() if sum(kind(cell) == "period" for cell in cells) * 2 > len(cells)
        ]

    @cached_property
    def amounts(self) -> list[str]:
        return [name for name in self.measures if name in self.columns and name not in self.periods]

    def drop(self, indexes: Collection[int]) -> None:
        if not indexes:
            return
        kept = [index for index in range(len(self.rows)) if index not in indexes]
        self.dropped += [self.rows[index] for index in indexes]
        self.rows = [self.rows[index] for index in kept]
        self.columns = {name: [cells[index] for index in kept] for name, cells in self.columns.items()}

    def add(self, name: str, cells: list[str]) -> str:
        name = unique(name, {column.lower() for column in self.columns})
        self.columns[name] = cells
        self.added.append(name)
        return name


def join_outline(body: Body, findings: Findings) -> None:
    """Labels in steps, a column for each level, become one column. A row above deeper rows is their sum."""
    names = list(body.positions)
    runs = (names[start:end] for start in range(3) for end in range(min(start + 4, len(names)), start + 1, -1))
    levels = next((run for run in runs if _is_outline(body, run)), None)
    if levels is None:
        return
    rows = [
        next((n, cell) for n, cell in enumerate(row) if cell)
        for row in zip(*(body.columns[n] for n in levels), strict=True)
    ]
    named = [name for name in levels if not re.fullmatch(r"Column \d+|Category", name)] or levels[:1]
    name, parents = named[-1], []
    above: dict[int, str] = {}  # the open label at each depth
    for depth, label in rows:
        above = {outer: parent for outer, parent in above.items() if outer < depth}
        parents.append(above[max(above)] if above else "")
        above[depth] = label
    body.joined[name] = [body.positions[level] for level in levels]
    for level in set(levels) - {name}:
        del body.columns[level], body.positions[level]
        findings.column_notes.pop(level, None)
    body.columns[name] = [label for _, label in rows]
    members = {label for (depth, label), (following, _) in pairwise([*rows, (0, "")]) if following <= depth}
    findings.add_aggregates(name, (parent for parent in parents if parent and parent not in members))
    added = body.add(named[0] if len(named) == len(levels) == 2 else "Part of", parents)
    findings.note(f"The labels set out in steps became {name}, and {added} names the row above each.")


def _is_outline(body: Body, names: list[str]) -> bool:
    if not set(names) <= set(body.labels) or not body.amounts or not body.rows or not body.columns[names[0]][0]:
        return False
    counts = [len(body.rows) - body.columns[name].count("") for name in names]
    if sum(counts) != len(body.rows) or not 0 < counts[0] < counts[-1] or not all(counts):
        return False
    outer = body.columns[names[0]]
    childless = sum(1 for cell, following in pairwise(outer) if cell and following)
    if len(set(outer)) <= counts[0] or childless * 3 > counts[0]:  # two kinds of record, such as From and To
        return False
    return all(map(any, zip(*(body.columns[name] for name in names), strict=True)))


def fill_labels(body: Body, merged: Collection[int], findings: Findings) -> None:
    """Repeats a label that is written once for several rows, as merged cells and pivot tables have it."""
    names = [name for name in body.columns if name not in body.added]
    for name, following in pairwise(names):
        cells = body.columns[name]
        if name in body.amounts:
            break
        if all(cells):
            if len(set(cells)) * 2 > len(cells):  # it names each row, so what follows is no group
                break
            continue
        is_key = following not in body.amounts
        if body.positions[name] not in merged and not (is_key and _heads_groups(cells, body.columns[following])):
            break
        for index in range(1, len(cells)):
            cells[index] = cells[index] or cells[index - 1]
        body.filled.append(name)
        findings.note(f"A blank in {name} was read as a repeat of the label above it.", column=name)


def _heads_groups(cells: list[str], members: list[str]) -> bool:
    if (
        any(not cell and not member for cell, member in zip(cells, members, strict=True))
        and members.count("") > len(members) / 3
    ):
        return False
    ordinary = [
        (cell, member) for cell, member in zip(cells, members, strict=True) if member or not cell
    ]  # not subtotals
    cells, members = [cell for cell, _ in ordinary], [member for _, member in ordinary]
    starts = [index for index, cell in enumerate(cells) if cell]
    if len(starts) < 2 or starts[0] != 0 or len(starts) > 0.7 * len(cells):
        return False
    groups = [[member for member in members[start:end] if member] for start, end in pairwise([*starts, len(cells)])]
    repeated = any(cells[earlier] == cells[later] for earlier, later in pairwise(starts))
    several = sum(len(group) > 1 for group in groups)
    distinct = sum(len(set(group)) == len(group) for group in groups)
    once = len({cells[start] for start in starts}) == len(starts)
    return not repeated and several * 2 >= len(groups) and (distinct == len(groups) or (once and len(starts) > 2))


def clean_labels(body: Body, unmark: Callable[[str], str], findings: Findings) -> None:
    """Takes footnote marks off labels, and the dots that indent them."""
    for name in list(body.columns)[:4]:
        if name in body.amounts:
            continue
        distinct = Counter(body.columns[name])
        dotted = sum(cell[:1] == "." and cell[1:2].isalpha() for cell in distinct) * 2 > len(distinct)
        cleaned = {cell: unmark(cell).lstrip(". " if dotted else "") for cell in distinct}
        cleaned |= _spaced_marks(distinct, unmark)
        if sum(1 for cell in distinct if months_in(cell)) * 2 > len(distinct):
            cleaned = {cell: without_flag(clean) for cell, clean in cleaned.items()}
        changed = {cell: clean for cell, clean in cleaned.items() if clean and clean != cell}
        if name in body.measures:
            changed = {cell: clean for cell, clean in changed.items() if kind(clean) == "period"}
        if changed:
            body.columns[name] = [changed.get(cell, cell) for cell in body.columns[name]]
            if name not in body.added:
                body.relabelled[name] = changed
            if dotted:  # the rows that aren't indented hold the others
                findings.add_aggregates(name, (cleaned[cell] for cell in distinct if cell and cell[0] != "."))
            findings.note(f"Marks were taken off labels in {name}: {quoted(changed)}.", column=name)


def _spaced_marks(labels: Collection[str], unmark: Callable[[str], str]) -> dict[str, str]:
    """`Quebec 3` loses a number that a footnote explains. `Zone 3` has fellows, which the number tells apart."""
    stems = {label: label.rstrip("0123456789 ") for label in labels}
    fellows = Counter(stems.values())
    marks = {label: label[len(stem) :].split() for label, stem in stems.items() if stem and fellows[stem] == 1}
    return {
        label: stems[label]
        for label, numbers in marks.items()
        if numbers and unmark(stems[label] + ",".join(numbers)) == stems[label]
    }
