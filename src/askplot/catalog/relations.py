"""How tables join: the keys that are declared, and those that names, uniqueness and shared values show."""

from __future__ import annotations

from collections.abc import Iterator
from enum import IntEnum
from functools import lru_cache

from askplot.catalog.roles import names_identifier
from askplot.catalog.tables import Tables
from askplot.catalog.words import ends_with, mentions, name_words, stems
from askplot.core.profile import ColumnProfile, ColumnType, Relation
from askplot.core.sql import identifier

FEW_TABLES = 30  # among more, only telling names are followed up, so that not every table has to be read

_KEY_WORDS = frozenset({"id", "key", "code", "no", "number", "num", "nr", "name", "title", "pk", "fk"})
_FAMILIES: dict[ColumnType, str] = {"integer": "number", "decimal": "number", "text": "text", "date": "date"}


class _Names(IntEnum):
    """How much two columns' names say that one refers to the other."""

    NOTHING = 0
    ALIKE = 1
    TELLING = 2


def relations_of(catalog: Tables, table: str) -> tuple[Relation, ...]:
    others = _others(catalog, table)
    found = [*_outgoing(catalog, table)]
    for other in others:
        if catalog.declared(other) or any(_candidates(catalog, other, table)):
            found += [relation for relation in _outgoing(catalog, other) if relation.parent == table]
    return tuple(found)


def _others(catalog: Tables, table: str) -> list[str]:
    """A part joins what its stack does, and never its stack or its fellows."""
    kin = (name for name in catalog.names if table in catalog.parts(name))
    aside = {table, *catalog.parts(table), *kin}
    return [name for name in catalog.primary_names if name not in aside]


def _outgoing(catalog: Tables, table: str) -> tuple[Relation, ...]:
    return catalog.remember(("outgoing", table), lambda: _infer_outgoing(catalog, table))


def _infer_outgoing(catalog: Tables, table: str) -> tuple[Relation, ...]:
    declared = catalog.declared(table)
    parents = [name for name in _others(catalog, table) if all(link.parent != name for link in declared)]
    candidates = (candidate for parent in parents for candidate in _candidates(catalog, table, parent))
    scored = [(score, link) for names, link in candidates if (score := _score(catalog, link, names))]
    best = {link.column: link for link in declared}
    for _, link in sorted(scored, key=lambda pair: pair[0], reverse=True):
        best.setdefault(link.column, link)
    return tuple(best.values())


def _candidates(catalog: Tables, table: str, parent: str) -> Iterator[tuple[_Names, Relation]]:
    least = _Names.NOTHING if len(catalog.primary_names) <= FEW_TABLES else _Names.TELLING
    keys = list(catalog.outline(parent).columns.items())
    for column, kind in catalog.outline(table).columns.items():
        if kind not in _FAMILIES or (least and not _mentions_table(column, parent) and not names_identifier(column)):
            continue
        for position, (key, key_kind) in enumerate(keys):
            if _FAMILIES[kind] == _FAMILIES.get(key_kind):
                names = _compare_names(column, key, parent, leads=position == 0)
                if names >= least and (names or position < 3):
                    yield names, Relation(table, column, parent, key)


def _compare_names(column: str, key: str, parent: str, leads: bool) -> _Names:
    ours, theirs = "".join(stems(column)), "".join(stems(key))
    bare = _is_bare(key)
    keylike = bare or leads or names_identifier(key) or _mentions_table(key, parent)
    if ours == theirs:
        if bare:
            return _Names.NOTHING
        return _Names.TELLING if _is_key_name(key) or _mentions_table(key, parent) else _Names.ALIKE
    if (bare or leads or names_identifier(key)) and _mentions_table(column, parent):
        return _Names.TELLING
    subject = "".join(word for word in stems(key) if word not in _KEY_WORDS)
    alike = bool(subject) and (ours.endswith((subject, theirs)) or _mentions_table(column, parent))
    return _Names.ALIKE if keylike and alike else _Names.NOTHING


def _mentions_table(column: str, table: str) -> bool:
    """`customer`, `cust_no` and `BillingCustomerKey` all stand for one of `dim_customers`. `customer_age` doesn't."""
    return _last_word(column) in _short_names(table)


@lru_cache(maxsize=16384)
def _last_word(column: str) -> str | None:
    return next((word.removesuffix("id") or word for word in reversed(stems(column)) if word not in _KEY_WORDS), None)


@lru_cache(maxsize=4096)
def _short_names(table: str) -> frozenset[str]:
    last = "".join(stems(table)[-1:])
    return frozenset({last, "".join(stems(table)), *(last[:end] for end in range(3, len(last)))})


def _is_key_name(name: str) -> bool:
    return names_identifier(name) or stems(name)[-1:] == ("code",)


def _score(catalog: Tables, link: Relation, names: _Names) -> tuple[float, ...] | None:
    column, key = catalog.table(link.table).columns[link.column], catalog.table(link.parent).columns[link.key]
    if not (_may_refer(column, key, names) and catalog.is_unique(link.parent, (link.key,))):
        return None
    shared = _shared(catalog, column, key)
    same_name = stems(link.column) == stems(link.key)
    if shared < (0.9 if not names else 0.1 if names == _Names.TELLING and (same_name or _is_bare(link.key)) else 0.6):
        return None
    if column.distinct == column.count and catalog.is_unique(link.table, (link.column,)):
        if _parenthood(catalog, column, _shared(catalog, key, column)) > _parenthood(catalog, key, shared):
            return None
        if names < _Names.TELLING and not (_is_own_key(catalog, key) or _is_own_key(catalog, column)):
            return None  # two small tables' columns are often unique by chance
    # A table's own serial number refers to another's only under the same name, or as a kind of person.
    own = _is_own_key(catalog, column) and (_mentions_table(link.column, link.table) or _is_bare(link.column))
    distinctive = _is_distinctive(column, key)
    if (own or not names) and not (distinctive or (names and same_name) or _is_person(catalog, link, own)):
        return None
    return names, same_name, distinctive, _mentions_table(link.column, link.parent), shared, _is_own_key(catalog, key)


@lru_cache(maxsize=16384)
def _is_bare(name: str) -> bool:
    return set(stems(name)) <= _KEY_WORDS


def _is_person(catalog: Tables, link: Relation, own: bool) -> bool:
    """`manager_id` refers to `employees`, although no word says so, and small numbers prove nothing."""
    if not _is_own_key(catalog, catalog.table(link.parent).columns[link.key]):
        return False
    if own:
        alone = len(catalog.primary_names) == 2 and link.key not in catalog.table(link.table).columns
        return alone and not _is_bare(link.column) and stems(link.parent) in (("people",), ("person",))
    if stems(link.table)[-1:] in (("employee",), ("staff",)):  # their managers are among themselves
        return False
    subject = [word for word in stems(link.column) if word not in _KEY_WORDS]
    people = ends_with(stems(link.parent), "people") or (len(catalog.primary_names) == 2 and _is_bare(link.key))
    return people and (ends_with(subject, "agent") or (ends_with(subject, "people") and not _other_kind(link)))


def _other_kind(link: Relation) -> bool:
    """Students aren't teachers, but both are people."""
    return ends_with(stems(link.parent), "people") and stems(link.parent)[-1] not in ("people", "person", "user")


def _may_refer(column: ColumnProfile, key: ColumnProfile, names: _Names) -> bool:
    if not column.count or key.distinct < 0.9 * key.count or "text" in (column.role, key.role):
        return False
    if any(isinstance(value, float) and value % 1 for value, _ in (*column.common, *key.common)):
        return False
    words = stems(column.name)
    if column.role == "measure" and (
        mentions(words, "amount") or mentions(words[:1], "totalling") or words != name_words(column.name)
    ):
        return False  # "number of orders" and "home games" count those things
    if names == _Names.TELLING:
        return True
    # Amounts, ages and years overlap by chance.
    if key.role == "measure" and (key.rate or not names or key.name == column.name):
        return False
    return bool(names) or (column.role != "time" and key.role != "time" and not column.rate and column.distinct >= 2)


def _is_distinctive(column: ColumnProfile, key: ColumnProfile) -> bool:
    """Whether sharing values can hardly be chance, as it is for small numbers that count from 1."""
    if key.type == "text":
        return column.distinct >= 2 and any(
            not str(value).isdigit() or len(str(value)) > 3 for value, _ in column.common
        )
    return key.numeric and column.distinct >= 3 and (key.minimum > 99 or key.maximum - key.minimum > 5 * key.distinct)


def _is_own_key(catalog: Tables, column: ColumnProfile) -> bool:
    table = catalog.table(column.table)
    return table.key == (column.name,) or (next(iter(table.columns)) == column.name and column.distinct == table.rows)


def _parenthood(catalog: Tables, key: ColumnProfile, shared: float) -> tuple[object, ...]:
    """Where both columns are unique, the parent is the one that is named for its table, or has all the values."""
    named = _mentions_table(key.name, key.table) or _is_bare(key.name)
    own = _is_own_key(catalog, key)
    return named and own, own, named, shared, -len(key.table), key.table


def _shared(catalog: Tables, column: ColumnProfile, key: ColumnProfile) -> float:
    """The share of the column's distinct values that the key has too."""
    ours, theirs = catalog.values(column.table, column.name), catalog.values(key.table, key.name)
    if ours is not None and theirs is not None:
        return len(ours.keys() & theirs.keys()) / max(len(ours), 1)
    name = identifier(column.name)
    total, found = catalog.rows(
        f"SELECT COUNT(*), COUNT(p.{identifier(key.name)}) "
        f"FROM (SELECT DISTINCT {name} FROM {identifier(column.table)} WHERE {name} IS NOT NULL) c "
        f"LEFT JOIN {identifier(key.table)} p ON p.{identifier(key.name)} = c.{name}"
    )[0]
    return float(found / max(total, 1))
