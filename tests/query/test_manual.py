"""The examples of docs/query.md run, and read as the page says."""

import json
import re
from pathlib import Path

import pytest

import askplot
from askplot.core.plain import json_schema
from askplot.core.query import Query

DOCS = Path(__file__).parents[2] / "docs"
PAGE = (DOCS / "query.md").read_text(encoding="utf-8")
EXAMPLES = re.findall(r"```json\n(.*?)\n```\n\n> (.*?)\n", PAGE, re.DOTALL)


@pytest.fixture(scope="module")
def session():
    return askplot.Session(record=False)


@pytest.mark.parametrize(("query", "reading"), EXAMPLES, ids=[reading for _, reading in EXAMPLES])
def test_an_example_gives_its_reading(session, query, reading):
    answer = session.run({"query": json.loads(query)})
    assert (answer.reading, answer.table is None) == (reading, False)


def test_the_opening_program_drops_the_filter_and_keeps_its_title(monkeypatch, capsys):
    monkeypatch.chdir(DOCS.parent)
    names = {}
    exec(re.search(r"```python\n(.*?)```", PAGE, re.DOTALL)[1], names)
    assert capsys.readouterr().out == "Number of workers by region, from layoffs.\n"
    assert names["answer"].status == "chart"


def test_the_published_schema_is_the_current_one():
    assert json.loads((DOCS / "query.schema.json").read_text(encoding="utf-8")) == json_schema(Query)
