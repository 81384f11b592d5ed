"""Small tables for the tests of the catalog and the checks."""

import pandas as pd

from askplot.catalog import open_catalog
from askplot.checks import run_plan
from askplot.core.chart import Chart
from askplot.core.plan import Plan


def catalog_of(**tables):
    """Each table is a dict of columns."""
    return open_catalog({name: pd.DataFrame(columns) for name, columns in tables.items()})


def profile_of(**columns):
    return catalog_of(things=columns).table("things").columns


def run(catalog, sql, kind="table", question=None, **chart):
    if isinstance(chart.get("y"), str):
        chart["y"] = (chart["y"],)
    return run_plan(Plan(sql, Chart(kind, **chart)), catalog, question)


def rows(result):
    return [tuple(row) for row in result.frame.itertuples(index=False)]


def notes(result, kind):
    return " ".join(note.text for note in result.notes if note.kind == kind)
