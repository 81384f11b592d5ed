"""What the nodes of a flow written by askplot 0.1 call. They pass Python objects, and log a summary of each."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from askplot import pipeline
from askplot.answer import Answer
from askplot.flow import passing, sources
from askplot.flow.batches import optional
from askplot.flow.conversation import continued
from askplot.flow.models import named_model
from askplot.pipeline import Coded, Planned, Request, Retrieved
from askplot.pipeline.finishing import failed, stage
from askplot.styling import Style, load_style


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


def new_request(question: str, data: Any, dictionary: str, date_order: str) -> Request | Answer:
    request = passing.new_request(question)
    try:
        return replace(request, source=sources.opened(sources.reference(optional(data), dictionary, date_order)))
    except Exception as error:
        return failed(request, error)


def find_style(retrieved: Retrieved | Answer, style_file: str) -> Carried:
    """The style, logged as the rules for the likely charts."""
    style = _load_style(retrieved, style_file)
    if isinstance(style, Answer) or isinstance(retrieved, Answer):
        return Carried(style)
    rules = {kind: [rule.sentence for rule in style.rules(kind)] for kind in retrieved.hints.chart_kinds}
    return Carried(style, **rules)


@stage
def make_plan(
    retrieved: Retrieved, style: Style | Answer, chat_history: Any, model: str, connection: Any, prompt: str
) -> Planned | Answer:
    if isinstance(style, Answer):
        return style
    named = named_model(model or "", connection, prompt)
    request = continued(retrieved.request, optional(chat_history), style, named)
    return pipeline.plan(replace(retrieved, request=request), style, named)


@stage
def _load_style(_: Retrieved, style_file: str) -> Style:
    return load_style(Path(style_file) if style_file else None)
