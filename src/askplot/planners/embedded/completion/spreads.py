"""The shape for how one number is distributed: a histogram or a box plot."""

from dataclasses import replace

from askplot.catalog import Catalog
from askplot.planners.embedded import grains
from askplot.planners.embedded.reading import GROUPING, Measure, Reading, Term

MANY_VALUES = 40  # a number with more values than this is binned
_MOST_SERIES = 12
_KINDS = ("histogram", "box")


def distribution(reading: Reading, numbers: list[Term], catalog: Catalog) -> bool:
    """Says whether it applies."""
    if reading.kind == "box" and not numbers and reading.fields:
        numbers, reading.measures = [Term(reading.fields[0])], []
    if len(numbers) == 2 and (reading.kind in _KINDS or (reading.says("distribution") and not reading.measures)):
        key = min(numbers, key=lambda term: (term.role not in GROUPING, term.field.column.distinct))
        if key.field.column.distinct <= MANY_VALUES:
            reading.keys.append(key)
            numbers.remove(key)
    computes = reading.function or reading.ranks or reading.transform
    if len(numbers) != 1 or computes or any(measure.function != "count" for measure in reading.measures):
        return False
    field = numbers[0].field
    if reading.says("distribution") and reading.kind is None and not reading.order:  # "spread among these companies"
        reading.keys = [
            key
            for key in reading.keys
            if not (key.field.is_unique and key.field.column.distinct > MANY_VALUES and not key.field.is_time)
        ]
    if (kind := _kind(reading, numbers[0], catalog)) is None:
        return False
    if kind == "histogram" and (reading.width or field.is_discrete):  # counted in the query
        reading.kind = "histogram" if reading.width else "bar"
        reading.keys.insert(0, Term(replace(field, width=reading.width), "x"))
        reading.measures = [Measure("count", field.table)]
    else:
        reading.kind, reading.measures = kind, [Measure.raw(field)]
    return True


def _kind(reading: Reading, number: Term, catalog: Catalog) -> str | None:
    if reading.kind in _KINDS:
        crowded = any(key.field.column.distinct > _MOST_SERIES or key.field.dated for key in reading.keys)
        means_bars = reading.kind == "histogram" and reading.keys and (reading.order or crowded)
        return None if means_bars else reading.kind  # many people call any bar chart a histogram
    if reading.kind not in (None, "bar") or reading.timeline:
        return None
    if reading.measures:  # "count by weight"
        many = number.field.column.distinct > MANY_VALUES and not reading.order
        return "histogram" if many or reading.width or reading.bins else None
    if reading.keys:
        return _kind_by_group(reading, number)
    asks_amount = (
        number.counted
        or reading.conditions
        or reading.people
        or reading.words[:1] == ("total",)
        or (reading.says("what") and "total" in reading.words)
    )
    asks_else = reading.says("amount", "changed", "latest", "whole", "where", "which", "when")
    bare = not (asks_amount or asks_else or grains.is_series(catalog, number.field.table))
    return "histogram" if bare or reading.says("distribution", "binned") else None


def _kind_by_group(reading: Reading, number: Term) -> str | None:
    """ "distribution of sales by region" means their totals, but "distribution of age by region" its spread."""
    if not reading.says("distribution", "binned"):
        return None
    if number.field.is_discrete:
        return "histogram"
    few = all(key.field.column.distinct <= MANY_VALUES for key in reading.keys)
    spread = reading.says("spread") or not number.field.column.additive
    return "box" if few and spread and reading.kind is None else None
