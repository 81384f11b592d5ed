"""The same typed query gives the same numbers on every engine."""

import pytest

import askplot

UNITS, MONTH, SHOP = (
    {"column": "units", "aggregate": "sum"},
    {"column": "day", "period": "month"},
    {"column": "shop_id"},
)
PAID = {"column": "paid", "values": [True]}
CASES = {
    "a median by group": (
        {"measures": [{"column": "units", "aggregate": "median"}], "groups": [{"column": "paid"}]},
        [7, -3.5],
    ),
    "a ratio of sums": ({"measures": [{"aggregate": "ratio", "parts": [UNITS, {"aggregate": "count"}]}]}, [22 / 8]),
    "a weighted mean": ({"measures": [{"column": "units", "weight": {"column": "id"}}]}, [122 / 32]),
    "a rate": ({"measures": [{"aggregate": "rate", "where": [PAID]}]}, [5 / 7]),
    "a grain": ({"measures": [{"column": "units", "aggregate": "max", "per": SHOP, "each": "sum"}]}, [7]),
    "the most common": ({"measures": [{"column": "units", "aggregate": "mode"}]}, [7]),
    "a percentile": ({"measures": [{"column": "id", "aggregate": "percentile", "percentile": 25}]}, [2.75]),
    "iso weeks": ({"measures": [{}], "groups": [{"column": "day", "period": "week"}]}, [1, 1, 2, 1, 1, 1]),
    "fiscal years": (
        {"measures": [{}], "groups": [{"column": "day", "period": "fiscal_year"}], "fiscal_start": 2},
        [1, 4, 2],
    ),
    "bands": ({"measures": [{}], "groups": [{"column": "units", "edges": [0, 5]}]}, [1, 3, 3]),
    "shares": ({"measures": [{}], "groups": [{"column": "paid"}], "share": {}}, [5 / 7, 2 / 7]),
    "the month before": ({"measures": [UNITS], "groups": [MONTH], "baseline": {"against": "previous"}}, [-12, 15]),
    "a year earlier": ({"measures": [UNITS], "groups": [MONTH], "baseline": {"against": "year_earlier"}}, [0]),
    "the whole": ({"measures": [{}], "groups": [{"column": "paid"}], "baseline": {"against": "whole"}}, [-2, -5]),
    "a calendar window": (
        {"measures": [UNITS], "groups": [MONTH], "window": {"kind": "rolling", "size": 2}},
        [3, 7, 1, 2.5, 7],
    ),
    "a running count of different values": (
        {
            "measures": [{"column": "shop_id", "aggregate": "distinct"}],
            "groups": [MONTH],
            "window": {"kind": "running"},
        },
        [1, 2, 2, 2],
    ),
    "both ends": ({"measures": [UNITS], "groups": [SHOP], "limit": {"count": 1, "end": "both"}}, [7, 0]),
    "a rank": ({"measures": [UNITS], "groups": [SHOP], "rank": {"members": [2]}}, [2]),
    "a condition on groups": (
        {"measures": [{}], "groups": [SHOP], "filters": [{"measure": UNITS, "op": ">", "values": [5]}]},
        [3],
    ),
    "membership": ({"measures": [{}], "filters": [{**SHOP, "measure": {"where": [PAID]}, "values": [0]}]}, [1]),
    "a relative period": (
        {"measures": [UNITS], "filters": [{"column": "day", "period": "year", "op": "latest", "values": [1]}]},
        [12],
    ),
    "figures at two grains": (
        {
            "measures": [{"column": "units", "aggregate": "max", "per": MONTH, "each": "sum"}, {}],
            "groups": [{"column": "paid"}],
        },
        [5, 2],
    ),
}


@pytest.fixture(scope="module")
def session(source):
    return askplot.Session(source, record=False)


@pytest.mark.parametrize("name", CASES)
def test_the_last_column_has_the_known_values(session, name):
    query, expected = CASES[name]
    answer = session.run({"query": {"table": "sales", **query}, "chart": {"kind": "table"}, "drafted": {"kind": "bar"}})
    assert answer.table is not None, answer.text
    assert list(answer.table.iloc[:, -1]) == pytest.approx(expected)
