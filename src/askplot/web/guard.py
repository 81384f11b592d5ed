"""What every request passes before a route sees it: Host, Origin, the token and the size of its body."""

import re
import secrets
from ipaddress import ip_address

from fastapi import HTTPException
from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from askplot.web.errors import Refusal, error_response
from askplot.web.settings import MEGABYTE, Settings

MAX_JSON_BYTES = 64_000
FORM_OVERHEAD = 64_000  # the boundaries and names around uploaded files

PAGE_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; frame-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
HEADERS = {
    "Content-Security-Policy": PAGE_POLICY,
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
}


class Guard:
    def __init__(self, app: ASGIApp, settings: Settings) -> None:
        self.app, self.settings = app, settings

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self.app(scope, receive, send)
            return
        path, headers = scope["path"], Headers(scope=scope)
        send = _with_headers(send, "no-store" if path.startswith("/api/") else "no-cache")
        limit, too_large = self._body_limit(path)
        try:
            self._check_caller(path, headers)
            if int(headers.get("content-length", 0)) > limit:
                raise Refusal(413, too_large)
        except Refusal as refusal:
            await error_response(refusal)(scope, receive, send)
            return
        await self.app(scope, _limited(receive, limit, too_large), send)

    def _check_caller(self, path: str, headers: Headers) -> None:
        host, token = headers.get("host", "").lower(), self.settings.token
        # A page elsewhere can point a name of its own at this machine. With a token, that gains it nothing.
        if token is None and not is_loopback(re.sub(r":\d+$", "", host)):
            raise Refusal(403, "This server answers only to localhost. Set ASKPLOT_TOKEN to reach it by another name.")
        if headers.get("origin", f"http://{host}").lower() not in (f"http://{host}", f"https://{host}"):
            raise Refusal(403, "This request came from another site's page.")
        if token is not None and path.startswith("/api/"):
            offered = headers.get("authorization", "").encode("latin-1")
            if not secrets.compare_digest(offered, f"Bearer {token}".encode()):
                raise Refusal(401, "This server needs its access token.")

    def _body_limit(self, path: str) -> tuple[int, str]:
        if path.endswith("/files"):
            megabytes = self.settings.upload_mb
            return megabytes * MEGABYTE + FORM_OVERHEAD, f"The upload is larger than the limit of {megabytes} MB."
        return MAX_JSON_BYTES, f"The request is larger than the limit of {MAX_JSON_BYTES:,} bytes."


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host.removeprefix("[").removesuffix("]")).is_loopback
    except ValueError:
        return host == "localhost"


def _with_headers(send: Send, caching: str) -> Send:
    async def sending(message: Message) -> None:
        if message["type"] == "http.response.start":
            headers = MutableHeaders(scope=message)
            for name, value in (*HEADERS.items(), ("Cache-Control", caching)):
                headers.setdefault(name, value)
        await send(message)

    return sending


def _limited(receive: Receive, limit: int, too_large: str) -> Receive:
    """For a body that is sent in chunks, with no length declared."""
    received = 0

    async def receiving() -> Message:
        nonlocal received
        message = await receive()
        received += len(message.get("body", b""))
        if received > limit:
            raise HTTPException(413, too_large)  # the one exception that FastAPI's body parser lets through
        return message

    return receiving
