"""Writes the synthetic tables of the speed benchmark, each with the right totals beside it.

python benchmarks/speed_data.py FOLDER NAME
"""

import json
import sys
from collections import Counter
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.csv
import pyarrow.parquet

ROWS = {"50k.csv": 50_000, "10m.parquet": 10**7, "20m.parquet": 2 * 10**7, "100m.parquet": 10**8, "2gb.csv": 34 * 10**6}
CHUNK = 1_000_000
REGIONS = ["North", "South", "East", "West", "Central", "Coast", "Islands", "Highlands"]
DAYS = np.arange("2022-01-01", "2025-01-01", dtype="datetime64[D]")


def orders(start: int, count: int) -> pa.Table:
    random = np.random.default_rng(start)

    def labels(values: list[str]) -> pa.Array:
        return pa.array(values).take(random.integers(len(values), size=count))

    return pa.table(
        {
            "order_id": np.arange(start, start + count),
            "order_date": random.choice(DAYS, count),
            "region": labels(REGIONS),
            "product": labels([f"Product {number}" for number in range(200)]),
            "channel": labels(["web", "store", "phone"]),
            "units": random.integers(1, 20, count),
            "price": random.integers(100, 50_000, count) / 100,
        }
    )


def write_orders(folder: Path, name: str) -> None:
    """The totals are added up by Arrow while writing, so they owe nothing to DuckDB."""
    rows, path = ROWS[name], folder / f"orders{Path(name).suffix}"
    totals: Counter[str] = Counter()
    writer = pyarrow.csv.CSVWriter if path.suffix == ".csv" else pyarrow.parquet.ParquetWriter
    with writer(path, orders(0, 1).schema) as output:
        for start in range(0, rows, CHUNK):
            chunk = orders(start, min(CHUNK, rows - start))
            output.write_table(chunk)
            for key in ("region", "order_date"):
                for group in chunk.group_by(key).aggregate([("units", "sum")]).to_pylist():
                    totals[str(group[key])] += group["units_sum"]
    folder.with_suffix(".json").write_text(json.dumps(totals))


def write_wide(folder: Path) -> None:
    table, random = orders(0, 10_000), np.random.default_rng(0)
    for number in range(500 - table.num_columns):
        table = table.append_column(f"sensor_{number}", pa.array(random.normal(50, 10, len(table)).round(2)))
    pyarrow.csv.write_csv(table, folder / "orders.csv")


def write_many(folder: Path) -> None:
    pyarrow.csv.write_csv(orders(0, 1000), folder / "orders.csv")
    for number in range(199):
        table = orders(number, 1000)
        names = [f"{column}_{number}" for column in ("serial", "logged", "zone", "part", "route", "load", "weight")]
        pyarrow.csv.write_csv(table.rename_columns(names), folder / f"log_{number}.csv")


def write(folder: Path, name: str) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    if name in ROWS:
        write_orders(folder, name)
    else:
        {"wide": write_wide, "many": write_many}[name](folder)
        folder.with_suffix(".json").write_text("{}")


if __name__ == "__main__":
    write(Path(sys.argv[1]), sys.argv[2])
