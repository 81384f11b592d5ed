"""The checks, in order. docs/query.md says what each does."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from askplot.catalog import Catalog
from askplot.checks import coverage, lineage, periods
from askplot.checks.filters import check_filters
from askplot.checks.joins import check_joins
from askplot.checks.members import exclude_aggregates
from askplot.checks.names import unknown_column
from askplot.checks.parsed import Query
from askplot.checks.provenance import provenance
from askplot.checks.reducing import reduce
from askplot.checks.shape import require_channels, require_rows
from askplot.checks.sums import check_sums
from askplot.checks.ties import fetch_with_ties, ties_elsewhere
from askplot.core.errors import PlanError
from askplot.core.notes import Note
from askplot.core.plan import Plan
from askplot.core.result import Result
from askplot.core.sql import identifier
from askplot.engines import TooManyRowsError, parse_select
from askplot.engines.guard import require_tables

if TYPE_CHECKING:
    import pandas as pd


def run_plan(plan: Plan, catalog: Catalog, question: str | None = None) -> Result:
    """Raises PlanError, worded for repair, or EmptyResultError.

    With the `question`, a sum of rates or identifiers that it doesn't ask for is an error. Without, it gets a note.
    """
    query = Query(plan.sql, catalog)
    require_tables(query.tree, catalog.names)  # before any probe, since probes run unguarded
    notes = [*check_filters(query), *exclude_aggregates(query, plan)]
    mended = replace(plan, sql=query.tree.sql("duckdb", pretty=True, comments=False)) if query.changed else plan

    try:
        ran, frame, cuts = _fetch(query, mended)
    except PlanError as error:
        raise _explained(query, plan, error) from None
    require_rows(query, ran.chart, frame)
    if not plan.python_task:
        require_channels(ran.chart, frame)
    notes += [*check_joins(query), *check_sums(query, plan, question), *cuts, *ties_elsewhere(query, len(frame))]

    origins = lineage.origins(query, frame.columns)
    additive = lineage.additive(query, frame.columns, plan.chart.x) | (set(ran.chart.y) - set(plan.chart.y))
    partial, on_periods = periods.incomplete_periods(query, plan, frame)
    if partial:
        ran = replace(ran, chart=replace(ran.chart, incomplete=tuple(map(str, partial))))
    notes += _remarks(query, plan, on_periods)
    notes += coverage.split_labels(query, frame, origins)
    notes += coverage.combined_labels(query, plan.chart, origins)
    notes += provenance(query)
    return Result(ran, frame, tuple(dict.fromkeys([*plan.notes, *notes])), additive, origins, submitted=plan)


def _fetch(query: Query, plan: Plan) -> tuple[Plan, pd.DataFrame, list[Note]]:
    engine = query.catalog.engine
    try:
        return plan, *fetch_with_ties(query, plan.sql)
    except TooManyRowsError:
        reduced = reduce(plan, query)
        if reduced is None:
            raise
        return reduced[0], engine.query(reduced[0].sql), [reduced[1]]


def _explained(query: Query, submitted: Plan, error: PlanError) -> PlanError:
    """The engine's errors quote the query, so they must be about the one without the cell values that checks added."""
    if query.changed:
        channels = ", ".join(map(identifier, submitted.chart.channels)) or "*"
        try:
            query.catalog.engine.query(
                f"SELECT {channels} FROM ({parse_select(submitted.sql).sql('duckdb')}) AS q LIMIT 0"
            )
        except PlanError as own_error:
            error = own_error
    return unknown_column(query, error) or error


def _remarks(query: Query, plan: Plan, on_periods: list[Note]) -> list[Note]:
    """What a careful analyst would add to an answer that stands."""
    explained = any(note.kind == "computed" for note in plan.notes)
    return [
        *([] if explained else lineage.computed(query)),
        *periods.period_used(query, plan),
        *coverage.missing_values(query, plan.chart),
        *on_periods,
        *coverage.duplicates(query),
    ]
