"""What the evaluation flows' nodes call.

Prompt Flow leaves a failed line out of the metrics, so these turn whatever goes wrong into a grade with its reason.
"""

from collections import Counter
from contextlib import suppress
from functools import lru_cache, partial
from pathlib import Path
from typing import Any
from urllib.parse import quote

from askplot.core.errors import AskplotError
from askplot.core.home import home
from askplot.evaluation import judge
from askplot.evaluation.accuracy import grade_accuracy
from askplot.evaluation.cases import Case
from askplot.evaluation.marks import Json
from askplot.evaluation.plugin_use import grade_plugins
from askplot.evaluation.rubric import failed_rubric, grade_rubric
from askplot.evaluation.running import execute
from askplot.evaluation.truth import Refusal, Stated, Truth
from askplot.flow import locate
from askplot.flow.batches import current_batch, optional
from askplot.pipeline import Source
from askplot.styling import load_style


def rubric_line(case: Json, answer: Json) -> Json:
    try:
        _require_mapped("groundtruth", "code")
        parsed = _case(case)
        if not parsed.answerable:
            _require_mapped("status")
        return grade_rubric(parsed, _answer(answer), partial(_execute, data=list(parsed.data)))
    except Exception as error:
        return failed_rubric(_category(case), _why(error))


def accuracy_line(groundtruth: Any, prediction: Any, answer: Json) -> Json:
    """The prediction is the answer's text, a number, a figure or a whole answer."""
    try:
        if _unmapped("prediction"):  # the flow's default is only an example
            prediction = ""
        _require_mapped("groundtruth")
        truths = _case({"groundtruth": groundtruth}).truths
        if lacking := _lacking(truths, prediction):
            return {"verdict": "unscored", "reasons": [_to_map(lacking)], "lacks": lacking}
        if not isinstance(prediction, dict):
            prediction = {"text": str(prediction) if _is_given(prediction) else ""}
        elif "status" not in prediction:
            prediction = {"figure": prediction}
        return grade_accuracy(truths, _answer(answer | prediction))
    except Exception as error:
        return {"verdict": "error", "reasons": [_why(error)]}


def plugins_line(plugins: Any, usage: Any) -> Json:
    try:
        _require_mapped("plugins", "usage")
        return grade_plugins(_case({"plugins": plugins, "groundtruth": 0}).plugins, usage)
    except Exception as error:
        return {"score": 0, "reasons": [_why(error)]}


def brief_line(case: Json, answer: Json, run_id: str) -> Json:
    """The `llm` node fails with its endpoint, and takes the line with it. So each line signs a register first."""
    category, text = _category(case), ""
    with _register(run_id).open("a", encoding="utf-8") as register:
        register.write(category + "\n")
    try:
        _require_mapped("question", "groundtruth")
        settled = judge.settled_grade(_case(case), _answer(answer))
        text = "" if settled else judge.judge_brief(_case(case), _answer(answer))
    except Exception as error:
        settled = judge.unjudged(category, _why(error))
    return {"text": text, "needed": not settled, "settled": settled, "category": category}


def judge_line(brief: Json, reply: str | None) -> Json:
    return brief["settled"] or judge.read_judgement(brief["category"], reply or "")


def with_lost_lines(grades: list[Json], run_id: str) -> list[Json]:
    """The grades, and a zero for each line that signed the register and never arrived."""
    register = _register(run_id)
    signed = register.read_text(encoding="utf-8").splitlines() if register.exists() else []
    register.unlink(missing_ok=True)
    lost = Counter(signed) - Counter(grade["category"] for grade in grades)
    return [*grades, *(judge.unjudged(category, "The judge's endpoint failed.") for category in lost.elements())]


def _unmapped(*names: str) -> list[str]:
    """The inputs for which a batch silently uses the flow's default."""
    batch = current_batch()
    return [name for name in names if name not in batch.mapped] if batch else []


def _require_mapped(*names: str) -> None:
    if lacking := _unmapped(*names):
        raise AskplotError(_to_map(lacking[0]))


def _lacking(truths: tuple[Truth, ...], prediction: Any) -> str | None:
    """The unmapped input without which a line can't be told right or wrong."""
    if isinstance(prediction, dict):
        return None
    if truths == (Refusal(),):
        return "status" if _unmapped("status") else None
    if len(_unmapped("figure", "table")) < 2:
        return None
    if not any(isinstance(truth, Stated) for truth in truths):
        return "figure"
    return "prediction" if _unmapped("prediction") else None


def _to_map(name: str) -> str:
    return f"The column mapping has no `{name}`. Add it to --column-mapping, or use a run file, which maps every input."


def _register(run_id: str) -> Path:
    (folder := home() / "judging").mkdir(parents=True, exist_ok=True)
    return folder / quote(run_id, safe="")


def _execute(answer: Json, data: list[str]) -> Json:
    return execute(answer, _source(locate(data)).catalog(), load_style())


@lru_cache(maxsize=16)
def _source(places: tuple[str, ...]) -> Source:
    return Source(list(places) or None)


def _case(fields: Json) -> Case:
    fields = {name: value if name in ("question", "groundtruth") else optional(value) for name, value in fields.items()}
    return Case.from_dict({**fields, "question": fields.get("question") or "?", "category": _category(fields)})


def _answer(fields: Json) -> Json:
    """A flow that gives no status is taken to have answered."""
    return {"status": "answer"} | {name: value for name, value in fields.items() if _is_given(value)}


def _category(case: Json) -> str:
    with suppress(AskplotError):  # reading the case reports it
        if _is_given(category := optional(case.get("category"))):
            return " ".join(str(category).split())
    return "general"


def _is_given(value: Any) -> bool:
    return value not in (None, "") and value == value


def _why(error: Exception) -> str:
    return f"This line can't be graded: {error if isinstance(error, AskplotError) else repr(error)}"
