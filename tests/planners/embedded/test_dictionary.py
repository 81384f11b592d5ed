"""The planner uses a dictionary's synonyms, codes and metrics."""

import pytest
from tests.support.company import rows

from askplot.catalog import open_catalog

DICTIONARY = """
version: 1
tables:
  ledger:
    columns:
      st: {synonyms: [stage], codes: {1: paid, 3: refunded}}
      amt: {synonyms: [takings]}
    metrics:
      margin: {sql: SUM(amt - cst) / SUM(amt)}
"""


@pytest.fixture(scope="module")
def ledger(tmp_path_factory):
    folder = tmp_path_factory.mktemp("ledger")
    (folder / "ledger.csv").write_text("shop,st,amt,cst\nA,1,100,50\nA,3,20,10\nB,1,80,20\nB,3,40,10\n")
    (folder / "words.yaml").write_text(DICTIONARY)
    return open_catalog(folder / "ledger.csv", dictionary=folder / "words.yaml")


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("total refunded takings", [(60,)]),
        ("takings by stage", [("paid", 180), ("refunded", 60)]),
        ("margin by shop", [("B", 0.75), ("A", 0.5)]),
    ],
)
def test_dictionary_words(ledger, question, expected):
    assert rows(ledger, question) == expected
