"""What a typed number is compared with, and the condition that results."""

import operator
import re
from dataclasses import replace

from askplot.planners.embedded import grains, schema
from askplot.planners.embedded.mentions import Mention
from askplot.planners.embedded.phrase import NOTHING
from askplot.planners.embedded.reading import Condition, Field, Measure, Obstacle, Term
from askplot.planners.embedded.rules.scene import Scene
from askplot.retrieval import vocabulary, words_of

AGE = ("age", "old")
_OPERATORS = {">": operator.gt, ">=": operator.ge, "<": operator.lt, "<=": operator.le}
_BAND_NUMBER = re.compile(r"\d[\d,]*(?:\.\d+)?")
_SCALES = {r"thousand|(?<![\d,])000s?\b|\bin 1[,.]?000\b": 1e3, "million": 1e6, "billion": 1e9}
_DURATIONS = ("second", "minute", "hour", "day")
_CONVERTIBLE = ("mile", "km", "kg", "lb", "foot", "ft", "cm", "inch", *_DURATIONS)


def compare(scene: Scene, op: str, numbers: tuple[float, ...], stated: list[Mention]) -> None:
    """The numbers go with a count of things, a column beside them, or a column that the sentence implies."""
    phrase = scene.phrase
    unit, after = _unit_and_noun(scene, stated[-1])
    stated = [*stated, unit] if unit is not NOTHING else stated
    before = _column_before(scene, stated[0], after)
    if before is NOTHING and not after.is_quantity and phrase.word_after(stated[-1]) in ("on", "in"):
        after = phrase.after(stated[-1]) if phrase.after(stated[-1]).is_quantity else after  # "8 or more on the scale"
    owner = phrase.before(stated[0])
    if owner.is_("table") and stated[0].text.lower().startswith(("more", "fewer")) and phrase.touches(owner, stated[0]):
        after = owner  # "more orders than 5"
    belongs_before = before.is_quantity and (not after.is_plural or phrase.touches(before, stated[0]))
    if _is_countable(scene, after) and not belongs_before:
        counted = Measure("distinct", after.table, after.field) if after.field else Measure("count", after.table)
        place(scene, Condition(op, values=numbers, measure=counted), [*stated, after], NOTHING)
        return
    named = after if after.is_quantity and not (before.is_quantity and not after.is_plural) else before
    if after.field == before.field and (named is before or phrase.before(before).kind != "aggregate"):
        stated = [*stated, after if named is before else before]  # "watches over 5 hours of TV"
    if field := named.field or _implied_field(scene, stated, unit):
        _check_unit(field, unit)
        if named is before and (on_groups := _group_measure(scene, before)):
            place(scene, Condition(op, values=numbers, measure=on_groups[0]), [*on_groups[1], *stated], before)
        else:
            place(scene, condition_on(scene, field, op, _as_stored(field, numbers, unit)), stated, named)


def _unit_and_noun(scene: Scene, last: Mention) -> tuple[Mention, Mention]:
    """The "km" and the "distance" of "5 km of distance"; either may be lacking."""
    phrase = scene.phrase
    after = phrase.after(last)
    if not phrase.touches(last, after) or after.used:
        return NOTHING, NOTHING
    if after.word not in vocabulary().units or (after.kind == "column" and not after.column.time):
        return NOTHING, after
    noun = phrase.after(after)
    return after, noun if phrase.between(after, noun) in ([], ["of"], ["in"]) and not noun.used else NOTHING


def _column_before(scene: Scene, first: Mention, after: Mention) -> Mention:
    before = scene.phrase.before(first, "not", "compare")
    if before.is_plural and before.link and before.link.headless:  # "mothers over 35"
        for link in (link for link in before.rivals if link.target.kind == "column"):
            if "age" in words_of(link.target.column):
                before.link, before.field = link, scene.field_of(link)
    if not before.is_("column") or not holds_numbers(before) or (after.is_quantity and before.role):
        return NOTHING
    things = scene.is_entity(before) and before.word not in ("id", "number", "code")  # not the id in "orders over 100"
    return before if before.is_quantity or not (first.about or things) else NOTHING


def holds_numbers(mention: Mention) -> bool:
    column = mention.column
    return column.numeric or any(str(label)[:1].isdigit() for label, _ in column.common)


def _is_countable(scene: Scene, mention: Mention) -> bool:
    if mention.optional and not mention.is_plural:
        return False
    labels = mention.is_label and mention.is_plural and mention.column.type == "text"
    return mention.kind == "table" or labels or scene.is_entity(mention)


def _group_measure(scene: Scene, named: Mention) -> tuple[Measure, list[Mention]] | None:
    """ "teams whose average age is over 30" and "customers who spent over 500" are conditions on groups."""
    if not named.is_quantity:
        return None
    before = scene.phrase.before(named)
    if before.is_("aggregate") and before.value in ("sum", "mean", "median", "min", "max"):
        qualifies = scene.phrase.before(before).kind in ("column", "table", "which", "and")
        return (Measure(before.value, named.table, named.field), [before]) if qualifies else None
    who = scene.phrase.before(named, "which")
    repeats = who.is_label and who.is_plural and who.column.distinct < who.column.count / 2
    verb = named.word.endswith("ed") or named.word in vocabulary().past_forms
    return (Measure("sum", named.table, named.field), []) if repeats and verb and named.column.additive else None


def _implied_field(scene: Scene, stated: list[Mention], unit: Mention) -> Field | None:
    if stated[-1].kind == "bound" and stated[-1].word in ("older", "younger"):
        return schema.column_about(scene.catalog, scene.tables, AGE)
    if stated[0].about:
        return scene.about(stated[0])
    before = scene.phrase.before(stated[0], "not")
    last = scene.placed[-1].condition.field if scene.placed else None
    if before.kind in ("or", "and") and last and last.column.numeric:
        return last  # "over 1000 or under 500"
    priced = any(mention.token and mention.token.is_money for mention in stated)
    if priced and (
        money := schema.money_of(scene.catalog, scene.tables[0], [m.field for m in scene.phrase.quantities if m.field])
    ):
        return money
    fields = (field for table in scene.tables for field in schema.quantities(scene.catalog, table))
    if in_unit := next((f for f in fields if unit.word in (f.column.unit, *words_of(f.name))), None):
        return in_unit
    age = schema.column_about(scene.catalog, scene.tables, AGE)
    if unit.word in ("year", "s") or "aged" in scene.reading.words:
        return age
    numbers = [mention.number for mention in stated if mention.kind == "number"]
    if (
        unit.word in _CONVERTIBLE
        and sum(_in_range(f, numbers) for f in schema.quantities(scene.catalog, scene.tables[0])) > 1
    ):
        return None  # "above 4500 feet" may be any of them
    return next((field for field in _guesses(scene, before, age) if field and _in_range(field, numbers)), None)


def _guesses(scene: Scene, before: Mention, age: Field | None) -> list[Field | None]:
    """ "women over 50" is an age, "orders over 100" their amount, and "only above 5" the figure of the last answer."""
    plain = [m.field for m in scene.phrase.quantities if scene.phrase.before(m).kind != "aggregate"]
    shown = {field for field in (*plain, *scene.earlier_fields) if field and field.is_quantity}
    of_things = before.kind in ("table", "value")
    unnamed = not scene.phrase.quantities and (of_things or before.is_thing or before.kind == "count")
    principal = schema.principal_quantity(scene.catalog, scene.tables[0]) if unnamed else None
    if principal and not (
        schema.is_money(principal)
        or principal == schema.main_quantity(scene.catalog, principal.table)
        or "total" in words_of(principal.name)
    ):
        principal = None
    those = not {"those", "someone", "anyone", "person"}.isdisjoint(scene.reading.words) or before.kind in (
        "count",
        "share",
    )
    figure = grains.figure_of(scene.catalog, scene.tables[0]) if not scene.phrase.quantities else None
    return [
        age if of_things or (those and not shown) else None,
        figure,
        shown.pop() if len(shown) == 1 else None,
        principal,
    ]


def _in_range(field: Field, numbers: list[float]) -> bool:
    """A column that is only guessed must have values on both sides of the number."""
    column = field.column
    return not column.numeric or (column.count > 0 and any(column.minimum < each <= column.maximum for each in numbers))


def _check_unit(field: Field, unit: Mention) -> None:
    own = next((word for word in words_of(field.name) if word in _DURATIONS), field.column.unit or "").lower()
    spellings = {unit.word, *vocabulary().short_forms.get((unit.word,), ()), unit.word[:1], unit.word[:3]}
    if own.isalpha() and unit.word in _CONVERTIBLE and own not in spellings:
        raise Obstacle(f"{field.name} is in “{own}”, and I don't convert from {unit.text}.")


def _as_stored(field: Field, numbers: tuple[float, ...], unit: Mention) -> tuple[float, ...]:
    """10% is 0.1 in a column of fractions, and 50 million is 50,000 in a column of thousands."""
    scale = next((size for pattern, size in _SCALES.items() if re.search(pattern, field.name.lower())), None)
    if scale and field.column.count and all(number > field.column.maximum and number >= scale for number in numbers):
        return tuple(number / scale for number in numbers)
    fractions = field.column.numeric and field.column.unit != "%" and (field.column.maximum or 0) <= 1
    return tuple(number / 100 for number in numbers) if unit.word in ("%", "percent") and fractions else numbers


def condition_on(scene: Scene, field: Field, op: str, numbers: tuple[float, ...]) -> Condition:
    """In a column of bands such as "18 - 29", the labels that fit."""
    if field.column.numeric:
        return Condition("in" if op in ("=", "<>") else op, field, numbers, negated=op == "<>")
    labels = scene.catalog.values(field.table, field.name) if field.column.type == "text" else None
    kept = tuple(label for label in labels or () if _band_meets(str(label), "=" if op == "<>" else op, numbers))
    if not kept:
        raise Obstacle(f"No value of {field.name} fits {' and '.join(f'{number:g}' for number in numbers)}.", "absent")
    return Condition("in", field, kept, negated=op == "<>")


def _band_meets(label: str, op: str, numbers: tuple[float, ...]) -> bool:
    """Whether all of the band meets the condition. "Over 35" takes in the band that starts at 35."""
    ends = [float(found.replace(",", "")) for found in _BAND_NUMBER.findall(label)]
    if not ends:
        return False
    marks = {*words_of(label), *label}
    low = 0 if marks & {"under", "less", "below", "<"} else ends[0]
    high = float("inf") if marks & {"over", "more", "up", "above", "older", "+", ">"} else ends[-1]
    if op == "=":
        return low == high and low in numbers
    if op == "between":
        return numbers[0] <= low and high <= numbers[1]
    starts_there = op == ">" and low == numbers[0] != high
    return starts_there or all(_OPERATORS[op](end, numbers[0]) for end in (low, high))


def place(scene: Scene, condition: Condition, stated: list[Mention], named: Mention) -> None:
    """Add the condition. Its column stays in the question where it is also what is shown."""
    stated = [mention for mention in stated if mention is not NOTHING]
    negation = scene.negation(stated[0]) or scene.negation(named)
    if condition.measure and condition.op in ("=", "<>"):
        condition = replace(condition, op="in", negated=condition.op == "<>")
    aggregated = scene.phrase.before(named).kind == "aggregate" and condition.measure is None
    shown = named.role in ("by", "x", "y") or aggregated
    condition = replace(condition, negated=condition.negated != (negation is not None))
    scene.place(condition, *stated, NOTHING if shown else named, negation or NOTHING)
    if condition.field and condition.field.is_quantity and not shown:
        scene.reading.terms.append(Term(condition.field, optional=True))
