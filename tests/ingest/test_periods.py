from datetime import date

import pandas as pd
import pytest
from tests.support.tables import read_one


def test_years_in_columns_become_rows_of_the_measure_that_the_file_names(table):
    read = table("""
        "Source","Yearbook",

        "Country","Indicator Name","2019","2020","2021",
        "Kenya","Exports (US$)","1.5","","2.5",
        "Chad","Exports (US$)","3","4","5",
    """)
    assert read.names == ["Country", "Year", "Exports (US$)"]
    assert read.rows[:3] == [("Kenya", 2019, 1.5), ("Kenya", 2021, 2.5), ("Chad", 2019, 3)]


@pytest.mark.parametrize("form", ["{}", "X{}", "FY{}", "{0} [YR{0}]", "{}p", "sales_{}", "{} sales", "Sales ({})"])
def test_spellings_of_a_year(table, form):
    header = ",".join(form.format(year) for year in (2019, 2020, 2021))
    assert table(f"shop,{header}\nAyr,1,2,3\nWick,4,5,6").rows[:2] == [("Ayr", 2019, 1), ("Ayr", 2020, 2)]


def test_months_beside_a_year_make_dates_and_their_total_goes(table):
    read = table("Rainfall\nYear,Jan,Feb,Mar,Total\n2020,10,20,30,60\n2021,5,6,7,18")
    assert read.names == ["Year", "Month", "Rainfall", "Date"]
    assert read.rows[1] == (2020, "Feb", 20, date(2020, 2, 1))


def test_the_title_names_the_measure_and_its_unit(table):
    read = table("Waste collected\nUnit of measure: tonnes\n\nTown,2019,2020\nAyr,10,11\nWick,5,6")
    assert (read.names, read.recipe.units) == (["Town", "Year", "Waste collected"], {"Waste collected": "tonnes"})


def test_dates_in_columns(table):
    read = table("Place,Lat,1/30/20,1/31/20,2/1/20\nAyr,55.4,0,1,2\nWick,58.4,3,4,5")
    assert read.rows[2] == ("Ayr", 55.4, date(2020, 2, 1), 2)


def test_several_measures_under_each_period(table):
    read = table(",2022,,2023,\nShop,Sales,Staff,Sales,Staff\nAyr,100,3,120,4\nWick,50,1,60,2")
    assert (read.names, read.rows[1]) == (["Shop", "Year", "Sales", "Staff"], ("Ayr", 2023, 120, 4))


def test_age_bands_in_columns(table):
    assert table("Town,0-14,15-64,65+\nAyr,10,50,20\nWick,5,30,9").rows[2] == ("Ayr", "65+", 20)


def test_keys_that_share_one_column(table):
    read = table("unit,geo\\time\t2019 \t2020 \nPC,AT\t4.6 \t5.9 b\nPC,BE\t5.0 \t: ")
    assert read.rows == [
        ("PC", "AT", 2019, 4.6),
        ("PC", "AT", 2020, 5.9),
        ("PC", "BE", 2019, 5),
        ("PC", "BE", 2020, None),
    ]


def test_a_number_that_is_now_repeated_is_a_caution(table):
    read = table("Town,Area,2019,2020,2021\nAyr,12,1,2,3\nWick,7,4,5,6")
    assert "repeated for each Year" in read.recipe.column_notes["Area"][0].text


def test_two_columns_that_mention_years_stay_unless_an_option_says_otherwise(table):
    text = "State,People 2010,People 2020\nAyr,10,11\nWick,5,6"
    assert table(text).names == ["State", "People 2010", "People 2020"]
    assert table(text, unpivot=True).names == ["State", "Year", "People"]
    assert len(table("Town,2019,2020\nAyr,1,2\nWick,3,4", unpivot=False).rows) == 2


def test_a_wide_dataframe():
    frame = pd.DataFrame({"town": ["Ayr"], 2019: [1], 2020: [2.5]})
    assert read_one(frame, {"data": frame}).rows == [("Ayr", 2019, 1), ("Ayr", 2020, 2.5)]


@pytest.mark.parametrize("prefix", ["year_", "Year.", "yr", "y", "FY_"])
def test_a_word_for_year_is_not_the_name_of_the_measure(table, prefix):
    assert table(f"Town,{prefix}1990,{prefix}2000,{prefix}2010\nAyr,1,2,3\nWick,4,5,6").names == [
        "Town",
        "Year",
        "Value",
    ]


def test_numbered_questions_are_no_quarters(table):
    assert table("Q1,Q2,Q3,Q4,Q5\n1,2,3,4,5\n2,2,1,5,4").names == ["Q1", "Q2", "Q3", "Q4", "Q5"]


@pytest.mark.parametrize(
    "header",
    [
        "Jan,Feb,Mar,Q1,Apr",
        "Jan 2024,Feb 2024,Mar 2024,Q1 2024,Apr 2024",
        "2024-01,2024-02,2024-03,2024-Q1,2024-04",
    ],
)
def test_a_quarter_among_its_months_is_left_out(table, header):
    read = table(f"Ward,{header}\nElm,1,2,4,7,8\nOak,3,5,9,17,6")
    assert (len(read.names), read.column("Value")) == (3, [1, 2, 4, 8, 3, 5, 9, 6])


def test_a_year_goes_only_where_all_its_quarters_are_there(table):
    read = table("Ward,2023,2024 Q1,2024 Q2,2024 Q3,2024 Q4,2024\nElm,9,1,2,4,8,15\nOak,8,3,5,9,6,23")
    assert read.names == ["Ward", "2023", "Date", "Value"]


def test_flags_on_periods_other_than_years(table):
    read = table("Club,2021/22,2022/23 [r],2023/24 (provisional)\nElm,1,2,4\nOak,3,5,9")
    assert read.column("Period")[:3] == ["2021/22", "2022/23", "2023/24"]


def test_flags_in_columns_of_their_own_under_a_row_that_names_itself(table):
    read = table("""
        TIME,2021,,2022,,2023,
        Port,,,,,,
        Cork,10,b,20,,30,p
        Oban,11,,21,e,31,
        Wick,12,,22,,32,p
    """)
    assert (read.names, read.said("caution")) == (["Port", "Year", "Value"], "")
    assert read.rows[:2] == [("Cork", 2021, 10), ("Cork", 2022, 20)]


def test_flags_in_an_otherwise_plain_file(table):
    assert table("Port,2021,,2022,\nCork,10,b,20,\nOban,11,,21,e").names == ["Port", "Year", "Value"]
