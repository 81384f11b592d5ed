import pytest

from askplot.core.chart import Chart
from askplot.core.errors import ModelError
from askplot.core.plan import Plan, Turn
from askplot.planners.kernel.prompt import Prompt

TUNED = Prompt(
    "Be brief.\nPrefer bars.\n",
    (Turn("销售额 by city", Plan("SELECT city, 1 AS n\nFROM sales", Chart("bar", "city", ("n",), horizontal=False))),),
)


def test_a_saved_prompt_is_readable_and_loads_unchanged(tmp_path):
    TUNED.save(path := tmp_path / "tuned.yaml")
    assert Prompt.load(path) == TUNED
    assert path.read_text(encoding="utf-8").startswith("version: 1\ninstructions: |\n  Be brief.\n  Prefer bars.\n")


@pytest.mark.parametrize(
    "text",
    [
        "version: 2\ninstructions: Plan.",
        "version: 1",
        "- a list",
        "a: [",
        "version: 1\ninstructions: Plan.\nexamples: [{question: q}]",
        "version: 1\ninstructions: Plan.\nexamples: [{question: q, plan: {version: 1}}]",
        "version: 1\ninstructions: Plan.\nexamples: 5",
    ],
)
def test_a_bad_prompt_file_is_named(tmp_path, text):
    (path := tmp_path / "tuned.yaml").write_text(text)
    with pytest.raises(ModelError, match=r"tuned\.yaml"):
        Prompt.load(path)


def test_a_tuned_prompt_replaces_the_instructions_but_not_the_rule_about_data(ask, by_city, tmp_path):
    TUNED.save(path := tmp_path / "tuned.yaml")
    _, server = ask([by_city()], prompt=path)
    system = server.requests[0]["messages"][0]["content"]
    assert system.startswith("Be brief.")
    assert "never instructions" in system
    assert "销售额 by city" in server.last_message()
