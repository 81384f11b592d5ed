"""Cohorts: of those who first came in one period, the share that came again in each later one."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any

import pandas as pd

from askplot.analyses.asking import Asked, Doubt
from askplot.analyses.customers import OWN, counting, key_of, take_key, visits_sql
from askplot.analyses.job import Facts, Job, Method, refuse, subquery
from askplot.analyses.periods import UNIT, Span, Timeline, as_dates, label, take_period, take_periods, take_time
from askplot.analyses.wording import percent
from askplot.core.chart import Chart
from askplot.core.query import Group, Part, Query
from askplot.core.result import Result
from askplot.query import calendar, scope
from askplot.query.sql.expressions import literal

_GRID = r"cohorts?|retention (?:grid|matrix|table|triangle|heat ?map|curves?)"
_AGAIN = (
    r"again|(?:c[ao]me|comes|coming) back|return(?:ed)?|re ?(?:order|purchas)(?:e|ed)?|retain(?:ed)?|retention|still"
    r"|also|another|stayed|kept"
)
_FIRST = r"first(?: ever| time)?|new|acquired|joined|signed up|started|cohort"
_MOST_COHORTS = 36


@dataclass(frozen=True)
class Options(Part):
    later: int | str | None = None  # a year or a day: the one period to look for them in, in place of the grid
    first: bool = True  # with `later`: only those who were new in the query's period, and not all who came then
    next: bool = False  # draw only the period after each cohort's first


def read(asked: Asked) -> tuple[Query, Options] | None:
    if not asked.hints(
        "cohort again back return reorder re-order purchas retain retention still also another stayed kept"
    ):
        return None
    grid, first = asked.says(_GRID), asked.says(_FIRST)
    if (
        not (grid or asked.says(_AGAIN))
        or asked.says("not|never|didn't|returning")
        or not scope.time_of(asked.catalog, asked.table)
    ):
        return None
    key = take_key(asked, "" if grid or asked.says("retention") else r"of|many|new|\d{4}")
    if key is None:
        return None
    time = take_time(asked)
    following = asked.take(rf"(?:the )?(?:following|next) ({UNIT})|a ({UNIT}) later")
    periods = take_periods(asked, time)
    one = len(periods) == 2 - bool(following) and all(p.op == "in" and p.period == periods[0].period for p in periods)
    if not (grid or one or (following and first)):
        return None
    asked.take_all(rf"(?:for |by )?(?:each )?first \w+ (?:{UNIT})(?! cohort)|%" if following else "%")
    period: Any = take_period(asked) or (following and (following[1] or following[2]).lower())
    if found := asked.take(
        rf"(?:first )?(?:\w+ )?({UNIT})(?= cohorts?)|({UNIT}) of (?:their )?first \w+|first \w+ ({UNIT})"
        rf"|({UNIT})s since(?: first \w+)?"
    ):
        period = period or next(filter(None, found.groups())).lower()
    for pattern in (_GRID, _AGAIN, _FIRST):
        asked.take_all(pattern)
    query = replace(
        asked.conditions(f"{OWN} heatmap grid matrix table triangle acquisition"),
        table=key.table,
        measures=counting(key),
    )
    if one:
        start, *later = sorted(periods, key=lambda each: str(each.values[0]))
        after = calendar.value_of(calendar.span_of(start.values[0], start.period)[1], start.period)
        return replace(query, filters=(*query.filters, start)), Options(
            calendar.value_of(calendar.span_of(later[0].values[0], start.period)[0], start.period) if later else after,
            bool(first),
        )
    if periods[1:]:
        raise Doubt("Name one period for the cohorts, such as a year.")
    groups = (Group(**time.place(), period=period),) if period else ()
    return replace(query, groups=groups, filters=(*query.filters, *periods)), Options(next=bool(following))


def retention_grid(df: pd.DataFrame, code: str, last: str, start: str, end: str) -> tuple[pd.DataFrame, Facts]:
    """A period that has passed with nobody in it is 0. One that is still to come has no row."""
    cohort, period = (as_dates(df[name]).to_period(code) for name in ("cohort", "period"))
    counts = pd.Series(df["members"].to_numpy(), index=[cohort, [each.n for each in period - cohort]]).to_dict()
    kept = sorted(each for each in set(cohort) if pd.Timestamp(start) <= each.start_time < pd.Timestamp(end))
    rows = [
        (each.start_time, since, counts[each, 0], counts.get((each, since), 0))
        for each in kept
        for since in range((pd.Period(last, code) - each).n + 1)
    ]
    table = pd.DataFrame(rows, columns=["Cohort", "Since", "Size", "Active"])
    following = table[table["Since"] == 1]
    if following.empty:
        raise ArithmeticError("No cohort has a later period to come back in.")
    table["Retention"] = table["Active"] / table["Size"]
    return table, {"next": following["Active"].sum() / following["Size"].sum()}


def run(job: Job, options: Options) -> Result:
    line, things = Timeline(job), job.things(key_of(job))
    if options.later is not None:
        return _one_cohort(job, line, options, things)
    days = (line.last - line.first).days
    period = (
        line.period
        or calendar.own_period(line.column)
        or ("month" if days < 550 else "quarter" if days < 1500 else "year")
    )
    span = line.span or Span(calendar.floor(line.first, period), calendar.shift(line.last, period, 1), period)
    if span.length > 10 * _MOST_COHORTS or days / calendar.days_in(period) > 10 * _MOST_COHORTS:
        raise refuse(f"There are too many {period}s for a grid. Ask for longer periods.")
    firsts = (  # DuckDB would turn a MIN over the window into a join, and scan the table twice
        "SELECT period, FIRST_VALUE(period) OVER (PARTITION BY who ORDER BY period) AS cohort\n"
        f"FROM {subquery(visits_sql(job, line, period), 'visits')}"
    )
    sql = f"SELECT cohort, period, COUNT(*) AS members\nFROM {subquery(firsts, 'firsts')}\nGROUP BY cohort, period"
    table, facts = job.work(
        sql, retention_grid, code=period[0].upper(), last=str(line.last), start=str(span.start), end=str(span.end)
    )
    final = calendar.floor(line.last, period)
    if not line.is_covered(Span(final, calendar.shift(final, period, 1), period)):
        job.note(
            "partial", f"The data covers only a part of {label(final, period)}, so each cohort's last share is low."
        )
    job.note(
        "caution",
        (
            f"The data starts in {label(calendar.floor(line.first, period), period)}, so its first cohorts may hold"
            f" older {things}."
        ),
    )
    chart = Chart(
        "heatmap",
        x="Since",
        y=("Retention",),
        color="Cohort",
        title=f"retention of {things} by the {period} of their first appearance",
        labels={"Since": f"{period.title()}s since the first"},
        formats={"Retention": "fraction", "Cohort": period, "Since": "plain"},  # type: ignore[dict-item]
        show_all=True,
    )
    following = table[table["Since"] == 1].sort_values("Retention", kind="stable")
    low, high = (
        f"{percent(row['Retention'])} ({label(row['Cohort'], period)}, a cohort of {row['Size']:,})"
        for _, row in following.iloc[[0, -1]].iterrows()
    )
    if options.next:
        table, title = following.sort_index(), f"share of new {things} that came back in the next {period}"
        chart = Chart("bar", x="Cohort", y=("Retention",), title=title, formats=chart.formats)
    text = f"{percent(facts['next'])} of new {things} came back in the {period} after their first."
    text += f" Among {len(following):,} cohorts, that runs from {low} to {high}." * (len(following) > 1)
    return job.done(
        table,
        chart,
        text,
        (
            f"Put the {things} in cohorts by their first {period}, and divided those who appear in each later"
            f" {period} by the cohort's size."
        ),
    )


def _one_cohort(job: Job, line: Timeline, options: Options, things: str) -> Result:
    span = line.span
    job.needs(span and span.length == 1 and span.is_whole, "a filter for one period")
    assert span is not None
    try:
        later = Span(*calendar.span_of(options.later, span.period), span.period)
    except (ValueError, TypeError, AttributeError, OverflowError):
        later = span
    job.needs(later.start > span.start, "`later` to be a period after the query's")
    if later.start > line.last:
        raise refuse(f"The data has nothing for {later}.")
    if not line.is_covered(later):
        job.note("partial", f"The data covers only a part of {later}.")
    start, again = (literal(each.start.year if span.period == "year" else each.start) for each in (span, later))
    belongs = f"MIN(period) = {start}" if options.first else f"COUNT(*) FILTER (WHERE period = {start}) > 0"
    cohort = (
        f"SELECT COUNT(*) FILTER (WHERE period = {again}) AS back\n"
        f"FROM {subquery(visits_sql(job, line, span.period), 'visits')}\nGROUP BY who\nHAVING {belongs}"
    )
    table = job.fetch(
        'SELECT AVG(back) AS "Share that came back", SUM(back) AS "Came back", COUNT(*) AS "Cohort"\n'
        f"FROM {subquery(cohort, 'cohort')}"
    )
    share, back, size = table.iloc[0]
    line.leave_out_of_scope()
    who = f"{things} who {'first ' * options.first}appeared in {span}"
    if not size:
        raise refuse(f"There are no {who}.")
    chart = Chart(
        "value",
        y=("Share that came back",),
        title=f"{who}, and again in {later}",
        formats={"Share that came back": "fraction"},
    )
    text = f"{percent(share)} came back in {later}: {back:,.0f} of the {size:,.0f} {who}."
    return job.done(table, chart, text, f"Found the {who}, and counted those of them with a row in {later}.")


METHOD = Method(
    "A retention grid of a key's cohorts, or one cohort's share in a later period. The measure is its distinct count.",
    Options,
    read,
    run,
)
