"""Correlations: a matrix, the strongest, or one pair with its test, by Pearson or by Spearman."""

from __future__ import annotations

from dataclasses import dataclass, replace
from itertools import combinations
from typing import Literal

import numpy as np
import pandas as pd

from askplot.analyses.asking import Asked, Doubt, group_of, is_label, is_quantity, main_quantities, values_of
from askplot.analyses.job import Facts, Job, Method, subquery
from askplot.analyses.wording import apart, p_value, precise, some, verdict
from askplot.core.chart import Chart
from askplot.core.profile import ColumnProfile
from askplot.core.query import Measure, Part, Query
from askplot.core.result import Result
from askplot.core.sql import identifier
from askplot.query import scope, wording
from askplot.query.sql.statement import over

_CORRELATES = r"corr|correl\w+|pearson(?:'s)?(?: r)?"
_RELATES = (
    r"relat(?:ed|es?|ionships?)|associat\w+|linked|tied|predictors?|predicts?|predictive"
    r"|(?:moves?|goes|go) (?:\w+ ){0,2}(?:with|together)|tracks?|influences?|affects?|drives?|drivers"
)
_RANKS = r"spearman(?:'?s)?(?: rank)?(?: rho)?|rank(?: order| based)?(?= correlation)|rho|monotonic"
_MATRIX = (
    r"matrix|heat ?map|correlogram|pairwise|table|(?:all|every|each) (?:of )?(?:the )?(?:numeric\w* |other )?(?:pair"
    r"|column|variable|field|feature|measure)s?|(?<=correlations\s)(?:between|among|of)|everything"
)
_STRONGEST = r"strongest|weakest|(?:most|least)(?: (?:strongly|highly|closely))?|best|highest|top|biggest|closest"
_WHICH = (
    r"(?:which|what)(?: \w+){0,3} (?:column|variable|field|feature|factor|measure|metric|attribute|pair|one|thing)s?"
    r"|what(?: is|'s)?(?= (?:most|best|correlat|drives|predicts|affects|influences))|predictors?|correlates of"
)
TESTED = r"(?:statistically )?significan(?:t|tly|ce)|p ?val(?:ue)?s?|by chance|statistically"
_OWN = """
    coefficient coefficients strong strongly strength numeric numerical number other others pair pairs two feature
    features factor factors measure measures metric metrics attribute attributes thing things one ones linear linearly
    positive negative positively negatively absolute r test single rank ranked closely highly direction sign each
    across rest
"""
_MOST_COLUMNS = 20


@dataclass(frozen=True)
class Options(Part):
    method: Literal["pearson", "spearman"] = "pearson"
    lead: Literal["strongest", "weakest", "positive", "negative"] = "strongest"
    with_first: bool = False  # only the first measure against each of the others


def read(asked: Asked) -> tuple[Query, Options] | None:
    if not asked.hints(
        "corr pearson spearman rho kendall relat associat linked tied predict move go track influence affect drive"
    ):
        return None
    if asked.says("kendall(?:'?s)?|partial correlation|auto ?correlation"):
        raise Doubt("I can work out Pearson's and Spearman's correlations, and not that one.")
    ranks, outright, which = asked.take_all(_RANKS), asked.says(_CORRELATES), asked.says(_WHICH)
    if not (ranks or outright or (asked.says(_RELATES) and (which or asked.says(TESTED)))) or asked.says(r"scatter\w*"):
        return None
    named = {
        m.column.name
        for m in asked.mentions()
        if not m.values and _is_number(m.column) and asked.stands_alone(m) and not asked.before(m, "by|each|per")
    }
    matrix, tested = asked.says(_MATRIX) and outright, asked.says(TESTED)
    wide = (
        (len(named) > 2 and (which or asked.says(r"correlations|matrix|heat ?map|among") or asked.hints(",")))
        or (len(named) < 2 and (which or matrix or (not named and asked.says("correlations"))))
        or (len(named) == 2 and asked.says("matrix"))
    )
    labelled = any(
        is_label(m.column) and not m.values and not _is_number(m.column) and asked.stands_alone(m)
        for m in asked.mentions()
    )
    if not (wide and not labelled) and not (len(named) == 2 and (ranks or tested)):
        return None
    lead = (
        "weakest"
        if asked.says("weakest|least")
        else "negative"
        if asked.take(r"negative(?:ly)?|inverse(?:ly)?")
        else "positive"
        if asked.says(r"positive(?:ly)?")
        else "strongest"
    )
    against = [
        m for m in asked.mentions() if m.column.name in named and asked.before(m, "with|to|predicts?|predictors? of")
    ]
    for pattern in (_CORRELATES, _RELATES, TESTED, _STRONGEST, r"matrix|heat ?map|correlogram|pairwise"):
        asked.take_all(pattern)
    columns = asked.take_columns(lambda column: column.name in named)
    groups = asked.take_columns(lambda column: not column.dated, most=1)
    query = asked.conditions(_OWN)
    with_first = len(columns) == 1 or bool(
        len(columns) > 2 and asked.hints("which") and against and not asked.hints("pair two matrix")
    )
    if with_first and against:
        columns.sort(key=lambda column: column != against[0].column)
    return replace(
        query, measures=values_of(columns) or (Measure(table=query.table),), groups=tuple(map(group_of, groups))
    ), Options("spearman" if ranks else "pearson", lead, with_first)  # type: ignore[arg-type]


def _is_number(column: ColumnProfile) -> bool:
    return is_quantity(column) or (column.numeric and column.role != "identifier")


def coefficients(df: pd.DataFrame, pairs: list[list[str]], by: list[str], tested: bool) -> tuple[pd.DataFrame, Facts]:
    """A row for each pair of columns, in each group, the strongest first. The test is Student's t."""
    rows = [
        (*(row[name] for name in by), one, other, row[f"r{n}"], row[f"n{n}"])
        for row in df.to_dict("records")
        for n, (one, other) in enumerate(pairs)
    ]
    table = pd.DataFrame(rows, columns=[*by, "Column", "With", "Correlation", "Rows"])
    table = table.astype({"Correlation": float}).dropna(subset="Correlation").query("Rows > 2")
    if table.empty:
        raise ArithmeticError("A correlation needs three rows or more, and columns that vary.")
    if tested:
        from scipy import special

        table["p"] = special.betainc(
            table["Rows"].astype(float) / 2 - 1, 0.5, (1 - table["Correlation"] ** 2).clip(0, 1)
        )
    return table.sort_values("Correlation", key=np.abs, ascending=False, kind="stable", ignore_index=True), {}


def matrix_of(df: pd.DataFrame, pairs: list[list[str]]) -> tuple[pd.DataFrame, Facts]:
    """Both halves and the diagonal, in the columns' own order."""
    half, _ = coefficients(df, pairs, [], tested=False)
    names = [name for name in dict.fromkeys(np.ravel(pairs).tolist()) if name in {*half["Column"], *half["With"]}]
    mirrored = half.rename(columns={"Column": "With", "With": "Column"})
    table = pd.concat([half, mirrored, pd.DataFrame({"Column": names, "With": names, "Correlation": 1.0})])
    return table.sort_values(["Column", "With"], key=lambda each: each.map(names.index), ignore_index=True), {}


def run(job: Job, options: Options) -> Result:
    measures = [replace(each, aggregate="value") for each in job.resolved.query.measures if each.named]
    if len(measures) < 2:
        others = [
            c
            for c in job.catalog.table(job.table).columns.values()
            if _is_number(c) and c.distinct > 1 and not c.derived
        ]
        others = (
            [c for c in others if c.role == "measure" or not (c.time or c.codes or c.place)]
            if measures
            else [c for c in others if c in main_quantities(job.catalog, job.table)]
        )
        measures += values_of(each for each in others if all(scope.field_of(each) != m.field for m in measures))
    if len(measures) > _MOST_COLUMNS * (1 + 4 * options.with_first):
        job.note("caution", f"Only the first {_MOST_COLUMNS} of {len(measures)} columns of numbers were compared.")
        measures = measures[:_MOST_COLUMNS]
    job.needs(
        len(measures) > 1 and all(job.resolved.profile(each).numeric for each in measures),
        "two columns of numbers or more",
    )
    job.needs(len(job.groups) <= (len(measures) == 2), "no group, or one group and just two columns")
    names = [each.column or wording.field(job.resolved, each) for each in measures]
    places = [pair for pair in combinations(range(len(names)), 2) if pair[0] == 0 or not options.with_first]
    by = [apart(wording.capital(job.name(group)), "Column", "With", "Rows") for group in job.groups]
    sql, pairs = _sql(job, measures, places, by, options), [[names[a], names[b]] for a, b in places]
    is_matrix = len(names) > 2 and not options.with_first
    table, _ = (
        job.work(sql, matrix_of, pairs=pairs)
        if is_matrix
        else job.work(sql, coefficients, pairs=pairs, by=by, tested=len(names) == 2)
    )

    kind = f"{options.method.title()} correlation"
    ranked = table[[[one, other] in pairs for one, other in zip(table["Column"], table["With"], strict=True)]]
    ranked = ranked.sort_values(
        "Correlation",
        key=abs if options.lead.endswith("est") else None,
        ascending=options.lead in ("weakest", "negative"),
        kind="stable",
    )
    first, lead = ranked.iloc[0], options.lead if options.lead.endswith("est") else f"most {options.lead}"
    if by:
        text = (
            f"The {kind} of {names[0]} and {names[1]}:"
            f" {some((f'{row[0]} {precise(row[3])}' for row in ranked.itertuples(index=False)), 10)}."
        )
        chart = Chart(
            "bar", x=by[0], y=("Correlation",), title=f"{kind} of {names[0]} and {names[1]} by {by[0].lower()}"
        )
    elif len(names) == 2:
        text = (
            f"The {kind} of {names[0]} and {names[1]} is {precise(first['Correlation'])},"
            f" which is {_strength(first['Correlation'])}"
        )
        text += f" (n = {first['Rows']:,}, {p_value(first['p'])}). {verdict(first['p'], 'correlation')}"
        chart = Chart("value", y=("Correlation",), title=f"{kind} of {names[0]} and {names[1]}")
    else:
        said = [
            f"{f'{one} and ' * is_matrix}{other} ({precise(r)})"
            for one, other, r, *_ in ranked.head(4).itertuples(index=False)
        ]
        text = (
            f"The {lead} {kind} {'is between' if is_matrix else f'with {names[0]} is that of'} {said[0]}"
            + f", followed by {', '.join(said[1:])}" * bool(said[1:])
            + "."
        )
        chart = Chart(
            "bar",
            x="With",
            y=("Correlation",),
            title=f"{kind} with {names[0]}",
            labels={"With": "Column"},
            keep_order=True,
            horizontal=True,
        )
        if is_matrix:
            chart = Chart(
                "heatmap",
                x="With",
                y=("Correlation",),
                color="Column",
                title=f"{kind}s",
                keep_order=True,
                show_all=True,
                x_title="",
                y_title="",
            )
    ranks = " of their ranks, with ties averaged" * (options.method == "spearman")
    return job.done(
        table,
        chart,
        text,
        f"For each pair, took the correlation{ranks} over the rows that have both values. It shows no cause.",
    )


def _sql(job: Job, measures: list[Measure], places: list[tuple[int, int]], by: list[str], options: Options) -> str:
    keys = ["member"] * len(by)
    rows = job.sql([*keys, *(f"x{n}" for n in range(len(measures)))], measures=tuple(measures), groups=job.groups)
    holed = [bool(job.resolved.profile(each).nulls) for each in measures]
    both = {(a, b): f"x{a} IS NOT NULL AND x{b} IS NOT NULL" if holed[a] or holed[b] else "" for a, b in places}
    sides = {(a, b): [f"x{a}", f"x{b}"] for a, b in places}
    if options.method == "spearman":
        wanted = list(dict.fromkeys((x, both[pair]) for pair in places for x in sides[pair]))
        counted = len({*both.values()}) == 1 and all(map(job.has_few_values, measures))  # the pairs share their rows
        rows = (_ranks_by_count if counted else _ranks_by_sort)(rows, keys, wanted)
        sides = {pair: [f"rank{wanted.index((x, both[pair]))}" for x in sides[pair]] for pair in places}
    columns = [f"member AS {identifier(name)}" for name in by]
    for n, (pair, (x, y)) in enumerate(sides.items()):
        count = f"COUNT(*) FILTER (WHERE {x} IS NOT NULL AND {y} IS NOT NULL)" if both[pair] else "COUNT(*)"
        columns.append(f"CORR({x}, {y}) AS r{n}, {count} AS n{n}")
    return "SELECT " + ",\n       ".join(columns) + f"\nFROM {subquery(rows, 'cells')}" + "\nGROUP BY member" * bool(by)


def _ranks_by_sort(rows: str, keys: list[str], wanted: list[tuple[str, str]]) -> str:
    """A rank for each (column, condition) among the rows that meet it. Tied values share the mean of their ranks."""
    ranks = []
    for n, (x, known) in enumerate(wanted):
        within = over([*keys, *[f"({known})"] * bool(known)], x)
        rank = f"(RANK() {within} + COUNT(*) {within}) / 2"  # the first and the last, in one sort
        ranks.append(f"{f'CASE WHEN {known} THEN {rank} END' if known else rank} AS rank{n}")
    return "SELECT " + ",\n       ".join([*keys, *ranks]) + f"\nFROM {subquery(rows, 'unranked')}"


def _ranks_by_count(rows: str, keys: list[str], wanted: list[tuple[str, str]]) -> str:
    """The same, by sorting only the different values, and looking up each row's."""
    # Every row finds its rank. Naming its own value too shows the check of joins that there is one a row, with no scan.
    own = (f"COALESCE(rank{n}, unranked.{x}) AS rank{n}" for n, (x, _) in enumerate(wanted))
    columns = [*(f"unranked.{key}" for key in keys), *own]
    sql = f"SELECT {', '.join(columns)}\nFROM {subquery(rows, 'unranked')}"
    for n, (x, known) in enumerate(wanted):
        by = ", ".join([*keys, x])
        ranks = (
            f"SELECT {by}, SUM(COUNT(*)) {over(keys, x)} - (COUNT(*) - 1) / 2 AS rank{n}\n"
            f"FROM {subquery(rows, 'unranked')}" + f"\nWHERE {known}" * bool(known) + f"\nGROUP BY {by}"
        )
        same = " AND ".join(f"ranks{n}.{name} = unranked.{name}" for name in (*keys, x))
        sql += f"\nJOIN {subquery(ranks, f'ranks{n}')} ON {same}"
    return sql


def _strength(r: float) -> str:
    size = "strong" if abs(r) >= 0.7 else "moderate" if abs(r) >= 0.4 else "weak"
    return "next to none" if abs(r) < 0.1 else f"{size} and {'positive' if r > 0 else 'negative'}"


METHOD = Method(
    "Correlations among the measures' own values. With one or none named, every column of numbers joins in.",
    Options,
    read,
    run,
)
