import json

import pytest
from tests.support.charts import draw

from askplot.core.errors import PlanError
from askplot.core.profile import ColumnProfile


def test_a_pie_of_negative_values_becomes_bars_and_says_so():
    drawn = draw({"shop": ["a", "b"], "profit": [5, -2]}, "pie", "shop", "profit", sums="profit")
    assert (drawn.bars, "drawn as bars" in drawn.notes) == ([("a", 5), ("b", -2)], True)


def test_a_cut_pie_of_averages_shows_no_percentages():
    drawn = draw({"shop": [f"s{n}" for n in range(30)], "price": range(1, 31)}, "pie", "shop", "price")
    assert drawn.trace["values"] == list(range(30, 23, -1))
    assert "percent" not in drawn.trace["texttemplate"] + drawn.trace["hovertemplate"]


def test_a_real_other_stays_apart_from_the_pooled_one():
    shops = {"shop": ["Other", *(f"s{n}" for n in range(19))], "n": [50, *[1] * 19]}
    trace = draw(shops, "pie", "shop", "n", sums="n").trace
    slices = dict(zip(trace["labels"], trace["values"], strict=True))
    assert (slices["Other"], slices["Other (13)"]) == (50, 13)


def test_a_heatmap_leaves_absent_cells_empty():
    cells = {"day": ["Tue", "Mon", "Mon"], "shop": ["a", "a", "b"], "n": [1, 2, 9]}
    trace = draw(cells, "heatmap", "day", "n", color="shop", sums="n").trace
    assert (trace["x"], trace["y"], trace["z"]) == (["Mon", "Tue"], ["b", "a"], [[9, None], [2, 1]])


def test_a_heatmap_does_not_add_up_averages():
    with pytest.raises(PlanError, match="Aggregate it"):
        draw({"day": ["Mon", "Mon"], "shop": ["a", "a"], "price": [1, 2]}, "heatmap", "day", "price", color="shop")


def test_a_tile_may_share_its_name_with_a_parent_or_another_tile():
    cities = {"city": ["York", "York", "Kent"], "state": ["York", "Kent", "Kent"], "n": [1, 2, 4]}
    trace = draw(cities, "treemap", "city", "n", color="state", sums="n").trace
    assert len(set(trace["ids"])) == 5
    roots = {
        label: n for label, n, up in zip(trace["labels"], trace["values"], trace["parents"], strict=True) if not up
    }
    assert roots == {"Kent": 6, "York": 1}


def test_flows_never_loop():
    trace = draw({"a": ["x", "y"], "b": ["y", "x"], "n": [5, 3]}, "sankey", "a", "n", color="b", sums="n").trace
    names, link = trace["node"]["label"], trace["link"]
    flows = {(names[a], names[b]): n for a, b, n in zip(link["source"], link["target"], link["value"], strict=True)}
    assert flows == {("x", "y"): 5, ("y", "x"): 3}
    assert not set(link["source"]) & set(link["target"])


def shaded(drawn):
    return dict(zip(drawn.trace["locations"], drawn.trace["z"], strict=True))


def test_states_are_found_by_name_or_code_and_the_rest_are_named():
    drawn = draw({"state": ["Texas", "TX", "ohio", "Narnia"], "n": [1, 2, 4, 8]}, "map", "state", "n", sums="n")
    assert (shaded(drawn), drawn.trace["locationmode"]) == ({"TX": 3, "OH": 4}, "USA-states")
    assert "Grey: no data. Not on the map: Narnia." in drawn.annotations


def test_small_countries_are_drawn():
    drawn = draw({"country": ["Singapore", "Malta", "Bahrain", "Kosovo"], "n": [1, 2, 3, 4]}, "map", "country", "n")
    assert (shaded(drawn), drawn.notes) == ({"SGP": 1, "MLT": 2, "BHR": 3, "XKX": 4}, "")


@pytest.mark.parametrize(("place", "code"), [("country", "GEO"), ("us_state", "GA")])
def test_the_profile_settles_an_ambiguous_name(place, code):
    origins = {"where": ColumnProfile("t", "where", "text", "place", place=place)}
    assert shaded(draw({"where": ["Georgia"], "n": [1]}, "map", "where", "n", origins=origins)) == {code: 1}


def test_labels_that_are_no_places_get_no_map():
    with pytest.raises(PlanError, match="aren't countries or US states"):
        draw({"name": ["Chad", "Ann", "Bob"], "n": [1, 2, 3]}, "map", "name", "n")


def test_impossible_coordinates_are_noted():
    drawn = draw({"lon": [2.3, 139.7, 999], "lat": [48.9, 35.7, 0]}, "map", "lon", "lat")
    assert (drawn.trace["lon"], drawn.notes) == ([2.3, 139.7], "1 of 3 points have impossible coordinates.")


def test_own_outlines_are_rewound_and_bring_no_other_properties(tmp_path):
    anticlockwise = [[0, 0], [1, 0], [1, 1], [0, 0]]
    shape = {"type": "Polygon", "coordinates": [anticlockwise]}
    path = tmp_path / "wards.geojson"
    path.write_text(json.dumps({"features": [{"properties": {"ward": "07", "mayor": "Kim"}, "geometry": shape}]}))
    ward = ColumnProfile(
        "t", "ward", "integer", "place", place="region", geojson=str(path), geojson_key="properties.ward"
    )
    drawn = draw({"ward": [7], "n": [3]}, "map", "ward", "n", origins={"ward": ward})
    [area] = drawn.trace["geojson"]["features"]
    assert (shaded(drawn), area["id"]) == ({"07": 3}, "07")
    assert (area["geometry"]["coordinates"], "Kim" in json.dumps(area)) == ([anticlockwise[::-1]], False)


def test_a_value_is_one_big_number_and_a_date_is_left_to_the_text():
    trace = draw({"share": [0.256]}, "value", y="share", formats={"share": "fraction"}).trace
    assert (trace["type"], trace["value"], trace["number"]["valueformat"]) == ("indicator", 0.256, ",.3~p")
    assert draw({"first": ["2020-01-05"]}, "value", y="first").script.draw_source is None
