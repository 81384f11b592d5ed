import re

import pytest
from tests.support.charts import draw
from tests.support.drawing import browser_page
from tests.support.gallery import example_answer

from askplot import export


@pytest.fixture(scope="module")
def page():
    with browser_page() as page:
        yield page


@pytest.fixture
def show(page, tmp_path):
    """Opens an exported page, and fails on any error or any request but the one for the page."""
    trouble = []
    page.on("request", lambda request: request.is_navigation_request() or trouble.append(request.url))
    page.on("console", lambda message: message.type == "error" and trouble.append(message.text))
    page.on("pageerror", lambda error: trouble.append(error))

    def show(figure, text=""):
        path = tmp_path / "chart.html"
        path.write_bytes(export.html(figure, text))
        page.goto(path.as_uri())
        page.wait_for_selector("#chart[aria-busy=false]")
        return page

    yield show
    assert trouble == []


def test_other_scripts_are_intact(show, chinese):
    assert {"华东", "华南", "地区"} <= set(show(chinese).locator("svg text").all_text_contents())


@pytest.mark.parametrize(("name", "areas"), [("map-countries", 141), ("map-geojson", 4)])
def test_maps_draw_offline(show, name, areas):
    page = show(export.figure_json(example_answer(name).figure))
    assert page.locator(".choroplethlocation[d]").count() == areas


def test_markup_in_the_data_shows_as_text(show):
    cell = "</script><b>x</b>"
    page = show(draw({"name": [cell], "n": [1]}, "bar", "name", "n", title=cell).figure, cell)
    assert page.locator("svg text").all_text_contents().count(cell) == 2
    assert page.title() == cell


def test_there_is_a_description_and_no_upload_button(show, chinese):
    page = show(chinese, "华东 leads.")
    assert re.fullmatch(r"Bar chart of .* 华东 leads\.", page.locator("#chart").get_attribute("aria-label"))
    buttons = [button.get_attribute("data-title") for button in page.locator(".modebar-btn").all()]
    assert buttons
    assert not [title for title in buttons if re.search("share|cloud|studio", title, re.IGNORECASE)]


def test_areas_with_no_data_are_grey_on_the_page_and_absent_from_the_figure(show):
    figure = export.figure_json(example_answer("map-geojson").figure)
    [trace] = figure["data"]
    trace |= {part: trace[part][1:] for part in ("locations", "z", "hovertext")}
    grey = show(figure).locator(".choroplethlocation[fill='rgb(196, 196, 196)']")
    assert grey.count() == len(trace["geojson"]["features"]) - len(trace["locations"]) > 0


def test_a_slide_keeps_its_shape(show):
    page = show(draw({"name": ["a"], "n": [1]}, "bar", "name", "n", canvas="slide", source="Till").figure)
    box = page.locator(".main-svg").first.bounding_box()
    assert (box["width"], box["height"]) == (960, 540)


def test_a_mark_shows_its_value_under_the_pointer(show, chinese):
    page = show(chinese)
    page.locator(".bars .point").first.hover(force=True)
    assert "华东" in page.locator(".hovertext").text_content()
