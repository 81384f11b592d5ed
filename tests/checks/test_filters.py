import pytest
from tests.support.catalogs import catalog_of, notes, rows, run

from askplot.core.errors import EmptyResultError, PlanError


@pytest.fixture(scope="module")
def shop():
    cities = ["Paris", "paris", "São Paulo", "Marseille", *(f"Town {number}" for number in range(196))]
    return catalog_of(
        sales={
            "city": cities,
            "amount": [10, 5, 7, 3, *[1] * 196],
            "grade": ["A+", "A-", "A", "B"] * 50,
            "country": ["Australia", "United States", "France", "Kenya"] * 50,
            "year": [2020, 2021] * 100,
        }
    )


def total(catalog, condition):
    return run(catalog, f"SELECT SUM(amount) AS total FROM sales WHERE {condition}", "value", y="total")


@pytest.mark.parametrize(
    "condition",
    ["city = 'Paris'", "'PARIS' = city", "city IN ('paris')", "LOWER(city) = 'Paris'", "sales.CITY = 'Paris '"],
)
def test_a_value_matches_each_of_its_spellings_with_a_note(shop, condition):
    result = total(shop, condition)
    assert rows(result) == [(15,)]
    assert '"Paris" and "paris"' in notes(result, "assumption")


def test_the_plan_that_ran_is_the_widened_one_and_the_submitted_one_is_kept(shop):
    result = total(shop, "city = 'Paris'")
    assert shop.engine.query(result.plan.sql).equals(result.frame)
    assert "paris" not in result.submitted.sql


@pytest.mark.parametrize(
    ("sql", "expected"),
    [
        ("SELECT SUM(amount) FROM sales WHERE city <> 'Paris'", 206),
        ("SELECT SUM(amount) FROM sales WHERE city NOT IN ('Paris', 'Sao Paulo')", 199),
        ("SELECT SUM(amount) FILTER (WHERE city = 'Paris') FROM sales", 15),
        ("SELECT SUM(CASE city WHEN 'Paris' THEN amount END) FROM sales", 15),
        ("WITH s AS (SELECT city AS place, amount FROM sales) SELECT SUM(amount) FROM s WHERE place = 'Paris'", 15),
        ("SELECT SUM(amount) FROM (SELECT * FROM sales) WHERE city = 'Paris'", 15),
        ("SELECT SUM(amount) FROM sales WHERE city LIKE '%Par%'", 15),
        ("SELECT SUM(amount) FROM sales WHERE city NOT LIKE '%Par%'", 206),
        ("SELECT COUNT(*) FROM sales WHERE country = 'USA'", 50),
        ("SELECT COUNT(*) FROM sales WHERE grade = 'A'", 50),
        ("SELECT COUNT(*) FROM sales WHERE city = 'Kenya' OR country = 'Kenya'", 50),
    ],
)
def test_values_are_matched_wherever_they_are_compared(shop, sql, expected):
    assert rows(run(shop, sql)) == [(expected,)]


def test_a_near_miss_is_corrected_with_a_note(shop):
    result = total(shop, "city = 'Pariss'")
    assert rows(result) == [(15,)]
    assert 'No row has city "Pariss", so it was read as "Paris" and "paris"' in notes(result, "assumption")


@pytest.mark.parametrize(
    "condition",
    [
        "city = 'Atlantis'",
        "city IN ('Lemuria', 'Atlantis')",
        "city = 'Town 999'",
        "country = 'Austria'",
        "year = 2030",
        "city ILIKE '%lantis%'",
    ],
)
def test_a_value_that_nothing_matches_is_refused_even_in_a_count(shop, condition):
    with pytest.raises(EmptyResultError, match=r"^No (row|city) "):
        run(shop, f"SELECT COUNT(*) AS n FROM sales WHERE {condition}", "value", y="n")


def test_a_refusal_offers_values_only_where_values_may_be_shown(shop):
    with pytest.raises(EmptyResultError) as refusal:
        total(shop, "country = 'Narnia'")
    assert "Kenya" in str(refusal.value)
    assert "Narnia" in refusal.value.without_values
    assert "Kenya" not in refusal.value.without_values


def test_a_list_stands_if_one_of_its_values_matches_and_the_others_are_named(shop):
    result = total(shop, "city IN ('Paris', 'Lutetia')")
    assert rows(result) == [(15,)]
    assert 'No row has city "Lutetia"' in notes(result, "caution")


def test_ruling_out_an_absent_value_is_noted(shop):
    assert "none was left out" in notes(total(shop, "city <> 'Atlantis'"), "caution")


def test_a_case_may_list_values_that_the_table_lacks(shop):
    sql = "SELECT COUNT(CASE WHEN country IN ('France', 'Austria', 'Spain') THEN 1 END) FROM sales"
    assert rows(run(shop, sql)) == [(50,)]


def test_a_value_from_the_other_half_of_a_union_is_not_refused(shop):
    both = "SELECT city FROM sales UNION ALL SELECT country FROM sales"
    assert rows(run(shop, f"SELECT COUNT(*) FROM ({both}) WHERE city = 'Kenya'")) == [(50,)]


def test_a_rare_value_is_found_in_a_table_that_was_sampled(monkeypatch):
    monkeypatch.setattr("askplot.catalog.statistics.EXACT_CELLS", 100)
    cities = ["Lyon"] * 30_000
    cities[7_777] = "Nice"
    catalog = catalog_of(sales={"city": cities, "amount": 2})
    assert catalog.table("sales").sampled
    assert rows(total(catalog, "city = 'nice'")) == [(2,)]


def test_a_column_with_too_many_values_to_hold_is_searched_in_the_engine(monkeypatch):
    monkeypatch.setattr("askplot.catalog.tables.MAX_VALUES", 10)
    monkeypatch.setattr("askplot.catalog.statistics.EXACT_CELLS", 100)
    catalog = catalog_of(sales={"city": [f"Town {number}" for number in range(5_000)], "amount": 2})
    assert catalog.values("sales", "city") is None
    assert rows(total(catalog, "city = 'town 4321'")) == [(2,)]


@pytest.mark.parametrize(
    ("sql", "message"),
    [
        ("SELECT amont FROM sales", 'no column "amont" in sales. The columns are: "amount"'),
        ('SELECT 1 FROM sales WHERE city = "Paris"', "single quotes"),
        ("SELECT 1 FROM sale", "no table named 'sale'"),
    ],
)
def test_an_unknown_name_is_answered_with_near_names(shop, sql, message):
    with pytest.raises(PlanError) as refusal:
        run(shop, sql)
    assert message in refusal.value.without_values
