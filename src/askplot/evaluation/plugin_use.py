"""Did the planner call the plugin functions that a case expects, and what did the answer cost?"""

from collections.abc import Sequence

from askplot.evaluation.accuracy import percent
from askplot.evaluation.marks import Json

_COSTS = ("model_calls", "plugin_calls", "tokens", "seconds")


def grade_plugins(expected: Sequence[str], usage: Json) -> Json:
    """`score` is the share of the expectations that were met, or None where the line is unscored."""
    called = [call["name"] for call in usage.get("plugin_calls") or []]
    costs = {
        "model_calls": usage.get("model_calls", 0),
        "plugin_calls": len(called),
        "tokens": usage.get("prompt_tokens", 0) + usage.get("completion_tokens", 0),
        "seconds": usage.get("seconds", 0),
    }
    if usage.get("planner", "kernel") != "kernel":
        return {"score": None, "reasons": ["No model planned this answer, so no plugin could be called."], **costs}
    if not expected:
        return {"score": None, "reasons": ["The case expects nothing of the plugins."], **costs}
    unwanted = [name.removeprefix("not ") for name in expected if name.startswith("not ")]
    faults = [f"{name} was not called." for name in expected if not name.startswith("not ") and name not in called]
    faults += [f"{name} was called needlessly." for name in unwanted if name in called]
    reasons = [*faults, f"Called: {', '.join(called) or 'nothing'}."]
    return {"score": 1 - len(faults) / len(expected), "reasons": reasons, **costs}


def plugin_metrics(grades: Sequence[Json]) -> dict[str, float]:
    """With no scored line there is no `score`, so that unscored is never read as zero."""
    scores = [grade["score"] for grade in grades if grade["score"] is not None]
    return {
        **({"score": percent(sum(scores), len(scores))} if scores else {}),
        "scored": len(scores),
        "unscored": len(grades) - len(scores),
        "total": len(grades),
        **{f"mean_{cost}": round(sum(g.get(cost, 0) for g in grades) / max(len(grades), 1), 2) for cost in _COSTS},
    }
