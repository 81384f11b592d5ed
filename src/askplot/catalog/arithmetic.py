"""Sums and ratios that hold between a table's columns, row by row. The first rows are enough to prove one."""

import math
from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations, permutations
from typing import Any

Cells = Sequence[Any]

_ROWS = 60
_SCALES = (1.0, 100.0, 1e3, 1e4, 1e5, 1e6, 1e9, 1e-3)
_NEARLY_ALL = 0.9  # publishers correct a figure, and leave its rate


def ratio_of(rates: Cells, amounts: Mapping[str, Cells]) -> tuple[str, str, float] | None:
    """The numerator, denominator and scale that give the rates, up to their rounding."""
    rows = [row for row, rate in enumerate(rates) if rate][:_ROWS]
    seen = [rates[row] for row in rows]
    if len(set(seen)) < 2 or len(rows) < 3:
        return None
    rounding = 0.51 * 10 ** -max(map(_decimals, seen))
    rows.sort(key=lambda row: -abs(rates[row]))  # the largest have the most digits
    for above, below in permutations(amounts, 2):
        tops, bottoms = amounts[above], amounts[below]
        scales = (_scale(rates[row], tops[row], bottoms[row], rounding) for row in rows[:2])
        if scale := next(filter(None, scales), None):
            known = [row for row in rows if tops[row] is not None and bottoms[row]]
            fitting = [r for r in known if _is_near(rates[r], scale * tops[r] / bottoms[r], rounding)]
            digits = sum(math.log10(max(abs(rate) / rounding, 1)) for rate in {rates[row] for row in fitting})
            # Where the quantity is 1, a total equals its price, and either would pass for the other's rate.
            telling = {row for row in known if bottoms[row] != 1}
            told = len(telling.intersection(fitting)) > len(telling) / 2
            if len(fitting) >= max(3, _NEARLY_ALL * len(known)) and digits >= 4 and told:
                return above, below, scale
    return None


def accumulates(totals: Cells, steps: Iterable[tuple[int, int]], amounts: Mapping[str, Cells]) -> bool:
    """Whether each total is the one before, and another column's amount or the difference of two.

    `steps` pairs each row with the one that follows it in time.
    """
    pairs = [(a, b) for a, b in steps if totals[a] is not None and totals[b] is not None and totals[a] != totals[b]]
    changes = [(later, abs(totals[later] - totals[earlier])) for earlier, later in pairs[:_ROWS]]
    if len({change for _, change in changes}) < 3:
        return False
    nothing = [0] * len(totals)
    for first, second in combinations([*amounts.values(), nothing], 2):
        fits = (_is_near(change, abs((first[row] or 0) - (second[row] or 0)), 0.005) for row, change in changes)
        if any([next(fits), next(fits)]) and sum(fits) >= _NEARLY_ALL * (len(changes) - 2):
            return True
    return False


def is_sum(totals: Cells, parts: Sequence[Cells]) -> bool:
    rows = [row for row, total in enumerate(totals[:_ROWS]) if total]
    return len(rows) >= 3 and all(_is_near(totals[row], sum(part[row] or 0 for part in parts), 0.005) for row in rows)


def _scale(rate: float, top: float | None, bottom: float | None, rounding: float) -> float | None:
    if not top or not bottom:
        return None
    return next((scale for scale in _SCALES if _is_near(rate, scale * top / bottom, rounding)), None)


def _is_near(written: float, exact: float, rounding: float) -> bool:
    return abs(written - exact) <= rounding + 1e-6 * abs(written)


def _decimals(number: float) -> int:
    return len(f"{number:.8f}".rstrip("0").partition(".")[2])
