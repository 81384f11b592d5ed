"""What an analyst sees at a glance in a table: its label, its dates, its main quantity."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import partial, reduce

from askplot.catalog import Catalog
from askplot.core.profile import ColumnProfile
from askplot.core.query import Field, Formula
from askplot.language import currencies, units
from askplot.query import scope
from askplot.retrieval import spelled_out, vocabulary, words_of

_LABEL_WORDS = ("name", "title", "label", "description", "detail")
ID_WORDS = frozenset({"id", "key", "code", "number", "no", "nr"})
_MOST_ADDED = 12
_KIND_WORDS = frozenset({"type", "kind", "category", "species", "breed", "variety", "genre", "class"})
ENDS = {"high": ("max", "maximum", "high"), "low": ("min", "minimum", "low")}


def columns(catalog: Catalog, table: str) -> list[ColumnProfile]:
    return list(catalog.table(table).columns.values())


def sort_of(column: ColumnProfile) -> str:
    """One of date, time (a year or a cycle), flag, quantity, grade (a number with few values), id and label."""
    if column.dated:
        return "date"
    if column.time:
        return "time"
    if column.distinct <= 2 and scope.yes_value(column) is not None:
        return "flag"
    if column.numeric and column.role != "identifier":
        few = column.distinct <= 12 and column.count >= 5 * column.distinct
        return "grade" if few or not (column.role == "measure" or column.place) else "quantity"
    return "id" if column.role == "identifier" else "label"


def sorts_of(column: ColumnProfile) -> tuple[str, ...]:
    """The names by which a production can ask for a column. An `amount` is any that arithmetic may suit."""
    sort = sort_of(column)
    return sort, *(["amount"] * (sort in ("quantity", "grade"))), *(["thing"] * (sort in ("label", "id")))


def label_of(catalog: Catalog, table: str) -> Field | None:
    """The column that tells a reader which row is which."""
    return catalog.remember(("label", table), partial(_find_label, catalog, table))


def _find_label(catalog: Catalog, table: str) -> Field | None:
    own, rows = set(words_of(table)), catalog.table(table).rows

    def fitness(column: ColumnProfile) -> float:
        words = set(words_of(column.name))
        kind = next((word for word in _LABEL_WORDS if any(each.endswith(word) for each in words)), None)
        named = 3 - _LABEL_WORDS.index(kind) / 2 if kind else 0
        aside = 2 * (column.role == "identifier") + 2 * ("other" in words) + 0.5 * ("code" in words)
        return named + 1.5 * (not words - own - set(_LABEL_WORDS)) + 3 * column.distinct / column.count - aside

    every = [column for column in columns(catalog, table) if column.count > rows / 2]
    texts = [c for c in every if c.type == "text" and c.distinct > 0.5 * c.count and not c.time]
    texts = [c for c in texts if not _is_mostly_digits(c)]
    keys = [catalog.table(table).columns[name] for name in catalog.rows_of(table).key]
    keys.sort(key=lambda column: (column.time is not None, column.type != "text", -column.distinct))
    best = max(texts, key=fitness, default=keys[0] if keys else None)
    return scope.field_of(best) if best else None


def _is_mostly_digits(column: ColumnProfile) -> bool:
    """Such as a pace or a lap time, which names nothing."""
    text = "".join(str(value) for value, _ in column.common)
    return column.role != "identifier" and sum(map(str.isdigit, text)) > 2 * sum(map(str.isalpha, text))


def agents(catalog: Catalog, table: str) -> list[Field]:
    """The columns that may answer "who"."""
    texts = [column for column in columns(catalog, table) if column.type == "text" and column.distinct > 2]
    return [scope.field_of(c) for c in texts if not vocabulary().agent_words.isdisjoint(words_of(c.name))]


def places(catalog: Catalog, table: str) -> list[Field]:
    found = [c for c in columns(catalog, table) if c.role == "place" and c.place not in ("latitude", "longitude")]
    found.sort(key=lambda column: (not ID_WORDS.isdisjoint(words_of(column.name)), column.place is None))
    return [scope.field_of(column) for column in found]


def categories(catalog: Catalog, table: str) -> list[Field]:
    """The columns that are worth grouping by, the likeliest first."""
    found = [c for c in columns(catalog, table) if sort_of(c) in ("label", "flag", "grade") and c.distinct > 1]
    found.sort(key=lambda c: (c.role == "text", sort_of(c) != "label", c.distinct > 60, c.nulls > c.count))
    return [scope.field_of(column) for column in found]


def readable(catalog: Catalog, field: Field) -> Field:
    """The name that goes with an identifier: in the table that it refers to, or beside it."""
    for relation in catalog.relations(field.table or "") if len(catalog.names) > 1 else ():
        if (relation.table, relation.column) == (field.table, field.column):
            return label_of(catalog, relation.parent) or field
    stem = set(words_of(field.column or "")) - ID_WORDS
    names = (stem | {"name"}, stem | {"description"})
    beside = (c for c in columns(catalog, field.table or "") if c.type == "text" and set(words_of(c.name)) in names)
    return next(map(scope.field_of, beside), field)


def timelines(catalog: Catalog, table: str) -> list[Field]:
    """The columns that place a row in time, the likeliest first."""
    found = [scope.field_of(c) for c in columns(catalog, table) if c.count and (c.dated or c.time == "year")]
    return sorted(found, key=lambda field: field != scope.time_of(catalog, table))


def quantities(catalog: Catalog, table: str) -> list[Field]:
    """The likeliest to be meant first: the main one, then money, then whatever adds up."""
    return catalog.remember(("quantities", table), partial(_quantities, catalog, table))


def _quantities(catalog: Catalog, table: str) -> list[Field]:
    known = vocabulary()

    def place(column: ColumnProfile) -> tuple[float, ...]:
        words = words_of(column.name)
        principal = next((n for n, word in enumerate(known.principal_names) if word in words and not column.rate), 99)
        aside = column.distinct <= 1 or not known.side_figures.isdisjoint(words)
        return aside, " ".join(words) not in known.quantity_names, principal, not column.additive

    found = [column for column in columns(catalog, table) if column.role == "measure" and column.numeric]
    return [scope.field_of(column) for column in sorted(found, key=place)]


def main_quantity(catalog: Catalog, table: str) -> Field | None:
    """The only measure, or the one with a name like "value"."""
    return catalog.remember(("main quantity", table), partial(_main_quantity, catalog, table))


def _main_quantity(catalog: Catalog, table: str) -> Field | None:
    found = [f for f in quantities(catalog, table) if vocabulary().side_figures.isdisjoint(words_of(f.column or ""))]
    return found[0] if len(found) == 1 or (found and is_the_quantity(found[0])) else None


def is_the_quantity(field: Field) -> bool:
    return " ".join(words_of(field.column or "")) in vocabulary().quantity_names


def pieces(catalog: Catalog, table: str) -> Field | None:
    """The column that says how many of a thing a row is for."""
    found = (f for f in quantities(catalog, table) if {"quantity", "qty"} & {*words_of(f.column or "")})
    return next((field for field in found if scope.profile(catalog, field).type == "integer"), None)


def has_takings(catalog: Catalog, table: str) -> bool:
    first = (scope.profile(catalog, field) for field in quantities(catalog, table)[:1])
    return any(column.additive and is_money(column) for column in first)


def is_money(column: ColumnProfile) -> bool:
    of_money = not vocabulary().money_names.isdisjoint(words_of(column.name))
    return currencies.is_currency(column.unit) if column.unit else of_money


def amounts_of_money(catalog: Catalog, table: str) -> list[Field]:
    """Where no column says that it is money, one that is only called "value" or "total" may be."""
    found = [field for field in quantities(catalog, table) if is_money(scope.profile(catalog, field))]
    main = main_quantity(catalog, table)
    found.sort(key=lambda field: "spending" not in scope.profile(catalog, field).synonyms)
    return found or ([main] if main and scope.profile(catalog, main).additive else [])


def columns_about(catalog: Catalog, tables: Iterable[str], about: Iterable[str], end: str = "") -> list[Field]:
    """The numbers or dates that an adjective may speak of: age, for "oldest", and min_temp for "coldest"."""
    every = [c for table in tables for c in columns(catalog, table) if c.role != "identifier"]
    every = [c for c in every if c.numeric or c.dated or (c.order and not c.time)]
    spelled = {column.name: set(_words(catalog, column)) for column in every}
    preferred, found = {"total", *ENDS.get(end, ())}, list[Field]()
    for word in about:
        spellings = {word, *vocabulary().short_forms.get((word,), ())}
        fitting = [c for c in every if any(w in spellings or (len(word) > 4 and word in w) for w in spelled[c.name])]
        fitting = [c for c in fitting if c.role == "measure" or word not in ("day", "night", "hour", "time")]
        fitting.sort(key=lambda c: (len(spelled[c.name] - preferred), preferred.isdisjoint(spelled[c.name])))
        found += map(scope.field_of, fitting)
    return list(dict.fromkeys(found))


def _words(catalog: Catalog, column: ColumnProfile) -> tuple[str, ...]:
    texts = [column.name, *column.synonyms]
    if (
        scope.field_of(column) == main_quantity(catalog, column.table)
        and column.name.lower() in vocabulary().quantity_names
    ):
        texts += [column.table, catalog.table(column.table).title]
    words = words_of(" , ".join(texts))
    return *words, *spelled_out(words)


def describes_people(catalog: Catalog, table: str) -> bool:
    words = {word for name in (table, *catalog.table(table).columns) for word in words_of(name)}
    return not words.isdisjoint(vocabulary().person_columns)


def sum_of(catalog: Catalog, table: str, names: Sequence[str]) -> Field | None:
    """Like columns together, where they add up."""
    known = catalog.table(table).columns
    if len(names) > _MOST_ADDED or not all(known[name].additive and known[name].role == "measure" for name in names):
        return None
    fields = (Field(column=name, table=table) for name in names)
    return reduce(lambda left, right: Field(table=table, formula=Formula(left=left, op="+", right=right)), fields)


def size_of_unit(unit: str, column: ColumnProfile) -> float | None:
    """How many of the column's own units make one of these, where it says what its own are."""
    sizes = (units.factor(unit, word) for word in (column.unit or "", *reversed(words_of(column.name))))
    return next(filter(None, sizes), None)


def kinds(catalog: Catalog, table: str) -> list[Field]:
    """The columns that may say what kind of thing a row is, the likeliest first."""
    return sorted(categories(catalog, table), key=lambda field: _KIND_WORDS.isdisjoint(words_of(field.column or "")))


def repeated_names(catalog: Catalog, table: str) -> list[Field]:
    """The columns that may name the things of which a table has several rows each."""
    found = [c for c in columns(catalog, table) if sort_of(c) in ("label", "id") and 3 < c.distinct < c.count]
    found.sort(key=lambda c: (c.role != "identifier" and "name" not in words_of(c.name), -c.distinct))
    return [scope.field_of(column) for column in found]
