"""From what a model submitted to a whole plan: its typed query compiled, and a follow-up laid over the last plan."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from askplot import analyses
from askplot.core.chart import FINISHING, Chart
from askplot.core.errors import EmptyResultError, PlanError
from askplot.core.plan import Plan
from askplot.planners.kernel.manual import of_analysis
from askplot.planners.kernel.task import Task
from askplot.query import plan_of, wishes_of

# These are about the figure that was drawn, so they go when another is.
_OF_THE_FIGURE = ("title", "x_title", "y_title", "x_range", "y_range", "lines", "annotations", "sort", "order")
_WITHHELD = "The plan doesn't fit the data. Change it, or write sql."


def completed(task: Task, given: Plan) -> Plan:
    """An analysis is left for `analyses.run` to compile. Raises PlanError."""
    last = task.last if given.follows_up else None
    given = replace(given, follows_up=given.follows_up and bool(task.history))
    wishes = _wanted(task, given)
    if not (given.query or given.sql):
        if last is None or last.python_task or given.python_task:
            raise PlanError.about_schema(
                "Give a query, or else sql. Only a follow-up that edits a chart needs neither."
            )
        wishes = wishes_of(last) | wishes
        kept = (note for note in last.notes if last.query is None or note.kind in ("assumption", "tasks"))
        given = replace(given, query=last.query, sql=last.sql, steps=last.steps, notes=(*kept, *given.notes))
    elif last:
        wishes = _lasting(last, given) | wishes
    if given.query is None:
        if "kind" not in wishes:
            raise PlanError.about_schema("With sql, give the kind of chart too.")
        return replace(given, chart=Chart(**wishes), drafted={})
    if given.query.analysis:
        own = {name: wish for name, wish in wishes.items() if name != "kind"}
        return replace(given, sql="", chart=Chart("table", **own), drafted={"kind": "table"})
    made = plan_of(given.query, task.catalog, wishes)
    notes = tuple(dict.fromkeys([*made.notes, *given.notes]))
    return replace(made, notes=notes, follows_up=given.follows_up, python_task=given.python_task)


@contextmanager
def worded_for(given: Plan) -> Iterator[None]:
    """For the errors of SQL that the model didn't write. They quote it, and it can hold values from the data."""
    try:
        yield
    except PlanError as error:
        if given.sql and not given.query:
            raise
        analysis = given.query and given.query.analysis
        manual = f" {of_analysis(analysis.name)}" if analysis and analysis.name in analyses.NAMES else ""
        is_empty = isinstance(error, EmptyResultError)
        safe = "No rows meet the conditions, or too few." if is_empty else _WITHHELD
        safe = error.without_values if error.without_values.startswith("query.") else safe
        raise type(error)(f"{error}{manual * (not is_empty)}", without_values=safe + manual) from None


def _wanted(task: Task, given: Plan) -> dict[str, Any]:
    """A query's own title follows each later edit, where a model's would go stale. So one must have been asked for."""
    wishes = wishes_of(given)
    if given.query and not any(rule.own for rule in task.rules):
        unasked = [
            name for name in ("title", "subtitle") if wishes.get(name, "").casefold() not in task.typed.casefold()
        ]
        return {name: wish for name, wish in wishes.items() if name not in unasked}
    return wishes


def _lasting(last: Plan, given: Plan) -> dict[str, Any]:
    old, new = last.query, given.query
    same = old and new and _figure(last) == _figure(given)
    names = {*FINISHING, "title"} - set(() if same else _OF_THE_FIGURE)
    return {name: wish for name, wish in wishes_of(last).items() if name in names}


def _figure(plan: Plan) -> Any:
    query = plan.query
    assert query is not None
    measures = [(each.column, each.formula, each.aggregate) for each in query.leaves()]
    return measures, [(each.column, each.period) for each in query.groups[:1]], query.share, query.baseline
