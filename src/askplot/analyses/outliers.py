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
from askplot.analyses.quality import OWN
from askplot.analyses.wording import apart, percent, some
from askplot.core.chart import Chart
from askplot.core.query import Part, Query
from askplot.core.result import Result
from askplot.core.sql import identifier, string
from askplot.query import wording
from askplot.query.sql.statement import over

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
        member = "member" if job.groups else string(measure.column or wording.field(job.resolved, measure))
        counted = options.rule == "iqr" and job.has_few_values(measure)
        fenced = _fenced_values(job, rows, size) if counted else _fenced_rows(job, rows, options, size)
        parts.append(_sql(job, fenced, f"{member} AS {identifier(label)}", options, counted))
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


def _sql(job: Job, fenced: str, label: str, options: Options, counted: bool) -> str:
    """`fenced` has each `x` beside its `low` and `high` fence, and if `counted`, how many `times` it occurs."""

    def count(test: str) -> str:
        return f"SUM(CASE WHEN {test} THEN times ELSE 0 END)" if counted else f"COUNT(*) FILTER (WHERE {test})"

    test = {"both": "x < low OR x > high", "above": "x > high", "below": "x < low"}[options.side]
    return (
        f'SELECT {label}, {count(test)} AS "Outliers", {"SUM(times)" if counted else "COUNT(x)"} AS "Values",\n'
        f'       {count("x < low")} AS "Below", {count("x > high")} AS "Above",\n'
        '       MIN(low) AS "Lower fence", MIN(high) AS "Upper fence", MIN(x) AS "Lowest", MAX(x) AS "Highest"\n'
        f"FROM {fenced}" + "\nGROUP BY member" * len(job.groups)
    )


def _fences(low: str, high: str, reach: str) -> str:
    return f"{low} - {reach} AS low,\n       {high} + {reach} AS high"


def _fenced_rows(job: Job, rows: str, options: Options, size: float) -> str:
    low, high = (  # as a list, DuckDB gathers the values once for both
        f"QUANTILE_CONT(x, {share})" if job.catalog.engine.remote else f"QUANTILE_CONT(x, [0.25, 0.75])[{place}]"
        for place, share in ((1, 0.25), (2, 0.75))
    )
    ends = _fences(low, high, f"{size!r} * ({high} - {low})")
    if options.rule == "deviations":
        ends = _fences("AVG(x)", "AVG(x)", f"{size!r} * STDDEV_SAMP(x)")
    cells = subquery(rows, "cells")
    if not job.groups:
        return f"{cells}\nCROSS JOIN " + subquery(f"SELECT {ends}\nFROM {cells}", "fences")
    fences = subquery(f"SELECT member, {ends}\nFROM {cells}\nGROUP BY member", "fences")
    return f"{cells}\nJOIN {fences} USING (member)"


def _fenced_values(job: Job, rows: str, size: float) -> str:
    """The same quartiles in one scan, from how often each value occurs."""
    by = ["member"] * len(job.groups)
    keys, whole = ", ".join([*by, "x"]), over(by)
    places = (
        f"SELECT {keys}, COUNT(*) AS times, SUM(COUNT(*)) {over(by, 'x')} AS so_far, SUM(COUNT(*)) {whole} AS n\n"
        f"FROM {subquery(rows, 'cells')}\nWHERE x IS NOT NULL\nGROUP BY {keys}"
    )

    def quartile(share: float) -> str:
        at = f"(n - 1) * {share}"
        below, above = (
            f"MIN(CASE WHEN so_far > {end}({at}) THEN CAST(x AS DOUBLE) END) {whole}" for end in ("FLOOR", "CEIL")
        )
        return f"{below} + ({at} - FLOOR({at}))\n         * ({above} - {below})"

    quartiles = (
        f"SELECT {keys}, times,\n       {quartile(0.25)} AS q1,\n       {quartile(0.75)} AS q3\n"
        f"FROM {subquery(places, 'places')}"
    )
    ends = _fences("q1", "q3", f"{size!r} * (q3 - q1)")
    return subquery(f"SELECT {keys}, times, {ends}\nFROM {subquery(quartiles, 'quartiles')}", "fences")


METHOD = Method(
    "How many of each measure's own values lie beyond a rule's fences, overall or in each group.", Options, read, run
)
