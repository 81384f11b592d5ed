"""What an analyst sees at a glance in a table: its label, its date, its main quantity, what one row is."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from askplot.catalog import Catalog
from askplot.catalog.roles import CURRENCIES
from askplot.core.profile import ColumnProfile
from askplot.planners.embedded.reading import Field, Reading
from askplot.retrieval import spelled_out, vocabulary, words_of

_YES = frozenset({"yes", "y", "true", "t", "1"})
_NO = frozenset({"no", "n", "false", "f", "0"})
_LABEL_WORDS = ("name", "title", "label", "description", "detail")
ENDS = {"high": ("max", "maximum", "high"), "low": ("min", "minimum", "low")}
_REPORTING_YEAR = frozenset({"year", "fiscal", "financial", "fy", "reporting", "survey", "calendar"})
_BOUNDS = frozenset({"upper", "lower", "bound", "ci", "moe", "uncertainty", "unc", "stderr", "se"})  # of an estimate
_OF_MONEY = frozenset(
    {"price", "amount", "cost", "revenue", "salary", "earning", "wage", "income", "fare", "fee", "rent", "budget"}
)
_WISHED = frozenset({"applied", "requested", "target", "planned", "budgeted", "forecast"})
_KIND_WORDS = frozenset({"type", "kind", "category", "species", "breed", "variety", "genre", "class"})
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
            - 0.5 * ("code" in words)
        )

    texts = [c for c in columns(catalog, table) if c.type == "text" and c.distinct > 0.5 * c.count and not c.time]
    texts = [c for c in texts if c.count > 0.5 * catalog.table(table).rows and words_of(c.name) != ("value",)]
    ids = [c for c in columns(catalog, table) if c.role == "identifier" and c.distinct == c.count > 0]
    best = max(texts, key=fitness, default=ids[0] if ids else None)
    return Field.of(best) if best else None


def agent_of(reading: Reading, catalog: Catalog, table: str) -> Field | None:
    """The column that answers "who"."""
    labels = (Field.of(c) for c in columns(catalog, table) if c.type == "text" and c.distinct > 1)
    ends = {field: (*words_of(field.name)[:1], *words_of(field.name)[-1:]) for field in labels}
    agents = [
        f for f, words in ends.items() if vocabulary().agent_words.intersection(words) and not reading.restricts(f)
    ]
    label = label_of(catalog, table)
    people = [field for field in agents if {"party", "team", "company"}.isdisjoint(ends[field])] or agents
    return label if label in agents else people[0] if len(people) == 1 else None


def category_of(catalog: Catalog, table: str) -> Field | None:
    """The column that says what kind of thing a row is, if only one can."""
    kinds = [
        c for c in columns(catalog, table) if c.type == "text" and c.role == "category" and 1 < c.distinct < c.count / 2
    ]
    kinds = [column for column in kinds if set(words_of(column.name)) <= _KIND_WORDS] or kinds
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


def is_code(column: ColumnProfile) -> bool:
    """Whether its labels, such as E1200004 or GBR, tell a reader little."""
    if column.type != "text" or column.time or not column.common:
        return column.role == "category" and words_of(column.name)[-1:] == ("code",)
    labels = [str(label) for label, _ in column.common]
    return all(label[-2:].isdigit() or (column.place == "country" and len(label) <= 3) for label in labels)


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
    beside = (
        c
        for c in columns(catalog, field.table)
        if c.type == "text"
        and set(words_of(c.name)) in (stem | {"name"}, stem | {"description"})
        and (len(catalog.names) == 1 or "name" in words_of(c.name))
    )
    return next(map(Field.of, beside), field)


def timelines(catalog: Catalog, table: str) -> list[Field]:
    """The fields that place a row in time, the likeliest first."""
    every = columns(catalog, table)
    found = [Field.of(column) for column in every if column.count and (column.dated or column.time == "year")]
    month = next((column for column in every if column.time == "month" and (column.numeric or column.order)), None)
    if month and found and not any(field.dated for field in found) and found[0].column.numeric:
        found.insert(0, replace(found[0], month=Field.of(month)))
    rows = catalog.table(table).rows
    reporting = [c for c in every if c.time == "year" and c.numeric and set(words_of(c.name)) <= _REPORTING_YEAR]

    def unlikeliness(field: Field) -> tuple[bool, ...]:
        words = set(words_of(field.name))
        beside_the_year = reporting and field.dated and field.column.distinct > 1 and not _within(field, reporting[0])
        aside = not words.isdisjoint(vocabulary().side_dates) or field.column.distinct == 1
        return aside, bool(beside_the_year), field.column.count < rows / 2, not field.dated

    return sorted(found, key=unlikeliness)


def _within(date: Field, year: ColumnProfile) -> bool:
    """A date that begins long before the table's own years is about something else, such as when someone was hired."""
    return bool(date.month or not year.count or year.minimum < 100 or date.column.minimum.year >= year.minimum - 1)


def cycle_column(catalog: Catalog, table: str, kind: str) -> Field | None:
    """A column that holds the hour, the weekday or the month by itself."""
    return next((Field.of(column) for column in columns(catalog, table) if column.time == kind), None)


def quantities(catalog: Catalog, table: str) -> list[Field]:
    found = [Field.of(column) for column in columns(catalog, table) if column.role == "measure" and column.numeric]
    return [field for field in found if field.column.distinct > 1] or found


def main_quantity(catalog: Catalog, table: str) -> Field | None:
    """The only measure, or the one with a name like "value"."""
    found = quantities(catalog, table)
    found = [field for field in found if _BOUNDS.isdisjoint(words_of(field.name))] or found
    named = [field for field in found if " ".join(words_of(field.name)) in vocabulary().quantity_names]
    return found[0] if len(found) == 1 else named[0] if named else None


def principal_quantity(catalog: Catalog, table: str) -> Field | None:
    """What makes a row big: the main quantity, else its money, else the only thing that adds up."""
    found = quantities(catalog, table)
    named = (
        field
        for word in vocabulary().principal_names
        for field in found
        if word in words_of(field.name) and not field.column.rate and _WISHED.isdisjoint(words_of(field.name))
    )
    amounts = [field for field in found if field.column.additive]
    return main_quantity(catalog, table) or next(named, amounts[0] if len(amounts) == 1 else None)


def money_of(catalog: Catalog, table: str, named: Iterable[Field] = ()) -> Field | None:
    """The column that "$100" is compared with: the one that is named, or the only one of money."""
    for fields in (named, quantities(catalog, table)):
        if len(found := {field for field in fields if is_money(field)}) == 1:
            return found.pop()
    return None


def is_money(field: Field) -> bool:
    words = set(words_of(field.name))
    return field.column.unit in CURRENCIES or (not words.isdisjoint(_OF_MONEY) and not field.column.unit)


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
        spans = word in ("day", "night", "hour")  # and not the day of the month
        if fitting := [f for f in fitting if f.column.role != "identifier" and (f.is_quantity or not spans)]:
            preferred = {"total", *ENDS.get(end, ())}
            spelled = {field: set(spelled_out(words_of(field.name))) for field in fitting}
            return min(fitting, key=lambda f: (len(spelled[f] - preferred), preferred.isdisjoint(spelled[f])))
    return None


def _words(catalog: Catalog, field: Field) -> tuple[str, ...]:
    texts = [field.name, *field.column.synonyms]
    if field == main_quantity(catalog, field.table):
        texts += [field.table, catalog.table(field.table).title]
    words = words_of(" , ".join(texts))
    return *words, *spelled_out(words)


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
    if own := [value for value in values if len(values) == 2 and words_of(str(value)) == words_of(column.name)]:
        return own[0]  # "premie" or "full term", in a column called premie
    ticked = column.distinct == 1 and column.nulls and column.type == "text"
    return values[0] if ticked and set(words_of(str(values[0]))) <= set(words_of(column.name)) else None


def describes_people(catalog: Catalog, table: str) -> bool:
    words = {word for name in (table, *catalog.table(table).columns) for word in words_of(name)}
    return not words.isdisjoint(vocabulary().person_columns | {"name", "lname"})
