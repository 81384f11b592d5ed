"""Fit a saved plan to new data."""

from dataclasses import replace
from functools import partial
from typing import Any

from sqlglot import exp

from askplot.catalog import Catalog
from askplot.core.errors import AskplotError
from askplot.core.notes import Note
from askplot.core.plain import rewritten
from askplot.core.plan import Plan
from askplot.core.query import Query
from askplot.engines import parse_select
from askplot.engines.guard import stored_tables
from askplot.pipeline.checking import has_analysis


def refit(plan: Plan, catalog: Catalog) -> Plan:
    """The plan over the new data's table. Next month's file has another name, so a lone table stands in for the old."""
    if plan.query and (has_analysis(plan) or not plan.sql):
        return _refit_query(plan, plan.query, catalog)
    tree = parse_select(plan.sql)
    present = {name.casefold(): name for name in catalog.names}
    tables = list(stored_tables(tree))
    gone = sorted({table.name for table in tables if table.name.casefold() not in present})
    read = {table.name.casefold() for table in tables}
    spare = [name for name in catalog.primary_names if name.casefold() not in read]
    if len(gone) > 1 or (gone and len(spare) != 1):
        raise AskplotError(f"The plan reads {_listed(gone)}, but this data has {_listed(list(catalog.names))}.")
    if gone:
        for table in (table for table in tables if table.name == gone[0]):
            if any(column.table == table.name for column in tree.find_all(exp.Column)) and not table.alias:
                table.set("alias", exp.TableAlias(this=table.this.copy()))
            table.set("this", exp.to_identifier(spare[0], quoted=True))
        plan = replace(plan, query=plan.query and rewritten(plan.query, partial(_moved, gone[0], spare[0])))
        note = Note("memory", f"The plan was made for the table {gone[0]}, and ran on {spare[0]}.")
        plan = replace(plan, sql=tree.sql("duckdb", pretty=True), notes=(*plan.notes, note))
    if missing := _missing_columns(tree, catalog):
        raise AskplotError(f"The plan can't be replayed: this data no longer has {_listed(missing)}.")
    return plan


def _refit_query(plan: Plan, query: Query, catalog: Catalog) -> Plan:
    """Its SQL is made afresh, and resolving it names any column that is gone."""
    used: set[str] = set()
    rewritten(query, lambda part, _: used.add(getattr(part, "table", None) or "") or part)  # type: ignore[func-returns-value]
    gone = [name for name in used if name and name.casefold() not in map(str.casefold, catalog.names)]
    spare = [name for name in catalog.primary_names if name not in used]
    if len(gone) != 1 or len(spare) != 1:
        return plan
    note = Note("memory", f"The plan was made for the table {gone[0]}, and ran on {spare[0]}.")
    return replace(plan, query=rewritten(query, partial(_moved, gone[0], spare[0])), notes=(*plan.notes, note))


def _moved(old: str, new: str, part: Any, _: str) -> Any:
    return replace(part, table=new) if getattr(part, "table", None) == old else part


def _missing_columns(tree: exp.Query, catalog: Catalog) -> list[str]:
    """All of them at once, where running the query would name only the first."""
    known = {name for table in stored_tables(tree) for name in _columns(catalog, table.name)}
    for alias in tree.find_all(exp.Alias):  # `SUM(amount) AS amount` doesn't make `amount` exist
        if alias.alias not in {column.name for column in alias.find_all(exp.Column)}:
            known.add(alias.alias)
    known |= {column.name for alias in tree.find_all(exp.TableAlias) for column in alias.columns}
    known = {name.casefold() for name in known}
    named = dict.fromkeys(column.name for column in tree.find_all(exp.Column) if not column.is_star)
    return [] if tree.find(exp.Pivot) else [name for name in named if name.casefold() not in known]


def _columns(catalog: Catalog, table: str) -> list[str]:
    return list(catalog.engine.columns(next(name for name in catalog.names if name.casefold() == table.casefold())))


def _listed(names: list[str]) -> str:
    return ", ".join(f'"{name}"' for name in names)
