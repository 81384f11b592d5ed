from promptflow.core import tool

from askplot import flow


@tool
def style_retrieval(tables: object, style_file: str = "") -> dict[str, object]:
    """Find the design rules for the charts that the question is likely to need."""
    return flow.retrieve_style(tables, style_file)
