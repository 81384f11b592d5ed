"""Concentration: a Pareto chart, the share of the largest few, and how many make up most of a total."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from typing import Literal

import pandas as pd

from askplot.analyses.asking import NUMBER, PERCENT, Asked, Doubt, group_of, is_label, main_labels, number_of
from askplot.analyses.job import Job, Method, refuse, subquery
from askplot.analyses.periods import UNIT, take_periods, take_time
from askplot.analyses.wording import Figure, apart, percent, some
from askplot.core.chart import Chart
from askplot.core.query import Measure, Part, Query
from askplot.core.result import Result
from askplot.core.sql import identifier
from askplot.query import wording

_NAMED = (
    r"pareto|80 ?/? ?20(?: rule)?|concentrat(?:ed|ion)|long tail|lorenz(?: curve)?|vital few"
    r"|(?:dependent|reliant) (?:are we )?on"
)
_BIG = (
    r"top|biggest|largest|best(?: selling)?|highest|leading|busiest|most (?:common|frequent|popular|valuable"
    r"|profitable)|bottom|smallest"
)
_FRACTIONS = {
    "half": 0.5,
    "quarter": 0.25,
    "third": 1 / 3,
    "fifth": 0.2,
    "tenth": 0.1,
    "decile": 0.1,
    "quintile": 0.2,
    "quartile": 0.25,
}
_TOP_SHARE = rf"({_BIG}) (?:({NUMBER}){PERCENT}|({'|'.join(_FRACTIONS)}))(?: of)?"
_TOP_COUNT = rf"({_BIG}) ({NUMBER})|({NUMBER}) ({_BIG})"
_ASKS_SHARE = (
    r"(?:what|which|how (?:big|large) a) (?:\w+ ){0,2}(?:share|percent(?:age)?|%|proportion|fraction|portion|part)"
    r"|how much of|together|combined|between them|collectively|(?:account|accounts|accounted) for"
)
_MAKE = (
    r"makes? up|made up|making up|account(?:s|ed|ing)? for|reach|cover|generates?|generated|drives?|produces?"
    r"|brings?(?: in)?|contributes?|represents?|hit|get to|adds? up to|makes?|gives?(?: us)?|explains?"
    r"|responsible for|comprise|hold"
)
_REACH = (
    rf"(?:{_MAKE}) (?:the first |at least |about |over |the top )?(?:({NUMBER}){PERCENT}|(half)|(two thirds)"
    r"|(three quarters))"
)
_OWN = """
    share shares percent percentage percentages pct proportion fraction portion part together combined collectively
    cumulative running line curve diagram take takes took needed required need fewest few smallest minimum number up
    account accounts accounted represent represents generate generates generated contribute contributes contributed
    contribution bring brings brought came coming makes drive drives driven hold holds rule principle apply follow top
    biggest largest big large sorted descending ranked terms grand whole responsible produce produced attributable go
    goes
"""
_MOST_BARS, _POINTS = 30, 200


@dataclass(frozen=True)
class Options(Part):
    top: int | None = None  # the share of this many
    top_share: float | None = None  # or of this fraction of the members
    reach: float = 0.8  # how many make up this much
    end: Literal["top", "bottom"] = "top"


def read(asked: Asked) -> tuple[Query, Options] | None:
    if not asked.hints(
        "pareto 80 concentrat tail lorenz vital depend relian % percent pct half third quarters share proportion"
        " fraction portion part much together combined them collectively account"
    ):
        return None
    if asked.says("concentrations?") and not asked.says("pareto|across|among|top|customer|revenue|sales|risk"):
        return None  # that of a gas or a drug
    named = bool(asked.take_all(_NAMED))
    if (options := _take_options(asked, named)) is None:
        return None
    if (options.top or options.top_share) and (found := asked.take(_REACH)) and found[1]:
        options = replace(options, reach=number_of(found[1]) / 100)
    asked.take_all(
        r"how (?:many|few)|(?:the )?(?:smallest|minimum|fewest) number of|between them|%|in (?:percent|total)"
    )
    labels = [m for m in asked.mentions() if not m.values and is_label(m.column) and asked.stands_alone(m)]
    near = [
        m
        for m in labels
        if asked.before(
            m, r"by|across|among|many|few|which|\d+|(?:%|percent|decile) of|common|frequent|biggest|largest|" + NUMBER
        )
    ]
    wanted = [column for each in (near or labels)[:1] for column in (each.column, *each.rivals)]
    columns = asked.take_columns(lambda column: column in wanted, most=1)
    counted = asked.hints("common frequent busiest popular")
    periods = take_periods(asked, take_time(asked)) if asked.says(rf"latest (?:\w+ )?(?:{UNIT})s?") else []
    query = asked.rest(_OWN)
    query = replace(query, filters=(*query.filters, *periods))
    groups = (*map(group_of, columns), *(group for group in query.groups if group.period != "auto"))
    if not groups and asked.last and not query.measures:
        groups = asked.last.groups
    if len(groups) != 1:
        if not named:
            return None
        labelled = main_labels(asked.catalog, asked.table, 10**9)[::-1]
        raise Doubt("Across what?", (f"{asked.text.rstrip('?. ')} by {each.name}" for each in labelled if not groups))
    if counted and not query.measures:
        query = replace(query, measures=(Measure(table=query.table),))
    query = asked.with_figure(
        replace(query, groups=groups), asked.text.rstrip("?. ").replace("{", "").replace("}", "") + " ({})"
    )
    return replace(
        query, measures=tuple(replace(m, aggregate=None) if query.is_raw else m for m in query.measures)
    ), options


def _take_options(asked: Asked, named: bool) -> Options | None:
    options = Options()
    asks = asked.says(_ASKS_SHARE) and not asked.says("each|every|per|respectively")
    if (named or asks or asked.says("share")) and (found := asked.take(_TOP_SHARE)):
        share = number_of(found[2]) / 100 if found[2] else _FRACTIONS[found[3].lower()]
        options = Options(top_share=share, end=_end(found[1]))
    elif (named or asks) and (found := asked.take(_TOP_COUNT)):
        options = Options(top=int(number_of(found[2] or found[3])), end=_end(found[1] or found[4]))
    elif (named or asked.says("how (?:many|few)|which|what|number of|fewest")) and (found := asked.take(_REACH)):
        options = Options(
            reach=number_of(found[1]) / 100 if found[1] else 0.5 if found[2] else 2 / 3 if found[3] else 0.75
        )
    elif asked.says(_REACH) and (found := asked.take(rf"({NUMBER}){PERCENT} of(?= .*(?:{_MAKE}))")):
        options = Options(top_share=number_of(found[1]) / 100)
    elif asks and asked.take(r"(?:single|one) (?:biggest|largest|best|top)"):
        options = Options(top=1)
    elif not named and not (
        asked.says(r"cumulative (?:share|percent\w*|%)")
        and asked.take("(?:largest|biggest|highest) first|descending|ranked|sorted")
    ):
        return None
    return options


def _end(word: str) -> Literal["top", "bottom"]:
    return "bottom" if word.lower() in ("bottom", "smallest") else "top"


def run(job: Job, options: Options) -> Result:
    job.needs(len(job.asked.measures) == len(job.groups) == 1 and not job.asked.is_raw, "one figure and one group")
    job.needs(
        0 < options.reach <= 1 and 0 < (options.top_share or 1) <= 1 and (options.top or 1) > 0,
        "shares above 0 and up to 100%",
    )
    figure, things = job.figure(job.asked.measures[0]), job.things(job.groups[0])
    job.needs(
        figure.adds_up or (figure.measure.each == "sum" and figure.measure.aggregate == "last"),
        "a figure that adds up, such as a total or a count",
    )
    name = apart(wording.capital(job.name(job.groups[0])), "Rank", "Share", "Members", figure.title)
    table = job.fetch(_sql(job, name, figure.title, options))
    count = int(table["Rank"].iloc[-1])
    if table["Cumulative share"].isna().any():
        raise refuse(f"The {figure.words} is not above zero, so it has no shares.")
    if table[figure.title].min() < 0:
        job.note("caution", f"Some {things} are below zero, so the cumulative share passes 100% before it ends there.")
    if figure.measure.aggregate == "distinct":
        job.note("caution", f"One that belongs to several {things} counts under each.")
    styles = figure.styles(figure.title, Share="fraction", **{"Cumulative share": "fraction"})
    if count <= _MOST_BARS:
        chart = Chart(
            "pareto",
            x=name,
            y=(figure.title, "Cumulative share"),
            title=f"Pareto chart of {figure.bare} by {job.name(job.groups[0])}",
            **styles,
        )
    else:
        first = "largest" if options.end == "top" else "smallest"
        chart = Chart(
            "line",
            x="Rank",
            y=("Cumulative share",),
            title=f"cumulative share of {figure.bare} by {job.name(job.groups[0])}",
            labels={"Rank": f"Number of {things}, the {first} first"},
            **styles,
        )
    if len(table) < count:
        job.note(
            "sampled",
            f"The curve is drawn through {len(table):,} of the {count:,} {things}. Its shares count them all.",
        )
    method = f"Ranked the {things} by {figure.words}, and accumulated their shares of the whole."
    return job.done(table, chart, _sentence(job, figure, table, options), method)


def _sql(job: Job, name: str, value: str, options: Options) -> str:
    """However many members there are, only a curve's worth leave the engine, with those that the sentence needs."""
    order = f"ORDER BY amount{' DESC' * (options.end == 'top')}, member"
    ranked = (
        f"SELECT member, amount, ROW_NUMBER() OVER ({order}) AS place, COUNT(*) OVER () AS members,\n"
        f"       SUM(amount) OVER ({order} ROWS UNBOUNDED PRECEDING) AS so_far, SUM(amount) OVER () AS total\n"
        f"FROM {subquery(job.sql(('member', 'amount')), 'amounts')}\nWHERE amount IS NOT NULL"
    )
    goal = f"{options.reach - 1e-12!r} * total"
    kept = [
        f"place <= {_MOST_BARS}",
        f"FLOOR(place * {_POINTS}.0 / members) > FLOOR((place - 1) * {_POINTS}.0 / members)",
        f"(so_far >= {goal} AND so_far - amount < {goal})",
        f"place = {options.top}" if options.top else f"ABS(place - {options.top_share or 0.2!r} * members) <= 1",
    ]
    return (
        f'SELECT place AS "Rank", member AS {identifier(name)}, amount AS {identifier(value)},\n'
        '       CASE WHEN total > 0 THEN amount / total END AS "Share",\n'
        '       CASE WHEN total > 0 THEN so_far / total END AS "Cumulative share"\n'
        f"FROM {subquery(ranked, 'ranked')}\nWHERE " + "\n   OR ".join(kept) + '\nORDER BY "Rank"'
    )


def _sentence(job: Job, figure: Figure, table: pd.DataFrame, options: Options) -> str:
    things, count = job.things(job.groups[0]), int(table["Rank"].iloc[-1])
    shares, whole = table.set_index("Rank")["Cumulative share"], figure.bare.removeprefix("number of ")
    needed = int(shares.index[shares >= options.reach - 1e-12][0])
    top = min(options.top or max(math.floor((options.top_share or 0.2) * count + 0.5), 1), count)

    def named(first: int) -> str:
        rows = table.head(first).itertuples(index=False)
        said = (str(row[1]) + f" ({percent(row[3])})" * (first <= 10) for row in rows)
        return f": {some(said, _MOST_BARS)}" if first <= _MOST_BARS else ""

    reach = (
        f"It takes {needed:,} of the {count:,} {things} ({percent(needed / count)}) to reach"
        f" {percent(options.reach)} of {whole}"
    )
    which = f"{percent(options.top_share or 0.2)} of {things} ({top:,} of {count:,})"
    which = f"{top:,} of the {count:,} {things}" if options.top else which
    share = f"The {options.end} {which} make{'s' * (top == 1)} up {percent(shares[top])} of {whole}"
    if options.top or options.top_share:
        return f"{share}{named(top)}." + f" {reach}." * (options.end == "top")
    return f"{reach}{named(needed)}." + f" {share}." * (count >= 10)


METHOD = Method(
    "How much of one measure's total the largest members of one group make up: a Pareto chart.", Options, read, run
)
