"""Measures that are made of other measures: differences, growth, amounts per person, and counts of groups."""

from dataclasses import replace
from datetime import date

from askplot.catalog import Catalog
from askplot.planners.embedded import periods, schema
from askplot.planners.embedded.reading import Condition, Field, Measure, Obstacle, Reading

_PEOPLE = ("population", "inhabitant", "resident")
_RATE_BASE = 100_000
_COUNTS = ("count", "distinct")


def _decided(measure: Measure) -> Measure:
    undecided = measure.function == "default" and measure.field
    return replace(measure, function=schema.usual_function(measure.field)) if undecided and measure.field else measure


def subtract_two(reading: Reading, catalog: Catalog) -> None:
    """ "how many more in 2022 than in 2021", "the gap between men and women", "imports minus exports"."""
    if not reading.says("difference") or not reading.measures or reading.is_raw or reading.step:
        return
    if pair := next((c for c in reading.conditions if _is_pair(c)), None):
        first, second = pair.parts
        if pair.field and pair.field.is_unique and reading.measures[0].function == "count":
            names = [field.name for field in schema.quantities(catalog, reading.subject)]
            raise Obstacle("The difference in which figure?", "unclear", choices=names)
        _compare(reading, pair, *((second, first) if pair.op in ("during", "between") else (first, second)))
    elif len(reading.measures) == 2:
        reading.measures = [Measure("difference", reading.subject, parts=tuple(map(_decided, reading.measures)))]
    elif not reading.keys:  # with keys, the bars themselves show the difference
        raise Obstacle("The difference between which two? Name them, as in “2019 and 2020”.", "unclear")


def compare_two_times(reading: Reading, catalog: Catalog) -> None:
    """ "percent change from 2020 to 2021", "which grew the most". A bare "how did it change" is a line instead."""
    grows = reading.transform == "growth"
    if reading.words[:2] == ("by", "what") and any(_is_pair(c) for c in reading.conditions):
        reading.keys = [key for key in reading.keys if key.role or not key.field.is_time]  # "the annual index"
    stepwise = reading.step or any(key.field.is_time and key.role != "listed" for key in reading.keys)
    if not (grows or reading.says("changed")) or stepwise or reading.kind in ("line", "area") or not reading.measures:
        return
    wants_figure = reading.says("amount", "how many", "what") or any(key.role != "listed" for key in reading.keys)
    pair = next((c for c in reading.conditions if _is_pair(c) and c.field and c.field.is_time), None)
    if reading.is_raw or not (grows or reading.ranks or (wants_figure and pair) or "much" in reading.words):
        return
    if pair or reading.ranks or any(field.is_time for c in reading.conditions for field in c.fields):
        pair = pair or _whole_span(reading, catalog)
        ordered = pair.parts if pair.op != "any" else sorted(pair.parts, key=lambda part: str(part.values))
        _compare(reading, pair, ordered[1], ordered[0])


def _is_pair(condition: Condition) -> bool:
    return len(condition.parts) == 2 and condition.field is not None and not condition.negated


def _compare(reading: Reading, pair: Condition, this: Condition, base: Condition) -> None:
    relative = reading.transform in ("growth", "share") or (reading.says("grow") and not reading.says("amount"))
    measure = _decided(reading.measures[0])
    if measure.function == "distinct" and measure.field and measure.field.is_time:
        raise Obstacle("The change in which figure?", "unclear")
    if measure.parts or measure.when or measure.per or len(reading.measures) > 1:
        raise Obstacle("I can take the difference of only one plain figure at a time.")
    parts = replace(measure, when=this), replace(measure, when=base)
    reading.measures = [Measure("growth" if relative else "difference", measure.table, parts=parts)]
    reading.conditions = [condition for condition in reading.conditions if condition is not pair]
    reading.keys = [key for key in reading.keys if key.field.name not in {field.name for field in pair.fields}]
    reading.transform = None
    reading.tones -= {"changed"}
    if reading.says("fall") and reading.extreme:
        reading.extreme = "low" if reading.extreme == "high" else "high"


def _whole_span(reading: Reading, catalog: Catalog) -> Condition:
    """The first and the last year of the data, or of an open range such as "since 2010"."""
    time = next(iter(schema.timelines(catalog, reading.subject)), None)
    limits = [condition for condition in reading.conditions if condition.field == time]
    since = [c for c in limits if not c.negated and (c.op == ">=" or (c.op == "during" and not c.values[1]))]
    if time is None or limits != since:
        raise Obstacle("A change needs two times. Name them, as in “from 2019 to 2020”.", "unclear")
    first, last = (day.year for day in periods.extent(time))
    for condition in since:
        first = max(first, int(getattr(condition.values[0], "year", condition.values[0])))
        reading.conditions.remove(condition)
    reading.note(f"The change is from {first} to {last}, the last year in the data.")
    years = (periods.during(time, date(year, 1, 1), date(year + 1, 1, 1)) for year in (first, last))
    return Condition("all", time, parts=tuple(years))


def divide_by_population(reading: Reading, catalog: Catalog) -> None:
    """ "crimes per capita", "the rate of accidents": a count or total over the population of its place."""
    fields = [*reading.fields, *(field for condition in reading.conditions for field in condition.fields)]
    if not (reading.people or reading.says("rate")) or not reading.measures or any(f.column.rate for f in fields):
        return
    measure, people = _decided(reading.measures[0]), _population(reading, catalog)
    if people is None or people == measure.field or measure.function not in ("count", "sum"):
        if reading.people or measure.function == "count":
            raise Obstacle("That needs a population to divide by, and I found none. I can count instead.", "absent")
        if measure.field and measure.field.column.additive and measure.field.column.type == "integer":
            raise Obstacle(
                f"A rate of what? Ask for {measure.field.name} “as a percentage of” another figure.", "unclear"
            )
        return
    own = people.table == measure.table
    if not own and not any(2 * key.field.column.distinct >= catalog.table(people.table).rows for key in reading.keys):
        raise Obstacle(f"I can divide by {people.name} only for each row of {people.table}.")
    scale = reading.people or 1
    reading.people = _RATE_BASE if scale == 1 and (measure.function == "count" or not own) else scale
    below = Measure("sum" if own else "only", people.table, people)
    reading.measures = [Measure("ratio", measure.table, parts=(measure, below), number=reading.people)]
    reading.note(
        f"The rate is per {f'{reading.people:,.0f} people' if reading.people > 1 else 'person'}, by {people.name}."
    )


def _population(reading: Reading, catalog: Catalog) -> Field | None:
    keys = [key.field for key in reading.keys]
    parents = [
        r.parent for key in keys for r in catalog.relations(key.table) if (r.table, r.column) == (key.table, key.name)
    ]
    found = (
        schema.column_about(catalog, [t], _PEOPLE) for t in (*(key.table for key in keys), reading.subject, *parents)
    )
    return next((field for field in found if field and field.column.additive), None)


def count_qualifying(reading: Reading, catalog: Catalog) -> None:
    """ "how many customers have more than 5 orders": the condition is on each customer, and they are then counted."""
    for condition in list(reading.conditions):
        tested = condition.measure
        if tested is None:
            continue
        if tested.function in _COUNTS and (condition.op, condition.values, condition.negated) == (">=", (1,), False):
            reading.conditions.remove(condition)  # "at least one" is what a join already means
            reading.named_tables.append(tested.table)
        elif reading.measures and (thing := _thing_counted(reading.measures[0], tested, catalog)):
            reading.measures[0] = Measure("count", thing.table, per=thing, inner="count")
    grouped = not reading.is_raw and (reading.keys or any(measure.per for measure in reading.measures))
    if not grouped and any(condition.measure for condition in reading.conditions):
        raise Obstacle(
            "That condition is on groups of rows. Say what to group by, as in “for each customer”.", "unclear"
        )


def _thing_counted(counted: Measure, tested: Measure, catalog: Catalog) -> Field | None:
    if counted.function not in _COUNTS or (counted.table, counted.field) == (tested.table, tested.field):
        return None
    thing = counted.field or schema.identity(catalog, counted.table)
    return thing if thing and (thing.table != tested.table or counted.function == "distinct") else None
