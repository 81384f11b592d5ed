"""New, returning and lost customers in each period. Any key that repeats will do: patients, donors or devices."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Literal

import pandas as pd

from askplot.analyses.asking import Asked, Doubt, is_label
from askplot.analyses.job import Facts, Job, Method, subquery
from askplot.analyses.periods import FREQUENCIES, Span, Timeline, as_dates, label, take_period, take_periods, take_time
from askplot.analyses.wording import percent
from askplot.codegen.words import listed
from askplot.core.chart import Chart
from askplot.core.notes import Note
from askplot.core.profile import ColumnProfile
from askplot.core.query import Group, Measure, Part, Query
from askplot.core.result import Result
from askplot.query import calendar, scope, wording

Shown = Literal["new", "returning", "lost", "retention", "churn"]

PEOPLE = (
    "customer client buyer shopper purchaser user account member subscriber patient donor guest visitor player rider"
)
OWN = """
    buy buys bought buying purchase purchases purchased purchasing order orders ordered ordering place placed placing
    shop shopped visit visits visited transaction transactions active whose ever least still back share percent
    percentage proportion fraction rate rates count counts number of split breakdown break down trend acquire acquired
    gain gained win won add added bring brought signed joined unique distinct different went go on later following
    next with a one ones people time date stacked mix against brand up something new
"""
_PHRASES: dict[Shown, str] = {
    "churn": r"(?:churn|attrition) rates?",
    "retention": r"retention(?: rates?)?|retain(?:ed)?",
    "new": (
        r"(?:brand )?new(?:ly acquired)?|first ?tim(?:e|ers)|(?:for )?the (?:very )?first time"
        r"|(?:their )?first(?: ever)? (?:order|purchase|visit|transaction|booking)s?|acquir(?:e|ed)|acquisitions?"
    ),
    "returning": (
        r"returning|existing|(?<=vs\s)repeat|(?<=and\s)repeat|(?<=versus\s)repeat|recurring"
        r"|(?:bought|ordered|purchased|been|visited) (?:before|previously|earlier)(?!\s\d)"
    ),
    "lost": (
        r"los[et]|losing|churn(?:ed)?|lapsed|attrition|stopped (?:buying|ordering|coming)"
        r"|(?:did not|didn't) (?:come back|return)"
    ),
}


@dataclass(frozen=True)
class Options(Part):
    show: tuple[Shown, ...] = ("new", "returning", "lost")


def _repeats(column: ColumnProfile) -> bool:
    return is_label(column) and not column.time and 2 < column.distinct < column.count


def take_key(asked: Asked, beside: str = "") -> ColumnProfile | None:
    """The column that says who. With `beside`, one that is no word for people must follow those words."""
    named = [m for m in asked.mentions() if not m.values and any(map(_repeats, (m.column, *m.rivals)))]
    people = [m for m in named if asked.text[m.start : m.end].lower().startswith(tuple(PEOPLE.split()))]
    for each in people or [m for m in named if asked.before(m, beside or "of|many") and m.column.distinct > 12]:
        if all(other.column.distinct <= 12 for other in [each] if not each.rivals):  # "customer type" is no key
            continue
        for same in (m for m in named if m.column == each.column):
            asked.use(same)
        return max(filter(_repeats, (each.column, *each.rivals)), key=lambda column: column.distinct)
    typed = asked.take_all(rf"(?:{PEOPLE.replace(' ', '|')})s?")
    if beside and not typed:
        return None
    columns = filter(_repeats, asked.catalog.table(asked.table).columns.values())
    keys = [
        each for each in columns if any(word in each.name.lower() for word in PEOPLE.split()) and each.distinct > 12
    ]
    if not keys:
        return None
    key = max(keys, key=lambda column: column.distinct)
    asked.notes.append(Note("assumption", f"They were told apart by {key.name}."))
    return key


def counting(key: ColumnProfile) -> tuple[Measure, ...]:
    return (Measure(column=key.name, table=key.table, aggregate="distinct"),)


def key_of(job: Job) -> Group:
    measures = job.resolved.query.measures
    job.needs(
        len(measures) == 1 and measures[0].aggregate in ("distinct", "new"), "one measure: the distinct values of a key"
    )
    return Group(**measures[0].place())


def visits_sql(job: Job, line: Timeline, period: str) -> str:
    """A row for each key in each period in which it appears, over the whole history."""
    job.needs(period in FREQUENCIES and not line.groups, "days, weeks, months, quarters or years, and no other group")
    return job.sql(("who", "period"), measures=(), groups=(key_of(job), line.group(period)), filters=line.others)


def read(asked: Asked) -> tuple[Query, Options] | None:
    if not asked.hints(
        "churn attrition retention retain new first acqui return existing recurring before previous los"
        " lapsed stopped back"
    ):
        return None
    if not any(asked.says(pattern) for pattern in _PHRASES.values()) or not scope.time_of(asked.catalog, asked.table):
        return None
    show = [name for name, pattern in _PHRASES.items() if asked.take_all(pattern)]
    key = take_key(asked, "" if {"churn", "retention"} & {*show} else "new|returning|lost|churned|lapsed|time")
    if key is None:
        return None
    time, period = take_time(asked), take_period(asked)
    over_time = asked.take("over time")
    periods = take_periods(asked, time)
    if len(periods) == 2 and all(each.op == "in" for each in periods) and periods[0].period == periods[1].period:
        ends = sorted((each.values[0] for each in periods), key=str)
        onward = period is None and not {"new", "returning"} & {*show}  # those lost from one year to the next
        periods = [replace(periods[0], op="in" if onward else "between", values=tuple(ends[onward:]))]
        if (
            onward
            and calendar.span_of(ends[0], periods[0].period)[1] != calendar.span_of(ends[1], periods[0].period)[0]
        ):
            return None
    elif len(periods) == 1 and periods[0].op == "in" and (since := asked.take("(?:since|after|before)(?=\\s{4})")):
        periods = [replace(periods[0], op={"since": ">=", "after": ">", "before": "<"}[since[0].lower()])]  # type: ignore[arg-type]
    query = asked.rest(OWN)
    if any(measure.named for measure in query.measures) or any(group.period != "auto" for group in query.groups):
        raise Doubt(
            "I can count those who are new, returning or lost in each period, but not split other figures that way."
        )
    groups = (Group(**time.place(), period=period or "auto"),) if period or over_time else ()
    return replace(
        query, table=key.table, measures=counting(key), groups=groups, filters=(*query.filters, *periods)
    ), Options(tuple(show))


def comings_and_goings(df: pd.DataFrame, step: str, start: str, end: str) -> tuple[pd.DataFrame, Facts]:
    """The lost were there in the period before, and are not in this one."""
    df = df.set_index(as_dates(df.pop("period"))).sort_index()
    df = df.reindex(pd.date_range(df.index[0], max(df.index[-1], pd.Timestamp(end)), freq=step)).fillna(0).astype(int)
    before = df["active"].shift().where(lambda active: active > 0)
    table = pd.DataFrame(
        {"New": df["new"], "Returning": df["active"] - df["new"], "Lost": df["active"].shift() - df["kept"]}
    )
    table = table.assign(**{"Retention": df["kept"] / before, "Churn": 1 - df["kept"] / before, "Active": df["active"]})
    return table[start:end].rename_axis("Period").reset_index(), {}


def run(job: Job, options: Options) -> Result:
    line, things = Timeline(job), job.things(key_of(job))
    job.needs(options.show, "something to `show`")
    whole = "month" if (line.last - line.first).days < 730 or {"new", "returning"} & {*options.show} else "year"
    period = line.period or (line.span.period if line.span else calendar.own_period(line.column) or whole)
    span = line.span or Span(line.first, line.last, period)
    first, last = (
        calendar.floor(day, period)
        for day in (span.start, min(line.last, calendar.shift(span.end, "day", -bool(line.span))))
    )
    gap = (
        "period - previous"
        if period == "year"
        else f"DATE_DIFF('{'day' if period == 'week' else period}', previous, period)"
    )
    steps = (
        "SELECT period, LAG(period) OVER (PARTITION BY who ORDER BY period) AS previous\n"
        f"FROM {subquery(visits_sql(job, line, period), 'visits')}"
    )
    sql = (
        'SELECT period, COUNT(*) AS active, COUNT(*) - COUNT(previous) AS "new",\n'
        f"       COUNT(*) FILTER (WHERE {gap} = {7 if period == 'week' else 1}) AS kept\n"
        f"FROM {subquery(steps, 'steps')}\nGROUP BY period"
    )
    table, _ = job.work(sql, comings_and_goings, step=FREQUENCIES[period], start=str(first), end=str(last))
    shown = [name.title() for name in options.show]
    rates = [name for name in shown if name in ("Retention", "Churn")]
    drawn = rates or shown
    job.needs(table[drawn].notna().any(axis=None), f"an earlier {period} to compare with")
    if "New" in shown and first <= line.first:
        job.note(
            "caution",
            (
                f"The data starts in {label(calendar.floor(line.first, period), period)},"
                " so all who appear then count as new."
            ),
        )
    if not line.is_covered(Span(last, calendar.shift(last, period, 1), period)):
        job.note("partial", f"The data covers only a part of {label(last, period)}.")
    if line.others:
        job.note("assumption", "Only the rows that meet the conditions count as an earlier appearance.")
    chart = Chart(
        "value" if len(table) == 1 else "line" if rates or "Lost" in shown else "bar",
        x=None if len(table) == 1 else "Period",
        y=tuple(drawn),
        y_title=wording.capital(things) if len(drawn) > 1 and not rates else None,
        stack="stack" if drawn == ["New", "Returning"] and len(table) > 1 else None,
        title=(f"{listed(rates).lower()} of {things}" if rates else f"{listed(shown).lower()} {things}")
        + f" by {period}" * (len(table) > 1),
        labels={"Period": period.title()}
        | ({drawn[0]: f"{drawn[0]} {things}"} if len(drawn) == 1 and not rates else {}),
        formats={"Period": period, "Retention": "fraction", "Churn": "fraction"},  # type: ignore[dict-item]
    )
    method = (
        f"New {things} appear for the first time, and returning ones have appeared before."
        f" The lost appeared in the {period} before and not in this one; the rest of those were retained."
    )
    return job.done(
        table, chart, _sentence(table, shown, things, period), method, additive=("New", "Returning", "Lost")
    )


def _sentence(table: pd.DataFrame, shown: list[str], things: str, period: str) -> str:
    def said(row: pd.Series) -> str:
        if {"Retention", "Churn", "Lost"} & {*shown} and pd.notna(row["Churn"]):
            before = round(row["Lost"] / row["Churn"]) if row["Churn"] else None
            of = f"of the {f'{before:,} ' if before else ''}{things} of the {period} before"
            kept = (
                f"{percent(row['Retention'])} {of} were retained,"
                f" and {row['Lost']:,.0f} ({percent(row['Churn'])}) were lost"
            )
            lost = f"{row['Lost']:,.0f} {of} ({percent(row['Churn'])}) were lost"
            ending = [kept if "Retention" in shown else lost]
        else:
            ending = []
        counts = [
            f"{row[n]:,} {things} were {n.lower()} ({percent(row[n] / max(row['Active'], 1))} of {row['Active']:,})"
            for n in ("New", "Returning")
            if n in shown
        ]
        return listed([*counts, *ending])

    text = f"In {label(table['Period'].iloc[-1], period)}, {said(table.iloc[-1])}."
    if len(table) > 1 and "New" in shown:
        best = table.loc[table["New"].idxmax()]
        text = (
            f"There were {table['New'].sum():,} new {things} in all, and the most in {label(best['Period'], period)}"
            f" ({best['New']:,}). {text}"
        )
    return text


METHOD = Method(
    "New, returning and lost values of a key, and their retention, by period. The measure is its distinct count.",
    Options,
    read,
    run,
)
