"""A result must have something in it, and the columns that its chart needs."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING, Any

from sqlglot import exp

from askplot.checks.parsed import Query, conjuncts, distinct_columns
from askplot.checks.periods import period_without_rows
from askplot.checks.wording import listed, shown
from askplot.core.chart import Chart
from askplot.core.errors import EmptyResultError, PlanError
from askplot.core.sql import identifier

if TYPE_CHECKING:
    import pandas as pd


class MiscasedChannelError(PlanError):
    """SQL ignores case, so `SELECT state` returns State. `mended` is the chart with the result's own spelling."""

    def __init__(self, unknown: PlanError, mended: Chart) -> None:
        super().__init__(str(unknown), without_values=unknown.without_values)
        self.mended = mended


def require_rows(query: Query, chart: Chart, frame: pd.DataFrame) -> None:
    """An aggregate of no rows is one row of blanks or zeros, which must not pass for an answer."""
    blank = all(values.array.isna().all() for _, values in frame.items())
    if not blank and len(frame) == 1 and (frame.isna() | frame.isin([0])).to_numpy().all():
        blank = period_without_rows(query) is not None
    if blank:
        problem = (
            "No rows meet the conditions."
            if query.tree.find(exp.Where, exp.Having, exp.Join)
            else "There are no values."
        )
        if needed := _needed_values(query):
            problem = f"No row that meets the conditions has a value for {listed(needed, conjunction='or')}."
        raise EmptyResultError(f"{problem} {_ranges(query)}".strip(), without_values=problem)
    drawn = [name for name in chart.y if name in frame.columns]
    if drawn and chart.kind != "table" and all(frame[name].array.isna().all() for name in drawn):
        raise EmptyResultError.about_schema(f"{' and '.join(drawn)} has no value in any of the matching rows.")


def require_channels(chart: Chart, frame: pd.DataFrame) -> None:
    for name in chart.channels:
        if name not in frame.columns:
            unknown, mended = _unknown_channel(name, frame), _respelled(chart, frame)
            raise MiscasedChannelError(unknown, mended) if set(mended.channels) <= set(frame.columns) else unknown
    for name in _measures(chart):
        if frame[name].dtype.kind not in "iufb" and not (
            frame[name].dtype.kind == "M" and chart.kind in ("scatter", "line")
        ):
            raise PlanError.about_schema(
                f"A {chart.kind} chart needs numbers in {identifier(name)}. Put the measure in y and the labels in x, "
                "count the rows, or convert the column with TRY_CAST."
            )
    if chart.kind == "value" and len(frame) > 1:
        raise PlanError.about_schema("A single value needs a result of one row. Aggregate, or choose a bar or a table.")


def _respelled(chart: Chart, frame: pd.DataFrame) -> Chart:
    returned = {str(name).casefold(): name for name in frame.columns}

    def spelled(value: Any) -> Any:
        if isinstance(value, dict):
            return {spelled(name): item for name, item in value.items()}
        if isinstance(value, tuple):
            return tuple(map(spelled, value))
        return value if value is None or value in frame.columns else returned.get(value.casefold(), value)

    naming = ("x", "y", "color", "size", "label", "facet", "labels", "formats", "units", "log")
    return replace(chart, **{field: spelled(getattr(chart, field)) for field in naming})


def _unknown_channel(name: str, frame: pd.DataFrame) -> PlanError:
    problem = f"The chart uses the column {identifier(name)}, which the query doesn't return."
    # A PIVOT's columns are named after cells.
    return PlanError(
        f"{problem} It returns {', '.join(identifier(str(each)) for each in frame.columns[:30])}.",
        without_values=f"{problem} Name each column with AS, and use those names.",
    )


def _measures(chart: Chart) -> tuple[str, ...]:
    if chart.kind in ("table", "value"):
        return ()
    return (*chart.y, *([chart.size] if chart.size else []))


def _conditions(query: Query) -> list[exp.Expr]:
    return [each for select in query.selects for each in conjuncts(select.args.get("where"))]


def _needed_values(query: Query) -> list[str]:
    """Columns with blanks that the query leaves out, which may be why nothing is left."""
    present = (each for each in _conditions(query) if isinstance(each, exp.Not) and isinstance(each.this, exp.Is))
    columns = distinct_columns(column for condition in present for column in query.columns(condition))
    return [column.name for column in columns if column.nulls]


def _ranges(query: Query) -> str:
    """What the filtered dates and numbers do cover."""
    conditions = (each for each in _conditions(query) if not each.find(exp.Is))
    columns = distinct_columns(column for condition in conditions for column in query.columns(condition))
    ranged = [column for column in columns if column.count and (column.dated or column.numeric)]
    return " ".join(
        f"{column.name} runs from {shown(column.minimum)} to {shown(column.maximum)}." for column in ranged[:3]
    )
