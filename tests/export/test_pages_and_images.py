import asyncio
import io
import re
import sys

import pytest
from PIL import Image, ImageChops
from tests.support.charts import draw
from tests.support.drawing import browser_page, needs_chromium
from tests.support.gallery import example_answer

import askplot
from askplot import export
from askplot.core.errors import AskplotError


@pytest.fixture(scope="module")
def chinese(tmp_path_factory):
    path = tmp_path_factory.mktemp("tables") / "sales.csv"
    path.write_text("地区,销售额\n华东,1200\n华南,800\n", encoding="utf-8")
    return askplot.Session(path, record=False).ask("销售额 by 地区").to_dict()["figure"]


class TestPages:
    @pytest.fixture(scope="class")
    def page(self):
        with browser_page() as page:
            yield page

    @pytest.fixture
    def show(self, page, tmp_path):
        """Opens an exported page, and fails on any error or any request but the one for the page."""
        trouble = []
        page.on("request", lambda request: request.is_navigation_request() or trouble.append(request.url))
        page.on("console", lambda message: message.type == "error" and trouble.append(message.text))
        page.on("pageerror", lambda error: trouble.append(error))

        def show(figure, text=""):
            path = tmp_path / "chart.html"
            path.write_text(export.html(figure, text), encoding="utf-8")
            page.goto(path.as_uri())
            page.wait_for_selector("#chart[aria-busy=false]")
            return page

        yield show
        assert trouble == []

    def test_other_scripts_are_intact(self, show, chinese):
        assert {"华东", "华南", "地区"} <= set(show(chinese).locator("svg text").all_text_contents())

    @pytest.mark.parametrize(("name", "areas"), [("map-countries", 141), ("map-geojson", 4)])
    def test_maps_draw_offline(self, show, name, areas):
        page = show(export.figure_json(example_answer(name).figure))
        assert page.locator(".choroplethlocation[d]").count() == areas

    def test_markup_in_the_data_shows_as_text(self, show):
        cell = "</script><b>x</b>"
        page = show(draw({"name": [cell], "n": [1]}, "bar", "name", "n", title=cell).figure, cell)
        assert page.locator("svg text").all_text_contents().count(cell) == 2
        assert page.title() == cell

    def test_there_is_a_description_and_no_upload_button(self, show, chinese):
        page = show(chinese, "华东 leads.")
        assert re.fullmatch(r"Bar chart of .* 华东 leads\.", page.locator("#chart").get_attribute("aria-label"))
        buttons = [button.get_attribute("data-title") for button in page.locator(".modebar-btn").all()]
        assert buttons
        assert not [title for title in buttons if re.search("share|cloud|studio", title, re.IGNORECASE)]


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
    with pytest.raises(AskplotError, match=r"askplot\[image\]"):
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
