from typing import Any

from promptflow.core import log_metric, tool
from promptflow.tracing._operation_context import OperationContext

from askplot.evaluation.judge import judge_metrics
from askplot.evaluation.nodes import with_lost_lines


@tool
def aggregate(grades: list[dict[str, Any]]) -> dict[str, float]:
    metrics = judge_metrics(with_lost_lines(grades, OperationContext.get_instance().root_run_id))
    for name, value in metrics.items():
        log_metric(name, value)
    return metrics
