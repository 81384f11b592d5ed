"""Rows that a stack would count twice: exports that overlap, and a part that sums up the others."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

from askplot.core.sql import identifier
from askplot.ingest.findings import Findings, counted
from askplot.ingest.names import words
from askplot.ingest.quoting import literals

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection as Connection

_NUMBERS = ("BIGINT", "INTEGER", "SMALLINT", "DOUBLE", "FLOAT", "DECIMAL", "HUGEINT")
_IDS = {"id", "no", "number", "ref", "reference", "invoice", "order", "key", "uuid"}
_COLUMNS_SUMMED = 12


@dataclass
class Stacked:
    con: Connection
    table: str
    source: str  # the column that says which part a row is from
    shared: list[str]  # the columns that every part has
    labels: list[str]
    noun: str

    def ask(self, select: str, clauses: str = "") -> list[tuple[Any, ...]]:
        return self.con.execute(f"SELECT {select} FROM {identifier(self.table)} {clauses}").fetchall()

    def of_type(self, *prefixes: str) -> list[str]:
        return [identifier(name) for name in self.shared if self._types[name].startswith(prefixes)]

    @cached_property
    def _types(self) -> dict[str, str]:
        relation = self.con.table(identifier(self.table))
        return dict(zip(relation.columns, map(str, relation.types), strict=True))


def sum_of_the_rest(stacked: Stacked) -> str | None:
    """The part, whatever its name, whose amounts equal those of all the others together."""
    numbers = stacked.of_type(*_NUMBERS)[:_COLUMNS_SUMMED]
    if len(stacked.labels) < 3 or not numbers:
        return None
    sums = ", ".join(f"coalesce(CAST(sum({name}) AS DOUBLE), 0)" for name in numbers)
    rows = stacked.ask(f"{identifier(stacked.source)}, {sums}", "GROUP BY 1")
    labels, *columns = zip(*rows, strict=True) if rows else [()]
    digits: dict[str, int] = {}
    for column in columns:
        largest = max(column)
        if sum(map(bool, column)) >= 3 and abs(2 * largest - sum(column)) <= 1e-9 * largest:
            label = labels[column.index(largest)]  # round figures add up by chance, so the digits are counted
            digits[label] = digits.get(label, 0) + len(f"{largest:.10g}".replace(".", "").strip("0"))
    return next((label for label, count in digits.items() if count >= 4), None)


def without_overlap(stacked: Stacked, are_periods: bool, findings: Findings) -> Callable[[str], str]:
    """The SELECT from a relation that keeps one copy of each row that exports share. Twins within a part all stay."""
    source, columns = identifier(stacked.source), ", ".join(map(identifier, stacked.shared))
    rivals = _rivals(stacked)
    copies = rows = 0
    if rivals:
        counts = f"SELECT {columns}, count(*) AS _times FROM {identifier(stacked.table)} GROUP BY {columns}, {source}"
        groups = f"SELECT sum(_times) AS _all, max(_times) AS _kept FROM ({counts}) GROUP BY {columns}"
        copies, rows = stacked.con.execute(f"SELECT sum(_all - _kept), sum(_all) FROM ({groups})").fetchall()[0]
    # Monthly lists of staff repeat most of their rows, and each month's list must stay whole.
    is_roster = are_periods and copies * 3 > rows and not _within_a_year(stacked)
    if not copies or copies * 2 < rivals or is_roster:
        if copies * 5 >= rivals > 0:
            text = f"{counted(copies, 'row')} are the same in more than one {stacked.noun}, and count once for each."
            findings.note(text, "caution")
        return lambda relation: f"FROM {relation}"
    findings.note(
        f"The {stacked.noun}s overlap. Left out {counted(copies, 'row')} that an earlier one has too.", "excluded"
    )
    place = f"list_position([{literals(stacked.labels)}], {source})"
    return lambda relation: (
        f"SELECT * EXCLUDE (_twin)\nFROM (SELECT *, row_number() OVER (PARTITION BY {source}, {columns}) AS _twin\n"
        f"FROM {relation})\nQUALIFY row_number() OVER (PARTITION BY _twin, {columns} ORDER BY {place}) = 1\n"
        f"ORDER BY {place}, {columns}"
    )


def _rivals(stacked: Stacked) -> int:
    """How many rows could be copies: those in another part's span of dates, or else with another part's id.

    Where exports overlap, most of these are copies. Two shops' sales agree only by chance.
    """
    source = identifier(stacked.source)
    if dates := stacked.of_type("DATE", "TIMESTAMP"):
        spans = sorted(
            stacked.ask(f"min({dates[0]}), max({dates[0]}), {source}", f"GROUP BY 3 HAVING count({dates[0]})")
        )
        reach, ends = None, []
        for start, end, label in spans:
            if reach is not None and start <= reach:
                ends.append((label, reach))
            reach = max(reach or end, end)
        if not ends:
            return 0
        limits = " ".join(f"WHEN {literals([label])} THEN {dates[0]} <= '{end}'" for label, end in ends)
        return int(stacked.ask("count(*)", f"WHERE CASE {source} {limits} END")[0][0])
    if ids := [identifier(name) for name in stacked.shared[:2] if words(name) & _IDS]:
        return int(stacked.ask(f"count(DISTINCT ({ids[0]}, {source})) - count(DISTINCT {ids[0]})")[0][0])
    return 0


def _within_a_year(stacked: Stacked) -> bool:
    """As exports of the year so far are, each of which repeats the one before."""
    dates = stacked.of_type("DATE", "TIMESTAMP")
    return bool(dates) and stacked.ask(f"date_diff('day', min({dates[0]}), max({dates[0]})) <= 366")[0][0]
