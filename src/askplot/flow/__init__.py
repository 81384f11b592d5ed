"""What the Prompt Flow nodes need beyond the pipeline: their inputs made into a request, and values made loggable."""

from askplot.flow.carrying import Carried, carry
from askplot.flow.locations import locate
from askplot.flow.nodes import find_style, make_plan, new_request

__all__ = ["Carried", "carry", "find_style", "locate", "make_plan", "new_request"]
