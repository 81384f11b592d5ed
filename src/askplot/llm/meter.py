"""Calls, tokens and money: counted for each question, and capped."""

from __future__ import annotations

import json
from typing import TYPE_CHECKING, Any

from askplot.core.errors import ModelError
from askplot.core.usage import Usage
from askplot.llm import failures
from askplot.llm.model import Model

if TYPE_CHECKING:
    from openai.types.chat import ChatCompletion

CHARACTERS_PER_TOKEN = 4
FEWEST_CHARACTERS_PER_TOKEN = 3  # SQL and JSON, where too low a guess would lose a part of the prompt


class CapError(ModelError):
    """The question has used what it may."""


def admit(model: Model, body: dict[str, Any], usage: Usage) -> None:
    """Count a request that is about to go out, or refuse it."""
    if usage.model_calls >= model.max_calls:
        raise CapError(
            f"Stopped at the cap of {model.max_calls} model calls for one question. "
            "To allow more, raise ASKPLOT_MAX_CALLS (max_calls)."
        )
    if usage.prompt_tokens + usage.completion_tokens + _estimate(body) > model.max_tokens:
        raise CapError(
            f"Stopped at the cap of {model.max_tokens:,} tokens for one question. "
            "To allow more, raise ASKPLOT_MAX_TOKENS (max_tokens)."
        )
    if model.context and _estimate(body, FEWEST_CHARACTERS_PER_TOKEN) + (model.reply_cap or 0) > model.context:
        raise CapError(failures.too_long(model))
    usage.model_calls += 1


def show(model: Model, usage: Usage, body: dict[str, Any]) -> None:
    """Keep a request's body as it goes out. A retry is the same request."""
    if model.show_sent and usage.sent[-1:] != [body]:
        usage.sent.append(body)


def charge(model: Model, body: dict[str, Any], response: ChatCompletion, usage: Usage) -> None:
    """Add a reply's tokens and cost. Where a server reports no tokens, they are estimated, so the cap still holds."""
    reply = response.choices[0].message
    sent = getattr(response.usage, "prompt_tokens", None) or _estimate(body)
    received = getattr(response.usage, "completion_tokens", None) or _estimate([reply.content, reply.tool_calls])
    all_priced = usage.cost is not None or usage.prompt_tokens == 0
    usage.prompt_tokens += sent
    usage.completion_tokens += received
    if model.prices and all_priced:
        usage.cost = round((usage.cost or 0) + (sent * model.prices[0] + received * model.prices[1]) / 1e6, 10)
    else:
        usage.cost = None  # a part of the cost would pass for the whole


def _estimate(value: Any, characters: int = CHARACTERS_PER_TOKEN) -> int:
    return len(json.dumps(value, ensure_ascii=False, default=str)) // characters
