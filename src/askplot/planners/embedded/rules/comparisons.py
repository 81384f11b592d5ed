"""Rules for conditions on numbers: "over 100", "between 5 and 10", "above average", "district 1"."""

from dataclasses import replace

from askplot.planners.embedded import schema
from askplot.planners.embedded.mentions import Mention
from askplot.planners.embedded.phrase import NOTHING
from askplot.planners.embedded.reading import Condition, Field, Measure, Obstacle
from askplot.planners.embedded.rules.numbers import AGE, compare, condition_on, holds_numbers, place
from askplot.planners.embedded.rules.scene import Scene
from askplot.retrieval import vocabulary

_OPEN_RANGES = {"since": ">=", "after": ">", "before": "<", "until": "<="}
_MOST_EXACT = 40  # values; "10,000 steps" is a goal, where "4 rooms" is a kind
_LONG_CODE = 10_000  # too long for a year, or to be in a column by chance
_BESIDE: tuple[list[str], ...] = ([], ["st"], ["nd"], ["rd"], ["th"])
_EQUATING = frozenset({"is", "of", "not", "#", "was", "are", "as"})


def read_ranges(scene: Scene) -> None:
    """ "price between 10 and 20", "ages 20 to 29"."""
    phrase = scene.phrase
    for low in phrase.each("number"):
        opener, joiner = phrase.before(low), phrase.after(low, "word")
        high = phrase.after(joiner)
        if high.is_("number") and (joiner.value == "to" or (opener.value == "between" and joiner.kind == "and")):
            ends = tuple(sorted((low.number, high.number)))
            compare(scene, "between", ends, [opener if opener.kind == "range" else low, low, joiner, high])


def read_bounds(scene: Scene) -> None:
    """ "5 or more", "round after 5", "negative profit"."""
    phrase = scene.phrase
    for cue in phrase.each("bound", "range", "sign"):
        before, after = phrase.before(cue), phrase.after(cue)
        if cue.kind == "bound" and (
            number := phrase.before(cue, "word", "period", "share", *(["column"] * (before.word in vocabulary().units)))
        ).is_("number"):
            compare(scene, cue.value, (number.number,), [number, cue])
        elif cue.value in _OPEN_RANGES and after.is_("number") and before.kind == "column":
            compare(scene, _OPEN_RANGES[cue.value], (after.number,), [cue, after])
        elif cue.value == "loss":
            if profit := schema.column_about(scene.catalog, scene.tables, ("profit", "net")):
                place(scene, Condition("<", profit, (0,)), [cue], NOTHING)
        elif cue.kind == "sign" and cue.value != "<>" and (named := after if after.is_quantity else before).is_quantity:
            place(scene, Condition(cue.value, named.field, (0,)), [cue], named)


def read_comparisons(scene: Scene) -> None:
    """ "older than 50", "above magnitude 6", "price above the average", "cost higher than price"."""
    phrase = scene.phrase
    for cue in phrase.each("compare"):
        other = phrase.after(cue, "compare")
        number = phrase.after(other)
        if other.is_("number"):
            compare(scene, cue.value, (other.number,), [cue, other])
        elif other.is_quantity and other.field and number.is_("number") and phrase.touches(other, number):
            place(scene, condition_on(scene, other.field, cue.value, (number.number,)), [cue, number], other)
        elif other.is_quantity and (subject := _compared_column(scene, cue, other)) is not NOTHING:
            op = "in" if cue.value in ("=", "<>") else cue.value
            place(scene, Condition(op, subject.field, (other.field,), negated=cue.value == "<>"), [cue, other], subject)
        elif cue.value in ("=", "<>") or cue.word == "over":
            continue
        elif other.is_("aggregate") and other.value in ("mean", "median", "min", "max"):
            _compare_with_typical(scene, cue, other)


def _compared_column(scene: Scene, cue: Mention, other: Mention) -> Mention:
    """The first of two columns in "cost higher than price". "Sales over year" and "sales by day" compare nothing."""
    before = scene.phrase.before(cue, "not")
    of_rows = cue.word != "over" or not {"is", "was", "went"}.isdisjoint(scene.phrase.between(before, cue))
    return before if before.is_quantity and before.field != other.field and of_rows else NOTHING


def _compare_with_typical(scene: Scene, cue: Mention, typical: Mention) -> None:
    phrase = scene.phrase
    before, after = (m if m.is_quantity else NOTHING for m in (phrase.before(cue, "not"), phrase.after(typical)))
    field = before.field or scene.about(cue) or after.field or schema.main_quantity(scene.catalog, scene.tables[0])
    if field:
        reference = after.field or field
        condition = Condition(cue.value, field, (Measure(typical.value, reference.table, reference),))
        place(scene, condition, [cue, typical, after], before)


def read_ages(scene: Scene) -> None:
    """ "30 year olds", "in their 30s"."""
    phrase = scene.phrase
    for number in phrase.each("number"):
        following = scene.reading.words[number.end : number.end + 2]
        decade = following[:1] == ("s",) and phrase.word_before(number) == "their"
        if (decade or following == ("year", "old")) and (age := schema.column_about(scene.catalog, scene.tables, AGE)):
            op, numbers = ("between", (number.number, number.number + 9)) if decade else ("=", (number.number,))
            place(scene, condition_on(scene, age, op, numbers), [number, phrase.after(number)], NOTHING)


def read_equalities(scene: Scene) -> None:
    """ "district 1", "2 bedroom flats", "third class"."""
    phrase, ordinals = scene.phrase, vocabulary().ordinals
    for word in phrase.each("word"):
        if word.word in ordinals and word.token and phrase.after(word).is_("column"):
            word.kind, word.token = "number", replace(word.token, number=ordinals[word.word])
    for number in (number for number in phrase.each("number") if not _says_how_many(scene, number)):
        before, after = phrase.before(number, "not"), phrase.after(number)
        if before.is_("column") and holds_numbers(before) and set(phrase.between(before, number)) <= _EQUATING:
            _equate(scene, before, _listed_numbers(scene, number))
        elif (
            after.is_("column")
            and after.column.numeric
            and not (after.column.time and after.is_plural)
            and phrase.between(number, after) in _BESIDE
        ):
            _equate(scene, after, [number])
        elif number.token and number.token.is_money and phrase.word_before(number) in ("for", "at"):
            compare(scene, "=", (number.number,), [number])  # "sold for $0"
        elif number.text.isdigit() and number.number >= _LONG_CODE and len(holders := _holders(scene, number)) == 1:
            scene.place_negatable(holders[0], [number])  # "in 98103"


def _holders(scene: Scene, number: Mention) -> list[Condition]:
    codes = (c for c in schema.columns(scene.catalog, scene.tables[0]) if c.role in ("category", "identifier", "place"))
    return [
        Condition("in", Field.of(column), (value,))
        for column in codes
        for value in (int(number.number), number.text)
        if value in (scene.catalog.values(column.table, column.name) or ())
    ]


def _equate(scene: Scene, named: Mention, listed: list[Mention]) -> None:
    assert named.field is not None
    goal = named.start == listed[0].end and listed[0].number != 0
    if named.is_quantity and named.column.distinct > _MOST_EXACT and goal:
        raise Obstacle(f"Exactly {listed[0].text}, or at least that? Say “exactly” or “at least”.", "unclear")
    values = tuple(mention.number for mention in listed if mention.kind == "number")
    unit = scene.phrase.after(listed[-1])
    again = [unit] if unit.field == named.field and unit is not named else []  # "rated 5 stars"
    place(scene, condition_on(scene, named.field, "=", values), [*listed, *again], named)
    if len(values) > 1:
        scene.compare(named.field, listed[0], listed[-1])


def _says_how_many(scene: Scene, number: Mention) -> bool:
    """ "top 5 states", "the 3 districts with the most"."""
    phrase = scene.phrase
    before, after = phrase.before(number), phrase.after(number)
    if (
        after.is_quantity
        and after.field
        and after.field.is_discrete
        and not after.is_plural
        and phrase.touches(number, after)
    ):
        return False  # "the cheapest 4 bedroom house"
    ranked = phrase.has("extreme") and after.is_plural and after.is_thing and phrase.touches(number, after)
    return (
        ranked
        or number.word == "one"
        or before.kind in ("top", "extreme", "relative")
        or after.kind in ("extreme", "top")
    )


def _listed_numbers(scene: Scene, first: Mention) -> list[Mention]:
    listed = [first]
    while (joiner := scene.phrase.after(listed[-1])).kind in ("or", "and", "break", "relation"):
        if not (following := scene.phrase.after(joiner, "or", "and")).is_("number"):
            break
        listed += [joiner, following]
    return listed
