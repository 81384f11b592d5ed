import json

import pytest

from askplot.sandbox.links import without_links

URL = "https://example.invalid/x"


def menu(*args):
    return {"layout": {"updatemenus": [{"buttons": [{"method": "relayout", "args": list(args)}]}]}}


@pytest.mark.parametrize(
    "figure",
    [
        {"layout": {"images": [{"source": URL}]}},
        {"layout": {"template": {"layout": {"images": [{"source": URL}], "imagedefaults": {"source": URL}}}}},
        {"data": [{"type": "image", "source": URL}]},
        {"data": [{"type": "choropleth", "geojson": URL}]},
        {"layout": {"map2": {"style": URL}}},
        {"layout": {"map": {"style": {"sprite": URL}, "layers": [{"source": [URL]}]}}},
        {"frames": [{"layout": {"images[0].source": URL}}]},
        menu({"map.style": URL}),
        menu({"geojson": [URL]}),
        menu("images[0].source", URL),
    ],
)
def test_nothing_is_left_to_fetch(figure):
    assert "example.invalid" not in json.dumps(without_links({"data": [], "layout": {}} | figure))


def test_a_tiled_map_gets_the_style_that_needs_no_server():
    layout = without_links({"data": [{"type": "scattermap", "subplot": "map2"}], "layout": {}})["layout"]
    assert layout == {"map2": {"style": "white-bg"}}


@pytest.mark.parametrize(
    "text", [f'<a href="{URL}">x</a>', f"<A\thref={URL}>", f'<span style="cursor:url({URL})">', "<%{text} href=x>"]
)
def test_links_in_labels_become_text(text):
    assert without_links({"data": [{"text": [text]}], "layout": {}})["data"][0]["text"][0].startswith("&lt;")


def test_an_ordinary_figure_is_unchanged():
    figure = {
        "data": [
            {
                "type": "sankey",
                "link": {"source": [0, 1]},
                "hovertemplate": "<b>%{x}</b><br>R<sup>2</sup><extra></extra>",
            },
            {"x": ["<18", "p < 0.05", URL], "text": '<span style="color:rgb(1, 2, 3)">red</span>'},
            {"type": "choropleth", "geojson": {"type": "FeatureCollection", "features": []}},
        ],
        "layout": {"font": {"style": "italic"}, **menu({"visible": [True, False]})["layout"]},
    }
    assert without_links(figure) == figure
