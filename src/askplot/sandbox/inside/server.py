"""Keeps the libraries loaded, and forks a confined process for each run.

The server never reads a request, so no run inherits another's code or data in its memory.
"""

import ctypes
import gc
import importlib
import json
import os
import pickle
import select
import signal
import socket
from collections.abc import Callable
from contextlib import suppress
from typing import NoReturn

from . import job

CHANNEL = 3  # the one descriptor that a run keeps
PR_SET_PDEATHSIG = 1


def main() -> None:
    control = socket.socket(fileno=os.dup(0))
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    try:
        confine = _tried_confinement()
    except Exception as error:
        control.send(json.dumps({"problem": f"it needs Landlock (Linux 5.13) and libseccomp ({error})"}).encode())
        return
    job.warm_up()
    control.send(json.dumps({"problem": None}).encode())
    _serve(control, confine)


def _tried_confinement() -> Callable[[], None]:
    from .confinement import Confinement  # fails where libseccomp is missing

    confinement = Confinement()
    if (child := os.fork()) == 0:
        try:
            confinement.apply()
            os._exit(0)
        finally:
            os._exit(1)
    if os.waitpid(child, 0)[1] != 0:
        raise OSError("the kernel refused them")
    return confinement.apply


def _serve(control: socket.socket, confine: Callable[[], None]) -> None:
    """Each message brings a run's channel and its lifeline. The run is killed when its lifeline is cut."""
    runs: dict[int, int] = {}
    while True:
        for ready in select.select([control.fileno(), *runs], [], [])[0]:
            if ready in runs:
                child = runs.pop(ready)
                os.kill(child, signal.SIGKILL)
                os.waitpid(child, 0)
                os.close(ready)
                continue
            message, ends, _, _ = socket.recv_fds(control, 4096, 2)
            if not message:
                return
            for module in json.loads(message):
                with suppress(Exception):  # the run meets the same error, and reports it
                    importlib.import_module(module)
            gc.freeze()  # or a collection in the fork would copy every page of the libraries
            channel, lifeline = ends
            if (child := os.fork()) == 0:
                _run(channel, confine)
            os.close(channel)
            runs[lifeline] = child


def _run(channel: int, confine: Callable[[], None]) -> NoReturn:
    try:
        ctypes.CDLL(None).prctl(PR_SET_PDEATHSIG, signal.SIGKILL)
        os.dup2(channel, CHANNEL)
        os.closerange(CHANNEL + 1, os.sysconf("SC_OPEN_MAX"))
        with open(CHANNEL, "rb", closefd=False) as incoming, open(CHANNEL, "wb", closefd=False) as outgoing:
            request = pickle.load(incoming)
            job.limit_resources(request["limits"])
            confine()
            os.write(CHANNEL, b"!")  # the caller's clock starts here
            outgoing.write(job.reply_to(request))
    finally:
        os._exit(0)
