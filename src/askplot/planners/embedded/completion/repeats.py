"""Amounts that a plain sum would count many times: running totals, and a group's figure on each of its rows."""

from dataclasses import replace
from functools import partial

from askplot.catalog import Catalog
from askplot.planners.embedded import grains, periods, schema
from askplot.planners.embedded.completion import probes
from askplot.planners.embedded.reading import Field, Measure, Reading
from askplot.planners.embedded.writing.expressions import Expressions
from askplot.retrieval import words_of

_FEWEST_TIMES = 20
_CORRECTIONS = 0.05  # of the rises; publishers now and then revise a total downwards
_FEWEST_GROUPS = 5
_DOUBT_OF_REPEATS = 0.3


def notice_running_totals(reading: Reading, catalog: Catalog) -> None:
    """A daily count that never falls is a total so far. Like a population, it doesn't add up over time."""
    for number, measure in enumerate(reading.measures):
        field = _summed(measure)
        if (
            field
            and not field.column.stock
            and catalog.remember(("rises", field), partial(_only_rises, field, catalog))
        ):
            reading.measures[number] = replace(measure, field=replace(field, column=replace(field.column, stock=True)))
            time = grains.grain_of(catalog, field.table)[-1]
            if reading.restricts(time) or any(
                key.field.grain for key in reading.keys
            ):  # its value at each period's end
                reading.measures[number] = replace(reading.measures[number], function="max", per=time)
            reading.note(f"{field.name} only rises, so it was taken as a running total.")


def _summed(measure: Measure) -> Field | None:
    field = measure.field
    plain = measure.function in ("sum", "default") and not measure.per
    return field if plain and field and field.column.additive and not field.formula else None


def _only_rises(field: Field, catalog: Catalog) -> bool:
    if not grains.is_series(catalog, field.table) or catalog.table(field.table).sampled:
        return False
    *things, time = grains.grain_of(catalog, field.table)
    if not time.column.dated or time.column.distinct < _FEWEST_TIMES or periods.days_apart(time) > 8:
        return False
    write = Expressions(qualified=False)
    apart = f"PARTITION BY {', '.join(map(write.field, things))} " if things else ""
    step = f"{write.field(field)} - LAG({write.field(field)}) OVER ({apart}ORDER BY {write.field(time)})"
    counts = "COUNT(*) FILTER (WHERE step > 0), COUNT(*) FILTER (WHERE step < 0)"
    rises, falls = catalog.rows(
        f"SELECT {counts} FROM (SELECT {step} AS step FROM {write.table(field.table)}) AS steps"
    )[0]
    return bool(rises >= _FEWEST_TIMES and falls <= _CORRECTIONS * rises)


def count_repeats_once(reading: Reading, catalog: Catalog) -> None:
    """Order Total is on each line of an order, and Ward Electorate on each candidate of a ward."""
    if len(reading.all_tables) > 1 or len(reading.measures) != 1 or not (field := _summed(reading.measures[0])):
        return
    if not _FEWEST_GROUPS <= field.column.distinct <= 0.8 * field.column.count:
        return
    for owner in _owners(field, catalog):
        if probes.is_fixed_by(catalog, field, *owner):
            if len(owner) > 1:
                reading.doubt += _DOUBT_OF_REPEATS  # a column that is the row's own would do better
                reading.note(
                    f"{field.name} repeats for each {owner[0].name} and {owner[1].name}, which inflates a sum.",
                    "caution",
                )
            else:
                reading.measures = [replace(reading.measures[0], function="sum", per=owner[0], inner="max")]
                reading.note(f"{field.name} is the same on all the rows of each {owner[0].name}, so it counts once.")
            return


def _owners(field: Field, catalog: Catalog) -> list[tuple[Field, ...]]:
    """A fee that is the same for each type of licence is still paid on each row, so the names must suggest a repeat."""
    words = set(words_of(field.name))
    total = field.name.lower().startswith("total") or "total" in words
    labels = [
        Field.of(c) for c in schema.columns(catalog, field.table) if c.role in ("category", "place", "identifier")
    ]
    fitting = [f for f in labels if field.column.distinct <= f.column.distinct <= 0.8 * f.column.count]
    named = [f for f in fitting if set() < set(words_of(f.name)) - {"id", "no", "number", "name"} < words]
    owners: list[tuple[Field, ...]] = [(f,) for f in named if words.isdisjoint(("fee", "cost", "charge", "credit"))]
    grain = grains.grain_of(catalog, field.table)
    return owners + [(thing, grain[-1]) for thing in grain[:-1] if total and len(grain) > 2]
