"""Many clients at once, on loopback, against the served flow (both engines) and `askplot serve`.

python benchmarks/load.py [--requests N] [--clients N] [--only embedded|model] [--servers NAME ...]

Each request names a customer of its own, so an answer that was meant for another request can't pass. With a model,
some requests meet an endpoint that hangs or fails, and only those may get an error.
"""

import argparse
import json
import os
import re
import shutil
import socket
import subprocess
import sys
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from statistics import quantiles
from typing import Any

import httpx2
import psutil

ROOT = Path(__file__).parents[1]
SERVERS = ("flow-flask", "flow-fastapi", "page")
CHANNELS = ("web", "store", "phone")
MODEL_SECONDS = 20
FAULTS = {7: "hang", 19: 429, 31: 500}  # by the request's number, in each 50
FLAT = 1.1  # memory may grow by this factor over the second half of the requests


@dataclass(frozen=True)
class Case:
    question: str
    statuses: tuple[str, ...]
    values: tuple[int, ...] = ()


def amounts(number: int) -> tuple[int, ...]:
    return tuple(10 * number + place + 1 for place in range(len(CHANNELS)))


def case(number: int, with_model: bool) -> Case:
    customer = f"C{number:05}"
    if with_model and number % 50 in FAULTS:
        return Case(f"total amount for customer {customer}", ("error",))
    if number % 10 == 3:
        return Case(f"plot unicorn sightings for customer {customer}", ("declined", "clarify"))
    if number % 10 < 5:
        return Case(f"total amount for customer {customer}", ("chart", "answer"), (sum(amounts(number)),))
    return Case(f"total amount by channel for customer {customer}", ("chart",), amounts(number))


class ScriptedModel(BaseHTTPRequestHandler):
    def do_POST(self) -> None:
        sent = self.rfile.read(int(self.headers["Content-Length"])).decode()
        topic, customer = re.findall(r"(sightings|amount|by channel) for customer (C\d+)", sent)[-1]
        fault = FAULTS.get(int(customer[1:]) % 50)
        if fault == "hang":
            time.sleep(MODEL_SECONDS + 5)
        body = json.dumps({"error": {"message": "scripted"}} if fault else completion(topic, customer)).encode()
        with suppress(ConnectionError):
            self.send_response(fault if isinstance(fault, int) else 200)
            self.send_header("Content-Type", "application/json")
            self.end_headers()
            self.wfile.write(body)

    def log_message(self, *_: Any) -> None:
        pass


def completion(topic: str, customer: str) -> dict[str, Any]:
    total = f"sum(amount) AS total FROM sales WHERE customer = '{customer}'"
    by_channel = f"SELECT channel, {total} GROUP BY 1"
    name, arguments = {
        "sightings": ("reply", {"status": "decline", "text": "The data has no such thing."}),
        "amount": ("submit_plan", {"sql": f"SELECT {total}", "kind": "value", "y": ["total"]}),
        "by channel": ("submit_plan", {"sql": by_channel, "kind": "bar", "x": "channel", "y": ["total"]}),
    }[topic]
    call = {"id": "1", "type": "function", "function": {"name": f"answer-{name}", "arguments": json.dumps(arguments)}}
    choice = {"index": 0, "finish_reason": "tool_calls", "message": {"role": "assistant", "tool_calls": [call]}}
    return {"id": "1", "object": "chat.completion", "created": 0, "model": "scripted", "choices": [choice]}


def prepare(folder: Path, requests: int) -> dict[str, str]:
    """Write the table and a quiet Prompt Flow home, and give the servers' environment."""
    rows = [f"C{n:05},{c},{amount}" for n in range(requests) for c, amount in zip(CHANNELS, amounts(n), strict=True)]
    (folder / "sales.csv").write_text("\n".join(["customer,channel,amount", *rows]))
    (folder / ".promptflow").mkdir()
    (folder / ".promptflow/pf_version_check.json").write_text('{"last_check_time": "2999-01-01 00:00:00.000000"}')
    shutil.copy(ROOT / "pf.yaml", folder / ".promptflow")
    inherited = {name: value for name, value in os.environ.items() if not re.match("ASKPLOT|(AZURE_)?OPENAI", name)}
    own = {"HOME": folder, "ASKPLOT_HOME": folder / "state", "ASKPLOT_SERVED_DATA": folder / "sales.csv"}
    return inherited | {"APPLICATIONINSIGHTS_CONTROLPLANE_DISABLED": "true"} | {k: str(v) for k, v in own.items()}


@contextmanager
def started(server: str, folder: Path, environment: dict[str, str]) -> Iterator[tuple[httpx2.Client, psutil.Process]]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    programs, engine = Path(sys.executable).parent, server.removeprefix("flow-")
    command = [str(programs / "askplot"), "serve", "sales.csv", "--no-browser"]
    if server != "page":
        flow = str(ROOT / "flows/viz_flow")
        command = [str(programs / "pf"), "flow", "serve", "--source", flow, "--engine", engine, "--skip-open-browser"]
    command += ["--host", "127.0.0.1", "--port", str(port)]
    limits = httpx2.Limits(max_keepalive_connections=0)  # a server may close an idle connection as it is reused
    with (
        (folder / "log").open("w") as log,
        subprocess.Popen(command, cwd=folder, env=environment, stdout=log, stderr=log) as process,
        httpx2.Client(base_url=f"http://127.0.0.1:{port}", timeout=300, limits=limits, trust_env=False) as client,
    ):
        try:
            while process.poll() is None:
                with suppress(httpx2.TransportError):
                    client.get("/health")
                    break
                time.sleep(0.2)
            else:
                sys.exit(f"{server} didn't start:\n{(folder / 'log').read_text()}")
            yield client, psutil.Process(process.pid)
        finally:
            process.terminate()


def verdict(response: httpx2.Response, expected: Case) -> str:
    if response.status_code != 200:
        return f"HTTP {response.status_code}"
    answer = response.json()
    values = sorted(value for row in answer["table"] or [] for value in row.values() if not isinstance(value, str))
    if answer["question"] != expected.question or (values and tuple(values) != expected.values):
        return "another request's answer"
    if answer["status"] not in expected.statuses or tuple(values) != expected.values:
        return f"unexpected {answer['status']}: {re.sub(r'C[0-9]+', 'C', answer['text'])[:150]}"
    return "right" if answer["status"] != "error" else "model fault reported"


class Load:
    def __init__(self, server: str, client: httpx2.Client, process: psutil.Process, with_model: bool) -> None:
        self.server, self.client, self.process, self.with_model = server, client, process, with_model
        self.visitor = threading.local()

    def send(self, number: int) -> tuple[str, float, float]:
        """The verdict on one request, its seconds, and the server's memory after it."""
        expected, path, start = case(number, self.with_model), "/score", time.perf_counter()
        try:
            if self.server == "page":
                path = self._conversation(number)
            if number % 50 == 44:
                status = self.client.post(path, content="{not json").status_code
                outcome = "bad request refused" if 400 <= status < 500 else f"HTTP {status}"
            else:
                outcome = verdict(self.client.post(path, json={"question": expected.question}), expected)
        except httpx2.HTTPError as error:
            outcome = repr(error)
        return outcome, time.perf_counter() - start, self.process.memory_info().rss / 10**6

    def _conversation(self, number: int) -> str:
        """Each client keeps its conversation, but now and then abandons it, as visitors do."""
        if number % 5 == 0 or not hasattr(self.visitor, "path"):
            created = self.client.post("/api/conversations").raise_for_status().json()
            self.visitor.path = f"/api/conversations/{created['id']}/answers"
        else:
            self.client.delete(self.visitor.path).raise_for_status()
        return str(self.visitor.path)


def measure(server: str, model_url: str | None, args: argparse.Namespace) -> bool:
    with tempfile.TemporaryDirectory() as scratch:
        environment = prepare(Path(scratch), args.requests)
        if model_url:
            environment |= {"ASKPLOT_MODEL": "scripted", "OPENAI_BASE_URL": model_url, "OPENAI_API_KEY": "none"}
            environment["ASKPLOT_TIMEOUT"] = str(MODEL_SECONDS)
        with started(server, Path(scratch), environment) as (client, process), ThreadPoolExecutor(args.clients) as pool:
            start, load = time.perf_counter(), Load(server, client, process, bool(model_url))
            idle = sum(process.cpu_times()[:2])
            outcomes, seconds, memory = zip(*pool.map(load.send, range(args.requests)), strict=True)
            rate, cpu = args.requests / (time.perf_counter() - start), sum(process.cpu_times()[:2]) - idle
    quarters = [max(memory[len(memory) * n // 4 : len(memory) * (n + 1) // 4]) for n in range(4)]
    flat = quarters[3] <= FLAT * quarters[1] or args.requests < 1000  # a short run is all warm-up
    passed = flat and set(outcomes) <= {"right", "model fault reported", "bad request refused"}
    median, slow = (quantiles(seconds, n=10)[cut] for cut in (4, 8))
    planner = "model" if model_url else "embedded"
    print(
        f"{server}, {planner}: {'passed' if passed else 'FAILED'} {dict(Counter(outcomes))}\n"
        f"  {rate:.1f} requests a second, {1000 * cpu / args.requests:.0f} ms of CPU each; median {median:.2f} s, "
        f"90% in {slow:.2f} s; peak MB in each quarter: {', '.join(f'{peak:.0f}' for peak in quarters)}",
        flush=True,
    )
    return passed


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--requests", type=int, default=2000, help="for each server and planner")
    parser.add_argument("--clients", type=int, default=16)
    parser.add_argument("--only", choices=["embedded", "model"])
    parser.add_argument("--servers", nargs="+", choices=SERVERS, default=SERVERS)
    args = parser.parse_args()
    ThreadingHTTPServer.request_queue_size = 128
    with ThreadingHTTPServer(("127.0.0.1", 0), ScriptedModel) as model:
        threading.Thread(target=model.serve_forever, daemon=True).start()
        urls = {"embedded": None, "model": f"http://127.0.0.1:{model.server_port}/v1"}
        planners = [args.only] if args.only else list(urls)
        results = [measure(server, urls[planner], args) for planner in planners for server in args.servers]
        model.shutdown()
    return int(not all(results))


if __name__ == "__main__":
    sys.exit(main())
