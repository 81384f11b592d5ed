"""Rules for the unit that an answer is asked in, and for how long each row lasts."""

from dataclasses import replace

from askplot.catalog.roles import CURRENCIES
from askplot.planners.embedded import grains, schema
from askplot.planners.embedded.mentions import Mention
from askplot.planners.embedded.reading import Field
from askplot.planners.embedded.rules.scene import Scene
from askplot.retrieval import stem, vocabulary, words_of

_SIGNS = {"dollar": "$", "usd": "$", "euro": "€", "eur": "€", "pound": "£", "gbp": "£", "yen": "¥"}
_SECONDS = {"second": 1, "minute": 60, "hour": 3600, "day": 86400}
_STATING = (("unit",), ("currency",), ("uom",))
_LASTING = ("duration", "length", "how long")


def accept_units(scene: Scene) -> None:
    """ "price in dollars": a unit that nothing contradicts is taken to be the column's own, with a note."""
    phrase, known = scene.phrase, vocabulary()
    for unit in phrase.each("word"):
        if unit.word not in known.units | known.currencies | known.physical_units or phrase.word_before(unit) != "in":
            continue
        fields = {m.field for m in phrase.quantities} or {grains.figure_of(scene.catalog, scene.tables[0])}
        field = fields.pop() if len(fields) == 1 else None
        if field and field.column.unit == _SIGNS.get(unit.word, unit.word):
            phrase.drop(unit)
        elif field and unit.word in known.currencies | known.physical_units and _may_be_in(scene, field, unit):
            scene.reading.note(f"The table doesn't say that {field.name} is in {unit.text}. Nothing was converted.")
            phrase.drop(unit)


def _may_be_in(scene: Scene, field: Field, unit: Mention) -> bool:
    columns = schema.columns(scene.catalog, field.table)
    stated = any(c.unit in CURRENCIES or "usd" in c.name.lower() or words_of(c.name)[-1:] in _STATING for c in columns)
    is_figure = field == grains.figure_of(scene.catalog, field.table)
    if field.column.unit or stated:
        return False
    return is_figure or schema.is_money(field) == (unit.word in vocabulary().currencies)


def derive_durations(scene: Scene) -> None:
    """ "ride length in minutes", where rides have a start and an end; "days between ordered and shipped"."""
    phrase = scene.phrase
    unit = next((m for m in phrase.each("period", "word") if m.word in _SECONDS and m.is_plural), None)
    dates = [m for m in phrase.each("column") if m.column.dated]
    if unit and len(dates) == 2 and phrase.word_after(unit) in ("between", "from") and dates[0].start > unit.start:
        ends, said = [m.field for m in dates if m.field], [*dates, *phrase.within(unit, dates[1])]
    else:
        said = [m for m in phrase.each("word", "quality") if m.text.lower() in _LASTING and not _has_a_column(scene, m)]
        said += [m for m in phrase.each("column") if m.word == "length" and unit and m.link and m.link.how != "exact"]
        asked = said or (unit and phrase.before(unit).counts and unit.word != "day")
        ends = _interval(scene) if asked and all(m in said for m in phrase.quantities) else []
    if len(ends) == 2 and ends[0] != ends[1] and ends[0].table == ends[1].table:
        name = unit.word if unit else "minute" if all(f.column.type == "datetime" for f in ends) else "day"
        kept = unit or said[0]
        phrase.drop(
            *(m for m in (*said, *phrase.each("count")) if m is not kept and (m in said or m.end == kept.start))
        )
        kept.kind, kept.field, kept.table, kept.link = "column", _lasting(ends[0], ends[1], name), ends[0].table, None
        kept.optional = False


def _has_a_column(scene: Scene, mention: Mention) -> bool:
    field = scene.about(mention)
    return field is not None and {"distance", "page"}.isdisjoint(words_of(field.name))


def _interval(scene: Scene) -> list[Field]:
    dated = [Field.of(column) for column in schema.columns(scene.catalog, scene.tables[0]) if column.dated]
    for pair in vocabulary().intervals:
        ends = [field for word in pair for field in dated if stem(word) in map(stem, words_of(field.name))]
        if len(ends) == 2:
            return ends
    return []


def _lasting(start: Field, end: Field, unit: str) -> Field:
    name = f"{unit}s from {start.name} to {end.name}"
    numbers = {"type": "decimal", "role": "measure", "time": None, "minimum": 0, "maximum": 1e9, "common": ()}
    column = replace(start.column, name=name, label="", nulls=max(start.column.nulls, end.column.nulls), **numbers)  # type: ignore[arg-type]
    seconds = Field(start.table, name, column, formula=(start, "until", end))
    return Field(start.table, name, column, formula=(seconds, "/", float(_SECONDS[unit])))
