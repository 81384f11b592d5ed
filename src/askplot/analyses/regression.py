"""A least-squares regression of one column on others, from the moments that the engine works out."""

from __future__ import annotations

from dataclasses import dataclass, replace
from itertools import combinations_with_replacement

import numpy as np
import pandas as pd

from askplot.analyses.asking import Asked, Doubt, is_label, values_of
from askplot.analyses.correlation import TESTED
from askplot.analyses.job import Facts, Job, Method, subquery
from askplot.analyses.wording import p_value, percent, precise, verdict
from askplot.codegen.words import listed
from askplot.core.chart import Chart
from askplot.core.query import Part, Query
from askplot.core.result import Result
from askplot.query import wording

_REGRESS = (
    r"(?:(?:simple|multiple|linear) )*regress(?:ion|ed|ing)?(?: (?:line|model|equation))?|ols|linear (?:model|fit)"
    r"|least squares|(?:line of )?best fit(?: line)?|fit (?:a |the )?(?:straight )?line"
)
_FIGURES = (
    r"slopes?|intercept|(?:adjusted )?(?:r ?squared?|r\^?2|r²)|coefficient of determination"
    r"|varia(?:nce|tion|bility)(?= (?:in|of) .* explain)"
)
_PER_UNIT = (
    r"(?:for|with|per) (?:each|every|an?|one) (?:extra|additional|more)(?: unit of)?"
    r"|per (?:extra|additional|unit(?: increase)?(?: of| in)?)"
    r"|for (?:each|every) (?:one )?unit(?: increase)?(?: of| in)?"
)
_OWN = """
    model fit fitted line linear equation coefficient coefficients predict predicts predicting predicted predictor
    predictors explained explains explaining function against effect impact well good goodness dependent independent
    response outcome target increase decrease change changes rise fall go goes up down average build percent
    percentage share proportion x y controlling plus together simple straight summary trend
"""
_MOST_POINTS, _MOST_PREDICTORS = 20_000, 10


@dataclass(frozen=True)
class Options(Part):
    pass


def read(asked: Asked) -> tuple[Query, Options] | None:
    if not asked.hints(
        "regress ols linear square fit slope intercept r2 r^2 r² determination varia extra additional unit more"
    ):
        return None
    figures = asked.says(_FIGURES) or (asked.says(_PER_UNIT) and asked.says("how much"))
    if not (figures or asked.says(_REGRESS)) or (
        not figures and asked.says(r"scatter\w*|add|with (?:a |the )?\w+ (?:\w+ )?line|plot|draw")
    ):
        return None
    if asked.says(r"logistic|logit|polynomial|quadratic|log|exponential|ridge|lasso"):
        raise Doubt("I can fit a straight line by least squares, and not that model.")
    named = [m for m in asked.mentions() if not m.values and m.column.numeric and asked.stands_alone(m)]
    if len({m.column.name for m in named}) < 2:
        if asked.says(
            r"time|trend|(?:per|a|each) (?:day|week|month|quarter|year)|(?:dai|week|month|year)ly"
        ) or not asked.says(_REGRESS):
            return None
        raise Doubt("A regression needs two columns of numbers. Say which to explain, and by which.")
    outcome = next(
        (
            m
            for m in named
            if asked.before(m, r"predict(?:s|ing)?|explains?|varia\w+ (?:in|of)|dependent variable|outcome|target")
            or asked.after(m, r"(?:as|is) (?:the )?(?:dependent|response|outcome|target|y)")
        ),
        None,
    )
    if outcome is None and (
        asked.before(named[0], r"(?:effect|impact|influence) of|extra|additional|unit of|unit increase in")
        or asked.after(named[0], r"(?:as|is) (?:the )?(?:independent|predictor|x)")
    ):
        outcome = named[-1]
    for pattern in (_REGRESS, _FIGURES, _PER_UNIT, TESTED):
        asked.take_all(pattern)
    columns = sorted(
        asked.take_columns(lambda column: column.numeric), key=lambda column: column != (outcome or named[0]).column
    )
    if labels := asked.take_columns(is_label):
        raise Doubt(f"I can regress on columns of numbers, and {labels[0].name} holds labels.")
    return replace(asked.conditions(_OWN), measures=values_of(columns)), Options()


def least_squares(df: pd.DataFrame, names: list[str]) -> tuple[pd.DataFrame, Facts]:
    """The first name is the outcome. Where the rows came too, they are the table; otherwise the coefficients are."""
    from scipy import special

    row, size = df.iloc[0], len(names)
    count, free = int(row["n"]), int(row["n"]) - size
    least, sums = (np.array([row[f"{kind}{n}"] for n in range(size)], dtype=float) for kind in ("least", "sum"))
    products = np.array([[row[f"sum{min(a, b)}_{max(a, b)}"] for a in range(size)] for b in range(size)], dtype=float)
    if free < 1 or not (np.diag(products) > 0).all():
        raise ArithmeticError("A regression needs more rows than columns, and columns that vary.")
    covariances = (products - np.outer(sums, sums) / count) / (count - 1)
    means, deviations = least + sums / count, np.sqrt(np.diag(covariances))
    r = covariances / np.outer(deviations, deviations)
    if np.linalg.cond(r[1:, 1:]) > 1e10:
        raise ArithmeticError("One of those columns follows exactly from the others. Leave it out.")
    inverse = np.linalg.inv(r[1:, 1:])
    weights = inverse @ r[0, 1:]
    fit, scale = min(weights @ r[0, 1:], 1), deviations[0] / deviations[1:]
    errors = np.sqrt((1 - fit) / free * np.diag(inverse)) * scale
    terms = pd.DataFrame({"Column": names[1:], "Slope": weights * scale})
    margin = special.stdtrit(free, 0.975) * errors
    terms = terms.assign(Low=terms["Slope"] - margin, High=terms["Slope"] + margin)
    terms["p"] = 2 * special.stdtr(free, -(terms["Slope"] / errors).abs())
    facts = {"terms": terms.to_dict("records"), "intercept": means[0] - terms["Slope"] @ means[1:], "n": count}
    facts |= {"r_squared": fit, "adjusted": 1 - (1 - fit) * (count - 1) / free}
    return (df[["x1", "x0"]].set_axis(names[::-1], axis=1) if "x0" in df else terms), facts


def run(job: Job, options: Options) -> Result:
    measures = tuple(replace(each, aggregate="value") for each in job.resolved.query.measures)
    numbers = all(each.named and job.resolved.profile(each).numeric for each in measures)
    job.needs(
        numbers and 1 < len(measures) <= _MOST_PREDICTORS + 1 and not job.groups,
        f"a column of numbers to explain, up to {_MOST_PREDICTORS} more to explain it by, and no group",
    )
    names, xs = (
        [each.column or wording.field(job.resolved, each) for each in measures],
        [f"x{n}" for n in range(len(measures))],
    )
    job.needs(len(set(names)) == len(names), "different columns")
    rows = (
        f"SELECT *\nFROM {subquery(job.sql(xs, measures=measures, groups=()), 'cells')}\n"
        f"WHERE {' AND '.join(f'{x} IS NOT NULL' for x in xs)}"
    )
    sql = _sums_sql(rows, len(xs))
    has_points = len(xs) == 2 and job.catalog.table(job.table).rows <= _MOST_POINTS
    table, facts = job.work(
        f"SELECT *\nFROM {subquery(rows, 'points')}\nCROSS JOIN {subquery(sql, 'moments')}" if has_points else sql,
        least_squares,
        names=names,
    )

    terms, title = facts["terms"], f"regression of {names[0]} on {listed(names[1:])}"
    fit = (
        f"R² is {precise(facts['r_squared'])}, so the fit explains {percent(facts['r_squared'])} of the"
        f" variation in {names[0]}"
    )
    if len(terms) == 1:
        term = terms[0]
        text = (
            f"The slope is {precise(term['Slope'])} (95% interval {precise(term['Low'])} to {precise(term['High'])}):"
            f" that is the change in {names[0]} for each unit of {names[1]}."
        )
        text += (
            f" The intercept is {precise(facts['intercept'])}. {fit} (n = {facts['n']:,}, least squares,"
            f" {p_value(term['p'])}). {verdict(term['p'], 'slope')}"
        )
    else:
        slopes = listed([f"{each['Column']} {precise(each['Slope'])} ({p_value(each['p'])})" for each in terms])
        text = (
            f"The slopes, each with the other columns held level: {slopes}."
            f" The intercept is {precise(facts['intercept'])}."
        )
        text += f" {fit} (adjusted {precise(facts['adjusted'])}, n = {facts['n']:,}, least squares)."
    chart = Chart(
        "interval",
        x="Column",
        y=("Slope", "Low", "High"),
        title=title,
        labels={"Slope": "Slope, with its 95% interval"},
    )
    if has_points:
        chart = Chart("scatter", x=names[1], y=(names[0],), title=title, trend=True)
    return job.done(
        table,
        chart,
        text,
        (
            "Fitted ordinary least squares to the rows that have every value. It takes the rows as independent,"
            " and shows no cause."
        ),
    )


def _sums_sql(rows: str, size: int) -> str:
    """Plain sums cost far less than CORR. Measured from each column's least value, they don't cancel."""
    places, known = range(size), subquery(rows, "known")
    least = f"SELECT {', '.join(f'CAST(MIN(x{n}) AS DOUBLE) AS least{n}' for n in places)}\nFROM {known}"
    shifted = (
        f"SELECT {', '.join(f'least{n}, x{n} - least{n} AS d{n}' for n in places)}\n"
        f"FROM {known}\nCROSS JOIN {subquery(least, 'origin')}"
    )
    sums = [f"MIN(least{n}) AS least{n}, SUM(d{n}) AS sum{n}" for n in places]
    sums += [f"SUM(d{a} * d{b}) AS sum{a}_{b}" for a, b in combinations_with_replacement(places, 2)]
    return "SELECT " + ",\n       ".join(["COUNT(*) AS n", *sums]) + f"\nFROM {subquery(shifted, 'shifted')}"


METHOD = Method("A least-squares fit of the first measure's own values on the other measures'.", Options, read, run)
