"""The script around a chart: its imports, its helpers, `draw(df)`, and the loader."""

from __future__ import annotations

import inspect
import re
import sys
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any

from askplot.codegen import snippets
from askplot.codegen.figure import assemble
from askplot.codegen.kinds import kind_of
from askplot.codegen.layout import footnote, source_words
from askplot.codegen.sketch import Sketch
from askplot.codegen.source import Call, Code, comment, render
from askplot.core.errors import PlanError
from askplot.core.notes import Note
from askplot.core.plan import Plan
from askplot.core.result import Result
from askplot.styling import Style

if TYPE_CHECKING:
    import plotly.graph_objects as go

    from askplot.engines import Engine

_HEADER = '"""Written by askplot. It reads the data again, and needs no askplot to run."""'
_IMPORTS = {
    **{module: f"import {module}" for module in ("html", "itertools", "json", "textwrap")},
    "Path": "from pathlib import Path",
    "Any": "from typing import Any",
    "np": "import numpy as np",
    "pd": "import pandas as pd",
    "px": "import plotly.express as px",
    "go": "import plotly.graph_objects as go",
    "pio": "import plotly.io as pio",
    "make_subplots": "from plotly.subplots import make_subplots",
}
_SHOW = 'fig.show(config={"showSendToCloud": False})'
_CHART_END = f'fig = draw(load())\n\nif __name__ == "__main__":\n    {_SHOW}'
_TABLE_END = 'table = load()\n\nif __name__ == "__main__":\n    print(table.to_string(index=False))'
_ANALYSIS_END = """output = draw(load())
parts = output if isinstance(output, dict) else dict(figure=output)
fig = parts.get("figure")
if fig is not None:
{finish}

if __name__ == "__main__":
    print(parts.get("text", ""), parts.get("table", ""), sep="\\n")
    if fig is not None:
        {show}"""
_CALL_IN_F_STRING = re.compile(r"\{(\w+)\(")
_STRING = re.compile(r""""{3}.*?"{3}|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'""", re.DOTALL)


@dataclass(frozen=True)
class Script:
    source: str  # the whole script, which runs by itself
    draw_source: str | None  # the part of it that defines `draw(df)`; None where the answer is a table
    trusted: bool = True  # the compiler wrote `draw`, so it may run in this process
    notes: tuple[Note, ...] = ()  # what drawing left out
    finishing: dict[str, Any] | None = None  # the arguments with which the script styles a model's figure

    def finish(self, figure: go.Figure) -> go.Figure:
        """Do what the script does to the figure that `draw` returns."""
        return snippets.house_style(figure, **self.finishing) if self.finishing else figure


def generate(result: Result, engine: Engine, style: Style, colors: dict[str, str] | None = None) -> Script:
    """Compile a result's chart. `colors` remembers each category's colour through a conversation, and is updated."""
    if result.plan.python is not None:
        return _around_python(result, result.plan.python.strip(), engine, style)
    sketch = Sketch(result, style, {} if colors is None else colors)
    functions = _compile(sketch)
    end = _CHART_END if functions else _TABLE_END
    if result.step:
        end = end.replace("table = load()\n", "").replace("load()", "table").replace(":\n", ":\n    print(facts)\n")
        end = "\n\n\n".join([*result.step.functions, f"{result.step.call}\n{end}"])
    source, drawing = _source(result.plan, engine, functions, end)
    return Script(source, drawing if functions else None, notes=tuple(sketch.notes))


def _around_python(result: Result, python: str, engine: Engine, style: Style) -> Script:
    finishing = {"font": style["theme"]["font"], "colors": style["palette"]["colors"]}
    finishing["notes"] = footnote(result.notes, style, 80, filter(None, [source_words(result.plan.chart.source)]))
    finish = render(Call("house_style", Code("fig"), **finishing), 1, "fig = ")
    end = _helper_sources()["house_style"] + "\n\n\n" + _ANALYSIS_END.format(finish=finish, show=_SHOW)
    return Script(*_source(result.plan, engine, [python], end), trusted=False, finishing=finishing)


def _source(plan: Plan, engine: Engine, functions: list[str], end: str) -> tuple[str, str]:
    """The whole script, and the part of it that has the functions and its imports."""
    body, used = "\n\n\n".join(functions), _names(end).union(*map(_names, functions))
    loader, lines = engine.script(plan.sql), body.splitlines()
    own_imports = [line for name, line in _IMPORTS.items() if name in used and line not in lines]
    drawing = "\n\n\n".join(filter(None, ["\n".join(own_imports), body]))
    other_imports = sorted(set(loader.imports) - set(own_imports), key=_import_order)
    about = "\n".join(comment(line) for line in (plan.chart.title, *plan.steps) if line)
    # The blank line keeps a comment out of the first two, where Python would look for an encoding in it.
    top = "\n\n".join(filter(None, [_HEADER, about, "\n".join([*other_imports, drawing]).strip()]))
    return "\n\n\n".join([top, loader.source.strip(), end]) + "\n", drawing


def _compile(sketch: Sketch) -> list[str]:
    """`draw` and the helpers that it needs, or nothing where there is no picture."""
    if sketch.frame.empty and sketch.kind != "table":
        raise PlanError.about_schema("The result has no rows to draw.")
    marks = kind_of(sketch.chart.kind).compile(sketch)
    if marks is None:
        return []
    assemble(sketch, marks)
    draw = "\n".join(["def draw(df: pd.DataFrame) -> go.Figure:", *sketch.lines])
    return [*_helpers_for(draw), draw]


def _helpers_for(source: str) -> list[str]:
    needed: set[str] = set()
    waiting = [_names(source)]
    while waiting:
        found = {name for name in waiting.pop() - needed if name in _helper_sources()}
        needed |= found
        for helper in (_helper_sources()[name] for name in found):
            waiting.append(_names(helper) | set(_CALL_IN_F_STRING.findall(helper)))
    return [text for name, text in _helper_sources().items() if name in needed]


@cache
def _helper_sources() -> dict[str, str]:
    functions = re.findall(r"^(def (\w+).*?)(?=\n\n\n|\n\Z)", inspect.getsource(snippets), re.DOTALL | re.MULTILINE)
    return {name: text for text, name in functions}


@lru_cache(maxsize=128)  # each script has the same helpers and ending
def _names(source: str) -> set[str]:
    """The names that are called or have an attribute read, outside strings."""
    return set(re.findall(r"(?<![\w.])[A-Za-z_]\w*(?=[.(])|(?<=\.map\()\w+|\bAny\b", _STRING.sub('""', source)))


def _import_order(line: str) -> tuple[bool, bool, str]:
    return line.split()[1].partition(".")[0] not in sys.stdlib_module_names, line.startswith("from"), line
