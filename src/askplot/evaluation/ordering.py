"""Whether a chart reads in the order that was asked for."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from askplot.evaluation.labels import MONTHS, WEEKDAYS, number, spelling
from askplot.evaluation.marks import Layer, along_and_up, axis_of, cells


def order_fault(layer: Layer, order: str | None) -> str | None:
    if layer.is_one_of(("line",)) and _doubles_back(layer):
        return "The line doubles back, because its points are not sorted."
    if order is None or not layer.is_one_of(("bar", "line", "table")):
        return None
    by, direction = order.split()
    totals: dict[Any, float] = defaultdict(float)
    for mark in layer.marks:
        if spelling(position := mark.labels.get("position")) is not None:
            totals[position] += number(mark.value) or 0
    positions = _as_read(layer, totals)
    scales = [[float(f"{totals[p]:.10g}") for p in positions]] if by == "value" else _label_scales(positions)
    if any(list(scale) == sorted(scale, reverse=direction == "descending") for scale in scales):
        return None
    return f"The marks are not in {direction} order of {by}."


def _position_axis(layer: Layer) -> dict[str, Any]:
    return axis_of(layer.traces[0], "y" if layer.horizontal else "x", layer.layout) if layer.traces else {}


def _continuous(positions: Sequence[Any], axis: dict[str, Any]) -> list[Any] | None:
    """Where Plotly puts numbers and dates, whatever their order in the data. None for categories."""
    if axis.get("type") == "category":
        return None
    if all(isinstance(position, int | float) for position in positions):
        return list(positions)
    return list(positions) if all(re.match(r"\d{4}-\d\d\b", str(position)) for position in positions) else None


def _doubles_back(layer: Layer) -> bool:
    for trace in layer.traces:
        places = _continuous([p for p in along_and_up(trace)[0] if p is not None], _position_axis(layer))
        if places and places not in (sorted(places), sorted(places, reverse=True)):
            return True
    return False


def _as_read(layer: Layer, totals: dict[Any, float]) -> list[Any]:
    """The positions from left to right, or from top to bottom."""
    positions, axis = list(totals), _position_axis(layer)
    if layer.kind == "table":
        return positions
    rule = axis.get("categoryorder") or ("array" if "categoryarray" in axis else "trace")
    if _continuous(positions, axis):
        positions.sort()
    elif rule == "array":
        rank = {str(label): index for index, label in enumerate(cells(axis.get("categoryarray")))}
        positions.sort(key=lambda position: rank.get(str(position), len(rank)))
    elif rule != "trace":
        positions.sort(key=lambda p: str(p) if "category" in rule else totals[p], reverse="descending" in rule)
    start, end = (number(limit) for limit in cells(axis.get("range")) or (0, 1))
    flipped = "reversed" in str(axis.get("autorange")) or (start is not None and end is not None and start > end)
    # A y axis starts at the bottom, and a reader at the top.
    return positions[::-1] if flipped != layer.horizontal else positions


def _label_scales(positions: list[Any]) -> list[list[Any]]:
    """Each sense in which labels can be said to be sorted."""
    spelled = [spelling(position) for position in positions]
    scales: list[list[Any]] = [
        [str(position) for position in positions],
        [str(position).casefold() for position in positions],
        [number(label) for label in spelled],
        *([names.index(label) if label in names else None for label in spelled] for names in (MONTHS, WEEKDAYS)),
    ]
    return [scale for scale in scales if None not in scale]
