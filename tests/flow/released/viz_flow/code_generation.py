from promptflow.core import tool

from askplot import flow, pipeline


@tool
def code_generation(planned: flow.Carried) -> dict[str, object]:
    """Compile the plan and the style to a pandas and Plotly script."""
    return flow.carry(pipeline.generate_code(planned.value))
