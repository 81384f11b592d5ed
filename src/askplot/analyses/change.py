"""What changed: the members that account for a rise or a fall. It is arithmetic, and never claims a cause."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

import pandas as pd

from askplot.analyses.asking import group_of, main_labels
from askplot.analyses.change_question import MOST_MEMBERS, Options, read
from askplot.analyses.job import Facts, Job, Method, refuse, union
from askplot.analyses.periods import Span, Timeline
from askplot.analyses.wording import Figure, apart, percent, some
from askplot.codegen.words import listed
from askplot.core.chart import Chart
from askplot.core.query import Filter, Group, Measure, Value
from askplot.core.result import Result
from askplot.query import calendar, wording

_MOST_TRIED = 6
_MOST_SHARE = 5  # past this, the parts nearly cancel, and a share of what is left says nothing


def parts_of_change(df: pd.DataFrame, name: str, start: str, end: str, scale: float = 1) -> tuple[pd.DataFrame, Facts]:
    """Each member's part of the change, between a first row for the start and a last for the end.

    A ratio's change is split exactly: the rate effect is each member's own change at its average weight, and the mix
    effect is its change of weight times how far its average rate lies from the whole's.
    """
    sides = [column for column in ("top", "bottom") if column in df]
    df = df.astype(dict.fromkeys(sides, float)).fillna(dict.fromkeys(sides, 0))
    wide: Any = df[df["whole"] == 0].pivot_table(sides, "member", "place", "sum", fill_value=0)
    if wide.columns.get_level_values("place").nunique() < 2:
        raise ArithmeticError(f"No rows match in one of {start} and {end}.")
    if df["whole"].any():  # blanks, and things that count under several members
        rest = df[df["whole"] == 1].set_index("place")[sides].unstack() - wide.sum()
        if (rest.abs() > 1e-9 * wide.abs().sum()).any():
            wide.loc["(blank, or counted twice)"] = rest
    if "bottom" in df:
        totals = scale * wide["top"].sum() / wide["bottom"].sum()
        levels = scale * wide["top"] / wide["bottom"].where(wide["bottom"] != 0)
        weights, rates = wide["bottom"] / wide["bottom"].sum(), levels.bfill(axis=1).ffill(axis=1).fillna(0)
        mix = (weights[1] - weights[0]) * (rates.mean(axis=1) - totals.mean())
        change = (
            scale * (wide["top"] / wide["bottom"].sum()).diff(axis=1)[1] - (weights[1] - weights[0]) * totals.mean()
        )
        effects = {"Mix effect": mix, "Rate effect": change - mix}
    else:
        totals, levels, effects = wide["top"].sum(), wide["top"], {}
        change = levels[1] - levels[0]
    total = totals[1] - totals[0]
    table = pd.DataFrame({"Change": change, start: levels[0], end: levels[1], **effects})
    table["Share of the change"] = change / total if total else float("nan")
    table = table.sort_values("Change", ascending=bool(total < 0), kind="stable")
    ends = [pd.DataFrame({"Change": [totals[place]]}, index=[period]) for place, period in enumerate((start, end))]
    table = pd.concat([ends[0], table.rename(index=str), ends[1]]).rename_axis(name).reset_index()
    return table, {"start": totals[0], "end": totals[1]} | {effect: each.sum() for effect, each in effects.items()}


def run(job: Job, options: Options) -> Result:
    line = Timeline(job)
    job.needs(
        len(job.asked.measures) == 1 and not job.asked.is_raw and len(line.groups) < 2,
        "one figure, and at most one group",
    )
    figure, asked = job.figure(job.asked.measures[0]), line.span or line.latest()
    now, before = line.like_for_like(asked, [_earlier(job, asked, options)])
    if before.end <= line.first or now.start > line.last:
        raise refuse(f"The data has nothing for {before if before.end <= line.first else now}.")
    if not line.is_covered(before):
        job.note("partial", f"The data covers only a part of {before}, so the change is overstated or understated.")
    group = line.groups[0] if line.groups else _most_telling(job, line, figure, (before, now))
    name = apart(wording.capital(job.name(group)), "Change")
    sql, scale = _sql(job, line, figure, group, (before, now))
    table, facts = job.work(sql, parts_of_change, name=name, start=str(before), end=str(now), scale=scale)

    line.leave_out_of_scope()
    chart = Chart(
        "waterfall",
        x=name,
        y=("Change",),
        title=f"change in {figure.bare} by {job.name(group)}, {before} to {now}",
        labels={"Change": figure.title},
        **figure.styles(
            "Change", str(before), str(now), "Mix effect", "Rate effect", **{"Share of the change": "fraction"}
        ),
    )
    job.note("caution", "This shows where the change happened, and not what caused it.")
    method = (
        f"Computed the {figure.words} for each {job.name(group)} in {before} and in {now}."
        " The parts add up to the whole change."
    )
    return job.done(table, chart, _sentence(figure, table, facts, options.member), method)


def _earlier(job: Job, now: Span, options: Options) -> Span:
    if options.since is None:
        return (
            now.year_earlier()
            if options.against == "year_earlier" or (not now.is_whole and now.period == "year")
            else now.before()
        )
    is_year = isinstance(options.since, int)
    try:
        start = calendar.span_of(options.since, "year" if is_year else now.period)[0]
    except (ValueError, OverflowError):
        start = now.start
    job.needs(start < now.start, "`since` to be a year or a date before the period")
    return (
        now.moved("year", start.year - now.start.year)
        if is_year
        else Span(start, calendar.shift(start, now.period, now.length), now.period)
    )


def _sql(job: Job, line: Timeline, figure: Figure, group: Group, spans: tuple[Span, Span]) -> tuple[str, float]:
    sides, scale = _sides(job, figure.measure)
    names = ["top", "bottom"][: len(sides)]
    exact = not (group.named and job.resolved.profile(group).nulls) and not group.bands and not group.items
    exact = exact and all(each.aggregate in ("sum", "count", None) and not each.per for each in sides)
    parts = []
    for place, span in enumerate(spans):
        given: dict[str, Any] = {"measures": sides, "filters": line.filters(span)}
        members = job.sql(["member", *names], groups=(group,), **given)
        parts.append(
            f"SELECT {place} AS place, 0 AS whole, CAST(member AS VARCHAR) AS member,"
            f" {', '.join(names)} FROM (\n{members}\n) AS members"
        )
        if not exact:
            parts.append(f"SELECT {place}, 1, '', {job.sql(names, groups=(), **given).removeprefix('SELECT ')}")
    return union(parts), scale


def _sides(job: Job, measure: Measure) -> tuple[tuple[Measure, ...], float]:
    """What adds up: the figure itself, or the two sides of its ratio."""
    rows = Measure(table=measure.table, aggregate="count")
    if measure.aggregate in ("sum", "count", "distinct") or (measure.aggregate == "last" and measure.each == "sum"):
        return job.asked.measures, 1
    if measure.aggregate == "rate":
        known = [
            Filter(**t.place(), op="missing", exclude=True)
            for t in measure.where
            if t.named and t.op != "missing" and job.resolved.profile(t).distinct > 1
        ]
        return (replace(rows, where=measure.where), replace(rows, where=tuple(known))), 1
    if measure.aggregate == "mean" and not measure.weight and measure.each in (None, "sum") and measure.named:
        present = (*measure.where, Filter(**measure.place(), op="missing", exclude=True))
        count = Measure(**measure.per.place(), aggregate="distinct") if measure.per and not measure.per.period else rows
        job.needs(not measure.per or count.named, "a total, a count, an average or a ratio of totals")
        return (replace(measure, aggregate="sum", per=None, each=None), replace(count, where=present)), 1
    is_ratio = measure.aggregate in ("ratio", "fraction") and all(
        p.aggregate in ("sum", "count", "distinct") for p in measure.parts
    )
    job.needs(is_ratio, "a total, a count, an average or a ratio of totals, since the parts must add up")
    return measure.parts, measure.scale


def _most_telling(job: Job, line: Timeline, figure: Figure, spans: tuple[Span, Span]) -> Group:
    """The column with the member that moved furthest beyond its share, had all moved alike."""
    pinned = {test.column for test in (*line.others, *figure.measure.where) if test.pins}
    columns = [each for each in main_labels(job.catalog, job.table, MOST_MEMBERS) if each.name not in pinned][
        : _MOST_TRIED * 2
    ]
    columns = columns if len(columns) <= _MOST_TRIED else columns[-_MOST_TRIED:]
    if not columns:
        raise refuse(f"{job.table} has no column of a few labels to split the change by. Name one.")

    def surprise(group: Group) -> float:
        sql, scale = _sql(job, line, figure, group, spans)
        try:
            table, facts = parts_of_change(job.catalog.engine.query(sql), "member", "start", "end", scale)
        except ArithmeticError:
            return 0
        members, total = table.iloc[1:-1], facts["end"] - facts["start"]
        sizes = members["start"].abs()
        expected = total / len(members) if "Mix effect" in facts or not sizes.sum() else total * sizes / sizes.sum()
        return float(((members["Change"] - expected) * (-1 if total < 0 else 1)).max())

    best = max(map(group_of, columns), key=surprise)
    tried = listed([each.name for each in columns])
    job.note(
        "assumption",
        f"Of {tried}, {best.column} has the member that moved most beyond its share, so the change is split by that.",
    )
    return best


def _sentence(figure: Figure, table: pd.DataFrame, facts: Facts, member: Value | None) -> str:
    start, end, names, parts = facts["start"], facts["end"], table.iloc[:, 0], table.iloc[1:-1]

    def spoken(name: object) -> str:
        return f"{table.columns[0].lower()} {name}" if str(name).isdigit() else str(name)

    total, changes = end - start, dict(zip(map(spoken, parts.iloc[:, 0]), parts["Change"], strict=True))
    relative = f" ({percent(abs(total) / start)})" if start > 0 and not figure.is_share else ""
    moved = f"{'rose' if total > 0 else 'fell'} by {figure.amount(total)}{relative}" if total else "did not change"
    text = f"{figure.title} {moved}, from {figure(start)} in {names.iloc[0]} to {figure(end)} in {names.iloc[-1]}."

    def part(name: str) -> str:
        telling = total and (abs(changes[name] / total) < _MOST_SHARE or name == spoken(member))
        share = f", {percent(changes[name] / total)} of the change" if telling else ""
        return f"{name} ({figure.signed(changes[name])}{share})"

    if spoken(member) in changes:
        return f"{text} One part of that is {part(spoken(member))}."
    along = [name for name, change in changes.items() if change * (total or 1) > 0]
    against = [name for name, change in reversed(changes.items()) if change * (total or 1) < 0]
    if along:
        text += f" The largest part is {part(along[0])}"
        text += (
            f", then {listed([f'{name} ({figure.signed(changes[name])})' for name in along[1:5]])}."
            if along[1:]
            else "."
        )
    if against:
        text += f" {some([f'{name} ({figure.signed(changes[name])})' for name in against], 2)} moved the other way."
    if "Mix effect" in facts:
        text += (
            f" Changes within the members account for {figure.signed(facts['Rate effect'])},"
            f" and the shift in their mix for {figure.signed(facts['Mix effect'])}."
        )
    return text


METHOD = Method(
    "Each member's part of one measure's change, to the period of a filter. With no group, the most telling is found.",
    Options,
    read,
    run,
)
