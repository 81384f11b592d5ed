import pytest
from tests.support.endpoint import Endpoint, submit
from tests.support.sales import BY_REGION, totals, write_sales

import askplot
from askplot.memory import default_history

QUESTION = "how is each region doing"


def by_region(aggregate):
    sql = f'SELECT "Region", {aggregate}("Sales") AS sales FROM sales GROUP BY 1'
    return submit(sql, "bar", x="Region", y=["sales"])


@pytest.fixture
def sales(tmp_path):
    return write_sales(tmp_path)


def approve_with_model(sales, aggregate="SUM"):
    with Endpoint([by_region(aggregate)]) as server:
        session = askplot.Session(sales, model=server.model())
        session.approve(session.ask(QUESTION))


def test_an_approved_plan_runs_on_the_current_data_with_no_model_call(sales, tmp_path):
    approve_with_model(sales)
    write_sales(tmp_path, extra="2024-12-21,North,Tea,1000\n")
    with Endpoint([]) as server:
        answer = askplot.ask("How is each region doing?", sales, model=server.model())
        assert server.requests == []
    assert totals(answer) == {**BY_REGION, "North": 1005}
    assert answer.usage["planner"] == "memory"
    assert "memory" in {note["kind"] for note in answer.notes}


def test_a_similar_question_gets_the_approved_plan_as_an_example(sales):
    approve_with_model(sales, "MEDIAN")
    with Endpoint([by_region("SUM")]) as server:
        askplot.ask("how is each region doing lately", sales, model=server.model())
        assert "MEDIAN" in server.sent


def test_rejecting_a_reused_plan_removes_it_and_plans_again_with_the_reason(sales):
    approve_with_model(sales, "MEDIAN")
    with Endpoint([by_region("SUM"), by_region("SUM")]) as server:
        session = askplot.Session(sales, model=server.model())
        again = session.reject(session.ask(QUESTION), "I meant the totals")
        assert totals(again) == BY_REGION and "I meant the totals" in server.sent
        assert askplot.ask(QUESTION, sales, model=server.model()).usage["planner"] == "kernel"
        assert "MEDIAN" not in str(server.requests[-1])


def test_a_high_rank_is_recorded_and_noted(sales):
    with Endpoint([by_region("SUM"), "9 It answers the question."]) as server:
        answer = askplot.ask(QUESTION, sales, model=server.model(rank=True))
    assert default_history().get(answer.id).rank == 9
    assert any("9 of 10" in note["text"] for note in answer.notes)


def test_the_embedded_planner_offers_another_reading_and_keeps_the_approved_one(sales):
    session = askplot.Session(sales)
    first = session.ask("sales by region")
    second = session.reject(first, "I meant the average")
    assert totals(first) == BY_REGION
    assert totals(second) == {"West": 37, "East": 30, "North": 5}
    session.approve(second)

    later = askplot.Session(sales)
    assert totals(later.ask("sales by region")) == totals(second)
    assert totals(later.ask("only Tea")) == {"West": 50.5, "East": 40}


def test_an_approved_follow_up_is_reused_only_after_the_same_turn(sales):
    session = askplot.Session(sales)
    session.ask("total sales by region")
    session.approve(session.ask("only Tea"))
    session.ask("total sales by region")
    assert session.ask("only Tea").usage["planner"] == "memory"
    session.ask("total sales by year")
    assert list(totals(session.ask("only Tea")).values()) == [140, 1]


@pytest.mark.parametrize("switch", ["argument", "variable"])
def test_with_recording_off_nothing_is_kept_or_reused(sales, switch, monkeypatch):
    approve_with_model(sales)
    if switch == "variable":
        monkeypatch.setenv("ASKPLOT_RECORD", "off")
    session = askplot.Session(sales, record=switch == "variable")
    answer = session.ask(QUESTION)
    assert answer.usage["planner"] == "embedded"
    assert len(default_history().latest()) == 1
    with pytest.raises(askplot.AskplotError, match="turned off"):
        session.approve(answer)


def test_a_broken_history_costs_no_answer(sales, tmp_path):
    broken = tmp_path / "history.sqlite"
    broken.write_text("not a database, but long enough to be read as the header of one" * 5)
    with Endpoint([by_region("SUM")]) as server:
        answer = askplot.ask(QUESTION, sales, record=broken, model=server.model())
    assert totals(answer) == BY_REGION
    assert any("not recorded" in note["text"] for note in answer.notes)


def test_no_key_or_password_reaches_the_history(sales):
    with Endpoint([by_region("SUM")]) as server:
        model = server.model(show_sent=True)
        askplot.ask(QUESTION, sales, model=model)
    askplot.ask(QUESTION, "oracle://ann:hunter2@127.0.0.1/shop")
    stored = default_history().path.read_bytes()
    assert len(default_history().latest()) == 2
    assert model.api_key.encode() not in stored and b"hunter2" not in stored
