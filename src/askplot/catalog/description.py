"""What askplot understood of each table, as plain JSON."""

from __future__ import annotations

from dataclasses import asdict
from datetime import date, time
from typing import Any

from askplot.catalog.catalog import Catalog
from askplot.catalog.lists import SEPARATORS
from askplot.catalog.suggestions import questions_for, suggest_questions
from askplot.core.profile import ColumnProfile

VERSION = 1


def describe(catalog: Catalog) -> dict[str, Any]:
    relations = dict.fromkeys(relation for name in catalog.names for relation in catalog.relations(name))
    return {
        "version": VERSION,
        "tables": [_table(catalog, name) for name in catalog.names],
        "relations": [asdict(relation) for relation in relations],
        "questions": suggest_questions(catalog),
    }


def _table(catalog: Catalog, name: str) -> dict[str, Any]:
    table = catalog.table(name)
    of_columns = (note for notes in catalog.engine.tables[name].column_notes.values() for note in notes)
    return {
        "name": name,
        "title": table.title,
        "description": table.description,
        "synonyms": list(table.synonyms),
        "rows": table.rows,
        "sampled": table.sampled,
        "key": list(table.key),
        "row": _listed(catalog.rows_of(name)),
        "parts": list(catalog.parts(name)),
        "primary": name in catalog.primary_names,
        "families": [_listed(family) for family in catalog.families(name)],
        "columns": [_column(catalog, column) for column in table.columns.values()],
        "metrics": [asdict(metric) | {"synonyms": list(metric.synonyms)} for metric in table.metrics],
        "notes": [asdict(note) for note in dict.fromkeys((*table.notes, *of_columns))],
        "questions": questions_for(table, len(catalog.primary_names) > 1 or name not in catalog.primary_names)[:5],
    }


def _column(catalog: Catalog, column: ColumnProfile) -> dict[str, Any]:
    facts = ("name", "type", "role", "count", "nulls", "distinct", "mean", "additive", "unit", "place", "time", "label")
    return {
        **{fact: getattr(column, fact) for fact in facts},
        "minimum": None if column.type == "text" else _plain(column.minimum),
        "maximum": None if column.type == "text" else _plain(column.maximum),
        "common": [{"value": _plain(value), "count": count} for value, count in column.common[:5]],
        "order": [_plain(value) for value in column.order],
        "aggregates": [_plain(value) for value in column.aggregates],
        "quantity": _listed(catalog.quantity(column.table, column.name)) if column.role == "measure" else None,
        "items": list(catalog.listed_items(column.table, column.name)) if _may_list(column) else [],
        "description": column.description,
        "synonyms": list(column.synonyms),
        "codes": {str(code): meaning for code, meaning in column.codes.items()},
    }


def _may_list(column: ColumnProfile) -> bool:
    return column.type == "text" and any(mark in label for label, _ in column.common for mark in SEPARATORS)


def _listed(fact: Any) -> dict[str, Any]:
    return {name: list(value) if isinstance(value, tuple) else value for name, value in asdict(fact).items()}


def _plain(value: Any) -> Any:
    if isinstance(value, date | time):
        return value.isoformat()
    return value[:199] + "…" if isinstance(value, str) and len(value) > 200 else value
