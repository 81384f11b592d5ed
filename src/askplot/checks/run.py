"""The checks, in order."""

from askplot.catalog import Catalog
from askplot.core.errors import EmptyResultError, PlanError
from askplot.core.plan import Plan
from askplot.core.result import Result


def run_plan(plan: Plan, catalog: Catalog) -> Result:
    frame = catalog.engine.query(plan.sql)
    if frame.empty:
        raise EmptyResultError.about_schema("No rows meet the conditions.")
    for name in plan.chart.channels:
        if name not in frame.columns:
            raise PlanError.about_schema(f"The chart uses {name!r}, which the result lacks.")
    return Result(plan, frame, plan.notes)
