"""From a query and someone's wishes for its chart to a plan, and back."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import fields, replace
from typing import Any

from askplot.catalog import Catalog
from askplot.core.chart import Chart
from askplot.core.plain import to_plain
from askplot.core.plan import Plan
from askplot.core.query import Query
from askplot.query import charting, sentences
from askplot.query.resolved import Resolved
from askplot.query.resolving import resolve
from askplot.query.sql import Compiler

Wishes = Mapping[str, Any]  # fields of a Chart that someone chose

_BY_COLUMN = ("labels", "formats", "units")


def plan_of(query: Query, catalog: Catalog, wishes: Wishes | None = None) -> Plan:
    """Raises PlanError."""
    return compiled(query, resolve(query, catalog), wishes or {})


def compiled(query: Query, resolved: Resolved, wishes: Wishes) -> Plan:
    compiler = Compiler(resolved)
    suitable = charting.suitable_kind(resolved)
    if suitable == "line" and (wishes.get("stack") or wishes.get("horizontal")):
        suitable = "bar"
    channels = {name: wishes[name] for name in charting.CHANNELS if name in wishes}
    drafted = charting.draft(resolved, compiler.columns, wishes.get("kind", suitable), channels)
    chosen = {name: value for name, value in wishes.items() if name not in charting.CHANNELS}
    chosen |= {name: getattr(drafted, name) | chosen[name] for name in _BY_COLUMN if name in chosen}
    if "log" in chosen:
        chosen["log"] = tuple(name for name in chosen["log"] if name in drafted.channels) or drafted.y * bool(
            chosen["log"]
        )
    # A channel that was wished for stays a wish, so that it outlives the next edit.
    blanks: dict[str, Any] = {
        name: None for name in channels if name != "y" and getattr(drafted, name) == channels[name]
    }
    return Plan(
        compiler.sql,
        replace(drafted, **chosen),
        sentences.steps(resolved),
        (sentences.computed(resolved), *resolved.notes),
        query=query,
        reading=sentences.reading(resolved),
        drafted=to_plain(replace(drafted, kind=suitable, **blanks), brief=True),
    )


def wishes_of(plan: Plan) -> dict[str, Any]:
    """Where the chart differs from what its query alone gave."""
    drafted = to_plain(Chart("table")) | {"kind": None} | plan.drafted
    wishes = {item.name: getattr(plan.chart, item.name) for item in fields(Chart)}
    plain = {name: to_plain(value) for name, value in wishes.items()}
    wishes = {name: value for name, value in wishes.items() if plain[name] != drafted[name]}
    for name in set(_BY_COLUMN) & set(wishes):
        wishes[name] = {column: value for column, value in wishes[name].items() if drafted[name].get(column) != value}
    return wishes


def recompiled(plan: Plan, catalog: Catalog) -> Plan:
    """The plan as its query now reads on this data, with its chart's edits. One with no query is as it was."""
    if plan.query is None:
        return plan
    fresh = plan_of(plan.query, catalog, wishes_of(plan))
    # Notes on words hold for as long as the query does.
    notes = (
        plan.notes
        if fresh.sql == plan.sql and plan.notes
        else (*fresh.notes, *(n for n in plan.notes if n.kind == "memory"))
    )
    reading = plan.reading if fresh.sql == plan.sql and plan.reading else fresh.reading
    return replace(
        fresh,
        notes=notes,
        reading=reading,
        unsure=plan.unsure if fresh.sql == plan.sql else (),
        follows_up=plan.follows_up,
        python_task=plan.python_task,
        python=plan.python,
    )
