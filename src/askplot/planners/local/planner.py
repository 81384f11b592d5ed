"""A small model's own reading of a question."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace

from askplot import checks
from askplot.core.errors import PlanError
from askplot.core.plan import Plan, Reply
from askplot.core.query import Query
from askplot.core.usage import Usage
from askplot.llm import Model
from askplot.planners.kernel import Task
from askplot.planners.local.asking import tables_for, written_sql
from askplot.planners.local.translating import query_of
from askplot.query import plan_of


def plan(task: Task, model: Model, usage: Usage) -> Plan | Reply:
    """One call, with no repair: a small model seldom mends its own mistake. A failing endpoint raises ModelError."""
    try:
        if not (sql := written_sql(task, model, usage)):
            return Reply("declined", f"{model.name} found no column that holds what is asked.")
        made = _drawn(query_of(sql, tables_for(task)), task)
        checks.run_plan(made, task.catalog, task.question)
    except PlanError as error:
        return Reply("declined", f"{model.name} wrote no usable query. {error}")
    return replace(made, follows_up=task.last is not None)


def _drawn(query: Query, task: Task) -> Plan:
    """As the kind of chart that the question names, or as points where rows' own figures are unranked."""
    named = [kind for kind in task.hints.chart_kinds if kind in task.question.casefold()]
    points = ["scatter"] * (query.is_raw and len(query.measures) == 2 and not (query.limit or query.groups))
    for kind in (*named, *points):
        with suppress(PlanError):
            return plan_of(query, task.catalog, {"kind": kind})
    return plan_of(query, task.catalog)
