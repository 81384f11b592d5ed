"""The one way out to a model. Every request is capped, counted and, if it fails, explained."""

from __future__ import annotations

import contextvars
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from functools import cache, partial
from typing import TYPE_CHECKING, Any, TypeVar

from askplot.core.errors import ModelError
from askplot.core.usage import Usage
from askplot.llm import entra, failures, meter
from askplot.llm.model import OPENAI_URL, Model

if TYPE_CHECKING:
    from ssl import SSLContext

    from openai import APIStatusError, AsyncOpenAI
    from openai.types.chat import ChatCompletion

T = TypeVar("T")
Create = Callable[..., Awaitable[Any]]

PAUSES = (0.5, 2.0)  # seconds before each retry, where a busy server names none
LONGEST_PAUSE = 20.0


class MalformedCallError(ModelError):
    """The provider itself could not parse the function call that its model wrote."""

    def __init__(self, reason: str, written: str) -> None:
        super().__init__(f"The model wrote a function call that its provider refused: {reason}")
        self.reason, self.written = reason, written


def complete(
    model: Model, messages: Sequence[Mapping[str, str]], usage: Usage, schema: Mapping[str, Any] | None = None
) -> str:
    """One plain chat call, whose reply keeps to the JSON `schema`. The caps apply to what `usage` has counted."""
    form = {"type": "json_schema", "json_schema": {"name": "reply", "schema": schema}}
    options: dict[str, Any] = {"response_format": form} if schema else {}

    async def call() -> str:
        async with connect(model, usage) as client:
            body: Any = [dict(message) for message in messages]
            response = await client.chat.completions.create(model=model.name, messages=body, **options)
        return response.choices[0].message.content or ""

    return run_sync(call())


def run_sync(work: Coroutine[Any, Any, T]) -> T:
    """Finish a coroutine from plain code, even where an event loop is running, as in a notebook."""
    import asyncio

    try:
        asyncio.get_running_loop()
    except RuntimeError:
        pass
    else:
        with ThreadPoolExecutor(1) as pool:
            return pool.submit(contextvars.copy_context().run, asyncio.run, work).result()
    return asyncio.run(work)


@asynccontextmanager
async def connect(model: Model, usage: Usage) -> AsyncIterator[AsyncOpenAI]:
    """A client for one event loop. None is kept, because a kept one fails in the next loop and after a fork."""
    import asyncio

    from openai import AsyncAzureOpenAI, AsyncOpenAI

    from askplot.llm.wire import Wire

    token = await asyncio.to_thread(entra.token) if model.azure_endpoint and model.entra_id else None
    if not (token or model.api_key) and (model.azure_endpoint or model.base_url == OPENAI_URL):
        or_else = ", or ASKPLOT_ENTRA_ID (entra_id) to sign in without one" if model.azure_endpoint else ""
        raise ModelError(f"The model {model.name!r} needs a key. Set {failures.key_setting(model)}{or_else}.")
    # The client's own retries would repeat a time-out, and triple the wait.
    shared: dict[str, Any] = {"max_retries": 0, "timeout": model.timeout}
    shared["http_client"] = Wire(model, partial(meter.show, model, usage), verify=_trusted_certificates())
    client: AsyncOpenAI
    if model.azure_root and not model.on_azure_v1:
        shared |= {"azure_ad_token": token} if token else {"api_key": model.api_key}
        client = AsyncAzureOpenAI(azure_endpoint=model.azure_root, api_version=model.api_version, **shared)
    else:
        key = token or model.api_key or "none"
        client = AsyncOpenAI(base_url=model.azure_v1_url or model.base_url, api_key=key, **shared)
    # Metering the client itself also covers the calls that a user's prompt plugins make through the kernel.
    completions: Any = client.chat.completions
    completions.create = partial(_metered, completions.create, model, usage)
    async with client:
        yield client


@cache  # loading them takes longer than the rest of an answer
def _trusted_certificates() -> SSLContext:
    import httpx2

    return httpx2.create_ssl_context()


async def _metered(create: Create, model: Model, usage: Usage, /, **body: Any) -> ChatCompletion:
    from openai.types.chat import ChatCompletion, ChatCompletionMessage

    if model.temperature is not None:
        body.setdefault("temperature", model.temperature)
    meter.admit(model, body, usage)
    response = await send(create, model, body)
    if not isinstance(response, ChatCompletion) or not response.choices:
        raise ModelError(failures.not_a_model(model))
    choice = response.choices[0]
    if not isinstance(getattr(choice, "message", None), ChatCompletionMessage):
        raise ModelError(failures.not_a_model(model))
    if choice.finish_reason == "content_filter":
        raise ModelError("The provider's content filter blocked the model's reply.")
    if choice.finish_reason not in ("length", "tool_calls"):  # compatible servers have words of their own
        choice.finish_reason = "stop"
    meter.charge(model, body, response, usage)
    if choice.message.refusal:
        raise ModelError(f"The model refused to answer: {choice.message.refusal[:500]}")
    return response


async def send(create: Create, model: Model, body: dict[str, Any]) -> Any:
    import asyncio

    import openai

    pauses = iter(PAUSES)
    while True:
        try:
            async with asyncio.timeout(model.timeout):  # the client's limit starts again with every byte
                return await create(**body)
        except (TimeoutError, openai.APITimeoutError):
            raise ModelError(failures.timed_out(model)) from None
        except openai.APIConnectionError as error:
            if isinstance(error.__cause__, ModelError):  # raised while the reply was read
                raise error.__cause__ from None
            raise ModelError(failures.unreachable(model)) from None
        except openai.APIStatusError as error:
            if error.code == "tool_use_failed":
                written = error.body.get("failed_generation") if isinstance(error.body, dict) else None
                raise MalformedCallError(failures.detail(model, error), str(written or "")) from None
            if (pause := _pause(error, next(pauses, None))) is None:
                raise ModelError(failures.refused(model, error)) from None
        except (openai.APIError, ValueError):
            raise ModelError(failures.not_a_model(model)) from None
        await asyncio.sleep(pause)


def _pause(error: APIStatusError, usual: float | None) -> float | None:
    """How long to wait before another try, or None if there should be none."""
    if usual is None or error.code == "insufficient_quota" or error.status_code not in (408, 429, 500, 502, 503, 529):
        return None
    asked = error.response.headers.get("retry-after", "")
    pause = float(asked) if asked.isdecimal() else usual
    return pause if pause <= LONGEST_PAUSE else None
