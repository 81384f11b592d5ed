"""Read a suite of BENCH, the outside benchmark folder, as askplot's cases."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from askplot.evaluation import Case

KINDS = {"indicator": "value"}


def read_suite(bench: Path, name: str) -> Iterator[tuple[Case, dict[str, Any]]]:
    """Each question as a case, with the suite's own record of it."""
    suite = bench / "suites" / f"{name}.jsonl"
    for line in suite.read_text(encoding="utf-8").splitlines():
        record = json.loads(line)
        data = tuple(str((suite.parent / table).resolve()) for table in record["tables"])
        truths = [truth_of(gold) for gold in record["accept"]]
        chart = (KINDS.get(kind, kind),) if (kind := record.get("expected_chart")) else ()
        for number, (*history, question) in enumerate(record["questions"]):
            case_id = f"{record['id']}#{number}"
            yield Case(case_id, question, truths, record["tags"][0], "test", data, tuple(history), chart), record


def truth_of(gold: dict[str, Any]) -> dict[str, Any]:
    if "says" in gold:
        return {"states": gold["says"]}
    if bins := gold.get("histogram"):
        return {"count": bins["count"], "mean": bins["mean"], "span": bins["spread"]}
    if "rows" not in gold:
        return {"decline": True}
    return {
        "rows": gold["rows"],
        "chart": [KINDS.get(kind, kind) for kind in gold.get("chart", [])],
        "order": "{by} {direction}".format(**gold["order"]) if gold.get("order") else None,
        "largest": gold.get("cut", False),
        "share": gold.get("ratio", False),
        "points": gold.get("points", False),
    }
