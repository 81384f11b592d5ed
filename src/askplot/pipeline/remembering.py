"""Answer with a plan that the user approved, in place of planning again."""

from dataclasses import replace

from askplot import memory
from askplot.core.errors import AskplotError
from askplot.core.notes import Note
from askplot.core.plan import Plan
from askplot.core.result import Result
from askplot.pipeline.checking import checked
from askplot.pipeline.conversing import embedded_plan
from askplot.pipeline.values import Retrieved


def reuse_approved(retrieved: Retrieved) -> Result | None:
    """The approved plan's result on the current data. None if there is no such plan, or it no longer runs."""
    if retrieved.request.history is None or retrieved.request.rejected:
        return None
    try:
        record = _approved(retrieved, retrieved.request.history)
        if record is None or record.plan is None:
            return None
        result = checked(record.plan, retrieved.catalog)
    except AskplotError:
        return None
    retrieved.request.usage.planner = "memory"
    note = Note(
        "memory", f"Reused the plan of approved answer {record.id} ({record.created[:10]}) on the current data."
    )
    return replace(result, notes=(*result.notes, note))


def _approved(retrieved: Retrieved, history: memory.History) -> memory.Record | None:
    request, catalog = retrieved.request, retrieved.catalog
    record = memory.approved_plan(history, request.question, catalog.schema_key, request.last_query)
    if record is not None or not request.last_query:
        return record
    record = memory.approved_plan(history, request.question, catalog.schema_key)
    if record is None:
        return None
    # "by region" may have been approved as a whole question, yet here edit the answer before it.
    reading = embedded_plan(request, catalog)
    return None if isinstance(reading, Plan) and reading.follows_up else record
