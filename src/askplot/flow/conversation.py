"""The flow's `chat_history` input, as the turns before this question."""

from dataclasses import replace
from typing import Any

from askplot import pipeline
from askplot.codegen import colors_of
from askplot.core.errors import AskplotError
from askplot.core.plan import Plan, Turn
from askplot.llm import Model
from askplot.styling import Style

SHAPE = "Each item of `chat_history` must be an earlier question, or an object with its `inputs` and `outputs`."


def continued(request: pipeline.Request, chat_history: Any, style: Style, model: Model | None) -> pipeline.Request:
    if not isinstance(chat_history, list | None):
        raise AskplotError(SHAPE)
    for item in (chat_history or [])[-pipeline.MAX_TURNS :]:
        if isinstance(item, str):  # a batch line has only the earlier questions, so they are asked first
            earlier = pipeline.Request(item, request.source, request.turns, colors=request.colors)
            item = {"inputs": {"question": item}, "outputs": pipeline.run(earlier, style, model).to_dict()}
        turn = _turn(item)
        if turn.status != "error":
            request = replace(request, turns=(*request.turns, turn))
            request.colors.update(colors_of(item["outputs"].get("figure")))
    return request


def _turn(item: Any) -> Turn:
    try:
        question, outputs = item["inputs"]["question"], item["outputs"]
        plan = Plan.from_dict(outputs["plan"]) if outputs.get("plan") else None
        return Turn(
            str(question),
            plan,
            str(outputs.get("status", "answer")),
            str(outputs.get("text", "")),
            tuple(outputs.get("choices") or ()),
        )
    except (TypeError, KeyError, AttributeError):
        raise AskplotError(SHAPE) from None
