"""A small model beside the embedded planner. The one knows what words mean, and the other drops no condition.

The model is asked only where the planner is unsure. It picks among the planner's readings, and if that isn't the
likeliest, it reads the question by itself too. Agreement makes an answer, and disagreement makes choices.
"""

from collections import OrderedDict
from contextlib import suppress
from dataclasses import replace

from askplot.catalog import Catalog
from askplot.core.errors import PlanError
from askplot.core.notes import Note
from askplot.core.plan import Plan, Reply, Turn
from askplot.llm import Model
from askplot.pipeline import conversing
from askplot.pipeline.analysing import analysis_plan
from askplot.pipeline.remembering import led_by
from askplot.pipeline.tasks import task_for
from askplot.pipeline.values import Request, Retrieved
from askplot.planners import local
from askplot.planners.kernel import Task
from askplot.planners.restyling.splitting import split_looks
from askplot.query import plan_of, recompiled, resolve, sentences
from askplot.query.wording import capital
from askplot.retrieval import retrieve
from askplot.styling import Style

_KEPT_OFFERS = 64

# Only spares a call when the model's own reading is chosen. Without an entry, the model is asked again.
_offers: OrderedDict[tuple[str, str], Plan] = OrderedDict()


def with_a_small_model(retrieved: Retrieved, style: Style, model: Model) -> Plan | Reply:
    request, catalog = retrieved.request, retrieved.catalog
    if model.plans_by == "alone":
        request.usage.planner = "local"
        return local.plan(task_for(retrieved, style, model), model, request.usage)
    if chosen := _chosen(retrieved, style, model):
        return chosen
    outcome = analysis_plan(request, catalog)
    if outcome is None:
        outcome = conversing.embedded_plan(request, catalog)
        if isinstance(outcome, Reply) and outcome.status != "answer" and not request.rejected:
            request.usage.planner = "local"
            return _settled(outcome, request, task_for(retrieved, style, model), model)
    return outcome


def _settled(doubt: Reply, request: Request, task: Task, model: Model) -> Plan | Reply:
    catalog, usage = task.catalog, request.usage
    offered = ((text, conversing.offered_plan(text, task.question, request, catalog)) for text in doubt.choices)
    readings = {text: plan for text, plan in offered if plan}
    likeliest = next(iter(readings), None)
    all_placed = doubt.status == "clarify"  # a small model is too ready to explain an unknown word away
    pick = local.picked(task, list(readings), model, usage) if readings else None
    if pick and pick == likeliest and all_placed:
        return _agreed(readings[pick], model)
    own = local.plan(task, model, usage)
    if isinstance(own, Reply):
        return led_by(doubt, [pick] if pick else [])
    same = next((text for text, plan in readings.items() if _same_figures(plan, own, catalog)), None)
    if same and (same == pick or (all_placed and (pick is None or same == likeliest))):
        return _agreed(readings[same], model)
    text = same or _as_question(own, catalog)
    _offers[catalog.schema_key, f"{task.question}\n{text}"] = own
    if len(_offers) > _KEPT_OFFERS:
        _offers.popitem(last=False)
    note = Note("assumption", f"“{text}” is how {model.name} reads the question.")
    return replace(led_by(doubt, list(filter(None, [pick, text, likeliest]))), notes=(*doubt.notes, note))


def _agreed(plan: Plan, model: Model) -> Plan:
    note = Note("assumption", f"The question could be read in several ways, and {model.name} agreed with this one.")
    return replace(plan, notes=(*plan.notes, note))


def _chosen(retrieved: Retrieved, style: Style, model: Model) -> Plan | None:
    """The model's reading of the turn before, if it was offered in these words."""
    request, catalog = retrieved.request, retrieved.catalog
    last: Turn | None = request.turns[-1] if request.turns and not request.rejected else None
    text = (
        next((each for each in last.choices if each.casefold() == request.question.strip().casefold()), None)
        if last
        else None
    )
    if last is None or text is None or last.plan:
        return None
    before = replace(request, question=last.question, turns=request.turns[:-1], asked=split_looks(last.question)[0])
    if conversing.offered_plan(text, before.asked, before, catalog):
        return None
    own: Plan | Reply | None = _offers.get((catalog.schema_key, f"{before.asked}\n{text}"))
    if own is None:
        earlier = replace(retrieved, request=before, hints=retrieve(before.question, catalog))
        own = local.plan(task_for(earlier, style, model), model, request.usage)
    if isinstance(own, Reply) or _as_question(own, catalog) != text:
        return None
    request.usage.planner = "local"
    return recompiled(own, catalog)


def _as_question(plan: Plan, catalog: Catalog) -> str:
    assert plan.query is not None
    return capital(sentences.question(resolve(plan.query, catalog), plan.chart))


def _same_figures(one: Plan, other: Plan, catalog: Catalog) -> bool:
    """A ranking agrees with a shorter one from the same end."""
    ends = [plan.query.limit.end if plan.query and plan.query.limit else None for plan in (one, other)]
    if one.query is None or other.query is None or ends[0] != ends[1]:
        return False
    with suppress(PlanError):
        whole = (plan_of(replace(query, limit=None, order=None), catalog) for query in (one.query, other.query))
        return _cells(next(whole), catalog) == _cells(next(whole), catalog)
    return False


def _cells(plan: Plan, catalog: Catalog) -> list[list[str]]:
    rows = catalog.engine.query(plan.sql).itertuples(index=False)
    return sorted(sorted(f"{cell:.9g}" if isinstance(cell, int | float) else str(cell) for cell in row) for row in rows)
