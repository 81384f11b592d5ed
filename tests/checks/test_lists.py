import pytest
from tests.support.catalogs import catalog_of, notes, profile_of, rows, run

from askplot.core.errors import EmptyResultError

SERVICES = ["Wi-Fi", "Printing;Wi-Fi", "Wi-Fi;Events", "Events;Printing", "Printing", "Events;Wi-Fi;Printing"]


@pytest.mark.parametrize("separator", [";", ", ", "|"])
def test_a_filter_matches_every_cell_that_lists_the_item(separator):
    survey = catalog_of(survey={"uses": [cell.replace(";", separator) for cell in SERVICES]})
    result = run(survey, "SELECT COUNT(*) AS n FROM survey WHERE uses = 'Wi-Fi'")
    assert rows(result) == [(4,)] and "alone or with others" in notes(result, "assumption")
    assert rows(run(survey, "SELECT COUNT(*) AS n FROM survey WHERE uses <> 'Wi-Fi'")) == [(2,)]


def test_grouping_by_lists_is_flagged():
    survey = catalog_of(survey={"uses": SERVICES})
    result = run(survey, "SELECT uses, COUNT(*) AS n FROM survey GROUP BY 1", "bar", x="uses", y="n")
    assert "combination" in notes(result, "caution")


def test_a_label_with_a_comma_is_no_list():
    places = ["New York", "New York, New York", "Albany, New York", "Austin, Texas", "Dallas, Texas", "Troy, New York"]
    assert catalog_of(trips={"place": places}).listed_items("trips", "place") == {}


def test_a_blank_cell_is_named_as_the_reason_for_no_answer():
    waste = catalog_of(waste={"country": ["Italy", "Spain"], "tonnes": [None, 5.0]})
    with pytest.raises(EmptyResultError, match=r"has a value for tonnes\.$"):
        run(waste, "SELECT tonnes FROM waste WHERE country = 'Italy' AND tonnes IS NOT NULL")


def test_published_totals_and_counts_of_people_are_recognised():
    columns = profile_of(
        geo=["European Union - 27 countries (from 2020)", "Belgium", "Germany", "Spain"],
        sex=["Men", "Women", "All persons", "Men"],
        Female=[120, 340, 95, 410],
    )
    assert columns["geo"].aggregates == ("European Union - 27 countries (from 2020)",)
    assert columns["Female"].role == "measure"
    assert profile_of(sex=["Men", "Women", "All persons"], rate=[1.5, 2.5, 2.0])["sex"].aggregates == ("All persons",)
