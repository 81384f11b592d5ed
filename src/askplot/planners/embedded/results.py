"""What a reading's result says of it. Only small local tables are tried, since several readings are run."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import replace
from decimal import Decimal
from typing import Any

from askplot.core.errors import PlanError
from askplot.core.query import Group
from askplot.planners.embedded.said import Clue
from askplot.query import Resolved, scope

_MOST_ROWS_READ, _MOST_ROWS_SEEN = 200_000, 400


def by_query(resolved: Resolved) -> Hashable:
    """The same for two readings that differ only in order or in looks."""
    query = resolved.query
    parts = ([group for group in query.groups if not _labels_points(resolved, group)], query.measures, query.filters)
    return replace(query, order=None, groups=(), measures=(), filters=(), via=()), *map(frozenset, parts)


def tried(resolved: Resolved, sql: str) -> tuple[Hashable, tuple[Clue, ...]]:
    """What is the same for readings with the same result, and the signs that a result can't be meant."""
    query, catalog = resolved.query, resolved.catalog
    tables = scope.tables_of(*query.measures, *query.groups, *query.filters)
    if catalog.engine.remote or sum(catalog.table(table).rows for table in tables) > _MOST_ROWS_READ:
        return by_query(resolved), ()
    try:
        rows = catalog.engine.rows(f"SELECT * FROM ({sql}) AS result LIMIT {_MOST_ROWS_SEEN + 1}")
    except PlanError:
        return by_query(resolved), (Clue("result fails", 4),)
    at = len(query.groups)
    figures = {_plain(row[at]) for row in rows if len(row) > at} - {"None"}
    signs = {
        "no result": (not rows or (bool(query.measures) and not figures), 1.0),
        "result of zero": (figures == {"0"}, 0.8),
        "result of one": (figures == {"1"} and len(rows) == 1, 0.4),
        "result all alike": (len(rows) > 2 and len(figures) == 1, 0.6),
        "result of one group": (len(rows) == 1 and at > 0 and not query.limit, 0.3),
        "result very long": (len(rows) > _MOST_ROWS_SEEN and not query.is_raw, 0.3),
    }
    clues = tuple(Clue(name, cost) for name, (shows, cost) in signs.items() if shows)
    return _by_result(resolved, rows) if figures and len(rows) <= _MOST_ROWS_SEEN else by_query(resolved), clues


def _by_result(resolved: Resolved, rows: list[tuple[Any, ...]]) -> Hashable:
    """Figures that differ tell the rows apart, so it is the same answer whether a name or a code labels them."""
    groups = resolved.query.groups
    if len(rows) > 1 and len({row[len(groups) :] for row in rows}) < 3:
        return tuple(sorted(" ".join(sorted(map(_plain, row))) for row in rows))
    sizes = [
        scope.size(resolved.catalog, group, resolved.query) if resolved.query.limit else len({row[n] for row in rows})
        for n, group in enumerate(groups)
        if not _labels_points(resolved, group)
    ]
    figures = (" ".join(sorted(map(_plain, row[len(groups) :]))) for row in rows)
    return *sorted(size for size in sizes if size > 1), *sorted(figures)


def _labels_points(resolved: Resolved, group: Group) -> bool:
    column = resolved.profile(group) if group.column and resolved.query.is_raw and resolved.query.measures[1:] else None
    return column is not None and column.distinct > column.count / 2 and not column.time


def _plain(cell: Any) -> str:
    return f"{cell:.8g}" if isinstance(cell, int | float | Decimal) else str(cell)
