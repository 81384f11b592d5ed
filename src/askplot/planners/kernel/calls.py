"""Reading the function calls in a model's message, forgiving what is unambiguous."""

from __future__ import annotations

import json
import re
from dataclasses import dataclass
from typing import Any

from semantic_kernel import Kernel
from semantic_kernel.contents import ChatMessageContent, FunctionCallContent
from semantic_kernel.functions import KernelFunctionMetadata

from askplot.core.errors import PlanError
from askplot.plugins.answer.arguments import OPTIONS

MAX_CALLS_IN_A_MESSAGE = 8
NO_CALL = "The reply called no function. Call answer-submit_plan, or answer-reply to answer in words."


@dataclass(frozen=True)
class Call:
    name: str
    arguments: dict[str, Any]
    id: str | None = None

    @property
    def decides(self) -> bool:
        return self.name.startswith("answer-")


def read_calls(message: ChatMessageContent | None, kernel: Kernel) -> list[Call]:
    """The calls, each known and with the arguments that it needs. Otherwise a PlanError says what to change."""
    if message is None:
        raise PlanError.about_schema(NO_CALL)
    made = [(i.name, i.arguments, i.id) for i in message.items if isinstance(i, FunctionCallContent)]
    made = made or _written_out(message.content)
    if not made:
        cut = message.finish_reason == "length"
        raise PlanError.about_schema(f"The reply was cut off at the length limit. {NO_CALL}" if cut else NO_CALL)
    functions = {function.fully_qualified_name: function for function in kernel.get_full_list_of_function_metadata()}
    calls = []
    for name, arguments, call_id in made[:MAX_CALLS_IN_A_MESSAGE]:
        function = _function(str(name), functions)
        calls.append(Call(function.fully_qualified_name, _arguments(arguments, function), call_id))
    if sum(call.decides for call in calls) > 1:  # taking the first would answer a part of the question
        raise PlanError.about_schema("Give exactly one plan or reply. One query can return several measures or series.")
    return sorted(calls, key=lambda call: call.decides)


def _written_out(text: str) -> list[tuple[Any, Any, str | None]]:
    """Calls that a model wrote as JSON in its text, as small ones do."""
    found: list[tuple[Any, Any, str | None]] = []
    for start in list(re.finditer(r'\{\s*"name"\s*:', text))[:MAX_CALLS_IN_A_MESSAGE]:
        try:
            call, _ = json.JSONDecoder(strict=False).raw_decode(text, start.start())
        except (ValueError, RecursionError):
            continue
        if arguments := call.get("arguments", call.get("parameters")):
            found.append((call["name"], arguments, None))
    return found


def _function(name: str, functions: dict[str, KernelFunctionMetadata]) -> KernelFunctionMetadata:
    def plain(text: str) -> str:
        return re.sub(r"[-_.]", "", text.removeprefix("functions.")).casefold()

    near = [f for full, f in functions.items() if plain(name) in (plain(full), plain(f.name))]
    if name not in functions and len(near) != 1:
        raise PlanError.about_schema(f"There is no function {name[:80]!r}. The functions are {', '.join(functions)}.")
    return functions.get(name) or near[0]


def _arguments(sent: Any, function: KernelFunctionMetadata) -> dict[str, Any]:
    name = function.fully_qualified_name
    try:
        parsed = json.loads(sent, strict=False, parse_constant=str) if isinstance(sent, str) and sent else sent or {}
        json.dumps(parsed, ensure_ascii=False, allow_nan=False).encode()  # it must be fit to send back and to store
    except (ValueError, RecursionError):
        parsed = None
    if not isinstance(parsed, dict):
        raise PlanError.about_schema(f"The arguments of {name} are not a valid JSON object. Call it again.")
    arguments = {key: value for key, value in parsed.items() if value is not None}
    if name == "answer-submit_plan" and isinstance(options := arguments.get("options", {}), dict):
        strays = {key: arguments.pop(key) for key in OPTIONS if key in arguments}
        arguments |= {"options": strays | options} if strays else {}
    parameters = [parameter for parameter in function.parameters if parameter.include_in_function_choices]
    known = [str(parameter.name) for parameter in parameters]
    if missing := [str(p.name) for p in parameters if p.is_required and p.name not in arguments]:
        raise PlanError.about_schema(f"{name} needs {', '.join(missing)}. Its arguments are {', '.join(known)}.")
    if unknown := [key for key in arguments if key not in known]:
        raise PlanError.about_schema(f"{name} has no argument {unknown[0][:80]!r}. It has {', '.join(known)}.")
    return arguments
