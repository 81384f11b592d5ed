"""Members of a column that sum up its other members, such as World or Total."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from typing import Any

from askplot.catalog.geography import CODE_OF, groups_of_places
from askplot.catalog.statistics import LISTED_VALUES, ColumnStatistics, TableStatistics
from askplot.catalog.words import fold, stems, vocabulary
from askplot.core.profile import PlaceKind
from askplot.core.sql import identifier

Sums = dict[Any, float]


def aggregate_members(
    column: ColumnStatistics, place: PlaceKind | None, table: TableStatistics, amounts: Sequence[str]
) -> tuple[str, ...]:
    """`amounts` are the table's additive columns, whose figures confirm or reveal a total."""
    if column.type != "text" or not 3 <= column.distinct <= LISTED_VALUES:
        return ()
    called = [label for label in filter(_total_pattern().search, column.values) if "other" not in label.lower()]
    sums = _sums(column.name, table, amounts[:4]) if amounts and (called or table.cells) else []
    found = [label for label in called if _is_total(label, column.name, sums)]
    if place in CODE_OF:
        found += groups_of_places(column.values, place)
    return tuple(sorted({*found, *_equal_to_the_rest(sums)}))


@cache
def _total_pattern() -> re.Pattern[str]:
    whole, first, last = (
        "|".join(vocabulary("values")[kind]) for kind in ("totals", "total_prefixes", "total_suffixes")
    )
    return re.compile(rf"^\W*(?:(?:{whole})\W*$|(?:{first})[ ,:]|.*\W(?:{last})\W*$)", re.IGNORECASE)


def _is_total(label: str, column: str, sums: list[Sums]) -> bool:
    """A firm may be called Total, and a school All Saints, but then their figures are like the others'."""
    words, known = stems(label), vocabulary("values")
    if len(words) > 1 and words[-1] in known["total_suffixes"]:
        return True
    plainly = fold(label) in known["totals"] or bool(set(words[1:]) & set(stems(column)))  # "All ages" in Age
    if not sums:
        return plainly
    return any(_outweighs(label, each, 0.3 if plainly else 0.9) for each in sums)


def _outweighs(label: str, sums: Sums, share: float) -> bool:
    own = sums.get(label, 0)
    others = [total for member, total in sums.items() if member != label]
    return bool(own and others) and own >= max(others) and own >= share * sum(others)


def _sums(column: str, table: TableStatistics, amounts: Sequence[str]) -> list[Sums]:
    """Each amount's total for each member."""
    if table.cells:
        rows: Any = zip(*(table.cells[name] for name in (column, *amounts)), strict=True)
    else:
        totals = ", ".join(f"SUM({identifier(amount)})" for amount in amounts)
        rows = table.ask(f"SELECT {identifier(column)}, {totals} FROM {identifier(table.name)} GROUP BY 1")
    sums: list[Sums] = [defaultdict(float) for _ in amounts]
    for label, *figures in rows:
        for each, figure in zip(sums, figures, strict=True):
            if label is not None and figure is not None:
                each[label] += float(figure)
    return sums


def _equal_to_the_rest(sums: list[Sums]) -> list[str]:
    """A member, whatever its name, that equals all the others together in every amount, too closely for chance."""
    usable = [each for each in sums if len(each) >= 4 and min(each.values()) >= 0]
    largest = {max(each, key=each.__getitem__) for each in usable}
    if len(largest) != 1:
        return []
    member = largest.pop()
    tolerance = 1e-3 if len(usable) > 1 else 1e-6
    balanced = all(abs(2 * each[member] - sum(each.values())) <= tolerance * each[member] for each in usable)
    # Round figures add up by chance, so several different digits are needed.
    telling = sum(len(f"{each[member]:.0f}".rstrip("0")) for each in usable) >= 4
    return [member] if balanced and telling else []
