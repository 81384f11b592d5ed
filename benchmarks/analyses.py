"""What each analysis costs on a large table, as a multiple of a plain grouped total.

python benchmarks/analyses.py [ROWS]

The time is the processor's, the least of two askings in one session, so it holds neither imports nor profiling.
"""

import sys
import tempfile
import time
from pathlib import Path

import duckdb

import askplot
from askplot.core.sql import string

PLAIN = "total sales by region"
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


def seconds(session: askplot.Session, question: str) -> float:
    times = []
    for _ in range(2):
        session.reset()
        start = time.process_time()
        answer = session.ask(question)
        times.append(time.process_time() - start)
        if answer.plan is None:
            raise SystemExit(f"{question}: {answer.text}")
    return min(times)


def main(rows: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "orders.parquet"
        duckdb.execute(f"COPY ({ORDERS.format(rows=rows)}) TO {string(str(path))}")
        session = askplot.Session(path, record=False)
        plain = seconds(session, PLAIN)
        print(f"{plain:6.2f} s          {PLAIN}", flush=True)
        for question in QUESTIONS:
            taken = seconds(session, question)
            print(f"{taken:6.2f} s {taken / plain:6.1f} x {question}", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 10**7)
