"""Rules for conditions on what a cell spells: "containing 'inc'", "starting with A", "is missing"."""

from dataclasses import replace

from askplot.planners.embedded import schema
from askplot.planners.embedded.mentions import Mention
from askplot.planners.embedded.phrase import NOTHING
from askplot.planners.embedded.reading import Condition, Field
from askplot.planners.embedded.rules.scene import Scene
from askplot.retrieval import Token


def read_text_matches(scene: Scene) -> None:
    """ "whose name contains 'inc'", "starting with the letter A", "the letter Z in their name"."""
    phrase = scene.phrase
    for cue in phrase.each("match"):
        named = _searched(scene, cue)
        field = named.field or (schema.label_of(scene.catalog, named.table) if named.table else None)
        literal = phrase.after(cue).kind == "word" or phrase.after(cue).is_quoted or cue.length > 1
        if field and field.column.type == "text" and literal and cue.end < len(phrase.tokens):
            _match(scene, cue.value, field, cue.end, [cue, named if named.field and not named.role else NOTHING])
        elif cue.length == 1:
            phrase.drop(cue)


def _searched(scene: Scene, cue: Mention) -> Mention:
    phrase = scene.phrase
    after = (m for m in phrase.following(cue)[:5] if m.is_("column") and "in" in phrase.between(cue, m)[-2:])
    before = (m for m in phrase.preceding(cue) if m.is_("column", "table"))
    return next((m for m in after if m.column.type == "text"), None) or next(before, NOTHING)


def read_quoted_parts(scene: Scene) -> None:
    """ "whose name has 'ann' in it": a quotation that is no whole label is searched for."""
    phrase = scene.phrase
    for quoted in (mention for mention in phrase.mentions if mention.is_quoted and not mention.used):
        named = phrase.before(quoted)
        holds = {"has", "have", "having"} & set(phrase.between(named, quoted)) or phrase.word_after(quoted) == "in"
        whole = quoted.link is not None and quoted.link.whole
        if holds and not whole and named.is_("column") and named.field and named.column.type == "text":
            _match(scene, "contains", named.field, quoted.start, [named])


def _match(scene: Scene, op: str, field: Field, position: int, stated: list[Mention]) -> None:
    texts, end = _literals(scene.phrase.tokens, position)
    parts = tuple(Condition(op, field, (text,)) for text in texts)
    condition = parts[0] if len(parts) == 1 else Condition("any", field, parts=parts)
    negation = scene.negation(stated[0])
    literal = [mention for mention in scene.phrase.mentions if position <= mention.start < end]
    scene.place(replace(condition, negated=negation is not None), *stated, *literal, negation or NOTHING)


def _literals(tokens: tuple[Token, ...], position: int) -> tuple[list[str], int]:
    """The word or quotation at a position, any that "or" adds to it, and where they end."""
    first, end = tokens[position], position + 1
    while first.quote and end < len(tokens) and tokens[end].quote == first.quote:
        end += 1
    following = tokens[end : end + 2]
    if len(following) == 2 and following[0].word == "or" and (following[1].quote or len(following[1].text) == 1):
        others, end = _literals(tokens, end + 1)
        return [first.quote or first.text, *others], end
    return [first.quote or first.text], end


def read_missing(scene: Scene) -> None:
    """ "whose owner is null", "with a missing price", "bonus is not empty"."""
    phrase = scene.phrase
    for cue in phrase.each("missing"):
        after, before = phrase.after(cue), phrase.before(cue)
        named = after if after.is_("column") and phrase.touches(cue, after) else phrase.before(cue, "not", "compare")
        if named.is_("column"):
            negations = [mention for mention in phrase.preceding(cue)[:4] if mention.is_("not")]
            equals = before if before.kind == "compare" else NOTHING
            condition = Condition("missing", named.field, negated=bool(negations) or equals.value == "<>")
            scene.place(condition, cue, equals, NOTHING if named.role else named, *negations)
