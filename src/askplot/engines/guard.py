"""Admits one SELECT over the registered tables, and nothing else.

What runs is written afresh from the tree that was checked here, so no engine can read the text in another way.
"""

import logging
import re
from collections.abc import Collection
from functools import lru_cache

import sqlglot
from sqlglot import exp
from sqlglot.errors import ParseError, SqlglotError

from askplot.core.errors import PlanError
from askplot.engines.limits import MAX_DEPTH, MAX_SQL_LENGTH

# sqlglot warns on stderr of each statement that it can't read. Those are refused here, with a message.
logging.getLogger("sqlglot").addHandler(logging.NullHandler())

_STATEMENTS = (exp.DML, exp.DDL, exp.Command, exp.Into, exp.Lock, exp.Describe, exp.Summarize, exp.Show, exp.Pragma)
_ROW_MAKERS = (exp.GenerateSeries, exp.Unnest, exp.Explode)
_INFLATING = frozenset({"repeat", "list_resize", "array_resize", "bitstring"})  # DuckDB's memory limit misses these
_CLOCK = frozenset({"current_date", "current_time", "current_timestamp", "current_localtime", "current_localtimestamp"})
_SYSTEM_FUNCTION = re.compile(
    r"(read|duckdb|pragma|pg|sqlite|parquet|current|has|txid|sleep|json_(de)?serialize|json_execute)_\w+"
    r"|\w+_(scan|description|log|log_message)"
    r"|glob|sniff_csv|query|query_table|getenv|getvariable|version|user|session_user|in_search_path|format_type"
    r"|get_block_size|stats|nextval|currval|setval|setseed|checkpoint"
)


def parse_select(sql: str) -> exp.Query:
    """The query's tree, which the caller may change. Raises PlanError unless it is one plain SELECT."""
    if len(sql) > MAX_SQL_LENGTH:
        raise PlanError.about_schema(f"The query is longer than {MAX_SQL_LENGTH:,} characters. Write a shorter one.")
    return _parse_select(sql).copy()


def parse_trusted(sql: str) -> exp.Query:
    """The tree of one of askplot's own queries, which may be of any length."""
    return _parse_select.__wrapped__(sql)


@lru_cache(maxsize=64)  # the checks, the engine and the script each ask for the same query
def _parse_select(sql: str) -> exp.Query:
    statements = _statements(sql)
    if len(statements) != 1:
        raise PlanError.about_schema(f"The query must be exactly one SELECT statement, not {len(statements)}.")
    select = statements[0]
    while isinstance(select, exp.Subquery) and select.is_wrapper:
        select = select.this
    if not isinstance(select, exp.Query):
        raise PlanError.about_schema("Only a SELECT may run: the data is read-only. Rewrite the query as one SELECT.")
    if _depth(select) > MAX_DEPTH:
        raise PlanError.about_schema("The query is nested too deeply. Write a simpler one.")
    for node in select.walk():
        _admit(node)
    return select


def _statements(sql: str) -> list[exp.Expr]:
    try:
        sql.encode()
        parsed = sqlglot.parse(sql, dialect="duckdb")
    except ParseError as error:
        first = error.errors[0] if error.errors else {}
        problem = re.sub(r"<Token.*|for <class.*", "something else", first.get("description") or str(error))
        place = f" at {first['highlight']!r} on line {first['line']}" if first.get("highlight") else ""
        raise PlanError.about_schema(f"The query is not valid DuckDB SQL{place}: {problem.rstrip('.')}.") from None
    except (SqlglotError, UnicodeError):
        raise PlanError.about_schema("The query is not valid DuckDB SQL. Check that each quote is closed.") from None
    return [statement for statement in parsed if statement and not isinstance(statement, exp.Semicolon)]


def _depth(root: exp.Expr) -> int:
    depth, level = 0, [root]
    while level:
        depth, level = depth + 1, [child for node in level for child in node.iter_expressions()]
    return depth


def _admit(node: exp.Expr) -> None:
    if isinstance(node, _STATEMENTS):
        raise PlanError.about_schema(f"{node.key.upper()} is not allowed. The query must be a plain SELECT.")
    if isinstance(node, exp.Placeholder | exp.Parameter):
        raise PlanError.about_schema("The query has a parameter. Write the value itself.")
    if isinstance(node, exp.Var) and not re.fullmatch(r"[\w ]+", node.name):  # a keyword is written out unquoted
        raise PlanError.about_schema(f"{node.name!r} is not a keyword or a date part.")
    if isinstance(node, exp.Pivot) and not node.args.get("unpivot"):
        # Its column names would be cell values, and names are shown in schema-only mode.
        raise PlanError.about_schema("PIVOT is not allowed. Use GROUP BY, with one row for each category and series.")
    if isinstance(node, exp.Func):
        _admit_function(node)


def _admit_function(node: exp.Func) -> None:
    name = (node.name if isinstance(node, exp.Anonymous) else node.sql_name()).lower()
    is_wide = isinstance(node, exp.Pad) and not (node.expression.is_int and node.expression.to_py() <= 1000)
    if is_wide or name in _INFLATING:
        raise PlanError.about_schema(f"This use of {name} is not allowed, since it can make values of any size.")
    is_source = isinstance(node.parent, exp.Table | exp.Lateral) and node.arg_key == "this"
    if (is_source and not isinstance(node, _ROW_MAKERS)) or (name not in _CLOCK and _SYSTEM_FUNCTION.fullmatch(name)):
        raise PlanError.about_schema(
            f"The function {name} is not allowed: a query can't read files, settings or the catalogue. "
            "Select from the registered tables by name."
        )


def require_tables(select: exp.Query, names: Collection[str]) -> None:
    """Raise PlanError if the query reads anything but these tables and its own CTEs."""
    known = {name.lower() for name in names}
    for table in stored_tables(select):
        if table.db or table.name.lower() not in known:
            written = ".".join(part.name for part in table.parts)
            raise PlanError.about_schema(f"There is no table named {written!r}. {_offer(written, names)}")


def stored_tables(select: exp.Expr) -> list[exp.Table]:
    """Each reference to a table, leaving out CTEs and generated series."""
    tables = select.find_all(exp.Table)
    return [table for table in tables if not isinstance(table.this, exp.Func) and not _is_cte(table)]


def _is_cte(table: exp.Table) -> bool:
    """A name means a CTE only where that CTE is in scope. Elsewhere it could be a file or a system view."""
    if table.db:
        return False
    child: exp.Expr = table
    while parent := child.parent:
        visible = []
        if isinstance(parent, exp.With) and child.index is not None:
            visible = parent.expressions[: child.index + _is_recursive_step(table, child)]
        elif not isinstance(child, exp.With) and (clause := parent.args.get("with_")):
            visible = clause.expressions
        if any(cte.alias.lower() == table.name.lower() for cte in visible):
            return True
        child = parent
    return False


def _is_recursive_step(table: exp.Table, cte: exp.Expr) -> bool:
    if not (cte.parent and cte.parent.args.get("recursive") and isinstance(cte.this, exp.Union)):
        return False
    return any(node is table for node in cte.this.expression.find_all(exp.Table))


def _offer(written: str, names: Collection[str]) -> str:
    from difflib import get_close_matches

    if len(names) <= 20:
        return f"The tables are: {', '.join(names)}."
    return f"The nearest names are: {', '.join(get_close_matches(written.lower(), list(names), n=10, cutoff=0))}."
