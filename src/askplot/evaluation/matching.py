"""Compare the marks of a layer with the rows that should be drawn, and say how they differ."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from typing import Any

from askplot.evaluation.labels import MONTHS, close, number, show, spelling
from askplot.evaluation.marks import Layer
from askplot.evaluation.truth import Binned, Drawn

FEWEST_OF_A_RANKING = 5
Key = tuple[str, ...]
Values = dict[Key, list[float]]  # several measures may share their labels
_POOLED = re.compile(r"(all )?others?( \(.*\))?")


@dataclass(frozen=True)
class Comparison:
    faults: tuple[str, ...] = ()
    right_labels: bool = True  # the marks are of the right columns, whatever their sizes
    right_values: bool = True  # the sizes are right, or would be under the right labels
    misfit: float = 0  # how many marks are at fault, to tell the nearest of several readings


def compare(layer: Layer, truth: Drawn | Binned) -> Comparison:
    if isinstance(truth, Binned):
        return _compare_bins(layer, truth)
    readings = _compare_points(layer, truth) if truth.points else _compare_values(layer, truth)
    unlabelled = Comparison(("The figure has too few labels on its marks.",), False, False, float("inf"))
    return min(readings, key=lambda reading: reading.misfit, default=unlabelled)


def _labellings(layer: Layer, wanted: list[Key]) -> Iterator[list[tuple[str | None, ...]]]:
    """Each mark's labels, for each way in which the figure's channels could carry the truth's label columns."""
    channels = dict.fromkeys(channel for mark in layer.marks for channel in mark.labels)
    spelled = {channel: [spelling(mark.labels.get(channel)) for mark in layer.marks] for channel in channels}
    options = []
    for column in map(set, zip(*wanted, strict=True)):
        aliases: dict[str | None, str | None] = {} if "none" in column else {"none": None}
        if column <= set(MONTHS):
            aliases |= {str(index): month for index, month in enumerate(MONTHS, start=1)}
        read = {channel: [aliases.get(label, label) for label in labels] for channel, labels in spelled.items()}
        sharing = [(channel, labels) for channel, labels in read.items() if column.intersection(labels)]
        options.append(sharing or [(channel, labels) for channel, labels in read.items() if any(labels)])
    for choice in product(*options):
        if len({channel for channel, _ in choice}) == len(choice):
            yield list(zip(*(labels for _, labels in choice), strict=True)) if choice else [()] * len(layer.marks)


def _values(keys: list[Any], amounts: list[Any]) -> Values:
    """A mark with a blank label, or of no size, is neither required nor held against a chart."""
    values = defaultdict(list)
    for key, amount in zip(keys, map(number, amounts), strict=True):
        if amount and None not in key:
            values[key].append(amount)
    return {key: sorted(group) for key, group in values.items()}


def _compare_values(layer: Layer, truth: Drawn) -> Iterator[Comparison]:
    true = _values([tuple(map(spelling, row[:-1])) for row in truth.rows], [row[-1] for row in truth.rows])
    names = {spelling(cell): show(cell) for row in truth.rows for cell in row[:-1]}
    names |= {spelling(label): show(label) for mark in layer.marks for label in mark.labels.values()}
    for keys in _labellings(layer, list(true) or [("",)]):
        drawn = _values(keys, [mark.value for mark in layer.marks])
        piles = [{key: [sum(group)] for key, group in drawn.items()}] if layer.piles_up else []
        scales = [1.0, 0.01] if truth.share else [1.0]
        if layer.kind == "pie" and (whole := _total(drawn)):
            scales.append(_total(true) / whole)  # a pie shows only shares
        for values, scale in product([drawn, *piles], scales):
            scaled = {key: [amount * scale for amount in group] for key, group in values.items()}
            yield _differences(scaled, true, truth.largest, names)


def _differences(drawn: Values, true: Values, largest: bool, names: dict[str | None, str]) -> Comparison:
    def name(key: Key) -> str:
        return " / ".join(names.get(label, label) for label in key)

    if largest:
        drawn, true = _largest_few(drawn, true)
    off = [key for key in true if key in drawn and not _same(drawn[key], true[key])]
    absent = sorted(true.keys() - drawn.keys(), key=lambda key: (-max(true[key]), key))
    extra = [key for key in drawn if key not in true]
    faults = [
        _some("Wrong values", [f"{name(key)} is {_list(drawn[key])}, not {_list(true[key])}" for key in off]),
        _some("Not drawn", [f"{name(key)} ({_list(true[key])})" for key in absent]),
        _some("Drawn, but not in the truth", [name(key) for key in extra]),
    ]
    right_labels = 2 * len(drawn.keys() & true.keys()) > min(len(drawn), len(true)) or not (absent or extra)
    sizes = [sorted(amount for group in values.values() for amount in group) for values in (drawn, true)]
    right_values = not any(faults) if right_labels else _same(*sizes)
    return Comparison(tuple(filter(None, faults)), right_labels, right_values, len(off) + len(absent) + len(extra))


def _largest_few(drawn: Values, true: Values) -> tuple[Values, Values]:
    """What to compare when a chart may keep only the top of a ranking, and pool the rest."""
    pooled = {key for key in drawn if any(map(_POOLED.fullmatch, key)) and not _same(drawn[key], true.get(key, []))}
    named = {key: group for key, group in drawn.items() if key not in pooled}
    if not FEWEST_OF_A_RANKING <= len(named) < len(true):
        return drawn, true
    ranked = sorted(true, key=lambda key: (-max(true[key]), key not in named))  # of tied rows, any will do
    return named, {key: true[key] for key in ranked[: len(named)]}


def _compare_points(layer: Layer, truth: Drawn) -> Iterator[Comparison]:
    true: list[Any] = [spelled for row in truth.rows if None not in (spelled := tuple(map(spelling, row)))]
    coordinates = [(spelling(mark.labels.get("position")), spelling(mark.value)) for mark in layer.marks]
    for keys, step in product(_labellings(layer, [row[:-2] for row in true]), (1, -1)):
        drawn = [(*key, *xy[::step]) for key, xy in zip(keys, coordinates, strict=True) if None not in (*key, *xy)]
        yield _point_differences(drawn, true)


def _point_differences(drawn: list[Any], true: list[Any]) -> Comparison:
    extra, absent = (
        sorted((Counter(a) - Counter(b)).elements(), key=_place) for a, b in ((drawn, true), (true, drawn))
    )
    if len(extra) == len(absent) and all(map(_near, extra, absent)):
        return Comparison()
    shared = len(true) - len(absent)
    fault = f"{len(drawn):,} points are drawn, and {shared:,} of the {len(true):,} true ones are among them."
    right_labels = 2 * shared > min(len(drawn), len(true))
    return Comparison((fault,), right_labels, False, len(extra) + len(absent))


def _place(point: Key) -> list[tuple[float, str]]:
    return [(value, "") if (value := number(cell)) is not None else (0, cell) for cell in point]


def _near(drawn: Key, true: Key) -> bool:
    """Whole numbers, such as years, must be equal."""
    pairs = zip(_place(drawn), _place(true), strict=True)
    return all(a == b or (a[1] == b[1] and not float(b[0]).is_integer() and close(a[0], b[0])) for a, b in pairs)


def _compare_bins(layer: Layer, truth: Binned) -> Comparison:
    bins = [
        (middle, number(m.value) or 0) for m in layer.marks if (middle := _middle(m.labels["position"])) is not None
    ]
    count = sum(size for _, size in bins)
    if not layer.is_one_of(("bar",)) or len(bins) < 3 or not count:
        return Comparison(("The figure is not a histogram of three or more bins.",), False, False, 3)
    mean = sum(middle * size for middle, size in bins) / count
    faults = []
    if not (right_mean := abs(mean - truth.mean) <= truth.span / 16):  # half a bin, at eight bins
        faults.append(f"The binned values have a mean near {show(mean)}, not {show(float(truth.mean))}.")
    if count != truth.count:
        faults.append(f"The bins hold {show(float(count))} values, not {truth.count:,}.")
    return Comparison(tuple(faults), right_mean, count == truth.count, len(faults))


def _middle(position: Any) -> float | None:
    """A bin's centre, from a number or from a label such as "10-20"."""
    if (centre := number(position)) is not None:
        return centre
    edges = [float(edge) for edge in re.findall(r"(?<![\d.])-?\d+(?:\.\d+)?", str(position).replace(",", ""))]
    return sum(edges) / len(edges) if edges else None


def _same(drawn: list[float], true: list[float]) -> bool:
    return len(drawn) == len(true) and all(map(close, drawn, true))


def _total(values: Values) -> float:
    return sum(map(sum, values.values()))


def _list(amounts: list[float]) -> str:
    return " and ".join(map(show, amounts[:3])) + (f" ({len(amounts):,} marks)" if len(amounts) > 3 else "")


def _some(heading: str, items: list[str]) -> str:
    more = f"; and {len(items) - 3:,} more" if len(items) > 3 else ""
    return f"{heading}: {'; '.join(items[:3])}{more}." if items else ""
