"""Growth along time: the compound rate from the first period to the last, or the straight trend through them all."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any, Literal

import numpy as np
import pandas as pd

from askplot.analyses.asking import Asked, Doubt, group_of, is_label
from askplot.analyses.correlation import TESTED
from askplot.analyses.job import Facts, Job, Method
from askplot.analyses.periods import (
    UNIT,
    Span,
    Timeline,
    as_dates,
    label,
    take_period,
    take_periods,
    take_time,
    usual_period,
)
from askplot.analyses.wording import Figure, apart, p_value, percent, precise, some, verdict
from askplot.core.chart import Chart
from askplot.core.query import Group, Part, Query
from askplot.core.result import Result
from askplot.query import calendar, scope, wording

_COMPOUND = (
    r"c[amq]gr|compound(?:ed|ing)?(?: (?:annual|yearly|monthly|quarterly|weekly))?(?: (?:growth"
    r"|rate of growth))?(?: rates?)?|annuali[sz]ed(?: (?:growth|return|change))?(?: rates?)?"
    r"|(?:average|avg|mean|typical) (?:(?:annual|yearly|monthly|quarterly|weekly|yoy|mom"
    r"|(?:year|month) o(?:ver|n) (?:year|month)) )(?:\w+ )??(?:growth|rate of growth)(?: rates?)?"
    r"|(?:average|avg|mean) (?:annual|yearly|monthly) rate(?! of [^g])|(?:average|avg|mean) growth(?: rates?)?"
    r"|how (?:fast|quickly|rapidly)(?= .*\bgr[eo]w)"
    rf"|gr[eo]w\w*(?= (?:per|a|each) (?:{UNIT}) on average)"
)
_SLOPE = (
    r"slope|(?:upward|downward|rising|falling|linear|significant|real|underlying) trend|trend(?:ing)? (?:up|down)\w*"
    r"|trend (?:\w+ ){0,4}(?:significant|real)|regress\w*"
)
_OWN = (
    "growth grow grows grew grown growing decline declined shrink fall rise increase decrease change rate rates"
    " percent percentage period whole entire trend trending line up"
    " down upward downward first last over during"
)


@dataclass(frozen=True)
class Options(Part):
    kind: Literal["compound", "linear"] = "compound"


def read(asked: Asked) -> tuple[Query, Options] | None:
    if not asked.hints("gr rate compound annuali slope trend regress"):
        return None
    compound = asked.says(_COMPOUND)
    if not (compound or (asked.says(_SLOPE) and not asked.says(r"trend ?line|add|with a"))) or not scope.time_of(
        asked.catalog, asked.table
    ):
        return None
    words = asked.text.lower()
    step: Any = next(
        (
            unit
            for unit, stems in (
                ("month", ("monthly", "cmgr", "mom")),
                ("quarter", ("quarterly", "cqgr")),
                ("week", ("weekly",)),
            )
            if any(stem in words for stem in stems)
        ),
        None,
    )
    if compound and compound[0].lower().startswith(("av", "mean", "typ")) and compound[0].count(" ") > 2:
        for each in (
            m for m in asked.mentions() if compound.start() < m.start < compound.end() and not m.column.time
        ):  # "average annual sales growth"
            asked.blank(compound.start(), each.start)
            asked.blank(each.end, compound.end())
    for pattern in (
        _COMPOUND,
        _SLOPE,
        TESTED,
        r"on average|over time|over the years|up or down|fastest|highest|a (?:year|month)",
    ):
        asked.take_all(pattern)
    time = take_time(asked)
    period, since, periods = take_period(asked), asked.take("since"), take_periods(asked, time)
    if (
        len(periods) > 2
        or len({each.period for each in periods}) > 1
        or (periods[1:] and any(each.op != "in" for each in periods))
    ):
        raise Doubt("Name the first and the last period, such as two years.")
    if len(periods) == 2:
        period = period or step or periods[0].period
        periods = [
            replace(periods[0], op="between", values=tuple(sorted((each.values[0] for each in periods), key=str)))
        ]
    elif periods and since:
        periods = [replace(periods[0], op=">=")]
    apart_by = [m.column for m in asked.mentions() if is_label(m.column) and asked.before(m, "by|each|per|which")]
    groups = tuple(map(group_of, asked.take_columns(lambda column: column in apart_by and not column.time, most=1)))
    query = asked.with_figure(
        asked.rest(_OWN), "compound annual growth rate of {}" if compound else "is there a significant trend in {}?"
    )
    groups += tuple(group for group in query.groups if not scope.is_timeline(asked.catalog, group))
    column = scope.profile(asked.catalog, time)
    along = Group(**time.place(), period=period or step or ("year" if compound else usual_period(column)))
    measures = tuple(replace(each, aggregate=None) if query.is_raw else each for each in query.measures)
    return replace(query, measures=measures, groups=(along, *groups), filters=(*query.filters, *periods)), Options(
        "compound" if compound else "linear"
    )


def rates_of_growth(df: pd.DataFrame, value: str, by: list[str], days: float) -> tuple[pd.DataFrame, Facts]:
    """`days` is a period's length. A compound rate needs both ends to be above zero."""
    df = (
        df.assign(Period=as_dates(df["Period"]))
        .dropna()
        .astype({value: float})
        .sort_values("Period", ignore_index=True)
    )
    rows = []
    for _, part in df.groupby(by or (lambda row: 0), observed=True):
        first, last = part.iloc[0], part.iloc[-1]
        steps = round((last["Period"] - first["Period"]).days / days)
        if steps and min(first[value], last[value]) > 0:
            rate = (last[value] / first[value]) ** (1 / steps) - 1
            rows.append(
                (
                    *first[by],
                    rate,
                    first["Period"],
                    first[value],
                    last["Period"],
                    last[value],
                    part[value].pct_change().mean(),
                )
            )
    if not rows:
        raise ArithmeticError("A rate of growth needs two whole periods or more, whose first and last are above zero.")
    rates = pd.DataFrame(rows, columns=[*by, "Compound growth", "From", "First", "To", "Last", "Mean growth"])
    return (
        (rates.sort_values("Compound growth", ascending=False, ignore_index=True), {})
        if by
        else (df, {str(name): cell for name, cell in rates.iloc[0].items()})
    )


def straight_trend(df: pd.DataFrame, value: str, days: float) -> tuple[pd.DataFrame, Facts]:
    """Least squares. Neighbouring periods tend to be alike, so the test counts fewer than there are."""
    from scipy import special

    df = (
        df.assign(Period=as_dates(df["Period"]))
        .dropna()
        .astype({value: float})
        .sort_values("Period", ignore_index=True)
    )
    x, y = ((df["Period"] - df["Period"].min()).dt.days / days).round().to_numpy(), df[value].to_numpy()
    if len(y) < 4 or not y.std():
        raise ArithmeticError("A trend needs four whole periods or more, and values that vary.")
    slope, intercept = np.polyfit(x, y, 1)
    misses = y - intercept - slope * x
    squares = max(misses @ misses, 1e-20 * y.var())
    alike = max(misses[1:] @ misses[:-1] / squares, 0)
    free = max(len(y) * (1 - alike) / (1 + alike) - 2, 1)
    t = slope / np.sqrt(squares / free / (x.var() * len(x)))
    return df, {"slope": slope, "r_squared": 1 - squares / (y.var() * len(y)), "p": 2 * special.stdtr(free, -abs(t))}


def run(job: Job, options: Options) -> Result:
    line = Timeline(job)
    job.needs(
        len(job.asked.measures) == 1 and not job.asked.is_raw and len(line.groups) <= (options.kind == "compound"),
        "one figure, and for a compound rate at most one group",
    )
    period, figure = line.period or "year", job.figure(job.asked.measures[0])
    span = _span(job, line, period)
    by = [apart(wording.capital(job.name(group)), "Period", "From", "To", "First", "Last") for group in line.groups]
    sql = job.sql(("Period", *by, figure.title), groups=(line.group(period), *line.groups), filters=line.filters(span))
    styles = figure.styles(
        figure.title,
        "First",
        "Last",
        Period=period,
        From=period,
        To=period,
        **dict.fromkeys(("Compound growth", "Mean growth"), "fraction"),
    )
    chart = Chart(
        "line",
        x="Period",
        y=(figure.title,),
        title=f"{figure.words} by {period}",
        labels={"Period": period.title()},
        **styles,
    )
    if options.kind == "linear":
        table, facts = job.work(sql, straight_trend, value=figure.title, days=calendar.days_in(period))
        text = (
            f"{figure.title} {'rose' if facts['slope'] > 0 else 'fell'} by {figure.amount(facts['slope'])} a {period}"
            f" along the trend from {span}"
        )
        text += (
            f" (n = {len(table):,} {period}s, least squares, R² {precise(facts['r_squared'])},"
            f" {p_value(facts['p'])}). {verdict(facts['p'], 'trend')}"
        )
        return job.done(
            table,
            replace(chart, trend=True),
            text,
            f"Fitted a straight line to the {period}s. The test allows for neighbours being alike.",
        )
    table, facts = job.work(sql, rates_of_growth, value=figure.title, by=by, days=calendar.days_in(period))
    if by:
        said = (f"{row[0]} {percent(row[1])}" for row in table.itertuples(index=False))
        text = f"Compound growth in {figure.bare} a {period}, {span}: {some(said, 8)}."
        chart = Chart(
            "bar",
            x=by[0],
            y=("Compound growth",),
            title=f"compound growth in {figure.bare} a {period}, by {by[0].lower()}",
            **styles,
        )
        if table["From"].nunique() + table["To"].nunique() > 2:
            job.note(
                "caution",
                (
                    f"Some {job.things(line.groups[0])} start later or end sooner, and each rate is over its"
                    f" own {period}s."
                ),
            )
    else:
        text = _sentence(figure, facts, period)
    return job.done(
        table, chart, text, f"Found the steady rate that takes the first {period}'s {figure.words} to the last's."
    )


def _span(job: Job, line: Timeline, period: str) -> Span:
    """Periods that were named stay in, with a caution where the data covers them in part."""
    if (
        line.span
        and line.span.period == period
        and line.span.is_whole
        and any(test.op == "between" for test in job.asked.filters)
    ):
        if not line.is_covered(line.span):
            job.note(
                "partial",
                (
                    f"The data runs from {label(line.first, 'day')} to {label(line.last, 'day')},"
                    " so an end is incomplete and the rate is distorted."
                ),
            )
        return line.span
    return line.whole_periods(period)


def _sentence(figure: Figure, facts: Facts, period: str) -> str:
    rate, ends = (
        facts["Compound growth"],
        [f"{figure(facts[value])} in {label(facts[at], period)}" for at, value in (("From", "First"), ("To", "Last"))],
    )
    text = (
        f"{figure.title} {'grew' if rate >= 0 else 'shrank'} at a compound rate of {percent(abs(rate))} a {period},"
        f" from {ends[0]} to {ends[1]}: {percent(facts['Last'] / facts['First'] - 1)} in all."
    )
    differs = np.isfinite(facts["Mean growth"]) and percent(facts["Mean growth"]) != percent(rate)
    return (
        text + f" The plain average of the {period}s' own rates is {percent(facts['Mean growth'])}."
        if differs
        else text
    )


METHOD = Method(
    "One measure's compound rate of growth, or its straight trend, along a group of periods.", Options, read, run
)
