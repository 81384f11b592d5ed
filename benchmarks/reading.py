"""Times the reading of a clean CSV beside DuckDB's own: `python benchmarks/reading.py [ROWS ...]`.

Both sides end with every row typed and stored: in memory, or as Parquet where the file is too large for that. The
libraries are imported beforehand. askplot's time includes finding the table, inferring its types and verifying them on
every row; nothing is cached.
"""

import argparse
import os
import shutil
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import duckdb

from askplot.reading import limits, read

SALES = """
    SELECT
        n AS order_id,
        DATE '2020-01-01' + CAST(hash(n) % 1800 AS INTEGER) AS order_date,
        ['North', 'South', 'East', 'West'][CAST(hash(n, 1) % 4 AS INTEGER) + 1] AS region,
        'Product ' || hash(n, 2) % 300 AS product,
        'Customer ' || hash(n, 3) % 20000 || ', Ltd' AS customer,
        hash(n, 4) % 40 + 1 AS units,
        round(hash(n, 5) % 100000 / 100, 2) AS price,
        hash(n, 6) % 9 = 0 AS returned
    FROM range({rows}) AS orders(n)
"""

Reader = Callable[[duckdb.DuckDBPyConnection, Path], None]


def with_duckdb(con: duckdb.DuckDBPyConnection, path: Path) -> None:
    if path.stat().st_size <= limits.MEMORY_BYTES:
        con.execute(f"CREATE TABLE sales AS FROM '{path}'")
    else:
        copy = path.with_suffix(".parquet")
        con.execute(f"COPY (FROM '{path}') TO '{copy}'")
        con.execute(f"CREATE VIEW sales AS FROM '{copy}'")


def with_askplot(con: duckdb.DuckDBPyConnection, path: Path) -> None:
    (recipe,) = read(path)
    recipe.attach(con)


def timed(reader: Reader, path: Path, rows: int) -> tuple[float, float]:
    """Seconds on the clock, and of the processors."""
    shutil.rmtree(os.environ["ASKPLOT_HOME"], ignore_errors=True)
    with duckdb.connect() as con:
        started = time.perf_counter(), time.process_time()
        reader(con, path)
        seconds = time.perf_counter() - started[0], time.process_time() - started[1]
        assert con.sql("SELECT count(units), typeof(min(order_date)) FROM sales").fetchall() == [(rows, "DATE")]
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", nargs="*", type=int, default=[50_000, 500_000, 5_000_000])
    parser.add_argument("--runs", type=int, default=5, help="the best of these is reported")
    args = parser.parse_args()
    print("| Rows | MB | DuckDB (s) | askplot (s) | Ratio | Ratio of CPU time |\n|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        os.environ["ASKPLOT_HOME"] = f"{folder}/home"
        path = Path(folder, "sales.csv")
        for rows in args.rows:
            duckdb.execute(f"COPY ({SALES.format(rows=rows)}) TO '{path}'")
            runs = [(*timed(with_duckdb, path, rows), *timed(with_askplot, path, rows)) for _ in range(args.runs)]
            theirs, their_cpu, ours, our_cpu = map(min, zip(*runs, strict=True))
            figures = f"{theirs:.3f} | {ours:.3f} | {ours / theirs:.2f} | {our_cpu / their_cpu:.2f}"
            print(f"| {rows:,} | {path.stat().st_size / 1e6:.0f} | {figures} |")


if __name__ == "__main__":
    main()
