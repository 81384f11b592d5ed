"""What is interesting in a table: a few findings that survive a correction for how many things were tried."""

from __future__ import annotations

from dataclasses import dataclass, replace
from itertools import combinations
from math import prod
from typing import Any

import pandas as pd

from askplot.analyses.asking import Asked, group_of, main_labels, main_quantities, values_of
from askplot.analyses.growth import straight_trend
from askplot.analyses.job import Facts, Job, Method, refuse, subquery, union
from askplot.analyses.periods import Timeline, usual_period
from askplot.analyses.wording import percent
from askplot.core.chart import Chart
from askplot.core.errors import EmptyResultError
from askplot.core.profile import ColumnProfile
from askplot.core.query import Measure, Part, Query
from askplot.core.result import Result
from askplot.query import calendar, scope, wording

_OVERVIEW = (
    r"interesting|insights?|notable|noteworthy|takeaways?|(?:key|main|top) (?:findings|patterns|points)"
    r"|(?:what|anything) (?:\w+ )?(?:stands?|jumps?) out"
    r"|surpris(?:e me|ing)|what should i (?:know|look at)|what(?:'s| is) the story|eda"
    r"|exploratory(?: data)? analysis|(?:any|find|what) patterns|highlights"
    r"|(?:analy[sz]e|explore) (?:this|the|my) (?:data(?:set)?|file|table)|what (?:can|does) (?:you|the data"
    r"|this data) tell (?:me|us)"
)
_OWN = "some something few things thing facts fact key main most top findings patterns quick learn worth knowing"
_MOST_FIGURES, _MOST_LABELS, _MOST_MEMBERS, _MOST_CELLS = 5, 4, 20, 5_000


@dataclass(frozen=True)
class Options(Part):
    pass


def read(asked: Asked) -> tuple[Query, Options] | None:
    if not asked.hints(
        "interesting insight not takeaway key main top out surpris should story eda explor pattern"
        " highlights analy tell"
    ):
        return None
    if (
        not asked.take_all(_OVERVIEW)
        or any(not each.values for each in asked.mentions())
        or asked.says("days|weeks|months|years")
    ):
        return None
    query = asked.conditions(_OWN)
    return replace(query, measures=(Measure(table=query.table),)), Options()


def pooled(df: pd.DataFrame, label: str, a: int) -> pd.DataFrame:
    """Each member's size, mean and sum of squares about that mean, from those of the cells that it is split into."""
    cells = df[df[label].notna() & (df[f"n{a}"] > 0)]
    members, n, means = cells[label], cells[f"n{a}"], cells[f"mean{a}"]
    first = means.groupby(members).transform("first")  # so that like means pool to just the same
    mean = first + (n * (means - first)).groupby(members).transform("sum") / n.groupby(members).transform("sum")
    squares = (n - 1) * cells[f"sd{a}"].fillna(0) ** 2 + n * (means - mean) ** 2
    parts = pd.DataFrame({"n": n, "mean": mean, "squares": squares}, dtype=float).groupby(members)
    return parts.agg({"n": "sum", "mean": "first", "squares": "sum"})


def findings(
    df: pd.DataFrame, figures: list[str], labels: list[str], period: str, days: float
) -> tuple[pd.DataFrame, Facts]:
    """Differences between groups, correlations and trends. Each p-value is multiplied by the number of tests.

    `Strength` is the share of the variation that a finding accounts for.
    """
    from scipy import special

    found, tried, whole = [], 0, df[df["part"] == -1].iloc[0]
    links = whole.filter(regex=r"^r\d").astype(float)
    twins = {int(name.split("_")[1]) for name in links.index[links.abs() >= 0.98]}  # another column in new clothes
    for a, figure in ((a, figure) for a, figure in enumerate(figures) if a not in twins):
        for b, label in enumerate(labels):
            groups = pooled(df, f"label{b}", a).query("n >= 5")
            n, mean, squares = groups.to_numpy().T
            tried += 1
            if len(n) > 1 and squares.any():
                between, within, free = n @ (mean - n @ mean / n.sum()) ** 2, squares.sum(), n.sum() - len(n)
                p = special.fdtrc(len(n) - 1, free, between / (len(n) - 1) / (within / free))
                low, high = (
                    f"{mean[at]:,.{0 if abs(mean).max() >= 1000 else 2}f} for {groups.index[at]}"
                    for at in (mean.argmin(), mean.argmax())
                )
                found.append(
                    (
                        "groups",
                        figure,
                        f"Average {figure} differs by {label}: from {low} to {high}.",
                        f"Average {figure} by {label}",
                        between / (between + within),
                        p,
                    )
                )
        for b, other in enumerate(figures[a + 1 :], a + 1):
            r, n = links[f"r{a}_{b}"], whole[f"n{a}_{b}"]
            tried += 1
            if n > 4 and b not in twins:
                text = (
                    f"{other.capitalize() if other.islower() else other} tends to {'rise' if r > 0 else 'fall'} as"
                    f" {figure} rises (correlation {r:.2f})."
                )
                found.append(
                    (
                        "pairs",
                        figure,
                        text,
                        f"Scatter plot of {other} against {figure}",
                        r * r,
                        special.betainc(n / 2 - 1, 0.5, 1 - r * r),
                    )
                )
        series = df[df["part"] == -2]
        tried += bool(period)
        if series[f"trend{a}"].nunique() > 5:
            dates = series["period"].astype(int) if period == "year" else pd.to_datetime(series["period"])
            _, line = straight_trend(pd.DataFrame({"Period": dates, "y": series[f"trend{a}"]}), "y", days)
            text = (
                f"{figure.capitalize() if figure.islower() else figure} has"
                f" {'risen' if line['slope'] > 0 else 'fallen'} over time,"
                f" by about {abs(float(format(line['slope'], '.2g'))):,.10g} a {period}."
            )
            found.append(("trends", figure, text, f"{figure} by {period}", line["r_squared"], line["p"]))
    table = pd.DataFrame(found, columns=["kind", "figure", "Finding", "Question", "Strength", "p"])
    table = table[(table["p"] * tried < 0.05) & (table["Strength"] >= 0.02)].sort_values("Strength", ascending=False)
    table = table.drop_duplicates(["kind", "figure"]).groupby("kind").head(2)
    return table.drop(columns=["kind", "figure"]).head(5).reset_index(drop=True), {"tried": tried}


def run(job: Job, options: Options) -> Result:
    figures = main_quantities(job.catalog, job.table)[:_MOST_FIGURES]
    labels = main_labels(job.catalog, job.table, _MOST_MEMBERS)
    labels = sorted(labels, key=lambda each: scope.yes_value(each) is not None)[:_MOST_LABELS]
    if not figures:
        raise refuse(f"{job.table} has no column of numbers to look for patterns in.")
    sql, period = _sql(job, figures, labels)
    names = {
        "figures": [wording.spoken(each.name) for each in figures],
        "labels": [wording.spoken(each.name) for each in labels],
    }
    table, facts = job.work(sql, findings, **names, period=period, days=calendar.days_in(period or "day"))
    text = f"Nothing stands out: none of the {facts['tried']} patterns that I tried is both sizeable and beyond chance."
    if len(table):
        text = (
            f"{' '.join(table['Finding'])} {'These' if len(table) > 1 else 'This'} held up among {facts['tried']}"
            " patterns tried."
        )
    chart = Chart("table", title=f"what stands out in {job.table}", formats={"Strength": "fraction"})
    method = (
        f"Tested {facts['tried']} differences, correlations and trends, and kept the strongest that explain"
        f" {percent(0.02)} of the variation or more and pass Bonferroni's correction at 5%."
    )
    return job.done(table, chart, text, method, choices=map(wording.capital, table["Question"]))


def _sql(job: Job, figures: list[ColumnProfile], labels: list[ColumnProfile]) -> tuple[str, str]:
    """Rows of one shape: part -1 has the correlations, part -2 the periods, and the others the labels' cells."""
    places, pairs = range(len(figures)), list(combinations(range(len(figures)), 2))
    blank: dict[str, str] = {f"{kind}{a}": "NULL" for a in places for kind in ("n", "mean", "sd", "trend")}
    blank |= {f"{kind}{a}_{b}": "NULL" for a, b in pairs for kind in "rn"}

    texts = dict.fromkeys(["period", *(f"label{b}" for b in range(len(labels)))], "NULL")

    def select(part: int, source: str, **columns: str) -> str:
        shown = (
            f"CAST({sql} AS {'VARCHAR' if name in texts else 'DOUBLE'}) AS {name}"
            for name, sql in (texts | blank | columns).items()
        )
        return f"SELECT {part} AS part,\n       {', '.join(shown)}\nFROM {subquery(source, 'cells')}"

    xs, raw = [f"x{a}" for a in places], values_of(figures)
    links = {f"r{a}_{b}": f"CORR(x{a}, x{b})" for a, b in pairs} | {
        f"n{a}_{b}": f"COUNT(x{a} + CAST(x{b} AS DOUBLE))" if figures[a].nulls or figures[b].nulls else "COUNT(*)"
        for a, b in pairs
    }
    parts = [select(-1, job.sql(xs, measures=raw, groups=()), n0="COUNT(*)", **links)]
    moments = {
        f"{kind}{a}": f"{function}(x{a})"
        for a in places
        for kind, function in (("n", "COUNT"), ("mean", "AVG"), ("sd", "STDDEV_SAMP"))
    }
    for part, together in enumerate(_scans(labels)):
        keys = {f"label{labels.index(each)}": f"member{n}" for n, each in enumerate(together)}
        cells = job.sql([*keys.values(), *xs], measures=raw, groups=tuple(map(group_of, together)))
        parts.append(select(part, cells, **keys, **moments) + f"\nGROUP BY {', '.join(keys.values())}")
    time, period = scope.time_of(job.catalog, job.table), ""
    if time and (
        job.resolved.profile(time).dated
        or (job.resolved.profile(time).numeric and not calendar.century(job.resolved.profile(time)))
    ):
        line = Timeline(job)
        usual: Any = usual_period(line.column)
        try:
            span, period = line.whole_periods(usual), usual
        except EmptyResultError:
            return union(parts), ""
        series = line.figures_sql(span, tuple(replace(each, aggregate=None) for each in raw), xs)
        parts.append(select(-2, series, period="period", **{f"trend{a}": f"x{a}" for a in places}))
    return union(parts), period


def _scans(labels: list[ColumnProfile]) -> list[list[ColumnProfile]]:
    """Labels share a scan, unless one leaves rows out, as blanks and totals do, or their cells would be too many."""
    shared: list[ColumnProfile] = []
    for label in labels:
        if not (label.nulls or label.aggregates) and prod(each.distinct for each in (*shared, label)) <= _MOST_CELLS:
            shared.append(label)
    return [shared] * bool(shared) + [[label] for label in labels if label not in shared]


METHOD = Method("A few checked findings about a table, each with a question that follows it up.", Options, read, run)
