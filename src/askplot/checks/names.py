"""Explains a column that doesn't exist, with the names that do."""

from difflib import get_close_matches

from sqlglot import exp

from askplot.checks.parsed import Query, Source, aliased
from askplot.checks.wording import listed
from askplot.core.errors import PlanError
from askplot.core.sql import identifier


def unknown_column(query: Query, failure: PlanError) -> PlanError | None:
    """A better message than the engine's. The engine decides what exists, so no valid query is refused here."""
    for column in query.tree.find_all(exp.Column):
        select = column.find_ancestor(exp.Select)
        if select is None or column.is_star or column.name.lower() not in str(failure).lower():
            continue
        sources = [each for each in query.sources(select) if column.table.lower() in ("", each.alias.lower())]
        known = query.owner(column) or aliased(column, select) or column.find_ancestor(exp.Lambda)
        if not known and sources and all(source.table for source in sources):
            return PlanError.about_schema(_message(query, column, sources))
    return None


def _message(query: Query, column: exp.Column, sources: list[Source]) -> str:
    names = {name.lower(): name for source in sources if source.table for name in source.table.columns}
    near = get_close_matches(column.name.lower(), list(names), n=12, cutoff=0)
    tables = listed((source.name for source in sources), conjunction="or")
    offer = "The nearest columns are" if len(names) > len(near) else "The columns are"
    columns = ", ".join(identifier(names[name]) for name in near)
    message = f"There is no column {identifier(column.name)} in {tables}. {offer}: {columns}."
    catalog, wanted = query.catalog, column.name.lower()
    if elsewhere := [name for name in catalog.names if wanted in map(str.lower, catalog.outline(name).columns)]:
        return f"{message} It is a column of {listed(elsewhere)}."
    if column.this.quoted and isinstance(column.parent, exp.Predicate) and column.arg_key != "this":
        return f"{message} A text value takes single quotes."
    return message
