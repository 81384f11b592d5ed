"""Refuse a reading that would run, but that an analyst would not believe answers the question."""

from dataclasses import replace

from askplot.catalog import Catalog
from askplot.planners.embedded import grains, periods, schema
from askplot.planners.embedded.reading import CYCLES, Field, Measure, Obstacle, Reading
from askplot.retrieval import singular, vocabulary, words_of

_DOUBT_OF_RANKING_ONE = 0.4


def counts_of_figures(reading: Reading, catalog: Catalog) -> None:
    """In a table of figures for each thing and time, "how many" asks for a figure, and not for the rows."""
    table = reading.tables[0]
    count, figure = Measure("count", table), grains.figure_of(catalog, table)
    if count not in reading.measures or len(reading.all_tables) > 1 or not (figure or grains.is_series(catalog, table)):
        return
    if (
        (reading.says("count rows") and not (figure and ("counted" in reading.words or "count" in words_of(table))))
        or not vocabulary().literal_rows.isdisjoint(reading.words)
        or schema.tally(catalog, table)
    ):
        return
    of_things = table in reading.counted_tables and singular(reading.nouns.get(table, "rows")) in words_of(table)
    by_name = of_things and len(grains.grain_of(catalog, table)) == 1
    if by_name and not figure and len(reading.measures) == 1:
        return
    amounts = [field for field in schema.quantities(catalog, table) if field.column.additive]
    if grains.only_picks_cells(reading, catalog, table):
        if len(reading.measures) > 1:
            reading.measures.remove(count)
        elif (
            figure
            and (not of_things or (reading.ranks and not by_name))
            and (figure.column.additive or reading.says("changed", "difference"))
        ):
            reading.measures = [Measure("default", table, figure)]
        elif "many" in reading.words and table not in reading.nouns and len(amounts) == 1:
            reading.measures = [Measure("default", table, amounts[0])]
            reading.note(f"No quantity was named, so {amounts[0].name} was used.")
        elif not by_name and (table in reading.nouns or "many" in reading.words):
            names = [field.name for field in schema.quantities(catalog, table)]
            raise Obstacle(
                "Each row holds figures, so a count of rows would mislead. Which figure?", "unclear", choices=names
            )
    elif (
        figure and figure.column.additive and len(reading.measures) == 1 and not (by_name or reading.restricts(figure))
    ):
        reading.measures = [Measure("default", table, figure)]


def counts_of_one(reading: Reading, catalog: Catalog) -> None:
    """Where each group is one row of figures, "the most medals" means a figure, and never a count of 1."""
    if [measure.function for measure in reading.measures] != ["count"] or len(reading.all_tables) > 1:
        return
    if reading.kind and not (reading.ranks or grains.is_series(catalog, reading.subject)):
        return
    measure, table = reading.measures[0], reading.subject
    figures = [
        field
        for field in schema.quantities(catalog, table)
        if field.column.additive or grains.is_series(catalog, table) or not reading.says("counted")
    ]
    if (
        measure.when
        or measure.per
        or measure.field
        or not figures
        or not vocabulary().literal_rows.isdisjoint(reading.words)
    ):
        return
    if schema.tally(catalog, table):
        return
    main = schema.main_quantity(catalog, table) or grains.figure_of(catalog, table)
    pinned = [
        field for c in reading.conditions for field in c.fields if not field.grain and periods.is_pinned(reading, field)
    ]
    keys = [key.field for key in reading.keys if not key.field.grain and not key.field.width]
    ones = len(keys) == len(reading.keys) and grains.identifies_rows(catalog, [*keys, *pinned])
    guessed = (
        table in reading.guessed_tables and main is not None and main.column.type == "integer" and main.column.additive
    )
    guessed = guessed and bool(grains.grain_of(catalog, table))  # otherwise each row is one of them
    if main and (
        guessed
        or (
            (ones or (reading.ranks and table in reading.nouns and main.column.additive))
            and grains.is_series(catalog, table)
        )
    ):
        reading.measures = [Measure("default", table, main)]
    elif ones:
        raise Obstacle(
            "Each of those is one row. Which figure do you mean?", "unclear", choices=[f.name for f in figures]
        )


def counts_of_non_counts(reading: Reading, catalog: Catalog) -> None:
    """ "how many smokers" is not their percentage, nor "how many hours" the different hours of the day."""
    rates = [m.field for m in reading.measures if m.function == "default" and m.field and m.field.column.unit == "%"]
    if rates and reading.says("how many") and ("many" in reading.words or "number" in reading.words[:2]):
        raise Obstacle(f"{rates[0].name} is a percentage, so it doesn't say how many.", "absent")
    if reading.function == "median" and reading.measures == [Measure("count", reading.subject)]:
        raise Obstacle("The median of what? Name a column, or a period, as in “per day”.", "unclear")
    if any(m.function == "distinct" and m.field and m.field.grain in CYCLES for m in reading.measures):
        raise Obstacle("I can count rows or days, but I can't add up stretches of time.")


def means_of_one(reading: Reading, catalog: Catalog) -> None:
    """ "average steps per day", where a row is a day, is one number."""
    means = bool(reading.measures) and all(measure.function in ("mean", "median") for measure in reading.measures)
    if means and reading.kind is None and len(reading.keys) == 1 and not (reading.ranks or reading.order):
        key, field = reading.keys[0], reading.keys[0].field
        daily = field.grain == "day" and field.column.type == "date" and (key.role == "per" or "daily" in reading.words)
        pinned = [each for each in grains.grain_of(catalog, field.table) if periods.is_pinned(reading, each)]
        one_each = field.is_unique or (bool(pinned) and not daily and grains.identifies_rows(catalog, [field, *pinned]))
        if one_each and (daily or (("across" in reading.words or key.role == "per") and not field.is_time)):
            reading.keys = []


def unanswered_comparisons(reading: Reading, catalog: Catalog) -> None:
    """ "do I sleep more on weekends", "where does Ohio rank": one figure can't answer these."""
    compares = len(reading.measures) > 1 or any(not periods.is_pinned(reading, key.field) for key in reading.keys)
    if (reading.says("contrast") or (reading.order and reading.conditions and not reading.kind)) and not compares:
        raise Obstacle("Compared with what? Name both sides, as in “weekends vs weekdays”.", "unclear")
    if (
        any(word.startswith("correlat") for word in reading.words)
        and len(reading.fields) == 1
        and reading.kind in (None, "histogram")
        and (not reading.keys or reading.keys[0].field.column.distinct > 40)
    ):
        raise Obstacle("A correlation needs two columns of numbers. Which two?", "unclear")
    if reading.says("changed") and "much" in reading.words and not reading.transform:
        raise Obstacle("A change needs two times. Name them, as in “from 2019 to 2020”.", "unclear")


def shares_of_what(reading: Reading, catalog: Catalog) -> None:
    """ "the highest share of women" is of each row's total, where the table has one, and not of all the women."""
    if reading.transform != "share" or not reading.fields or not reading.fields[0].is_quantity:
        return
    part, whole = reading.measures[0], _total_beside(reading, catalog)
    if len(reading.measures) == 1 and whole:
        parts = replace(part, function="sum"), Measure("sum", whole.table, whole)
        reading.measures, reading.transform = [Measure("fraction", part.table, parts=parts)], None
    elif (
        len(reading.measures) > 1
        or not all(field.column.additive for field in reading.fields)
        or reading.says("own share")
    ):
        raise Obstacle("A share of what? Ask for one figure “as a percentage of” another.", "unclear")


def _total_beside(reading: Reading, catalog: Catalog) -> Field | None:
    """With a breakdown, "share of sales by region" has a meaning of its own, so only a plain Total will do."""
    part = reading.fields[0]
    others = [f for f in schema.quantities(catalog, part.table) if f != part and f.column.additive and f.column.count]
    names = {("total",)} if reading.keys else {("total",), ("cnt",), ("total", *words_of(part.name)[-1:])}
    totals = [f for f in others if words_of(f.name) in names and f.column.maximum >= (part.column.maximum or 0)]
    return totals[0] if len(totals) == 1 else None


def shares_of_rows(reading: Reading, catalog: Catalog) -> None:
    """Where a row is a figure for a thing at a time, "what share is from X" is of the figure, and not of the rows."""
    rate = reading.measures[0] if [measure.function for measure in reading.measures] == ["rate"] else None
    if rate is None or rate.when is None:
        return
    of_thing = grains.is_series(catalog, rate.table) and rate.when.field in grains.grain_of(catalog, rate.table)[:-1]
    figure = schema.tally(catalog, rate.table) or (
        schema.main_quantity(catalog, rate.table) if of_thing or "total" in reading.words else None
    )
    if figure and figure.column.additive and figure != rate.when.field:
        whole = Measure("sum", rate.table, figure)
        reading.measures = [Measure("fraction", rate.table, parts=(replace(whole, when=rate.when), whole))]
    elif of_thing:
        names = [field.name for field in schema.quantities(catalog, rate.table) if field.column.additive]
        raise Obstacle("A share of which figure?", "unclear", choices=names)


def answers_of_another_sort(reading: Reading, catalog: Catalog) -> None:
    """ "who" is no date, "how many" no average, and "which sport" can't be settled beforehand."""
    opener, keys = reading.words[:1], [key.field for key in reading.keys]
    numbered = opener == ("who",) and not reading.limit and not schema.describes_people(catalog, reading.subject)
    if (
        opener in (("who",), ("where",))
        and keys
        and all(
            f.is_time
            or (numbered and f.column.role == "identifier" and vocabulary().agent_words.isdisjoint(words_of(f.name)))
            for f in keys
        )
    ):
        raise Obstacle(f"I found no column that says {opener[0]}.", "absent")
    if reading.words[:2] == ("how", "many") and reading.says("counted") and not reading.function:
        for measure in reading.measures:
            if measure.function == "default" and measure.field and not measure.field.column.additive:
                raise Obstacle(f"I couldn't tell what {measure.field.name} has to do with the count.", "unclear")
    if len({field.table for field in keys if field.is_timeline and field.column.dated}) < len(
        {f.name for f in keys if f.is_timeline and f.column.dated}
    ):
        raise Obstacle("That names two dates, and I can go by only one. Which?", "unclear")
    if any(
        key.role == "ranked" and periods.is_pinned(reading, key.field) and key.field.column.type == "text"
        for key in reading.keys
    ):
        reading.doubt += _DOUBT_OF_RANKING_ONE
