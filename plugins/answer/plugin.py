from collections.abc import Callable
from typing import Annotated, Any, Literal, get_args

from semantic_kernel.functions import kernel_function

from askplot.core.chart import ChartKind
from askplot.core.errors import PlanError
from askplot.core.plan import Plan, Reply

from .arguments import plan_from, strings

STATUSES: dict[str, Literal["answer", "clarify", "declined"]] = {
    "explain": "answer",
    "clarify": "clarify",
    "decline": "declined",
}
MAX_CHOICES = 5


def _schema(**schema: Any) -> dict[str, Any]:
    """A parameter's JSON schema. Its Python type stays Any, so that a near miss reaches `plan_from` unconverted."""
    return {"schema_data": schema}


Text = Annotated[Any, _schema(type="string")]
Texts = Annotated[Any, _schema(type="array", items={"type": "string"})]
Kind = Annotated[Any, _schema(type="string", enum=list(get_args(ChartKind)))]
Status = Annotated[Any, _schema(type="string", enum=list(STATUSES))]
Switch = Annotated[Any, _schema(type="boolean")]
Options = Annotated[
    Any,
    _schema(
        type="object",
        description="subtitle (filters, period); size, label, facet (columns); labels, units, formats: {column: text}, "
        "a format being fraction|percent|plain|year|quarter|month|week|day|hour. Only if asked for: "
        "stack: group|stack|percent; bins; highlight: highest|lowest; true for horizontal, trend, "
        "keep_order (of ORDER BY), show_all (no Other)",
    ),
]


class AnswerPlugin:
    """Hands what the model decided to `accept`, which raises a PlanError to send it back for repair."""

    def __init__(self, accept: Callable[[Plan | Reply], None]) -> None:
        self._accept = accept

    @kernel_function(
        description="Run a query and show its result. x, y, color name result columns: x categories or times, "
        "y measures, color series. histogram: x raw values. heatmap: color rows. treemap: color parents. "
        "sankey: x sources, color targets. map: x places, or x longitude and y latitude. value: one row."
    )
    def submit_plan(
        self,
        sql: Text,
        kind: Kind,
        x: Text = "",
        y: Texts = (),
        color: Text = "",
        title: Text = "",
        options: Options = (),
        steps: Texts = (),
        assumptions: Texts = (),
        tasks: Texts = (),
        python_task: Text = "",
        follows_up: Switch = False,
    ) -> str:
        chart = {"kind": kind, "x": x, "y": y, "color": color, "title": title, "options": options}
        words = {"steps": steps, "assumptions": assumptions, "tasks": tasks, "python_task": python_task}
        self._accept(plan_from({"sql": sql, "follows_up": follows_up, **chart, **words}))
        return "Accepted."

    @kernel_function(description="Answer in words. choices: whole questions that the tables can answer.")
    def reply(self, status: Status, text: Text, choices: Texts = ()) -> str:
        if str(status) not in STATUSES:
            raise PlanError.about_schema(f"status must be one of {', '.join(STATUSES)}.")
        if not isinstance(text, str) or not text.strip():
            raise PlanError.about_schema("text must be a sentence for the user.")
        self._accept(Reply(STATUSES[status], text.strip(), strings(choices)[:MAX_CHOICES]))
        return "Accepted."
