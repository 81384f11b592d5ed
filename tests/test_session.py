import json
import os
import runpy
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pandas as pd
import pytest

import askplot
from askplot import export, pipeline
from tests.support.endpoint import Endpoint, submit
from tests.support.sales import BY_REGION, totals, write_sales

FIELDS = "id question status text figure table code plan notes choices sources usage".split()  # noqa: SIM905


@pytest.fixture
def sales(tmp_path):
    return write_sales(tmp_path)


def test_a_question_gets_a_chart_with_its_numbers_and_code(sales):
    answer = askplot.ask("total sales by region", sales)
    assert answer.status == "chart"
    assert totals(answer) == BY_REGION
    assert "West" in answer.text and "111" in answer.text
    assert set(answer.to_dict()) >= {*FIELDS, "reading"}
    assert json.loads(json.dumps(answer.to_dict(), allow_nan=False)) == answer.to_dict()
    assert answer.plan["version"] == 2
    assert (answer.usage["planner"], answer.usage["model_calls"]) == ("embedded", 0)


def test_the_saved_script_redraws_the_figure_without_askplot(sales, tmp_path):
    answer = askplot.ask("total sales by region", sales)
    script = answer.save(tmp_path / "chart.py")
    assert "import askplot" not in answer.code and "from askplot" not in answer.code
    assert export.figure_json(runpy.run_path(str(script))["fig"]) == answer.to_dict()["figure"]


@pytest.mark.parametrize("question", ["How are you feeling?", "plot unicorn sightings by city"])
def test_a_refusal_offers_questions_that_can_be_answered(question):
    session = askplot.Session()
    answer = session.ask(question)
    assert (answer.status, answer.figure) == ("declined", None)
    assert answer.choices
    for choice in answer.choices:
        session.reset()
        assert session.ask(choice).status in ("chart", "answer"), choice


def test_the_synthetic_samples_say_so_on_the_chart():
    answer = askplot.ask("top 5 states by number of workers")
    assert any("Synthetic" in note["text"] for note in answer.notes)
    assert "Synthetic" in json.dumps(answer.to_dict()["figure"])


@pytest.mark.parametrize(
    ("question", "data", "cause"),
    [
        ("sales by region", "absent.csv", "absent.csv"),
        ("sales by region", 42, "int"),
        ("   ", None, "empty"),
        ("sales " * 400, None, "2,000"),
    ],
    ids=["missing file", "not data", "no question", "long question"],
)
def test_bad_input_is_a_status_that_names_the_cause(question, data, cause):
    answer = askplot.ask(question, data)
    assert answer.status == "error"
    assert cause in answer.text and "unexpectedly" not in answer.text


def test_a_question_that_is_not_valid_text_still_gets_an_answer(sales):
    assert askplot.ask("caf\udce9 visits", sales).question == "caf? visits"


def test_a_fault_in_a_stage_is_a_status_too(sales, monkeypatch):
    monkeypatch.setattr("askplot.codegen.generate", lambda *_: 1 / 0)
    answer = askplot.ask("total sales by region", sales)
    assert answer.status == "error" and "ZeroDivisionError" in answer.text


def test_a_session_sees_the_file_change(sales, tmp_path):
    session = askplot.Session(sales)
    session.ask("total sales by region")
    write_sales(tmp_path, extra="2024-12-21,North,Tea,1000\n")
    assert totals(session.ask("total sales by region"))["North"] == 1005


def test_a_relative_path_keeps_its_meaning_when_the_folder_changes(sales, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    session = askplot.Session("sales.csv")
    monkeypatch.chdir(tmp_path.parent)
    assert totals(session.ask("total sales by region")) == BY_REGION


def test_nothing_is_written_to_the_working_folder_or_the_data(sales, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    before = sales.read_bytes()
    askplot.ask("total sales by region", sales)
    assert list(tmp_path.iterdir()) == [sales] and sales.read_bytes() == before


def test_a_follow_up_edits_the_last_answer_until_the_session_is_reset(sales):
    session = askplot.Session(sales)
    session.ask("total sales by region")
    assert totals(session.ask("only Tea")) == {"West": 101, "East": 40}
    session.reset()
    assert not (session.ask("only Tea").plan or {}).get("follows_up")


def test_the_conversation_is_bounded(sales, monkeypatch):
    seen = []
    run = pipeline.run
    monkeypatch.setattr(pipeline, "run", lambda request, *rest: seen.append(len(request.turns)) or run(request, *rest))
    session = askplot.Session(sales, record=False)
    for _ in range(pipeline.MAX_TURNS + 3):
        session.ask("hello")
    assert max(seen) == pipeline.MAX_TURNS


def test_questions_at_once_each_get_their_own_table():
    def ask(number):
        frame = pd.DataFrame({"region": ["a", "b"], "sales": [number, 1]})
        return totals(askplot.ask("total sales by region", frame))

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(ask, range(2, 10))) == [{"a": number, "b": 1} for number in range(2, 10)]


def test_a_key_alone_sends_nothing(sales, monkeypatch):
    with Endpoint([submit("SELECT 1 AS n", "value", y=["n"])]) as server:
        for name, value in server.environment().items():
            monkeypatch.setenv(name, value)
        monkeypatch.delenv("ASKPLOT_MODEL", raising=False)
        assert totals(askplot.ask("total sales by region", sales)) == BY_REGION
        assert server.requests == []


def test_saving_names_what_is_wrong(sales, tmp_path):
    chart, refusal = askplot.ask("total sales by region", sales), askplot.ask("hello", sales)
    with pytest.raises(askplot.AskplotError, match=r"\.html"):
        chart.save(tmp_path / "chart.docx")
    with pytest.raises(askplot.AskplotError, match="Can't write"):
        chart.save(tmp_path / "absent" / "chart.csv")
    with pytest.raises(askplot.AskplotError, match="no table"):
        refusal.save(tmp_path / "numbers.csv")
    assert not (tmp_path / "numbers.csv").exists()


def test_saving_never_replaces_the_data(sales):
    before = sales.read_bytes()
    with pytest.raises(askplot.AskplotError, match="your data"):
        askplot.ask("total sales by region", sales).save(sales)
    assert sales.read_bytes() == before


def test_a_notebook_shows_markup_from_the_data_as_text():
    frame = pd.DataFrame({"region": ["<img src=x>", "b"], "sales": [2, 1]})
    shown = askplot.ask("total sales by region", frame)._repr_html_()
    assert "<iframe" in shown and "<img src=x>" not in shown and "&lt;img src=x&gt;" in shown


def test_a_first_chart_imports_no_model_or_flow_library(sales):
    heavy = {"promptflow", "semantic_kernel", "openai", "fastapi", "plotly.express", "pydantic"}
    code = f"import sys, askplot; print(askplot.ask('total sales by region', {str(sales)!r}).status, *sys.modules)"
    status, *modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert status == "chart" and not heavy & set(modules)


def test_state_lives_under_the_home_folder(sales):
    askplot.ask("total sales by region", sales)
    assert (Path(os.environ["ASKPLOT_HOME"]) / "history.sqlite").exists()
