"""Draw a chart from a frame, with no query, and read back what it shows."""

import html
import warnings
from dataclasses import dataclass
from types import SimpleNamespace

import pandas as pd
import plotly.graph_objects as go

from askplot import codegen, export
from askplot.core.chart import Chart
from askplot.core.plan import Plan
from askplot.core.result import Result
from askplot.styling import load_style

NO_ENGINE = SimpleNamespace(script=lambda sql: SimpleNamespace(imports=[], source="def load(): ..."))


def result_of(columns, kind, x=None, y=(), *, sums=(), notes=(), origins=None, sql="SELECT 1", **chart):
    plan = Plan(sql, Chart(kind, x, (y,) if isinstance(y, str) else y, **chart))
    return Result(
        plan, pd.DataFrame(columns), notes, frozenset([sums] if isinstance(sums, str) else sums), origins or {}
    )


@dataclass
class Drawn:
    figure: dict
    script: codegen.Script

    @property
    def traces(self):
        return self.figure["data"]

    @property
    def trace(self):
        [only] = self.traces
        return only

    @property
    def layout(self):
        return self.figure["layout"]

    @property
    def bars(self):
        """Label and length, in reading order."""
        along, up = "yx" if self.trace.get("orientation") == "h" else "xy"
        return list(zip(self.trace[along], self.trace[up], strict=True))

    @property
    def annotations(self):
        return [words(note["text"]) for note in self.layout.get("annotations", [])]

    @property
    def notes(self):
        return " ".join(note.text for note in self.script.notes)


def words(markup):
    return html.unescape(markup.replace("<br>", " "))


def run_draw(script, frame):
    names = {}
    exec(script.draw_source, names)
    return names["draw"](frame)


def draw_result(result, style=None, colors=None):
    """Fails on a warning, on a change to the frame, and on a figure that Plotly would reject."""
    before = result.frame.copy()
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        script = codegen.generate(result, NO_ENGINE, style or load_style(), colors)
        figure = export.figure_json(run_draw(script, result.frame)) if script.draw_source else None
    assert result.frame.equals(before)
    if figure:
        go.Figure(figure["data"], {**figure["layout"], "template": None})
    return Drawn(figure, script)


def draw(columns, kind, x=None, y=(), *, style=None, colors=None, **options):
    return draw_result(result_of(columns, kind, x, y, **options), style, colors)
