"""Values that lie far out, by a named rule: Tukey's fences, or standard deviations from the mean."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Literal

from askplot.analyses.asking import (
    NUMBER,
    Asked,
    Doubt,
    group_of,
    is_label,
    is_quantity,
    main_quantities,
    number_of,
    values_of,
)
from askplot.analyses.job import Job, Method, refuse, subquery, union
from askplot.analyses.missing import OWN
from askplot.analyses.wording import apart, percent, some
from askplot.core.chart import Chart
from askplot.core.query import Part, Query
from askplot.core.result import Result
from askplot.core.sql import identifier, string
from askplot.query import wording

_OUTLIERS = r"outliers?|outlying|(?:extreme|anomalous|unusual|abnormal) (?:values|readings|observations)"
_SIGMA = r"standard deviations?|st(?:d|an)?\.? ?devs?|stds?|sds?|sigmas?|σ"
_DEVIATIONS = (
    r"(?:(?:more than|greater than|over|beyond|outside|at least|>|±"
    rf"|\+/-) ?)?({NUMBER}) ?(?:{_SIGMA})(?: away)?(?: (?P<side>above|below|over|under|higher than|lower than"
    r"|from|of) (?:the |its |their )?(?:\w+ )?(?:mean|average))?"
)
_Z = (
    r"(?:absolute )?\|?z(?: ?scores?)?\|?(?: (?:method|rule|threshold|cut ?off))?(?: ?(?:is )?(?P<test>of|above|over"
    rf"|beyond|greater than|>|=|below|<) ?[-±]?({NUMBER}))?"
)
_IQR = (
    rf"(?:({NUMBER}) ?(?:x|×|\*|times)? ?(?:the )?)?(?:iqrs?|inter ?quartile ranges?)|tukey(?:'s)?(?: fences?)?"
    r"|box ?plot (?:rule|whiskers?)"
)
_OWN = (
    "rule method test criterion fence fences outside beyond detect detection separately flag flagged spot fall"
    " falls lie lies according"
    " where considered qualify points observations readings threshold standard usual statistical potential"
    " possible within"
)
_MOST_COLUMNS = 12


@dataclass(frozen=True)
class Options(Part):
    rule: Literal["iqr", "deviations"] = "iqr"
    size: float | None = None  # 1.5 interquartile ranges, or 3 deviations
    side: Literal["both", "above", "below"] = "both"


def read(asked: Asked) -> tuple[Query, Options] | None:
    if not asked.hints("outl extreme anomalous unusual abnormal dev std sd sigma σ score iqr quartile fence"):
        return None
    if asked.says(
        r"ignor\w+|exclud\w+|without|drop\w*|remov\w+|no|hid\w+|scatter|histogram|within(?= \w+ s)|box ?plots? of"
    ):
        return None
    named, options = asked.take_all(_OUTLIERS), Options()
    if (found := asked.says(_DEVIATIONS)) and (named or found["side"]):
        word = (found["side"] or "").lower()[:2]
        side = "above" if word in ("ab", "ov", "hi") else "below" if word in ("be", "un", "lo") else "both"
        options = Options("deviations", number_of(found[1]), side)  # type: ignore[arg-type]
    elif (found := asked.says(_Z)) and (named or (found[2] and len(found[0]) > 7)):
        side = (
            "both"
            if named or found[0].lower().startswith(("abs", "|"))
            else "below"
            if found["test"] in ("below", "<")
            else "above"
        )
        options = Options("deviations", number_of(found[2] or "3"), side)  # type: ignore[arg-type]
    elif (found := asked.says(_IQR)) and (named or found[1]):
        options = Options(size=number_of(found[1] or "1.5"))
    elif not named:
        return None
    for pattern in (_DEVIATIONS, _Z, _IQR, r"%|\+"):
        asked.take_all(pattern)
    high, low = (
        asked.take_all(r"high(?: side)?|upper|above(?: q3)?"),
        asked.take_all(r"low(?: side)?|lower|below(?: q1)?"),
    )
    if bool(high) != bool(low):
        options = replace(options, side="above" if high else "below")
    columns = asked.take_columns(is_quantity)
    apart_by = [m.column for m in asked.mentions() if is_label(m.column) and asked.before(m, "by|each|per")]
    groups = asked.take_columns(lambda column: column in apart_by, most=1)
    query = asked.conditions(f"{OWN} {_OWN} numeric")
    columns = columns or main_quantities(asked.catalog, asked.table)[:_MOST_COLUMNS]
    if not columns:
        raise Doubt(f"{asked.table} has no column of numbers to find outliers in.")
    return replace(query, measures=values_of(columns), groups=tuple(map(group_of, groups))), options


def run(job: Job, options: Options) -> Result:
    measures = job.resolved.query.measures
    numbers = measures and all(each.named and job.resolved.profile(each).numeric for each in measures)
    job.needs(numbers and len(job.groups) + (len(measures) > 1) < 2, "columns of numbers, or one of them and one group")
    size = options.size or (1.5 if options.rule == "iqr" else 3)
    job.needs(size > 0, "a `size` above 0")
    label = apart(wording.capital(job.name(job.groups[0])), "Outliers", "Values") if job.groups else "Column"
    parts = []
    for measure in measures:
        rows = job.sql(
            [*["member"] * len(job.groups), "x"], measures=(replace(measure, aggregate="value"),), groups=job.groups
        )
        parts.append(
            _sql(
                rows,
                "member" if job.groups else string(measure.column or wording.field(job.resolved, measure)),
                label,
                options,
                size,
                job.catalog.engine.remote,
            )
        )
    table = job.fetch(
        f'SELECT *\nFROM {subquery(union(parts), "found")}\nORDER BY "Outliers" DESC, {identifier(label)}'
    )
    if not table["Values"].sum():
        raise refuse("No rows match.")
    where = {"both": "from", "above": "above", "below": "below"}[options.side]
    quartile = {
        "both": "beyond the quartiles",
        "above": "above the upper quartile",
        "below": "below the lower quartile",
    }[options.side]
    rule = f"more than {size:g} " + (
        f"interquartile ranges {quartile}" if options.rule == "iqr" else f"standard deviations {where} the mean"
    )
    name = wording.field(job.resolved, measures[0])
    if len(table) == 1:
        row, say = table.iloc[0], job.figure(replace(measures[0], aggregate="value"))
        sides = [
            f"{row[each.title()]:,} {each} {say(row[fence])}"
            for each, fence in (("above", "Upper fence"), ("below", "Lower fence"))
            if options.side in ("both", each)
        ]
        text = (
            f"{row['Outliers']:,} of {row['Values']:,} values of {name} ({percent(row['Outliers'] / row['Values'])})"
            f" are outliers, {rule}: {' and '.join(sides)}."
        )
        text += f" The values run from {say(row['Lowest'])} to {say(row['Highest'])}."
        chart = Chart("value", y=("Outliers",), title=f"outliers in {name}")
    else:
        said = (f"{row[label]} {row['Outliers']:,}" for _, row in table.iterrows())
        text = (
            f"Outliers, {rule}{f' of their own {label.lower()}' * bool(job.groups)}: {some(said, 12)}."
            f" That is {table['Outliers'].sum():,} in all."
        )
        chart = Chart(
            "bar", x=label, y=("Outliers",), title=f"outliers{f' in {name}' * bool(job.groups)} by {label.lower()}"
        )
    return job.done(
        table,
        chart,
        text,
        f"Counted the values that lie {rule}. An outlier need not be an error.",
        additive=("Outliers",),
    )


def _sql(rows: str, member: str, label: str, options: Options, size: float, remote: bool) -> str:
    by = "member" if member == "member" else ""
    quartiles = [  # as a list, DuckDB gathers the values once for both
        f"QUANTILE_CONT(x, {share})" if remote else f"QUANTILE_CONT(x, [0.25, 0.75])[{place}]"
        for place, share in ((1, 0.25), (2, 0.75))
    ]
    ends = quartiles if options.rule == "iqr" else ["AVG(x)"] * 2
    reach = f"{size!r} * " + (f"({ends[1]} - {ends[0]})" if options.rule == "iqr" else "STDDEV_SAMP(x)")
    grouped = f"\nGROUP BY {by}" * bool(by)
    fences = (
        f"SELECT {f'{by}, ' * bool(by)}{ends[0]} - {reach} AS low,\n       {ends[1]} + {reach} AS high\n"
        f"FROM {subquery(rows, 'cells')}{grouped}"
    )
    test = {"both": "x < low OR x > high", "above": "x > high", "below": "x < low"}[options.side]
    return (
        f'SELECT {member} AS {identifier(label)}, COUNT(*) FILTER (WHERE {test}) AS "Outliers", COUNT(x) AS "Values",\n'
        '       COUNT(*) FILTER (WHERE x < low) AS "Below", COUNT(*) FILTER (WHERE x > high) AS "Above",\n'
        '       MIN(low) AS "Lower fence", MIN(high) AS "Upper fence", MIN(x) AS "Lowest", MAX(x) AS "Highest"\n'
        f"FROM {subquery(rows, 'cells')}\n{'' if by else 'CROSS '}JOIN"
        f" {subquery(fences, 'fences')}{f' USING ({by})' * bool(by)}{grouped}"
    )


METHOD = Method(
    "How many of each measure's own values lie beyond a rule's fences, overall or in each group.", Options, read, run
)
