"""Words that the user taught. They hold for any table with the same columns, such as next month's file."""

from __future__ import annotations

import json
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from askplot.catalog import Catalog
from askplot.core import output
from askplot.core.errors import AskplotError
from askplot.core.home import home
from askplot.core.plain import from_plain, rewritten, to_plain
from askplot.core.query import Field, Filter, Measure, Query
from askplot.core.words import Taught
from askplot.query import resolve
from askplot.query.sql.expressions import Expressions

VERSION = 1
_KINDS: dict[str, type[Field]] = {"column": Field, "value": Filter, "figure": Measure}
_ALIKE = 0.8  # of two tables' columns, the share that both must have


@dataclass
class Words:
    """With no `path`, they last as long as this object."""

    path: Path | None
    _unsaved: tuple[dict[str, Any], ...] = ()

    def entries(self) -> list[dict[str, Any]]:
        if self.path is None or not self.path.exists():
            return list(self._unsaved)
        try:
            stored = json.loads(self.path.read_bytes())
            if stored["version"] != VERSION:
                raise AskplotError(f"{self.path} was written by a newer askplot.")
            return [
                {key: entry[key] for key in ("word", "meaning", "kind", "part", "columns")} for entry in stored["words"]
            ]
        except (OSError, ValueError, KeyError, TypeError) as error:
            raise AskplotError(f"Can't read the taught words in {self.path}. Mend or delete it. ({error})") from None

    def of(self, catalog: Catalog) -> list[Taught]:
        return [
            taught
            for entry in self.entries()
            for table in catalog.primary_names
            if (taught := _on(entry, catalog, table))
        ]

    def add(self, taught: Taught, catalog: Catalog) -> None:
        table = taught.part.table or ""
        kind = next(name for name, each in _KINDS.items() if type(taught.part) is each)
        entry = {
            "word": taught.word,
            "meaning": taught.meaning,
            "kind": kind,
            "part": to_plain(taught.part, brief=True),
        }
        self._save([*self._without(taught.word, catalog), {**entry, "columns": list(catalog.outline(table).columns)}])

    def forget(self, word: str, catalog: Catalog | None = None) -> bool:
        """With no catalog, for every table. Says whether the word was known."""
        kept = self._without(word, catalog)
        if known := len(kept) < len(self.entries()):
            self._save(kept)
        return known

    def _without(self, word: str, catalog: Catalog | None) -> list[dict[str, Any]]:
        def is_it(entry: dict[str, Any]) -> bool:
            applies = catalog is None or any(_on(entry, catalog, table) for table in catalog.primary_names)
            return entry["word"].casefold() == word.strip().casefold() and applies

        return [entry for entry in self.entries() if not is_it(entry)]

    def _save(self, entries: list[dict[str, Any]]) -> None:
        if self.path is None:
            self._unsaved = tuple(entries)
            return
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise AskplotError(f"Can't write {self.path}: {error.strerror}.") from None
        output.write(
            self.path, json.dumps({"version": VERSION, "words": entries}, ensure_ascii=False, indent=1).encode(), ()
        )


def default_words() -> Words:
    return Words(home() / "words.json")


def _on(entry: dict[str, Any], catalog: Catalog, table: str) -> Taught | None:
    """The word as it applies to this table, if it does."""
    own, theirs = (
        {name.casefold(): name for name in catalog.outline(table).columns},
        {name.casefold() for name in entry["columns"]},
    )
    if len(theirs & own.keys()) < _ALIKE * len(theirs | own.keys()):
        return None
    lacking = []

    def moved(part: Any, _: str) -> Any:
        if not isinstance(part, Field):
            return part
        lacking.extend([part.column] if part.column and part.column.casefold() not in own else [])
        return replace(part, table=table, column=own.get((part.column or "").casefold()))

    part = rewritten(from_plain(_KINDS[entry["kind"]], entry["part"], "taught word"), moved)
    return None if lacking else Taught(entry["word"], entry["meaning"], part)


def as_dictionary(words: Iterable[Taught], catalog: Catalog) -> str:
    """A column's word becomes a synonym, a value's its meaning, and any other a metric."""
    import yaml

    tables: dict[str, Any] = {}
    for each in words:
        part, table = each.part, tables.setdefault(each.part.table or "", {})
        if part.column and (type(part) is Field or (isinstance(part, Filter) and part.pins and not part.period)):
            column = table.setdefault("columns", {}).setdefault(part.column, {})
            if isinstance(part, Filter):
                column.setdefault("codes", {})[part.values[0]] = each.word
            else:
                column.setdefault("synonyms", []).append(each.word)
            continue
        figure = Measure(table=part.table, where=(part,)) if isinstance(part, Filter) else Measure(**vars(part))
        resolved = resolve(Query(measures=(figure,)), catalog)
        sql = Expressions(resolved, qualified=False).measure(resolved.query.measures[0])
        table.setdefault("metrics", {})[each.word] = {"sql": sql}
    return yaml.safe_dump({"version": 1, "tables": tables}, allow_unicode=True, sort_keys=False)
