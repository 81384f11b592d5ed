"""Whether groups differ in a number by more than chance: t-tests, analysis of variance, and tests of ranks."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
import pandas as pd

from askplot.analyses.asking import NUMBER, Asked, Doubt, is_quantity, main_labels, number_of
from askplot.analyses.correlation import TESTED
from askplot.analyses.interval import INTERVAL, chart_of, names_for, with_intervals
from askplot.analyses.job import Facts, Job, Method, subquery
from askplot.analyses.samples import (
    MOST_GROUPS,
    OWN,
    mean_of,
    member_name,
    moments_sql,
    observations_sql,
    take_groups,
    take_level,
    take_outcome,
)
from askplot.analyses.wording import Figure, p_value, percent, precise, some, verdict
from askplot.core.chart import Chart
from askplot.core.query import Formula, Measure, Part, Query
from askplot.core.result import Result
from askplot.query import scope

IS_REAL = (
    rf"{TESTED}|(?:difference|gap|that|this|it) (?:\w+ ){{0,8}}?(?:real|(?:just |only )?(?:noise|chance|luck"
    r"|a fluke))(?=\W*$|\W+or)|due to chance"
    r"|hypothesis test|test (?:whether|if|for|the hypothesis)|a/b test"
)
_T = (
    r"(?:(?:one|two|1|2|independent|unpaired|paired) ?(?:samples? )?)*(?:student'?s? |welch'?s? )?t ?(?:test"
    r"|stat(?:istic)?)s?|welch'?s?|(?:one ?way )?anova|analysis of variance|f ?(?:test|stat(?:istic)?)"
    r"|cohen'?s d|effect size"
)
_RANKS = r"mann ?whitney(?: u)?|wilcoxon(?: rank ?sum)?|rank ?sum|kruskal(?: wallis)?|non ?parametric"
_POOLED = r"student'?s?|(?:assum\w+ )?(?<!un)(?<!not\sassume\s)equal variances?|pooled(?: variances?)?"


@dataclass(frozen=True)
class Options(Part):
    test: Literal["usual", "pooled", "ranks"] = "usual"  # Welch's t for two groups, and one-way ANOVA for more
    against: float = 0  # with no group: the mean that is tested
    level: float = 0.95


def read(asked: Asked) -> tuple[Query, Options] | None:
    if not asked.hints(
        "signific val chance statistic real noise luck fluke test welch anova variance stat cohen effect whitney"
        " wilcoxon rank kruskal parametric confidence ci"
    ):
        return None
    ranks, pooled, named = asked.says(_RANKS), asked.says(_POOLED), asked.says(_T)
    if not (ranks or named or asked.says(IS_REAL) or asked.says(INTERVAL)) or asked.says(
        r"chi\w*|χ²?|fisher'?s?|most significant"
    ):
        return None
    if asked.says(r"signed rank|normal(?:ly|ity)?|shapiro|levene'?s?|two way|(?:one|1) (?:sided|tailed)"):
        raise Doubt(
            "I can run two-sided t-tests, one-way ANOVA, Mann-Whitney, Kruskal-Wallis and chi-square,"
            " and not that test."
        )
    paired, level = asked.says("paired"), take_level(asked)
    for pattern in (
        _RANKS,
        _T,
        r"(?:un)?equal variances?|two (?:sided|tailed)|assum\w+",
        _POOLED,
        TESTED,
        INTERVAL,
        r"a/b|[ft](?= and p)",
    ):
        asked.take_all(pattern)
    options = Options("ranks" if ranks else "pooled" if pooled else "usual", level=level)
    measure = take_outcome(asked)
    if (
        measure is None
        and asked.last
        and not asked.mentions()
        and len(asked.last.measures) == 1
        and asked.last.measures[0].named
    ):
        asked.conditions(OWN)
        asked.follows_up = True
        return replace(
            asked.last, measures=(replace(asked.last.measures[0], aggregate="mean"),), share=None, limit=None, rank=None
        ), options
    if measure is None or measure.aggregate == "rate":
        return None
    target = asked.take(
        r"(?:from|than|to|against|vs\.?|is|equals?|=|of|above"
        rf"|below) (?:an? \w+ of )?\$?(-?(?:{NUMBER}))(?! ?(?:vs|versus|and|or|-)?\W*\w)"
    )
    groups, filters = ((), ()) if target or paired else take_groups(asked, or_rest=True)
    if not groups and not target and (others := asked.take_columns(is_quantity, most=1)):
        measure = Measure(
            table=measure.table,
            aggregate="mean",
            formula=Formula(left=measure.field, op="-", right=scope.field_of(others[0])),
        )
    elif not groups and not target:
        labels = main_labels(asked.catalog, asked.table, MOST_GROUPS)
        raise Doubt(
            "Between which groups?", (f"does {measure.column} differ significantly by {each.name}?" for each in labels)
        )
    query = asked.conditions(f"{OWN} median medians distribution distributions")
    options = replace(options, against=number_of(target[1]) if target else 0)
    return replace(query, measures=(measure,), groups=groups, filters=(*query.filters, *filters)), options


def compare_means(
    df: pd.DataFrame, name: str, value: str, pooled: bool, against: float, level: float
) -> tuple[pd.DataFrame, Facts]:
    """One mean against a number, two by a t-test, or more by one-way analysis of variance."""
    from scipy import special

    df = df.sort_values("mean", ascending=False, kind="stable", ignore_index=True)
    n, mean, variance = (
        df["n"].to_numpy(float),
        df["mean"].to_numpy(float),
        df["sd"].astype(float).fillna(0).to_numpy() ** 2,
    )
    free = n.sum() - len(n)
    if free < 1 or not variance.any() or (len(n) < 3 and n.min() < 2):
        raise ArithmeticError("A test needs two values or more in each group, and values that vary.")
    table, within = with_intervals(df, name, value, level)[0], (n - 1) @ variance / free
    if len(n) > 2:
        between = n @ (mean - n @ mean / n.sum()) ** 2
        f = between / (len(n) - 1) / within
        return table, {
            "F": f,
            "free": free,
            "p": special.fdtrc(len(n) - 1, free, f),
            "explained": between / (between + within * free),
        }
    parts = (within if pooled else variance) / n
    free = free if pooled else parts.sum() ** 2 / (parts**2 / (n - 1)).sum()
    gap, error = mean[0] - (mean[1] if len(n) == 2 else against), np.sqrt(parts.sum())
    margin = special.stdtrit(free, (1 + level) / 2) * error
    facts = {"gap": gap, "low": gap - margin, "high": gap + margin, "d": gap / np.sqrt(within), "t": gap / error}
    return table, facts | {"free": free, "p": 2 * special.stdtr(free, -abs(gap / error))}


def compare_ranks(df: pd.DataFrame, name: str, value: str) -> tuple[pd.DataFrame, Facts]:
    """Mann-Whitney for two groups and Kruskal-Wallis for more, from how often each value occurs."""
    from scipy import stats

    samples = {
        member: np.repeat(rows["x"].to_numpy(float), rows["n"].to_numpy(int)) for member, rows in df.groupby("member")
    }
    if len(samples) < 2 or df["x"].nunique() < 2:
        raise ArithmeticError("A test needs two groups or more, and values that vary.")
    result = (stats.mannwhitneyu if len(samples) == 2 else stats.kruskal)(*samples.values())
    rows = [(member, *np.quantile(values, [0.5, 0.25, 0.75]), len(values)) for member, values in samples.items()]
    table = pd.DataFrame(rows, columns=[name, value, "Low", "High", "n"])
    return table.sort_values(value, ascending=False, kind="stable"), {"statistic": result.statistic, "p": result.pvalue}


def run(job: Job, options: Options) -> Result:
    job.needs(0.5 <= options.level < 1, "a `level` from 0.5 up to 1")
    measure = mean_of(job)
    if options.test == "ranks":
        return _by_ranks(job, measure)
    figure, pooled = job.figure(measure), options.test == "pooled"
    table, facts = job.work(
        moments_sql(job, measure),
        compare_means,
        **names_for(job, figure),
        pooled=pooled,
        against=options.against,
        level=options.level,
    )
    job.needs(bool(job.groups) <= len(table) - 1 < MOST_GROUPS, f"from 2 to {MOST_GROUPS} groups that have rows")
    means = [f"{figure(row[1])} for {member_name(job, row[0])}" for row in table.itertuples(index=False)]
    if len(table) > 2:
        test = "one-way analysis of variance"
        text = (
            f"{figure.title} runs from {means[-1]} to {means[0]}, and the {len(table)} groups account for"
            f" {percent(facts['explained'])} of the variation."
        )
        text += (
            f" By {test} (n = {table['n'].sum():,}), F({len(table) - 1}, {facts['free']:.0f}) = {precise(facts['F'])}"
            f" and {p_value(facts['p'])}."
        )
    else:
        test = "a one-sample t-test" if len(table) == 1 else "Student's t-test" if pooled else "Welch's t-test"
        sides = " and ".join(means) if job.groups else f"{figure(table.iloc[0, 1])} against {figure(options.against)}"
        text = (
            f"{figure.title} is {sides}: a difference of {figure(facts['gap'])} ({percent(options.level)} interval"
            f" {figure(facts['low'])} to {figure(facts['high'])}; Cohen's d {facts['d']:.2f})."
        )
        text += (
            f" By {test} (n = {' and '.join(f'{n:,}' for n in table['n'])}), t = {precise(facts['t'])} and"
            f" {p_value(facts['p'])}."
        )
    method = f"Compared the means by {test}, {'two-sided, ' * (len(table) < 3)}taking the rows as independent."
    return job.done(table, chart_of(job, figure, options.level), f"{text} {verdict(facts['p'], 'difference')}", method)


def _by_ranks(job: Job, measure: Measure) -> Result:
    figure: Figure = job.figure(replace(measure, aggregate="median"))
    sql = (
        f"SELECT member, x, COUNT(*) AS n\nFROM {subquery(observations_sql(job, measure), 'observations')}\n"
        "GROUP BY member, x"
    )
    names = names_for(job, figure)
    table, facts = job.work(sql, compare_ranks, **names)
    job.needs(len(table) <= MOST_GROUPS, f"{MOST_GROUPS} groups or fewer")
    test, letter = ("the Mann-Whitney test", "U") if len(table) == 2 else ("the Kruskal-Wallis test", "H")
    medians = some((f"{figure(row[1])} for {member_name(job, row[0])}" for row in table.itertuples(index=False)), 5)
    text = (
        f"{figure.title} is {medians}. By {test} (n = {table['n'].sum():,}), {letter} = {precise(facts['statistic'])}"
        f" and {p_value(facts['p'])}."
    )
    title = f"{figure.words} by {job.name(job.groups[0])}, with the middle half of the values"
    chart = Chart(
        "interval",
        x=names["name"],
        y=(figure.title, "Low", "High"),
        title=title,
        **figure.styles(figure.title, "Low", "High"),
    )
    return job.done(
        table,
        chart,
        f"{text} {verdict(facts['p'], 'difference')}",
        f"Compared the groups' ranks by {test}, taking the rows as independent.",
    )


METHOD = Method(
    "A test of whether one measure's mean differs between the members of a group, or from a number.", Options, read, run
)
