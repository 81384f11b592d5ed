"""Tells whoever is waiting how far a long scan has come."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

Listener = Callable[[float | None], None]

listener: ContextVar[Listener | None] = ContextVar("progress_listener", default=None)


@contextmanager
def watch_progress(report: Listener) -> Iterator[None]:
    """While a scan in this block takes long, call `report` with the share done (0 to 1), and then once with None.

    The calls come from another thread. A quick query reports nothing.
    """
    token = listener.set(report)
    try:
        yield
    finally:
        listener.reset(token)
