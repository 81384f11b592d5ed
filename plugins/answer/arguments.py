"""A plan as the flat arguments of `submit_plan`, and back. Small models fill flat arguments better than nested ones."""

import json
from dataclasses import asdict, fields
from typing import Any

from pydantic import TypeAdapter, ValidationError

from askplot.core.chart import Chart
from askplot.core.errors import PlanError
from askplot.core.notes import Note
from askplot.core.plan import Plan

MAIN_CHANNELS = ("kind", "x", "y", "color", "title")
OPTIONS = tuple(field.name for field in fields(Chart) if field.name not in MAIN_CHANNELS)
_PLAN = TypeAdapter(Plan)


def plan_from(arguments: dict[str, Any]) -> Plan:
    given = _filled(arguments)
    options = _filled(_options(given.get("options", {})))
    if unknown := sorted(set(options) - {*OPTIONS, *MAIN_CHANNELS}):
        raise PlanError.about_schema(f"Unknown options {', '.join(unknown)}. The options are {', '.join(OPTIONS)}.")
    chart = options | {name: given[name] for name in MAIN_CHANNELS if name in given}
    notes = [Note("assumption", text) for text in strings(given.get("assumptions"))]
    if tasks := strings(given.get("tasks")):
        notes.insert(0, Note("tasks", " ".join(f"{n}. {task.rstrip('.')}." for n, task in enumerate(tasks, 1))))
    try:
        return _PLAN.validate_python(
            {
                **{name: given[name] for name in ("sql", "follows_up", "python_task") if name in given},
                "chart": {**chart, "y": strings(chart.get("y"))},
                "steps": strings(given.get("steps")),
                "notes": notes,
            }
        )
    except ValidationError as error:
        problems = (f"{'.'.join(str(at) for at in e['loc'] if at != 'chart')}: {e['msg']}." for e in error.errors())
        raise PlanError.about_schema(" ".join(problems)) from None


def arguments_of(plan: Plan) -> dict[str, Any]:
    """What a model would have sent for this plan, without its prose."""
    blank = asdict(Chart("table"))
    chart = {name: value for name, value in asdict(plan.chart).items() if name == "kind" or value != blank[name]}
    main = {name: chart.pop(name) for name in MAIN_CHANNELS if name in chart}
    return _filled({"sql": plan.sql, **main, "options": chart, "python_task": plan.python_task})


def strings(value: Any) -> tuple[str, ...]:
    """A list of texts, from a model that may have sent one text, or the list as JSON."""
    if isinstance(value, str) and value.startswith("["):
        value = _decoded(value)
    items = value if isinstance(value, list | tuple) else [value]
    return tuple(str(item).strip() for item in items if item is not None and str(item).strip())


def _options(value: Any) -> dict[str, Any]:
    options = _decoded(value) if isinstance(value, str) else value
    if not isinstance(options, dict):
        raise PlanError.about_schema("options must be an object.")
    return options


def _decoded(text: str) -> Any:
    try:
        return json.loads(text)
    except ValueError:
        return text


def _filled(arguments: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in arguments.items() if value not in (None, "", [], (), {})}
