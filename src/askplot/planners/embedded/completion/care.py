"""An analyst's care: the right aggregate, the right period, and no total among its own parts."""

from dataclasses import replace
from datetime import date

from askplot.catalog import Catalog
from askplot.planners.embedded import periods, schema
from askplot.planners.embedded.reading import Condition, Field, Measure, Obstacle, Reading, Term
from askplot.retrieval import words_of

_DAYS_SHOWN = 92
_MONTHS_SHOWN = 72
_MOST_POINTS = 5_000
_FEW_ROWS = 60


def subject(reading: Reading) -> str:
    return reading.measures[0].table if reading.measures else reading.keys[0].field.table


def _pinned(reading: Reading, field: Field) -> bool:
    """Whether the conditions leave one value of the field."""
    if field.month and _pinned(reading, field.month) and _pinned(reading, replace(field, month=None)):
        return True
    for condition in reading.conditions:
        if condition.field == field and not condition.negated:
            start, end = condition.values if condition.op == "during" else (None, None)
            if condition.pins or (start and end and (end - start).days <= _days_apart(field) * 1.1):
                return True
    return False


def _days_apart(field: Field) -> float:
    first, last = periods.extent(field)
    return (
        31
        if field.month
        else 365
        if not field.dated
        else max((last - first).days / max(field.column.distinct - 1, 1), 1)
    )


def _is_keyed(reading: Reading, field: Field) -> bool:
    return any((key.field.table, key.field.name) == (field.table, field.name) for key in reading.keys)


def _restricts(reading: Reading, field: Field) -> bool:
    return any(
        each.name in (field.name, field.month and field.month.name) for c in reading.conditions for each in c.fields
    )


def add_implied_keys(reading: Reading, catalog: Catalog) -> None:
    """A line needs time, a ranking needs things, and a series with no aggregate is shown as it is."""
    if reading.is_raw or not reading.measures:
        return
    table = subject(reading)
    grain = schema.grain_of(catalog, table)
    groups = [key for key in reading.keys if key.role not in ("color", "facet", "listed")]
    timed = any(key.field.is_time for key in reading.keys)
    moves = reading.transform in ("running", "rolling", "change", "growth") or "changed" in reading.tones
    when = "when" in reading.tones and reading.ranks
    if not timed and (
        (reading.kind in ("line", "area") and not groups)
        or when
        or (moves and not groups and not reading.ranks)
        or reading.transform in ("running", "rolling")
    ):
        _add_time(reading, catalog, table, required=bool(moves or when or not reading.keys))
    elif (
        (reading.ranks or (reading.tones & {"where"} and reading.words[:1] == ("where",)))
        and not reading.keys
        and reading.kind != "map"
    ):
        _add_ranked(reading, catalog, table)
    elif (
        not groups
        and all(measure.function == "default" for measure in reading.measures)
        and not reading.tones & {"amount", "how many", "difference", "latest"}
    ):
        free = [field for field in grain if not _pinned(reading, field) and not _is_keyed(reading, field)]
        shown = [
            field
            for field in free
            if field.is_timeline or field.column.distinct <= _FEW_ROWS or _restricts(reading, field)
        ]
        additive = all(m.field and m.field.column.additive and not m.field.column.stock for m in reading.measures)
        if len(free) == 1 and not (additive and "what" in reading.tones):
            shown = free
        if len(shown) == len(free) == 1 or (
            any(field.is_timeline for field in shown) and not (additive and "what" in reading.tones)
        ):
            reading.keys.insert(0, Term(shown[-1], "x"))


def _add_time(reading: Reading, catalog: Catalog, table: str, required: bool) -> None:
    times = [field for name in (table, *reading.tables) for field in schema.timelines(catalog, name)]
    months = schema.cycle_column(catalog, table, "month")
    if times or months:
        field = times[0] if times else months
        assert field is not None
        reading.keys.insert(
            0,
            Term(
                replace(field, grain=reading.step)
                if reading.step and field.dated and field not in schema.grain_of(catalog, table)
                else field,
                "x",
            ),
        )
    elif required:
        raise Obstacle(f"That needs a date to go by, and {table} has none.", "absent")


def _add_ranked(reading: Reading, catalog: Catalog, table: str) -> None:
    """ "the highest", with nothing named to rank: the rows themselves, by their name or date."""
    grain = [field for field in schema.grain_of(catalog, table) if not _pinned(reading, field)]
    places = [
        Field.of(c) for c in schema.columns(catalog, table) if c.role == "place" and not c.numeric and c.distinct > 1
    ]
    places += [
        Field.of(c)
        for c in schema.columns(catalog, table)
        if c.type == "text" and {"location", "place", "site", "venue"} & set(words_of(c.name))
    ]
    label = (
        places[0]
        if "where" in reading.tones and places
        else None
        if not reading.ranks
        else grain[0]
        if grain
        else schema.label_of(catalog, table)
    )
    counts = all(measure.function == "count" for measure in reading.measures)
    if label and not (counts and label not in places):
        reading.keys.append(Term(label, "ranked", entity=label not in places))
    elif counts or reading.limit or not reading.ranks:
        raise Obstacle("What should be ranked?", "unclear")
    else:
        end = "max" if reading.extreme == "high" else "min"
        reading.measures = [replace(m, function=end) if m.function == "default" else m for m in reading.measures]
        reading.extreme = None


def choose_periods(reading: Reading, catalog: Catalog) -> None:
    """Dates with no period named are grouped so that the line has a readable number of points."""
    for number, key in enumerate(reading.keys):
        field = key.field
        if field.dated and field.grain in (None, "auto") and key.role != "label":
            reading.keys[number] = key.with_field(replace(field, grain=_period_for(reading, field, catalog)))
        elif field.grain == "month" and "binned" in reading.tones:
            reading.keys[number] = key.with_field(replace(field, grain="month_of_year"))
        elif field.grain == "auto":
            reading.keys[number] = key.with_field(field.bare)


def _period_for(reading: Reading, field: Field, catalog: Catalog) -> str | None:
    if field.month:
        return "month"
    first, last = periods.extent(field)
    for condition in reading.conditions:
        if condition.field == field.bare and condition.op == "during" and not condition.negated:
            first, last = max(first, condition.values[0] or first), min(last, condition.values[1] or last)
    days, column = (last - first).days, field.column
    in_series = field.bare in schema.grain_of(catalog, field.table)
    if in_series and column.distinct * days <= _MOST_POINTS * max(
        (periods.extent(field)[1] - periods.extent(field)[0]).days, 1
    ):
        return None
    if (column.distinct <= _FEW_ROWS and field.grain is None) or (reading.ranks and field.grain is None):
        return None if column.type == "date" else "day"
    if days <= 3 and column.type == "datetime":
        return "hour"
    return "day" if days <= _DAYS_SHOWN else "month" if days <= _MONTHS_SHOWN * 30.5 else "year"


def keep_to_one_time(reading: Reading, catalog: Catalog) -> None:
    """Where each thing has a row for each year, its population is that of the latest year, and never their sum."""
    if not reading.measures or any(measure.parts and measure.parts[0].when for measure in reading.measures):
        return
    grain = schema.grain_of(catalog, subject(reading))
    if "latest" in reading.tones and not (grain and grain[-1].is_timeline):
        raise Obstacle("Say which period you mean by the latest, as in “the latest month”.", "unclear")
    if (
        (len(grain) != 2 and "latest" not in reading.tones)
        or _pinned(reading, time := grain[-1])
        or _is_keyed(reading, time)
    ):
        return
    plain = [
        (m.function, m.field.column)
        for each in reading.measures
        for m in (each, *each.parts)
        if m.field and m.field.is_quantity
    ]
    stocks = any(column.stock and function in ("sum", "default") for function, column in plain)
    levels = any(function in ("default", "value") and not column.additive for function, column in plain)
    if (
        "latest" not in reading.tones
        and not stocks
        and not (
            levels
            and _days_apart(time) > 80
            and not _restricts(reading, time)
            and (not reading.is_raw or reading.kind == "map")
        )
    ):
        return
    if _restricts(reading, time):
        reading.measures = [
            replace(m, function="mean", per=time) if m.field and m.field.column.stock else m for m in reading.measures
        ]
        return
    latest = _latest(reading, time, catalog)
    reading.conditions.append(
        periods.during(
            time, latest, periods.shift(latest, "day" if time.column.dated else "month" if time.month else "year", 1)
        )
    )
    spoken = latest.isoformat() if time.dated else latest.year
    reading.note(f"The table has a row for each {time.name}, so the latest was used: {spoken}.")


def _latest(reading: Reading, time: Field, catalog: Catalog) -> date:
    """The last time at which the measure has values."""
    from askplot.planners.embedded.writing.expressions import Expressions

    measured = next((m.field for each in reading.measures for m in (each, *each.parts) if m.field), time)
    write = Expressions(qualified=False)
    if time.column.type == "text":
        return periods.floor(periods.extent(time)[1], "year")
    where = f" WHERE {write.field(measured)} IS NOT NULL" if measured.table == time.table else ""
    latest = catalog.rows(f"SELECT MAX({write.field(time)}) FROM {write.table(time.table)}{where}")[0][0]
    if latest is None:
        raise Obstacle(f"{measured.name} has no values.", "absent")
    if isinstance(latest, date):
        return date(latest.year, latest.month, latest.day)
    return date(periods.extent(time)[1].year - int(time.column.maximum - latest), 1, 1)


def choose_functions(reading: Reading, catalog: Catalog) -> None:
    """Amounts are summed, and rates, prices and scores averaged. One row needs neither."""
    _apply_per_period(reading, catalog)
    for number, measure in enumerate(reading.measures):
        tally = schema.tally(catalog, measure.table)
        if tally and measure == Measure("count", measure.table) and measure.table not in reading.counted_tables:
            reading.measures[number] = Measure("sum", measure.table, tally)
    undecided = [measure for measure in reading.measures if measure.function == "default"]
    if undecided and len(undecided) == len(reading.measures) and _one_row_each(reading, catalog):
        reading.measures = [replace(measure, function="value") for measure in undecided]
        return
    things = any(
        key.entity
        and key.role == "ranked"
        and key.field == schema.label_of(catalog, key.field.table)
        and key.field.column.distinct > 0.7 * key.field.column.count
        and key.field.table == subject(reading)
        for key in reading.keys
    )
    for number, measure in enumerate(reading.measures):
        if measure.function == "default" and measure.field:
            usual = schema.usual_function(measure.field)
            if things and usual == "mean":
                usual = "max" if reading.extreme == "high" else "min"
            elif (
                measure.field.column.stock
                and any(key.field.grain for key in reading.keys)
                and schema.grain_of(catalog, measure.table)
            ):
                time = schema.grain_of(catalog, measure.table)[-1]
                measure, usual = replace(measure, per=time if time.is_timeline else None), "mean"
            reading.measures[number] = replace(measure, function=usual)
            reading.tones.add("assumed function")


def _apply_per_period(reading: Reading, catalog: Catalog) -> None:
    """ "average daily sales" adds up each day first, unless a row already is a day."""
    grain = next(
        (
            tone.removeprefix("per ")
            for tone in sorted(reading.tones)
            if tone.startswith("per ") and tone != "per capita"
        ),
        None,
    )
    times = (
        [field for field in schema.timelines(catalog, subject(reading)) if periods.has_grain(field, grain)]
        if grain
        else []
    )
    if not times:
        return
    period = replace(times[0], grain=grain if times[0].dated else None)
    if grain == "day" and schema.identifies_rows(catalog, times[:1]) and times[0].column.type == "date":
        return
    if reading.is_raw:
        raise Obstacle("I can't show the distribution of totals for each period.")
    reading.measures = [
        replace(m, per=period) if m.field and m.function not in ("count", "distinct", "sum") else m
        for m in reading.measures
    ]


def _one_row_each(reading: Reading, catalog: Catalog) -> bool:
    table = subject(reading)
    if any(c.measure for c in reading.conditions) or any(t != table for t in reading.all_tables):
        return False
    exact = [
        key.field for key in reading.keys if not key.field.width and not key.field.bands and _keeps_rows(key.field)
    ]
    pinned = [field for c in reading.conditions for field in c.fields if not field.grain and _pinned(reading, field)]
    pinned += [field for field in schema.grain_of(catalog, table) if _pinned(reading, field)]
    return len(exact) == len(reading.keys) and schema.identifies_rows(
        catalog, [field.bare for field in (*exact, *pinned)]
    )


def _keeps_rows(field: Field) -> bool:
    return (
        field.grain is None
        or (field.grain == "day" and field.column.type == "date")
        or (field.grain == "month" and field.month is not None)
    )


def use_grand_total(reading: Reading, catalog: Catalog) -> None:
    """ "nationwide" or "globally" is the row that the publisher gives for the whole, where there is one."""
    if "whole" not in reading.tones or not reading.measures:
        return
    for column in schema.columns(catalog, subject(reading)):
        totals = [member for member in column.aggregates if {"total", "world", "all"} & set(words_of(str(member)))]
        totals = totals if len(column.aggregates) > 1 else list(column.aggregates)
        if totals and not _is_keyed(reading, field := Field.of(column)) and not _restricts(reading, field):
            reading.conditions.append(Condition("in", field, (min(totals, key=len),)))
            return


def leave_out_totals(reading: Reading, catalog: Catalog) -> None:
    """World is not ranked among countries, or added to them, unless it is asked for by name."""
    named = {each for c in reading.conditions if not c.negated and c.op == "in" for each in c.fields}
    for table in reading.all_tables:
        if any(
            field.table == table and set(c.values) & set(field.column.aggregates)
            for c in reading.conditions
            if c.op == "in" and not c.negated
            for field in c.fields
        ):
            continue
        for column in schema.columns(catalog, table):
            if column.aggregates and (field := Field.of(column)) not in named:
                reading.guards.append(Condition("in", field, column.aggregates, negated=True))


def leave_out_blanks(reading: Reading, catalog: Catalog) -> None:
    """A blank is no category, and is never the most common one. The checks say how many rows that leaves out."""
    asked = {each.bare for condition in reading.conditions for each in condition.fields}
    fields = [key.field.bare for key in reading.keys if key.role != "label"]
    if reading.kind != "table" and (
        len(reading.measures) == 1 or (reading.is_raw and reading.kind in ("scatter", "map"))
    ):
        fields += [m.field for m in reading.measures[:2] if m.field and m.function not in ("count", "distinct")]
    for field in dict.fromkeys(fields):
        unsure = field.column.nulls or catalog.table(field.table).sampled
        if (unsure and field not in asked) or (
            field.column.nulls and any(c.negated and c.field == field and c.op != "missing" for c in reading.conditions)
        ):
            reading.guards.append(Condition("missing", replace(field, month=None), negated=True))
    for key in reading.keys:
        if key.field.bands:
            reading.guards.append(Condition("any", parts=tuple(condition for _, condition in key.field.bands)))
