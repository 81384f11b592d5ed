"""What an analyst sees at a glance in a table: its label, its date, its main quantity, what one row is."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from itertools import product
from typing import Any

from askplot.catalog import Catalog
from askplot.core.profile import ColumnProfile
from askplot.planners.embedded.reading import Field
from askplot.retrieval import vocabulary, words_of

_YES = frozenset({"yes", "y", "true", "t", "1"})
_NO = frozenset({"no", "n", "false", "f", "0"})
_LABEL_WORDS = ("name", "title", "label", "description", "detail")
_SIDE_DATES = frozenset({"birth", "dob", "born", "updated", "modified", "end", "to", "due", "expiry", "last", "built"})
_ENDS = {"high": ("max", "maximum", "high"), "low": ("min", "minimum", "low")}
_ID_WORDS = frozenset({"id", "key", "code", "number", "no", "nr"})


def columns(catalog: Catalog, table: str) -> list[ColumnProfile]:
    return list(catalog.table(table).columns.values())


def label_of(catalog: Catalog, table: str) -> Field | None:
    """The column that tells a reader which row is which."""
    return catalog.remember(("label", table), lambda: _find_label(catalog, table))


def _find_label(catalog: Catalog, table: str) -> Field | None:
    own = set(words_of(table))

    def fitness(column: ColumnProfile) -> float:
        words = set(words_of(column.name))
        kind = next((word for word in _LABEL_WORDS if any(each.endswith(word) for each in words)), None)
        plain = not words - own - set(_LABEL_WORDS)
        named = 3 - _LABEL_WORDS.index(kind) / 2 if kind else 0
        return (
            named
            + 1.5 * plain
            + 3 * column.distinct / column.count
            - 2 * (column.role == "identifier")
            - 2 * ("other" in words)
        )

    texts = [c for c in columns(catalog, table) if c.type == "text" and c.distinct > 0.5 * c.count and not c.time]
    texts = [column for column in texts if column.count > 0.5 * catalog.table(table).rows]
    ids = [c for c in columns(catalog, table) if c.role == "identifier" and c.distinct == c.count > 0]
    best = max(texts, key=fitness, default=ids[0] if ids else None)
    return Field.of(best) if best else None


def category_of(catalog: Catalog, table: str) -> Field | None:
    """The column that says what kind of thing a row is, if only one can."""
    kinds = [
        c for c in columns(catalog, table) if c.type == "text" and c.role == "category" and 1 < c.distinct < c.count / 2
    ]
    return Field.of(kinds[0]) if len(kinds) == 1 else None


def identity(catalog: Catalog, table: str) -> Field | None:
    """A column whose every value is different, by preference an identifier."""
    rows = catalog.table(table).rows
    unique = [c for c in columns(catalog, table) if c.distinct == c.count == rows and c.role != "measure"]
    return Field.of(min(unique, key=lambda column: column.role != "identifier")) if unique else None


def is_entity(field: Field, typed: Iterable[str]) -> bool:
    """Whether "customers" was typed for Customer ID or Customer Name."""
    untyped = set(words_of(field.name)) - set(typed)
    return (bool(untyped) and untyped <= _ID_WORDS | {"name"}) or (
        field.column.role == "identifier" and _ID_WORDS.isdisjoint(typed)
    )


def readable(catalog: Catalog, field: Field) -> Field:
    """The name that goes with an identifier: in the table that it refers to, or beside it."""
    for relation in catalog.relations(field.table) if len(catalog.names) > 1 else ():
        if (relation.table, relation.column) == (field.table, field.name):
            label = label_of(catalog, relation.parent)
            named = (
                label
                and label.column.type == "text"
                and (field.column.role == "identifier" or field.column.numeric or "name" in words_of(label.name))
            )
            return label if label and named else field
    stem = set(words_of(field.name)) - _ID_WORDS
    beside = (c for c in columns(catalog, field.table) if c.type == "text" and set(words_of(c.name)) == stem | {"name"})
    return next(map(Field.of, beside), field)


def timelines(catalog: Catalog, table: str) -> list[Field]:
    """The fields that place a row in time, the likeliest first."""
    every = columns(catalog, table)
    found = [Field.of(column) for column in every if column.count and (column.dated or column.time == "year")]
    month = next((column for column in every if column.time == "month" and (column.numeric or column.order)), None)
    if month and found and not any(field.dated for field in found) and found[0].column.numeric:
        found.insert(0, replace(found[0], month=Field.of(month)))
    rows = catalog.table(table).rows

    def unlikeliness(field: Field) -> tuple[bool, ...]:
        return not _SIDE_DATES.isdisjoint(words_of(field.name)), field.column.count < rows / 2, not field.dated

    return sorted(found, key=unlikeliness)


def cycle_column(catalog: Catalog, table: str, kind: str) -> Field | None:
    """A column that holds the hour, the weekday or the month by itself."""
    return next((Field.of(column) for column in columns(catalog, table) if column.time == kind), None)


def quantities(catalog: Catalog, table: str) -> list[Field]:
    return [Field.of(column) for column in columns(catalog, table) if column.role == "measure" and column.numeric]


def main_quantity(catalog: Catalog, table: str) -> Field | None:
    """The only measure, or the one with a name like "value"."""
    found = quantities(catalog, table)
    named = [field for field in found if " ".join(words_of(field.name)) in vocabulary().quantity_names]
    return found[0] if len(found) == 1 else named[0] if named else None


def principal_quantity(catalog: Catalog, table: str) -> Field | None:
    """What makes a row big: the main quantity, else its money, else the only thing that adds up."""
    found = quantities(catalog, table)
    named = (
        field
        for word in vocabulary().principal_names
        for field in found
        if word in words_of(field.name) and not field.column.rate
    )
    amounts = [field for field in found if field.column.additive]
    return main_quantity(catalog, table) or next(named, amounts[0] if len(amounts) == 1 else None)


def usual_function(field: Field) -> str:
    return "sum" if field.column.additive else "mean"


def tally(catalog: Catalog, table: str) -> Field | None:
    """The column that counts, where a row stands for many things."""
    found = (field for field in quantities(catalog, table) if field.column.type == "integer")
    return next((field for field in found if " ".join(words_of(field.name)) in vocabulary().tally_names), None)


def column_about(catalog: Catalog, tables: Iterable[str], about: Iterable[str], end: str = "") -> Field | None:
    """The number or date that an adjective speaks of: age, for "oldest", and min_temp for "coldest"."""
    fields = [
        Field.of(c)
        for table in tables
        for c in columns(catalog, table)
        if c.numeric or c.dated or (c.order and {"age", "old"} & set(words_of(c.name)))
    ]
    for word in about:
        spellings = (word, *vocabulary().short_forms.get((word,), ()))
        fitting = [
            f for f in fields if any(w in spellings or (len(word) > 4 and word in w) for w in _words(catalog, f))
        ]
        if fitting := [field for field in fitting if field.column.role != "identifier"]:
            preferred = {"total", *_ENDS.get(end, ())}
            return min(
                fitting, key=lambda f: (len(set(words_of(f.name)) - preferred), preferred.isdisjoint(words_of(f.name)))
            )
    return None


def _words(catalog: Catalog, field: Field) -> tuple[str, ...]:
    texts = [field.name, *field.column.synonyms]
    if field == main_quantity(catalog, field.table):
        texts += [field.table, catalog.table(field.table).title]
    return words_of(" , ".join(texts))


def yes_value(column: ColumnProfile) -> Any:
    """What a yes/no column holds for yes; None for any other column. A ticked box holds its own label, or nothing."""
    if column.type == "boolean":
        return True
    values = [value for value, _ in column.common]
    if not 0 < column.distinct <= 2 or column.time or (column.role == "measure" and set(values) != {0, 1}):
        return None
    spelled = {str(value).lower().removesuffix(".0"): value for value in values}
    if spelled.keys() <= _YES | _NO and (len(spelled) == 2 or column.nulls):
        return next((value for text, value in spelled.items() if text in _YES), None)
    ticked = column.distinct == 1 and column.nulls and column.type == "text"
    return values[0] if ticked and set(words_of(str(values[0]))) <= set(words_of(column.name)) else None


def describes_people(catalog: Catalog, table: str) -> bool:
    words = {word for name in (table, *catalog.table(table).columns) for word in words_of(name)}
    return not words.isdisjoint(vocabulary().person_columns | {"name", "lname"})


def names_rows(catalog: Catalog, field: Field) -> bool:
    """Whether each value is one row, or one thing of a series."""
    return not field.grain and (field.is_unique or field in grain_of(catalog, field.table))


def is_series(catalog: Catalog, table: str) -> bool:
    """Whether the table has one row for each time, or for each thing at each time."""
    return any(field.is_timeline for field in grain_of(catalog, table)[-1:])


def grain_of(catalog: Catalog, table: str) -> tuple[Field, ...]:
    """What one row is: a date, a named thing, or a thing at a date. Empty where rows are events."""
    return catalog.remember(("grain", table), lambda: _find_grain(catalog, table))


def _find_grain(catalog: Catalog, table: str) -> tuple[Field, ...]:
    profile = catalog.table(table)
    times = [f for f in timelines(catalog, table)[:1] if f.column.distinct > 1 and f.column.count == profile.rows]
    things = [
        c for c in profile.columns.values() if c.type == "text" and c.role in ("category", "place") and not c.time
    ]
    things = sorted((c for c in things if c.distinct > 1 and c.count == profile.rows), key=lambda c: -c.distinct)[:2]
    label = label_of(catalog, table)
    named = [label] if label and label.column.role != "identifier" else []
    pairs = [(Field.of(thing), time) for thing, time in product(things, times)]
    # In a series by thing, most things have a row at most times. Events are unique only by chance.
    full = [pair for pair in pairs if 2.5 * profile.rows >= pair[0].column.distinct * _periods(pair[1]) >= profile.rows]
    candidates = [*((field,) for field in named), *((time,) for time in times if _is_regular(time)), *full]
    return next((fields for fields in candidates if identifies_rows(catalog, fields)), ())


def _periods(time: Field) -> int:
    return time.column.distinct * (12 if time.month else 1)


def _is_regular(time: Field) -> bool:
    """Whether the dates are those of a series, and not of events that happen to fall on different days."""
    column = time.column
    if not column.dated:
        return True
    days = (column.maximum - column.minimum).total_seconds() / 86400 / (column.distinct - 1)
    return days < 1.6 or any(abs(days / usual - 1) < 0.04 for usual in (7, 30.4, 91.3, 365.25))


def identifies_rows(catalog: Catalog, fields: Iterable[Field]) -> bool:
    """Whether no two rows share these fields, which are of one table."""
    parts = [part for field in fields for part in (field, field.month) if part]
    if not parts:
        return False
    profile = catalog.table(parts[0].table)
    combinations = 1
    for part in parts:
        combinations *= part.column.distinct
    if not profile.sampled and combinations < min(part.column.count for part in parts) / len(parts):
        return False
    return catalog.is_unique(profile.name, tuple(sorted({part.name for part in parts})))
