import os
import shutil

import pandas as pd
import pytest

import askplot
from askplot.cli import main
from askplot.core.samples import SAMPLES

REVIEW = SAMPLES / "review"
ORDERS = pd.read_csv(REVIEW / "orders.csv")


@pytest.fixture
def november(tmp_path):
    ORDERS[ORDERS["Order Date"] < "2025-12"].to_csv(tmp_path / "november.csv", index=False)
    return tmp_path / "november.csv"


def test_the_example_is_answered_whole(tmp_path):
    out = tmp_path / "review.html"
    assert main(["report", str(REVIEW / "review.yaml"), str(REVIEW / "orders.csv"), "--out", str(out)]) == 0
    page = out.read_text(encoding="utf-8")
    assert "Sales, profit and number of orders, December 2025" in page and "These orders are invented" in page
    assert str(REVIEW) not in page


def test_a_saved_conversation_rolls_forward(november, tmp_path):
    session = askplot.Session(november, record=False)
    turns = [
        "headline sales for the latest month",
        "why did sales change in the latest month by category?",
        "only West",
    ]
    answers = [session.ask(turn) for turn in turns]
    askplot.Report.of_conversation("Review", answers).save(tmp_path / "review.yaml")
    headline, change = askplot.Report.read(tmp_path / "review.yaml").run(REVIEW / "orders.csv").answers
    december = ORDERS[ORDERS["Order Date"] >= "2025-12"]
    assert headline.table["Total sales"][0] == pytest.approx(december["Sales"].sum())
    assert change.table["Change"].iloc[-1] == pytest.approx(december.query("Region == 'West'")["Sales"].sum())
    assert answers[2].plan["chart"]["title"].endswith("October 2025 to November 2025")
    assert change.plan["chart"]["title"].endswith("November 2025 to December 2025")


def test_a_renamed_column_is_named_and_the_others_still_run(november, tmp_path, capsys):
    pinned = {"plan": {"query": {"measures": [{"column": "Takings"}]}}}
    file = askplot.Report("Review", ["total profit", pinned]).save(tmp_path / "review.yaml")
    assert main(["report", str(file), str(november), "--out", str(tmp_path / "page.html")]) == 1
    assert (
        "Entry 2, “A pinned answer”: The plan doesn't fit this data. query.measures[0].column:"
        ' There is no column "Takings"'
    ) in capsys.readouterr().err
    page = (tmp_path / "page.html").read_text(encoding="utf-8")
    assert "1 of 2 questions were not answered" in page and "total profit is" in page


def test_text_stays_text():
    mark = "</script><img src=x>"
    rows = pd.DataFrame({"shop": [mark, "b"] * 2, "sales": [1, 2, 3, 4]})
    page = askplot.Report(mark, [{"heading": mark}, {"text": mark}, mark, "sales by shop"]).run(rows)
    assert mark not in page.html()


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("title: [", "not valid YAML"),
        ("- a", "a `title` and a list"),
        ("version: 2\ntitle: a\nquestions: [b]", "version 2"),
        ("title: a\ntitel: b\nquestions: [c]", "`titel`"),
        ("title: a\nquestions:\n- b\n- t-test: c", "Entry 2 of `questions`"),
        ("title: a\nquestions:\n- plan: {query: {measure: []}}", "Entry 1 of `questions`: This is not a valid plan"),
        ("title: &a a\nquestions: [*a]", "Line 2"),
    ],
)
def test_a_bad_file_gets_a_message_that_names_the_place(tmp_path, text, words):
    (tmp_path / "bad.yaml").write_text(text)
    with pytest.raises(askplot.AskplotError, match=words):
        askplot.Report.read(tmp_path / "bad.yaml")


def test_a_file_with_no_version_is_the_first(tmp_path):
    (tmp_path / "old.yaml").write_text("title: A\nquestions: [b]")
    assert askplot.Report.read(tmp_path / "old.yaml").to_yaml() == "version: 1\ntitle: A\nquestions:\n- b\n"


@pytest.mark.slow
@pytest.mark.skipif(not (os.environ.get("BROWSER_PATH") or shutil.which("chromium")), reason="needs Chromium")
def test_a_pdf(november):
    assert askplot.Report("Review", ["sales by region"]).run(november).pdf().startswith(b"%PDF")


def test_a_columns_numbers_line_up_and_a_recoded_file_is_named(tmp_path):
    (path := tmp_path / "fees.csv").write_bytes(
        "Café,Fees\nSão João,118447.8\nMünster,25\nÉvora,9.25\n".encode("cp1252")
    )
    page = askplot.Report("Fees", ["total fees by café"]).run(path).html()
    assert all(f">{cell}<" in page for cell in ("118,447.80", "25.00", "9.25")) and "Data: fees.csv" in page
