"""Run a script in askplot's form that a model or a person has had a hand in. It runs only in the sandbox."""

import ast
import re
from dataclasses import replace

import plotly.graph_objects as go

from askplot import pipeline
from askplot.core.errors import AskplotError, PlanError
from askplot.execution import Drawn
from askplot.pipeline.finishing import stage

_DRIVER = re.compile(r"(import|from) (duckdb|psycopg|pyspark|python_calamine|sqlite3)\b")


@stage
def run_edited(coded: pipeline.Coded, code: str, allow_unconfined: bool) -> pipeline.Coded:
    from askplot import sandbox

    result = coded.planned.result
    if coded.planned.retrieved.catalog.engine.script(result.plan.sql).source.strip() not in code:
        raise AskplotError("The edited code loads other data than its plan does. Edit the plan, which is then checked.")
    try:
        source = with_loaded_result(ast.parse(code))
        output = sandbox.run_script(source, {"RESULT": result.frame}, allow_unconfined=allow_unconfined)
        figure = None if output.figure is None else go.Figure(output.figure)
    except (SyntaxError, ValueError, PlanError) as error:
        raise AskplotError(f"The edited code failed: {error}") from None
    drawn = Drawn(figure, output.text, output.table)
    return replace(coded, script=replace(coded.script, source=code), drawn=drawn)


def with_loaded_result(module: ast.Module) -> str:
    """The engine has run the query, under its guard, so the script needs neither its `load` nor a database driver."""
    statements = (source for source in map(ast.unparse, module.body) if not _DRIVER.match(source))
    return "\n".join("load = RESULT.copy" if source.startswith("def load(") else source for source in statements)
