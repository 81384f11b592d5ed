"""The protocols that services speak, each to and from the Chat Completions form that the rest of askplot uses."""

import json
from typing import Any

from askplot.core.errors import ModelError
from askplot.llm import failures
from askplot.llm.model import OPENAI_URL, Model

Json = dict[str, Any]

OUTPUT = "responses_output"  # where a message keeps the items that the Responses API wants back


class ChatCompletions:
    def __init__(self, model: Model) -> None:
        self.model = model

    def url(self, chat_url: str) -> str:
        return chat_url

    def request(self, body: Json) -> Json:
        model = self.model
        # OpenAI's reasoning models refuse `max_tokens`, and many other servers know nothing else.
        cap = "max_completion_tokens" if model.azure_endpoint or model.base_url == OPENAI_URL else "max_tokens"
        return body | _given({"reasoning_effort": model.reasoning_effort, cap: model.max_reply})

    def reply(self, received: Json) -> Json:
        return received


class Responses(ChatCompletions):
    def url(self, chat_url: str) -> str:
        return f"{self.model.azure_v1_url or str(self.model.base_url).rstrip('/')}/responses"

    def request(self, body: Json) -> Json:
        effort = self.model.reasoning_effort
        settings = {
            # Left out, `strict` would make every argument required.
            "tools": [{"type": "function", **tool["function"], "strict": False} for tool in body.get("tools", ())],
            "reasoning": effort and {"effort": effort},
            "max_output_tokens": self.model.max_reply,
            "temperature": body.get("temperature"),
            "text": (form := _form(body)) and {"format": {"type": "json_schema", **form, "strict": False}},
        }
        items = [item for message in body["messages"] for item in _items(message)]
        # The service keeps nothing, so its reasoning travels with the conversation.
        stateless = {"store": False, "include": ["reasoning.encrypted_content"]}
        return {"model": body["model"], "input": items, **stateless, **_given(settings)}

    def reply(self, received: Json) -> Json:
        output, usage = received["output"], received.get("usage") or {}
        parts = [part for item in output if item["type"] == "message" for part in item["content"]]
        message = {
            "content": "".join(part.get("text", "") for part in parts),
            "refusal": "".join(part.get("refusal", "") for part in parts) or None,
            "tool_calls": [_call(i["call_id"], i["name"], i["arguments"]) for i in output if "call_id" in i],
            OUTPUT: output,
        }
        cut = (received.get("incomplete_details") or {}).get("reason")
        ending = "length" if cut == "max_output_tokens" else cut
        return _completion(self.model, message, ending, usage.get("input_tokens"), usage.get("output_tokens"))


class Ollama(ChatCompletions):
    """Its own protocol, because its OpenAI one can't set the context's size, and drops the oldest messages to fit."""

    def url(self, chat_url: str) -> str:
        return f"{str(self.model.base_url).rstrip('/').removesuffix('/v1')}/api/chat"

    def request(self, body: Json) -> Json:
        model, effort = self.model, self.model.reasoning_effort or "none"
        options = {"num_ctx": model.context, "num_predict": model.reply_cap, "temperature": body.get("temperature")}
        names = {c["id"]: c["function"]["name"] for m in body["messages"] for c in m.get("tool_calls", ())}
        return {
            "model": model.ollama_name,
            "messages": [_ollama_message(message, names) for message in body["messages"]],
            **_given({"tools": body.get("tools"), "format": (_form(body) or {}).get("schema")}),
            "options": _given(options),
            "think": effort != "none" and (effort if "gpt-oss" in model.name else True),  # only it has levels
            **dict.fromkeys(("stream", "truncate", "shift"), False),
        }

    def reply(self, received: Json) -> Json:
        sent, written = received.get("prompt_eval_count"), received.get("eval_count")
        if (sent or 0) + (written or 0) >= (self.model.context or 0):  # an older Ollama ignores `truncate`
            raise ModelError(failures.too_long(self.model))
        calls = [
            _call(made.get("id"), made["function"]["name"], json.dumps(made["function"].get("arguments") or {}))
            for made in received["message"].get("tool_calls") or ()
        ]
        message = received["message"] | {"tool_calls": calls}
        return _completion(self.model, message, received.get("done_reason"), sent, written)


def _form(body: Json) -> Json | None:
    """The name and the schema of a constrained reply."""
    return dict(body["response_format"]["json_schema"]) if "json_schema" in body.get("response_format", {}) else None


def _items(message: Json) -> list[Json]:
    if message["role"] == "tool":
        return [{"type": "function_call_output", "call_id": message["tool_call_id"], "output": message["content"]}]
    calls, output = message.get("tool_calls", ()), message.get(OUTPUT, ())
    # A reasoning item is refused without the calls that followed it, and a call without its result.
    if calls and {call["id"] for call in calls} == {item["call_id"] for item in output if "call_id" in item}:
        return list(output)
    text = [{"role": message["role"], "content": message["content"]}] if message.get("content") else []
    return [*text, *({"type": "function_call", "call_id": call["id"], **call["function"]} for call in calls)]


def _ollama_message(message: Json, names: dict[str, str]) -> Json:
    made = (call["function"] for call in message.get("tool_calls", ()))
    calls = [{"function": {"name": call["name"], "arguments": json.loads(call["arguments"])}} for call in made]
    answers = names.get(message.get("tool_call_id", ""))
    extras = _given({"tool_calls": calls, "tool_name": answers, "thinking": message.get("thinking")})
    return {"role": message["role"], "content": message.get("content") or "", **extras}


def _call(call_id: str | None, name: str, arguments: str) -> Json:
    return {"id": call_id, "type": "function", "function": {"name": name, "arguments": arguments}}


def _completion(model: Model, message: Json, ending: str | None, sent: int | None, written: int | None) -> Json:
    choice = {"index": 0, "message": {"role": "assistant", **message}, "finish_reason": ending or "stop"}
    usage = {
        "prompt_tokens": sent or 0,
        "completion_tokens": written or 0,
        "total_tokens": (sent or 0) + (written or 0),
    }
    return {
        "id": "",
        "object": "chat.completion",
        "created": 0,
        "model": model.name,
        "choices": [choice],
        "usage": usage,
    }


def _given(settings: Json) -> Json:
    return {name: value for name, value in settings.items() if value not in (None, [])}
