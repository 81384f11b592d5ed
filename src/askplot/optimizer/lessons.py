"""Worked examples for a small model. It learns little from its own right answers, so they come from its misses too."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from contextlib import suppress

from sqlglot import exp

from askplot.core.errors import PlanError
from askplot.core.plain import to_plain
from askplot.core.plan import PLAN_VERSION, Plan, Turn
from askplot.core.profile import TableProfile
from askplot.engines import parse_select
from askplot.evaluation.accuracy import grade_accuracy
from askplot.evaluation.cases import Case
from askplot.optimizer.scores import Outcome
from askplot.planners import embedded
from askplot.planners.kernel.prompt import short_example
from askplot.planners.local.asking import LONGEST_EXAMPLE, MOST_TABLES, column_line
from askplot.planners.local.names import Names
from askplot.planners.local.translating import query_of
from askplot.session import Session

COLUMNS_SHOWN = 5  # of an example's table


def lesson(outcome: Outcome, session: Session, *, values: bool) -> Turn | None:
    """The training case with SQL that is graded as right by the road that the model's own takes, or a refusal."""
    case, catalog = outcome.case, session.catalog
    if not case.answerable:
        tables = [catalog.table(name) for name in catalog.primary_names[:MOST_TABLES]]
        return short_example(case.question, "", _described(tables, set(), values))
    for sql in _known_sql(outcome, session):
        with suppress(PlanError):
            select = _plain(parse_select(sql))
            read = {table.name.casefold() for table in select.find_all(exp.Table)}
            tables = [catalog.table(name) for name in catalog.names if name.casefold() in read]
            written = Names(tables).in_short(select)
            answer = session.run({"version": PLAN_VERSION, "query": to_plain(query_of(written, tables), brief=True)})
            if len(written) <= LONGEST_EXAMPLE and grade_accuracy(case.truths, answer.to_dict())["verdict"] == "right":
                used = {column.name for column in parse_select(written).find_all(exp.Column)}
                return short_example(case.question, written, _described(tables, used, values))
    return None


def covering(lessons: Sequence[Turn], missed: Sequence[Turn], size: int) -> list[Turn]:
    """Each shape of query gets places in proportion to its cases, a miss counting twice. A model imitates what it is
    shown, so a rare shape must stay rare."""
    needed, shown = Counter(map(_shape, (*lessons, *missed))), Counter[Hashable]()
    left, chosen = list(lessons), list[Turn]()
    while left and len(chosen) < size:
        best = max(left, key=lambda turn: (needed[_shape(turn)] / (1 + 2 * shown[_shape(turn)]), turn in missed))
        left.remove(best)
        chosen.append(best)
        shown[_shape(best)] += 1
    return chosen[::-1]  # the last weighs most with a model


def _known_sql(outcome: Outcome, session: Session) -> Iterator[str]:
    """The case's own, the embedded planner's, and last the model's, which can be right by luck."""
    yield from _recorded(outcome.case)
    if isinstance(plan := embedded.plan(outcome.case.question, session.catalog), Plan):
        yield plan.sql
    if outcome.is_good and outcome.plan:
        yield outcome.plan["sql"]


def _recorded(case: Case) -> list[str]:
    truths = case.groundtruth if isinstance(case.groundtruth, list) else [case.groundtruth]
    stored = (truth.get("sql") for truth in truths if isinstance(truth, dict))
    return list(dict.fromkeys(sql for sql in stored if isinstance(sql, str)))


def _plain(select: exp.Expr) -> exp.Expr:
    """With no alias or cast, and no order or test for blanks that askplot adds anyway.

    Keys are spelled out, because a small model copies GROUP BY 1 and leaves out the column that it stands for.
    """
    select = select.transform(lambda node: node.this if isinstance(node, exp.Cast) else node)
    shown = [each.unalias() for each in select.expressions]
    meant = {str(place): each for place, each in enumerate(shown, 1)}
    meant |= {each.alias: each.this for each in select.expressions if each.alias}
    order, group, where = (select.args.get(name) for name in ("order", "group", "where"))
    if order:
        order.set("expressions", order.expressions[:1])
        select.set("order", order if select.args.get("limit") else None)
    for key in [*(group.expressions if group else ()), *([order.expressions[0].this] if order else ())]:
        if isinstance(key, exp.Literal | exp.Column) and key.name in meant:
            key.replace(meant[key.name].copy())
    if where:
        tests = where.this.flatten(unnest=False) if isinstance(where.this, exp.And) else [where.this]
        guards = {f"NOT {column.sql()} IS NULL" for each in shown for column in each.find_all(exp.Column)}
        kept = [test for test in tests if test.sql() not in guards]
        select.set("where", exp.Where(this=exp.and_(*kept)) if kept else None)
    select.set("expressions", shown)
    return select


def _described(tables: Sequence[TableProfile], used: set[str], values: bool) -> str:
    """As a question's tables are, but with only the columns that are used and a few more."""
    names, lines = Names(tables), []
    for table in tables:
        kept = sorted(table.columns, key=lambda name: names.short(name) not in used)[: max(COLUMNS_SHOWN, len(used))]
        columns = (column_line(column, names, 2 * values) for name, column in table.columns.items() if name in kept)
        lines.append(f"Table {names.short(table.name)}: {', '.join(columns)}")
    return "\n".join(lines)


def _shape(turn: Turn) -> Hashable:
    if not (turn.plan and turn.plan.sql):
        return None
    select = parse_select(turn.plan.sql)
    groups = select.args["group"].expressions if select.args.get("group") else ()
    return len(groups), *(select.find(kind) is not None for kind in (exp.AggFunc, exp.Limit, exp.Case, exp.Filter))
