"""From a plan that is already made to its checked result."""

from askplot.catalog import Catalog
from askplot.checks import run_plan
from askplot.core.plan import Plan
from askplot.core.result import Result
from askplot.query import recompiled


def checked(plan: Plan, catalog: Catalog) -> Result:
    """Its query is compiled afresh, since it or the data may have changed. Raises PlanError."""
    return run_plan(recompiled(plan, catalog), catalog)
