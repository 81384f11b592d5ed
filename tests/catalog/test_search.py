import pytest
from tests.support.catalogs import catalog_of

from askplot.catalog import places


@pytest.fixture(scope="module")
def catalog():
    return catalog_of(
        firms={
            "name": ["Acme, Inc.", "ACME INC", "The Boeing Company", "Müller-Brot", "C#", "C", "Plan A"],
            "state": ["Texas", "Indiana", "North Dakota", "Texas", "Ohio", "Ohio", "Ohio"],
        }
    )


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Texas", {("Texas", "exact")}),
        ("acme inc", {("Acme, Inc.", "spelling"), ("ACME INC", "spelling")}),
        ("muller brot", {("Müller-Brot", "spelling")}),
        ("c", {("C", "spelling")}),
        ("TX", {("Texas", "place")}),
        ("Indaina", {("Indiana", "near")}),
        ("boeing", {("The Boeing Company", "part")}),
        ("in", set()),
        ("South Dakota", set()),
        ("Plan B", set()),
        ("'; --", set()),
    ],
)
def test_text_finds_the_values_that_it_stands_for(catalog, text, expected):
    assert {(match.value, match.how) for match in catalog.find_values(text)} == expected


def test_places_have_codes_and_names():
    assert [places.country_code(name) for name in ("UK", "the netherlands", "de", "日本", "Narnia")] == [
        "GBR",
        "NLD",
        "DEU",
        "JPN",
        None,
    ]
    assert places.state_name(places.state_code("Washington, D.C.")) == "District of Columbia"
