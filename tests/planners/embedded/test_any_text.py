"""No text makes the planner crash, or write SQL that doesn't run."""

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from tests.support.company import catalog, converse, rows, tables

from askplot.catalog import open_catalog
from askplot.core.plan import Plan
from askplot.retrieval import retrieve, vocabulary

SEEDED = settings(derandomize=True, database=None, deadline=None, max_examples=60)
ONE_PHRASE_A_CUE = {cue: " ".join(phrase) for phrase, cues in reversed(vocabulary().cues.items()) for cue in cues}
CUES = sorted({phrase for cue, phrase in ONE_PHRASE_A_CUE.items() if not cue.about})
LITERALS = ["5", "40", "2020", "2022", "March", "2022-02-01", "-1", "0", "'a'", ",", "oldest", "Monday"]


def phrases_about(source):
    frames = tables()[source]
    headers = [name for table, frame in frames.items() for name in (table, *frame.columns)]
    labels = [str(frame[name].iloc[0]) for frame in frames.values() for name in frame.select_dtypes("object")]
    pieces = st.one_of(
        st.sampled_from(headers), st.sampled_from(CUES), st.sampled_from([*labels, *LITERALS, "by", "by"])
    )
    return st.lists(pieces, min_size=1, max_size=6).map(" ".join)


def assert_sound(source, *questions):
    outcome = converse(source, *questions)
    if isinstance(outcome, Plan):
        assert set(outcome.chart.channels) <= set(catalog(source).engine.query(outcome.sql).columns)
    else:
        assert outcome.text


@SEEDED
@given(st.text(max_size=80))
def test_any_characters(question):
    assert_sound("orders", question)
    assert retrieve(question, catalog("orders")).tables == ("orders",)


@pytest.mark.parametrize("source", ["orders", "firm", "nations"])
@SEEDED
@given(data=st.data())
def test_any_jumble_of_words_that_it_knows(source, data):
    assert_sound(source, *data.draw(st.lists(phrases_about(source), min_size=1, max_size=2)))


def test_quotes_in_headers_and_cells_stay_text():
    odd = open_catalog({"odd": pd.DataFrame({'shop "name"': ["O'Neil", "x'); DROP TABLE odd; --"], "sales": [1, 2]})})
    assert rows(odd, "total sales for O'Neil") == [(1,)]
    assert len(rows(odd, "sales by shop")) == 2


def test_a_very_long_question_is_refused():
    assert "too long" in converse("orders", "revenue by region " * 5_000).text


def test_one_of_500_columns_is_found():
    wide = open_catalog({"wide": pd.DataFrame({f"sensor_{n}": [n, n + 1.0] for n in range(500)})})
    assert rows(wide, "mean of sensor_417") == [(417.5,)]
