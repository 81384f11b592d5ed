"""Fields, conditions and measures as SQL expressions."""

import calendar
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import Any

from askplot.core.sql import identifier, string
from askplot.planners.embedded.reading import Condition, Field, Join, Measure

FUNCTIONS = {
    "sum": "SUM",
    "mean": "AVG",
    "median": "MEDIAN",
    "min": "MIN",
    "max": "MAX",
    "only": "MAX",
    "deviation": "STDDEV_SAMP",
    "variance": "VAR_SAMP",
}
_NUMBERED = {
    "year": "YEAR({})",
    "hour_of_day": "HOUR({})",
    "weekday": "ISODOW({})",
    "day_of_month": "DAY({})",
    "month_of_year": "MONTH({})",
    "quarter_of_year": "QUARTER({})",
}
_NAMED = {"weekday": "DAYNAME({})", "month_of_year": "MONTHNAME({})"}
_PATTERNS = {"contains": "%{}%", "starts": "{}%", "ends": "%{}"}
_OPPOSITE = {">": "<=", ">=": "<", "<": ">=", "<=": ">"}
_MONTH_NUMBERS = {name[:3].lower(): number for number, name in enumerate(calendar.month_name) if name}


def literal(value: Any) -> str:
    if isinstance(value, bool):
        return "TRUE" if value else "FALSE"
    if isinstance(value, int | float):
        return str(int(value)) if value == int(value) else repr(value)
    return f"DATE {string(value.isoformat())}" if type(value) is date else string(str(value))


def lookup(subject: str, pairs: Sequence[tuple[Any, Any]], otherwise: str = "") -> str:
    cases = " ".join(f"WHEN {literal(key)} THEN {literal(value)}" for key, value in pairs)
    return f"CASE {subject} {cases}{f' ELSE {otherwise}' if otherwise else ''} END"


@dataclass(frozen=True)
class Expressions:
    qualified: bool  # columns carry their table's name

    def table(self, name: str) -> str:
        return identifier(name)

    def column(self, table: str, name: str) -> str:
        return f"{identifier(table)}.{identifier(name)}" if self.qualified else identifier(name)

    def field(self, field: Field) -> str:
        """In a form that compares and sorts: a weekday is its number."""
        field = field.bare if field.grain == "auto" else field
        sql = self._formula(*field.formula) if field.formula else self.column(field.table, field.name)
        if field.month:
            sql = self._from_year_and_month(field, sql)
            if field.grain in (None, "month", "year", "month_of_year"):
                return sql
        if field.width:
            width = literal(field.width)
            return f"FLOOR({sql} / {width}) * {width}"
        if field.grain == "decade":
            return f"CAST(FLOOR({f'YEAR({sql})' if field.dated else sql} / 10) * 10 AS INTEGER)"
        if field.grain in _NUMBERED:
            return _NUMBERED[field.grain].format(sql)
        if field.grain is None or (field.grain == "day" and field.column.type == "date"):
            return sql
        truncated = sql if field.grain == "day" else f"DATE_TRUNC({string(field.grain)}, {sql})"
        return truncated if field.grain == "hour" else f"CAST({truncated} AS DATE)"

    def _formula(self, left: Field | float, sign: str, right: Field | float) -> str:
        if not (isinstance(left, Field) and isinstance(right, Field)):
            return f"({self._operand(left)} {sign} {self._operand(right)})"
        if sign == "/":
            return f"({self.field(left)} / NULLIF({self.field(right)}, 0))"
        if sign == "until":
            return f"DATE_DIFF('second', {self.field(left)}, {self.field(right)})"
        first, second = (
            f"COALESCE({self.field(each)}, 0)" if blank_is_zero(each, sign) else self.field(each)
            for each in (left, right)
        )
        return f"({first} {sign} {second})" if sign != "*" else f"(CAST({first} AS DOUBLE) * {second})"

    def _from_year_and_month(self, field: Field, year: str) -> str:
        assert field.month is not None
        month = self.field(field.month)
        if not field.month.column.numeric:
            names = field.month.column.order
            month = lookup(
                month, [(name, _MONTH_NUMBERS.get(str(name)[:3].lower(), n)) for n, name in enumerate(names, 1)]
            )
        if field.grain in ("year", "month_of_year"):
            return year if field.grain == "year" else month
        return f"MAKE_DATE(CAST({year} AS INTEGER), CAST({month} AS INTEGER), 1)"

    def key(self, field: Field) -> str:
        """In the form that a reader wants: a weekday's name, a code's meaning."""
        if field.bands:
            return (
                f"CASE {' '.join(f'WHEN {self.condition(when)} THEN {string(name)}' for name, when in field.bands)} END"
            )
        if field.grain in _NAMED:
            return _NAMED[field.grain].format(self.field(field.bare))
        sql = self.field(field)
        if field.column.codes and not field.grain and not field.width:
            return lookup(sql, list(field.column.codes.items()), f"CAST({sql} AS VARCHAR)")
        return sql

    def condition(self, condition: Condition, subject: str | None = None) -> str:
        """`subject` stands in for the condition's own field."""
        if condition.op in ("any", "all"):
            joined = f" {'OR' if condition.op == 'any' else 'AND'} ".join(
                self.condition(part, subject) for part in condition.parts
            )
            return f"{'NOT ' * condition.negated}({joined})"
        if condition.op == "absent":
            return self._absent(condition)
        if subject is None:
            subject = self.measure(condition.measure) if condition.measure else self.field(_field_of(condition))
        return self._test(subject, condition)

    def _test(self, subject: str, condition: Condition) -> str:
        op, no = condition.op, "NOT " * condition.negated
        if op == "missing":
            return f"{subject} IS {no}NULL"
        if op == "lists":
            item, separator = condition.values
            return self._test(
                _delimited(subject, separator),
                replace(condition, op="contains", values=(separator + item + separator,)),
            )
        if op in _PATTERNS:
            text = condition.values[0]
            escaped = text.replace("!", "!!").replace("%", "!%").replace("_", "!_")
            return f"{subject} {no}ILIKE {string(_PATTERNS[op].format(escaped))}" + " ESCAPE '!'" * (escaped != text)
        if op == "during":
            ends = [
                f"{subject} {sign} {literal(day)}"
                for sign, day in zip((">=", "<"), condition.values, strict=True)
                if day
            ]
            return f"NOT ({' AND '.join(ends)})" if no else " AND ".join(ends)
        values = [self._operand(value) for value in condition.values]
        if op == "between":
            return f"{subject} {no}BETWEEN {values[0]} AND {values[1]}"
        if op != "in":
            return f"{subject} {_OPPOSITE[op] if no else op} {values[0]}"
        test = (
            f"{subject} {'<>' if no else '='} {values[0]}"
            if len(values) == 1
            else f"{subject} {no}IN ({', '.join(values)})"
        )
        blanks = no and condition.field is not None and condition.field.column.nulls
        return f"({test} OR {subject} IS NULL)" if blanks else test

    def _operand(self, value: Any) -> str:
        if isinstance(value, Measure):
            return f"(SELECT {Expressions(qualified=False).measure(value)} FROM {identifier(value.table)})"
        return self.field(value) if isinstance(value, Field) else literal(value)

    def _absent(self, condition: Condition) -> str:
        first, *rest = condition.values[2]
        inner = Expressions(qualified=True)
        source = " ".join((identifier(first.table), *map(inner.join, rest)))
        tests = " AND ".join((inner.on(first), *map(inner.condition, condition.parts)))
        return f"NOT EXISTS (SELECT 1 FROM {source} WHERE {tests})"

    def on(self, join: Join) -> str:
        relation = join.relation
        return f"{self.column(relation.table, relation.column)} = {self.column(relation.parent, relation.key)}"

    def join(self, join: Join) -> str:
        return f"JOIN {identifier(join.table)} ON {self.on(join)}"

    def measure(self, measure: Measure) -> str:
        if measure.parts:
            return self._of_parts(measure)
        if measure.metric:
            return self._metric(measure)
        when = self.condition(measure.when) if measure.when else None
        if measure.function == "rate":
            return self._rate(measure, when)
        value = self.field(measure.field) if measure.field else "*"
        if measure.function == "count" and (self.qualified or not (measure.field and measure.field.column.nulls)):
            value = "*"
        return aggregate(measure, value) + (f" FILTER (WHERE {when})" if when else "")

    def _rate(self, measure: Measure, when: str | None) -> str:
        assert measure.when is not None
        field = measure.when.field
        if field and field.column.nulls and field.column.distinct > 1 and measure.when.op != "missing":
            return f"AVG(CASE WHEN {self.field(field.bare)} IS NULL THEN NULL WHEN {when} THEN 1.0 ELSE 0.0 END)"
        return f"AVG(CASE WHEN {when} THEN 1.0 ELSE 0.0 END)"

    def _of_parts(self, measure: Measure) -> str:
        first, second = map(self.measure, measure.parts)
        if measure.function == "correlation":
            return f"CORR({first}, {second})"
        if measure.function == "difference":
            return f"{first} - {second}"
        scale = f"{literal(measure.number)} * " if measure.number != 1 else ""
        return f"{scale}{first} / NULLIF({second}, 0)" + " - 1" * (measure.function == "growth")

    def _metric(self, measure: Measure) -> str:
        assert measure.metric is not None
        if not self.qualified and not measure.when:
            return f"({measure.metric.sql})"
        import sqlglot
        from sqlglot import exp

        tree = exp.paren(sqlglot.parse_one(measure.metric.sql, read="duckdb"))
        for column in tree.find_all(exp.Column) if self.qualified else ():
            column.set("table", column.args.get("table") or exp.to_identifier(measure.table, quoted=True))
        for call in list(tree.find_all(exp.AggFunc)) if measure.when else ():
            assert measure.when is not None
            test = sqlglot.parse_one(self.condition(measure.when), read="duckdb")
            if isinstance(call.parent, exp.Filter):
                call.parent.expression.set("this", exp.and_(call.parent.expression.this, test))
            else:
                call.replace(exp.Filter(this=call.copy(), expression=exp.Where(this=test)))
        return tree.sql("duckdb")


def _delimited(cell: str, separator: str) -> str:
    """A list with the separator, and no space, on both sides of each item."""
    mark, bare = string(separator), f"TRIM({cell})"
    for spaced in (f"{separator} ", f" {separator}"):
        bare = f"REPLACE({bare}, {string(spaced)}, {mark})"
    return f"{mark} || {bare} || {mark}"


def blank_is_zero(operand: Field, sign: str) -> bool:
    """A ledger leaves one of its columns of amounts blank on each row."""
    return sign in "+-" and operand.column.additive and operand.column.nulls > 0


def aggregate(measure: Measure, value: str) -> str:
    if measure.function == "value":
        return value
    if measure.function == "percentile":
        return f"QUANTILE_CONT({value}, {literal(measure.number)})"
    if measure.function == "distinct":
        return f"COUNT(DISTINCT {value})"
    return f"{FUNCTIONS.get(measure.function, 'COUNT')}({value})"


def inner_measure(measure: Measure) -> Measure:
    """What is computed for each of `per`, before the measure's own function."""
    return replace(measure, function=measure.inner, per=None)


def _field_of(condition: Condition) -> Field:
    assert condition.field is not None
    return condition.field
