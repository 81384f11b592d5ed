"""What a rule for derived columns is given, and what it gives."""

from collections import Counter
from dataclasses import dataclass, field

from askplot.core.notes import Note
from askplot.ingest.names import unique


@dataclass(frozen=True)
class Derived:
    name: str
    sql: str  # over the typed columns
    note: str
    unit: str | None = None
    synonyms: tuple[str, ...] = ()
    is_own: bool = False  # in a table of text it counts among the source's columns, as in every release


@dataclass
class Known:
    """A typed table, and a sample of its cells as they were written."""

    types: dict[str, str]
    cells: dict[str, Counter[str]]
    whole: bool  # `cells` is more than a sample
    title: str
    units: dict[str, str]
    # What the rules learn of the table's own columns:
    synonyms: dict[str, tuple[str, ...]] = field(default_factory=dict)
    notes: list[tuple[str, Note]] = field(default_factory=list)

    def __post_init__(self) -> None:
        self._taken = {name.lower() for name in self.types}

    def of_type(self, *types: str) -> list[str]:
        return [name for name, kind in self.types.items() if kind in types]

    @property
    def is_dated(self) -> bool:
        return bool(self.of_type("DATE", "TIMESTAMP"))

    def new_name(self, *wanted: str) -> str:
        """The first of these that is free, or else the last with a number."""
        return unique(next((name for name in wanted if name.lower() not in self._taken), wanted[-1]), self._taken)
