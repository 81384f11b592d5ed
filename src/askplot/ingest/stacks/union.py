"""The SQL that stacks the parts, and what an answer must say of it."""

from __future__ import annotations

import re
from collections import Counter
from dataclasses import dataclass
from typing import TYPE_CHECKING

from askplot.core.notes import LEFT_AS_TEXT, Note
from askplot.core.sql import identifier
from askplot.ingest import limits
from askplot.ingest.findings import Findings, counted, quoted
from askplot.ingest.names import unique
from askplot.ingest.quoting import execution, literal, packed
from askplot.ingest.recipe import Recipe
from askplot.ingest.stacks.labels import Period
from askplot.ingest.stacks.overlaps import Stacked, sum_of_the_rest, without_overlap
from askplot.ingest.view import Loaded

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection as Connection

_MOST_NOTES = 3  # of the parts' own, for the table or for one column


@dataclass(frozen=True)
class Part:
    recipe: Recipe
    label: str
    period: Period | None


def matched(name: str) -> str:
    """What stays the same of a column's name from one export to the next."""
    return re.sub(r"[\s_.-]+", "", name).casefold() or name


def load_stack(parts: list[Part], noun: str, left_out: list[str], con: Connection, name: str) -> Loaded:
    findings = Findings()
    relations = {part.label: con.table(identifier(part.recipe.name)) for part in parts}
    types = {label: dict(zip(r.columns, map(str, r.types), strict=True)) for label, r in relations.items()}
    names: dict[str, str] = {}
    for column in (column for columns in types.values() for column in columns):
        names.setdefault(matched(column), column)
    cells = _cells(con, parts, types, names, findings)
    source = unique("Source table" if noun == "table" else noun.title(), {column.lower() for column in names.values()})
    dated = any(kind.startswith(("DATE", "TIMESTAMP")) for columns in types.values() for kind in columns.values())
    periods = {} if dated or "year" in names else _periods(parts, [*names.values(), source], findings)

    def union(chosen: list[Part]) -> str:
        added = (
            (part, [f"{literal(part.label)} AS {identifier(source)}", *periods.get(part.label, ())]) for part in chosen
        )
        selects = (f"SELECT {packed([*cells[p.label], *more])}\nFROM {identifier(p.recipe.name)}" for p, more in added)
        return "\nUNION ALL BY NAME\n".join(selects)

    everywhere = Counter(matched(column) for columns in types.values() for column in columns)
    shared = [column for key, column in names.items() if everywhere[key] == len(parts)]
    in_memory = sum(part.recipe.size_bytes for part in parts) <= limits.MEMORY_BYTES or noun != "file"
    stored = f"_{name}_rows"
    con.execute(f"CREATE OR REPLACE {'TABLE' if in_memory else 'VIEW'} {identifier(stored)} AS {union(parts)}")
    stacked = Stacked(con, stored, source, shared, [part.label for part in parts], noun)
    if total := sum_of_the_rest(stacked):
        left_out, parts = [*left_out, total], [part for part in parts if part.label != total]
        con.execute(f"CREATE OR REPLACE {'TABLE' if in_memory else 'VIEW'} {identifier(stored)} AS {union(parts)}")
    labels = [part.label for part in parts]
    findings.note(f"{counted(len(parts), noun)} of one shape were stacked: {quoted(labels, 4)}.", "source")
    if left_out:
        findings.note(f"Left out {quoted(left_out)}, which may sum up or repeat the other {noun}s.", "excluded")
    select = without_overlap(stacked, all(part.period for part in parts), findings)
    con.execute(f"CREATE VIEW {identifier(name)} AS {select(identifier(stored))}")

    for key, column in names.items():
        if lacking := [label for label in labels if key not in map(matched, types[label])]:
            findings.note(f"{column} is empty for {quoted(lacking)}, which lacks that column.", "missing", column)
    _inherit(parts, names, findings)
    findings.source_column = source
    if all(part.period for part in parts):
        findings.orders[source] = labels
    rows = union(parts) if select("") == "FROM " else select(f"(\n{union(parts)}\n)")
    return Loaded(execution(f"CREATE VIEW {identifier(name)} AS\n{rows}"), (), findings)


def _cells(
    con: Connection, parts: list[Part], types: dict[str, dict[str, str]], names: dict[str, str], findings: Findings
) -> dict[str, list[str]]:
    """For each part, the SQL for its columns under the stack's names and types."""
    typed = {matched(c): kind for columns in types.values() for c, kind in columns.items() if kind != "VARCHAR"}
    proven = {
        matched(column): order
        for part in parts
        for column, order in part.recipe.findings.date_orders.items()
        if column not in part.recipe.findings.guessed
    }
    found = {}
    for part in parts:
        own, selected = part.recipe.findings, []
        for column, kind in types[part.label].items():
            sql, key = identifier(column), matched(column)
            if column in own.guessed and key in proven:
                if {own.date_orders[column], proven[key]} == {"dmy", "mdy"}:  # its days were all 12 or less
                    swapped = f"make_date(year({sql}), day({sql}), month({sql}))"
                    sql = swapped if kind == "DATE" else f"{swapped} + CAST({sql} AS TIME)"
            elif kind == "VARCHAR" and key in typed and _is_empty(con, part.recipe.name, column):
                sql = f"CAST(NULL AS {typed[key]})"
            elif kind == "VARCHAR" and key in typed:
                text = f'{names[key]} {LEFT_AS_TEXT}, because "{part.label}" has text in it.'
                findings.note(text, "caution", names[key])
            selected.append(sql if sql == identifier(names[key]) else f"{sql} AS {identifier(names[key])}")
        found[part.label] = ["*"] if selected == list(map(identifier, types[part.label])) else selected
    return found


def _is_empty(con: Connection, table: str, column: str) -> bool:
    return not con.execute(
        f"SELECT 1 FROM {identifier(table)} WHERE {identifier(column)} IS NOT NULL LIMIT 1"
    ).fetchall()


def _periods(parts: list[Part], columns: list[str], findings: Findings) -> dict[str, list[str]]:
    """A column of dates or years from the parts' names, for rows that have none of their own."""
    starts = {part.label: start for part in parts if part.period and (start := part.period.start)}
    if len(starts) < len(parts):
        return {}
    yearly = all(part.period and part.period.grain == "year" for part in parts)
    name = unique("Year" if yearly else "Period", {column.lower() for column in columns})
    findings.note(f"{name} was taken from the names of the stacked tables.", column=name)
    cells = {label: str(start.year) if yearly else f"DATE '{start}'" for label, start in starts.items()}
    return {label: [f"{cell} AS {identifier(name)}"] for label, cell in cells.items()}


def _inherit(parts: list[Part], names: dict[str, str], findings: Findings) -> None:
    """What was found in reading the parts, the doubts first."""
    units: dict[str, set[str]] = {}
    notes: dict[str | None, list[Note]] = {}
    settled = {matched(c) for p in parts for c in p.recipe.findings.date_orders if c not in p.recipe.findings.guessed}
    for part in parts:
        own = part.recipe.findings
        for column, unit in own.units.items():
            units.setdefault(names[matched(column)], set()).add(unit)
        for told, kept in ((own.labels, findings.labels), (own.zones, findings.zones), (own.in_utc, findings.in_utc)):
            kept |= {names.get(matched(column), column): fact for column, fact in told.items()}
        findings.summed += (names.get(matched(column), column) for column in own.summed)
        findings.flows += (names.get(matched(column), column) for column in own.flows)
        findings.synonyms |= {names.get(matched(column), column): words for column, words in own.synonyms.items()}
        findings.added += [column for column in own.added if column not in findings.added]
        for column, labels in own.aggregates.items():
            findings.add_aggregates(names.get(matched(column), column), labels)
        for of, said in [(None, part.recipe.notes), *own.column_notes.items()]:
            name = of and names.get(matched(of), of)
            if not (of in own.guessed and matched(of) in settled):
                notes.setdefault(name, []).extend(said)
    for name, found in notes.items():
        for note in sorted(dict.fromkeys(found), key=lambda note: note.kind == "reading")[:_MOST_NOTES]:
            findings.note(note.text, note.kind, name)
    for name, seen in units.items():
        if len(seen) > 1:
            findings.note(
                f"The stacked tables give {name} in different units: {quoted(sorted(seen))}.", "caution", name
            )
        else:
            findings.units[name] = seen.pop()
