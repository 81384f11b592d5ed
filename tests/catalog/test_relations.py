import sqlite3

import pytest
from tests.support.catalogs import catalog_of

from askplot.catalog import open_catalog

SERIAL = [1, 2, 3, 4]
REFERRING = [1, 1, 3, 2]


def links(catalog):
    found = {each for name in catalog.names for each in catalog.relations(name)}
    return {f"{each.table}.{each.column} > {each.parent}.{each.key}" for each in found}


@pytest.mark.parametrize(
    ("parent", "key", "column"),
    [
        ("customers", "id", "customer_id"),
        ("customers", "CustomerID", "customer_id"),
        ("dim_customer", "key", "BillingCustomerKey"),
        ("customers", "id", "customer"),
        ("categories", "code", "cat_no"),
        ("employees", "id", "manager_id"),
    ],
)
def test_names_link_a_column_to_a_unique_key(parent, key, column):
    catalog = catalog_of(orders={"id": SERIAL, column: REFERRING}, **{parent: {key: SERIAL, "label": list("abcd")}})
    assert links(catalog) == {f"orders.{column} > {parent}.{key}"}


def test_distinctive_values_link_columns_whose_names_differ():
    catalog = catalog_of(flights={"origin": ["OSL", "CDG", "OSL"]}, airports={"iata": ["OSL", "CDG", "JFK"]})
    assert links(catalog) == {"flights.origin > airports.iata"}


def test_where_both_are_unique_the_key_is_the_one_named_for_its_table():
    catalog = catalog_of(passports={"serial": [9, 8], "person_id": [1, 2]}, persons={"person_id": [1, 2]})
    assert links(catalog) == {"passports.person_id > persons.person_id"}


@pytest.mark.parametrize(
    ("column", "values"),
    [
        ("quantity", REFERRING),
        ("supplier_id", REFERRING),
        ("number_of_customers", REFERRING),
        ("customer_id", [70, 80, 90, 70]),
    ],
)
def test_small_numbers_or_a_name_alone_link_nothing(column, values):
    assert links(catalog_of(orders={"id": SERIAL, column: values}, customers={"id": SERIAL})) == set()


def test_a_key_must_be_unique():
    assert links(catalog_of(orders={"customer_id": REFERRING}, customers={"id": [1, 2, 3, 3]})) == set()


def test_declared_keys_are_used(tmp_path):
    database = sqlite3.connect(tmp_path / "shop.db")
    database.executescript(
        "CREATE TABLE a (x INTEGER PRIMARY KEY); CREATE TABLE b (y INTEGER REFERENCES a (x));"
        "INSERT INTO a VALUES (1), (2); INSERT INTO b VALUES (1), (1);"
    )
    database.close()
    (link,) = open_catalog(tmp_path / "shop.db").relations("a")
    assert (link.table, link.column, link.key, link.declared) == ("b", "y", "x", True)


def test_among_many_tables_only_those_that_names_point_to_are_profiled(monkeypatch):
    others = {f"log_{number}": {"id": SERIAL} for number in range(31)}
    catalog = catalog_of(orders={"customer_id": REFERRING}, customers={"id": SERIAL}, **others)
    asked, rows = [], catalog.engine.rows
    monkeypatch.setattr(catalog.engine, "rows", lambda sql: asked.append(sql) or rows(sql))
    assert [link.parent for link in catalog.relations("orders")] == ["customers"]
    assert not any("log_" in sql for sql in asked)
