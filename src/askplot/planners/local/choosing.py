"""A small model picks among readings. That takes a few dozen new tokens of prompt, and one of reply."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from askplot import llm
from askplot.core.usage import Usage
from askplot.llm import Model
from askplot.planners.kernel import Task
from askplot.planners.kernel.privacy import Mask

REPLY_TOKENS = 8
INSTRUCTIONS = (
    'Someone asked a question about a table. Pick the option that answers it. "Number of rows" counts the records. '
    "Reply 0 if every option is about something else. Reply with the number alone."
)
EXAMPLES = (
    ("penalties per month", ("Number of rows by month", "Total fine by month", "Total fine by branch"), 2),
    ("average page count by branch", ("Average fine by branch", "Number of rows by branch"), 0),
    (
        "which books went out most?",
        ("Top 10 branches by number of rows", "Top 10 titles by total fine", "Top 10 titles by number of rows"),
        3,
    ),
    (
        "what did members owe at Mill",
        ("Total fine, for branch Mill", "Total member id, for branch Mill", "Total fine by month, for branch Mill"),
        1,
    ),
)


def picked(task: Task, choices: Sequence[str], model: Model, usage: Usage) -> str | None:
    """None where the model finds that none answers the question. A failing endpoint raises ModelError."""
    options = sorted(choices)  # in the planner's own order, a liking for the first would pass for agreement
    shown = list(map(Mask(task).text, options)) if model.schema_only else options
    messages = [{"role": "system", "content": INSTRUCTIONS}]
    for question, examples, right in EXAMPLES:
        messages += [_asked(question, examples), {"role": "assistant", "content": str(right)}]
    messages.append(_asked(" / ".join([*task.earlier, task.question]), shown))
    capped = replace(model, max_reply=model.max_reply or REPLY_TOKENS, temperature=model.temperature or 0)
    reply = llm.complete(capped, messages, usage, schema={"type": "integer", "enum": list(range(len(options) + 1))})
    return {str(number): option for number, option in enumerate(options, 1)}.get(reply.strip())


def _asked(question: str, options: Sequence[str]) -> dict[str, str]:
    listed = (f"{number}. {' '.join(option.split())}" for number, option in enumerate(options, 1))
    return {"role": "user", "content": "\n".join([f"Question: {question}", *listed])}
