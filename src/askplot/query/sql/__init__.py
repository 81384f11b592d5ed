"""A resolved query as one SELECT, in the subset of DuckDB's dialect that every engine runs."""

from askplot.query.sql.compiler import Compiler

__all__ = ["Compiler"]
