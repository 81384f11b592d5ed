"""A small model picks among readings. That takes a few dozen new tokens of prompt, and one of reply."""

from __future__ import annotations

from collections.abc import Sequence

from askplot import llm
from askplot.core.usage import Usage
from askplot.llm import Model
from askplot.planners.kernel import Task
from askplot.planners.kernel.privacy import Mask
from askplot.planners.local.asking import capped, opening

REPLY_TOKENS = 8
CUE = "Which option answers the question? Reply with its number, or 0 for none."


def picked(task: Task, choices: Sequence[str], model: Model, usage: Usage) -> str | None:
    """None where the model finds that none answers the question. A failing endpoint raises ModelError."""
    options = sorted(choices)  # in the planner's own order, a liking for the first would pass for agreement
    shown = map(Mask(task).text, options) if model.schema_only else options
    listed = (f"{number}. {' '.join(option.split())}" for number, option in enumerate(shown, 1))
    asked = "\n".join([f"Question: {' / '.join([*task.earlier, task.question])}", *listed, CUE])
    messages = [*opening(task, model), {"role": "user", "content": asked}]
    schema = {"type": "integer", "enum": list(range(len(options) + 1))}
    reply = llm.complete(capped(model, REPLY_TOKENS), messages, usage, schema=schema)
    return {str(number): option for number, option in enumerate(options, 1)}.get(reply.strip())
