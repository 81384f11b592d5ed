"""Tables read with a visitor's corrections, which are laid over their dictionaries and never written into them."""

from __future__ import annotations

import copy
from pathlib import Path
from typing import Any

import yaml

from askplot.catalog import Catalog
from askplot.catalog.dictionary import VERSION, beside, find_name, stem
from askplot.core import output
from askplot.pipeline import Source
from askplot.web.records import Correction


class CorrectedSource(Source):
    def __init__(
        self,
        data: Any,
        dictionary: Path | None,
        date_order: Any,
        corrections: dict[str, Correction],
        folder: Path,
    ) -> None:
        """`folder` takes the dictionary that results."""
        self._stacks = {name: said for name, said in corrections.items() if said.stacked is not None}
        if any(said.read.get("date_order") for said in corrections.values()):
            date_order = None  # the server's would win over the visitor's
        if tables := _entries(corrections, dictionary):
            document = yaml.safe_dump({"version": VERSION, "tables": tables}, allow_unicode=True)
            dictionary = output.write(folder / "corrections.yaml", document)
        super().__init__(data, dictionary, date_order)

    def catalog(self) -> Catalog:
        catalog = super().catalog()
        primary = set(catalog.primary_names)
        for name, said in self._stacks.items():
            shown, hidden = ({name}, set(said.parts)) if said.stacked else (set(said.parts), {name})
            primary = primary - hidden | shown
        catalog.primary_names = tuple(name for name in catalog.names if name in primary)
        return catalog

    def close(self) -> None:
        if self._catalog is not None:
            self._catalog.engine.close()  # the garbage collector doesn't see how much memory it holds


def _entries(corrections: dict[str, Correction], named: Path | None) -> dict[str, Any]:
    """An entry is used whole, so each starts as a copy of the one that it hides."""
    if not any(said.read or said.columns for said in corrections.values()):
        return {}
    entries = _written(named)
    for table, said in corrections.items():
        files = [Path(name) for name in said.files]
        known = {name: entry for file in files for path in beside(file) for name, entry in _written(path).items()}

        def entry(*aliases: str, known: dict[str, Any] = known) -> dict[str, Any]:
            name = next(filter(None, (find_name(alias, known | entries) for alias in aliases)), aliases[0])
            return entries.setdefault(name, copy.deepcopy(known.get(name, {})))

        for file in files if said.read else ():
            own = entry(stem(file), file.name)
            own["read"] = (own.get("read") or {}) | said.read
        for column, settings in said.columns.items():
            own = entry(table, *(file.name for file in files if len(files) == 1), *said.parts)
            columns = own["columns"] = own.get("columns") or {}
            column = find_name(column, columns) or column
            columns[column] = (columns.get(column) or {}) | settings
    return entries


def _written(path: Path | None) -> dict[str, Any]:
    """The catalog has opened with this dictionary, so it is known to be sound."""
    if path is None or not path.exists():
        return {}
    tables = yaml.load(path.read_bytes(), yaml.BaseLoader).get("tables") or {}
    for entry in filter(None, tables.values()):
        for column in filter(None, (entry.get("columns") or {}).values()):
            if column.get("geojson"):
                column["geojson"] = str(path.parent / column["geojson"])
    return {name: entry or {} for name, entry in tables.items()}
