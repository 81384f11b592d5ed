"""Run an answer's code for the rubric: in this process if the compiler wrote every character, else in the sandbox."""

import ast
from contextlib import suppress
from pathlib import Path
from typing import Any

import pandas as pd

from askplot import export, sandbox
from askplot.catalog import Catalog
from askplot.core.errors import AskplotError, PlanError
from askplot.core.plan import Plan
from askplot.core.sql import identifier
from askplot.evaluation.marks import Json
from askplot.flow.edited_code import with_loaded_result
from askplot.pipeline import answer_plan
from askplot.styling import Style

LARGEST_FRAME = 1_000_000  # rows of a table that is handed to other people's code

# The sandbox has no files, so reading a table's file gives the table.
_READ_FROM_MEMORY = (
    "import pandas, pathlib; pandas.read_csv = pandas.read_parquet = pandas.read_excel = "
    "lambda path, *_, **__: globals()[{names!r}[pathlib.PurePath(path).name]].copy()\n"
)


def execute(answer: Json, catalog: Catalog, style: Style, allow_unconfined: bool = False) -> Json:
    """The answer, with whatever its code really makes. AskplotError if the code fails."""
    code = str(answer["code"])
    if _is_compiled(answer, catalog, style):
        return {**answer, **_run_compiled(code)}
    try:
        module = ast.parse(code)
    except (SyntaxError, ValueError, RecursionError) as error:
        raise PlanError(f"It is not valid Python: {error}") from None
    if (query := _query(module)) is None:
        frames, file_names = _frames(code, catalog)
        source, table = _READ_FROM_MEMORY.format(names=file_names) + code, None
    else:
        frames = {"RESULT": catalog.engine.query(query)}
        source, table = with_loaded_result(module), export.table_json(frames["RESULT"])
    output = sandbox.run_script(source, frames, allow_unconfined=allow_unconfined)
    return {**answer, "figure": output.figure, "table": table, "text": answer.get("text") or output.text}


def _is_compiled(answer: Json, catalog: Catalog, style: Style) -> bool:
    """An answer can claim anything, so the proof is to compile its plan again and get the same script."""
    if answer.get("plan") and not catalog.engine.remote:
        with suppress(AskplotError):
            plan = Plan.from_dict(answer["plan"])
            if plan.python is None and plan.python_task is None:
                return bool(answer_plan(plan, catalog, style, answer.get("question", "")).code == answer["code"])
    return False


def _run_compiled(code: str) -> Json:
    names: dict[str, Any] = {"__name__": "answer"}
    try:
        exec(compile(code, "<askplot script>", "exec"), names)
        if "fig" in names:
            return {"figure": export.figure_json(names["fig"]), "table": None}
        return {"figure": None, "table": export.table_json(names["load"]())}
    except Exception as error:
        raise PlanError(f"{type(error).__name__}: {error}") from None


def _query(module: ast.Module) -> str | None:
    """The QUERY of a script in askplot's form, which a model or a person has had a hand in."""
    if any(isinstance(node, ast.FunctionDef) and node.name == "load" for node in module.body):
        for node in module.body:
            match node:
                case ast.Assign(targets=[ast.Name(id="QUERY")], value=ast.Constant(value=str(query))):
                    return query
    return None


def _frames(code: str, catalog: Catalog) -> tuple[dict[str, pd.DataFrame], dict[str, str]]:
    """The tables that the code names, with the first as `df` too, and the table that each file's name stands for."""
    tables = catalog.engine.tables
    file_names = {Path(file).name: name for name, table in tables.items() for file in table.files}
    named = [name for name in tables if name in code] + [name for file, name in file_names.items() if file in code]
    frames = {
        name: catalog.engine.query(f"SELECT * FROM {identifier(name)}", max_rows=LARGEST_FRAME)
        for name in dict.fromkeys(named or list(tables)[:1])
    }
    return {"df": next(iter(frames.values())).copy(), **frames}, file_names
