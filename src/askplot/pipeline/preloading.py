"""DuckDB leaves Python idle while it reads a table. A process's first question loads the later stages' needs then."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from importlib import import_module

import plotly.graph_objects as go

from askplot import analyses, export
from askplot.retrieval.senses import sense_of
from askplot.retrieval.vocabulary import stem, vocabulary

# The likeliest needs come first. Each is kept once loaded, and may be asked for by two threads at once.
_LOADS: tuple[Callable[[], object], ...] = (
    vocabulary,
    partial(import_module, "sqlglot.generators.duckdb"),  # not the dialect itself, which is listed before it is whole
    partial(import_module, "sqlglot.parsers.duckdb"),
    partial(stem, "loading"),
    lambda: list(analyses.methods()),
    partial(sense_of, "load"),
    lambda: go.Figure(go.Bar()),
    export.plotly_js,
)
_first = threading.Lock()


@contextmanager
def preloading() -> Iterator[None]:
    """The thread ends with the block. What it didn't get to is loaded when it is needed."""
    if not _first.acquire(blocking=False):
        yield
        return
    ended = threading.Event()
    thread = threading.Thread(target=_load, args=(ended,), name="askplot-preloading")
    thread.start()
    try:
        yield
    finally:
        ended.set()
        thread.join()


def _load(ended: threading.Event) -> None:
    for load in _LOADS:
        if not ended.is_set():
            with suppress(Exception):  # the stage that needs it will fail in the same way, and say so
                load()
