"""Columns whose cells list several items, as a form's "select all that apply" does: "Printing;Wi-Fi"."""

from collections import defaultdict
from collections.abc import Collection

from askplot.catalog.spellings import spelling
from askplot.core.profile import ColumnProfile
from askplot.language import places

MAX_CELLS = 5_000
MAX_ITEMS = 200
SEPARATORS = ";|,\n"


def cells_by_item(cells: Collection[str]) -> dict[str, list[str]]:
    """Each item's spelling, with the cells that list it. Empty unless the cells are lists."""
    if not 4 <= len(cells) <= MAX_CELLS:
        return {}
    bracketed = all(cell[:1] + cell[-1:] == "[]" for cell in cells)
    for separator in SEPARATORS:
        if sum(separator in cell for cell in cells) >= (1 if bracketed else 3):
            lists = {cell: _items(cell, separator) for cell in cells}
            if _are_combinations([items for items in lists.values() if items], bracketed):
                holders = defaultdict(list)
                for cell, items in lists.items():
                    for item in dict.fromkeys(items):
                        holders[item].append(cell)
                return dict(holders)
    return {}


def _items(cell: str, separator: str) -> list[str]:
    """A program writes a list in brackets: ["a", "b"], or {a,b}."""
    bare = cell[1:-1] if cell[:1] + cell[-1:] in ("[]", "{}") else cell
    return [spelling(item) for item in bare.split(separator) if item.strip()]


def _are_combinations(lists: list[list[str]], bracketed: bool) -> bool:
    """A few items recur, and in any position. In "Austin, TX" each part keeps its place."""
    first = {items[0] for items in lists}
    later = {item for items in lists for item in items[1:]}
    items = first | later
    if bracketed and len({len(each) for each in lists}) > 1:  # a pair of coordinates is always two
        return len(items) <= MAX_ITEMS
    recur = len(items) <= MAX_ITEMS and len(items) * 1.5 <= sum(map(len, lists))
    return recur and len(first & later) >= max(2, len(items) / 3)


def listed_places(column: ColumnProfile) -> str | None:
    """ "country" or "state", where the commonest cells are lists of them."""
    cells = [cell for cell, _ in column.common if isinstance(cell, str) and len(cell) < 200]
    separator = next((mark for mark in SEPARATORS if any(mark in cell for cell in cells)), None)
    items = {item for cell in cells for item in _items(cell, separator) if len(item) > 3} if separator else set()
    for word, code_of in (("country", places.country_code), ("state", places.state_code)) if len(items) > 2 else ():
        if sum(code_of(item) is not None for item in items) >= 0.8 * len(items):
            return word
    return None
