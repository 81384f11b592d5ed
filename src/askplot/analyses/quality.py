"""What the checks of a table's quality share: their words, their columns, and the search for repeated rows."""

from __future__ import annotations

from askplot.analyses.job import Job, subquery
from askplot.core.query import Field
from askplot.query import scope
from askplot.query.sql.statement import indented

OWN = """
    cell cells entries entry feature features attribute attributes every per number count counts total percent
    percentage share proportion fraction rate most highest worst contain contains containing across summary audit row
    rows records record amount exist
"""


def columns_of(job: Job) -> list[Field]:
    """Those that the query names, or else all that the file has."""
    named = [measure.field for measure in job.resolved.query.measures if measure.column]
    return named or [scope.field_of(each) for each in job.catalog.table(job.table).columns.values() if not each.derived]


def repeats_sql(job: Job, rows: str, names: list[str]) -> str:
    """For each row that occurs more than once, how many `times`."""
    columns, cells = ", ".join(names), subquery(rows, "cells")
    if job.catalog.table(job.table).sampled and not job.catalog.engine.remote and len(names) > 2:
        # Millions of whole rows would spill to disk, where their hashes don't. Rows that share one are still compared.
        hashes = subquery(f"SELECT HASH({columns}) AS code\nFROM {cells}", "hashes")
        shared = f"SELECT code\nFROM {hashes}\nQUALIFY code = LAG(code) OVER (ORDER BY code)"
        cells += f"\nWHERE HASH({columns}) IN (\n{indented(shared)}\n)"
    return f"SELECT COUNT(*) AS times\nFROM {cells}\nGROUP BY {columns}\nHAVING COUNT(*) > 1"
