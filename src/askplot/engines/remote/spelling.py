"""How one DuckDB operation is written so that PostgreSQL and Spark give DuckDB's value."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from string import Formatter
from typing import Any, Literal, NamedTuple

from sqlglot import exp

from askplot.core.errors import PlanError

Kind = Literal["text", "boolean", "integer", "decimal", "double", "date", "timestamp", "interval", "other"]

_LONGEST = 1_000_000  # a template that repeats its argument doubles the text at each level of nesting


class Spelling(NamedTuple):
    """A template for each family of SQL. `{this}` is the node's argument of that name; `{this:double}` converts it."""

    postgres: str
    spark: str


# A rule that depends on types or literals is a function. It returns None where sqlglot's own spelling is right.
Rule = Spelling | Callable[[Any], Spelling | None]


@dataclass(frozen=True)
class Dialect:
    """How one database's SQL differs. It starts from the templates of the family that it is nearer to."""

    name: str  # sqlglot's
    family: Literal["postgres", "spark"]
    types: Mapping[str, str]  # its names for text, boolean, int, integer, decimal, double, date and timestamp
    rules: Mapping[type[exp.Expr], Rule] = field(default_factory=dict)  # where it departs from its family
    collation: str = ""  # what makes text sort by code point, if it doesn't already
    escaped: str = "'{}'"  # a string in which \uXXXX stands for a character
    orders_every_window: bool = False
    expands: str = ""  # text that the server would replace, wherever it stands in a query


_KINDS: dict[exp.DType, Kind] = {
    **dict.fromkeys(exp.DataType.TEXT_TYPES, "text"),
    **dict.fromkeys(exp.DataType.INTEGER_TYPES, "integer"),
    **dict.fromkeys(exp.DataType.FLOAT_TYPES, "double"),
    **dict.fromkeys(
        (exp.DType.TIMESTAMP, exp.DType.TIMESTAMPNTZ, exp.DType.TIMESTAMPTZ, exp.DType.DATETIME), "timestamp"
    ),
    exp.DType.DECIMAL: "decimal",
    exp.DType.BOOLEAN: "boolean",
    exp.DType.DATE: "date",
    exp.DType.INTERVAL: "interval",
}


def both(template: str) -> Spelling:
    return Spelling(template, template)


def kind(node: exp.Expr) -> Kind:
    if isinstance(node, exp.Distinct):
        return kind(node.expressions[0])
    declared = node if isinstance(node, exp.DataType) else node.type
    return _KINDS.get(declared.this, "other") if declared else "other"


def unsupported(what: str, instead: str = "") -> PlanError:
    advice = instead or "Use plain aggregates, CASE, CAST, date_trunc, date parts, joins, CTEs and window functions."
    return PlanError.about_schema(f"{what} is outside the SQL subset that runs on this database. {advice}")


def write(node: exp.Expr, spelling: Spelling, dialect: Dialect) -> exp.Expr:
    """Finished SQL in place of a node whose arguments are already translated."""
    template: str = getattr(spelling, dialect.family)
    arguments = {name: _Argument(node.args.get(name), dialect) for _, name, _, _ in Formatter().parse(template) if name}
    sql = template.format_map(arguments)
    if len(sql) > _LONGEST:
        raise PlanError.about_schema("The query is nested too deeply. Write a simpler one.")
    return verbatim(sql, node.type)


def verbatim(sql: str, declared: exp.DataType | None = None) -> exp.Expr:
    written = exp.Var(this=sql)
    written.type = declared
    return written


def converted(node: exp.Expr, to: str, dialect: Dialect) -> str:
    """The node's SQL, as an operand of the type `to`.

    `sorted` is any type, with text ordered by code point. `finite` makes nulls of NaN and infinite numbers, and may be
    followed by a type. `bounded` does that to infinite dates.
    """
    if isinstance(node, exp.Distinct):
        return "DISTINCT " + ", ".join(converted(item, to, dialect) for item in node.expressions)
    sql = node.sql(dialect=dialect.name, identify=True, comments=False)
    operand = f"({sql})" if isinstance(node, exp.Binary | exp.Predicate | exp.Not | exp.Neg) else sql
    if to == "sorted":
        return f"{operand} COLLATE {dialect.collation}" if dialect.collation and kind(node) == "text" else operand
    if to.startswith("finite"):  # NaN counts as greater than infinity
        value, double = converted(node, to.partition(" ")[2], dialect), dialect.types["double"]
        return f"CASE WHEN ABS(CAST({sql} AS {double})) < CAST('Infinity' AS {double}) THEN {value} END"
    if to == "bounded":
        return f"CASE WHEN isfinite({sql}) THEN {sql} END"
    if not to or to == kind(node) == "text" or (to == "int" and node.is_int):
        return operand
    if kind(node) == "boolean" and to in ("integer", "decimal", "double"):
        sql = f"CAST({sql} AS INT)"
    return f"CAST({sql} AS {dialect.types[to]})"


@dataclass(frozen=True)
class _Argument:
    value: Any
    dialect: Dialect

    def __format__(self, to: str) -> str:
        if self.value is None:
            raise unsupported("A function with too few arguments")
        nodes = self.value if isinstance(self.value, list) else [self.value]
        return ", ".join(converted(node, to, self.dialect) for node in nodes)
