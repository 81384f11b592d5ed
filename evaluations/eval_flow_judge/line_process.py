from typing import Any

from promptflow.core import tool

from askplot.evaluation.nodes import judge_line


@tool
def line_process(brief: dict[str, Any], reply: str = "") -> dict[str, Any]:
    return judge_line(brief, reply)
