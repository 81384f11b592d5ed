from datetime import date

import pytest
from tests.support.endpoint import Endpoint

import askplot
from askplot.planners.kernel import style_rules
from askplot.styling import load_style

STYLE = """
version: 1
rules:
  french: {sentence: Write titles in French.}
  money: {sentence: Give amounts in euros.}
  slices: {sentence: Name the largest slice in the title., kinds: [pie]}
  ranked-bars: {sentence: Put Paris first.}
"""


@pytest.fixture
def style(tmp_path):
    (tmp_path / "style.yaml").write_text(STYLE)
    return tmp_path / "style.yaml"


def test_the_users_rules_reach_the_model_for_the_likely_chart_and_then_for_the_one_it_picks(style, sales, by_city):
    with Endpoint([by_city(kind="pie")] * 2) as server:
        answer = askplot.ask("amount by city", {"sales": sales}, model=server.model(), style=style)
    first = server.last_message(0)
    assert all(words in first for words in ("in French.", "in euros.", "Paris first.", f"Today: {date.today()}"))
    assert "largest slice" not in first and "largest slice" in server.last_message(1)
    assert answer.status == "chart"


def test_where_not_all_fit_the_rule_nearest_the_question_is_kept(style, monkeypatch):
    monkeypatch.setattr(style_rules, "OWN_ROOM", 25)
    rules = style_rules.fitting_rules(load_style(style), "amount by city", ["bar"])
    assert [rule.id for rule in rules if rule.own] == ["money"]
