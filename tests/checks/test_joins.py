import random

import pandas as pd
import pytest
from tests.support.catalogs import catalog_of, notes, rows, run

from askplot.core.errors import PlanError


@pytest.fixture(scope="module")
def shop():
    """The first order is worth 50, with three items and two payments."""
    return catalog_of(
        customers={"id": [1, 2, 3], "name": ["Ada", "Bo", "Cy"], "age": [30, 60, 45]},
        orders={"id": [1, 2, 3], "customer_id": [1, 1, 2], "total": [50, 20, 8]},
        items={"order_id": [1, 1, 1, 2, 3], "product_id": [1, 2, 2, 1, 9], "quantity": [1, 2, 3, 4, 5]},
        payments={"order_id": [1, 1, 2], "paid": [30, 20, 20]},
        products={"id": [1, 2], "kind": ["tea", "cake"], "price": [5, 9]},
    )


ITEMS = "orders o JOIN items i ON i.order_id = o.id"
PAID = "WITH p AS (SELECT order_id, SUM(paid) AS paid FROM payments GROUP BY 1)"
BOTH = f"{ITEMS} JOIN payments p ON p.order_id = o.id"


@pytest.mark.parametrize(
    "sql",
    [
        f"SELECT SUM(o.total) FROM {BOTH} WHERE o.id = 1",
        f"SELECT SUM(total) FROM {ITEMS}",
        f"SELECT AVG(total) FROM {ITEMS}",
        "SELECT SUM(total - paid) FROM orders JOIN payments ON order_id = id",
        f"SELECT SUM(paid) FROM {BOTH}",
        f"SELECT AVG(quantity) FROM {BOTH}",
        f"SELECT COUNT(*) FROM {BOTH}",
        f"SELECT COUNT(*) AS order_count FROM {ITEMS}",
        f"SELECT product_id AS p, SUM(total) FROM {ITEMS} GROUP BY p",
        f"SELECT SUM(CASE WHEN quantity > 1 THEN total ELSE 0 END) FROM {ITEMS}",
        f"SELECT o.id, SUM(total) OVER () FROM {ITEMS}",
        "SELECT SUM(total) FROM orders, items WHERE order_id = id",
        "SELECT SUM(total) FROM orders CROSS JOIN products",
        "SELECT SUM(paid) FROM payments JOIN items USING (order_id)",
        f"WITH j AS (SELECT total AS worth, quantity FROM {ITEMS}) SELECT SUM(worth) FROM j",
        f"SELECT SUM(total) FROM (SELECT * FROM (SELECT o.* FROM {ITEMS}))",
        "SELECT SUM(worth) FROM (SELECT * FROM (SELECT total AS worth FROM items JOIN orders ON order_id = id))",
        f"{PAID} SELECT SUM(paid) FROM p JOIN items USING (order_id)",
    ],
)
def test_a_join_that_inflates_a_total_is_refused(shop, sql):
    with pytest.raises(PlanError, match="The join") as refusal:
        run(shop, sql)
    assert refusal.value.without_values == str(refusal.value)


@pytest.mark.parametrize(
    ("sql", "expected"),
    [
        (f"SELECT SUM(quantity) FROM {ITEMS}", 15),
        (f"SELECT MAX(total) FROM {BOTH}", 50),
        (f"SELECT COUNT(DISTINCT o.id) AS order_count FROM {BOTH}", 2),
        (f"SELECT COUNT(*) AS items_per_order FROM {ITEMS}", 5),
        (f"SELECT SUM(total) FROM {ITEMS} WHERE product_id = 1", 70),
        (f"SELECT SUM(total) FILTER (WHERE product_id = 1) FROM {ITEMS}", 70),
        (f"SELECT SUM(CASE WHEN product_id = 1 THEN total ELSE 0 END) FROM {ITEMS}", 70),
        ("SELECT SUM(quantity * price) FROM items JOIN products ON id = product_id", 70),
        ("SELECT SUM(total) FROM orders WHERE id IN (SELECT order_id FROM items)", 78),
        ("SELECT SUM(total) FROM orders SEMI JOIN items ON order_id = id", 78),
        ("SELECT SUM(total) / MAX(n) FROM orders, (SELECT COUNT(*) AS n FROM products)", 39),
        ("SELECT SUM(total) FROM orders JOIN (SELECT DISTINCT order_id FROM items) i ON order_id = id", 78),
        (
            f"{PAID} SELECT SUM(total - paid) FROM orders JOIN p ON order_id = id",
            0,
        ),
    ],
)
def test_a_sound_join_passes_without_a_caution(shop, sql, expected):
    result = run(shop, sql)
    assert rows(result) == [(expected,)]
    assert not notes(result, "caution")


def test_a_count_of_child_rows_says_what_it_counted(shop):
    result = run(shop, "SELECT name, COUNT(*) AS n FROM customers c JOIN orders ON customer_id = c.id GROUP BY ALL")
    assert rows(result) == [("Ada", 2), ("Bo", 1)]
    assert notes(result, "computed") == "Counted rows of orders."


@pytest.mark.parametrize(
    ("sql", "expected", "caution"),
    [
        (
            "SELECT AVG(age) FROM orders JOIN customers c ON customer_id = c.id",
            40,
            "age counts once for each row of orders",
        ),
        (
            "SELECT SUM(price) FROM items JOIN products ON id = product_id",
            28,
            "price counts once for each row of items",
        ),
        (f"SELECT COUNT(o.id) AS n FROM {ITEMS}", 5, "rows of items, not of orders"),
    ],
)
def test_a_parents_attribute_taken_once_for_each_child_is_noted(shop, sql, expected, caution):
    result = run(shop, sql)
    assert rows(result) == [(expected,)]
    assert caution in notes(result, "caution")


def test_a_left_join_may_not_count_a_missing_child_as_one(shop):
    sql = "SELECT name, COUNT({}) AS n FROM customers c LEFT JOIN orders o ON customer_id = c.id GROUP BY 1"
    with pytest.raises(PlanError, match="gives 1 where orders has no row"):
        run(shop, sql.format("*"))
    assert rows(run(shop, sql.format("o.id")))[-1] == ("Cy", 0)


def test_rows_that_a_join_drops_are_noted(shop):
    result = run(shop, "SELECT kind, SUM(quantity) FROM items JOIN products ON id = product_id GROUP BY 1")
    assert notes(result, "missing") == "Left out 1 of 5 rows (20%) of items that match nothing in products."


def test_one_repeated_key_far_beyond_the_sample_is_caught(monkeypatch):
    monkeypatch.setattr("askplot.catalog.statistics.EXACT_CELLS", 100)
    parcels = list(range(20_000))
    parcels[7_777] = 3
    catalog = catalog_of(orders={"id": range(20_000), "total": 1}, parcels={"order_id": parcels})
    assert catalog.table("parcels").sampled
    with pytest.raises(PlanError, match="repeats rows of orders"):
        run(catalog, "SELECT SUM(total) FROM orders JOIN parcels ON order_id = id")


def test_names_that_two_tables_spell_differently_are_noted_as_left_out():
    catalog = catalog_of(
        gdp={"land": ["Peru", "Burma"], "gdp": [2, 1]}, people={"land": ["Peru", "Myanmar"], "pop": [3, 5]}
    )
    result = run(catalog, "SELECT gdp / pop FROM gdp JOIN people USING (land)")
    assert notes(result, "missing") == "Left out 1 of 2 rows (50%) of gdp that match nothing in people."


def test_a_total_that_falls_in_several_groups_is_noted(shop):
    result = run(shop, f"SELECT quantity, SUM(total) FROM {ITEMS} GROUP BY 1")
    assert "count in full in several groups" in notes(result, "caution")


@pytest.mark.parametrize("seed", range(12))
def test_a_joined_sum_is_refused_exactly_when_it_would_be_wrong(seed):
    chance = random.Random(seed)
    totals = [chance.randint(1, 99) for _ in range(6)]
    referred, sizes = [0, *chance.choices(range(6), k=4)], [2, *chance.choices((1, 2), k=4)]
    catalog = catalog_of(orders={"id": range(6), "total": totals}, parcels={"order_id": referred, "weight": sizes})
    joined = [order for order, size in zip(referred, sizes, strict=True) if size > 1]
    sql = "SELECT SUM(total) FROM orders JOIN parcels ON order_id = id WHERE weight > 1"
    if len(set(joined)) < len(joined):
        with pytest.raises(PlanError, match="repeats rows of orders"):
            run(catalog, sql)
    else:
        assert rows(run(catalog, sql)) == [(sum(totals[order] for order in joined),)]


def test_a_check_on_an_endless_join_stops_at_the_time_limit(monkeypatch):
    catalog = catalog_of(days={"day": pd.date_range("2000-01-01", periods=2_000)})
    monkeypatch.setenv("ASKPLOT_QUERY_SECONDS", "0.3")
    endless = "SELECT a.day FROM days a, range(1000000000000) r(n) WHERE a.day > DATE '2001-01-01' AND n >= 0 LIMIT 1"
    assert len(run(catalog, endless).frame) == 1
