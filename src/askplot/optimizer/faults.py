"""The kinds of fault in a small model's SQL. It can't write rules for itself, so each kind has a packaged one."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from importlib.resources import files

import yaml
from sqlglot import exp

from askplot.core.errors import PlanError
from askplot.engines import parse_select
from askplot.evaluation.truth import Drawn, Stated
from askplot.optimizer.scores import Outcome

_PERIOD = re.compile(r"(?i)\b(year|month)(s|ly)?\b")


def remedies(outcomes: Sequence[Outcome]) -> list[str]:
    """The rules for the faults of the misses, the commonest first."""
    rules = yaml.safe_load((files("askplot.optimizer") / "prompts" / "remedies.yaml").read_bytes())
    seen = Counter(fault for outcome in outcomes if outcome.verdict != "right" for fault in faults(outcome))
    return [rules[fault] for fault, _ in seen.most_common()]


def faults(miss: Outcome) -> list[str]:
    """Likely ones, from the SQL and the shape of the truth. A wrong guess costs only a candidate."""
    if not miss.case.answerable:
        return ["guess"]
    if miss.plan is None:
        return []
    if not miss.plan["sql"]:
        return ["refusal"]
    try:
        return list(_of_query(parse_select(miss.plan["sql"].replace("`", '"')), miss))
    except PlanError:
        return []


def _of_query(select: exp.Expr, miss: Outcome) -> Iterator[str]:
    truth, question = miss.case.truths[0], miss.case.question.casefold()
    rows = truth.rows if isinstance(truth, Drawn) else (truth.values,) if isinstance(truth, Stated) else ()
    are_shares = rows and all(isinstance(row[-1], float) and 0 <= row[-1] <= 1 for row in rows)
    if are_shares and not select.find(exp.Case):
        yield "rate"
    if isinstance(truth, Stated) and select.find(exp.Max, exp.Min) and not select.find(exp.Limit):
        yield "ranking"
    if _PERIOD.search(question) and miss.verdict == "declined":
        yield "period"
    if len(rows) > 1 and select.find(exp.AggFunc) and not select.find(exp.Group):
        yield "breakdown"
    if any(each.find(exp.Add, exp.Sub) for each in select.find_all(exp.AggFunc)):
        yield "arithmetic"
    tested = (each.name.casefold() for where in select.find_all(exp.Where) for each in where.find_all(exp.Literal))
    if any(len(value) > 3 and value[:4] not in question for value in tested):
        yield "condition"
