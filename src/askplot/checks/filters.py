"""Each value that a query compares a column with must be in that column."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, cast

from sqlglot import exp

from askplot.catalog.spellings import spelling
from askplot.checks.parsed import Query, aliased
from askplot.checks.wording import listed, quoted, shown
from askplot.core.errors import EmptyResultError
from askplot.core.notes import Note
from askplot.core.profile import ColumnProfile
from askplot.core.sql import identifier, string

_TIDYING = (exp.Lower, exp.Upper, exp.Trim, exp.Paren)


@dataclass(frozen=True)
class Comparison:
    """`column = value`, `column <> value` or `column IN (values)`."""

    node: exp.Expr
    operand: exp.Column
    column: ColumnProfile
    values: tuple[Any, ...]
    case: exp.Case | None  # the CASE that it is a condition of
    in_or: bool

    @property
    def negated(self) -> bool:
        negations, node = int(isinstance(self.node, exp.NEQ)), self.node.parent
        while isinstance(node, exp.Not | exp.Paren | exp.Connector):
            negations, node = negations + isinstance(node, exp.Not), node.parent
        return negations % 2 == 1


def comparisons(query: Query, root: exp.Expr) -> Iterator[Comparison]:
    for node in list(root.find_all(exp.EQ, exp.NEQ, exp.In)):
        operand, others = node.this, node.expressions if isinstance(node, exp.In) else [node.expression]
        if isinstance(operand, exp.Literal) and not isinstance(node, exp.In):
            operand, others = others[0], [operand]
        while isinstance(operand, _TIDYING) and not operand.args.get("expression"):
            operand = operand.this
        if isinstance(operand, exp.Column) and others and all(isinstance(other, exp.Literal) for other in others):
            column = query.origin(operand)
            if column and not query.is_merged(operand) and not _is_shadowed(query, operand, column):
                around = node.find_ancestor(exp.Case, exp.Select)
                case = around if isinstance(around, exp.Case) else None
                yield Comparison(
                    node,
                    operand,
                    column,
                    tuple(_value(other) for other in others),
                    case,
                    bool(node.find_ancestor(exp.Or)),
                )


def check_filters(query: Query) -> list[Note]:
    """Widens or corrects values in the query's tree. Raises EmptyResultError for a value that nothing matches."""
    _spell_out_cases(query)
    notes: list[Note] = []
    found = [each for each in comparisons(query, query.tree) if _is_checked(each)]
    for comparison in found:
        notes += _check(query, comparison, found)
    for like in list(query.tree.find_all(exp.Like, exp.ILike)):
        notes += _check_pattern(query, like)
    return notes


def _is_shadowed(query: Query, operand: exp.Column, column: ColumnProfile) -> bool:
    """After the grouping, a name means the result's column if there is one."""
    clause = operand.find_ancestor(exp.Having, exp.Qualify, exp.Order, exp.Select)
    meant = None if isinstance(clause, exp.Select) else aliased(operand, operand.find_ancestor(exp.Select))
    return meant is not None and query.origin(meant) is not column


def _value(literal: exp.Expr) -> Any:
    return literal.name if literal.is_string else int(literal.name) if literal.is_int else float(literal.name)


def _spell_out_cases(query: Query) -> None:
    """`CASE city WHEN 'Paris'` becomes `CASE WHEN city = 'Paris'`, which can be widened."""
    for case in list(query.tree.find_all(exp.Case)):
        if isinstance(case.this, exp.Column):
            for branch in case.args["ifs"]:
                branch.set("this", exp.EQ(this=case.this.copy(), expression=branch.this))
            case.set("this", None)


def _is_checked(comparison: Comparison) -> bool:
    """An amount may well equal nothing, and so may a flag or a blank."""
    column = comparison.column
    if column.type == "text":
        return all(isinstance(value, str) and value.strip() for value in comparison.values)
    is_flag = column.numeric and set(comparison.values) <= {0, 1} and not column.codes
    return column.numeric and column.role != "measure" and not is_flag


def _check(query: Query, comparison: Comparison, everything: list[Comparison]) -> list[Note]:
    column = comparison.column
    optional = _optional_values(comparison, everything)
    notes: list[Note] = []
    stored: list[Any] = []
    for value in comparison.values:
        matches, remark = _matches(query, column, value, correct=not optional)
        stored += matches or [value]
        if remark and not comparison.node.find_ancestor(exp.Order):
            notes.append(Note("assumption", remark))
        excuses = [*((column, other) for other in optional), *_alternatives(comparison, value, everything)]
        if matches or any(_matches(query, *excuse, correct=False)[0] for excuse in excuses):
            continue
        if not comparison.negated and not _is_spare(query, comparison, value):
            raise _no_such_value(query, column, value)
        effect = "none was left out for it" if comparison.negated else "the answer has nothing for it"
        notes.append(Note("caution", f"No row has {column.name} {quoted(value)}, so {effect}."))
    tidied = comparison.operand.parent is not comparison.node  # LOWER(city) = 'Paris' would match nothing
    if set(stored) != set(comparison.values) or tidied:
        _rewrite(query, comparison, list(dict.fromkeys(stored)))
    return notes


def _is_spare(query: Query, comparison: Comparison, value: Any) -> bool:
    """A list may hedge between spellings, as in `IN ('EL', 'GR')`. A value that resembles a cell is a slip instead."""
    column = comparison.column
    if column.type != "text" or any(
        match.count for match in query.catalog.find_values(value, column.table, column.name)
    ):
        return False
    return any(_matches(query, column, other, correct=False)[0] for other in comparison.values)


def _optional_values(comparison: Comparison, everything: list[Comparison]) -> list[Any]:
    """A list of weekend days, or a CASE that sorts values into groups, may name some that this table lacks."""
    alike = [each for each in everything if each.column is comparison.column and each.case is comparison.case]
    values = [value for each in (alike if comparison.case else [comparison]) for value in each.values]
    is_calendar = comparison.column.time not in (None, "year")
    return values if len(values) > 1 and (comparison.case or is_calendar) else []


def _alternatives(comparison: Comparison, value: Any, everything: list[Comparison]) -> list[tuple[ColumnProfile, Any]]:
    """In `origin = 'Oslo' OR destination = 'Oslo'`, one match is enough."""
    if not comparison.in_or:
        return []
    return [(each.column, value) for each in everything if each.in_or and value in each.values]


def _matches(query: Query, column: ColumnProfile, value: Any, correct: bool) -> tuple[list[Any], str]:
    """The stored values that a value stands for, and what to tell the user of that."""
    if column.numeric and (number := _number(value)) is not None:
        meaning = f"{column.name} {shown(number)} means {column.codes[number]}." if number in column.codes else ""
        return ([value], meaning) if _has_number(query, column, number) else ([], "")
    if column.type == "text" and (cells := query.catalog.listed_items(column.table, column.name).get(spelling(value))):
        return cells, f"{quoted(value)} matched every row that lists it in {column.name}, alone or with others."
    found = [match for match in query.catalog.find_values(value, column.table, column.name) if match.count]
    sure = [match.value for match in found if match.how not in ("near", "part")]
    if sure == [value]:
        return sure, f"{column.name} {quoted(value)} means {column.codes[value]}." if value in column.codes else ""
    if len(sure) > 1:
        return sure, f"{quoted(value)} matched the spellings {listed(map(quoted, sorted(sure)))} in {column.name}."
    if sure:
        return sure, f"{quoted(value)} is stored as {quoted(sure[0])} in {column.name}."
    near = [match.value for match in found if match.how == "near"]
    if correct and near and set(near) == set(query.catalog.spellings(column.table, column.name).same(near[0])):
        return near, f"No row has {column.name} {quoted(value)}, so it was read as {listed(map(quoted, near))}."
    return [], ""


def _number(value: Any) -> float | None:
    if not isinstance(value, str):
        return cast(float, value)
    return (float if "." in value else int)(value) if re.fullmatch(r"-?\d+(\.\d+)?", value) else None


def _has_number(query: Query, column: ColumnProfile, number: float) -> bool:
    if any(value == number for value, _ in column.common):
        return True
    where = f"{identifier(column.name)} = {number}"
    return bool(query.catalog.rows(f"SELECT 1 FROM {identifier(column.table)} WHERE {where} LIMIT 1"))


def _rewrite(query: Query, comparison: Comparison, values: list[Any]) -> None:
    literals = [exp.convert(value) for value in values]
    operand = comparison.operand.copy()
    test: exp.Expr = exp.In(this=operand, expressions=literals) if len(values) > 1 else operand.eq(literals[0])
    comparison.node.replace(exp.Not(this=test) if isinstance(comparison.node, exp.NEQ) else test)
    query.changed = True


def _no_such_value(query: Query, column: ColumnProfile, value: Any) -> EmptyResultError:
    problem = f"No row of {column.table} has {column.name} {quoted(value)}."
    if column.codes:
        offer = (
            f"Its codes are {listed((f'{quoted(code)} ({meaning})' for code, meaning in column.codes.items()), 12)}."
        )
    elif not column.count:
        offer = "That column is empty."
    elif column.numeric:
        offer = f"Its values run from {shown(column.minimum)} to {shown(column.maximum)}."
    elif column.distinct > 12 and (close := query.catalog.spellings(column.table, column.name).closest(value, 6)):
        offer = f"The closest values are {listed(map(quoted, close), 6)}."
    else:
        which = "values" if column.distinct <= 12 else "commonest values"
        offer = f"Its {which} are {listed((quoted(label) for label, _ in column.common[:12]), 12)}."
    advice = "Use the user's own word for it or another column, or say that the data doesn't have it."
    return EmptyResultError(f"{problem} {offer}", without_values=f"{problem} {advice}")


def _check_pattern(query: Query, like: exp.Expr) -> list[Note]:
    column = query.origin(like.this) if isinstance(like.this, exp.Column) else None
    if not column or column.type != "text" or not like.expression.is_string or isinstance(like.parent, exp.Escape):
        return []
    if query.is_merged(like.this):
        return []
    name, pattern = identifier(column.name), like.expression.name
    any_case, this_case = query.catalog.rows(
        f"SELECT COUNT(*), COUNT(*) FILTER (WHERE {name} LIKE {string(pattern)}) "
        f"FROM {identifier(column.table)} WHERE {name} ILIKE {string(pattern)}"
    )[0]
    # One of several alternatives may match nothing, and so may what is being ruled out.
    required = isinstance(like.find_ancestor(exp.Or, exp.Not, exp.Case, exp.Where), exp.Where)
    if not any_case and required and not like.args.get("negate"):
        raise EmptyResultError.about_schema(f"No {column.name} in {column.table} is like {quoted(pattern)}.")
    is_word = sum(map(str.isalpha, pattern)) >= 3  # for a letter or two, the case may be the point
    if isinstance(like, exp.Like) and any_case > this_case and (is_word or not this_case):
        like.replace(exp.ILike(**like.args))
        query.changed = True
        return [Note("assumption", f"{quoted(pattern.strip('%'))} was matched in {column.name} whatever its case.")]
    return []
