from promptflow.connections import AzureOpenAIConnection, OpenAIConnection
from promptflow.core import tool

from askplot import flow


@tool
def planner(
    tables: flow.Carried,
    style: flow.Carried,
    chat_history: object = None,
    model: str = "",
    prompt: str = "",
    connection: OpenAIConnection | AzureOpenAIConnection = None,
) -> dict[str, object]:
    """Plan with the model, or else the embedded planner. The plan's query runs and is checked and repaired here."""
    return flow.carry(flow.make_plan(tables.value, style.value, chat_history, model, connection, prompt))
