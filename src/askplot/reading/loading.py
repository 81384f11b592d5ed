"""Types a draft's columns, verifies the types on every row, and leaves the table on a connection."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from copy import deepcopy
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import duckdb

from askplot.core.sql import identifier
from askplot.reading.draft import Draft, Step
from askplot.reading.findings import Findings
from askplot.reading.options import ReadOptions
from askplot.reading.values.columns import Column, Evidence
from askplot.reading.view import date_of_parts, query, typing_step
from askplot.reading.writing import execution

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection as Connection

_ROUNDS = 4
_MISFITS_FETCHED = 2_000  # distinct cells of a column, in one round

Store = Callable[[str], object]  # runs a SELECT, and keeps its rows


@dataclass(frozen=True)
class Loaded:
    script: str
    imports: tuple[str, ...]
    findings: Findings


@dataclass(frozen=True)
class Typed:
    draft: Draft
    columns: dict[str, Column]

    def select(self, relation: str, *, parsed: bool = False, guarded: bool = False) -> str:
        return query(
            [*self.draft.steps, typing_step(self.draft, self.columns, parsed=parsed, guarded=guarded)], relation
        )

    def loaded(
        self, name: str, relation: str, lines: str = "", imports: tuple[str, ...] = (), *, parsed: bool = False
    ) -> Loaded:
        """`lines` are the Python that a script needs before it can select from `relation`."""
        view = execution(f"CREATE VIEW {identifier(name)} AS\n{self.select(relation, parsed=parsed)}")
        return Loaded(f"{lines}\n{view}".lstrip(), imports, self._findings())

    def _findings(self) -> Findings:
        findings = deepcopy(self.draft.findings)
        for name, column in self.columns.items():
            if column.notes:
                findings.column_notes.setdefault(name, []).extend(column.notes)
            if column.unit:
                findings.units[name] = column.unit
        if date := date_of_parts(self.draft, self.columns):
            findings.note(f"Date was made of {' and '.join(date[0])}.", column="Date")
        findings.units = {name: unit for name, unit in findings.units.items() if name in self.draft.cells}
        return findings


def inferred(draft: Draft, options: ReadOptions) -> Typed:
    cells = {name: cells for name, cells in draft.cells.items() if cells is not None}
    return Typed(draft, Evidence(cells, options, draft.semicolons, draft.stored_numbers).columns())


def as_table(con: Connection, name: str) -> Store:
    return lambda select: con.execute(f"CREATE TABLE {identifier(name)} AS {select}")


def load(con: Connection, draft: Draft, relation: str, options: ReadOptions, store: Store) -> Typed:
    """One pass over the source where the sample was right, since the pass that stores the rows also checks them."""
    typed = inferred(draft, options)
    try:
        store(typed.select(relation, guarded=draft.sampled_rows is not None))
    except (duckdb.ConversionException, duckdb.InvalidInputException):
        typed = verified(con, typed, relation, options)  # fails in turn, if the source itself is at fault
        store(typed.select(relation))
    return typed


def verified(con: Connection, typed: Typed, relation: str, options: ReadOptions) -> Typed:
    """Cells that don't fit join the sample, and the types are inferred again. A column that never settles is text."""
    doubted = list(typed.columns)
    for attempt in range(1, _ROUNDS + 1):
        rows, misfits = _misfits(con, typed, doubted, relation)
        if not misfits:
            break
        if attempt == _ROUNDS:
            options = replace(options, text_columns=(*options.text_columns, *misfits))
        earlier, typed = typed, inferred(_with_misfits(typed.draft, rows, misfits), options)
        doubted = [name for name, column in typed.columns.items() if name in misfits or column != earlier.columns[name]]
    return typed


def _misfits(con: Connection, typed: Typed, names: list[str], relation: str) -> tuple[int, dict[str, Counter[str]]]:
    """The number of rows, and the commonest cells of each column that fail its test or its conversion."""
    tests = []
    for number, name in enumerate(names):
        column, cell = typed.columns[name], identifier(name)
        if column.fits or column.type != "VARCHAR":
            converts = f"try(({column.sql}) IS NULL) IS NOT NULL"
            tests.append(
                f'if(coalesce(try({column.fits or "true"}), false) AND {converts}, NULL, {cell}) AS "{number}"'
            )
    if not tests:
        return 0, {}
    cells = query([*typed.draft.steps, Step("tested", ", ".join(["'' AS \"-1\"", *tests]))], relation)
    found = con.execute(
        f"""SELECT CAST(place AS INTEGER), cell, count(*), sum(count(*)) OVER (PARTITION BY place)
        FROM ({cells}) UNPIVOT (cell FOR place IN (COLUMNS(*))) GROUP BY place, cell
        QUALIFY row_number() OVER (PARTITION BY place ORDER BY count(*) DESC, hash(cell)) <= {_MISFITS_FETCHED}
        ORDER BY 1, 3 DESC, 2"""
    ).fetchall()
    misfits: dict[str, Counter[str]] = {}
    totals = {}
    for number, cell, count, total in found[1:]:
        misfits.setdefault(names[number], Counter())[cell] = count
        totals[names[number]] = total
    for name, counts in misfits.items():  # those that were fetched stand for the rest
        counts[next(iter(counts))] += totals[name] - counts.total()
    return (found[0][2] if found else 0), misfits


def _with_misfits(draft: Draft, rows: int, misfits: dict[str, Counter[str]]) -> Draft:
    """The sample's counts are scaled to the whole table, so that the misfits have their true share."""
    scale = max(1, round(rows / (draft.sampled_rows or rows)))
    cells: dict[str, Counter[str] | None] = {}
    for name, sample in draft.cells.items():
        scaled = {cell: count * scale for cell, count in (sample or {}).items()}
        cells[name] = None if sample is None else Counter(scaled | misfits.get(name, {}))
    return replace(draft, cells=cells, sampled_rows=rows)
