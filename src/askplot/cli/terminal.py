"""How an answer looks in a terminal."""

from __future__ import annotations

import json
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, time
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import pandas as pd
    from rich.console import Console
    from rich.table import Table

    from askplot.answer import Answer
    from askplot.core.plan import Plan
    from askplot.core.result import Result

SHOWN_ROWS = 10
SHOWN_COLUMNS = 8
LEAST_WIDTH = 60
CONTROL_CHARACTERS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def console(*, stderr: bool = False) -> Console:
    from rich.console import Console

    console = Console(stderr=stderr, markup=False, emoji=False, highlight=False, soft_wrap=True)
    console.width = max(console.width, LEAST_WIDTH)  # in less, a table would drop its cells without a word
    return console


def plain(text: object) -> str:
    """Text from the data can't move the cursor or retitle the window."""
    return CONTROL_CHARACTERS.sub("\N{REPLACEMENT CHARACTER}", str(text))


@contextmanager
def waiting() -> Iterator[None]:
    """A spinner, with a bar while the engine scans a large table. Silent where nobody is watching."""
    if not sys.stderr.isatty():
        yield
        return
    from rich.progress import BarColumn, Progress, SpinnerColumn, TaskProgressColumn, TextColumn

    columns = SpinnerColumn(), TextColumn("{task.description}"), BarColumn(), TaskProgressColumn()
    with Progress(*columns, console=console(stderr=True), transient=True, redirect_stdout=False) as display:
        display.add_task("Working", total=None)
        scan = display.add_task("Scanning", total=100, visible=False)

        from askplot.engines import watch_progress

        def advance(share: float | None) -> None:
            display.reset(scan, completed=int(100 * (share or 0)), visible=share is not None)

        with watch_progress(advance):
            yield


def show(answer: Answer, saved: list[Path]) -> None:
    from askplot.answer import plan_behind

    out = console(stderr=answer.status == "error")
    out.print(plain(answer.text), style="red" if answer.status == "error" else "bold")
    if answer.reading:
        out.print(f"Read as: {plain(answer.reading)}")
    meta = answer.figure.layout.meta if answer.figure is not None and answer.status == "chart" else None
    if isinstance(meta, dict) and "description" in meta:  # a terminal can't show the chart, or that an edit took
        out.print(f"Drawn as: {plain(meta['description'])}")
    if answer.table is not None and answer.table.size > 1 and (plan := plan_behind(answer)):
        out.print()
        out.print(_small_table(answer.table, plan), soft_wrap=False)
    _list(out, "Notes", [note["text"] for note in answer.notes])
    _list(out, "Sources", answer.sources)
    if answer.choices:
        out.print("\nDid you mean" if answer.status == "clarify" else "\nYou could ask", style="bold")
        for number, choice in enumerate(answer.choices, 1):
            out.print(f"  {number}. {plain(choice)}")
    for number, request in enumerate(answer.usage["sent"], 1):
        out.print(f"\nRequest {number} sent to the model", style="bold")
        out.print(plain(json.dumps(request, ensure_ascii=False, indent=2)))
    out.print()
    for path in saved:
        out.print(f"Saved {plain(path)}")
    if answer.plan is not None or answer.usage["model_calls"]:
        out.print(_footer(answer), style="dim")


def _list(out: Console, heading: str, lines: list[str]) -> None:
    if lines:
        out.print(f"\n{heading}", style="bold")
    for line in lines:
        out.print(f"  - {plain(line)}")


def _small_table(frame: pd.DataFrame, plan: Plan) -> Table:
    from rich import box
    from rich.table import Table

    from askplot.core.result import Result

    shown = frame.iloc[:SHOWN_ROWS, :SHOWN_COLUMNS]
    hidden = zip((frame.shape[0] - shown.shape[0], frame.shape[1] - shown.shape[1]), ("rows", "columns"), strict=True)
    caption = ", ".join(f"{count:,} more {name[:-1] if count == 1 else name}" for count, name in hidden if count)
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, caption=caption, caption_justify="left")
    for name, dtype in shown.dtypes.items():
        table.add_column(plain(name), justify="right" if dtype.kind in "iuf" else "left", overflow="fold")
    result = Result(plan, frame)
    for row in zip(*(_cells(result, name) for name in shown.columns), strict=True):
        table.add_row(*map(plain, row))
    return table


def _cells(result: Result, name: str) -> list[str]:
    """Numbers and periods are written as in a report. Days stay ISO dates, and text stays whole."""
    from askplot.codegen.fields import PERIOD_CODES, describe
    from askplot.codegen.words import say_column

    field, values = describe(result, name), result.frame[name].head(SHOWN_ROWS)
    if field.type == "number" or field.time in PERIOD_CODES:
        return say_column(field, values)
    cells = values.astype(object).where(values.notna(), "")
    return [str(cell.date() if isinstance(cell, datetime) and cell.time() == time() else cell) for cell in cells]


def _footer(answer: Answer) -> str:
    usage = answer.usage
    parts = [f"Answer id {answer.id}", f"{usage['seconds']:.1f} s"]
    if calls := usage["model_calls"]:
        tokens = usage["prompt_tokens"] + usage["completion_tokens"]
        parts += [f"{calls} model call{'s' * (calls > 1)}", f"{tokens:,} tokens"]
    if usage["cost"] is not None:
        parts.append(f"cost {usage['cost']:.4f}")
    return ", ".join(parts)
