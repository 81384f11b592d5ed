"""Which change a question asks about: of what figure, between which periods, and by which column."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Literal

from askplot.analyses.asking import Asked, Doubt, Mention, group_of, is_label
from askplot.analyses.headline import BEFORE, YEAR_EARLIER
from askplot.analyses.periods import split_time, take_periods, take_time
from askplot.core.profile import ColumnProfile
from askplot.core.query import Filter, Part, Query, Value
from askplot.query import scope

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
MOST_MEMBERS = 60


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


def _is_credited(asked: Asked, mention: Mention) -> bool:
    credited = (
        r"(?:c[ao]mes?|coming) from|(?:due|attributable|attributed|down) to|(?:driven|explained|caused|contributed"
        r"|for) by|contribution (?:of|from)"
    )
    return asked.before(mention, credited) or asked.after(
        mention, r"(?:s )?(?:\w+ )?(?:contribut\w+|accounts? for|accounted for|responsible|add|drive|explain)"
    )


def _take_group(asked: Asked) -> list[ColumnProfile]:
    """In "which regions drove the fall in orders", the orders are the figure."""
    labels = [each for each in asked.mentions() if not each.values and not each.column.dated]
    cued = [
        m
        for m in labels
        if asked.before(m, r"which|what|by|across|each|per|(?:which|what|by) \w+")
        or (is_label(m.column) and m.column.role != "identifier")
    ]
    cued = [
        m for m in cued if is_label(m.column) or (m.column.distinct <= MOST_MEMBERS and asked.before(m, "by|which"))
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
