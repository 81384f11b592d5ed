"""Members of a column that sum up its other members, such as World or Total."""

from collections import defaultdict
from collections.abc import Sequence
from statistics import median
from typing import Any

from askplot.catalog.geography import CODE_OF, groups_of_places
from askplot.catalog.statistics import LISTED_VALUES, ColumnStatistics, TableStatistics
from askplot.catalog.words import stems
from askplot.core.profile import PlaceKind
from askplot.core.sql import identifier
from askplot.language import totals
from askplot.language.spelling import fold

Sums = dict[Any, float]


def aggregate_members(
    column: ColumnStatistics, place: PlaceKind | None, table: TableStatistics, amounts: Sequence[str]
) -> tuple[str, ...]:
    """`amounts` are the table's additive columns, whose figures confirm or reveal a total."""
    if column.type != "text" or not 3 <= column.distinct <= LISTED_VALUES:
        return ()
    if set(column.values) == {"T", "M", "F"}:  # as statistical offices code the sexes and their total
        return ("T",)
    called = [label for label in filter(_is_called_total, column.values) if "other" not in label.lower()]
    sums = _sums(column.name, table, amounts[:4]) if amounts and (called or table.cells) else []
    found = [label for label in called if _is_total(label, column, sums, table)]
    if place in CODE_OF:
        found += groups_of_places(column.values, place)
    return tuple(sorted({*found, *_equal_to_the_rest(sums)}))


def _is_called_total(label: str) -> bool:
    return totals.may_be_total(label) or totals.is_everywhere(label)


def _is_total(label: str, column: ColumnStatistics, sums: list[Sums], table: TableStatistics) -> bool:
    """A firm may be called Total, and a school All Saints, but then their figures are like the others'."""
    words = stems(label)
    if totals.ends_with_total(label) and _is_subtotal(label, column, table):
        return True
    code = label == "ALL" and all(len(other) == 3 and other.isupper() for other in column.values)
    of_column = len(words) > 1 and words[-1] in stems(column.name) and len(words) <= len(stems(column.name)) + 1
    of_column = of_column and not _is_shared_name(label, column, table)
    plainly = not code and (totals.is_only_total(label) or of_column)  # "All ages" in Age
    if not sums:
        return plainly
    return any(_outweighs(label, each, column.values, 0.3 if plainly else 0.9) for each in sums)


def _is_shared_name(label: str, column: ColumnStatistics, table: TableStatistics) -> bool:
    """In a list of things, a name that several of them have, each under a code of its own."""
    coded = any(each.type == "text" and each.distinct == table.rows for each in table.columns.values())
    return coded and column.values[label] > 1 and column.distinct >= 0.9 * table.rows


def _is_subtotal(label: str, column: ColumnStatistics, table: TableStatistics) -> bool:
    """ "East total" has fellows or names a member, where a brand may merely end with the word."""
    *subject, last = fold(label).split()
    fellows = (other for other in column.values if other != label and fold(other).endswith(last))
    labels = (fold(other) for each in table.columns.values() if each.type == "text" for other in each.values)
    return any(fellows) or " ".join(subject) in labels


def _outweighs(label: str, sums: Sums, rows: dict[str, int], share: float) -> bool:
    own = sums.get(label, 0)
    others = {member: total for member, total in sums.items() if member != label}
    if not (own and others):
        return False
    usual = median(total / rows.get(member, rows[label]) for member, total in others.items())
    larger = own / rows[label] >= 1.2 * usual  # and not only the commonest
    return larger and own >= max(others.values()) and own >= share * sum(others.values())


def _sums(column: str, table: TableStatistics, amounts: Sequence[str]) -> list[Sums]:
    """Each amount's total for each member."""
    if table.cells:
        rows: Any = zip(*(table.cells[name] for name in (column, *amounts)), strict=True)
    else:
        summed = ", ".join(f"SUM({identifier(amount)})" for amount in amounts)
        rows = table.ask(f"SELECT {identifier(column)}, {summed} FROM {identifier(table.name)} GROUP BY 1")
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
    tolerance = 1e-3 if len(usable) > 1 else 2e-5
    balanced = all(abs(2 * each[member] - sum(each.values())) <= tolerance * each[member] for each in usable)
    # Round figures add up by chance, so several different digits are needed.
    telling = sum(len(f"{each[member]:.0f}".rstrip("0")) for each in usable) >= 4
    return [member] if balanced and telling else []
