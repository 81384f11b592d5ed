"""A DuckDB database that can reach its tables' files and nothing else."""

import glob
import os
import threading
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, Protocol
from weakref import WeakSet

import duckdb
from sqlglot import exp

from askplot.core.errors import PlanError
from askplot.core.home import home
from askplot.core.sql import string
from askplot.engines import failures, limits, progress

Cursor = duckdb.DuckDBPyConnection

# A division by zero gives NULL, not an infinity that would top every ranking.
DIVISION: dict[str, Any] = {"ieee_floating_point_ops": False, "error_on_division_by_zero": False}
_TICK_SECONDS = 0.25


# A forked child crashes if it uses its parent's connections, or lets them be freed. So it holds on to them.
_open: WeakSet[object] = WeakSet()
_inherited: list[object] = []
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=lambda: _inherited.extend(_open))


class Attachable(Protocol):
    @property
    def files(self) -> tuple[Path, ...]: ...

    @property
    def scanned_columns(self) -> int: ...
    @property
    def name(self) -> str: ...
    @property
    def parts(self) -> Sequence["Attachable"]: ...

    def attach(self, con: Cursor) -> None: ...


class Database:
    """Connects on first use, and attaches each table when it is first asked for."""

    def __init__(self, tables: Mapping[str, Attachable]) -> None:
        self._tables = tables
        self._connections: dict[int, _Connection] = {}  # by process id

    @contextmanager
    def cursor(self, names: Iterable[str], seconds: float | None = None) -> Iterator[Cursor]:
        """A cursor of the caller's own, on which those of `names` that are tables can be queried."""
        pid = os.getpid()
        connection = self._connections.get(pid) or self._connections.setdefault(pid, _Connection(self._tables))
        try:
            with connection.root.cursor() as cursor:
                connection.attach({name: self._tables[name] for name in names if name in self._tables}, cursor)
                with _watched(cursor, seconds):
                    yield cursor
        except duckdb.Error as error:
            raise failures.explain(error) from None
        except RuntimeError as error:
            if str(error) == "Query interrupted":  # what DuckDB makes of Ctrl+C
                raise KeyboardInterrupt from None
            raise

    def close(self) -> None:
        self._connections.pop(os.getpid(), None)  # a query under way keeps its connection until it ends


class _Connection:
    def __init__(self, tables: Mapping[str, Attachable]) -> None:
        _open.add(self)
        self._attached: set[str] = set()
        self._attaching = threading.Lock()
        with suppress(OSError):  # with a read-only home, only a query that has to spill fails
            home().mkdir(mode=0o700, parents=True, exist_ok=True)
        widest = max((table.scanned_columns for table in tables.values()), default=0)
        self.root = duckdb.connect(
            config={
                **DIVISION,
                "memory_limit": f"{limits.megabytes(widest)}MiB",
                # DuckDB makes this folder when it first spills, and removes it on closing.
                "temp_directory": str(home().resolve() / f"spill-{os.urandom(8).hex()}"),
                "max_temp_directory_size": limits.MAX_SPILL,
                "autoinstall_known_extensions": False,
                "autoload_known_extensions": False,
                "python_enable_replacements": False,
                "scheduler_process_partial": True,  # or Ctrl+C waits for a worker thread to finish its whole task
            }
        )
        paths = {str(file) for table in tables.values() for file in table.files}
        files = ", ".join(map(string, paths | set(map(glob.escape, paths))))  # readers escape the wildcards in a name
        self.root.execute(
            f"SET allowed_paths = [{files}];"
            "SET allowed_configs = ['enable_progress_bar', 'enable_progress_bar_print'];"
            "SET enable_external_access = false;"
            "SET lock_configuration = true"
        )

    def attach(self, tables: Mapping[str, Attachable], cursor: Cursor) -> None:
        if tables.keys() <= self._attached:
            return
        with self._attaching, _watched(cursor, None):
            for table in (each for wanted in tables.values() for each in (*wanted.parts, wanted)):
                if table.name not in self._attached:
                    table.attach(cursor)
                    self._attached.add(table.name)


def text(select: exp.Query, *, copy: bool = True) -> str:
    """Without `copy`, the tree may be changed."""
    return select.sql(dialect="duckdb", copy=copy, pretty=True, comments=False)


def bind(cursor: Cursor, sql: str) -> duckdb.DuckDBPyRelation:
    """Resolve the query's names and types without running it."""
    statements = cursor.extract_statements(sql)
    if [statement.type for statement in statements] != [duckdb.StatementType.SELECT]:
        raise PlanError.about_schema("DuckDB doesn't read this as one plain SELECT. Rewrite it.")
    return cursor.sql(statements[0])


@contextmanager
def _watched(cursor: Cursor, seconds: float | None) -> Iterator[None]:
    """Report the cursor's progress to the listener, if any, and interrupt it after `seconds`."""
    report = progress.listener.get()
    if report is None and seconds is None:
        yield
        return
    if report:
        cursor.execute("SET enable_progress_bar_print = false; SET enable_progress_bar = true")
    deadline = time.monotonic() + (seconds or float("inf"))
    finished = threading.Event()

    def watch() -> None:
        reported = False
        while not finished.wait(_TICK_SECONDS):
            if time.monotonic() > deadline:
                cursor.interrupt()
            elif report and (percent := cursor.query_progress()) >= 0:
                reported = True
                report(percent / 100)
        if report and reported:
            report(None)

    watcher = threading.Thread(target=watch, daemon=True)
    watcher.start()
    try:
        yield
    except duckdb.Error:
        if seconds and time.monotonic() > deadline:
            raise failures.out_of_time(seconds) from None
        raise
    finally:
        finished.set()
        watcher.join()
