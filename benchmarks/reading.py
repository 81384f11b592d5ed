"""Times the reading of a clean CSV beside DuckDB's own: `python benchmarks/reading.py [ROWS ...]`.

Both sides end with every row typed and stored: in memory, or as Parquet where the file is too large for that. The
libraries are imported beforehand. askplot's time includes finding the table, inferring its types and verifying them on
every row; nothing is cached.

With `--wide`, it loads and profiles tables of 490 and 4,900 columns instead, and files of 30 and 300 tables.
"""

import argparse
import multiprocessing
import os
import random
import resource
import shutil
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import duckdb

from askplot.catalog import open_catalog
from askplot.ingest import limits, read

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


def wide_text(columns: int) -> str:
    chance = random.Random(0)
    kinds = (lambda: str(chance.randrange(1000)), lambda: f"{chance.random() * 100:.2f}", lambda: chance.choice("RGB"))
    rows = ([kinds[column % 3]() for column in range(columns)] for _ in range(300))
    return "\n".join(map(",".join, [[f"c{column}" for column in range(columns)], *rows]))


def stacked_text(tables: int) -> str:
    chance = random.Random(0)
    lines = (
        [
            f"Table {table}",
            f"Item,Line {table} net,Tax",
            *(f"I{n},{chance.randrange(99)},{n % 7}" for n in range(20)),
            "",
        ]
        for table in range(tables)
    )
    return "\n".join(line for table in lines for line in table)


def profiled(path: Path) -> tuple[float, float]:
    """Seconds of the processors, and the most megabytes held. Each call has a process of its own."""
    import pandas  # noqa: F401 (not to be timed)

    started, catalog = time.process_time(), open_catalog(path)
    for name in catalog.primary_names:
        catalog.rows_of(name)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    return time.process_time() - started, peak


def show_growth(path: Path) -> None:
    print("| Input | CPU time (s) | Peak memory (MB) |\n|---|---|---|")
    inputs = [(f"{size:,} columns of 300 rows", wide_text(size)) for size in (490, 4_900)]
    for name, text in [*inputs, *((f"{size} tables in one file", stacked_text(size)) for size in (30, 300))]:
        path.write_text(text)
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
            seconds, megabytes = pool.submit(profiled, path).result()
        print(f"| {name} | {seconds:.1f} | {megabytes:.0f} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", nargs="*", type=int, default=[50_000, 500_000, 5_000_000])
    parser.add_argument("--runs", type=int, default=5, help="the best of these is reported")
    parser.add_argument("--wide", action="store_true", help="show how the cost grows with columns and tables")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.environ["ASKPLOT_HOME"] = f"{folder}/home"
        path = Path(folder, "sales.csv")
        if args.wide:
            show_growth(path)
            return
        print("| Rows | MB | DuckDB (s) | askplot (s) | Ratio | Ratio of CPU time |\n|---|---|---|---|---|---|")
        for rows in args.rows:
            duckdb.execute(f"COPY ({SALES.format(rows=rows)}) TO '{path}'")
            runs = [(*timed(with_duckdb, path, rows), *timed(with_askplot, path, rows)) for _ in range(args.runs)]
            theirs, their_cpu, ours, our_cpu = map(min, zip(*runs, strict=True))
            figures = f"{theirs:.3f} | {ours:.3f} | {ours / theirs:.2f} | {our_cpu / their_cpu:.2f}"
            print(f"| {rows:,} | {path.stat().st_size / 1e6:.0f} | {figures} |")


if __name__ == "__main__":
    main()
