"""The repeat rate: the share of customers, or of any key, that came more than once."""

from __future__ import annotations

from dataclasses import dataclass, replace

from askplot.analyses.asking import Asked, group_of, is_label
from askplot.analyses.customers import OWN, counting, key_of, take_key
from askplot.analyses.job import Job, Method, refuse, subquery
from askplot.analyses.wording import apart, percent, some
from askplot.core.chart import Chart
from askplot.core.query import Measure, Part, Query
from askplot.core.result import Result
from askplot.core.sql import identifier
from askplot.query import wording

_TIMES = "(?:times|orders?|purchases?|visits?|transactions?|bookings?)"
_AGAIN = (
    r"more than once|(?:at least twice|twice or more)|(?:more than (?:one|1)|multiple|(?:at least (?:two|2))"
    rf"|(?:two|2) or more|2\+|a second) (?:{_TIMES}|time)"
    r"|repeat(?:ers)?|re ?(?:order|purchase) rate|(?:c[ao]me|comes) back(?: for more| again)?"
    r"|(?:order|ordered|buy|bought|purchased?) again"
)
_ONCE = (
    rf"(?:only|just|exactly) (?:\w+ ){{0,2}}(?:once|(?:one|1|a single) (?:{_TIMES}|time))|once only"
    r"|one (?:time|off|and done)|single (?:order|purchase)|never (?:came back|returned|\w+ again)"
)


@dataclass(frozen=True)
class Options(Part):
    once: bool = False  # lead with those who came only once


def read(asked: Asked) -> tuple[Query, Options] | None:
    if not asked.hints("once twice one 1 multiple two 2 second repeat order purchase back again single never"):
        return None
    if not (asked.says(_AGAIN) or asked.says(_ONCE)) or asked.says(
        r"new|first|following|next|which|who are|list|appears?|duplicat\w+"
    ):
        return None
    once, again = asked.take_all(_ONCE), asked.take_all(_AGAIN)
    key = take_key(asked, "" if asked.says("rate") else "of|many|repeat|time")
    if key is None:
        return None
    asked.take_all("%")
    parent = asked.catalog.rows_of(key.table).parent
    columns = asked.take_columns(
        lambda column: is_label(column) and column.name != parent and column.role != "identifier"
    )
    query = asked.rest(OWN)
    if any(measure.named and measure.column != parent for measure in query.measures):
        return None
    groups = (*map(group_of, columns), *(group for group in query.groups if group.period != "auto"))
    return replace(query, table=key.table, measures=counting(key), groups=groups), Options(
        once=bool(once) and not again
    )


def run(job: Job, options: Options) -> Result:
    key, parent = key_of(job), job.catalog.rows_of(job.table).parent
    job.needs(len(job.groups) < 2, "at most one group")
    parent = parent if parent != key.column else None
    times = Measure(table=job.table, column=parent, aggregate="distinct" if parent else "count")
    things, by = job.things(key), [apart(wording.capital(job.name(group)), "Repeat", "All") for group in job.groups]
    each = job.sql([*by, "who", "times"], measures=(times,), groups=(*job.groups, key))
    test, rate = ("= 1", "Share that came once") if options.once else ("> 1", "Repeat rate")
    keys = "".join(f"{identifier(name)}, " for name in by)
    table = job.fetch(
        f'SELECT {keys}AVG(CASE WHEN times {test} THEN 1.0 ELSE 0.0 END) AS "{rate}",\n'
        '       COUNT(*) FILTER (WHERE times > 1) AS "Repeat", COUNT(*) FILTER (WHERE times = 1) AS "Once",'
        ' COUNT(*) AS "All"\n'
        f"FROM {subquery(each, 'each_one')}" + f"\nGROUP BY {keys[:-2]}\nORDER BY {keys[:-2]}" * bool(by)
    )
    if not table["All"].sum():
        raise refuse("No rows match.")
    what = f"share of {things} that came {'only once' if options.once else 'more than once'}"
    chart = Chart(
        "bar" if by else "value",
        x=by[0] if by else None,
        y=(rate,),
        title=what + "".join(f" by {name.lower()}" for name in by),
        formats={rate: "fraction"},
    )
    if by:
        ranked = table.sort_values(rate, ascending=False, kind="stable")
        text = f"The {what}: {some((f'{row[0]} {percent(row[1])}' for row in ranked.itertuples(index=False)), 8)}."
    else:
        again, once, everyone = (int(table[name].iloc[0]) for name in ("Repeat", "Once", "All"))
        said = [
            f"{again:,} ({percent(again / everyone)}) came more than once",
            f"{once:,} ({percent(once / everyone)}) came only once",
        ]
        text = f"Of {everyone:,} {things}, {' and '.join(said[:: -1 if options.once else 1])}."
    counted = f"different values of {parent}" if parent else "rows"
    return job.done(
        table,
        chart,
        text,
        (
            f"Counted the {counted} for each {key.column}{' within each group' * bool(by)},"
            " and then those with more than one."
        ),
    )


METHOD = Method(
    "The share of a key's values with more than one order. The measure is its distinct count.", Options, read, run
)
