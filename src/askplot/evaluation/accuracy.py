"""Is the answer right? The verdict comes from the values that the figure draws, or that the text gives."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from askplot.evaluation.marks import UNREADABLE, Json, Layer, read_layers, table_layer
from askplot.evaluation.matching import Comparison, compare
from askplot.evaluation.ordering import order_fault
from askplot.evaluation.stating import statement_faults
from askplot.evaluation.truth import Binned, Drawn, Refusal, Stated, Truth

VERDICTS = ("right", "wrong", "declined", "error")
REFUSALS = ("declined", "clarify")


def grade_accuracy(truths: Sequence[Truth], answer: Json) -> Json:
    """The verdict on an answer's dict, with its reasons."""
    status, text = answer.get("status"), str(answer.get("text") or "")
    if status in REFUSALS:
        if Refusal() in truths:
            return _grade("right", "The data can't answer this, and it was declined.")
        return _grade("declined", f"The question has an answer, but the reply was: {text}")
    if status not in ("chart", "answer"):
        return _grade("error", text or "There is no answer.")
    try:
        faults = nearest(truths, answer).faults
    except UNREADABLE as error:
        return _grade("error", f"The figure can't be read: {error}")
    return _grade("wrong", *faults) if faults else _grade("right", "The answer matches the truth.")


def nearest(truths: Sequence[Truth], answer: Json) -> Comparison:
    """How the answer differs from the truth that it comes closest to."""
    layers = read_layers(answer.get("figure"))
    if not layers and answer.get("table"):
        layers = [table_layer(answer["table"])]
    text = str(answer.get("text") or "")
    comparisons = (_compare(truth, text, layers) for truth in truths if not isinstance(truth, Refusal))
    unanswerable = Comparison(("The data can't answer this, so it should have been declined.",), False, False)
    return min(comparisons, key=_distance, default=unanswerable)


def accuracy_metrics(grades: Sequence[Json]) -> dict[str, float]:
    """The rates are of the lines that could be scored. The others are counted by the input that they lack."""
    unscored = Counter(f"unscored.needs_{grade['lacks']}" for grade in grades if "lacks" in grade)
    grades = [grade for grade in grades if "lacks" not in grade]
    counts = Counter(grade["verdict"] for grade in grades)
    rates = ("accuracy", "wrong_rate", "declined_rate", "error_rate")
    return {
        **{rate: percent(counts[verdict], len(grades)) for rate, verdict in zip(rates, VERDICTS, strict=True)},
        **{verdict: counts[verdict] for verdict in VERDICTS},
        "total": len(grades),
        **unscored,
    }


def percent(part: float, whole: float) -> float:
    return round(100 * part / whole, 2) if whole else 0.0


def _compare(truth: Stated | Drawn | Binned, text: str, layers: list[Layer]) -> Comparison:
    if isinstance(truth, Stated):
        faults = tuple(statement_faults(text, layers, truth))
        return Comparison(faults, not faults, not faults, len(faults))
    if not layers:
        return Comparison(("Nothing is drawn.",), False, False, float("inf"))
    if len(layers) > 1:  # one measure as bars and another as a line
        layers = [*layers, replace(layers[0], marks=tuple(mark for layer in layers for mark in layer.marks))]
    return min((_compare_layer(layer, truth) for layer in layers), key=_distance)


def _compare_layer(layer: Layer, truth: Drawn | Binned) -> Comparison:
    comparison = compare(layer, truth)
    faults = list(comparison.faults)
    if isinstance(truth, Drawn):
        if truth.chart and not layer.is_one_of(truth.chart):
            faults.append(f"The question asks for a {' or '.join(truth.chart)} chart, and this is a {layer.kind}.")
        if disorder := order_fault(layer, truth.order):
            faults.append(disorder)
    return replace(comparison, faults=tuple(faults))


def _distance(comparison: Comparison) -> tuple[Any, ...]:
    return bool(comparison.faults), not comparison.right_values, not comparison.right_labels, comparison.misfit


def _grade(verdict: str, *reasons: str) -> Json:
    return {"verdict": verdict, "reasons": list(reasons)}
