"""The planner that needs no language model."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from askplot.core.plan import Chart, Plan, Rejection, Reply, Turn
from askplot.core.sql import identifier
from askplot.retrieval import retrieve

if TYPE_CHECKING:
    from askplot.catalog import Catalog

__all__ = ["plan"]


def plan(
    question: str, catalog: Catalog, history: Sequence[Turn] = (), rejected: Sequence[Rejection] = ()
) -> Plan | Reply:
    """So far: the sum of a named measure, or the number of rows, for each value of a named column."""
    named = [catalog.table(table).columns[column] for table, column in retrieve(question, catalog).columns]
    key = next((column for column in named if column.role != "measure"), None)
    if key is None:
        return Reply("declined", "I found no column to group by in that question.")
    measure = next((column for column in named if column.additive and column.table == key.table), None)
    value = f"SUM({identifier(measure.name)})" if measure else "COUNT(*)"
    name = identifier(key.name)
    sql = f"SELECT {name}, {value} AS total FROM {identifier(key.table)} GROUP BY {name} ORDER BY total DESC, {name}"
    return Plan(sql, Chart("bar", key.name, ("total",), title=f"Total by {key.name}"))
