"""What one query may cost."""

import os

from askplot.core.errors import AskplotError

MAX_ROWS = 100_000
MAX_SQL_LENGTH = 50_000
MAX_DEPTH = 150  # levels of a query's tree, which the checks walk by recursion
MAX_SPILL = "50GB"


def seconds(size_bytes: int = 0) -> float:
    """The time for one query: 30 seconds, and a minute more for each gigabyte of files."""
    return _setting("ASKPLOT_QUERY_SECONDS") or 30 + 60 * size_bytes // 10**9


def megabytes(columns: int = 0) -> int:
    """DuckDB's working memory. Past it, DuckDB spills to disk, but for the buffers that each column of a scan needs."""
    return round(_setting("ASKPLOT_QUERY_MEMORY_MB") or max(512, columns / 2))


def _setting(name: str) -> float | None:
    text = os.environ.get(name)
    if not text:
        return None
    try:
        if 0 < float(text) < 10**6:
            return float(text)
    except ValueError:
        pass
    raise AskplotError(f"{name} must be a number above 0 and below a million, not {text!r}.")
