"""Decide what the numbers of a question are for: points, a distribution, keys, or measures."""

from dataclasses import replace

from askplot.catalog import Catalog
from askplot.planners.embedded import schema
from askplot.planners.embedded.completion.terms import GROUPING
from askplot.planners.embedded.reading import Field, Measure, Obstacle, Reading, Term
from askplot.retrieval import words_of

_FEW = 10  # a number with no more values than this is as good as a category
_LISTED_COLUMNS = 10
_MANY = 40  # a numeric key with more values than this is binned


def choose_shape(reading: Reading, catalog: Catalog) -> None:
    """Afterwards `terms` is empty: each has become a key or a measure."""
    measured = {
        part.field for measure in reading.measures for part in (measure, *measure.parts) if measure.function != "count"
    }
    numbers = [term for term in reading.terms if term.field not in measured]
    needed = [term for term in numbers if not term.optional]
    if "counted" in reading.tones and not any(
        term.counted and not term.role == "distinct" for term in needed if _is_amount(term, reading)
    ):
        if not any(measure.function in ("count", "distinct", "rate") or measure.per for measure in reading.measures):
            reading.add_measure(Measure("count", _counted_table(reading)))
    on_groups = [c.measure for c in reading.conditions if c.measure and c.measure.field and c.measure.field.is_quantity]
    if not needed and not reading.measures:
        reading.measures = on_groups[:1]  # "teams whose average age is over 30" shows that average
    if (
        "amount" in reading.tones
        and not numbers
        and not reading.measures
        and not schema.principal_quantity(catalog, reading.tables[0])
    ):
        if not reading.tones & {"counted", "changed"} and reading.transform is None and "much" in reading.words:
            raise Obstacle("How much of what? I found no column of amounts in that question.", "absent")
    if not needed and not reading.measures and (reading.keys or reading.kind or reading.ranks or reading.function):
        needed = numbers[:1] if _shows_conditions(reading, catalog) else []
    reading.terms = []
    for shape in (_coefficient, _places, _points, _spread):
        if shape(reading, needed, catalog):
            return
    _summary(reading, needed, catalog)


def _is_amount(term: Term, reading: Reading) -> bool:
    return term.role not in GROUPING and "count rows" not in reading.tones


def _counted_table(reading: Reading) -> str:
    return reading.keys[0].field.table if reading.keys else reading.tables[0]


def _shows_conditions(reading: Reading, catalog: Catalog) -> bool:
    """ "cities with over a million people" shows their people, but "cheap products by type" counts them."""
    grains = [schema.grain_of(catalog, key.field.table) for key in reading.keys]
    named = any(
        key.field in grain or key.field.column.distinct == key.field.column.count
        for key, grain in zip(reading.keys, grains, strict=True)
    )
    return bool(reading.function) or reading.ranks or named


def _raw(term: Term) -> Measure:
    return Measure("value", term.field.table, term.field)


def _coefficient(reading: Reading, numbers: list[Term], catalog: Catalog) -> bool:
    if "coefficient" not in reading.tones or reading.kind == "scatter":
        return False
    if len(numbers) != 2:
        raise Obstacle("A correlation needs two columns of numbers. Which two?", "unclear")
    reading.measures = [Measure("correlation", numbers[0].field.table, parts=tuple(map(_raw, numbers)))]
    reading.keys = [key for key in reading.keys if not _names_rows(key, catalog)]
    return True


def _names_rows(key: Term, catalog: Catalog) -> bool:
    column = key.field.column
    return key.role == "label" or (
        column.distinct > max(0.5 * column.count, 12) and key.field.grain in (None, "auto", "day")
    )


def _places(reading: Reading, numbers: list[Term], catalog: Catalog) -> bool:
    """A map shades places that it has outlines for, and otherwise draws each row at its coordinates."""
    if reading.kind != "map" or any(
        key.field.column.place in ("country", "us_state", "region") for key in reading.keys
    ):
        return False
    columns = [column for table in reading.tables for column in schema.columns(catalog, table)]
    found = {
        kind: next((Field.of(c) for c in columns if c.place == kind and c.distinct > 1), None)
        for kind in ("country", "us_state", "region", "longitude", "latitude")
    }
    area = found["country"] or found["us_state"] or found["region"]
    longitude, latitude = found["longitude"], found["latitude"]
    numbers[:] = [term for term in numbers if term.field not in (longitude, latitude)]
    for key in reading.keys:  # the outlines may go with an id, where its name was chosen
        coded = (
            [r for r in catalog.relations(key.field.table) if r.parent == key.field.table]
            if len(catalog.names) > 1
            else []
        )
        shapes = [catalog.table(r.table).columns[r.column] for r in coded] + schema.columns(
            catalog, key.field.table
        ) * (key.field == schema.label_of(catalog, key.field.table))
        if shape := next((column for column in shapes if column.place in ("country", "us_state", "region")), None):
            reading.keys = [Term(Field.of(shape), "x") if other is key else other for other in reading.keys]
            return False
    pinned = any(condition.field == area and condition.pins for condition in reading.conditions)
    if (
        area
        and not reading.keys
        and not pinned
        and not (longitude and latitude and reading.tones & {"where", "points"})
    ):
        reading.keys = [Term(area, "x")]
        return False
    if not (longitude and latitude):
        raise Obstacle(
            "A map needs countries, US states, outlines or coordinates, and I found none for this.", "absent"
        )
    sizes = [replace(m, function="value") for m in reading.measures if m.field and m.field.is_quantity] + [
        _raw(term) for term in numbers
    ]
    reading.measures = [
        Measure("value", longitude.table, longitude),
        Measure("value", latitude.table, latitude),
        *sizes[:1],
    ]
    reading.keys = [replace(key, role="label" if key.field.column.distinct > 30 else "color") for key in reading.keys]
    return True


def _points(reading: Reading, numbers: list[Term], catalog: Catalog) -> bool:
    if reading.kind != "scatter" and not _implies_points(reading, numbers, catalog):
        return False
    if len(numbers) + len(reading.measures) < 2:
        return False  # points over categories or time are a summary
    reading.kind = "scatter"
    if ("versus" in reading.tones and not reading.measures) or any(term.role == "by" for term in numbers[1:2]):
        numbers[:2] = numbers[1::-1]  # "y against x"
    numbers.sort(key=lambda term: {"x": 0, "y": 2, "size": 3, "color": 4}.get(term.role, 1))
    if reading.measures and not reading.keys and len(numbers) == 1:
        reading.keys = [replace(numbers[0], role="x")]
    elif reading.measures and reading.keys:
        reading.measures = [
            Measure(schema.usual_function(term.field), term.field.table, term.field) for term in numbers
        ] + reading.measures
    elif any(measure.field is None for measure in reading.measures):
        raise Obstacle("Each point would be the same total. Say what one point stands for, as in “by city”.", "unclear")
    else:
        if reading.measures:
            reading.note("Nothing was named to group by, so each row is a point.")
        reading.measures = [*map(_raw, numbers), *(replace(measure, function="value") for measure in reading.measures)]
        reading.keys = [
            replace(key, role="label")
            if _names_rows(key, catalog) and key.role not in ("color", "facet") and "grouped" not in reading.tones
            else key
            for key in reading.keys
        ]
        label = schema.label_of(catalog, numbers[0].field.table) if numbers else None
        if (
            label
            and label.column.role != "identifier"
            and all(key.role != "label" and key.field != label for key in reading.keys)
        ):
            reading.keys.append(Term(label, "label"))
    if len(reading.measures) > 4:
        raise Obstacle("A scatter plot shows at most four numbers: two axes, size and colour.")
    return True


def _implies_points(reading: Reading, numbers: list[Term], catalog: Catalog) -> bool:
    """Two numbers with no aggregate are set against each other, unless one is as good as a category."""
    related = bool(reading.tones & {"versus", "related", "points"})
    if reading.kind or reading.ranks or reading.transform or reading.function:
        return False
    if reading.measures:
        return (
            len(reading.measures) == 2
            and not numbers
            and bool(reading.tones & {"related", "points"})
            and not reading.timeline
        )
    if len(numbers) < 2 or (
        len(numbers) > 2 and not any(term.role in ("size", "color") for term in numbers) and not related
    ):
        return False
    if "points" in reading.tones or any(key.role == "label" for key in reading.keys):
        return True
    if any(key.field.is_time or key.field.column.order for key in reading.keys) and "related" not in reading.tones:
        return False
    if (
        any(
            key.role in ("by", "each", "per") and key.field.column.distinct > 0.5 * key.field.column.count
            for key in reading.keys
        )
        and _are_siblings(numbers)
        and "related" not in reading.tones
    ):
        return False
    if len(numbers) == 2 and sum(_is_discrete(term.field) for term in numbers) == 1:
        return False
    if len(numbers) > 2 and not any(term.role in ("size", "color") for term in numbers):
        return any(_is_discrete(term.field) and term.role in GROUPING for term in numbers)
    paired = (
        related
        or "distribution" in reading.tones
        or any(term.role in ("by", "per", "x", "y", "size") for term in numbers)
    )
    return paired or not (
        reading.keys
        or reading.conditions
        or "amount" in reading.tones
        or any(t.counted for t in numbers)
        or schema.grain_of(catalog, numbers[0].field.table)[-1:]
        == tuple(schema.timelines(catalog, numbers[0].field.table)[:1])
        != ()
    )


def _are_siblings(numbers: list[Term]) -> bool:
    """Like figures for different groups, such as the male and the female rate, are compared and not correlated."""
    first, second = (set(words_of(term.field.name)) for term in numbers[:2])
    return len(first & second) >= len(first | second) / 2


def _is_discrete(field: Field) -> bool:
    column = field.column
    return column.distinct <= _FEW and column.count >= 5 * column.distinct


def _spread(reading: Reading, numbers: list[Term], catalog: Catalog) -> bool:
    """A histogram or box plot of one number."""
    only_counts = all(measure.function == "count" for measure in reading.measures)
    if reading.kind == "box" and not numbers and reading.measures and reading.measures[0].field:
        numbers, only_counts = [Term(reading.measures[0].field)], True
    if (len(numbers) == 2 and reading.kind in ("box", "histogram")) or (
        len(numbers) == 2 and "distribution" in reading.tones and not reading.measures
    ):
        key = min(numbers, key=lambda term: (term.role not in GROUPING, term.field.column.distinct))
        if key.field.column.distinct <= _MANY:
            reading.keys.append(key)
            numbers.remove(key)
    if len(numbers) != 1 or not only_counts or reading.function or reading.ranks or reading.transform:
        return False
    number = numbers[0]
    if (
        reading.kind == "histogram"
        and reading.keys
        and (reading.order or any(key.field.column.distinct > 12 or key.field.dated for key in reading.keys))
    ):
        return False  # many people call any bar chart a histogram
    if reading.kind not in ("box", "histogram"):
        kind = _implied_spread(reading, number, catalog)
        if kind is None:
            return False
        reading.kind = kind
    if reading.kind == "histogram" and (reading.width or _is_discrete(number.field)):
        reading.kind = "bar" if not reading.width else "histogram"
        reading.keys.insert(0, Term(replace(number.field, width=reading.width), "x"))
        reading.measures = [Measure("count", number.field.table)]
    else:
        reading.measures = [_raw(number)]
    return True


def _implied_spread(reading: Reading, number: Term, catalog: Catalog) -> str | None:
    column = number.field.column
    spread = bool(reading.tones & {"distribution", "binned"})
    if (
        reading.kind not in (None, "bar")
        or reading.timeline
        or (reading.tones & {"where", "which", "when"} and not spread and not reading.measures)
    ):
        return None
    if reading.measures:  # "count by weight"
        return "histogram" if (column.distinct > _MANY and not reading.order) or reading.width or reading.bins else None
    if reading.keys:
        few = all(key.field.column.distinct <= _MANY for key in reading.keys)
        if spread and _is_discrete(number.field):
            return "histogram"
        return (
            "box"
            if spread and few and reading.kind is None and not (column.additive and "spread" not in reading.tones)
            else None
        )
    asks_amount = (
        number.counted or "amount" in reading.tones or reading.conditions or reading.tones & {"changed", "per capita"}
    )
    return (
        "histogram"
        if spread
        or not (
            asks_amount
            or reading.tones & {"latest", "whole"}
            or schema.grain_of(catalog, column.table)[-1:] == tuple(schema.timelines(catalog, column.table)[:1]) != ()
        )
        else None
    )


def _summary(reading: Reading, numbers: list[Term], catalog: Catalog) -> None:
    """Measures by keys. A number is a key only where something else is there to measure."""
    for term in _numeric_keys(reading, numbers):
        numbers.remove(term)
        column = term.field.column
        width = reading.width or (
            _bin_width(column.minimum, column.maximum, reading.bins)
            if reading.bins or (column.distinct > _MANY and reading.kind not in ("line", "scatter"))
            else None
        )
        key = replace(term, field=replace(term.field, width=width))
        reading.keys.insert(
            0
            if term.role in ("x", "")
            or not any(k.role in ("by", "each", "per") for k in reading.keys)
            or term.field.column.distinct > 3
            else len(reading.keys),
            key,
        )
    function = reading.function or (
        "mean" if {"contrast", "habit"} <= reading.tones and not any(term.counted for term in numbers) else "default"
    )
    for term in numbers:
        reading.add_measure(Measure(function, term.field.table, term.field, number=reading.fraction))
    if not reading.measures:
        _assume_measure(reading, catalog)
    if reading.kind in ("histogram", "box"):
        if reading.kind == "box":
            raise Obstacle("A box plot needs a column of numbers. Which one?", "unclear")
        reading.kind = "bar"


def _numeric_keys(reading: Reading, numbers: list[Term]) -> list[Term]:
    ranked = (
        reading.ranks
        or any(key.role == "ranked" for key in reading.keys)
        or (reading.order and reading.keys and not reading.measures)
    )
    marked = [
        t for t in numbers if t.role in GROUPING and not (ranked and t.role in ("by", "per") and not reading.measures)
    ]
    if reading.measures:
        unmarked = [term for term in numbers if term not in marked and term.role not in ("y", "measure")]
        alone = not marked and not any(key.role not in ("color", "facet") for key in reading.keys)
        keyed = [
            t
            for t in unmarked
            if (_is_discrete(t.field) and not (t.counted and t.field.column.additive))
            or ("count rows" in reading.tones and t.counted)
        ]
        charted = (
            reading.kind
            or reading.tones & {"versus", "related", "each", "distribution"}
            or any(_is_discrete(t.field) for t in unmarked)
            or all(m.function == "count" for m in reading.measures)
        )
        return marked + (unmarked[:1] if alone and charted else keyed)
    if len(numbers) < 2:
        lone = marked and (
            not reading.keys
            or (_is_discrete(marked[0].field) and all(k.role in GROUPING or k.entity for k in reading.keys))
        )
        return marked if lone or ((numbers and not reading.keys and reading.kind == "pie") and marked) else []
    discrete = [term for term in numbers if _is_discrete(term.field)]
    if len(discrete) == 1 and (not reading.keys or discrete[0] in marked or reading.tones & {"versus", "related"}):
        return discrete
    if marked and len(marked) < len(numbers):
        return marked
    versus = (
        reading.kind in ("bar", "line", "area") and not reading.keys and "versus" in reading.tones and len(numbers) == 2
    )
    return [min(numbers, key=lambda term: term.field.column.distinct)] if versus else []


def _bin_width(low: float, high: float, bins: int | None) -> float:
    rough = (high - low) / (bins or 12) or 1
    if bins:
        return float(f"{rough * 1.005:.3g}")
    power = 10 ** int(f"{rough:e}".partition("e")[2])
    return float(next(step * power for step in (1, 2, 5, 10) if step * power >= rough))


def _assume_measure(reading: Reading, catalog: Catalog) -> None:
    """With nothing named, rows are counted, unless each is one reading of a quantity."""
    table = _counted_table(reading) if reading.keys or reading.tables else ""
    if not table or not (reading.keys or reading.conditions or reading.named_tables or reading.function):
        raise Obstacle("I couldn't tell what to show.", "unclear")
    grain = schema.grain_of(catalog, table)
    named = {key.field.bare for key in reading.keys} | {each.bare for c in reading.conditions for each in c.fields}
    named |= {
        part
        for each in grain
        if each.month
        for part in (replace(each, month=None), each.month)
        if part in named and (named.add(each) or True)
    }
    alone = (
        len(reading.tables) < 2
        and grain
        and (named & set(grain) or not reading.keys)
        and reading.transform != "share"
        and (grain[-1].is_timeline or len(reading.keys) < 2)
    )
    main = schema.tally(catalog, table) or (schema.main_quantity(catalog, table) if alone else None)
    if main is None and (reading.function or "amount" in reading.tones):
        main = schema.principal_quantity(catalog, table)
    if main and main.name.lower() not in reading.words and len(schema.quantities(catalog, table)) > 1:
        reading.note(f"No quantity was named, so {main.name} was used.")
    if main:
        reading.add_measure(Measure(reading.function or "default", table, main))
    elif reading.function not in (None, "sum") or (
        alone
        and schema.quantities(catalog, table)
        and (reading.ranks or grain[-1].is_timeline)
        and not (reading.tones & {"which", "list"} and not reading.ranks)
    ):
        raise Obstacle(
            "Which quantity do you mean?",
            "unclear",
            choices=[field.name for field in schema.quantities(catalog, table)],
        )
    elif (
        not reading.keys
        and reading.conditions
        and ("list" in reading.tones or reading.kind == "table")
        and reading.kind in (None, "table")
        and not (
            reading.ranks
            or reading.transform
            or reading.tones & {"changed", "difference", "rate", "per capita", "distribution"}
        )
    ):
        _list_whole_rows(reading, catalog, table)
    elif _lists_rows(reading, catalog, table):
        reading.kind = "table"
    else:
        reading.add_measure(Measure("count", table))


def _list_whole_rows(reading: Reading, catalog: Catalog, table: str) -> None:
    """ "show the cancelled orders": the rows themselves, beginning with their names and what was asked about."""
    asked = [
        field.bare
        for condition in reading.conditions
        for field in condition.fields
        if field.table == table and not field.month
    ]
    rest = [Field.of(column) for column in schema.columns(catalog, table) if column.role != "text" and column.count]
    shown = list(dict.fromkeys(filter(None, (schema.label_of(catalog, table), *asked, *rest))))
    reading.measures = [Measure("value", table, field) for field in shown[:_LISTED_COLUMNS]]
    reading.kind = "table"


def _lists_rows(reading: Reading, catalog: Catalog, table: str) -> bool:
    """ "which countries are in Asia": counting would only give 1 for each."""
    if (
        reading.kind not in (None, "table")
        or reading.ranks
        or reading.transform
        or not reading.keys
        or "distribution" in reading.tones
    ):
        return False
    grain = schema.grain_of(catalog, table)
    unique = any(
        key.field in grain or key.field.column.distinct == key.field.column.count
        for key in reading.keys
        if not key.field.grain
    )
    return unique and all(key.role in ("", "ranked") for key in reading.keys)
