"""Time a change by a control on the page, on a table of 50,000 rows: from the press to the redrawn chart.

python benchmarks/controls.py

It needs Playwright and Chromium. "server" is the request alone, and "whole" adds the drawing in the browser.
"CPU" adds up the server's and all of the browser's processes, and depends less on what else the machine is doing.
"""

import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import psutil
from playwright.sync_api import Page, expect, sync_playwright
from question_time import write_orders

ROUNDS = 5

# The clock runs in the page, so that none of Playwright's own time is counted.
TIMED = """async control => {
    const figure = document.querySelector(".figure");
    const before = figure.dataset.drawn;
    const redrawn = new Promise(done => new MutationObserver(() => figure.dataset.drawn !== before && done())
        .observe(figure, {attributes: true}));
    performance.clearResourceTimings();
    const started = performance.now();
    if (control.matches("button")) control.click();
    else control.dispatchEvent(new Event("change", {bubbles: true}));
    await redrawn;
    const request = performance.getEntriesByType("resource").find(({name}) => name.endsWith("/changes"));
    return {server: request.duration, whole: performance.now() - started};
}"""


def changes(page: Page, round: int) -> Iterator[tuple[str, Any]]:
    """Each readies a control, and gives what applies it. No query is run twice."""
    page.locator(".chip.measures").click()
    page.get_by_label("Figure").select_option(("revenue", "cost", "tax", "profit", "units")[round % 5])
    yield "a figure", page.get_by_role("button", name="Apply")
    page.locator(".chip.groups").click()
    page.get_by_label("Break down by").select_option(("product", "region")[round % 2])
    yield "a breakdown", page.get_by_role("button", name="Apply")
    page.locator(".chip.kind").click()
    yield "the kind", page.locator(".menu").get_by_role("button", name=("Pie", "Bars")[round % 2])
    title = page.get_by_label("Title", exact=True)
    title.evaluate("(field, text) => field.value = text", f"Title {round}")
    yield "the title", title


def processor_time() -> dict[int, float]:
    """In milliseconds, for each process but Playwright's own."""
    spent: dict[int, float] = {}
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            if "run-driver" not in process.cmdline():
                spent[process.pid] = 1000 * sum(process.cpu_times()[:2])
    return spent


def timed(control: Any) -> dict[str, float]:
    before = processor_time()
    times = control.evaluate(TIMED)
    return {**times, "CPU": sum(spent - before.get(pid, 0) for pid, spent in processor_time().items())}


def measure(url: str) -> dict[str, list[dict[str, float]]]:
    times: dict[str, list[dict[str, float]]] = {}
    expect.set_options(timeout=120_000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1366, "height": 900})
        page.goto(url)
        page.get_by_label("Your question").fill("total units by region")
        page.keyboard.press("Enter")
        expect(page.locator(".figure[data-drawn]")).to_be_visible()
        page.get_by_role("button", name="Finish chart").click()
        for round in range(ROUNDS):
            for name, control in changes(page, round):
                page.wait_for_timeout(300)
                expect(page.locator("body[data-busy]")).to_have_count(0)
                times.setdefault(name, []).append(timed(control))
    return times


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        write_orders(path := Path(folder) / "orders.csv")
        command = [sys.executable, "-m", "askplot", "serve", str(path), "--port", "0", "--no-browser"]
        with subprocess.Popen(command, env=os.environ | {"ASKPLOT_HOME": folder}, stdout=subprocess.PIPE) as server:
            try:
                assert server.stdout is not None
                times = measure(re.findall(r"http://\S+", server.stdout.readline().decode())[0])
            finally:
                server.terminate()
    for name, runs in times.items():
        medians = (f"{part} {statistics.median(run[part] for run in runs):.0f} ms" for part in runs[0])
        print(f"{name}: {', '.join(medians)}")
    print(f"load average: {os.getloadavg()[0]:.1f}")


if __name__ == "__main__":
    main()
