"""Compute ../cases.jsonl from questions.yaml, with DuckDB over the sample files: askplot has no say in a truth."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import duckdb
import yaml

from askplot.core.samples import SAMPLES
from askplot.core.sql import string
from askplot.evaluation.cases import SAMPLE_CASES, Case, write_cases

SHORT_NAMES = {
    "layoffs": ', "Number of Workers" AS workers, "WARN Received Date" AS received, year(received) AS year,'
    ' "Temporary/Permanent" AS duration',
    "crimes": ', "Primary Type" AS type, "Location Description" AS location',
    "gapminder": "",
}
SPLITS = ("train", "test", "train", "test", "train")


def build() -> list[Case]:
    con = duckdb.connect(config={"threads": 1})
    for table, aliases in SHORT_NAMES.items():
        con.sql(f"CREATE TABLE {table} AS SELECT *{aliases} FROM read_csv({string(str(SAMPLES / f'{table}.csv'))})")
    cases = []
    for category, entries in yaml.safe_load(Path(__file__).with_name("questions.yaml").read_bytes()).items():
        for index, entry in enumerate(entries):
            truth = _truth(con, entry)
            if "or" in entry:
                truth = [truth, _truth(con, entry | entry["or"])]
            chart = tuple(entry.get("chart") or ([entry["kind"]] if "kind" in entry else []))
            case = Case(f"{category}-{index + 1:02}", entry["ask"], truth, category, SPLITS[index % 5], chart=chart)
            cases.append(replace(case, history=tuple(entry.get("after", ()))))
    return cases


def _truth(con: duckdb.DuckDBPyConnection, entry: dict[str, Any]) -> Any:
    form = next((form for form in ("value", "which", "rows", "points", "bins") if form in entry), None)
    if form is None:
        return {"decline": True}
    result = con.sql(entry[form])
    rows = [[_plain(cell) for cell in row] for row in result.fetchall() if None not in row]
    if kept := 1 if form == "which" else entry.get("top"):
        if rows[kept - 1][-1] == rows[kept][-1]:
            raise ValueError(f"A tie leaves more than one right answer to: {entry['ask']}")
        rows = rows[:kept]
    if form in ("value", "which"):
        return rows[0][0]
    if form == "bins":
        values = [value for (value,) in rows]
        return {
            "count": len(values),
            "mean": _plain(sum(values) / len(values)),
            "span": _plain(max(values) - min(values)),
        }
    demands: dict[str, Any] = {"chart": "kind" in entry and [entry["kind"]], "points": form == "points"}
    demands |= {name: entry.get(name) for name in ("order", "share")}
    columns = [*result.columns[:-1], "value"]
    return {"columns": columns, **{name: value for name, value in demands.items() if value}, "rows": sorted(rows)}


def _plain(cell: Any) -> Any:
    """Nine digits are the same on every machine."""
    return float(f"{cell:.9g}") if isinstance(cell, float) else cell if isinstance(cell, int) else str(cell)


if __name__ == "__main__":
    write_cases(build(), SAMPLE_CASES)
