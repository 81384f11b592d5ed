"""Which rows an answer rests on: those left out for missing values or a failed join, and those that count twice."""

from __future__ import annotations

import math
from functools import partial
from typing import TYPE_CHECKING

from sqlglot import exp

from askplot.catalog.spellings import Spellings
from askplot.checks.parsed import Query, Source, aggregates, collapses, conjuncts, distinct_columns, group_keys
from askplot.checks.repeats import join_pairs
from askplot.checks.wording import listed, quoted, rows
from askplot.core.chart import Chart
from askplot.core.notes import Note
from askplot.core.profile import ColumnProfile, TableProfile
from askplot.core.sql import identifier

if TYPE_CHECKING:
    import pandas as pd

NOTABLE_SHARE = 0.05  # a filter on a column with fewer blanks than this goes without a note


def missing_values(query: Query, chart: Chart) -> list[Note]:
    placing, measured = _needed_to_draw(query, chart)
    notes = []
    for select in query.selects:
        notes += _left_out(query, select, placing if collapses(select) else [*placing, *measured])
        notes += _unjudged(query, select)
        notes += _unmatched(query, select)
    return notes


def duplicates(query: Query) -> list[Note]:
    if not any(
        not isinstance(each, exp.Min | exp.Max) and not isinstance(each.this, exp.Distinct)
        for each in _aggregates(query)
    ):
        return []
    notes = []
    for table in query.tables:
        if count := query.catalog.remember(("duplicates", table.name), partial(_count_duplicates, query, table)):
            text = f"In {table.name}, {rows(count, table.rows)} exactly repeat another row. They were kept."
            notes.append(Note("duplicates", text))
    return notes


def split_labels(query: Query, frame: pd.DataFrame, origins: dict[str, ColumnProfile]) -> list[Note]:
    """Groups that are one thing spelled in two ways, such as Paris and paris."""
    grouped = [query.origin(key) for select in query.selects for key in group_keys(select)]
    notes = []
    for name, column in origins.items():
        if column.type != "text" or not any(key is column for key in grouped):
            continue
        labels = [label for label in frame[name].iloc[:1000] if isinstance(label, str)]
        if query.catalog.table(column.table).sampled:
            spellings = Spellings(labels)
        else:
            spellings = query.catalog.spellings(column.table, column.name)
        if split := next((same for label in labels[:50] if len(same := spellings.same(label)) > 1), None):
            example = listed(map(quoted, split[:2]))
            notes.append(Note("caution", f"Different spellings of one {column.name} count apart, such as {example}."))
    return notes


def combined_labels(query: Query, chart: Chart, origins: dict[str, ColumnProfile]) -> list[Note]:
    """Grouping by "Printing;Wi-Fi" counts combinations, which would pass for counts of each item."""
    grouped = [origins[name] for name in (chart.x, chart.color, chart.facet) if name is not None and name in origins]
    return [
        Note("caution", f"A cell of {column.name} may list several items. Each combination is a group of its own.")
        for column in grouped
        if column.type == "text" and query.catalog.listed_items(column.table, column.name)
    ]


def _aggregates(query: Query) -> list[exp.AggFunc]:
    return [aggregate for select in query.selects for aggregate in aggregates(select)]


def _needed_to_draw(query: Query, chart: Chart) -> tuple[list[ColumnProfile], list[ColumnProfile]]:
    """The columns that place a mark, and those that size it. A missing category is drawn as one of its own."""
    if chart.kind == "table":
        return [], []
    x = query.output(query.tree, chart.x) if chart.x else None
    behind = query.columns(x)
    on_a_scale = chart.kind in ("scatter", "histogram", "line", "area") and all(each.type != "text" for each in behind)
    placed = len(behind) == 1 and (on_a_scale or behind[0].dated or chart.kind == "map")
    if isinstance(x, exp.Expr) and x.find(exp.AggFunc, exp.Coalesce, exp.Case):
        placed = False
    measures = (query.origin(query.output(query.tree, name)) for name in chart.y)
    return behind if placed else [], [column for column in measures if column] if len(chart.y) == 1 else []


def _left_out(query: Query, select: exp.Select, plotted: list[ColumnProfile]) -> list[Note]:
    conditions = conjuncts(select.args.get("where"))
    required = [operand for condition in conditions if (operand := _required(query, condition))]
    others = [query.text(condition) for condition in conditions if not _required(query, condition)]
    for source in query.sources(select):
        if source.table:
            required += [source.reference(column.name) for column in plotted if column.table == source.name]
    arguments = (each.this for each in aggregates(select) if each.this and not each.this.find(exp.If, exp.Coalesce))
    measured = [column for argument in arguments for column in argument.find_all(exp.Column)]
    return _count_blanks(
        query, select, _with_blanks(query, select, required), _with_blanks(query, select, measured), others
    )


def _required(query: Query, condition: exp.Expr) -> exp.Column | None:
    """The column of `column IS NOT NULL`."""
    test = condition.this.unnest() if isinstance(condition, exp.Not) else condition
    negated = isinstance(condition, exp.Not) != bool(test.args.get("negate"))
    if isinstance(test, exp.Is) and negated and isinstance(test.expression, exp.Null):
        columns = list(test.this.find_all(exp.Column))
        return columns[0] if len(columns) == 1 and query.origin(columns[0]) else None
    return None


def _with_blanks(query: Query, select: exp.Select, columns: list[exp.Column]) -> dict[str, ColumnProfile]:
    """Those of a SELECT's stored columns that have blanks, each by its SQL."""
    found = {}
    for column in columns:
        sources = [each for each in query.sources(select) if column.table.lower() in ("", each.alias.lower())]
        for source in sources:
            profile = query.definition(query.lookup(source, column.name))
            if (source.table or source.passes_rows) and isinstance(profile, ColumnProfile) and profile.nulls:
                found[source.reference(profile.name if source.table else column.name).sql("duckdb")] = profile
                break
    return found


def _count_blanks(
    query: Query,
    select: exp.Select,
    required: dict[str, ColumnProfile],
    measured: dict[str, ColumnProfile],
    others: list[str],
) -> list[Note]:
    """A row that lacks any required column is out altogether. One that lacks a measure is out of that measure only."""
    measured = {sql: column for sql, column in measured.items() if sql not in required}
    groups = [*([required] if required else []), *({sql: column} for sql, column in list(measured.items())[:6])]
    if not groups:
        return []
    sources = query.sources(select)
    if not others and len(sources) == 1 and sources[0].table and all(len(group) == 1 for group in groups):
        columns = [column for group in groups for column in group.values()]
        total, counts = columns[0].count + columns[0].nulls, [column.nulls for column in columns]
    else:
        blanks = (f"COUNT(*) FILTER (WHERE {' OR '.join(f'{sql} IS NULL' for sql in group)})" for group in groups)
        total, *counts = (query.probe(select, f"COUNT(*), {', '.join(blanks)}", others) or [(0, *[0] * len(groups))])[0]
    notes = []
    for group, count in zip(groups, counts, strict=True):
        names = listed((column.name for column in distinct_columns(group.values())), conjunction="or")
        if count:
            notes.append(Note("missing", f"Left out {rows(count, total)} with no {names}.".replace("?.", "?")))
    return notes


def _unjudged(query: Query, select: exp.Select) -> list[Note]:
    """A filter drops the rows whose value is blank, whether or not they belong."""
    where = select.args.get("where")
    if where is None:
        return []
    tested = [query.origin(column) for test in where.find_all(exp.Is) for column in test.find_all(exp.Column)]
    compared = (each for each in where.find_all(exp.Column) if not each.find_ancestor(exp.Coalesce))
    notes = []
    for column in _with_blanks(query, select, list(compared)).values():
        total = column.count + column.nulls
        if column.nulls >= NOTABLE_SHARE * total and column.distinct > 1 and not any(each is column for each in tested):
            text = f"{rows(column.nulls, total)} have no {column.name}, so the filter on it left them out."
            notes.append(Note("missing", text))
    return notes


def _unmatched(query: Query, select: exp.Select) -> list[Note]:
    """Rows that an inner join drops because their key finds no parent."""
    if any(join.side or join.kind in ("SEMI", "ANTI") for join in select.args.get("joins", ())):
        return []
    notes = []
    for child, column, parent, key in join_pairs(query, select):
        leads = child is query.sources(select)[0]
        if parent and child.table and parent.table and (lost := _orphans(query, child, column, parent, key, leads)):
            text = f"Left out {rows(lost, child.table.rows)} of {child.name} that match nothing in {parent.name}."
            notes.append(Note("missing", text))
    return notes


def _orphans(query: Query, child: Source, column: str, parent: Source, key: str, leads: bool) -> int:
    ours, theirs = query.lookup(child, column), query.lookup(parent, key)
    if not (isinstance(ours, ColumnProfile) and isinstance(theirs, ColumnProfile)) or ours.numeric != theirs.numeric:
        return 0
    catalog = query.catalog
    if ours.type != theirs.type and not ours.numeric:
        return 0
    # A parent that no child refers to is no loss. Of two tables with a row for each thing, the first one's rows are.
    if (ours.distinct == ours.count + ours.nulls and not leads) or not catalog.is_unique(theirs.table, (theirs.name,)):
        return 0
    matched = (
        f"SELECT 1 FROM {identifier(theirs.table)} p WHERE p.{identifier(theirs.name)} = c.{identifier(ours.name)}"
    )
    return int(catalog.rows(f"SELECT COUNT(*) FROM {identifier(ours.table)} c WHERE NOT EXISTS ({matched})")[0][0])


def _count_duplicates(query: Query, table: TableProfile) -> int:
    """Not counted on a large table, where it would cost more than the answer, or where few columns repeat anyway."""
    columns = list(table.columns.values())
    if table.sampled or any(column.distinct == table.rows or column.type == "other" for column in columns):
        return 0
    if math.prod(max(column.distinct, 1) for column in columns) < table.rows:
        return 0
    name = identifier(table.name)
    if query.catalog.engine.remote:
        return table.rows - int(query.catalog.rows(f"SELECT COUNT(*) FROM (SELECT DISTINCT * FROM {name}) d")[0][0])
    return table.rows - int(query.catalog.rows(f"SELECT COUNT(DISTINCT hash(*COLUMNS(*))) FROM {name}")[0][0])
