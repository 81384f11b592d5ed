from typing import Any

from promptflow.core import tool
from promptflow.tracing._operation_context import OperationContext

from askplot.evaluation.nodes import brief_line


@tool
def brief(
    question: str, groundtruth: object, category: object, status: str, text: str, code: object, figure: object
) -> dict[str, Any]:
    case = {"question": question, "groundtruth": groundtruth, "category": category}
    answer = {"status": status, "text": text, "code": code, "figure": figure}
    return brief_line(case, answer, OperationContext.get_instance().root_run_id)
