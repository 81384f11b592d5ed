"""One run: execute the code, and turn what it made or raised into a line of JSON."""

import io
import json
import math
import os
import pickle
import random
import re
import sys
import traceback
import warnings
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go
import plotly.io
import plotly.offline
from plotly.utils import PlotlyJSONEncoder

FILENAME = "<code>"


class Mistake(Exception):
    """The code ran, but didn't keep to the contract. The caller has the wording for each."""


def main() -> None:
    """The whole life of an unconfined process."""
    request = pickle.load(sys.stdin.buffer)
    with os.fdopen(os.dup(1), "wb") as outgoing:
        os.dup2(2, 1)  # what a C library prints must not mix with the reply
        limit_resources(request["limits"])
        outgoing.write(reply_to(request))


def warm_up() -> None:
    """Plotly loads its validators and templates on first use, which would otherwise happen in every run."""
    import plotly.express as px
    from plotly.subplots import make_subplots

    frame = pd.DataFrame({"x": pd.date_range("2020", periods=2), "y": [1.0, 2.0], "label": ["a", "b"]})
    for draw in (px.bar, px.line, px.scatter, px.histogram, px.box):
        _encode({"figure": draw(frame, x="x", y="y", color="label", title="Title"), "table": frame})
    make_subplots(rows=2).add_heatmap(z=[[1]]).add_hline(y=1).add_annotation(text="Note")


def limit_resources(limits: dict[str, Any]) -> None:
    if sys.platform != "linux":
        return
    import resource

    in_use = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
    for kind, wanted in (
        (resource.RLIMIT_AS, in_use + (limits["memory_mb"] << 20)),
        (resource.RLIMIT_CPU, math.ceil(limits["seconds"]) + 5),  # should the caller itself be suspended
        (resource.RLIMIT_CORE, 0),
    ):
        ceiling = resource.getrlimit(kind)[1]
        value = wanted if ceiling == resource.RLIM_INFINITY else min(wanted, ceiling)
        resource.setrlimit(kind, (value, value))


def reply_to(request: dict[str, Any]) -> bytes:
    os.environ.pop("LD_LIBRARY_PATH", None)
    warnings.simplefilter("ignore")
    random.seed(0)  # the same code on the same data gives the same answer
    np.random.seed(0)
    run = _call_draw if request["mode"] == "draw" else _run_script
    try:
        reply = _encode(run(compile(request["source"], FILENAME, "exec"), request["frames"]))
    except Mistake as mistake:
        reply = json.dumps({"mistake": str(mistake)})
    except BaseException as error:
        reply = json.dumps({"error": _describe(error)})
    return reply.encode() + b"\n"


def _call_draw(code: Any, frames: dict[str, pd.DataFrame]) -> dict[str, Any]:
    _catch_shown_figures()
    names: dict[str, Any] = {"__name__": "analysis"}
    exec(code, names)
    if not callable(names.get("draw")):
        raise Mistake("no_draw")
    made = names["draw"](frames["df"])
    parts = made if isinstance(made, dict) else {"figure": made}
    parts = {name: part for name, part in parts.items() if part is not None}
    types: dict[str, Any] = {"figure": go.Figure, "text": str, "table": pd.DataFrame | pd.Series}
    if not parts or not all(isinstance(part, types.get(name, ())) for name, part in parts.items()):
        raise Mistake("bad_return")
    return parts


def _run_script(code: Any, frames: dict[str, pd.DataFrame]) -> dict[str, Any]:
    shown = _catch_shown_figures()
    names: dict[str, Any] = {"__name__": "__main__", **frames}
    with redirect_stdout(io.StringIO()) as printed:
        try:
            exec(code, names)
        except SystemExit as stop:
            if stop.code:
                raise
    candidates = [*reversed(shown), names.get("fig"), *reversed(names.values())]
    figure = next((candidate for candidate in candidates if isinstance(candidate, go.Figure)), None)
    text = printed.getvalue().strip() or None
    if figure is None and text is None:
        raise Mistake("no_figure")
    return {"figure": figure, "text": text}


def _catch_shown_figures() -> list[go.Figure]:
    """There is no screen or disk here, so showing or saving a figure only hands it over."""
    shown: list[go.Figure] = []

    def catch(figure: Any, *_: Any, **__: Any) -> None:
        shown.append(figure if isinstance(figure, go.Figure) else go.Figure(figure))

    for name in ("show", "write_html", "write_image", "write_json"):
        setattr(go.Figure, name, catch)
        setattr(plotly.io, name, catch)
    plotly.offline.plot = plotly.offline.iplot = catch
    return shown


def _encode(parts: dict[str, Any]) -> str:
    figure, table = parts.get("figure"), parts.get("table")
    reply = {
        "figure": None if figure is None else _figure_parts(figure),
        "text": parts.get("text"),
        "table": None if table is None else _columns(pd.DataFrame(table)),
    }
    return json.dumps(reply, cls=_Encoder)


def _figure_parts(figure: go.Figure) -> dict[str, Any]:
    """Part by part, because the figure's own `to_dict` packs arrays as base64."""
    return {
        "data": [trace.to_plotly_json() for trace in figure.data],
        "layout": figure.layout.to_plotly_json(),
        "frames": [frame.to_plotly_json() for frame in figure.frames],
    }


def _columns(table: pd.DataFrame) -> list[dict[str, Any]]:
    row_numbers = table.index.names == [None] and pd.api.types.is_integer_dtype(table.index)
    table = table.reset_index(drop=row_numbers, allow_duplicates=True)
    columns: dict[str, dict[str, Any]] = {}
    for label, values in table.items():
        name = " ".join(map(str, label)).strip() if isinstance(label, tuple) else str(label)
        while name in columns:
            name += "_"
        dates = pd.api.types.is_datetime64_any_dtype(values)
        cells = values.dt.tz_localize(None) if dates else values
        columns[name] = {"name": name, "dates": dates, "values": cells.tolist()}
    return list(columns.values())


class _Encoder(PlotlyJSONEncoder):
    def default(self, value: Any) -> Any:
        if isinstance(value, pd.Period | pd.Interval | pd.Timedelta):
            return str(value)
        if isinstance(value, np.ndarray) and value.dtype.kind == "M":
            return pd.Series(value.ravel()).tolist() if value.ndim == 1 else list(value)
        return super().default(value)


def _describe(error: BaseException) -> dict[str, Any]:
    lines = [line for frame, line in traceback.walk_tb(error.__traceback__) if frame.f_code.co_filename == FILENAME]
    message = str(error)
    name = getattr(error, "name", None)
    if isinstance(error, KeyError) and error.args:
        name = error.args[0]
    elif bad_property := re.search(r"Invalid property .*?: '(\w+)'|keyword argument '(\w+)'", message):
        name = bad_property[1] or bad_property[2]
        # Plotly goes on to list every valid property, over hundreds of lines.
        message = message.split("Valid properties:")[0]
    return {
        "type": type(error).__name__,
        "message": message,
        "name": name if isinstance(name, str) else "",
        "line": lines[-1] if lines else getattr(error, "lineno", None),
    }
