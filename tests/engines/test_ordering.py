"""Every city ties, and the rows arrive in a different order each time."""

import pandas as pd
import pytest

from askplot.engines import open_engine

CITIES = [f"city {letter}" for letter in "abcdefghijklmnop"]
TOTALS = "WITH totals AS (SELECT city, sum(amount) AS total FROM data GROUP BY city) "


@pytest.fixture(scope="module", params=[1, 2])
def shuffled(request):
    return open_engine(pd.DataFrame({"city": CITIES, "amount": 1}).sample(frac=1, random_state=request.param))


@pytest.mark.parametrize(
    "sql",
    [
        "SELECT city, sum(amount) AS total FROM data GROUP BY city ORDER BY total LIMIT 3",
        "SELECT lower(city), count(*) FROM data GROUP BY ALL LIMIT 3",
        "SELECT DISTINCT city FROM data LIMIT 3",
        "SELECT city, amount FROM data ORDER BY amount DESC LIMIT 3",
        "SELECT city FROM (SELECT city FROM data GROUP BY 1 ORDER BY sum(amount) LIMIT 3) ORDER BY city",
        "SELECT city, amount FROM data UNION SELECT city, amount FROM data ORDER BY 2 LIMIT 3",
        "SELECT city FROM data GROUP BY city QUALIFY row_number() OVER (ORDER BY sum(amount)) <= 3",
        "SELECT * FROM Data ORDER BY amount LIMIT 3",
        TOTALS + "SELECT * FROM totals ORDER BY total LIMIT 3",
        TOTALS + "SELECT city, total / 2 FROM totals LIMIT 3",
        TOTALS + "SELECT * FROM totals QUALIFY row_number() OVER (ORDER BY total DESC) <= 3",
    ],
)
def test_ties_go_to_the_first_label(shuffled, sql):
    assert shuffled.query(sql).iloc[:, 0].tolist() == CITIES[:3]


@pytest.mark.parametrize(
    ("sql", "first"),
    [
        ("SELECT * FROM (SELECT city FROM data GROUP BY 1 ORDER BY city DESC)", "city p"),
        ("SELECT 'z' UNION ALL SELECT 'a'", "z"),
        ("SELECT city FROM data GROUP BY 1 ORDER BY ALL DESC", "city p"),
        ("WITH t(name) AS (SELECT DISTINCT city FROM data) SELECT * FROM t ORDER BY 1 DESC", "city p"),
        ("SELECT a.city, b.city FROM data a JOIN data b USING (amount) ORDER BY a.city DESC", "city p"),
    ],
)
def test_the_query_s_own_order_stands(shuffled, sql, first):
    assert shuffled.query(sql).iloc[0, 0] == first
