"""Connect the tables of a reading along known keys."""

from collections import deque
from collections.abc import Collection, Iterable

from askplot.catalog import Catalog
from askplot.core.profile import Relation
from askplot.planners.embedded.reading import Join, Obstacle
from askplot.retrieval import stem, words_of

_LONGEST_PATH = 4


def connect(catalog: Catalog, root: str, tables: Iterable[str], words: Collection[str] = ()) -> list[Join]:
    """The joins that reach each table from the root. `words` choose between two keys to one table."""
    joins: list[Join] = []
    for table in tables:
        reached = [root, *(join.table for join in joins)]
        if table not in reached:
            path = _path(catalog, reached, table, {stem(word) for word in words})
            if path is None:
                raise Obstacle(f"I know of no key that joins {root} and {table}, so ask about one of them at a time.")
            joins += path
    return joins


def are_connected(catalog: Catalog, one: str, other: str) -> bool:
    return one == other or _path(catalog, [one], other, set()) is not None


def _path(catalog: Catalog, reached: list[str], goal: str, stems: set[str]) -> list[Join] | None:
    queue: deque[tuple[str, list[Join]]] = deque((table, []) for table in reached)
    seen = set(reached)
    while queue:
        table, path = queue.popleft()
        relations = sorted(catalog.relations(table), key=lambda r: -len(stems & set(map(stem, words_of(r.column)))))
        for relation in relations if len(path) < _LONGEST_PATH else ():
            other = relation.parent if relation.table == table else relation.table
            if other == goal:
                return [*path, Join(other, relation)]
            if other not in seen:
                seen.add(other)
                queue.append((other, [*path, Join(other, relation)]))
    return None


def repeating_key(catalog: Catalog, table: str, joins: list[Join]) -> Relation | None:
    """The first key along which the joins repeat a row of this table, if any."""
    queue, seen = deque([table]), {table}
    while queue:
        here = queue.popleft()
        for relation in (join.relation for join in joins):
            other = {relation.table: relation.parent, relation.parent: relation.table}.get(here)
            if other is None or other in seen:
                continue
            if here == relation.parent and not catalog.is_unique(relation.table, (relation.column,)):
                return relation
            seen.add(other)
            queue.append(other)
    return None
