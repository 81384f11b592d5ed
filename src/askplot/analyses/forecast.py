"""A forecast with its interval. The model must beat a naive forecast on the latest periods, or that one is used."""

from __future__ import annotations

import math
import re
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from askplot.analyses.asking import NUMBER, Asked, Doubt, number_of
from askplot.analyses.interval import INTERVAL
from askplot.analyses.job import Facts, Job, Method, refuse
from askplot.analyses.periods import UNIT, Timeline, label, read_series, regular, take_periods, take_time
from askplot.analyses.seasonality import CYCLES
from askplot.analyses.wording import percent
from askplot.core.chart import Chart
from askplot.core.query import Part, Query
from askplot.core.result import Result
from askplot.query import calendar, scope

_FORECAST = r"forecast(?:s|ed|ing)?|extrapolat\w+|outlook"
_FORESEES = r"predict(?:ed|ions?)?|project(?:ed|ions?)?|will|expect(?:ed)?|going to|likely|estimated?|anticipate"
_AHEAD = (
    rf"(?:(?:for|over|in|during) )?(?:the )?(?:(?:next|coming|upcoming|following) (?:({NUMBER}|few) )?({UNIT})s?"
    rf"|({NUMBER}) ({UNIT})s? (?:ahead|out|forward|into the future|(?=forecast)))|(tomorrow)"
)
_OWN = (
    "future ahead like continue continues current trend history historical past range can should likely forward"
    " band uncertainty"
)
_USUAL = {"day": 14, "week": 8, "month": 6, "quarter": 4, "year": 3}


@dataclass(frozen=True)
class Options(Part):
    ahead: int | None = None  # periods past the last whole one


def read(asked: Asked) -> tuple[Query, Options] | None:
    if not asked.hints("forecast extrapolat outlook predict project will expect going likely estimate anticipate"):
        return None
    time = scope.time_of(asked.catalog, asked.table)
    last = calendar.extent(scope.profile(asked.catalog, time))[1] if time else None
    future = last and any(int(year[0]) > last.year for year in [asked.says(r"20\d\d")] if year)
    foresees = asked.says(_FORESEES) or asked.hints("forecast")
    if not (asked.says(_FORECAST) or (foresees and (future or asked.says(_AHEAD) or asked.says("future")))):
        return None
    own_forecast = any("forecast" in m.column.name.lower() and (m.end > 8 or m.start) for m in asked.mentions())
    if own_forecast and not future and not asked.says(_AHEAD):
        return None
    ahead = asked.take(_AHEAD)
    if verb := re.match(r"(?i)\W*(?:please |can you )?forecast(?= \w)", asked.left):  # whatever the columns are called
        asked.blank(*verb.span())
    asked.take_all(f"{_FORECAST}|{_FORESEES}|{INTERVAL}|(?:95 ?% )?(?:prediction )?intervals?|95 ?%")
    column = take_time(asked)
    until = take_periods(asked, column) if future else []
    unit = ((ahead[2] or ahead[4] or "day").lower()) if ahead else None
    own = calendar.own_period(scope.profile(asked.catalog, column))
    query = read_series(
        asked, _OWN, "forecast {}", own or (unit if unit in ("day", "week") else "month" if unit or until else None)
    )
    period: Any = query.groups[0].period
    if until and last:
        end = calendar.spans(until[-1])[-1][1] if until[-1].op == "in" else None
        if end is None:
            raise Doubt("Say how far ahead, such as the next 6 months.")
        return query, Options(math.ceil((end - last).days / calendar.days_in(period) - 0.1))
    count = (ahead[1] or ahead[3] or "1").lower().replace("few", "3") if ahead else ""
    return query, Options(
        max(round(number_of(count) * calendar.days_in(unit) / calendar.days_in(period)), 1) if unit else None
    )


def naive(values: pd.Series, cycle: int, ahead: int) -> np.ndarray:
    """Each period repeats the same one of the last cycle. Rows of mean, low and high."""
    steps = np.arange(ahead)
    mean = values.to_numpy()[steps % cycle - cycle]
    margin = 1.96 * np.sqrt((values.diff(cycle) ** 2).mean() * (steps // cycle + 1))
    return np.column_stack([mean, mean - margin, mean + margin])


def smoothed(values: pd.Series, cycle: int, ahead: int) -> np.ndarray:
    """Exponential smoothing with a damped trend, and with seasons where two cycles show them."""
    import warnings

    from statsmodels.tsa.exponential_smoothing.ets import ETSModel

    scale = values.abs().mean() or 1
    # A sum's last digit varies with the order of adding, and the fit would magnify that.
    scaled = (values / scale).round(8).reset_index(drop=True)
    seasons = {"seasonal": "add", "seasonal_periods": cycle} if cycle > 1 and len(values) >= 2 * cycle else {}
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # the backtest judges the fit
        fit = ETSModel(scaled, trend="add", damped_trend=True, **seasons).fit(disp=False)
        frame = fit.get_prediction(len(values), len(values) + ahead - 1).summary_frame()
    mean = frame["mean"].to_numpy()
    # The model's own interval forgets that its parameters were fitted to these very periods.
    margin = (frame["pi_upper"].to_numpy() - mean) * np.sqrt(len(values) / max(len(values) - len(fit.params), 4))
    return scale * np.column_stack([mean, mean - margin, mean + margin])


def foresee(
    df: pd.DataFrame, step: str, none_is_zero: bool, cycle: int, ahead: int, value: str
) -> tuple[pd.DataFrame, Facts]:
    history = regular(df, step, none_is_zero).tail(730)
    fewest = max(2 * cycle, 10, 2 * ahead)
    if history.count() < fewest or history.count() < 0.7 * len(history):
        raise ArithmeticError(
            f"The history is too short or has too many gaps. A forecast of {ahead} periods needs {fewest} whole"
            f" ones, and there are {history.count()}."
        )
    values = history.interpolate(limit_direction="both")
    held = max(min(max(ahead, cycle), len(values) // 4, len(values) - 2 * cycle), 3)
    past, truth = values.iloc[:-held], values.to_numpy()[-held:]
    model_error, naive_error = (
        abs(each[:, 0] - truth).mean() for each in (smoothed(past, cycle, held), naive(past, cycle, held))
    )
    rows = smoothed(values, cycle, ahead) if model_error < naive_error else naive(values, cycle, ahead)
    future = pd.DataFrame(
        rows, pd.date_range(values.index[-1], periods=ahead + 1, freq=step)[1:], ["Forecast", "Low", "High"]
    )
    table = pd.concat([history.to_frame(value), future.clip(lower=0 if values.min() >= 0 else None)])
    return table.rename_axis("Period").reset_index(), {
        "held": held,
        "model_error": model_error,
        "naive_error": naive_error,
        "size": abs(truth).mean(),
    }


def run(job: Job, options: Options) -> Result:
    line = Timeline(job)
    period = line.period or "month"
    sql, given = line.series(period)
    figure, cycle = job.figure(job.asked.measures[0]), CYCLES.get(period, 1)
    ahead = _USUAL[period] if options.ahead is None else options.ahead
    if ahead < 1:
        raise refuse("A forecast is for one period ahead or more.")
    table, facts = job.work(sql, foresee, **given, cycle=cycle, ahead=ahead, value=figure.title)

    def rough(value: float) -> str:
        return figure(float(f"{value:.3g}"))

    future = table.tail(ahead)
    said = [
        f"{rough(mean)} in {label(at, period)} (95% interval {rough(low)} to {rough(high)})"
        for at, _, mean, low, high in future.itertuples(index=False)
    ]
    text = f"The forecast of {figure.bare} is {' and '.join(dict.fromkeys([said[0], said[-1]]))}."
    if figure.measure.aggregate in ("sum", "count") and ahead > 1:
        text += f" The {ahead} {period}s add up to {rough(future['Forecast'].sum())}."
    simple = f"repeating the last {'week' if cycle == 7 else 'year' if cycle > 1 else period}"
    model, plain = (percent(facts[name] / (facts["size"] or 1)) for name in ("model_error", "naive_error"))
    wins = facts["model_error"] < facts["naive_error"]
    text += (
        f" Tried on the last {facts['held']} {period}s, exponential smoothing was off by {model} and {simple} by"
        f" {plain}, so the {'first' if wins else 'second'} was used."
    )
    job.note("caution", "A forecast assumes that the past pattern holds.")
    columns = (figure.title, "Forecast", "Low", "High")
    chart = Chart(
        "band",
        x="Period",
        y=columns,
        title=f"forecast of {figure.bare} by {period}",
        labels={"Period": period.title()},
        **figure.styles(*columns, Period=period),
    )
    return job.done(
        table,
        chart,
        text,
        (
            f"Forecast each {period} by {'exponential smoothing with a damped trend' if wins else simple},"
            " with a 95% interval."
        ),
    )


METHOD = Method(
    "A forecast of one measure along a group of periods, with an interval and a backtest.", Options, read, run
)
