"""Headline values, each against the period before and a year earlier."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any

import pandas as pd

from askplot.analyses.asking import Asked, main_quantities
from askplot.analyses.job import Facts, Job, Method, refuse, union
from askplot.analyses.periods import Span, Timeline, split_time, take_periods, take_time
from askplot.analyses.wording import Figure, apart, percent
from askplot.core.chart import Chart
from askplot.core.query import Filter, Measure, Part, Query
from askplot.core.result import Result
from askplot.core.sql import string
from askplot.query import calendar, scope, wording

_STEP = "week|month|quarter|period"
BEFORE = (
    rf"(?:the )?(?:(?:previous|prior|preceding) ({_STEP})|({_STEP}) (?:before|prior"
    r"|earlier)(?: (?:that|it))?|one before)"
    rf"|(?:a|one) ({_STEP}) (?:ago|earlier)|({_STEP}) (?:over|on) (?:{_STEP})|(mom|m/m|qoq|q/q|wow)|sequential(?:ly)?"
)
YEAR_EARLIER = (
    rf"(?:the )?(?:same (?:{_STEP}|time) (?:of |in |from )?(?:the )?)?(?:(?:a|one) year (?:ago|earlier"
    r"|before|back|prior)"
    r"|(?:12|twelve) months (?:ago|earlier|before)|(?:last|previous|prior|preceding) year(?:'s)?"
    r"|year (?:before|earlier|ago))"
    r"|year (?:over|on) year|yoy|y/y|sply"
)
_HEADLINES = (
    r"headlines?(?: (?:numbers?|figures?|values?|metrics?))?|kpis?|scorecard|top ?line (?:numbers|figures)"
    r"|key (?:figures|numbers|metrics)|at a glance|how (?:did|are) we (?:do|doing|perform|performing)"
)
_OWN = """
    against change changes changed growth percent percentage pct up down relative stack stacks performance perform
    performed delta difference well plus alongside next move moved doing do including
"""
_MOST_UNNAMED = 3


@dataclass(frozen=True)
class Options(Part):
    pass


def read(asked: Asked) -> tuple[Query, Options] | None:
    if not asked.hints("year yoy y/y sply months headline kpi scorecard top key glance how"):
        return None
    named, yearly = asked.take_all(_HEADLINES), asked.take_all(YEAR_EARLIER)
    before = asked.take_all(BEFORE) or asked.take_all(
        rf"(?:vs\.?|versus|against|to|with|and|on|from) (?:both )?last ({_STEP})"
    )
    if not named and not (yearly and before):
        return None
    time = take_time(asked)
    periods = take_periods(asked, time)
    word = next(filter(None, before[0].groups()), "m").lower() if before else "m"
    step: Any = calendar.own_period(scope.profile(asked.catalog, time)) or "month"
    step = {"w": "week", "q": "quarter"}.get(word[0], step)
    if len({*periods}) > 1:  # "March against the month before and March last year" names one month twice
        return None
    return _query(
        asked, periods[0] if periods else Filter(**time.place(), op="latest", values=(1,), period=step), bool(named)
    )


def _query(asked: Asked, period: Filter, named: bool) -> tuple[Query, Options] | None:
    query = asked.rest(_OWN)
    places = {each.column.name: each.start for each in reversed(asked.mentions())}
    query = replace(
        query, measures=tuple(sorted(query.measures, key=lambda m: places.get(m.column or "", len(asked.text))))
    )
    if split_time(asked.catalog, query)[0] or any(group.period not in (None, "auto") for group in query.groups):
        return None  # a change in each period is an ordinary query
    query = replace(query, groups=tuple(g for g in query.groups if not g.period), filters=(*query.filters, period))
    if named and not query.measures:
        amounts = main_quantities(asked.catalog, asked.table)[:_MOST_UNNAMED]
        measures = tuple(Measure(column=each.name, table=each.table) for each in amounts)
        query = replace(query, measures=measures or (Measure(table=asked.table),))
    query = asked.with_figure(
        query,
        f"headline {{}} for {wording.listed([str(v) for v in period.values])}" if period.op == "in" else "headline {}",
    )
    return replace(
        query, measures=tuple(replace(m, aggregate=None) if query.is_raw else m for m in query.measures)
    ), Options()


def changes(df: pd.DataFrame, figures: list[str], by: list[str]) -> tuple[pd.DataFrame, Facts]:
    """How far the first period's figures lie above each other period's, as a share of those."""
    df = df.sort_values(["place", *by], ignore_index=True)
    if df["place"].iloc[0] != 0 or df.loc[df["place"] == 0, figures].isna().all(axis=None):
        raise ArithmeticError("No rows match in that period.")
    for name in figures:
        df[name] = df[name].astype(float)
        now = df[name].where(df["place"] == 0).groupby(df[by[0]] if by else lambda row: 0).transform("max")
        df[f"{name}: change since"] = ((now - df[name]) / df[name].where(df[name] > 0)).where(df["place"] > 0)
    return df.drop(columns="place"), {}


def run(job: Job, options: Options) -> Result:
    line = Timeline(job)
    job.needs(job.asked.measures and not job.asked.is_raw and len(line.groups) < 2, "figures, and at most one group")
    asked = line.span or line.latest()
    if asked.start > line.last:
        raise refuse(f"The data has nothing for {asked}.")
    earlier = list(
        dict.fromkeys([asked.before(), asked.year_earlier()][asked.period == "year" and asked.length == 1 :])
    )
    now, *earlier = line.like_for_like(asked, earlier)
    for span in (each for each in earlier if not line.is_covered(each)):
        job.note("partial", f"The data doesn't cover {span}, so there is no comparison with it.")
    spans = [now, *filter(line.is_covered, earlier)]
    figures = [job.figure(measure) for measure in job.asked.measures]
    names, by = [each.title for each in figures], [apart(wording.capital(job.name(g)), "Period") for g in line.groups]
    parts = (
        f'SELECT {place} AS place, {string(str(span))} AS "Period", '
        + job.sql([*by, *names], groups=line.groups, filters=line.filters(span)).removeprefix("SELECT ")
        for place, span in enumerate(spans)
    )
    table, _ = job.work(union(parts), changes, figures=names, by=by)

    styles = [each.styles(each.title) for each in figures]
    chart = Chart(
        "bar" if by else "headline",
        x=by[0] if by else "Period",
        y=tuple(names[:1] if by else names),
        color="Period" if by else None,
        stack="group" if by else None,
        title=f"{wording.listed([each.bare for each in figures])}{f' by {by[0].lower()}' if by else ''}, {now}",
        formats={k: v for each in styles for k, v in each["formats"].items()}
        | {f"{name}: change since": "fraction" for name in names},
        units={k: v for each in styles for k, v in each["units"].items()},
    )
    line.leave_out_of_scope()
    if by:
        ranked = table[table["Period"] == str(now)].sort_values(names[0], ascending=False)[by[0]]
        said = (f"{member}: {_said(figures[0], table[table[by[0]] == member], now)}" for member in ranked)
        text = f"{figures[0].title} in {now}. {'. '.join(list(said)[:4])}."
    else:
        text = " ".join(f"{each.title} in {now}: {_said(each, table, now)}." for each in figures)
    method = (
        f"Computed each figure for {wording.listed(list(map(str, spans)))}, and the change from each earlier period."
    )
    return job.done(table, chart, text, method)


def _said(figure: Figure, rows: pd.DataFrame, now: Span) -> str:
    values, against = dict(zip(rows["Period"], rows[figure.title], strict=True)), list[str]()
    value = values.pop(str(now))
    for period, base in values.items():
        if pd.isna(base) or pd.isna(value):
            continue
        size = figure.amount(value - base) if figure.is_share or base <= 0 else percent(abs(value - base) / base)
        moved = "unchanged" if value == base else f"{'up' if value > base else 'down'} {size}"
        against.append(f"{moved} on {period} ({figure(base)})")
    return ", ".join(filter(None, [figure(value), " and ".join(against)]))


METHOD = Method(
    "Each measure in one period (a filter, or else the latest month), against the period before and a year earlier.",
    Options,
    read,
    run,
)
