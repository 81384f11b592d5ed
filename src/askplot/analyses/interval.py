"""A confidence interval for a mean or a rate, overall or in each group."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from askplot.analyses.asking import Asked, Doubt
from askplot.analyses.job import Facts, Job, Method
from askplot.analyses.samples import (
    MOST_GROUPS,
    OWN,
    mean_of,
    moments_sql,
    rate_sql,
    take_groups,
    take_level,
    take_outcome,
)
from askplot.analyses.wording import Figure, apart, percent, precise, some
from askplot.core.chart import Chart
from askplot.core.query import Part, Query
from askplot.core.result import Result
from askplot.query import wording

INTERVAL = (
    r"confidence (?:intervals?|bounds?|limits|range|bands?)|(?<=%)ci|(?<=%\s)cis?|ci(?= (?:for|of|on|around))"
    r"|margins? of error|error bars|standard errors?(?: of the mean)?|interval estimate|(?<=%\s)interval"
)


@dataclass(frozen=True)
class Options(Part):
    level: float = 0.95


def read(asked: Asked) -> tuple[Query, Options] | None:
    if not asked.hints("confidence ci error interval") or not asked.says(INTERVAL) or asked.says("difference|differ"):
        return None
    asked.take_all(INTERVAL)
    level = take_level(asked)
    if asked.says(r"median|percentile|total|sum|variance|correlation"):
        raise Doubt("I can give an interval for a mean or for a rate.")
    measure = take_outcome(asked)
    groups, filters = take_groups(asked, or_rest=False) if measure else ((), ())
    own = f"{OWN} around construct build upper lower bound bounds confidence"
    query = (
        asked.conditions(own)
        if measure
        else asked.with_figure(asked.rest("around construct build"), "confidence interval for the mean {}")
    )
    return replace(
        query,
        measures=(measure,) if measure else query.measures,
        groups=groups or query.groups,
        filters=(*query.filters, *filters),
    ), Options(level)


def with_intervals(df: pd.DataFrame, name: str, value: str, level: float = 0.95) -> tuple[pd.DataFrame, Facts]:
    """Student's t interval for a mean, and Wilson's for a rate."""
    from scipy import special

    n, tail = df["n"].astype(float), (1 + level) / 2
    if "hits" in df:
        estimate, z = df["hits"].astype(float) / n, special.ndtri(tail)
        error = np.sqrt(estimate * (1 - estimate) / n)
        centre = (estimate + z**2 / (2 * n)) / (1 + z**2 / n)
        margin = z * np.sqrt(error**2 + (z / (2 * n)) ** 2) / (1 + z**2 / n)
    else:
        estimate = centre = df["mean"].astype(float)
        error = df["sd"].astype(float) / np.sqrt(n)
        margin = special.stdtrit(n - 1, tail) * error
    if margin.isna().all():
        raise ArithmeticError("That needs two values or more.")
    columns = {name: df["member"], value: estimate, "Low": centre - margin, "High": centre + margin}
    return pd.DataFrame({**columns, "Standard error": error, "n": n.astype(int)}), {}


def names_for(job: Job, figure: Figure) -> dict[str, str]:
    name = wording.capital(job.name(job.groups[0])) if job.groups else "Rows"
    return {"name": apart(name, "Low", "High", figure.title), "value": figure.title}


def chart_of(job: Job, figure: Figure, level: float = 0.95) -> Chart:
    name, value = names_for(job, figure).values()
    title = figure.words + "".join(f" by {job.name(group)}" for group in job.groups if group.named)
    return Chart(
        "interval",
        x=name,
        y=(value, "Low", "High"),
        title=f"{title}, with {percent(level)} intervals",
        **figure.styles(value, "Low", "High"),
    )


def run(job: Job, options: Options) -> Result:
    job.needs(0.5 <= options.level < 1 and job.asked.measures, "a figure, and a `level` from 0.5 up to 1")
    is_rate = job.asked.measures[0].aggregate == "rate"
    measure = (
        job.resolved.query.measures[0]
        if is_rate and job.resolved.query.measures[0].where
        else job.asked.measures[0]
        if is_rate
        else mean_of(job)
    )
    figure = job.figure(measure)
    table, _ = job.work(
        rate_sql(job, measure) if is_rate else moments_sql(job, measure),
        with_intervals,
        **names_for(job, figure),
        level=options.level,
    )
    job.needs(len(table) <= MOST_GROUPS, f"{MOST_GROUPS} groups or fewer")
    how = "Wilson's interval" if is_rate else "Student's t interval"
    if job.groups:
        said = (
            f"{name} {figure(value)} ({figure(low)} to {figure(high)}, n = {n:,})"
            for name, value, low, high, _, n in table.itertuples(index=False)
        )
        text = f"{figure.title}, with {percent(options.level)} confidence intervals: {some(said, 8)}."
    else:
        _, value, low, high, error, n = table.iloc[0]
        text = (
            f"The {figure.words} is {figure(value)}, with a {percent(options.level)} confidence interval of"
            f" {figure(low)} to {figure(high)}"
        )
        text += f" (± {figure.amount((high - low) / 2)}; standard error {precise(error)}, n = {n:,}, {how})."
    return job.done(
        table, chart_of(job, figure, options.level), text, f"Worked out {how}, taking the rows as a random sample."
    )


METHOD = Method("A confidence interval for one mean or rate, overall or in each group.", Options, read, run)
