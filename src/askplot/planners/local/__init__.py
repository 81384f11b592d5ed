"""The planner for a small model: short prompts, constrained replies, and no tools.

choosing     which of the embedded planner's readings the question means
asking       the request for SQL, in the `names` that such a model can write
translating  that SQL as a typed query, by way of its `terms`. The model's own text never runs
"""

from askplot.planners.local.choosing import picked
from askplot.planners.local.planner import plan

__all__ = ["picked", "plan"]
