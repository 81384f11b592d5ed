"""The two ways to run code, and the reading of a reply that the code itself may have forged."""

from __future__ import annotations

import builtins
import json
import math
import pickle
import re
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from askplot.core.errors import AskplotError, PlanError
from askplot.sandbox.libraries import available_libraries, modules_to_preload
from askplot.sandbox.links import without_links
from askplot.sandbox.processes import Limits, run_confined, run_unconfined, unavailable_reason

if TYPE_CHECKING:
    import pandas as pd

MAX_SOURCE_CHARACTERS = 100_000
MAX_TEXT_CHARACTERS = 4_000
MAX_MESSAGE_CHARACTERS = 1_000
DEFAULT_LIMITS = Limits()

# The code can't word these, so they are safe to send in schema-only mode.
MISTAKES = {
    "no_draw": "The code must define a function `draw(df)`.",
    "bad_return": "`draw(df)` must return a Plotly figure, or a dict with any of the keys `figure` (a Plotly figure), "
    "`text` (a str) and `table` (a DataFrame).",
    "no_figure": "The script neither showed a Plotly figure nor left one in `fig`.",
}


@dataclass(frozen=True)
class Output:
    figure: dict[str, Any] | None = None  # plain JSON, with nothing in it that a browser would fetch or link to
    text: str | None = None
    table: pd.DataFrame | None = None


def run_draw(
    source: str, frame: pd.DataFrame, *, allow_unconfined: bool = False, limits: Limits = DEFAULT_LIMITS
) -> Output:
    """Call the `draw(df)` that `source` defines. It returns a figure, or a dict with any of figure, text and table."""
    return _run("draw", source, {"df": frame}, allow_unconfined, limits)


def run_script(
    source: str, frames: dict[str, pd.DataFrame], *, allow_unconfined: bool = False, limits: Limits = DEFAULT_LIMITS
) -> Output:
    """Run any Plotly script with `frames` as its globals. Gives the last figure shown, or `fig`, and its prints."""
    return _run("script", source, frames, allow_unconfined, limits)


def require_confinement() -> None:
    if reason := unavailable_reason():
        raise AskplotError(
            f"This answer needs Python that a model wrote, and this machine can't confine it: {reason}. "
            "To run it with your own access to files and the network, pass --allow-unconfined, "
            "or Model(allow_unconfined=True)."
        )


def _run(mode: str, source: str, frames: dict[str, pd.DataFrame], allow_unconfined: bool, limits: Limits) -> Output:
    if len(source) > MAX_SOURCE_CHARACTERS:
        raise PlanError.about_schema(f"The code is longer than {MAX_SOURCE_CHARACTERS:,} characters.")
    # Pickle goes only this way, into the sandbox. What comes back is JSON.
    request = pickle.dumps({"mode": mode, "source": source, "frames": frames, "limits": vars(limits)})
    if allow_unconfined and unavailable_reason():
        reply = run_unconfined(request, limits)
    else:
        require_confinement()
        reply = run_confined(request, modules_to_preload(source), limits)
    try:
        return _read(json.loads(reply, parse_constant=lambda _: None, parse_float=_finite), source, limits)
    except (ValueError, TypeError, LookupError, AttributeError, ArithmeticError, RecursionError):
        raise PlanError.about_schema(
            f"The code ended its process without a result. It may have needed more than {limits.memory_mb} MB."
        ) from None


def _finite(number: str) -> float | None:
    return value if math.isfinite(value := float(number)) else None


def _read(reply: dict[str, Any], source: str, limits: Limits) -> Output:
    if "mistake" in reply:
        raise PlanError.about_schema(MISTAKES[reply["mistake"]])
    if "error" in reply:
        raise _failure(reply["error"], source, limits)
    figure, text, table = reply["figure"], reply["text"], reply["table"]
    return Output(
        figure=None if figure is None else without_links(figure),
        text=None if text is None else _shortened(str(text), MAX_TEXT_CHARACTERS),
        table=None if table is None else _frame(table),
    )


def _frame(table: list[dict[str, Any]]) -> pd.DataFrame:
    import pandas as pd

    def series(column: dict[str, Any]) -> pd.Series[Any]:
        values = pd.Series(column["values"])
        return pd.to_datetime(values, format="ISO8601") if column["dates"] else values

    return pd.DataFrame({str(column["name"]): series(column) for column in table})


def _failure(error: dict[str, Any], source: str, limits: Limits) -> PlanError:
    """The exception as a model needs it. The wording without values repeats only what the code itself says."""
    kind, name, number = str(error["type"]), str(error["name"]), error["line"]
    lines = source.split("\n")
    where = f" at line {number}, `{lines[number - 1].strip()}`" if number in range(1, len(lines) + 1) else ""
    advice = {
        "MemoryError": f" The code may use {limits.memory_mb} MB.",
        "PermissionError": " The code can't use files, the network, threads or other programs.",
        "ModuleNotFoundError": f" The libraries available are {', '.join(available_libraries())}.",
    }.get(kind, "")
    message = _shortened(str(error["message"]).strip(), MAX_MESSAGE_CHARACTERS)
    safe_kind = kind if hasattr(builtins, kind) else "An error"
    about = f", about `{name}`" if name and re.search(rf"(?<!\w){re.escape(name)}(?!\w)", source) else ""
    return PlanError(
        f"{kind[:80]}{where}: {message}{advice}",
        without_values=f"{safe_kind}{where}{about}. Its message is withheld because it may quote the data.{advice}",
    )


def _shortened(text: str, limit: int) -> str:
    text = text.encode(errors="replace").decode()  # a lone surrogate can't be stored or printed
    return text if len(text) <= limit else text[: limit - 1] + "…"
