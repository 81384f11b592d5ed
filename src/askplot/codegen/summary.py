"""The answer in words: a sentence or two, with numbers that come from the result."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from askplot.codegen.fields import Field, describe
from askplot.codegen.kinds import kind_of
from askplot.codegen.rankings import fitting
from askplot.codegen.words import Facts, evenly, listed, lower_first, say
from askplot.core.result import Result

_NAMES_A_QUANTITY = re.compile(
    r"(total|max|min|average|mean|median|number|count|sum|share|percentage|proportion|maximum|minimum|highest|lowest|largest"
    r"|smallest|earliest|latest|correlation|standard deviation|difference|ratio|range)\b"
)


def summarise(result: Result) -> str:
    chart, frame = result.plan.chart, result.frame
    if result.text:
        return result.text
    if frame.empty:
        return "No rows match."
    infinite = [name for name, values in frame.items() if values.dtype == float and np.isinf(values.to_numpy()).any()]
    if infinite:  # a chart leaves them out
        frame = frame.replace({name: {np.inf: np.nan, -np.inf: np.nan} for name in infinite})
        result = replace(result, frame=frame)
    sentence = None
    if all(name in frame.columns for name in chart.channels):
        sentence = kind_of(chart.kind).sentence(Facts.of(result))
    if sentence is None:
        sentence = _of_rows(frame, [describe(result, name) for name in frame.columns], chart.subtitle)
    elif chart.subtitle:  # after "and France?", the text has to show that the filter changed
        sentence += f" Scope: {chart.subtitle.rstrip('.')}."
    return sentence[0].upper() + sentence[1:] if sentence.startswith("the ") else sentence


def _of_rows(frame: pd.DataFrame, fields: Sequence[Field], scope: str) -> str:
    """Rows with no ranking to speak of: as many as fit, in their order."""
    fields = [evenly(field, frame[field.name].head(60)) for field in fields]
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
