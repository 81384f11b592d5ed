"""Turn an answer that someone approved into a case that expects the same again."""

from collections.abc import Sequence
from typing import Any

from askplot.core.errors import DataError
from askplot.evaluation.accuracy import REFUSALS, grade_accuracy
from askplot.evaluation.cases import Case, split_of
from askplot.evaluation.labels import number, plain, spelling
from askplot.evaluation.marks import Json, Layer, dig, read_layers, table_layer
from askplot.evaluation.truth import read_truths


def case_from_answer(answer: Json, data: Sequence[str] = (), history: Sequence[str] = ()) -> Case | None:
    """None where the answer has nothing to check, as with an explanation or an error."""
    kind = dig(answer, "plan", "chart", "kind")
    for truth in _truths(answer):
        try:
            if grade_accuracy(read_truths(truth), answer)["verdict"] != "right":
                continue
        except DataError:
            continue
        question = answer["question"]
        kinds = (kind,) if kind else ()
        return Case(answer["id"], question, truth, "approved", split_of(question), tuple(data), tuple(history), kinds)
    return None


def _truths(answer: Json) -> list[Any]:
    """What the answer could be said to show, likeliest first."""
    if answer["status"] in REFUSALS:
        return [{"decline": True}]
    layers = read_layers(answer.get("figure"))
    table = answer.get("table") or []
    if len(table) == 1 and (not layers or layers[0].kind == "value"):
        cells = [cell for cell in table[0].values() if cell is not None]
        return [{"states": cells}, {"states": [cell for cell in cells if not isinstance(cell, str)]}]
    if not layers and table:
        layers = [table_layer(table)]
    return [_rows(layer) for layer in layers if layer.marks]


def _rows(layer: Layer) -> Json:
    points = layer.kind == "scatter" or any("lat" in trace for trace in layer.traces)
    telling = [
        channel
        for channel in layer.marks[0].labels
        if channel not in ("position", "name", "color") and len({spelling(m.labels[channel]) for m in layer.marks}) > 1
    ]
    rows = [
        [*(plain(mark.labels[channel]) for channel in telling), mark.labels["position"], mark.value]
        for mark in layer.marks
        if points or number(mark.value) is not None
    ]
    return {"points": True, "rows": rows} if points else {"rows": rows}
