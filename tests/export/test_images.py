import asyncio
import io
import os
import re
import socket
import subprocess
import sys

import pytest
from PIL import Image, ImageChops
from tests.support.drawing import needs_chromium
from tests.support.gallery import example_answer

from askplot import export
from askplot.core.errors import AskplotError


def test_images_of_each_format_keep_other_scripts(chinese):
    needs_chromium()
    swapped = {**chinese, "layout": {**chinese["layout"]}}
    swapped["layout"]["xaxis"] = {**chinese["layout"]["xaxis"], "labelalias": {"华东": "西北", "华南": "东部"}}
    state_map = export.figure_json(example_answer("map-states").figure)
    jobs = [(chinese, "png", 400), (swapped, "png", 400), (chinese, "svg", 400), (state_map, "pdf", 600)]

    async def inside_a_notebook():
        return export.images(jobs)

    png, other_png, svg, pdf = asyncio.run(inside_a_notebook())
    first, second = (Image.open(io.BytesIO(picture)).convert("RGB") for picture in (png, other_png))
    assert first.width == 800
    assert ImageChops.difference(first, second).getbbox()  # with no font for them, both would show the same boxes
    assert ">华东<" in svg.decode()
    assert pdf.startswith(b"%PDF") and len(re.findall(rb"/Type /Page\b", pdf)) == 1


def test_a_missing_kaleido_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "kaleido", None)
    with pytest.raises(AskplotError, match=r"pip install .*\[image\]"):
        export.image({"data": [], "layout": {}}, "png")


def test_a_missing_browser_is_named(monkeypatch, tmp_path):
    monkeypatch.setenv("BROWSER_PATH", str(tmp_path / "absent"))
    with pytest.raises(AskplotError, match="needs Chromium or Chrome"):
        export.image({"data": [], "layout": {}}, "png")


@pytest.mark.parametrize(
    ("format", "width", "reason"), [("gif", 400, "png, svg or pdf"), ("png", 10**6, "pixels wide")]
)
def test_an_impossible_image_is_refused(format, width, reason):
    with pytest.raises(AskplotError, match=reason):
        export.image({"data": [], "layout": {}}, format, width)


def test_the_browser_makes_no_request_of_its_own():
    """In a process of its own, because libraries that other tests import have threads that would use the proxy."""
    needs_chromium()
    draw = "from askplot import export; export.images([({'data': [{'type': 'bar', 'y': [1]}]}, 'svg', 400)])"
    with socket.create_server(("127.0.0.1", 0)) as proxy:
        url = f"http://127.0.0.1:{proxy.getsockname()[1]}"
        proxied = dict.fromkeys(("http_proxy", "https_proxy", "HTTP_PROXY", "HTTPS_PROXY"), url)
        subprocess.run([sys.executable, "-c", draw], env={**os.environ, **proxied}, check=True)
        proxy.setblocking(False)
        with pytest.raises(BlockingIOError):
            proxy.accept()
