"""Puts a table's profile together: its statistics, what they suggest, and what the dictionary says, which wins."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

from askplot.catalog.dictionary import ColumnEntry, TableEntry
from askplot.catalog.geography import infer_place
from askplot.catalog.lists import listed_places
from askplot.catalog.measures import Setting, infer_quantity, infer_unit, is_running_total, qualifiers
from askplot.catalog.members import aggregate_members
from askplot.catalog.orders import MAX_LABELS, natural_order
from askplot.catalog.regions import named_outlines, neighbours_of, outlines_beside
from askplot.catalog.roles import infer_role
from askplot.catalog.statistics import ColumnStatistics, TableStatistics
from askplot.catalog.times import infer_time, is_clock
from askplot.catalog.words import mentions, name_words, stems
from askplot.core.errors import DataError
from askplot.core.notes import Note
from askplot.core.profile import ColumnProfile, Role, TableProfile
from askplot.ingest import Findings
from askplot.language import periods

if TYPE_CHECKING:
    from askplot.engines import TableSource

COMMON_VALUES = 20


def build_profile(
    source: TableSource, statistics: TableStatistics, entry: TableEntry, file: Path | None, tables: Iterable[str]
) -> TableProfile:
    setting = Setting.of(list(statistics.columns.values()), source.title, source.name, summed=source.findings.summed)
    neighbours = neighbours_of(file) if file else []
    others = {stems(table) for table in tables if table != source.name}  # a number called `customer` stands for one
    texts = {name_words(name): each.distinct for name, each in statistics.columns.items() if each.type == "text"}
    columns = {}
    for name, column in statistics.columns.items():
        said = entry.columns.get(name, ColumnEntry())
        profile = _with_meaning(_counted(source.name, column, said), column, statistics, said)
        guessed = profile.role == "measure" and said == ColumnEntry() and column.whole_numbers
        if guessed and (name_words(name) in others or _numbers_a_thing(column, source.name, texts)):
            profile = replace(profile, role="identifier")
        profile = _as_the_source_says(profile, said, source.findings)
        if profile.role == "category" and (word := listed_places(profile)):
            profile = replace(profile, synonyms=(*profile.synonyms, word))
        profile = _with_outlines(profile, column, said, neighbours)
        unit = said.unit or source.units.get(name)
        columns[name] = _with_quantity(profile, column, said, unit, setting)
        if profile.role == "measure" and (found := qualifiers(column, columns[name].unit, statistics.columns.values())):
            columns[name] = replace(columns[name], qualifiers=found)
        if columns[name].additive and not said.quantity and is_running_total(name, statistics.columns):
            columns[name] = replace(columns[name], stock=True)

    amounts = [name for name, column in columns.items() if column.additive and column.distinct > 1]
    measured = any(column.role == "measure" for column in columns.values())  # without figures there are no totals
    evidence = [amounts] if measured else []
    mixed = [name for name, column in columns.items() if column.qualifiers and not column.additive]
    if setting.mixed and mixed:  # the counts among its rates still show which member is the total
        evidence.append(mixed)
    for name, profile in columns.items():
        said = entry.columns.get(name, ColumnEntry())
        columns[name] = replace(profile, aggregates=_aggregates(profile, said, source, statistics, evidence))

    return TableProfile(
        name=source.name,
        rows=statistics.rows,
        columns=columns,
        title=source.title,
        description=entry.description,
        synonyms=entry.synonyms,
        metrics=entry.metrics,
        notes=(*([Note("source", entry.source)] if entry.source else []), *source.notes),
        sampled=statistics.sampled,
        key=entry.key or source.primary_key,
    )


def _numbers_a_thing(column: ColumnStatistics, table: str, named: dict[tuple[str, ...], int]) -> bool:
    """`flight` in a table of flights is the flight's number, and so is `area` beside an `area name` for each."""
    words = name_words(column.name)
    of_table = len(words) == 1 and name_words(table)[-1:] == (words[0] + "s",) and column.distinct > 20
    labelled = named.get((*words, "name")) == column.distinct
    measured = any(mentions(words, kind) for kind in ("amount", "level", "rate", "stock"))
    return (of_table and not measured) or labelled


def _counted(table: str, column: ColumnStatistics, said: ColumnEntry) -> ColumnProfile:
    return ColumnProfile(
        table=table,
        name=column.name,
        type=column.type,
        role="category",
        count=column.count,
        distinct=column.distinct,
        minimum=column.minimum,
        maximum=column.maximum,
        mean=column.mean,
        common=tuple(islice(column.values.items(), COMMON_VALUES)),
        label=said.label,
        description=said.description,
        synonyms=said.synonyms,
        codes=dict(zip(_typed(said.codes, column), said.codes.values(), strict=True)),
    )


def _with_meaning(
    profile: ColumnProfile, column: ColumnStatistics, table: TableStatistics, said: ColumnEntry
) -> ColumnProfile:
    time = said.time or (infer_time(column) if said.role in (None, "time") and not said.place else None)
    may_be_place = said.role in (None, "place") and not time
    place = said.place or (infer_place(column, table.columns.values()) if may_be_place else None)
    clock = column.type == "time" or (is_clock(column) and not (said.codes or said.unit))
    role: Role = said.role or ("time" if time or clock else "place" if place else "category")
    if role == "category" and not (said.role or said.codes or said.order):
        role = "identifier" if said.refers_to and column.type != "text" else infer_role(column, table.rows)
    if (said.additive is not None or said.quantity) and not said.role and profile.numeric:
        role = "measure"

    order: tuple[Any, ...] = ()
    if said.order is not None:
        order = _typed(said.order, column)
    elif column.type == "text" and role in ("category", "time") and column.distinct <= MAX_LABELS:
        order = natural_order(list(column.values))
    return replace(profile, nulls=table.rows - column.count, role=role, time=time, place=place, order=order)


def _as_the_source_says(profile: ColumnProfile, said: ColumnEntry, findings: Findings) -> ColumnProfile:
    name = profile.name
    if name in findings.orders and said.order is None:
        profile = replace(profile, order=tuple(findings.orders[name]))
    if name in findings.labels:
        profile = replace(profile, label=said.label or findings.labels[name])
    if name == findings.source_column and not said.role:
        months = all(map(periods.month_number, profile.order)) and bool(profile.order)
        profile = replace(profile, role="time" if months else "category", time="month" if months else None, place=None)
    if name in findings.added and profile.numeric and not said.role:
        profile = replace(profile, role="measure", time=None, place=None)
    return replace(
        profile,
        synonyms=tuple(dict.fromkeys((*profile.synonyms, *source_words(name, findings)))),
        derived=name in findings.added,
        zone=findings.zones.get(name),
        in_utc=findings.in_utc.get(name),
    )


def source_words(column: str, findings: Findings) -> tuple[str, ...]:
    """Other words for a column that its source gives."""
    if column != findings.source_column:
        return (*filter(None, [findings.labels.get(column)]), *findings.synonyms.get(column, ()))
    return tuple(word for word in ("file", "sheet", "tab", "export") if word != column.lower())


def _with_outlines(
    profile: ColumnProfile, column: ColumnStatistics, said: ColumnEntry, neighbours: list[Path]
) -> ColumnProfile:
    found = None
    if said.geojson:
        found = said.geojson, named_outlines(column, said.geojson)
    elif said.place == "region" or not (said.role or profile.time or profile.place in ("latitude", "longitude")):
        found = outlines_beside(column, profile.table, neighbours) if said.place in (None, "region") else None
    if found is None:
        return profile
    return replace(profile, role="place", place="region", geojson=str(found[0]), geojson_key=found[1])


def _with_quantity(
    profile: ColumnProfile, column: ColumnStatistics, said: ColumnEntry, unit: str | None, setting: Setting
) -> ColumnProfile:
    if profile.role != "measure" or not profile.numeric:
        return replace(profile, unit=said.unit)
    unit = unit or infer_unit(column, setting)
    quantity = said.quantity or infer_quantity(column, unit, setting)
    held = quantity in ("stock", "running")
    additive = (quantity == "amount" or held) if said.additive is None else said.additive
    # Where the dictionary overrules a guess that it adds up, a sum is known to be wrong.
    rate = not additive and quantity != "level"
    return replace(profile, unit=unit, additive=additive, rate=rate, stock=additive and held)


def _aggregates(
    profile: ColumnProfile, said: ColumnEntry, source: TableSource, table: TableStatistics, evidence: list[list[str]]
) -> tuple[Any, ...]:
    column = table.columns[profile.name]
    if said.aggregates is not None:
        return _typed(said.aggregates, column)
    proved = source.findings.aggregates  # by the reader's arithmetic
    named = (
        dict.fromkeys(member for each in evidence for member in aggregate_members(column, profile.place, table, each))
        if profile.role != "text" and profile.name != source.findings.source_column
        else ()
    )
    # In another column, a proved total's name only says what each row is part of.
    parents = {member for members in proved.values() for member in members}
    return (*proved.get(profile.name, ()), *(member for member in named if member not in parents))


def _typed(texts: Iterable[str], column: ColumnStatistics) -> tuple[Any, ...]:
    """Values from the dictionary, in the column's own type."""
    if column.type == "boolean":
        return tuple(text.lower() in ("true", "yes", "1") for text in texts)
    if column.type not in ("integer", "decimal"):
        return tuple(texts)
    try:
        return tuple(int(text) if text.lstrip("-").isdecimal() else float(text) for text in texts)
    except ValueError:
        raise DataError(
            f"The column {column.name!r} holds numbers, so its codes, order and aggregates in the dictionary must be "
            f"numbers too, and not: {', '.join(texts)}."
        ) from None
