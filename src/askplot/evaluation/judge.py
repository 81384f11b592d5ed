"""A model's score and commentary on the rubric's nine attributes."""

import json
import re
from collections.abc import Sequence
from typing import Any

from askplot.evaluation.accuracy import REFUSALS
from askplot.evaluation.cases import EVALUATIONS, Case
from askplot.evaluation.marks import Json, dig
from askplot.evaluation.rubric import ATTRIBUTES, score_metrics

TEMPLATE = EVALUATIONS / "eval_flow_judge" / "judge.jinja2"
_LONGEST_LIST, _LONGEST_TEXT = 15, 6000


def settled_grade(case: Case, answer: Json) -> Json | None:
    """A refusal, an error, or a chart of what the data can't answer needs no judge."""
    status = answer.get("status")
    if status not in (*REFUSALS, "error") and case.answerable:
        return None
    lost = [] if status in REFUSALS and not case.answerable else list(ATTRIBUTES)
    has = "has an" if case.answerable else "has no"
    return _grade(case.category, lost, f"The question {has} answer in the data, and the status is {status}.")


def judge_brief(case: Case, answer: Json) -> str:
    """What the judge is shown."""
    layout = dig(answer, "figure", "layout") or {}
    theme = dig(layout, "template", "layout") or {}
    shown = {
        "attributes": ATTRIBUTES,
        "question": case.question,
        "text": answer.get("text"),
        "code": answer.get("code"),
        "traces": dig(answer, "figure", "data"),
        "layout": {**layout, "template": {"plot_bgcolor": theme.get("plot_bgcolor")}},
    }
    # JSON on one line, so that no text from the data can start a new message of the prompt.
    return json.dumps(_abridged(shown))


def judge_messages(brief: str) -> list[dict[str, str]]:
    """The messages that the flow's `llm` node sends."""
    _, *parts = re.split(r"(?m)^# (system|user):\n", TEMPLATE.read_text(encoding="utf-8"))
    return [
        {"role": role, "content": content.strip().replace("{{brief}}", brief)}
        for role, content in zip(parts[::2], parts[1::2], strict=True)
    ]


def read_judgement(category: str, reply: str) -> Json:
    verdicts = json_within(reply)
    if verdicts is None or any(verdicts.get(name) not in (0, 1) for name in ATTRIBUTES):
        return unjudged(category, f"The judge's reply can't be read: {reply[:200]}")
    lost = [name for name in ATTRIBUTES if not verdicts[name]]
    return _grade(category, lost, str(verdicts.get("commentary") or "The judge gave no commentary."))


def unjudged(category: str, reason: str) -> Json:
    return {**_grade(category, list(ATTRIBUTES), reason), "judged": False}


def judge_metrics(grades: Sequence[Json]) -> dict[str, float]:
    """A line that the judge failed on scores nothing, and is counted as `unjudged`."""
    return {**score_metrics(grades, len(ATTRIBUTES)), "unjudged": sum(not grade["judged"] for grade in grades)}


def json_within(reply: str) -> Any:
    """The first JSON object in a model's reply, whatever prose or fences surround it."""
    for brace in re.finditer(r'\{\s*"', reply):
        try:
            return json.JSONDecoder().raw_decode(reply, brace.start())[0]
        except (ValueError, RecursionError):
            continue
    return None


def _abridged(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _abridged(item) for key, item in value.items()}
    if isinstance(value, list):
        more = [f"and {len(value) - _LONGEST_LIST} more"] if len(value) > _LONGEST_LIST else []
        return [*map(_abridged, value[:_LONGEST_LIST]), *more]
    return value[:_LONGEST_TEXT] if isinstance(value, str) else value


def _grade(category: str, lost: list[str], commentary: str) -> Json:
    score = len(ATTRIBUTES) - len(lost)
    return {"category": category, "score": score, "lost": lost, "reasons": [commentary], "judged": True}
