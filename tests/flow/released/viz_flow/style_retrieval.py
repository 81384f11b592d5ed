from promptflow.core import tool

from askplot import flow


@tool
def style_retrieval(tables: flow.Carried, style_file: str = "") -> dict[str, object]:
    """Find the design rules for the charts that the question is likely to need."""
    return flow.find_style(tables.value, style_file)
