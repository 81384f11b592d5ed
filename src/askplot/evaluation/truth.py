"""What a right answer is. A case's `groundtruth` is one truth, or a list of which any one will do."""

import math
from dataclasses import dataclass
from typing import Any, get_args

from askplot.core.chart import ChartKind
from askplot.core.errors import DataError

ORDERS = ("value ascending", "value descending", "label ascending", "label descending")


@dataclass(frozen=True)
class Refusal:
    """The data can't answer, so the right outcome is a refusal or a question back."""


@dataclass(frozen=True)
class Stated:
    """Numbers and labels that the answer gives."""

    values: tuple[str | float, ...]


@dataclass(frozen=True)
class Drawn:
    """The marks of a chart. Each row has its labels, then its value."""

    rows: tuple[tuple[Any, ...], ...]
    columns: tuple[str, ...] = ()  # what the cells of a row are called
    chart: tuple[str, ...] = ()  # the question names the kind, so another is wrong
    order: str | None = None
    largest: bool = False  # the largest few rows are enough
    share: bool = False  # the values are fractions, and may be drawn as percentages
    points: bool = False  # the last two cells are a point's coordinates, on either axis


@dataclass(frozen=True)
class Binned:
    """The values behind a histogram, whatever its bins."""

    count: int
    mean: float
    span: float  # the largest value less the smallest


Truth = Refusal | Stated | Drawn | Binned


def read_truths(groundtruth: Any) -> tuple[Truth, ...]:
    choices = groundtruth if isinstance(groundtruth, list) else [groundtruth]
    if not choices:
        raise DataError("The groundtruth is an empty list.")
    return tuple(_read_truth(choice) for choice in choices)


def read_kinds(kinds: Any) -> tuple[str, ...]:
    """One chart kind or a list of them."""
    listed = tuple(kinds) if isinstance(kinds, list | tuple) else (kinds,) if kinds else ()
    for kind in listed:
        if kind not in get_args(ChartKind):
            raise DataError(f"{kind!r} is not a chart kind. The kinds are {', '.join(get_args(ChartKind))}.")
    return listed


def _read_truth(stored: Any) -> Truth:
    if _is_statable(stored):
        return Stated((stored,))
    # `sql` only records where a truth came from.
    fields = {key: value for key, value in stored.items() if key != "sql"} if isinstance(stored, dict) else {}
    match fields:
        case {"decline": True, **rest} if not rest:
            return Refusal()
        case {"states": [_, *_] as values, **rest} if not rest and all(map(_is_statable, values)):
            return Stated(tuple(values))
        case {"count": int(count), "mean": int() | float() as mean, "span": int() | float() as span, **rest} if (
            not rest
        ):
            return Binned(count, mean, span)
        case {"rows": [_, *_]}:
            return _read_drawn(fields)
    raise DataError(
        f"{str(stored)[:80]} is not a groundtruth. Give a number, a label, or an object with `states`, `rows`, "
        "`decline`, or `count`, `mean` and `span`."
    )


def _read_drawn(fields: dict[str, Any]) -> Drawn:
    if unknown := fields.keys() - Drawn.__dataclass_fields__.keys():
        raise DataError(f"A groundtruth with `rows` has no field {min(unknown)!r}.")
    rows = fields["rows"]
    if not all(isinstance(row, list) and len(row) == len(rows[0]) >= 1 + bool(fields.get("points")) for row in rows):
        raise DataError("Each of `rows` must be a list of the same length: its labels, then its value.")
    if any(isinstance(cell, list | dict) for row in rows for cell in row):
        raise DataError("The cells of `rows` must be labels and numbers.")
    if not fields.get("points") and any(isinstance(row[-1], str) for row in rows):
        raise DataError("The last cell of each of `rows` must be a number.")
    if fields.get("order") not in (None, *ORDERS):
        raise DataError(f"`order` must be one of: {', '.join(ORDERS)}.")
    if not isinstance(columns := fields.get("columns", []), list):
        raise DataError("`columns` must be a list of names.")
    typed = {"rows": tuple(map(tuple, rows)), "columns": tuple(map(str, columns))}
    return Drawn(**{**fields, **typed, "chart": read_kinds(fields.get("chart"))})


def _is_statable(value: Any) -> bool:
    return bool(value.strip()) if isinstance(value, str) else type(value) in (int, float) and math.isfinite(value)
