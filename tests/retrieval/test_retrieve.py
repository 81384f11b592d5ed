"""Words are linked to tables, columns and values."""

import json

import pandas as pd
import pytest
from tests.support.company import catalog

from askplot.catalog import open_catalog
from askplot.retrieval import link, retrieve


@pytest.mark.parametrize(
    ("typed", "header"),
    [
        ("categories", "Category"),
        ("directed", "Director"),
        ("accelaration", "Acceleration"),
        ("quantity", "QTY"),
        ("humidity", "hum"),
        ("base price", "basePrice"),
        ("wind speed", "windspeed"),
        ("subcategory", "Sub-Category"),
        ("miles per gallon", "MPG"),
        ("revenue", "Sales"),
        ("commute", "How long is your daily commute, door to door?"),
        ("地区", "地区"),
    ],
)
def test_a_column_is_found_by(typed, header):
    hints = retrieve(f"show {typed}", open_catalog({"t": pd.DataFrame({"zzz": [1, 2], header: [3, 4]})}))
    assert (hints.columns, hints.unmatched) == ((("t", header),), ())


@pytest.mark.parametrize(("typed", "header"), [("county", "Country"), ("profit", "Revenue"), ("meat", "Mean")])
def test_a_neighbouring_word_is_not_the_column(typed, header):
    hints = retrieve(f"show {typed}", open_catalog({"t": pd.DataFrame({header: [3, 4]})}))
    assert (hints.columns, hints.unmatched) == ((), (typed,))


@pytest.mark.parametrize(
    ("typed", "value"), [("laptops", "Laptop"), ("TX", "Texas"), ("Texsa", "Texas"), ("mugs", "Coffee Mug")]
)
def test_a_value_is_found_with_the_words_typed(typed, value):
    hints = retrieve(f"revenue for {typed}", catalog("orders"))
    assert [(hint.value, hint.words) for hint in hints.values] == [(value, typed)]


def test_a_rare_label_is_found_in_a_large_column():
    firms = open_catalog({"t": pd.DataFrame({"firm": [f"Firm{n}x" for n in range(900)] + ["Acme Anvils"], "jobs": 1})})
    assert [hint.value for hint in retrieve("jobs at acme anvils", firms).values] == ["Acme Anvils"]


def test_only_the_likeliest_of_many_tables_are_searched():
    many = {f"log_{n}": pd.DataFrame({"reading": [n]}) for n in range(40)} | {"wages": pd.DataFrame({"salary": [1]})}
    tables = link("average salary", open_catalog(many)).tables
    assert (tables[0], len(tables) <= 8) == ("wages", True)


def test_hints_are_plain_json_and_name_the_chart():
    hints = retrieve("pie of unicorns in Ohio", catalog("orders")).to_dict()
    assert json.loads(json.dumps(hints)) == hints
    assert (hints["chart_kinds"], hints["unmatched"]) == (["pie"], ["unicorns"])
