"""What each analysis costs on a large table, as a multiple of a plain grouped total.

python benchmarks/analyses.py [ROWS]

Times are the processor's, and are taken in two ways:

warm     the least of two askings in an open session, which holds neither imports nor profiling
command  the least of three runs of `askplot ask QUESTION FILE` with nothing cached, which is what a user waits for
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
    with tempfile.TemporaryDirectory() as home:
        command = [sys.executable, "-m", "askplot", "ask", question, str(path)]
        start = os.times()
        subprocess.run(command, cwd=home, env=os.environ | {"ASKPLOT_HOME": home}, check=True, capture_output=True)
        end = os.times()
    return end.children_user + end.children_system - start.children_user - start.children_system


def main(rows: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "orders.parquet"
        duckdb.execute(f"COPY ({ORDERS.format(rows=rows)}) TO {string(str(path))}")
        session, asked = askplot.Session(path, record=False), (PLAIN, *QUESTIONS, BY_CUSTOMER)
        warm = {question: warm_seconds(session, question) for question in asked}
        # In rounds, so that a busy minute spoils no more than one run of a question.
        rounds = [{question: command_seconds(path, question) for question in asked} for _ in range(3)]
    command = {question: min(each[question] for each in rounds) for question in asked}
    print(f"{'warm':>16}  {'command':>16}")
    for question in asked:
        cells = (f"{times[question]:6.2f} s {times[question] / times[PLAIN]:5.1f} x" for times in (warm, command))
        print(*cells, question, sep="  ")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 10**7)
