"""What askplot understood of each table, as plain JSON."""

from __future__ import annotations

from dataclasses import asdict
from datetime import date, time
from typing import TYPE_CHECKING, Any

from askplot.catalog.suggestions import questions_for, suggest_questions
from askplot.core.profile import ColumnProfile

if TYPE_CHECKING:
    from askplot.catalog.catalog import Catalog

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
        "columns": [_column(column) for column in table.columns.values()],
        "metrics": [asdict(metric) | {"synonyms": list(metric.synonyms)} for metric in table.metrics],
        "notes": [asdict(note) for note in dict.fromkeys((*table.notes, *of_columns))],
        "questions": questions_for(table, len(catalog.names) > 1)[:5],
    }


def _column(column: ColumnProfile) -> dict[str, Any]:
    facts = ("name", "type", "role", "count", "nulls", "distinct", "mean", "additive", "unit", "place", "time", "label")
    return {
        **{fact: getattr(column, fact) for fact in facts},
        "minimum": None if column.type == "text" else _plain(column.minimum),
        "maximum": None if column.type == "text" else _plain(column.maximum),
        "common": [{"value": _plain(value), "count": count} for value, count in column.common[:5]],
        "order": [_plain(value) for value in column.order],
        "aggregates": [_plain(value) for value in column.aggregates],
        "description": column.description,
        "synonyms": list(column.synonyms),
        "codes": {str(code): meaning for code, meaning in column.codes.items()},
    }


def _plain(value: Any) -> Any:
    if isinstance(value, date | time):
        return value.isoformat()
    return value[:199] + "…" if isinstance(value, str) and len(value) > 200 else value
