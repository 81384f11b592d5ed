"""Questions worth asking of some tables."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import zip_longest
from typing import TYPE_CHECKING

from askplot.catalog.roles import CURRENCIES
from askplot.catalog.words import mentions, spoken, stems
from askplot.core.profile import ColumnProfile, TableProfile

if TYPE_CHECKING:
    from askplot.catalog.catalog import Catalog

_LONGEST_NAME = 40


def suggest_questions(catalog: Catalog, limit: int = 5) -> list[str]:
    """The largest tables take turns. The questions quote names, and never a cell's value."""
    largest = sorted(catalog.names, key=lambda name: -catalog.engine.tables[name].size_bytes)[:limit]
    turns = zip_longest(*(questions_for(catalog.table(name), len(catalog.names) > 1) for name in largest))
    return list(dict.fromkeys(question for turn in turns for question in turn if question))[:limit]


def questions_for(table: TableProfile, among_others: bool = False) -> Iterator[str]:
    columns = [column for column in table.columns.values() if column.distinct > 1]
    columns = [column for column in columns if len(column.name) <= _LONGEST_NAME] or columns
    measures = sorted((column for column in columns if column.role == "measure"), key=lambda c: _as_measure(c, table))
    groups = [column for column in columns if column.role in ("category", "place") and not _is_coordinate(column)]
    groups.sort(key=lambda column: _as_group(column, table))
    few = [group for group in groups if group.distinct <= 20]
    many = [group for group in groups if group.distinct > 20]
    times = sorted((column for column in columns if column.time in ("moment", "year")), key=lambda c: not c.dated)
    count = f"number of rows in {spoken(table.name)}" if among_others else "number of rows"
    main = _amount(measures[0]) if measures else count

    if few:
        yield f"{main} by {spoken(few[0].name)}"
    if times:
        yield f"{main} over time" if len(times) == 1 or times[0].dated else f"{main} by {spoken(times[0].name)}"
    if many:
        yield f"top 10 {spoken(many[0].name)} by {main}"
    if table.metrics:
        yield f"{table.metrics[0].name} by {spoken(few[0].name)}" if few else table.metrics[0].name
    if place := next((group for group in groups if group.place), None):
        yield f"map of {main} by {spoken(place.name)}"
    if measures:
        yield f"distribution of {spoken(measures[0].name)}"
    if len(measures) > 1:
        yield f"{spoken(measures[0].name)} vs {spoken(measures[1].name)}"
    for group in [group for group in few if group.distinct < table.rows][: 2 if measures else 4]:
        yield f"{count} by {spoken(group.name)}"
    yield count


def _amount(measure: ColumnProfile) -> str:
    name = spoken(measure.name)
    word = "total" if measure.additive else "average"
    return name if name.startswith(word) or measure.stock else f"{word} {name}"


def _is_coordinate(column: ColumnProfile) -> bool:
    return column.place in ("latitude", "longitude")


def _as_measure(column: ColumnProfile, table: TableProfile) -> tuple[object, ...]:
    """Well-filled amounts with a plain name come first."""
    words = stems(column.name)
    money = column.unit in CURRENCIES or (column.additive and mentions(words, "money"))
    amount = column.additive and (mentions(words, "amount") or mentions(words, "stock")) and words != ("n",)
    return (
        column.count < table.rows / 2,
        not (column.synonyms or column.description),
        not money,
        not amount,
        len(words) > 1,
    )


def _as_group(column: ColumnProfile, table: TableProfile) -> tuple[object, ...]:
    return column.count < 0.8 * table.rows, column.type != "text", column.distinct < 3, column.distinct > 300
