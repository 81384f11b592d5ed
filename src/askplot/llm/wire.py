"""The HTTP client under OpenAI's. It speaks the service's protocol, and evens out how services word a reply.

Working at this level leaves one `chat.completions.create` for Semantic Kernel to call and for Prompt Flow to trace.
"""

import json
import re
from collections.abc import Callable
from typing import Any

import httpx2
from openai import DefaultAsyncHttpxClient

from askplot.llm.model import Model
from askplot.llm.protocols import ChatCompletions, Json, Ollama, Responses

NEEDS_RESPONSES = re.compile(
    r"v1/responses|Responses API|Function tools with reasoning_effort|chatCompletion operation"
)
# Some chat templates open the tag themselves, and a reply that is cut off never closes it.
THINKING = re.compile(r"\A(?:.*?</think>|\s*<think>.*)\s*", re.DOTALL)
STANDARD = {"role", "content", "tool_calls", "function_call", "refusal", "annotations", "audio"}
COUNTS = ("prompt_tokens", "completion_tokens", "total_tokens")
SHORTEST_SECRET = 8  # a server that needs no key is given a word such as "none"
JSON_TYPE = {"content-type": "application/json"}

_on_responses: set[tuple[str | None, str]] = set()  # the models that have asked for it


class Wire(DefaultAsyncHttpxClient):
    def __init__(self, model: Model, on_send: Callable[[Json], None], **options: Any) -> None:
        super().__init__(**options)
        self._model, self._on_send = model, on_send
        self._key = (model.azure_endpoint or model.base_url, model.name)
        self._replies: dict[str, Json] = {}  # the service's own messages, by where in a conversation they belong

    async def send(self, request: httpx2.Request, **options: Any) -> httpx2.Response:
        if not request.url.path.endswith("/chat/completions"):
            return await super().send(request, **options)
        options["stream"] = False
        body, protocol = json.loads(request.content), self._protocol()
        messages = body["messages"]
        whole = [_restored(message, self._replies.get(_place(messages, at))) for at, message in enumerate(messages)]
        self._on_send(sent := protocol.request(body | {"messages": whole}))
        headers = {name: value for name, value in request.headers.items() if name not in ("content-length", "host")}
        url = protocol.url(str(request.url))
        outgoing = httpx2.Request("POST", url, headers=headers, json=sent, extensions=request.extensions)
        response: httpx2.Response = await super().send(outgoing, **options)
        if self._asks_for_responses(protocol, response):
            _on_responses.add(self._key)
            return await self.send(request, **options)
        try:
            status, reply = self._read(protocol, response, _place(messages, len(messages)))
            text = json.dumps(reply)
        except (ValueError, LookupError, TypeError, AttributeError):  # not a model's reply, which the caller explains
            status, text = (response.status_code, response.text) if response.is_error else (200, "{}")
        secret = headers.get("api-key") or headers.get("authorization", "").removeprefix("Bearer ")
        if status != 200 and len(secret) >= SHORTEST_SECRET:  # before a trace records the error
            text = text.replace(secret, "[hidden]")
        kept = {name: value for name, value in response.headers.items() if name == "retry-after"}
        return httpx2.Response(status, text=text, headers={**kept, **JSON_TYPE}, request=request)

    def _protocol(self) -> ChatCompletions:
        model = self._model
        if model.api == "responses" or (model.api == "auto" and self._key in _on_responses):
            return Responses(model)
        return Ollama(model) if model.ollama_name else ChatCompletions(model)

    def _asks_for_responses(self, protocol: ChatCompletions, response: httpx2.Response) -> bool:
        is_free = self._model.api == "auto" and type(protocol) is ChatCompletions
        return is_free and response.status_code in (400, 404) and bool(NEEDS_RESPONSES.search(response.text))

    def _read(self, protocol: ChatCompletions, response: httpx2.Response, place: str) -> tuple[int, Json]:
        received = response.json()
        received = received[0] if isinstance(received, list) else received  # as Gemini sends an error
        if response.is_error:
            return response.status_code, received
        if error := _error_inside(received):
            code = error.get("code") if isinstance(error, dict) else None
            return code if isinstance(code, int) and 400 <= code < 600 else 502, {"error": error}
        reply = protocol.reply(received)
        message = self._replies[place] = reply["choices"][0]["message"]
        reply["choices"][0]["message"] = message | {"content": _text(message.get("content"))}
        # Prompt Flow's tracing adds up every field of `usage`, and some services put words there.
        counts = {name: count for name, count in (reply.get("usage") or {}).items() if name in COUNTS}
        return 200, reply | {"usage": counts or None}


def _error_inside(received: Json) -> Any:
    """A gateway has sent its 200 before the model behind it fails."""
    choice = (received.get("choices") or [{}])[0]
    stopped = choice.get("finish_reason") == "error" and {"message": "The model stopped with an error."}
    return received.get("error") or choice.get("error") or stopped


def _text(content: Any) -> str:
    """The words of a reply, without its thinking."""
    if isinstance(content, list):
        content = "".join(part["text"] for part in content if part.get("type") == "text")
    return THINKING.sub("", content or "")


def _place(messages: list[Json], index: int) -> str:
    """The opening tells the planner's conversation from that of a prompt plugin, which shares the client."""
    return json.dumps([index, messages[: min(index, 2)]])


def _restored(message: Json, original: Json | None) -> Json:
    """The message with all that the service attached to it, such as its reasoning or a signature on each call.

    Semantic Kernel drops these, and several services refuse a conversation without them.
    """
    if original is None or message["role"] != "assistant":
        return message
    restored = message | {name: value for name, value in original.items() if name not in STANDARD and value is not None}
    made = {call.get("id"): call for call in original.get("tool_calls") or ()}
    if (calls := message.get("tool_calls")) and all(call["id"] in made for call in calls):
        in_order = sorted(calls, key=lambda call: list(made).index(call["id"]))
        restored["tool_calls"] = [made[call["id"]] | call for call in in_order]
        restored |= {"content": original["content"]} if original.get("content") else {}
    return restored
