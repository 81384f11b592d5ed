from promptflow.core import tool

from askplot import flow, pipeline


@tool
def table_retrieval(question: str, data: object = "", dictionary: str = "", date_order: str = "") -> dict[str, object]:
    """Open the data, and find the tables, columns and cell values that the question is about."""
    return flow.carry(pipeline.retrieve_tables(flow.new_request(question, data, dictionary, date_order)))
