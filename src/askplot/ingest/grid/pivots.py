"""Exports of pivot tables, whose labels of several levels share a column, with each group's subtotal above it."""

import re
from collections import Counter

from askplot.ingest.findings import Findings, counted
from askplot.ingest.grid.body import Body
from askplot.ingest.grid.sums import Numbers, numbers_of
from askplot.language.totals import says_total

ROW_LABELS = re.compile(r"row labels|zeilenbeschriftungen|étiquettes de lignes|etiquetas de fila", re.IGNORECASE)
SUMMED = re.compile(r"(?:sum of|count of|summe von|anzahl von|somme de|suma de) (.+)", re.IGNORECASE)

_MOST_LEVELS = 4
_MOST_ROWS = 5_000

Groups = dict[int, tuple[int, ...]]  # for each row that is no subtotal, the subtotals above it from the outermost


def unfold_groups(body: Body, findings: Findings) -> None:
    """Each level of groups becomes a column, and its subtotals go. Only the arithmetic shows the levels."""
    findings.synonyms |= {name: [found[1]] for name in body.amounts if (found := SUMMED.fullmatch(name))}
    if (
        body.labels != list(body.columns)[:1]
        or not body.amounts
        or body.periods
        or not 4 <= len(body.rows) <= _MOST_ROWS
    ):
        return
    name = body.labels[0]
    labels = body.columns[name]
    rows = range(len(labels) - says_total(labels[-1]))
    is_pivot = ROW_LABELS.fullmatch(name) or any(map(SUMMED.fullmatch, body.amounts))
    numbers = numbers_of(body)
    summed = [
        column for column, head in zip(numbers, body.amounts, strict=False) if not re.match(r"(?i)av|m[ai]|%", head)
    ]
    nestings = (_groups(summed, rows, depth) for depth in range(_MOST_LEVELS, 1, -1) if summed)
    groups = next(filter(None, nestings), {})
    outermost = {above[0] for above in groups.values()}
    recurring = sum(count > 1 for count in Counter(labels[row] for row in groups).values())
    if not len(groups) > len(outermost) > 1 or not (is_pivot or recurring > 1):
        return
    added = [
        body.add("Group", [labels[groups[row][level]] if row in groups else "" for row in range(len(labels))])
        for level in range(len(next(iter(groups.values()))))
    ]
    body.drop(subtotals := set(range(len(labels))) - groups.keys())
    findings.added += added
    findings.note(f"{counted(len(subtotals), 'row')} of subtotals in {name} became the column {' and '.join(added)}.")


def _groups(numbers: Numbers, rows: range, depth: int) -> Groups:
    """Empty unless all the rows fall into groups of this depth. Below a subtotal, each level adds up to it once."""
    if depth == 1:
        return dict.fromkeys(rows, ())
    found: Groups = {}
    top, running = rows.start, [0.0] * len(numbers)
    for row in rows[1:]:
        if row == top:
            continue
        running = [total + column[row] for total, column in zip(running, numbers, strict=True)]
        if all(_agree(total, (depth - 1) * column[top]) for total, column in zip(running, numbers, strict=True)):
            if not (inner := _groups(numbers, range(top + 1, row + 1), depth - 1)):
                return {}
            found |= {leaf: (top, *above) for leaf, above in inner.items()}
            top, running = row + 1, [0.0] * len(numbers)
    return found if top == rows.stop else {}


def _agree(summed: float, written: float) -> bool:
    return abs(summed - written) <= 0.021 + 1e-9 * abs(written)
