"""askplot's web server on a free loopback port, and a client for its API."""

import socket
import threading
import time
from contextlib import contextmanager

import httpx
import uvicorn

from askplot.web import Settings, create_app


@contextmanager
def serving(**settings):
    """Gives an httpx client whose base_url is the server's."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        server = uvicorn.Server(uvicorn.Config(create_app(Settings(**settings)), log_level="warning", ws="none"))
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        while thread.is_alive() and not server.started:
            time.sleep(0.01)
        try:
            url = f"http://127.0.0.1:{listener.getsockname()[1]}"
            with httpx.Client(base_url=url, timeout=120, trust_env=False) as client:
                yield client
        finally:
            server.should_exit = True
            thread.join()


class Visitor:
    """One conversation. `visitor("GET", "/tables")` makes any request within it."""

    def __init__(self, client, files=None):
        self.client = client
        self.path = f"/api/conversations/{client.post('/api/conversations').json()['id']}"
        if files:
            self.upload(files).raise_for_status()

    def __call__(self, method, path="", **options):
        return self.client.request(method, self.path + path, **options)

    def upload(self, files):
        return self("POST", "/files", files=[("files", (name, content)) for name, content in files.items()])

    def ask(self, question):
        return self("POST", "/answers", json={"question": question}).raise_for_status().json()

    def table_names(self):
        return [table["name"] for table in self("GET", "/tables").json()["tables"]]
