"""Whether two columns of labels go together, or a rate differs between groups: the chi-square test."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from askplot.analyses.asking import Asked, Doubt, group_of
from askplot.analyses.correlation import TESTED
from askplot.analyses.difference import IS_REAL
from askplot.analyses.interval import INTERVAL, chart_of, names_for, with_intervals
from askplot.analyses.job import Facts, Job, Method
from askplot.analyses.samples import MOST_GROUPS, OWN, member_name, rate_sql, take_groups, take_level, take_outcome
from askplot.analyses.wording import apart, p_value, precise, some, verdict
from askplot.core.chart import Chart
from askplot.core.query import Measure, Part, Query
from askplot.core.result import Result
from askplot.query import wording

_NAMED = (
    r"(?:pearson'?s? )?(?:chi ?(?:squared?|sq|2|²)?|χ[²2]?)|(?:two ?)?(?:proportions? )?z ?test|proportions? test"
    r"|test of (?:independence|proportions)"
    r"|fisher'?s?(?: exact)?|cram[eé]r'?s v|independent(?= of|\W*$)|contingency"
)
_FEWEST_EXPECTED = 5


@dataclass(frozen=True)
class Options(Part):
    exact: bool = False  # Fisher's test, for two groups and two outcomes


def read(asked: Asked) -> tuple[Query, Options] | None:
    if not asked.hints(
        "chi χ test fisher cram independen contingency signific val chance statistic real noise luck fluke confidence"
    ):
        return None
    named = asked.says(_NAMED)
    if not (named or asked.says(IS_REAL) or asked.says(INTERVAL)) or asked.says("most significant"):
        return None
    options = Options(exact=asked.hints("fisher"))
    take_level(asked)
    for pattern in (_NAMED, TESTED, INTERVAL, r"a/b|t ?test|two (?:sided|tailed)"):
        asked.take_all(pattern)
    if (
        not asked.mentions()
        and asked.last
        and asked.last.groups
        and asked.last.measures
        and not asked.last.measures[0].named
    ):
        asked.conditions(OWN)
        asked.follows_up = True
        return replace(asked.last, share=None, limit=None, rank=None), options
    rate = (
        take_outcome(asked)
        if not any(m.column.role == "measure" and m.column.distinct > 2 for m in asked.mentions())
        else None
    )
    groups, filters = take_groups(asked, or_rest=bool(rate))
    if not rate:
        groups += tuple(
            map(
                group_of, asked.take_columns(lambda column: column.distinct <= MOST_GROUPS and not column.dated, most=1)
            )
        )
    if len(groups) != (1 if rate else 2):
        if not named and not asked.says("differ|difference|different|test"):
            return None
        raise Doubt("For that test, name a figure and the groups to compare, or two columns of labels.")
    query = asked.conditions(f"{OWN} distribution mix counts")
    return replace(
        query, measures=(rate or Measure(table=query.table),), groups=groups, filters=(*query.filters, *filters)
    ), options


def chi_square(counts: pd.DataFrame, exact: bool) -> dict[str, float]:
    """With Yates's correction too, which many programs apply to two groups and two outcomes."""
    from scipy import special

    observed = counts.loc[counts.any(axis=1), counts.any()].to_numpy(float)
    if min(observed.shape) < 2:
        raise ArithmeticError("A test needs two groups or more, and two outcomes or more.")
    n, free = observed.sum(), (observed.shape[0] - 1) * (observed.shape[1] - 1)
    expected = np.outer(observed.sum(axis=1), observed.sum(axis=0)) / n
    statistic = ((observed - expected) ** 2 / expected).sum()
    facts = {"n": n, "chi_square": statistic, "free": free, "p": special.chdtrc(free, statistic)}
    facts |= {"v": np.sqrt(statistic / n / (min(observed.shape) - 1)), "fewest": expected.min()}
    if free == 1:
        facts["yates"] = special.chdtrc(1, ((abs(observed - expected) - 0.5).clip(0) ** 2 / expected).sum())
    if free == 1 and (exact or expected.min() < 5):
        from scipy import stats

        facts["fisher"] = stats.fisher_exact(observed.round()).pvalue
    return facts


def compare_rates(df: pd.DataFrame, name: str, value: str, exact: bool) -> tuple[pd.DataFrame, Facts]:
    counts = pd.DataFrame({"yes": df["hits"], "no": df["n"] - df["hits"]}).astype(float)
    table = with_intervals(df, name, value)[0].sort_values(value, ascending=False, kind="stable")
    return table, chi_square(counts, exact)


def cross_table(df: pd.DataFrame, rows: str, columns: str, exact: bool) -> tuple[pd.DataFrame, Facts]:
    df["Share"] = df["Count"] / df.groupby(rows, observed=True)["Count"].transform("sum")
    counts = df.pivot_table("Count", rows, columns, "sum", fill_value=0, observed=True)
    return df.sort_values([rows, columns], ignore_index=True), chi_square(counts, exact)


def run(job: Job, options: Options) -> Result:
    measure = job.asked.measures[0] if len(job.asked.measures) == 1 else Measure(aggregate="value")
    is_rate = measure.aggregate == "rate"
    job.needs(
        len(job.groups) == 2 - is_rate and measure.aggregate in ("rate", "count", None) and not measure.named,
        "a rate and one group, or a count and two groups",
    )
    if is_rate:
        figure = job.figure(measure)
        table, facts = job.work(
            rate_sql(job, figure.measure if figure.measure.where else measure),
            compare_rates,
            **names_for(job, figure),
            exact=options.exact,
        )
        rates = [
            f"{figure(row[1])} for {member_name(job, row[0])} (n = {row[-1]:,})"
            for row in table.itertuples(index=False)
        ]
        gap = figure.amount(np.ptp(table[figure.title]))
        text = f"The {figure.words} is {some(rates, 4)}: a {'difference' if len(rates) == 2 else 'range'} of {gap}."
        chart, what = chart_of(job, figure), "difference"
    else:
        one, other = (apart(wording.capital(job.name(group)), "Count", "Share") for group in job.groups)
        table, facts = job.work(
            job.sql((one, other, "Count")), cross_table, rows=one, columns=other, exact=options.exact
        )
        size = (
            "next to none"
            if facts["v"] < 0.1
            else "weak"
            if facts["v"] < 0.3
            else "moderate"
            if facts["v"] < 0.5
            else "strong"
        )
        text = (
            f"The association between {job.name(job.groups[0])} and {job.name(job.groups[1])} is {size} (Cramér's V"
            f" {precise(facts['v'])})."
        )
        title, what = f"share of each {job.name(job.groups[1])} within each {job.name(job.groups[0])}", "association"
        chart = Chart("heatmap", x=other, y=("Share",), color=one, title=title, formats={"Share": "fraction"})
    text += (
        f" By the chi-square test (n = {facts['n']:,.0f}), χ²({facts['free']}) = {precise(facts['chi_square'])} and"
        f" {p_value(facts['p'])}"
    )
    text += f", or {p_value(facts['yates'])} with Yates's correction." if "yates" in facts else "."
    if "fisher" in facts:
        text += f" By Fisher's exact test, which the verdict follows, {p_value(facts['fisher'])}."
    elif facts["fewest"] < _FEWEST_EXPECTED:
        job.note("caution", f"Some cells expect fewer than {_FEWEST_EXPECTED} rows, so the p-value is rough.")
    return job.done(
        table,
        chart,
        f"{text} {verdict(facts.get('fisher') or facts['p'], what)}",
        "Set each combination's count against what independence would give, by Pearson's chi-square test.",
    )


METHOD = Method(
    "A chi-square test: of a rate between one group's members, or of a count between two groups.", Options, read, run
)
