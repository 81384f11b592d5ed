"""Choose the kind of chart, put each key on a channel, and settle the order."""

from dataclasses import replace

from askplot.catalog import Catalog
from askplot.planners.embedded import periods
from askplot.planners.embedded.reading import Field, Measure, Obstacle, Order, Reading, Term

_DAYS_IN = {"week": 7, "month": 31, "quarter": 92, "year": 366, "decade": 3653}
_SERIES = 12
_MOST_LISTED = 10_000
_LONG_RANKING = 25
_SHORT_RANKING = 10
_KEYS_TAKEN = {"pie": (1, 2), "heatmap": (2, 3), "sankey": (2, 2), "treemap": (1, 2), "map": (1, 2), "box": (0, 3)}


def size_of(field: Field, reading: Reading) -> float:
    """About how many values a key has."""
    for condition in reading.conditions:
        if condition.field == field and not condition.negated and condition.op in ("in", "any"):
            return len(condition.values or condition.parts)
    if field.grain in _DAYS_IN and field.column.dated:
        first, last = periods.extent(field)
        spans = [c.values for c in reading.conditions if c.field == field.bare and c.op == "during" and all(c.values)]
        return min((end - start).days / _DAYS_IN[field.grain] + 1 for start, end in [(first, last), *spans])
    known = {"weekday": 7, "month_of_year": 12, "quarter_of_year": 4, "hour_of_day": 24, "day_of_month": 31}
    return len(field.bands) or (12 if field.width else known.get(field.grain or "", field.column.distinct))


def drop_constant_keys(reading: Reading, catalog: Catalog) -> None:
    """A column that a condition fixes adds no breakdown to the others."""
    if reading.transform == "share" and not reading.keys:
        raise Obstacle("A share of what? Name the part, as in “share by region” or “share from Texas”.", "unclear")
    reading.doubt += sum(0.15 for key in reading.keys if key.role == "each" and size_of(key.field, reading) == 1)
    varying = [key for key in reading.keys if size_of(key.field, reading) > 1]
    if varying and len(varying) < len(reading.keys):
        reading.doubt += 0.1 * sum(key.field.column.distinct == 1 for key in reading.keys)
        reading.keys = varying
    reading.doubt += sum(
        0.2 for key in reading.keys if key.field.column.distinct <= 1 or key.field.column.role == "text"
    )
    reading.doubt += 0.2 * max(len(reading.keys) - 2, 0)


def choose_kind(reading: Reading, catalog: Catalog) -> None:
    keys = [key for key in reading.keys if key.role != "label"]
    if (reading.kind == "value" and keys) or reading.kind is None:
        reading.kind = _suitable_kind(reading, keys)
    if reading.kind == "sankey" and len(keys) < 2 and reading.timeline:
        reading.kind = "line"  # "the flow of visitors over time"
    low, high = _KEYS_TAKEN.get(reading.kind, (0, 3))
    if reading.kind == "map" and reading.is_raw:
        low = 0
    several = (len(reading.measures) > 1 and not reading.is_raw) or (
        len(reading.measures) > 1 and reading.kind in ("bar", "pie")
    )
    if (
        not keys
        and reading.kind in ("bar", "pie", "line", "area", "treemap", "scatter")
        and not (several and reading.kind != "scatter")
        and not (reading.kind == "scatter" and reading.is_raw)
    ):
        raise Obstacle(f"A {reading.kind} chart needs something to break the figure down by. By what?", "unclear")
    if len(keys) < low and not (several and not keys and reading.kind in ("pie", "treemap")):
        raise Obstacle(f"A {reading.kind} chart needs {low} things to group by.", "unclear")
    if len(keys) > high and reading.kind != "table":
        raise Obstacle(f"That is {len(keys)} breakdowns at once, and one {reading.kind} chart can show {high}.")
    if (len(reading.measures) > 1 and keys and reading.kind in ("pie", "heatmap", "sankey", "treemap")) or (
        len(keys) + (len(reading.measures) > 1) > 3 and reading.kind in ("bar", "line", "area")
    ):
        raise Obstacle(f"A {reading.kind} chart can't show so many figures at once. Which one do you mean?", "unclear")


def _suitable_kind(reading: Reading, keys: list[Term]) -> str:
    if not keys:
        alike = (
            len({(measure.function, measure.field and measure.field.column.unit) for measure in reading.measures}) == 1
        )
        compared = len(reading.measures) > 2 or reading.tones & {"versus", "compare"} or reading.order
        return "bar" if len(reading.measures) > 1 and alike and compared else "value"
    if len(keys) > 3:
        return "table"
    sizes = sorted(size_of(key.field, reading) for key in keys)
    cycles = [key for key in keys if key.field.is_time and not key.field.is_timeline]
    if (
        len(keys) == 2
        and len(reading.measures) == 1
        and not reading.ranks
        and (len(cycles) == 2 or (sizes[0] > _SERIES and not reading.timeline and sizes[1] <= 40))
    ):
        return "heatmap"
    timed = [
        key
        for key in keys
        if key.field.is_timeline or (key in cycles and len(keys) > 1 and size_of(key.field, reading) > 7)
    ]
    flowing = any(size_of(key.field, reading) > 2 and key.role not in ("color", "facet", "ranked") for key in timed)
    by_value = reading.order is not None and reading.order.by != "label" and reading.order.by is not None
    return (
        "line"
        if flowing and not by_value and not reading.layout & {"stack", "group", "percent", "horizontal"}
        else "bar"
    )


def assign_channels(reading: Reading, catalog: Catalog) -> None:
    """The keys end up in the order x, colour, panel; each role says which."""
    if reading.kind == "table":
        return
    labels = [key for key in reading.keys if key.role == "label"]
    keys = [key for key in reading.keys if key.role != "label"]
    if labels and not keys and not reading.is_raw and reading.kind != "scatter":
        keys, labels = labels, []

    def claim_to_x(key: Term) -> tuple[bool, ...]:
        place = reading.kind == "map" and key.field.column.place is not None
        timed = key.field.is_time and size_of(key.field, reading) > 2 and reading.kind != "sankey"
        return (
            not place,
            key.role != "x",
            key.role == "facet",
            key.role == "color" and not timed,
            not timed,
            key.role != "ranked",
            key.role == "listed",
        )

    keys.sort(key=claim_to_x)
    if reading.kind == "treemap":
        keys.sort(key=lambda key: -size_of(key.field, reading))  # the finer key gives the leaves
    channels = ["x", "color", "facet"]
    if reading.kind in ("scatter", "histogram", "map") and (reading.is_raw or len(reading.measures) > 1):
        channels.remove("x")
        if (
            reading.kind == "scatter"
            and not reading.is_raw
            and keys
            and size_of(keys[0].field, reading) > _SERIES
            and keys[0].role not in ("color", "facet")
            and "grouped" not in reading.tones
        ):
            channels.insert(0, "label")
    elif reading.kind in ("pie", "map") or (len(reading.measures) > 1 and len(keys) > 1):
        channels.remove("color")
    if len(keys) > len(channels):
        raise Obstacle(f"That is {len(keys)} breakdowns at once, which one chart can't show.")
    assigned = []
    for number, key in enumerate(keys):
        last = (
            number == len(keys) - 1 and channels[number] != "x" and reading.kind not in ("heatmap", "sankey", "treemap")
        )
        role = "facet" if key.role == "facet" and last else channels[number]
        if key.role == "ranked":
            reading.ranked = key.field
        if key.role == "each" and reading.ranks and len(keys) > 1:
            reading.within = key.field
        assigned.append(replace(key, role=role))
    reading.keys = assigned + labels[:1]


def settle_order(reading: Reading, catalog: Catalog) -> None:
    """Resolve what is sorted by, and cut a long ranking to its end."""
    if reading.kind == "table" and not reading.keys and catalog.table(reading.root).rows > _MOST_LISTED:
        reading.limit = _MOST_LISTED
        reading.note(f"At most {_MOST_LISTED:,} rows are listed.", "truncated")
    if not reading.keys or (reading.kind in ("scatter", "histogram", "box") and reading.is_raw):
        reading.order = None
        return
    first = reading.keys[0].field
    if reading.order:
        by = _sorted_by(reading, reading.order.by)
        descending = by != "label" if reading.order.descending is None else reading.order.descending
        reading.order = Order(descending, by)
        if reading.limit and not reading.extreme:
            reading.extreme = "high" if descending else "low"
    if (
        reading.ranks
        and reading.limit is None
        and len(reading.keys) == 1
        and size_of(first, reading) > _LONG_RANKING
        and reading.kind == "bar"
    ):
        reading.limit = _SHORT_RANKING
    if reading.ranks and reading.limit is None and reading.within:
        reading.limit = 1


def _sorted_by(reading: Reading, by: object) -> str | Measure:
    first = reading.keys[0].field
    if not reading.measures:
        return "label"
    if by is None:
        return "label" if first.is_timeline and reading.kind in ("line", "area") else "value"
    if isinstance(by, Measure):
        return by if by in reading.measures else "value"
    if not isinstance(by, Field):
        return str(by)
    if any(
        (key.field.table, key.field.name) == (by.table, by.name) or key.field.name == by.name for key in reading.keys
    ):
        return "label"
    if shown := next((measure for measure in reading.measures if measure.field == by), None):
        return "value" if shown is reading.measures[0] else shown
    if (
        by.table not in (reading.root, *(join.table for join in reading.joins))
        or reading.transform
        or reading.measures[0].per
        or reading.limit
        or reading.ranks
    ):
        return "value" if by.is_quantity else "label"
    return Measure("value" if reading.is_raw else "mean" if by.is_quantity else "min", by.table, by)
