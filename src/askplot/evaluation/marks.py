"""Read what any Plotly figure draws: a mark for each bar, slice, point, cell or link."""

import base64
import statistics
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import Any

from askplot.evaluation.labels import number, plain

Json = dict[str, Any]
# A figure from other people's code can hold anything, such as a list where a label belongs.
UNREADABLE = (TypeError, ValueError, AttributeError, LookupError)
_BROADER = {"area": "line", "histogram": "bar"}
_STACKED = ("stack", "relative")
_HISTFUNCS: dict[str, Callable[[list[float]], float]] = {"sum": sum, "avg": statistics.fmean, "min": min, "max": max}


@dataclass(frozen=True)
class Mark:
    value: Any  # a length, an angle, a colour or a point's y
    labels: Json = field(default_factory=dict)  # by channel: position, across, name, color, series, panel


@dataclass(frozen=True)
class Layer:
    """The traces of one kind. A trend line over points is another layer."""

    kind: str
    traces: tuple[Json, ...]
    marks: tuple[Mark, ...]
    layout: Json

    def is_one_of(self, kinds: tuple[str, ...]) -> bool:
        return self.kind in kinds or _BROADER.get(self.kind) in kinds

    @property
    def piles_up(self) -> bool:
        """Whether marks at one position are drawn as their sum."""
        return self.is_one_of(("bar", "pie")) and (len(self.traces) == 1 or self.layout.get("barmode") in _STACKED)

    @property
    def horizontal(self) -> bool:
        return bool(self.traces) and _is_horizontal(self.traces[0])


def read_layers(figure: Json | None) -> list[Layer]:
    """The layers that draw something, the fullest first."""
    layout = dig(figure, "layout") or {}
    by_kind = defaultdict(list)
    for trace in dig(figure, "data") or []:
        if trace.get("visible", True) is True and trace.get("mode") != "text":
            by_kind[_kind(trace, layout)].append(trace)
    layers = [
        Layer(kind, tuple(traces), tuple(mark for trace in traces for mark in _marks(trace, layout)), layout)
        for kind, traces in by_kind.items()
    ]
    return sorted((layer for layer in layers if layer.marks), key=lambda layer: -len(layer.marks))


def table_layer(records: list[Json]) -> Layer:
    """A table read like a chart: a mark for each number, labelled by the rest of its row."""
    numeric = [name for name in records[0] if all(isinstance(row.get(name), int | float | None) for row in records)]
    measures = numeric[1:] if len(numeric) == len(records[0]) > 1 else numeric
    keys = [name for name in records[0] if name not in measures]
    channels = ["position", *(f"column {index}" for index in range(1, len(keys)))]
    marks = (
        Mark(row.get(name), {**dict(zip(channels, map(row.get, keys), strict=False)), "series": name})
        for row in records
        for name in measures
    )
    return Layer("table", (), tuple(marks), {})


def dig(node: Any, *path: str) -> Any:
    """A nested attribute, or None where the figure leaves it out."""
    for name in path:
        node = node.get(name) if isinstance(node, dict) else None
    return node


def cells(array: Any) -> list[Any]:
    """A data array as a list. Plotly packs NumPy's arrays in base64."""
    if isinstance(array, dict) and "bdata" in array:
        import numpy as np

        shape = [int(length) for length in str(array.get("shape", -1)).split(",")]
        return list(np.frombuffer(base64.b64decode(array["bdata"]), array["dtype"]).reshape(shape).tolist())
    return list(array) if isinstance(array, list | tuple) else []


def axis_of(trace: Json, letter: str, layout: Json) -> Json:
    return dig(layout, f"{letter}axis{trace.get(f'{letter}axis', letter)[1:]}") or {}


def along_and_up(trace: Json) -> tuple[list[Any], list[Any]]:
    """A trace's positions and its values, whichever way it is turned."""
    x, y = cells(trace.get("x")), cells(trace.get("y"))
    return (y, x) if _is_horizontal(trace) else (x, y)


def _is_horizontal(trace: Json) -> bool:
    lone = {"histogram": "x", "box": "y", "violin": "y"}.get(trace.get("type", ""))
    return trace.get("orientation") == "h" or (lone is not None and lone not in trace and "median" not in trace)


def _kind(trace: Json, layout: Json) -> str:
    name = str(trace.get("type", "scatter"))
    if name in ("scatter", "scattergl"):
        if trace.get("stackgroup") or trace.get("fill") in ("tozeroy", "tonexty"):
            return "area"
        return "line" if "lines" in trace.get("mode", "lines") else "scatter"
    if name.startswith(("choropleth", "scattergeo", "scattermap", "densitymap")):
        return "map"
    if name == "bar":
        touching = "width" in trace or layout.get("bargap", 1) <= 0.05
        return "histogram" if touching and all(number(p) is not None for p in along_and_up(trace)[0]) else "bar"
    return {"violin": "box", "indicator": "value", "histogram2d": "heatmap"}.get(name, name)


def _marks(trace: Json, layout: Json) -> Iterator[Mark]:
    name = trace.get("type", "scatter")
    reader = _places if _kind(trace, layout) == "map" else _READERS.get(name, _points)
    shared = {"series": trace.get("name") or trace.get("legendgroup"), "panel": _panel_title(trace, layout)}
    return (Mark(mark.value, mark.labels | shared) for mark in reader(trace))


def _zipped(values: list[Any], **channels: list[Any]) -> list[Mark]:
    rows = zip_longest(*channels.values())
    return [Mark(value, dict(zip(channels, row, strict=True))) for value, row in zip(values, rows, strict=False)]


def _grouped(positions: list[Any], values: list[Any], reduce: Callable[[list[float]], float]) -> list[Mark]:
    groups = defaultdict(list)
    for position, value in zip(positions, values, strict=False):
        if (amount := number(value)) is not None:
            groups[position].append(amount)
    return [Mark(reduce(group), {"position": position}) for position, group in groups.items()]


def _names(trace: Json) -> list[Any]:
    """What a reader is told of each mark on pointing at it."""
    names = cells(trace.get("hovertext")) or cells(trace.get("text")) or cells(trace.get("customdata"))
    return [name[0] if isinstance(name, list) and name else name for name in names]


def _points(trace: Json) -> list[Mark]:
    positions, values = along_and_up(trace)
    colors = cells(dig(trace, "marker", "color"))
    names = _names(trace) if trace.get("type") != "bar" else []
    return _zipped(values, position=positions or list(range(len(values))), color=colors, name=names)


def _histogram(trace: Json) -> list[Mark]:
    positions, values = along_and_up(trace)
    if reduce := _HISTFUNCS.get(trace.get("histfunc", "count")):
        marks = _grouped(positions, values, reduce)
    else:
        marks = _grouped(positions, [1] * len(positions), sum)
    if scale := {"percent": 100, "probability": 1}.get(trace.get("histnorm", "")):
        whole = sum(mark.value for mark in marks)
        return [Mark(scale * mark.value / whole, mark.labels) for mark in marks]
    return marks


def _box(trace: Json) -> list[Mark]:
    """A box stands for its median."""
    positions, values = along_and_up(trace)
    values = cells(trace.get("median")) or values
    return _grouped(positions or [trace.get("name")] * len(values), values, statistics.median)


def _pie(trace: Json) -> list[Mark]:
    labels = cells(trace.get("labels"))
    return _grouped(labels, cells(trace.get("values")) or [1] * len(labels), sum)


def _tree(trace: Json) -> list[Mark]:
    """The leaves only: a parent repeats their sum."""
    labels, parents = cells(trace.get("labels")), cells(trace.get("parents"))
    ids = cells(trace.get("ids")) or labels
    label_of, branches = dict(zip(ids, labels, strict=False)), set(parents)
    marks = _zipped(cells(trace.get("values")), position=labels, across=[label_of.get(parent) for parent in parents])
    return [mark for mark, node in zip(marks, ids, strict=False) if node not in branches]


def _heatmap(trace: Json) -> list[Mark]:
    columns = cells(trace.get("x"))
    return [
        mark
        for row, values in zip(cells(trace.get("y")), cells(trace.get("z")), strict=False)
        for mark in _zipped(cells(values), position=columns, across=[row] * len(columns))
    ]


def _sankey(trace: Json) -> list[Mark]:
    label_of = dict(enumerate(cells(dig(trace, "node", "label"))))
    sources, targets = ([label_of.get(node) for node in cells(dig(trace, "link", end))] for end in ("source", "target"))
    return _zipped(cells(dig(trace, "link", "value")), position=sources, across=targets)


def _places(trace: Json) -> list[Mark]:
    if "locations" not in trace:
        return _zipped(cells(trace.get("lat")), position=cells(trace.get("lon")), name=_names(trace))
    values = cells(trace.get("z")) or cells(dig(trace, "marker", "size")) or cells(dig(trace, "marker", "color"))
    return _zipped(values, position=cells(trace["locations"]), name=_names(trace))


def _indicator(trace: Json) -> list[Mark]:
    return [Mark(trace.get("value"), {"position": dig(trace, "title", "text")})]


def _table(trace: Json) -> list[Mark]:
    columns = [
        [parsed if (parsed := number(plain(cell).replace(",", ""))) is not None else cell for cell in cells(column)]
        for column in cells(dig(trace, "cells", "values"))
    ]
    records = [{str(index): cell for index, cell in enumerate(row)} for row in zip(*columns, strict=False)]
    return list(table_layer(records).marks) if records else []


def _panel_title(trace: Json, layout: Json) -> str | None:
    """In a figure of several panels, the caption that stands nearest above the trace's own."""
    captions = [note for note in layout.get("annotations", []) if note.get("xref") == note.get("yref") == "paper"]
    if not captions or not ("xaxis2" in layout or "domain" in trace):
        return None
    across = dig(trace, "domain", "x") or axis_of(trace, "x", layout).get("domain", [0, 1])
    up = dig(trace, "domain", "y") or axis_of(trace, "y", layout).get("domain", [0, 1])
    corner = complex(sum(across) / 2, up[1])
    caption = min(captions, key=lambda note: abs(complex(note.get("x", 0.5), note.get("y", 0.5)) - corner))
    return plain(caption.get("text")).rpartition("=")[2]


_READERS: dict[str, Callable[[Json], list[Mark]]] = {
    "histogram": _histogram,
    "box": _box,
    "violin": _box,
    "pie": _pie,
    "funnelarea": _pie,
    "treemap": _tree,
    "sunburst": _tree,
    "icicle": _tree,
    "heatmap": _heatmap,
    "sankey": _sankey,
    "indicator": _indicator,
    "table": _table,
}
