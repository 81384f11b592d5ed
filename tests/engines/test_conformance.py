"""One suite for DuckDB, PostgreSQL and Spark. It covers the subset in docs/databases.md."""

import subprocess
import sys

import duckdb
import pandas as pd
import pytest
from tests.support.servers import PASSWORD, SALES, SHOPS

import askplot
from askplot.checks import run_plan
from askplot.core.chart import Chart
from askplot.core.errors import PlanError
from askplot.core.plan import Plan
from askplot.engines import TooManyRowsError

# Where engines are known to disagree, the right values are written out.
VALUES = {
    "division is never whole": ("SELECT units / 2 FROM sales WHERE id < 3 ORDER BY id", [3.5, -3.5]),
    "integer division cuts toward zero": ("SELECT units // 2 FROM sales WHERE id < 3 ORDER BY id", [3, -3]),
    "division by zero is null": ("SELECT coalesce(1 / units, 1 // units, 1 % units) FROM sales WHERE id = 6", [None]),
    "sunday is 0": ("SELECT dayofweek(day) FROM sales WHERE id < 4 ORDER BY id", [0, 1, 6]),
    "sunday is 7 in iso": ("SELECT isodow(day) FROM sales WHERE id < 4 ORDER BY id", [7, 1, 6]),
    "weekday names": ("SELECT dayname(day) FROM sales WHERE id < 3 ORDER BY id", ["Sunday", "Monday"]),
    "a median interpolates": ("SELECT median(id) FROM sales", [4.5]),
    "nulls come last going up": ("SELECT shop_id FROM sales GROUP BY 1 ORDER BY 1", [1, 2, 3, None]),
    "nulls come last going down": ("SELECT shop_id FROM sales GROUP BY 1 ORDER BY 1 DESC", [3, 2, 1, None]),
    "nulls first on request": ("SELECT DISTINCT shop_id FROM sales ORDER BY 1 NULLS FIRST", [None, 1, 2, 3]),
    "capitals sort first": ("SELECT name FROM shops ORDER BY name", ["Beta", "Zed", "alpha", "empty"]),
    "ties are broken": ("SELECT shop_id, count(*) AS n FROM sales GROUP BY 1 ORDER BY n DESC LIMIT 1", [1]),
    "halves round outward": ('SELECT round("unit price") FROM sales WHERE id < 4 ORDER BY id', [3, 4, -3]),
    "text stays text": ("SELECT id FROM sales WHERE Région = 'it''s 5% \\ ${env:HOME}\nx'", [8]),
}
P = '"unit price"'
EXPRESSIONS = {
    "columns": "* EXCLUDE (id)",
    "arithmetic": f"units + 1, -units * fee, - -units, units - (id - 1), 1 / id / 2, units % 3, {P} % 2, {P} // 2",
    "rounding": f"round({P}, 2), round(fee), round(units, -1), floor({P}), ceil(fee), floor(units / 2) * 2, abs(units)",
    "mathematics": f"sqrt(id), ln(id), log(id), log10(id), log2(id), exp(id), id ** 2, sign({P}), isfinite({P})",
    "casts": f'{P}::INT, fee::BIGINT, (id * 1.5)::INT, id::VARCHAR, day::VARCHAR, paid::INT, "at"::DATE, id::DOUBLE',
    "more casts": "try_cast(code AS DOUBLE), id::DECIMAL(9, 2), day::TIMESTAMP, paid::VARCHAR, try_cast(fee AS DOUBLE)",
    "conditions": "CASE WHEN paid THEN 'y' END, CASE id WHEN 1 THEN 2 ELSE 3 END, if(paid, 1, 0), ifnull(units, 0)",
    "comparisons": "Région < 'a', Région BETWEEN 'A' AND 'Z', units IS DISTINCT FROM 7, id NOT IN (1, 2), NOT paid",
    "extremes": "greatest(units, id), least(Région, 'a'), nullif(units, 7), day >= '2024-01-01', units IS NOT NULL",
    "date parts": 'year(day), quarter(day), month(day), week(day), day(day), dayofyear(day), isoyear(day), hour("at")',
    "named parts": "date_part('dow', day), extract(isodow FROM day), extract(year FROM day), second(\"at\")",
    "periods": ", ".join(f"date_trunc('{unit}', day)" for unit in ("year", "quarter", "month", "week", "day")),
    "hours": 'date_trunc(\'hour\', "at"), minute("at"), date_trunc(\'month\', "at")::DATE',
    "date arithmetic": "day + 1, day - id, day - DATE '2024-01-01', (day - DATE '2024-01-01') // 7, last_day(day)",
    "intervals": "day + INTERVAL 1 MONTH, day - INTERVAL '3 days', \"at\" + INTERVAL (id) HOUR, make_date(2024, id, 1)",
    "differences": ", ".join(
        f"date_diff('{unit}', day, \"at\")" for unit in ("year", "quarter", "month", "week", "day", "hour", "minute")
    ),
    "date labels": "monthname(day), strftime(day, '%Y-%m'), strftime(\"at\", '%a %-d %b %y at %H:%M:%S, %I%p')",
    "case": "lower(Région), upper(Région), length(Région)",
    "space": "trim(' ' || code || ' '), ltrim(code, '0'), rtrim(' ' || code || ' '), try_cast(' ' || code AS DOUBLE)",
    "pieces": "substr(Région, 2, 2), left(Région, 1), right(code, 2), split_part(code, ',', 2), lpad(code, 4, '0')",
    "joining text": "Région || '-' || id, concat(Région, code), concat_ws('/', code, id), replace(Région, 'o', '0')",
    "searching": "contains(Région, '%'), starts_with(Région, 'no'), ends_with(Région, 'th'), strpos(Région, 'u')",
    "patterns": "Région LIKE '%\\%', Région ILIKE 'émi%', Région NOT LIKE 'S%', Région LIKE '%!_%' ESCAPE '!'",
    "ranks": "rank() OVER (ORDER BY units DESC), dense_rank() OVER (ORDER BY Région), ntile(3) OVER (ORDER BY id)",
    "neighbours": "lag(units) OVER (ORDER BY id), lead(units, 2, 0) OVER (PARTITION BY paid ORDER BY id)",
    "running": "sum(units) OVER (ORDER BY id), avg(units) OVER (ORDER BY id ROWS BETWEEN 2 PRECEDING AND CURRENT ROW)",
    "shares": "units / sum(units) OVER (), count(*) OVER (PARTITION BY paid), first_value(id) OVER (ORDER BY id DESC)",
}
AGGREGATES = {
    "counts": "count(), count(units), count(DISTINCT Région), count_if(units > 2), count(*) FILTER (WHERE paid)",
    "sums": f"sum(units), sum(fee), sum({P}), sum(paid), avg(units), mean(fee), avg(DISTINCT units), sum(units) // 2",
    "ends": "min(Région), max(Région), min(day), max(paid), arg_max(Région, id), arg_min(id, day), bool_or(paid)",
    "quantiles": "median(units), quantile_cont(id, 0.25), quantile_disc(id, 0.5), median(id) FILTER (WHERE paid)",
    "spread": f"stddev(units), stddev_pop(units), variance({P}), percentile_cont(0.9) WITHIN GROUP (ORDER BY id)",
}
QUERIES = {
    **{name: f"SELECT id, {terms} FROM sales ORDER BY id" for name, terms in EXPRESSIONS.items()},
    **{name: f"SELECT shop_id, {terms} FROM sales GROUP BY 1 ORDER BY 1" for name, terms in AGGREGATES.items()},
    "a fit": "SELECT corr(units, id), regr_slope(units, id), regr_intercept(units, id) FROM sales",
    "all": "SELECT lower(Région) AS r, 'k' AS k, year(day) AS y, sum(units) FROM sales GROUP BY ALL ORDER BY ALL DESC",
    "aliases": "SELECT year(day) AS y, sum(units) AS n FROM sales WHERE y > 2022 GROUP BY y HAVING n > 0 ORDER BY -n",
    "an alias that hides": "SELECT Région, sum(units) AS units FROM sales GROUP BY 1 ORDER BY units DESC, 1",
    "an unselected order": "SELECT dayname(day) AS d FROM sales GROUP BY d, isodow(day) ORDER BY isodow(day)",
    "having": "SELECT paid FROM sales GROUP BY paid HAVING count(*) > 1 ORDER BY max(Région), sum(units)",
    "distinct": "SELECT DISTINCT upper(Région) AS r, year(day) FROM sales ORDER BY upper(Région), year(day)",
    "a join": "SELECT h.name, count(s.id) AS n FROM shops h LEFT JOIN sales s ON shop_id = h.id GROUP BY 1 ORDER BY 1",
    "using": "SELECT id, name, units FROM Sales JOIN shops USING (id) ORDER BY id LIMIT 2 OFFSET 1",
    "qualify": "SELECT id, units FROM sales QUALIFY row_number() OVER (PARTITION BY paid ORDER BY id DESC) < 3 "
    "ORDER BY code LIMIT 4",
    "a cte": "WITH top AS (SELECT Région FROM sales GROUP BY 1 ORDER BY count(*) DESC, 1 LIMIT 2) "
    "SELECT id FROM sales WHERE Région IN (SELECT Région FROM top) ORDER BY id",
    "subqueries": "SELECT name, (SELECT max(units) FROM sales) / 4 AS most FROM shops "
    "WHERE EXISTS (SELECT 1 FROM sales WHERE shop_id = shops.id) ORDER BY name",
    "a union": "SELECT name, id FROM shops UNION ALL SELECT Région, sum(fee) FROM sales GROUP BY 1 ORDER BY 1 LIMIT 9",
    "except": "SELECT id FROM shops EXCEPT SELECT shop_id FROM sales",
    "values": "SELECT label FROM (VALUES (1, 'b'), (2, 'A')) AS v(id, label) JOIN shops USING (id) ORDER BY label",
    "numbering": "SELECT max(n) FROM (SELECT row_number() OVER () AS n FROM sales)",
    "repeated rows": "SELECT count(*) FROM (SELECT DISTINCT paid, shop_id FROM sales)",
    "nothing": "SELECT Région, day, sum(units) AS n FROM sales WHERE id > 99 GROUP BY ALL",
}
QUESTIONS = [
    "top 5 states by number of workers",
    "number of workers by year",
    "how many layoffs by month in 2020",
    "median number of workers by state",
    "layoffs by weekday",
    "total number of workers in california",
    "histogram of number of workers",
]


def cells(frame):
    return [[None if pd.isna(cell) else cell for cell in row] for row in frame.astype(object).to_numpy().tolist()]


def assert_same(found, expected):
    assert len(found) == len(expected)
    for row, right in zip(cells(found), cells(expected), strict=True):
        assert row == [pytest.approx(cell, rel=1e-9) if isinstance(cell, float) else cell for cell in right]


@pytest.fixture(scope="module")
def plain_duckdb():
    connection = duckdb.connect()
    connection.register("sales", SALES)
    connection.register("shops", SHOPS)
    return connection


@pytest.mark.parametrize("case", VALUES)
def test_known_disagreements_are_settled(engine, case):
    sql, expected = VALUES[case]
    assert [row[0] for row in cells(engine.query(sql))] == expected


@pytest.mark.parametrize("case", QUERIES)
def test_a_query_gives_what_duckdb_makes_of_its_own_text(engine, plain_duckdb, case):
    assert_same(engine.query(QUERIES[case]), plain_duckdb.sql(QUERIES[case]).df())


def test_results_have_plain_types(engine):
    frame = engine.query('SELECT min(day) AS d, sum(units) AS "N", sum(fee) AS fee, max(Région) AS r FROM sales')
    assert {name: dtype.kind for name, dtype in frame.dtypes.items()} == {"d": "M", "N": "i", "fee": "f", "r": "O"}


def test_the_script_loads_the_same_frame(engine, monkeypatch, tmp_path):
    monkeypatch.setenv("PGPASSWORD", PASSWORD)
    sql = 'SELECT Région, min(day) AS d, sum(units) AS n, 1 / sum(units) AS r, \'"""\\\' AS q FROM sales GROUP BY 1'
    loader = engine.script(sql)
    script = "\n".join([*loader.imports, loader.source])
    assert "askplot" not in "".join(loader.imports) and "hunter2" not in script
    if "sc://" in script:  # one process can't hold a classic session and a default Spark Connect one
        script += f"load().to_pickle({str(tmp_path / 'frame')!r})"
        subprocess.run([sys.executable, "-c", script], check=True, timeout=300)
        loaded = pd.read_pickle(tmp_path / "frame")
    else:
        exec(script, names := {})
        loaded = names["load"]()
    pd.testing.assert_frame_equal(loaded, engine.query(sql))


def test_a_wrong_name_is_explained_without_values(engine):
    with pytest.raises(PlanError) as raised:
        engine.query("SELECT unit FROM sales")
    assert '"unit" not found' in raised.value.without_values and "units" in raised.value.without_values


def test_a_failed_conversion_keeps_the_cell_out_of_the_private_message(engine):
    with pytest.raises(PlanError) as raised:
        engine.query("SELECT CAST(name AS INT) FROM shops WHERE id = 1")
    assert "Zed" in str(raised.value) and "Zed" not in raised.value.without_values


def test_a_large_result_is_refused_not_cut(engine):
    assert len(engine.query("SELECT id FROM sales LIMIT 100", max_rows=8)) == 8
    with pytest.raises(TooManyRowsError, match="more than 7 rows"):
        engine.query("SELECT id FROM sales LIMIT 100", max_rows=7)


def test_a_runaway_query_is_stopped_and_the_next_one_runs(engine, monkeypatch):
    more = "" if engine.remote else "JOIN layoffs c ON a.state || b.state <> c.city"  # DuckDB is too quick for less
    with monkeypatch.context() as patch, pytest.raises(PlanError, match=r"time limit of 0\.3 seconds"):
        patch.setenv("ASKPLOT_QUERY_SECONDS", "0.3")
        engine.query(f"SELECT max(a.state || b.city) FROM layoffs a JOIN layoffs b ON a.state <> b.city {more}")
    assert engine.rows("SELECT count(*), sum(units), max(day) FROM sales") == [(8, 22, SALES["day"][6].as_py())]


@pytest.fixture(scope="module")
def sessions(source, files):
    return askplot.Session(source, record=False), askplot.Session(files, record=False)


@pytest.mark.parametrize("question", QUESTIONS)
def test_a_whole_question_has_the_same_answer(sessions, question):
    for session in sessions:
        session.reset()
    answer, expected = (session.ask(question) for session in sessions)
    assert answer.status == expected.status and answer.status in ("chart", "answer"), answer.text
    assert answer.text == expected.text
    if "histogram" not in question:  # rows that aren't aggregated come in the server's order
        assert_same(answer.table, expected.table)


def test_a_join_that_inflates_a_total_is_caught(sessions):
    sql = "SELECT sum(a.units) AS total FROM sales a JOIN sales b ON a.shop_id = b.shop_id"
    with pytest.raises(PlanError, match=r"more than once|repeat"):
        run_plan(Plan(sql, Chart("value", y=("total",))), sessions[0].catalog)


@pytest.mark.parametrize("chart", [Chart("histogram", x="n"), Chart("box", y=("n",))], ids=["histogram", "box"])
def test_too_many_rows_are_reduced_where_they_live(sessions, chart):
    forty = ", ".join(f"({number})" for number in range(40))
    plan = Plan(f'SELECT "Number of Workers" + k AS n FROM layoffs, (VALUES {forty}) AS steps(k)', chart)
    result, expected = (run_plan(plan, session.catalog) for session in sessions)
    assert "sampled" in {note.kind for note in result.notes}
    assert_same(result.frame, expected.frame)
