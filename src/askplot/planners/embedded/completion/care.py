"""An analyst's care: the right aggregate and the right period."""

from dataclasses import replace
from datetime import date

from askplot.catalog import Catalog
from askplot.planners.embedded import grains, periods, schema
from askplot.planners.embedded.completion import probes
from askplot.planners.embedded.reading import Condition, Field, Measure, Obstacle, Reading
from askplot.planners.embedded.writing.expressions import Expressions
from askplot.retrieval import words_of

_QUARTER = 80  # days; a level that is measured more often is averaged over time


def keep_to_one_indicator(reading: Reading, catalog: Catalog) -> None:
    """Where a column says what each value measures, the question must choose one, or show them apart."""
    for field in reading.fields:
        for name in field.column.qualifiers:
            indicator = Field.of(catalog.table(field.table).columns[name])
            if indicator not in grains.grain_of(catalog, field.table) or reading.is_keyed(indicator):
                continue
            if any(each.name == name for m in reading.measures for p in m.parts if p.when for each in p.when.fields):
                continue
            if not reading.restricts(indicator):
                labels = [str(label) for label, _ in indicator.column.common]
                typed = [label for label in labels if set(words_of(label)) <= set(reading.words)]
                if not typed:
                    raise Obstacle(f"{field.name} holds several measures. Which {name}?", "unclear", choices=labels)
                reading.conditions.append(Condition("in", indicator, (max(typed, key=len),)))


def keep_to_one_time(reading: Reading, catalog: Catalog) -> None:
    """Where each thing has a row for each year, its population is that of the latest year, and never their sum."""
    if not grains.is_series(catalog, reading.subject):
        if reading.says("latest"):
            raise Obstacle("Say which period you mean by the latest, as in “the latest month”.", "unclear")
        return
    *things, time = grains.grain_of(catalog, reading.subject)
    compares_times = any(part.when for measure in reading.measures for part in measure.parts)
    if compares_times or periods.is_pinned(reading, time) or reading.is_keyed(time):
        return
    of_things = bool(things) and not (reading.ranks and not grains.only_picks_cells(reading, catalog, time.table))
    unchanging = len(things) == 1 and any(_is_unchanging(m, things[0], catalog) for m in reading.measures)
    if reading.restricts(time):
        reading.measures = [_averaged_over(time, m) if _sums_a_stock(m) else m for m in reading.measures]
    elif unchanging or reading.says("latest") or _is_snapshot(reading, time, of_things):
        latest = _latest(reading, time, catalog)
        period = "day" if time.column.dated else "month" if time.month else "year"
        reading.conditions.append(periods.during(time, latest, periods.shift(latest, period, 1)))
        spoken = latest.isoformat() if time.dated else latest.year
        reading.note(f"The table has a row for each {time.name}, so the latest was used: {spoken}.")


def _sums_a_stock(measure: Measure) -> bool:
    return measure.function in ("sum", "default") and measure.field is not None and measure.field.column.stock


def _is_unchanging(measure: Measure, thing: Field, catalog: Catalog) -> bool:
    """A town's area is repeated for each year, and must not be added up once for each."""
    field = measure.field
    if measure.function not in ("sum", "default") or field is None or field.formula or not field.is_quantity:
        return False
    return field.column.distinct <= thing.column.distinct and probes.is_fixed_by(catalog, field, thing)


def _averaged_over(time: Field, measure: Measure) -> Measure:
    return replace(measure, function="mean", per=time)


def _is_snapshot(reading: Reading, time: Field, of_things: bool) -> bool:
    """A stock, or a yearly level of several things with no aggregate named, is asked of the present."""
    parts = [part for measure in reading.measures for part in (measure, *measure.parts)]
    unnamed = ("default", "value") if reading.kind == "map" else ("default",)
    level = any(
        m.function in unnamed and m.field and m.field.is_quantity and not m.field.column.additive for m in parts
    )
    return any(map(_sums_a_stock, parts)) or (level and of_things and periods.days_apart(time) > _QUARTER)


def _latest(reading: Reading, time: Field, catalog: Catalog) -> date:
    """The last time at which the measure has values."""
    last = periods.extent(time)[1]
    if time.column.type == "text":
        return periods.floor(last, "year")
    write = Expressions(qualified=False)
    measured = next((field for field in reading.fields if field.table == time.table), time)
    where = f"{write.field(measured)} IS NOT NULL"
    latest = catalog.rows(f"SELECT MAX({write.field(time)}) FROM {write.table(time.table)} WHERE {where}")[0][0]
    if latest is None:
        raise Obstacle(f"{measured.name} has no values.", "absent")
    if isinstance(latest, date):
        return date(latest.year, latest.month, latest.day)
    return date(last.year - int(time.column.maximum - latest), 1, 1)


def total_each_period(reading: Reading, catalog: Catalog) -> None:
    """ "average daily sales" adds up each day first, unless a row already is a day."""
    grain = reading.per_period
    times = schema.timelines(catalog, reading.subject) if grain else []
    time = next((field for field in times if grain and periods.has_grain(field, grain)), None)
    if time is None or (grain == "day" and time.column.type == "date" and grains.identifies_rows(catalog, [time])):
        return
    if reading.is_raw:
        raise Obstacle("I can't show the distribution of totals for each period.")
    period = replace(time, grain=grain if time.dated else None)
    averaged = [m for m in reading.measures if m.field and m.function not in ("count", "distinct", "sum")]
    reading.measures = [replace(m, per=period) if m in averaged else m for m in reading.measures]


def sum_tallies(reading: Reading, catalog: Catalog) -> None:
    """Where a column says how many things a row stands for, "how many" adds it up."""
    for number, measure in enumerate(reading.measures):
        counts_things = measure == Measure("count", measure.table) and measure.table not in reading.counted_tables
        if counts_things and (tally := schema.tally(catalog, measure.table)):
            reading.measures[number] = Measure("sum", measure.table, tally)


def choose_functions(reading: Reading, catalog: Catalog) -> None:
    """Amounts are summed, and rates, prices and scores averaged. One row needs neither."""
    if all(m.function == "default" and not m.per for m in reading.measures) and _one_row_each(reading, catalog):
        reading.measures = [replace(measure, function="value") for measure in reading.measures]
    for number, measure in enumerate(reading.measures):
        if measure.function == "default" and measure.field:
            reading.measures[number] = _with_usual_function(measure, measure.field, reading, catalog)
            reading.tones.add("assumed function")


def _with_usual_function(measure: Measure, field: Field, reading: Reading, catalog: Catalog) -> Measure:
    label = schema.label_of(catalog, field.table)
    ranks_rows = any(key.entity and key.role == "ranked" and key.field == label for key in reading.keys)
    one_row = reading.ranks and reading.says("single") and not any(key.field.grain for key in reading.keys)
    if one_row or (ranks_rows and label and label.is_nearly_unique and not field.column.additive):  # "the heaviest car"
        return replace(measure, function="max" if reading.extreme == "high" else "min")
    if field.column.stock and grains.is_series(catalog, field.table) and any(key.field.grain for key in reading.keys):
        return _averaged_over(grains.grain_of(catalog, field.table)[-1], measure)
    only_times = not any(column.type == "text" and not column.time for column in schema.columns(catalog, field.table))
    return replace(measure, function="mean" if field.column.stock and only_times else schema.usual_function(field))


def _one_row_each(reading: Reading, catalog: Catalog) -> bool:
    keys = [key.field for key in reading.keys]
    if any(c.measure for c in reading.conditions) or len(reading.all_tables) > 1 or any(map(_pools_rows, keys)):
        return False
    restricted = [field for condition in reading.conditions for field in condition.fields if not field.grain]
    pinned = [f for f in (*restricted, *grains.grain_of(catalog, reading.subject)) if periods.is_pinned(reading, f)]
    return grains.identifies_rows(catalog, [field.bare for field in (*keys, *pinned)])


def _pools_rows(field: Field) -> bool:
    finest = "month" if field.month else "day" if field.column.type == "date" else None
    return bool(field.width or field.bands) or field.grain not in (None, finest)


def leave_out_blanks(reading: Reading, catalog: Catalog) -> None:
    """A blank is no category, and is never the most common one. The checks say how many rows that leaves out."""
    fields = [key.field.bare for key in reading.keys if key.role != "label"]
    paired = reading.is_raw and reading.kind in ("scatter", "map")
    if paired or (len(reading.measures) == 1 and reading.kind != "table"):
        fields += [m.field for m in reading.measures[:2] if m.field and m.function not in ("count", "distinct")]
    settled = {c.field.bare for c in reading.conditions if c.field and (c.op == "missing" or not c.negated)}
    for field in dict.fromkeys(fields):
        if field not in settled and (field.column.nulls or catalog.table(field.table).sampled):
            reading.guards.append(Condition("missing", replace(field, month=None), negated=True))
    for bands in (key.field.bands for key in reading.keys if key.field.bands):
        reading.guards.append(Condition("any", parts=tuple(condition for _, condition in bands)))
