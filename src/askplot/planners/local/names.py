"""Names that need no quotes. A small model quotes the real ones wrongly, and pays for every token of them."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence

from sqlglot import exp
from sqlglot.dialects import DuckDB

from askplot.core.profile import TableProfile

LONGEST, LONGEST_TABLE = 48, 12
ONLY_TABLE = "t"
_RESERVED = DuckDB.Generator.RESERVED_KEYWORDS


class Names:
    def __init__(self, tables: Sequence[TableProfile]) -> None:
        self._short = _shortened([name for table in tables for name in (*table.columns, table.name)])
        if len(tables) == 1 and len(tables[0].name) > LONGEST_TABLE and ONLY_TABLE not in self._short.values():
            self._short[tables[0].name] = ONLY_TABLE  # a file's name can take a third of the reply
        self._real = {short: real for real, short in self._short.items()}

    def short(self, name: str) -> str:
        return self._short.get(name) or _plain(name)

    def real(self, name: str) -> str:
        return self._real.get(name.casefold(), name)

    def in_short(self, tree: exp.Expr) -> str:
        tree = tree.copy()
        for node in list(tree.find_all(exp.Identifier)):
            node.replace(exp.to_identifier(self.short(node.name), quoted=False))
        return tree.sql("duckdb", comments=False)


def _shortened(names: Iterable[str]) -> dict[str, str]:
    found: dict[str, str] = {}
    for name in dict.fromkeys(names):
        short = base = _plain(name)
        number = 1
        while short in found.values():
            number += 1
            short = f"{base}_{number}"
        found[name] = short
    return found


def _plain(name: str) -> str:
    """A long name keeps both its ends, since a survey's headers differ at either."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).replace("%", " pct ")
    words = "_".join(re.findall(r"[^\W_]+", spaced.casefold())) or "column"
    if len(words) > LONGEST:
        start, end = words[: LONGEST // 2], words[-LONGEST // 2 :]
        words = f"{start.rpartition('_')[0] or start}_{end.partition('_')[2] or end}"
    return f"_{words}" if words[0].isdigit() else f"{words}_" if words in _RESERVED else words
