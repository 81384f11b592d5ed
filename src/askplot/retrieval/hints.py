"""What a question seems to be about, for a model's first prompt."""

from __future__ import annotations

import re
from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from askplot.catalog import Catalog


@dataclass(frozen=True)
class ValueHint:
    table: str
    column: str
    value: Any
    count: int
    how: str  # "exact", "spelling", "synonym" and so on
    words: str  # as the user typed them


@dataclass(frozen=True)
class Hints:
    tables: tuple[str, ...] = ()  # likeliest first
    columns: tuple[tuple[str, str], ...] = ()  # (table, column), likeliest first
    values: tuple[ValueHint, ...] = ()
    unmatched: tuple[str, ...] = ()  # meaningful words that name nothing in the data
    chart_kinds: tuple[str, ...] = ()  # named, or else likely

    def to_dict(self) -> dict[str, Any]:
        return {
            "tables": list(self.tables),
            "columns": [list(pair) for pair in self.columns],
            "values": [{**asdict(hint), "value": _plain(hint.value)} for hint in self.values],
            "unmatched": list(self.unmatched),
            "chart_kinds": list(self.chart_kinds),
        }


def _plain(value: Any) -> Any:
    return value if isinstance(value, str | int | float) else str(value)


def retrieve(question: str, catalog: Catalog) -> Hints:
    words = set(re.findall(r"[^\W_]+", question.casefold()))
    tables = catalog.names[:8]
    columns = [
        (table, column)
        for table in tables
        for column in catalog.engine.columns(table)
        if words & set(re.findall(r"[^\W_]+", column.casefold()))
    ]
    return Hints(
        tuple(dict.fromkeys([*(table for table, _ in columns), *tables])), tuple(columns), chart_kinds=("bar",)
    )
