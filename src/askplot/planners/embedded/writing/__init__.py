"""Write a complete reading out as a plan: the query, the chart and the steps in words."""

from askplot.core.plan import Plan
from askplot.planners.embedded.reading import Reading
from askplot.planners.embedded.writing.chart import chart_of
from askplot.planners.embedded.writing.query import Query
from askplot.planners.embedded.writing.steps import computed_note, steps_of


def write_plan(reading: Reading, follows_up: bool = False) -> Plan:
    query = Query(reading)
    return Plan(query.sql, chart_of(query), steps_of(reading), (computed_note(reading), *reading.notes), follows_up)
