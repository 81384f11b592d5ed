from typing import Any

from promptflow.core import tool

from askplot.evaluation.nodes import plugins_line


@tool
def line_process(plugins: object, usage: object) -> dict[str, Any]:
    return plugins_line(plugins, usage)
