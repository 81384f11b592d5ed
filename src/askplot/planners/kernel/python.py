"""Python for what SQL and a chart spec can't say: written by the model, run in the sandbox, checked and repaired."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from askplot import llm, sandbox
from askplot.core.errors import PlanError
from askplot.core.plan import Reply
from askplot.core.result import Result
from askplot.core.usage import Usage
from askplot.llm import Model
from askplot.planners.kernel import context, opinions
from askplot.planners.kernel.acceptance import job_counts
from askplot.planners.kernel.numbers import Evidence, InventedNumberError, listed, stated
from askplot.planners.kernel.prompt import packaged
from askplot.planners.kernel.repair import Attempts, repair_message
from askplot.planners.kernel.task import Task
from askplot.plugins.dataframe import wording

BLOCK = re.compile(r"^[ \t]*```[^\n`]*\n(.*?)^[ \t]*```", re.DOTALL | re.MULTILINE)
STYLE_ROOM = 900


def write_python(task: Task, result: Result, model: Model, usage: Usage) -> tuple[Result, sandbox.Output] | Reply:
    """Fill in `plan.python`, and return what it made. The code runs nowhere but in the sandbox."""
    if not model.allow_unconfined:
        sandbox.require_confinement()  # before paying for code that could not run
    instructions = packaged("python").format(libraries=", ".join(sandbox.available_libraries()))
    messages = [
        {"role": "system", "content": f"{instructions}\n{packaged('untrusted')}"},
        {"role": "user", "content": _job(task, result, model)},
    ]
    attempts = Attempts(model)
    while writer := attempts.model:
        written = llm.complete(writer, messages, usage)
        try:
            source = _source(written)
            if model.review:
                opinions.review(task, replace(result.submitted, python=source), model, usage)
            output = sandbox.run_draw(source, result.frame, allow_unconfined=model.allow_unconfined)
            _check_output(task, result, source, output)
            return replace(result, plan=replace(result.plan, python=source)), output
        except PlanError as error:
            attempts.fail(error)
            problem = context.data(repair_message(error, model))
            messages[2:] = [  # only the latest attempt is worth its characters
                {"role": "assistant", "content": written or "(nothing)"},
                {"role": "user", "content": f"That failed:\n{problem}\nSend the whole corrected code."},
            ]
    return attempts.give_up("Python")


def _job(task: Task, result: Result, model: Model) -> str:
    frame, plan = result.frame, result.submitted  # as it ran, the query can hold values that a check added
    columns = wording.within((f"{name!r} {kind}" for name, kind in frame.dtypes.items()), 2_000)
    lines = [f"Query: {plan.sql}", f"df: {', '.join(columns)}"]
    if not model.schema_only:
        lines.append(wording.rows(frame, 3, 800))
    general = wording.within((rule.sentence for rule in task.style.rules(plan.chart.kind)), STYLE_ROOM)
    rules = dict.fromkeys([*(rule.sentence for rule in task.rules if rule.own), *general])
    reasons = [f"The user rejected an earlier answer: {no.reason}" for no in task.rejected if no.reason]
    earlier = [f"Earlier question: {question}" for question in task.earlier if plan.follows_up]
    asked = [*earlier, f"Question: {task.question}", *reasons, f"Job: {plan.python_task}"]
    return "\n".join([context.data("\n".join(lines)), f"Style: {' '.join(rules)}", *asked])


def _source(written: str) -> str:
    """The one block that defines `draw`, after any blocks before it, which may hold its imports."""
    blocks = BLOCK.findall(written) or [written]
    drawing = [index for index, block in enumerate(blocks) if re.search(r"^def draw\(", block, re.MULTILINE)]
    if len(drawing) != 1:
        raise PlanError.about_schema("Reply with exactly one ```python block, which defines `draw(df)`.")
    source = "\n".join(blocks[: drawing[0] + 1]).strip() + "\n"
    try:
        tree = ast.parse(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        raise PlanError.about_schema(f"The code is not valid Python: {error}") from None
    draw = next((node for node in tree.body if isinstance(node, ast.FunctionDef) and node.name == "draw"), None)
    given = [argument.arg for argument in draw.args.args[:1]] if draw else []
    if not draw or not any(isinstance(node, ast.Name) and node.id in given for node in ast.walk(draw)):
        raise PlanError.about_schema("`draw(df)` must compute its answer from df.")
    return source


def _check_output(task: Task, result: Result, source: str, output: sandbox.Output) -> None:
    """df is the code's only input, so a number that it shows was either computed from df or typed into the code."""
    if output.figure is None and output.table is None and not (output.text or "").strip():
        raise PlanError.about_schema("`draw(df)` returned nothing to show.")
    if output.figure is not None and not output.figure.get("data"):
        raise PlanError.about_schema("The figure has no traces.")
    texts = [output.text or "", *_captions((output.figure or {}).get("layout"))]
    shown = [number for text in texts for number in stated(text)]
    typed_in = Evidence(_literals(ast.parse(source)))
    if suspects := [number for number in shown if typed_in.supports(number)]:
        known = Evidence(task.typed, job_counts(result.plan), result.plan.sql, result.frame)
        if invented := [number for number in suspects if not known.supports(number)]:
            advice = "Compute each number from df, and place it with an f-string."
            raise InventedNumberError(
                f"The text states {listed(invented)}, which the code did not compute. {advice}",
                without_values=f"The text states a number that the code did not compute. {advice}",
            )


def _captions(layout: Any) -> Iterator[str]:
    """The titles and annotations of a figure, without their markup."""
    for key, value in layout.items() if isinstance(layout, dict) else enumerate(layout or ()):
        if key in ("text", "title") and isinstance(value, str):
            yield re.sub(r"<[a-z/][^>]*>", " ", value)
        elif key != "template" and isinstance(value, dict | list):
            yield from _captions(value)


def _literals(node: ast.AST) -> Iterator[Any]:
    """The constants that could reach a text: not those of a format, an index, a comparison or a setting."""
    if isinstance(node, ast.Constant):
        yield node.value if isinstance(node.value, str | int | float) else None
    elif isinstance(node, ast.FormattedValue | ast.Subscript):
        yield from _literals(node.value)
    elif not isinstance(node, ast.Compare):
        for child in ast.iter_child_nodes(node):
            if not _is_setting(child, node):
                yield from _literals(child)


def _is_setting(node: ast.AST, parent: ast.AST) -> bool:
    """A constant such as those in `height=400`, `color="#444"`, `share * 100` or `head(5)`."""
    if not isinstance(node, ast.Constant):
        return False
    if isinstance(node.value, str):
        return bool(re.match(r"#[0-9A-Fa-f]{3,8}$|rgba?\(", node.value))
    is_count = isinstance(parent, ast.Call) and isinstance(node.value, int)
    return is_count or isinstance(parent, ast.keyword | ast.BinOp)
