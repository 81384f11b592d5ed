"""What a careful analyst would note or avoid."""

import pandas as pd
import pytest
from tests.support.catalogs import catalog_of, notes, rows, run

from askplot.catalog import open_catalog
from askplot.core.errors import PlanError


@pytest.fixture(scope="module")
def staff():
    return catalog_of(
        staff={
            "team": ["a", "a", "b", "b", None],
            "sales": [10, None, 30, 30, 5],
            "churn_rate": [0.1, 0.2, 0.3, 0.3, 0.5],
            "manager_id": [7, 7, 8, 8, 9],
        }
    )


@pytest.fixture(scope="module")
def nations():
    return catalog_of(
        nations={
            "country": ["World", "Kenya", "Peru", "Japan", "France", "Chad", "Euro area"] * 2,
            "year": [2020] * 7 + [2021] * 7,
            "population": [8000, 50, 30, 125, 68, 17, 340] * 2,
        }
    )


@pytest.mark.parametrize(
    ("sql", "expected"),
    [
        ("SELECT AVG(sales) FROM staff", "Left out 1 of 5 rows (20%) with no sales."),
        (
            "SELECT team, COUNT(*) FROM staff WHERE team IS NOT NULL GROUP BY 1",
            "Left out 1 of 5 rows (20%) with no team.",
        ),
        ("SELECT SUM(sales) FROM staff WHERE manager_id = 7", "Left out 1 of 2 rows (50%) with no sales."),
        (
            "SELECT 1 FROM staff WHERE team IS NOT NULL AND sales IS NOT NULL",
            "Left out 2 of 5 rows (40%) with no team or sales.",
        ),
        (
            "SELECT COUNT(*) FROM staff WHERE team <> 'a'",
            "1 of 5 rows (20%) have no team, so the filter on it left them out.",
        ),
        ("WITH s AS (SELECT sales AS x FROM staff) SELECT AVG(x) FROM s", "Left out 1 of 5 rows (20%) with no sales."),
        ("SELECT SUM(sales) FROM staff WHERE manager_id = 8", ""),
        ("SELECT COUNT(*) FROM staff WHERE team IS NULL", ""),
        ("SELECT COUNT(*) FROM staff", ""),
    ],
)
def test_rows_left_out_for_missing_values_are_counted(staff, sql, expected):
    assert notes(run(staff, sql), "missing") == expected


def test_points_that_lack_a_coordinate_are_counted(staff):
    result = run(staff, "SELECT churn_rate, sales FROM staff", "scatter", x="churn_rate", y="sales")
    assert notes(result, "missing") == "Left out 1 of 5 rows (20%) with no sales."


def test_exact_duplicates_are_noted_where_they_count(staff):
    assert "1 of 5 rows (20%) exactly repeat" in notes(run(staff, "SELECT COUNT(*) FROM staff"), "duplicates")
    assert not notes(run(staff, "SELECT MAX(sales) FROM staff"), "duplicates")


@pytest.mark.parametrize(
    ("measure", "expected"),
    [
        ("COUNT(*)", "Counted rows of staff."),
        ("SUM(sales)", "Summed sales."),
        ("COUNT(DISTINCT team)", "Counted the different values of team."),
        ("AVG(sales), COUNT(*)", "Averaged sales; counted rows of staff."),
        ("SUM(CASE WHEN team = 'a' THEN 1 ELSE 0 END)", "Counted rows of staff."),
    ],
)
def test_the_answer_says_whether_it_counted_or_summed(staff, measure, expected):
    assert notes(run(staff, f"SELECT {measure} FROM staff"), "computed") == expected


@pytest.mark.parametrize("column", ["churn_rate", "manager_id"])
def test_rates_and_identifiers_are_summed_only_when_asked(staff, column):
    sql = f"SELECT team, SUM({column}) FROM staff GROUP BY 1"
    with pytest.raises(PlanError, match="its sum means nothing"):
        run(staff, sql, question=f"{column} by team")
    assert "may mean little" in notes(run(staff, sql, question=f"sum of {column} by team"), "caution")


def test_the_sum_of_one_rate_is_that_rate(staff):
    assert not notes(run(staff, "SELECT SUM(churn_rate) FROM staff WHERE manager_id = 9", question="churn"), "caution")


@pytest.mark.parametrize(
    ("sql", "first"),
    [
        ("SELECT country, population FROM nations WHERE year = 2020 ORDER BY 2 DESC LIMIT 3", ("Japan", 125)),
        ("SELECT year, SUM(population) FROM nations GROUP BY 1", (2020, 290)),
        ("SELECT country FROM nations WHERE population = (SELECT MAX(population) FROM nations)", ("Japan",)),
        ("WITH n AS (SELECT * FROM nations) SELECT COUNT(DISTINCT country) FROM n", (5,)),
        ("SELECT MAX(population) FROM nations WHERE country NOT IN ('World', 'Euro area')", (125,)),
    ],
)
def test_aggregate_members_stay_out_of_rankings_and_totals(nations, sql, first):
    result = run(nations, sql)
    assert rows(result)[0] == first
    assert notes(result, "excluded") == "In country, World and Euro area sum up other rows, and were left out."


@pytest.mark.parametrize(("members", "count"), [("'World'", 1), ("'World', 'Kenya'", 2), ("'Peru', 'Kenya'", 2)])
def test_an_aggregate_member_that_is_asked_for_is_kept(nations, members, count):
    sql = f"SELECT country, AVG(population) AS people FROM nations WHERE country IN ({members}) GROUP BY 1"
    result = run(nations, sql, "bar", x="country", y="people")
    assert len(result.frame) == count
    assert not notes(result, "excluded")


def test_a_stock_summed_over_time_is_noted(nations):
    assert "several values of year" in notes(run(nations, "SELECT SUM(population) FROM nations"), "caution")
    assert not notes(run(nations, "SELECT year, SUM(population) FROM nations GROUP BY 1"), "caution")


def test_amounts_in_different_currencies_are_noted():
    catalog = catalog_of(bills={"currency": ["EUR", "JPY", "EUR"], "amount": [1, 200, 3]})
    assert "different values of currency" in notes(run(catalog, "SELECT SUM(amount) FROM bills"), "caution")
    assert not notes(run(catalog, "SELECT currency, SUM(amount) FROM bills GROUP BY 1"), "caution")


def test_one_thing_split_by_its_spellings_is_noted():
    catalog = catalog_of(sales={"city": ["Paris", "Paris", "paris", "Lyon"], "n": range(4)})
    result = run(catalog, "SELECT city, COUNT(*) FROM sales GROUP BY 1 ORDER BY 2 DESC LIMIT 1")
    assert '"Paris" and "paris"' in notes(result, "caution")


def test_ties_at_a_limit_give_the_same_rows_in_any_file_order_with_a_note():
    table = pd.DataFrame({"shop": list("abcdef"), "sales": [9, 1, 2, 2, 2, 2]})
    for seed in range(4):
        catalog = open_catalog({"shops": table.sample(frac=1, random_state=seed)})
        result = run(catalog, "SELECT shop, SUM(sales) AS sales FROM shops GROUP BY 1 ORDER BY sales LIMIT 3")
        assert rows(result) == [("b", 1), ("c", 2), ("d", 2)]
        assert notes(result, "truncated") == "2 more tie with the last of these 3, and were left out."
    assert not notes(run(catalog, "SELECT shop FROM shops ORDER BY sales DESC LIMIT 1"), "truncated")


def test_results_know_their_origins_and_what_adds_up(staff):
    result = run(
        staff,
        """WITH t AS (SELECT team AS unit, SUM(sales) AS total, ROUND(AVG(sales)) AS mean, COUNT(*) AS n,
           COUNT(DISTINCT manager_id) AS managers FROM staff GROUP BY 1)
           SELECT *, total / n AS each, 100 * total / SUM(total) OVER () AS share,
           SUM(n) OVER (ORDER BY unit) AS running FROM t""",
    )
    assert result.additive == {"total", "n", "share"}
    assert {name: column.name for name, column in result.origins.items()} == {
        "unit": "team",
        "total": "sales",
        "mean": "sales",
    }


def test_a_union_adds_up_only_if_each_branch_does(staff):
    sql = "SELECT SUM(sales) AS a, SUM(sales) AS b FROM staff UNION ALL SELECT COUNT(*), AVG(sales) FROM staff"
    assert run(staff, sql).additive == {"a"}


def test_an_error_never_quotes_the_cell_values_that_a_check_added(nations):
    with pytest.raises(PlanError) as refusal:
        run(nations, "SELECT MAX(population) FROM nations WHERE country = 'kenya' + 1 OR country = 'peru' OR nope(1)")
    assert "Peru" not in refusal.value.without_values
    assert "nope" in refusal.value.without_values or "+" in refusal.value.without_values
