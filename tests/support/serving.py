"""Run a server on loopback for as long as a test needs it."""

import subprocess
import tempfile
import time
from contextlib import contextmanager

import httpx2


@contextmanager
def serving(command, port, **options):
    """Yields a client, once /health answers."""
    with (
        tempfile.TemporaryFile() as log,
        subprocess.Popen(command, stdout=log, stderr=subprocess.STDOUT, **options) as server,
        httpx2.Client(base_url=f"http://127.0.0.1:{port}", timeout=300, trust_env=False) as client,
    ):
        try:
            deadline = time.monotonic() + 300
            while not _is_healthy(client):
                if server.poll() is not None or time.monotonic() > deadline:
                    log.seek(0)
                    raise AssertionError(f"The server didn't start:\n{log.read().decode()}")
                time.sleep(0.2)
            yield client
        finally:
            server.terminate()


def _is_healthy(client):
    try:
        return client.get("/health").is_success
    except httpx2.TransportError:
        return False
