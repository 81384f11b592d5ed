"""A model's second look: a review of code before it runs, and a rank for an answer.

Both show the plan as the model submitted it. As it ran, it can hold cell values that a check or an earlier turn added.
"""

from __future__ import annotations

import re

from askplot import llm
from askplot.core.errors import ModelError, PlanError
from askplot.core.plan import Plan
from askplot.core.result import Result
from askplot.core.usage import Usage
from askplot.llm import Model
from askplot.planners.kernel import context
from askplot.planners.kernel.numbers import Evidence
from askplot.planners.kernel.privacy import Mask
from askplot.planners.kernel.prompt import packaged
from askplot.planners.kernel.task import Task
from askplot.plugins.dataframe import wording

RANK = re.compile(  # "1 to 10" is the scale, not a rank
    r"(?:\brank\b[\s:=*\"]*|^[\s*]*)(10|[1-9])(?!\d|\.\d|\s*(?:to|[-–])\s*10)(?:\s*(?:/|out of)\s*10)?", re.IGNORECASE
)


def review(task: Task, plan: Plan, model: Model, usage: Usage) -> None:
    """Raise a PlanError unless the model finds that the plan, or its Python, answers the question."""
    code = f"Plan: {context.plan_text(plan)}"
    if plan.python is not None:
        code += f"\nPython, where df is the query's result:\n{plan.python}"
    verdict = _ask("review", task, code, model, usage).strip()
    if not re.match(r"\W*OK\W*$", verdict.partition("\n")[0], re.IGNORECASE):
        raise PlanError.about_schema(f"The review did not pass. {wording.shortened(verdict, 500)}")


def rank(task: Task, result: Result, text: str, model: Model, usage: Usage) -> tuple[int, str]:
    """A score from 1 to 10, and the reason for it. Raises ModelError if the model gives none."""
    inherits = result.submitted.follows_up or result.submitted.query is not None
    lines = [f"Plan: {context.plan_text(result.submitted, Mask(task) if model.schema_only and inherits else None)}"]
    if not model.schema_only:
        lines += [result.plan.python or "", wording.rows(result.frame, 10, 800), f"Text: {wording.cell(text, 600)}"]
    verdict = _ask("rank", task, context.data("\n".join(filter(None, lines))), model, usage)
    if not (score := RANK.search(verdict)):
        raise ModelError(f"{model.name} gave no rank from 1 to 10.")
    reason = wording.shortened(" ".join(verdict[score.end() :].split()).lstrip("*.,:;-–— "), 300)
    invented = Evidence(task.typed, text, result.plan.sql, result.frame).unsupported(reason)
    return int(score[1]), "" if invented or "://" in reason else reason


def _ask(prompt: str, task: Task, subject: str, model: Model, usage: Usage) -> str:
    messages = [
        {"role": "system", "content": f"{packaged(prompt)}\n{packaged('untrusted')}"},
        {"role": "user", "content": f"{context.first_message(task, schema_only=model.schema_only)}\n{subject}"},
    ]
    return llm.complete(model, messages, usage)
