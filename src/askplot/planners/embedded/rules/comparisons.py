"""Rules for conditions on numbers and on text: "over 100", "between 5 and 10", "containing 'inc'", "is missing"."""

import operator
import re
from dataclasses import replace
from typing import Any

from askplot.planners.embedded import schema
from askplot.planners.embedded.mentions import Mention
from askplot.planners.embedded.phrase import NOTHING
from askplot.planners.embedded.reading import Condition, Field, Measure, Obstacle, Term
from askplot.planners.embedded.rules.nouns import is_entity
from askplot.planners.embedded.rules.scene import Scene
from askplot.retrieval import vocabulary, words_of

_OPERATORS = {">": operator.gt, ">=": operator.ge, "<": operator.lt, "<=": operator.le}
_OPEN_RANGES = {"since": ">=", "after": ">", "before": "<", "until": "<="}
_AGE = ("age", "old")
_BAND_NUMBER = re.compile(r"\d[\d,]*(?:\.\d+)?")


def read_text_matches(scene: Scene) -> None:
    """ "whose name contains 'inc'", "starting with the letter A"."""
    phrase = scene.phrase
    for cue in phrase.each("match"):
        typed = phrase.tokens[cue.end] if cue.end < len(phrase.tokens) else None
        column = next((m for m in phrase.preceding(cue) if m.is_("column", "table")), NOTHING)
        inside = next(
            (
                m
                for m in phrase.following(cue)[:5]
                if m.is_("column") and "in" in phrase.between(cue, m)[-2:] and m.column.type == "text"
            ),
            None,
        )
        column = inside or column  # "the letter M in their name"
        field = column.field or (schema.label_of(scene.catalog, column.table) if column.table else None)
        if (
            typed
            and field
            and field.column.type == "text"
            and (typed.quote or cue.end - cue.start > 1 or phrase.after(cue).kind == "word")
        ):
            _place_match(
                scene, cue.value, field, cue.end, [cue, NOTHING if column.role or column.kind == "table" else column]
            )
        elif cue.end - cue.start == 1:
            phrase.drop(cue)
    for first in (mention for mention in phrase.mentions if mention.token and mention.token.quote and not mention.used):
        column = phrase.before(first)
        holds = {"has", "have", "having"} & set(phrase.between(column, first)) or phrase.word_after(first) == "in"
        if (
            holds
            and column.is_("column")
            and column.field
            and column.column.type == "text"
            and not (first.link and first.link.whole)
        ):
            _place_match(scene, "contains", column.field, first.start, [column])


def _place_match(scene: Scene, op: str, field: Field, position: int, mentions: list[Mention]) -> None:
    phrase = scene.phrase
    tokens = phrase.tokens
    texts, end = [tokens[position].quote or tokens[position].text], position + 1
    while True:
        while end < len(tokens) and tokens[end].quote and tokens[end].quote == tokens[end - 1].quote:
            end += 1
        if not (
            end + 1 < len(tokens)
            and tokens[end].word == "or"
            and (tokens[end + 1].quote or len(tokens[end + 1].text) == 1)
        ):
            break
        texts, end = [*texts, tokens[end + 1].quote or tokens[end + 1].text], end + 2
    negation = scene.negation(mentions[0])
    parts = tuple(Condition(op, field, (text,)) for text in texts)
    condition = parts[0] if len(parts) == 1 else Condition("any", field, parts=parts)
    literal = [mention for mention in phrase.mentions if position <= mention.start < end]
    scene.place(replace(condition, negated=negation is not None), *mentions, *literal, negation or NOTHING)


def read_missing(scene: Scene) -> None:
    """ "whose director is null", "with a missing price", "with no email"."""
    phrase = scene.phrase
    for cue in phrase.each("missing"):
        after = phrase.after(cue)
        column = after if after.is_("column") and phrase.touches(cue, after) else phrase.before(cue, "not", "compare")
        if column.is_("column"):
            negations = [m for m in phrase.preceding(cue)[:4] if m.is_("not")]
            equals = phrase.before(cue) if phrase.before(cue).kind == "compare" else NOTHING
            condition = Condition("missing", column.field, negated=bool(negations) or equals.value == "<>")
            scene.place(condition, cue, equals, NOTHING if column.role else column, *negations)


def read_ranges(scene: Scene) -> None:
    """ "price between 10 and 20", "ages 12 to 17"."""
    phrase = scene.phrase
    for low in phrase.each("number"):
        opener, joiner = phrase.before(low), phrase.after(low, "word")
        high = phrase.after(joiner)
        paired = joiner.kind == "and" if opener.value == "between" else joiner.kind == "range" and joiner.value == "to"
        if high.is_("number") and (paired or (opener.value == "between" and joiner.kind == "range")):
            first = opener if opener.kind == "range" else low
            ends = tuple(sorted((low.number, high.number)))
            _compare(scene, "between", ends, [first, low, joiner, high])


def read_comparisons(scene: Scene) -> None:
    """ "older than 50", "more than 10 rooms", "price above the average", "5 or more", "negative profit"."""
    phrase = scene.phrase
    for cue in phrase.each("range"):  # "version later than 5"
        if cue.value in _OPEN_RANGES and phrase.after(cue).is_("number") and phrase.before(cue).kind == "column":
            cue.kind, cue.value = "compare", _OPEN_RANGES[cue.value]
    for cue in phrase.each("compare", "bound", "sign"):
        other = phrase.after(cue, "compare")
        if cue.kind == "sign":
            if other.is_quantity or phrase.before(cue).is_quantity:
                column = other if other.is_quantity else phrase.before(cue)
                _place(scene, Condition(cue.value, column.field, (0,)), [cue], column)
        elif cue.kind == "bound":
            if (number := phrase.before(cue, "word", "period")).is_("number"):
                _compare(scene, cue.value, (number.number,), [number, cue])
        elif (
            other.is_quantity
            and phrase.after(other).is_("number")
            and phrase.touches(other, phrase.after(other))
            and other.field
        ):
            _place(
                scene,
                _on(scene, other.field, cue.value, (phrase.after(other).number,)),
                [cue, phrase.after(other)],
                other,
            )
        elif other.is_("number"):
            _compare(scene, cue.value, (other.number,), [cue, other])
        elif other.is_("aggregate") and other.value in ("mean", "median", "min", "max") and cue.word != "over":
            _compare_with_typical(scene, cue, other)
        elif other.is_quantity and phrase.before(cue).is_quantity and cue.word == "than":
            _place(
                scene, Condition(cue.value, phrase.before(cue).field, (other.field,)), [cue, other], phrase.before(cue)
            )


def _compare_with_typical(scene: Scene, cue: Mention, typical: Mention) -> None:
    phrase = scene.phrase
    named = phrase.after(typical) if phrase.after(typical).is_quantity else NOTHING
    column = phrase.before(cue, "not") if phrase.before(cue, "not").is_quantity else NOTHING
    field = column.field or scene.about(cue) or named.field or schema.main_quantity(scene.catalog, scene.tables[0])
    if field:
        reference = Measure(typical.value, field.table, named.field or field)
        _place(scene, Condition(cue.value, field, (reference,)), [cue, typical, named], column)


def read_equalities(scene: Scene) -> None:
    """ "district 1", "5 cylinder cars", "18 year olds"."""
    phrase = scene.phrase
    for word in phrase.each("word"):  # "third class"
        if word.word in vocabulary().ordinals and word.token and phrase.after(word).is_("column"):
            word.kind, word.token = "number", replace(word.token, number=vocabulary().ordinals[word.word])
    for number in phrase.each("number"):
        before, after = phrase.before(number, "not"), phrase.after(number)
        if (
            after.word == "s"
            and phrase.touches(number, after)
            and number.number in range(10, 100, 10)
            and phrase.word_before(number) == "their"
        ):
            if age := schema.column_about(scene.catalog, scene.tables, _AGE):  # "in their 30s"
                _place(scene, _on(scene, age, "between", (number.number, number.number + 9)), [number, after], NOTHING)
        elif (
            phrase.word_after(number) == "year"
            and phrase.tokens[number.end + 1 :][:1]
            and phrase.tokens[number.end + 1].word == "old"
        ):
            age = schema.column_about(scene.catalog, scene.tables, _AGE)
            if age:
                _place(scene, _on(scene, age, "=", (number.number,)), [number, after], NOTHING)
        elif (
            before.is_("column")
            and _holds_numbers(before)
            and set(phrase.between(before, number)) <= {"is", "of", "not", "#", "was", "are", "as"}
        ):
            listed = _listed_numbers(scene, number)
            values = tuple(mention.number for mention in listed if mention.kind == "number")
            if not _is_count_of(scene, number) and before.field:
                _place(scene, _on(scene, before.field, "=", values), listed, before)
                if len(values) > 1:
                    scene.compare(before.field, listed[0], listed[-1])
        elif (
            after.is_("column")
            and after.field
            and after.column.numeric
            and phrase.touches(number, after)
            and not _is_count_of(scene, number)
        ):
            _place(scene, _on(scene, after.field, "=", (number.number,)), [number], after)


def _is_count_of(scene: Scene, number: Mention) -> bool:
    """ "top 5 states", "the 3 districts with the most": the number says how many to show."""
    before, after = scene.phrase.before(number), scene.phrase.after(number)
    ranked = (
        scene.phrase.has("extreme")
        and after.is_plural
        and not after.is_quantity
        and scene.phrase.touches(number, after)
    )
    return before.kind in ("top", "extreme", "relative") or after.kind in ("extreme", "top") or ranked


def _holds_numbers(mention: Mention) -> bool:
    column = mention.column
    return column.numeric or any(str(label)[:1].isdigit() for label, _ in column.common)


def _listed_numbers(scene: Scene, first: Mention) -> list[Mention]:
    listed = [first]
    while (joiner := scene.phrase.after(listed[-1])).kind in ("or", "and", "break", "relation"):
        if not (following := scene.phrase.after(joiner, "or", "and")).is_("number"):
            break
        listed += [joiner, following]
    return listed


def _compare(scene: Scene, op: str, numbers: tuple[float, ...], stated: list[Mention]) -> None:
    """Find what the numbers are compared with: a column beside them, an adjective's column, or a count of things."""
    phrase = scene.phrase
    before, after = phrase.before(stated[0], "not", "compare"), phrase.after(stated[-1])
    beside = phrase.touches(stated[-1], after) or phrase.between(stated[-1], after) == ["%"]
    unit = after if beside and after.word in vocabulary().units and after.kind != "column" else NOTHING
    if unit is not NOTHING:
        stated, after = [*stated, unit], phrase.after(unit)
        beside = phrase.between(unit, after) in ([], ["of"], ["in"])
    named_before = (
        before.is_("column") and _holds_numbers(before) and not (beside and after.is_quantity and before.role)
    )
    named_before = named_before and (
        before.is_quantity
        or not (stated[0].about or (is_entity(scene, before) and before.word not in ("id", "number", "code")))
    )
    if (
        before.is_("table")
        and phrase.touches(before, stated[0])
        and stated[0].text.lower().startswith(("more", "fewer", "less"))
    ):
        after, beside = before, True  # "more orders than 5"
    if (
        beside
        and _is_countable(scene, after)
        and not (named_before and before.is_quantity and (not after.is_plural or phrase.touches(before, stated[0])))
        and not (after.optional and not after.is_plural)
    ):
        counted = (
            Measure("count", after.table) if after.kind == "table" else Measure("distinct", after.table, after.field)
        )
        _place(scene, Condition(op, values=numbers, measure=counted), [*stated, after], NOTHING)
        return
    column = (
        after
        if beside
        and after.is_("column")
        and after.is_quantity
        and not (named_before and before.is_quantity and not after.is_plural)
        else before
        if named_before
        else NOTHING
    )
    if column is before and after.kind == "column" and after.field == before.field and beside:
        stated = [*stated, after]
    field = column.field or _implied_field(scene, stated, unit)
    if field is None:
        return
    _check_unit(field, unit)
    function = phrase.before(column) if column is before else NOTHING
    if (
        function.is_("aggregate")
        and function.value in ("sum", "mean", "median", "min", "max")
        and field.is_quantity
        and _qualifies(scene, function)
    ):
        _place(
            scene,
            Condition(op, values=numbers, measure=Measure(function.value, field.table, field)),
            [function, *stated],
            column,
        )
    elif column is before and _is_spending(scene, column):
        _place(scene, Condition(op, values=numbers, measure=Measure("sum", field.table, field)), stated, column)
    else:
        _place(scene, _on(scene, field, op, _as_stored(field, numbers, unit)), stated, column)


def _is_spending(scene: Scene, column: Mention) -> bool:
    """ "customers who spent over 500" have a total over 500, where each has many rows."""
    who = scene.phrase.before(column, "which")
    repeats = (
        who.kind == "column" and who.is_plural and not who.is_quantity and who.column.distinct < who.column.count / 2
    )
    verb = column.word.endswith("ed") or column.word in vocabulary().past_forms
    return repeats and verb and column.column.additive


def _qualifies(scene: Scene, function: Mention) -> bool:
    """ "teams whose average age is over 30", but not "the average age over 30"."""
    return scene.phrase.before(function).kind in ("column", "table", "which", "and")


def _is_countable(scene: Scene, mention: Mention) -> bool:
    if mention.is_("table"):
        return True
    return (
        mention.is_("column")
        and not mention.is_quantity
        and (is_entity(scene, mention) or (mention.is_plural and mention.column.type == "text"))
    )


def _implied_field(scene: Scene, stated: list[Mention], unit: Mention) -> Field | None:
    if stated[0].about:
        return scene.about(stated[0])
    joiner = scene.phrase.before(stated[0], "not")
    last = scene.placed[-1] if scene.placed else None
    if joiner.kind in ("or", "and") and last and last.condition.field and last.condition.field.column.numeric:
        return last.condition.field  # "over 1000 or under 500"
    fields = [field for table in scene.tables for field in schema.quantities(scene.catalog, table)]
    if unit.word and (fitting := [f for f in fields if unit.word in (f.column.unit, *words_of(f.name))]):
        return fitting[0]
    named = [m.field for m in scene.phrase.mentions if m.is_quantity and m.field]
    earlier = (
        [each.field for each in (*scene.previous.measures, *scene.previous.terms) if each.field]
        if scene.previous
        else []
    )
    age = schema.column_about(scene.catalog, scene.tables, _AGE)
    if stated[-1].word in ("year", "s") or "aged" in scene.reading.words:
        return age
    if quantities := [field for field in (*named, *earlier) if field.is_quantity]:
        if len(set(quantities)) == 1:
            return quantities[0]
    if age and joiner.kind == "table" and all(m.number < 110 for m in stated if m.kind == "number"):
        return age
    return schema.principal_quantity(scene.catalog, scene.tables[0])


def _check_unit(field: Field, unit: Mention) -> None:
    own = field.column.unit
    spellings = {unit.word, *vocabulary().short_forms.get((unit.word,), ())}
    if (
        own
        and own.isalpha()
        and unit.word in ("mile", "km", "kg", "lb", "foot", "ft", "cm", "inch")
        and own.lower() not in spellings
    ):
        raise Obstacle(f"{field.name} is in {own}, and I don't convert from {unit.text}.")


def _as_stored(field: Field, numbers: tuple[float, ...], unit: Mention) -> tuple[float, ...]:
    """10% is 0.1 in a column of fractions."""
    fractions = field.column.numeric and field.column.unit != "%" and (field.column.maximum or 0) <= 1
    return tuple(number / 100 for number in numbers) if unit.word in ("%", "percent") and fractions else numbers


def _on(scene: Scene, field: Field, op: str, numbers: tuple[float, ...]) -> Condition:
    if field.column.numeric:
        return Condition("in" if op in ("=", "<>") else op, field, numbers, negated=op == "<>")
    labels = scene.catalog.values(field.table, field.name) or {} if field.column.type == "text" else {}
    kept = tuple(label for label in labels if _band_meets(str(label), "=" if op == "<>" else op, numbers))
    if not kept:
        raise Obstacle(f"No value of {field.name} fits {' and '.join(f'{number:g}' for number in numbers)}.", "absent")
    return Condition("in", field, kept, negated=op == "<>")


def _band_meets(label: str, op: str, numbers: tuple[float, ...]) -> bool:
    """Whether all of a band such as "18 - 29" or "65+" meets the condition."""
    ends: list[Any] = [float(found.replace(",", "")) for found in _BAND_NUMBER.findall(label)]
    if not ends:
        return False
    words = set(words_of(label))
    low = 0 if words & {"under", "less", "below"} or "<" in label else ends[0]
    high = (
        float("inf") if words & {"over", "more", "up", "above", "older"} or "+" in label or ">" in label else ends[-1]
    )
    if op == "=":
        return low == high and low in numbers
    if op == "between":
        return bool(numbers[0] <= low and high <= numbers[1])
    return bool(_OPERATORS[op](low, numbers[0]) and _OPERATORS[op](high, numbers[0])) or (
        low != high and op == ">" and low == numbers[0]
    )


def _place(scene: Scene, condition: Condition, stated: list[Mention], column: Mention) -> None:
    stated = [mention for mention in stated if mention is not NOTHING]
    negation = scene.negation(stated[0]) or (scene.negation(column) if column is not NOTHING else None)
    if condition.measure and condition.op in ("=", "<>"):
        condition = replace(condition, op="in", negated=condition.op == "<>")
    condition = replace(condition, negated=condition.negated != (negation is not None))
    shown = column.role in ("by", "x", "y") or (
        scene.phrase.before(column).kind == "aggregate" and condition.measure is None
    )
    scene.place(condition, *stated, NOTHING if shown else column, negation or NOTHING)
    if condition.field and condition.field.is_quantity and not shown:
        scene.reading.terms.append(Term(condition.field, optional=True))
