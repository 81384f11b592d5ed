from typing import Any

from promptflow.core import tool

from askplot.evaluation.nodes import accuracy_line


@tool
def line_process(groundtruth: object, prediction: object, status: str, figure: object, table: object) -> dict[str, Any]:
    return accuracy_line(groundtruth, prediction, {"status": status, "figure": figure, "table": table})
