"""Merge the terms that name one field, and sort the rest into keys, counts and numbers."""

from dataclasses import replace

from askplot.catalog import Catalog
from askplot.planners.embedded import schema
from askplot.planners.embedded.reading import CONTINUOUS_GRAINS, Field, Measure, Reading, Term

_ROLES = (
    "x",
    "y",
    "color",
    "facet",
    "size",
    "label",
    "ranked",
    "each",
    "by",
    "per",
    "measure",
    "listed",
    "distinct",
    "",
)
GROUPING = ("x", "color", "facet", "ranked", "each", "by", "per", "listed")
_NEARLY_UNIQUE = 0.7


def name_entities(reading: Reading, catalog: Catalog) -> None:
    """ "by customer" shows names, where the table has only their ids."""
    for number, term in enumerate(reading.terms):
        coded = term.field.column.numeric and term.field.column.role != "measure" and not term.field.is_time
        typed_id = term.field.column.role == "identifier" and not term.entity
        if (term.entity or coded) and not typed_id and not term.counted and not term.optional:
            named = schema.readable(catalog, term.field)
            reading.terms[number] = replace(term, field=named) if named != term.field else term


def merge_terms(reading: Reading, catalog: Catalog) -> None:
    """One term for each field. Of "the date ... by weekday", only the weekday is left."""
    by_column: dict[tuple[str, str], list[Term]] = {}
    for term in reading.terms:
        by_column.setdefault((term.field.table, term.field.name), []).append(term)
    reading.terms = [merged for terms in by_column.values() for merged in _merge(terms, reading)]


def _merge(terms: list[Term], reading: Reading) -> list[Term]:
    grained = [term for term in terms if term.field.grain not in (None, "auto") and term.role != "listed"]
    fields = _grains(grained, reading) or [
        max((t.field for t in terms), key=lambda f: (f.grain not in (None, "auto"), bool(f.month)))
    ]
    listed = [
        t for t in terms if t.role == "listed" and grained and t.field.grain == "year" and fields[0].grain != "year"
    ]
    if len(fields) > 1:
        return [
            next(
                term for term in grained if term.field.bare == field.bare and _same_unit(term.field, field)
            ).with_field(field)
            for field in fields
        ]
    if listed and fields[0].grain in ("month", "quarter"):  # "by month, 2019 vs 2020"
        cycle = replace(fields[0], grain=f"{fields[0].grain}_of_year")
        return [Term(cycle, "x"), Term(listed[0].field, "color")]
    shown = [term for term in terms if not term.optional] or terms
    plain = [term for term in shown if not term.counted]
    role = min((term.role for term in shown), key=_ROLES.index)
    counted = any(term.counted for term in shown)
    if counted and plain and (not fields[0].is_quantity or any(term.role in GROUPING for term in plain)):
        reading.tones.add("counted")  # "each rank and how many of that rank"
        counted, role = False, role if role in GROUPING else "by"
    elif (
        fields[0].is_quantity
        and role in ("each", "by", "per")
        and any(m.field == fields[0] for m in reading.measures)
        and len(terms) > 1
    ):
        role = ""
    return [Term(fields[0], role, counted, all(term.entity for term in shown), all(term.optional for term in terms))]


def _same_unit(typed: Field, chosen: Field) -> bool:
    return chosen.grain in (typed.grain, f"{typed.grain}_of_year")


def _grains(terms: list[Term], reading: Reading) -> list[Field]:
    fields = list(dict.fromkeys(term.field for term in terms))
    if len(fields) > 1:
        fields = [field for field in fields if field.grain != "day"] or fields
    if len(fields) > 1 and "binned" in reading.tones:
        return fields[-1:]
    grains = {field.grain for field in fields}
    if len(fields) == 2 and grains <= set(CONTINUOUS_GRAINS):
        apart = reading.kind == "heatmap" or any(term.role in ("color", "facet", "each") for term in terms)
        if apart and grains in ({"year", "month"}, {"year", "quarter"}):
            fields.sort(key=lambda field: field.grain == "year")
            return [replace(fields[0], grain=f"{fields[0].grain}_of_year"), fields[1]]
        return [min(fields, key=lambda field: CONTINUOUS_GRAINS.index(field.grain or "year"))]
    return fields


def pick_keys(reading: Reading, catalog: Catalog) -> None:
    """Labels are what the answer is broken down by. Numbers stay in `terms` until the shape is known."""
    labels = [term for term in reading.terms if not _is_number(term, reading)]
    reading.terms = [term for term in reading.terms if term not in labels]
    counted = [term for term in labels if term.counted and not term.optional]
    keys = [term for term in labels if not term.counted and not term.optional]
    others = [
        *keys,
        *counted,
        *(term for term in reading.terms if term.role in ("each", "by", "x") and reading.measures),
    ]
    if not reading.ranks and len(keys) > 1:  # "which claims ..., by weekday"
        keys = [key for key in keys if not (key.role == "ranked" and key.entity)] or keys
    if reading.measures and len(keys) + len(others) > 2 and any(other.role in GROUPING for other in others):
        keys = [
            key
            for key in keys
            if key.role or key.field != schema.label_of(catalog, key.field.table) or key.field.column.distinct < 50
        ]
    if plotted := _plotted_label(keys, reading):
        keys.remove(plotted)
        reading.terms.append(replace(plotted, role="y"))
    keys = [key for key in keys if not _is_redundant(key, others, reading, catalog)]
    if (
        not _groups(keys)
        and counted
        and _wants_breakdown(reading, counted[0])
        and not any(t.role in GROUPING for t in reading.terms)
    ):
        keys.insert(0, counted.pop(0))
    for term in counted:
        reading.add_measure(_count_of(term, bool(keys or reading.terms)))
    if not keys and not any(term.role in GROUPING for term in reading.terms) and _needs_key(reading):
        keys = _spare_key([term for term in labels if term.optional], reading, catalog)
    reading.keys = keys


def _plotted_label(keys: list[Term], reading: Reading) -> Term | None:
    """ "a bar chart of pick number and class", with nothing else to measure: the number is the bar's height."""
    if (
        reading.kind not in ("bar", "line", "area", "pie")
        or reading.measures
        or reading.terms
        or "counted" in reading.tones
    ):
        return None
    numbers = [
        key for key in keys if key.field.column.numeric and not key.role and not key.entity and not key.field.is_time
    ]
    return (
        numbers[-1]
        if numbers and len(keys) > 1 + ("stack" in reading.layout) and numbers[-1].field.column.distinct > 2
        else None
    )


def _groups(keys: list[Term]) -> list[Term]:
    return [key for key in keys if key.role not in ("color", "facet")]


def _is_number(term: Term, reading: Reading) -> bool:
    if term.field.is_quantity:
        return True
    plotted = term.role == "y" or (
        reading.kind in ("scatter", "histogram") and not term.entity and term.role not in ("color", "facet", "label")
    )
    return term.field.column.numeric and plotted and not term.counted


def _is_redundant(key: Term, others: list[Term], reading: Reading, catalog: Catalog) -> bool:
    """ "the nationality of each host": a row's own name adds nothing where the question names what to show of it."""
    own_name = key.field in (schema.label_of(catalog, key.field.table), schema.identity(catalog, key.field.table))
    if not (key.entity and own_name) or key.role in ("ranked", "label", "x", "color", "facet"):
        return False
    nameless = key.field.column.role == "identifier"
    rivals = [
        other
        for other in others
        if other is not key and (nameless or other.field.table == key.field.table) and not other.entity
    ]
    column = key.field.column
    return column.distinct > _NEARLY_UNIQUE * column.count and any(
        other.role not in ("color", "facet", "listed") for other in rivals
    )


def _wants_breakdown(reading: Reading, counted: Term) -> bool:
    """ "a pie of the number of product types" counts each type; "how many product types" counts the types."""
    charted = reading.kind not in (None, "value") or reading.order or reading.transform == "share" or reading.ranks
    bare = "distinct" not in reading.tones and "how many" not in reading.tones and not counted.entity
    return bool(charted or reading.tones & {"each", "grouped", "distribution"} or counted.field.grain or bare)


def _count_of(term: Term, grouped: bool) -> Measure:
    """Where a label repeats, "how many countries" are the different ones, and not the rows."""
    column = term.field.column
    rows = (
        column.dated or (grouped and column.distinct > _NEARLY_UNIQUE * column.count) or column.distinct == column.count
    )
    if rows and term.role != "distinct":
        return Measure("count", term.field.table, term.field.bare)
    return Measure("distinct", term.field.table, term.field.bare)


def _needs_key(reading: Reading) -> bool:
    numbers = [term for term in reading.terms if not term.optional]
    if reading.kind in ("scatter", "histogram", "value", "map") or (
        len(numbers) > 1 and reading.kind in (None, "line")
    ):
        return False
    if reading.kind or reading.order or reading.ranks:
        return not (numbers and (reading.measures or "counted" in reading.tones or "distribution" in reading.tones))
    if (
        reading.conditions
        and not any(c.measure for c in reading.conditions)
        and any(table in reading.nouns for table in reading.tables[:1])
    ):
        return False
    return not (
        reading.measures
        or numbers
        or reading.function
        or reading.tones & {"counted", "per capita", "changed", "rate", "amount"}
    )


def _spare_key(optional: list[Term], reading: Reading, catalog: Catalog) -> list[Term]:
    """Something that was named in passing, but not the very things that are counted."""
    counted = {measure.table for measure in reading.measures if measure.function == "count"}
    if reading.kind in ("line", "area"):
        optional = [term for term in optional if term.field.is_time]
    optional.sort(key=lambda term: (term.role != "listed", term.entity and term.field.table in counted, term.entity))
    return [
        replace(term, optional=False, field=schema.readable(catalog, term.field) if term.entity else term.field)
        for term in optional[:1]
    ]
