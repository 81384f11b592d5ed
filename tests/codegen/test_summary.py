import pandas as pd
import pytest
from tests.support.charts import result_of

from askplot.codegen import summarise
from askplot.core.notes import Note

STATES = {"state": ["Ohio", "Texas", "Utah"], "workers": [1200, 56854, 30]}
MANY = {"shop": [f"Shop {letter}" for letter in "ABCDEFGHIJKLMNOPQRSTUVWXYZ"], "price": range(26, 0, -1)}


def text(*arguments, **options):
    return summarise(result_of(*arguments, **options))


def test_a_short_ranking_names_every_member():
    expected = "Texas has the most workers (56,854), followed by Ohio (1,200) and Utah (30)."
    assert text(STATES, "bar", "state", "workers", sums="workers") == expected


def test_the_lowest_leads_when_it_was_asked_for():
    assert text(STATES, "bar", "state", "workers", sums="workers", highlight="lowest").startswith(
        "Utah has the fewest workers (30), followed by Ohio"
    )


def test_ties_are_named():
    rows = {"shop": ["A", "B", "C"], "average_price": [2.5, 2.5, 1]}
    expected = "A and B tie for the highest average price ($2.50 each), followed by C ($1.00)."
    assert text(rows, "bar", "shop", "average_price", units={"average_price": "$"}) == expected


def test_the_far_end_is_named_only_where_the_query_kept_it():
    assert text(MANY, "bar", "shop", "price").endswith("; Shop Z has the lowest (1).")
    assert "lowest" not in text(MANY, "bar", "shop", "price", sql="SELECT 1 ORDER BY 2 DESC LIMIT 26")


def test_the_bottom_of_a_ranking_is_not_called_the_top():
    rows = {"shop": ["A", "B"], "price": [1, 2]}
    assert text(rows, "bar", "shop", "price", sql="SELECT 1 LIMIT 2").startswith("A has the lowest price (1)")


def test_no_superlative_outreaches_the_rows_that_were_kept():
    assert text(STATES, "bar", "state", "workers", sql="SELECT 1 ORDER BY state LIMIT 3").startswith("Of those shown, ")
    second = {"state": ["Ohio"], "workers": [1200]}
    assert text(second, "value", "state", "workers", highlight="highest", sql="SELECT 1 LIMIT 1 OFFSET 1") == (
        "Workers for Ohio: 1,200."
    )


def test_a_series_has_its_peak_and_its_ends():
    rows = {"month": pd.date_range("2024-01-01", periods=8, freq="MS"), "orders": [5, 9, 4, 2, 6, 7, 3, 8]}
    assert text(rows, "line", "month", "orders", sums="orders") == (
        "February 2024 has the most orders (9), and April 2024 has the fewest (2). "
        "The series rises from 5 in January 2024 to 8 in August 2024."
    )


@pytest.mark.parametrize(
    ("values", "verb"),
    [
        ([5, 380, 350, 320, 290, 254], "goes"),
        ([900, 10, 20, 30, 40, 50], "goes"),
        ([380, 350, 360, 290, 300, 254], "falls"),
        ([1, 2], "rises"),
    ],
)
def test_a_series_rises_or_falls_only_where_its_course_agrees_with_its_ends(values, verb):
    rows = {"year": range(2001, 2001 + len(values)), "thefts": values}
    assert f"The series {verb} from {values[0]} in 2001" in text(rows, "line", "year", "thefts", sums="thefts")


@pytest.mark.parametrize(
    ("name", "value", "options", "expected"),
    [
        ("total_sales", 1234567.89, {"units": {"total_sales": "€"}}, "The total sales is €1,234,568."),
        ("share_late", 0.04567, {"formats": {"share_late": "fraction"}}, "The share late is 4.57%."),
        ("rate", 0.00012345, {}, "Rate: 0.000123."),
        ("latest_year", 2024, {"subtitle": "Texas"}, "The latest year is 2024 (Texas)."),
        ("earliest_date", pd.Timestamp("2020-01-01"), {}, "The earliest date is 1 January 2020."),
    ],
)
def test_a_single_value(name, value, options, expected):
    assert text({name: [value]}, "value", y=name, **options) == expected


def test_a_list_names_every_member_that_fits():
    assert text(STATES, "table") == "State (workers): Ohio (1,200), Texas (56,854) and Utah (30)."
    long = text({"name": [f"Person number {n}" for n in range(5000)]}, "table")
    assert long.endswith("Person number 9 and 4,990 more.")


@pytest.mark.parametrize("kind", ["bar", "line", "table", "pie"])
def test_the_text_stays_short(kind):
    rows = {"name": [f"{'A very long name ' * 3}{n}" for n in range(20)], "price": [5] * 10 + list(range(10))}
    assert len(text(rows, kind, "name", "price", sql="SELECT 1 LIMIT 20")) <= 600


def test_a_scatter_has_its_correlation_and_admits_to_a_sample():
    rows = {"weight": [1, 2, 3], "speed": [9, 6, 3], "car": ["Ka", "Up", "Rio"]}
    assert text(rows, "scatter", "weight", "speed", label="car", notes=(Note("sampled", ""),)) == (
        "Speed and weight have a strong negative correlation (r = -1.00) across 3 points. "
        "The highest in the sample is 9, for Ka."
    )


def test_bare_numbers_and_row_counts_get_words():
    rows = {"tax_class": ["2", "1"], "rows": [2568, 3]}
    expected = "Tax class 2 is the most common (2,568 rows), followed by Tax class 1 (3)."
    assert text(rows, "bar", "tax_class", "rows", sums="rows") == expected


def test_a_unit_is_said_once_and_only_where_it_reads_as_one():
    assert text({"Distance (km)": [5]}, "value", y="Distance (km)", units={"Distance (km)": "km"}) == "Distance: 5 km."
    assert text({"index": [109.1]}, "value", y="index", units={"index": "2015=100"}) == "Index: 109.1."


def test_a_few_periods_are_told_as_a_change_and_the_filters_are_named():
    assert text({"year": [2015, 2023], "rate": [20, 18]}, "line", "year", "rate", subtitle="France") == (
        "The series falls from 20 in 2015 to 18 in 2023. 2015 has the highest rate (20), followed by 2023 (18). "
        "Scope: France."
    )


def test_a_flat_series_is_not_listed_in_full():
    rows = {"year": range(2010, 2020), "rent": [500] * 10}
    assert text(rows, "line", "year", "rent") == "Rent is 500 in every case: 2010, 2011, 2012 and 7 more."


def test_an_incomplete_period_is_not_called_a_fall():
    rows = {"year": [2023, 2024], "orders": [900, 40]}
    assert text(rows, "line", "year", "orders", notes=(Note("partial", ""),)).startswith("The series goes from 900")


def test_quarters_and_yes_or_no_are_named_for_what_they_are():
    quarters = {"quarter": pd.to_datetime(["2025-01-01", "2025-04-01"]), "cost": [2, 1]}
    assert text(quarters, "bar", "quarter", "cost", formats={"quarter": "month"}, highlight="highest").startswith(
        "Q1 2025"
    )
    assert text({"smoker": ["Yes", "No"], "tip": [3, 2]}, "bar", "smoker", "tip").startswith("Smoker Yes has")


def test_with_several_measures_the_one_that_moved_is_named():
    rows = {"year": [2023, 2024], "budget": [1, 2], "actual": [4, 3]}
    assert text(rows, "line", "year", ("budget", "actual")).startswith("Budget rises from 1 in 2023")


@pytest.mark.parametrize(
    ("values", "said"),
    [
        ([2960.5, 2600.75, 2000], ["2,960.50", "2,600.75", "2,000.00"]),
        ([250000.4, 3.5, 2], ["250,000.4", "3.5", "2.0"]),
        ([0.5, 0.25, 0.125], ["0.500", "0.250", "0.125"]),
        ([1200.5, 3, 0.00123], ["1,200.5", "3.0", "0.00123"]),
        ([2.675, 1.125, 1.1], ["2.68", "1.13", "1.10"]),
    ],
)
def test_the_numbers_of_a_list_share_their_decimals_and_round_halves_up(values, said):
    rows = {"shop": ["A", "B", "C"], "price": values}
    assert text(rows, "bar", "shop", "price") == "A has the highest price ({}), followed by B ({}) and C ({}).".format(
        *said
    )
    assert text(rows, "table") == "Shop (price): A ({}), B ({}) and C ({}).".format(*said)


def test_unlike_figures_are_stated_unless_a_ranking_was_asked_for():
    rows = {"Measure": ["Standard deviation of AGE", "Average AGE"], "Value": [9.25, 35.3]}
    assert text(rows, "bar", "Measure", "Value") == "Standard deviation of AGE: 9.25; Average AGE: 35.3."
    assert text(rows, "bar", "Measure", "Value", highlight="highest").startswith("Average AGE has the highest")
