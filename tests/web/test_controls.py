"""The page's controls, through the routes that it calls."""

import re

import pytest
from tests.support.web import SHOP, Visitor, serving, totals

from askplot.web import phrasing

BY_REGION = "total sales by region"
UNCLEAR_DATES = "day,sales\n03/04/2025,1\n03/05/2025,2\n04/04/2025,4\n04/09/2025,8\n"
FOR_PROGRAMMERS = re.compile(r"--[a-z]|ASKPLOT_|cp125|reading option|CTE|`|This JSON")


@pytest.fixture(scope="module")
def client():
    with serving() as client:
        yield client


@pytest.fixture
def visitor(client):
    return Visitor(client, {"shop.csv": SHOP})


def words(card):
    return [part["words"] for part in card["controls"]["parts"]]


@pytest.mark.parametrize(
    ("slot", "index", "filled", "expected"),
    [
        ("measures", 0, {"Figure": "units", "Worked out as": "Highest"}, {"North": 3, "South": 4, "West": 9}),
        ("measures", 0, {"Figure": "Number of rows"}, {"North": 3, "South": 2, "West": 1}),
        ("groups", 0, {"Break down by": "day", "For each": "Year"}, {2024: 60, 2025: 15}),
        (
            "filters",
            None,
            {"Only rows where": "product", "Test": "Is none of", "Values": ["Tea"]},
            {"North": 30, "South": 5},
        ),
        (
            "filters",
            None,
            {"Only rows where": "units", "Test": "Is between", "From": "3", "To": "4"},
            {"North": 2, "South": 20},
        ),
        (
            "filters",
            None,
            {"Only rows where": "day", "Test": "Is between the dates", "To": "2024-02-15"},
            {"North": 40},
        ),
        (
            "filters",
            None,
            {"Only rows where": "day", "Test": "Is in the months", "Values": ["January"]},
            {"North": 10, "South": 5},
        ),
        (
            "filters",
            None,
            {"Only rows where": "day", "Test": "Is in the latest…", "How many": "2"},
            {"North": 2, "West": 8},
        ),
        ("limit", None, {"Keep the": "Lowest", "How many": "2"}, {"West": 8, "South": 25}),
        ("calculation", None, {}, {"North": 42 / 75, "South": 25 / 75, "West": 8 / 75}),
    ],
)
def test_a_part_is_changed_or_added_and_its_form_then_keeps_it(visitor, slot, index, filled, expected):
    card = visitor.change(visitor.card(BY_REGION), slot, filled, index)
    assert totals(card) == pytest.approx(expected)
    for part in card["controls"]["parts"]:
        card = visitor.change(card, part["slot"], index=part["index"])
        assert totals(card) == pytest.approx(expected)


def test_words_and_controls_mix_with_undo(visitor):
    card = visitor.change(visitor.card(f"{BY_REGION} for Tea"), "finish", {"Title": "Ours"})
    card = visitor.change(card, "filters", index=0, remove=True)
    assert (words(card), card["plan"]["chart"]["title"]) == (["total sales", "region"], "Ours")
    card = visitor("POST", f"/page/cards/{card['id']}/undo").json()
    assert totals(card) == {"South": 20, "North": 12, "West": 8}
    assert totals(visitor.card("only 2025")) == {"West": 8, "North": 2}
    assert len(visitor("GET", "/page/cards").json()) == 2


def test_a_part_that_was_guessed_at_is_marked_until_it_is_changed(visitor):
    plan = visitor.ask(BY_REGION)["plan"] | {"unsure": ["sales"]}
    visitor("POST", "/plans", json=plan)
    card = visitor.change(visitor("GET", "/page/cards").json()[-1], "finish", {"Title": "Ours"})
    assert [part["unsure"] for part in card["controls"]["parts"]] == [True, False]
    card = visitor.change(card, "measures", {"Worked out as": "Average"}, 0)
    assert [part["unsure"] for part in card["controls"]["parts"]] == [False, False]


def test_every_kind_on_offer_is_drawn_and_gives_way_to_more_figures(visitor):
    card = visitor.card(BY_REGION)
    kinds = card["controls"]["kind"]["options"]
    assert {"Pie", "Box plot", "Table"} <= set(kinds)
    assert not {"Map", "Heatmap", "Scatter plot"} & set(kinds)
    for kind in kinds:
        assert visitor.change(card, "kind", {"Kind of chart": kind})["controls"]["kind"]["value"] == kind
    boxes = visitor.change(card, "kind", {"Kind of chart": "Box plot"})
    pie = visitor.change(visitor.change(boxes, "kind", {"Kind of chart": "Bars"}), "kind", {"Kind of chart": "Pie"})
    assert totals(pie) == totals(card)
    assert visitor.change(pie, "measures")["controls"]["kind"]["value"] == "Bars"


@pytest.mark.parametrize(
    ("slot", "filled", "said"),
    [
        ("filters", {}, "Tick at least one"),
        ("filters", {"Only rows where": "sales", "Number": "1,500"}, "not a number"),
        ("filters", {"Only rows where": "sales", "Number": "1500"}, "(?i)no row"),
        ("limit", {"How many": "0"}, "whole number"),
        ("finish", {"Value axis from": "9", "Value axis to": "1"}, "start below"),
        ("finish", {"Main colour": "'); import os"}, "(?i)colou?r"),
    ],
)
def test_a_change_that_cannot_be_made_says_why_and_changes_nothing(visitor, slot, filled, said):
    card = visitor.card(BY_REGION)
    refused = visitor.fill({"answer": card["id"], "slot": slot}, filled)
    assert refused.status_code == 422
    assert re.search(said, refused.json()["detail"])
    assert visitor("GET", "/page/cards").json() == [card]


def test_finishing_changes_no_number_and_reaches_the_script(visitor):
    card = first = visitor.card(BY_REGION)
    edits = {"Title": "Q4 'review'", "Source": "Our ledger", "Value axis title": "Takings", "Before": "€"}
    edits |= {"Decimals": "1", "South": "#aa3300", "Highlight": ["West"], "Put first": "West", "Value axis to": "60"}
    edits |= {"Add a line at a value": "35", "Its label": "Target", "Add a note": "Opened late", "Its place": "West"}
    for label, value in (edits | {"Made for": "Slide"}).items():
        card = visitor.change(card, "finish", {label: value})
    assert card["table"] == first["table"]
    script = visitor("GET", f"/answers/{card['id']}.py")
    assert script.headers["content-disposition"].endswith("q4-review.py")
    for text in ("review", "Our ledger", "Takings", "€", "#aa3300", "Target", "Opened late", "960"):
        assert text.lower() in script.text.lower()
        assert text.lower() in str(card["figure"]).lower()
    card = visitor.change(card, "finish", {"Line at a value": "", "Note": "", "Title": ""})
    assert [card["plan"]["chart"][name] for name in ("lines", "annotations", "hidden")] == [[], [], ["title"]]


def test_an_approval_keeps_the_edits_for_the_question_as_typed(visitor):
    card = visitor.change(visitor.card(BY_REGION), "measures", {"Figure": "units"}, 0)
    visitor("POST", f"/answers/{card['id']}/approve")
    again = visitor.card(BY_REGION)
    assert totals(again) == {"West": 9, "North": 6, "South": 5}
    assert "the answer that you approved" in str(again["notes"])


def test_a_columns_type_role_unit_and_aggregate_are_laid_over_its_dictionary(client):
    dictionary = "version: 1\ntables:\n  shop.csv:\n    columns:\n      Sales: {label: Takings}\n"
    visitor = Visitor(client, {"shop.csv": SHOP, "askplot.yaml": dictionary})

    def corrected(column, filled):
        (table,) = visitor.fill({"slot": "column", "table": "shop", "column": column}, filled).json()["tables"]
        return next(each for each in table["columns"] if each["name"] == column)

    sales = corrected("sales", {"Unit": "€", "Usually": "Averaged"})
    assert (sales["unit"], sales["label"]) == ("€", "Takings")
    assert totals(visitor.card("sales by region")) == {"North": 14, "South": 12.5, "West": 8}
    assert corrected("units", {"Its name in answers": "Cups"})["label"] == "Cups"
    assert corrected("units", {"What it is": "A category"})["role"] == "category"
    assert corrected("units", {"Type": "Text, exactly as written"})["type"] == "text"
    assert corrected("units", {"Type": "Numbers or dates"})["type"] == "integer"
    assert corrected("sales", {})["unit"] == "€"


def test_the_header_row_of_the_servers_table_is_set_for_one_visitor_alone(tmp_path):
    (tmp_path / "shop.csv").write_text("a,b\ncity,kind\nOslo,x\nRome,y\n")
    with serving(data=tmp_path) as client:
        visitor, target = Visitor(client), {"slot": "table", "table": "shop"}

        def names(visitor):
            return [column["name"] for column in visitor("GET", "/tables").json()["tables"][0]["columns"]]

        visitor.fill(target, {"Row with the column names": "2"})
        assert visitor.fill(target, {"Row with the column names": "900"}).status_code == 422
        assert (names(visitor), names(Visitor(client))) == (["city", "kind"], ["a", "b"])
    assert [path.name for path in tmp_path.iterdir()] == ["shop.csv"]


def test_a_stack_can_be_taken_apart(client):
    visitor = Visitor(
        client, {"till_2024.csv": SHOP, "till_2025.csv": SHOP.replace("Tea", "Cake").replace("-15", "-16")}
    )

    def primary(data):
        return [table["name"] for table in data["tables"] if table["primary"]]

    (stack,) = primary(visitor("GET", "/tables").json())
    target, label = {"slot": "table", "table": stack}, "Treat the 2 parts as one table"
    assert primary(visitor.fill(target, {label: False}).json()) == ["till_2024", "till_2025"]
    assert primary(visitor.fill(target, {label: True}).json()) == [stack]


def test_a_follow_up_is_told_which_file_is_gone(client):
    files = {"orders.csv": "id,shop_id,sales\n1,1,5\n2,2,7\n3,2,1\n", "shops.csv": "shop_id,city\n1,Oslo\n2,Rome\n"}
    visitor = Visitor(client, files)
    assert totals(visitor.card("total sales by city")) == {"Rome": 8, "Oslo": 5}
    visitor("DELETE", "/files/shops.csv")
    assert "shops.csv was removed" in visitor.card("as a pie chart")["text"]
    assert "shops.csv was removed" in visitor("GET", "/page/cards").json()[0]["frozen"]
    visitor.card("total sales")
    visitor("DELETE", "/files/orders.csv")
    card = visitor.card("by year")
    assert (card["figure"], "orders.csv was removed" in card["text"]) == (None, True)


def test_nothing_shown_is_meant_for_a_programmer(client):
    dense = "width,height\n" + "".join(f"{n}.5,{n % 37}.25\n" for n in range(1100))
    files = {"till.csv": UNCLEAR_DATES, "towns.csv": "town;rent\nMálaga;1.500\nKöln;2.250\n".encode("cp1252")}
    visitor = Visitor(client, files | {"boxes.csv": dense})
    questions = ("total sales by day", "rent by town", "scatter plot of height against width", "average zorbs by quux")
    cards = [visitor.card(question) for question in questions]
    tables = visitor("GET", "/tables").json()["tables"]
    shown = [
        [card["text"], card["notes"], card["figure"] and card["figure"]["layout"].get("annotations")] for card in cards
    ]
    assert FOR_PROGRAMMERS.findall(str([shown, [table["notes"] for table in tables]])) == []
    remedies = {note["remedy"]["label"] for card in cards for note in card["notes"] if note["remedy"]}
    assert len(remedies) == 3


@pytest.mark.parametrize(
    "message",
    [
        "The query was stopped at the time limit of 30 seconds (ASKPLOT_QUERY_SECONDS). Ask for less.",
        "Can't keep a working copy in /x: full. Set ASKPLOT_HOME to a folder with room.",
        "This plan needs Python that only a model can write. Name one with --model.",
        "The join repeats rows of a, so SUM(x) would weigh some more. Aggregate each table to the join key in a CTE.",
    ],
)
def test_a_message_loses_its_advice_for_programmers_and_keeps_its_cause(message):
    assert not FOR_PROGRAMMERS.search(phrasing.plain(message))
    assert phrasing.plain(message)[:25] == message[:25]
