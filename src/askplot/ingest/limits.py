"""How much is read, and in which way. docs/reading.md explains each figure."""

MB = 1_000_000

# Past these, a file is refused.
MAX_COLUMNS = 5_000
MAX_TABLES = 2_000
MAX_NESTING = 20
MAX_LINE_BYTES = 2 * MB
MAX_UNPACKED_BYTES = 50_000 * MB
MAX_UNPACKED_RATIO = 500  # a table compresses up to about 50 times; a bomb, a thousand times
MAX_WORKBOOK_BYTES = 1_000 * MB  # unzipped
MAX_CELLS = 30_000_000  # in a sheet or a SQLite table

# Past these, a file is read in another way.
SAMPLE_BYTES = 128_000  # types are inferred from this much, and then verified on the rest
COLUMN_BYTES = 4_000  # looking at this much of a column costs what the SQL that verifies it would
GRID_BYTES = 16 * MB  # a messy text file or JSON is held whole, so that any of its rows can be looked at
MEMORY_BYTES = 64 * MB  # a larger one is converted to Parquet once, and scanned from there

CACHE_BYTES = 10_000 * MB
CACHE_DAYS = 30


def unpacked(stored: int) -> int:
    """How many bytes a compressed file of this size may unpack to."""
    return min(MAX_UNPACKED_BYTES, max(stored * MAX_UNPACKED_RATIO, MEMORY_BYTES))
