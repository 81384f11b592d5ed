"""A plan as the flat arguments of `submit_plan`, and back. Small models fill flat arguments better than nested ones."""

import json
from dataclasses import fields, replace
from typing import Any

from pydantic import TypeAdapter, ValidationError

from askplot.core.chart import Chart
from askplot.core.errors import AskplotError, PlanError
from askplot.core.notes import Note
from askplot.core.plain import from_plain, rewritten, to_plain
from askplot.core.plan import Plan
from askplot.core.query import Field, Query
from askplot.planners.kernel.steps import chained
from askplot.query import wishes_of

MAIN_CHANNELS = ("kind", "x", "y", "color", "title")
OPTIONS = tuple(field.name for field in fields(Chart) if field.name not in MAIN_CHANNELS)
_PLAN = TypeAdapter(Plan)
_BLANK = vars(Chart("table"))


def plan_from(arguments: dict[str, Any]) -> Plan:
    """Its chart holds only what was given, as an edit of `drafted`. It may have neither a query nor SQL."""
    given = _filled(arguments)
    options = _object(given.get("options", {}), "options")
    if unknown := sorted(set(options) - {*OPTIONS, *MAIN_CHANNELS}):
        raise PlanError.about_schema(f"Unknown options {', '.join(unknown)}. The options are {', '.join(OPTIONS)}.")
    chart = _filled(options) | {name: given[name] for name in MAIN_CHANNELS if name in given}
    notes = [Note("assumption", text) for text in strings(given.get("assumptions"))]
    tasks, steps = _tasks(given.get("tasks"))
    if tasks:
        notes.insert(0, Note("tasks", " ".join(f"{n}. {task.rstrip('.')}." for n, task in enumerate(tasks, 1))))
    try:
        plan = _PLAN.validate_python(
            {
                "sql": "",
                **{name: given[name] for name in ("sql", "follows_up", "python_task") if name in given},
                "chart": {"kind": "table", **chart, "y": strings(chart.get("y"))},
                "steps": strings(given.get("steps")),
                "notes": notes,
            }
        )
    except ValidationError as error:
        problems = (f"{'.'.join(str(at) for at in e['loc'] if at != 'chart')}: {e['msg']}." for e in error.errors())
        raise PlanError.about_schema(" ".join(problems)) from None
    # An option that is given as blank takes the last chart's away, so it must differ from the draft too.
    cleared = {name: {} if isinstance(_BLANK[name], dict) else "set" for name in options}
    plan = replace(plan, drafted=cleared | ({} if "kind" in chart else {"kind": "table"}))
    if steps and not plan.sql:
        raise PlanError.about_schema("After tasks that have sql, the last step needs sql too, in place of a query.")
    if steps:
        return replace(plan, sql=chained(steps, plan.sql))
    return replace(plan, sql="", query=_query(given["query"])) if "query" in given else plan


def arguments_of(plan: Plan) -> dict[str, Any]:
    """What a model would have sent for this plan, without its prose."""
    chart = {name: to_plain(wish, brief=True) for name, wish in wishes_of(plan).items()}
    main = {name: chart.pop(name) for name in MAIN_CHANNELS if name in chart}
    meaning = {"query": _brief(plan.query)} if plan.query else {"sql": plan.sql}
    return _filled({**meaning, **main, "options": chart, "python_task": plan.python_task})


def _query(value: Any) -> Query:
    try:
        return from_plain(Query, _object(value, "query"), "query")
    except AskplotError as error:
        raise PlanError.about_schema(str(error)) from None


def _brief(query: Query) -> Any:
    """A part needn't name the query's own table."""
    table = query.table or next((part.table for part in (*query.leaves(), *query.groups)), None)

    def unplaced(part: Any, path: str) -> Any:
        return replace(part, table=None) if isinstance(part, Field) and part.table == table else part

    return to_plain(replace(rewritten(query, unplaced), table=table), brief=True)


def _tasks(value: Any) -> tuple[list[str], dict[int, str]]:
    """Each task's words, and by its number the SQL of each that has any."""
    value = _decoded(value) if isinstance(value, str) and value.startswith("[") else value
    listed = [each if isinstance(each, dict) else {"task": each} for each in _listed(value) if each]
    if not all(strings(each.get("task")) and set(each) <= {"task", "sql"} for each in listed):
        raise PlanError.about_schema("Each of tasks has a task in words, and may have sql.")
    steps = {number: str(each["sql"]) for number, each in enumerate(listed, 1) if each.get("sql")}
    return [" ".join(strings(each["task"])) for each in listed], steps


def strings(value: Any) -> tuple[str, ...]:
    """A list of texts, from a model that may have sent one text, or the list as JSON."""
    if isinstance(value, str) and value.startswith("["):
        value = _decoded(value)
    return tuple(str(item).strip() for item in _listed(value) if item is not None and str(item).strip())


def _listed(value: Any) -> list[Any]:
    return list(value) if isinstance(value, list | tuple) else [value]


def _object(value: Any, name: str) -> dict[str, Any]:
    decoded = _decoded(value) if isinstance(value, str) else value
    if not isinstance(decoded, dict):
        raise PlanError.about_schema(f"{name} must be an object.")
    return decoded


def _decoded(text: str) -> Any:
    try:
        return json.loads(text)
    except ValueError:
        return text


def _filled(arguments: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in arguments.items() if value not in (None, "", [], (), {})}
