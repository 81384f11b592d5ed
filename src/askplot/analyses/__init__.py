"""What an analyst does after the first chart. Each analysis is one file, with its phrases, sums, chart and sentence.

asking      what a question's words name, once an analysis has taken its own
job         the queries and the step of Python that an analysis runs, and its result
periods     the periods that are named and compared, and a figure along time
quality     the columns that are checked, and the rows that repeat
samples     the groups that a test sets apart, and their moments
wording     numbers and verdicts in words
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from importlib import import_module

from askplot.analyses.asking import Asked, Doubt, Reader, Rest
from askplot.analyses.job import Job, Method
from askplot.catalog import Catalog
from askplot.core.chart import Chart
from askplot.core.errors import AskplotError, PlanError
from askplot.core.plain import from_plain, to_plain
from askplot.core.plan import Plan, Reply
from askplot.core.query import Analysis, Query
from askplot.core.result import Result
from askplot.query import plan_of

# The registry. Each is the `METHOD` of the module of its name, and the first that knows a question's phrases takes it.
NAMES = (
    "overview",
    "forecast",
    "regression",
    "change",
    "headline",
    "cohorts",
    "repeat",
    "customers",
    "concentration",
    "unusual",
    "outliers",
    "duplicates",
    "gaps",
    "missing",
    "seasonality",
    "growth",
    "correlation",
    "interval",
    "difference",
    "association",
)


def methods() -> Iterator[tuple[str, Method]]:
    return ((name, _method(name)) for name in NAMES)


def plan_for(text: str, catalog: Catalog, reader: Reader, last: Query | None = None) -> Plan | Reply | None:
    """None for a question that asks for no analysis. `last` is what "it" would mean."""
    doubts = []
    for name, method in methods():
        asked = Asked(text, catalog, reader, last)
        try:
            read = method.read(asked)
        except Doubt as doubt:
            doubts.append(doubt.reply)
            continue
        if read is None:
            continue
        query, options = read
        if options is None:  # an ordinary query says it all
            plan = plan_of(query, catalog)
        else:
            named = Analysis(name=name, options=to_plain(options, brief=True))
            plan = Plan("", Chart("table"), query=replace(query, analysis=named), drafted={"kind": "table"})
        return replace(plan, notes=(*plan.notes, *asked.notes), follows_up=asked.follows_up)
    return next(iter(doubts), None)


def run(plan: Plan, catalog: Catalog) -> Result:
    """Of a plan whose query has an analysis. Raises PlanError."""
    assert plan.query is not None and plan.query.analysis is not None
    name, given = plan.query.analysis.name, plan.query.analysis.options
    if name not in NAMES:
        raise PlanError.about_schema(f'query.analysis.name: There is no "{name}". There are: {", ".join(NAMES)}.')
    method = _method(name)
    try:
        options = from_plain(method.options, given, f"set of options for {name}") if given else method.options()
    except AskplotError as error:
        raise PlanError.about_schema(f"query.analysis.options: {error}") from None
    return method.run(Job(plan, catalog), options)


def _method(name: str) -> Method:
    method: Method = import_module(f"{__name__}.{name}").METHOD
    return method


__all__ = ["NAMES", "Reader", "Rest", "methods", "plan_for", "run"]
