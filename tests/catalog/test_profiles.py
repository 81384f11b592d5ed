import datetime as dt
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd
import pytest
from tests.support.catalogs import catalog_of, profile_of

from askplot.catalog import open_catalog

WHOLE = [12, 7, 340, 7, 95, 61]
FRACTIONS = [1.5, 2.25, 30.1, 4.4, 5.0, 6.7]
NUMBERS = {
    "summed": {"Number of Workers": WHOLE, "qty": WHOLE, "salesUSD": FRACTIONS, "total_price": FRACTIONS,
               "rooms": WHOLE, "Open Orders": WHOLE, "Vote - No": WHOLE, "paid": WHOLE, "months": [1, 2, 3, 4, 5, 6]},
    "level": {"mass": WHOLE, "Unit Price": WHOLE, "Days to Deliver": WHOLE, "max_orders": WHOLE, "sensor_4": FRACTIONS},
    "rate": {"churn_rate": FRACTIONS, "GDP per capita": WHOLE, "Turnout (%)": FRACTIONS, "avgScore": WHOLE,
             "market share": FRACTIONS, "Arbeitslosenquote": FRACTIONS, "visits per day": [1, 2, 3, 4, 5, 6]},
    "stock": {"population": WHOLE, "Account Balance": FRACTIONS, "cumulative_sales": WHOLE},
    "identifier": {"id": WHOLE, "CustomerID": WHOLE, "userid": WHOLE, "Invoice No": WHOLE, "manager": WHOLE},
    "category": {"Zip Code": WHOLE, "fips": WHOLE, "status": WHOLE, "Type of Sale": WHOLE,
                 "refunded": [0, 1, 1, 0, 0, 0]},
    "year": {"Year": [70, 71, 72, 80, 81, 82], "Open_Date": [1850, 1901, 1999, 2004, 1777, 1850]},
    "month": {"order_month": [1, 2, 3, 10, 11, 12], "Month Number": [1, 2, 3, 4, 5, 6]},
    "weekday": {"day of week": [1, 2, 3, 5, 6, 7]},
    "hour": {"Hour": [0, 5, 12, 18, 23, 23]},
    "latitude": {"pickup_lat": FRACTIONS},
    "longitude": {"lng": FRACTIONS},
}  # fmt: skip


def meaning(column):
    if column.role != "measure":
        return column.time or column.place or column.role
    return "rate" if column.rate else "stock" if column.stock else "summed" if column.additive else "level"


@pytest.mark.parametrize("expected", NUMBERS)
def test_numbers_are_understood_from_their_names_and_values(expected):
    columns = profile_of(**NUMBERS[expected])
    assert {name: meaning(column) for name, column in columns.items()} == dict.fromkeys(columns, expected)


@pytest.mark.parametrize(
    ("name", "values", "unit"),
    [
        ("Distance (km)", FRACTIONS, "km"),
        ("revenue_usd", FRACTIONS, "$"),
        ("vote_pct", FRACTIONS, "%"),
        ("vote_pct", [0.1, 0.25, 0.6], None),
        ("people per km", FRACTIONS, None),
    ],
)
def test_units_come_from_names(name, values, unit):
    assert profile_of(**{name: values})[name].unit == unit


SCALE = [0, 2, 4, 5, 5, 6, 7, 7, 8, 10] * 6
BELL = [52, 61, 58, 70, 66, 49, 63, 57, 60, 64] * 6
TAIL = [0, 1, 3, 2, 8, 0, 5, 140, 12, 4] * 6
FLAG = [0, 1, 0] * 20
DAYS = list(pd.date_range("2024-01-01", periods=60))


def scaled(values, factor):
    return [value * factor for value in values]


@pytest.mark.parametrize(
    ("name", "values", "beside", "expected"),
    [
        ("trstpl", SCALE, {"date": DAYS}, "level"),
        ("verbal", BELL, {}, "level"),
        ("espresso", BELL, {"date": DAYS}, "summed"),
        ("Labour", scaled(BELL, 300), {}, "summed"),
        ("theft", TAIL, {}, "summed"),
        ("anxiety", TAIL, {"age": BELL, "sex": FLAG}, "level"),
        ("purchases", TAIL, {"age": BELL, "sex": FLAG}, "summed"),
        ("schoolyrs", TAIL, {"agea": BELL, "sex": FLAG}, "level"),
        ("income", scaled(TAIL, 900), {}, "level"),
        ("income", scaled(TAIL, 900), {"expenses": TAIL}, "summed"),
        ("total_fat", TAIL, {}, "level"),
        ("calories", TAIL, {"date": DAYS}, "summed"),
        ("nurses", scaled(TAIL, 1.5), {}, "summed"),
        ("spending", scaled(BELL, 90.5), {"population": scaled(TAIL, 1000)}, "level"),
        ("gold", scaled(BELL, 20.5), {}, "level"),
        ("gold", BELL, {}, "summed"),
        ("undecided", scaled(BELL, 0.01), {}, "rate"),
        ("tariffrate", scaled(BELL, 0.1), {}, "rate"),
        ("electorate", scaled(BELL, 1000), {}, "summed"),
        ("fueltax", scaled(BELL, 0.1), {}, "level"),
        ("near_christmas", FLAG, {}, "category"),
        ("winner", FLAG, {}, "category"),
        ("deaths", FLAG, {}, "summed"),
        ("children", [0, 1, 2] * 20, {}, "summed"),
        ("nkids", TAIL, {}, "summed"),
        ("day_of_year", BELL, {}, "category"),
        ("Round", BELL, {}, "category"),
        ("sales week", BELL, {}, "summed"),
        ("mpg_city", list(range(15, 45)), {}, "rate"),
        ("YearSold", [2005, 2006], {}, "year"),
        ("MonthSold", [3, 11], {}, "month"),
    ],
)
def test_the_shape_of_the_values_and_the_other_columns_settle_a_doubtful_name(name, values, beside, expected):
    assert meaning(profile_of(**{name: values}, **beside)[name]) == expected


@pytest.mark.parametrize(
    ("name", "labels", "qualifiers", "additive"),
    [
        ("what", ["Exports", "Exports per head", "Export growth"], ("what",), False),
        ("indicator", ["Wheat", "Rice", "Maize"], ("indicator",), True),
        ("what", ["Sales", "Fees", "Rent"], (), True),
    ],
)
def test_a_column_of_values_knows_which_column_says_what_they_measure(name, labels, qualifiers, additive):
    value = profile_of(**{name: labels * 2}, value=WHOLE)["value"]
    assert (value.qualifiers, value.additive) == (qualifiers, additive)


def test_a_member_that_is_only_the_commonest_is_no_total():
    drives = ["All wheel drive"] * 12 + ["Front"] * 4 + ["Rear"] * 4
    assert profile_of(drive=drives, doors=[4, 5] * 10)["drive"].aggregates == ()
    assert profile_of(drive=drives, price=[4, 5] * 10)["drive"].aggregates == ()


def test_a_rare_continent_among_records_of_countries_is_no_total():
    countries = [
        "Peru",
        "Chad",
        "Mali",
        "Iran",
        "Iraq",
        "Cuba",
        "Fiji",
        "Togo",
        "Oman",
        "Laos",
        "India",
        "China",
        "Japan",
        "Chile",
        "Kenya",
    ]
    labels = [*countries * 3, "Asia"]
    assert profile_of(country=labels, deaths=TAIL[: len(labels)])["country"].aggregates == ()


def test_a_total_beside_its_increment_is_a_running_total():
    columns = profile_of(total_cases=WHOLE, new_cases=WHOLE, total_cost=WHOLE)
    assert [column.stock for column in columns.values()] == [True, False, False]


def test_a_column_called_value_means_what_its_table_says():
    assert profile_of(indicator="Unemployment rate", value=WHOLE)["value"].rate
    assert profile_of(indicator="Exports", value=FRACTIONS)["value"].additive


@pytest.mark.parametrize(
    ("name", "labels", "place"),
    [
        ("where", ["Germany", "Korea, Rep.", "Côte d’Ivoire", "USA", "St. Lucia"], "country"),
        ("Land", ["Deutschland", "Frankreich"], "country"),
        ("iso3", ["DEU", "FRA"], "country"),
        ("State", ["TX", "CA", "IN", "DE"], "us_state"),
        ("Country", ["CA", "IN", "DE", "FR"], "country"),
        ("Country", ["United States", "Puerto Rico", "Guam"], "country"),
        ("NOC", ["USA", "GER", "NED", "SUI", "RSA", "JAM", "DEN", "POR"], "country"),
        ("home", ["Georgia", "Texas", "Ohio"], "us_state"),
        ("state", ["open", "closed", "OK"], None),
        ("name", ["Jordan", "Chad", "Maria", "Tom"], None),
        ("size", ["SM", "MD", "LG"], None),
    ],
)
def test_places_are_recognised_by_name_or_code(name, labels, place):
    assert profile_of(**{name: labels})[name].place == place


@pytest.mark.parametrize(
    "ordered",
    [
        ["Mon", "Wed", "Sat", "Sun"],
        ["January", "April", "August"],
        ["Strongly disagree", "Disagree", "Neutral", "Agree", "Don't know"],
        ["Under 18", "18 - 29", "30 - 44", "100+"],
        ["$0 to $9,999", "$10,000 to $24,999", "$100,000 to $124,999", "$200,000 and up", "Prefer not to answer"],
        ["<5k", "5k-20k", "20k-1m", ">1m"],
        ["Low", "Medium", "High"],
        ["Week 2", "Week 9", "Week 10"],
    ],
)
def test_labels_take_their_natural_order(ordered):
    assert profile_of(answer=sorted(ordered))["answer"].order == tuple(ordered)


@pytest.mark.parametrize(
    "labels", [["North", "South", "East"], ["6-2", "3-5", "8-0"], ["Store 2", "Store 10"], ["M", "S"]]
)
def test_other_labels_have_no_order(labels):
    assert profile_of(label=labels)["label"].order == ()


@pytest.mark.parametrize(
    ("labels", "amounts", "expected"),
    [
        (
            ["Kenya", "World", "Peru", "Chad", "Sub-Saharan Africa", "Japan"],
            [5, 800, 3, 2, 110, 12],
            ("Sub-Saharan Africa", "World"),
        ),
        (["Total", "Shell", "BP", "Eni"], [5, 9, 8, 3], ()),
        (["All Saints", "St Mary", "Hillside"], [9, 8, 7], ()),
        (["Wheat Total", "Bran", "Oats"], [5, 9, 8], ()),
        (["East", "East total", "West"], [5, 9, 8], ("East total",)),
        (["ALL", "AML", "CML"], [9, 8, 7], ()),
        (["Japan", "USA", "Europe", "Korea", "China"], [5, 9, 8, 3, 4], ()),
        (["Group", "North", "South", "West"], [12_345, 10_000, 2_000, 345], ("Group",)),
    ],
)
def test_members_that_sum_up_others_are_found(labels, amounts, expected):
    assert profile_of(name=labels * 2, sales=amounts * 2)["name"].aggregates == expected


@pytest.fixture(scope="module")
def sales():
    rows = 9_000
    return pd.DataFrame(
        {
            "day": pd.date_range("2000-01-01", periods=rows),
            "region": np.repeat(["east", "north", "west"], [4_000, 3_000, 2_000]),
            "amount": [None if row == 6_001 else row / 4 for row in range(rows)],
            "tags": [[row] for row in range(rows)],
        }
    )


@pytest.mark.parametrize(("limit", "size"), [("SMALL_ROWS", 10_000), ("SMALL_ROWS", 500), ("EXACT_CELLS", 100)])
def test_counts_and_ranges_are_exact_at_any_size(sales, monkeypatch, limit, size):
    monkeypatch.setattr(f"askplot.catalog.statistics.{limit}", size)
    catalog = open_catalog({"sales": sales})
    table = catalog.table("sales")
    day, region, amount, _ = table.columns.values()
    assert (table.rows, table.sampled) == (9_000, limit == "EXACT_CELLS")
    assert (amount.nulls, amount.minimum, amount.maximum) == (1, 0, 2249.75)
    assert amount.mean == pytest.approx(sales.amount.mean(), rel=0.01 if table.sampled else 1e-9)
    assert day.maximum.toordinal() == dt.date(2024, 8, 21).toordinal()
    assert region.distinct == 3
    assert catalog.values("sales", "region") == {"east": 4_000, "north": 3_000, "west": 2_000}


def test_tables_are_profiled_once_and_only_when_asked_for(monkeypatch):
    catalog = catalog_of(first={"a": [1]}, second={"b": [2]})
    asked, rows = [], catalog.engine.rows
    monkeypatch.setattr(catalog.engine, "rows", lambda sql: asked.append(sql) or rows(sql))
    assert list(catalog.outline("second").columns) == ["b"]
    with ThreadPoolExecutor(4) as pool:
        assert len({id(table) for table in pool.map(catalog.table, ["first"] * 8)}) == 1
    assert len(asked) == 1


def test_scans_of_a_large_file_are_kept_until_it_changes(sales, tmp_path, monkeypatch):
    monkeypatch.setattr("askplot.catalog.scan_cache.LARGE_BYTES", 0)
    path = tmp_path / "sales.parquet"
    sales.to_parquet(path)
    first = open_catalog(path).table("sales")

    again = open_catalog(path)
    monkeypatch.setattr(again.engine, "rows", lambda sql: pytest.fail(f"scanned again: {sql}"))
    assert again.table("sales") == first

    sales.head(5_000).to_parquet(path)
    assert again.is_stale()
    assert open_catalog(path).table("sales").rows == 5_000


def test_the_schema_key_follows_columns_and_not_rows():
    key = catalog_of(sales={"a": [1]}).schema_key
    assert key == catalog_of(sales={"a": [2, 3]}).schema_key != catalog_of(sales={"b": [1]}).schema_key
