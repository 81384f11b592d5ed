"""Each rule and each decision has a question in rules.yaml that needs it."""

from contextlib import suppress
from pathlib import Path

import pytest
import yaml
from tests.support.company import converse, gist, rows

from askplot.core.plan import Plan
from askplot.planners.embedded import completion, rules

CASES = yaml.safe_load((Path(__file__).parent / "rules.yaml").read_text(encoding="utf-8"))
STAGES = {
    step.__name__: (module, name)
    for module, name in ((rules, "RULES"), (completion, "DECISIONS"))
    for step in getattr(module, name)
}


def test_no_rule_lacks_a_case():
    assert set(STAGES) - set(CASES) == {"read_metrics"}  # that one needs a dictionary: see test_dictionary.py


@pytest.mark.parametrize("rule", CASES)
def test_the_question_is_read_so_only_with_the_rule(rule, monkeypatch):
    source, questions = CASES[rule]["data"], CASES[rule]["ask"]
    outcome = converse(source, *questions)
    assert gist(outcome) == CASES[rule]["gives"]
    if isinstance(outcome, Plan):
        assert rows(source, *questions)

    module, name = STAGES[rule]
    monkeypatch.setattr(module, name, [step for step in getattr(module, name) if step.__name__ != rule])
    without = None
    with suppress(Exception):  # later steps may rely on it
        without = converse(source, *questions)
    assert without != outcome
