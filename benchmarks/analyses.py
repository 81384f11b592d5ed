"""What each analysis costs on a large table, as a multiple of a plain grouped total.

python benchmarks/analyses.py [ROWS]

Times are the processor's, the least of two, and are taken in two ways:

warm     a question asked in an open session, which holds neither imports nor profiling
command  the whole of `askplot ask QUESTION FILE` with nothing cached, which is what a user waits for
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import duckdb

import askplot
from askplot.core.sql import string

PLAIN = "total sales by region"
BY_CUSTOMER = "top 10 customers by total sales"  # no analysis: what grouping by customer costs by itself
QUESTIONS = (
    "headline sales and profit for the latest month",
    "why did sales change in the latest month by region?",
    "why did sales change in the latest month?",
    "what share of sales comes from the top 10% of customers?",
    "new vs returning customers by year",
    "yearly cohort retention",
    "what percent of customers ordered more than once?",
    "missing values in each column",
    "are there duplicate rows?",
    "outliers in sales",
    "are there gaps in the dates?",
    "correlation matrix",
    "Spearman correlation of sales and profit",
    "regress profit on sales",
    "ANOVA of sales by region",
    "chi-square test of region and channel",
    "confidence interval for the mean sales",
    "CAGR of sales",
    "is there seasonality in sales?",
    "which months had unusual sales?",
    "forecast sales for the next 3 months",
    "what's interesting in this data?",
)
ORDERS = """
SELECT DATE '2022-01-01' + CAST(n * 1096 // {rows} AS INTEGER) AS "Order Date",
       'C' || (hash(n, 1) % 100000) AS "Customer ID",
       ['North', 'South', 'East', 'West'][CAST(hash(n * 7) % 4 AS INTEGER) + 1] AS "Region",
       ['Web', 'Shop', 'Phone'][CAST(hash(n * 11) % 3 AS INTEGER) + 1] AS "Channel",
       CAST(hash(n * 13) % 50000 AS DOUBLE) / 100 AS "Sales",
       ROUND("Sales" * (CAST(hash(n * 17) % 60 AS DOUBLE) - 10) / 100, 2) AS "Profit"
FROM range({rows}) AS rows(n)
"""


def warm_seconds(session: askplot.Session, question: str) -> float:
    times = []
    for _ in range(2):
        session.reset()
        start = time.process_time()
        answer = session.ask(question)
        times.append(time.process_time() - start)
        if answer.plan is None:
            raise SystemExit(f"{question}: {answer.text}")
    return min(times)


def command_seconds(path: Path, question: str) -> float:
    times = []
    for _ in range(2):
        with tempfile.TemporaryDirectory() as home:
            command = [sys.executable, "-m", "askplot", "ask", question, str(path)]
            start = os.times()
            subprocess.run(command, cwd=home, env=os.environ | {"ASKPLOT_HOME": home}, check=True, capture_output=True)
            end = os.times()
        times.append(end.children_user + end.children_system - start.children_user - start.children_system)
    return min(times)


def main(rows: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "orders.parquet"
        duckdb.execute(f"COPY ({ORDERS.format(rows=rows)}) TO {string(str(path))}")
        session = askplot.Session(path, record=False)
        print(f"{'warm':>16}  {'command':>16}")
        plain = None
        for question in (PLAIN, *QUESTIONS, BY_CUSTOMER):
            taken = warm_seconds(session, question), command_seconds(path, question)
            plain = plain or taken
            cells = (f"{own:6.2f} s {own / base:5.1f} x" for own, base in zip(taken, plain, strict=True))
            print(*cells, question, sep="  ", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 10**7)
