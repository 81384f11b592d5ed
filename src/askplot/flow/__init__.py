"""What the Prompt Flow nodes call. Each takes and gives plain JSON, and returns bad input as an answer."""

from askplot.flow.first_release import Carried, carry, find_style, make_plan, new_request
from askplot.flow.locations import locate
from askplot.flow.nodes import execute, generate_code, plan, retrieve_style, retrieve_tables

__all__ = [
    "Carried",
    "carry",
    "execute",
    "find_style",
    "generate_code",
    "locate",
    "make_plan",
    "new_request",
    "plan",
    "retrieve_style",
    "retrieve_tables",
]
