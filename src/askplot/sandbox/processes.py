"""Carries one request to a sandbox process and its reply back, within the limits."""

import atexit
import json
import os
import socket
import subprocess
import sys
import tempfile
import threading
import time
from dataclasses import dataclass
from pathlib import Path

from askplot.core.errors import AskplotError, PlanError
from askplot.sandbox.libraries import library_folders

MEGABYTE = 1 << 20
START_SECONDS = 120  # to import the libraries on a cold, busy machine; not counted against the code's own time
RUNS_AT_ONCE = 4

ENVIRONMENT = {
    "ARROW_DEFAULT_MEMORY_POOL": "system",  # the other pools reserve more address space than a run is allowed
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
    "LOKY_MAX_CPU_COUNT": "1",
    "JOBLIB_MULTIPROCESSING": "0",
    "PYTHONHASHSEED": "0",
    "PYTHONUTF8": "1",
    "TZ": "UTC",
}
NEEDED_TO_START_PYTHON = ("LD_LIBRARY_PATH", "SYSTEMROOT")


@dataclass(frozen=True)
class Limits:
    seconds: float = 30
    memory_mb: int = 1024  # beyond the libraries and the data
    output_mb: int = 20


class _ForkServer:
    """A clean interpreter that has the libraries loaded, and forks one confined process for each run."""

    def __init__(self) -> None:
        self.control, theirs = socket.socketpair(socket.AF_UNIX, socket.SOCK_SEQPACKET)
        with theirs:
            self.process = subprocess.Popen(
                _command("server"),
                env=_environment(),
                cwd="/",
                stdin=theirs.fileno(),
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                start_new_session=True,  # out of reach of the terminal; it ends when `control` closes
            )
        self.owner = os.getpid()
        self.control.settimeout(START_SECONDS)
        try:
            greeting = self.control.recv(4096)
        except TimeoutError:
            greeting = b""
        if not greeting:
            self.stop()
            raise AskplotError("The sandbox's process didn't start. Check that pandas and plotly can be imported.")
        self.problem: str | None = json.loads(greeting)["problem"]

    def stop(self) -> None:
        self.control.close()
        if self.owner == os.getpid():
            self.process.kill()
            self.process.wait()


_server: _ForkServer | None = None
_starting = threading.Lock()
_slots = threading.Semaphore(RUNS_AT_ONCE)


def unavailable_reason() -> str | None:
    """Why code can't be confined on this machine, or None if it can."""
    if sys.platform != "linux":
        return "confinement needs Linux"
    return _running_server().problem


def run_confined(request: bytes, preload: list[str], limits: Limits) -> bytes:
    with _slots:
        channel, their_channel = socket.socketpair()
        lifeline, their_lifeline = socket.socketpair()
        with channel, lifeline:
            with their_channel, their_lifeline:
                _request_fork(preload, [their_channel.fileno(), their_lifeline.fileno()])
            try:
                return _exchange(channel, request, limits)
            finally:
                # The server now kills the process. Closing wouldn't do: a fork of ours may hold a copy of this end.
                lifeline.shutdown(socket.SHUT_RDWR)


def run_unconfined(request: bytes, limits: Limits) -> bytes:
    """A new interpreter with a clean environment and an empty working folder, which the OS doesn't confine."""
    with _slots, tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile() as reply:
        try:
            subprocess.run(
                _command("job"),
                env=_environment(),
                cwd=folder,
                input=request,
                stdout=reply,
                stderr=subprocess.DEVNULL,
                timeout=limits.seconds,
            )
        except subprocess.TimeoutExpired:
            raise _too_slow(limits) from None
        if reply.seek(0, os.SEEK_END) > limits.output_mb * MEGABYTE:
            raise _too_large(limits)
        reply.seek(0)
        return reply.read()


def _exchange(channel: socket.socket, request: bytes, limits: Limits) -> bytes:
    channel.settimeout(START_SECONDS)
    try:
        channel.sendall(request)
        started = channel.recv(1)
    except OSError:
        started = b""
    if not started:
        raise AskplotError("The sandbox couldn't start a confined process, so the code was not run.")
    deadline = time.monotonic() + limits.seconds
    reply = bytearray()
    while not reply.endswith(b"\n"):
        if (remaining := deadline - time.monotonic()) <= 0:
            raise _too_slow(limits)
        channel.settimeout(remaining)
        try:
            chunk = channel.recv(MEGABYTE)
        except TimeoutError:
            raise _too_slow(limits) from None
        if not chunk:
            break
        reply += chunk
        if len(reply) > limits.output_mb * MEGABYTE:
            raise _too_large(limits)
    return bytes(reply)


def _request_fork(preload: list[str], ends: list[int]) -> None:
    message = [json.dumps(preload).encode()]
    server = _running_server()
    try:
        socket.send_fds(server.control, message, ends)
    except OSError:  # something ended the server since the last run
        socket.send_fds(_running_server(replacing=server).control, message, ends)


def _running_server(replacing: _ForkServer | None = None) -> _ForkServer:
    global _server
    with _starting:
        if _server is not None and _server is replacing:
            _stop_server()
        if _server is None:
            _server = _ForkServer()
        return _server


@atexit.register
def _stop_server() -> None:
    global _server
    if _server is not None:
        _server.stop()
        _server = None


def _renew_locks() -> None:
    """A fork, such as a Prompt Flow batch worker, can share the server, but not locks that other threads held."""
    global _starting, _slots
    _starting, _slots = threading.Lock(), threading.Semaphore(RUNS_AT_ONCE)


if sys.platform != "win32":
    os.register_at_fork(after_in_child=_renew_locks)


def _command(module: str) -> list[str]:
    # `inside` is loaded as a package of its own, with no .pth file run, so the process holds nothing but libraries.
    start = f"import sys; sys.path += sys.argv[1:]; from inside.{module} import main; sys.path.pop(); main()"
    return [sys.executable, "-S", "-P", "-c", start, *library_folders(), str(Path(__file__).parent)]


def _environment() -> dict[str, str]:
    return ENVIRONMENT | {name: os.environ[name] for name in NEEDED_TO_START_PYTHON if name in os.environ}


def _too_slow(limits: Limits) -> PlanError:
    return PlanError.about_schema(f"The code was stopped after {limits.seconds:g} seconds. Do less work in it.")


def _too_large(limits: Limits) -> PlanError:
    return PlanError.about_schema(f"The code returned more than {limits.output_mb} MB. Aggregate or sample first.")
