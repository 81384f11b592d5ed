import duckdb
import pandas as pd
import pytest

from askplot.catalog import open_catalog
from askplot.core.errors import PlanError
from askplot.core.profile import TableProfile
from askplot.planners.local.names import Names
from askplot.planners.local.translating import query_of
from askplot.query import plan_of

SALES = pd.DataFrame(
    {
        "Shop Name": ["Mill", "Quay", "Mill", "Dock", "Quay", "Mill"],
        "Day": pd.to_datetime(["2023-01-05", "2023-02-05", "2023-03-05", "2024-01-05", "2024-02-05", "2024-03-05"]),
        "Amount (€)": [410, 230, 170, 520, 340, 630],
        "unitsSold": [4, 3, 9, 5, 2, 7],
        "Paid": [True, False, True, True, True, False],
    }
)
CATALOG = open_catalog({"sales": SALES})


def translated(sql):
    return query_of(sql, [CATALOG.table("sales")])


def cells(rows):
    return sorted(
        sorted(f"{cell:.6g}" if isinstance(cell, int | float) else str(cell)[:10] for cell in row) for row in rows
    )


@pytest.mark.parametrize(
    "sql",
    [
        "SELECT shop_name, sum(amount) AS total FROM sales GROUP BY 1 ORDER BY total DESC",
        "SELECT s.shop_name, count(*) FROM sales AS s WHERE s.amount >= 340 AND NOT paid GROUP BY s.shop_name",
        "SELECT date_trunc('month', day) AS m, max(units_sold) FROM sales WHERE year(day) = '2024' GROUP BY m",
        "SELECT extract(year FROM day), avg(amount) FROM sales GROUP BY 1",
        "SELECT count(DISTINCT shop_name) FROM sales WHERE day BETWEEN '2023-02-01' AND '2023-12-31'",
        "SELECT sum(amount) FROM sales WHERE shop_name = 'Mill' OR shop_name = 'Dock'",
        "SELECT sum(amount) FROM sales WHERE shop_name NOT IN ('Mill') AND (paid OR units_sold < 3)",
        "SELECT sum(amount) FROM sales WHERE shop_name NOT LIKE '%ua%' AND shop_name <> 'Dock' AND day IS NOT NULL",
        "SELECT shop_name, sum(amount) AS t FROM sales GROUP BY 1 HAVING t > 550",
        "SELECT shop_name, sum(amount) FROM sales GROUP BY 1 ORDER BY 2 LIMIT 2",
        "SELECT shop_name, sum(amount) / sum(units_sold) FROM sales GROUP BY 1",
        "SELECT shop_name, avg(CASE WHEN paid THEN 1 ELSE 0 END) FROM sales GROUP BY 1",
        "SELECT sum(CASE WHEN paid THEN 1 ELSE 0 END) / count(*) FROM sales",
        "SELECT sum(amount) FILTER (WHERE paid) FROM sales",
        "SELECT count(*) / (SELECT count(*) FROM sales) FROM sales WHERE shop_name = 'Quay'",
        "SELECT shop_name, sum(amount) / (SELECT sum(amount) FROM sales) FROM sales GROUP BY 1",
        "SELECT sum(amount * units_sold) FROM sales",
        "SELECT corr(amount, units_sold) FROM sales",
        "SELECT shop_name, amount FROM sales ORDER BY amount DESC LIMIT 2",
        "SELECT shop_name FROM sales WHERE amount = (SELECT max(amount) FROM sales)",
    ],
)
def test_the_typed_query_gives_the_rows_that_the_sql_would(sql):
    own = duckdb.from_df(SALES.set_axis(["shop_name", "day", "amount", "units_sold", "paid"], axis=1))
    assert cells(CATALOG.engine.rows(plan_of(translated(sql), CATALOG).sql)) == cells(
        own.query("sales", sql).fetchall()
    )


def test_other_dialects_are_forgiven():
    assert translated("SELECT TOP 2 `shop_name`, amount FROM sales ORDER BY amount DESC;").limit.count == 2


def test_a_tables_heading_may_be_copied_with_its_real_name():
    table = open_catalog({"quarterly_receipts": pd.DataFrame({"fee": [1.5]})}).table("quarterly_receipts")
    assert query_of("SELECT min(fee) FROM t (quarterly_receipts)", [table]).table == "quarterly_receipts"


@pytest.mark.parametrize(
    "sql",
    [
        "DROP TABLE sales",
        "SELECT 42",
        "SELECT sum(price) FROM sales",
        "SELECT * FROM sales",
        "SELECT count(*) FROM read_csv('other.csv')",
        "SELECT count(*) FROM (SELECT shop_name FROM sales GROUP BY 1)",
        "SELECT count(*) FROM sales AS a JOIN sales AS b ON a.amount > b.amount",
        "SELECT sum(amount) FROM sales WHERE length(shop_name) > 3",
        "SELECT sum(amount) FROM sales WHERE day > (SELECT min(day) FROM sales WHERE paid)",
        "SELECT shop_name, sum(amount) FROM sales GROUP BY 1 LIMIT 2",
        "SELECT avg(CASE WHEN paid THEN amount ELSE 0 END) FROM sales",
        "SELECT sum(CASE WHEN paid THEN 5 END) FROM sales",
    ],
)
def test_what_a_query_cannot_say_is_refused_and_never_dropped(sql):
    with pytest.raises(PlanError):
        translated(sql)


def test_short_names_are_distinct_and_need_no_quotes():
    real = ["Rate %", "rate pct", "2024", "order", "销售额", "?", "A very long question " * 5 + "one"]
    names = Names([TableProfile("t", 0, dict.fromkeys(real))])
    short = [names.short(name) for name in real]
    assert [names.real(name) for name in short] == real
    assert duckdb.sql(f"SELECT {', '.join(f'1 AS {name}' for name in short)}").columns == short


def test_a_lone_table_with_a_long_name_is_t():
    catalog = open_catalog({"sales_export_2024_final": SALES})
    assert query_of("SELECT count(*) FROM t", list(map(catalog.table, catalog.names))).table == catalog.names[0]
