"""The SELECT that makes a clean, typed table of a draft."""

from collections import Counter
from copy import deepcopy
from dataclasses import dataclass
from functools import cached_property

from askplot.core.sql import identifier
from askplot.ingest.derived import RULES, Derived, Known
from askplot.ingest.draft import Draft, Step
from askplot.ingest.findings import Findings
from askplot.ingest.options import ReadOptions
from askplot.ingest.quoting import enclosed, execution, packed, tripwire
from askplot.ingest.values.columns import Column, Evidence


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
        draft = self.draft
        return Evidence(cells, self.options, draft.semicolons, draft.stored_numbers, draft.fractions).columns()

    @cached_property
    def _known(self) -> Known:
        draft = self.draft
        typed = {name: draft.typed.get(name, ("", Counter[str]())) for name in draft.cells}
        typed |= {name: (column.type, draft.cells[name] or Counter()) for name, column in self.columns.items()}
        units = draft.findings.units | {name: column.unit for name, column in self.columns.items() if column.unit}
        types = {name: kind for name, (kind, _) in typed.items()}
        cells = {name: sample for name, (_, sample) in typed.items()}
        return Known(types, cells, draft.sampled_rows is None or draft.sampled_whole, draft.title, units)

    @cached_property
    def _companions(self) -> dict[str, Derived]:
        """By the column whose cells hold them. A moment in UTC serves only to set it against another zone's."""
        zones = [column.zone for column in self.columns.values() if column.zone]
        spans_zones = len(zones) > 1 and (len(set(zones)) > 1 or "local" in zones)
        found = {}
        for name, column in self.columns.items():
            if column.companion and (spans_zones or not column.zone) and column.zone != "UTC":
                companion, sql = column.companion
                added = self._known.new_name(f"{name} ({companion.suffix})")
                found[name] = Derived(added, sql, f"{added} {companion.meaning}.", companion.unit)
        return found

    @cached_property
    def _derived(self) -> list[Derived]:
        return [column for rule in RULES for column in rule(self._known)]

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
        select += "".join(f",\n{each.sql} AS {identifier(each.name)}" for each in self._companions.values())
        conditions = " AND ".join(filter(None, [self._guard() if guarded else "", self._has_value()]))
        steps = [*self.draft.steps, Step("typed", select, conditions and f"WHERE {conditions}")]
        if self._derived:
            steps.append(
                Step("derived", ",\n".join(["*", *(f"{d.sql} AS {identifier(d.name)}" for d in self._derived)]))
            )
        return query(steps, relation)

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
            if column.zone:
                findings.zones[name] = column.zone
        findings.units = {name: unit for name, unit in findings.units.items() if name in self.draft.cells}
        self._add_derived(findings)
        return findings

    def _add_derived(self, findings: Findings) -> None:
        for column in (*self._companions.values(), *self._derived):
            findings.note(column.note, column=column.name)
            findings.added += [] if column.is_own and not self.draft.typed else [column.name]
            findings.units |= {column.name: column.unit} if column.unit else {}
            findings.synonyms |= {column.name: list(column.synonyms)} if column.synonyms else {}
        findings.in_utc |= {name: twin.name for name, twin in self._companions.items() if self.columns[name].zone}
        findings.zones |= dict.fromkeys(findings.in_utc.values(), "UTC")
        findings.synonyms |= {name: list(words) for name, words in self._known.synonyms.items()}
        for name, note in self._known.notes:
            findings.note(note.text, note.kind, name)
