import re
from dataclasses import replace

import pandas as pd
import pytest
from askplot.plugins.dataframe import DataFramePlugin, wording

from askplot.catalog import open_catalog
from askplot.core.errors import PlanError


@pytest.fixture
def catalog():
    shops = pd.DataFrame({"shop_id": [1, 2], "Shop name": ["North", "South"]})
    orders = pd.DataFrame({"shop_id": [1, 1, 2] * 20, "price": [2.5, None, 4.0] * 20})
    return open_catalog({"shops": shops, "orders": orders})


def test_tables_can_be_narrowed_by_name(catalog):
    assert DataFramePlugin(catalog).list_tables("ORD") == "orders"


def test_a_description_has_types_ranges_gaps_and_keys(catalog):
    lines = DataFramePlugin(catalog).describe_table("Orders").splitlines()
    assert "price decimal; 2.5 to 4; 20 null" in lines
    assert "Join orders.shop_id -> shops.shop_id" in lines


def test_a_name_is_quoted_as_sql_needs_it(catalog):
    assert '"Shop name" text' in DataFramePlugin(catalog).describe_table("shops", match="name")


def test_an_unknown_table_is_answered_with_the_known_ones(catalog):
    with pytest.raises(PlanError, match="shops"):
        DataFramePlugin(catalog).describe_table("stores")


def test_a_preview_says_how_many_rows_it_left_out(catalog):
    lines = DataFramePlugin(catalog).preview_query("SELECT price FROM orders").splitlines()
    assert (lines[:3], lines[-1]) == (["price", "2.5", "NULL"], "… 30 more rows")


def test_a_preview_reads_no_file(catalog, tmp_path):
    (tmp_path / "secret.csv").write_text("word\nhidden\n")
    with pytest.raises(PlanError):
        DataFramePlugin(catalog).preview_query(f"SELECT * FROM read_csv('{tmp_path / 'secret.csv'}')")


def test_schema_only_names_the_column_of_a_match_and_previews_nothing(catalog):
    plugin = DataFramePlugin(catalog, schema_only=True)
    assert plugin.find_values("north") == 'shops."Shop name" has a match'
    with pytest.raises(PlanError, match="schema-only"):
        plugin.preview_query("SELECT * FROM shops")


def test_a_wide_table_is_described_page_by_page():
    names = [f"answer_to_question_{number}" for number in range(200)]
    plugin, start, seen = DataFramePlugin(open_catalog({"wide": pd.DataFrame(dict.fromkeys(names, (1, 2)))})), 1, []
    while start:
        page = plugin.describe_table("wide", start=start)
        seen += re.findall(r"^answer_\w+", page, re.MULTILINE)
        start = int(more[1]) if (more := re.search(r"start=(\d+)", page)) else None
    assert seen == names


def test_a_preview_shows_a_long_cell_whole():
    plugin = DataFramePlugin(open_catalog({"notes": pd.DataFrame({"note": ["North" * 30]})}))
    assert "North" * 30 in plugin.preview_query("SELECT note FROM notes")


def test_the_totals_that_are_left_out_are_listed(catalog):
    profile = replace(catalog.table("shops").columns["Shop name"], aggregates=("World", "Europe"))
    assert '("World", "Europe") are left out' in wording.column(profile, values=True, room=60)
    assert "World" not in wording.column(profile, values=False, room=60)
