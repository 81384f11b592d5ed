"""askplot's web server on a free loopback port, and a client for its API."""

import socket
import threading
import time
from contextlib import contextmanager

import httpx2
import uvicorn

from askplot.web import Settings, create_app


@contextmanager
def serving(**settings):
    """Gives an httpx2 client whose base_url is the server's."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        server = uvicorn.Server(uvicorn.Config(create_app(Settings(**settings)), log_level="warning", ws="none"))
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        while thread.is_alive() and not server.started:
            time.sleep(0.01)
        try:
            url = f"http://127.0.0.1:{listener.getsockname()[1]}"
            with httpx2.Client(base_url=url, timeout=120, trust_env=False) as client:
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

    def card(self, question):
        return self("POST", "/page/cards", json={"question": question}).raise_for_status().json()

    def form(self, target, values=None):
        """A control's fields, by label."""
        fields = self("POST", "/page/forms", json={"target": target, "values": values or {}}).raise_for_status().json()
        return {field["label"]: field for field in fields}

    def fill(self, target, by_label, remove=False):
        """Set the fields in turn, as a visitor would, and apply them."""
        values = {}
        for label, value in by_label.items():
            field = self.form(target, values)[label]
            assert field["type"] != "choice" or value in field["options"]
            values[field["name"]] = value
        return self("POST", "/page/changes", json={"target": target, "values": values, "remove": remove})

    def change(self, card, slot, by_label=None, index=None, remove=False):
        response = self.fill({"answer": card["id"], "slot": slot, "index": index}, by_label or {}, remove)
        assert response.status_code == 200, response.text
        return response.json()


SHOP = """day,region,product,sales,units
2024-01-15,North,Tea,10,1
2024-02-15,North,Coffee,30,2
2024-02-20,South,Tea,20,4
2025-01-15,South,Coffee,5,1
2025-02-15,West,Tea,8,9
2025-03-15,North,Tea,2,3
"""


def totals(answer):
    return dict(row.values() for row in answer["table"])
