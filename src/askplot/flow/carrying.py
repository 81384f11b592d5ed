"""Pass a stage's value from node to node, while Prompt Flow logs only a summary of it."""

from typing import Any

from askplot.answer import Answer
from askplot.pipeline import Coded, Planned, Retrieved


class Carried(dict[str, Any]):
    """To Prompt Flow this is the summary, which is plain JSON and holds no key. The next node takes `value`."""

    def __init__(self, value: Any = None, /, **summary: Any) -> None:
        super().__init__(summary)
        self.value = value

    def __reduce__(self) -> tuple[Any, ...]:  # a batch worker pickles its logs
        return dict, (dict(self),)


def carry(value: Retrieved | Planned | Coded | Answer) -> Carried:
    if isinstance(value, Retrieved):
        return Carried(value, **value.hints.to_dict())
    if isinstance(value, Planned):
        return Carried(value, plan=value.result.plan.to_dict(), rows=len(value.result.frame))
    if isinstance(value, Coded):
        return Carried(value, code=value.script.source)
    return Carried(value, status=value.status, text=value.text)
