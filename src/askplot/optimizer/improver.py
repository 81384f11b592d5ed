"""The improver: a low-scoring answer is asked for again with its commentary, and kept if it is then verified."""

from dataclasses import replace

from sqlglot import exp

from askplot.core.errors import PlanError
from askplot.engines import parse_select
from askplot.evaluation.labels import spelling
from askplot.evaluation.truth import Drawn, Stated
from askplot.optimizer.scores import Outcome
from askplot.optimizer.search import MOST_EXAMPLES, Search
from askplot.optimizer.wording import wording


def improve(search: Search) -> None:
    with search.gathering():
        for case in search.train:
            if case.answerable and not case.history:
                outcome = search.trials.answer(search.best.prompt, case)
                if not outcome.is_good:
                    _teach(search, outcome)
    responses = list(search.improved.values())
    for start in range(0, len(responses), MOST_EXAMPLES):
        examples = [*responses[start : start + MOST_EXAMPLES], *search.best.prompt.examples]
        search.consider("improve", search.with_examples(examples))


def _teach(search: Search, outcome: Outcome) -> None:
    prompt, case = search.best.prompt, outcome.case
    for _ in range(search.settings.depth):
        feedback = wording("feedback", commentary=outcome.commentary(search.trials.model.schema_only))
        prompt = replace(prompt, instructions=f"{prompt.instructions.rstrip()}\n{feedback}")
        outcome = search.trials.answer(prompt, case, by_teacher=True)
        if not _copies_the_truth(outcome) and search.remember(outcome):
            search.improved[case.id] = search.verified[case.id]
            return


def _copies_the_truth(outcome: Outcome) -> bool:
    """The commentary quotes true values. A query that types them in would be graded as right, and teach guessing."""
    if outcome.plan is None:
        return False
    cells: list[object] = []
    for truth in outcome.case.truths:
        cells += truth.values if isinstance(truth, Stated) else ()
        cells += (cell for row in truth.rows for cell in row) if isinstance(truth, Drawn) else ()
    try:
        query = parse_select(outcome.plan["sql"])
    except PlanError:  # a small model's own SQL, which then makes no example
        return True
    literals = (node for node in query.find_all(exp.Literal) if not isinstance(node.parent, exp.Group | exp.Ordered))
    typed = {spelling(node.name) for node in literals if node.name.casefold() not in outcome.case.question.casefold()}
    return bool(typed.intersection(map(spelling, cells)) - {"0", "1", None})
