"""The planner for a named model: Semantic Kernel's function calling over the plugins, with bounded repair.

Semantic Kernel takes seconds to import, so `Task` and `prompt` don't need it, and the rest loads on first use.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from askplot.planners.kernel.task import Task

if TYPE_CHECKING:
    from askplot.planners.kernel.dialogue import plan
    from askplot.planners.kernel.opinions import rank
    from askplot.planners.kernel.python import write_python

__all__ = ["Task", "plan", "rank", "write_python"]
_MODULES = {"plan": "dialogue", "rank": "opinions", "write_python": "python"}


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(name)
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
