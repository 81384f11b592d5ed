"""A long result as bytes for the history, and back."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import pandas as pd


def packed(table: pd.DataFrame) -> bytes | None:
    """None for a table that Arrow can't hold, such as one with text and numbers in a column."""
    import pyarrow as pa

    try:
        arrow = pa.Table.from_pandas(table, preserve_index=False)
    except (pa.ArrowException, ValueError):
        return None
    sink = pa.BufferOutputStream()
    with pa.ipc.new_stream(sink, arrow.schema, options=pa.ipc.IpcWriteOptions(compression="zstd")) as stream:
        stream.write_table(arrow)
    return bytes(sink.getvalue())


def unpacked(arrow: bytes) -> pd.DataFrame:
    import pyarrow as pa

    table: pd.DataFrame = pa.ipc.open_stream(arrow).read_pandas()
    return table
