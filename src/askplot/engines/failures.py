"""Words DuckDB's errors so that a planner can repair from them."""

import re

import duckdb

from askplot.core.errors import PlanError

_LONGEST = 700


def explain(error: duckdb.Error) -> PlanError:
    message = _shorten(str(error))
    if isinstance(error, duckdb.ParserException | duckdb.BinderException | duckdb.CatalogException):
        # These arise before any row is read, but the name of an ENUM type lists its values.
        return PlanError(message, without_values=re.sub(r"ENUM\(.*", "ENUM", message))
    if isinstance(error, duckdb.OutOfMemoryException):
        return PlanError.about_schema(
            "The query needs more memory than the limit (ASKPLOT_QUERY_MEMORY_MB). "
            "Aggregate before joining, and check that each join has a condition."
        )
    if isinstance(error, duckdb.ConversionException):
        advice = "Use TRY_CAST, or compare the column with a value of its own type."
        return PlanError(f"{message}\n{advice}", without_values=f"A value could not be converted. {advice}")
    return PlanError(message, without_values=f"The query failed on a value ({type(error).__name__}).")


def out_of_time(seconds: float) -> PlanError:
    return PlanError.about_schema(
        f"The query was stopped at the time limit of {seconds:g} seconds (ASKPLOT_QUERY_SECONDS). "
        "Filter or aggregate earlier, and check that each join has a condition."
    )


def _shorten(message: str) -> str:
    lines = [line.strip() for line in message.splitlines() if not re.fullmatch(r"[\s^]*", line)]
    return " ".join(lines)[:_LONGEST]
