"""askplot beside a hand-written pandas and Plotly Express script, as whole processes. For Linux and macOS.

python benchmarks/speed.py [BENCH] [--work FOLDER] [--runs N] [--only CASE ...]

This process imports nothing heavy, since a child's peak memory starts from its parent's.
"""

import argparse
import csv
import json
import os
import pty
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from statistics import median

HERE = Path(__file__).parent
ASKPLOT = str(Path(sys.executable).with_name("askplot"))
UNSET = "ASKPLOT_|PYTHONDONTWRITEBYTECODE"  # no model; and compiled modules are kept, as after an installation
HEAVY = {"duckdb", "fastapi", "numpy", "openai", "pandas", "plotly", "promptflow", "semantic_kernel", "sqlglot"}

BY_HAND = """
import sys
import pandas as pd
import plotly.express as px

path, key, measure, top, page = sys.argv[1:]
df = pd.read_parquet(path) if path.endswith(".parquet") else pd.read_csv(path)
totals = df.groupby(key, as_index=False)[measure].sum().nlargest(int(top), measure)
px.bar(totals, x=key, y=measure, title=f"{measure} by {key}").write_html(page)
"""
WARM = """
import json, sys, time
import askplot

session, timings = askplot.Session(sys.argv[1]), []
for question in sys.argv[2:]:
    session.reset()
    start, cpu = time.perf_counter(), time.process_time()
    answer = session.ask(question)
    timings.append([time.perf_counter() - start, time.process_time() - cpu])
    assert answer.status in ("chart", "answer"), answer.text
print(json.dumps(timings))
"""
QUESTIONS = [  # the first is cold; no question is asked twice
    "total units by region",
    "average price by channel",
    "top 5 products by units",
    "total units by month",
    "total units by region in 2023",
    "total units by channel in the North region",
    "number of orders by year",
    "average price by region and channel",
]


@dataclass(frozen=True)
class Run:
    seconds: float
    cpu: float
    megabytes: float
    printed: str = ""
    terminal: str = ""

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s ({self.cpu:.2f} s of CPU), {self.megabytes:.0f} MB"


def run(*command: str | Path, on_terminal: bool = False) -> Run:
    """One process with nothing cached: askplot's home is new. Its stderr may be a terminal, to show the bar."""
    screen, stderr = pty.openpty() if on_terminal else os.pipe()
    with tempfile.TemporaryDirectory() as scratch, tempfile.TemporaryFile("w+") as stdout:
        environment = {name: value for name, value in os.environ.items() if not re.match(UNSET, name)}
        environment |= {"ASKPLOT_HOME": scratch, "TERM": "xterm"}
        start, shown = time.perf_counter(), b""
        with subprocess.Popen(command, cwd=scratch, env=environment, stdout=stdout, stderr=stderr) as process:
            os.close(stderr)
            with suppress(OSError):  # how Linux ends a terminal
                while chunk := os.read(screen, 65536):
                    shown += chunk
            _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        os.close(screen)
        stdout.seek(0)
        printed = stdout.read()
    if status:
        sys.exit(f"{command[1:3]} failed:\n{printed[:2000]}\n{shown.decode()[-2000:]}")
    megabytes = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 10**6
    return Run(seconds, usage.ru_utime + usage.ru_stime, megabytes, printed, shown.decode())


def typical(runs: list[Run]) -> Run:
    return Run(*(median(getattr(each, name) for each in runs) for name in ("seconds", "cpu", "megabytes")))


def table(args: argparse.Namespace, name: str) -> tuple[Path, dict[str, int]]:
    """A synthetic table's folder and its right totals. It is written on first use."""
    folder = args.work / name.replace(".", "-")
    if not folder.with_suffix(".json").exists():
        subprocess.run([sys.executable, HERE / "speed_data.py", folder, name], check=True)
    return folder, json.loads(folder.with_suffix(".json").read_text())


def side_by_side(args: argparse.Namespace, path: Path, question: str, *by_hand: str) -> tuple[Run, Run]:
    ours = partial(run, ASKPLOT, "ask", question, path, "--out", "chart.html")
    theirs = partial(run, sys.executable, "-c", BY_HAND, path, *by_hand, "chart.html")
    turns = [(ours(), theirs()) for _ in range(args.runs + 1)][1:]  # the first turn fills the system's file cache
    return typical([turn[0] for turn in turns]), typical([turn[1] for turn in turns])


def _times(ours: Run, theirs: Run) -> str:
    return f"{ours.seconds / theirs.seconds:.2f} times the time ({ours.cpu / theirs.cpu:.2f} in CPU)"


def first_chart(args: argparse.Namespace) -> tuple[str, bool]:
    path = args.bench / "tables/article/warn_layoffs.csv" if args.bench else HERE.parent / "data/samples/layoffs.csv"
    ours, theirs = side_by_side(args, path, "top 5 states by number of workers", "State", "Number of Workers", "5")
    ratio = ours.seconds / theirs.seconds
    return f"{path.name}: askplot {ours}; script {theirs}; {_times(ours, theirs)}", ratio <= 1.3


def grouped_total(args: argparse.Namespace) -> tuple[str, bool]:
    path = table(args, "10m.parquet")[0] / "orders.parquet"
    ours, theirs = side_by_side(args, path, "total units by region", "region", "units", "99")
    taken, memory = ours.seconds / theirs.seconds, ours.megabytes / theirs.megabytes
    summary = f"askplot {ours}; script {theirs}; {_times(ours, theirs)}, {memory:.2f} of the memory"
    return summary, taken <= 0.4 and memory <= 0.2


def large(name: str, question: str, groups: int, args: argparse.Namespace) -> tuple[str, bool]:
    folder, totals = table(args, name)
    path = next(folder.iterdir())
    result = args.work / "result.csv"  # --json would cap the table
    result.unlink(missing_ok=True)
    done = run(ASKPLOT, "ask", question, path, "--out", result, on_terminal=True)
    found = {key[:10]: int(total) for key, total, *_ in csv.reader(result.read_text().splitlines()[1:])}
    exact = len(found) == groups and found.items() <= totals.items()
    bar = re.search(r"\d%", done.terminal) is not None
    summary = (
        f"{path.stat().st_size / 10**9:.2f} GB: {done}; {'exact' if exact else 'WRONG'}; {'a' if bar else 'no'} bar"
    )
    return summary, exact and done.megabytes < 1000 and (bar or done.seconds < 3)


def warm(name: str, extra: list[str], args: argparse.Namespace) -> tuple[str, bool]:
    command = (sys.executable, "-c", WARM, str(table(args, name)[0]), *QUESTIONS, *extra)
    runs = [json.loads(run(*command).printed) for _ in range(args.runs)]
    wall, cpu = (
        [1000 * median(timing[clock] for timing in question) for question in zip(*runs, strict=True)][1:]
        for clock in (0, 1)
    )
    summary = f"median {median(wall):.0f} ms, slowest {max(wall):.0f} ms (of CPU: {median(cpu):.0f}, {max(cpu):.0f})"
    return summary, max(wall) <= 200


def usage_text(args: argparse.Namespace) -> tuple[str, bool]:
    imports = run(sys.executable, "-X", "importtime", ASKPLOT, "--help").terminal
    heavy = HEAVY & set(re.findall(r"\| +(\w+)", imports))
    timing = typical([run(ASKPLOT, "--help") for _ in range(args.runs)])
    return f"{timing}; heavy imports: {', '.join(heavy) or 'none'}", not heavy


CASES: dict[str, Callable[[argparse.Namespace], tuple[str, bool]]] = {
    "first-chart": first_chart,
    "10m-parquet": grouped_total,
    "20m-daily": partial(large, "20m.parquet", "daily total units", 1096),
    "100m-parquet": partial(large, "100m.parquet", "total units by region", 8),
    "2gb-csv": partial(large, "2gb.csv", "total units by region", 8),
    "50k-rows": partial(warm, "50k.csv", []),
    "500-columns": partial(warm, "wide", ["mean of sensor_417", "average sensor_12 by region"]),
    "200-tables": partial(warm, "many", ["total load_150 by zone_150", "average weight_7 by route_7"]),
    "help": usage_text,
}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument(
        "bench", nargs="?", metavar="BENCH", help="has tables/article/warn_layoffs.csv; else the sample"
    )
    parser.add_argument("--work", help="keep the synthetic tables here (4 GB); by default they are removed")
    parser.add_argument("--runs", type=int, default=5, help="take the median of this many runs")
    parser.add_argument("--only", nargs="+", choices=CASES, default=CASES, metavar="CASE", help=", ".join(CASES))
    args = parser.parse_args()
    args.bench = args.bench and Path(args.bench).resolve()
    missed = False
    with tempfile.TemporaryDirectory() as scratch:
        args.work = Path(args.work or scratch).resolve()
        for name in args.only:
            summary, met = CASES[name](args)
            missed |= not met
            print(f"{name:13} {'met' if met else 'MISSED':7} {summary}", flush=True)
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
