"""Finding what a chart's finishing names: a member among the labels, or a place on an axis."""

import html
import math
from collections.abc import Iterable
from typing import Any

import pandas as pd

from askplot.codegen import snippets
from askplot.codegen.fields import PERIOD_CODES, Field
from askplot.codegen.sketch import Sketch
from askplot.core.chart import Place


def labels_of(sketch: Sketch, name: str) -> list[str]:
    if sketch.is_arranged(name):
        return sketch.members(name)
    return [snippets.label(value) for value in sketch.frame[name].drop_duplicates()]


def find_members(sketch: Sketch, name: str, wanted: Iterable[str]) -> dict[str, str]:
    """The label of each wanted member that the column has. Those that no column has end up in a note."""
    if not (wanted := list(wanted)):
        return {}
    exact = {html.unescape(label): label for label in labels_of(sketch, name)}
    loose = {text.strip().casefold(): label for text, label in reversed(exact.items())}
    found = {}
    for member in wanted:
        spellings = _spellings(sketch.fields[name], member)
        if label := exact.get(member) or next(filter(None, map(loose.get, spellings)), None):
            found[member] = label
    sketch.shown.update(found)
    return found


def position(sketch: Sketch, name: str | None, place: Place) -> Any:
    """A place as a column's axis takes it: a member's number, an ISO date or a number. None where it has none."""
    if name is not None and sketch.is_arranged(name):
        label = next(iter(find_members(sketch, name, [html.unescape(snippets.label(place))]).values()), None)
        return None if label is None else sketch.members(name).index(label)
    if name is not None and sketch.fields[name].type == "date":
        moment = _moment(place)
        return None if moment is None else snippets.label(moment)
    try:
        return float(place) if math.isfinite(float(place)) else None
    except ValueError:
        moment = _moment(place) if name is not None and sketch.fields[name].time == "year" else None
        return None if moment is None else moment.year


def is_incomplete(field: Field, values: pd.Series, starts: Iterable[str]) -> pd.Series:
    """Which values stand for a period that starts on one of these days."""
    labels = {spelling for start in starts for spelling in _spellings(field, start)}
    if not labels:
        return pd.Series(False, values.index)
    return values.astype(object).map(lambda value: snippets.label(value).casefold() in labels).astype(bool)


def _spellings(field: Field, member: str) -> list[str]:
    spellings = [member.strip(), *(meaning for code, meaning in field.codes.items() if str(code) == member)]
    if field.type != "number" or field.time == "year":
        moment = _moment(member)
        if moment is not None and field.type == "text":  # periods that a query wrote as text
            spellings += [f"{moment:%Y-%m}", f"{moment:%Y}-Q{moment.quarter}", f"{moment:%Y} Q{moment.quarter}"]
        elif moment is not None:
            spellings += [snippets.label(moment), str(moment.to_period(PERIOD_CODES.get(field.time or "", "D")))]
    return [spelling.casefold() for spelling in spellings]


def _moment(place: Place) -> pd.Timestamp | None:
    moment = pd.to_datetime(snippets.label(place), format="ISO8601", errors="coerce")
    return None if pd.isna(moment) else moment.tz_localize(None)
