"""The scripted model leaves void rows out only if its prompt, by a rule or an example, shows it how."""

import json
from dataclasses import replace

import pytest
from tests.support.endpoint import Endpoint, call, failure, reply, submit
from tests.support.grading import prompt_of, revenue_plan, sales_cases

from askplot import Session
from askplot.cli import main
from askplot.core.errors import AskplotError, ModelError
from askplot.evaluation import write_cases
from askplot.evaluation.examiner import Examiner
from askplot.optimizer import Settings, optimize
from askplot.optimizer.scores import Outcome, Score, paired_gain
from askplot.optimizer.tuning import split
from askplot.planners.kernel.prompt import Prompt

RULE = "Revenue counts only paid rows."
SMALL = Settings(budget=40, breadth=2, depth=1)


def learner(request, knows=(), heeds_commentary=False):
    text = prompt_of(request)
    if not request.get("tools"):  # asked to rewrite: it finds the rule at its second attempt, from the misses
        return RULE if "Attempt 1 scored" in text and "not 33,500" in text else "Be careful."
    taught = RULE in text or "status = 'paid'" in text or (heeds_commentary and "Wrong values" in text)
    return revenue_plan(request, paid_only=taught or text.endswith(knows))


@pytest.fixture
def cases(tmp_path):
    return sales_cases(tmp_path)


def tune(cases, script, method, settings=SMALL, **options):
    with Endpoint(script) as server:
        return optimize(cases, Examiner(server.model(**options)), [method], settings), server


def nets(tuned):
    return [score.net for score in tuned.tested]


def test_the_improver_turns_commentary_into_verified_examples(cases):
    tuned, _ = tune(cases, lambda request: learner(request, heeds_commentary=True), "improve")
    assert (nets(tuned), tuned.improved) == ([-2, 1], 2)
    assert {turn.question for turn in tuned.prompt.examples} == {"Revenue by region", "Revenue by product"}
    assert tuned.prompt.instructions == Prompt.default().instructions
    assert len(Prompt.load(tuned.folder / "best_responses.yaml").examples) == 2


@pytest.mark.slow
def test_the_improver_keeps_no_response_that_is_still_wrong_or_that_types_in_the_truth(cases):
    def copier(request):
        if "not 33,500" not in prompt_of(request):
            return learner(request)
        sql = "SELECT region, CASE region WHEN 'East' THEN 19000 ELSE 33500 END AS revenue FROM sales GROUP BY 1"
        return submit(sql, "bar", x="region", y=["revenue"])

    tuned, _ = tune(cases, copier, "improve")
    assert (tuned.improved, tuned.prompt) == (0, Prompt.default())


def test_bootstrapping_spreads_what_the_model_got_right_once(cases):
    tuned, _ = tune(cases, lambda request: learner(request, knows="by product"), "examples")
    assert nets(tuned) == [-2, 1]
    assert [turn.question for turn in tuned.prompt.examples] == ["Revenue by product"]


def test_instruction_search_climbs_one_coordinate_while_it_holds_the_other(cases):
    tuned, server = tune(cases, learner, "instructions", replace(SMALL, depth=2))
    assert nets(tuned) == [-2, 1]
    assert tuned.prompt.instructions.startswith(Prompt.default().instructions.strip())
    assert tuned.prompt.instructions.endswith(f"{RULE}\n")
    rewrites = [prompt_of(request) for request in server.requests if not request.get("tools")]
    assert len(rewrites) == 2 * 2 * 2
    assert not any("by channel" in text or "by shop" in text for text in rewrites)  # validation and test stay unseen


@pytest.mark.slow
def test_schema_only_sends_no_cell_value_in_commentary(cases):
    with Endpoint(learner) as server:
        optimize(cases, Examiner(server.model(schema_only=True)), ["improve", "instructions"], SMALL)
    assert "graded as wrong" in server.sent
    assert not any(value in server.sent for value in ("West", "Jam", "33,500"))


@pytest.mark.slow
def test_a_candidate_that_only_equals_the_baseline_is_not_kept(cases):
    tuned, _ = tune(cases, lambda request: learner(request, knows=tuple("nlpt")), "examples")
    assert (len(tuned.tried) > 1, tuned.prompt) == (True, Prompt.default())


@pytest.mark.slow
def test_a_candidate_that_does_worse_on_the_test_cases_is_not_kept(cases):
    def overfits(request):
        if (text := prompt_of(request)).endswith("by shop"):
            return revenue_plan(request, paid_only="Approved examples" not in text)
        return learner(request, knows="by product")

    tuned, _ = tune(cases, overfits, "examples")
    assert (tuned.picked.origin, nets(tuned), tuned.prompt) == ("examples", [1, -2], Prompt.default())


@pytest.mark.slow
def test_guessing_loses_to_declining_although_the_rubric_likes_it(cases):
    def guesser(request):
        if not request.get("tools"):
            return "Always answer."
        guess = "Always answer." in prompt_of(request)
        return revenue_plan(request, paid_only=False) if guess else reply("decline", "I am not sure.")

    tuned, _ = tune(cases, guesser, "instructions")
    assert tuned.tried[1].score.rubric > tuned.tried[0].score.rubric
    assert tuned.prompt == Prompt.default()
    assert Score(2, right=1, wrong=0, rubric=19).beats(Score(2, right=1, wrong=0, rubric=18))


@pytest.mark.parametrize("budget", [6, 7, 9])
@pytest.mark.slow
def test_the_budget_holds_even_for_a_model_that_never_stops_looking(cases, budget):
    def dawdler(request):
        slow = "Be careful." in prompt_of(request) and request.get("tools")
        return call("dataframe-list_tables") if slow else learner(request)

    tuned, server = tune(cases, dawdler, "instructions", replace(SMALL, budget=budget))
    assert tuned.spent == len(server.requests) <= budget
    assert tuned.tested[0].cases == 1


@pytest.mark.slow
def test_a_stopped_optimisation_resumes_with_no_call_repeated(cases):
    whole, unbroken = tune(cases, learner, "instructions")
    with Endpoint(lambda request: learner(request) if len(server.requests) != 6 else failure(401)) as server:
        examiner = Examiner(server.model(name="another"))
        with pytest.raises(ModelError):
            optimize(cases, examiner, ["instructions"], SMALL)
        resumed = optimize(cases, examiner, ["instructions"], SMALL)
    assert (resumed.prompt, resumed.spent, resumed.resumed) == (whole.prompt, whole.spent, 5)
    assert len(server.requests) == len(unbroken.requests) + 1


def test_what_cannot_be_tuned_is_refused_before_any_call(cases):
    with pytest.raises(AskplotError, match="at least 6"):
        tune(cases, [], "improve", Settings(budget=5))
    with pytest.raises(AskplotError, match="at least two cases"):
        tune(cases[:3], [], "improve")
    with pytest.raises(AskplotError, match="--model"):
        optimize(cases, Examiner(), ["improve"], SMALL)


def test_validation_cases_are_taken_from_training_where_none_is_marked(cases):
    train, validation, test = split([replace(case, split=case.split.replace("validation", "train")) for case in cases])
    assert (len(train), len(validation), test) == (2, 1, cases[3:])
    assert validation[0] not in train


@pytest.mark.slow
def test_the_command_writes_a_readable_prompt_that_a_session_loads(cases, tmp_path, monkeypatch):
    write_cases(cases, tmp_path / "cases.jsonl")
    out = tmp_path / "tuned.yaml"
    with Endpoint(learner) as server:
        for name, value in server.environment().items():
            monkeypatch.setenv(name, value)
        assert (
            main(["optimize", str(tmp_path / "cases.jsonl"), "--out", str(out), "--depth", "1", "--breadth", "2"]) == 0
        )
        answer = Session(cases[0].data[0], model=server.model(prompt=out)).ask("Revenue by shop")
    assert "# The candidate is kept.\n" in out.read_text()
    assert f"  {RULE}\n" in out.read_text()
    assert answer.table.revenue.sum() == 52500


def test_a_functions_description_can_be_tuned(cases):
    def reader(request):
        if not request.get("tools"):
            return RULE if "answer-submit_plan" in prompt_of(request) else "Something else."
        return revenue_plan(request, paid_only=RULE in json.dumps(request["tools"]))

    tuned, _ = tune(cases, reader, "descriptions")
    assert (nets(tuned), tuned.prompt.descriptions) == ([-2, 1], {"answer-submit_plan": RULE})
    assert "+100 points" in " ".join(tuned.summary())
    with Endpoint(reader) as server:  # the packaged description is as it was
        Session(cases[0].data[0], model=server.model()).ask("Revenue by shop")
    assert RULE not in server.sent


def test_a_small_models_prompt_is_tuned_on_its_own_sql_and_leaves_the_other_prompt_alone(cases, tmp_path):
    def small(request):
        text = prompt_of(request)
        paid = "WHERE status = 'paid' " * ("status = 'paid'" in text or text.endswith("by product"))
        return json.dumps({"sql": f"SELECT {text.split()[-1]}, sum(amount) FROM sales {paid}GROUP BY 1"})

    tuned, _ = tune(cases, small, "examples", planning="paired")
    tuned.save(path := tmp_path / "tuned.yaml")
    written = [turn.plan.sql for turn in Prompt.load(path, short=True).examples]
    assert "SELECT product, SUM(amount) FROM sales WHERE status = 'paid' GROUP BY product" in written
    assert (nets(tuned), Prompt.load(path)) == ([0, 1], Prompt.default())


def test_the_paired_interval_is_agresti_and_mins():
    def pairs(before, after, count):
        return [(Outcome(None, before, 0, [], [], None), Outcome(None, after, 0, [], [], None))] * count

    # (12.5 - 2.5) / 52 = 0.192, and 1.96 * sqrt(15 - 100 / 52) / 52 = 0.136
    moved = pairs("wrong", "right", 12) + pairs("right", "declined", 2) + pairs("right", "right", 36)
    assert paired_gain(moved) == "+20 points (95% interval +6 to +33; 12 fixed, 2 broken)"
