"""Keeps a file that is too large for memory as Parquet, so that its text is parsed once."""

from __future__ import annotations

import errno
from collections.abc import Callable
from typing import TYPE_CHECKING

import duckdb

from askplot.core.sql import identifier
from askplot.ingest import cache
from askplot.ingest.formats.text import TextFile
from askplot.ingest.loading import Store
from askplot.ingest.options import ReadOptions
from askplot.ingest.quoting import file_argument, literal
from askplot.ingest.recipe import Table
from askplot.ingest.view import Loaded

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection as Connection


def large_table(
    file: TextFile, options: ReadOptions, convert: Callable[[Connection, str, Store], Loaded], title: str = ""
) -> Table:
    converted = cache.Converted(file.path, options, file.packing and file.packing.call)

    def load(con: Connection, name: str) -> Loaded:
        loaded = converted.recall(name)
        if loaded is None:
            cache.prepare()
            target = f"{literal(str(converted.partial))} (FORMAT parquet, USE_TMP_FILE false)"
            try:
                loaded = convert(con, name, lambda select: con.execute(f"COPY ({select}) TO {target}"))
                converted.keep(name, loaded)
            except (duckdb.IOException, OSError) as error:
                if converted.partial.name not in str(error) and getattr(error, "errno", None) != errno.ENOSPC:
                    raise
                raise cache.CacheError(str(error).splitlines()[0].rpartition(": ")[2]) from None
            finally:
                cache.discard(converted.partial)
        con.execute(f"CREATE VIEW {identifier(name)} AS FROM read_parquet({file_argument(converted.parquet)})")
        return loaded

    return Table(load, title=title, files=(file.path, file.copy, converted.partial, converted.parquet))
