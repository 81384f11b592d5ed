"""Periods that have no row, between the first date and the last."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any

import pandas as pd

from askplot.analyses.asking import Asked
from askplot.analyses.job import Facts, Job, Method
from askplot.analyses.periods import FREQUENCIES, UNIT, Timeline, as_dates, label, take_time
from askplot.analyses.quality import OWN
from askplot.analyses.wording import some
from askplot.core.chart import Chart
from askplot.core.query import Group, Measure, Part, Query
from askplot.core.result import Result
from askplot.query import calendar, scope

_TIMES = rf"(?:calendar )?(?:{UNIT}|date)s"
_GAPS = (
    r"(?:gaps?|holes|breaks) in (?:the |my |our )?(?:\w+ )?(?:dates?|time ?line|time series|series|data|log"
    r"|records?|coverage)|(?:date|time) gaps|any gaps|longest gap"
    rf"|(?:missing|skipped) {_TIMES}|{_TIMES} (?:that )?(?:are |is |were )?(?:missing|skipped|absent)"
    rf"|{_TIMES} (?:with|have|has|had) no (?:data|rows?|records?|entr(?:y|ies)|readings?)"
    rf"|{_TIMES} without (?:any |a )?(?:data|rows?|records?|entr(?:y|ies)|readings?)"
)


@dataclass(frozen=True)
class Options(Part):
    pass


def read(asked: Asked) -> tuple[Query, Options] | None:
    if not asked.hints("gap holes breaks missing skipped absent no without") or not (found := asked.says(_GAPS)):
        return None
    if asked.says("average|mean|total|sum|rolling|trailing|moving|fill|treat"):
        return None
    time = take_time(asked)
    asked.blank(*found.span())
    asked.take_all(_GAPS)
    asked.take_all(r"(?:between|from) the first(?: \w+)? (?:and|to) (?:the )?last(?: \w+)?")
    query = asked.conditions(f"{OWN} log sequence series timeline range date dates long longest where")
    period: Any = next((unit for unit in UNIT.split("|") if unit in found[0].lower()), None)
    period = period or calendar.own_period(scope.profile(asked.catalog, time)) or "day"
    return replace(
        query, measures=(Measure(table=query.table),), groups=(Group(**time.place(), period=period),)
    ), Options()


def empty_runs(df: pd.DataFrame, step: str) -> tuple[pd.DataFrame, Facts]:
    seen = as_dates(df["period"])
    every = pd.Series(pd.date_range(seen.min(), seen.max(), freq=step))
    absent = every[~every.isin(seen)]
    runs = absent.groupby(every.isin(seen).cumsum()[absent.index])
    table = pd.DataFrame({"From": runs.min(), "To": runs.max(), "Length": runs.size()}).reset_index(drop=True)
    return table, {
        "first": seen.min(),
        "last": seen.max(),
        "periods": len(every),
        "weekend": int((absent.dt.dayofweek > 4).sum()),
    }


def run(job: Job, options: Options) -> Result:
    line = Timeline(job)
    period = line.period or "day"
    job.needs(period in FREQUENCIES and not line.groups, "days, weeks, months, quarters or years, and no other group")
    sql = job.sql(
        ("period", "times"), measures=(Measure(table=job.table, aggregate="count"),), groups=(line.group(period),)
    )
    table, facts = job.work(sql, empty_runs, step=FREQUENCIES[period])
    within = (
        f"the {facts['periods']:,} {period}s from {label(facts['first'], period)} to {label(facts['last'], period)}"
    )
    text, chart = f"There are 0 gaps: each of {within} has a row.", Chart("table")
    if len(table):
        longest = table.sort_values("Length", ascending=False, kind="stable").head(60).itertuples(index=False)
        said = (
            label(start, period) + f" to {label(end, period)} ({size:,} {period}s)" * (size > 1)
            for start, end, size in longest
        )
        text = f"{table['Length'].sum():,} of {within} have no row, in {len(table):,} gap{'s' * (len(table) > 1)}."
        text += f" {facts['weekend']:,} of them are Saturdays or Sundays." * (period == "day" and facts["weekend"] > 0)
        text += f" The longest first: {some(said, 6) if len(table) <= 60 else ', '.join(list(said)[:5])}."
        chart = Chart(
            "bar",
            x="From",
            y=("Length",),
            labels={"From": "Start of the gap", "Length": f"{period.title()}s with no row"},
        )
    chart = replace(chart, title=f"gaps in {line.column.name}", formats={"From": period, "To": period})  # type: ignore[dict-item]
    return job.done(
        table,
        chart,
        text,
        f"Listed each {period} of {line.column.name} that has a row, and found those between that have none.",
        additive=("Length",),
    )


METHOD = Method("The periods of a group of dates that have no row.", Options, read, run)
