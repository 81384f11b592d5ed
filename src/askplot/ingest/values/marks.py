"""Cells that stand for a missing value."""

import re
from collections import Counter
from collections.abc import Callable, Iterable

from askplot.ingest.names import words

DASHES = frozenset("-–—")

# Among numbers or dates. Among labels, most of these are labels.
_MARK = re.compile(
    r"[-–—.…:?*/_]{1,4}|x|n[./]? ?[adp]\.?|n\.?s\.|k\. ?a\.|nan|nat|null|none|nil|missing|<na>|\\n|[-+]?inf(inity)?"
    r"|not (available|applicable)|no data"
    r"|#(n/a|div/0!|value!|ref!|num!|null!|name\?)|\([a-z]{1,2}\)|\[[a-z]{1,3}\]|: ?[a-z]{1,2}",
    re.IGNORECASE,
)
# What programs write for a missing label.
_NULLS = frozenset({"NULL", "null", "\\N", "#N/A", "NaN", "nan", "<NA>"})
_MAY_HOLD_NA = {"region", "continent", "country", "code", "market", "territory", "iso", "element", "symbol"}


def is_mark(cell: str) -> bool:
    return _MARK.fullmatch(cell) is not None


def among(cells: Iterable[str]) -> list[str]:
    """The marks. None starts with a digit, as most cells of a column of values do."""
    return [cell for cell in cells if not "0" <= cell < ":" and _MARK.fullmatch(cell)]


def missing_labels(name: str, cells: Counter[str], marks_elsewhere: Callable[[], set[str]]) -> list[str]:
    """`NA` is Namibia or North America, unless the file's numbers use it too and the labels aren't codes or places."""
    missing = sorted(_NULLS & cells.keys())
    if "NA" in cells and "NA" in marks_elsewhere() and not words(name) & _MAY_HOLD_NA:
        codes = any(cell != "NA" and cell.isupper() and 2 <= len(cell) <= 3 for cell in cells)
        missing += [] if codes else ["NA"]
    return missing


def sentinels(name: str, numbers: dict[str, float], cells: Counter[str]) -> list[str]:
    """Numbers such as -999 that lie where no value of the column does."""
    ordered = sorted(set(numbers.values()))
    if len(ordered) < 4 or (ordered[0] > 0 and _nines(ordered[-1]) < 3):
        return []
    low, high = ordered[:2], ordered[-2:]
    lowest = [cell for cell, number in numbers.items() if number == low[0]]
    highest = [cell for cell, number in numbers.items() if number == high[1]]
    found = []
    if _is_low_sentinel(name, lowest[0], sum(cells[cell] for cell in lowest), ordered):
        found += lowest
    if _nines(high[1]) >= 3 and high[1] > 8 * high[0] > 0 and sum(cells[cell] for cell in highest) >= 3:
        found += [] if words(name) & {"price", "amount", "cost", "sales", "revenue", "id", "code"} else highest
    return found


def _is_low_sentinel(name: str, cell: str, count: int, ordered: list[float]) -> bool:
    lowest, following, highest = ordered[0], ordered[1], ordered[-1]
    if lowest == 0:
        return bool(words(name) & {"year", "yr"}) and following >= 1000 and highest <= 2100
    if lowest > 0 or -lowest in ordered:  # a refund of a price
        return False
    if cell == "-01":  # padded to the column's width
        return following >= 0
    if _nines(lowest) >= 3 and -lowest > 5 * max(abs(following), abs(highest)):
        return True
    return _nines(lowest) >= 2 and count >= 3 and (following >= 0 or lowest < 2 * following)


def _nines(number: float) -> int:
    """How many digits a number has, if all are nines."""
    digits = f"{abs(number):.10g}".replace(".", "").lstrip("0")
    return len(digits) if set(digits) == {"9"} else 0
