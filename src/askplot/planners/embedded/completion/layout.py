"""Choose the kind of chart, put each key on a channel, and settle the order."""

from dataclasses import replace
from functools import partial

from askplot.catalog import Catalog
from askplot.planners.embedded import periods
from askplot.planners.embedded.reading import SERIES, Field, Measure, Obstacle, Order, Reading, SortKey, Term

_DAYS_IN = {"week": 7, "month": 31, "quarter": 92, "year": 366, "decade": 3653}
_CYCLE_SIZES = {"weekday": 7, "month_of_year": 12, "quarter_of_year": 4, "hour_of_day": 24, "day_of_month": 31}
_MOST_SERIES = 12
_MOST_CELLS_ACROSS = 40
_MOST_LISTED = 10_000
_LONG_RANKING, _SHORT_RANKING = 25, 10
# The fewest and the most keys of each kind of chart, where it has one measure.
_KEYS = {"pie": (1, 2), "heatmap": (2, 3), "sankey": (2, 2), "treemap": (1, 2), "map": (1, 2), "table": (0, 99)}
_KEYS |= dict.fromkeys(("bar", "line", "area", "scatter"), (1, 3))
_NESTED = ("heatmap", "sankey", "treemap")


def size_of(field: Field, reading: Reading) -> float:
    """About how many values a key has."""
    for condition in reading.conditions:
        if condition.field == field and not condition.negated and condition.op in ("in", "any"):
            return len(condition.values or condition.parts)
    if field.grain in _DAYS_IN and field.column.dated:
        return periods.days_covered(reading, field) / _DAYS_IN[field.grain] + 1
    if field.bands or field.width:
        return len(field.bands) or _MOST_SERIES
    return _CYCLE_SIZES.get(field.grain or "", field.column.distinct)


def weigh_keys(reading: Reading, catalog: Catalog) -> None:
    """A key with one value adds nothing to the others. It, or prose, or a third key, casts doubt on the reading."""
    constant = [key for key in reading.keys if size_of(key.field, reading) <= 1]
    idle = [key for key in constant if key.role == "each" or key.field.column.distinct <= 1]
    reading.keys = [key for key in reading.keys if key not in constant] or reading.keys
    if (
        any(key.field.width and key.field.bare in reading.fields for key in reading.keys)
        and reading.measures[0].function != "count"
    ):
        raise Obstacle("I couldn't tell what to group by.", "unclear")
    prose = [key for key in reading.keys if key.field.column.role == "text"]
    reading.doubt += 0.15 * len(idle) + 0.2 * (len(prose) + len(reading.keys[2:]))


def check_transform(reading: Reading, catalog: Catalog) -> None:
    if reading.says("family") and reading.limit and reading.keys:
        raise Obstacle("I can rank those columns at one time or for one thing. Say which, as in “in 2020”.", "unclear")
    if reading.transform == "share" and not reading.keys:
        raise Obstacle("A share of what? Name the part, as in “share by region” or “share from Texas”.", "unclear")
    if reading.transform and (not reading.measures or not reading.keys or (reading.kind or "") in ("histogram", "box")):
        raise Obstacle("I couldn't tell what to accumulate or compare. Name a figure and a period.", "unclear")
    if reading.transform not in (None, "share") and not any(
        key.field.is_time or (reading.transform in ("running", "rolling") and key.field.column.numeric)
        for key in reading.keys
    ):
        raise Obstacle("That needs two times or a period, as in “from 2019 to 2020” or “by year”.", "unclear")
    if reading.step and reading.transform in ("change", "growth") and not reading.timeline:
        raise Obstacle(f"A change on the {reading.step} before needs dates, as in “by month”.", "unclear")
    if reading.transform and any(
        m.field and not m.field.column.numeric and m.function in ("min", "max") for m in reading.measures
    ):
        raise Obstacle("I can't do that arithmetic on dates.")


def choose_kind(reading: Reading, catalog: Catalog) -> None:
    keys = [key for key in reading.keys if key.role != "label" or not reading.is_raw]
    if reading.kind is None or (reading.kind == "value" and keys):
        reading.kind = _suitable_kind(reading, keys)
    if reading.kind == "sankey" and len(keys) < 2 and reading.timeline:
        reading.kind = "line"  # "the flow of visitors over time"
    kind, several = reading.kind, len(reading.measures) > 1
    fewest, most = _KEYS.get(kind, (0, 3))
    # Points need no key, and several figures can stand side by side.
    keyless = (
        several
        and not keys
        and (reading.is_raw or kind not in ("scatter", "map"))
        and kind not in ("heatmap", "sankey")
    )
    if len(keys) < fewest and not keyless:
        raise Obstacle(
            f"A {kind} chart needs {'two things' if fewest > 1 else 'something'} to group by. What?", "unclear"
        )
    if len(keys) > most:
        raise Obstacle(f"That is {len(keys)} breakdowns at once, and one {kind} chart can show {most}.")
    if several and keys and (kind in ("pie", *_NESTED) or (kind == "map" and not reading.is_raw)):
        raise Obstacle(f"A {kind} chart shows one figure at a time. Which one do you mean?", "unclear")


def _suitable_kind(reading: Reading, keys: list[Term]) -> str:
    measures = reading.measures
    if not keys:
        alike = len({(m.function, m.field and m.field.column.unit) for m in measures}) == 1
        compared = len(measures) > 2 or reading.says("versus", "compare", "family") or reading.order
        plain = not any(m.per or (m.field and not m.field.column.numeric) for m in measures)
        return "bar" if len(measures) > 1 and alike and compared and plain else "value"
    if len(keys) > 3 or any(m.field and m.field.column.dated and m.function in ("min", "max") for m in measures):
        return "table"
    sizes = {key: size_of(key.field, reading) for key in keys}
    cycles = [key for key in keys if key.field.is_time and not key.field.is_timeline]
    crowded = not reading.timeline and all(_MOST_SERIES < size <= _MOST_CELLS_ACROSS for size in sizes.values())
    if len(keys) == 2 and len(measures) == 1 and not reading.ranks and (len(cycles) == 2 or crowded):
        return "heatmap"
    times = [key for key in keys if key.field.is_timeline or (key in cycles and len(keys) > 1 and sizes[key] > 7)]
    flows = any(sizes[key] > 2 and key.role not in (*SERIES, "ranked") for key in times)
    by_value = reading.order is not None and reading.order.by not in ("label", None)
    return (
        "line" if flows and not by_value and not reading.layout & {"stack", "group", "percent", "horizontal"} else "bar"
    )


def assign_channels(reading: Reading, catalog: Catalog) -> None:
    """The keys end up in the order x, colour, panel; each role says which."""
    if reading.kind == "table":
        return
    labels = [key for key in reading.keys if key.role == "label" and reading.kind in ("scatter", "map")]
    keys = sorted((key for key in reading.keys if key not in labels), key=partial(_claim_to_x, reading))
    channels = _channels(reading, keys, bool(labels))
    if len(keys) > len(channels):
        raise Obstacle(f"That is {len(keys)} breakdowns at once, which one chart can't show.")
    reading.ranked = next((key.field for key in keys if key.role == "ranked"), None)
    if reading.ranks and len(keys) > 1:
        apart = ("each", "per") if reading.ranked and reading.limit else ("each",)
        reading.within = next(
            (key.field for key in keys if (key.role in apart and not key.field.is_time) or key.role == "each"), None
        )
    if keys and keys[-1].role == "facet" and channels[len(keys) - 1] == "color" and reading.kind not in _NESTED:
        channels.remove("color")
    reading.keys = [replace(key, role=channel) for key, channel in zip(keys, channels, strict=False)] + labels[:1]


def _claim_to_x(reading: Reading, key: Term) -> tuple[float, ...]:
    """The lower, the stronger."""
    if reading.kind == "treemap":
        return (-size_of(key.field, reading),)  # the finer key gives the leaves
    mapped = reading.kind == "map" and key.field.column.place is not None
    timed = key.field.is_time and size_of(key.field, reading) > 2 and reading.kind != "sankey"
    asked_elsewhere = 2 if key.role == "facet" else key.role == "color" and not timed
    return not mapped, key.role != "x", asked_elsewhere, not timed, key.role != "ranked", key.role == "listed"


def _channels(reading: Reading, keys: list[Term], labelled: bool) -> list[str]:
    several = len(reading.measures) > 1
    if (reading.kind in ("scatter", "map") and several) or (reading.kind == "histogram" and reading.is_raw):
        many = bool(keys) and size_of(keys[0].field, reading) > _MOST_SERIES and keys[0].role not in SERIES
        names_points = many and not (reading.is_raw or labelled or reading.says("grouped"))
        return ["label", *SERIES] if names_points else list(SERIES)
    return ["x", "facet"] if several or reading.kind in ("pie", "map") else ["x", *SERIES]


def settle_order(reading: Reading, catalog: Catalog) -> None:
    """Resolve what is sorted by, and cut a long ranking to its end."""
    if not reading.keys or (reading.is_raw and reading.kind in ("scatter", "histogram", "box")):
        reading.order = reading.order if not reading.keys and reading.kind != "table" else None
        if reading.kind == "table" and catalog.table(reading.root).rows > _MOST_LISTED:
            reading.limit = _MOST_LISTED
            reading.note(f"At most {_MOST_LISTED:,} rows are listed.", "truncated")
        return
    if reading.order:
        by = _sorted_by(reading, reading.order.by) if reading.measures else "label"
        reading.order = Order(by != "label" if reading.order.descending is None else reading.order.descending, by)
        if reading.limit and not reading.extreme:
            reading.extreme = "high" if reading.order.descending else "low"
    if reading.ranks and reading.limit is None:
        long = (
            reading.kind == "bar" and len(reading.keys) == 1 and size_of(reading.keys[0].field, reading) > _LONG_RANKING
        )
        reading.limit = 1 if reading.within else _SHORT_RANKING if long else None


def _sorted_by(reading: Reading, by: SortKey | None) -> SortKey:
    if by is None:
        return "label" if reading.keys[0].field.is_timeline and reading.kind in ("line", "area") else "value"
    if isinstance(by, Measure):
        return by if by in reading.measures else "value"
    if not isinstance(by, Field):
        return by
    if any(key.field.name == by.name for key in reading.keys):
        return "label"
    if "name" in by.name.lower() and by not in reading.fields:
        return "label"
    if shown := next((measure for measure in reading.measures if measure.field == by), None):
        return "value" if shown is reading.measures[0] else shown
    # Only a query of one step can still reach a column that it doesn't show.
    one_step = not (reading.transform or reading.measures[0].per or reading.ranks or reading.limit)
    if one_step and len(reading.keys) == 1 and by.table in (reading.root, *(join.table for join in reading.joins)):
        return Measure("value" if reading.is_raw else "mean" if by.is_quantity else "min", by.table, by)
    return "value" if by.is_quantity else "label"
