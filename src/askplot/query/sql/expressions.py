"""Fields, conditions and measures as SQL expressions."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import Any

from askplot.core.query import Field, Filter, Formula, Group, Measure
from askplot.core.sql import identifier, string
from askplot.query import calendar, scope
from askplot.query.resolved import Resolved

ROW_NUMBER = "row_number_in_file"
_FUNCTIONS = {"sum": "SUM", "mean": "AVG", "median": "MEDIAN", "min": "MIN", "max": "MAX", "count": "COUNT"}
_FUNCTIONS |= {"deviation": "STDDEV_SAMP", "variance": "VAR_SAMP"}
_NUMBERED = {"year": "YEAR", "hour_of_day": "HOUR", "weekday": "ISODOW", "day_of_month": "DAY", "week_of_year": "WEEK"}
_NUMBERED |= {"month_of_year": "MONTH", "quarter_of_year": "QUARTER"}
_NAMED = {"weekday": "DAYNAME", "month_of_year": "MONTHNAME"}
_PATTERNS = {"contains": "%{}%", "starts": "{}%", "ends": "%{}"}
_OPPOSITE = {">": "<=", ">=": "<", "<": ">=", "<=": ">"}


def literal(value: Any) -> str:
    if isinstance(value, bool):
        return "TRUE" if value else "FALSE"
    if isinstance(value, int | float):
        return str(int(value)) if value == int(value) and abs(value) < 1e18 else repr(value)
    return f"DATE {string(value.isoformat())}" if type(value) is date else string(str(value))


def lookup(subject: str, pairs: Iterable[tuple[Any, Any]], otherwise: str = "") -> str:
    cases = " ".join(f"WHEN {literal(key)} THEN {literal(value)}" for key, value in pairs)
    return f"CASE {subject} {cases}{f' ELSE {otherwise}' if otherwise else ''} END"


def call(aggregate: str | None, value: str, measure: Measure, sequence: str = "") -> str:
    """`sequence` is what makes a value the first or the last."""
    if aggregate == "percentile":
        return f"QUANTILE_CONT({value}, {(measure.percentile or 0) / 100:.10g})"
    if aggregate in ("first", "last"):
        return f"{'ARG_MIN' if aggregate == 'first' else 'ARG_MAX'}({value}, {sequence})"
    return f"COUNT(DISTINCT {value})" if aggregate == "distinct" else f"{_FUNCTIONS[aggregate or 'count']}({value})"


@dataclass(frozen=True)
class Expressions:
    resolved: Resolved
    qualified: bool  # columns carry their table's name

    def column(self, table: str | None, name: str | None) -> str:
        return f"{identifier(table or '')}.{identifier(name or '')}" if self.qualified else identifier(name or "")

    def field(self, field: Field) -> str:
        return self._formula(field.formula) if field.formula else self.column(field.table, field.column)

    def _formula(self, formula: Formula) -> str:
        def side(operand: Field | float) -> str:
            if not isinstance(operand, Field):
                return literal(operand)
            column = self.resolved.profile(operand)
            # A ledger leaves one of its columns of amounts blank on each row.
            blank_is_zero = formula.op in "+-" and column.additive and column.nulls and operand.column
            return f"COALESCE({self.field(operand)}, 0)" if blank_is_zero else self.field(operand)

        left, right = side(formula.left), side(formula.right)
        if formula.op == "until":
            return f"DATE_DIFF('second', {left}, {right})"
        if formula.op == "*":
            return f"(CAST({left} AS DOUBLE) * {right})"
        return f"({left} / NULLIF({right}, 0))" if formula.op == "/" else f"({left} {formula.op} {right})"

    def position(self, part: Group | Filter) -> str:
        """In a form that compares and sorts: a weekday is its number."""
        sql, period = self.field(part), part.period
        if period is None:
            return sql
        column = self.resolved.profile(part)
        if period == "decade":
            return f"CAST(FLOOR({f'YEAR({sql})' if column.dated else sql} / 10) * 10 AS INTEGER)"
        if period == "fiscal_year":
            return f"(YEAR({sql}) - CASE WHEN MONTH({sql}) < {self.resolved.query.fiscal_start} THEN 1 ELSE 0 END)"
        if period in _NUMBERED:
            return f"{_NUMBERED[period]}({sql})"
        if period == "day":
            return sql if column.type == "date" else f"CAST({sql} AS DATE)"
        truncated = f"DATE_TRUNC({string(period)}, {sql})"
        return truncated if period == "hour" else f"CAST({truncated} AS DATE)"

    def key(self, group: Group) -> str:
        """In the form that a reader wants: a weekday's name, a code's meaning."""
        if group.bands:
            cases = (f"WHEN {self.all(band.where) or 'TRUE'} THEN {string(band.name)}" for band in group.bands)
            return f"CASE {' '.join(cases)} END"
        if group.period in _NAMED:
            return f"{_NAMED[group.period]}({self.field(group)})"
        sql, codes = self.position(group), self.resolved.profile(group).codes
        return lookup(sql, codes.items(), f"CAST({sql} AS VARCHAR)") if codes and not group.period else sql

    def source(self, root: str, tables: Iterable[str], numbered: bool = False) -> str:
        name = identifier(root)
        lines = [f"(SELECT *, ROW_NUMBER() OVER () AS {ROW_NUMBER} FROM {name}) AS {name}" if numbered else name]
        for join in scope.joins(self.resolved.catalog, root, tables, self.resolved.query.via):
            key = join.relation
            ends = self.column(key.table, key.column), self.column(key.parent, key.key)
            lines.append(f"JOIN {identifier(join.table)} ON {ends[0]} = {ends[1]}")
        return "\n".join(lines)

    def all(self, tests: Iterable[Filter]) -> str:
        return " AND ".join(map(self.condition, tests))

    def condition(self, test: Filter) -> str:
        if test.parts:
            joined = f" {'OR' if test.op == 'any' else 'AND'} ".join(map(self.condition, test.parts))
            return f"({joined}) IS NOT TRUE" if test.exclude else f"({joined})"
        if test.measure:
            return self._membership(test, test.measure)
        if (
            scope.is_timeline(self.resolved.catalog, test)
            and self.resolved.profile(test).dated
            and scope.compares(test)
        ):
            return self.during(self.field(test), test)
        return self.test(self.position(test), test)

    def during(self, subject: str, test: Filter) -> str:
        kept = calendar.spans(test, self.resolved.query.fiscal_start)
        ranges = [
            " AND ".join(f"{subject} {sign} {literal(day)}" for sign, day in zip((">=", "<"), span, strict=True) if day)
            for span in kept
        ]
        joined = ranges[0] if len(ranges) == 1 else " OR ".join(f"({each})" for each in ranges)
        return f"NOT ({joined})" if test.exclude else joined if len(ranges) == 1 else f"({joined})"

    def test(self, subject: str, test: Filter) -> str:
        op, no = test.op, "NOT " * test.exclude
        if op == "missing":
            return f"{subject} IS {no}NULL"
        if op == "lists":
            return self.test(subject, replace(test, op="in", values=self._cells_listing(test)))
        if op in _PATTERNS:
            text = str(test.values[0])
            escaped = text.replace("!", "!!").replace("%", "!%").replace("_", "!_")
            subject = subject if self.resolved.profile(test).type == "text" else f"CAST({subject} AS VARCHAR)"
            return f"{subject} {no}ILIKE {string(_PATTERNS[op].format(escaped))}" + " ESCAPE '!'" * (escaped != text)
        values = [self._other(test.than)] if test.than else [literal(value) for value in test.values]
        if op == "between":
            return f"{subject} {no}BETWEEN {values[0]} AND {values[1]}"
        if op != "in":
            return f"{subject} {_OPPOSITE[op] if no else op} {values[0]}"
        sql = (
            f"{subject} {'<>' if no else '='} {values[0]}"
            if len(values) == 1
            else f"{subject} {no}IN ({', '.join(values)})"
        )
        blanks = no and test.named and not test.measure and self.resolved.profile(test).nulls
        return f"({sql} OR {subject} IS NULL)" if blanks else sql

    def _cells_listing(self, test: Filter) -> tuple[str, ...]:
        item = str(test.values[0])
        return tuple(scope.items_of(self.resolved.catalog, test).get(item, ())) or (item,)

    def _other(self, than: Measure) -> str:
        if than.aggregate == "value":
            return self.field(than)
        source = self.source(than.table or "", scope.tables_of(than))
        if than.per:
            inner = f"SELECT {self.inner(than)} AS figure FROM {source} GROUP BY {self.position(than.per)}"
            return f"(SELECT {call(than.aggregate, 'figure', than)} FROM ({inner}) AS figures)"
        return f"(SELECT {self.measure(than)} FROM {source})"

    def _membership(self, test: Filter, measure: Measure) -> str:
        """The values of a column whose figure passes. One with no rows at all has a count of 0."""
        counts = measure.aggregate in ("count", "distinct") and scope.compares(replace(test, measure=None))
        opposite = counts and _passes(0, test)
        rows = [each for each in self.resolved.query.filters if not each.measure and not measure.where]
        key, figure = self.field(test), self.measure(measure)
        source = self.source(measure.table or "", scope.tables_of(test, measure, *rows)).replace("\nJOIN", " JOIN")
        where = " AND ".join([f"{key} IS NOT NULL", *map(self.condition, rows)])
        having = self.test(figure, replace(test, exclude=test.exclude != opposite))
        return f"{key} {'NOT ' * opposite}IN (SELECT {key} FROM {source} WHERE {where} GROUP BY {key} HAVING {having})"

    def measure(self, measure: Measure, leaf: Callable[[Measure], str] | None = None) -> str:
        """A measure's arithmetic on its leaves, which `leaf` writes where they were computed earlier."""
        if measure.leaves() == (measure,):
            return (leaf or self.leaf)(measure)
        first, second = (f"({self.measure(p, leaf)})" if p.parts else self.measure(p, leaf) for p in measure.parts)
        if measure.aggregate in ("difference", "fraction") and self._is_zero_if_blank(measure.parts[0]):
            first = f"COALESCE({first}, 0)"
        if measure.aggregate == "difference":
            return f"{first} - {f'COALESCE({second}, 0)' if self._is_zero_if_blank(measure.parts[1]) else second}"
        if measure.aggregate == "growth":
            return f"({first} - {second}) / NULLIF(ABS({second}), 0)"
        return f"{f'{literal(measure.scale)} * ' * (measure.scale != 1)}{first} / NULLIF({second}, 0)"

    def _is_zero_if_blank(self, part: Measure) -> bool:
        """With no events, nothing was sold. With no row in a published series, the figure is unknown."""
        return (
            part.aggregate == "sum"
            and bool(part.where)
            and not scope.is_series(self.resolved.catalog, part.table or "")
        )

    def leaf(self, measure: Measure) -> str:
        where = self.all(measure.where)
        if measure.metric:
            return self._metric(measure, where)
        if measure.aggregate == "rate":
            return self._rate(measure.where, where)
        only = f" FILTER (WHERE {where})" if where else ""
        if measure.aggregate == "correlation":
            return f"CORR({', '.join(map(self.field, measure.parts))}){only}"
        value = self._value(measure)
        if measure.aggregate == "value":
            return f"CASE WHEN {where} THEN {value} END" if where else value
        if measure.weight:
            weight = self.field(measure.weight)
            known = " AND ".join(filter(None, (where, f"{value} IS NOT NULL")))
            return f"(SUM(CAST({value} AS DOUBLE) * {weight}){only} / NULLIF(SUM({weight}) FILTER (WHERE {known}), 0))"
        return call(measure.aggregate, value, measure, ROW_NUMBER) + only

    def inner(self, measure: Measure) -> str:
        """What is computed for each of `per`, before the measure's own aggregate."""
        return self.leaf(replace(measure, aggregate=measure.each, per=None, each=None))

    def _value(self, measure: Measure) -> str:
        if not measure.named:
            return "*"
        is_flag = self.resolved.profile(measure).type == "boolean" and measure.aggregate not in (
            "value",
            "count",
            "distinct",
        )
        return f"CAST({self.field(measure)} AS INTEGER)" if is_flag else self.field(measure)

    def _rate(self, tests: Sequence[Filter], where: str) -> str:
        """Rows where the answer isn't known count neither way. An unticked box is a no."""
        asked = [test for each in tests for test in each.tests() if test.named and test.op != "missing"]
        unknown = [self.field(t) for t in asked if (column := self.resolved.profile(t)).nulls and column.distinct > 1]
        blanks = "".join(f"WHEN {field} IS NULL THEN NULL " for field in dict.fromkeys(unknown))
        return f"AVG(CASE {blanks}WHEN {where} THEN 1.0 ELSE 0.0 END)"

    def _metric(self, measure: Measure, where: str) -> str:
        sql = scope.metric_of(self.resolved.catalog, measure).sql
        if not self.qualified and not where:
            return f"({sql})"
        import sqlglot
        from sqlglot import exp

        tree = exp.paren(sqlglot.parse_one(sql, read="duckdb"))
        for column in tree.find_all(exp.Column) if self.qualified else ():
            column.set("table", column.args.get("table") or exp.to_identifier(measure.table, quoted=True))
        for each in list(tree.find_all(exp.AggFunc)) if where else ():
            test = sqlglot.parse_one(where, read="duckdb")
            if isinstance(each.parent, exp.Filter):
                each.parent.expression.set("this", exp.and_(each.parent.expression.this, test))
            else:
                each.replace(exp.Filter(this=each.copy(), expression=exp.Where(this=test)))
        return tree.sql("duckdb")


def _passes(number: float, test: Filter) -> bool:
    values = [value for value in test.values if not isinstance(value, str)]
    low, high = (values[0], values[-1]) if values else (1, 1)
    passes = {"in": number in values, "between": low <= number <= high, ">": number > low, ">=": number >= low}
    return (passes | {"<": number < low, "<=": number <= low})[test.op] != test.exclude
