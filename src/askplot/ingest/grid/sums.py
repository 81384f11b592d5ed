"""The arithmetic that proves a row to be the sum of others."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from itertools import accumulate

from askplot.ingest.findings import Findings, quoted
from askplot.ingest.grid.body import Body
from askplot.ingest.values.amounts import decimal_votes, value

Numbers = list[list[float]]  # by column; a missing value is 0

_COLUMNS_SUMMED = 12
_ROUNDING = 0.002  # a published total is often rounded apart from its parts
_TELLING = 10_000
_MOST_PARTS = 300
_MOST_WIDER = 2
_MOST_ROWS = 5_000
_ROWS_OF_A_SAMPLE = 120


def numbers_of(body: Body, indexes: Sequence[int] | None = None) -> Numbers:
    columns = []
    for name in body.amounts[:_COLUMNS_SUMMED]:
        cells = body.columns[name] if indexes is None else [body.columns[name][index] for index in indexes]
        votes = decimal_votes(cells[:50])
        mark = "," if votes[","] > votes["."] else "."
        columns.append([value(cell, mark) or 0.0 for cell in cells])
    return columns


def sums_neighbours(numbers: Numbers, totals: Collection[int]) -> set[int]:
    """Which of the rows `totals` equal, in some column, the ordinary rows just above or below, or all of them."""
    marked = set(totals)
    ordered = sorted(marked)
    proven = set()
    for column in numbers:
        running = [0.0, *accumulate(0.0 if index in marked else number for index, number in enumerate(column))]
        edges = [-1, *ordered, len(column)]
        for place, index in enumerate(ordered, 1):
            above = [running[index] - running[edge + 1] for edge in edges[max(0, place - 50) : place]]
            below = [running[edge] - running[index] for edge in edges[place + 1 : place + 50]]
            total = column[index]
            if total and any(abs(part - total) <= _ROUNDING * abs(total) for part in [*above, *below, running[-1]]):
                proven.add(index)
    return proven


def find_named_sums(body: Body, findings: Findings, whole: bool) -> None:
    """Members such as a nation among its states, which only arithmetic gives away."""
    indexes = list(range(len(body.rows)))
    if body.periods and indexes:  # the members of one period stand for those of all
        cells = body.columns[body.periods[0]]
        period, count = Counter(cells).most_common(1)[0]
        indexes = [index for index in indexes if cells[index] == period or count <= 3]
    indexes = indexes if whole else indexes[:_ROWS_OF_A_SAMPLE]
    if not body.labels or not 4 <= len(indexes) <= _MOST_ROWS:
        return
    distinct = {name: len({body.columns[name][index] for index in indexes}) for name in body.labels[:6]}
    name = max(distinct, key=lambda name: distinct[name])
    if distinct[name] * 2 < len(indexes):
        return
    labels = [body.columns[name][index] for index in indexes]
    numbers = numbers_of(body, indexes)
    parents = _without_coincidences(_hierarchy(numbers), labels, numbers)
    rows = sorted({*parents.values(), *_wider(parents, numbers)})
    others = {label for row, label in enumerate(labels) if row not in rows}
    if not (members := [labels[row] for row in rows if labels[row] and labels[row] not in others]):
        return
    findings.add_aggregates(name, members)
    findings.note(f"In {name}, {quoted(members)} {'is the sum' if len(members) == 1 else 'are sums'} of other rows.")
    if len(members) > 1 and not body.joined and distinct[name] == len(labels):
        by_label = {labels[child]: labels[parent] for child, parent in parents.items()}
        added = body.add("Part of", [by_label.get(cell, "") for cell in body.columns[name]])
        findings.note(f"{added} names the row of {name} that each row adds up to.", column=added)


def _without_coincidences(parents: dict[int, int], labels: list[str], numbers: Numbers) -> dict[int, int]:
    """A box of 10 equals the boxes of 4 and 6, and a meal its dishes, but neither counts them a second time."""

    def size(row: int) -> int:
        return int(found[0]) if len(found := re.findall(r"\d{1,6}", labels[row])) == 1 else 0

    sizes: Counter[int] = Counter()
    for part, row in parents.items():
        sizes[row] += size(part)
    is_rare = len(parents) * 4 < len(labels)  # where a table has sums, most of its rows belong to one
    chance = {row for row, summed in sizes.items() if 0 < summed == size(row)}
    chance |= {row for row in sizes if is_rare and max(column[row] for column in numbers) < _TELLING}
    return {part: row for part, row in parents.items() if row not in chance}


def _wider(parents: dict[int, int], numbers: Numbers) -> list[int]:
    """A row or two above the sum of all the rest, and larger still: the nation, in a table of one of its regions."""
    tops = set(parents.values()) - parents.keys()
    if len(tops) != 1 or not 0 < (top := tops.pop()) <= _MOST_WIDER or len(parents) + top + 1 < len(numbers[0]):
        return []
    lead = max(numbers, key=lambda column: column[top])
    return [row for row in range(top) if lead[row] > lead[top]]


def _hierarchy(numbers: Numbers) -> dict[int, int]:
    """For each row that is a part of a sum, the row that holds the sum. Sums may come before or after their parts."""
    columns = [list(column) for column in dict.fromkeys(map(tuple, numbers)) if min(column) >= 0 and max(column) > 1]
    if not columns:
        return {}
    count = len(columns[0])
    best: dict[int, int] = {}
    for lead in sorted(columns, key=sum, reverse=True)[:3]:
        for order in (range(count), range(count - 1, -1, -1)):
            parents = _nest(columns, lead, order)
            best = parents if len(parents) > len(best) else best
    return best


def _nest(columns: Numbers, lead: list[float], order: range) -> dict[int, int]:
    """Keeps a stack of the rows that belong to no sum yet; a row that equals the top few takes their place."""
    parents: dict[int, int] = {}
    stack: list[int] = []
    for row in order:
        running = 0.0
        last = row == order[-1] or (order.step < 0 and row <= _MOST_WIDER and len(stack) >= 8)
        for depth in range(1, len(stack) + 1 if last else min(len(stack), _MOST_PARTS) + 1):
            running += lead[stack[-depth]]
            if running > lead[row] * (1 + _ROUNDING):
                break
            near = depth > 1 and running >= lead[row] * (1 - _ROUNDING)
            if near and _is_proven(columns, row, stack[-depth:], last and depth == len(stack) > 2):
                parents |= dict.fromkeys(stack[-depth:], row)
                del stack[-depth:]
                break
        stack.append(row)
    return parents


def _is_proven(columns: Numbers, row: int, parts: list[int], of_all: bool) -> bool:
    """Round numbers add up by chance, so the digits that agree are counted."""
    digits = 0
    for column in columns:
        total, summed = column[row], sum(column[part] for part in parts)
        exact = abs(total - summed) <= 1e-9 * total
        is_copy = max(column[part] for part in parts) >= total * (1 - _ROUNDING)  # of one row, beside empty ones
        if total and not is_copy and (exact or abs(total - summed) <= total * (_ROUNDING if of_all else 1e-4)):
            digits += min(len(f"{total:.10g}".replace(".", "").strip("0")), 5 if exact else 2 if of_all else 3)
    return digits >= (4 if of_all else 12)
