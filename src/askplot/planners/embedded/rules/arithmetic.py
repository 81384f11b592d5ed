"""Rules for arithmetic on the columns of each row: "price times quantity", "income minus costs"."""

import operator
from dataclasses import replace
from itertools import product

from askplot.planners.embedded import schema
from askplot.planners.embedded.mentions import Mention
from askplot.planners.embedded.reading import Field, Obstacle
from askplot.planners.embedded.rules.scene import Scene
from askplot.planners.embedded.writing.expressions import blank_is_zero
from askplot.retrieval import words_of

_SIGNS = {("plus",): "+", ("+",): "+", ("minus",): "-", ("time",): "*", ("multiplied", "by"): "*"}
_OPERATORS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": lambda top, bottom: top / (bottom or 1)}
_SECONDS = {"second": 1, "minute": 60, "hour": 3600}
_SHORT_UNITS = {"ms": 0.001, "millisecond": 0.001, "sec": 1, "hrs": 3600}
_SPOKEN = {"+": "plus", "-": "minus", "*": "times", "/": "per"}


def read_formulas(scene: Scene) -> None:
    """Two quantities with a sign between them become one. "Divided by" is left for the rule on ratios."""
    phrase = scene.phrase
    first, *others = phrase.quantities or [Mention("nothing")]
    for second in others:
        words = tuple(word for word in phrase.between(first, second) if word != "the")
        if words == ("divided", "by"):
            cue, *rest = phrase.within(first, second)
            cue.kind, cue.value = "ratio", "any"
            phrase.drop(*rest)
            _drop_its_name(scene, first, second)
        elif words in _SIGNS and first.field and second.field and phrase.tokens[first.end].text.lower() != "time":
            phrase.drop(*phrase.within(first, second), second)
            first.field, first.end = combine(scene, first.field, _SIGNS[words], second.field), second.end
            first.rivals, first.optional = [], False
            _drop_its_name(scene, first, first)
            continue
        first = second


def _drop_its_name(scene: Scene, first: Mention, last: Mention) -> None:
    """ "density (people divided by area)": a formula in brackets says what the words before it mean."""
    tokens = scene.phrase.tokens
    if first.start and tokens[first.start - 1].word == "(" and scene.phrase.word_after(last) == ")":
        earlier = [
            mention for mention in scene.phrase.preceding(first) if mention.kind == "word" or mention.is_quantity
        ]
        scene.phrase.drop(*earlier[:1], *(m for m in earlier[1:2] if scene.phrase.touches(m, earlier[0])))


def combine(scene: Scene, left: Field, sign: str, right: Field) -> Field:
    one, other = left.column, right.column
    if left.table != right.table or not (one.count and other.count):
        raise Obstacle(f"I can't do arithmetic on {left.name} and {right.name}.")
    if sign in "+-" and one.unit and other.unit and one.unit != other.unit:
        raise Obstacle(f"{left.name} is in “{one.unit}” and {right.name} in “{other.unit}”, and I don't convert.")
    for operand in (each for each in (left, right) if blank_is_zero(each, sign)):
        scene.reading.note(f"Where {operand.name} is blank, it was taken as 0.")
    ends = [_OPERATORS[sign](*pair) for pair in product((one.minimum, one.maximum), (other.minimum, other.maximum))]
    name = f"{left.name} {_SPOKEN[sign]} {right.name}"
    column = replace(
        one,
        name=name,
        label="",
        type="integer" if one.type == other.type == "integer" and sign != "/" else "decimal",
        distinct=max(one.distinct, other.distinct),
        nulls=max(one.nulls, other.nulls),
        minimum=min(ends),
        maximum=max(ends),
        common=(),
        codes={},
        qualifiers=(),
        additive=(one.additive or other.additive) if sign == "*" else one.additive and other.additive and sign != "/",
        rate=sign != "*" and one.rate and other.rate,
        unit=one.unit if sign != "*" else next((c.unit for c in (one, other) if c.unit and not c.additive), None),
    )
    return Field(left.table, name, column, formula=(left, sign, right))


def convert_durations(scene: Scene) -> None:
    """ "hours by project", where the one column of durations is in minutes."""
    phrase = scene.phrase
    for unit in phrase.each("period", "word"):
        before, after = phrase.before(unit), phrase.after(unit)
        grouped = before.kind in ("group", "which", "number", "relative") or (
            before.kind == "extreme" and before.word not in ("most", "least", "fewest")
        )
        if unit.word not in _SECONDS or not unit.is_plural or grouped:
            continue
        named = (
            [after]
            if after.is_quantity and phrase.word_after(unit) == "of"
            else [before]
            if before.is_quantity and phrase.word_before(unit) == "in"
            else []
        )
        fields = [m.field for m in named if m.field] or schema.quantities(scene.catalog, scene.tables[0])
        timed = [(field, seconds) for field in fields if (seconds := _seconds_in_unit(field))]
        if len(timed) == 1:
            (field, seconds), wanted = timed[0], _SECONDS[unit.word]
            unit.kind, unit.field, unit.table = "column", _in_unit(field, seconds, wanted, f"{unit.word}s"), field.table
            phrase.drop(*named)


def _seconds_in_unit(field: Field) -> float | None:
    words = words_of(f"{field.column.unit or ''} {field.name}")
    if field.column.rate or "per" in words:
        return None
    units = (_SECONDS.get(word) or _SHORT_UNITS.get(word) for word in words)
    return next(filter(None, units), None) or {"s": 1, "h": 3600, "min": 60}.get(field.column.unit or "")


def _in_unit(field: Field, seconds: float, wanted: float, unit: str) -> Field:
    if seconds == wanted or not field.column.count:
        return field
    scale, name = seconds / wanted, f"{field.name} in {unit}"
    low, high = (end * scale for end in (field.column.minimum, field.column.maximum))
    column = replace(field.column, name=name, label="", type="decimal", unit=None, minimum=low, maximum=high, common=())
    formula = (field, "*", round(scale)) if scale > 1 else (field, "/", float(round(1 / scale)))
    return Field(field.table, name, column, formula=formula)
