"""What changed: the members that account for a rise or a fall. It is arithmetic, and never claims a cause."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any, Literal

import pandas as pd

from askplot.analyses.asking import Asked, Doubt, group_of, is_label, main_labels
from askplot.analyses.headline import BEFORE, YEAR_EARLIER
from askplot.analyses.job import Facts, Job, Method, refuse, union
from askplot.analyses.periods import Span, Timeline, split_time, take_periods, take_time
from askplot.analyses.wording import Figure, apart, percent, some
from askplot.codegen.words import listed
from askplot.core.chart import Chart
from askplot.core.query import Filter, Group, Measure, Part, Query, Value
from askplot.core.result import Result
from askplot.query import calendar, scope, wording

_MOVES = (
    r"ris(?:e|es|en|ing)|rose|f[ae]ll(?:s|en|ing)?|drop(?:s|ped|ping)?(?: off)?|(?:in|de)creas(?:e|es|ed|ing)|declin\w+"
    r"|gr[oe]w(?:th|n|s|ing)?|chang(?:e|es|ed|ing)|jump(?:ed)?|dip(?:ped)?|spiked?|surged?|slump(?:ed)?|gains?|uplift"
    r"|improve(?:d|ment)?|worsen\w*|shr[aiu]nk\w*|reduction|swing|shift(?:ed)?|move(?:d|ment)?|delta|variance|shortfall"
    r"|(?:go|goes|went|gone|going) (?:up|down)|up|down|(?:high|low)er|worse|better|plunged?|tank(?:ed)?|climb(?:ed)?"
)
_ATTRIBUTES = (
    r"why|how come|dr[io]v(?:e|es|en|ing|ers?)|caus(?:e|es|ed|ing)|explain(?:s|ed|ing)?|behind|reasons?"
    r"|responsible|blame"
    r"|account(?:s|ed|ing)? for|contribut\w+|attribut\w+|decompos\w+|due to|(?:c[ao]me|comes|coming) from"
    r"|led|sources? of"
    r"|add(?:s|ed)? (?:the )?(?:most|least)|(?:dragg|pull|push)(?:ed|ing)|made up|makes? up"
    r"|(?:break ?down|split|breakdown of|share of|part of|much of"
    rf"|percent(?:age)? of) (?=the (?:\w+ ){{0,3}}(?:{_MOVES})\b)the"
    rf"|break(?= the (?:\w+ )?(?:{_MOVES})\b)"
)
_OUTRIGHT = (
    r"waterfall|(?:variance|driver|contribution) analysis|what(?:'s| has)? changed|(?:mix|rate) (?:vs|versus|and"
    r"|or) (?:mix|rate)|mix effects?|bridge(?= (?:from|between|of|chart|by))"
)
_OWN = """
    most biggest largest main mainly mostly major key primary top least share percent percentage pct part portion
    proportion fraction contribution absolute terms net single factor factors effect effects since against relative
    sharply suddenly where one ones way down period periods big huge sudden recent dollars
"""
_MOST_TRIED, _MOST_MEMBERS = 6, 60
_MOST_SHARE = 5  # past this, the parts nearly cancel, and a share of what is left says nothing


@dataclass(frozen=True)
class Options(Part):
    against: Literal["previous", "year_earlier"] = "previous"
    since: int | str | None = None  # a year, or a day in the earlier period, in place of `against`
    member: Value | None = None  # the one whose part is asked for


def read(asked: Asked) -> tuple[Query, Options] | None:
    if not asked.hints(
        "why how dr caus expl behind reason respons blame account contrib attrib decomp due from led source add"
        " ed ing up break split of waterfall analysis mix bridge"
    ):
        return None
    outright, attributes = asked.take_all(_OUTRIGHT), asked.take_all(_ATTRIBUTES)
    if not outright and not (attributes and asked.says(_MOVES)):
        return None
    if not any(scope.time_of(asked.catalog, table) for table in asked.catalog.primary_names[:8]):
        return None
    yearly, before = asked.take_all(YEAR_EARLIER), asked.take_all(BEFORE)
    moves = asked.take_all(_MOVES)
    time = take_time(asked)
    periods = list(dict.fromkeys(take_periods(asked, time)))
    if (
        not periods
        and not yearly
        and not before
        and moves
        and all(m[0].lower() in ("up", "higher", "lower", "better", "worse", "variance") for m in moves)
        and not asked.says("so")
        and not asked.last
    ):
        return None  # "what drives higher prices" is about no period
    member = next((m for m in asked.mentions() if len(m.values) == 1 and _is_credited(asked, m)), None)
    if member:
        for each in (m for m in asked.mentions() if m.column == member.column and (m is member or not m.values)):
            asked.use(each)
    columns = [member.column] if member else _take_group(asked)
    query = asked.rest(_OWN)
    groups = tuple(map(group_of, columns)) + tuple(g for g in query.groups if not scope.is_timeline(asked.catalog, g))
    if len(groups) > 1 or len(periods) > 2 or split_time(asked.catalog, query)[0]:
        raise Doubt("I can split one change, from one period to another, by one column at a time.")
    now, options = _compared(asked, periods, "last year" if yearly and not before else "", bool(before))
    query = replace(query, groups=groups, filters=(*query.filters, *([replace(now, **time.place())] if now else [])))
    query = asked.with_figure(query, asked.text.rstrip("?. ").replace("{", "").replace("}", "") + " ({})")
    measures = tuple(replace(each, aggregate=None) if query.is_raw else each for each in query.measures)
    if asked.follows_up and not groups:
        measures = measures[:1]
    return replace(query, measures=measures), replace(options, member=member.values[0] if member else None)


def _is_credited(asked: Asked, mention: Any) -> bool:
    credited = (
        r"(?:c[ao]mes?|coming) from|(?:due|attributable|attributed|down) to|(?:driven|explained|caused|contributed"
        r"|for) by|contribution (?:of|from)"
    )
    return asked.before(mention, credited) or asked.after(
        mention, r"(?:s )?(?:\w+ )?(?:contribut\w+|accounts? for|accounted for|responsible|add|drive|explain)"
    )


def _take_group(asked: Asked) -> list[Any]:
    """In "which regions drove the fall in orders", the orders are the figure."""
    labels = [each for each in asked.mentions() if not each.values and not each.column.dated]
    cued = [
        m
        for m in labels
        if asked.before(m, r"which|what|by|across|each|per|(?:which|what|by) \w+")
        or (is_label(m.column) and m.column.role != "identifier")
    ]
    cued = [
        m for m in cued if is_label(m.column) or (m.column.distinct <= _MOST_MEMBERS and asked.before(m, "by|which"))
    ]
    leading = [m for m in cued if asked.before(m, "which|what|by|across|each")] or cued
    wanted = [column for each in leading for column in (each.column, *each.rivals)]
    return asked.take_columns(lambda column: column in wanted)


def _compared(asked: Asked, periods: list[Filter], yearly: str, before: bool) -> tuple[Filter | None, Options]:
    if len(periods) == 2:
        if all(each.op == "in" for each in periods):
            first, second = sorted(periods, key=lambda each: str(each.values[0]))
            if first.period == second.period:
                return second, Options(since=first.values[0])  # type: ignore[arg-type]
        elif {each.op for each in periods} == {"this", "last"} and periods[0].period == periods[1].period:
            return next(each for each in periods if each.op == "this"), Options()
        raise Doubt("Name two periods of the same kind, such as two months or two years.")
    if periods and periods[0].op == "in" and " since " in asked.text.lower():
        return Filter(op="latest", values=(1,), period=periods[0].period), Options(since=periods[0].values[0])  # type: ignore[arg-type]
    if periods:
        return periods[0], Options(against="year_earlier" if yearly else "previous")
    if yearly:
        against = any(
            word in asked.text.lower()
            for word in (" vs", "versus", "against", "compared", "than", "from last", "over", "yoy", "since")
        )
        return Filter(op="latest" if against else "last", values=(1,), period="year"), Options()
    return Filter(
        op="latest", values=(1,), period="quarter"
    ) if before and "quarter" in asked.text.lower() else None, Options()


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
    columns = [each for each in main_labels(job.catalog, job.table, _MOST_MEMBERS) if each.name not in pinned][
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
