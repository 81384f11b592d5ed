"""Shapes that set numbers against each other: a scatter plot, a correlation, a map. Each says whether it applies."""

from dataclasses import replace

from askplot.catalog import Catalog
from askplot.planners.embedded import grains, periods, schema
from askplot.planners.embedded.reading import BY, GROUPING, SERIES, Field, Measure, Obstacle, Reading, Term
from askplot.retrieval import vocabulary, words_of

_OUTLINED = ("country", "us_state", "region")
_CHANNEL_ORDER = {"x": 0, "y": 2, "size": 3, "color": 4}
_MOST_COLORS = 30


def coefficient(reading: Reading, numbers: list[Term], catalog: Catalog) -> bool:
    if not reading.says("coefficient") or reading.kind == "scatter":
        return False
    if len(numbers) != 2:
        raise Obstacle("A correlation needs two columns of numbers. Which two?", "unclear")
    parts = tuple(Measure.raw(term.field) for term in numbers)
    reading.measures = [Measure("correlation", parts[0].table, parts=parts)]
    reading.keys = [key for key in reading.keys if not _names_points(key)]
    return True


def _names_points(key: Term) -> bool:
    column = key.field.column
    one_each = column.distinct > max(column.count / 2, 12) and key.field.grain in (None, "auto", "day")
    return key.role == "label" or one_each


def places(reading: Reading, numbers: list[Term], catalog: Catalog) -> bool:
    """A map shades places that it has outlines for, and otherwise draws each row at its coordinates."""
    if reading.kind != "map" or any(key.field.column.place in _OUTLINED for key in reading.keys):
        return False
    for number, key in enumerate(reading.keys):
        if outlined := _outlined_twin(key.field, catalog):
            reading.keys[number] = Term(outlined, "x")
            return False
    longitude, latitude, area = (
        _place(reading, catalog, kinds) for kinds in (("longitude",), ("latitude",), _OUTLINED)
    )
    numbers[:] = [term for term in numbers if term.field not in (longitude, latitude)]
    as_points = longitude and latitude and reading.says("where", "points")
    if area and not reading.keys and not as_points and not any(c.field == area and c.pins for c in reading.conditions):
        reading.keys = [Term(area, "x")]
        return False
    if not (longitude and latitude):
        raise Obstacle("A map needs countries, US states, outlines or coordinates, and I found none.", "absent")
    sizes = [field for field in (*reading.fields, *(term.field for term in numbers)) if field.is_quantity]
    reading.measures = [Measure.raw(field) for field in (longitude, latitude, *sizes[:1])]
    reading.keys = [
        replace(k, role="label" if k.field.column.distinct > _MOST_COLORS else "color") for k in reading.keys
    ]
    return True


def _place(reading: Reading, catalog: Catalog, kinds: tuple[str, ...]) -> Field | None:
    columns = [column for table in reading.tables for column in schema.columns(catalog, table) if column.distinct > 1]
    return next((Field.of(column) for kind in kinds for column in columns if column.place == kind), None)


def _outlined_twin(field: Field, catalog: Catalog) -> Field | None:
    """The outlines may go with a place's code, where its name was chosen."""
    if field != schema.label_of(catalog, field.table):
        return None
    relations = catalog.relations(field.table) if len(catalog.names) > 1 else ()
    codes = [catalog.table(r.table).columns[r.column] for r in relations if r.parent == field.table]
    own = [column for column in schema.columns(catalog, field.table) if column.distinct == field.column.distinct]
    return next((Field.of(column) for column in (*codes, *own) if column.place in _OUTLINED), None)


def scatter(reading: Reading, numbers: list[Term], catalog: Catalog) -> bool:
    if len(numbers) + len(reading.measures) < 2 or not (
        reading.kind == "scatter" or _implied(reading, numbers, catalog)
    ):
        return False  # points over categories or time are a summary
    reading.kind = "scatter"
    if (reading.says("versus") and not reading.measures) or any(term.role == "by" for term in numbers[1:2]):
        numbers[:2] = numbers[1::-1]  # "y against x"
    numbers.sort(key=lambda term: _CHANNEL_ORDER.get(term.role, 1))
    reading.axes |= {term.role: term.field for term in numbers if term.role == "color"}
    if reading.measures and reading.keys:
        usual = [Measure(schema.usual_function(term.field), term.field.table, term.field) for term in numbers]
        reading.measures = usual + reading.measures
    elif reading.measures and len(numbers) == 1:
        reading.keys = [replace(numbers[0], role="x")]
    else:
        _one_point_a_row(reading, numbers, catalog)
    if len(reading.measures) > len(_CHANNEL_ORDER):
        raise Obstacle("A scatter plot shows at most four numbers: two axes, size and colour.")
    return True


def _one_point_a_row(reading: Reading, numbers: list[Term], catalog: Catalog) -> None:
    if any(measure.field is None for measure in reading.measures):
        raise Obstacle("Each point would be the same total. Say what one point stands for, as in “by city”.", "unclear")
    if reading.measures:
        reading.note("Nothing was named to group by, so each row is a point.")
    reading.measures = [Measure.raw(field) for field in (*(term.field for term in numbers), *reading.fields)]
    for number, key in enumerate(reading.keys):
        if _names_points(key) and key.role not in SERIES and not reading.says("grouped"):
            reading.keys[number] = replace(key, role="label")
    label = schema.label_of(catalog, reading.measures[0].table)
    if label and label.column.role != "identifier" and not reading.has_key("label") and not reading.is_keyed(label):
        reading.keys.append(Term(label, "label"))


def _implied(reading: Reading, numbers: list[Term], catalog: Catalog) -> bool:
    """Two numbers with no aggregate are set against each other, unless one is as good as a category."""
    if (
        reading.kind
        or reading.ranks
        or reading.transform
        or reading.function
        or (reading.says("family") and not reading.says("related"))
    ):
        return False
    if reading.measures:
        return len(reading.measures) == 2 and not numbers and reading.says("related", "points") and not reading.timeline
    if (
        reading.says("points")
        or reading.has_key("label")
        or any(term.role in ("size", "color") for term in numbers[2:])
    ):
        return True
    if {"x", "y"} <= {term.role for term in numbers if not term.field.is_discrete}:
        return True
    if _are_series(reading, numbers, catalog):
        return False
    discrete = [term for term in numbers if term.field.is_discrete]
    if len(numbers) > 2:
        return reading.says("versus", "related") and any(term.role in GROUPING for term in discrete)
    few_rows = (
        bool(reading.conditions) and numbers[0].field.column.count <= _MOST_COLORS and not reading.says("related")
    )
    if len(discrete) == 1 or few_rows:
        return False
    if reading.says("versus", "related", "distribution") or any(
        term.role in ("by", "per", "x", "y") for term in numbers
    ):
        return True
    asks_amounts = reading.conditions or reading.says("amount") or any(term.counted for term in numbers)
    return not (reading.keys or asks_amounts or grains.is_series(catalog, numbers[0].field.table))


def _are_series(reading: Reading, numbers: list[Term], catalog: Catalog) -> bool:
    """Over time, or for like figures such as the male and the female rate, "versus" compares and doesn't correlate."""
    first, second = (set(words_of(term.field.name)) - vocabulary().function_words for term in numbers[:2])
    alike = len(first & second) >= len(first | second) / 3
    named = any(
        key.field.column.distinct > key.field.column.count / 2
        and key.role in (*BY, "listed")
        and ("against" not in reading.words or key.field.column.distinct <= _MOST_COLORS)
        for key in reading.keys
    )
    few = any(key.role == "listed" and key.field.is_unique for key in reading.keys)
    ordered = few or any(key.field.is_time or key.field.column.order for key in reading.keys)
    grain = grains.grain_of(catalog, numbers[0].field.table)
    dated = any(f.is_timeline and (reading.restricts(f) or (alike and periods.days_apart(f) > 20)) for f in grain[-1:])
    return not reading.says("related") and (
        ordered or (alike and named) or (dated and len(grain) == 1 and "against" not in reading.words)
    )
