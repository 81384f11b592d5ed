"""Periods that lie far from what their neighbours and their season would suggest."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
import pandas as pd

from askplot.analyses.asking import Asked
from askplot.analyses.job import Facts, Job, Method
from askplot.analyses.periods import UNIT, Timeline, label, read_series, regular
from askplot.analyses.seasonality import CYCLES
from askplot.analyses.wording import some
from askplot.core.chart import Chart
from askplot.core.query import Part, Query
from askplot.core.result import Result
from askplot.query import scope

_ODD = (
    r"unusual(?:ly)?|anomal(?:y|ies|ous)|abnormal(?:ly)?|odd|strange|weird|unexpected(?:ly)?"
    r"|out of (?:the ordinary|line)|st(?:and|ands|ood) out|outliers?|atypical"
)
_SPIKES = r"anomal(?:y|ies)|spikes|spikes? (?:or|and) (?:dips?|drops?)"
_OWN = (
    "high low or spike spikes dip dips drop drops detect detection flag spot highlight when sudden activity looked"
    " behaviour behavior period periods"
)


@dataclass(frozen=True)
class Options(Part):
    pass


def read(asked: Asked) -> tuple[Query, Options] | None:
    if not asked.hints("unusual anomal abnormal odd strange weird unexpected out atypical spike"):
        return None
    along = asked.says(rf"({UNIT})s|(?:which|what|any) ({UNIT})|(?:dai|week|month|quarter)ly|periods|dates|over time")
    if not ((along and asked.says(_ODD)) or asked.says(_SPIKES)) or not scope.time_of(asked.catalog, asked.table):
        return None
    if asked.says(r"iqr|inter ?quartile|tukey|deviations?|z ?scores?|sigma|how many(?= .*outlier)"):
        return None
    asked.take_all(f"{_ODD}|{_SPIKES}")
    unit = asked.take(rf"(?<!\d\s)({UNIT})s|(?:which|what|any) ({UNIT})|dates")
    period = ((unit[1] or unit[2] or "day").lower()) if unit else None
    return read_series(asked, _OWN, f"which {period or 'period'}s were unusual for {{}}?", period), Options()


def against_expected(
    df: pd.DataFrame, step: str, none_is_zero: bool, cycle: int, value: str
) -> tuple[pd.DataFrame, Facts]:
    """Expected is the median of the neighbours, plus the season's usual difference from it in the other cycles.

    The band is so wide that a series of pure noise would leave it, anywhere, about one time in twenty.
    """
    from scipy import special

    values = regular(df, step, none_is_zero)
    if values.count() < 12:
        raise ArithmeticError(
            f"Finding unusual periods needs 12 whole periods or more, and there are {values.count()}."
        )
    is_ratio = bool(values.min() > 0)  # swings grow with the level
    series, reach = np.log(values) if is_ratio else values, max(cycle // 2, 7 if cycle == 7 else 4)
    level = pd.concat([series.shift(n) for n in range(-reach, reach + 1) if n], axis=1).median(axis=1)
    if cycle > 1 and values.count() >= 3 * cycle:
        others = [(series - level).shift(n * cycle) for n in range(-8, 9) if n]
        level += pd.concat(others, axis=1).median(axis=1).fillna(0)
    misses = (series - level).abs()
    spread = 1.4826 * misses.median() or 1.2533 * misses.mean()
    margin = spread * special.stdtrit(0.37 * misses.count(), 1 - 0.025 / misses.count())
    table = pd.DataFrame({"Expected": level, "Low": level - margin, "High": level + margin})
    table = table.apply(np.exp) if is_ratio else table.clip(lower=0 if values.min() >= 0 else None)
    table.insert(0, value, values)
    table["Unusual"] = misses > margin + 1e-12
    return table.rename_axis("Period").reset_index(), {}


def run(job: Job, options: Options) -> Result:
    line = Timeline(job)
    period = line.period or "month"
    sql, given = line.series(period)
    figure = job.figure(job.asked.measures[0])
    table, _ = job.work(sql, against_expected, **given, cycle=CYCLES.get(period, 1), value=figure.title)
    far = (table[figure.title] - table["Expected"]).abs().sort_values(ascending=False, kind="stable").dropna().index
    found = table.loc[far][table.loc[far, "Unusual"]]

    def said(rows: pd.DataFrame) -> list[str]:
        return [
            f"{label(at, period)} ({figure(value)}, against about {figure(float(f'{usual:.3g}'))})"
            for at, value, usual, *_ in rows.itertuples(index=False)
        ]

    text = (
        f"None of the {len(table):,} {period}s has an unusual {figure.words}. The furthest from what was expected is"
        f" {said(table.loc[far[:1]])[0]}."
    )
    if len(found):
        text = (
            f"{len(found):,} of {len(table):,} {period}s {'has' if len(found) == 1 else 'have'} an unusual"
            f" {figure.words}: {some(said(found), 5)}."
        )
    columns = (figure.title, "Expected", "Low", "High")
    chart = Chart(
        "band",
        x="Period",
        y=columns,
        title=f"unusual {period}s in {figure.bare}",
        labels={"Period": period.title()},
        **figure.styles(*columns, Period=period),
    )
    return job.done(
        table,
        chart,
        text,
        (
            f"Set each {period} against the median of its neighbours and its season. The band allows for how many"
            f" {period}s were looked at."
        ),
    )


METHOD = Method("The periods in which one measure lies far from its neighbours and its season.", Options, read, run)
