"""What the sandbox adds to a run: the same `draw(df)`, timed in this process and in the sandbox, turn about.

python benchmarks/sandbox.py [--runs N]
"""

import argparse
import statistics
import sys
import time
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from askplot import sandbox

TARGET_MS = 100
WORK = {
    "A bar chart of 20 rows": (20, "import plotly.express as px\ndef draw(df): return px.bar(df, x='x', y='y')"),
    "A scatter of 10,000 rows": (
        10_000,
        "import plotly.express as px\ndef draw(df): return px.scatter(df, x='x', y='y')",
    ),
    "A regression on 1,000 rows, with statsmodels": (
        1_000,
        "import plotly.express as px\ndef draw(df): return px.scatter(df, x='x', y='y', trendline='ols')",
    ),
}


def milliseconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return (time.perf_counter() - start) * 1000


def in_process(source: str, frame: pd.DataFrame) -> None:
    names: dict[str, Any] = {}
    exec(source, names)
    names["draw"](frame).to_json()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=30)
    runs = parser.parse_args().runs
    print(f"Starting the sandbox, once a process: {milliseconds(sandbox.unavailable_reason):,.0f} ms\n")
    print("| Work | In the process | In the sandbox | Added |\n|---|---|---|---|")
    added = []
    for name, (rows, source) in WORK.items():
        if "trendline" in source and "statsmodels" not in sandbox.available_libraries():
            continue
        frame = pd.DataFrame({"x": range(rows), "y": np.random.default_rng(0).normal(size=rows)})
        ways = (partial(in_process, source, frame), partial(sandbox.run_draw, source, frame))
        _warming, *timings = ([milliseconds(way) for way in ways] for _ in range(runs + 1))
        outside, inside = map(statistics.median, zip(*timings, strict=True))
        added.append(inside - outside)
        print(f"| {name} | {outside:.0f} ms | {inside:.0f} ms | {added[-1]:.0f} ms |")
    print(f"\nMedians of {runs} runs. The target is at most {TARGET_MS} ms added.")
    return 0 if max(added) <= TARGET_MS else 1


if __name__ == "__main__":
    sys.exit(main())
