"""Decide which of the labels that a question names it is broken down by, and which it counts."""

from dataclasses import replace

from askplot.catalog import Catalog
from askplot.planners.embedded import schema
from askplot.planners.embedded.reading import GROUPING, SERIES, Measure, Reading, Term
from askplot.retrieval import vocabulary

_MANY_NAMES = 50
_FEW_LABELS = 6


def pick_keys(reading: Reading, catalog: Catalog) -> None:
    """Numbers stay in `terms` until the shape is known."""
    labels = [term for term in reading.terms if not _is_number(term, reading)]
    reading.terms = [term for term in reading.terms if term not in labels]
    named = [term for term in labels if not term.optional]
    counted = [term for term in named if term.counted]
    keys = [term for term in named if not term.counted and not _is_idle(term, named, reading, catalog)]
    if height := _height_among(keys, reading):
        keys.remove(height)
        reading.terms.append(replace(height, role="y"))
    if (
        reading.order
        and not (keys or reading.measures or reading.kind or reading.says("counted"))
        and len(reading.terms) == 1
        and "rank" in reading.words
    ):
        reading.terms = [replace(reading.terms[0], role="measure")]  # "rank the teams by points"
        reading.extreme = "low" if reading.order.descending is False else "high"
        reading.tones.add("all")
    by_number = any(term.role in GROUPING for term in reading.terms)
    crossed = (
        len(keys) == 1 and not keys[0].role and (bool(reading.layout & {"stack", "group"}) or _is_terse_count(reading))
    )  # "count a b stacked"
    crossed = crossed or (len(keys) == 1 and _asks_for_frequencies(reading, counted))
    if (
        counted
        and not by_number
        and (crossed or (all(key.role in SERIES for key in keys) and _counts_each(reading, counted[0])))
    ):
        keys.insert(0, counted.pop(0))
    for term in counted:
        reading.add_measure(_count_of(term, grouped=bool(keys or reading.terms)))
    if not keys and not by_number and _needs_key(reading):
        keys = _spare_key([term for term in labels if term.optional], reading)
    reading.keys = [key.with_field(schema.readable(catalog, key.field)) if key.entity else key for key in keys]


def _is_number(term: Term, reading: Reading) -> bool:
    """An id or a year is a number too where it is plotted."""
    dotted = (
        reading.says("points") and reading.kind is None and term.field.column.time == "year" and not reading.measures
    )
    as_points = (
        (reading.kind in ("scatter", "histogram") or dotted) and not term.entity and term.role not in (*SERIES, "label")
    )
    return term.field.is_quantity or (
        term.field.column.numeric and not term.counted and (term.role == "y" or as_points)
    )


def _is_idle(key: Term, named: list[Term], reading: Reading, catalog: Catalog) -> bool:
    """ "the country of each supplier": a row's own name adds nothing where the question names what to show of it."""
    table = key.field.table
    others = [term for term in named if term is not key]
    others += [term for term in reading.terms if term.role in ("each", "by", "x") and reading.measures]
    if key.role == "ranked":  # "which orders are large, by weekday"
        return key.entity and not reading.ranks and any(not other.counted and not other.entity for other in others)
    if key.field not in (schema.label_of(catalog, table), schema.identity(catalog, table)):
        return False
    if not key.entity:  # "how many rooms a listing has"
        many = key.field.column.distinct >= _MANY_NAMES
        return many and not key.role and bool(reading.measures) and any(other.role in GROUPING for other in others)
    nameless = key.field.column.role == "identifier"
    rivals = [
        o for o in others if not o.entity and o.role not in (*SERIES, "listed") and (nameless or o.field.table == table)
    ]
    return bool(rivals) and key.field.is_nearly_unique and key.role not in ("label", "x", *SERIES)


def _height_among(keys: list[Term], reading: Reading) -> Term | None:
    """ "a bar chart of shirt number and player", with nothing else to measure: the number is the bar's height."""
    if (
        reading.kind not in ("bar", "line", "area", "pie")
        or reading.measures
        or reading.terms
        or reading.says("counted")
    ):
        return None
    numbers = [key for key in keys if key.field.column.numeric and key.field.column.distinct > 2]
    plain = [key for key in numbers if not (key.role or key.entity or key.field.is_time)]
    return plain[-1] if plain and len(keys) > 1 + ("stack" in reading.layout) else None


def _counts_each(reading: Reading, counted: Term) -> bool:
    """ "a pie of the number of product types" counts each type; "how many product types" counts the types."""
    charted = reading.kind not in (None, "value") or reading.order or reading.ranks or reading.transform == "share"
    bare = not reading.says("distinct", "how many") and not counted.entity
    each = reading.says("each", "grouped", "distribution") and counted.role != "distinct"
    return bool(charted or bare or each or counted.field.grain)


def _count_of(term: Term, grouped: bool) -> Measure:
    """Where a label repeats, "how many countries" are the different ones, and not the rows."""
    field, column = term.field.bare, term.field.column
    sparse = column.nulls > column.count / 4 and field.is_discrete  # "how many workouts", on the days that had one
    rows = column.dated or sparse or field.is_unique or (grouped and field.is_nearly_unique)
    return Measure("count" if rows and term.role != "distinct" else "distinct", field.table, field)


def _needs_key(reading: Reading) -> bool:
    numbers = [term for term in reading.terms if not term.optional]
    if reading.kind in ("scatter", "histogram", "value", "map") or (
        len(numbers) > 1 and reading.kind in (None, "line")
    ):
        return False
    if reading.kind or reading.order or reading.ranks:
        return not (numbers and (reading.measures or reading.says("counted", "distribution")))
    picks_rows = (
        (reading.tables[0] in reading.nouns or any(c.op == "absent" for c in reading.conditions))
        and reading.conditions
        and not any(c.measure for c in reading.conditions)
    )
    computes = reading.measures or numbers or reading.function or reading.people
    return not (picks_rows or computes or reading.says("counted", "changed", "rate", "amount"))


def _spare_key(optional: list[Term], reading: Reading) -> list[Term]:
    """Something that was named in passing, but by preference not the very things that are counted."""
    counted = {measure.table for measure in reading.measures if measure.function == "count"}
    fitting = [term for term in optional if term.field.is_time or reading.kind not in ("line", "area")]
    if reading.says("distribution") and reading.kind is None:
        fitting = [term for term in fitting if not term.entity]
    fitting.sort(key=lambda term: (term.role != "listed", term.entity and term.field.table in counted, term.entity))
    return [replace(term, optional=False) for term in fitting[:1]]


def _is_terse_count(reading: Reading) -> bool:
    """ "count region stage" is a bare list of what to count the rows by."""
    bare = vocabulary().function_words.isdisjoint(reading.words) and not reading.nouns
    return bare and reading.says("count rows") and not reading.says("distinct")


def _asks_for_frequencies(reading: Reading, counted: list[Term]) -> bool:
    """ "frequency of genres per year", "status counts by team": how often each occurs, and not how many there are."""
    if not counted or counted[0].entity or reading.says("distinct", "how many"):
        return False
    few = counted[0].field.column.distinct <= _FEW_LABELS and reading.says("count rows") and not reading.nouns
    return few or "frequency" in reading.words
