"""The loop of function calls that ends in an accepted plan or reply."""

from __future__ import annotations

import json
from dataclasses import replace
from typing import Any

from semantic_kernel.connectors.ai import FunctionChoiceBehavior
from semantic_kernel.connectors.ai.open_ai import OpenAIChatCompletion, OpenAIChatPromptExecutionSettings
from semantic_kernel.contents import AuthorRole, ChatHistory, ChatMessageContent, FunctionCallContent
from semantic_kernel.exceptions import KernelException

from askplot import llm
from askplot.core.errors import ModelError, PlanError
from askplot.core.notes import Note
from askplot.core.plan import Reply
from askplot.core.result import Result
from askplot.core.usage import Usage
from askplot.llm import Model
from askplot.planners.kernel import context
from askplot.planners.kernel.calls import Call, read_calls
from askplot.planners.kernel.prompt import Prompt, packaged
from askplot.planners.kernel.repair import Attempts
from askplot.planners.kernel.task import Task
from askplot.planners.kernel.toolbox import Toolbox, own_cause
from askplot.plugins.dataframe.wording import shortened

MAX_LOOKUP_ROUNDS = 4  # after these, a round that decides nothing counts as a failed attempt
NO_KEY = Note("caution", "Web search is on, but SERPER_API_KEY is not set, so nothing was searched.")


def plan(task: Task, model: Model, usage: Usage) -> Result | Reply:
    """Ask the model until a plan passes its checks. A failing endpoint or a reached cap raises ModelError."""
    usage.planner = "kernel"
    prompt, tools = Prompt.of(model), Toolbox(task, model, usage)
    tools.describe(prompt.descriptions)
    outcome = llm.run_sync(_converse(_opening(task, model, prompt), tools, Attempts(model), usage))
    if model.search and not tools.search.has_key and isinstance(outcome, Reply):
        return replace(outcome, notes=(*outcome.notes, NO_KEY))
    return outcome


def _opening(task: Task, model: Model, prompt: Prompt) -> ChatHistory:
    # These rules stay outside the prompt file, so that tuning can't drop them.
    rules = [packaged("untrusted"), *([packaged("schema_only")] if model.schema_only else [])]
    history = ChatHistory()
    history.add_system_message("\n".join([prompt.instructions.strip(), *rules]))
    history.add_user_message(context.first_message(task, schema_only=model.schema_only, examples=prompt.examples))
    return history


async def _converse(history: ChatHistory, tools: Toolbox, attempts: Attempts, usage: Usage) -> Result | Reply:
    lookups = 0
    while model := attempts.model:
        async with llm.connect(model, usage) as client:
            # An Azure client makes this same service speak to Azure.
            service = OpenAIChatCompletion(ai_model_id=model.name, async_client=client)
            tools.kernel.remove_all_services()
            tools.kernel.add_service(service)
            while attempts.model is model:
                failure = await _round(service, history, tools, usage)
                if tools.outcome is not None:
                    return tools.outcome
                if failure is None and (lookups := lookups + 1) > MAX_LOOKUP_ROUNDS:
                    failure = PlanError.about_schema("Enough look-ups. Call answer-submit_plan or answer-reply now.")
                    history.add_user_message(str(failure))
                if failure is not None:
                    attempts.fail(failure)
        history = _handed_over(history)
    return attempts.give_up("plan")


async def _round(service: OpenAIChatCompletion, history: ChatHistory, tools: Toolbox, usage: Usage) -> PlanError | None:
    """One model call and the functions that it asks for. Returns what went wrong with its answer, if anything did."""
    try:
        message = await _ask(service, history, tools)
        calls = read_calls(message, tools.kernel)
    except llm.MalformedCallError as refused:
        advice = f"The function call was malformed: {refused.reason} Call it again, with valid JSON arguments."
        return _unusable(history, refused.written, PlanError.about_schema(advice))
    except PlanError as unusable:
        return _unusable(history, _as_text(message), unusable)
    contents = [_content(call, f"call{len(history):03}{index:02}") for index, call in enumerate(calls)]
    history.add_message(ChatMessageContent(role=AuthorRole.ASSISTANT, items=list(contents)))
    failure = None
    for call, content in zip(calls, contents, strict=True):  # in turn, so that the next prompt is deterministic
        usage.plugin_calls.append({"name": call.name, "arguments": call.arguments})
        tools.failure = None
        await tools.kernel.invoke_function_call(content, history)
        if tools.fatal is not None:
            raise tools.fatal
        if tools.outcome is not None:
            break
        if call.decides:
            failure = tools.failure
    return failure


def _unusable(history: ChatHistory, written: str, problem: PlanError) -> PlanError:
    """Some servers refuse a history with a broken call in it, so it goes back as plain text."""
    history.add_assistant_message(shortened(written, 1_000) or "(nothing)")
    history.add_user_message(f"Error: {problem}")
    return problem


def _handed_over(history: ChatHistory) -> ChatHistory:
    """For the stronger model. A service refuses calls that lack its own signatures, so they are told as text."""
    system, first, *attempts = history.messages
    told = "\n".join(f"{message.role.value}: {_as_text(message)}" for message in attempts)
    fresh = ChatHistory(messages=[system])
    fresh.add_user_message(f"{first.content}\nAnother model tried, and failed:\n{context.data(told)}")
    return fresh


async def _ask(service: OpenAIChatCompletion, history: ChatHistory, tools: Toolbox) -> ChatMessageContent | None:
    settings = OpenAIChatPromptExecutionSettings(
        function_choice_behavior=FunctionChoiceBehavior.Auto(auto_invoke=False)
    )
    try:
        return await service.get_chat_message_content(history, settings, kernel=tools.kernel)
    except (KernelException, ValueError, AttributeError) as error:
        raise own_cause(error) or ModelError("The model's endpoint sent a reply that can't be read.") from None


def _content(call: Call, spare_id: str) -> FunctionCallContent:
    arguments = json.dumps(call.arguments, ensure_ascii=False)
    return FunctionCallContent(id=call.id or spare_id, name=call.name, arguments=arguments)


def _as_text(message: ChatMessageContent | None) -> str:
    items: list[Any] = message.items if message else []
    return "\n".join(f"{i.name}({i.arguments})" if isinstance(i, FunctionCallContent) else str(i) for i in items)
