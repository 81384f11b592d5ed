"""Titles, headers, footnotes and blocks."""

from datetime import date

import pytest
from tests.support.tables import read_all, read_one

SALES = [("East", 10, 2.5), ("West", 20, 3.5), ("North", 35, 1.5)]
BODY = "East,10,2.5\nWest,20,3.5\nNorth,35,1.5\n"
PLAIN = "region,units,price\n" + BODY


@pytest.mark.parametrize(
    "text",
    [
        "Sales report\n" + PLAIN,
        "Sales report,,\nFirst quarter,,\n,,\n" + PLAIN,
        "# exported by hand, on Monday\n#\n" + PLAIN,
        "sep=,\n" + PLAIN,
        "Account,12345\nPrinted,2024-01-31\n\n" + PLAIN,
        "Source,Head office\n" + PLAIN,
        "Column,1,2\n".replace("Column,1,2", ",Figures,") + PLAIN,
        "region,units,price\n------,-----,-----\n" + BODY,
        " region , units,price \n" + BODY,
        PLAIN + "\nSource: head office\n",
        PLAIN + "These figures are provisional and may be revised.,,\n(a) See the annex.,,\n",
        PLAIN + ",,\n,,\n   \n",
        PLAIN.replace("West", "region,units,price\nWest"),
        PLAIN.replace("West", "\n,,\n# checked\nWest"),
        PLAIN.replace("\n", ",\n"),
        "".join(f",{line.replace(',', ',,', 1)}\n" for line in PLAIN.splitlines()),
        "| region | units | price |\n|---|---|---|\n" + "".join(f"| {a} | {b} | {c} |\n" for a, b, c in SALES),
        "region units  price\n" + "".join(f"{a:7}{b:<7}{c}\n" for a, b, c in SALES),
        "region,units,price\n#adm1,#count,#value\n" + BODY,
    ],
)
def test_the_table_is_found_among_what_surrounds_it(table, text):
    read = table(text.encode())
    assert (read.names, read.rows) == (["region", "units", "price"], SALES)
    assert not read.said("caution")


def test_the_title_is_kept_and_the_decision_noted(table):
    read = table("Sales by region\nIn euros\n\n" + PLAIN)
    assert read.recipe.title == "Sales by region; In euros"
    assert "header is in row 4" in read.said()


def test_merged_headers_are_joined(table):
    read = table("""
        Region,Sales,,Costs,,
        ,Online,Shop,Online,Shop,Note
        East,1,2,3,4,a
        West,5,6,7,8,b
    """)
    assert read.names[:5] == ["Region", "Sales - Online", "Sales - Shop", "Costs - Online", "Costs - Shop"]
    assert read.rows[0] == ("East", 1, 2, 3, 4, "a")


def test_a_units_row_gives_units_and_tells_twins_apart(table):
    read = table("""
        Town,Yes,,Area
        ,no.,%,km²
        Ayr,120,60.5,12
        Wick,80,45.5,7
    """)
    assert read.names == ["Town", "Yes", "Yes (%)", "Area"]
    assert read.recipe.units == {"Yes (%)": "%", "Area": "km²"}


def test_a_gap_between_the_names_and_their_units(table):
    read = table("Town,Yes,Area\n,,\n,%,km²\nAyr,60.5,12\nWick,45.5,7")
    assert (read.names, read.recipe.units) == (["Town", "Yes", "Area"], {"Yes": "%", "Area": "km²"})


def test_a_title_is_no_part_of_a_name_where_most_labels_are_blank(table):
    rows = "".join(f"Area {n},2015,{n + 7}\n,2016,{n + 9}\n,2017,{n}\n" for n in range(66))
    assert table(f"Table 2\nThefts\nArea,Year,Cases\n{rows}").names == ["Area", "Year", "Cases"]


def test_a_frame_saved_with_two_levels_and_an_index(table):
    read = table(",sales,sales\n,mean,sum\nregion,,\nEast,1.5,3\nWest,2.5,5\nNorth,3,6")
    assert read.names == ["region", "sales - mean", "sales - sum"]


def test_a_survey_with_its_choices_in_a_second_row(table):
    read = table("""
        Respondent,How was it?,Which do you use?,,Age
        ,Response,Email,Phone,Response
        101,Good,Email,,18-29
        102,Poor,,Phone,30-44
    """)
    assert read.names == ["Respondent", "How was it?", "Which do you use? - Email", "Which do you use? - Phone", "Age"]
    assert len(read.rows) == 2


def test_series_with_rows_of_facts_under_their_names(table):
    months = "".join(f"2020 {month},{n}.5\n" for n, month in enumerate(["JAN", "FEB", "MAR", "APR", "MAY", "JUN"]))
    read = table(f"Title,Jobless rate\nCode,AB12\nUnit,%\nReleased,14-05-2024\nNotes,\n2020,3.0\n2020 Q1,1.5\n{months}")
    assert (read.names, read.recipe.units) == (["Date", "Jobless rate"], {"Jobless rate": "%"})
    assert read.rows == [(date(2020, n + 1, 1), n + 0.5) for n in range(6)]


def test_empty_and_duplicate_names(table):
    read = table(",,Amount,amount\n2020,May,1,2\n2020,June,3,4")
    assert read.names == ["Year", "Month", "Amount", "amount 2", "Date"]


def test_a_first_record_with_a_word_for_a_value_is_no_header(table):
    read = table("item,weight\nTea,unknown\nRice,1.5\nSalt,2.5\nOats,3.5\nMalt,0.5")
    assert (read.names, read.rows[0]) == (["item", "weight"], ("Tea", None))


def test_a_last_record_with_no_values_is_no_footnote(table):
    assert table("name,age\nAnn,31\nBob,45\nCy,").rows[-1] == ("Cy", None)


def test_a_table_of_text_alone(table):
    assert table("Staff\n\nname,team\nAnn,Red\nBob,\nCy,Blue").rows == [("Ann", "Red"), ("Bob", None), ("Cy", "Blue")]


def test_a_missing_header_is_a_caution_and_an_option_settles_it(table):
    text = "size,10,5\nsmall,1,2\nlarge,3,4"
    assert "header_row" in table(text).said("caution")
    assert table(text, header_row=1).names == ["size", "10", "5"]
    assert len(table(PLAIN, header_row=0).rows) == 4


def test_options_place_a_header_of_two_rows(table):
    read = table("Staff,list\nname,home\nfirst,town\nAnn,Ayr\nBob,Wick", header_row=2, header_rows=2)
    assert (read.names, read.rows[0]) == (["name - first", "home - town"], ("Ann", "Ayr"))


def test_rows_longer_than_the_header_are_not_shifted(table):
    read = table("month,mean\n2020-01,315.7,0.4\n2020-02,317.4,0.5")
    assert read.rows[0] == (date(2020, 1, 1), 315.7, 0.4)
    assert "names 2 columns but the rows have 3" in read.said("caution")


def test_row_numbers_with_no_header_cell(table):
    read = table('"height","weight"\n"1",170,65\n"2",180,80\n"3",175,72')
    assert read.column("height") == [170, 180, 175]


def test_a_stray_separator_is_a_caution(table):
    assert "beyond the header" in table("name,city\nAnn,Oslo\nBob,Paris, Texas\nCy,Rome").said("caution")


def test_footnote_marks_come_off_only_where_a_footnote_explains_them(table):
    read = table("""
        Area,Population2,CO2 (b)
        "Ayr1, 2",10,1
        Wick(a),20,2
        Zone3,40,4
        1 Revised.,,
        2 At midyear.,,
        (a) With the islands.,,
    """)
    assert read.names == ["Area", "Population", "CO2 (b)"]
    assert read.column("Area") == ["Ayr", "Wick", "Zone3"]


def test_labels_written_once_are_filled_down(table):
    read = table("Year,Quarter,Output\n2020,Q3,95.2\n,Q4,97.0\n2021,Q1,98.2\n,Q2,101.3")
    assert read.column("Date") == [date(2020, 7, 1), date(2020, 10, 1), date(2021, 1, 1), date(2021, 4, 1)]


def test_a_missing_label_is_not_filled(table):
    read = table("team,name,age\nRed,Ann,31\n,Bob,45\nRed,Cy,28\nBlue,Di,39")
    assert read.column("team") == ["Red", None, "Red", "Blue"]


def test_merged_labels_in_a_workbook(workbook):
    rows = [["Team", "Score"], ["Red", 1], [None, 2], ["Blue", 3], [None, 5]]
    assert read_one(workbook({"Scores": rows}, merged=["A2:A3", "A4:A5"])).column("Team") == [
        "Red",
        "Red",
        "Blue",
        "Blue",
    ]


def test_headings_between_rows_become_a_column(table):
    read = table("Town,Homes,Shops\nCoast,,\nWick,10,1\nAyr,20,2\nHills,,\nAlston,5,3\nKirk,7,4")
    assert read.column("Section") == ["Coast", "Coast", "Hills", "Hills"]


def test_records_without_values_are_not_headings(table):
    read = table("Country,Area,People\nAndorra,,\nBenin,114,13\nChad,1284,18\nDominica,,\nEgypt,1010,111\nFiji,18,1")
    assert (read.names, len(read.rows)) == (["Country", "Area", "People"], 6)


@pytest.mark.parametrize(
    "text",
    [
        "Sales\nRegion,Sales\nEast,10\nWest,20\nNorth,5\n\nPrices\nProduct,Price\nTea,2.5\nRice,3.5",
        "Region,Sales,,Product,Price\nEast,10,,Tea,2.5\nWest,20,,Rice,3.5\nNorth,5,,,",
    ],
)
def test_two_tables_in_one_grid(save, text):
    tables = read_all(save(text))
    assert tables["table_1"].rows == [("East", 10), ("West", 20), ("North", 5)]
    assert tables["table_2"].rows == [("Tea", 2.5), ("Rice", 3.5)]


@pytest.mark.parametrize("units", [",-,-", "-,-,-", ",[-],(–)"])
def test_a_row_of_units_that_are_all_dashes(table, units):
    read = table(f"Sample,Ratio,Index\n{units}\nA,1.5,7\nB,2.5,9")
    assert read.rows == [("A", 1.5, 7), ("B", 2.5, 9)]


def test_a_first_record_with_only_its_label_stays(table):
    assert table("Sample,Ratio,Index\nA,-,-\nB,2.5,9\nC,3.5,4").column("Sample") == ["A", "B", "C"]


def test_a_footnotes_number_after_a_space(table):
    read = table("""
        Area,Farms,Barns
        Upper valley 1,31,7
        Coast 1 2,12,4
        Zone 1,25,8
        Zone 2,40,3

        Footnotes:
        1,Includes the islands.
        2,Counted in the spring.
    """)
    assert read.column("Area") == ["Upper valley", "Coast", "Zone 1", "Zone 2"]


def test_notes_strewn_over_the_cells_are_neither_names_nor_records(table):
    above = "These are,,\nonly,,rough\n,figures,so far\n"
    below = "Ask,,\n,the office,\n,,for more\n"
    found = table(above + "Region,Units,Price\n" + BODY + below)
    assert (found.column("Region"), found.column("Units")) == (["East", "West", "North"], [10, 20, 35])
