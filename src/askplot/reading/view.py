"""The SELECT that makes a clean, typed table of a draft."""

from copy import deepcopy
from dataclasses import dataclass
from functools import cached_property

from askplot.core.sql import identifier
from askplot.reading.draft import Draft, Step
from askplot.reading.findings import Findings
from askplot.reading.names import unique
from askplot.reading.options import ReadOptions
from askplot.reading.values.columns import Column, Evidence
from askplot.reading.values.parts import date_of_parts
from askplot.reading.writing import enclosed, execution, packed, tripwire


@dataclass(frozen=True)
class Loaded:
    script: str
    imports: tuple[str, ...]
    findings: Findings


def query(steps: list[Step], relation: str) -> str:
    """The steps, each as a common table expression of the next."""
    parts = []
    for step in steps:
        select = f"SELECT {step.select}" if step.select.startswith("* ") else enclosed("SELECT ", step.select, "")
        parts.append((step.name, "\n".join(filter(None, [select, f"FROM {relation}", step.clauses]))))
        relation = f"_{step.name}"
    earlier = ",\n".join(enclosed(f"_{name} AS (", sql, ")") for name, sql in parts[:-1])
    return (f"WITH {earlier}\n" if earlier else "") + parts[-1][1]


@dataclass(frozen=True)
class View:
    """A draft, with the types that its cells suggest."""

    draft: Draft
    options: ReadOptions

    @cached_property
    def columns(self) -> dict[str, Column]:
        cells = {name: cells for name, cells in self.draft.cells.items() if cells is not None}
        return Evidence(cells, self.options, self.draft.semicolons, self.draft.stored_numbers).columns()

    @cached_property
    def _date(self) -> tuple[list[str], str] | None:
        return date_of_parts(self.draft.cells, self.columns, whole=self.draft.sampled_rows is None)

    @property
    def _date_name(self) -> str:
        taken = {name.lower() for name in self.draft.cells}
        return unique("Calendar date" if "date" in taken else "Date", taken)

    def select(self, relation: str, *, parsed: bool = False, guarded: bool = False) -> str:
        """`parsed`: the relation has converted the plain columns. `guarded`: fail at any cell that doesn't fit."""
        changed = [
            f"{column.sql} AS {identifier(name)}"
            for name, column in self.columns.items()
            if column.sql != identifier(name) and not (parsed and column.plain)
        ]
        select = f"* EXCLUDE ({packed(map(identifier, self.draft.hidden))})" if self.draft.hidden else "*"
        if changed:
            select = enclosed(f"{select} REPLACE (", ",\n".join(changed), ")")
        if self._date:
            select += f",\n{self._date[1]} AS {identifier(self._date_name)}"
        conditions = " AND ".join(filter(None, [self._guard() if guarded else "", self._has_value()]))
        return query([*self.draft.steps, Step("typed", select, conditions and f"WHERE {conditions}")], relation)

    def _guard(self) -> str:
        return tripwire(
            (f"NOT ({column.fits})", "a cell doesn't fit") for column in self.columns.values() if column.fits
        )

    def _has_value(self) -> str:
        tests = "\nOR ".join(f"{identifier(name)} IS NOT NULL" for name in self.draft.required)
        return enclosed("(", tests, ")") if len(self.draft.required) > 1 else tests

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
            if column.date_order:
                findings.date_orders[name] = column.date_order[0]
                findings.guessed += [name] * (not column.date_order[1])
        if self._date:
            findings.note(f"{self._date_name} was made of {' and '.join(self._date[0])}.", column=self._date_name)
        findings.units = {name: unit for name, unit in findings.units.items() if name in self.draft.cells}
        return findings
