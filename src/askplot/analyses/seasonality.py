"""Seasonality: how far each month of the year, or day of the week, runs above or below the trend."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from askplot.analyses.asking import Asked
from askplot.analyses.job import Facts, Job, Method
from askplot.analyses.periods import Timeline, read_series, regular
from askplot.analyses.wording import p_value, percent, verdict
from askplot.core.chart import Chart, ReferenceLine
from askplot.core.query import Group, Part, Query
from askplot.core.result import Result
from askplot.query import calendar, scope

_SEASONAL = (
    r"seasonal(?:ity)?(?: (?:patterns?|cycles?|effects?|index|indices|factors?|trends?|profile|variation"
    r"|swings?|peaks?))?"
    r"|(?:weekly|yearly|annual) (?:pattern|cycle)|cyclical|time of (?:the )?year"
)
_OWN = (
    "pattern patterns effect strong clear peak peaks matter matters vary varies depend depends follow follows"
    " business shows evidence like"
)
CYCLES = {"day": 7, "month": 12, "quarter": 4}
_NAMES = {"day": "%A", "month": "%B", "quarter": "Q%q"}


@dataclass(frozen=True)
class Options(Part):
    pass


def read(asked: Asked) -> tuple[Query, Options | None] | None:
    if not asked.hints("season pattern cycl time") or not (found := asked.take(_SEASONAL)):
        return None
    if asked.says(r"adjust\w*") or not scope.time_of(asked.catalog, asked.table):
        return None
    if asked.says(r"average|avg|mean|total|sum|median") and (
        cycle := asked.take(r"(?:by|per|each|for each|for every) (?:calendar )?(month|quarter)(?: of (?:the )?year)?")
    ):
        asked.take_all(
            r"(?:across|over|with)? ?(?:both|all)(?: the)? years(?: (?:pooled|combined|together))?|pooled"
            r"|combined|all years together"
        )
        query, time = asked.rest(_OWN), scope.time_of(asked.catalog, asked.table)
        period: Any = f"{cycle[1].lower()}_of_year"
        return replace(query, groups=(Group(**time.place(), period=period), *query.groups)), None  # type: ignore[union-attr]
    weekly = "weekly" in found[0].lower() or asked.take(r"weekly|(?:by )?(?:day of (?:the )?week|weekday)")
    asked.take_all(r"of the year|(?:which|what) months?")
    query = read_series(asked, _OWN, "is there seasonality in {}?", "day" if weekly else None)
    group = query.groups[0]
    own = calendar.own_period(scope.profile(asked.catalog, group))
    return replace(
        query, groups=(replace(group, period="month") if group.period not in CYCLES and own != "year" else group,)
    ), Options()


def seasonal_indices(
    df: pd.DataFrame, step: str, none_is_zero: bool, cycle: int, names: str
) -> tuple[pd.DataFrame, Facts]:
    """Classical decomposition: each value over a centred moving average, or less it where values reach zero or below.

    The test is an analysis of variance of those figures between the seasons.
    """
    from scipy import special

    values = regular(df, step, none_is_zero)
    if values.count() < 2 * cycle:
        raise ArithmeticError(
            f"Seasonality needs two whole cycles, which is {2 * cycle} periods, and there are {values.count()}."
        )
    trend = values.interpolate().rolling(cycle, center=True).mean()
    trend = trend if cycle % 2 else trend.rolling(2).mean().shift(-1)
    if len(values) < 3 * cycle:  # too few would be left without the ends
        trend = trend.bfill().ffill()
    is_ratio = bool(values.min() >= 0 and trend.min() > 0)
    figures = (100 * values / trend if is_ratio else values - trend).dropna()
    periods = pd.DatetimeIndex(figures.index).to_period(step[0])
    seasons = figures.groupby(
        [{7: periods.dayofweek, 12: periods.month, 4: periods.quarter}[cycle], periods.strftime(names)]
    )
    means, within = seasons.mean(), ((figures - seasons.transform("mean")) ** 2).sum()
    total, free = ((figures - figures.mean()) ** 2).sum(), len(figures) - len(means)
    if not total > 1e-12 or free < 1 or len(means) < 2:
        raise ArithmeticError("The values don't vary around their trend, so there is no seasonality.")
    means = 100 * means / means.mean() if is_ratio else means - means.mean()
    table = pd.DataFrame({"Season": means.index.get_level_values(1), "Seasonal index": means.to_numpy()})
    p = special.fdtrc(len(means) - 1, free, (total - within) / (len(means) - 1) / np.maximum(within / free, 1e-300))
    return table, {"is_ratio": is_ratio, "explained": 1 - within / total, "p": p, "n": int(values.count())}


def run(job: Job, options: Options) -> Result:
    line = Timeline(job)
    period = line.period or "month"
    job.needs(period in CYCLES, "days, months or quarters")
    sql, given = line.series(period)
    table, facts = job.work(sql, seasonal_indices, **given, cycle=CYCLES[period], names=_NAMES[period])
    figure, ranked = job.figure(job.asked.measures[0]), table.sort_values("Seasonal index", kind="stable")
    level = 100 if facts["is_ratio"] else 0

    def said(season: str, index: float) -> str:
        size = percent(abs(index - level) / 100) if level else figure.amount(index)
        return f"{season} ({size} {'above' if index > level else 'below'} the trend)"

    text = f"{figure.title} peaks in {said(*ranked.iloc[-1])}, and is lowest in {said(*ranked.iloc[0])}.".replace(
        " in ", " on " if period == "day" else " in "
    )
    text += (
        f" The pattern accounts for {percent(facts['explained'])} of the variation around the trend (n ="
        f" {facts['n']:,} {period}s, {p_value(facts['p'])}). {verdict(facts['p'], 'pattern')}"
    )
    if facts["n"] < 3 * CYCLES[period]:
        job.note("caution", "There are fewer than three cycles, so the pattern is rough.")
    labels = {
        "Season": "Weekday" if period == "day" else period.title(),
        "Seasonal index": "Index (trend = 100)" if level else "Difference from the trend",
    }
    chart = Chart(
        "bar",
        x="Season",
        y=("Seasonal index",),
        title=f"seasonality of {figure.bare}",
        labels=labels,
        keep_order=True,
        horizontal=False,
        lines=(ReferenceLine(100, label="Trend"),) if level else (),
    )
    return job.done(
        table,
        chart,
        text,
        (
            f"Set each {period}'s {figure.words} against a centred moving average of {CYCLES[period]},"
            " and averaged that for each season."
        ),
    )


METHOD = Method("One measure's seasonal indices, along a group of days, months or quarters.", Options, read, run)
