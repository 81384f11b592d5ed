from promptflow.core import tool

from askplot import flow


@tool
def execution(coded: object) -> dict[str, object]:
    """Run the script on the checked result, and give the answer's fields."""
    return flow.execute(coded)
