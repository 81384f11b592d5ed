from typing import Any

from promptflow.core import tool

from askplot.evaluation.nodes import rubric_line


@tool
def line_process(
    question: str,
    groundtruth: object,
    category: object,
    chart: object,
    data: object,
    status: str,
    text: str,
    plan: object,
    code: object,
) -> dict[str, Any]:
    case = {"groundtruth": groundtruth, "category": category, "chart": chart, "data": data}
    return rubric_line(case, {"question": question, "status": status, "text": text, "plan": plan, "code": code})
