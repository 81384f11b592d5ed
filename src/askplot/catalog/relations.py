"""How tables join: the keys that are declared, and those that names, uniqueness and shared values show."""

from __future__ import annotations

from collections.abc import Iterator
from enum import IntEnum
from typing import TYPE_CHECKING

from askplot.catalog.roles import names_identifier
from askplot.catalog.words import stems
from askplot.core.profile import ColumnProfile, ColumnType, Relation
from askplot.core.sql import identifier

if TYPE_CHECKING:
    from askplot.catalog.catalog import Catalog

FEW_TABLES = 30  # among more, only telling names are followed up, so that not every table has to be read

_KEY_WORDS = frozenset({"id", "key", "code", "no", "number", "num", "nr", "name", "title", "pk", "fk"})
_FAMILIES: dict[ColumnType, str] = {"integer": "number", "decimal": "number", "text": "text", "date": "date"}


class _Names(IntEnum):
    """How much two columns' names say that one refers to the other."""

    NOTHING = 0
    ALIKE = 1
    TELLING = 2


def relations_of(catalog: Catalog, table: str) -> tuple[Relation, ...]:
    others = [name for name in catalog.names if name != table]
    found = [*_outgoing(catalog, table)]
    for other in others:
        if catalog.declared(other) or next(_candidates(catalog, other, table), None):
            found += [relation for relation in _outgoing(catalog, other) if relation.parent == table]
    return tuple(found)


def _outgoing(catalog: Catalog, table: str) -> tuple[Relation, ...]:
    return catalog.remember(("outgoing", table), lambda: _infer_outgoing(catalog, table))


def _infer_outgoing(catalog: Catalog, table: str) -> tuple[Relation, ...]:
    declared = catalog.declared(table)
    best: dict[str, tuple[tuple[float, ...], Relation]] = {}
    for parent in catalog.names:
        if parent == table or any(relation.parent == parent for relation in declared):
            continue
        scored = [
            (score, link)
            for names, link in _candidates(catalog, table, parent)
            if (score := _score(catalog, link, names))
        ]
        named = any(score[0] for score, _ in scored)
        for score, link in scored:
            # Once names link two tables, a further link by values alone must be beyond chance.
            if (score[0] or not named or score[1]) and score > best.get(link.column, ((), link))[0]:
                best[link.column] = score, link
    taken = {relation.column for relation in declared}
    ranked = sorted(best.values(), key=lambda pair: pair[0], reverse=True)
    return (*declared, *(link for _, link in ranked if link.column not in taken))


def _candidates(catalog: Catalog, table: str, parent: str) -> Iterator[tuple[_Names, Relation]]:
    least = _Names.NOTHING if len(catalog.names) <= FEW_TABLES else _Names.TELLING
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
    bare = set(stems(key)) <= _KEY_WORDS
    keylike = bare or leads or names_identifier(key) or _mentions_table(key, parent)
    if keylike and _mentions_table(column, parent) and _is_reference(column, parent):
        return _Names.TELLING
    if ours == theirs:
        if bare:
            return _Names.NOTHING if ours in ("id", "name", "title") else _Names.ALIKE
        return _Names.TELLING if names_identifier(key) else _Names.ALIKE
    subject = "".join(word for word in stems(key) if word not in _KEY_WORDS)
    alike = (len(subject) >= 3 and subject in ours) or _mentions_table(column, parent)
    return _Names.ALIKE if keylike and alike else _Names.NOTHING


def _mentions_table(column: str, table: str) -> bool:
    """`customer_id`, `cust_no` and `CustomerKey` all mention `dim_customers`."""
    words = [word.removesuffix("id") or word for word in stems(column) if word not in _KEY_WORDS]
    parts = [*stems(table)[-1:], "".join(stems(table))]
    return any(part == word or (len(word) >= 3 and part.startswith(word)) for word in words for part in parts)


def _is_reference(column: str, table: str) -> bool:
    """`customer` and `billing_customer_id` stand for a customer; `customer_age` doesn't."""
    last = stems(column)[-1]
    return last in _KEY_WORDS or names_identifier(column) or _mentions_table(last, table)


def _score(catalog: Catalog, link: Relation, names: _Names) -> tuple[float, ...] | None:
    column, key = catalog.table(link.table).columns[link.column], catalog.table(link.parent).columns[link.key]
    if not (_may_refer(column, key, names) and catalog.is_unique(link.parent, (link.key,))):
        return None
    shared = _shared(catalog, column, key)
    if shared < {_Names.TELLING: 0.1, _Names.ALIKE: 0.6, _Names.NOTHING: 0.9}[names]:
        return None
    one_to_one = column.distinct == column.count and catalog.is_unique(link.table, (link.column,))
    if one_to_one and _parenthood(catalog, column, _shared(catalog, key, column)) > _parenthood(catalog, key, shared):
        return None
    distinctive = _is_distinctive(column, key)
    if not names and not distinctive and (not names_identifier(link.column) or _is_own_key(catalog, column)):
        return None
    if not names and one_to_one and _is_own_key(catalog, column) and not (distinctive and column.distinct >= 5):
        return None
    return names, distinctive, _mentions_table(link.column, link.parent), shared, _is_own_key(catalog, key)


def _may_refer(column: ColumnProfile, key: ColumnProfile, names: _Names) -> bool:
    if not column.count or key.distinct < 0.9 * key.count or "text" in (column.role, key.role):
        return False
    if any(isinstance(value, float) and value % 1 for value, _ in (*column.common, *key.common)):
        return False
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


def _is_own_key(catalog: Catalog, column: ColumnProfile) -> bool:
    table = catalog.table(column.table)
    return table.key == (column.name,) or (next(iter(table.columns)) == column.name and column.distinct == table.rows)


def _parenthood(catalog: Catalog, key: ColumnProfile, shared: float) -> tuple[object, ...]:
    """Where both columns are unique, the parent is the one that is named for its table, or has all the values."""
    named = _mentions_table(key.name, key.table) or set(stems(key.name)) <= _KEY_WORDS
    own = _is_own_key(catalog, key)
    return named and own, own, named, shared, -len(key.table), key.table


def _shared(catalog: Catalog, column: ColumnProfile, key: ColumnProfile) -> float:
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
