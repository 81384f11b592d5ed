"""From a plan that is already made to its checked result."""

from askplot import analyses
from askplot.catalog import Catalog
from askplot.checks import run_plan
from askplot.core.plan import Plan
from askplot.core.result import Result
from askplot.planners.kernel.steps import run_steps, with_steps
from askplot.query import recompiled


def checked(plan: Plan, catalog: Catalog) -> Result:
    """Its query is compiled afresh, since it or the data may have changed. Raises PlanError."""
    return result_of(plan if has_analysis(plan) else recompiled(plan, catalog), catalog)


def result_of(plan: Plan, catalog: Catalog) -> Result:
    """An analysis writes its own SQL, whatever the plan has."""
    if has_analysis(plan):
        return analyses.run(plan, catalog)
    return with_steps(run_plan(plan, catalog), run_steps(plan, catalog))


def has_analysis(plan: Plan) -> bool:
    return plan.query is not None and plan.query.analysis is not None
