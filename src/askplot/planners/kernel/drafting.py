"""A model drafts a data dictionary, once. What the data contradicts is left out, and the rest is for review."""

from __future__ import annotations

import json
from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from askplot import llm
from askplot.catalog import Catalog
from askplot.core.errors import ModelError
from askplot.core.profile import ColumnProfile, TableProfile
from askplot.core.usage import Usage
from askplot.language.spelling import fold
from askplot.llm import Model
from askplot.planners.kernel import context
from askplot.planners.kernel.numbers import Evidence
from askplot.planners.kernel.prompt import packaged
from askplot.plugins.dataframe import wording
from askplot.retrieval import link

COLUMNS_IN_A_CALL = 8
MOST_SYNONYMS = 3
MOST_CATEGORIES = 100
LONGEST = {"description": 200, "synonym": 40, "unit": 16}
ROLES = ("measure", "category", "identifier", "other")
NO_UNIT = ("", "none", "n/a", "null", "number", "count", "integer", "decimal", "unit", "units")

Entry = dict[str, Any]


@dataclass
class Draft:
    tables: dict[str, Entry] = field(default_factory=dict)  # each with its `columns`, as in the dictionary
    refused: list[str] = field(default_factory=list)  # what the model proposed, and why it can't be so


def draft_dictionary(catalog: Catalog, model: Model) -> tuple[Draft, list[Usage]]:
    """The model's caps apply to each call. Raises ModelError."""
    draft, calls = Draft(), list[Usage]()
    for table in map(catalog.table, catalog.primary_names):
        columns, replies = list(table.columns.values()), []
        for start in range(0, len(columns), COLUMNS_IN_A_CALL):
            calls.append(Usage())
            replies.append(_ask(table, columns[start : start + COLUMNS_IN_A_CALL], model, calls[-1]))
        proposed = {name: entry for reply in replies for name, entry in reply["columns"].items()}
        about = replies[0].get("description") if replies else None
        draft.tables[table.name] = _Checker(catalog, table, draft.refused).entry(about, proposed)
    return draft, calls


def _ask(table: TableProfile, columns: list[ColumnProfile], model: Model, usage: Usage) -> Entry:
    values = not model.schema_only
    lines = [
        wording.heading(table, values=values),
        f"All its columns: {wording.names(list(table.columns), 600)}",
        *(f"- {wording.column(column, values=values, room=60)}" for column in columns),
    ]
    messages = [
        {"role": "system", "content": f"{packaged('dictionary')}\n{packaged('untrusted')}"},
        {"role": "user", "content": context.data("\n".join(lines))},
    ]
    text = {"type": "string"}
    synonyms = {"type": "array", "items": text, "maxItems": MOST_SYNONYMS}
    each = _object(description=text, synonyms=synonyms, unit=text, role={"type": "string", "enum": list(ROLES)})
    schema = _object(description=text, columns=_object(**{column.name: each for column in columns}))
    written = llm.complete(model, messages, usage, schema=schema)
    try:
        reply: Entry = json.loads(written[written.index("{") : written.rindex("}") + 1], strict=False)
        entries = {c.name: dict(reply["columns"][c.name]) for c in columns if c.name in reply["columns"]}
    except (ValueError, LookupError, TypeError, RecursionError):
        raise ModelError(
            f"{model.name} wrote no usable draft for {table.name}, so nothing was written. "
            "If its reply was cut off, raise ASKPLOT_MAX_REPLY (max_reply)."
        ) from None
    return reply | {"columns": entries}


def _object(**properties: Any) -> Entry:
    return {"type": "object", "properties": properties, "required": list(properties), "additionalProperties": False}


def _line(value: Any, kind: str) -> str:
    text = " ".join(value.split()) if isinstance(value, str) else ""
    return text if len(text) <= LONGEST[kind] and text.isprintable() else ""


class _Checker:
    def __init__(self, catalog: Catalog, table: TableProfile, refused: list[str]) -> None:
        self._catalog, self._table, self._refused = catalog, table, refused

    def entry(self, description: Any, proposed: dict[str, Entry]) -> Entry:
        words = {name: self._words(entry.get("synonyms")) for name, entry in proposed.items()}
        claims = Counter(fold(word) for listed in words.values() for word in listed)
        columns = {}
        for name, entry in proposed.items():
            column = self._table.columns[name]
            role = self._role(column, entry.get("role"))
            new = [word for word in words[name] if fold(word) != fold(name)]
            columns[name] = {
                "description": self._description(entry.get("description"), column),
                "synonyms": [w for w in new if self._holds(name, w, self._against_synonym(w, claims[fold(w)]))],
                "role": role,
                "unit": self._unit(column, role or column.role, _line(entry.get("unit"), "unit")),
            }
        kept = {name: {key: value for key, value in entry.items() if value} for name, entry in columns.items()}
        return {"description": self._description(description, None), "columns": kept}

    def _holds(self, where: str, proposal: str, objection: str) -> bool:
        if objection:
            self._refused.append(f"{where}: “{proposal}” {objection}.")
        return not objection

    def _words(self, value: Any) -> list[str]:
        words = (_line(word, "synonym") for word in (value if isinstance(value, list) else ()))
        return list({fold(word): word for word in words if fold(word)}.values())[:MOST_SYNONYMS]

    def _description(self, value: Any, column: ColumnProfile | None) -> str:
        """Later prompts take a dictionary's numbers for facts, and send it in schema-only mode too."""
        text = _line(value, "description")
        names = [self._table.name, *self._table.columns]
        objection = "has a link" if "://" in text else "has a number" if Evidence(names).unsupported(text) else ""
        return text if self._holds(column.name if column else self._table.name, text, objection) else ""

    def _against_synonym(self, word: str, claims: int) -> str:
        linking = link(word, self._catalog)
        cells = self._catalog.find_values(word, self._table.name)
        if fold(word) in map(fold, self._table.columns):
            return "is another column's name"
        if claims > 1:
            return "was given to several columns"
        if any(match.how in ("exact", "spelling") for match in cells):
            return "is a value in the table"
        if any((cue.start, cue.end) == (0, len(linking.tokens)) for cue in linking.cues):
            return "has a meaning of its own in questions"
        return ""

    def _role(self, column: ColumnProfile, role: Any) -> str | None:
        """Only a number's role is open to doubt: it may be a figure, a code or an id."""
        if role not in ROLES[:-1] or role == column.role or column.role in ("time", "place"):
            return None
        if not column.numeric:
            objection = "doesn't fit a column with no numbers" if role == "measure" else None
        elif role != "measure" and column.type != "integer":
            objection = "doesn't fit numbers with decimals"
        elif role == "category" and column.distinct > MOST_CATEGORIES:
            objection = "doesn't fit so many different values"
        else:
            objection = ""
        return str(role) if objection is not None and self._holds(column.name, role, objection) else None

    def _unit(self, column: ColumnProfile, role: str, unit: str) -> str | None:
        if role != "measure" or unit.casefold() in NO_UNIT or unit == column.unit:
            return None
        objection = f"differs from the data's own {column.unit}" if column.unit else ""
        if unit == "%" and column.count and max(abs(column.minimum), abs(column.maximum)) <= 1:
            objection = "doesn't fit fractions of one"
        return unit if self._holds(column.name, unit, objection) else None
