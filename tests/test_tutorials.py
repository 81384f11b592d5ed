"""The tutorials' commands, run as they are written."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.promptflow import ROOT, pf_environment

pytestmark = pytest.mark.slow


def follow(page, folder):
    commands = re.findall(r"```sh\n(.*?)```", (ROOT / "docs" / page).read_text("utf-8"), re.DOTALL)
    path = {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    done = subprocess.run(
        ["bash", "-euc", "".join(commands)],
        cwd=folder,
        env=pf_environment(path),
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        timeout=900,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_a_messy_file_becomes_a_corrected_chart_and_a_report(tmp_path):
    assert "4,771.25" in follow("tutorial.md", tmp_path)
    script = {"__name__": "coffee"}
    exec((tmp_path / "coffee.py").read_text("utf-8"), script)
    figure = script["fig"]
    assert "Coffee keeps growing" in figure.layout.title.text
    bars = {trace.name: list(trace.y) for trace in figure.data if trace.type == "bar"}
    assert bars == {"Harbour": [1210.5, 1305, 1390], "Station": [980, 1020, 1115]}
    assert "March 2025" in (tmp_path / "review.html").read_text("utf-8")


def test_both_variants_of_the_flow_are_run_and_scored(tmp_path):
    scores = re.findall(r'"accuracy": ([\d.]+)', follow("tutorial-flow.md", tmp_path))
    assert len(scores) == 2
    assert scores[0] == scores[1]
    assert float(scores[0]) > 0
