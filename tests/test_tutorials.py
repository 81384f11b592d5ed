"""The tutorials' commands, run as they are written."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.endpoint import Endpoint, reply
from tests.support.promptflow import ROOT, pf_environment

pytestmark = pytest.mark.slow


def blocks(page):
    return re.findall(r"```sh\n(.*?)```", (ROOT / "docs" / page).read_text("utf-8"), re.DOTALL)


def follow(commands, folder, env=None):
    path = {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    done = subprocess.run(
        ["bash", "-euc", "".join(commands)],
        cwd=folder,
        env=pf_environment(path | (env or {})),
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        timeout=900,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_a_messy_file_becomes_a_corrected_chart_and_a_report(tmp_path):
    printed = follow(blocks("tutorial.md"), tmp_path)
    assert "4,771.25" in printed and "Read as: Total net by shop" in printed
    assert "1,228.5" in printed  # cash in for cake, as a total
    script = {"__name__": "coffee"}
    exec((tmp_path / "coffee.py").read_text("utf-8"), script)
    figure = script["fig"]
    assert "Coffee keeps growing" in figure.layout.title.text
    bars = {trace.name: list(trace.y) for trace in figure.data if trace.type == "bar"}
    assert bars == {"Harbour": [1210.5, 1305, 1390], "Station": [980, 1020, 1115]}
    assert "March 2025" in (tmp_path / "review.html").read_text("utf-8")


def test_the_flow_is_scored_with_no_key_and_then_tuned(tmp_path):
    def accuracy(printed):
        return float(re.findall(r'"accuracy": ([\d.]+)', printed)[-1])

    *keyless, tuning = blocks("tutorial-flow.md")
    assert accuracy(follow(keyless, tmp_path)) >= 75
    with Endpoint(lambda request: reply("decline", "No.") if request.get("tools") else "Be careful.") as server:
        declining = accuracy(follow([tuning], tmp_path / "shop", server.environment()))
    cases = (tmp_path / "shop" / "cases.jsonl").read_text("utf-8").splitlines()
    assert 0 < declining == pytest.approx(100 * sum('"decline"' in case for case in cases) / len(cases), abs=0.1)
