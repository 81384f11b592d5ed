"""PNG, SVG and PDF, drawn by Kaleido in a headless Chromium."""

import base64
import os
import shutil
import socket
from collections.abc import AsyncIterator, Coroutine, Sequence
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Literal, TypeVar

from askplot.core.errors import AskplotError, how_to_install
from askplot.export.page import geo_assets, in_script, page_js

ImageFormat = Literal["png", "svg", "pdf"]
Made = TypeVar("Made")
DEFAULT_WIDTH = 900
WIDTHS = range(280, 4001)
TALLEST_SHARP_PNG = 6000  # a taller one isn't doubled, since a browser's canvas has a limit
_PATIENCE = 120  # seconds
_BROWSERS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome", "msedge")

# Kaleido hands each figure to `Plotly.toImage`, so that is where it is fitted to its width, as on a page.
_FIT_FIRST = """
const toImage = Plotly.toImage;
Plotly.toImage = async (figure, options) => {
  const element = document.body.appendChild(document.createElement("div"));
  try {
    await drawFigureAt(element, {data: figure.data, layout: figure.layout}, options.width);
    const {width, height} = element.layout;
    document.head.appendChild(document.createElement("style")).textContent =
      `@page { size: ${width}px ${height}px; margin: 0; } img { display: block; }`;
    return await toImage(element, {...options, height});
  } finally {
    Plotly.purge(element);
    element.remove();
  }
};
"""


def image(figure: dict[str, Any], format: ImageFormat, width: int | None = None) -> bytes:
    """A figure's plain JSON as an image `width` wide, or as wide as its canvas. A PNG has two pixels for each."""
    layout = figure.get("layout", {})
    canvas = layout.get("width") if isinstance(layout.get("meta"), dict) and "gap" in layout["meta"] else None
    return images([(figure, format, width or canvas or DEFAULT_WIDTH)])[0]


def images(jobs: Sequence[tuple[dict[str, Any], ImageFormat, int]]) -> list[bytes]:
    """Several images from one start of the browser, which takes far longer than an image does."""
    for _, format, width in jobs:
        if format not in ("png", "svg", "pdf"):
            raise AskplotError(f"An image can be png, svg or pdf, not {format!r}.")
        if width not in WIDTHS:
            raise AskplotError(f"An image can be {WIDTHS[0]} to {WIDTHS[-1]} pixels wide, not {width}.")
    return _finished(_render(jobs))


def printed(page: str) -> bytes:
    """An HTML page as a PDF on A4, once its promise `window.drawn` is kept."""
    return _finished(_print(page))


def _finished(work: Coroutine[Any, Any, Made]) -> Made:
    import asyncio  # slow to import, and a first chart doesn't need it
    from concurrent.futures import ThreadPoolExecutor

    with ThreadPoolExecutor(1) as thread:  # the caller may be inside an event loop, as in a notebook
        return thread.submit(asyncio.run, work).result()


async def _render(jobs: Sequence[tuple[dict[str, Any], ImageFormat, int]]) -> list[bytes]:
    outlines = {name: shapes for figure, _, _ in jobs for name, shapes in geo_assets(figure).items()}
    async with _browser(outlines) as (painter, _):
        return [await painter.calc_fig(figure, _options(figure, *rest)) for figure, *rest in jobs]


async def _print(page: str) -> bytes:
    import asyncio

    async with _browser({}) as (browser, folder):
        (folder / "page.html").write_text(page, encoding="utf-8")
        tab = await browser.create_tab("about:blank")
        loaded = tab.subscribe_once("Page.loadEventFired")
        await tab.send_command("Page.enable")
        await tab.send_command("Page.navigate", {"url": (folder / "page.html").as_uri()})
        await asyncio.wait_for(loaded, _PATIENCE)
        drawn = {"expression": "window.drawn.then(() => true)", "awaitPromise": True}
        reply = await asyncio.wait_for(tab.send_command("Runtime.evaluate", drawn), _PATIENCE)
        if reply["result"]["result"].get("value") is not True:
            raise RuntimeError("the page's charts were not drawn")
        reply = await tab.send_command("Page.printToPDF", {"paperWidth": 8.27, "paperHeight": 11.69})
        return base64.b64decode(reply["result"]["data"])


@asynccontextmanager
async def _browser(outlines: dict[str, Any]) -> AsyncIterator[tuple[Any, Path]]:
    """Kaleido's browser, which can reach no network, and a folder for its files."""
    try:
        import kaleido
        from kaleido.errors import ChromeNotFoundError
    except ImportError:
        raise AskplotError(f"Saving an image needs Kaleido. HTML needs nothing. {how_to_install('image')}") from None

    browser = os.environ.get("BROWSER_PATH") or next(filter(None, map(shutil.which, _BROWSERS)), None)
    with TemporaryDirectory(prefix="askplot-", ignore_cleanup_errors=True) as folder, socket.socket() as dead_end:
        dead_end.bind(("127.0.0.1", 0))  # a browser calls home, so its proxy is a port that never listens
        proxy = f"http://127.0.0.1:{dead_end.getsockname()[1]}"
        script = Path(folder) / "askplot.js"
        assets = f"window.PlotlyGeoAssets = {{topojson: {in_script(outlines)}}};"
        script.write_text("\n".join([assets, page_js(), _FIT_FIRST]), encoding="utf-8")
        page = kaleido.PageGenerator(mathjax=False, others=[(script.as_uri(), "utf-8")])
        try:
            async with kaleido.Kaleido(page_generator=page, path=browser, proxy_server=proxy) as painter:
                yield painter, Path(folder)
        except ChromeNotFoundError:
            raise AskplotError(
                "Saving an image needs Chromium or Chrome, and none was found. Install one, or set BROWSER_PATH to it. "
                "HTML needs no browser."
            ) from None
        except Exception as error:  # Kaleido and the browser fail in many ways, and share no base class
            raise AskplotError(f"The browser couldn't draw the image ({type(error).__name__}: {error}).") from None


def _options(figure: dict[str, Any], format: Any, width: Any) -> Any:
    height = figure.get("layout", {}).get("height") or 520
    scale = 2 if format == "png" and height <= TALLEST_SHARP_PNG else 1
    return {"format": format, "width": width, "height": height, "scale": scale}
