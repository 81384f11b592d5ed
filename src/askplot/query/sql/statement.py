"""A SELECT, and the named steps before it."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass, field

from askplot.core.sql import identifier


@dataclass
class Select:
    columns: list[str]
    source: str
    where: list[str] = field(default_factory=list)
    group: list[str] = field(default_factory=list)
    having: list[str] = field(default_factory=list)
    order: list[str] = field(default_factory=list)
    limit: int | None = None
    offset: int = 0

    def __str__(self) -> str:
        short = sum(map(len, self.columns)) < 80
        clauses = (
            ("SELECT", (", " if short else ",\n       ").join(self.columns)),
            ("FROM", self.source),
            ("WHERE", "\n  AND ".join(self.where)),
            ("GROUP BY", ", ".join(self.group)),
            ("HAVING", " AND ".join(self.having)),
            ("ORDER BY", ", ".join(self.order)),
            ("LIMIT", self.limit),
            ("OFFSET", self.offset),
        )
        return "\n".join(f"{keyword} {body}" for keyword, body in clauses if body)


class Steps:
    def __init__(self, tables: Collection[str]) -> None:
        self._taken = {table.lower() for table in tables}
        self._steps: dict[str, str] = {}

    def __bool__(self) -> bool:
        return bool(self._steps)

    def add(self, name: str, select: Select | str) -> str:
        """Make a query a step, and give the name by which the next one reads it."""
        while name in self._taken or name in self._steps:
            name += "_"
        self._steps[name] = str(select)
        return name

    def ending_with(self, select: Select) -> str:
        steps = ",\n".join(f"{name} AS (\n{indented(step)}\n)" for name, step in self._steps.items())
        return f"WITH {steps}\n{select}" if steps else str(select)


def named(sql: str, alias: str) -> str:
    return sql if sql == identifier(alias) else f"{sql} AS {identifier(alias)}"


def indented(text: str) -> str:
    """A line break inside quotes is part of a name or a value, and must stay as it is."""
    lines = text.split("\n")
    balanced = all(line.count('"') % 2 == 0 and line.count("'") % 2 == 0 for line in lines)
    return "\n".join(f"  {line}" for line in lines) if balanced else text


def over(apart: Collection[str], order: str = "", frame: str = "") -> str:
    clauses = (apart and f"PARTITION BY {', '.join(apart)}", order and f"ORDER BY {order}", frame)
    return f"OVER ({' '.join(str(clause) for clause in clauses if clause)})"
