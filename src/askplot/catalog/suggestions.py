"""Questions worth asking of some tables."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import zip_longest

from askplot.catalog.catalog import Catalog
from askplot.catalog.roles import CURRENCIES
from askplot.catalog.words import mentions, name_words, stems
from askplot.core.profile import ColumnProfile, TableProfile
from askplot.language import plural, singular

_LONGEST_NAME = 40
_FEW_GROUPS = 20


def suggest_questions(catalog: Catalog, limit: int = 5) -> list[str]:
    """The largest tables take turns, each starting at another kind of question. No cell's value is quoted."""
    largest = sorted(catalog.primary_names, key=lambda name: -catalog.engine.tables[name].size_bytes)[:limit]
    each = [questions_for(catalog.table(name), len(catalog.primary_names) > 1) for name in largest]
    turns = zip_longest(*(questions[start:] + questions[:start] for start, questions in enumerate(each)))
    return list(dict.fromkeys(question for turn in turns for question in turn if question))[:limit]


def questions_for(table: TableProfile, among_others: bool) -> list[str]:
    return list(dict.fromkeys(_questions(table, _rows(table, among_others))))


def _questions(table: TableProfile, rows: str) -> Iterator[str]:
    columns = [
        column for column in table.columns.values() if column.distinct > 1 and not (column.derived and column.numeric)
    ]
    columns = [column for column in columns if len(column.name) <= _LONGEST_NAME] or columns
    measures = sorted((column for column in columns if column.role == "measure"), key=lambda c: _as_measure(c, table))
    groups = sorted((column for column in columns if _is_group(column, table)), key=lambda c: _as_group(c, table))
    few = [_spoken(group) for group in groups if group.distinct <= _FEW_GROUPS]
    many = [_spoken(group) for group in groups if group.distinct > _FEW_GROUPS]
    areas = [_spoken(group) for group in groups if group.place]
    times = sorted((column for column in columns if column.time in ("moment", "year")), key=lambda c: not c.dated)
    count = f"number of {rows}"
    main = _amount(measures[0]) if measures else count
    if measures and (indicators := [table.columns[name] for name in measures[0].qualifiers]):
        yield from (
            f"{main} by {_spoken(indicators[0])} and {_spoken(other)}"
            for other in (*times[:1], *groups[:1])
            if other not in indicators
        )
        return  # its values are of different measures, which no other question may mix

    yield from (f"{main} by {group}" for group in few[:1])
    yield from (f"{main} over time" if time.dated else f"{main} by {_spoken(time)}" for time in times[:1])
    yield from (f"top 10 {_plural(group)} by {main}" for group in many[:1])
    yield from (f"{metric.name} by {few[0]}" if few else metric.name for metric in table.metrics[:1])
    yield from (f"map of {main} by {area}" for area in areas[:1])
    if not areas and {"latitude", "longitude"} <= {column.place for column in columns}:
        yield f"map of {rows}"
    yield from (f"distribution of {_spoken(measure)}" for measure in measures[:1])
    if len(measures) > 1:
        yield f"scatter plot of {_spoken(measures[0])} vs {_spoken(measures[1])}"
    if measures and times and any(group.distinct * times[0].distinct == table.rows for group in groups):
        return  # every group has a row for every time
    repeated = [_spoken(group) for group in groups if group.distinct <= min(_FEW_GROUPS, table.rows / 2)]
    yield from (f"{count} by {group}" for group in repeated[:4])
    yield count


def _rows(table: TableProfile, among_others: bool) -> str:
    """What the table's rows are called: by its own name if that is a plural, and isn't a column's too."""
    last = "".join(name_words(table.name)[-1:])
    taken = {word for name, column in table.columns.items() if column.role == "measure" for word in stems(name)}
    if last.isalpha() and singular(last) != last and singular(last) not in taken:
        return last
    return f"rows in {table.name.replace('_', ' ')}" if among_others else "rows"


def _spoken(column: ColumnProfile) -> str:
    """The name as it would be typed. An abbreviation gives way to the dictionary's word for it."""
    if column.label or (column.synonyms and len(column.name) <= 3):
        return column.synonyms[0]
    name = " ".join(column.name.replace("_", " ").split())
    return name.lower() if re.fullmatch(r"[\w /-]+", name) else name


def _plural(name: str) -> str:
    """A code, or a phrase such as "place of birth", stays as it is."""
    return plural(name) if re.search(r"[a-z]{3}$", name) and " of " not in name else name


def _amount(measure: ColumnProfile) -> str:
    name, word = _spoken(measure), "total" if measure.additive else "average"
    return name if word in name_words(name) or measure.stock else f"{word} {name}"


def _is_group(column: ColumnProfile, table: TableProfile) -> bool:
    lopsided = bool(column.common) and column.common[0][1] > 0.6 * table.rows and column.distinct > _FEW_GROUPS
    return (
        column.role in ("category", "place")
        and column.place not in ("latitude", "longitude")
        and not lopsided
        and not column.name.endswith(" of")
    )


def _as_measure(column: ColumnProfile, table: TableProfile) -> tuple[int, ...]:
    """Well-filled columns first, then money and other amounts with a plain name. Sample sizes and dates last."""
    words = stems(column.name)
    money = column.unit in CURRENCIES or (column.additive and mentions(words, "money") and "total" not in words)
    amount = column.additive and mentions(words, "amount")
    described = bool(column.synonyms or column.description)
    return (
        column.count < table.rows / 2,
        words[-1:] in (("n",), ("date",)),
        not described,
        not money,
        not amount,
        len(words),
    )


def _as_group(column: ColumnProfile, table: TableProfile) -> tuple[bool, ...]:
    return column.nulls > 0.2 * table.rows, column.type != "text", column.distinct < 3, column.distinct > 300
