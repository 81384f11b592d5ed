"""What the tests and intervals share: which groups a question sets apart, and each group's size, mean and spread."""

from __future__ import annotations

import re
from dataclasses import replace

from askplot.analyses.asking import NUMBER, PERCENT, Asked, Mention, group_of, is_label, is_quantity, number_of
from askplot.analyses.job import Job, subquery
from askplot.analyses.periods import take_periods
from askplot.core.profile import ColumnProfile
from askplot.core.query import Band, Filter, Group, Measure
from askplot.query import scope

OWN = """
    test tests testing tested statistic statistics statistical stat hypothesis null mean means average averages avg
    differ differs different difference differences differently gap real meaningful just noise random chance luck due
    higher lower greater bigger larger smaller longer shorter more less better worse same equal across groups group
    two sample samples independent independence level levels vary varies depend depends dependent effect affect
    affects impact influence matter matters evidence result conclusion against rate rates proportion proportions share
    percentage percent likely likelihood true population where non not others other rest everyone else degrees freedom
    df f p t z size enough relationship related association associated link linked way one type types categories
    outperform beat get
"""
MOST_GROUPS = 60
_FEW = 12


def take_level(asked: Asked) -> float:
    """The confidence that is asked for. A level of significance is taken too, and the p-value speaks for it."""
    asked.take_all(
        r"(?:at |with )?(?:an? |the )?(?:alpha|α|significance level)(?: level)?(?: ?(?:="
        rf"|of))? ?(?:{NUMBER})(?:{PERCENT})?"
        rf"|at (?:the )?(?:0?\.\d+|(?:1|5|10){PERCENT})(?: significance)?(?: level)?"
    )
    found = asked.take(rf"([5-9]\d(?:\.\d+)?){PERCENT}(?: confidence level)?")
    return number_of(found[1]) / 100 if found else 0.95


def is_flag(column: ColumnProfile) -> bool:
    return scope.yes_value(column) is not None


def take_outcome(asked: Asked) -> Measure | None:
    """A column of numbers, or else a yes/no column or a value whose rate is asked about."""
    named = [m for m in asked.mentions() if m.values or asked.stands_alone(m) or is_flag(m.column)]
    numbers = [m for m in named if not m.values and is_quantity(m.column) and not is_flag(m.column)]
    numbers = [m for m in numbers if not asked.before(m, "by|across|when|per|each") or len(numbers) == 1]
    if numbers:
        first = next((m for m in numbers if m.column.distinct > _FEW), numbers[0])
        column = asked.take_columns(lambda each: each in (first.column, *first.rivals) and is_quantity(each), most=1)[0]
        return Measure(column=column.name, table=column.table, aggregate="mean")
    lone = [
        m
        for m in named
        if (len(m.values) == 1 and sum(bool(o.values) and o.column == m.column for o in named) == 1)
        or (not m.values and is_flag(m.column))
    ]
    rated = [
        m
        for m in lone
        if asked.after(m, "rates?|share|proportion")
        or asked.before(m, r"(?:rate|share|proportion|percent(?:age)?|fraction|likely) (?:of|to)(?: \w+){0,3}?")
    ]
    if not rated:
        return None
    chosen = rated[0] if asked.after(rated[0], "rates?") else rated[-1]
    for each in (m for m in named if m.column == chosen.column):
        asked.use(each)
    values = chosen.values or (scope.yes_value(chosen.column),)
    return Measure(
        table=chosen.column.table,
        aggregate="rate",
        where=(Filter(**scope.field_of(chosen.column).place(), values=values),),
    )


def take_groups(asked: Asked, or_rest: bool) -> tuple[tuple[Group, ...], tuple[Filter, ...]]:
    """A column that is named, or some of its values. With `or_rest`, one value stands against all the others."""
    named = [m for m in asked.mentions() if not m.column.dated]
    asked.take_all("(?:the|all) (?:three|four|five|six)")
    for column in (m.column for m in named):
        own = [m for m in named if m.column == column]
        values = [value for m in own for value in m.values]
        numbers = _numbers_of(asked, column) if not values else []
        if len({*values}) > 1 or len(numbers) > 1:
            for start, end in (each.span() for each in numbers):
                asked.blank(start, end)
            for each in own:
                asked.use(each)
            asked.left = re.sub(r"==?(?= {2}| *$)", lambda sign: " " * len(sign[0]), asked.left)
            chosen = tuple(dict.fromkeys(values or (int(each[0]) for each in numbers)))
            return (group_of(column),), (Filter(**scope.field_of(column).place(), values=chosen),)
    if columns := asked.take_columns(lambda each: is_label(each) or is_flag(each) or each.distinct <= _FEW, most=1):
        return (group_of(columns[0]),), ()
    time = scope.time_of(asked.catalog, asked.table)
    if time and asked.says(r"weekends?") and asked.take_all(r"weekends?|week ?days?|working days?"):
        weekend = Filter(**time.place(), period="weekday", values=(6, 7))
        return (
            Group(
                bands=(
                    Band(name="Weekends", where=(weekend,)),
                    Band(name="Weekdays", where=(replace(weekend, exclude=True),)),
                )
            ),
        ), ()
    if time and len(re.findall(r"\b(?:19|20)\d\d\b", asked.left)) > 1:
        periods = take_periods(asked, time)
        if len({(each.period, each.op) for each in periods}) == 1:
            both = replace(periods[0], values=tuple(each.values[0] for each in periods))
            return (Group(**time.place(), period=both.period),), (both,)
    lone = next((m for m in named if m.values), None)
    return (_against_the_rest(asked, lone, named),) if lone and or_rest else (), ()


def _numbers_of(asked: Asked, column: ColumnProfile) -> list[re.Match[str]]:
    held = (
        {int(value) for value, _ in column.common}
        if column.distinct <= _FEW and (column.numeric or column.type == "boolean")
        else set()
    )
    return [each for each in re.finditer(r"(?<![\w.])\d+(?![\w%]|\.\d)", asked.left) if int(each[0]) in held]


def _against_the_rest(asked: Asked, lone: Mention, named: list[Mention]) -> Group:
    for each in (m for m in named if m.column == lone.column):
        asked.use(each)
    test = Filter(**scope.field_of(lone.column).place(), values=lone.values)
    others = (replace(test, exclude=True), replace(test, op="missing", values=(), exclude=True))
    return Group(bands=(Band(name=str(lone.values[0]), where=(test,)), Band(name="The rest", where=others)))


def observations_sql(job: Job, measure: Measure) -> str:
    """A `member`, and the value `x` of each row, or of each order or day where the measure is per one."""
    job.needs(len(job.groups) < 2, "at most one group")
    keys = ["member"] * len(job.groups)
    if measure.per:
        inner = replace(measure, aggregate=measure.each, per=None, each=None)
        rows = job.sql([*keys, "one", "x"], measures=(inner,), groups=(*job.groups, measure.per))
    else:
        rows = job.sql([*keys, "x"], measures=(replace(measure, aggregate="value", weight=None),), groups=job.groups)
    member = "CAST(member AS VARCHAR)" if keys else "'All'"
    return f"SELECT {member} AS member, CAST(x AS DOUBLE) AS x\nFROM {subquery(rows, 'cells')}\nWHERE x IS NOT NULL"


def moments_sql(job: Job, measure: Measure) -> str:
    rows = subquery(observations_sql(job, measure), "observations")
    return (
        f"SELECT member, COUNT(*) AS n, AVG(x) AS mean, STDDEV_SAMP(x) AS sd\nFROM {rows}\nGROUP BY member\n"
        "ORDER BY member"
    )


def rate_sql(job: Job, measure: Measure) -> str:
    """Each `member`'s rows where the answer is known, `n`, and those of them that meet the rate's test, `hits`."""
    job.needs(len(job.groups) < 2, "at most one group")
    tally = job.catalog.rows_of(job.table).tally
    rows = Measure(table=job.table, column=tally, aggregate="sum" if tally else "count")
    asked = (
        test
        for test in measure.where
        if test.named and test.op != "missing" and job.resolved.profile(test).distinct > 1
    )
    known = tuple(Filter(**test.place(), op="missing", exclude=True) for test in asked)
    sql = job.sql(
        [*["member"] * len(job.groups), "hits", "n"],
        measures=(replace(rows, where=measure.where), replace(rows, where=known)),
        groups=job.groups,
    )
    member = "CAST(member AS VARCHAR)" if job.groups else "'All'"
    return (
        f"SELECT {member} AS member, COALESCE(hits, 0) AS hits, n\nFROM {subquery(sql, 'counts')}\nWHERE n > 0\n"
        "ORDER BY member"
    )


def mean_of(job: Job) -> Measure:
    """The one column whose mean is in question. A column that is repeated on an order's rows counts once."""
    job.needs(len(job.asked.measures) == 1, "one figure")
    typed = job.asked.measures[0]
    measure = job.figure(replace(typed, aggregate="mean") if typed.aggregate in (None, "value") else typed).measure
    job.needs(
        measure.aggregate == "mean" and not measure.where and job.resolved.profile(measure).numeric
        if measure.named
        else measure.per,
        "the mean of a column of numbers, or a rate",
    )
    if job.catalog.rows_of(job.table).kind == "line" and not measure.per:
        job.note(
            "assumption", "Each row was taken as an independent observation, though several may belong to one order."
        )
    return measure


def member_name(job: Job, member: str) -> str:
    """A bare 1 or true says nothing without its column."""
    is_bare = (
        job.groups
        and job.groups[0].named
        and not job.groups[0].period
        and (member in ("true", "false", "Yes", "No") or member[:1].isdigit())
    )
    return f"{job.name(job.groups[0])} {member}" if is_bare else member
