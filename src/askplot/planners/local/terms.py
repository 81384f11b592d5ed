"""The expressions of a small model's SQL as the parts of a typed query."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from sqlglot import exp

from askplot.core.errors import PlanError
from askplot.core.profile import ColumnProfile, TableProfile
from askplot.core.query import Field, Filter, Formula, Group, Measure, Value
from askplot.planners.local.names import Names

_AGGREGATES: dict[type, Any] = {
    exp.Sum: "sum",
    exp.Avg: "mean",
    exp.Median: "median",
    exp.Min: "min",
    exp.Max: "max",
    exp.Stddev: "deviation",
    exp.StddevSamp: "deviation",
    exp.Variance: "variance",
    exp.Mode: "mode",
}
_OPERATORS: dict[type, Any] = {exp.Add: "+", exp.Sub: "-", exp.Mul: "*", exp.Div: "/"}
_TESTS: dict[type, Any] = {exp.EQ: "in", exp.NEQ: "in", exp.GT: ">", exp.GTE: ">=", exp.LT: "<", exp.LTE: "<="}
_TIMELINES = {"%Y": "year", "%Y-%m": "month", "%Y-%m-%d": "day"}
_CYCLES = {
    **dict.fromkeys(("year", "%Y"), "year"),
    **dict.fromkeys(("month", "monthname", "%m", "%B", "%b"), "month_of_year"),
    **dict.fromkeys(("dow", "isodow", "dayofweek", "day_of_week", "dayname", "weekday", "%A", "%a", "%w"), "weekday"),
    **dict.fromkeys(("hour", "%H"), "hour_of_day"),
    "quarter": "quarter_of_year",
    "week": "week_of_year",
    "day": "day_of_month",
    "date": "day",
}
_WRAPPERS = (exp.Alias, exp.Paren, exp.Round, exp.Cast, exp.Nullif, exp.Lower, exp.Upper, exp.Trim, exp.TsOrDsToDate)


def unsayable(node: exp.Expr) -> PlanError:
    return PlanError.about_schema(f"A typed query can't say {node.sql('duckdb')[:80]}.")


def bare(node: exp.Expr) -> exp.Expr:
    """Without what only rounds, converts or scales to a percentage."""
    while True:
        if isinstance(node, _WRAPPERS):
            node = node.this
        elif isinstance(node, exp.Mul) and (rest := _beside_a_factor(node)) and rest.find(exp.AggFunc):
            node = rest
        else:
            return node


def _beside_a_factor(product: exp.Mul) -> exp.Expr | None:
    pairs = ((product.left, product.right), (product.right, product.left))
    return next((rest for rest, factor in pairs if factor.is_number and factor.to_py() in (1, 100)), None)


class Terms:
    """Each method raises PlanError for an expression that it can't say."""

    def __init__(self, select: exp.Select, tables: Sequence[TableProfile]) -> None:
        self._names = Names(tables)
        known = {table.name: table for table in tables}
        read = {each.alias_or_name.casefold(): self._names.real(each.name) for each in select.find_all(exp.Table)}
        if not read or not set(read.values()) <= set(known):
            raise PlanError.about_schema("The query must read the tables that were shown.")
        self.tables = {alias: known[name] for alias, name in read.items()}
        self._aliases = {each.alias.casefold(): each.this for each in select.expressions if isinstance(each, exp.Alias)}

    def meant(self, node: exp.Expr) -> exp.Expr:
        """What an alias stands for, in ORDER BY or HAVING."""
        node = bare(node)
        return bare(self._aliases.get(node.name.casefold(), node)) if isinstance(node, exp.Column) else node

    def profile(self, field: Field) -> ColumnProfile | None:
        return next((t.columns.get(field.column or "") for t in self.tables.values() if t.name == field.table), None)

    def field(self, node: exp.Expr) -> Field:
        node = bare(node)
        if op := _OPERATORS.get(type(node)):
            sides = (bare(side) for side in (node.this, node.expression))
            left, right = (float(side.to_py()) if side.is_number else self.field(side) for side in sides)
            return Field(formula=Formula(left=left, op=op, right=right))
        if not isinstance(node, exp.Column):
            raise unsayable(node)
        name, own = self._names.real(node.name), self.tables.get(node.table.casefold())
        holders = (table for table in (own, *self.tables.values()) if table and name in table.columns)
        if (table := next(holders, None)) is None:
            raise PlanError.about_schema(f"There is no column {node.name}.")
        return Field(column=name, table=table.name)

    def group(self, node: exp.Expr) -> Group:
        node = bare(node)
        columns = list(node.find_all(exp.Column))
        if not isinstance(node, exp.Func) or len(columns) != 1:
            return Group(**self.field(node).place())
        field = self.field(columns[0])
        named = (each.name for each in node.find_all(exp.Literal, exp.Var))
        word = next(named, node.name if isinstance(node, exp.Anonymous) else node.sql_name())
        word = word if word.startswith("%") else word.lower()
        cuts = isinstance(node, exp.DateTrunc | exp.TimestampTrunc)
        period: Any = word if cuts else _TIMELINES.get(word) or _CYCLES.get(word)
        if period not in ("hour", "month", "quarter", "week", *_CYCLES.values()):
            raise unsayable(node)
        column = self.profile(field)
        is_it_already = column and not column.dated and column.time and period.startswith(column.time)
        return Group(**field.place(), period=None if is_it_already else period)

    def measure(self, node: exp.Expr) -> Measure:
        node = bare(node)
        if isinstance(node, exp.Filter):
            return replace(self.measure(node.this), where=self.filters(node.expression.this))
        if isinstance(node, exp.Div | exp.Sub):
            return self._of_two(node)
        if isinstance(node, exp.Corr):
            parts = (Measure(**self.field(side).place(), aggregate="value") for side in (node.this, node.expression))
            return Measure(aggregate="correlation", parts=tuple(parts))
        if not isinstance(node, exp.Count) and type(node) not in _AGGREGATES:
            raise unsayable(node)
        inner, aggregate = bare(node.this or exp.Star()), _AGGREGATES.get(type(node), "count")
        if isinstance(inner, exp.Case):
            return self._conditional(inner, aggregate)
        if aggregate == "count" and isinstance(inner, exp.Distinct) and len(inner.expressions) == 1:
            return Measure(**self.field(inner.expressions[0]).place(), aggregate="distinct")
        if aggregate == "count":
            counted = None if isinstance(inner, exp.Star | exp.Literal) else self.field(inner)
            column = counted and self.profile(counted)
            return Measure(**counted.place(), aggregate="count") if counted and column and column.nulls else Measure()
        return Measure(**self.field(inner).place(), aggregate=aggregate)

    def _of_two(self, node: exp.Binary) -> Measure:
        first, second = self.measure(node.left), self.measure(node.right)
        if isinstance(node, exp.Sub):
            return Measure(aggregate="difference", parts=(first, second))
        is_part = first.where and replace(first, where=()) == second
        if is_part and second == Measure():
            return replace(first, aggregate="rate")
        return Measure(aggregate="fraction" if is_part else "ratio", parts=(first, second))

    def _conditional(self, case: exp.Case, aggregate: Any) -> Measure:
        branches, otherwise = case.args["ifs"], case.args.get("default")
        is_zero = otherwise is not None and otherwise.is_number and otherwise.to_py() == 0
        if case.this or len(branches) != 1 or not (otherwise is None or isinstance(otherwise, exp.Null) or is_zero):
            raise unsayable(case)
        where, value = self.filters(branches[0].this), bare(branches[0].args["true"])
        is_one = value.is_number and value.to_py() in ((1, 100) if aggregate == "mean" else (1,))
        if aggregate == "mean" and is_one and is_zero:
            return Measure(aggregate="rate", where=where)
        if (aggregate == "sum" and is_one) or (aggregate == "count" and not is_zero):
            return Measure(where=where)
        if is_zero and aggregate != "sum":
            raise unsayable(case)
        return Measure(**self.field(value).place(), aggregate=aggregate, where=where)

    def filters(self, node: exp.Expr) -> tuple[Filter, ...]:
        node = bare(node)
        if isinstance(node, exp.And):
            return (*self.filters(node.left), *self.filters(node.right))
        return (self._filter(node),)

    def _filter(self, node: exp.Expr) -> Filter:
        node = bare(node)
        if isinstance(node, exp.Or | exp.And):
            parts = tuple(map(self._filter, node.flatten()))
            if isinstance(node, exp.Or) and all(
                replace(each, values=()) == Filter(**parts[0].place()) for each in parts
            ):
                return replace(parts[0], values=tuple(value for each in parts for value in each.values))
            return Filter(op="any" if isinstance(node, exp.Or) else "all", parts=parts)
        if isinstance(node, exp.Not):
            inner = self._filter(node.this)
            return replace(inner, exclude=not inner.exclude)
        if isinstance(node, exp.Column):
            return Filter(**self.field(node).place(), values=(True,))
        if not isinstance(node, exp.Predicate) or not isinstance(node.this, exp.Expr):
            raise unsayable(node)
        subject = self._subject(node.this)
        tested = replace(
            subject, **self._test(node), exclude=isinstance(node, exp.NEQ) or bool(node.args.get("negate"))
        )
        if tested.period == "weekday":  # dialects number the days differently
            raise unsayable(node)
        column = self.profile(tested)
        if tested.period in ("year", "month_of_year", "hour_of_day") or (column and column.numeric):
            return replace(
                tested, values=tuple(int(v) if isinstance(v, str) and v.isdecimal() else v for v in tested.values)
            )
        return tested

    def _subject(self, node: exp.Expr) -> Filter:
        in_having = isinstance(node.find_ancestor(exp.Having, exp.Case, exp.Filter), exp.Having)
        node = self.meant(node) if in_having else node
        if node.find(exp.AggFunc):
            return Filter(measure=self.measure(node))
        group = self.group(node)
        return Filter(**group.place(), period=group.period)

    def _test(self, node: exp.Expr) -> dict[str, Any]:
        if isinstance(node, exp.In) and node.expressions:
            return {"values": tuple(map(_value, node.expressions))}
        if isinstance(node, exp.Between):
            return {"op": "between", "values": (_value(node.args["low"]), _value(node.args["high"]))}
        if isinstance(node, exp.Is):
            return (
                {"op": "missing"} if isinstance(node.expression, exp.Null) else {"values": (_value(node.expression),)}
            )
        if isinstance(node, exp.Like | exp.ILike):
            if not (like := re.fullmatch(r"(%?)([^%]+)(%?)", str(_value(node.expression)))):
                raise unsayable(node)
            op = {"%%": "contains", "%-": "ends", "-%": "starts", "--": "in"}[(like[1] or "-") + (like[3] or "-")]
            return {"op": op, "values": (like[2],)}
        if type(node) not in _TESTS:
            raise unsayable(node)
        op, other = _TESTS[type(node)], bare(node.expression)
        if isinstance(other, exp.Subquery) and {name for name, arg in other.this.args.items() if arg} == {
            "expressions",
            "from_",
        }:
            return {"op": op, "than": self.measure(other.this.expressions[0])}
        if isinstance(other, exp.Column):
            return {"op": op, "than": Measure(**self.field(other).place(), aggregate="value")}
        return {"op": op, "values": (_value(other),)}


def _value(node: exp.Expr) -> Value:
    node = bare(node)
    if node.is_number:
        return int(node.to_py()) if node.is_int else float(node.to_py())
    if isinstance(node, exp.Boolean) or node.is_string:
        value: Value = node.this
        return value
    raise unsayable(node)
