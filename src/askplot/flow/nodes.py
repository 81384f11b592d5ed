"""The steps that only a flow needs. Like the stages, they return bad input as an answer, never as a failed line."""

from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any

from askplot import memory, pipeline
from askplot.answer import Answer
from askplot.flow.carrying import Carried
from askplot.flow.conversation import continued
from askplot.flow.hosting import batch_name
from askplot.flow.locations import locate
from askplot.flow.models import named_model
from askplot.pipeline.finishing import failed, stage
from askplot.styling import Style, load_style

OPEN_SOURCES = 16


def new_request(question: str, data: Any, dictionary: str, date_order: str) -> pipeline.Request | Answer:
    # A batch measures the planner, so it neither reuses approved plans nor fills the history.
    request = pipeline.Request(question or "", history=memory.chosen_history(batch_name() is None))
    try:
        return replace(request, source=_source(locate(data), dictionary, date_order))
    except Exception as error:
        return failed(request, error)


def find_style(retrieved: pipeline.Retrieved | Answer, style_file: str) -> Carried:
    """The style, logged as the rules for the likely charts."""
    style = _load_style(retrieved, style_file)
    if isinstance(style, Answer) or isinstance(retrieved, Answer):
        return Carried(style)
    rules = {kind: [rule.sentence for rule in style.rules(kind)] for kind in retrieved.hints.chart_kinds}
    return Carried(style, **rules)


@stage
def make_plan(
    retrieved: pipeline.Retrieved, style: Style | Answer, chat_history: Any, model: str, connection: Any, prompt: str
) -> pipeline.Planned | Answer:
    if isinstance(style, Answer):
        return style
    named = named_model(model or "", connection, prompt)
    request = continued(retrieved.request, chat_history, style, named)
    return pipeline.plan(replace(retrieved, request=request), style, named)


@stage
def _load_style(_: pipeline.Retrieved, style_file: str) -> Style:
    return load_style(Path(style_file) if style_file else None)


@lru_cache(OPEN_SOURCES)
def _source(places: tuple[str, ...], dictionary: str, date_order: str) -> pipeline.Source:
    """Shared between lines and requests, so that each file is read and profiled once."""
    return pipeline.Source(list(places) or None, dictionary or None, date_order or None)
