"""What a question says, part by part, and the clues by which a reading of it is judged."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from askplot.core.query import Filter, Group, Measure

CHANNELS = ("x", "y", "color", "facet", "size", "label")


class Clue(NamedTuple):
    """Something that bears on whether a reading is right. `cost` is a first guess at how much; fitting corrects it."""

    name: str
    cost: float = 0
    words: str = ""  # what was typed
    meaning: str = ""  # what that was taken as, where the user should be told


@dataclass(frozen=True)
class Term:
    """A column, a period or (with neither) a table's rows, whose use is left for composing to decide.

    Its role is "", by, each, per, which, counted, distinct, removed, replaced, all, or one of CHANNELS.
    """

    group: Group
    role: str = ""
    is_plural: bool = False
    beside: tuple[str, str] = field(default=("", ""), compare=False)  # the sorts of the words before and after it

    @property
    def is_rows(self) -> bool:
        group = self.group
        return not (group.named or group.period or group.columns or group.bands or group.measures)


@dataclass(frozen=True)
class Setting:
    """A wish that bears on the whole question: a kind of chart, a share, an end of a ranking."""

    name: str
    value: Any = ""


Part = Term | Measure | Filter | Setting


@dataclass(frozen=True)
class Said:
    parts: tuple[Part, ...]

    @cached_property
    def terms(self) -> tuple[Term, ...]:
        return tuple(part for part in self.parts if isinstance(part, Term))

    @cached_property
    def measures(self) -> tuple[Measure, ...]:
        return tuple(dict.fromkeys(part for part in self.parts if isinstance(part, Measure)))

    @cached_property
    def filters(self) -> tuple[Filter, ...]:
        return tuple(dict.fromkeys(part for part in self.parts if isinstance(part, Filter)))

    @cached_property
    def settings(self) -> dict[str, tuple[Any, ...]]:
        found: dict[str, tuple[Any, ...]] = {}
        for part in self.parts:
            if isinstance(part, Setting):
                found[part.name] = (*found.get(part.name, ()), part.value)
        return found

    def get(self, name: str) -> Any:
        """The first value of a setting."""
        return self.settings.get(name, (None,))[0]

    def has(self, name: str, *values: Any) -> bool:
        return name in self.settings and (not values or any(value in self.settings[name] for value in values))
