"""The five nodes. Each gives all that the next needs, so any can run alone, and a user's node can sit between."""

from collections import OrderedDict
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from askplot import pipeline
from askplot.core.notes import Note
from askplot.core.plan import Plan
from askplot.core.result import Result
from askplot.flow import passing, sources
from askplot.flow.batches import optional
from askplot.flow.conversation import continued
from askplot.flow.edited_code import run_edited
from askplot.flow.models import named_model
from askplot.flow.passing import Json, digest, node, parsed, typed, unfinished
from askplot.planners.kernel.style_rules import StyleRule, fitting_rules
from askplot.styling import load_style

KEPT_RESULTS = 32

# Only spares the later nodes a question's query. Without an entry, the plan runs and is checked again.
_results: OrderedDict[str, Result] = OrderedDict()


@node
def retrieve_tables(question: str, data: Any = "", dictionary: str = "", date_order: str = "") -> Json:
    reference = sources.reference(optional(data), dictionary, date_order)
    retrieved = pipeline.retrieve_tables(passing.new_request(question, sources.opened(reference)))
    return passing.retrieved_json(unfinished(retrieved), reference)


def retrieve_style(tables: Any, style_file: str = "") -> Json:
    return _retrieve_style(parsed(tables), style_file)


def plan(
    tables: Any, style: Any, chat_history: Any, model: str, connection: Any, prompt: str, flow_folder: Path
) -> Json:
    return _plan(parsed(tables), parsed(style), chat_history, model or "", connection, prompt, flow_folder)


def generate_code(planned: Any) -> Json:
    return _generate_code(parsed(planned))


def execute(coded: Any) -> Json:
    answer: Json = _execute(parsed(coded))["answer"]
    return answer


@node
def _retrieve_style(tables: Json, style_file: str) -> Json:
    retrieved = passing.retrieved_from(tables)
    file = style_file and str(Path(style_file).expanduser().absolute())
    rules = fitting_rules(load_style(file or None), retrieved.request.question, retrieved.hints.chart_kinds)
    return {"file": file, "rules": [asdict(rule) for rule in rules]}


@node
def _plan(tables: Json, style: Json, chat_history: Any, name: str, connection: Any, prompt: str, folder: Path) -> Json:
    """Everything that calls the model happens here, so only this node needs the connection."""
    retrieved, looks = passing.retrieved_from(tables), load_style(style["file"] or None)
    model = named_model(name, connection, prompt, folder)
    request = continued(retrieved.request, optional(chat_history), looks, model)
    rules = tuple(typed(StyleRule, rule) for rule in style["rules"])
    planned = unfinished(pipeline.plan(replace(retrieved, request=request, style_rules=rules), looks, model))
    planned = unfinished(pipeline.consult_model(planned))
    result = planned.result
    made = replace(result.submitted, python=result.plan.python).to_dict()
    notes = [asdict(note) for note in (*(note for note in result.notes if note.kind == "memory"), *planned.notes)]
    passed = {
        **tables,
        **passing.request_json(request),
        "style_file": style["file"],
        "allow_unconfined": model is not None and model.allow_unconfined,
        "plan": made,
        "remarks": {"on_plan": digest(made), "rank": planned.rank, "notes": notes},
    }
    _keep(passed, result)
    return passed


@node
def _generate_code(passed: Json) -> Json:
    coded = unfinished(pipeline.generate_code(_planned(passed)))
    usage = passing.request_json(coded.planned.retrieved.request)["usage"]
    return {**passed, "usage": usage, "code": coded.script.source, "compiled": digest(coded.script.source)}


@node
def _execute(passed: Json) -> Json:
    # Only what is compiled here and now may run in this process. Code that was passed in could be anyone's.
    coded = unfinished(pipeline.generate_code(_planned(passed)))
    _results.pop(_key(passed), None)
    if digest(passed["code"]) != passed["compiled"]:
        coded = unfinished(run_edited(coded, passed["code"], passed["allow_unconfined"]))
    return {"answer": pipeline.execute(coded, passed["allow_unconfined"]).to_dict()}


def _planned(passed: Json) -> pipeline.Planned:
    retrieved, style = passing.retrieved_from(passed), load_style(passed["style_file"] or None)
    if (result := _results.get(_key(passed))) is None:
        result = unfinished(pipeline.check_plan(retrieved, Plan.from_dict(passed["plan"]), style)).result
        _keep(passed, result)
    planned, remarks = pipeline.Planned(retrieved, style, None, result), passed["remarks"]
    if remarks["on_plan"] != digest(passed["plan"]):  # an approval or a rank was of the plan as it stood
        return planned
    return replace(planned, rank=remarks["rank"], notes=tuple(typed(Note, note) for note in remarks["notes"]))


def _key(passed: Json) -> str:
    return digest([passed["id"], passed["data"], passed["plan"]])


def _keep(passed: Json, result: Result) -> None:
    _results[_key(passed)] = result
    if len(_results) > KEPT_RESULTS:
        _results.popitem(last=False)
