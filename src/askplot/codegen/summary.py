"""The answer in words: a sentence or two, with numbers that come from the result."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from askplot.codegen.fields import Field, describe, is_coordinate
from askplot.codegen.rankings import describe_ranking, fitting
from askplot.codegen.words import listed, lower_first, say
from askplot.core.result import Result

_NAMES_A_QUANTITY = re.compile(
    r"(total|max|min|average|mean|median|number|count|sum|share|percentage|proportion|maximum|minimum|highest|lowest|largest"
    r"|smallest|earliest|latest|correlation|standard deviation|difference|ratio|range)\b"
)


def summarise(result: Result) -> str:
    chart, frame = result.plan.chart, result.frame
    if frame.empty:
        return "No rows match."
    infinite = [name for name, values in frame.items() if values.dtype == float and np.isinf(values.to_numpy()).any()]
    if infinite:  # a chart leaves them out
        frame = frame.replace({name: {np.inf: np.nan, -np.inf: np.nan} for name in infinite})
        result = replace(result, frame=frame)
    used = [name for name in chart.channels if name in frame.columns]
    fields = {name: describe(result, name) for name in used}
    sentence = None
    if chart.kind != "table" and len(used) == len(chart.channels):
        sentence = _of_chart(result, fields)
    if sentence is None:
        sentence = _of_rows(frame, [describe(result, name) for name in frame.columns], chart.subtitle)
    elif chart.subtitle:  # after "and France?", the text has to show that the filter changed
        sentence += f" Scope: {chart.subtitle.rstrip('.')}."
    return sentence[0].upper() + sentence[1:] if sentence.startswith("the ") else sentence


def _of_chart(result: Result, fields: dict[str, Field]) -> str | None:
    chart, frame = result.plan.chart, result.frame
    x = fields.get(chart.x or "")
    measures = [
        fields[name] for name in dict.fromkeys(chart.y) if fields[name].type == "number" and frame[name].notna().any()
    ]
    groups = [fields[name] for name in dict.fromkeys((chart.x, chart.color, chart.facet)) if name]
    if chart.kind == "histogram" and x and x.type != "text":
        return _of_bins(frame, x, measures[0]) if measures and measures[0] != x else _of_values(frame, x)
    if not measures:
        return None
    if chart.kind == "box":
        return _of_boxes(frame, groups, measures[0])
    if chart.kind == "map" and x and is_coordinate(result, x):
        return _of_points(result, fields)
    if chart.kind == "scatter" and x and x.type != "text":
        return _of_scatter(result, fields, x, measures[0])
    if not groups or (chart.kind == "value" and len(frame.columns) > 1 + len(measures)):
        return None
    return describe_ranking(result, groups, measures)


def _of_rows(frame: pd.DataFrame, fields: Sequence[Field], scope: str) -> str:
    """Rows with no ranking to speak of: as many as fit, in their order."""
    rows = [
        [say(field, cell) for field, cell in zip(fields, row, strict=True)]
        for row in frame.head(60).itertuples(index=False, name=None)
    ]
    if len(frame) == 1:
        parts = [_stated(field, cell) for field, cell in zip(fields, rows[0], strict=True)]
        shown = fitting(parts)
        rest = f"; and {len(parts) - len(shown):,} more columns" if len(shown) < len(parts) else ""
        is_prose = all(part.startswith("the ") for part in shown) and not rest
        return (listed(shown) if is_prose else "; ".join(shown) + rest) + (f" ({scope})." if scope else ".")
    detailed = [f"{first} ({', '.join(rest[:3])})" if rest else first for first, *rest in rows]
    shown = fitting(detailed)
    about = f" ({', '.join(lower_first(field.title) for field in fields[1:4])})" if fields[1:] else ""
    if len(shown) < len(frame) <= len(fitting([row[0] for row in rows])):  # every name matters more than a few details
        shown, about = [row[0] for row in rows], ""
    if len(shown) < len(frame):
        shown = [*shown[:10], f"{len(frame) - len(shown[:10]):,} more"]
    return f"{fields[0].title}{about}: {listed(shown)}."


def _stated(field: Field, cell: str) -> str:
    name = lower_first(field.title)
    return f"the {name} is {cell}" if _NAMES_A_QUANTITY.match(name) and ":" not in name else f"{field.title}: {cell}"


def _of_values(frame: pd.DataFrame, field: Field) -> str | None:
    values = frame[field.name].dropna()
    if values.empty:
        return None
    low, first, median, third, high = (say(field, value) for value in values.quantile([0, 0.25, 0.5, 0.75, 1]))
    return (
        f"The median {lower_first(field.title)} is {median}, and the middle half lies between {first} and {third}. "
        f"The values run from {low} to {high}."
    )


def _of_bins(frame: pd.DataFrame, x: Field, counts: Field) -> str | None:
    bins = frame.groupby(x.name)[counts.name].sum()
    if bins.empty:
        return None
    return (
        f"Values of {lower_first(x.title)} are most common around {say(x, bins.idxmax())}, "
        f"with {say(counts, bins.max())} in that bin."
    )


def _of_boxes(frame: pd.DataFrame, groups: Sequence[Field], y: Field) -> str | None:
    groups = [group for group in groups if group != y]
    if not groups:
        return _of_values(frame, y)
    medians = (
        frame.groupby([group.name for group in groups], dropna=False, observed=True)[y.name]
        .median()
        .dropna()
        .reset_index()
    )
    medians = medians.sort_values(y.name, ascending=False, kind="stable")
    boxes = [
        f"{', '.join(say(group, key) for group, key in zip(groups, keys, strict=True))} ({say(y, median)})"
        for *keys, median in medians.itertuples(index=False, name=None)
    ]
    if len(boxes) == 1:
        return _of_values(frame, y)
    return f"The median {lower_first(y.title)} is highest for {boxes[0]} and lowest for {boxes[-1]}."


def _of_points(result: Result, fields: dict[str, Field]) -> str:
    chart = result.plan.chart
    count = len(result.frame.dropna(subset=[chart.x, chart.y[0]]))
    if any(note.kind == "sampled" for note in result.notes):
        return f"The map shows a sample of {count:,} locations."
    sentence = f"The map shows {count:,} {'location' if count == 1 else 'locations'}."
    amount = next((fields[name] for name in (chart.size, chart.color) if name and fields[name].type == "number"), None)
    if amount and chart.label and result.frame[amount.name].notna().any():
        return f"{sentence} {describe_ranking(result, [fields[chart.label]], [amount])}"
    return sentence


def _of_scatter(result: Result, fields: dict[str, Field], x: Field, y: Field) -> str | None:
    chart = result.plan.chart
    points = result.frame.dropna(subset=[x.name, y.name])
    if len(points) < 3 or x == y:
        return None
    end = chart.highlight or "highest"
    row = points[y.name].idxmax() if end == "highest" else points[y.name].idxmin()
    where = f"for {say(fields[chart.label], points.at[row, chart.label])}" if chart.label else ""
    where = where or f"at {lower_first(x.title)} {say(x, points.at[row, x.name])}"
    sampled = " in the sample" * any(note.kind == "sampled" for note in result.notes)
    extreme = f"The {end}{sampled} is {say(y, points.at[row, y.name])}, {where}."
    along, up = (pd.to_numeric(points[field.name]).astype(float) for field in (x, y))
    if along.nunique() < 2 or up.nunique() < 2 or pd.isna(correlation := along.corr(up)):
        return extreme
    strength = "strong" if abs(correlation) >= 0.7 else "moderate" if abs(correlation) >= 0.4 else "weak"
    link = f"a {strength} {'positive' if correlation > 0 else 'negative'}" if abs(correlation) >= 0.1 else "almost no"
    return (
        f"{y.title} and {lower_first(x.title)} have {link} correlation (r = {correlation:.2f}) "
        f"across {len(points):,} points. {extreme}"
    )
