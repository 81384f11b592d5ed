from promptflow.core import tool

from askplot import flow


@tool
def code_generation(planned: object) -> dict[str, object]:
    """Compile the plan and the style to a pandas and Plotly script. An edited plan is checked again first."""
    return flow.generate_code(planned)
