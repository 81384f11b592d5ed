"""Rows that repeat, as a whole or in some columns."""

from __future__ import annotations

from dataclasses import dataclass, replace

from askplot.analyses.asking import Asked, values_of
from askplot.analyses.job import Job, Method, refuse, subquery
from askplot.analyses.quality import OWN, columns_of, repeats_sql
from askplot.analyses.wording import percent
from askplot.codegen.words import listed
from askplot.core.chart import Chart
from askplot.core.query import Measure, Part, Query
from askplot.core.result import Result

_REPEATED = (
    r"duplicat(?:e|es|ed|ion)|dupes?|dups|(?:repeated|identical|redundant) (?:rows?|records?|entries|lines?)"
    r"|(?:exact )?copies of (?:each|an) ?other(?: rows?)?"
    r"|(?:rows?|records?|entries) (?:that )?(?:are|is) (?:\w+ )?(?:repeated|identical)|(?:appears?|listed|entered"
    r"|recorded) (?:twice|more than once)"
)
_OWN = """
    exact fully full complete completely identical same combination combinations pairs repeat
    copies extra only judging terms unique
"""


@dataclass(frozen=True)
class Options(Part):
    pass


def read(asked: Asked) -> tuple[Query, Options] | None:
    if not asked.hints("dup repeat identical redundant copies twice once") or not asked.says(_REPEATED):
        return None
    if asked.says(r"ignor\w+|exclud\w+|without|drop\w*|remov\w+|no|after|which|list"):
        return None
    asked.take_all(f"{_REPEATED}|%")
    columns = asked.take_columns(lambda column: True)
    query = asked.conditions(f"{OWN} {_OWN}")
    return replace(query, measures=values_of(columns) or (Measure(table=query.table),)), Options()


def run(job: Job, options: Options) -> Result:
    job.needs(not job.groups, "no group")
    fields = columns_of(job)
    job.unsaid.add("duplicates")
    names, is_whole = [f"c{n}" for n in range(len(fields))], not job.asked.measures or not job.asked.measures[0].column
    rows = job.rows_sql(fields, names)
    if not is_whole:
        known = " AND ".join(f"{name} IS NOT NULL" for name in names)
        rows = f"SELECT *\nFROM {subquery(rows, 'all_cells')}\nWHERE {known}"
    table = job.fetch(
        'SELECT COALESCE(SUM(times - 1), 0) AS "Duplicate rows", COUNT(*) AS "Different ones repeated",\n'
        f'       (SELECT COUNT(*) FROM {subquery(rows, "cells")}) AS "All rows"\n'
        f"FROM {subquery(repeats_sql(job, rows, names), 'repeats')}"
    )
    if not table["All rows"].any():
        raise refuse("No rows match.")
    extra, repeated, total = map(int, table.iloc[0])
    same = "every column" if is_whole else listed([each.column or "" for each in fields])
    text = f"There are 0 duplicates: no two of the {total:,} rows are the same in {same}."
    if extra:
        text = f"{extra:,} of {total:,} rows ({percent(extra / total)}) repeat an earlier row in {same}."
        text += f" With the {repeated:,} that they repeat, {extra + repeated:,} rows are involved."
    chart = Chart("value", y=("Duplicate rows",), title="duplicate rows" + f" by {same}" * (not is_whole))
    return job.done(table, chart, text, f"Grouped the rows by {same}, and counted all but the first of each group.")


METHOD = Method("Rows that repeat in the columns that the measures name, or else in all.", Options, read, run)
