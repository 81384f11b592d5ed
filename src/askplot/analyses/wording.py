"""Numbers and verdicts, as an analysis writes them."""

from __future__ import annotations

import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from askplot.codegen.fields import Field
from askplot.codegen.words import listed, number, say
from askplot.core.chart import Format
from askplot.core.query import Measure
from askplot.query.wording import capital

ALPHA = 0.05


@dataclass(frozen=True)
class Figure:
    words: str  # "total sales"
    format: Format
    unit: str
    measure: Measure  # with its blanks filled

    @property
    def title(self) -> str:
        return capital(self.words)

    @property
    def bare(self) -> str:
        return self.words.removeprefix("total ")

    @property
    def is_share(self) -> bool:
        return self.format in ("fraction", "percent")

    @property
    def adds_up(self) -> bool:
        return self.measure.aggregate in ("sum", "count") or (
            self.measure.aggregate == "distinct" and not self.measure.per
        )

    def __call__(self, value: Any) -> str:
        return say(Field("", "number", "", self.format, "" if self.unit == "%" else self.unit), value)

    def amount(self, change: float) -> str:
        """The size of a change. That of a percentage is in points."""
        if self.is_share:
            return f"{number(abs(change) * (100 if self.format == 'fraction' else 1))} points"
        return self(abs(change))

    def signed(self, change: float) -> str:
        return ("-" if change < 0 else "+") + self.amount(change)

    def styles(self, *columns: str, **formats: str) -> dict[str, Any]:
        """The arguments of a Chart whose `columns` hold this figure."""
        own = dict.fromkeys(columns, self.format) if self.format != "number" else {}
        return {"formats": own | formats, "units": dict.fromkeys(columns, self.unit) if self.unit else {}}


def percent(share: float) -> str:
    return number(float(f"{100 * share:.3g}") if abs(share) < 1 else round(100 * share, 1)) + "%"


def precise(value: float) -> str:
    """A statistic, which needs its third decimal more than an amount does."""
    return f"{value:.3f}" if 0.01 <= abs(value) < 10 else number(value)


def p_value(p: float) -> str:
    return "p is not defined" if math.isnan(p) else "p < 1e-300" if p < 1e-300 else f"p = {p:.3g}"


def verdict(p: float, what: str) -> str:
    if p < ALPHA:
        return f"The {what} is statistically significant at the 5% level, so is unlikely to be chance alone."
    return f"The {what} is not statistically significant at the 5% level, so it could be chance."


def some(items: Iterable[str], most: int) -> str:
    items = list(items)
    return listed(items if len(items) <= most + 1 else [*items[:most], f"{len(items) - most:,} more"])


def apart(name: str, *taken: str) -> str:
    """A column's name that none of the analysis's own columns has."""
    return f"{name} " if name in taken else name
