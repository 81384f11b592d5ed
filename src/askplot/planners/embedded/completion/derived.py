"""Measures that are made of other measures: differences, growth and amounts per person."""

from dataclasses import replace

from askplot.catalog import Catalog
from askplot.planners.embedded import periods, schema
from askplot.planners.embedded.completion.care import subject
from askplot.planners.embedded.reading import Condition, Field, Measure, Obstacle, Reading


def _decided(measure: Measure) -> Measure:
    return (
        replace(measure, function=schema.usual_function(measure.field))
        if measure.function == "default" and measure.field
        else measure
    )


def compare_two(reading: Reading, catalog: Catalog) -> None:
    """ "how many more in 2012 than in 2011", "percent change from 2015 to 2016", "which grew the most"."""
    if not reading.measures or reading.is_raw:
        return
    asks_gap = "difference" in reading.tones
    moves = reading.transform == "growth" or "changed" in reading.tones
    stepwise = reading.step or any(key.field.is_time and key.role != "listed" for key in reading.keys)
    single = (
        reading.transform == "growth"
        or reading.ranks
        or reading.tones & {"amount", "how many", "what"}
        or any(key.role != "listed" for key in reading.keys)
    )
    if not asks_gap and not (moves and single and not stepwise and reading.kind not in ("line", "area")):
        return
    pair = next(
        (
            c
            for c in reading.conditions
            if len(c.parts) == 2 and c.field and not c.negated and (asks_gap or c.field.is_time)
        ),
        None,
    )
    if pair is None and asks_gap and len(reading.measures) == 2:
        reading.measures = [Measure("difference", subject(reading), parts=tuple(map(_decided, reading.measures)))]
        return
    if pair is None and asks_gap and reading.keys:
        return  # "the difference in pay by gender" is shown by the bars themselves
    if (
        pair is None
        and not asks_gap
        and not reading.ranks
        and (reading.transform != "growth" or not reading.conditions)
    ):
        return
    pair = pair or _whole_span(reading, catalog)
    assert pair.field is not None
    first, second = pair.parts
    in_time = pair.field.is_time and (moves or pair.op != "any")
    if (in_time and pair.op == "any" and first.values > second.values) or not in_time:
        first, second = second, first
    function = (
        "growth"
        if reading.transform == "growth"
        or ("grow" in reading.tones and "amount" not in reading.tones)
        or reading.transform == "share"
        else "difference"
    )
    measure = _decided(reading.measures[0])
    reading.measures = [
        Measure(function, measure.table, parts=(replace(measure, when=second), replace(measure, when=first)))
    ]
    reading.conditions = [c for c in reading.conditions if c is not pair]
    reading.keys = [key for key in reading.keys if key.field.name != pair.field.name]
    reading.transform = None
    reading.tones -= {"changed"}
    if "fall" in reading.tones and reading.extreme:
        reading.extreme = "low" if reading.extreme == "high" else "high"


def _whole_span(reading: Reading, catalog: Catalog) -> Condition:
    """The first and the last year of the data, or of an open range such as "since 2010"."""
    times = schema.timelines(catalog, subject(reading))
    if not times or "difference" in reading.tones:
        raise Obstacle("The difference between which two? Name them, as in “2019 and 2020”.", "unclear")
    first, last = (day.year for day in periods.extent(times[0]))
    for condition in [c for c in reading.conditions if c.field == times[0]]:
        start = condition.values[0] if condition.op in (">=", "during") else None
        if start is None or (condition.op == "during" and condition.values[1]) or condition.negated:
            raise Obstacle("A change needs two times. Name them, as in “from 2019 to 2020”.", "unclear")
        first = int(getattr(start, "year", start))
        reading.conditions.remove(condition)
    reading.note(f"The change is from {first} to {last}, the last year in the data.")
    years = (periods.extent(times[0])[0].replace(year=year, month=1, day=1) for year in (first, last))
    return Condition(
        "all", times[0], parts=tuple(periods.during(times[0], day, periods.shift(day, "year", 1)) for day in years)
    )


def divide_by_population(reading: Reading, catalog: Catalog) -> None:
    """ "crimes per capita", "the rate of layoffs": a count or total over the population of its place."""
    if not reading.tones & {"per capita", "rate"} or not reading.measures:
        return
    measure = _decided(reading.measures[0])
    if any(
        field.column.rate
        for field in (measure.field, *(each for c in reading.conditions for each in c.fields))
        if field
    ):
        return
    tables = [key.field.table for key in reading.keys] + [measure.table]
    parents = [
        r
        for key in reading.keys
        for r in catalog.relations(key.field.table)
        if (r.table, r.column) == (key.field.table, key.field.name)
    ]
    people = _population(catalog, [*tables, *(relation.parent for relation in parents)])
    if people is None or people == measure.field or measure.function not in ("count", "sum"):
        if "per capita" in reading.tones:
            raise Obstacle("An amount per person needs a population, and I found none.", "absent")
        if measure.function == "count":
            raise Obstacle(
                "A rate needs something to divide by, and I found no population. I can count instead.", "absent"
            )
        return
    own_table = people.table == measure.table
    if not own_table and not any(
        key.field.column.distinct >= 0.5 * catalog.table(people.table).rows for key in reading.keys
    ):
        raise Obstacle(f"I can divide by {people.name} only for each row of {people.table}.")
    scale = reading.window if reading.window and "per capita" in reading.tones else 1
    scale = 100_000 if scale == 1 and (measure.function == "count" or not own_table) else scale
    below = Measure("sum" if own_table else "max", people.table, people)
    reading.measures = [Measure("ratio", measure.table, parts=(measure, below), number=scale)]
    reading.note(f"The rate is per {f'{scale:,} people' if scale > 1 else 'person'}, by {people.name}.")


def _population(catalog: Catalog, tables: list[str]) -> Field | None:
    found = (schema.column_about(catalog, [table], ["population", "inhabitant", "resident"]) for table in tables)
    return next((field for field in found if field and field.column.additive), None)


def count_qualifying(reading: Reading, catalog: Catalog) -> None:
    """ "how many customers have more than 5 orders": the condition is on each customer, and they are then counted."""
    on_groups = [c for c in reading.conditions if c.measure]
    for condition in on_groups:
        assert condition.measure is not None
        if (
            condition.measure.function in ("count", "distinct")
            and (condition.op, condition.values) in ((">=", (1,)), (">", (0,)))
            and not condition.negated
        ):
            reading.conditions.remove(condition)  # "at least one" is what a join already means
            reading.named_tables.append(condition.measure.table)
        elif (
            reading.measures
            and (counted := reading.measures[0]).function in ("count", "distinct")
            and (counted.table, counted.field) != (condition.measure.table, condition.measure.field)
        ):
            thing = counted.field or schema.identity(catalog, counted.table)
            if thing and (thing.table != condition.measure.table or counted.function == "distinct"):
                reading.measures[0] = Measure("count", counted.table, per=thing, inner="count")
    if any(c.measure for c in reading.conditions) and (reading.is_raw or not (reading.keys or reading.measures[0].per)):
        raise Obstacle(
            "That condition is on groups of rows. Say what to group by, as in “for each customer”.", "unclear"
        )
