"""Finds the cell values that some text stands for, in whole columns."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from askplot.catalog.geography import CODE_OF
from askplot.catalog.spellings import spelling
from askplot.catalog.tables import Tables
from askplot.core.profile import ColumnProfile, ValueMatch
from askplot.core.sql import identifier, string

_SUREST_FIRST = ("exact", "spelling", "code", "place", "near", "part")


def find_values(catalog: Tables, text: str, columns: list[ColumnProfile]) -> list[ValueMatch]:
    """Typing errors and parts of labels are tried only where nothing surer is found."""
    found = [match for column in columns for match in _sure_matches(catalog, text, column)]
    if not found:
        found = [match for column in columns for match in _unsure_matches(catalog, text, column)]
    return sorted(found, key=lambda match: (_SUREST_FIRST.index(match.how), -match.count))


def _sure_matches(catalog: Tables, text: str, column: ColumnProfile) -> list[ValueMatch]:
    counts = catalog.values(column.table, column.name) if column.type == "text" or column.codes else {}
    ways: dict[Any, Any] = {}
    if counts is None:
        counts = _scan(catalog, text, column) if column.type == "text" else {}
        ways = dict.fromkeys(counts, "spelling")
    elif column.type == "text":
        ways = dict.fromkeys(_same_place(catalog, text, column, counts), "place")
        ways |= dict.fromkeys(catalog.spellings(column.table, column.name).same(text), "spelling")
    if text in ways:
        ways[text] = "exact"
    meant: dict[Any, Any] = {
        code: "code" for code, meaning in column.codes.items() if spelling(meaning) == spelling(text)
    }
    return [
        ValueMatch(column.table, column.name, value, counts.get(value, 0), how) for value, how in (meant | ways).items()
    ]


def _unsure_matches(catalog: Tables, text: str, column: ColumnProfile) -> list[ValueMatch]:
    if column.type != "text" or not (counts := catalog.values(column.table, column.name)):
        return []
    spellings = catalog.spellings(column.table, column.name)
    ways: dict[str, Any] = dict.fromkeys(spellings.containing(text), "part") | dict.fromkeys(
        spellings.near(text), "near"
    )
    return [ValueMatch(column.table, column.name, label, counts[label], how) for label, how in ways.items()]


def _same_place(catalog: Tables, text: str, column: ColumnProfile, labels: Iterable[str]) -> list[str]:
    """ "TX" finds Texas, and "USA" finds United States. "in" and "or" find nothing."""
    if column.place not in CODE_OF:
        return []
    code_of = CODE_OF[column.place]
    code = code_of(text, any_case=text.lower() == "usa")
    if code is None:
        return []
    codes = catalog.remember(("places", column.table, column.name), lambda: {label: code_of(label) for label in labels})
    return [label for label in codes if codes[label] == code]


def _scan(catalog: Tables, text: str, column: ColumnProfile) -> dict[Any, int]:
    name = identifier(column.name)
    return dict(
        catalog.rows(
            f"SELECT {name}, COUNT(*) FROM {identifier(column.table)} "
            f"WHERE LOWER(TRIM(CAST({name} AS VARCHAR))) = LOWER({string(text.strip())}) GROUP BY 1"
        )
    )
