"""Time new questions on a loaded table of 50,000 rows: planning alone, and the whole answer with its figure.

python benchmarks/question_time.py
"""

import statistics
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pandas as pd

import askplot
from askplot.planners.embedded import plan

ROWS = 50_000
WORDINGS = (
    "total {0} by region",
    "top 5 customers by {0}",
    "average {0} by month in 2022",
    "which product has the highest {0}",
    "{0} by year and region as a line chart",
    "median {0} in the North, excluding desks",
    "share of {0} by product",
    "how many orders have {0} over 20",
)


def write_orders(path: Path) -> None:
    random = np.random.default_rng(0)
    columns = {
        "order_id": range(ROWS),
        "date": pd.Timestamp("2020-01-01") + pd.to_timedelta(random.integers(0, 1460, ROWS), "D"),
        "customer": random.choice([f"Customer {number}" for number in range(5_000)], ROWS),
        "region": random.choice(["North", "South", "East", "West"], ROWS),
        "product": random.choice(["Laptop", "Desk", "Chair", "Lamp", "Shelf"], ROWS),
    }
    amounts = {name: random.integers(1, 500, ROWS) for name in ("units", "revenue", "cost", "tax", "profit")}
    pd.DataFrame(columns | amounts).to_csv(path, index=False)


def report(name: str, work: Callable[[str], object], measures: tuple[str, ...]) -> None:
    """No question is asked twice, so no cache of answers helps."""
    wall, cpu = [], []
    for question in (wording.format(measure) for measure in measures for wording in WORDINGS):
        started = time.perf_counter(), time.process_time()
        work(question)
        wall.append(time.perf_counter() - started[0])
        cpu.append(time.process_time() - started[1])
    print(f"{name}: median {1000 * statistics.median(wall):.1f} ms ({1000 * statistics.median(cpu):.1f} ms of CPU)")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        write_orders(path := Path(folder) / "orders.csv")
        session = askplot.Session(path, record=False)

        def answer(question: str) -> None:
            session.reset()
            if (status := session.ask(question).status) not in ("chart", "answer"):
                raise SystemExit(f"{question!r} was not answered: {status}")

        report("loading and first questions", answer, ("units",))
        report("planning", lambda question: plan(question, session.catalog), ("revenue", "cost"))
        report("whole answer", answer, ("tax", "profit"))


if __name__ == "__main__":
    main()
