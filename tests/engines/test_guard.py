import pytest

from askplot.core.errors import PlanError
from askplot.engines import parse_select
from askplot.engines.guard import require_tables


def check(sql):
    select = parse_select(sql)
    require_tables(select, ["sales", "read_counts"])
    return select


@pytest.mark.parametrize(
    ("sql", "reason"),
    [
        ("", "exactly one SELECT"),
        ("SELECT 1; SELECT 2", "exactly one SELECT"),
        ("SELECT (1", "not valid DuckDB SQL"),
        ("SELECT 'open", "each quote is closed"),
        ("SELECT '\ud800'", "not valid DuckDB SQL"),
        ("SELECT " + "(" * 3000 + "1" + ")" * 3000, "recursion depth"),
        ("SELECT 1" + "::INT" * 3000, "nested too deeply"),
        ("SELECT " + "1 + " * 20_000 + "1", "longer than 50,000"),
        ("DROP TABLE sales", "read-only"),
        ("UPDATE sales SET a = 1", "read-only"),
        ("PRAGMA version", "read-only"),
        ("INSTALL httpfs", "read-only"),
        ("SELECT * INTO other FROM sales", "INTO is not allowed"),
        ("WITH gone AS (DELETE FROM sales RETURNING *) SELECT * FROM gone", "DELETE is not allowed"),
        ("SELECT * FROM (DESCRIBE sales)", "DESCRIBE is not allowed"),
        ("SELECT * FROM (SHOW TABLES)", "no table named"),
        ("SELECT * FROM read_text('x')", "read_text is not allowed"),
        ("SELECT * FROM read_csv('x')", "read_csv is not allowed"),
        ("SELECT * FROM sales, LATERAL anything('x')", "anything is not allowed"),
        ("SELECT (SELECT sql FROM duckdb_views())", "duckdb_views is not allowed"),
        ("SELECT current_setting('allowed_paths')", "current_setting is not allowed"),
        ("SELECT ('allowed_paths').\"CURRENT_SETTING\"()", "current_setting is not allowed"),
        ("SELECT pg_get_viewdef(1)", "pg_get_viewdef is not allowed"),
        ("SELECT * FROM 'sales.csv'", "no table named 'sales.csv'"),
        ("SELECT * FROM sales.csv", "no table named 'sales.csv'"),
        ("SELECT * FROM information_schema.tables", "no table named"),
        ("SELECT * FROM sqlite_master", "The tables are: sales, read_counts"),
        ("WITH duckdb_views AS (SELECT * FROM duckdb_views) SELECT * FROM duckdb_views", "no table named"),
        ("WITH RECURSIVE pg_views AS (FROM pg_views UNION SELECT 1) SELECT * FROM pg_views", "no table named"),
        ("WITH a AS (FROM pg_views), pg_views AS (SELECT 1) SELECT * FROM a", "no table named"),
        ("SELECT * FROM pg_views, (WITH pg_views AS (SELECT 1) SELECT * FROM pg_views)", "no table named"),
        ("SELECT date_trunc('day), version(', d) FROM sales", "not a keyword"),
        ("SELECT repeat('x', 1000000000)", "values of any size"),
        ("SELECT lpad(a, 1000000000, 'x') FROM sales", "values of any size"),
        ("SELECT * FROM sales WHERE a = ?", "Write the value itself"),
    ],
    ids=lambda text: ascii(text[:60]),
)
def test_anything_but_a_select_over_the_tables_is_refused_with_the_reason(sql, reason):
    with pytest.raises(PlanError, match=reason) as raised:
        check(sql)
    assert raised.value.without_values == str(raised.value)


@pytest.mark.parametrize(
    "sql",
    [
        "FROM Sales;  -- all of it",
        "(SELECT 1 FROM read_counts)",
        "SELECT user, version, current_date, 'DROP TABLE sales; read_csv()' FROM sales",
        "WITH a AS (FROM sales), b AS (FROM a) SELECT * FROM b UNION ALL SELECT * FROM a",
        "WITH RECURSIVE n AS (SELECT 1 AS i UNION ALL SELECT i + 1 FROM n WHERE i < 5) FROM n",
        "SELECT * FROM generate_series(1, 12), range(3), unnest([1, 2]), (VALUES (1))",
        "SELECT * FROM sales UNPIVOT (amount FOR year IN (a, b))",
    ],
)
def test_an_ordinary_query_passes(sql):
    assert check(sql).selects


def test_a_caller_may_change_the_tree_it_gets():
    parse_select("SELECT a FROM sales").where("false", copy=False)
    assert parse_select("SELECT a FROM sales").sql() == "SELECT a FROM sales"


def test_among_many_tables_the_nearest_names_are_offered():
    with pytest.raises(PlanError, match="nearest names are: orders, "):
        require_tables(parse_select("FROM ordres"), ["orders", *(f"t{number}" for number in range(200))])
