"""Profiles and checks give the same on a database server as on local tables."""

import datetime as dt

import pyarrow as pa
import pytest
from tests.support import servers
from tests.support.catalogs import rows, run

from askplot.catalog import open_catalog
from askplot.core.errors import PlanError

ORDERS = range(3_000)
TABLES = {
    "orders": pa.table(
        {
            "id": ORDERS,
            "day": [dt.date(2024, 1, 20) + dt.timedelta(row % 80) for row in ORDERS],
            "city": [("Paris", "paris", "Lyon", None)[row % 4] for row in ORDERS],
            "total": [None if row == 2_500 else row % 7 for row in ORDERS],
        }
    ),
    "items": pa.table({"order_id": [1, 1, 2, 2, 9_999], "quantity": [1, 1, 3, 4, 5]}),
    "shops": pa.table({"id": [1]}),  # the server's set-up declares keys on these two
    "sales": pa.table({"shop_id": [1]}),
}


@pytest.fixture(scope="module")
def catalogs():
    with servers.postgres_server(TABLES) as url:
        yield open_catalog(url), open_catalog({name: table.to_pandas() for name, table in TABLES.items()})


def test_profiles_and_relations_agree(catalogs):
    def facts(catalog):
        columns = catalog.table("orders").columns.values()
        return [(each.role, each.nulls, each.distinct, each.additive) for each in columns], catalog.relations("items")

    remote, local = map(facts, catalogs)
    assert remote == local
    assert remote[1]


@pytest.mark.parametrize(
    "sql",
    [
        "SELECT DATE_TRUNC('month', day) AS x, SUM(total) AS y FROM orders WHERE city = 'Pariss' GROUP BY 1",
        "SELECT city AS x, SUM(quantity) AS y FROM items JOIN orders ON id = order_id AND city LIKE 'Par%' GROUP BY x",
        "SELECT id AS x, id AS y FROM orders WHERE day >= DATE '2024-03-01' ORDER BY total DESC LIMIT 3",
    ],
)
def test_results_and_notes_agree(catalogs, sql):
    remote, local = (run(catalog, sql, "bar", x="x", y="y") for catalog in catalogs)
    assert rows(remote) == rows(local)
    assert remote.notes == local.notes
    assert len(remote.notes) > 1


def test_an_inflating_join_is_refused(catalogs):
    with pytest.raises(PlanError, match="repeats rows of orders"):
        run(catalogs[0], "WITH j AS (SELECT total FROM orders JOIN items ON id = order_id) SELECT SUM(total) FROM j")
