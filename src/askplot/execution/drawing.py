from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache
from types import CodeType
from typing import TYPE_CHECKING, Any

import pandas as pd
import plotly.graph_objects as go

from askplot.codegen import Script
from askplot.core.errors import PlanError

if TYPE_CHECKING:
    from askplot.sandbox import Output


@dataclass(frozen=True)
class Drawn:
    """What `draw(df)` made. Only a model's function makes a text or a table of its own."""

    figure: go.Figure | None = None
    text: str | None = None
    table: pd.DataFrame | None = None


def draw(script: Script, frame: pd.DataFrame, *, allow_unconfined: bool = False) -> Drawn:
    if script.draw_source is None:
        return Drawn()
    if not script.trusted:
        from askplot import sandbox

        return from_sandbox(sandbox.run_draw(script.draw_source, frame, allow_unconfined=allow_unconfined), script)
    names: dict[str, Any] = {}
    for part in script.draw_source.split("\n\n\n"):
        exec(_compiled(part), names)
    return Drawn(names["draw"](frame.copy()))


@lru_cache(maxsize=64)  # most of a script is helpers that the one before had too
def _compiled(source: str) -> CodeType:
    return compile(source, "<askplot script>", "exec")


def from_sandbox(output: Output, script: Script) -> Drawn:
    try:
        figure = None if output.figure is None else script.finish(go.Figure(output.figure))
    except ValueError as error:
        raise PlanError(f"The code's figure is not a valid Plotly figure: {str(error).splitlines()[0]}") from None
    return Drawn(figure, output.text, output.table)
