"""Missing values in each column, and a check of a table's quality as a whole."""

from __future__ import annotations

from dataclasses import dataclass, replace

import pandas as pd

from askplot.analyses.asking import Asked, main_quantities, values_of
from askplot.analyses.job import Facts, Job, Method, refuse, subquery
from askplot.analyses.quality import OWN, columns_of, repeats_sql
from askplot.analyses.wording import percent, some
from askplot.core.chart import Chart
from askplot.core.query import Measure, Part, Query
from askplot.core.result import Result
from askplot.query import scope

_MISSING = (
    r"missing(?:ness)?|nulls?|nans?|n/?as?|blanks?|empty|empties|incomplete|(?:not |un)(?:filled|populated)(?: in)?"
    r"|completeness|fill rates?"
)
_OF_COLUMNS = (
    r"columns?|fields?|variables?|features?|attributes?|values?|cells|data(?:set)?|anything|nulls|nans|blanks"
    r"|missingness|completeness"
)
_QUALITY = (
    r"data quality|quality (?:check|report|issues|problems|of (?:the|this|my) (?:data|file|table))"
    r"|(?:health|sanity) check"
    r"|how (?:clean|complete|messy|dirty) is|is (?:the|this|my) (?:data(?:set)?|file|table) (?:clean"
    r"|complete|ok|reliable)"
    r"|(?:problems?|issues?|anything wrong|errors) (?:with|in) (?:the|this|my) (?:data(?:set)?|file|table)"
)
_MOST_TOGETHER = 100  # columns, for the count of rows that lack any


@dataclass(frozen=True)
class Options(Part):
    shares: bool = False  # draw shares of the rows, and not counts
    duplicates: bool = False  # count repeated rows too


def read(asked: Asked) -> tuple[Query, Options] | None:
    if not asked.hints(
        "miss null nan n/a nas blank empt complete fill populated quality check clean messy dirty data file table"
    ):
        return None
    whole = asked.take_all(_QUALITY)
    if not whole and not (asked.says(_MISSING) and asked.says(_OF_COLUMNS)):
        return None
    if asked.says(
        r"ignor\w+|exclud\w+|without|drop\w*|skip\w*|leav\w+ out|remov\w+|treat\w*|non|no"
        r"|at least (?!one)"
    ):
        return None
    asked.take_all(f"{_MISSING}|at least one|one or more")
    shares = bool(asked.take_all(r"%|percent(?:age)?s?|shares?|proportions?|fractions?|rates?"))
    if any(asked.before(each, "how many|number of") for each in asked.mentions()):
        return None
    columns = asked.take_columns(lambda column: True)
    if columns and (len(columns) == 1 or asked.says("by|per|each")):
        return None  # the blanks of one column are an ordinary count
    query = asked.conditions(OWN)
    return replace(query, measures=values_of(columns) or (Measure(table=query.table),)), Options(shares, bool(whole))


def blanks(df: pd.DataFrame, columns: list[str]) -> tuple[pd.DataFrame, Facts]:
    facts = {str(name): int(count) for name, count in df.iloc[0].fillna(0).items()}
    table = pd.DataFrame(
        {"Column": columns, "Missing": [facts["total"] - facts.pop(f"c{n}") for n in range(len(columns))]}
    )
    table["Share missing"] = table["Missing"] / max(facts["total"], 1)
    table = table.sort_values("Missing", ascending=False, kind="stable", ignore_index=True)
    return (table[table["Missing"] > 0] if table["Missing"].any() else table), facts


def run(job: Job, options: Options) -> Result:
    job.needs(not job.groups, "no group")
    fields = columns_of(job)
    names = [f"c{n}" for n in range(len(fields))]
    job.unsaid |= {"missing", "duplicates"}
    rows = job.rows_sql(fields, names)
    counts = ["COUNT(*) AS total", *(f"COUNT({name}) AS {name}" for name in names)]
    # A file's profile has exact counts, so its full columns needn't be read.
    holed = [
        f"{name} IS NULL"
        for name, each in zip(names[:_MOST_TOGETHER], fields, strict=False)
        if job.catalog.engine.remote or each.table != job.table or job.resolved.profile(each).nulls
    ]
    if holed:
        counts.append(f"COUNT(*) FILTER (WHERE {' OR '.join(holed)}) AS holed")
    if options.duplicates:
        counts.append(f"(SELECT SUM(times - 1) FROM {subquery(repeats_sql(job, rows, names), 'repeats')}) AS copies")
    sql = "SELECT " + ",\n       ".join(counts) + f"\nFROM {subquery(rows, 'cells')}"
    table, facts = job.work(sql, blanks, columns=[each.column for each in fields])
    if not (total := facts["total"]):
        raise refuse("No rows match.")
    found = table[table["Missing"] > 0]
    said = (f"{name} {count:,} ({percent(share)})" for name, count, share in found.itertuples(index=False))
    text = f"No value is missing in the {len(fields):,} columns and {total:,} rows."
    if len(found):
        text = (
            f"{len(found):,} of {len(fields):,} columns {'has' if len(found) == 1 else 'have'} missing values,"
            f" {found['Missing'].sum():,} in all: {some(said, 14)}."
        )
        if holed and len(fields) <= _MOST_TOGETHER:
            text += f" {facts['holed']:,} of {total:,} rows ({percent(facts['holed'] / total)}) lack at least one."
    choices = []
    if options.duplicates:
        text += f" {facts['copies']:,} rows are exact copies of an earlier one."
        choices = [f"Are there outliers in {each.name}?" for each in main_quantities(job.catalog, job.table)[:2]]
        choices += ["Are there gaps in the dates?"] * bool(scope.time_of(job.catalog, job.table))
    drawn = "Share missing" if options.shares else "Missing"
    chart = Chart("bar", x="Column", y=(drawn,), show_all=True, horizontal=True) if len(found) else Chart("table")
    chart = replace(
        chart,
        title="missing values by column",
        formats={"Share missing": "fraction"},
        labels={"Missing": "Missing values"},
    )
    return job.done(
        table,
        chart,
        text,
        "Counted each column's blanks, with the marks for no value that were read as blank.",
        choices=choices,
    )


METHOD = Method("Missing values in the columns that the measures name, or else in all.", Options, read, run)
