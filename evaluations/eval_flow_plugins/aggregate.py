from typing import Any

from promptflow.core import log_metric, tool

from askplot.evaluation.plugin_use import plugin_metrics


@tool
def aggregate(grades: list[dict[str, Any]]) -> dict[str, float]:
    metrics = plugin_metrics(grades)
    for name, value in metrics.items():
        log_metric(name, value)
    return metrics
