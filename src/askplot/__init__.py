"""Ask your tables a question in plain words, and get a chart that you can trust.

>>> import askplot
>>> askplot.ask("life expectancy by continent in 2007").save("chart.html")
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from askplot.answer import Answer
    from askplot.core.errors import AskplotError
    from askplot.llm import Model
    from askplot.reports import Report
    from askplot.session import Session, ask

__all__ = ["Answer", "AskplotError", "Model", "Report", "Session", "ask"]

# Imported on first use, so that `askplot --help` and the sandbox don't pay for the whole pipeline.
_HOMES = {
    "Answer": "answer",
    "AskplotError": "core.errors",
    "Model": "llm",
    "Report": "reports",
    "Session": "session",
    "ask": "session",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'askplot' has no attribute {name!r}")
    return getattr(import_module(f"askplot.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
