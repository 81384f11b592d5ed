"""The sandbox inside Prompt Flow's own batch workers and servers."""

import json
import os
import signal
import socket
import subprocess
import sys
import time

import httpx2
import pytest
from tests.support.promptflow import PF, pf, pf_environment, printed_json

pytestmark = [pytest.mark.slow, pytest.mark.skipif(sys.platform != "linux", reason="confinement needs Linux")]

DAG = """
inputs: {n: {type: int}}
outputs: {text: {type: string, reference: "${confined.output}"}}
nodes: [{name: confined, type: python, source: {type: code, path: node.py}, inputs: {n: "${inputs.n}"}}]
"""
NODE = '''
import pandas as pd
from promptflow.core import tool
from askplot import sandbox

SOURCE = f"""
def draw(df):
    try:
        open({__file__!r})
    except PermissionError:
        return dict(text=str(df.n.sum()) + " confined")
"""

@tool
def confined(n: int) -> str:
    return sandbox.run_draw(SOURCE, pd.DataFrame({"n": [n, n]})).text
'''


@pytest.fixture
def flow(tmp_path):
    folder = tmp_path / "flow"
    folder.mkdir()
    (folder / "flow.dag.yaml").write_text(DAG)
    (folder / "node.py").write_text(NODE)
    return folder


def test_in_batch_workers(flow, tmp_path):
    (tmp_path / "lines.jsonl").write_text("".join(f'{{"n": {n}}}\n' for n in range(4)))
    run = printed_json(pf("run", "create", "--flow", flow, "--data", "lines.jsonl", cwd=tmp_path))
    lines = (tmp_path / run["output"] / "output.jsonl").read_text().splitlines()
    assert sorted(json.loads(line)["text"] for line in lines) == [f"{2 * n} confined" for n in range(4)]


@pytest.mark.parametrize("engine", ["flask", "fastapi"])
def test_in_a_served_flow(flow, engine):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    where = ["--host", "127.0.0.1", "--port", str(port), "--engine", engine, "--skip-open-browser"]
    command = [PF, "flow", "serve", "--source", flow, *where]
    with subprocess.Popen(command, cwd=flow, env=pf_environment(), start_new_session=True) as server:
        try:
            while server.poll() is None:
                try:
                    reply = httpx2.post(f"http://127.0.0.1:{port}/score", json={"n": 21}, timeout=180, trust_env=False)
                    break
                except httpx2.ConnectError:
                    time.sleep(0.2)
        finally:
            os.killpg(server.pid, signal.SIGKILL)
    assert reply.json() == {"text": "42 confined"}
