import pytest


def test_a_total_under_a_padded_two_row_header_is_not_counted_twice(table):
    read = table("""
        ,Sales,,Stock
        Region,"Amount ",Units,Units
        East,100,1,7
        West,250,2,9
        Total,350,3,16
    """)
    assert sum(read.column("Sales - Amount")) == 350
    assert '1 row of totals or summaries ("Total")' in read.said()


@pytest.mark.parametrize(
    "last", ["Total,,475", "TOTAL:,,475", ",Grand total,475", "Summe,,475", "合计,,475", ",,475", "Average,,158.3"]
)
def test_a_last_row_that_sums_up(table, last):
    read = table(f"date,item,amount\n2024-01-05,Tea,100\n2024-01-06,Rice,250\n2024-01-07,Salt,125\n{last}")
    assert read.column("amount") == [100, 250, 125]


def test_a_pivot_table_with_subtotals(table):
    read = table("""
        Region,Product,Sales
        East,Tea,110
        ,Rice,215
        East Total,,325
        West,Tea,50
        ,Rice,70
        West Total,,120
        Grand Total,,445
    """)
    assert read.rows == [("East", "Tea", 110), ("East", "Rice", 215), ("West", "Tea", 50), ("West", "Rice", 70)]


def test_subtotals_in_a_column_of_names(table):
    read = table("""
        Land;Kreis;Fläche;Quote
        Nord;Aue;1.200,5;7,1
        Nord;Bach;300,0;6,5
        Nord;Land insgesamt;1.500,5;6,9
        Süd;Cham;410,0;4,0
        Süd;Dorf;90,0;5,0
        Süd;Land insgesamt;500,0;4,2
    """)
    assert read.column("Kreis") == ["Aue", "Bach", "Cham", "Dorf"]


def test_derived_rows_among_years(table):
    read = table(
        "Area,Year,Thefts\nAyr,2015,200\n,2016,220\n,Percent change,10\nWick,2015,50\n,2016,40\n,Percent change,-20"
    )
    assert read.rows == [("Ayr", 2015, 200), ("Ayr", 2016, 220), ("Wick", 2015, 50), ("Wick", 2016, 40)]


@pytest.mark.parametrize(
    "text",
    [
        "company,country,revenue\nShell,UK,380\nExxon,US,410\nTotal,France,260",
        "area,a,b,c\nAyr,12345,23456,34567\nWick,,,\nKirk,12345,23456,34567\nMoor,1,2,3",
        "rank,company,country\n11,Shell,UK\n12,Exxon,US\n13,Total,France",
        "company,revenue\nShell,380\nTotal,260\nExxon,410",
        "payee,amount\nTesco,45\nTotal Fitness,30\nRent,900",
        "rating,answers\nGood,40\nAverage,25\nPoor,10",
        "plan,price,tax\nSmall,100,10\nMedium,200,20\nLarge,300,30\nHuge,600,60",
    ],
)
def test_ordinary_records_stay(table, text):
    read = table(text)
    assert (len(read.rows), read.recipe.aggregates) == (text.count("\n"), {})


def test_a_total_rate_is_kept_as_an_aggregate(table):
    rows = [
        f"{place},{sex},{rate}"
        for place in ("Ayr", "Wick")
        for sex, rate in (("Total", 5.1), ("Men", 5.5), ("Women", 4.7))
    ]
    read = table("\n".join(["place,sex,rate", *rows]))
    assert (len(read.rows), read.recipe.aggregates) == (6, {"sex": ("Total",)})


def test_named_sums_are_found_by_arithmetic(table):
    read = table("""
        Area,People,Homes,Cars
        Isle,103462,41397,52119
        North,60913,24251,30746
        Ayr,41212,16134,20513
        Wick,19701,8117,10233
        South,42549,17146,21373
        Kirk,30318,12021,15262
        Moor,12231,5125,6111
    """)
    assert read.recipe.aggregates == {"Area": ("Isle", "North", "South")}
    assert read.column("Part of") == [None, "Isle", "North", "North", "Isle", "South", "South"]


def test_labels_in_steps(table):
    read = table("""
        Area,,,Rate
        Isle,,,5.1
        ,North,,6.2
        ,,Ayr,6.0
        ,,Wick,6.5
        ,South,,4.0
        ,,Kirk,3.9
        ,,Moor,4.4
    """)
    assert read.rows[:3] == [("Isle", 5.1, None), ("North", 6.2, "Isle"), ("Ayr", 6.0, "North")]
    assert read.recipe.aggregates == {"Area": ("Isle", "North", "South")}


def test_a_ledger_keeps_its_result_out_of_sums(table):
    read = table("""
        ,Amount
        Income,
        Sales,"1,000.00"
        Fees,500.00
        Total Income,"$1,500.00"
        Expenses,
        Rent,300.00
        Wages,700.00
        Total Expenses,"$1,000.00"
        Net Income,$500.00
    """)
    assert read.column("Category") == ["Sales", "Fees", "Rent", "Wages", "Net Income"]
    assert read.recipe.aggregates == {"Category": ("Net Income",)}


def test_an_option_keeps_totals(table):
    assert table("item,n\nTea,1\nRice,2\nTotal,3", keep_totals=True).column("n") == [1, 2, 3]


@pytest.mark.parametrize(
    ("names", "others"), [(["4 wings", "6 wings", "10 wings"], 2), (["Burger", "Fries", "Meal"], 20)]
)
def test_a_dish_that_equals_two_others_is_no_total(table, names, others):
    figures = ["641,243,27,1783,63", "962,364,41,2674,94", "1603,607,68,4457,157"]
    rows = [f"{name},{each}" for name, each in zip(names, figures, strict=True)]
    rows += [f"Salad {'x' * n},{300 + 7 * n},{90 + n},{11 + n},{800 + n},{20 + n}" for n in range(others)]
    assert table("\n".join(["dish,energy,fat,fibre,salt,sugar", *rows])).recipe.aggregates == {}


def test_records_that_only_lack_their_label_are_no_totals(table):
    rows = [f"{n},{'' if n % 5 == 2 else 'NS'[n % 2]},{n % 3 % 2},{1 + n % 4}" for n in range(60)]
    assert len(table("\n".join(["person,region,voted,interest", *rows])).rows) == 60


def test_a_nation_above_the_sum_of_a_region_is_a_sum_too(table):
    towns = [f"Town {'x' * n},{101 + 37 * n},{53 + 11 * n}" for n in range(9)]
    read = table("\n".join(["Area,People,Homes", "Nation,58801,24115", "Region,2242,874", *towns]))
    assert read.recipe.aggregates == {"Area": ("Nation", "Region")}


def test_groups_that_end_with_their_total(table):
    read = table("""
        Hours by volunteer
        ,Date,Hours
        Ines,,
        ,2025-01-14,3.5
        ,2025-02-20,4
        Total for Ines,,7.5
        Kofi,,
        ,2025-01-22,2
        ,2025-03-03,6
        Total for Kofi,,8
    """)
    assert read.names == ["Date", "Hours", "Section"] and read.column("Hours") == [3.5, 4, 2, 6]
    assert read.recipe.findings.synonyms["Section"] == ["Volunteer"]


def test_a_total_that_is_labelled_past_the_last_name(table):
    read = table("Page,Views,Users\n,600,60,Grand total\nHome,300,30\nShop,200,20\nHelp,100,10")
    assert (read.names, read.column("Views"), read.said("caution")) == (["Page", "Views", "Users"], [300, 200, 100], "")


def test_a_printed_report_repeats_its_title_on_each_page(table):
    read = table("""
        Loans by desk,,Page 1 of 2
        Prepared for the trustees,,
        Desk,Floor,Loans
        Front,A,31
        Back,B,12
        ,Page total,43
        Loans by desk,,Page 2 of 2
        Prepared for the trustees,,
        Desk,Floor,Loans
        Kiosk,C,40
        Van,D,18
        ,Page total,58
        ,Report total,101
    """)
    assert read.column("Loans") == [31, 12, 40, 18]


def test_sums_that_are_carried_forward_go_and_an_opening_balance_stays(table):
    read = table("""
        Date,Details,Paid,Balance
        2025-05-01,Balance brought forward,,900
        2025-05-02,Rent,310,590
        2025-05-19,Fuel,45,545
        2025-05-19,Carried forward,355,545
        2025-05-19,Brought forward,355,545
        2025-06-02,Rent,310,235
    """)
    assert read.column("Details") == ["Balance brought forward", "Rent", "Fuel", "Rent"]


def test_a_year_after_its_flagged_quarters(table):
    read = table("""
        Period,,Launches,Tonnes
        2023,Q1,4,52
        ,Q2,5,58
        ,Q3,3,55
        ,Q4,9,49
        ,Year,21,214
        2024,Q1 r,8,47
        ,Q2 (p),4,56
    """)
    assert read.column("Quarter") == ["Q1", "Q2", "Q3", "Q4", "Q1", "Q2"]
    assert str(read.column("Date")[-1]) == "2024-04-01"
    assert read.recipe.findings.flows == ["Launches", "Tonnes"]


def test_rows_that_are_parts_of_the_row_above(table):
    rows = "Fuel,Output\nGas,410\nRenewables,370\nof which: wind,220\nCoal,35\n"
    assert "counts it twice" in table(rows).said("caution")
    parts = table(rows + "Imports,90\nof which nuclear,60").recipe.findings.aggregates
    assert parts == {"Fuel": ["of which: wind", "of which nuclear"]}
