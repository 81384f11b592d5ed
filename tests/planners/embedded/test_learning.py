"""Taught words, completions, and what must not change an answer."""

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st
from tests.support.shop import LINES, values

import askplot
from askplot.cli import main

BY_REGION = pytest.approx(LINES.groupby("Region").Profit.sum().to_dict())


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("ASKPLOT_HOME", str(tmp_path / "home"))


def shop(lines=LINES, name="shop"):
    return askplot.Session({name: lines}, record=False)


@pytest.mark.parametrize(
    ("meaning", "expected"),
    [
        ("Profit", LINES.groupby("Region").Profit.sum()),
        ("Sales - Profit", (LINES.Sales - LINES.Profit).groupby(LINES.Region).sum()),
        ("average Sales", LINES.groupby("Region").Sales.mean()),
        ("Furniture", LINES[LINES.Category == "Furniture"].Region.value_counts()),
    ],
)
def test_a_taught_word_holds_for_next_months_file(meaning, expected):
    shop().teach("wonga", meaning)
    answer = shop(LINES[LINES.columns[::-1]], "next_month").ask("wonga by region")
    assert values(answer) == pytest.approx(expected.to_dict())
    assert "“wonga” means" in answer.reading


def test_a_taught_word_wins_over_a_guess_and_stays_with_its_tables():
    shop().teach("revenue", "Profit")
    assert values(shop().ask("revenue by region")) == BY_REGION
    assert shop(LINES[["Region", "Sales", "Profit"]]).ask("revenue by region").reading.startswith("Total sales")


def test_a_lesson_in_the_conversation_answers_the_question_that_needed_it():
    session = shop()
    refusal = session.ask("wonga by region")
    assert {"word": "wonga", "meaning": "Sales"} in refusal.lessons
    assert values(session.ask("by wonga I mean Profit")) == BY_REGION


def test_a_meaning_that_the_data_lacks_is_refused_with_the_likely_columns():
    with pytest.raises(askplot.AskplotError, match='"Profit"'):
        shop().teach("wonga", "Net profit after tax")


def test_words_are_listed_exported_and_forgotten(tmp_path, capsys):
    data, exported = str(tmp_path / "shop.csv"), tmp_path / "words.yaml"
    LINES.to_csv(data, index=False)
    main(["words", data, "--teach", "wonga", "Profit"])
    main(["words", data, "--teach", "outlay", "Sales minus Profit", "--out", str(exported)])
    assert main(["words", "--forget", "wonga"]) == main(["words", "--forget", "outlay"]) == 0
    assert capsys.readouterr().out.splitlines()[::3] == ["wonga: Profit", "No word has been taught."]
    assert yaml.safe_load(exported.read_text())["tables"]["shop"]["columns"] == {"Profit": {"synonyms": ["wonga"]}}
    outlay = askplot.ask("total outlay", data, dictionary=exported, record=False).table.iloc[0, 0]
    assert outlay == pytest.approx((LINES.Sales - LINES.Profit).sum())
    assert sorted(path.name for path in tmp_path.iterdir()) == ["home", "shop.csv", "words.yaml"]


@pytest.mark.parametrize(
    ("typed", "first"),
    [
        ("total sa", "total sales"),
        ("sales by re", "sales by region"),
        ("profit by state in Fur", "profit by state in Furniture"),
    ],
)
def test_completions_go_on_from_the_text_and_are_answered(typed, first):
    session = shop()
    completions = session.complete(typed)
    assert completions[0] == first
    for completion in completions:
        session.reset()
        assert session.ask(completion).table is not None


def test_nothing_completes_what_the_data_lacks():
    assert shop().complete("unicorns by ") == []


QUESTIONS = [
    "{} by region",
    "average {} in 2023",
    "top 3 products by {}",
    "share of {} by category",
    "monthly {} in Texas",
]


@settings(derandomize=True, database=None, deadline=None, max_examples=15)
@given(
    st.sampled_from(QUESTIONS),
    st.permutations(list(LINES.columns)),
    st.integers(0, 99),
    st.booleans(),
    st.sampled_from(["Sales", "Receipts", "Amount"]),
)
def test_the_numbers_outlive_a_change_of_order_an_unrelated_column_and_a_new_name(question, columns, seed, extra, name):
    changed = LINES[columns].sample(frac=1, random_state=seed).rename(columns={"Sales": name})
    if extra:
        changed.insert(
            seed % len(columns), "Courier", ["DHL", "UPS"] * (len(changed) // 2) + ["DHL"] * (len(changed) % 2)
        )
    expected, found = shop().ask(question.format("sales")), shop(changed).ask(question.format(name.lower()))
    assert list(found.table.iloc[:, -1]) == pytest.approx(list(expected.table.iloc[:, -1]))
