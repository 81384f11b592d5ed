"""Writes what askplot inferred as a dictionary for the user to correct."""

from __future__ import annotations

import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import yaml

from askplot.catalog.catalog import Catalog
from askplot.catalog.dictionary import FOLDER_DICTIONARY, VERSION, beside
from askplot.core import output
from askplot.core.errors import DataError
from askplot.core.profile import ColumnProfile, Relation

_PREFACE = """\
# A data dictionary for askplot. It starts with what askplot inferred: correct what is wrong, and delete what you like.
#
# A table may also have   source: where the data comes from, shown on every chart
#                         read: {date_order: dmy, decimal: ","}
#                         metrics: {average order: {sql: "SUM(amount) / COUNT(DISTINCT order_id)"}}
# A column may also have  label: its name on charts
#                         unit: "$"
#                         codes: {1: paid, 3: refunded}
#                         order: [small, medium, large]
"""
_DRAFTED = """\
#
# The lines marked `drafted` were written by the model {}. askplot left out what the data contradicts,
# but can't tell whether the rest is true. Review each one.
"""
_MARK = "__drafted"


def write_starter(
    catalog: Catalog, path: Path | None = None, drafted: Mapping[str, Any] | None = None, by: str = ""
) -> Path:
    """By default where askplot will find it. `drafted` is what the model `by` adds to each table's entry."""
    path = free_path(catalog, path)
    tables = {name: _table(catalog, name) for name in catalog.primary_names}
    for name, draft in (drafted or {}).items():
        columns = {
            column: _marked(entry, draft["columns"].get(column, {}))
            for column, entry in tables[name].pop("columns").items()
        }
        tables[name] = _marked(tables[name], {"description": draft["description"]}) | {"columns": columns}
    text = yaml.dump(
        {"version": VERSION, "tables": tables}, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=1_000
    )
    text = re.sub(rf"(?m)^( +[a-z]+){_MARK}:(.*)$", r"\1:\2  # drafted", text)
    preface = _PREFACE + (_DRAFTED.format(" ".join(by.split())) if drafted else "")
    return output.write(path, preface + text)


def free_path(catalog: Catalog, path: Path | None = None) -> Path:
    """Where a new dictionary may go. No file is ever overwritten."""
    path = path or _default_path(catalog)
    if os.path.lexists(path):
        raise DataError(f"{path} exists already, and was left as it is. Edit it, or name another file.")
    return path


def _marked(entry: dict[str, Any], draft: Mapping[str, Any]) -> dict[str, Any]:
    """A draft fills blanks and corrects a role. It replaces no word of the user's."""
    new = {key: value for key, value in draft.items() if value and (key == "role" or not entry.get(key))}
    if new.get("role", "measure") != "measure":
        entry = {key: value for key, value in entry.items() if key != "additive"}
    inline = {key: tuple(value) if isinstance(value, list) else value for key, value in new.items()}
    return {key + _MARK * (key in new): value for key, value in (entry | inline).items()}


class _Dumper(yaml.SafeDumper):
    """Writes a tuple on one line, so that a comment can mark all of it."""


_Dumper.add_representer(tuple, lambda dumper, items: dumper.represent_sequence("tag:yaml.org,2002:seq", items, True))


def _default_path(catalog: Catalog) -> Path:
    sources = [catalog.file(name) for name in catalog.names]
    files = {file.absolute() for file in sources if file}
    if None in sources or len({file.parent for file in files}) != 1:
        raise DataError("These tables don't lie in one folder, so name the file to write the dictionary to.")
    # A new dictionary beside the table would silently take the place of its folder's.
    if used := [catalog.dictionary(name) for name in catalog.names if catalog.dictionary(name)]:
        raise DataError(f"These tables have the dictionary {used[0]} already. Edit it, or name another file.")
    file = files.pop()
    return file.parent / FOLDER_DICTIONARY if files else beside(file)[-1]


def _table(catalog: Catalog, name: str) -> dict[str, Any]:
    table = catalog.table(name)
    links = {relation.column: relation for relation in catalog.relations(name) if relation.table == name}
    return {
        "description": table.description or table.title,
        "synonyms": list(table.synonyms),
        "columns": {column.name: _column(column, links.get(column.name)) for column in table.columns.values()},
    }


def _column(column: ColumnProfile, link: Relation | None) -> dict[str, Any]:
    """Lists that depend on today's rows stay out, so that askplot goes on inferring them for new rows."""
    entry: dict[str, Any] = {"description": column.description, "synonyms": list(column.synonyms)}
    if column.place != "region":
        entry |= {"role": column.role, "place": column.place, "time": column.time, "unit": column.unit}
    if column.role == "measure":
        entry["additive"] = column.additive
    if link:
        entry["refers_to"] = f"{link.parent}.{link.key}"
    return {setting: value for setting, value in entry.items() if value is not None}
