"""A scripted endpoint on the loopback address that speaks the OpenAI and Azure OpenAI chat protocols.

    plan = submit("SELECT city, sum(sales) AS sales FROM t GROUP BY 1", "bar", x="city", y=["sales"])
    with Endpoint([plan]) as server:
        askplot.Session(frame, model=server.model()).ask("sales by city")
        assert len(server.requests) == 1

The script is a list of replies, or a function from a request's body to a reply. A reply is a string of prose, or what
`call`, `submit`, `reply`, `python` and `failure` return. It tests plumbing, and says nothing of a model's quality.
"""

import json
import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from askplot.llm import Model

KEY = "sk-scripted-0123456789"


@dataclass
class Raw:
    """An HTTP response, sent as it is."""

    status: int
    body: str
    headers: dict = field(default_factory=dict)


def call(name, /, **arguments):
    return {"tool_calls": [{"name": name, "arguments": arguments}]}


def submit(sql, kind="table", **arguments):
    """A plan. Arguments: x, y, color, title, options, steps, assumptions, tasks, python_task, follows_up."""
    return call("answer-submit_plan", sql=sql, kind=kind, **arguments)


def plan(**arguments):
    """The same with any of the arguments, such as a typed `query` alone."""
    return call("answer-submit_plan", **arguments)


def reply(status, text, **arguments):
    """Words in place of a plan. The status is explain, clarify or decline."""
    return call("answer-reply", status=status, text=text, **arguments)


def python(source):
    return f"```python\n{source}\n```"


def failure(status, message="", code=None, headers=None):
    return Raw(status, json.dumps({"error": {"message": message, "code": code}}), headers or {})


class Endpoint:
    def __init__(self, script=(), *, key=KEY, deployment=None):
        """`key=None` accepts any key. With a `deployment`, Azure's routes know only that one."""
        self.script = script if callable(script) else list(script)
        self.key, self.deployment = key, deployment
        self.requests, self.paths = [], []  # of each request: its parsed body, and its path and query
        self._lock = threading.Lock()
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.endpoint = self
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        self.base_url = f"{self.url}/v1"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()

    def model(self, name="scripted", *, azure=False, **options):
        where = {"azure_endpoint": self.url} if azure else {"base_url": self.base_url}
        return Model(name, **{"api_key": KEY, **where, **options})

    def environment(self, name="scripted", *, azure=False):
        """The variables that point another process here."""
        if azure:
            return {"ASKPLOT_MODEL": name, "AZURE_OPENAI_ENDPOINT": self.url, "AZURE_OPENAI_API_KEY": KEY}
        return {"ASKPLOT_MODEL": name, "OPENAI_BASE_URL": self.base_url, "OPENAI_API_KEY": KEY}

    @property
    def sent(self):
        """Everything that was received, as one text."""
        return json.dumps(self.requests, ensure_ascii=False)

    def last_message(self, request=-1):
        return self.requests[request]["messages"][-1]["content"]

    def respond(self, path, headers, body):
        with self._lock:
            self.requests.append(body)
            self.paths.append(path)
            number = len(self.requests)
        azure = path.startswith("/openai/deployments/")
        key = headers.get("api-key") or headers.get("Authorization", "").removeprefix("Bearer ")
        if not azure and path.removeprefix("/openai") not in (
            "/v1/chat/completions",
            "/v1/responses",
            "/v1/embeddings",
            "/api/chat",
        ):
            return failure(404, "Not found")
        if self.key is not None and key != self.key:
            return failure(401, f"Incorrect API key provided: {key}", "invalid_api_key")
        if azure and self.deployment not in (None, path.split("/")[3]):
            return failure(404, "The API deployment for this resource does not exist.", "DeploymentNotFound")
        if callable(self.script):
            scripted = self.script(body)
        else:
            with self._lock:
                scripted = self.script.pop(0) if self.script else failure(400, "The script has no more replies.")
        return scripted if isinstance(scripted, Raw) else Raw(200, json.dumps(_completion(scripted, body, number)))


def _completion(scripted, body, number):
    scripted = {"content": scripted} if isinstance(scripted, str) else scripted
    message = {"role": "assistant", "content": scripted.get("content")}
    if calls := scripted.get("tool_calls"):
        message["tool_calls"] = [
            {"id": f"call_{number}_{index}", "type": "function", "function": _function(**made)}
            for index, made in enumerate(calls)
        ]
    sent, received = len(json.dumps(body)) // 4, len(json.dumps(message)) // 4
    return {
        "id": f"scripted-{number}",
        "object": "chat.completion",
        "created": 0,
        "model": body.get("model", ""),
        "choices": [{"index": 0, "message": message, "finish_reason": "tool_calls" if calls else "stop"}],
        "usage": {"prompt_tokens": sent, "completion_tokens": received, "total_tokens": sent + received},
    }


def _function(name, arguments):
    """Arguments given as a string go out unchanged, so that a script can send broken JSON."""
    return {"name": name, "arguments": arguments if isinstance(arguments, str) else json.dumps(arguments)}


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        response = self.server.endpoint.respond(self.path, self.headers, body)
        content = response.body.encode()
        try:
            self.send_response(response.status)
            for name, value in {"Content-Type": "application/json", **response.headers}.items():
                self.send_header(name, value)
            self.send_header("Content-Length", str(len(content)))
            self.end_headers()
            self.wfile.write(content)
        except ConnectionError:  # the client timed out and left
            pass

    def log_message(self, *_):
        pass
