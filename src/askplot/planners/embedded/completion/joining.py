"""Join the tables that a reading uses, and keep the joins from inflating a total."""

from dataclasses import replace

from askplot.catalog import Catalog
from askplot.planners.embedded import joins, schema
from askplot.planners.embedded.reading import Condition, Field, Measure, Obstacle, Reading

_DOUBT_OF_JOIN = 0.04
_DOUBT_OF_STRAY = 0.4  # a word was taken for a table that has nothing to do with the answer


def count_children(reading: Reading, catalog: Catalog) -> None:
    """Counting a table's rows by their own names gives 1 for each, so count the rows that refer to them."""
    if len(catalog.names) == 1 or len(reading.measures) != 1 or len(reading.keys) != 1:
        return
    measure, key = reading.measures[0], reading.keys[0].field
    ones = measure.function == "count" and measure.table == key.table and key.column.distinct == key.column.count
    if not ones or key.table in reading.counted_tables or measure.field:
        return
    if len(children := [r.table for r in catalog.relations(key.table) if r.parent == key.table]) == 1:
        reading.measures = [Measure("count", children[0])]


def join_tables(reading: Reading, catalog: Catalog) -> None:
    reading.root = reading.subject
    needed = reading.all_tables
    if len(catalog.names) == 1:
        return
    # A table that is only named joins too: "authors who spoke at a festival".
    absent = {c.values[0] for c in reading.conditions if c.op == "absent"}
    named = [table for table in reading.named_tables if table not in needed and table not in absent]
    for table in named:
        if not joins.are_connected(catalog, reading.root, table):
            raise Obstacle(
                f"I know of no key that joins {reading.root} and {table}, so ask about one of them at a time."
            )
    reading.joins = joins.connect(catalog, reading.root, [*needed, *named], reading.words)
    _drop_idle_parents(reading, needed)
    strays = [table for table in reading.tables if not joins.are_connected(catalog, reading.root, table)]
    reading.doubt += _DOUBT_OF_STRAY * len(strays)
    reading.doubt += _DOUBT_OF_JOIN * len(reading.joins)
    reading.conditions = [_with_path(c, reading, catalog) if c.op == "absent" else c for c in reading.conditions]
    reading.measures = [_once_each(measure, reading, catalog) for measure in reading.measures]
    if len({measure.per for measure in reading.measures}) > 1:
        raise Obstacle("Those figures come from rows at different levels of detail. Ask for one at a time.")


def _drop_idle_parents(reading: Reading, needed: list[str]) -> None:
    """Joining the table that a key refers to, and using nothing of it, changes nothing."""
    for join in reversed(reading.joins):
        leads_on = any(
            other is not join and join.table in (other.relation.table, other.relation.parent) for other in reading.joins
        )
        if join.table == join.relation.parent and join.table not in needed and not leads_on:
            reading.joins = [other for other in reading.joins if other is not join]


def _with_path(absent: Condition, reading: Reading, catalog: Catalog) -> Condition:
    table, owner = absent.values[:2]
    joined = [reading.root, *(join.table for join in reading.joins)]
    path = joins.connect(catalog, owner if owner in joined else reading.root, [table], reading.words)
    if not path or any(join.table in joined for join in path):
        raise Obstacle(f"I can't both show {table} and leave it out.")
    return replace(absent, values=(table, owner, tuple(path)))


def _once_each(measure: Measure, reading: Reading, catalog: Catalog) -> Measure:
    """A row that the joins repeat is still counted, summed or averaged once in each group."""
    if measure.parts:
        if any(_once_each(part, reading, catalog) != part for part in measure.parts):
            raise Obstacle(f"The join repeats rows of {measure.table}, which would distort that figure.")
        return measure
    repeated = joins.repeating_key(catalog, measure.table, reading.joins)
    if (
        repeated
        and measure.function == "value"
        and reading.keys
        and reading.kind not in ("scatter", "histogram", "box", "map", "table")
    ):
        return replace(measure, function="only")
    if repeated is None or measure.per or measure.function in ("distinct", "min", "max", "only", "value"):
        return measure
    own = [key.field for key in reading.keys if key.field.table == measure.table]
    if measure.function != "count" and any(
        field.column.distinct == field.column.count and not field.grain for field in own
    ):
        return replace(measure, function="only")  # each group is one row of its table
    if measure.function == "count" and measure.table not in reading.counted_tables:
        return Measure("count", _finest(reading, catalog))
    key = (
        Field.of(catalog.table(measure.table).columns[repeated.key])
        if repeated.parent == measure.table
        else schema.identity(catalog, measure.table)
    )
    if key is None and measure.function == "count":
        return Measure("count", _finest(reading, catalog))
    if key is None or measure.function in ("rate", "metric"):
        raise Obstacle(f"The join repeats rows of {measure.table}, which would distort that figure.")
    if measure.field and measure.field.column.stock and reading.ranks and not own and reading.keys:
        raise Obstacle(
            f"{measure.field.name} is given for each {key.name}, and not for each {reading.keys[0].field.name}.",
            "absent",
        )
    if measure.function == "count":
        return Measure("distinct", measure.table, key, when=measure.when)
    return replace(measure, per=key, inner="max")


def _finest(reading: Reading, catalog: Catalog) -> str:
    tables = [reading.root, *(join.table for join in reading.joins)]
    return next((table for table in tables if joins.repeating_key(catalog, table, reading.joins) is None), tables[-1])
