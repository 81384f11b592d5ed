"""The 19-point rubric: ten points for code that runs, and one for each of nine attributes of its figure."""

from collections import defaultdict
from collections.abc import Callable, Sequence

from askplot.core.errors import AskplotError
from askplot.evaluation import presentation
from askplot.evaluation.accuracy import REFUSALS, grade_accuracy, nearest, percent
from askplot.evaluation.cases import Case
from askplot.evaluation.labels import is_ordered
from askplot.evaluation.marks import UNREADABLE, Json, Layer, read_layers
from askplot.evaluation.truth import Drawn

RUNS = 10
ATTRIBUTES = {
    "columns": "The chart is of the columns that the question means",
    "title": "It has a title",
    "annotations": "It has annotations, or labels on its marks",
    "abbreviations": "Thousands are written as K and millions as M",
    "aggregation": "The values are aggregated as the question asks",
    "axis_labels": "Both axes have correct titles",
    "theme": "It uses the plotly_white theme",
    "chart_kind": "The kind of chart is the right one",
    "bold": "Its title or other text is set in bold with HTML",
}
FULL_SCORE = RUNS + len(ATTRIBUTES)


def grade_rubric(case: Case, answer: Json, execute: Callable[[Json], Json]) -> Json:
    """`execute` runs the answer's code, and returns the answer with the figure that this made."""
    if answer.get("status") in REFUSALS:
        if case.answerable:
            return failed_rubric(case.category, "The question has an answer, but was declined.")
        return _grade(case.category, FULL_SCORE, [], ["The data can't answer this, and it was declined."])
    if answer.get("status") == "error":
        return failed_rubric(case.category, f"The answer is an error: {answer.get('text')}")
    if not case.answerable and (accuracy := grade_accuracy(case.truths, answer))["verdict"] != "right":
        return failed_rubric(case.category, " ".join(accuracy["reasons"]))
    if not answer.get("code"):
        return failed_rubric(case.category, "There is no code to run.")
    try:
        faults = {name: fault for name, fault in _attribute_faults(case, execute(answer)).items() if fault}
    except AskplotError as error:
        return failed_rubric(case.category, f"The code did not run: {error}")
    except UNREADABLE as error:
        return _grade(case.category, RUNS, list(ATTRIBUTES), [f"The figure can't be read: {error}"])
    reasons = [f"{name}: {fault}" for name, fault in faults.items()] or ["The code runs, and earns every point."]
    return _grade(case.category, FULL_SCORE - len(faults), list(faults), reasons)


def failed_rubric(category: str, reason: str) -> Json:
    return _grade(category, 0, ["runs", *ATTRIBUTES], [reason])


def score_metrics(grades: Sequence[Json], full_score: int = FULL_SCORE) -> dict[str, float]:
    """The percentage of the possible score, overall and by category."""
    scores = defaultdict(list)
    for grade in grades:
        scores["score"].append(grade["score"])
        scores[f"score.{grade['category']}"].append(grade["score"])
    percentages = {name: percent(sum(group), full_score * len(group)) for name, group in sorted(scores.items())}
    return {"score": 0.0, **percentages, "total": len(grades)}


def _attribute_faults(case: Case, executed: Json) -> dict[str, str | None]:
    truths = case.truths
    comparison = nearest(truths, executed)
    tabled = "table" in case.chart and executed.get("table")  # a table that was asked for needs no figure
    faults: dict[str, str | None] = dict.fromkeys(ATTRIBUTES, None if tabled else "Nothing is drawn.")
    faults["columns"] = None if comparison.right_labels else " ".join(comparison.faults)
    faults["aggregation"] = None if comparison.right_values else " ".join(comparison.faults)
    if layers := read_layers(executed.get("figure")):
        layout = layers[0].layout
        drawn = [truth for truth in truths if isinstance(truth, Drawn)]
        faults |= {
            "title": presentation.title_fault(layout, layers),
            "annotations": presentation.annotation_fault(layout, layers),
            "abbreviations": presentation.abbreviation_fault(layers),
            "axis_labels": presentation.axis_fault(layout, layers, drawn[0].columns if drawn else ()),
            "theme": presentation.theme_fault(layout),
            "chart_kind": _kind_fault(layers, case.chart or tuple(kind for truth in drawn for kind in truth.chart)),
            "bold": presentation.bold_fault(layout, layers),
        }
    return faults


def _kind_fault(layers: list[Layer], expected: tuple[str, ...]) -> str | None:
    main = layers[0]
    if expected and not any(layer.is_one_of(expected) for layer in layers):
        return f"Expected a {' or '.join(expected)} chart, and this is a {main.kind}."
    if not expected and main.is_one_of(("line",)) and not any(is_ordered(m.labels["position"]) for m in main.marks):
        return "A line joins categories that have no order."
    return None


def _grade(category: str, score: int, lost: list[str], reasons: list[str]) -> Json:
    return {"category": category, "score": score, "lost": lost, "reasons": reasons}
