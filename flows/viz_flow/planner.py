from pathlib import Path
from typing import Union

from promptflow.connections import AzureOpenAIConnection, OpenAIConnection
from promptflow.core import tool

from askplot import flow


@tool
def planner(
    tables: object,
    style: object,
    chat_history: object = None,
    model: str = "",
    prompt: str = "prompt.yaml",
    connection: Union[OpenAIConnection, AzureOpenAIConnection] = None,
) -> dict[str, object]:
    """Plan with the model, or else the embedded planner. The plan's query runs and is checked and repaired here."""
    return flow.plan(tables, style, chat_history, model, connection, prompt, Path(__file__).parent)
