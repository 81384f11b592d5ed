import json
import re
from dataclasses import replace

import pytest
from tests.support.browser import chromium
from tests.support.endpoint import Endpoint, failure, submit
from tests.support.grading import fiscal_model, prompt_of, revenue_plan, sales_cases, sales_file, spoiled_plugin

from askplot.cli import main
from askplot.evaluation import Case, read_cases, write_cases
from askplot.evaluation.cases import EVALUATIONS
from askplot.evaluation.rubric import ATTRIBUTES
from askplot.evaluation.scorecard import change, wilson_interval


@pytest.fixture
def cases(tmp_path):
    write_cases(sales_cases(tmp_path), tmp_path / "cases.jsonl")
    return tmp_path / "cases.jsonl"


@pytest.fixture
def model(monkeypatch):
    with Endpoint(lambda request: revenue_plan(request, paid_only=True)) as server:
        for name, value in server.environment().items():
            monkeypatch.setenv(name, value)
        yield server


@pytest.fixture
def evaluate(capsys):
    def run(*words, status=0):
        capsys.readouterr()
        assert main(["eval", *map(str, words), "--json"]) == status
        printed = capsys.readouterr()
        return json.loads(printed.out) if status == 0 else printed.err

    return run


def test_with_no_model_it_prints_a_scorecard_and_writes_only_under_its_home(tmp_path, monkeypatch, capsys):
    data = (str(sales_file(tmp_path)),)
    total = Case("a", "total amount by region", {"rows": [["East", 19000], ["West", 123500]]}, "sums", data=data)
    write_cases([total, Case("b", "Sing me a song", {"decline": True}, data=data)], tmp_path / "cases.jsonl")
    monkeypatch.chdir(tmp_path)
    assert main(["eval", "cases.jsonl", "--fail-under", "100"]) == 0
    assert re.search(r"all +2 +100.0% +34-100%", capsys.readouterr().out)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["cases.jsonl", "sales.csv"]


def test_the_gate_fails_a_worse_run_and_the_report_shows_why(cases, model, evaluate, tmp_path):
    assert evaluate(cases, "--out", tmp_path / "good", "--fail-under", "90")["accuracy"]["accuracy"] == 100
    model.script = lambda request: revenue_plan(request, paid_only="by shop" not in prompt_of(request))
    error = evaluate(cases, "--out", tmp_path / "bad", "--compare", tmp_path / "good", "--fail-under", "90", status=1)
    assert "The accuracy is 75%, which is under 90%" in error
    page = " ".join((tmp_path / "bad" / "report.html").read_text().split())
    assert "Old Mill is 128,000, not 38,000" in page
    assert "0 became right and 1 stopped being right" in page
    assert json.loads((tmp_path / "bad" / "metrics.json").read_text())["accuracy"]["wrong"] == 1


@pytest.mark.slow
def test_a_run_stopped_by_its_endpoint_resumes_and_a_finished_one_starts_again(cases, model, evaluate):
    working = model.script
    model.script = lambda request: working(request) if len(model.requests) == 1 else failure(401, "No.")
    assert "The same command resumes it" in evaluate(cases, status=1)
    model.script, model.requests[:] = working, []
    assert (evaluate(cases)["accuracy"]["right"], len(model.requests)) == (4, 3)
    evaluate(cases)
    assert len(model.requests) == 3 + 4


@pytest.mark.slow
def test_a_line_cut_short_by_a_kill_is_asked_again_and_changed_data_restarts(cases, model, evaluate, tmp_path):
    def kill_and_rerun():
        about, lines = tmp_path / "run" / "run.json", tmp_path / "run" / "lines.jsonl"
        about.write_text(about.read_text().replace("true", "false"))
        lines.write_bytes(lines.read_bytes()[:-50])
        model.requests.clear()
        return evaluate(cases, "--out", tmp_path / "run")["accuracy"]["total"], len(model.requests)

    evaluate(cases, "--out", tmp_path / "run")
    assert kill_and_rerun() == (4, 1)
    with (tmp_path / "sales.csv").open("a") as table:
        table.write("East,Tea,Web,Old Mill,paid,1\n")
    assert kill_and_rerun() == (4, 4)


def test_earlier_questions_are_asked_first_and_forgotten_afterwards(tmp_path, model, evaluate):
    first, second, *_ = sales_cases(tmp_path)
    write_cases([replace(first, history=("Takings by shop",)), second], tmp_path / "cases.jsonl")
    evaluate(tmp_path / "cases.jsonl")
    assert ["Takings" in prompt_of(request) for request in model.requests] == [True, True, False]


def test_the_judge_scores_each_line_and_its_failures_stay_in_the_metric(cases, model, evaluate):
    good = json.dumps({**dict.fromkeys(ATTRIBUTES, 1), "commentary": "Fine."})
    replies = [f"Sure {{}}:\n```json\n{good}\n```", good.replace('"bold": 1', '"bold": 0'), "Lovely!", failure(400)]
    model.script = lambda request: (
        replies.pop(0) if request["model"] == "critic" else revenue_plan(request, paid_only=True)
    )
    judged = evaluate(cases, "--judge", "critic")["judge"]
    assert (judged["score"], judged["unjudged"], judged["total"]) == (round(100 * 17 / 36, 2), 2, 4)


@pytest.mark.slow
def test_a_spoiled_plugin_description_lowers_the_plugin_score(model, evaluate, tmp_path):
    model.script = fiscal_model
    example = EVALUATIONS / "example"
    good = evaluate(example / "cases.jsonl", "--plugins", example / "fiscal")
    spoiled = evaluate(example / "cases.jsonl", "--plugins", spoiled_plugin(tmp_path))
    assert (good["plugins"]["score"], good["accuracy"]["right"], good["plugins"]["mean_model_calls"]) == (100, 3, 1.67)
    assert (spoiled["plugins"]["score"], spoiled["accuracy"]["right"]) == (33.33, 1)


def test_the_embedded_planner_is_unscored_on_plugins(evaluate):
    plugins = evaluate(EVALUATIONS / "example" / "cases.jsonl")["plugins"]
    assert ("score" in plugins, plugins["unscored"]) == (False, 3)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--out", "."], "holds other files"),
        (["--compare", "."], "has no run.json"),
        (["--judge", "critic", "--schema-only"], "can't be used in schema-only"),
    ],
)
def test_bad_options_are_refused_before_any_call(cases, model, evaluate, monkeypatch, words, message):
    monkeypatch.chdir(cases.parent)
    assert message in evaluate(cases, *words, status=1)
    assert model.requests == []


def test_missing_data_is_an_error_not_a_score(cases, evaluate):
    cases.with_name("sales.csv").unlink()
    assert "sales.csv" in evaluate(cases, status=1)


@pytest.mark.parametrize(
    "words", [["--fail-under", "0.9"], ["generate"], ["a", "b"], ["generate", "--out", "x", "--json"]]
)
def test_wrong_usage(words):
    with pytest.raises(SystemExit, match="2"):
        main(["eval", *words])


@pytest.mark.slow
def test_the_report_works_offline_and_shows_markup_as_text(tmp_path, model, evaluate):
    markup = "</script><img src=x onerror=alert(1)>"
    (table := tmp_path / "places.csv").write_text(f"country,name,n\nFrance,{markup},1\nSpain,b,2\nItaly,c,4\n")
    write_cases([Case(name, f"{name} {markup}", 99, markup, data=(str(table),)) for name in "ab"], tmp_path / "c.jsonl")
    model.script = [submit("FROM places", "bar", x="name", y=["n"]), submit("FROM places", "map", x="country", y=["n"])]
    evaluate(tmp_path / "c.jsonl", "--out", tmp_path / "run")
    with chromium() as browser:
        page, seen = browser.new_page(offline=True), []
        page.on("request", lambda request: request.url.startswith(("file:", "data:")) or seen.append(request.url))
        page.on("pageerror", seen.append)
        page.goto((tmp_path / "run" / "report.html").as_uri())
        page.wait_for_selector(".choroplethlocation")
        assert (page.locator(".bars .point").count(), page.locator("img").count(), seen) == (3, 0, [])
        assert markup in page.inner_text("article h3")


def test_the_uncertainty_matches_textbook_values():
    def lines(verdicts):
        return [{"case": {"id": n, "question": ""}, "accuracy": {"verdict": v}} for n, v in enumerate(verdicts)]

    assert (wilson_interval(8, 10), wilson_interval(0, 10)) == ((49.02, 94.33), (0, 27.75))
    moved = change(lines(["wrong"] * 9 + ["right"] * 2), lines(["right"] * 9 + ["declined"]))
    assert (moved.fixed, moved.broken, moved.p_value) == (9, 1, pytest.approx(0.02148, abs=1e-5))


def test_generated_cases_have_true_truths_and_some_have_no_answer(tmp_path, evaluate):
    out = tmp_path / "drafts.jsonl"
    assert main(["eval", "generate", str(sales_file(tmp_path)), "--out", str(out), "--count", "15"]) == 0
    drafts = {case.question: case for case in read_cases(out)}
    assert drafts["total amount by region"].groundtruth["rows"] == [["West", 123500], ["East", 19000]]
    assert (len(drafts), sum(not case.answerable for case in drafts.values())) == (15, 3)
    assert evaluate(out)["accuracy"]["total"] == 15
    assert main(["eval", "generate", "--out", str(out)]) == 1  # someone may have edited it since


def test_a_models_drafts_are_kept_only_if_their_queries_run_and_schema_only_holds(tmp_path, model):
    drafts = [
        {"question": "Amount in all?", "sql": "SELECT sum(amount) FROM sales", "chart": "value"},
        {"question": "Profit in all?", "sql": "SELECT sum(profit) FROM sales"},
        {"question": "Tidy up", "sql": "DROP TABLE sales"},
        {"question": "Everything", "sql": "SELECT amount, shop FROM sales"},
        {"question": "Staff by shop?", "sql": None, "category": "imaginary-data"},
        "nonsense",
    ]
    model.script = lambda request: json.dumps({"cases": drafts})
    out = tmp_path / "drafts.jsonl"
    assert main(["eval", "generate", str(sales_file(tmp_path)), "--out", str(out), "--schema-only"]) == 0
    kept = {case.question: case.groundtruth.get("states") for case in read_cases(out)}
    assert kept == {"Amount in all?": [142500], "Staff by shop?": None}
    assert "Old Mill" not in model.sent
