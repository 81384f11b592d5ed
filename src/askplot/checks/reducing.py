"""A result with too many rows to draw is binned, summarised or sampled in the engine, and says so."""

from __future__ import annotations

import itertools
import math
from dataclasses import replace
from numbers import Number
from typing import Any

from askplot.checks.parsed import Query
from askplot.core.chart import Chart
from askplot.core.notes import Note
from askplot.core.plan import Plan
from askplot.core.sql import identifier

POINTS = 50_000
BOX_VALUES = 1_001  # so that each quartile is one of them
BINS = 50
TABLE_ROWS = 10_000
SORTED_SAMPLE_ROWS = 5_000_000  # past this, sorting the rows to sample them costs too much


def reduce(plan: Plan, query: Query) -> tuple[Plan, Note] | None:
    """None for a chart whose every row is a mark of its own: its query has to aggregate."""
    chart, source = plan.chart, f"({query.tree.sql('duckdb', comments=False)}) AS result"
    if plan.python_task:
        return None
    if chart.kind == "histogram" and chart.x and not chart.y:
        return _binned(plan, chart.x, source, query)
    if chart.kind == "box" and len(chart.y) == 1:
        return _summarised(plan, source)
    if chart.channels and (chart.kind == "scatter" or (chart.kind == "map" and _are_points(chart, source, query))):
        return _sampled(plan, source, query)
    if chart.kind == "table":
        text = f"Shows the first {TABLE_ROWS:,} of {_count(source, query):,} rows."
        return replace(plan, sql=f"SELECT * FROM {source} LIMIT {TABLE_ROWS}"), Note("truncated", text)
    return None


def _count(source: str, query: Query, where: str = "TRUE") -> int:
    return int(query.rows(f"SELECT COUNT(*) FROM {source} WHERE {where}")[0][0])


def _are_points(chart: Chart, source: str, query: Query) -> bool:
    if not chart.x:
        return False
    x = identifier(chart.x)
    return any(_is_number(value) for (value,) in query.rows(f"SELECT {x} FROM {source} WHERE {x} IS NOT NULL LIMIT 1"))


def _is_number(value: Any) -> bool:
    return isinstance(value, Number)


def _binned(plan: Plan, name: str, source: str, query: Query) -> tuple[Plan, Note] | None:
    chart, x = plan.chart, identifier(name)
    low, high, count = query.rows(f"SELECT MIN({x}), MAX({x}), COUNT({x}) FROM {source}")[0]
    if not _is_number(low) or not math.isfinite(high - low):
        return None
    whole = isinstance(low, int)
    low, span = float(low), float(high - low)
    if chart.bins:
        width, start, last = span / chart.bins or 1, low, chart.bins - 1
    else:
        width = max(_round_width(span / BINS), int(whole))
        start = math.floor(low / width) * width - (0.5 if whole and width == 1 else 0)
        last = math.floor((float(high) - start) / width)
    centre = (
        f"{start + width / 2:.12g} + {width:.12g} * LEAST(FLOOR(({x} - ({start:.12g})) / {width:.12g} + 1e-9), {last})"
    )
    groups = [identifier(each) for each in dict.fromkeys((chart.color, chart.facet)) if each]
    counted = "rows" if "rows" not in map(str.lower, chart.channels) else "rows in bin"
    columns = ", ".join([f"CAST({centre} AS DOUBLE) AS {x}", *groups, f"COUNT(*) AS {identifier(counted)}"])
    keys = ", ".join(str(position + 1) for position in range(len(groups) + 1))
    sql = f"SELECT {columns} FROM {source} WHERE {x} IS NOT NULL GROUP BY {keys} ORDER BY {keys}"
    text = f"All {count:,} values were counted into bins of {width:,.6g}."
    return replace(plan, sql=sql, chart=replace(chart, y=(counted,), size=None, label=None)), Note("sampled", text)


def _round_width(width: float) -> float:
    if width <= 0:
        return 1
    power = 10 ** math.floor(math.log10(width))
    return float(next(step * power for step in (1, 2, 5, 10) if step * power >= width))


def _summarised(plan: Plan, source: str) -> tuple[Plan, Note]:
    chart, y, steps = plan.chart, identifier(plan.chart.y[0]), BOX_VALUES - 1
    groups = ", ".join(identifier(each) for each in dict.fromkeys((chart.x, chart.color, chart.facet)) if each)
    within = f"PARTITION BY {groups}" if groups else ""
    columns = ", ".join(map(identifier, chart.channels))
    ranked = (
        f"SELECT {columns}, ROW_NUMBER() OVER ({within} ORDER BY {y}) - 1 AS askplot_place, "
        f"COUNT(*) OVER ({within}) - 1 AS askplot_last FROM {source} WHERE {y} IS NOT NULL"
    )
    step = f"FLOOR({{}} * {steps} / askplot_last)"
    kept = f"askplot_place = 0 OR {step.format('askplot_place')} > {step.format('(askplot_place - 1)')}"
    sql = f"SELECT {columns} FROM ({ranked}) AS ranked WHERE {kept} ORDER BY {columns}"
    text = f"Each box is drawn from up to {BOX_VALUES:,} evenly ranked values, which keep its quartiles and extremes."
    return replace(plan, sql=sql), Note("sampled", text)


def _sampled(plan: Plan, source: str, query: Query) -> tuple[Plan, Note]:
    chart = plan.chart
    placed = " AND ".join(f"{identifier(name)} IS NOT NULL" for name in (chart.x, *chart.y) if name) or "TRUE"
    count = _count(source, query, placed)
    step = _next_prime(math.ceil(count / POINTS))  # a prime doesn't fall into step with weekly or hourly rows
    columns = ", ".join(map(identifier, chart.channels))
    order = f"ORDER BY {columns}" if count <= SORTED_SAMPLE_ROWS or query.catalog.engine.remote else ""
    numbered = f"SELECT {columns}, ROW_NUMBER() OVER ({order}) AS askplot_place FROM {source} WHERE {placed}"
    sql = f"SELECT {columns} FROM ({numbered}) AS numbered WHERE askplot_place % {step} = 0 ORDER BY askplot_place"
    trend = ", and that sample's trend" if chart.trend else ""
    text = f"Shows an even sample of {count // step:,} of the {count:,} points{trend}."
    return replace(plan, sql=sql), Note("sampled", text)


def _next_prime(least: int) -> int:
    return next(
        n for n in itertools.count(max(least, 1)) if all(n % divisor for divisor in range(2, math.isqrt(n) + 1))
    )
