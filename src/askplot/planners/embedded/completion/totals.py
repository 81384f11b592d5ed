"""A publisher's own rows for the whole: when to use them, and how to keep them out of their parts."""

from dataclasses import replace

from askplot.catalog import Catalog
from askplot.language.totals import is_grand_total
from askplot.planners.embedded import grains, schema
from askplot.planners.embedded.completion import probes
from askplot.planners.embedded.reading import Condition, Field, Measure, Reading


def use_grand_total(reading: Reading, catalog: Catalog) -> None:
    """ "nationwide", or a rate with no breakdown, is the publisher's own row for the whole, where there is one."""
    figure, said = grains.figure_of(catalog, reading.tables[0]), reading.measures
    if figure and figure.column.rate and any(c.aggregates for c in schema.columns(catalog, figure.table)):
        summed = Measure("sum", figure.table, figure)  # "the total rate" is that of the row called Total
        kept = [measure for measure in reading.measures if measure != summed]
        reading.measures = kept or [replace(measure, function="default") for measure in reading.measures]
        if summed in said:
            reading.tones.add("whole")
    rates = bool(reading.fields) and all(
        m.function == "default"
        and m.field
        and (m.field.column.rate or (m.field == figure and not m.field.column.additive))
        for m in reading.measures
    )
    if not reading.measures or not (reading.says("whole") or (rates and (reading.keys or not reading.ranks))):
        return
    named = reading.named_fields
    named += [field for m in reading.measures for part in (m, *m.parts) if part.when for field in part.when.fields]
    rows = catalog.table(reading.subject).rows
    for column in schema.columns(catalog, reading.subject):
        field, members = Field.of(column), column.aggregates
        totals = [member for member in members if len(members) == 1 or is_grand_total(str(member))]
        # A column that goes with another, as a code with its name, is settled by that one.
        tied = any(
            other == field
            or (not other.is_time and other.column.distinct * column.distinct > 2 * rows)
            or (bool(totals) and probes.are_twins(catalog, other, field))
            for other in named
        )
        if (
            totals
            and not tied
            and not any(other.column.aggregates and other.column.place and column.place for other in named)
        ):
            reading.conditions.append(Condition("in", field, (min(totals, key=len),)))
            named.append(field)


def use_totals_of_amounts(reading: Reading, catalog: Catalog) -> None:
    """The leading causes don't add up to All causes, so where the whole has rows of its own, those are used."""
    if len(reading.measures) != 1 or len(reading.all_tables) > 1 or (reading.ranks and not reading.keys):
        return
    measure, part = reading.measures[0], None
    if measure.function == "fraction" and measure.parts[0].when and not measure.parts[1].when:
        part = measure.parts[0].when.field
    elif not (measure.function in ("sum", "default") and measure.field and measure.field.column.additive):
        return
    named = reading.named_fields
    for field in grains.grain_of(catalog, reading.subject):
        if len(field.column.aggregates) != 1 or field.column.place or field in named:
            continue
        total = Condition("in", field, field.column.aggregates)
        if field == part:
            reading.measures = [replace(measure, parts=(measure.parts[0], replace(measure.parts[1], when=total)))]
        elif all(
            probes.are_crossed(catalog, field, other.bare)
            for other in filter(None, (*named, part))
            if not other.is_time
        ):
            reading.conditions.append(total)


def leave_out_totals(reading: Reading, catalog: Catalog) -> None:
    """World is not ranked among countries, or added to them, unless it is asked for by name."""
    parts = [part.when for measure in reading.measures for part in measure.parts[1:] if part.when]
    wholes = [c for c in parts if c.field and c.values == c.field.column.aggregates]
    chosen = {
        c.field: set(c.values) for c in (*reading.conditions, *wholes) if c.field and c.op == "in" and not c.negated
    }
    by_name = [field for field, values in chosen.items() if not values.isdisjoint(field.column.aggregates)]
    for table in reading.all_tables:
        named = [field for field in by_name if field.table == table]
        for field in (Field.of(column) for column in schema.columns(catalog, table) if column.aggregates):
            if field not in chosen and all(probes.are_crossed(catalog, field, each) for each in named):
                reading.guards.append(Condition("in", field, field.column.aggregates, negated=True))
