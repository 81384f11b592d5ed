"""Members of a column that sum up its other members, such as World or Total."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from askplot.catalog.geography import CODE_OF
from askplot.catalog.statistics import ColumnStatistics, TableStatistics
from askplot.catalog.words import fold, vocabulary
from askplot.core.profile import PlaceKind

MAX_MEMBERS = 5_000


def aggregate_members(
    column: ColumnStatistics, place: PlaceKind | None, table: TableStatistics, amounts: Sequence[str]
) -> tuple[str, ...]:
    """`amounts` are the table's additive columns, whose figures confirm or reveal a total."""
    if column.type != "text" or not 3 <= column.distinct <= MAX_MEMBERS:
        return ()
    whole = table.rows == len(table.cells[column.name])
    sums = [_sums(table.cells[column.name], table.cells[amount]) for amount in amounts[:4]] if whole else []
    found = [label for label in column.values if _called_total(label, column, sums)]
    if place in CODE_OF:
        found += [label for label in column.values if _groups_places(label, place)]
    return tuple(sorted({*found, *_equal_to_the_rest(sums)}))


def _called_total(label: str, column: ColumnStatistics, sums: list[dict[Any, float]]) -> bool:
    known = vocabulary("values")
    lower = label.lower()
    if len(label) > 40 or not (fold(label) in known["totals"] or " " in lower):
        return False
    first, last = fold(lower).partition(" ")[0], fold(lower).rpartition(" ")[2]
    exact = fold(label) in known["totals"]
    if not (exact or first in known["total_prefixes"] or last in known["total_suffixes"]) or "other" in lower:
        return False
    if sums:  # a firm may be called Total, but then it is no larger than the others
        return any(_dominates(label, by_member, strictly=not exact and first != "total" != last) for by_member in sums)
    return (exact or last in known["total_suffixes"] or column.distinct <= 25) and column.distinct <= 500


def _dominates(label: str, sums: dict[Any, float], strictly: bool) -> bool:
    own = sums.get(label, 0)
    others = [total for member, total in sums.items() if member != label]
    if not own or not others:
        return False
    return (
        own >= 0.9 * sum(others)
        if strictly
        else own >= max(others) or (own >= 0.3 * sum(others) > 0 and len(others) > 8)
    )


def _groups_places(label: str, place: PlaceKind) -> bool:
    if CODE_OF[place](label):
        return False
    words = f" {fold(label)} "
    groups = vocabulary("values")["country_groups" if place == "country" else "state_groups"]
    return any(f" {group} " in words for group in groups)


def _sums(labels: Sequence[Any], amounts: Sequence[Any]) -> dict[Any, float]:
    sums: dict[Any, float] = defaultdict(float)
    for label, amount in zip(labels, amounts, strict=True):
        if label is not None and amount is not None:
            sums[label] += amount
    return sums


def _equal_to_the_rest(sums: list[dict[Any, float]]) -> list[str]:
    """A member, whatever its name, that equals all the others together in every amount, too closely for chance."""
    usable = [by_member for by_member in sums if len(by_member) >= 4 and min(by_member.values()) >= 0]
    largest = {max(by_member, key=by_member.__getitem__) for by_member in usable}
    if len(largest) != 1:
        return []
    member = largest.pop()
    tolerance = 1e-3 if len(usable) > 1 else 1e-6
    balanced = all(abs(2 * each[member] - sum(each.values())) <= tolerance * each[member] for each in usable)
    # Round figures add up by chance, so several different digits are needed.
    telling = sum(len(f"{each[member]:.0f}".rstrip("0")) for each in usable) >= 4
    return [member] if balanced and telling else []
