"""The page's own routes, which are not part of the API."""

import base64
import gzip
import hashlib
import mimetypes
from functools import cache
from importlib.metadata import version
from pathlib import Path

from anyio import to_thread
from fastapi import APIRouter, FastAPI, Request, Response
from fastapi.responses import FileResponse, HTMLResponse, JSONResponse
from fastapi.staticfiles import StaticFiles

from askplot import export
from askplot.web.api import ANSWER, Conversations

STATIC = Path(__file__).parent / "static"

# Plotly needs eval for WebGL, and inline styles. So it runs in a frame that has no origin, and can load nothing.
CHART_POLICY = (
    "sandbox allow-scripts allow-downloads; default-src 'none'; script-src 'sha256-{script}' 'unsafe-eval'; "
    "style-src 'unsafe-inline'; img-src data: blob:; worker-src blob:; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'self'"
)
CHART_START = '<!doctype html><html lang="en"><title>Chart</title><body style="margin:0;overflow:hidden">'

router = APIRouter(include_in_schema=False)


def add_to(app: FastAPI) -> None:
    mimetypes.add_type("text/javascript", ".js")  # Windows may say text/plain, which a browser won't run as a module
    app.include_router(router)
    app.mount("/static", StaticFiles(directory=STATIC))


@router.get("/")
async def index() -> Response:
    return FileResponse(STATIC / "index.html")


@router.get("/chart")
def chart_frame() -> Response:
    script = export.page_js() + (STATIC / "frame.js").read_text(encoding="utf-8")
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    page = f"{CHART_START}<script>{script}</script>"
    return HTMLResponse(page, headers={"Content-Security-Policy": CHART_POLICY.format(script=digest)})


@router.get("/plotly.js")
def plotly_js(request: Request) -> Response:
    headers = {"ETag": f'W/"{version("plotly")}"', "Vary": "Accept-Encoding"}
    if request.headers.get("if-none-match") == headers["ETag"]:
        return Response(status_code=304, headers=headers)
    if "gzip" in request.headers.get("accept-encoding", ""):
        return Response(_packed_plotly(), media_type="text/javascript", headers=headers | {"Content-Encoding": "gzip"})
    return Response(export.plotly_js(), media_type="text/javascript", headers=headers)


@router.get(f"/api{ANSWER}/outlines")
async def outlines(id: str, answer_id: str, conversations: Conversations) -> Response:
    """What Plotly would otherwise fetch from its CDN to draw a map."""
    answer = await to_thread.run_sync(conversations.find(id).plain, answer_id)
    return JSONResponse(await to_thread.run_sync(export.geo_assets, answer["figure"] or {}))


@cache
def _packed_plotly() -> bytes:
    return gzip.compress(export.plotly_js(), compresslevel=4)
