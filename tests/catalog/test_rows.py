import random

import pandas as pd
import pytest

from askplot.catalog import open_catalog
from askplot.core.errors import DataError
from askplot.core.profile import Family, Quantity, RowKind
from askplot.language.totals import is_grand_total

DAYS = list(pd.date_range("2025-01-01", periods=30))
MONTHS = list(pd.date_range("2025-01-01", periods=4, freq="MS"))


def noise(count, seed=0, low=10, high=900):
    chance = random.Random(seed)
    return [chance.randint(low, high) for _ in range(count)]


def one(columns, dictionary=None):
    return open_catalog({"t": pd.DataFrame(columns)}, dictionary=dictionary)


def panel(**figures):
    return {"Month": MONTHS * 3, "Site": [site for site in ("Ash", "Elm", "Oak") for _ in MONTHS], **figures}


def lines(orders, name="Ref"):
    """Two lines an order, with the order's carriage on both."""
    return {
        name: [f"A-{n // 2:05}" for n in range(2 * orders)],
        "Placed": [DAYS[n // 2 % 30] for n in range(2 * orders)],
        "Item": ["Pen", "Ink"] * orders,
        "Net amount": noise(2 * orders),
        "Carriage paid": [amount for amount in noise(orders, 1) for _ in range(2)],
    }


@pytest.mark.parametrize("orders", [12, 1500])
def test_lines_share_a_number_and_a_date_and_repeat_their_orders_figures(orders):
    catalog = one(lines(orders))
    assert catalog.rows_of("t") == RowKind("line", ("Ref", "Item"), parent="Ref", time="Placed")
    assert catalog.quantity("t", "Carriage paid") == Quantity("amount", repeats_in="Ref")
    assert catalog.quantity("t", "Net amount") == Quantity("amount")


def test_a_customer_who_comes_back_is_no_order():
    catalog = one({"Customer ID": [f"C{n % 9}" for n in range(30)], "Day": sorted(DAYS[:10] * 3), "Paid": noise(30)})
    assert catalog.rows_of("t") == RowKind("event", time="Day")


def test_a_panel_has_stocks_flows_and_figures_that_repeat():
    area = [310] * 4 + [95] * 4 + [47] * 4
    catalog = one(panel(Balance=noise(12), Staff=noise(12, 1), Sales=noise(12, 2), Area=area))
    assert catalog.rows_of("t") == RowKind("snapshot", ("Site", "Month"), time="Month")
    assert [catalog.quantity("t", name).kind for name in ("Balance", "Staff", "Sales")] == ["stock", "stock", "amount"]
    assert catalog.quantity("t", "Area").repeats_in == "Site"


def test_a_tally_counts_its_rows_and_a_count_of_something_else_does_not():
    tally = one({"Pen": ["A", "A", "B", "B"], "Bird type": ["Hen", "Duck"] * 2, "Bird count": [4, 9, 12, 30]})
    assert tally.rows_of("t") == RowKind("tally", ("Pen", "Bird type"), tally="Bird count")
    shops = one({"Shop": ["Ash", "Elm", "Oak", "Yew"], "Review count": [4, 9, 12, 30]})
    assert shops.rows_of("t") == RowKind("entity", ("Shop",))


def test_a_rate_is_known_by_its_parts_whatever_its_name():
    sent, opened = noise(12, 1, 900, 5000), noise(12, 2)
    rates = [round(100 * top / bottom, 1) for top, bottom in zip(opened, sent, strict=True)]
    catalog = one(panel(Sent=sent, Replies=opened, RR=rates))
    assert catalog.quantity("t", "RR") == Quantity("rate", ("Replies", "Sent"), 100)


def test_a_rate_without_its_numerator_is_weighted_by_its_base():
    catalog = one(panel(**{"Visits": noise(12), "Spend per visit": [n / 7 for n in noise(12, 1)]}))
    assert catalog.quantity("t", "Spend per visit") == Quantity("rate", weight="Visits")


def test_a_total_so_far_and_a_balance_are_known_by_their_steps():
    gifts, moves = pd.Series(noise(30)), pd.Series(noise(30, 1, -500, 500))
    catalog = one(
        {"Day": DAYS, "Gifts": gifts, "Funds": gifts.cumsum(), "Amount": moves, "Cash": 9000 + moves.cumsum()}
    )
    assert [catalog.quantity("t", name).kind for name in ("Gifts", "Funds", "Cash")] == ["amount", "running", "stock"]


def test_ticked_answers_are_a_family_without_their_write_ins():
    asked = "Which pets do you keep?"
    cells = {"Cat": ["Cat", None, "Cat"], "Dog": [None, "Dog", "Dog"], "Other (please specify)": ["Newt", "Hen", None]}
    (family,) = one({f"{asked} - {answer}": ticks for answer, ticks in cells.items()}).families("t")
    assert (family.name, family.kind, family.labels) == (asked, "ticks", ("Cat", "Dog"))
    assert family.write_ins == (f"{asked} - Other (please specify)",)


def test_members_and_periods_share_a_word_and_different_measures_do_not():
    names = ["art_score", "pe_score", "law_score", "total_score", "Fees 2023", "Fees 2024", "Net cost", "Net sales"]
    catalog = one({"Pupil": list("ABCD"), "Form": list("XXYY"), **{n: noise(4, len(n)) for n in [*names, "Net tax"]}})
    assert catalog.families("t") == (
        Family("score", "members", ("art_score", "pe_score", "law_score"), ("art", "pe", "law")),
        Family("Fees", "periods", ("Fees 2023", "Fees 2024"), ("2023", "2024")),
    )


def test_the_dictionary_overrules_each_fact(tmp_path):
    (path := tmp_path / "words.yaml").write_text("""
version: 1
tables:
  t:
    rows: {kind: tally, tally: boxes}
    families: {goods: {columns: [boxes, balance]}}
    columns:
      balance: {quantity: amount}
      boxes: {quantity: stock, repeats_in: site}
      fill: {quantity: rate, parts: [boxes, balance], scale: 100}
""")
    catalog = one(panel(Balance=noise(12), Boxes=noise(12, 1), Fill=noise(12, 2)), path)
    assert catalog.rows_of("t") == RowKind("tally", ("Site", "Month"), "Boxes", time="Month")
    assert [catalog.quantity("t", name) for name in ("Balance", "Boxes", "Fill")] == [
        Quantity("amount"),
        Quantity("stock", repeats_in="Site"),
        Quantity("rate", ("Boxes", "Balance"), 100),
    ]
    assert (catalog.column("t", "Balance").stock, catalog.families("t")[0].columns) == (False, ("Boxes", "Balance"))
    with pytest.raises(DataError, match="has no column 'boxes'"):
        one(panel(Balance=noise(12)), path)


def test_a_very_large_table_is_judged_by_a_part(monkeypatch):
    monkeypatch.setattr("askplot.catalog.tables.PROVEN_ROWS", 10)
    assert one(panel(Balance=noise(12))).rows_of("t").key == ("Site", "Month")
    twice = {name: cells * 2 for name, cells in panel(Sales=noise(12)).items()}
    assert one(twice).rows_of("t").kind == "event"


def test_a_list_in_brackets_has_items_and_says_what_they_are():
    catalog = one({"sold": ["[Peru, Chile]", "[Chile]", "['Peru', 'Ghana']", "[Ghana]"]})
    assert catalog.listed_items("t", "sold")["peru"] == ["[Peru, Chile]", "['Peru', 'Ghana']"]
    assert catalog.column("t", "sold").synonyms == ("country",)


@pytest.mark.parametrize("whole", ["World", "Global", "Worldwide"])
def test_the_row_for_the_whole_is_known_under_any_of_its_names(whole):
    places = ["France", "Kenya", "Peru", "Japan", "Europe & Central Asia", whole]
    aggregates = (
        one({"Country": places, "Literacy rate": [99.1, 82.5, 94.2, 99.5, 98.3, 87.4]})
        .column("t", "Country")
        .aggregates
    )
    assert len(aggregates) == 2 and list(filter(is_grand_total, aggregates)) == [whole]


@pytest.mark.parametrize(("last", "adds_up"), [("Total,61.5,15.5\n", True), ("Total,20.5,15.5\n", False), ("", False)])
def test_a_row_of_totals_shows_that_a_column_of_an_unknown_name_adds_up(tmp_path, last, adds_up):
    (path := tmp_path / "t.csv").write_text(f"Site,Wert,Unit price\nAsh,20.25,4.5\nElm,19.5,5.5\nOak,21.75,5.5\n{last}")
    columns = open_catalog(path).table("t").columns
    assert (columns["Wert"].additive, columns["Unit price"].additive) == (adds_up, False)


def test_a_ledgers_balance_runs_from_row_to_row_and_those_of_loans_do_not():
    moves, rows = pd.Series(noise(30, 1, -500, 500)), {"Day": sorted(DAYS[:10] * 3), "Payee": list("aabcdeabcc") * 3}
    ledger = one(rows | {"Amount": moves, "Balance": 9000 + moves.cumsum(), "Funds": 700 + moves.cumsum()})
    assert [ledger.quantity("t", name).kind for name in ("Balance", "Funds")] == ["running", "running"]
    assert one(rows | {"Amount": noise(30), "Balance": noise(30, 2)}).quantity("t", "Balance").kind == "stock"


def test_what_the_source_adds_up_over_time_is_no_stock(tmp_path):
    quarters = "Year,Quarter,Staff\n2023,Q1,41\n2023,Q2,45\n2023,Q3,43\n2023,Q4,39\n"
    for year, kind in (("168", "amount"), ("42", "stock")):
        (path := tmp_path / "t.csv").write_text(f"{quarters}2023,Annual,{year}\n2024,Q1,40\n")
        assert open_catalog(path).quantity("t", "Staff").kind == kind
