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
        description="With sql: subtitle size label facet units formats:{column:fraction|percent|plain|year|month}. "
        "If asked for: stack:group|stack|percent highlight:highest|lowest bins fill lines:[{at}], or true for "
        "horizontal trend keep_order show_all",
    ),
]
Tasks = Annotated[
    Any,
    _schema(
        type="array",
        items={"type": "object", "properties": {"task": {"type": "string"}, "sql": {"type": "string"}}},
        description="For a many-step question. Later sql reads tables task1, task2…",
    ),
]
# The published JSON Schema would be longer than all the rest of a request.
TypedQuery = Annotated[
    Any,
    _schema(
        type="object",
        description="{table,measures:[M],groups:[G],filters:[F]}, and any of share:{within:[group index from 0]} "
        "window:{kind:running|rolling,size} baseline:{against:previous|year_earlier|first|whole,"
        "show:difference|growth|index|both} order:{by:value|label,descending} "
        "limit:{count,end:top|bottom,of:index} analysis:{name,options}. "
        "M: {column,aggregate,where:[F],per:G (each G first)}; {} counts rows. aggregate (omit for the usual): "
        "sum|mean|median|min|max|distinct|rate (share meeting where)|value (raw, for scatter, histogram, box), "
        "or with parts:[a,b] ratio|difference|growth (a against b)|correlation. "
        "G: {column,period|edges (band starts)}; "
        "period: day|week|month|quarter|year|weekday|month_of_year|hour_of_day. "
        "F: {column,op,values,exclude,period}; op: in (default)|>|>=|<|<=|between|contains|missing|to_date|"
        "latest (values:[n] periods), or any with parts:[F]. With period, values are years, cycle numbers or "
        "dates. With measure:M, F tests groups. A column may add table, or be formula:{left:{column},op,right}.",
    ),
]


class AnswerPlugin:
    """Hands what the model decided to `accept`, which raises a PlanError to send it back for repair."""

    def __init__(self, accept: Callable[[Plan | Reply], None]) -> None:
        self._accept = accept

    @kernel_function(
        description="With sql, give kind, title and result columns: x categories, times, places, longitude or a "
        "histogram's values; y measures or latitude; color series, heatmap rows, parents or targets."
    )
    def submit_plan(
        self,
        sql: Text = "",
        kind: Kind = "",
        x: Text = "",
        y: Texts = (),
        color: Text = "",
        title: Text = "",
        options: Options = (),
        steps: Texts = (),
        assumptions: Texts = (),
        tasks: Tasks = (),
        python_task: Text = "",
        follows_up: Switch = False,
        query: TypedQuery = (),
    ) -> str:
        chart = {"kind": kind, "x": x, "y": y, "color": color, "title": title, "options": options}
        words = {"steps": steps, "assumptions": assumptions, "tasks": tasks, "python_task": python_task}
        self._accept(plan_from({"query": query, "sql": sql, "follows_up": follows_up, **chart, **words}))
        return "Accepted."

    @kernel_function(description="Answer in words. choices: whole questions.")
    def reply(self, status: Status, text: Text, choices: Texts = ()) -> str:
        if str(status) not in STATUSES:
            raise PlanError.about_schema(f"status must be one of {', '.join(STATUSES)}.")
        if not isinstance(text, str) or not text.strip():
            raise PlanError.about_schema("text must be a sentence for the user.")
        self._accept(Reply(STATUSES[status], text.strip(), strings(choices)[:MAX_CHOICES]))
        return "Accepted."
