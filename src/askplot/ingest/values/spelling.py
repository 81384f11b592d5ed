"""How a column spells its values."""

from collections.abc import Callable
from dataclasses import dataclass, field

from askplot.core.notes import Note

Sql = Callable[[str], str]  # takes the SQL for a cell


@dataclass(frozen=True)
class Companion:
    """A further column that the same cells hold."""

    suffix: str
    convert: Sql
    meaning: str
    unit: str | None = None


@dataclass
class Spelling:
    type: str
    convert: Sql
    # Whether a cell outside the sample bears the inference out. It needn't test what makes `convert` fail.
    fits: Sql = lambda cell: "true"
    odd: list[str] = field(default_factory=list)  # cells that are spelled otherwise
    missing: list[str] = field(default_factory=list)  # cells that are spelled so, but stand for no value
    plain: bool = False  # DuckDB's own parser gives the same values
    unit: str | None = None
    date_order: tuple[str, bool] | None = None  # day first or month first, and whether that is more than a guess
    zone: str | None = None  # of moments: "UTC", an offset, or "local" where the offsets differ
    companion: Companion | None = None
    notes: list[Note] = field(default_factory=list)


def as_text(*notes: Note) -> Spelling:
    return Spelling("VARCHAR", lambda cell: cell, plain=True, notes=list(notes))


def cast(kind: str, fits: Sql = lambda cell: "true") -> Spelling:
    return Spelling(kind, lambda cell: f"CAST({cell} AS {kind})", fits, plain=True)
