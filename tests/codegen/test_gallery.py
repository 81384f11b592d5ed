"""Every example of the gallery, through the whole pipeline."""

import pytest
from tests.support.drawing import easel, layout_faults
from tests.support.gallery import EXAMPLES, GALLERY, WIDTHS, example_answer

from askplot import export

PICTURES = [name for name in EXAMPLES if EXAMPLES[name]["chart"]["kind"] != "table"]
AWKWARD = ["bar-long-labels", "bar-chinese"]


def count_marks(trace):
    if trace["type"] == "indicator":
        return 1
    if trace["type"] == "heatmap":
        return sum(cell is not None for row in trace["z"] for cell in row)
    values = next(trace[part] for part in ("values", "z", "lat", "y", "x") if part in trace)
    return 0 if trace.get("name") == "Trend" else sum(value is not None for value in values)


@pytest.mark.parametrize("name", EXAMPLES)
def test_the_example_says_and_draws_what_it_should(name):
    example, answer = EXAMPLES[name], example_answer(name)
    assert example["says"] in answer.text
    assert (answer.figure is not None) == (name in PICTURES)
    if "draws" in example:
        assert sum(map(count_marks, export.figure_json(answer.figure)["data"])) == example["draws"]


@pytest.mark.parametrize("name", PICTURES)
def test_the_saved_script_redraws_the_same_figure(name):
    answer, names = example_answer(name), {"__name__": "saved"}
    exec(answer.code, names)
    assert export.figure_json(names["fig"]) == export.figure_json(answer.figure)
    assert "import askplot" not in answer.code


def test_the_gallery_page_has_every_picture():
    page = GALLERY.with_suffix(".md").read_text(encoding="utf-8")
    assert [name for name in PICTURES if f"gallery/images/{name}.png" not in page] == []
    assert {path.stem for path in (GALLERY / "images").glob("*.png")} == set(PICTURES)


@pytest.fixture(scope="module")
def page():
    with easel() as page:
        yield page


@pytest.mark.parametrize(
    "name", [name if name in AWKWARD else pytest.param(name, marks=pytest.mark.slow) for name in PICTURES]
)
def test_no_text_overlaps_or_is_cut_off(page, name):
    figure = export.figure_json(example_answer(name).figure)
    assert {width: layout_faults(page, figure, width) for width in WIDTHS} == {width: [] for width in WIDTHS}
    assert layout_faults(page, figure, min(WIDTHS), fitted=False) == []


def test_the_search_for_faults_finds_them(page):
    note = {"text": "twice", "x": 0, "y": 1, "showarrow": False}
    figure = {"data": [{"y": [1]}], "layout": {"title": {"text": "wide " * 40}, "annotations": [note, note]}}
    faults = layout_faults(page, figure, 400)
    assert {fault.split(":")[0] for fault in faults} == {"cut off", "overlap"}
