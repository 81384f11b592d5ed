from promptflow.core import tool

from askplot import flow, pipeline


@tool
def execution(coded: flow.Carried) -> dict[str, object]:
    """Run the script on the checked result, and give the answer's fields."""
    return pipeline.execute(coded.value).to_dict()
