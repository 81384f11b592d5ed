"""What reading a table found out, and what it decided."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from askplot.core.notes import Note, NoteKind


@dataclass
class Findings:
    notes: list[Note] = field(default_factory=list)
    column_notes: dict[str, list[Note]] = field(default_factory=dict)
    units: dict[str, str] = field(default_factory=dict)
    aggregates: dict[str, list[str]] = field(default_factory=dict)
    orders: dict[str, list[str]] = field(default_factory=dict)  # labels in the order that the source gives them
    labels: dict[str, str] = field(default_factory=dict)  # what the source calls a column, beside its name
    synonyms: dict[str, list[str]] = field(default_factory=dict)
    zones: dict[str, str] = field(default_factory=dict)  # of moments
    in_utc: dict[str, str] = field(default_factory=dict)  # a column of local times, and its twin in UTC
    date_orders: dict[str, str] = field(default_factory=dict)  # of the columns that could be day first or month first
    guessed: list[str] = field(default_factory=list)  # those of them that nothing settled
    added: list[str] = field(default_factory=list)  # columns that were worked out from others
    summed: list[str] = field(default_factory=list)  # columns that the source's own row of totals adds up
    flows: list[str] = field(default_factory=list)  # those of them that it adds up over time, as a year its months
    source_column: str = ""  # in a stack, the column that says which part a row is from

    def note(self, text: str, kind: NoteKind = "reading", column: str | None = None) -> None:
        notes = self.notes if column is None else self.column_notes.setdefault(column, [])
        notes.append(Note(kind, text))

    def add_aggregates(self, column: str, labels: Iterable[str]) -> None:
        if merged := list(dict.fromkeys([*self.aggregates.get(column, []), *labels])):
            self.aggregates[column] = merged


def quoted(cells: Iterable[str], most: int = 3) -> str:
    """A few cells, for a note."""
    distinct = list(dict.fromkeys(cells))
    shown = [f'"{cell if len(cell) <= 40 else cell[:39] + "…"}"' for cell in distinct[:most]]
    return ", ".join(shown) + (f" and {len(distinct) - most:,} more" if len(distinct) > most else "")


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
