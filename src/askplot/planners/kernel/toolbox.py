"""The kernel for one question: the packaged plugins, the user's own, and what comes of calling them."""

from __future__ import annotations

import inspect
from collections.abc import Awaitable, Callable, Mapping

from semantic_kernel import Kernel
from semantic_kernel.connectors.ai import PromptExecutionSettings
from semantic_kernel.contents import ChatHistory, FunctionCallContent
from semantic_kernel.filters import (
    AutoFunctionInvocationContext,
    FilterTypes,
    FunctionInvocationContext,
    PromptRenderContext,
)
from semantic_kernel.functions import FunctionResult, KernelArguments, KernelFunction

from askplot.core.errors import AskplotError, PlanError
from askplot.core.plan import Plan, Reply
from askplot.core.result import Result
from askplot.core.usage import Usage
from askplot.llm import Model
from askplot.planners.kernel import acceptance, opinions, privacy
from askplot.planners.kernel.completing import completed
from askplot.planners.kernel.loading import PACKAGED, own_plugins, packaged_plugin
from askplot.planners.kernel.repair import repair_message
from askplot.planners.kernel.style_rules import fitting_rules
from askplot.planners.kernel.task import Task
from askplot.plugins.dataframe.wording import shortened

LONGEST_RESULT = 5_000

# Semantic Kernel finishes these classes on first use, which breaks them if two threads get there at once.
_TYPES = (
    ChatHistory,
    FunctionCallContent,
    FunctionResult,
    Kernel,
    KernelArguments,
    KernelFunction,
    PromptExecutionSettings,
)
for _context in (AutoFunctionInvocationContext, FunctionInvocationContext, PromptRenderContext):
    _context.model_rebuild(_types_namespace={known.__name__: known for known in _TYPES})


class Toolbox:
    def __init__(self, task: Task, model: Model, usage: Usage) -> None:
        self._task, self._model, self._usage = task, model, usage
        self._looked_up: list[str] = []
        self._kinds_told = set(task.hints.chart_kinds)
        plugin = {name: packaged_plugin(name, model.plugins) for name in PACKAGED}
        self.search = plugin["search"](usage.sent.append) if model.show_sent else plugin["search"]()
        self.outcome: Result | Reply | None = None
        self.failure: PlanError | None = None  # of the latest call
        self.fatal: AskplotError | None = None  # nothing that the model could repair

        self.kernel = Kernel()
        self.kernel.add_plugin(plugin["answer"](self._accept), "answer")
        tables = self.kernel.add_plugin(plugin["dataframe"](task.catalog, model.schema_only), "dataframe")
        if model.schema_only:
            del tables.functions["preview_query"]
        self.kernel.add_plugin(plugin["styling"](task.style), "styling")
        self.kernel.add_plugin(plugin["analyses"](), "analyses")
        if model.search and self.search.has_key:
            self.kernel.add_plugin(self.search, "search")
        for own in own_plugins(model.plugins):
            self.kernel.add_plugin(own)
        self.kernel.add_filter(FilterTypes.FUNCTION_INVOCATION, self._guard)

    def describe(self, descriptions: Mapping[str, str]) -> None:
        """Word these functions anew. A prompt file may name one that isn't offered, such as search."""
        for function in self.kernel.get_full_list_of_function_metadata():
            function.description = descriptions.get(function.fully_qualified_name, function.description)

    def _accept(self, decided: Plan | Reply) -> None:
        if isinstance(decided, Reply):
            self.outcome = acceptance.checked_reply(self._task, decided, self.search.found, self._looked_up)
            return
        if self._model.schema_only:
            privacy.refuse_revealing(decided)
        plan = completed(self._task, decided)
        self._tell_rules(plan.chart.kind)
        if self._model.review:
            opinions.review(self._task, decided, self._model, self._usage)
        self.outcome = acceptance.checked_result(self._task, decided, plan)

    def _tell_rules(self, kind: str) -> None:
        """The model chose a chart that wasn't foreseen, and so hasn't seen the user's rules for it."""
        task, told = self._task, self._kinds_told
        if not told or kind in told:
            return
        seen = [rule for known in told for rule in fitting_rules(task.style, task.question, [known])]
        told.add(kind)
        unseen = [r.sentence for r in fitting_rules(task.style, task.question, [kind]) if r.own and r not in seen]
        if unseen:
            raise PlanError.about_schema(f"Submit again, following the user's {kind} rules: {' '.join(unseen)}")

    async def _guard(
        self, context: FunctionInvocationContext, next: Callable[[FunctionInvocationContext], Awaitable[None]]
    ) -> None:
        """Word every result and failure here. Left to the kernel, any exception's text would go to the model."""
        own = context.function.plugin_name in PACKAGED
        try:
            await next(context)
            text = shortened(str(context.result or ""), LONGEST_RESULT)
            if not own:
                self._looked_up.append(text)
        except Exception as error:
            text = self._failed(error, own)
        context.result = FunctionResult(function=context.function.metadata, value=text)

    def _failed(self, error: Exception, own: bool) -> str:
        if cause := own_cause(error):
            error = cause
        if isinstance(error, AskplotError) and not isinstance(error, PlanError):
            self.fatal = error
        if not isinstance(error, PlanError):
            whose = "function" if own else "plugin"
            error = PlanError(f"The {whose} failed with {type(error).__name__}: {error}")
        self.failure = error
        return f"Error: {repair_message(error, self._model)}"


def descriptions(model: Model) -> dict[str, str]:
    """Of every function that this model may be offered, by name."""
    found = {}
    for name in (name for name in PACKAGED if name != "search" or model.search):
        for _, method in inspect.getmembers(packaged_plugin(name, model.plugins), inspect.isfunction):
            if called := getattr(method, "__kernel_function_name__", None):
                found[f"{name}-{called}"] = getattr(method, "__kernel_function_description__", None) or ""
    own = (function for plugin in own_plugins(model.plugins) for function in plugin)
    return found | {function.fully_qualified_name: function.description or "" for function in own}


def own_cause(error: BaseException | None) -> AskplotError | None:
    """askplot's error inside those that the kernel wraps around it."""
    while error is not None and not isinstance(error, AskplotError):
        error = error.__cause__
    return error
