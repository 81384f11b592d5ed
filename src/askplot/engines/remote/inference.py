"""Works out each expression's type as DuckDB would, since the translation of /, // and ORDER BY depends on it."""

from typing import Any

from sqlglot import exp
from sqlglot.dialects.duckdb import DuckDB
from sqlglot.optimizer.annotate_types import annotate_types
from sqlglot.schema import Schema

from askplot.engines.remote.spelling import kind

_SQLGLOT = DuckDB.EXPRESSION_METADATA
_RETURNS = {
    exp.DType.VARCHAR: (exp.Left, exp.Right, exp.Replace, exp.SplitPart, exp.Pad),
    exp.DType.DOUBLE: (exp.Median, exp.RegrSlope, exp.RegrIntercept, exp.Div, exp.Avg),
    exp.DType.BIGINT: (exp.Extract,),
    exp.DType.BOOLEAN: (exp.IsInf,),
    exp.DType.INTERVAL: (exp.Interval,),
}


def _as_argument(_: Any, node: exp.Expr) -> None:
    node.type = node.this.type


def _literal(annotator: Any, node: exp.Literal) -> None:
    _SQLGLOT[exp.Literal]["annotator"](annotator, node)
    if node.is_number and "." in node.name and "e" not in node.name.lower():
        node.type = exp.DType.DECIMAL.into_expr()


def _subtraction(annotator: Any, node: exp.Sub) -> None:
    _SQLGLOT[exp.Sub]["annotator"](annotator, node)
    if kind(node.this) == kind(node.expression) == "date":
        node.type = exp.DType.BIGINT.into_expr()


def _sum(annotator: Any, node: exp.Sum) -> None:
    _SQLGLOT[exp.Sum]["annotator"](annotator, node)
    if kind(node.this) == "boolean":
        node.type = exp.DType.BIGINT.into_expr()


_CORRECTED: dict[Any, Any] = {
    **_SQLGLOT,
    **{function: {"returns": result} for result, functions in _RETURNS.items() for function in functions},
    **{function: {"annotator": _as_argument} for function in (exp.ArgMin, exp.ArgMax, exp.Round)},
    exp.Literal: {"annotator": _literal},
    exp.Sub: {"annotator": _subtraction},
    exp.Sum: {"annotator": _sum},
}


def annotate(query: exp.Query, schema: Schema) -> None:
    annotate_types(query, schema=schema, expression_metadata=_CORRECTED, dialect="duckdb")
