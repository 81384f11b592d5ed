import pytest


@pytest.mark.parametrize(
    ("cells", "values", "unit"),
    [
        (["1", "-2", "+3"], [1, -2, 3], None),
        (["1.5", ".25", "2e3"], [1.5, 0.25, 2000], None),
        (["25.0", "3.0"], [25, 3], None),
        (["1,234.50", "12", "1,000,000"], [1234.5, 12, 1_000_000], None),
        (["1.234,50", "0,5", "1.500"], [1234.5, 0.5, 1500], None),
        (["1 234,5", "12\u202f000", "7"], [1234.5, 12000, 7], None),
        (["1'234.50", "12'000"], [1234.5, 12000], None),
        (["12,34,567", "1,00,000"], [1_234_567, 100_000], None),
        (["1,5E-03", "2,5"], [0.0015, 2.5], None),
        (["$1,200.50", "($300.25)", " $-   ", "-$4", "$(5)"], [1200.5, -300.25, 0, -4, -5], "$"),
        (["12,50 €", "-3,00 €"], [12.5, -3], "€"),
        (["kr. 12,50", "kr. 1.300,00"], [12.5, 1300], "kr."),
        (["12.5%", "-3%", "(1.5%)"], [12.5, -3, -1.5], "%"),
        (["120-", "−4.5", "7"], [-120, -4.5, 7], None),
        (["5.9 b", "6.1", "7.25*", "3.6(P)", "2.5 [e]"], [5.9, 6.1, 7.25, 3.6, 2.5], None),
        (["$1.2M", "$300K", "$45"], [1_200_000, 300_000, 45], "$"),
        (["12 kg", "3.5 kg"], [12, 3.5], "kg"),
        (["40 m2", "75 m2"], [40, 75], "m2"),
        (["１２．５", "3"], [12.5, 3], None),
        (["1", "n/a", "..", "-", "NA", "#DIV/0!", "0", "inf"], [1, None, None, None, None, None, 0, None], None),
    ],
)
def test_spellings(column, cells, values, unit):
    read = column(cells)
    assert read.column("x") == values
    assert read.recipe.units.get("x") == unit
    assert bool(read.said("caution")) == any(cell.strip() == "$-" for cell in cells)


@pytest.mark.parametrize(
    ("name", "cells"),
    [
        ("zip", ["02134", "10457"]),
        ("zip", ["94040", "94107", "94040-1724", "94111", "94112"]),
        ("account", ["12345678901234567890", "12345678901234567891"]),
        ("phone", ["+4930123456", "+4930654321"]),
        ("age", ["12", "13", "14", "15", "16-17", "18+"]),
        ("grade", ["K", "1", "2", "3", "4", "5"]),
        ("seat", ["4B", "12B", "7B"]),
        ("season", ["2009-10", "2010-11", "2011-12"]),
        ("release", ["1.2.10", "1.3.11"]),
        ("answer", ["Yes", "No", "None", "N/A"]),
        ("region", ["NA", "EMEA", "APAC"]),
    ],
)
def test_labels_that_only_look_like_values_or_gaps_stay_as_written(column, name, cells):
    assert column(cells, name).column(name) == cells


def test_dollars_in_thousands_are_not_ambiguous(column):
    read = column(["$140,000", "$95,000"])
    assert (read.column("x"), "ambiguous" in read.said()) == ([140_000, 95_000], False)


def test_padded_months_are_numbers(column):
    assert column(["01", "02", "11"], "month").column("month") == [1, 2, 11]


def test_na_is_a_missing_label_where_the_numbers_use_it_too(table):
    read = table("sex,country,mass\nmale,Namibia,3750\nNA,NA,NA\nfemale,Chad,3800")
    assert read.rows[1] == (None, "NA", None)


def test_currencies_are_not_added_together(column):
    read = column(["$5", "€6", "$7"])
    assert read.types["x"] == "VARCHAR"
    assert "mixes the units" in read.said("caution")


def test_a_stray_word_is_left_out_and_named(column):
    read = column(["10.5", "11.25", "pending", "9.75", "12.5"])
    assert read.column("x") == [10.5, 11.25, None, 9.75, 12.5]
    assert '"pending"' in read.said("caution")


def test_an_ambiguous_separator_is_settled_by_another_column(table):
    read = table("item;units;price\nTea;1.500;2,5\nRice;2.250;3,25")
    assert read.column("units") == [1500, 2250]
    assert not read.said("caution")


@pytest.mark.parametrize(("delimiter", "guess"), [(";", 1500), (",", 1.5)])
def test_an_ambiguous_separator_is_named_and_an_option_settles_it(table, delimiter, guess):
    text = "item,units\nTea,1.500\nRice,950".replace(",", delimiter)
    read = table(text)
    assert read.column("units") == [guess, 950]
    assert '"1.500"' in read.said("caution")
    assert "decimal" in read.said("caution")
    for decimal, value in ((".", 1.5), (",", 1500)):
        settled = table(text, decimal=decimal)
        assert (settled.column("units")[0], settled.said("caution")) == (value, "")


@pytest.mark.parametrize(
    ("name", "cells", "missing"),
    [
        ("rain", ["1.5", "-999", "2.5", "0", "7"], 1),
        ("spread", ["-9.99", "-9.99", "-9.99", "0.3", "0.4", "0.5"], 3),
        ("year built", ["1931", "0", "1950", "2001"], 1),
        ("amount", ["9.99", "-9.99", "-9.99", "-9.99", "5.00", "20.00"], 0),
        ("profit", ["1200", "-999", "-350", "800", "90"], 0),
    ],
)
def test_codes_for_missing_values(column, name, cells, missing):
    read = column(cells, name)
    assert read.column(name).count(None) == missing
    assert bool(read.said("caution")) == bool(missing)


def test_a_dash_is_zero_where_dots_mark_the_unknown(column):
    assert column(["+0.5", "-", "...", "-0.2"]).column("x") == [0.5, 0, None, -0.2]


def test_options_name_missing_marks_and_text_columns(table):
    read = table("id,score\n10,-1\n11,4\n12,5", missing=[-1], text_columns=["id"])
    assert read.rows == [("10", None), ("11", 4), ("12", 5)]


def test_true_and_false_in_any_case(column):
    assert column(["TRUE", "false", "", "True"]).column("x") == [True, False, None, True]


def test_accents_are_composed_so_that_a_label_is_one_label(column):
    assert set(column(["Zu\u0308rich", "Z\u00fcrich"]).column("x")) == {"Z\u00fcrich"}
