"""Decide what the numbers of a question are for: points, a distribution, keys, or measures."""

from dataclasses import replace

from askplot.catalog import Catalog
from askplot.planners.embedded import grains, schema
from askplot.planners.embedded.completion import points, spreads
from askplot.planners.embedded.completion.unnamed import assume_measure
from askplot.planners.embedded.reading import BY, GROUPING, SERIES, Measure, Obstacle, Reading, Term

_BINS = 12
_MOST_BARS = 100


def count_rows(reading: Reading, catalog: Catalog) -> None:
    """A "how many" that named nothing to count, and no column that is a count, counts the rows."""
    amounts = [t for t in reading.terms if t.counted and not t.optional and t.role not in (*GROUPING, "distinct")]
    counted = any(measure.function in ("count", "distinct", "rate") or measure.per for measure in reading.measures)
    tally = schema.tally(catalog, reading.tables[0])
    counted = counted or any(term.field == tally and not term.role and not term.optional for term in reading.terms)
    if reading.says("counted") and not counted and (not amounts or reading.says("count rows")):
        reading.add_measure(Measure("count", reading.keys[0].field.table if reading.keys else reading.tables[0]))


def average_counts(reading: Reading, catalog: Catalog) -> None:
    """ "how many orders per week, on average" counts each week, then averages."""
    unit = next((key for key in reading.keys if key.role in ("per", "each")), None)
    counts = [measure.function for measure in reading.measures] == ["count"] and not reading.terms
    if unit and counts and reading.function in ("mean", "median"):
        reading.measures = [Measure(reading.function, reading.subject, per=unit.field, inner="count")]
        reading.keys.remove(unit)


def average_totals(reading: Reading, catalog: Catalog) -> None:
    """ "average sales per receipt" adds up each receipt, then averages. Nobody wants a bar for each of thousands."""
    unit = next((key for key in reading.keys if key.role == "per" and key.field.column.role == "identifier"), None)
    means = bool(reading.measures) and all(m.function in ("mean", "median") and m.field for m in reading.measures)
    if (
        unit
        and means
        and unit.field.column.distinct > _MOST_BARS
        and len(reading.all_tables) == 1
        and not reading.ranks
    ):
        inner = "sum" if all(field.column.additive for field in reading.fields) else "mean"
        reading.measures = [replace(measure, per=unit.field, inner=inner) for measure in reading.measures]
        reading.keys.remove(unit)


def choose_shape(reading: Reading, catalog: Catalog) -> None:
    """Afterwards `terms` is empty: each has become a key or a measure."""
    measured = {part.field for each in reading.measures for part in (each, *each.parts) if each.function != "count"}
    spare = [term for term in reading.terms if term.field not in measured]
    numbers = [term for term in spare if not term.optional]
    if not numbers and not reading.measures:
        numbers = _shown_for_want_of_better(reading, spare, catalog)
    if reading.kind in ("histogram", "box") and not (numbers or reading.measures or reading.keys):
        numbers = [Term(figure) for figure in [schema.main_quantity(catalog, reading.tables[0])] if figure]
    reading.terms = []
    for shape in (points.coefficient, points.places, points.scatter, spreads.distribution):
        if shape(reading, numbers, catalog):
            return
    _summarise(reading, numbers, catalog)


def _shown_for_want_of_better(reading: Reading, spare: list[Term], catalog: Catalog) -> list[Term]:
    """ "cities with over a million people" shows their people, but "cheap products by type" counts them."""
    on_groups = [c.measure for c in reading.conditions if c.measure and c.measure.field and c.measure.field.is_quantity]
    reading.measures = on_groups[:1]
    named = any(grains.names_rows(catalog, key.field) for key in reading.keys)
    return spare[:1] if not on_groups and (named or reading.function or reading.ranks or reading.says("amount")) else []


def _summarise(reading: Reading, numbers: list[Term], catalog: Catalog) -> None:
    """Measures by keys. A number is a key only where something else is there to measure."""
    keys = _keys_beside_measures(reading, numbers) if reading.measures else _keys_among(reading, numbers, catalog)
    for key in keys:
        after_others = key.role not in ("x", "") and key.field.column.distinct <= 3 and reading.has_key(*BY)
        reading.keys.insert(len(reading.keys) if after_others else 0, _binned(key, reading))
    # "Do smokers tip more" compares groups of unequal size.
    typical = reading.says("contrast") and reading.says("habit") and not any(term.counted for term in numbers)
    function = reading.function or ("mean" if typical else "default")
    for term in (term for term in numbers if term not in keys):
        reading.add_measure(Measure(function, term.field.table, term.field, number=reading.fraction))
    if not reading.measures:
        assume_measure(reading, catalog)
    if reading.kind == "box":
        raise Obstacle("A box plot needs a column of numbers. Which one?", "unclear")
    if reading.kind == "histogram":
        reading.kind = "bar"


def _keys_beside_measures(reading: Reading, numbers: list[Term]) -> list[Term]:
    """ "average rent by bedrooms", "count of flats vs rent"."""
    marked = [term for term in numbers if term.role in GROUPING]
    unmarked = [term for term in numbers if term.role not in (*GROUPING, "y", "measure")]
    needs_key = not marked and all(key.role in SERIES for key in reading.keys)
    counts = all(measure.function == "count" for measure in reading.measures)
    charted = reading.kind or counts or reading.says("versus", "related", "each", "distribution")
    asks_one_count = counts and reading.says("how many") and "many" in reading.words and not reading.kind
    if asks_one_count and unmarked and not marked and not reading.says("versus", "related", "each", "distribution"):
        name = unmarked[0].field.name
        raise Obstacle(f"How does {name} come into it? Give a condition, as in “{name} over 0”.", "unclear")
    if needs_key and (charted or any(term.field.is_discrete for term in unmarked)):
        return unmarked[:1]
    tallied = [term for term in unmarked if term.counted and reading.says("count rows")]
    return marked + [
        t for t in unmarked if t in tallied or (t.field.is_discrete and not (t.counted and t.field.column.additive))
    ]


def _keys_among(reading: Reading, numbers: list[Term], catalog: Catalog) -> list[Term]:
    """With no aggregate named: "rent by bedrooms", but not "top 5 flats by rent"."""
    ranked = reading.ranks or reading.has_key("ranked") or (reading.order and reading.keys)
    marked = [term for term in numbers if term.role in GROUPING and not (ranked and term.role in ("by", "per"))]
    if (
        len(numbers) == len(reading.keys) == 1
        and "stack" in reading.layout
        and numbers[0].field.is_discrete
        and not reading.function
    ):
        return numbers  # one figure by one key has nothing to stack
    if len(numbers) < 2:
        only_groups = all(key.role in GROUPING or key.entity for key in reading.keys)
        return [term for term in marked if not reading.keys or (term.field.is_discrete and only_groups)]
    discrete = [term for term in numbers if term.field.is_discrete]
    if len(discrete) == 1 and (not reading.keys or discrete[0] in marked or reading.says("versus", "related")):
        return discrete
    if 0 < len(marked) < len(numbers):
        return marked
    if reading.kind in ("bar", "line", "area") and reading.says("versus") and not reading.keys and len(numbers) == 2:
        if reading.kind != "bar" and grains.is_series(catalog, numbers[0].field.table):
            return []
        return [min(numbers, key=lambda term: term.field.column.distinct)]
    return []


def _binned(key: Term, reading: Reading) -> Term:
    column = key.field.column
    many = column.distinct > spreads.MANY_VALUES and reading.kind not in ("line", "scatter")
    if reading.width or not (reading.bins or many) or column.minimum is None:
        return key.with_field(replace(key.field, width=reading.width))
    rough = (column.maximum - column.minimum) / (reading.bins or _BINS) or 1
    power = 10.0 ** int(f"{rough:e}".partition("e")[2])
    round_width = next(step * power for step in (1, 2, 5, 10) if step * power >= rough)
    return key.with_field(replace(key.field, width=float(f"{rough * 1.005 if reading.bins else round_width:.3g}")))
