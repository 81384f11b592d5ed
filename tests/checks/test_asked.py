"""The checks as a user meets them: a question in, an answer out."""

import pandas as pd
import pytest

import askplot


def texts(answer):
    return " ".join(note["text"] for note in answer.notes)


def test_the_dictionarys_meaning_of_a_code_decides_the_filter(tmp_path):
    (tmp_path / "orders.csv").write_text("status,amount\n1,100\n3,20\n3,5\n2,40\n")
    (tmp_path / "orders.askplot.yaml").write_text(
        "{version: 1, tables: {orders: {columns: {status: {codes: {3: refunded}}}}}}"
    )
    assert askplot.ask("total amount refunded", tmp_path / "orders.csv").table.iloc[0, -1] == 25


@pytest.fixture
def cities():
    names = ["Paris", "paris", *(f"Town {number}" for number in range(198))]
    return askplot.Session(pd.DataFrame({"city": names, "sales": [10, 5, *[1] * 198]}))


@pytest.mark.parametrize("typed", ["Paris", "Pariss"])
def test_a_city_is_found_in_both_spellings_and_despite_a_slip(cities, typed):
    answer = cities.ask(f"total sales in {typed}")
    assert answer.table.iloc[:, -1].tolist() == [15]
    assert all(spelling in texts(answer) for spelling in (typed, "Paris", "paris"))


def test_an_unknown_city_is_declined_and_never_an_empty_chart(cities):
    answer = cities.ask("total sales in Atlantis")
    assert answer.status in ("declined", "clarify")
    assert answer.figure is None


@pytest.mark.parametrize(
    "question", ["total order amount", "total order amount by product", "total order amount by payment method"]
)
def test_an_order_with_three_items_and_two_payments_never_counts_twice(question):
    tables = {
        "orders": pd.DataFrame({"order_id": [1], "order_amount": [50]}),
        "items": pd.DataFrame({"order_id": [1, 1, 1], "product": ["tea", "tea", "tea"]}),
        "payments": pd.DataFrame({"order_id": [1, 1], "payment_method": ["card", "card"]}),
    }
    answer = askplot.ask(question, tables)
    if question == "total order amount" or answer.status not in ("declined", "clarify"):
        assert answer.table.iloc[:, -1].tolist() == [50]


def test_last_month_reads_dates_day_first_and_states_the_period(tmp_path):
    (tmp_path / "sales.csv").write_text("date,sales\n04/03/2025,100\n03/04/2025,10\n13/04/2025,20\n")
    answer = askplot.ask("total sales last month", tmp_path / "sales.csv")
    stated = {30: "April 2025", 100: "March 2025"}[answer.table.iloc[0, -1]]
    assert stated in f"{answer.text} {texts(answer)}"


def test_tied_answers_are_stable_and_follow_the_file(tmp_path):
    path = tmp_path / "shops.csv"
    path.write_text("shop,sales\nd,2\nc,2\ne,2\nb,1\na,9\n")
    session = askplot.Session(path)
    first = session.ask("bottom 3 shops by sales")
    assert first.table.shop.tolist() == ["b", "c", "d"]
    assert "1 more ties" in texts(first)

    path.write_text("shop,sales\na,9\nb,1\ne,2\nc,2\nd,2\n")
    assert askplot.ask("bottom 3 shops by sales", path).table.equals(first.table)
    path.write_text("shop,sales\nd,2\nc,2\ne,2\nb,10\na,0\n")
    assert session.ask("bottom 3 shops by sales").table.shop.tolist() == ["a", "c", "d"]
